# ruff: noqa: E501
import json
import random
import shlex
import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from igendsl.domain import Domain
from igendsl.files import write_all
from igendsl.language.diagnostics import IgenError
from igendsl.review.revisions import load_at
from igendsl.review.unaffected import Unaffected
from igendsl.review.words import word_diff

RULES, SCHEMAS, GRAMMAR = (f"{folder}/walks.igen" for folder in ("rules", "schemas", "grammars"))


def groups(command):
    out = command("diff", "--on", "in.jsonl", "--format", "json").out
    return json.loads(out)["domains"][0]["texts"]["groups"]


def test_an_untouched_or_merely_commented_project_has_no_change(git, rewrite, command):
    rewrite(RULES, "select name", "# First\nselect   name")
    ran = command("diff", "--on", "in.jsonl", "--exit-code")
    assert (ran.status, ran.out) == (
        0,
        "walks: no change in meaning since HEAD\n  Altered: 0 of 3 texts\n",
    )


def test_two_jobs_give_the_same_report(git, rewrite, command):
    rewrite(GRAMMAR, '"runs for"', '"goes on for"')
    alone = command("diff", "--on", "in.jsonl").out
    assert "Altered: 2 of 3" in alone
    assert command("diff", "--on", "in.jsonl", "--jobs", "2").out == alone


def test_texts_are_grouped_by_cause_with_newly_said_attributes_first(git, rewrite, command):
    rewrite(GRAMMAR, '"runs for"', '"goes on for"')
    rewrite(RULES, "select opened\n", "")
    assert (
        command("diff", "--on", "in.jsonl").out
        == """\
walks: 2 changes in meaning since HEAD
  Altered: 3 of 3 texts
  Dropped: opened (1 text)

Selection
  opened is no longer selected  (HEAD:rules/walks.igen:4)

Wording
  $length is now said as "goes on for $length km" (was "runs for $length km")  (grammars/walks.igen:3)

1 text dropping opened
  because opened is no longer selected  (HEAD:rules/walks.igen:4)
  in.jsonl:2
    Fox Loop starts at Dunmere.[- It opened on 1990-05-04.-]

2 texts with the same facts
  because $length is now said as "goes on for $length km" (was "runs for $length km")  (grammars/walks.igen:3)
  in.jsonl:1
    Heron Way starts at Oxcombe and [-runs-]{+goes on+} for 12 km. It passes a weir and has lunch at Three Eels.
  in.jsonl:3
    Salt Path [-runs-]{+goes on+} for 7 km.
"""
    )


@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        (RULES, '"mill"', '"mill", "quarry"', 'sight now also selects "quarry"'),
        (SCHEMAS, "route(w)?\n  size(w)?", "size(w)?\n  route(w)?", "size now comes before route"),
        (GRAMMAR, "example", 'format $opened as date("long")\nexample', "$opened is now written"),
        (GRAMMAR, "[@] starts at", "[@] sets out from", "is now an example"),
    ],
)
def test_the_responsible_change_is_named_and_an_idle_one_is_not(
    git, rewrite, command, path, old, new, cause
):
    rewrite(path, old, new)
    rewrite(GRAMMAR, 'VP(w) -> "passes', 'VP(w) -> "crosses" $river(w)\nVP(w) -> "passes')
    rewrite(RULES, "omit warden", "omit warden\nselect river")
    causes = [each["change"] for each in groups(command)[0]["causes"]]
    assert cause in causes[0]
    assert not any("river" in each for each in causes)


