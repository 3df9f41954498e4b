import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.domain import Domain
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.formatter import format_statements
from igendsl.learning.treebank import (
    input_record,
    is_treebank,
    learn_from_treebank,
    learn_shape,
    parse_annotation,
)

EVERY_CANDIDATE = "set cover = sentence\nset prune = false\nset work = 100000\n"
_PARTS_OF_SPEECH = {
    "VBD": "was were left joined rose",
    "VBN": "named",
    "IN": "of in at",
    "TO": "to",
    "DT": "this the The a",
    "CC": "and",
    "NN": "post",
    "NNS": "years posts",
    ",": ",",
    ".": ".",
}
POS = {word: label for label, words in _PARTS_OF_SPEECH.items() for word in words.split()}


def row(sketch):
    """A treebank row from phrase brackets around annotated words."""
    pieces = re.findall(r"\[[^]]*]|\([A-Z]+|\)|[^\s()]+", sketch)
    words = [piece for piece in pieces if piece[0] not in "()"]

    def leaves(piece):
        tokens = piece[1:-1].split()[1:] if piece[0] == "[" else [piece]
        return " ".join(f"({POS.get(token, 'JJ')} {token})" for token in tokens)

    tree = " ".join(piece if piece[0] in "()" else leaves(piece) for piece in pieces)
    return {"annotated": re.sub(r" (?=[,.])", "", " ".join(words)), "tree": tree}


def source(*sentences, lists="merged"):
    rows = [
        (row(each) if isinstance(each, str) else each, Position("bank.jsonl", line))
        for line, each in enumerate(sentences, 1)
    ]
    return "".join(map(format_statements, learn_from_treebank(rows, lists).values()))


def candidates(text, record):
    found = Domain.from_source(EVERY_CANDIDATE + text).realize(record, n=10_000)
    return [each.text for each in found]


APPOINTED = (
    "(S (NP (NP [WHO Ada Quill]) , (ADJP (NP [AGE 61] years) old) ,) (VP was (VP named"
    " (NP (NP (NP [POST warden]) and (NP [POST head brewer])) (PP of (NP this [FIRM guild]))))) .)"
)
JOINED = (
    "(S (NP (NP (NP [WHO-1+2 Ada]) , (NP [AGE-1 61]) ,"
    " (NP (NP [JOB-2+3 owner]) (PP of (NP [FIRM-3 Tern]))) ,)"
    " and (NP (NP [WHO-4 Bo]) , (NP (NP [JOB-4+5 clerk]) (PP of (NP [FIRM-5 Kite]))) ,))"
    " (VP were (VP named (PP to (NP the [BODY council])))) .)"
)


def test_one_sentence_gives_the_six_candidates_of_figure_7_4():
    text = "set weights = binary\nset ngrams = 2\nset completeness = 0\n"
    text += source(APPOINTED, lists="apart")
    record = {"who": "Bo Wren", "age": 44, "post": ["chair", "clerk"], "firm": "bank"}
    found = candidates(text, record)
    assert len(found) == 6
    assert found[0] == "Bo Wren, 44 years old, was named chair and clerk of this bank."
    assert set(found[1:3]) == {
        "Bo Wren, 44 years old, was named chair of this bank.",
        "Bo Wren, 44 years old, was named clerk of this bank.",
    }
    assert found[3] == "Bo Wren was named chair and clerk of this bank."
    assert set(found[4:]) == {
        "Bo Wren was named chair of this bank.",
        "Bo Wren was named clerk of this bank.",
    }


def test_the_files_hold_the_template_and_no_filler():
    text = source(APPOINTED)
    assert 'example "[who], [age] years old, was named [post] of this [firm]."' in text
    assert 'VP_post -> "was named" NP_post PP_of_firm' in text
    assert not re.search("Ada|Quill|61|warden|brewer|guild", text)


def test_a_list_in_the_corpus_teaches_lists_of_any_length():
    domain = Domain.from_source(source(APPOINTED))
    for posts, said in (("a", "a"), (["a", "b", "c", "d"], "a, b, c and d")):
        record = {"who": "Bo", "post": posts, "firm": "bank"}
        assert domain.generate(record).text == f"Bo was named {said} of this bank."


def test_the_order_of_sentences_does_not_change_the_files():
    other = "(S (NP [WHO Cy]) (VP left (NP the [BODY council])) .)"
    assert source(APPOINTED, JOINED, other) == source(other, JOINED, APPOINTED)


def test_links_become_variables_that_productions_join_on():
    text = source(JOINED)
    assert "NP_who(w) -> $who(x, w)" in text
    assert "NP_age(w) -> $who.age(w)" in text
    record = input_record(row(JOINED)["annotated"])
    record["who"].reverse()
    record["who"][0]["age"] = 44
    assert Domain.from_source(text).generate(record).text == (
        "Bo, 44, clerk of Kite, and Ada, 61, owner of Tern, were named to the council."
    )


