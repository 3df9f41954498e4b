"""Conditions on missing values, special cases under `say`, and what they leave unsaid."""

import pytest

from igendsl.cli.main import main
from igendsl.domain import Domain
from igendsl.review.explaining import explain
from tests.support.domains import domain, say

STEP = "schema s(self) { say U(self) }"
GENERAL = 'U(x) -> "you used" $total(x) "in" $month(x) "."'
NONE = 'U(x) -> "you used none." if $total(x) = 0'
ZERO = {"total": 0, "month": "May"}


def unsaid(record, *lines):
    text = domain(STEP, *lines).generate(record)
    return {each.fact.attribute: each for each in text.unsaid}


@pytest.mark.parametrize(
    ("condition", "five", "zero", "missing"),
    [
        ("x.n > 0", "A", "B", ""),
        ("x.n = 5", "A", "B", ""),
        ("x.n != 5", "B", "A", ""),
        ("not x.n > 0", "B", "A", ""),
        ("x.n in {5, 6}", "A", "B", ""),
        ('x.n not like "5*"', "B", "A", ""),
        ("x.n + 1 > x.k", "A", "B", ""),
        ("$k(x) < x.n", "A", "B", ""),
        ("x.n > 0 or x.k = 1", "A", "A", "A"),
        ("x.n > 0 and x.k = 2", "B", "B", "B"),
        ("x.n is present and x.n > 0", "A", "B", "B"),
        ("x.n is missing", "B", "B", "A"),
        ("x.n", "A", "B", "B"),
        ("not x.n", "B", "A", "A"),
        ("count(x.n) > 0", "A", "A", "B"),
    ],
)
def test_a_comparison_of_a_missing_value_takes_neither_branch(condition, five, zero, missing):
    for bracket in ('("a" if {} else "b")', '["a" if {} else "b"]'):
        rules = domain(STEP, f'U(x) -> {bracket.format(condition)} ~ "!"')
        texts = [rules.generate({"k": 1, "n": n}).text for n in (5, 0, None)]
        assert [each.strip("!") for each in texts] == [five, zero, missing]


def test_a_productions_own_condition_still_takes_missing_for_unequal():
    assert say({"k": 1}, STEP, 'U(x) -> "yes." if x.n != 5') == "Yes."


def test_several_is_a_test_of_a_path_or_a_tag():
    lines = STEP, 'U(x) -> $a(x) ["each" if x.a is several] ["alone" if $a(x) is single] "."'
    assert [say({"a": a}, *lines) for a in (["x", "y"], "x")] == ["X and y each.", "X alone."]


@pytest.mark.parametrize("special", [NONE, NONE.replace("$total(x)", "x.total")])
def test_a_special_case_wins_and_what_it_drops_is_reported(special):
    assert say(ZERO, STEP, GENERAL, special) == "You used none."
    assert say({**ZERO, "total": 3}, STEP, GENERAL, special) == "You used 3 in May."
    (lost,) = domain(STEP, GENERAL, special).generate(ZERO).lost
    assert lost.fact.attribute == "month"
    assert "special case" in lost.reason


def test_the_narrowest_case_wins_and_prefer_undoes_it():
    narrower = 'U(x) -> "none yet." if $total(x) = 0 and x.month = "May"'
    assert say(ZERO, STEP, GENERAL, NONE, narrower) == "None yet."
    assert say(ZERO, STEP, "prefer " + GENERAL, NONE) == "You used 0 in May."


def test_of_productions_with_unrelated_conditions_the_fuller_wins():
    assert say(ZERO, STEP, GENERAL + " if x.month", NONE) == "You used 0 in May."


def test_a_special_case_inside_a_phrase_is_only_of_its_own_item():
    record = {"use": [{"kind": "gas", "kwh": 0}, {"kind": "oil", "kwh": 4}]}
    lines = [
        'U(x) -> PART(x)+ "."',
        'PART(x) -> $use.kwh(x) "of" $use.kind(x)',
        'PART(x) -> "nothing" if $use.kwh(x) = 0',
    ]
    assert say(record, STEP, *lines) == "Nothing and 4 of oil."


def test_outside_say_the_fuller_sentence_still_wins():
    lines = [each.replace("U(x)", "S") for each in (GENERAL, NONE)]
    assert say(ZERO, *lines) == "You used 0 in May."


@pytest.mark.parametrize(
    ("general", "lost", "reason"),
    [
        (GENERAL, "You used 0 in May.", "special case"),
        ("prefer " + GENERAL, "You used none.", "says less"),
    ],
)
def test_explain_names_the_production_that_lost(general, lost, reason):
    (passage,) = explain(domain(STEP, general, NONE), ZERO).passages
    (loser,) = passage.runners_up
    assert (loser.text, len(loser.rules)) == (lost, 1)
    assert reason in loser.reason


@pytest.mark.parametrize(
    "bracket",
    [
        "[$place(x) if x.place > 1]",
        "[$place(x) if $place(x) > 1]",
        '["in" [$place(x)] if x.place > 1]',
        '("top" if x.place < 2 else $place(x))',
    ],
)
def test_a_fact_that_its_own_condition_leaves_out_is_intended(bracket):
    assert unsaid({"place": 1}, f'U(x) -> "you came" {bracket} "."')["place"].intended


def test_a_fact_left_out_for_another_cause_is_not_intended():
    gift = unsaid({"gift": "mug"}, 'U(x) -> "thanks" [$gift(x) if x.member] "."')["gift"]
    assert not gift.intended
    assert "`select gift if ...`" in gift.reason
    lacking = 'U(x) -> "you came" [$place(x) "of" $all(x) if x.place > 1] "."'
    assert not unsaid({"place": 2}, lacking)["place"].intended


def test_an_intended_omission_is_in_the_json_but_is_no_warning(tmp_path, monkeypatch, capsys):
    (tmp_path / "rules").mkdir()
    rules = f'otherwise select\n{STEP}\nU(x) -> "you came" [$place(x) if x.place > 1] "top."\n'
    (tmp_path / "rules/d.igen").write_text(rules)
    (tmp_path / "r.jsonl").write_text('{"place": 1}\n')
    monkeypatch.chdir(tmp_path)
    assert main(["generate", "r.jsonl"]) == 0
    assert capsys.readouterr() == ("You came top.\n", "")
    main(["generate", "r.jsonl", "--format", "jsonl"])
    assert '"intended": true' in capsys.readouterr().out


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_a_special_case_of_no_tag_beats_a_simpler_phrase(seed):
    lines = ['U(x) -> $a(x) B(x) "."', 'B(x) -> "is odd" if x.a = 1', "B(x) -> C(x)"]
    rules = domain(STEP, *lines, 'C(x) -> ("is low" | "is small") if x.a < 5')
    assert rules.generate({"a": 1}, seed=seed).text == "1 is odd."


def test_outside_say_the_fallback_note_names_the_bracket_and_the_cure():
    rule = 'S -> "you came" [$place(x) if x.place > 1] "top in" $month(x) "."'
    (note,) = domain(rule).generate({"place": 1, "month": "May"}).notes
    assert "bracket" in note.message
    assert "`select place if ...`" in note.hint
    cured = Domain.from_source(f"select month\nselect place if value > 1\n{rule}")
    text = cured.generate({"place": 1, "month": "May"})
    assert (text.text, text.notes, text.unsaid) == ("You came top in May.", [], [])
