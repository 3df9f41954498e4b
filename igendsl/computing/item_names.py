"""Whether an item that a `let` gives is an entity, or just some values of the record."""

from __future__ import annotations

from functools import cached_property

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.naming import EntityName, Names
from igendsl.language.program import Program, slots
from igendsl.language.syntax import key


class ItemNames(Names):
    """A computed item has no name of its own where a production takes that name as a tag.

    A fact that names an entity has no tag, so `$best.name(x)` would otherwise never match.
    """

    def __init__(self, program: Program, conditions: Conditions) -> None:
        super().__init__(program.statements, conditions)
        self._program = program

    def full(self, frame: Frame, hidden: frozenset[int] = frozenset()) -> EntityName | None:
        name = super().full(frame, hidden)
        if name is None or frame.parent is None or not frame.parent.computed:
            return name
        return None if any(key(fact.data_path) in self._tags for fact in name.facts) else name

    @cached_property
    def _tags(self) -> frozenset[str]:
        productions = (entry.production for entry in self._program.entries())
        return frozenset(key(slot.name) for each in productions for slot in slots(each))
