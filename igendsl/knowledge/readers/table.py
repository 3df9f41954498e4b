"""Rows of cells as records, for CSV files and workbooks alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from igendsl.knowledge.readers import headers
from igendsl.knowledge.readers.headers import Header, RowCells
from igendsl.knowledge.readers.json_text import parse_json
from igendsl.knowledge.readers.source import DataSource, Row, some
from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.syntax import key

SAMPLE_ROWS = 50
"""How many rows are looked at to find the delimiter and the header."""

_SLOT = r"\s*(\w[\w ]*)\[([^\]]*)\]\s*"
_TOTALS = frozenset({"total", "totals", "total:", "subtotal", "grand total", "sum"})
_ERRORS = frozenset(
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"]
)
_FENCE = ["```"]
_LIST_OPENINGS = ('["', "['", "[]")


def table_rows(
    rows: Iterable[RowCells], source: DataSource, is_grid: bool = False
) -> Iterator[Row]:
    """One record for each row below the header. Any other row that is not empty gets a note.

    In a grid a row simply ends at its last value. In text, too many cells mean a slip.
    """
    filled = (row for row in rows if isinstance(row.cells, IgenError) or any(row.cells))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return
    if is_grid:
        width = max(len(row.own) for row in sample)
        filled = (_padded(row, width) for row in filled)
        sample = [_padded(row, width) for row in sample]
    header = headers.find_header(sample)
    del sample[: len(header.titles) + len(header.rows)]
    is_numbered = _is_numbered(header.names, sample)
    _note_header(header, sample, is_numbered, source)
    if sample and headers.is_units(sample[0], sample[1:]):
        line = sample[0].line
        sample[0] = RowCells(line, _no_record("units", Position(source.name, line)))
    body = _body(chain(sample, filled), header, source)
    records = _records(header.names, body, source, is_numbered)
    if [key(name) for name in header.names if name] in (["mr"], ["mr", "ref"]):
        records = (_meaning(row, source.texts) for row in records)
    yield from _one_behind(records)


def gathered(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Values by name. Those that share a name are one list."""
    data: dict[str, Any] = {}
    for name, value in pairs:
        data.setdefault(name, []).append(value)
    return {name: values[0] if len(values) == 1 else values for name, values in data.items()}


def _padded(row: RowCells, width: int) -> RowCells:
    if isinstance(row.cells, IgenError):
        return row
    return row._replace(cells=row.cells + [""] * (width - len(row.cells)))


def _note_header(
    header: Header, sample: list[RowCells], is_numbered: bool, source: DataSource
) -> None:
    line = header.rows[0].line
    if header.titles:
        message = f"line {line} is taken for the header, and what stands above it is passed over"
        source.note("title-rows", message, header.titles[0].line)
    if len(header.rows) > 1:
        message = f"lines {line} and {line + 1} are read as one header"
        source.note("two-row-header", message, line, f"its columns are {some(header.names, 8)}")
    elif headers.is_like_a_record(header.names, sample):
        message = "this row is taken for the header, but looks like a record"
        source.note("no-header", message, line, "put a row of names above it")
    if is_numbered:
        message = "the first column has no name and counts the rows, so it is passed over"
        source.note("row-numbers", message, line, "give it a name to keep it")
    used = {n for row in sample for n, cell in enumerate(row.own) if cell}
    nameless = [n for n, name in enumerate(header.names) if not name and n in used]
    if called := [f"`column {n + 1}`" for n in nameless[is_numbered:]]:
        message = f"the header has no name for what is now called {some(called)}"
        source.note("nameless-column", message, line, "name every column")


def _is_numbered(names: list[str], sample: list[RowCells]) -> bool:
    """Whether the first column is the nameless count of rows that data frames write."""
    if names[0] or not sample:
        return False
    firsts = [(n, row.own[0]) for n, row in enumerate(sample) if row.own]
    return any(all(cell == str(n + start) for n, cell in firsts) for start in (0, 1))


