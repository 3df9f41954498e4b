"""CSV and TSV as spreadsheets write them in any locale. Cells are trimmed, and stay text."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from igendsl.knowledge.readers.headers import RowCells
from igendsl.knowledge.readers.source import DataSource, Row, is_text
from igendsl.knowledge.readers.table import SAMPLE_ROWS, table_rows
from igendsl.knowledge.typed import NOISY_LENGTH, without_noise
from igendsl.language.diagnostics import IgenError, Position, fault

_LONG_NUMBER = re.compile(f"[0-9.]{{{NOISY_LENGTH}}}")


def read_tabbed(source: DataSource) -> Iterator[Row]:
    return read_delimited(source, "\t,;|")


def read_delimited(source: DataSource, candidates: str = ",;\t|") -> Iterator[Row]:
    lines = source.lines()
    head = list(islice(lines, 4 * SAMPLE_ROWS))
    delimiter = source.delimiter
    if head and (declared := re.fullmatch(r'"?sep=([^"\n])"?\n', head[0], re.IGNORECASE)):
        delimiter, head[0] = delimiter or declared[1], "\n"
    delimiter = delimiter or max(candidates, key=lambda candidate: _fit(head, candidate))
    return table_rows(_cells(chain(head, lines), delimiter, source), source)


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter cuts into the same number of cells, and that number.

    `csv.Sniffer` is misled by titles and decimal commas, and takes letters for delimiters.
    """
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            widths[len(cells)] += 1
    return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))


def _cells(lines: Iterable[str], delimiter: str, source: DataSource) -> Iterator[RowCells]:
    name = source.name
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
    while True:
        line = reader.line_num + 1
        try:
            for cells in reader:
                joined = "\t".join(cells)
                if not is_text(joined):
                    yield RowCells(line, source.not_text(Position(name, line)))
                elif _LONG_NUMBER.search(joined):
                    yield RowCells(line, [without_noise(cell.strip()) for cell in cells])
                else:
                    yield RowCells(line, list(map(str.strip, cells)))
                line = reader.line_num + 1
            return
        except csv.Error as error:
            yield RowCells(line, _malformed(str(error), Position(name, line), reader.line_num))


def _malformed(why: str, at: Position, last_line: int) -> IgenError:
    if "field limit" in why:
        message = f"a cell is longer than the limit of {csv.field_size_limit():,} characters"
    else:
        message = "a quoted cell does not end where it should"
    if last_line > at.line:
        message += f", so lines {at.line} to {last_line} could not be read"
    return fault("bad-row", message, at, 'close each quote, and write one inside a cell as ""')
