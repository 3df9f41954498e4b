"""What the steps that shape rows share: reaching into a row, and working out its keys."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.data import Undecided, atom_of, identity
from igendsl.knowledge.notes import Note, Notebook
from igendsl.knowledge.plain import plain
from igendsl.knowledge.readers.source import Row, noted
from igendsl.knowledge.records import Reading
from igendsl.knowledge.typed import typed
from igendsl.language import syntax
from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.functions import LET_VARIABLES, ROOT, THIS, VALUE
from igendsl.language.syntax import key

MAX_KEYS = 1000
"""How many combinations of keys one row may have."""

RowData = Mapping[Any, Any]
TableStep = Callable[[Iterable[Row]], Iterator[Row]]


class KeyValues(NamedTuple):
    """One value for each key, and what equal ones share."""

    identity: tuple[Hashable, ...]
    values: tuple[str, ...]


class Keys:
    """The `by` part of a `group` or a `lookup`, compiled."""

    def __init__(
        self, keys: Sequence[syntax.Key], reading: Reading, conditions: Conditions
    ) -> None:
        self.names = [each.name for each in keys]
        self._formulas = [conditions.values(each.value, LET_VARIABLES) for each in keys]
        self._reading = reading
        self._settings = conditions.settings

    def of(self, data: Any, at: Position) -> list[KeyValues]:
        """Each combination of the row's values; none if a key has no value. Raises IgenError."""
        with Notebook():  # the record makes its own notes when it is read for its text
            root = self._reading.record(data, None, at).roots[:1]
        bound = {VALUE: root, THIS: root, ROOT: root}
        found = []
        for name, formula in zip(self.names, self._formulas, strict=True):
            try:
                atoms = [atom_of(each) for each in formula(bound)]
            except Undecided as doubt:
                message = f"{doubt.why}, so the key `{name}` has no value"
                raise fault("bad-key", message, at, doubt.hint) from None
            if not all(atom.text for atom in atoms):
                hint = f"use one of its attributes, as in `{name}.name`"
                raise fault("bad-key", f"the key `{name}` is an object", at, hint)
            texts = (a.text if a.value is None else typed(a.text, a.value) for a in atoms)
            keyed = zip((identity(a, self._settings) for a in atoms), texts, strict=True)
            found.append(dict(keyed).items())
        if prod(map(len, found)) > MAX_KEYS:
            raise fault("bad-key", f"the row has more than the limit of {MAX_KEYS:,} keys", at)
        return [KeyValues(*zip(*pairs, strict=True)) for pairs in product(*found)]


def each_row(change: Callable[[RowData, Position, list[Note]], Any]) -> TableStep:
    """A step that changes each row alone, and may add notes. A bad row passes as it is."""

    def step(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            attributes = as_object(row.data)
            if attributes is None:
                yield row
                continue
            notes = list(row.notes)
            try:
                data = change(attributes, row.at, notes)
            except IgenError as error:
                data = error
            yield noted(Row(data, row.at), notes)

    return step


def as_object(data: Any) -> RowData | None:
    """The data's attributes, if it is any kind of object."""
    held = _outermost(data)
    return held if isinstance(held, Mapping) else None


def as_list(data: Any) -> list[Any]:
    """The items of a list; one item for anything else, and none for nothing."""
    held = _outermost(data)
    return held if isinstance(held, list) else [] if held is None or held == "" else [data]


def spelled(attributes: RowData, name: str) -> Any:
    """The object's own spelling of an attribute's name, or None if it has no such attribute."""
    if name in attributes:
        return name
    wanted = key(name)
    return next((each for each in attributes if key(str(each)) == wanted), None)


def with_attribute(attributes: RowData, name: str, value: Any) -> dict[Any, Any]:
    """A copy in which this is the attribute's only value, however it was spelled."""
    wanted = key(name)
    return {n: v for n, v in attributes.items() if key(str(n)) != wanted} | {name: value}


def indexed(items: list[Any], step: syntax.Step) -> list[tuple[int, Any]]:
    """The items with their places from 1: all, or the one that the step picks."""
    placed = list(enumerate(items, 1))
    if step.index is None:
        return placed
    start = step.index - 1 if step.index > 0 else len(items) + step.index
    return placed[start : start + 1] if start >= 0 else []


def _outermost(data: Any) -> Any:
    try:
        return plain(data)
    except TypeError:  # reading the record will name what it holds
        return data
