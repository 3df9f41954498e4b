import pytest

from igendsl.domain import Domain
from igendsl.language.compiler import prelude
from igendsl.language.parser import parse_strictly
from igendsl.language.program import assemble
from tests.support.plans import Stages

LEARNED = """
otherwise select
schema document(self) {
  about(self)? sentence
  route(self)? sentence
  (stop(self, stop) sentence)*
  opened(self)? sentence
  anything*
}
predicate about(self) { say self.length, self.region }
predicate route(self) { say self.start, self.sight }
predicate stop(self, stop) {
  where stop = self.stop
  say stop.place, stop.mile
}
predicate opened(self) { say self.opened }
order $region before $start
order $start before $sight
order $sight before $opened
VP(x) -> "runs" $length(x) "km through" $region(x)
VP(x) -> "is" $length(x) "km long"
VP(x) -> "lies in" $region(x)
VP(x) -> "starts at" $start(x)
VP(x) -> "passes" $sight(x)
VP(x) -> "opened in" $opened(x)
"""
TRAIL = {
    "name": "Way",
    "length": 9,
    "region": "Fen",
    "start": "Ely",
    "sight": "Mill",
    "opened": 1990,
}


def edited(*lines, source=LEARNED):
    """The domain after a person has added lines to what `learn` wrote."""
    own = parse_strictly("\n".join([source, *lines]), "d.igen")
    return Domain(assemble("d", own, prelude(), set(parse_strictly(source, "d.igen"))))


def told(text):
    return [each.fact.text for each in text.facts if each.fact.key != "name"]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("", "9 Fen Ely Mill 1990"),
        ("order $sight before $start", "9 Fen Mill Ely 1990"),
        ("order $opened before $length", "1990 9 Fen Ely Mill"),
        ("order $sight before $region", "9 Mill Fen Ely 1990"),
        ("order $region before $length", "Fen 9 Ely Mill 1990"),
        ("order opened before route", "9 Fen 1990 Ely Mill"),
        ("order $opened, $sight, $start", "9 Fen 1990 Mill Ely"),
        ("order $length before $opened", "9 Fen Ely Mill 1990"),
    ],
)
def test_a_persons_order_line_outranks_a_learned_schema(line, order):
    text = edited(line).generate(TRAIL)
    assert told(text) == order.split()
    assert text.unsaid == []


def test_an_order_line_that_changes_nothing_leaves_the_text_alone():
    assert (
        edited("order $length before $region").generate(TRAIL).text == edited().generate(TRAIL).text
    )


def test_an_order_line_within_a_list_holds_in_each_item():
    stops = [{"place": "Ash", "mile": 2}, {"place": "Oak"}, {"place": "Yew", "mile": 7}]
    text = edited("order $stop.mile before $stop.place").generate({"name": "Way", "stop": stops})
    assert told(text) == ["2", "Ash", "Oak", "7", "Yew"]


def test_lines_in_a_circle_change_nothing():
    domain = edited("order $opened before $length", "order $length before $opened")
    assert told(domain.generate(TRAIL)) == ["9", "Fen", "Ely", "Mill", "1990"]


SAID = """
otherwise select
schema s(self) {
  say ROUTE(self)
  say OPENED(self)
}
ROUTE(x) -> "from" $start(x) "to" $sight(x) "."
OPENED(x) -> "since" $opened(x) "."
"""


def test_a_phrase_moves_whole():
    text = edited("order $opened before $sight", source=SAID).generate(TRAIL)
    assert text.text == "Since 1990. From Ely to Mill."


def test_a_line_that_one_production_undoes_is_noted():
    text = edited("order $sight before $start", source=SAID).generate(TRAIL)
    assert [note.code for note in text.notes] == ["order-not-kept"]


def goals(count):
    people = [{"@id": "a", "name": "Ada"}, {"@id": "b", "name": "Bo"}]
    scorers = people + [{"@id": "aab"[n % 3]} for n in range(count - 2)]
    return {"goal": [{"scorer": each, "minute": n} for n, each in enumerate(scorers)]}


@pytest.mark.parametrize("count", [3, 60])
@pytest.mark.parametrize(
    "source",
    [
        "",
        "predicate goal(m, g) {\n where g = m.goal\n scorer = g.scorer\n minute = g.minute\n}\n"
        "schema s(self) { goal(self)* }",
        "predicate goal(g, p) {\n where p = g.scorer\n scorer = g.scorer\n minute = g.minute\n}\n"
        "schema s(self) { goal* }",
    ],
)
def test_the_items_of_a_list_are_told_in_the_records_order(source, count):
    tags = [tag for message in Stages(source).plan(goals(count)).messages for tag in message.tags]
    minutes = [tag.facts[0].text for tag in tags if tag.name.endswith("minute")]
    assert minutes == [str(n) for n in range(count)]


def test_named_items_keep_their_order_though_a_later_one_shares_a_place():
    places = [{"@id": "x", "name": "Ely"}, {"name": "Hull"}, {"@id": "x"}]
    record = {
        "name": "Tour",
        "gig": [{"name": n, "at": p} for n, p in zip("ABC", places, strict=True)],
    }
    assert Stages().said(record)[-3:] == ["gig.at=Ely", "gig.at=Hull", "gig.at=Ely"]


BORN = 'otherwise select\nVP(x) -> "was born in" $child.born(x)\n'


@pytest.mark.parametrize(
    ("evidence", "others"),
    [
        ('VP(x) -> "has a child," $child(x)', []),
        ("order $child before $child.born", []),
        ("select child.name", []),
        (
            "predicate kid(x, c) {\n where c = x.child\n say c, c.born\n}\n"
            "schema s(x) { kid(x)* anything* }",
            [],
        ),
        ("", [{"name": "Bo", "born": 1975}]),
    ],
)
def test_a_nameless_childs_birth_is_not_the_parents(evidence, others):
    record = {"name": "Ada", "child": [*others, {"born": 1980}]}
    text = Domain.from_source(BORN + evidence).generate(record)
    assert "was born in 1980" not in text.text.replace("child was born", "")
    assert "1980" in text.text


@pytest.mark.parametrize("blank", [None, "", "  "])
def test_an_empty_name_shows_that_the_frame_is_an_entity(blank):
    record = {"name": "Ada", "child": {"name": blank, "born": 1980}}
    text = Domain.from_source(BORN).generate(record).text
    assert "1980" in text
    assert "Ada was born" not in text


def test_an_empty_name_that_would_not_be_selected_changes_nothing():
    rules = 'select name, child.born\nVP(x) -> "gave birth in" $child.born(x)'
    for name in ("Bo", None):
        record = {"name": "Ada", "child": {"name": name, "born": 1980}}
        assert Domain.from_source(rules).generate(record).text == "Ada gave birth in 1980."


def test_a_frame_that_never_has_a_name_is_part_of_its_owner():
    domain = Domain.from_source('otherwise select\nVP(x) -> "was born in" $birth.city(x)')
    assert domain.generate({"name": "Ada", "birth": {"city": "Ely"}}).text == "Ada was born in Ely."
