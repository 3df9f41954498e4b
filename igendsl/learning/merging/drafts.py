"""Trying a merge, and leaving out what would not compile or would fail a test."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from igendsl.domain import Domain
from igendsl.language.diagnostics import Diagnostic, IgenError, Position
from igendsl.language.formatter import format_statements
from igendsl.language.lock import Digest, Entry, Lock, write_lock
from igendsl.language.parser import parse, parse_strictly
from igendsl.language.program import Program
from igendsl.language.syntax import Comment, Seen
from igendsl.learning.expectations import Met, expectations_met
from igendsl.learning.merging.bisecting import objectionable
from igendsl.learning.merging.decisions import Decisions, decide
from igendsl.learning.merging.reading import read_domain, shared_texts
from igendsl.learning.merging.scope import Scope, divided, joined
from igendsl.learning.merging.selects import IsSecret, with_history, without_secrets
from igendsl.learning.merging.splicing import merged_text, styled_like
from igendsl.learning.merging.standing import (
    Files,
    Standing,
    items,
    sealed,
    unsealed,
)
from igendsl.learning.merging.topics import quoted
from igendsl.project import Project
from igendsl.project.building import compile_domain
from igendsl.project.sources import compiling_order, lock_file


@dataclass(frozen=True, slots=True)
class Draft:
    """One way to merge: its decisions, and the text of each file and of the lock."""

    made: Decisions
    texts: dict[str, str]


class Drafts:
    """The ways to merge what was learned into one domain. `notes` tell what was left out."""

    def __init__(
        self,
        name: str,
        texts: Mapping[str, str],
        learned: Files,
        scope: Scope | None,
        is_secret: IsSecret,
        project: Project | None,
    ) -> None:
        self.name, self.texts, self.is_secret = name, texts, is_secret
        self.folder = project.root if project else None
        self.shared = shared_texts(project, name, texts)
        self.files, lock = read_domain(name, texts, self.shared, learned)
        # Through the formatter and back, so that they compare as they will once they are in a file.
        given = {path: parse_strictly(format_statements(s), path) for path, s in learned.items()}
        lock = unsealed(lock, self.files, given)
        self.whole = Standing(self.files, lock)
        self.proposed, self.adopted, self.notes = with_history(self.whole, given, is_secret)
        lock = unsealed(lock, self.proposed)
        lock, self.aside = (
            divided(lock, self.files, self.proposed, scope) if scope else (lock, Lock())
        )
        self.standing = Standing(self.files, lock)
        self.misfits: set[Entry] = set()

    def compiling_draft(self) -> Draft:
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

    def passing_draft(self, whole: Draft) -> Draft:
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
        # What keeps values unsaid or unwritten is tried first, lest the trials run out before it.
        urgent = secret.union(each for each in changes if isinstance(each, Seen))
        groups = [[e for e in changes if (e in urgent) == first] for first in (True, False)]
        held = objectionable(groups, lambda held: met <= self._met(self._draft(held).texts))
        self.notes.append(_held_back(broken, [each for each in changes if each in held]))
        draft = self._draft(held)
        return draft if met <= self._met(draft.texts) else Draft(Decisions({}), dict(self.texts))

    def secrets_left(self, draft: Draft) -> list[Diagnostic]:
        """A warning for each learned line that holds a secret and yet stays."""
        settled = {*draft.made.heirs, *draft.made.removed, *(i.sense for i in items(self.proposed))}
        message = "this learned line holds a rare or omitted value or key, and has not been removed"
        hint = "delete it; it stays for a line or a test of yours, or is outside --only"
        return [
            Diagnostic("secret-stays", message, item.statement.at, hint, "warning")
            for item in self.whole.learned
            if item.sense not in settled and self.is_secret(item.statement)
        ]

    def _draft(self, held: Collection[Entry] = ()) -> Draft:
        made = decide(self.standing, self.proposed, {*self.misfits, *held}, self.adopted)
        merged = {
            path: merged_text(path, self.texts.get(path, ""), self.files.get(path, ()), made)
            for path in sorted(
                {*self.files, *self.proposed} - self.shared.keys(), key=compiling_order
            )
        }
        merged = {path: text for path, text in merged.items() if text or path in self.texts}
        lock = joined(made.lock, self.aside)
        learned, overruled = (
            tuple(without_secrets(sealed(e), self.is_secret) for e in part)
            for part in (lock.learned, lock.overruled)
        )
        file = lock_file(self.name)
        merged[file] = styled_like(self.texts.get(file, ""), write_lock(Lock(learned, overruled)))
        return Draft(made, merged)

    def _program(self, texts: Mapping[str, str]) -> Program:
        file = lock_file(self.name)
        sources = {path: text for path, text in texts.items() if path != file} | self.shared
        return compile_domain(self.name, sources, {file: texts[file]} if file in texts else {})

    def _met(self, texts: Mapping[str, str]) -> set[Met]:
        try:
            return expectations_met(Domain(self._program(texts), folder=self.folder))
        except IgenError:
            return set()


def _held_back(broken: Collection[Met], held: Sequence[Entry]) -> Diagnostic:
    name, _, expectation = min(broken, key=lambda each: each[2].at or Position(""))
    named = [quoted(each) for each in held if not isinstance(each, Digest)][:3]
    changes = "1 change is" if len(held) == 1 else f"{len(held):,} changes are"
    message = f'the test "{name}" would fail, so {changes} held back'
    message += f": {', '.join(named)}{', ...' * (len(held) > len(named))}" if named else ""
    hint = "to take them, learn with --despite-tests, then review `igendsl test`"
    at = expectation.at and Position(expectation.at.file)
    return Diagnostic("held-back", message, at, hint, "warning")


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
