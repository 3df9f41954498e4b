import json

import pytest

from igendsl.cli.main import main


@pytest.fixture
def treebank(tmp_path, monkeypatch):
    sentences = [
        "[WHO Ada] took the [KIND-1 new] post of [POST-1 chair].",
        "A [KIND vacant\x1b] seat went to [WHO Bo], [? a sailor].",
    ]
    rows = "".join(json.dumps({"annotated": each}) + "\n" for each in sentences)
    (tmp_path / "bank.jsonl").write_text(rows)
    monkeypatch.chdir(tmp_path)
    return "bank.jsonl"


def test_a_tags_uses_line_up_with_their_contexts(treebank, capsys):
    assert main(["concordance", treebank, "kind", "--width", "9"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "bank.jsonl:1  took the [KIND new] post of ",
        r"bank.jsonl:2         A [KIND vacant\u001b] seat wen",
        "2 uses",
    ]


def test_with_no_tag_every_tag_is_counted(treebank, capsys):
    assert main(["concordance", treebank]) == 0
    assert capsys.readouterr().out.split() == ["2", "KIND", "2", "WHO", "1", "?", "1", "POST"]


def test_an_unknown_tag_gets_a_suggestion(treebank, capsys):
    assert main(["concordance", treebank, "posts"]) == 1
    assert "did you mean `POST`?" in capsys.readouterr().err
