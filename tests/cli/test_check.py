"""`check` and `fmt` as commands, and how diagnostics look."""

import io
import json
import re
from pathlib import Path

import pytest
import yaml

from igendsl.cli.main import main
from igendsl.cli.render import SHOWN_WIDTH, render, show_diagnostics
from igendsl.files import write_all
from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.review.lint.reports import as_annotation


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules").mkdir()
    return tmp_path / "rules" / "people.igen"


def test_errors_fail_a_check_and_warnings_only_a_strict_one(rules, capsys):
    rules.write_text("select a\nselect a\n")
    assert (main(["check"]), main(["check", "--strict"])) == (0, 1)
    rules.write_text("selct a\n")
    assert main(["check"]) == 1
    out, err = capsys.readouterr()
    assert not out and "warning[shadowed-rule]" in err and "1 error, no warning" in err


def test_json_has_every_field_of_a_diagnostic(rules, capsys):
    rules.write_text("\nselct a\n")
    main(["check", "--format", "json"])
    assert json.loads(capsys.readouterr().out) == [
        {
            "severity": "error",
            "code": "unknown-keyword",
            "message": "no line starts with `selct`",
            "hint": "did you mean `select`?",
            "file": "rules/people.igen",
            "line": 2,
            "column": 1,
            "length": 5,
        }
    ]


def test_outside_a_repository_annotations_name_files_from_the_current_folder(
    rules, capsys, monkeypatch
):
    rules.write_text("selct a\n")
    monkeypatch.chdir(rules.parents[2])
    file = f"{rules.parents[1].name}/rules/people.igen"
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    assert main(["check", "--format", "github", file]) == 1
    assert capsys.readouterr().out.startswith(f"::error file={file},line=1,col=1,endColumn=5,")


@pytest.mark.parametrize("top", [".git", "workspace"])
def test_annotations_name_files_from_the_repository_s_top(tmp_path, capsys, monkeypatch, top):
    write_all({tmp_path / "texts/rules/a.igen": "selcet name\n"})
    monkeypatch.chdir(tmp_path / "texts")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent if top == ".git" else tmp_path))
    (tmp_path / top).mkdir()
    assert main(["check", "--format", "github"]) == 1
    assert capsys.readouterr().out.startswith("::error file=texts/rules/a.igen,")


def test_an_annotation_stays_one_command():
    found = Diagnostic("c", "a\n::error::100%", Position("a,b:c"))
    assert as_annotation(found) == "::error file=a%2Cb%3Ac,title=c::a%0A::error::100%25"


def test_sample_records_are_read_from_a_file(rules, capsys):
    rules.write_text("select nmae\n")
    Path("some.csv").write_text("name,born\nAda,1901\n")
    assert main(["check", "--on", "some.csv"]) == 0
    assert "did you mean `name`?" in capsys.readouterr().err


def test_a_damaged_lock_and_a_file_that_is_not_text_are_errors(rules, capsys):
    rules.write_text("select a\n")
    Path("rules/other.igen").write_bytes(b"select \xff\n")
    Path("grammars").mkdir()
    Path("grammars/people.lock").write_text("nonsense")
    assert main(["check"]) == 1
    assert "Checked 2 domains: 2 errors" in capsys.readouterr().err


def test_fmt_check_shows_the_change_and_fmt_makes_it(rules, capsys):
    rules.write_text("select   a\n")
    assert main(["fmt", "--check"]) == 1
    assert "-select   a\n+select a\n" in capsys.readouterr().out
    assert rules.read_text() == "select   a\n"
    assert (main(["fmt"]), main(["fmt", "--check"]), rules.read_text()) == (0, 0, "select a\n")


def test_fmt_leaves_a_broken_file_alone_and_formats_the_rest(rules):
    rules.write_text('ban   "a\n')
    Path("rules/other.igen").write_text("omit   b")
    assert main(["fmt", "rules"]) == 1
    assert (rules.read_text(), Path("rules/other.igen").read_text()) == ('ban   "a\n', "omit b\n")


def test_fmt_filters_standard_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"omit   b\r\n")))
    assert main(["fmt", "-"]) == 0
    assert capsys.readouterr().out == "omit b\n"


def test_the_pre_commit_hooks_run_on_a_rule_file(rules):
    rules.write_text("select a\n")
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    for hook in hooks:
        assert re.search(hook["files"], "rules/people.igen")
        assert main([*hook["entry"].split()[1:], "rules/people.igen"]) == 0


def test_markup_and_control_characters_stay_text(capsys):
    text = "[red]:smile:\x1b[2J\u202e"
    show_diagnostics([Diagnostic("c", text, Position(text, 1, 1, 2), text, source_line=text)])
    assert capsys.readouterr().err.count(r"[red]:smile:\u001b[2J\u202e") == 4


def test_the_caret_stands_under_the_fault_in_wide_and_long_lines():
    def shown(line):
        at = Position("f", 1, line.index("!") + 1, 1)
        return render(Diagnostic("c", "m", at, source_line=line)).plain.splitlines()[2:]

    assert shown("\t名前 !") == ["1 |   名前 !", "  |        ^"]
    line, caret = shown("a" * 5000 + "!" + "b" * 5000)
    assert line.index("!") == caret.index("^") and len(line) < SHOWN_WIDTH + 10