@pytest.mark.parametrize(
    ("old", "new", "statuses"),
    [
        ("example", 'ban "very"\nexample', [1, 0, 0]),
        ("runs for", "goes for", [1, 1, 0]),
        ("example", "omit length\nexample", [1, 1, 1]),
    ],
)
def test_the_status_tells_ci_how_far_a_change_reaches(git, rewrite, command, old, new, statuses):
    rewrite(GRAMMAR, old, new)
    levels = ("rules", "texts", "attributes")
    assert [command("diff", "--on", "in.jsonl", "--fail-on", x).status for x in levels] == statuses
    assert command("diff", "--on", "in.jsonl").status == 0


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (GRAMMAR, '"opened on"', '"dates from"'),
        (GRAMMAR, 'VP(w) -> "sets', 'prefer VP(w) -> "sets'),
        (GRAMMAR, "example", 'prefer S -> "Note:" @x VP(x) "."\nexample'),
        (RULES, "inn first 1", "inn first 2"),
        (RULES, '"it", "it", "its"', '"she", "her", "her"'),
        (SCHEMAS, "  sentence\n", "  paragraph\n"),
    ],
)
def test_it_finds_exactly_the_texts_that_generate_alters(git, rewrite, command, path, old, new):
    def texts():
        lines = command("generate", "in.jsonl", "--format", "jsonl").out.splitlines()
        return [json.loads(line)["text"] for line in lines]

    before = texts()
    rewrite(path, old, new)
    altered = {(was, now) for was, now in zip(before, texts(), strict=True) if was != now}
    found = {
        (text["before"], text["after"]) for group in groups(command) for text in group["texts"]
    }
    assert found == altered != set()


def test_markup_in_a_value_stays_text_in_markdown_and_in_the_terminal(git, rewrite, command, walks):
    name = "<img src=x> *a* [b](c) `d` @e \x1b[31m\n# f"
    (walks.root / "in.jsonl").write_text(json.dumps({"name": name, "length": 3}))
    rewrite(GRAMMAR, "runs for", "goes for")
    page = MarkdownIt().render(command("diff", "--on", "in.jsonl", "--format", "markdown").out)
    assert "&lt;img src=x&gt; *a* [b](c) `d` @\u2060e" in page
    assert "<del>runs</del><ins>goes</ins>" in page
    assert "<h1>" not in page
    assert "\x1b" not in page + command("diff", "--on", "in.jsonl").out


def test_a_record_that_only_one_version_fails_on_is_an_altered_text(git, rewrite, command, walks):
    (walks.root / "in.jsonl").write_text('{"name": "A", "opened": "03/04/2020"}\n')
    rewrite(RULES, "select opened", "select opened if value > 2000-01-01")
    assert "now fails" in groups(command)[0]["texts"][0]["error"]


def test_records_of_another_domain_are_an_error_and_not_a_pass(git, command, walks):
    (walks.root / "in.jsonl").write_text('{"colour": "red"}\n')
    ran = command("diff", "--on", "in.jsonl")
    assert (ran.status, "shares no attribute" in ran.err) == (1, True)


def test_the_other_version_may_be_a_folder_and_needs_no_git(walks, rewrite, command, tmp_path):
    shutil.copytree(walks.root, tmp_path / "old")
    rewrite(RULES, "omit warden", "select warden")
    assert "warden is now selected (was omitted" in command("diff", str(tmp_path / "old")).out


def test_a_domain_that_the_revision_lacks_is_all_new(git, walks, command):
    (walks.root / "rules/inns.igen").write_text("select beds\n")
    out = command("diff").out
    assert "inns: 1 change in meaning" in out
    assert "walks: no change" in out
    assert "choose one with -d" in command("diff", "--on", "in.jsonl").err


def test_a_domain_loads_as_of_a_revision(git, rewrite, walks):
    (walks.root / GRAMMAR).rename(walks.root / "shared.txt")
    (walks.root / GRAMMAR).symlink_to("../shared.txt")
    rewrite(GRAMMAR, "runs for", "goes for")
    git("add", ".")
    git("commit", "-qm", "Second")
    texts = [
        load_at(walks, "walks", rev).generate({"name": "A", "length": 1}).text
        for rev in ("HEAD~", "HEAD")
    ]
    assert texts == ["A runs for 1 km.", "A goes for 1 km."]


@pytest.mark.parametrize("revision", ["--output=made", "-h", "", "nonesuch", "HEAD..HEAD", "^HEAD"])
def test_a_revision_is_never_an_option_of_git(git, walks, revision):
    with pytest.raises(IgenError, match="neither a git revision nor a folder"):
        load_at(walks, "walks", revision)
    assert git("status", "--porcelain") == ""


