"""The document planner (Duboue 2005, 5.1): a pool and a schema in, paragraphs of messages out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import (
    ANYTHING,
    Call,
    Predicate,
    Schema,
    Statement,
)
from igendsl.planning.assembling import Assembly, Phrasing, PlanningRules
from igendsl.planning.entities import named_kinds
from igendsl.planning.flat import FlatPlans, reads_values
from igendsl.planning.guards import StepGuards
from igendsl.planning.instances import Instances
from igendsl.planning.ordering import Order
from igendsl.planning.plans import Plan, PlanStep
from igendsl.planning.predicates import CompiledPredicate
from igendsl.planning.schemata import Routine

__all__ = ["DEFAULT_SCHEMA", "Plan", "PlanStep", "Planner", "start_schema"]

DEFAULT_SCHEMA = Schema(ANYTHING, (), (syntax.Steps(syntax.Repeat(Call(ANYTHING), "*")),))


def start_schema(statements: Iterable[Statement], name: str = "") -> Schema | None:
    """The schema of that name; with no name, the first that no other calls and no output is from.

    Failing that, the first of all.
    """
    rules = list(statements)
    schemas = [each for each in rules if isinstance(each, Schema)]
    if name:
        for each in schemas:
            if each.name == name:
                return each
        hint = did_you_mean(name, [each.name for each in schemas])
        raise fault("unknown-schema", f"there is no schema `{name}` to start from", None, hint)
    called = {call.name for each in schemas for call in _calls(each) if call.name != each.name}
    called |= _output_schemas(rules)
    return next((each for each in schemas if each.name not in called), next(iter(schemas), None))


def _output_schemas(statements: Iterable[Statement]) -> set[str]:
    return {each.schema.text for each in statements if isinstance(each, syntax.NamedOutput)}


def _calls(schema: Schema) -> Iterator[Call]:
    return (each for each in syntax.walk(schema) if isinstance(each, Call))


class Planner:
    """A domain's predicates, schemata and `order` statements. The chooser is a setting.

    `has_own_text` is false if all the schemata serve named outputs. `tags` are the keys of those
    that the domain's productions are filed under.
    """

    def __init__(
        self, statements: Iterable[Statement], conditions: Conditions, tags: Iterable[str] = ()
    ) -> None:
        rules = list(statements)
        self._entities = named_kinds(rules, tags)
        schemas = [each for each in rules if isinstance(each, Schema)]
        predicates = [each for each in rules if isinstance(each, Predicate)]
        self._rules = PlanningRules(
            conditions.settings.chooser,
            Order(rules),
            {each.name: CompiledPredicate(each, conditions) for each in predicates},
            {each.name: Routine(each, conditions) for each in schemas},
            StepGuards(schemas, conditions),
            conditions.kinds.get("closing_heading", lambda _: False),
        )
        start = start_schema(rules, conditions.settings.schema) or DEFAULT_SCHEMA
        self.start = Routine(start, conditions)
        if claimed := _output_schemas(rules):
            claimed.update(call.name for each in schemas for call in _calls(each))
        self.has_own_text = bool(conditions.settings.schema) or start.name not in claimed
        self._conditions = conditions
        self._flat = None if reads_values([*schemas, *predicates]) else FlatPlans()

    def plan(
        self, pool: Pool, trace: bool = False, phrasing: Phrasing | None = None, schema: str = ""
    ) -> Plan:
        """The plan for one record's selected facts; with `trace`, each choice too.

        With no `phrasing`, every `say` step is passed over. `schema` names another to start from.
        """
        start = self._rules.routines[schema] if schema else self.start

        def planned(pool: Pool) -> Plan:
            instances = Instances(pool, self._entities)
            return Assembly(self._rules, instances, trace, phrasing).plan(start)

        return (
            planned(pool) if trace or self._flat is None else self._flat.plan(pool, schema, planned)
        )

    def plan_from(self, instances: Instances) -> Plan:
        """The plan for a pool whose instances other plans may have found already."""
        return Assembly(self._rules, instances, False, None).plan(self.start)

    def following(self, schema: Schema, chooser: str) -> Planner:
        """A planner with the same predicates that starts from another schema, with no guards."""
        other = copy(self)
        other.start, other._flat = Routine(schema, self._conditions), None
        other._rules = replace(self._rules, chooser=chooser)
        return other

    def forget(self) -> None:
        """Empty the cache of plans."""
        if self._flat is not None:
            self._flat = FlatPlans()
