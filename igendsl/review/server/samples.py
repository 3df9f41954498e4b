"""The records at hand while editing: those of the domain's tests, and of its sample files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from igendsl.knowledge.frames import Record
from igendsl.knowledge.readers import Row, read_rows
from igendsl.knowledge.readers.json_text import parse_json
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.program import assemble
from igendsl.project.scaffold import sample_files
from igendsl.review.server.workspace import OpenDomain

if TYPE_CHECKING:
    from igendsl.domain import Domain

MAX_SAMPLES = 50
MAX_ROWS = 1000
"""How much of a file is read where a record depends on other rows."""

_READING = s.Setting | s.Split | s.RecordsIn | s.Grouping | s.ColumnItems | s.Lookup


def sample_records(draft: OpenDomain, domain: Domain | None = None) -> Iterator[Record]:
    """A few records. One that cannot be read is passed over: `check --on` and `test` report it.

    With no `domain` they are as the table statements make them, with nothing computed.
    """
    return islice(_records(draft, domain), MAX_SAMPLES)


def _records(draft: OpenDomain, domain: Domain | None) -> Iterator[Record]:
    from igendsl.batch import records_of

    reader = domain or _reader(draft)
    for rows in _tables(draft):
        with suppress(IgenError):
            for data, at in records_of(reader, islice(rows, MAX_ROWS)):
                with suppress(IgenError):
                    yield reader.read(data, None, at)


def _reader(draft: OpenDomain) -> Domain:
    """A domain of only the sound statements that bear on reading: the rest may be half typed."""
    from igendsl.domain import Domain

    broken = {(each.at.file, each.at.line) for each in draft.analysis.errors if each.at}
    wanted = (each for each in draft.declared.statements if isinstance(each, _READING))
    sound = [x for x in wanted if not any(n.at and n.at[:2] in broken for n in s.walk(x))]
    with suppress(IgenError):
        return Domain(assemble("", sound), folder=draft.project.root if draft.project else None)
    return Domain(assemble("", ()))


def _tables(draft: OpenDomain) -> Iterator[Iterator[Row]]:
    for case in draft.declared.own(s.Case):
        yield _rows_of(case, Position(draft.name))
    if draft.project:
        for folder in (draft.project.root / "examples" / draft.name, draft.project.root):
            for file in sample_files(folder)[:1]:
                with suppress(IgenError):
                    yield read_rows(file, keep_going=True)


def _rows_of(case: s.Case, fallback: Position) -> Iterator[Row]:
    for line in case.body:
        if isinstance(line, s.CaseRecord):
            yield Row(parse_json(line.json, line.at or fallback), line.at or fallback)
