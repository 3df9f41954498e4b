"""Excel workbooks, through openpyxl. A formula gives the value that was saved with it."""

from __future__ import annotations

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import islice
from typing import Any

import openpyxl

from igendsl.knowledge.plain import plain
from igendsl.knowledge.readers.source import Row, Source
from igendsl.knowledge.readers.table import SAMPLE_ROWS, Cells, table_rows
from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault

MAX_UNPACKED_BYTES = 2 * 2**30
_DIGITS = Context(prec=400, rounding=ROUND_HALF_UP)


def read_workbook(source: Source) -> Iterator[Row]:
    return table_rows(_cells(source), source)


def _cells(source: Source) -> Iterator[Cells]:
    stream = source.seekable()
    at = Position(source.name)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED_BYTES:
            message = f"the workbook unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB"
            raise fault("too-large", message, at, "save the sheet as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and other things we ignore
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        sheet = _sheet(book, source)
        for line, row in enumerate(sheet.iter_rows(), 1):
            yield line, [_shown(cell) for cell in row]
    except IgenError:
        raise
    except Exception as error:  # openpyxl lets whatever its zip and XML readers raise through
        message = f"this is not an xlsx workbook that can be read: {error}"
        raise fault("bad-workbook", message, at, "save it again as .xlsx or .csv") from None


def _sheet(book: Any, source: Source) -> Any:
    """The sheet asked for, or else the first visible one that is a table and not a cover note."""
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
    if source.sheet is None:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return max(visible or book.worksheets, key=_table_likeness)
    for sheet in book.worksheets:
        if sheet.title.casefold() == source.sheet.casefold():
            return sheet
    hint = did_you_mean(source.sheet, book.sheetnames) or f"it has {', '.join(book.sheetnames)}"
    message = f"the workbook has no sheet `{source.sheet}`"
    raise fault("unknown-sheet", message, Position(source.name), hint)


def _table_likeness(sheet: Any) -> int:
    """2 if a row near the top has several cells, 1 if it has any, else 0."""
    rows = islice(sheet.values, SAMPLE_ROWS)
    return min(2, max((sum(cell is not None for cell in row) for row in rows), default=0))


def _shown(cell: Any) -> str:
    """A cell as text. A date is written the ISO way, which has only one reading."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if type(value) in (int, float):
        return _number(Decimal(f"{value:.15g}" if type(value) is float else value), cell)
    if isinstance(value, datetime.time) and not value.second:
        return value.isoformat("minutes")
    return str(plain(value)).strip()


def _number(number: Decimal, cell: Any) -> str:
    """A number with the zeros and the percent sign that its format shows, and no digit lost."""
    style = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", cell.number_format or "").partition(";")[0]
    sign = "%" if "%" in style else ""
    number = number.scaleb(2) if sign else number
    zeros = re.search(r"(0+)(?:\.(0+))?", "" if "E" in style.upper() else style)
    if zeros is None:
        return f"{number:f}{sign}"
    padded = number.quantize(Decimal(1).scaleb(-len(zeros[2] or "")), context=_DIGITS)
    whole, point, fraction = f"{padded if padded == number else number:f}".partition(".")
    return f"{whole.zfill(len(zeros[1]) + (number < 0))}{point}{fraction}{sign}"
