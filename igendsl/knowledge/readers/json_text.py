"""JSON and JSON Lines, with every number typed, and printed as it was spelled."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

from igendsl.knowledge.readers.source import (
    MAX_DOCUMENT_BYTES,
    DataSource,
    Row,
    is_text,
    too_large,
)
from igendsl.knowledge.typed import typed, typed_number
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault

_SPACE = re.compile(r"\s*")
_MISTAKES = (
    (r",\s*[}\]]", "remove the comma before the closing bracket"),
    (r".?\s*['“”‘]", "JSON's strings and names stand in straight double quotes"),
    (r".?\s*(//|/\*|#)", "JSON has no comments"),
    (r".?(None|True|False)", "write null, true and false"),
    (r".?\s*```", "remove the Markdown fence"),
    (r"0\d", "put a number with a leading zero in quotes"),
)


class _Repeated(ValueError):
    """An object names an attribute twice, so that one value would be lost."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    attributes = dict(pairs)
    if len(attributes) < len(pairs):
        for name, value in pairs:
            if attributes[name] != value:
                raise _Repeated(name)
    return attributes


def _whole(spelling: str) -> str:
    return typed(spelling, Decimal(spelling))


def _constant(spelling: str) -> str | None:
    return None if spelling == "NaN" else spelling


_DECODER = json.JSONDecoder(
    parse_int=_whole,
    parse_float=typed_number,
    parse_constant=_constant,
    object_pairs_hook=_object,
)
_FAILURES = (ValueError, RecursionError)


def parse_json(text: str, at: Position) -> Any:
    """One JSON value that starts at a position, with its numbers as `Typed` text."""
    try:
        return _DECODER.decode(text)
    except _FAILURES as error:
        raise _malformed(error, at) from None


def read_json(source: DataSource) -> Iterator[Row]:
    """One object, a list of them, or several one after another."""
    if not source.head().startswith(b"["):
        return _either(source, expect_lines=False)
    return _document(source.text(), source.name)  # may be one very long line


def read_json_lines(source: DataSource) -> Iterator[Row]:
    return _either(source, expect_lines=True)


def _either(source: DataSource, expect_lines: bool) -> Iterator[Row]:
    """Read by the layout of the first lines, since people give either layout either name."""
    lines = source.lines()
    head: list[str] = []
    filled: list[str] = []
    for line in lines:
        head.append(line)
        if not line.isspace():
            filled.append(line.rstrip())
            if len(filled) == 2 or _is_whole_object(line):
                break
    first, second = [*filled, "", ""][:2]
    opens_document = first.strip() in ("{", "[") or (first[:1] == "[" and second[:1] != "{")
    is_bad_line = expect_lines or (second[:1] == "{" and not first.endswith(tuple("[{,:")))
    if _is_whole_object(first) or (is_bad_line and not opens_document):
        yield from _lines(chain(head, lines), source)
    else:
        yield from _document(_joined(chain(head, lines), source), source.name)


def _is_whole_object(line: str) -> bool:
    try:
        return isinstance(_DECODER.decode(line), dict)
    except _FAILURES:
        return False


def _lines(lines: Iterable[str], source: DataSource) -> Iterator[Row]:
    decode = _DECODER.decode
    for number, line in enumerate(lines, 1):
        at = Position(source.name, number)
        if not is_text(line):
            yield Row(source.not_text(at), at)
        elif line.strip():
            try:
                data = decode(line.rstrip().lstrip("\ufeff"))  # joined files keep their marks
            except _FAILURES as error:
                data = _malformed(error, at)
            yield Row(data, at)


def _joined(lines: Iterable[str], source: DataSource) -> str:
    kept, size = [], 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_DOCUMENT_BYTES:
            raise too_large(source.name)
        if not is_text(line):
            raise source.not_text(Position(source.name, number))
        kept.append(line)
    return "".join(kept)


def _document(text: str, name: str) -> Iterator[Row]:
    """Each value at the top or in a list at the top, one at a time so as to know its line."""
    line, counted = 1, 0

    def skip(index: int) -> int:
        return found.end() if (found := _SPACE.match(text, index)) else index

    index, in_list = skip(0), False
    try:
        while index < len(text) or in_list:
            if not in_list and text[index] == "[":
                index = skip(index + 1)
                in_list = not text.startswith("]", index)
                index = index if in_list else skip(index + 1)
                continue
            line, counted = line + text.count("\n", counted, index), index
            data, end = _DECODER.raw_decode(text, index)
            yield Row(data, Position(name, line))
            index = skip(end)
            if in_list:
                if not text.startswith((",", "]"), index):
                    raise json.JSONDecodeError("Expecting ',' or ']'", text, index)
                in_list = text[index] == ","
                index = skip(index + 1)
    except _FAILURES as error:
        start = 1 if isinstance(error, json.JSONDecodeError) else line
        raise _malformed(error, Position(name, start)) from None


def _malformed(error: Exception, start: Position) -> IgenError:
    if isinstance(error, _Repeated):
        message = f"the record has `{error}` twice"
        return fault("bad-json", message, start, "give several values as a list")
    if not isinstance(error, json.JSONDecodeError):
        return fault("too-deep", "the record is nested far too deeply", start)
    text, index = error.doc, error.pos
    before = text[max(0, index - 80) : index].rstrip()[-1:]
    near = before + text[index : index + 80]
    hint = next((hint for pattern, hint in _MISTAKES if re.match(pattern, near)), "")
    why = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
    if index >= len(text.rstrip()):
        why, hint = "it ends too soon", "close every bracket; the file may have been cut short"
    at = Position(start.file, start.line + error.lineno - 1, error.colno, 1)
    line = text[index - error.colno + 1 : index + 200].partition("\n")[0]
    shown = line if error.colno <= 200 else ""
    return IgenError(Diagnostic("bad-json", f"this is not JSON: {why}", at, hint, "error", shown))
