"""A record after its `let` statements have run."""

from __future__ import annotations

from dataclasses import dataclass, field

from igendsl.knowledge.frames import Fact, Record
from igendsl.knowledge.notes import Note


@dataclass(eq=False, slots=True)
class ComputedRecord(Record):
    """Its computed facts follow those of the input. `notes` say which could not be worked out.

    A computed link that a selection rule follows leads to a copy of its item, whose facts then have
    paths and tags of their own. `originals` gives the fact that each of those is a copy of.
    """

    originals: dict[Fact, Fact] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
