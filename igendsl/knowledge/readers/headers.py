"""Finding a table's header: under any titles, in one row or in two."""

from __future__ import annotations

import re
from typing import NamedTuple

from igendsl.knowledge.typed import Typed
from igendsl.language.diagnostics import IgenError

_FIGURE = re.compile(r"\W{0,3}\d[\d.,'\s:/T-]*\W{0,2}")
_YEAR = re.compile(r"(19|20)\d\d")
_PERIOD = re.compile(r"(19|20)\d\d(\W.*)?|.*\W(19|20)\d\d|\d\d?")
_NEAR = 5  # how many rows below a title the gap that sets it apart may be


class RowCells(NamedTuple):
    """A row's line and its trimmed cells, or what is wrong with it.

    `spread` holds the columns that only continue a merged cell on their left.
    """

    line: int
    cells: list[str] | IgenError
    spread: frozenset[int] = frozenset()

    @property
    def own(self) -> list[str]:
        """The cells, with a merged one only in its first column. A bad row has none."""
        if isinstance(self.cells, IgenError):
            return []
        return ["" if n in self.spread else cell for n, cell in enumerate(self.cells)]


class Header(NamedTuple):
    """The rows above the header, its own rows, and each column's name, which may be empty."""

    titles: list[RowCells]
    rows: list[RowCells]
    names: list[str]


def find_header(sample: list[RowCells]) -> Header:
    """The header among a table's first rows, none of which is empty. Raises if it is a bad row."""
    start = 0
    while _is_title(sample[start:]):
        start += 1
    first = sample[start]
    if isinstance(first.cells, IgenError):
        raise first.cells
    if _is_upper_header(sample[start:]):
        rows = sample[start : start + 2]
        names = [" ".join(name.split()) for name in rows[1].own]
        width = max(len(row.own) for row in rows)
        own = {name for name in names if name and not is_figure(name)} - set(first.cells)
        if len(own) == width:  # the lower row names every column well by itself
            return Header(sample[: start + 1], rows[1:], names)
        return Header(sample[:start], rows, _joined(first.cells, rows[1]))
    return Header(sample[:start], [first], [" ".join(name.split()) for name in first.cells])


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, an amount or a date, as few names of columns are."""
    return type(cell) is Typed or _FIGURE.fullmatch(cell) is not None


def is_units(row: RowCells, below: list[RowCells]) -> bool:
    """Whether a row only puts a word, such as `kg`, above some columns of numbers."""
    cells = row.own
    if not cells or cells[0] or not below:
        return False
    return all(_heads_figures(cells, n, below) for n, unit in enumerate(cells) if unit)


def is_like_a_record(names: list[str], below: list[RowCells]) -> bool:
    """Whether a header has a figure wherever its column has, other than a year or a rank."""
    figures = [name for n, name in enumerate(names) if _holds_figures(n, below)]
    return all(map(is_figure, figures)) and not all(map(_PERIOD.fullmatch, figures))


def count(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_title(rows: list[RowCells]) -> bool:
    """Whether the first row is narrower than the table, and something shows that it heads none."""
    first, rest = rows[0].own, rows[1:]
    below = [cells for row in rest if (cells := row.own)]
    if not first or not below or (not first[0] and all(first[1:])):
        return False
    if len(below) == 1 and rest[0].line == rows[0].line + 1:
        return False
    usual = sorted(map(len, below))[len(below) // 2]
    width = min(usual, max(map(count, below)))
    if count(first) >= width:
        return False
    if count(first) == 1 and (first[0] or not _is_upper_header(rows)):
        return True
    if _is_upper_header(rows):
        return False
    near = rows[: _NEAR + 1]
    gaps = [n for n in range(1, len(near)) if near[n].line > near[n - 1].line + 1]
    # A full row above the gap is a header or a record, so the gap is only an empty row.
    if gaps and all(count(row.own) < width for row in near[: gaps[0]]):
        return True
    full = next(n for n, row in enumerate(rest) if count(row.own) >= width)
    return full < _NEAR and _is_names(rest[full].own, rest[full + 1 :])


def _is_upper_header(rows: list[RowCells]) -> bool:
    """Whether the first row groups columns, which the second row then tells apart."""
    if len(rows) < 3 or rows[1].line != rows[0].line + 1:
        return False
    upper, lower, below = rows[0].cells, rows[1].own, rows[2:]
    if isinstance(upper, IgenError) or not lower:
        return False
    upper = upper + [""] * (len(lower) - len(upper))
    lower += [""] * (len(upper) - len(lower))
    grouped = [
        n
        for n in range(1, len(upper))
        if lower[n] and lower[n - 1] and any(upper[:n]) and upper[n] in ("", upper[n - 1])
    ]
    if not grouped:
        return False
    # Columns that only the upper row names, though every record fills them.
    named_above = [
        n
        for n, name in enumerate(upper)
        if name and lower[n] in ("", name) and all(_cell(row, n) not in ("", name) for row in below)
    ]
    is_staggered = "" in upper[: max(n for n, name in enumerate(upper) if name)]
    is_merged = count(rows[0].own) > 1 and not rows[0].spread.isdisjoint(grouped)
    if _is_names(lower, below):
        repeats = any(upper[n] for n in grouped)
        return bool(named_above) or is_staggered or repeats
    is_words = all(not is_figure(lower[n]) or _YEAR.fullmatch(lower[n]) for n in grouped)
    return bool(named_above) and (is_merged or is_words)


def _joined(upper: list[str], lower: RowCells) -> list[str]:
    """`Sales` over `Q1` and `Q2` as `Sales Q1` and `Sales Q2`."""
    names, group = [], ""
    for n in range(max(len(upper), len(lower.own))):
        above, own = upper[n] if n < len(upper) else "", _cell(lower, n)
        group = (above or group) if own and own != above else ""
        names.append(" ".join(f"{group} {own or above}".split()))
    return names


def _is_names(cells: list[str], below: list[RowCells]) -> bool:
    """Whether a row has words above the columns of figures, of which there must be one."""
    over = [cell for n, cell in enumerate(cells) if cell and _holds_figures(n, below)]
    words = [cell for cell in over if not is_figure(cell)]
    return bool(words) and all(cell in words or _PERIOD.fullmatch(cell) for cell in over)


def _heads_figures(cells: list[str], column: int, below: list[RowCells]) -> bool:
    return not is_figure(cells[column]) and _holds_figures(column, below)


def _holds_figures(column: int, rows: list[RowCells]) -> bool:
    cells = [cell for row in rows if (cell := _cell(row, column))]
    return bool(cells) and all(map(is_figure, cells))


def _cell(row: RowCells, column: int) -> str:
    return "" if isinstance(row.cells, IgenError) or column >= len(row.cells) else row.cells[column]
