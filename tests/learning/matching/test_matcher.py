"""Where texts say their records' values."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.language.diagnostics import IgenError
from igendsl.learning.matching import VARIANTS, match_texts
from tests.support.matching import found, inn, matched


def one(record, text, rules=""):
    return found(matched([(record, text)], rules).texts[0])


@pytest.mark.parametrize(
    ("value", "text", "words", "form"),
    [
        ("Café Noël", "We met at cafe noel today.", "cafe noel", "exact"),
        ("F.C. Alder", "He plays for FC Alder.", "FC Alder", "exact"),
        ("Alder F.C.", "Alder F.C. won.", "Alder F.C.", "exact"),
        ("3800.0", "It is 3,800 long.", "3,800", "format"),
        ("-8", "It lies at -8 feet.", "-8", "exact"),
        ("4", "There are four of them.", "four", "format"),
        ("£20", "It costs £20.", "£20", "exact"),
        ("61.5 (square metres)", "It covers 61.5 square meters.", "61.5 square meters", "format"),
        ("61.5 (square metres)", "It covers 61.5 sq m.", "61.5 sq m", "format"),
        ("61.5 (square metres)", "It covers 61.5 in all.", "61.5", "format"),
        ("1901-03-07", "Born on the 7th of March, 1901.", "7th of March, 1901", "format"),
        ("07 Mar. 1901", "Born March 7, 1901 at home.", "March 7, 1901", "format"),
        ("1901-03-07", "Born in March 1901.", "March 1901", "partial"),
        ("Mercury (planet)", "We saw Mercury.", "Mercury", "partial"),
        ("Alder, Northbury", "She lives in Alder.", "Alder", "partial"),
        ("Royal Canal Society", "She joined the RCS early.", "RCS", "partial"),
        ("Wintersgill Abbey", "They saw Wintersgil Abbey.", "Wintersgil Abbey", "fuzzy"),
    ],
)
def test_a_value_is_found_however_it_is_spelled(value, text, words, form):
    assert one({"a": value}, text) == [(words, "a", form)]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("art", "A party started."),
        ("18", "Runway 18L is shut."),
        ("12", "It has 1 2 and 120 and 12.5 parts."),
        ("8", "It lies at -8 feet."),
        ("-8", "It has 8 floors."),
        ("IN", "It lies in a valley."),
        ("yes", "Yes, it does."),
        ("false", "That is false."),
        ("1901-03-07", "Born on 9 April 1911."),
    ],
)
def test_what_only_looks_like_a_value_is_not_matched(value, text):
    assert one({"a": value}, text) == []


def test_every_mention_is_matched_and_the_longest_comes_first():
    record = {"school": "Alder College", "town": "Alder"}
    assert one(record, "Alder College is in Alder, and Alder is small.") == [
        ("Alder College", "school", "exact"),
        ("Alder", "town", "exact"),
        ("Alder", "town", "exact"),
    ]


def test_the_items_of_a_list_are_matched_apart():
    record = {"crops": "barley, flax, winter rye, hops"}
    assert one(record, "They grow hops on the hill, and sell winter rye.") == [
        ("hops", "crops", "item"),
        ("winter rye", "crops", "item"),
    ]


def test_a_name_its_surname_and_its_pronouns_mention_the_entity():
    record = {"name": "Ada Quill", "father": "Bo Quill", "town": "Alder"}
    text = "Ada M. Quill was born to Bo Quill. Quill left Alder, and she kept her house."
    (result,) = matched([(record, text)]).texts
    mentions = [text[m.start : m.end] for m in result.matches if m.entity is result.record.roots[0]]
    assert mentions == ["Ada M. Quill", "Quill", "she", "her"]


def test_a_common_noun_is_no_mention_of_the_name_that_holds_it():
    assert one({"name": "Gull Trail"}, "Gull Trail is a long trail.") == [
        ("Gull Trail", "name", "exact")
    ]


def test_a_name_may_be_made_of_several_facts():
    record = {"first": "Ada", "last": "Quill"}
    (result,) = matched([(record, "Ada Quill wrote. Quill left.")], "name p: p.first p.last").texts
    assert [each[:2] for each in found(result)] == [("Ada Quill", "first,last"), ("Quill", "last")]
    assert all(match.entity is result.record.roots[0] for match in result.matches)


def test_a_pronoun_in_a_graph_is_the_entity_whose_fact_follows():
    triples = [["Alder Mill", "owner", "Ada Quill"], ["Ada Quill", "born", "1901"]]
    triples.append(["Alder Mill", "built", "1850"])
    text = "Alder Mill belongs to Ada Quill. She was born in 1901. It dates from 1850."
    pronouns = [each for each in one({"@triples": triples}, text) if each[2] == "pronoun"]
    assert pronouns == [("She", "@Ada Quill", "pronoun"), ("It", "@Alder Mill", "pronoun")]


def test_a_pronoun_for_somebody_else_is_left_alone():
    text = "Ada Quill met Bo. He left, but she stayed and she wrote. It is said that she sang."
    words = [each[0] for each in one({"name": "Ada Quill"}, text) if each[2] == "pronoun"]
    assert words == ["she", "she", "she"]


def test_context_tells_two_attributes_of_one_value_apart():
    towns = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse"]
    examples = [
        ({"born": a, "died": b}, f"She was born in {a} long ago. Then she finally died at {b}.")
        for a in towns
        for b in towns
    ]
    result = matched(examples).texts[0]
    assert [each[:2] for each in found(result) if each[0] == "Alder"] == [
        ("Alder", "born"),
        ("Alder", "died"),
    ]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("One came. Two left! Why? No idea", ["One came.", "Two left!", "Why?", "No idea"]),
        ("Dr. J. R. Quill met Mr. Oak. He left.", ["Dr. J. R. Quill met Mr. Oak.", "He left."]),
        ("It is in the U.S. It is 3.5 m tall.", ["It is in the U.S.", "It is 3.5 m tall."]),
        ('She said "go." "Now," he said.', ['She said "go."', '"Now," he said.']),
        ("She wrote Stop. Look. Listen in May.", ["She wrote Stop. Look. Listen in May."]),
        ("It shut.Then it opened", ["It shut.", "Then it opened"]),
        ("A title\n\nA line", ["A title", "A line"]),
        ("  ", []),
    ],
)
def test_sentences_end_at_stops_of_their_own(text, sentences):
    (result,) = matched([({"book": "Stop. Look. Listen"}, text)]).texts
    assert [text[start:end] for start, end in result.sentences] == sentences


def test_a_value_is_not_matched_across_two_sentences():
    record = {"place": "Alder Green"}
    assert "Alder. Green" not in [each[0] for each in one(record, "We saw Alder. Green is nice.")]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_finds_plain_values_whatever_the_order_of_the_pairs(variant):
    examples = [inn(number) for number in range(45)]
    shuffled = random.Random(1).sample(examples, len(examples))
    first, second = (matched(each, variant=variant) for each in (examples, shuffled))
    assert {t.text: found(t) for t in first.texts} == {t.text: found(t) for t in second.texts}
    assert first.dictionary == second.dictionary
    assert sum(any(each[1] == "rooms" for each in found(text)) for text in first.texts) == 45


def test_the_variants_differ_in_their_dictionaries():
    examples = [
        ({"born": f"19{n}-03-07"}, f"She was born on 7 March 19{n}.") for n in range(10, 30)
    ]
    dated = {v for v in VARIANTS if "format" in str(found(matched(examples, variant=v).texts[0]))}
    inns = [inn(number) for number in range(45)]
    assert dated == {"default", "3", "4"}
    assert {v for v in VARIANTS if matched(inns, variant=v).dictionary} == {"default", *"124"}


def test_an_unknown_variant_is_refused():
    with pytest.raises(IgenError, match="no matching variant `5`"):
        match_texts([], variant="5")


def test_no_pairs_give_no_texts():
    assert all(match_texts([], variant=variant).texts == [] for variant in VARIANTS)


PIECES = [
    "Ada",
    "Quill",
    "it",
    "she",
    "not",
    "the",
    "1",
    "3.50",
    "-",
    ".",
    ". ",
    ", ",
    " ",
    " ",
    "(",
]
PIECES += [
    ")",
    "\n",
    "é",
    "e\u0301",
    "İ",
    "ß",
    "丁",
    "。",
    "'s",
    "£",
    "&",
    "U.S.",
    "²",
    "٣",
    '"',
    "yes",
]
WORDS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(WORDS, min_size=1, max_size=3), st.lists(WORDS, max_size=3), st.booleans())
def test_matches_are_in_order_apart_and_inside_sentences(values, fillers, as_name):
    record = {"name" if as_name and not n else f"a{n}": value for n, value in enumerate(values)}
    text = "".join(
        value + filler for value, filler in zip(values, [*fillers, *"   "], strict=False)
    )
    (result,) = matched([(record, text)]).texts
    edges = [edge for match in result.matches for edge in (match.start, match.end)]
    assert edges == sorted(edges)
    for match in result.matches:
        assert any(start <= match.start < match.end <= end for start, end in result.sentences)
    assert "".join("".join(text[a:b].split()) for a, b in result.sentences) == "".join(text.split())
