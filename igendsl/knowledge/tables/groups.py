"""`group day by month = month(date)`: one record for the rows that share their keys."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from igendsl.knowledge.notes import Note
from igendsl.knowledge.readers.source import Row, noted
from igendsl.knowledge.tables.rows import Keys, KeyValues, as_list, as_object, spelled
from igendsl.language import syntax
from igendsl.language.diagnostics import IgenError, Position, fault


@dataclass(slots=True)
class _Group:
    data: Any
    at: Position
    notes: list[Note] = field(default_factory=list)


class Groups:
    """Groups come in the order of their first rows, and the rows that fit none come after them.

    A row whose key has several values is in the group of each.
    """

    def __init__(self, statement: syntax.Grouping, keys: Keys) -> None:
        self._name = statement.name
        self._at = statement.at
        self._keys = keys

    def __call__(self, rows: Iterable[Row]) -> Iterator[Row]:
        groups: dict[Hashable, _Group] = {}
        strays: list[Row] = []
        for number, row in enumerate(rows):
            if self._is_grouped(row.data):
                groups[number] = _Group(row.data, row.at, list(row.notes))
                continue
            try:
                matches = self._matches(row)
            except IgenError as error:
                strays.append(noted(Row(error, row.at), row.notes))
                continue
            for identity, values in matches:
                if (group := groups.get(identity)) is None:
                    keys = dict(zip(self._keys.names, values, strict=True))
                    group = groups[identity] = _Group(keys | {self._name: []}, row.at)
                group.data[self._name].append(row.data)
                group.notes += row.notes
        message = "some rows could not be put in any group, so a group may lack one"
        doubt = [Note("incomplete-group", message, self._at)] if strays else []
        for group in groups.values():
            yield noted(Row(group.data, group.at), [*dict.fromkeys(group.notes), *doubt])
        yield from strays

    def _matches(self, row: Row) -> list[KeyValues]:
        if isinstance(row.data, IgenError):
            raise row.data
        if matches := self._keys.of(row.data, row.at):
            return matches
        names = " or ".join(f"`{name}`" for name in self._keys.names)
        hint = "a key reads the row's own attributes, and not what a `let` computes"
        raise fault("bad-key", f"the row has no {names} to be grouped by", row.at, hint)

    def _is_grouped(self, data: Any) -> bool:
        """Whether the row already is what a group would be, as a program may hand one in."""
        row = as_object(data) or {}
        own = spelled(row, self._name)
        if own is None or any(spelled(row, name) is None for name in self._keys.names):
            return False
        return isinstance(row[own], list) and all(map(as_object, as_list(row[own])))
