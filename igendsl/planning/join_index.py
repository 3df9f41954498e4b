"""Following a `where` equality through one record, from the side that is bound to the other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from igendsl.knowledge.frames import Record
from igendsl.knowledge.paths import FrameOrFact, Walk, frame_of
from igendsl.language.syntax import Step, key


@dataclass(frozen=True, slots=True, eq=False)
class EqualitySide:
    """One side of an equality: a variable, the way from it, and the way back."""

    variable: str
    steps: tuple[Step, ...]
    forwards: Walk
    backwards: Walk
    identity: Callable[[FrameOrFact], object]


class JoinIndex:
    """What the joins have looked up in one record, so that nothing is walked twice."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._ends: dict[tuple[EqualitySide, FrameOrFact], set[object]] = {}
        self._joined: dict[tuple[EqualitySide, FrameOrFact], Sequence[FrameOrFact]] = {}
        self._values: dict[tuple[str, object], list[FrameOrFact]] | None = None

    def ends(self, side: EqualitySide, start: FrameOrFact) -> set[object]:
        """What `=` compares at the end of the side's path."""
        if (side, start) not in self._ends:
            self._ends[side, start] = set(map(side.identity, side.forwards(start)))
        return self._ends[side, start]

    def join(
        self, known: EqualitySide, start: FrameOrFact, other: EqualitySide
    ) -> Sequence[FrameOrFact]:
        """The values of the other side's variable that make the two sides equal."""
        if not other.steps and len(known.steps) < 2:
            return known.forwards(start)
        if (known, start) not in self._joined:
            ends = known.forwards(start)
            if other.steps:
                equals = (each for end in ends for each in self._equals(end, other))
                ends = list({node: None for each in equals for node in other.backwards(each)})
            self._joined[known, start] = ends
        return self._joined[known, start]

    def _equals(self, end: FrameOrFact, side: EqualitySide) -> Sequence[FrameOrFact]:
        if (frame := frame_of(end)) is not None:
            return (end, frame.origin) if frame.origin else (end,)
        if self._values is None:
            self._values = {}
            for fact in self.record.facts:
                if fact.target is None:
                    self._values.setdefault((fact.key, side.identity(fact)), []).append(fact)
        return self._values.get((key(side.steps[-1].name), side.identity(end)), ())
