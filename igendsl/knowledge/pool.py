"""The relevant knowledge pool (Duboue 2005, 5.1): all that the stages after selection can see."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.naming import EntityName, Names


class _Named(dict[Frame, EntityName | None]):
    """Each frame's full name, found when it is first asked for."""

    __slots__ = ("_hidden", "_names")

    def __init__(self, names: Names, hidden: frozenset[int]) -> None:
        self._names, self._hidden = names, hidden

    def __missing__(self, frame: Frame) -> EntityName | None:
        name = self[frame] = self._names.full(frame, self._hidden)
        return name


class Pool:
    """A record that holds only selected and consulted facts, and the names that they give.

    Conditions may read a `consulted` fact; nothing may print it. A frame's path is printed too,
    as the name of its tags, so it follows selected links where there are any. `memo` is for what
    later stages work out once a record. `name` gives a frame's full name, or None if it cannot be
    mentioned.
    """

    __slots__ = ("_owed", "consulted", "memo", "name", "names", "record")

    def __init__(
        self, record: Record, names: Names, consulted: frozenset[int] = frozenset()
    ) -> None:
        is_misled = bool(consulted) and _is_misled(record, consulted)
        self.record = record.without((), avoided=consulted) if is_misled else record
        self.names = names
        self.consulted = consulted
        self._owed: list[Fact] | None = None
        self.memo: dict[object, Any] = {}
        self.name: Callable[[Frame], EntityName | None] = _Named(names, consulted).__getitem__

    def owed(self) -> list[Fact]:
        """The selected facts: each is said, or reported as unsaid."""
        if self._owed is None:
            self._owed = [
                fact
                for fact in self.record.facts
                if (fact.target is None or not fact.is_structure)
                and fact.index not in self.consulted
            ]
        return self._owed

    def owner(self, fact: Fact) -> tuple[Frame, tuple[str, ...]]:
        """The nearest entity with a name above a fact (or the root), and the way down from it."""
        frame, way = fact.subject, [fact.attribute]
        while frame.parent is not None and self.name(frame) is None:
            way.append(frame.parent.attribute)
            frame = frame.parent.subject
        return frame, tuple(reversed(way))


def _is_misled(record: Record, consulted: frozenset[int]) -> bool:
    """Whether some frame hangs from a consulted link, although a selected one leads to it."""
    for frame in record.frames:
        if frame.parent is not None and frame.parent.index in consulted:
            for links in frame.incoming.values():
                for link in links:
                    if link.index not in consulted:
                        return True
    return False
