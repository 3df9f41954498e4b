"""`lookup club in "clubs.csv" by code = team`: the row of a second file that has a record's key."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.notes import Note
from igendsl.knowledge.readers.formats import read_rows
from igendsl.knowledge.readers.source import Row, noted, some
from igendsl.knowledge.records import Reading
from igendsl.knowledge.tables.rows import (
    Keys,
    KeyValues,
    RowData,
    as_object,
    each_row,
    spelled,
    with_attribute,
)
from igendsl.language import syntax
from igendsl.language.diagnostics import Position, did_you_mean, fault

_KEPT_TABLES = 8


class _Table(NamedTuple):
    rows: dict[Hashable, list[Row]]
    notes: list[Note]


class Lookups:
    """The file is beside the input, or else in the project's `folder`, and never outside both.

    A key that no row has gives a note. One that two different rows have fails the record.
    """

    def __init__(
        self,
        statement: syntax.Lookup,
        reading: Reading,
        conditions: Conditions,
        folder: Path | None,
    ) -> None:
        columns = [syntax.Key(each.name, syntax.Path.of(each.name)) for each in statement.keys]
        self._statement = statement
        self._keys = Keys(statement.keys, reading, conditions)
        self._columns = Keys(columns, reading, conditions)
        self._folder = folder
        self._tables: dict[tuple[Path, int, int], _Table] = {}

    def __call__(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Raises IgenError if the file cannot be read, since no record could be right."""
        input_folder, step = None, None
        for row in rows:
            here = os.path.dirname(row.at.file)
            if step is None or here != input_folder:
                table = self._table(self._find(row.at))
                input_folder, step = here, each_row(partial(self._joined, table))
                row = noted(row, table.notes)
            yield from step([row])

    def _joined(self, table: _Table, row: RowData, at: Position, notes: list[Note]) -> Any:
        name, file = self._statement.name, self._statement.file
        found = []
        for match in self._keys.of(row, at):
            rows = table.rows.get(match.identity, [])
            if not rows:
                message = f"{file} has no row for a record's key, so it has no `{name}`"
                notes.append(Note("lookup-missing", message, self._statement.at, self._of(match)))
            elif len(rows) > 1:
                lines = some([each.at.line or each.at for each in rows])
                message = f"{file} has the record's key more than once, on lines {lines}"
                if any(each.data != rows[0].data for each in rows):
                    raise fault("lookup-doubled", message, at, self._of(match))
                notes.append(Note("lookup-doubled", message, self._statement.at, self._of(match)))
            found += [each.data for each in rows[:1]]
        return with_attribute(row, name, found) if found else row

    def _of(self, match: KeyValues) -> str:
        pairs = zip(self._keys.names, match.values, strict=True)
        return "the key is " + ", ".join(f'{name} = "{value}"' for name, value in pairs)

    def _find(self, input: Position) -> Path:
        file, at = self._statement.file, self._statement.at
        folders = [] if input.file.startswith("<") else [Path(os.path.dirname(input.file))]
        folders += [self._folder] if self._folder else []
        for folder in folders:
            with suppress(OSError, ValueError, RuntimeError):
                path = (folder / file).resolve()
                if PureWindowsPath(file).anchor or not path.is_relative_to(folder.resolve()):
                    message = f"{file} leads outside the project and the input's folder"
                    raise fault("lookup-outside", message, at, "copy the file into one of them")
                if path.is_file():
                    return path
        message = f"there is no file {file} beside the input or in the project"
        near = (each.name for folder in folders for each in folder.glob("*.*"))
        raise fault("missing-file", message, at, did_you_mean(file, near))

    def _table(self, path: Path) -> _Table:
        """The file's rows by key. It is read again only if it has changed."""
        status = path.stat()
        version = path, status.st_mtime_ns, status.st_size
        if (table := self._tables.get(version)) is None:
            table = self._read(path)
            kept = self._tables if len(self._tables) < _KEPT_TABLES else {}
            self._tables = kept | {version: table}
        return table

    def _read(self, path: Path) -> _Table:
        table = _Table({}, [])
        keyless = []
        for row in read_rows(path):
            # As the rule names the file, so that no output depends on where the project is.
            at = Position(self._statement.file, row.at.line)
            table.notes.extend(
                Note(n.code, n.message, Position(at.file, n.at.line if n.at else 0), n.hint)
                for n in row.notes
            )
            matches = self._columns.of(row.data, at)
            keyless += [] if matches else [Row(row.data, at)]
            for match in matches:
                table.rows.setdefault(match.identity, []).append(Row(row.data, at))
        if keyless and not table.rows:
            self._check_columns(as_object(keyless[0].data) or {})
        if keyless:
            message = f"rows with no key are passed over: {some([r.at.line for r in keyless])}"
            table.notes.append(Note("passed-rows", message, keyless[0].at))
        return table

    def _check_columns(self, row: RowData) -> None:
        for name in self._columns.names:
            if spelled(row, name) is None:
                hint = did_you_mean(name, map(str, row)) or f"it has {some(list(row), 8)}"
                message = f"{self._statement.file} has no column `{name}`"
                raise fault("no-column", message, self._statement.at, hint)
