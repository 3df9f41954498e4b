"""A record after its `let` statements have run."""

from __future__ import annotations

from dataclasses import dataclass, field

from igendsl.knowledge.data import Datum
from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.notes import Note
from igendsl.language.syntax import Operand

NEW = -1
"""The index of a frame or a fact that a function has made, until a `let` puts it in a record."""

Borrowed = dict[Operand, tuple[str, ...]]


@dataclass(eq=False, slots=True)
class ComputedRecord(Record):
    """Its computed facts follow those of the input. `notes` say which could not be worked out.

    A computed link that a selection rule follows leads to a copy of its item, whose facts then have
    paths and tags of their own. `originals` gives the fact that each of those is a copy of.
    `borrowed` shows, by a `let`'s number and frame, what its parts took from other rows.
    """

    originals: dict[Fact, Fact] = field(default_factory=dict)
    borrowed: dict[tuple[int, Frame], Borrowed] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def fact_of(datum: Datum, subject: Frame, name: str, filed: str) -> Fact:
    """A new computed fact whose value is the datum. `filed` is the key of its attribute."""
    if isinstance(datum, Frame):
        return Fact(NEW, subject, name, filed, datum.label or datum.id or "", datum, None, True)
    source = datum.source or datum if isinstance(datum, Fact) else None
    return Fact(NEW, subject, name, filed, datum.text, datum.target, datum.value, True, source)
