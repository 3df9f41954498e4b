"""A record's plan, and the choices behind it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from igendsl.knowledge.frames import Frame
from igendsl.language.diagnostics import Position
from igendsl.planning.messages import Message, Paragraph


@dataclass(frozen=True, slots=True)
class Alternative:
    """A message that the schema allowed too. `reason` is why the winner beat it."""

    message: Message
    reason: str


@dataclass(frozen=True, slots=True)
class PlanStep:
    """One choice, with the focus state that it was made in. The stack's top is its last item."""

    message: Message
    focus: Frame | None
    potential: tuple[Frame, ...]
    stack: tuple[Frame, ...]
    alternatives: tuple[Alternative, ...]
    reason: str


@dataclass(slots=True)
class Plan:
    """`unplanned` gives a reason for each owed fact that is left out, by its index. Those that
    a condition leaves out on purpose are also in `intended`.

    Only a trace has `steps`, and `passed_over`: each step that gave nothing, and why.
    """

    paragraphs: tuple[Paragraph, ...]
    unplanned: Mapping[int, str] = field(default_factory=dict)
    steps: tuple[PlanStep, ...] = ()
    passed_over: tuple[tuple[Position | None, str], ...] = ()
    intended: frozenset[int] = frozenset()

    @property
    def messages(self) -> list[Message]:
        return [each for paragraph in self.paragraphs for group in paragraph for each in group]
