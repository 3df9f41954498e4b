"""What the chart hands to finishing: the productions that make a sentence, and what they bind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.language.syntax import Item, Production, Slot, key
from igendsl.planning.messages import Tag

SlotKey = tuple[str, tuple[str, ...]]


def slot_key(slot: Slot) -> SlotKey:
    """What two uses of one tag in a production have in common: its name and its variables."""
    return key(slot.name), tuple(argument.text for argument in slot.arguments)


@dataclass(slots=True, eq=False)
class Derivation:
    """One use of a production. It holds no value, so one serves every input of the same shape.

    `items` are the production's with its optional parts and alternatives resolved: a `Bracket`
    that remains has one branch. `tags` has the place in `Sentence.tags` of each tag consumed,
    printed or not, and `entities` the place in `Sentence.entities` of each variable. `children`
    has an entry for each `Category` or `Listing` among the items, from left to right: the one
    phrase of a category, or all of a listing's. Finishing keeps its own work in `script`.
    """

    production: Production
    items: tuple[Item, ...]
    tags: Mapping[SlotKey, int]
    entities: Mapping[str, int]
    children: Sequence[Sequence[Derivation]] = ()
    script: Any = field(default=None, repr=False)


class Sentence(NamedTuple):
    """A derivation, with the tags and entities of one record that its numbers stand for."""

    derivation: Derivation
    tags: Sequence[Tag]
    entities: Sequence[Frame]
