"""The one way from an input to the records that a domain writes about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from igendsl.knowledge.frames import Record
from igendsl.knowledge.notes import Note, Notebook
from igendsl.knowledge.readers import Row, rows_of
from igendsl.knowledge.readers.source import noted
from igendsl.knowledge.tables import Shaped
from igendsl.language.diagnostics import IgenError

if TYPE_CHECKING:
    from igendsl.domain import Domain


def records_of(
    domain: Domain,
    rows: Any,
    root: str | None = None,
    report: Callable[[Note], None] | None = None,
) -> Iterator[Row]:
    """Each record of a path, a data frame or an iterable, with `data` that `Domain.read` takes.

    A bad record's data is an IgenError. The rows stream, unless the domain groups them or looks
    at other rows. Notes are on the rows, and `report` is given each once.
    """
    records = rows_of(rows)
    if domain.shaping.steps or domain.computer.needs_table:
        records = _shaped(domain, records, root)
    return records if report is None else _reported(records, report)


def _shaped(domain: Domain, rows: Iterator[Row], root: str | None) -> Iterator[Row]:
    head = []
    for row in rows:
        head.append(row)
        if not isinstance(row.data, IgenError):
            break
    rows = chain(head, rows)
    if head and isinstance(head[-1].data, Shaped | Record):  # they have been this way before
        yield from rows
    elif domain.computer.needs_table:
        yield from _across(domain, list(domain.shaping.shape(rows)), root)
    else:
        yield from (_marked(row, None) for row in domain.shaping.shape(rows))


def _across(domain: Domain, rows: list[Row], root: str | None) -> Iterator[Row]:
    """The rows with what the whole table gives each.

    A bad row stands in the table as an empty one, so that no row gets a wrong neighbour.
    """
    records = []
    for number, row in enumerate(rows):
        try:
            if isinstance(row.data, IgenError):
                raise row.data
            with Notebook():  # each record makes its own notes when it is read for its text
                records.append(domain.reading.record(row.data, root, row.at))
        except IgenError as error:
            rows[number] = noted(Row(error, row.at), row.notes)
            is_stray = domain.shaping.has_groups and row.data is error
            records += [] if is_stray else [domain.reading.record({})]
    carried = domain.computer.across(records)
    del records
    # The rows that fit no group come last, and are no part of the table.
    yield from map(_marked, rows, carried)
    yield from islice(rows, len(carried), None)


def _marked(row: Row, carried: Any) -> Row:
    if isinstance(row.data, IgenError):
        return row
    return noted(Row(Shaped(row.data, carried), row.at), row.notes)


def _reported(rows: Iterable[Row], report: Callable[[Note], None]) -> Iterator[Row]:
    told = set()
    for row in rows:
        for note in row.notes:
            if (kind := (note.code, note.message, note.at)) not in told:
                told.add(kind)
                report(note)
        yield row
