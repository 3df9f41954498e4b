"""The lock file: what `learn` last learned, which is the base of the next three-way merge.

`docs/review.md` gives the format. Entries are sorted, so that the file changes only where they do.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.syntax import (
    Blank,
    Case,
    Comment,
    Example,
    Line,
    OutputGroup,
    Predicate,
    Production,
    Schema,
    Statement,
)

FORMAT = 1
BLOCKS = (Predicate, OutputGroup, Schema, Case)
_HEADING = "# What `igendsl learn` last learned. Commit this file; do not edit it."
_SECTIONS = ("[learned]", "[overruled]", "[end]")
_VERSION = re.compile(r"lock format ([0-9]{1,9})")
_DIGEST = re.compile(r"digest ([0-9a-f]{12})(?:\s+# ?(.*))?")
# Tools that audit lock files take an address in one for a package source.
_SCHEME, _ESCAPED_SCHEME = re.compile(r":(\\*)//"), re.compile(r":(\\*)\\//")

L = TypeVar("L", bound=Line)


@dataclass(frozen=True, slots=True)
class Digest(Line):
    """Stands for an example or a whole-line comment, which need only be recognised."""

    value: str


Entry = Statement | Digest


@dataclass(frozen=True, slots=True)
class Lock:
    """`learned` is what `learn` wrote and may update or remove.

    `overruled` is what it once proposed and must neither write nor remove, because a person deleted
    it, reworded it, or wrote it first.
    """

    learned: tuple[Entry, ...] = ()
    overruled: tuple[Entry, ...] = ()


def bare(line: L) -> L:
    """The line without the comments and blank lines inside it, so that it compares by meaning."""
    if not isinstance(line, BLOCKS):
        return line
    body = tuple(bare(each) for each in line.body if not isinstance(each, Comment | Blank))
    return replace(line, body=body)  # type: ignore[arg-type]


def entry_of(statement: Statement, file: str) -> Entry:
    """The statement as the lock records it. A comment is the same only in the same file."""
    if not isinstance(statement, Example | Comment):
        return statement
    from hashlib import sha256

    text = f"{file}#{statement.text}" if isinstance(statement, Comment) else statement.text
    value = sha256(text.encode(errors="surrogatepass")).hexdigest()[:12]
    return Digest(value, comment=statement.comment)


def write_lock(lock: Lock) -> str:
    """The text of the lock file."""
    learned, overruled, end = _SECTIONS
    lines = [_HEADING, f"lock format {FORMAT}"]
    lines += [learned, *_printed(lock.learned), overruled, *_printed(lock.overruled), end]
    return _SCHEME.sub(r":\1\\//", "\n".join(lines)) + "\n"


def read_lock(text: str, file: str) -> Lock:
    """The lock that the text spells; raises IgenError if it is damaged or of a newer format."""
    plain = _ESCAPED_SCHEME.sub(r":\1//", text.removeprefix("\ufeff"))
    lines = [line.rstrip() for line in plain.rstrip().split("\n")]
    if conflict := next((n for n, line in enumerate(lines, 1) if line.startswith("<<<<<<<")), 0):
        hint = "keep the lines of both sides and delete the three markers"
        raise _damaged("it has an unresolved git conflict", Position(file, conflict), hint)
    _check_format(lines, file)
    marks = [number for number, line in enumerate(lines) if line in _SECTIONS]
    if tuple(lines[number] for number in marks) != _SECTIONS or marks[-1] != len(lines) - 1:
        raise _damaged("it is cut short, or its sections are out of order", Position(file))
    first, second, end = marks
    return Lock(_entries(lines, first + 1, second, file), _entries(lines, second + 1, end, file))


def learned_productions(text: str, file: str) -> frozenset[Production]:
    """The productions that `learn` wrote. Any other is a person's, and outranks these."""
    return frozenset(each for each in read_lock(text, file).learned if isinstance(each, Production))


def _printed(entries: Iterable[Entry]) -> list[str]:
    from igendsl.language.formatter import format_statements

    texts = [
        f"digest {each.value}" + (f"  # {each.comment}" if each.comment else "")
        if isinstance(each, Digest)
        else format_statements([each]).rstrip("\n")
        for each in entries
    ]
    return sorted(texts)


def _check_format(lines: list[str], file: str) -> None:
    first = next((line for line in lines if line and not line.startswith("#")), "")
    version = _VERSION.fullmatch(first)
    if version and int(version[1]) > FORMAT:
        message = f"this lock file has format {version[1]}, and this igendsl reads format {FORMAT}"
        raise fault("newer-lock", message, Position(file), "upgrade igendsl")
    if not version or int(version[1]) != FORMAT:
        raise _damaged(f"it does not start with `lock format {FORMAT}`", Position(file))


def _entries(lines: list[str], start: int, end: int, file: str) -> tuple[Entry, ...]:
    from igendsl.language.parser import parse

    digests: list[Entry] = []
    source = [""] * start  # so that a fault has the line number that it has in the file
    for line in lines[start:end]:
        if found := _DIGEST.fullmatch(line):
            digests.append(Digest(found[1], comment=found[2] or ""))
        source.append("" if found else line)
    statements, faults = parse("\n".join(source).rstrip() + "\n", file)
    if faults:
        raise _damaged(faults[0].message, faults[0].at or Position(file))
    return (*(each for each in statements if not isinstance(each, Comment | Blank)), *digests)


def _damaged(cause: str, at: Position, hint: str = "") -> IgenError:
    hint = hint or f"restore it from version control: `git restore {at.file}`"
    return fault("damaged-lock", f"the lock file is damaged: {cause}", at, hint)
