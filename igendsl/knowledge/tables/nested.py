"""`records in matches`: the records are the items of a list inside each row."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from igendsl.knowledge.notes import Note
from igendsl.knowledge.readers.source import Row, noted
from igendsl.knowledge.tables.rows import RowData, as_list, as_object, indexed, spelled
from igendsl.language import syntax
from igendsl.language.diagnostics import Position, did_you_mean
from igendsl.language.syntax import key

DOCUMENT = "document"


class NestedRecords:
    """A record gets each object around it that a rule `mentions`, less the list that it is in.

    The outermost is called `document`, and any other by the attribute that holds it.
    """

    def __init__(self, statement: syntax.RecordsIn, mentions: Container[str]) -> None:
        self._steps = statement.path.steps
        self._at = statement.at
        self._mentions = mentions

    def __call__(self, rows: Iterable[Row]) -> Iterator[Row]:
        first = self._steps[0].name
        notes: list[Note] = []
        for row in rows:
            notes += row.notes
            document = as_object(row.data)
            if document is not None and spelled(document, first) is not None:
                place = f"{row.at}#"
                found: Iterable[Row] = self._inside(document, DOCUMENT, self._steps, place, {})
            else:
                found = [Row(*row)]
                if document is not None:
                    message = f"a row has no `{first}`, so it is taken as a record itself"
                    hint = did_you_mean(first, map(str, document))
                    notes.append(Note("no-list", message, self._at, hint))
            for each in found:
                yield noted(each, notes)
                notes = []

    def _inside(
        self,
        holder: RowData,
        called: str,
        steps: Sequence[syntax.Step],
        place: str,
        around: dict[str, Any],
    ) -> Iterator[Row]:
        step, rest = steps[0], steps[1:]
        own = spelled(holder, step.name)
        if key(called) in self._mentions:
            around = around | {called: {n: v for n, v in holder.items() if n != own}}
        for number, item in indexed(as_list(None if own is None else holder[own]), step):
            here = f"{place}{step.name}[{number}]"
            attributes = as_object(item)
            if attributes is None:
                yield Row(item, Position(here))  # reading it will say that it is no object
            elif rest:
                yield from self._inside(attributes, step.name, rest, f"{here}.", around)
            else:
                added = {n: v for n, v in around.items() if spelled(attributes, n) is None}
                yield Row({**attributes, **added} if added else item, Position(here))
