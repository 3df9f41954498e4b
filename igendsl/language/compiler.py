"""A domain's files to a `Program`: parse, check, and add the prelude."""

from __future__ import annotations

import gc
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from igendsl.language import checks
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.parser import Source, parse_strictly, read, with_source
from igendsl.language.program import Program, assemble
from igendsl.language.syntax import ANYTHING, Setting, Statement, key

if TYPE_CHECKING:
    from igendsl.language.lock import Lock

PRELUDE = Path(__file__).with_name("prelude.igen")
PRELUDE_FILE = "prelude.igen"
_NEED_WHOLE_BLOCKS = ("unbound-parameter", "endless-recursion", "missing-record")


@cache
def prelude() -> tuple[Statement, ...]:
    """The statements of the English prelude."""
    return parse_strictly(PRELUDE.read_text("utf-8"), PRELUDE_FILE)


def prelude_for(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """The prelude, or nothing for a domain with `set prelude = none`."""
    chosen = [s.values for s in statements if isinstance(s, Setting) and s.name == "prelude"]
    return () if chosen[-1:] == [("none",)] else prelude()


def compile_statements(name: str, statements: Iterable[Statement]) -> Program:
    """A program from statements that a learner built. Nothing is checked."""
    own = list(statements)
    return assemble(name, own, prelude_for(own))


def compile_sources(name: str, sources: Mapping[str, str], lock: Lock | None = None) -> Program:
    """A program from the text of each file; raises IgenError with every error in them."""
    with collector_paused():
        own, errors = analyse([read(text, file) for file, text in sources.items()])
        if errors:
            raise IgenError(*errors)
        return assemble(name, own, prelude_for(own), lock.learned_among(own) if lock else None)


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


def analyse(files: Sequence[Source]) -> tuple[list[Statement], list[Diagnostic]]:
    """A domain's statements and all its errors, less those that a syntax error may have caused."""
    own = [statement for each in files for statement in each.statements]
    broken = [error for each in files for error in each.diagnostics]
    found = list(checks.errors(own, prelude_for(own)))
    if broken:
        unread = {key(word) for each in files for word in each.unread}
        found = [error for error in found if not _may_follow(error, unread)]
    return own, located([*broken, *found], files)


def located(diagnostics: Iterable[Diagnostic], files: Sequence[Source]) -> list[Diagnostic]:
    """The diagnostics file by file from top to bottom, each with the line that it points at."""
    by_file: dict[str, list[Diagnostic]] = {each.file: [] for each in files}
    for each in dict.fromkeys(diagnostics):
        by_file.setdefault(each.at.file if each.at else "", []).append(each)
    lines = {each.file: each.lines for each in files}
    return [d for file, found in by_file.items() for d in with_source(found, lines.get(file, ()))]


def _may_follow(error: Diagnostic, unread: Collection[str]) -> bool:
    """Whether the error could go away once the lines with these words parse."""
    if error.code in _NEED_WHOLE_BLOCKS or "prelude" in unread:
        return True
    if error.code == "unknown-tag" and ("say" in unread or ANYTHING in unread):
        return True
    return bool(error.undefined) and key(error.undefined.rpartition(".")[2]) in unread
