import json
import re

import pytest

from igendsl.domain import Domain
from igendsl.review.explaining import explain


@pytest.fixture
def first(walks, command):
    return json.loads(command("explain", "in.jsonl", "--record", "1", "--format", "json").out)


@pytest.mark.parametrize(
    ("query", "answer", "rule"),
    [
        ("warden", "an `omit` names it", "rules/walks.igen:7"),
        ("quarry", "does not meet the rule's condition", "rules/walks.igen:5"),
        ("plough", "takes only the first 1", "rules/walks.igen:6"),
        ("Grade", "nothing prints it", "rules/walks.igen:8"),
        ("surface", "no rule selects it", ""),
        ("Eels", 'said as "Three Eels"', "grammars/walks.igen:6"),
        ("lenght", 'no attribute or value "lenght"; did you mean `length`?', ""),
    ],
)
def test_it_answers_why_something_was_not_said(walks, command, query, answer, rule):
    out = command("explain", "in.jsonl", "--record", "1", "--why-not", query).out
    assert answer in out
    assert rule in out
    assert "Oxcombe" not in out


def test_a_selected_fact_is_traced_to_the_stage_that_lost_it(walks, rewrite, command):
    rewrite("schemas/walks.igen", "anything*", "")
    out = command("explain", "in.jsonl", "--why-not", "weir").out
    assert "selected, but no step of schema `walk` (schemas/walks.igen:4) says `sight`" in out


def test_a_fact_with_no_sentence_cites_the_productions_that_did_not_apply():
    domain = Domain.from_source('set prelude = none\nselect a\nS -> $a "." if $a = "x"\n')
    (fate,) = explain(domain, {"a": "y"}).about("a")
    assert (fate.status, fate.rules[-1].at) == ("unsaid", "domain.igen:3")


def test_each_step_of_the_plan_has_its_line_its_focus_and_its_alternatives(first):
    steps = [(s["chosen"]["predicate"], s["chosen"]["at"]) for s in first["plan"]]
    assert steps[:2] == [("route", "schemas/walks.igen:5"), ("size", "schemas/walks.igen:6")]
    assert first["plan"][1]["focus"] == "Heron Way"
    assert first["plan"][2]["alternatives"][0]["tags"] == ['$inn = "Three Eels"']


def test_a_passage_has_its_derivation_nearest_examples_and_runners_up(first):
    passage = first["passages"][0]
    taken = [(step["rule"]["at"], step["consumes"]) for step in passage["derivation"]]
    assert taken[0][0].startswith("prelude.igen:")
    assert ("grammars/walks.igen:1", ['$start = "Oxcombe"']) in taken
    assert passage["nearest_examples"][0]["at"] == "grammars/walks.igen:7"
    other = next(each for each in passage["runners_up"] if "sets out" in each["text"])
    assert other["reason"] == "it is less like the examples"
    assert "grammars/walks.igen:2" in [rule["at"] for rule in other["rules"]]
    assert passage["text"] not in [each["text"] for each in passage["runners_up"]]


def test_the_terminal_has_every_part_and_the_text_that_generate_gives(walks, command):
    out = command("explain", "in.jsonl").out
    for part in ("Facts", "Plan", "Derivation", "Nearest examples", "Runners-up"):
        assert part in out
    assert all(text in out for text in command("generate", "in.jsonl").out.splitlines())


def test_a_record_past_the_end_is_an_error(walks, command):
    ran = command("explain", "in.jsonl", "--record", "4")
    assert (ran.status, "has 3 records" in ran.err) == (1, True)


def test_each_computed_value_has_its_formula_and_inputs_or_the_reason_for_none():
    domain = Domain.from_source(
        "let change = now - before\nlet item.cost = price * 2\nlet best = greatest(item by cost)\n"
        "let ratio = now / lost\nlet bad = name + 1\nselect change"
    )
    record = {"name": "Ada", "now": 5, "before": 3, "item": [{"price": 1}, {"price": 4}]}
    found = explain(domain, record)
    told = [
        (c.subject, c.values, {i.source: i.values for i in c.inputs}, c.reason)
        for c in found.computed
    ]
    assert told[0] == ("", ("2",), {"now": ("5",), "before": ("3",)}, "")
    assert told[2] == ("item[2]", ("8",), {"price": ("4",)}, "")
    assert told[3][2]["item.cost"] == ("2", "8")
    assert told[4][3] == "there is no `lost`"
    assert "`name` cannot be read as a number" in told[5][3]
    assert found.computed[0].rule.source == "let change = now - before"
    assert "undecided" in [note.code for note in found.notes]
    assert "said only if a `select` names it" in found.about("cost")[0].reason


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("1 + a / (a - 2)", "`a / (a - 2)` divides by zero"),
        ("a / 2 if a > 5", "`a > 5` does not hold"),
        ("1 if b > 5 else 2", "there is no `b`"),
        ("1 if a > 5 else abs(greatest(c.d))", "there is no `c.d`"),
        ("first(a where value > 5)", "`first(a where value > 5)` finds nothing"),
        ("a - previous(a)", "`previous(a)` finds nothing"),
    ],
)
def test_the_cause_of_a_missing_value_is_named(formula, reason):
    domain = Domain.from_source(f"let x = {formula}\nselect a")
    row = domain.read({"a": 2})
    found = explain(domain, domain.computer.compute(row, domain.computer.across([row])[0]))
    assert [each.reason for each in found.formulas("x")] == [reason]


def test_a_value_from_another_row_is_shown_as_an_input():
    domain = Domain.from_source("let gain = n - previous(n)\nselect gain")
    rows = [domain.read({"n": n}) for n in (3, 10)]
    row = domain.computer.compute(rows[1], domain.computer.across(rows)[1])
    [gain] = explain(domain, row).computed
    assert {i.source: i.values for i in gain.inputs} == {"n": ("10",), "previous(n)": ("3",)}


def test_say_steps_brackets_and_outputs_are_explained():
    domain = Domain.from_source(
        """
select a
select b
schema body(self) {
  say LINE(self)
  say TITLE(self) if self.a > 9
}
schema head(self) {
  say TITLE(self)
}
output headline = head
LINE(x) -> "it is" ("high at" if x.a > 1 else "low at") $a(x) ["with" $c(x)] "."
TITLE(x) -> $b(x)
"""
    )
    found = explain(domain, {"a": 2, "b": "News"})
    assert found.plan[0].chosen.predicate == "say LINE"
    assert [step.at for step in found.passed_over] == ["domain.igen:6"]
    [line] = found.passages[0].derivation
    assert (line.chosen, line.left_out) == (('"high at"',), ('"with" $c(x)',))
    [headline] = found.outputs
    assert (headline.text, headline.plan[0].chosen.predicate) == ("News", "say TITLE")
    assert [(fate.status, fate.output) for fate in found.about("b")] == [("said", "headline")]


def test_select_lists_computed_facts(walks, rewrite, command):
    rewrite("rules/walks.igen", "consult grade", "consult grade\nlet size = length(name)")
    assert re.search(r'\? record: size = "9" +\(computed\)', command("select", "in.jsonl").out)
