"""What is learned before matching: which values are lists, and what entities are called."""

from itertools import permutations

from igendsl.language.formatter import format_node
from igendsl.language.parser import parse_strictly
from igendsl.learning.matching import learn_names, learn_splits, prepare
from igendsl.learning.matching.language import Language
from tests.support.matching import pairs_of

NAMES = list(permutations(["Ada", "Bo", "Cy", "Di"], 2))


def lines(statements):
    return [format_node(each).partition("  #")[0] for each in statements]


def test_items_that_texts_join_with_and_are_a_list():
    pairs = pairs_of(({"crew": f"{a}, {b}"}, f"The crew were {a} and {b}.") for a, b in NAMES)
    assert lines(learn_splits(pairs, Language())) == ['split crew by ", "']


def test_places_dates_and_inverted_names_are_no_lists():
    pairs = pairs_of(
        (
            {"place": f"{a}ton, {b}land", "day": f"May {n + 1}, 1901", "who": f"{a}son, {b}"},
            f"{b} {a}son came to {a}ton in {b}land on May {n + 1}, 1901.",
        )
        for n, (a, b) in enumerate(NAMES)
    )
    assert learn_splits(pairs, Language()) == []


def test_a_list_is_left_whole_if_splitting_would_break_some_items():
    crews = [(f"{a}, {b}", f"{a} and {b}") for a, b in NAMES] + [("Ed Oak, Jr., Bo", "Bo")]
    assert (
        learn_splits(pairs_of(({"crew": value}, text) for value, text in crews), Language()) == []
    )


def test_a_persons_split_is_kept_and_learned_splits_are_applied():
    given = [({"crew": f"{a}; {b}"}, [f"{a} and {b}"], None) for a, b in NAMES]
    pairs, learned = prepare(given)
    assert lines(learned)[0] == 'split crew by ";"' and len(pairs[0].record.facts) == 2
    assert not any(
        "split" in line for line in lines(prepare(given, written('split crew by "/"'))[1])
    )


def written(source):
    return parse_strictly(source, "rules.igen")


def test_an_entity_is_called_what_its_texts_open_with():
    pairs = pairs_of(
        ({"given": a, "family": f"{b}son", "town": "Alder"}, f"{a} {b}son lives in Alder.")
        for a, b in NAMES
    )
    assert lines(learn_names(pairs)) == ["name x: x.given x.family"]
    assert learn_names(pairs, written("name p: p.given p.family")) == []


def test_a_name_attribute_needs_no_statement():
    pairs = pairs_of(({"name": f"{a} {b}son"}, f"{a} {b}son left.") for a, b in NAMES)
    assert learn_names(pairs) == []
