"""The choices of the planner, as a report."""

from __future__ import annotations

from dataclasses import dataclass

from igendsl.knowledge.pool import Pool
from igendsl.planning.messages import Message
from igendsl.planning.plans import Plan, PlanStep
from igendsl.review.tracing import called, spelled_tag


@dataclass(frozen=True, slots=True)
class OfferedMessage:
    """A message that a step of the schema (`at`) offered, and why it won or lost."""

    predicate: str
    about: str
    tags: tuple[str, ...]
    at: str
    defined_at: str
    reason: str


@dataclass(frozen=True, slots=True)
class PlanChoice:
    """One step of planning, and the focus state before it. The stack's top is its last item."""

    chosen: OfferedMessage
    focus: str | None
    potential_focus: tuple[str, ...]
    focus_stack: tuple[str, ...]
    alternatives: tuple[OfferedMessage, ...]


@dataclass(frozen=True, slots=True)
class PassedStep:
    """A step of a schema that said nothing, and why."""

    at: str
    reason: str


def passed_steps(plan: Plan) -> tuple[PassedStep, ...]:
    return tuple(PassedStep(str(at or ""), reason) for at, reason in plan.passed_over)


def choice(step: PlanStep, predicates: dict[str, str], pool: Pool) -> PlanChoice:
    def candidate(message: Message, reason: str) -> OfferedMessage:
        about, tags = (
            called(message.focus, pool),
            tuple(spelled_tag(tag, pool) for tag in message.tags),
        )
        defined = predicates.get(message.predicate, "")
        name = f"say {message.category}" if message.category else message.predicate
        return OfferedMessage(name, about, tags, str(message.at or ""), defined, reason)

    return PlanChoice(
        candidate(step.message, step.reason),
        called(step.focus, pool) if step.focus else None,
        tuple(called(each, pool) for each in step.potential),
        tuple(called(each, pool) for each in step.stack),
        tuple(candidate(each.message, each.reason) for each in step.alternatives),
    )
