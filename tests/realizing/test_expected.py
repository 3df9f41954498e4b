"""The `expected` ranker, and the index of examples behind it."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from igendsl import packs
from igendsl.language.program import Instance
from igendsl.realizing.neighbours import FEWEST, LONGEST, MOST, Neighbours
from igendsl.realizing.terms import Vocabulary
from tests.support.domains import WORDS, domain, flat_grammar, for_seeds, say

RANKER = "set ranker = expected"
ADA = {"name": "Ada", "city": "Oslo"}
CITY = [f'VP(p) -> "{verb} from" $city(p)' for verb in ("comes", "hails", "is")]


def examples(*counted):
    return [f'example "{text}"' for text, count in counted for _ in range(count)]


def index(texts):
    vocabulary = Vocabulary(packs.load("en"))
    return Neighbours([Instance(text, "", 0) for text in texts], vocabulary), vocabulary


@for_seeds(20)
def test_a_tally_is_the_share_of_the_examples_that_have_each_run(seed):
    rng = Random(seed)
    texts = [" ".join(rng.choices([*WORDS[:3], "[a]"], k=rng.randint(0, 7))) for _ in range(5)]
    neighbours, vocabulary = index(texts)
    shares = np.array([rng.random() for _ in texts])
    tally = neighbours.tally(np.arange(len(texts)), shares)
    tokens = [neighbours.stop + vocabulary.read(text)[0] for text in texts]
    for size in range(1, LONGEST + 1):
        run = vocabulary.read(" ".join(rng.choices(WORDS[:4], k=size)))[0]
        number = neighbours.term(run)
        having = sum(share for share, each in zip(shares, tokens, strict=True) if run in each)
        assert (0 if number is None else tally[number]) == pytest.approx(having)
    for token in set("".join(tokens)):
        twice = [
            share for share, each in zip(shares, tokens, strict=True) if each[1:].count(token) > 1
        ]
        assert tally[neighbours.second(token)] == pytest.approx(sum(twice))


def test_each_tag_elects_its_own_neighbours_and_has_an_equal_vote():
    neighbours, _ = index(["[a] [b]"] * 500 + ["[rare] [x] [y] [z]"] * FEWEST)
    numbers, shares = neighbours.votes(["a", "b", "rare"])
    assert Counter(number >= 500 for number in numbers.tolist()) == {False: MOST, True: FEWEST}
    assert shares[numbers >= 500].sum() == pytest.approx(1 / 3)


def test_the_commonest_wording_wins():
    given = examples(("[@] comes from [city].", 2), ("[@] hails from [city].", 5))
    assert say(ADA, *CITY, *given, RANKER) == "Ada hails from Oslo."


@pytest.mark.parametrize(("city", "verb"), [("Oslo", "hails"), ("Rome", "comes")])
def test_the_examples_with_the_inputs_values_count_most(city, verb):
    given = examples(
        ("[@] comes from [city][city=Rome].", MOST), ("[@] hails from [city][city=Oslo].", MOST)
    )
    assert say(ADA | {"city": city}, *CITY, *given, RANKER) == f"Ada {verb} from {city}."


def test_words_that_few_writers_add_are_left_out():
    lines = CITY[0], 'VP(p) -> "comes from the fair town of" $city(p)'
    given = examples(("[@] comes from [city].", 9), ("[@] comes from the fair town of [city].", 1))
    assert say(ADA, *lines, *given, RANKER) == "Ada comes from Oslo."


def test_a_sentence_may_say_its_tags_in_the_writers_order_and_not_the_plans():
    lines = 'S -> @x "left" $city(x) "in" $year(x) "."', 'S -> "in" $year(x) @x "left" $city(x) "."'
    given = examples(("In [year] [@] left [city].", 3))
    assert say(ADA | {"year": 1990}, *lines, *given, RANKER) == "In 1990 Ada left Oslo."


def test_a_name_is_not_said_again_where_no_pronoun_can_stand_for_it():
    lines = CITY[0], 'VP(p) -> "sings" $voice(p)', RANKER
    lines += (
        *examples(
            ("[@] comes from [city]. [@] sings [voice].", 3),
            ("[@] comes from [city] and sings [voice].", 1),
        ),
    )
    record = ADA | {"voice": "alto"}
    assert say(record, *lines) == "Ada comes from Oslo and sings alto."
    for line in ('pronouns p: "she", "her", "her"', "features p: feminine"):
        assert say(record, *lines, line).endswith(". She sings alto.")


def test_many_synonyms_are_ranked_as_few_are_and_prefer_still_wins():
    lines = [f'S -> @x "v{n}" $city(x) "."' for n in range(40)] + [RANKER]
    lines += examples(("[@] v7 [city].", 2), ("[@] v30 [city].", 3))
    assert [each.text for each in domain(*lines).best(ADA, 2)] == ["Ada v30 Oslo.", "Ada v7 Oslo."]
    assert say(ADA, *lines) == "Ada v30 Oslo."
    assert say(ADA, *lines, 'prefer S -> @x "left" $city(x) "."') == "Ada left Oslo."
    assert say(ADA, *lines, 'ban "v30"') == "Ada v7 Oslo."


def test_the_nearest_examples_are_named():
    realiser = domain(
        *CITY, *examples(("[@] hails from [city].", 2), ("[city] is far.", 1)), RANKER
    )
    ((passage, cover),) = realiser.trace(ADA).passages
    (example, cosine), *_ = realiser.realizer.nearest_examples(passage, cover)
    assert (example.text, cosine) == ("[@] hails from [city].", pytest.approx(1))


@for_seeds(10)
def test_a_text_depends_on_neither_the_matcher_nor_earlier_records(seed):
    rng = Random(seed)
    lines = *flat_grammar(rng), RANKER, 'S -> P ["then" P] ("ant" | "bee" $c) "."'
    records = [dict.fromkeys(rng.sample("abc", rng.randint(1, 3)), "v") for _ in range(4)]
    warm = domain(*lines)
    for record in records:
        assert (
            warm.generate(record).to_json()
            == domain(*lines, matcher="stock").generate(record).to_json()
        )


def test_a_verb_is_not_said_twice_where_one_production_says_both_facts():
    parts = '"in" $city(p)', '"to" $mother(p)'
    lines = [f'VP(p) -> "was born" {each}' for each in (*parts, " ".join(parts))]
    lines += examples(("[@] was born in [city]. [@] was born to [mother].", 1))
    lines += examples(("[@] was born in [city] to [mother].", 1))
    text = say(ADA | {"mother": "Bo"}, *lines, RANKER, "features p: feminine")
    assert text == "Ada was born in Oslo to Bo."


def test_a_clause_opens_with_its_entity_if_the_text_says_more_of_that():
    lines = 'CLAUSE(p) -> "the voice of" @p "is" $voice(p)', 'WHOSE(p) -> "voice is" $voice(p)'
    lines += (CITY[0], RANKER, "features p: feminine")
    lines += (*examples(("The voice of [@] is [voice].", 3), ("[@]'s voice is [voice].", 2)),)
    assert say({"name": "Ada", "voice": "alto"}, *lines) == "The voice of Ada is alto."
    assert "voice of" not in say(ADA | {"voice": "alto"}, *lines)


def test_what_is_had_goes_into_one_list():
    lines = 'NP(p) -> "a" $kind(p)', 'HAS(p) -> $rooms(p) "rooms"', 'HAS(p) -> $beds(p) "beds"'
    given = examples(
        ("[@] is a [kind] with [rooms] rooms and has [beds] beds.", 3),
        ("[@] is a [kind] with [rooms] rooms and [beds] beds.", 2),
    )
    text = say({"name": "Orn", "kind": "hotel", "rooms": 4, "beds": 9}, *lines, *given, RANKER)
    assert text == "Orn is a hotel with 4 rooms and 9 beds."


def test_two_phrases_of_a_sentence_do_not_hang_on_one_preposition():
    lines = 'NP(p) -> "a" $kind(p)', 'MOD(p) -> "on" $shop(p)', 'VP(p) -> "is sold on" $shop(p)'
    lines += ('MOD(p) -> "on" $system(p)', RANKER)
    lines += (*examples(("[@] is a [kind] on [system].", 3), ("[@] is a [kind] on [shop].", 3)),)
    lines += (*examples(("[@] is a [kind] and is sold on [shop].", 1)),)
    record = {"name": "Orn", "kind": "game", "shop": "Ash"}
    assert say(record, *lines) == "Orn is a game on Ash."
    assert "is sold on Ash" in say({"name": "Orn", "kind": "game", "system": "PC"} | record, *lines)


def test_a_synonym_stands_in_where_one_sentence_would_repeat_a_verb():
    lines = [f'VP(p) -> "{verb} from" ${tag}(p)' for verb in ("comes", "is") for tag in ("a", "b")]
    given = examples(("[@] comes from [a] and comes from [b].", 5), ("[@] is from [a].", 2))
    text = say({"name": "Ada", "a": "Oslo", "b": "Norway"}, *lines, *given, RANKER)
    assert text.count("comes") == 1


def test_an_agent_does_not_follow_the_participle_of_another_fact():
    lines = 'NP(x) -> "a" $kind(x)', 'MOD(x) -> "released in" $year(x)', 'MOD(x) -> "by" $maker(x)'
    lines += ('VP(x) -> "was made by" $maker(x)', RANKER)
    given = examples(("[@] is a [kind] released in [year] by [maker].", 5))
    text = say({"name": "Orn", "kind": "game", "year": 1999, "maker": "Ash"}, *lines, *given)
    assert "was made by Ash" in text


def test_a_text_that_follows_chains_is_readier_to_join_its_sentences():
    lines = 'VP(p) -> "has" $seats(p) "seats"', 'VP(p) -> "is in" $city(p)', RANKER
    apart, joined = (
        "[@] has [seats] seats. [@] is in [city].",
        "[@] has [seats] seats and is in [city].",
    )
    lines += (*examples((apart, 4), (joined, 1)),)
    record = {"name": "Orn", "seats": 9, "city": "Oslo"}
    assert say(record, *lines) == "Orn has 9 seats. Orn is in Oslo."
    assert say(record, *lines, "set chooser = chains") == "Orn has 9 seats and is in Oslo."


def test_what_a_subject_has_does_not_follow_the_name_of_its_neighbour():
    lines = 'NP(x) -> "a" $kind(x)', 'MOD(x) -> "near" $near(x)', 'HAS(x) -> $rooms(x) "rooms"'
    given = examples(("[@] is a [kind] near [near] with [rooms] rooms.", 5))
    record = {"name": "Orn", "kind": "hotel", "near": "Ash Inn", "rooms": 9}
    assert "Ash Inn with" not in say(record, *lines, *given, RANKER)


def test_a_serial_comma_comes_between_the_preludes_phrases_too():
    lines = [f'VP(x) -> "{verb}" ${verb}(x)' for verb in ("buys", "mends", "sells")]
    record = {"name": "Ada", "buys": "wool", "mends": "nets", "sells": "rope"}
    text = say(record, *lines, "set serial_comma = true")
    assert text == "Ada buys wool, mends nets, and sells rope."