def _body(rows: Iterable[RowCells], header: Header, source: DataSource) -> Iterator[RowCells]:
    """The rows, less repeats of the header, headings across the table and remarks under it."""
    heads = [row.cells for row in header.rows]
    width = headers.count(header.names)
    passed: dict[str, list[int]] = {}
    remarks: list[RowCells] = []
    last = header.rows[-1].line
    for row in rows:
        is_apart, last = row.line > last + 1, row.line
        cells = row.cells
        if isinstance(cells, IgenError) or not (row.spread or is_apart or remarks):
            is_alone = False
        else:
            is_alone = bool(cells[0]) and headers.count(row.own) == 1
        if cells == _FENCE:
            continue
        if cells in heads:  # exports that were joined
            passed.setdefault("rows that repeat the header", []).append(row.line)
        elif is_alone and row.spread and len(row.spread) + 1 >= width:
            passed.setdefault("headings across the table", []).append(row.line)
        elif is_alone and width > 2 and len(remarks) < SAMPLE_ROWS and " " in row.own[0]:
            remarks.append(row)
        else:
            yield from remarks  # the table goes on, so they were records with few values
            remarks.clear()
            yield row
    passed["remarks under the table"] = [row.line for row in remarks]
    for kind, lines in passed.items():
        if lines:
            message = f"{kind} are passed over: line{'s' * (len(lines) > 1)} {some(lines)}"
            source.note("passed-rows", message, lines[0])


def _one_behind(records: Iterator[Row]) -> Iterator[Row]:
    """Each record once the next is read, so that the last can carry the notes of the end."""
    held: list[Row] = []
    try:
        for row in records:
            yield from held
            held = [row]
    except IgenError:
        yield from held
        raise
    yield from held


def _is_totals(cells: list[str]) -> bool:
    """Whether a row with a label like `Total` has only sums and gaps, as no entity's would."""
    return "" in cells and all(headers.is_figure(cell) for cell in cells[1:] if cell)


def _no_record(kind: str, at: Position) -> IgenError:
    return fault("bad-row", f"this looks like a row of {kind}, not a record", at, "delete the row")


def _records(
    header: list[str], rows: Iterable[RowCells], source: DataSource, is_numbered: bool
) -> Iterator[Row]:
    names = [name or f"column {n}" for n, name in enumerate(header, 1)]
    width = len(names)
    has_repeats = len(set(names)) < width
    has_errors = False
    for line, cells, _ in rows:
        at = Position(source.name, line)
        if isinstance(cells, IgenError):
            yield Row(cells, at)
        elif len(cells) > width and any(cells[width:]):
            message = f"the row has {len(cells)} cells, but the header names {width} columns"
            hint = "name every column, and put a value that holds the delimiter in double quotes"
            yield Row(fault("bad-row", message, at, hint), at)
        elif cells[0].lower() in _TOTALS and _is_totals(cells):
            yield Row(_no_record("totals", at), at)
        else:
            values: list[Any] = cells + [""] * (width - len(cells))
            joined = "".join(cells)
            if "#" in joined and not _ERRORS.isdisjoint(cells):
                values = ["" if cell in _ERRORS else cell for cell in values]
                if not has_errors:
                    message = "from here on, cells with an error such as #N/A give no value"
                    source.note("error-cell", message, line)
                has_errors = True
            if "[" in joined:
                values = [_listed(cell, at) for cell in values]
            pairs = zip(names, values, strict=False)
            data = gathered(pairs) if has_repeats else dict(pairs)
            if is_numbered:
                del data[names[0]]
            yield Row(data, at)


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
    data = gathered(re.findall(_SLOT, cells["mr"]))
    return Row(
        RecordWithText(data, text=cells["ref"]) if with_text and "ref" in cells else data, row.at
    )


class RecordWithText(dict[str, Any]):
    """A record with one of its texts, from a file that gives it a row for each."""
