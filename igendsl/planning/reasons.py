"""Why a selected fact is not in the plan."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from igendsl.knowledge.frames import Fact
from igendsl.language import syntax
from igendsl.language.syntax import Call, Expression, Predicate, Schema, key
from igendsl.planning.predicates import Gap
from igendsl.planning.progress import Progress


def left_out(progress: Progress) -> list[Fact]:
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


def root_reason(schema: Schema) -> str:
    """The reason when the schema could not start."""
    return f"the record does not fit the parameters of schema `{schema.name}`{_at(schema)}"


def reasons(
    facts: Sequence[Fact],
    schema: Schema,
    predicates: Iterable[Predicate],
    gaps: Iterable[Gap],
    stop: str,
) -> dict[int, str]:
    """A reason for each fact: a missing output, the schema's early end, or no step for it."""
    blocked = {fact.index: gap for gap in gaps for fact in gap.facts}
    sayers = _sayers(predicates)
    return {fact.index: _reason(fact, schema, sayers, blocked, stop) for fact in facts}


def _reason(
    fact: Fact,
    schema: Schema,
    sayers: Mapping[str, Predicate],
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
    if predicate := sayers.get(fact.key):
        return (
            f"schema `{schema.name}`{_at(schema)} never comes to this value, though predicate "
            f"`{predicate.name}`{_at(predicate)} says a `{fact.attribute}`"
        )
    return (
        f"no step of schema `{schema.name}`{_at(schema)} says `{fact.data_path}`; "
        "`anything*` at its end says whatever is left"
    )


def _sayers(predicates: Iterable[Predicate]) -> dict[str, Predicate]:
    """The first predicate that outputs each attribute, by key."""
    found: dict[str, Predicate] = {}
    for predicate in predicates:
        for line in syntax.walk(predicate):
            if isinstance(line, syntax.Output | syntax.Say):
                for path in line.paths if isinstance(line, syntax.Say) else (line.path,):
                    found.setdefault(key(path.steps[-1].name), predicate)
    return found


def _at(node: syntax.Node) -> str:
    return f" ({node.at})" if node.at else ""
