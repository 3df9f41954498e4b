"""Rows of cells as records, for CSV files and workbooks alike: finding the header, naming cells."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from igendsl.knowledge.readers.json_text import parse_json
from igendsl.knowledge.readers.source import Row, Source
from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.syntax import key

SAMPLE_ROWS = 50
"""How many rows are looked at to find the delimiter and the header."""

Cells = tuple[int, list[str] | IgenError]
"""A row's line and its trimmed cells, or what is wrong with it."""

_SLOT = r"\s*(\w[\w ]*)\[([^\]]*)\]\s*"
_NUMBER = re.compile(r"\W{0,2}\d[\d.,'\s]*\W?")
_TOTALS = frozenset({"total", "totals", "total:", "subtotal", "grand total", "sum"})
_FENCE = ["```"]
_LIST_OPENINGS = ('["', "['", "[]")


def table_rows(rows: Iterable[Cells], source: Source) -> Iterator[Row]:
    """One record for each row below the header that is not empty."""
    filled = (row for row in rows if isinstance(row[1], IgenError) or any(row[1]))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return
    while _is_title(sample):
        del sample[0]
    header = sample.pop(0)[1]
    if isinstance(header, IgenError):
        raise header
    if sample and _is_units(sample):
        line = sample[0][0]
        sample[0] = (line, _no_record("units", Position(source.name, line)))
    records = _records(header, chain(sample, filled), source.name, _is_numbered(header, sample))
    if [key(name) for name in header if name] in (["mr"], ["mr", "ref"]):
        records = (_meaning(row, source.texts) for row in records)
    yield from records


def _is_title(rows: list[Cells]) -> bool:
    """Whether the first row is too narrow to be the header of those below it."""
    (line, first), *rest = rows
    below = [cells for _, cells in rest if not isinstance(cells, IgenError)]
    if isinstance(first, IgenError) or not below or (not first[0] and all(first[1:])):
        return False
    if len(below) == 1 and rest[0][0] == line + 1:
        return False
    usual = sorted(map(len, below))[len(below) // 2]
    width = min(usual, max(map(_count, below)))
    stands_apart = any(
        after[0] > before[0] + 1 for before, after in zip(rows, rest[:5], strict=False)
    )
    return _count(first) * 2 <= width or (_count(first) < width and stands_apart)


def _is_units(rows: list[Cells]) -> bool:
    """Whether the first row only puts a word, such as `kg`, above some columns of numbers."""
    first, *below = (cells for _, cells in rows)
    if isinstance(first, IgenError) or first[0] or not below:
        return False
    return all(
        not _NUMBER.fullmatch(unit)
        and all(isinstance(cells, list) and _are_numbers(cells[n : n + 1]) for cells in below)
        for n, unit in enumerate(first)
        if unit
    )


def _is_totals(cells: list[str]) -> bool:
    """Whether a row with a label like `Total` has only sums and gaps, as no entity's would."""
    return "" in cells and _are_numbers(cells[1:])


def _are_numbers(cells: list[str]) -> bool:
    return all(_NUMBER.fullmatch(cell) for cell in cells if cell)


def _no_record(kind: str, at: Position) -> IgenError:
    return fault("bad-row", f"this looks like a row of {kind}, not a record", at, "delete the row")


def _count(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_numbered(header: list[str], sample: list[Cells]) -> bool:
    """Whether the first column is the nameless row number that data frames write."""
    firsts = (cells[0] for _, cells in sample if not isinstance(cells, IgenError))
    return not header[0] and all(cell.isdecimal() for cell in firsts)


def _records(header: list[str], rows: Iterable[Cells], file: str, numbered: bool) -> Iterator[Row]:
    names = [" ".join(name.split()) or f"column {n}" for n, name in enumerate(header, 1)]
    width = len(names)
    has_repeats = len(set(names)) < width
    for line, cells in rows:
        at = Position(file, line)
        if isinstance(cells, IgenError):
            yield Row(cells, at)
        elif len(cells) > width and any(cells[width:]):
            message = f"the row has {len(cells)} cells, but the header names {width} columns"
            hint = "name every column, and put a value that holds the delimiter in double quotes"
            yield Row(fault("bad-row", message, at, hint), at)
        elif cells[0].lower() in _TOTALS and _is_totals(cells):
            yield Row(_no_record("totals", at), at)
        elif cells != header and cells != _FENCE:  # exports that were joined repeat the header
            values: list[Any] = cells + [""] * (width - len(cells))
            if "[" in "".join(cells):
                values = [_listed(cell, at) for cell in values]
            pairs = zip(names, values, strict=False)
            data = _gathered(pairs) if has_repeats else dict(pairs)
            if numbered:
                del data[names[0]]
            yield Row(data, at)


def _gathered(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Values that share a name, as one list."""
    data: dict[str, Any] = {}
    for name, value in pairs:
        data.setdefault(name, []).append(value)
    return {name: values[0] if len(values) == 1 else values for name, values in data.items()}


def _listed(cell: str, at: Position) -> Any:
    """The items of a cell that holds a list of strings as JSON or Python writes it."""
    if not (cell.startswith(_LIST_OPENINGS) and cell.endswith("]")):
        return cell
    try:
        return parse_json(cell, at)
    except IgenError:
        from ast import literal_eval  # reads literals only; it runs nothing

        try:
            items = literal_eval(cell)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return cell
        return items if type(items) is list and all(type(i) is str for i in items) else cell


def _meaning(row: Row, with_text: bool) -> Row:
    """A row of the E2E challenge's layout, where `mr` holds `attribute[value], ...`."""
    if isinstance(row.data, IgenError):
        return row
    cells = {key(name): cell for name, cell in row.data.items()}
    if not isinstance(cells["mr"], str) or not re.fullmatch(f"(?:{_SLOT},?)++", cells["mr"]):
        return row
    data = _gathered(re.findall(_SLOT, cells["mr"]))
    return Row(Meaning(data, text=cells["ref"]) if with_text and "ref" in cells else data, row.at)


class Meaning(dict[str, Any]):
    """A record with one of its texts, from a file that gives it a row for each."""
