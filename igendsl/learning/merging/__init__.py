"""Learning again without losing an edit: a three-way merge of the lock, the files and the learned.

Only `saving` writes a file. `docs/review.md` lists what happens to each kind of edit.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import PurePosixPath

from igendsl.building import compile_domain
from igendsl.domain import Domain
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.language.formatter import format_statements
from igendsl.language.lock import Digest, Entry, Lock, read_lock, write_lock
from igendsl.language.parser import parse, parse_strictly
from igendsl.language.program import Program
from igendsl.language.syntax import Blank, Case, Comment, Statement
from igendsl.language.tokens import source_lines
from igendsl.learning.expectations import Met, expectations_met
from igendsl.learning.merging import saving
from igendsl.learning.merging.bisecting import objectionable
from igendsl.learning.merging.decisions import Decisions, decide
from igendsl.learning.merging.saving import exact_texts, lock_file
from igendsl.learning.merging.scope import Scope, divided, joined
from igendsl.learning.merging.selects import IsSecret, with_history, without_secrets
from igendsl.learning.merging.splicing import merged_text, styled_like
from igendsl.learning.merging.standing import Files, Standing, items, sealed, unsealed
from igendsl.learning.merging.topics import quoted
from igendsl.project import FOLDERS, Project

__all__ = ["LEARNED_FILES", "Merge", "authorship", "exact_texts", "merge", "merge_texts"]

LEARNED_FILES = (
    "rules/{}.igen",
    "rules/{}.dictionary.igen",
    "schemas/{}.igen",
    "grammars/{}.igen",
    "grammars/{}.examples.igen",
)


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
    return merge_texts(name, exact_texts(project, name), learned, scope, is_secret, keep_tests)


def merge_texts(
    name: str,
    texts: Mapping[str, str],
    learned: Files,
    scope: Scope | None = None,
    is_secret: IsSecret | None = None,
    keep_tests: bool = True,
) -> Merge:
    """`merge` for a domain given as the text of each file, the lock included if there is one."""
    merging = _Merging(name, texts, learned, scope, is_secret or (lambda _: False))
    draft = merging.compiling_draft()
    if keep_tests and any(isinstance(each, Case) for each in merging.standing.own):
        draft = merging.passing_draft(draft)
    notes = [*_relocated(draft.made.notes, merging.files, draft.texts), *merging.notes]
    notes += _all_gone(name, merging.standing)
    return Merge(draft.texts, tuple(dict.fromkeys(notes)), dict(texts))


def authorship(project: Project, name: str) -> tuple[list[Statement], list[Statement]]:
    """The domain's statements that people wrote, and those that stand as `learn` wrote them."""
    files, lock = _read(name, exact_texts(project, name))
    standing = Standing(files, unsealed(lock, files))
    own: list[Statement] = [each for each in standing.own if not isinstance(each, Comment)]
    return own, [item.statement for item in standing.learned]


@dataclass(frozen=True, slots=True)
class _Draft:
    """One way to merge: its decisions, and the text of each file and of the lock."""

    made: Decisions
    texts: dict[str, str]


class _Merging:
    def __init__(
        self,
        name: str,
        texts: Mapping[str, str],
        learned: Files,
        scope: Scope | None,
        is_secret: IsSecret,
    ) -> None:
        self.name, self.texts, self.is_secret = name, texts, is_secret
        self.files, lock = _read(name, texts, learned)
        # Through the formatter and back, so that they compare as they will once they are in a file.
        given = {path: parse_strictly(format_statements(s), path) for path, s in learned.items()}
        lock = unsealed(lock, self.files, given)
        whole = Standing(self.files, lock)
        self.proposed, self.adopted, self.notes = with_history(whole, given, is_secret)
        lock = unsealed(lock, self.proposed)
        lock, self.aside = (
            divided(lock, self.files, self.proposed, scope) if scope else (lock, Lock())
        )
        self.standing = Standing(self.files, lock)
        self.misfits: set[Entry] = set()

    def compiling_draft(self) -> _Draft:
        """The merge without the new lines that do not compile beside a person's."""
        while True:
            draft = self._draft()
            try:
                self._program(draft.texts)
                return draft
            except IgenError as error:
                is_edited = self.standing.own or self.standing.deleted
                culprits = _culprits(error, draft.texts, draft.made) if is_edited else {}
                if not culprits:
                    hint = "mend the lines named below and learn again; nothing was changed"
                    message = "the merged domain does not compile"
                    refusal = Diagnostic("merge-failed", message, None, hint)
                    raise IgenError(refusal, *error.diagnostics) from None
                self.misfits.update(culprits)
                self.notes += map(_left_out, culprits.items())

    def passing_draft(self, whole: _Draft) -> _Draft:
        """The merge without the changes that would make a passing test fail."""
        met = self._met(self.texts)
        broken = met - self._met(whole.texts)
        if not broken:
            return whole
        made, present = whole.made, self.standing.present
        old = {heir.sense: sense for sense, heir in made.heirs.items()}
        coming = [i.sense for i in items(made.proposed) if i.sense in made.added or i.sense in old]
        going = [item.sense for item in self.standing.learned if item.sense in made.removed]
        old |= {sense: sense for sense in going}
        secret = {new for new, was in old.items() if self.is_secret(present[was].statement)}
        changes = list(dict.fromkeys([*coming, *going]))
        groups = [
            [each for each in changes if (each in secret) == first] for first in (True, False)
        ]
        held = objectionable(groups, lambda held: met <= self._met(self._draft(held).texts))
        self.notes.append(_held_back(broken, [each for each in changes if each in held]))
        for sense in (each for each in groups[0] if each in held):
            message = f"{quoted(old[sense])} holds a rare or omitted value, and stays for a test"
            at = Position(present[old[sense]].file)
            self.notes.append(Diagnostic("held-back", message, at, severity="warning"))
        draft = self._draft(held)
        return draft if met <= self._met(draft.texts) else _Draft(Decisions({}), dict(self.texts))

    def _draft(self, held: Collection[Entry] = ()) -> _Draft:
        made = decide(self.standing, self.proposed, {*self.misfits, *held})
        merged = {
            path: merged_text(path, self.texts.get(path, ""), self.files.get(path, ()), made)
            for path in sorted({*self.files, *self.proposed}, key=compiling_order)
        }
        merged = {path: text for path, text in merged.items() if text or path in self.texts}
        lock = joined(made.lock, self.aside)
        learned, overruled = (
            tuple(without_secrets(sealed(e), self.is_secret) for e in part if e not in self.adopted)
            for part in (lock.learned, lock.overruled)
        )
        file = lock_file(self.name)
        merged[file] = styled_like(self.texts.get(file, ""), write_lock(Lock(learned, overruled)))
        return _Draft(made, merged)

    def _program(self, texts: Mapping[str, str]) -> Program:
        file = lock_file(self.name)
        sources = {path: text for path, text in texts.items() if path != file}
        return compile_domain(self.name, sources, {file: texts[file]} if file in texts else {})

    def _met(self, texts: Mapping[str, str]) -> set[Met]:
        try:
            return expectations_met(Domain(self._program(texts)))
        except IgenError:
            return set()


