"""Training pairs: records with the texts that people wrote for them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from igendsl.knowledge.readers.formats import read_rows
from igendsl.knowledge.readers.source import Row
from igendsl.knowledge.readers.table import RecordWithText
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.syntax import key


class PairRow(NamedTuple):
    """A record without its text field, the texts, and where it stands."""

    data: dict[str, Any]
    texts: list[str]
    at: Position


def read_pairs(
    path: str | os.PathLike[str],
    text_field: str | None = None,
    **reading: Any,
) -> Iterator[PairRow]:
    """Each record that has a text, from `read_rows(path, **reading)`. Raises if none has."""
    rows = read_rows(path, texts=True, **reading)
    yield from pairs_in(rows, os.fspath(path), text_field)


def pairs_in(rows: Iterable[Row], file: str, text_field: str | None = None) -> Iterator[PairRow]:
    """`read_pairs` for rows that have been read, with `texts=True`, from this file."""
    merged: dict[str, PairRow] = {}
    found = False
    for row in rows:
        is_meaning = isinstance(row.data, RecordWithText)
        pair = split_pair(row, None if is_meaning else text_field)
        if not pair.texts:
            continue
        found = True
        if not is_meaning:
            yield pair
        elif (first := merged.setdefault(repr(pair.data), pair)) is not pair:
            first.texts.extend(pair.texts)
    yield from merged.values()
    if not found:
        hint = f"a pair is a record with its text under `{text_field or 'text'}`"
        raise fault("no-pairs", "no record has a text", Position(file), hint)


def split_pair(row: Row, text_field: str | None = None) -> PairRow:
    """A record apart from its texts, which may be none."""
    field = text_field or "text"
    if not isinstance(row.data, dict):
        raise fault("bad-record", "a pair must be an object with attributes and a text", row.at)
    names = [name for name in row.data if key(name) == key(field)]
    if not names:
        listed = ", ".join(list(row.data)[:12])
        hint = did_you_mean(field, row.data) or f"it has {listed}."
        hint += " Name the attribute that holds the text with --text-field"
        raise fault("no-text", f"the record has no `{field}`", row.at, hint)
    texts = []
    for held in (row.data[name] for name in names):
        texts += held if isinstance(held, list) else [held]
    if not all(isinstance(text, str | None) for text in texts):
        raise fault("no-text", f"`{field}` must hold a string or a list of strings", row.at)
    data = {name: value for name, value in row.data.items() if name not in names}
    return PairRow(data, [text.strip() for text in texts if text and text.strip()], row.at)