def test_a_verb_agrees_with_its_subject_in_every_candidate():
    text = source(
        "(S (NP [WHO Ada]) (VP was (VP named (PP to (NP the [BODY council])))) .)",
        "(S (NP (NP [WHO Bo]) and (NP [WHO Cy])) (VP were (VP named (PP to "
        "(NP the [BODY jury])))) .)",
    )
    assert candidates(text, {"who": "Di", "body": "board"}) == ["Di was named to the board."]
    assert candidates(text, {"who": ["Di", "Ed"], "body": "board"}) == [
        "Di and Ed were named to the board."
    ]


def test_a_noun_agrees_with_its_list_in_every_candidate():
    frame = "(S (NP [WHO Ada]) (VP rose (PP to (NP (NP the [KIND new] {}) (PP of {})))) .)"
    text = source(
        frame.format("post", "(NP [POST chair])"),
        frame.format("posts", "(NP (NP [POST chair]) and (NP [POST clerk]))"),
    )
    record = {"who": "Di", "kind": "vacant"}
    assert candidates(text, record | {"post": "a"}) == ["Di rose to the vacant post of a."]
    assert candidates(text, record | {"post": ["b", "c"]}) == [
        "Di rose to the vacant posts of b and c."
    ]


def test_an_aside_that_ended_its_sentence_is_closed_inside_another():
    text = source(
        "(S (NP [WHO Ada]) (VP joined (NP (NP [FIRM Tern]) , (NP a [KIND bank]))) .)",
        "(S (NP [WHO Bo]) (VP left (NP [FIRM Kite]) (PP in (NP [MONTH May]))) .)",
        "(S (NP [WHO Cy]) (VP joined (NP (NP [FIRM Kite]) , (NP a [KIND mill]))"
        " , (ADVP [HOW late])) .)",
    )
    record = {"who": "Di", "firm": "Acme", "kind": "inn", "month": "June"}
    assert Domain.from_source(text).generate(record).text == "Di left Acme, an inn, in June."


def test_parts_of_words_brackets_and_a_last_abbreviation_come_back_as_written():
    sentence = {
        "annotated": "The [AGE 61]-year-old [JOB owner] ([CITY Oslo]) left [FIRM Tern Inc.]",
        "tree": "(S (NP-SBJ (DT The) (JJ 61-year-old) (NN owner) (PRN (-LRB- -LRB-) (NNP Oslo)"
        " (-RRB- -RRB-))) (VP (VBD left) (NP (NNP Tern) (NNP Inc.))) (. .))",
    }
    record = {"age": 44, "job": "clerk", "city": "Bergen", "firm": "Kite"}
    assert Domain.from_source(source(sentence)).generate(record).text == (
        "The 44-year-old clerk (Bergen) left Kite."
    )


def test_a_stop_that_the_tree_gives_to_the_sentence_is_kept_when_a_filler_takes_it():
    sentence = {
        "annotated": "[WHO Ada] left [FIRM Tern Inc.]",
        "tree": "(S (NP (NNP Ada)) (VP (VBD left) (NP (NNP Tern) (NNP Inc))) (. .))",
    }
    domain = Domain.from_source(source(sentence))
    assert domain.generate({"who": "Bo", "firm": "Kite"}).text == "Bo left Kite."


def test_words_under_a_question_mark_are_never_generated_but_the_rest_is_learned():
    text = source(
        "(S (NP [WHO Ada]) (VP left (NP [FIRM Tern])) .)",
        "(S (NP (NP [WHO Bo]) , (NP [? a keen sailor]) ,) (VP joined (NP [FIRM Kite])) .)",
    )
    assert "sailor" not in text
    assert sorted(candidates(text, {"who": "Cy", "firm": "Acme"})) == [
        "Cy joined Acme.",
        "Cy left Acme.",
    ]


def test_a_tag_with_no_place_in_a_sentence_is_said_by_the_fallback():
    text = Domain.from_source(source(APPOINTED)).generate({"who": "Bo", "age": 44})
    assert (len(text.facts), text.unsaid) == (2, [])


@pytest.mark.parametrize(
    "sketch",
    [
        "(S (NP [NAME Ada]) (VP was (VP named (NP [TITLE chair]))) .)",
        "(S (NP [TITLE-1 Chair]) (VP was (NP [NAME-1 Ada])) .)",
    ],
)
def test_a_tag_may_be_called_name_or_title(sketch):
    annotated = row(sketch)["annotated"]
    text = Domain.from_source(source(sketch)).generate(input_record(annotated))
    assert text.text == re.sub(r"\[\S+ |]", "", annotated)


