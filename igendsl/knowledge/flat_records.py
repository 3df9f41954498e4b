"""A shortcut for reading a row of plain text, which most records are."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.typed import Typed
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import key

_KEPT_KEYS = 16384


class PlainKeys(dict[str, str]):
    """The key of each attribute whose text is one fact as it stands; for any other, nothing."""

    def __init__(self, special: Container[str]) -> None:
        self._special = special

    def __missing__(self, attribute: str) -> str:
        if len(self) >= _KEPT_KEYS:
            self.clear()
        name = self[attribute] = "" if key(attribute) in self._special else key(attribute)
        return name


def flat_record(data: dict[Any, Any], keys: PlainKeys, at: Position | None) -> Record | None:
    """The record of a row of text; None if the data is more than that."""
    frame = Frame(0)
    facts: list[Fact] = []
    filed: dict[str, list[Fact]] = {}
    for attribute, text in data.items():
        if text is None:
            continue
        kind, name = type(text), type(attribute) is str and keys[attribute]
        if (kind is not str and kind is not Typed) or not name or name in filed:
            return None
        value = text.value if kind is Typed else None
        if text := text.strip():
            fact = Fact(len(facts), frame, attribute, name, text, None, value)
            facts.append(fact)
            filed[name] = [fact]
    frame.facts = filed  # only now, so that an attempt that is given up leaves no cycle
    return Record(at, [frame], facts, [frame])