def test_git_uses_it_as_a_diff_driver(git, rewrite, walks):
    (walks.root / ".gitattributes").write_text("*.igen diff=igen\n")
    git(
        "config", "diff.igen.command", f"{shlex.quote(sys.executable)} -m igendsl diff --git-driver"
    )
    rewrite(RULES, '"mill"', '"mill", "quarry"')
    rewrite(GRAMMAR, '"km"', '"km')
    (walks.root / SCHEMAS).unlink()
    out = git("diff")
    assert 'sight now also selects "quarry"' in out
    assert "`schema walk(w)` is gone" in out
    assert '+VP(w) -> "runs for" $length(w) "km\n' in out


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.text("ab .,\n", max_size=30), st.text("ab .,\n", max_size=30))
def test_a_word_diff_spells_both_texts(before, after):
    runs = word_diff(before, after)
    assert "".join(run.text for run in runs if run.kind != "added") == before
    assert "".join(run.text for run in runs if run.kind != "removed") == after


def test_the_variables_that_git_gives_a_hook_do_not_hide_the_project(
    git, walks, command, monkeypatch
):
    side = walks.root.parents[1] / "side"
    git("worktree", "add", "-q", str(side), "-b", "side")
    monkeypatch.chdir(side / "walks")
    monkeypatch.setenv("GIT_DIR", git("rev-parse", "--absolute-git-dir").strip())
    assert command("diff").out == "walks: no change in meaning since HEAD\n"


def test_a_repository_that_only_the_variables_name_is_found(git, walks, command, monkeypatch):
    top = walks.root.parent
    (top / ".git").rename(top.parent / "elsewhere")
    monkeypatch.setenv("GIT_DIR", "../../elsewhere")
    monkeypatch.setenv("GIT_WORK_TREE", "..")
    assert command("diff").out == "walks: no change in meaning since HEAD\n"


def test_a_used_file_is_read_from_the_revision(git, walks, rewrite, command):
    line = 'VP(w) -> "runs for" $length(w) "km"\n'
    rewrite(GRAMMAR, line, 'use "shared/length.igen"\n')
    write_all({walks.root / "shared/length.igen": line})
    assert "1 change" in command("diff").out  # the `use`, since a moved line is no change
    git("add", ".")
    git("commit", "-qm", "Share")
    rewrite("shared/length.igen", "runs", "goes")
    out = command("diff", "--on", "in.jsonl").out
    assert "Altered: 2 of 3" in out and "(shared/length.igen:1)" in out


def test_in_a_revision_too_a_used_link_may_not_leave_the_project(git, walks, rewrite, command):
    rewrite(RULES, "select name", 'use "common.igen"\nselect name')
    write_all({walks.root.parent / "common.igen": "select warden\n"})
    (walks.root / "common.igen").symlink_to("../common.igen")
    git("add", "..")
    git("commit", "-qm", "Link")
    rewrite(RULES, 'use "common.igen"\n', "")
    assert "leads out of the project" in command("diff").err


def test_a_change_in_the_project_s_pack_is_told(git, walks, command):
    write_all({walks.root / "packs/xx/pack.toml": ""})
    assert "Language packs\n  packs/xx/pack.toml is new" in command("diff").out


@pytest.mark.parametrize("seed", range(12))
def test_a_record_that_diff_passes_over_has_the_same_text_in_both_versions(seed):
    lines = [
        'VP(x) -> "has" $a(x)', 'VP(x) -> "pairs" $a(x) "with" $b(x)', 'VP(x) -> "owns" $c(x) [$b(x)]',
        'VP(x) -> "lacks" $b(x) if $c(x) is missing', 'VP(x) -> "tops" $a(x) if x.c = "1"',
        "order $c before $a", "order $b before $a", "omit b", "let c = a + 1", "set fallback = off",
        "format $a as spelled",
    ]  # fmt: skip
    chosen = random.Random(seed).sample(lines, 5)
    records = [
        {"name": "N"} | dict.fromkeys(keys, "1") for keys in ("a", "b", "c", "ab", "ac", "abc")
    ]
    old = Domain.from_source("\n".join(["otherwise select", *chosen]))
    for line in chosen:
        new = Domain.from_source("\n".join(["otherwise select", *(x for x in chosen if x != line)]))
        for record in records:
            if Unaffected(old, new).includes(record, record, None, None):
                assert old.generate(record).text == new.generate(record).text
