"""`say`, guards, `for` and `again` in a schema."""

import pytest

from igendsl import IgenError
from tests.support.domains import domain, say
from tests.support.plans import Stages

ADA = {"name": "Ada", "born": 1901, "city": "Ely", "status": "late"}
MATCH = {
    "home": "Ayr",
    "goal": [
        {"by": "Cy", "minute": 70},
        {"by": "Al", "minute": 9, "penalty": True},
        {"by": "Bo", "minute": 45},
    ],
}
GOAL = 'GOAL(g) -> $by(g) "scored after" $minute(g) "."'
PREDICATES = "".join(f"predicate {n}(p) {{ say p.{n} }}\n" for n in ("born", "city", "job"))


def schema(*steps):
    return "schema s(self) {\n" + "\n".join(steps) + "\n}"


def test_say_gives_the_production_that_says_most_and_the_rest_is_left():
    lines = ['A(x) -> @x "dates from" $born(x) "."', 'A(x) -> $born(x) "," $city(x) "."']
    text = say(ADA, schema("say A(self)", "anything*"), *lines)
    assert text == "1901, Ely. Ada's status is late."


def test_a_fact_may_serve_two_phrases_and_a_name_is_a_tag_too():
    lines = ['A(x) -> $name(x) "of" $city(x) "."', 'B(x) -> "visit" $city(x) "."']
    assert say(ADA, schema("say A(self)", "paragraph", "say B(self)"), *lines) == (
        "Ada of Ely.\n\nVisit Ely."
    )


def test_a_phrase_needs_no_fact_and_no_named_subject():
    lines = ['HI -> "good morning."', 'B(x) -> "it is" $degrees(x) "degrees."']
    assert say({"degrees": 4}, schema("say HI", "say B(self)"), *lines) == (
        "Good morning. It is 4 degrees."
    )


def test_a_phrase_that_does_not_apply_is_passed_over():
    lines = ['A(x) -> $job(x) "."', 'B(x) -> $city(x) "."', 'C(x) -> $born(x) "."']
    assert say(ADA, schema("say A(self)", "say B(self)"), *lines) == "Ely."
    assert say(ADA, schema("(say A(self) | say C(self) | say B(self))"), *lines) == "1901."


def test_a_repeated_phrase_is_said_once():
    lines = ['A(x) -> $born(x) "."', 'B(x) -> $city(x) "."']
    assert say(ADA, schema("(say A(self) | say B(self))*"), *lines) == "1901. Ely."


@pytest.mark.parametrize("rule", ["omit city", "consult city\nselect name\nselect born"])
def test_say_is_offered_nothing_that_is_not_selected(rule):
    lines = [schema("say A(self)"), 'A(x) -> $born(x) [$city(x)] "."']
    assert say(ADA, rule, *lines) == "1901."


def test_what_no_phrase_says_is_reported():
    text = domain(schema("say A(self)"), 'A(x) -> $name(x) $born(x) $city(x) "."').generate(ADA)
    assert [each.fact.key for each in text.unsaid] == ["status"]


def test_a_phrase_reaches_nested_frames_and_the_entities_that_it_names():
    record = {"score": {"ft": 3}, "winner": {"name": "Ayr", "coach": "Bo"}, "coach": "Al"}
    line = 'A(x) -> $winner(x, w) "under" $coach(w) "scored" $score.ft(x) "."'
    assert say(record, schema("say A(self)"), line) == "Ayr under Bo scored 3."


def test_a_listing_gets_a_phrase_for_each_value_and_each_item():
    lines = [schema("say A(self)"), 'A(x) -> "with" B(x)+ "."']
    assert say({"part": ["lid", "cup"]}, *lines, 'B(x) -> "one" $part(x)') == (
        "With one lid and one cup."
    )
    assert say(MATCH, *lines, 'B(x) -> $goal.by(x) "at" $goal.minute(x)') == (
        "With Cy at 70, Al at 9 and Bo at 45."
    )


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        (['born(self) if self.status = "late"', "city(self)"], ["born=1901", "city=Ely"]),
        (['born(self) if self.status = "early"', "city(self)"], ["city=Ely"]),
        (["job(self) if self.job", "city(self)"], ["city=Ely"]),
        (["job(self) if self.born", "city(self)"], []),
        (["(born(self) if self.born > 1950 | city(self))"], ["city=Ely"]),
        (["(born(self) if self.born < 1950 | city(self))"], ["born=1901"]),
        (["born(self)", "born(self)?"], ["born=1901"]),
        (["born(self)", "(born(self) again)*", "born(self) again"], ["born=1901"] * 3),
        (["born(self) again", "born(self)?"], ["born=1901"]),
    ],
)
def test_guards_and_again(steps, said):
    assert Stages(PREDICATES + schema(*steps)).said(ADA) == said


