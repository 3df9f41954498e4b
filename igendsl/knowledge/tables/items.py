"""`items sector from mining, retail`: some columns as items with a `name` and a `value`."""

from __future__ import annotations

from typing import Any

from igendsl.knowledge.notes import Note
from igendsl.knowledge.tables.rows import (
    RowData,
    TableStep,
    as_list,
    as_object,
    each_row,
    indexed,
    spelled,
    with_attribute,
)
from igendsl.language import syntax
from igendsl.language.diagnostics import Position, did_you_mean


def column_items(statement: syntax.ColumnItems) -> TableStep:
    """An item is named as the rule spells its column. An empty cell gives no item."""

    def change(row: RowData, at: Position, notes: list[Note]) -> dict[Any, Any]:
        items = []
        for column in statement.columns:
            first = column.steps[0].name
            if values := _reached(row, column):
                value = values[0] if len(values) == 1 else values
                items.append({"name": column.steps[-1].name, "value": value})
            elif spelled(row, first) is None:
                message = f"a row has no `{first}`, so that is no `{statement.name}` of it"
                hint = did_you_mean(first, map(str, row))
                notes.append(Note("no-column", message, statement.at, hint))
        return with_attribute(row, statement.name, items)

    return each_row(change)


def _reached(row: RowData, path: syntax.Path) -> list[Any]:
    found: list[Any] = [row]
    for step in path.steps:
        holders = filter(None, map(as_object, found))
        held = (each[own] for each in holders if (own := spelled(each, step.name)) is not None)
        found = [item for value in held for _, item in indexed(as_list(value), step)]
    return found
