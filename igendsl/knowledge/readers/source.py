"""Opening an input and turning its bytes into text, with a plain message when that fails."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from igendsl.knowledge.notes import Note
from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault

MAX_DOCUMENT_BYTES = 512 * 2**20
MAX_LINE_CHARACTERS = 32 * 2**20
STANDARD_INPUT = "<stdin>"
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class Row(NamedTuple):
    """A record as the input gave it, and where. For a malformed one, `data` is the IgenError."""

    data: Any
    at: Position

    @property
    def notes(self) -> tuple[Note, ...]:
        """What was passed over or assumed on the way to this record."""
        return getattr(self, "_notes", ())


class _NotedRow(Row):
    """A row with notes, which still unpacks as a pair."""

    _notes: tuple[Note, ...]


def noted(row: Row, notes: Sequence[Note]) -> Row:
    """The row with these notes before its own."""
    if not notes:
        return row
    made = _NotedRow(*row)
    made._notes = (*notes, *row.notes)
    return made


def some(names: Sequence[object], most: int = 4) -> str:
    """`a, b, c, d and 3 more`."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more


@dataclass(frozen=True, slots=True)
class DataSource:
    """An open input, and what the user said about it. `texts`: keep a corpus's reference texts.

    `notes` wait here for the next row to carry them.
    """

    name: str
    stream: io.BufferedReader
    delimiter: str | None = None
    sheet: str | None = None
    texts: bool = False
    encoding: str | None = None
    notes: list[Note] = field(default_factory=list)

    def note(self, code: str, message: str, line: int = 0, hint: str = "") -> None:
        """Tell of something passed over or assumed. Only the hint may quote the input."""
        self.notes.append(Note(code, message, Position(self.name, line), hint))

    def head(self) -> bytes:
        """How the input begins, in UTF-8, with no byte-order mark or space in front."""
        head = self.stream.peek(2048)[:2048]
        if self.encoding:
            with suppress(UnicodeError):  # a decoder that cannot ignore; reading will say so
                head = head.decode(self.encoding, "ignore").encode(errors="ignore")
        return head.removeprefix(b"\xef\xbb\xbf").lstrip()

    def not_text(self, at: Position) -> IgenError:
        """The error for bytes that the encoding does not allow."""
        hint = "give its encoding, such as --encoding cp1252 or utf-16, or save it as UTF-8"
        return _not_text(at, self.encoding or "UTF-8", hint)

    def content(self) -> bytes:
        """All the bytes, for a format that cannot be read a record at a time."""
        content = self.stream.read(MAX_DOCUMENT_BYTES + 1) if self._may_fit() else None
        if content is None or len(content) > MAX_DOCUMENT_BYTES:
            raise too_large(self.name)
        return content

    def text(self) -> str:
        return _decoded(self.content(), self.name, self.encoding or "utf-8", self.not_text)

    def seekable(self) -> io.BufferedIOBase:
        """The stream, or a copy of it if it is a pipe."""
        return self.stream if self.stream.seekable() else io.BytesIO(self.content())

    def lines(self) -> Iterator[str]:
        """Each line with its line feed. Bad bytes stay marked, for `is_text` to find them."""
        text = io.TextIOWrapper(self.stream, self.encoding or "utf-8", "surrogateescape")
        number = 0
        try:
            while line := text.readline(MAX_LINE_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_LINE_CHARACTERS:
                    message = f"the line is longer than the limit of {MAX_LINE_CHARACTERS >> 20} MB"
                    at = Position(self.name, number)
                    raise fault("too-large", message, at, "write one record a line")
                if number == 1 and "\0" in line:
                    raise self.not_text(Position(self.name, 1))
                yield line if number > 1 else line.removeprefix("\ufeff")
        except UnicodeError:
            raise self.not_text(Position(self.name, number + 1)) from None
        finally:
            if not self.stream.closed:
                text.detach()  # the stream is its opener's to close

    def _may_fit(self) -> bool:
        try:
            return os.fstat(self.stream.fileno()).st_size <= MAX_DOCUMENT_BYTES
        except OSError:
            return True


@contextmanager
def opened(path: str) -> Iterator[tuple[str, io.BufferedReader]]:
    """A file, or for `-` standard input, with the name that messages give it."""
    try:
        if path == "-":
            stream: Any = sys.stdin.buffer
            yield STANDARD_INPUT, stream if hasattr(stream, "peek") else io.BufferedReader(stream)
        else:
            with open(path, "rb", buffering=2**16) as stream:
                yield path, stream
    except OSError as error:
        raise unreadable(path, error) from None


def decode(content: bytes, name: str) -> str:
    """UTF-8 as text, with no byte-order mark and with every line ending as a line feed."""
    hint = "save the file with the encoding UTF-8"
    return _decoded(content, name, "utf-8", lambda at: _not_text(at, "UTF-8", hint))


def _decoded(
    content: bytes, name: str, encoding: str, refusal: Callable[[Position], IgenError]
) -> str:
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise refusal(Position(name, line)) from None
    if "\0" in text:
        raise refusal(Position(name, text.count("\n", 0, text.index("\0")) + 1))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_text(line: str) -> bool:
    """Whether a line from `Source.lines` could be decoded."""
    return "\0" not in line if line.isascii() else not _NOT_TEXT.search(line)


def _not_text(at: Position, encoding: str, hint: str) -> IgenError:
    return fault("not-utf8", f"this is not {encoding} text, or it holds a NUL character", at, hint)


def too_large(name: str) -> IgenError:
    message = f"the file holds more than this format's limit of {MAX_DOCUMENT_BYTES >> 20} MB"
    return fault("too-large", message, Position(name), "JSON Lines, CSV and Parquet have no limit")


def unreadable(name: str, error: OSError) -> IgenError:
    """Why a file could not be opened, with the nearest name if there is no such file."""
    if not isinstance(error, FileNotFoundError):
        message = f"cannot read the file: {(error.strerror or str(error)).lower()}"
        return fault("unreadable", message, Position(name))
    folder, base = os.path.split(name)
    try:
        hint = did_you_mean(base, os.listdir(folder or "."))
    except OSError:
        hint = ""
    return fault("missing-file", "there is no such file", Position(name), hint)
