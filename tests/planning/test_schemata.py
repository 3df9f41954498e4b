from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl import Domain
from igendsl.language.diagnostics import IgenError
from igendsl.language.parser import parse_strictly
from igendsl.planning.automaton import automaton
from igendsl.planning.progress import PlanProgress
from tests.support.plans import Stages, triples

LETTERS = "".join(f"predicate {each}(p) {{ say p.{each} }}\n" for each in "abcd")
FILMS = """
predicate film(p, w) {
  where w = p.work
  say w
}
predicate prize(w, a) {
  where a.reason = w
  prize = a.title
}
"""
CAREER = {
    "name": "Ada",
    "work": [{"@id": "a", "title": "Ash"}, {"@id": "b", "title": "Birch"}],
    "award": [
        {"title": "Quill", "reason": {"@id": "b"}},
        {"title": "Reed", "reason": {"@id": "a"}},
        {"title": "Sage", "reason": {"@id": "b"}},
    ],
}


def letters(steps, present, more=""):
    """The plan as letters, with `.` between groups and `/` between paragraphs."""
    plan = Stages(f"schema s(x) {{ {steps} }}\n{more}\n{LETTERS}").plan(dict.fromkeys(present, 1))
    return "/".join(
        ".".join("".join(m.tags[0].name for m in group) for group in paragraph)
        for paragraph in plan.paragraphs
    )


@pytest.mark.parametrize(
    ("steps", "present", "plan"),
    [
        ("c(x) a(x)? b(x)", "abc", "cab"),
        ("c(x) a(x)? b(x)", "bc", "cb"),
        ("c(x) a(x) b(x)", "bc", "c"),
        ("(c(x) a(x) b(x))? d(x)", "bcd", "cd"),
        ("(a(x) b(x))? d(x)", "bd", "d"),
        ("(b(x) | a(x)) c(x)", "abc", "bc"),
        ("(b(x) | a(x))* c(x)", "abc", "bac"),
        ("a(x)+ b(x)", "b", ""),
        ("a(x) sentence b(x)? paragraph c(x)? paragraph d(x)", "abd", "a.b/d"),
        ("a(x) (paragraph b(x))? c(x)", "ac", "ac"),
        ("a(x) (paragraph b(x))? c(x)", "abc", "a/bc"),
        ("c(x) anything*", "abc", "cab"),
    ],
)
def test_the_operators_of_a_schema(steps, present, plan):
    assert letters(steps, present) == plan


def test_a_called_schema_that_stops_does_not_stop_its_caller():
    part = "schema part(y) { b(y) c(y) a(y) }"
    assert letters("part(x) d(x)", "abd", part) == "bd"
    assert letters("part(x) d(x)", "ad", part) == "d"


def test_the_start_schema_can_be_set():
    assert letters("a(x)", "ab", "set schema = t\nschema t(y) { b(y) }") == "b"
    with pytest.raises(IgenError, match="no schema `tt`"):
        letters("a(x)", "ab", "set schema = tt")


def test_a_variable_is_fresh_at_each_turn_of_its_loop():
    said = Stages(FILMS + "schema s(self) { (film(self, work) prize(w: work)*)* }").said(CAREER)
    assert said == ["work=Ash", "prize=Reed", "work=Birch", "prize=Quill", "prize=Sage"]


def test_a_variable_bound_outside_a_loop_or_by_a_called_schema_lasts():
    source = "schema s(self) { first(self, work) prize(work)* }\nschema first(p, w) { film(p, w) }"
    assert Stages(FILMS + source).said(CAREER) == ["work=Ash", "prize=Reed"]


def test_a_schema_that_calls_itself_at_once_ends():
    assert letters("(s(x) | a(x)) t(x)", "ab", "schema t(y) { t(y) s(y)? b(y) }") == "ab"


def test_a_schema_that_calls_itself_follows_a_long_cycle_to_its_end():
    source = "predicate n(a, b) {\nwhere b = a.next\nsay b\n}\nschema s(a) { n(a, b) s(b) }"
    ring = triples(*(f"n{n} next n{(n + 1) % 2000}" for n in range(2000)))
    assert Stages(source).said(ring) == [f"next=n{(n + 1) % 2000}" for n in range(2000)]


