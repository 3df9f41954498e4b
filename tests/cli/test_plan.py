from igendsl.cli.main import main

RULES = """
let double = n * 2
select n
select double
schema s(x) { say A(x) }
A(x) -> $n(x) "."
"""


def test_plan_shows_a_phrase_and_a_computed_fact_that_is_left_out(tmp_path, monkeypatch, capsys):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/d.igen").write_text(RULES)
    (tmp_path / "r.jsonl").write_text('{"n": 4}')
    monkeypatch.chdir(tmp_path)
    assert main(["plan", "r.jsonl"]) == 0
    shown = capsys.readouterr().out
    assert "say A about record  rules/d.igen:5" in shown
    assert 'not planned: record: double = "8"' in shown
