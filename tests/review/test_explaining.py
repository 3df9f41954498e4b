import json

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