def test_a_boundary_may_have_a_guard():
    for status, paragraphs in (("late", 2), ("early", 1)):
        steps = schema("born(self)", f'paragraph if self.status = "{status}"', "city(self)")
        for source in (steps, steps + "\nschema top(x) { s(x) }"):
            assert len(Stages(PREDICATES + source).plan(ADA).paragraphs) == paragraphs


@pytest.mark.parametrize(
    ("clauses", "scorers"),
    [
        ("", "Cy Al Bo"),
        ("by minute", "Al Bo Cy"),
        ("by g.minute descending first 2", "Cy Bo"),
        ("where not penalty by minute first 1", "Bo"),
        ("where g.minute > 90", ""),
        ('where minute < 50 and self.home = "Ayr"', "Al Bo"),
    ],
)
@pytest.mark.parametrize("caller", ["", "schema top(x) { s(x) }"])
def test_a_loop_filters_sorts_and_limits(clauses, scorers, caller):
    text = say(MATCH, schema(f"for g in self.goal {clauses} (say GOAL(g))"), GOAL, caller)
    assert [each.split()[0] for each in text.split(".") if each] == scorers.split()


def test_a_turn_with_nothing_to_say_ends_only_itself():
    source = "predicate kick(g) { say g.penalty }\npredicate at(g) { say g.minute }\n"
    steps = schema("for g in self.goal (kick(g) at(g))")
    assert Stages(source + steps).said(MATCH) == ["goal.penalty=true", "goal.minute=9"]


def test_a_loop_over_plain_values_says_each_alone():
    steps = schema("for p in self.part (say A(p))")
    assert say({"part": ["lid", "cup"]}, steps, 'A(x) -> "one" $part(x) "."') == "One lid. One cup."


def test_a_schema_that_loops_over_a_cycle_ends():
    record = {"@id": "a", "n": 1, "next": {"n": 2, "next": {"@id": "a"}}}
    steps = "schema s(x) {\n say A(x)\n for y in x.next (s(y))\n}"
    assert say(record, steps, 'A(x) -> $n(x) "."') == "1. 2. 1."


def test_a_fact_that_a_phrase_could_not_take_names_the_category():
    text = domain(schema("say A(self)"), 'A(x) -> $city(x) $job(x) "."').generate({"city": "Ely"})
    assert [each.reason for each in text.unsaid] == ["no production of `A` that says it applies"]


def test_a_trace_says_which_steps_were_passed_over():
    steps = schema(
        "say A(self) if self.born > 1950", "say A(self)", "for g in self.goal (say A(g))"
    )
    plan = domain(steps, 'A(x) -> $job(x) "."').trace(ADA).plan
    assert [(at.line, why) for at, why in plan.passed_over] == [
        (3, "its condition does not hold"),
        (4, "no production of `A` applies"),
        (5, "the loop has no item for `g`"),
    ]


def test_loops_within_loops_are_refused_past_a_size(monkeypatch):
    monkeypatch.setattr("igendsl.planning.schemata.MAX_TURNS", 1000)
    steps = schema("for a in self.n (for b in self.n (for c in self.n (sentence)))")
    with pytest.raises(IgenError, match=r"domain.igen:3: error\[too-large\]"):
        say({"n": list(range(20))}, steps)


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ('ITEM(y) -> $goal.by(y) "at" $goal.minute(y)', "Cy at 70, Al at 9 and Bo at 45."),
        ("ITEM(y) -> $goal.by(y)", "Cy, Al and Bo."),
        ('ITEM(y) -> $goal.by(y) ["(pen)" if y.penalty]', "Cy, Al (pen) and Bo."),
    ],
)
def test_an_untied_variable_is_offered_each_fact_once(item, expected):
    assert say(MATCH, schema("say ALL(self)"), 'ALL(x) -> ITEM(y)+ "."', item) == expected


def test_an_untied_variable_is_the_outer_frame_if_it_has_tags_of_that():
    record = {"match": {"home": "Ayr", "score": {"ft": 3}}}
    lines = schema("say A"), 'A -> $home(m) "got" $score.ft(m) "."'
    assert say(record, *lines) == "Ayr got 3."
