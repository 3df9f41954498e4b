"""A `learn` that is cut short at any rename loses nothing and undoes no edit."""

import os
from itertools import count

import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.language.parser import parse_strictly
from igendsl.learning.merging import merge
from igendsl.project import Project

RULES, GRAMMAR = "rules/d.igen", "grammars/d.igen"
A, B, C = (f'VP(p) -> "has" ${tag}(p)\n' for tag in "abc")
FIRST = {RULES: "select a\nselect b\nselect z\n", GRAMMAR: A + B + "set beam = 2\n"}
SECOND = {RULES: "select a\nselect b first 1\nselect c\n", GRAMMAR: A + C + "set beam = 3\n"}


class Killed(BaseException):
    pass


def learn(root, sources):
    learned = {path: parse_strictly(text) for path, text in sources.items()}
    merge(Project(root), "d", learned).save(Project(root), "d")


def files(root):
    return {p.relative_to(root): p.read_text() for p in root.glob("*/*") if p.suffix != ".tmp"}


def killed_at(rename, root, sources, monkeypatch):
    """Whether learning got as far as this rename. Like a kill, it lets nothing be cleared up."""
    renames, replace = count(1), os.replace

    def refuse(*_, **__):
        raise Killed

    def counted(source, target):
        if next(renames) == rename:
            patch.setattr(os, "unlink", refuse)
            raise Killed
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", counted)
        try:
            learn(root, sources)
        except Killed:
            return True
    return False


def edit(root):
    for path, start in ((RULES, "select b"), (GRAMMAR, A)):
        lines = (root / path).read_text().splitlines(keepends=True)
        (root / path).write_text("".join(line for line in lines if not line.startswith(start)))


@pytest.mark.parametrize("rename", range(1, 7))
@pytest.mark.parametrize("start", [None, FIRST])
@pytest.mark.parametrize("again", [0, 1, 3])
def test_learning_again_ends_as_if_nothing_had_happened(
    tmp_path, monkeypatch, rename, start, again
):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    for root in (whole, cut) if start else ():
        learn(root, start)
    learn(whole, SECOND)
    assert killed_at(rename, cut, SECOND, monkeypatch)
    killed_at(again or -1, cut, SECOND, monkeypatch)
    learn(cut, SECOND)
    assert files(cut) == files(whole)


@pytest.mark.parametrize("rename", range(1, 8))
def test_an_edit_after_the_kill_lasts_whichever_version_it_was_made_to(
    tmp_path, monkeypatch, rename
):
    learn(tmp_path, FIRST)
    killed_at(rename, tmp_path, SECOND, monkeypatch)
    edit(tmp_path)
    learn(tmp_path, SECOND)
    assert (tmp_path / RULES).read_text() == "select a\nselect c\n"
    assert (tmp_path / GRAMMAR).read_text() == C + "set beam = 3\n"


def test_files_restored_after_a_kill_do_not_pass_for_deletions(tmp_path, monkeypatch):
    learn(tmp_path, FIRST)
    assert killed_at(6, tmp_path, SECOND, monkeypatch)
    for path, text in FIRST.items():
        (tmp_path / path).write_text(text)
    learn(tmp_path, SECOND)
    assert {path: (tmp_path / path).read_text() for path in SECOND} == SECOND


def test_an_edit_made_during_the_merge_is_not_overwritten(tmp_path):
    learn(tmp_path, FIRST)
    merged = merge(Project(tmp_path), "d", {RULES: parse_strictly("select c\n")})
    edit(tmp_path)
    before = files(tmp_path)
    with pytest.raises(IgenError, match="changed while `learn` ran"):
        merged.save(Project(tmp_path), "d")
    assert files(tmp_path) == before
