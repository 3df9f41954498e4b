"""McKeown's focus (1985), as Duboue 2005 uses it (2.2.1 and 5.1)."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from igendsl.knowledge.frames import Frame


class Move(IntEnum):
    """The ways to the next focus, the best first."""

    SHIFT = 0
    STAY = 1
    RETURN = 2
    RECALL = 3
    NEW = 4


REASONS = {
    Move.SHIFT: "it shifts to a potential focus",
    Move.STAY: "it stays with the current focus",
    Move.RETURN: "it returns to the nearest focus on the stack",
    Move.RECALL: "it is about something already mentioned",
    Move.NEW: "it opens a new topic",
}


class FocusState:
    """The current focus, the potential focus list and the focus stack, whose top is its end."""

    __slots__ = ("_depths", "current", "potential", "stack")

    def __init__(self, current: Frame | None) -> None:
        self.current = current
        self.potential: dict[Frame, None] = {}
        self.stack: list[Frame] = []
        self._depths: dict[Frame, int] = {}

    def move(self, frame: Frame, mentioned: set[Frame]) -> tuple[Move, int]:
        """The move that would bring the frame into focus, and how far down the stack it is."""
        if frame is self.current:
            return Move.STAY, 0
        if frame in self._depths:
            return Move.RETURN, len(self.stack) - self._depths[frame]
        if frame in self.potential:
            return Move.SHIFT, 0
        return (Move.RECALL if frame in mentioned else Move.NEW), 0

    def links(self, entities: Iterable[Frame]) -> int:
        """How many of a message's entities are potential foci of the message before it."""
        return sum(map(self.potential.__contains__, entities))

    def advance(self, focus: Frame, entities: Iterable[Frame], continues: bool) -> None:
        """Take in a message. One that `continues` a list adds to the potential foci."""
        if focus in self._depths:
            depth = self._depths[focus]
            for closed in self.stack[depth:]:
                del self._depths[closed]
            del self.stack[depth:]
        elif self.current is not None and focus is not self.current:
            self._depths[self.current] = len(self.stack)
            self.stack.append(self.current)
        self.current = focus
        if not continues:
            self.potential = {}
        for entity in entities:
            if entity is not focus:
                self.potential[entity] = None