def test_tags_that_are_never_apart_are_declared_together():
    always = "(S (NP [WHO Ada]) (VP left (NP [JOB chair]) (PP at (NP [FIRM Tern]))) .)"
    text = source(always, always, always, "(S (NP [WHO Bo]) (VP left) .)")
    assert re.findall(r"together [^#]*\w", text) == ["together $firm, $job"]
    assert "together" not in source(always, always)


def test_a_sentence_that_teaches_nothing_is_listed_as_left_out():
    text = source(APPOINTED, "(S (NP The post) (VP rose) .)")
    assert "# Left out line 2: it has no tags." in text
    assert "rose" not in text


def test_every_faulty_sentence_is_named_with_its_file_and_line():
    wrong = row(APPOINTED) | {"annotated": "[WHO Ada Quill] retired."}
    with pytest.raises(IgenError) as raised:
        source(APPOINTED, wrong, {"annotated": "[WHO Bo] left.", "tree": None})
    first, second = str(raised.value).splitlines()
    assert first.startswith('bank.jsonl:2: error[tree-mismatch]: in "Ada Quill retired.", the tree')
    assert second.startswith("bank.jsonl:3: error[bad-treebank-row]: the row has no text under")


def test_a_treebank_with_nothing_to_generate_is_an_error():
    with pytest.raises(IgenError, match="no sentence of the treebank can be generated"):
        source("(S (NP [WHO Bo]) (VP [? sailed]) .)")


def test_a_treebank_row_is_known_by_its_two_fields():
    assert is_treebank(row(APPOINTED))
    assert not is_treebank({"text": "Ada left.", "tree": "(S (X a))"})
    assert not is_treebank(["annotated", "tree"])


@st.composite
def sketches(draw):
    """Any tree over words and tags, with any indices. Fillers are `v0`, `v1` and so on."""
    leaf = st.sampled_from(["[A]", "[B]", "[C]", "[D]", "[A]", ",", "and", "of", "posts", "was"])
    labels = st.sampled_from(["NP", "NP", "PP", "VP"])
    phrase = st.recursive(
        leaf,
        lambda below: st.builds(
            "({} {})".format, labels, st.lists(below, min_size=1).map(" ".join)
        ),
        max_leaves=5,
    )
    sketch = f"(S (NP [A]) {draw(phrase)} {draw(phrase)} .)"
    places = st.integers(0, sketch.count("[") - 1)
    links = [
        pair for pair in draw(st.lists(st.tuples(places, places), max_size=5)) if pair[0] != pair[1]
    ]
    for place in range(sketch.count("[")):
        indices = "+".join(str(index) for index, pair in enumerate(links) if place in pair)
        sketch = re.sub(
            r"\[(\w)]", rf"[\1{'-' * bool(indices)}{indices} v{place}]", sketch, count=1
        )
    return sketch


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(sketches(), min_size=1, max_size=3))
def test_whatever_is_learned_compiles_and_says_each_training_input_in_full(corpus):
    text = source(APPOINTED, *corpus)
    domain = Domain.from_source(text)
    sentences = [parse_annotation(row(each)["annotated"]) for each in (APPOINTED, *corpus)]
    shape = learn_shape(sentences)
    for line, sentence in enumerate(sentences, 1):
        if f"Left out line {line}:" not in text:
            said = domain.generate(input_record(sentence, shape))
            fillers = map(sentence.filler, sentence.spans)
            assert sorted(each.fact.text for each in said.facts) == sorted(fillers)


@pytest.mark.parametrize(
    ("inside", "outside", "marks"),
    [
        ("(NP former [PREVIOUS chairman])", "(ADVP formerly) (NP [PREVIOUS head])", "former"),
        ("(NP [PREVIOUS chairman] emeritus)", "(NP [PREVIOUS head]) (ADVP once)", "emeritus|once"),
        ("(NP former [PREVIOUS chair])", "(ADVP formerly) (NP the [PREVIOUS head])", "former"),
        ("(NP former [PREVIOUS chair])", "(ADVP formerly) (NP acting [PREVIOUS head])", "former"),
    ],
)
def test_a_word_that_carries_the_meaning_is_never_cut_away(inside, outside, marks):
    text = source(
        f"(S (NP (NP [WHO Ada]) , {inside} ,) (VP joined (NP [FIRM Kite])) .)",
        f"(S (NP (NP [WHO Bo]) , {outside} ,) (VP joined (NP [FIRM Tern])) .)",
    )
    found = candidates(text, {"who": "Cy", "previous": "president", "firm": "Kite"})
    told = [each for each in found if "Cy," in each and "president" in each]
    assert len(told) > 1
    assert all(re.search(marks, each) for each in told), told
