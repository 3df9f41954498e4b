"""Excel workbooks, through openpyxl. A formula gives the value that was saved with it."""

from __future__ import annotations

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any
from xml.parsers import expat

import openpyxl
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from igendsl.knowledge.readers.headers import RowCells
from igendsl.knowledge.readers.sheet_formats import shown_number, shown_time
from igendsl.knowledge.readers.source import DataSource, Row, some
from igendsl.knowledge.readers.table import SAMPLE_ROWS, table_rows
from igendsl.knowledge.typed import typed
from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault

MAX_UNPACKED_BYTES = 2 * 2**30
MAX_COLUMNS = 16_384
EVERY_SHEET = "*"
"""No sheet can have this name."""


def read_workbook(source: DataSource) -> Iterator[Row]:
    with _explained(source):
        sheets = _sheets(_opened(source), source)
    for sheet in sheets:
        own = replace(source, name=f"{source.name}#{sheet.title}") if len(sheets) > 1 else source
        yield from table_rows(_cells(sheet, own), own, is_grid=True)


@contextmanager
def _explained(source: DataSource) -> Iterator[None]:
    try:
        yield
    except IgenError:
        raise
    except Exception as error:  # openpyxl lets whatever its zip and XML readers raise through
        message = f"this is not an xlsx workbook that can be read: {error}"
        hint = "save it again as .xlsx or .csv"
        raise fault("bad-workbook", message, Position(source.name), hint) from None


def _opened(source: DataSource) -> Any:
    stream = source.seekable()
    if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED_BYTES:
        message = f"the workbook unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB"
        raise fault("too-large", message, Position(source.name), "save the sheet as CSV")
    with warnings.catch_warnings(action="ignore"):  # about styles and other things we ignore
        return openpyxl.load_workbook(stream, read_only=True, data_only=True)


def _sheets(book: Any, source: DataSource) -> list[Any]:
    """The sheets asked for, or else the first visible one that is a table and not a cover note."""
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
    if source.sheet not in (None, EVERY_SHEET):
        return [_named(book, str(source.sheet), source.name)]
    likeness = {sheet: _table_likeness(sheet) for sheet in book.worksheets}
    visible = [sheet for sheet in likeness if sheet.sheet_state == "visible"] or list(likeness)
    best = max(map(likeness.__getitem__, visible))
    chosen = [sheet for sheet in visible if likeness[sheet] == best][: None if source.sheet else 1]
    if others := [sheet.title for sheet in likeness if likeness[sheet] and sheet not in chosen]:
        count = "1 other sheet is" if len(others) == 1 else f"{len(others)} other sheets are"
        every = "" if source.sheet else f", or --sheet '{EVERY_SHEET}' for every visible table"
        source.note(
            "other-sheets", f"{count} not read", 0, f"use --sheet for {some(others)}{every}"
        )
    return chosen


def _named(book: Any, title: str, file: str) -> Any:
    for sheet in book.worksheets:
        if sheet.title.casefold() == title.casefold():
            return sheet
    hint = did_you_mean(title, book.sheetnames) or f"it has {', '.join(book.sheetnames)}"
    raise fault("unknown-sheet", f"the workbook has no sheet `{title}`", Position(file), hint)


def _table_likeness(sheet: Any) -> int:
    """2 if a row near the top has several cells, 1 if it has any, else 0."""
    with warnings.catch_warnings(action="ignore"):
        rows = islice(sheet.values, SAMPLE_ROWS)
        return min(2, max((sum(cell is not None for cell in row) for row in rows), default=0))


def _cells(sheet: Any, source: DataSource) -> Iterator[RowCells]:
    """Each row, with the value of a merged cell in all of the cells that it covers."""
    with _explained(source):
        survey = _Survey.of(sheet)
        survey.report(source)
        merged: list[tuple[int, int, int, str]] = []
        for line, row in enumerate(sheet.iter_rows(), 1):
            cells = [_shown(cell) for cell in row]
            merged = [each for each in merged if each[2] >= line]
            for left, right, bottom in survey.merges.get(line, ()):
                if left < len(cells) and cells[left]:
                    merged.append((left, right, bottom, cells[left]))
            if not any(cells):
                continue  # what a merged cell covers here belongs to the row above
            for left, right, _, value in merged:
                cells += [""] * (right - len(cells))
                cells[left:right] = [value] * (right - left)
            spread = frozenset(n for left, right, *_ in merged for n in range(left + 1, right))
            yield RowCells(line, cells, spread)


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return typed(str(value).lower(), value)
    if isinstance(value, int | float):
        return shown_number(value, cell.number_format or "")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return shown_time(value, cell.number_format or "")
    return unescape(value).replace("\r\n", "\n").replace("\r", "\n").strip()


@dataclass(slots=True)
class _Survey:
    """What a sheet's XML says that openpyxl does not tell while it streams the rows.

    `merges` holds, by its top row, each merged range's slice of columns and its bottom row.
    """

    merges: dict[int, list[tuple[int, int, int]]] = field(default_factory=dict)
    hidden_rows: list[str] = field(default_factory=list)
    hidden_columns: list[str] = field(default_factory=list)
    unsaved: list[str] = field(default_factory=list)
    _cell: dict[str, str] = field(default_factory=dict)
    _is_unsaved: bool = False

    @classmethod
    def of(cls, sheet: Any) -> _Survey:
        survey = cls()
        parser = expat.ParserCreate(namespace_separator=" ")

        def start(name: str, attributes: dict[str, str]) -> None:
            tag = name.rpartition(" ")[2]
            survey._element(tag, attributes)
            is_result = tag == "v" and survey._is_unsaved
            parser.CharacterDataHandler = survey._saved if is_result else None

        parser.StartElementHandler = start
        with sheet._get_source() as stream:
            parser.ParseFile(stream)
        return survey

    def report(self, source: DataSource) -> None:
        for kind, hidden in (("rows", self.hidden_rows), ("columns", self.hidden_columns)):
            if hidden:
                message = f"hidden {kind} are read like any other: {some(hidden)}"
                source.note(f"hidden-{kind}", message, 0, "delete what must not be read")
        if self.unsaved:
            message = f"formulas with no saved result give no value: {some(self.unsaved)}"
            hint = "open the workbook in a spreadsheet program, and save it"
            source.note("unsaved-formula", message, 0, hint)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self._cell, self._is_unsaved = attributes, False
        elif tag == "f" and self._cell and self._cell.get("t") not in ("str", "inlineStr"):
            self.unsaved.append(self._cell.get("r", "a cell"))
            self._is_unsaved = True
        elif tag == "mergeCell":
            left, top, right, bottom = (n or 1 for n in range_boundaries(attributes["ref"]))
            self.merges.setdefault(top, []).append((left - 1, min(right, MAX_COLUMNS), bottom))
        elif tag == "row" and attributes.get("hidden") in ("1", "true"):
            self.hidden_rows.append(attributes.get("r", "a row"))
        elif tag == "col" and attributes.get("hidden") in ("1", "true"):
            ends = (get_column_letter(int(attributes[end])) for end in ("min", "max"))
            self.hidden_columns.append(" to ".join(dict.fromkeys(ends)))
        elif tag == "extLst":  # whose `f` is no cell's
            self._cell = {}

    def _saved(self, text: str) -> None:
        if self._is_unsaved and text.strip():
            self.unsaved.pop()
            self._is_unsaved = False
