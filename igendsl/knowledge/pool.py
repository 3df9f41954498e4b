"""The relevant knowledge pool (Duboue 2005, 5.1): all that the stages after selection can see."""

from __future__ import annotations

from typing import Any

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.naming import EntityName, Names


class Pool:
    """A record that holds only selected and consulted facts, and the names that they give.

    Conditions may read a `consulted` fact; nothing may print it. A frame's path is printed too,
    as the name of its tags, so it follows selected links where there are any. `memo` is for what
    later stages work out once a record.
    """

    __slots__ = ("_known", "consulted", "memo", "names", "record")

    def __init__(
        self, record: Record, names: Names, consulted: frozenset[int] = frozenset()
    ) -> None:
        is_misled = bool(consulted) and any(_has_selected_way(f, consulted) for f in record.frames)
        self.record = record.without((), avoided=consulted) if is_misled else record
        self.names = names
        self.consulted = consulted
        self.memo: dict[object, Any] = {}
        self._known: dict[Frame, EntityName | None] = {}

    def name(self, frame: Frame) -> EntityName | None:
        """The frame's full name; None if it cannot be mentioned."""
        if frame not in self._known:
            self._known[frame] = self.names.full(frame, self.consulted)
        return self._known[frame]

    def owed(self) -> list[Fact]:
        """The selected facts: each is said, or reported as unsaid."""
        return [f for f in self.record.facts if not (f.is_structure or f.index in self.consulted)]

    def owner(self, fact: Fact) -> tuple[Frame, tuple[str, ...]]:
        """The nearest entity with a name above a fact (or the root), and the way down from it."""
        frame, way = fact.subject, [fact.attribute]
        while frame.parent is not None and self.name(frame) is None:
            way.append(frame.parent.attribute)
            frame = frame.parent.subject
        return frame, tuple(reversed(way))


def _has_selected_way(frame: Frame, consulted: frozenset[int]) -> bool:
    """Whether the frame hangs from a consulted link, although a selected one leads to it."""
    if frame.parent is None or frame.parent.index not in consulted:
        return False
    return any(link.index not in consulted for links in frame.incoming.values() for link in links)
