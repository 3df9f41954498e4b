from random import Random

import pytest

from tests.support.domains import domain, flat_grammar, for_seeds, nested_record, say

ADA = {"name": "Ada"}
FIRMS = {
    "@triples": [
        ["Ada", "employer", "Acme"],
        ["Acme", "city", "Oslo"],
        ["Bolt", "city", "Rome"],
    ]
}


def texts(record, *lines, n=50):
    return [each.text for each in domain(*lines).realize(record, n)]


def test_flat_tags_need_no_variables():
    lines = "set prelude = none", 'S -> $who "was named" $post "."'
    assert say({"post": "chair", "who": "Ada"}, *lines) == "Ada was named chair."


def test_no_tag_is_said_twice_by_two_phrases():
    lines = "set prelude = none", "P -> $a", "P -> $b", 'S -> P "or" P "."'
    assert sorted(texts({"a": "A", "b": "B"}, *lines)) == ["A or B.", "B or A."]


def test_a_tag_written_twice_is_one_tag():
    text = domain('S -> $a "is" $a "."').generate({"a": "Art"})
    assert (text.text, len(text.facts)) == ("Art is Art.", 1)


def test_in_order_keeps_the_order_of_the_plan():
    lines = "set prelude = none", "P -> $a", "P -> $b", 'S -> P "or" P "." in order'
    assert texts({"b": "B", "a": "A"}, *lines) == ["B or A."]


def test_a_value_never_lands_on_another_entity():
    lines = 'VP(p) -> "works for" $employer(p, f) "in" $city(f)', 'VP(f) -> "is in" $city(f)'
    found = texts(FIRMS, *lines)
    assert "Ada works for Acme in Oslo." in found[0]
    assert not any("Acme in Rome" in each or "Acme is in Rome" in each for each in found)


def test_a_relative_clause_follows_the_entity_that_it_is_about():
    lines = 'VP(p) -> "works for" $employer(p)', 'VP(f) -> "is in" $city(f)', 'WHO(x) -> "which"'
    found = texts(FIRMS, *lines)
    assert any("Acme, which is in Oslo." in each for each in found)
    assert not any("Acme, which is in Rome" in each for each in found)


def test_the_values_of_two_nameless_frames_are_never_crossed():
    record = ADA | {"course": [{"topic": "law"}, {"school": "Fell"}]}
    lines = ['VP(p) -> "studied" $`course.topic`(p) "at" $`course.school`(p)']
    assert not any("law at Fell" in each for each in texts(record, *lines))


@pytest.mark.parametrize(
    ("status", "expected"), [("inactive", "Ada is retired."), ("busy", "Ada's status is busy.")]
)
def test_a_tag_in_a_condition_is_consumed_by_a_paraphrase(status, expected):
    text = domain('VP(p) -> "is retired" if $status(p) = "inactive"').generate(
        ADA | {"status": status}
    )
    assert (text.text, text.unsaid) == (expected, [])


def test_a_path_in_a_condition_consumes_nothing():
    lines = 'VP(p) -> "lived in" $city(p) if p.died', 'VP(p) -> "lives in" $city(p)'
    record = ADA | {"city": "Oslo", "died": 1990}
    assert say(record, *lines, 'VP(p) -> "died in" $died(p)') == (
        "Ada lived in Oslo and died in 1990."
    )
    assert say(record, *lines, "consult died") == "Ada lived in Oslo."
    assert say(record, *lines, "omit died") == "Ada lives in Oslo."


@pytest.mark.parametrize(
    ("children", "expected"),
    [("Bo", "child is Bo"), (["Bo", "Cy"], "children are Bo and Cy"), (["Bo"] * 2, "child is Bo")],
)
def test_words_agree_with_the_number_of_different_values(children, expected):
    line = 'CLAUSE(p) -> @p\'s agree($child(p), "child is", "children are") $child(p)'
    assert say(ADA | {"child": children}, line) == f"Ada's {expected}."


@pytest.mark.parametrize("missing", [None, "", [], " "])
def test_a_missing_value_fails_the_production_that_needs_it(missing):
    lines = 'VP(p) -> "was born in" $city(p) "on" $day(p)', 'VP(p) -> "is from" $city(p)'
    assert say(ADA | {"city": "Oslo", "day": missing}, *lines) == "Ada is from Oslo."


def test_braces_in_words_and_values_are_only_text():
    assert say(ADA | {"a": "{0}"}, 'VP(p) -> "wrote {} and" $a(p)') == "Ada wrote {} and {0}."


def test_productions_that_loop_without_consuming_a_tag_end():
    lines = "set prelude = none", "P -> $a", 'P -> "very" P', "P -> Q", "Q -> P", 'S -> P "."'
    assert say({"a": "Big"}, *lines) == "Big."


def test_without_removes_only_the_preludes_productions():
    lines = "without IS", 'IS(x) -> "was"', 'NP(x) -> "a" $job(x)'
    assert texts(ADA | {"job": "editor"}, *lines) == ["Ada was an editor."]


@for_seeds(10)
def test_both_matchers_give_the_same_texts_with_random_grammars(seed):
    lines, record = flat_grammar(Random(seed)), {"a": "x", "b": "y", "c": "z"}
    ours, stock = (domain(*lines, matcher=m).best(record, 3) for m in ("indexed", "stock"))
    assert [each.to_json() for each in ours] == [each.to_json() for each in stock]


@for_seeds(4)
def test_both_matchers_give_the_same_texts_with_entities_and_the_prelude(seed):
    lines = [
        'VP(x) -> "knows" $kin(x, y) "of" $`kin.a`(y)',
        'VP(x) -> "likes" $b(x) if x.c',
        'NP(x) -> "a" $a(x)',
        'WHO(x) -> "who"',
        "omit *.part",
        "omit *.kin.kin",
    ]
    record = nested_record(Random(seed))
    ours, stock = (domain(*lines, matcher=m).generate(record) for m in ("indexed", "stock"))
    assert ours.to_json() == stock.to_json()
