"""The lock file: what `learn` last learned, which is the base of the next three-way merge.

`docs/review.md` gives the format. Format 2 holds only digests, so no value stands in it; format 1
held most statements in full. Entries are sorted, so that the file changes only where they do.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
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
    Steps,
)
from igendsl.language.syntax.nodes import syntax_node

FORMAT = 2
BLOCKS = (Predicate, OutputGroup, Schema, Case)
_HEADING = "# What `igendsl learn` last learned. Commit this file; do not edit it."
_SECTIONS = ("[learned]", "[overruled]", "[end]")
_VERSION = re.compile(r"lock format ([0-9]{1,9})")
_ENTRY = re.compile(
    r"([0-9a-f]{12})(?: t=([0-9a-f,]+))?(?: w=([0-9a-f]+))?(?: c=([0-9a-f,]*))?"
    r'(?: select ("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"))?'
)
_OLD_DIGEST = re.compile(r"digest ([0-9a-f]{12})(?:\s+# ?(.*))?")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`|\w+|,(?!\s*\})|[^\s,]')
# Tools that audit lock files take an address in one for a package source.
_SCHEME, _ESCAPED_SCHEME = re.compile(r":(\\*)//"), re.compile(r":(\\*)\\//")

L = TypeVar("L", bound=Line)


@syntax_node
class Digest(Line):
    """Stands for a statement. The other fields are what a merge needs once the line is gone.

    `topics` pair it with its later versions. `wording` is a production's digest without its
    condition. `remarks` are the digests of its comments: that at its end, then those inside it.
    `selects` is the path of a `select`, or is empty if that may not be written.
    """

    value: str
    topics: tuple[str, ...] = field(default=(), compare=False)
    wording: str = field(default="", compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)
    selects: str | None = field(default=None, compare=False)


Entry = Statement | Digest


@dataclass(frozen=True, slots=True)
class Lock:
    """`learned` is what `learn` wrote and may update or remove.

    `overruled` is what it once proposed and must neither write nor remove, because a person deleted
    it, reworded it, or wrote it first.
    """

    learned: tuple[Entry, ...] = ()
    overruled: tuple[Entry, ...] = ()

    def learned_among(self, statements: Iterable[Statement]) -> frozenset[Statement]:
        """Return those of a domain's statements that rank as learned; the rest are a person's.

        A production counts as learned if it took the place of one that `learn` proposed, and
        differs from it only in its condition.
        """
        digests = {
            each: digest_of(each)
            for each in statements
            if not isinstance(each, Comment | Blank | Example | Case)
        }
        learned, present = set(map(digest_of, self.learned)), set(digests.values())
        replaced = {
            wording_of(each)
            for each in (*self.learned, *self.overruled)
            if digest_of(each) not in present
        } - {""}
        return frozenset(
            each
            for each, digest in digests.items()
            if digest in learned or (replaced and wording_of(each) in replaced)
        )


def bare(line: L) -> L:
    """The line without the comments and blank lines inside it, so that it compares by meaning."""
    if not isinstance(line, BLOCKS):
        return line
    body = tuple(bare(each) for each in line.body if not isinstance(each, Comment | Blank))
    return replace(line, body=body)  # type: ignore[arg-type]


def hashed(text: str, digits: int) -> str:
    """The first hexadecimal digits of the text's SHA-256."""
    from hashlib import sha256

    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:digits]


def digest_of(entry: Entry, file: str = "") -> str:
    """Return what identifies a statement whatever its layout and comments.

    A whole-line comment is the same only in the same `file`.
    """
    if isinstance(entry, Digest):
        return entry.value
    if isinstance(entry, Example | Comment):
        return hashed(f"{file}#{entry.text}" if isinstance(entry, Comment) else entry.text, 12)
    return hashed(_spelling(bare(entry)), 12)


def wording_of(entry: Entry) -> str:
    """Return what identifies a production whatever its condition; empty for other statements."""
    if isinstance(entry, Production):
        return digest_of(replace(entry, condition=None))[:8]
    return entry.wording if isinstance(entry, Digest) else ""


def remark_of(comment: str) -> str:
    """Return what identifies a comment; empty for none."""
    return comment and hashed(comment, 4)


