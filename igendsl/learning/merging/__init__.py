"""Learning again without losing an edit: a three-way merge of the lock, the files and the learned.

Only `saving` writes a file. `docs/review.md` lists what happens to each kind of edit.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import unified_diff

from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.parser import parse
from igendsl.language.syntax import Case, Comment, Statement
from igendsl.language.tokens import source_lines
from igendsl.learning.merging import saving
from igendsl.learning.merging.drafts import Drafts
from igendsl.learning.merging.reading import LEARNED_FILES, read_domain, shared_texts
from igendsl.learning.merging.saving import exact_texts
from igendsl.learning.merging.scope import Scope
from igendsl.learning.merging.selects import IsSecret
from igendsl.learning.merging.standing import Files, Standing, items, unsealed
from igendsl.project import Project
from igendsl.project.sources import lock_file

__all__ = ["LEARNED_FILES", "Merge", "authorship", "exact_texts", "merge", "merge_texts"]


@dataclass(frozen=True, slots=True)
class Merge:
    """The text of every file of the domain, the lock included, after and `before` the merge.

    The lines that `notes` name are those of the merged files.
    """

    files: Mapping[str, str]
    notes: tuple[Diagnostic, ...]
    before: Mapping[str, str]

    @property
    def changed(self) -> dict[str, str]:
        """The files that have to be written."""
        return {path: text for path, text in self.files.items() if text != self.before.get(path)}

    def save(self, project: Project, name: str) -> None:
        """Write the changed files. If this is cut short, the next merge takes up from there."""
        saving.save(project, name, self.before, self.files)

    def diff(self) -> str:
        """A unified diff of the rule files, for `learn --dry-run`; empty if none changes."""
        paths = [path for path in self.changed if not path.endswith(".lock")]
        return "".join(line + "\n" for path in paths for line in self._diff(path))

    def _diff(self, path: str) -> Iterator[str]:
        old, new = (_lines(texts.get(path, "")) for texts in (self.before, self.files))
        origin = f"a/{path}" if path in self.before else "/dev/null"
        return unified_diff(old, new, origin, f"b/{path}", lineterm="")


def merge(
    project: Project,
    name: str,
    learned: Files,
    scope: Scope | None = None,
    is_secret: IsSecret | None = None,
    keep_tests: bool = True,
) -> Merge:
    """Merge newly learned statements, given by file, into a domain.

    Learned lines outside a `scope` stay as they are, in the files and in the lock. With
    `keep_tests`, changes that would make a passing test fail are held back.
    Raises IgenError if a file does not parse, if learned files have no lock, or if the merged
    domain would not compile.
    """
    texts = exact_texts(project, name)
    return merge_texts(name, texts, learned, scope, is_secret, keep_tests, project)


def merge_texts(
    name: str,
    texts: Mapping[str, str],
    learned: Files,
    scope: Scope | None = None,
    is_secret: IsSecret | None = None,
    keep_tests: bool = True,
    project: Project | None = None,
) -> Merge:
    """`merge` for a domain given as the text of each of its own files, and of its lock.

    The `project` is where to find the files that it uses.
    """
    merging = Drafts(name, texts, learned, scope, is_secret or (lambda _: False), project)
    draft = merging.compiling_draft()
    if keep_tests and any(isinstance(each, Case) for each in merging.standing.own):
        draft = merging.passing_draft(draft)
    notes = [
        *_relocated(
            [*draft.made.notes, *merging.secrets_left(draft)],
            merging.files,
            draft.texts | merging.shared,
        ),
        *merging.notes,
    ]
    notes += _all_gone(name, merging.standing)
    return Merge(draft.texts, tuple(dict.fromkeys(notes)), dict(texts))


def authorship(project: Project, name: str) -> tuple[list[Statement], list[Statement]]:
    """The domain's statements that people wrote, and those that stand as `learn` wrote them."""
    if project.files(name):
        project.choose(name)  # refuses files that are part of another domain
    texts = exact_texts(project, name)
    files, lock = read_domain(name, texts, shared_texts(project, name, texts))
    standing = Standing(files, unsealed(lock, files))
    own: list[Statement] = [each for each in standing.own if not isinstance(each, Comment)]
    return own, [item.statement for item in standing.learned]


def _lines(text: str) -> list[str]:
    lines = source_lines(text)
    return lines if lines[-1] else lines[:-1]


def _all_gone(name: str, standing: Standing) -> list[Diagnostic]:
    if not standing.base or any(not isinstance(i.statement, Comment) for i in standing.learned):
        return []
    message = "every learned line has been deleted or changed, so none of them is written again"
    hint = "to start afresh, delete the lock file too"
    return [Diagnostic("stays-deleted", message, Position(lock_file(name)), hint, "warning")]


def _relocated(
    notes: Sequence[Diagnostic], files: Files, merged: Mapping[str, str]
) -> Iterator[Diagnostic]:
    """The notes, each at the line that its statement has moved to."""
    named = sorted({note.at.file for note in notes if note.at and note.at.line})
    senses = {item.statement.at: item.sense for item in items({f: files[f] for f in named})}
    after = items({file: parse(merged[file], file).statements for file in named})
    places = {item.sense: item.statement.at for item in after}
    for note in notes:
        at = places.get(senses[note.at]) if note.at in senses else None
        yield replace(note, at=at, source_line=_lines(merged[at.file])[at.line - 1]) if at else note
