"""`align` and `eval` as commands."""

import json
from pathlib import Path

import pytest

from igendsl.cli.main import main


@pytest.fixture(autouse=True)
def pairs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record = {"name": "Heron Inn", "county": "NB", "rooms": 12}
    text = "Heron Inn has 12 rooms in Northbury.\x1b[2J [bold]"
    Path("pairs.jsonl").write_text(json.dumps(record | {"text": text}) + "\n")


def project(folder, words):
    Path(folder, "grammars").mkdir(parents=True)
    source = f'select name\nselect rooms\nVP(x) -> "has" $rooms(x) "{words}"\n'
    Path(folder, "grammars/inns.igen").write_text(source + 'alias $county = "NB": "Northbury"\n')


def test_align_shows_matches_and_what_is_missing_with_no_project(capsys):
    assert main(["align", "pairs.jsonl"]) == 0
    out, err = capsys.readouterr()
    assert "[Heron Inn|name] has [12|rooms] rooms in Northbury." in out and "[bold]" in out
    assert "not found: county" in out and "\x1b" not in out
    assert "Found 2 of 3 facts" in err


def test_align_gives_offsets_and_obeys_the_domains_aliases(capsys):
    project(".", "rooms")
    assert main(["align", "pairs.jsonl", "--format", "jsonl"]) == 0
    line = json.loads(capsys.readouterr().out)
    said = [(line["text"][m["start"] : m["end"]], m["facts"][0]["value"]) for m in line["matches"]]
    assert said == [("Heron Inn", "Heron Inn"), ("12", "12"), ("Northbury", "NB")]
    assert line["unmatched"] == []


def test_eval_compares_with_another_folder(capsys):
    project(".", "rooms in Northbury")
    project("old", "beds")
    assert main(["eval", "pairs.jsonl", "--against", "old", "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["differences"]["chrf"]["low"] > 0
    assert result["unlicensed_words"] == [{"word": "Northbury", "texts": 1, "at": "pairs.jsonl:1"}]
    assert main(["eval", "pairs.jsonl", "--against", "old"]) == 0
    assert "95% interval" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["align", "eval"])
def test_a_missing_text_field_is_a_fault_and_no_traceback(command, capsys):
    project(".", "rooms")
    assert main([command, "pairs.jsonl", "--text-field", "story"]) == 1
    assert "story" in capsys.readouterr().err