def write_lock(lock: Lock) -> str:
    """The text of the lock file, for a lock that holds only digests."""
    learned, overruled, end = _SECTIONS
    lines = [_HEADING, f"lock format {FORMAT}", learned, *sorted(map(_printed, lock.learned))]
    lines += [overruled, *sorted(map(_printed, lock.overruled)), end]
    return _SCHEME.sub(r":\1\\//", "\n".join(lines)) + "\n"


def read_lock(text: str, file: str) -> Lock:
    """The lock that the text spells; raises IgenError if it is damaged or of a newer format."""
    plain = _ESCAPED_SCHEME.sub(r":\1//", text.removeprefix("\ufeff"))
    lines = [line.rstrip() for line in plain.rstrip().split("\n")]
    if conflict := next((n for n, line in enumerate(lines, 1) if line.startswith("<<<<<<<")), 0):
        hint = "keep the lines of both sides and delete the three markers"
        raise _damaged("it has an unresolved git conflict", Position(file, conflict), hint)
    entries = _old_entries if _format(lines, file) == 1 else _entries
    marks = [number for number, line in enumerate(lines) if line in _SECTIONS]
    if tuple(lines[number] for number in marks) != _SECTIONS or marks[-1] != len(lines) - 1:
        raise _damaged("it is cut short, or its sections are out of order", Position(file))
    first, second, end = marks
    return Lock(entries(lines, first + 1, second, file), entries(lines, second + 1, end, file))


def _spelling(line: Line) -> str:
    """The line's tokens, so that a change in the formatter's layout alters no digest."""
    from igendsl.language.formatter import format_node

    if isinstance(line, BLOCKS) and line.body:
        head = replace(line, body=())  # type: ignore[arg-type]
        return "\n".join(map(_spelling, (head, *line.body))) + "\n"
    node = line.expression if isinstance(line, Steps) else line
    return " ".join(_TOKEN.findall(format_node(node)))


def _printed(digest: Entry) -> str:
    assert isinstance(digest, Digest)
    wording = "" if digest.value.startswith(digest.wording) else digest.wording
    fields = {"t": ",".join(digest.topics), "w": wording, "c": ",".join(digest.remarks)}
    text = digest.value + "".join(f" {name}={held}" for name, held in fields.items() if held)
    return text if digest.selects is None else f"{text} select {json.dumps(digest.selects)}"


def _format(lines: list[str], file: str) -> int:
    first = next((line for line in lines if line and not line.startswith("#")), "")
    version = _VERSION.fullmatch(first)
    if version and int(version[1]) > FORMAT:
        message = f"this lock file has format {version[1]}, and this igendsl reads format {FORMAT}"
        raise fault("newer-lock", message, Position(file), "upgrade igendsl")
    if not version or int(version[1]) < 1:
        raise _damaged(f"it does not start with `lock format {FORMAT}`", Position(file))
    return int(version[1])


def _entries(lines: list[str], start: int, end: int, file: str) -> tuple[Entry, ...]:
    digests = []
    for number, line in enumerate(lines[start:end], start + 1):
        if found := _ENTRY.fullmatch(line):
            value, topics, wording, remarks, path = found.groups()
            about, said = (tuple(each.split(",")) if each else () for each in (topics, remarks))
            selects = path and json.loads(path, strict=False)
            digests.append(Digest(value, about, wording or value[:8], said, selects))
        elif line:
            raise _damaged("this line is not an entry", Position(file, number))
    return tuple(digests)


def _old_entries(lines: list[str], start: int, end: int, file: str) -> tuple[Entry, ...]:
    """The entries of format 1: statements, and digests for examples and comments."""
    from igendsl.language.parser import parse

    digests: list[Entry] = []
    source = [""] * start  # so that a fault has the line number that it has in the file
    for line in lines[start:end]:
        if found := _OLD_DIGEST.fullmatch(line):
            digests.append(Digest(found[1], remarks=(remark_of(found[2] or ""),)))
        source.append("" if found else line)
    statements, faults = parse("\n".join(source).rstrip() + "\n", file)
    if faults:
        raise _damaged(faults[0].message, faults[0].at or Position(file))
    return (*(each for each in statements if not isinstance(each, Comment | Blank)), *digests)


def _damaged(cause: str, at: Position, hint: str = "") -> IgenError:
    hint = hint or f"restore it from version control: `git restore {at.file}`"
    return fault("damaged-lock", f"the lock file is damaged: {cause}", at, hint)
