"""A domain's table statements as one chain of steps over rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.notes import report
from igendsl.knowledge.readers.source import Row
from igendsl.knowledge.records import Reading
from igendsl.knowledge.tables.groups import Groups
from igendsl.knowledge.tables.items import column_items
from igendsl.knowledge.tables.lookups import Lookups
from igendsl.knowledge.tables.nested import NestedRecords
from igendsl.knowledge.tables.rows import Keys, TableStep
from igendsl.language import syntax
from igendsl.language.diagnostics import IgenError, Position, fault


@dataclass(frozen=True, slots=True)
class Shaped:
    """A record's data once the table statements have made it, and what other rows gave it."""

    data: Any
    carried: Any = None


class Shaping:
    """`records in` comes first, then `lookup`, `items` and `group` in the order written.

    Rows stream through all but `group`. `folder` is the project's, for the files of `lookup`.
    """

    def __init__(
        self,
        statements: Sequence[syntax.Statement],
        reading: Reading,
        conditions: Conditions,
        folder: Path | None = None,
    ) -> None:
        self.steps: list[TableStep] = []
        self.has_groups = False
        for each in statements:
            match each:
                case syntax.RecordsIn():
                    self.steps.insert(0, NestedRecords(each, _mentioned(statements)))
                case syntax.ColumnItems():
                    self.steps.append(column_items(each))
                case syntax.Lookup():
                    self.steps.append(Lookups(each, reading, conditions, folder))
                case syntax.Grouping():
                    self.steps.append(Groups(each, Keys(each.keys, reading, conditions)))
                    self.has_groups = True

    def shape(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows as the statements make them. A bad one has an IgenError as its data."""
        for step in self.steps:
            rows = step(rows)
        return iter(rows)

    def alone(self, data: Any, at: Position | None) -> Any:
        """The one record that this data gives as a table of one row; its notes are reported."""
        if not self.steps:
            return data
        rows = list(self.shape([Row(data, at or Position("<record>"))]))
        if len(rows) != 1:
            message = f"by the domain's table statements this is {len(rows)} records, not one"
            raise fault("several-records", message, at, "use `igendsl.generate_all`")
        if isinstance(rows[0].data, IgenError):
            raise rows[0].data
        for note in rows[0].notes:
            if note.code != "no-list":  # one record is just what a caller should give here
                report(note)
        return rows[0].data


def _mentioned(statements: Iterable[syntax.Statement]) -> set[str]:
    """The key of each attribute that a path goes through."""
    nodes = (
        node
        for each in statements
        if type(each) is not syntax.RecordsIn
        for node in syntax.walk(each)
    )
    paths = (node for node in nodes if isinstance(node, syntax.Path))
    return {syntax.key(step.name) for path in paths for step in path.steps[:-1]}