def test_what_is_left_out_has_a_reason_with_a_line():
    def reason(source, record):
        (only,) = Stages(source).plan(record).unplanned.values()
        return only

    one = "predicate a(p) { say p.a }\n"
    assert "no step of schema `s` (d.igen:2) says `z`" in reason(
        one + "schema s(x) { a(x) }", {"name": "Ada", "a": 1, "z": 2}
    )
    assert "stopped at `a` (d.igen:3)" in reason(
        one + "schema s(x) {\na(x)\nanything*\n}", {"z": 2}
    )
    assert "needs `b` (d.igen:3)" in reason(
        "predicate f(p) {\na = p.a\nb = p.b\n}\nschema s(x) { f(x)? }", {"a": 1}
    )
    assert "does not fit" in reason(one + "schema s(x: cat) { a(x) }", {"@type": "owl", "a": 1})


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.lists(
        st.tuples(*map(st.sampled_from, ("ABCDEFGH", "pqr", "ABCDEFGH12"))),
        min_size=1,
        max_size=60,
        unique=True,
    ),
    st.sampled_from(["focus", "order", "greedy"]),
)
def test_any_graph_has_each_triple_planned_once(rows, chooser):
    stages = Stages(f"set chooser = {chooser}\norder $r before $p\norder $q, $p, $r")
    pool = stages.pool({"@triples": [list(row) for row in rows]})
    plan = stages.planner.plan(pool)
    planned = [fact.index for each in plan.messages for tag in each.tags for fact in tag.facts]
    assert sorted(planned) == [fact.index for fact in pool.owed()]


@pytest.mark.parametrize(
    "record",
    [
        lambda n: {"name": "A", "home": {"name": "B"}, **{f"a{i}": i for i in range(n)}},
        lambda n: triples(*(f"n{i} next n{i + 1}" for i in reversed(range(n)))),
        lambda n: triples(
            *(f"n{i} size {i}x" for i in range(n)), *(f"hub has n{i}" for i in range(n))
        ),
    ],
)
def test_the_work_grows_in_step_with_the_facts(record, monkeypatch):
    looks = []
    has_news = PlanProgress.has_news
    monkeypatch.setattr(PlanProgress, "has_news", lambda *each: looks.append(1) or has_news(*each))

    def work(size):
        looks.clear()
        assert not Stages().plan(record(size)).unplanned
        return len(looks)

    assert work(800) < 5 * work(200)


def test_the_automaton_has_a_transition_for_each_way_on():
    (schema,) = parse_strictly("schema s(x) { a(x) (b(x, y) c(y)*)* paragraph d(x)? }", "d.igen")
    found = automaton(schema)
    assert [(each.source, each.label, each.target) for each in found.transitions] == [
        (0, "a(x)", 1),
        (1, "b(x, y)", 2),
        (1, "paragraph", 3),
        (2, "b(x, y)", 2),
        (2, "c(y)", 2),
        (2, "paragraph", 3),
        (3, "d(x)", 4),
    ]
    assert (found.start, found.accepting) == (0, (3, 4))


@pytest.mark.parametrize(
    "source",
    [
        "",
        "order $c before $a\nconsult b if value > 1\nname x: x.c if x.c = 2",
        "predicate p(x) { say x.c, x.a }\nschema s(x) { p(x)? paragraph anything* }",
        "predicate p(x) {\n first = x.a\n second = x.b?\n}\nschema s(x) { p(x) anything* }",
        "predicate p(x) {\n who = x\n what = x.a\n}\nschema s(x) { p(x)? }",
        "predicate p(x) {\n where x.a > 1\n say x.b\n}\nschema s(x) { p(x)? }",
    ],
)
def test_a_kept_plan_is_the_one_that_a_trace_makes_afresh(source):
    stages, chance = Stages(source), Random(1)

    def shown(plan):
        paragraphs = [
            [
                [(t.name, [f.index for f in t.facts]) for m in group for t in m.tags]
                for group in each
            ]
            for each in plan.paragraphs
        ]
        return paragraphs, dict(plan.unplanned)

    for _ in range(300):
        names = chance.sample(["name", "a", "b", "c"], chance.randint(1, 3))
        pool = stages.pool({name: chance.choice([1, 2, [1, 2]]) for name in names})
        assert shown(stages.planner.plan(pool)) == shown(stages.planner.plan(pool, trace=True))


def test_again_after_a_schema_is_refused():
    with pytest.raises(IgenError, match="bad-again"):
        Domain.from_source("schema top(x) { part(x) again }\nschema part(x) { anything* }")


def test_an_equality_joins_equal_numbers_and_heeds_an_index():
    source = """
predicate same(m, t) {
  where t = m.team and t.goals = m.score[2]
  say t.code
}
schema s(m) { same(m)* }
"""
    record = {"score": [1, 2], "team": [{"goals": 1, "code": "a"}, {"goals": "2.0", "code": "b"}]}
    assert Stages(source).said(record) == ["team.code=b"]
