"""Named outputs and length limits."""

import pytest

from igendsl import Domain, IgenError
from igendsl.realizing.text import Limit
from tests.support.domains import domain

KETTLE = {"name": "Puck", "colour": "red", "litres": 2, "part": ["lid", "filter"], "price": 30}
WORDS = """
VP(x) -> "is" $colour(x)
VP(x) -> "holds" $litres(x) "litres"
VP(x) -> "has a" $part(x)
VP(x) -> "costs" $price(x) "euros"
predicate cost(x) { say x.price }
predicate rest(x) { say x.colour, x.litres }
schema head(x) { cost(x) }
schema body(x) { rest(x) cost(x) }
"""


def lacking(text):
    return [each.fact.text for each in text.unsaid]


def test_outputs_stand_beside_the_text_of_the_first_other_schema():
    text = domain(WORDS, "output headline = head").generate(KETTLE)
    assert text.text == "Puck is red, holds 2 litres and costs 30 euros."
    assert text.to_json()["outputs"]["headline"]["text"] == "Puck costs 30 euros."
    assert (lacking(text), lacking(text.outputs["headline"])) == (["lid", "filter"], [])


def test_with_no_other_schema_the_text_is_the_outputs_in_turn():
    made = domain(WORDS, "output headline = head", "output story = body")
    text = made.generate(KETTLE)
    assert text.text == "Puck costs 30 euros.\n\nPuck is red, holds 2 litres and costs 30 euros."
    assert [text.text[s.start : s.end] for s in text.facts] == ["Puck", "30", "red", "2"]
    assert made.trace(KETTLE).text.text == text.text
    assert len(made.plan(KETTLE).paragraphs) == 2


def test_one_output_may_be_asked_for():
    made = domain(WORDS, "output headline = head")
    assert made.generate(KETTLE, output="headline").text == "Puck costs 30 euros."
    with pytest.raises(IgenError, match="did you mean `headline`"):
        made.generate(KETTLE, output="headlin")


def test_a_limit_drops_the_last_facts_and_reports_them():
    text = domain(WORDS, "output short = body within 8 words").generate(KETTLE, output="short")
    assert text.text == "Puck is red and holds 2 litres."
    assert [(u.fact.text, u.reason) for u in text.unsaid] == [
        ("30", "there is no room for it within 8 words")
    ]
    assert [note.code for note in text.notes] == ["too-long"]


FLAT = WORDS.partition("predicate")[0]


@pytest.mark.parametrize("size", range(1, 75, 3))
def test_every_fact_is_said_or_reported_and_the_important_go_last(size):
    text = domain(FLAT, "priority $price, $part").generate(KETTLE, within=Limit(size))
    said = [each.fact.text for each in text.facts]
    assert len(text.text) <= size
    assert sorted(said + lacking(text)) == ["2", "30", "Puck", "filter", "lid", "red"]
    kept = [value in said for value in ("30", "lid", "filter", "red", "2")]
    assert kept == sorted(kept, reverse=True)
    assert kept[1] == kept[2]


def test_a_dropped_fact_still_decides_the_wording():
    lines = ['VP(x) -> "lived in" $city(x) if x.died', 'VP(x) -> "lives in" $city(x) if not x.died']
    record = {"name": "Ada", "city": "Ely", "died": 1990}
    assert domain(*lines).generate(record, within=Limit(4, "words")).text == "Ada lived in Ely."


@pytest.mark.parametrize(
    "wording",
    [
        'VP(x) -> "contains no" $food(x) if $there(x) = "no"\nVP(x) -> "contains" $food(x)',
        'VP(x) -> "contains" ["no" if $there(x) = "no"] $food(x)',
        'VP(x) -> "contains" [NO(x)] $food(x)\nNO(x) -> "no" if $there(x) = "no"',
    ],
)
def test_a_qualifier_is_never_dropped_from_what_it_qualifies(wording):
    record = {"name": "Pie", "food": "nuts", "there": "no"}
    texts = {domain(wording).generate(record, within=Limit(n)).text for n in range(1, 25)}
    assert {each for each in texts if "nuts" in each} == {"Pie contains no nuts."}


@pytest.mark.parametrize("fallback", ["note", "error"])
def test_a_limit_brings_in_no_fallback(fallback):
    made = domain(
        f"set fallback = {fallback}", 'VP(x) -> "runs all the way from" $start(x) "to" $end(x)'
    )
    record = {"name": "Way", "start": "Ely", "end": "Hull"}
    assert "Ely" not in made.generate(record, within=Limit(30)).text


def test_an_entity_that_is_dropped_takes_its_name_with_it():
    record = {"name": "Ada", "age": 3, "friend": {"name": "Bo", "age": 4}}
    text = domain().generate(record, within=Limit(20))
    assert (text.text, lacking(text)) == ("Ada's age is 3.", ["Bo", "4"])


def test_a_long_record_is_shortened_to_all_that_fits():
    record = {"name": "Ada", **{f"a{n}": n for n in range(200)}}
    text = domain().generate(record, within=Limit(500))
    assert 460 < len(text.text) <= 500
    assert lacking(text) == [str(n) for n in range(len(text.facts) - 1, 200)]


@pytest.mark.parametrize("limit", [(0,), (5, "lines"), ("9",)])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(IgenError, match="bad-limit"):
        Limit(*limit)


CLOSED = "select name\nselect home.town\nselect age if value > 9\nseen email\notherwise omit"


def unknown(source, record):
    text = Domain.from_source(source).generate(record)
    assert "unknown-attribute" not in str(text.to_json())
    return [n.message.split("`")[1] for n in text.notes if n.code == "unknown-attribute"]


def test_a_closed_domain_names_the_attributes_that_it_has_never_seen():
    record = {
        "name": "Ada",
        "age": 3,
        "email": {"work": "a@example.org"},
        "home": {"town": "Ely", "door": 4},
        "pet": [{"kind": "cat"}, {"age": 2}],
    }
    assert unknown(CLOSED, record) == ["home.door", "pet"]
    assert unknown(CLOSED.replace("seen email", ""), record) == []
