"""A domain's files to a `Program`: parse, check, and add the prelude."""

from __future__ import annotations

import gc
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from igendsl.language import checks
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.parser import ParsedFile, read, with_source
from igendsl.language.preludes import Prelude, prelude_of
from igendsl.language.presence import as_first_meant
from igendsl.language.program import Program, assemble
from igendsl.language.sharing import PACKS, use_errors, used_path
from igendsl.language.syntax import ANYTHING, Setting, Statement, Use, key

if TYPE_CHECKING:
    from igendsl.language.lock import Lock

_NEED_WHOLE_BLOCKS = ("unbound-parameter", "endless-recursion", "missing-record")


@dataclass(frozen=True)
class ParsedDomain:
    """A domain's parsed files by their paths, and all that follows from them.

    `pack_files` has the text of the project's own packs. `overrides` take the place of the files'
    settings of the same name.
    """

    files: Mapping[str, ParsedFile]
    pack_files: Mapping[str, str]
    overrides: Sequence[Setting] = ()

    @classmethod
    def of(
        cls, sources: Mapping[str, str], prefix: str = "", overrides: Sequence[Setting] = ()
    ) -> ParsedDomain:
        """Parse texts by path. `prefix` goes before a path in messages, as `HEAD:` does."""
        packs = {path: text for path, text in sources.items() if path.startswith(PACKS)}
        files = {p: read(text, prefix + p) for p, text in sources.items() if p not in packs}
        return cls(files, packs, overrides)

    @cached_property
    def statements(self) -> list[Statement]:
        replaced = {each.name for each in self.overrides}
        written = (statement for each in self.files.values() for statement in each.statements)
        kept = [s for s in written if not (isinstance(s, Setting) and s.name in replaced)]
        return [*kept, *self.overrides]

    @cached_property
    def prelude(self) -> Prelude:
        return prelude_of(self.statements, self.pack_files)

    @cached_property
    def declared(self) -> checks.Declarations:
        return checks.Declarations(self.statements, self.prelude.statements, self.prelude.pack)

    @cached_property
    def used(self) -> set[str]:
        """The files that a `use` line names, as positions give them."""
        uses = ((path, s) for path, each in self.files.items() for s in each.statements)
        paths = {used_path(each.file, path) for path, each in uses if isinstance(each, Use)}
        return {each.file for path, each in self.files.items() if path in paths}

    @cached_property
    def errors(self) -> list[Diagnostic]:
        """Every error, less those that a syntax error or a missing file may have caused."""
        files = [*self.files.values(), *self.prelude.files]
        broken = [error for each in files for error in each.diagnostics]
        missing = list(use_errors({path: each.statements for path, each in self.files.items()}))
        found = [*checks.errors(self.declared), *self._pack_errors()]
        if any(error.code != "use-cycle" for error in missing):
            found = [error for error in found if not error.undefined]
        if any(error.code == "bad-pack" for error in self.prelude.errors):
            found = []
        if broken:
            unread = {key(word) for each in files for word in each.unread}
            found = [error for error in found if not _may_follow(error, unread)]
        return self.located([*broken, *missing, *self.prelude.errors, *found])

    def located(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """The diagnostics file by file from top to bottom, each with the line that it points at."""
        lines = {each.file: each.lines for each in (*self.files.values(), *self.prelude.files)}
        by_file: dict[str, list[Diagnostic]] = {file: [] for file in lines}
        for each in dict.fromkeys(diagnostics):
            by_file.setdefault(each.at.file if each.at else "", []).append(each)
        return [
            d for file, found in by_file.items() for d in with_source(found, lines.get(file, ()))
        ]

    def program(self, name: str, learned: Collection[Statement] | None = None) -> Program:
        """The program, whether or not there are errors."""
        return assemble(name, self.statements, self.prelude.statements, learned, self.pack_files)

    def _pack_errors(self) -> Iterator[Diagnostic]:
        """The errors in the rules of a project's own pack."""
        files = (each for each in self.prelude.files if each.file.startswith(PACKS))
        if own := [statement for each in files for statement in each.statements]:
            declared = checks.Declarations(own, self.prelude.statements, self.prelude.pack)
            yield from checks.errors(declared)


def prelude(language: str = "en") -> tuple[Statement, ...]:
    """The statements of a built-in pack's prelude."""
    return prelude_of([Setting("language", (language,))]).statements


def prelude_for(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """The statements of the built-in prelude that a domain's settings choose."""
    return prelude_of(statements).statements


def compile_statements(
    name: str, statements: Iterable[Statement], pack_files: Mapping[str, str] | None = None
) -> Program:
    """A program from statements that a learner built. Nothing is checked."""
    own = list(statements)
    return assemble(name, own, prelude_of(own, pack_files).statements, None, pack_files)


def compile_sources(
    name: str,
    sources: Mapping[str, str],
    lock: Lock | None = None,
    prefix: str = "",
    overrides: Sequence[Setting] = (),
) -> Program:
    """A program from texts by path; raises IgenError with every error in them.

    `sources` must have the files that `use` names, and the project's `packs/` if it has any.
    """
    with collector_paused():
        analysis = ParsedDomain.of(sources, prefix, overrides)
        if analysis.errors:
            raise IgenError(*analysis.errors)
        if lock is None:
            return analysis.program(name)
        own, learned = as_first_meant(analysis.statements, lock)
        return assemble(name, own, analysis.prelude.statements, learned, analysis.pack_files)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Trees have no cycles, yet looking for some takes a third of the time of building them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _may_follow(error: Diagnostic, unread: Collection[str]) -> bool:
    """Whether the error could go away once the lines with these words parse."""
    if error.code in _NEED_WHOLE_BLOCKS or "prelude" in unread or "language" in unread:
        return True
    if error.code == "unknown-tag" and ("say" in unread or ANYTHING in unread):
        return True
    if error.undefined and "use" in unread:
        return True
    return bool(error.undefined) and key(error.undefined.rpartition(".")[2]) in unread
