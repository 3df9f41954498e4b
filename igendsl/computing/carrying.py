"""What a row takes with it from the pass over the whole table, as plain data that pickles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from igendsl.knowledge.computed import NEW
from igendsl.knowledge.data import Atom, Datum, Undecided
from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.paths import top_of
from igendsl.knowledge.values import Value
from igendsl.language.syntax import key


class PackedValue(NamedTuple):
    text: str
    value: Value | None


class Address(NamedTuple):
    """A frame of the row itself: one that the input gave, then each computed link and place."""

    start: int
    steps: tuple[tuple[str, int], ...]


class Snapshot(NamedTuple):
    """A frame of another row, first, and the others of that row that it leads to.

    Each is a label, its types, and its facts: an attribute, and a value or a frame's place here.
    """

    frames: tuple[tuple[str | None, tuple[str, ...], list[tuple[str, PackedValue | int]]], ...]


Packed = PackedValue | Address | Snapshot


class CarriedLet(NamedTuple):
    """The values of one `let` on one frame, and as text those of its parts that see other rows."""

    values: tuple[Packed, ...] | Undecided = ()
    parts: tuple[tuple[str, ...], ...] = ()


Carried = dict[tuple[int, Address], CarriedLet]
"""The values in one row of each `let` that looks at other rows, by its number and its frame."""


class Packer:
    """Rows that name one frame share its snapshot."""

    def __init__(self) -> None:
        self._snapshots: dict[Frame, Snapshot] = {}

    def pack(self, fact: Fact, roots: Sequence[Frame]) -> Packed:
        frame = fact.target
        if frame is None:
            return PackedValue(fact.text, fact.value)
        if top_of(frame) in roots and frame.parent is not fact:
            return address(frame)
        if frame not in self._snapshots:
            self._snapshots[frame] = _snapshot(frame)
        return self._snapshots[frame]


def address(frame: Frame) -> Address:
    steps = []
    while (link := frame.parent) is not None and link.computed:
        steps.append((link.key, link.subject.facts[link.key].index(link)))
        frame = link.subject
    return Address(frame.index, tuple(reversed(steps)))


def _snapshot(start: Frame) -> Snapshot:
    """A link on to a third row is kept as the mark of an undecided value."""
    top, frames, places, packed = top_of(start), [start], {start: 0}, []
    for frame in frames:
        held: list[tuple[str, PackedValue | int]] = []
        for fact in (each for facts in frame.facts.values() for each in facts):
            if fact.target is None:
                held.append((fact.attribute, PackedValue(fact.text, fact.value)))
            elif top_of(fact.target) is not top:
                held.append((fact.attribute, PackedValue(fact.target.label or "", None)))
            else:
                if places.setdefault(fact.target, len(frames)) == len(frames):
                    frames.append(fact.target)
                held.append((fact.attribute, places[fact.target]))
        packed.append((frame.label, frame.types, held))
    return Snapshot(tuple(packed))


def unpack(packed: Packed, record: Record) -> Datum:
    if isinstance(packed, PackedValue):
        return Atom(packed.value, packed.text)
    if isinstance(packed, Address):
        frame = record.frames[packed.start]
        for name, place in packed.steps:
            frame = frame.facts[name][place].target or frame
        return frame
    frames = [Frame(NEW, None, label, types) for label, types, _ in packed.frames]
    for frame, (_, _, held) in zip(frames, packed.frames, strict=True):
        for name, what in held:
            fact = Fact(NEW, frame, name, key(name), "", computed=True)
            if isinstance(what, PackedValue):
                fact.text, fact.value = what
            else:
                fact.target, fact.text = frames[what], frames[what].label or ""
            frame.facts.setdefault(fact.key, []).append(fact)
    return frames[0]
