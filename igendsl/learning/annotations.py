"""Labels and sequences that a person gives in a field of each record, in place of a text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from igendsl.knowledge.readers import Row
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.syntax import key

_SEPARATOR = ";"


class Annotated(NamedTuple):
    """A record without the field, and the field's entries as paragraphs of sentences."""

    data: dict[str, Any]
    paragraphs: list[list[list[str]]]
    at: Position

    @property
    def entries(self) -> list[str]:
        return [each for paragraph in self.paragraphs for said in paragraph for each in said]

    @property
    def paths(self) -> list[str]:
        """The entries without the `=value` that some have."""
        return [each.partition("=")[0].strip() for each in self.entries]


def annotated(rows: Iterable[Row], field: str) -> list[Annotated]:
    """Each row apart from its field. Raises if a row lacks it, or if it is empty in all."""
    found = [_split(row, field) for row in rows]
    if not any(each.entries for each in found):
        at = Position(found[0].at.file) if found else None
        raise fault("bad-field", f"no record lists anything in `{field}`", at)
    return found


def _split(row: Row, field: str) -> Annotated:
    data = row.data if isinstance(row.data, Mapping) else {}
    name = next((name for name in data if key(name) == key(field)), None)
    if name is None:
        hint = did_you_mean(field, data) or "give it an empty list if nothing is to be said"
        raise fault("bad-field", f"the record has no `{field}`", row.at, hint)
    held = data[name] or []
    if isinstance(held, str):
        held = [each.strip() for each in held.split(_SEPARATOR) if each.strip()]
    for paragraphs in ([[held]], [held], held):
        if _is_nested(paragraphs, 3):
            return Annotated({k: v for k, v in data.items() if k != name}, paragraphs, row.at)
    hint = 'write it like ["born", "award.title=Oscar"], or as lists of such lists'
    raise fault("bad-field", f"`{field}` is not a list of paths", row.at, hint)


def _is_nested(value: object, depth: int) -> bool:
    if not depth:
        return isinstance(value, str) and bool(value.partition("=")[0].strip())
    return isinstance(value, list) and all(_is_nested(each, depth - 1) for each in value)