def _held_back(broken: Collection[Met], held: Sequence[Entry]) -> Diagnostic:
    name, _, expectation = min(broken, key=lambda each: each[2].at or Position(""))
    named = [quoted(each) for each in held if not isinstance(each, Digest)][:3]
    changes = "1 change is" if len(held) == 1 else f"{len(held):,} changes are"
    message = f'{changes} held back, or the test "{name}" would fail'
    message += f", such as {', '.join(named)}" if named else ""
    hint = "to take them, learn with --despite-tests, then review `igendsl test`"
    at = expectation.at and Position(expectation.at.file)
    return Diagnostic("held-back", message, at, hint, "warning")


def _lines(text: str) -> list[str]:
    lines = source_lines(text)
    return lines if lines[-1] else lines[:-1]


def compiling_order(path: str) -> tuple[int, PurePosixPath, str]:
    """A key that sorts relative paths as `Project.files` does."""
    file = PurePosixPath(path)
    return FOLDERS.index(file.parts[0]), file.parent, file.stem


def _read(
    name: str, texts: Mapping[str, str], targets: Iterable[str] = ()
) -> tuple[dict[str, Sequence[Statement]], Lock]:
    """The statements of each file and the lock; raises rather than risk a person's work."""
    lock = lock_file(name)
    parsed = {path: parse(text, path) for path, text in texts.items() if path != lock}
    if errors := [error for each in parsed.values() for error in each.diagnostics]:
        message = "`learn` cannot merge into a file that does not parse"
        hint = "mend the lines named below and learn again; nothing was changed"
        raise IgenError(Diagnostic("merge-failed", message, None, hint), *errors)
    files: dict[str, Sequence[Statement]] = {path: p.statements for path, p in parsed.items()}
    if lock in texts:
        return files, read_lock(texts[lock], lock)
    for path in (*(pattern.format(name) for pattern in LEARNED_FILES), *targets):
        if any(not isinstance(each, Comment | Blank) for each in files.get(path, ())):
            message = f"without {lock}, `learn` cannot tell your lines here from learned ones"
            mine = path.removesuffix(".igen") + ".mine.igen"
            hint = (
                f"restore the lock file; or rename this file to {mine} to keep all of it as yours;"
                " or learn under another name with -d"
            )
            raise fault("no-lock", message, Position(path), hint)
    return files, Lock()


def _culprits(error: IgenError, merged: Mapping[str, str], made: Decisions) -> dict[Entry, str]:
    """The newly learned statements that have errors, each with its error."""
    new = made.added | {heir.sense for heir in made.heirs.values()}
    written = items({p: parse(t, p).statements for p, t in merged.items() if p.endswith(".igen")})
    culprits = {}
    for each in error.diagnostics:
        above = [
            item.sense
            for item in written
            if each.at and (at := item.statement.at) and at.file == each.at.file
            if at.line <= each.at.line and not isinstance(item.statement, Comment)
        ]
        if above and above[-1] in new:
            culprits[above[-1]] = each.message
    return culprits


def _left_out(culprit: tuple[Entry, str]) -> Diagnostic:
    line, cause = culprit
    named = "an example" if isinstance(line, Digest) else quoted(line)
    message = f"learning now gives {named}, which does not fit your lines and is left out: {cause}"
    return Diagnostic("left-out", message, line.at and Position(line.at.file), severity="warning")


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
