"""Why a selected fact is not in the plan."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from igendsl.knowledge.frames import Fact
from igendsl.language import syntax
from igendsl.language.syntax import Call, Expression, Schema
from igendsl.planning.predicates import CompiledPredicate, Gap
from igendsl.planning.progress import PlanProgress


class Unasked(str):
    """The reason for a fact that no step asks for, which tells less than any other."""


def left_out(progress: PlanProgress) -> list[Fact]:
    """The owed facts that are in no tag, and in the name of no entity that the plan mentions."""
    pool = progress.attributes.pool
    facts = [fact for fact in pool.owed() if fact.index not in progress.planned]
    if facts:
        names = filter(None, map(pool.name, progress.in_turn))
        said = {fact.index for name in names for fact in name.facts}
        facts = [fact for fact in facts if fact.index not in said]
    return facts


def stop_reason(schema: Schema, step: Expression) -> str:
    """The reason for all that a schema left when a plain step had nothing to say."""
    call = next(each for each in syntax.walk(step) if isinstance(each, Call))
    return (
        f"schema `{schema.name}` stopped at `{call.name}`{_at(call)}, which had nothing to say; "
        "a `?` after the step lets the schema go on"
    )


def passing_reason(step: syntax.Guarded | syntax.Loop | syntax.SayCategory) -> str:
    """Why a step gave nothing."""
    if isinstance(step, syntax.SayCategory):
        return f"no production of `{step.category.name}` applies"
    if isinstance(step, syntax.Loop):
        return f"the loop has no item for `{step.variable.text}`"
    return "its condition does not hold"


def root_reason(schema: Schema) -> str:
    """The reason when the schema could not start."""
    return f"the record does not fit the parameters of schema `{schema.name}`{_at(schema)}"


def reasons(
    facts: Sequence[Fact],
    schema: Schema,
    predicates: Collection[CompiledPredicate],
    gaps: Iterable[Gap],
    stop: str,
) -> dict[int, str]:
    """A reason for each fact: a missing output, the schema's early end, or no step for it."""
    blocked = {fact.index: gap for gap in gaps for fact in gap.facts}
    return {fact.index: _reason(fact, schema, predicates, blocked, stop) for fact in facts}


def _reason(
    fact: Fact,
    schema: Schema,
    predicates: Collection[CompiledPredicate],
    blocked: Mapping[int, Gap],
    stop: str,
) -> str:
    if gap := blocked.get(fact.index):
        return (
            f"predicate `{gap.predicate.name}` needs `{gap.output.name}`{_at(gap.output)}, "
            "which has no selected value"
        )
    if stop:
        return stop
    if predicate := next((t.predicate for t in predicates if fact.key in t.attributes), None):
        return (
            f"schema `{schema.name}`{_at(schema)} never comes to this value, though predicate "
            f"`{predicate.name}`{_at(predicate)} says a `{fact.attribute}`"
        )
    return Unasked(
        f"no step of schema `{schema.name}`{_at(schema)} says `{fact.data_path}`; "
        "`anything*` at its end says whatever is left"
    )


def _at(node: syntax.Node) -> str:
    return f" ({node.at})" if node.at else ""
