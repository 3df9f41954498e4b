"""The document planner (Duboue 2005, 5.1): a pool and a schema in, paragraphs of messages out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.paths import Node
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import (
    ANYTHING,
    Boundary,
    Call,
    Predicate,
    SayCategory,
    Schema,
    Statement,
)
from igendsl.planning import reasons
from igendsl.planning.agenda import Agenda, Entry
from igendsl.planning.attributes import attribute_tags
from igendsl.planning.choosing import ONLY, Chooser, Option
from igendsl.planning.entities import entity_attributes
from igendsl.planning.guards import Guards
from igendsl.planning.instances import Given, Instances
from igendsl.planning.joins import Bound
from igendsl.planning.messages import Group, Message, Paragraph
from igendsl.planning.offers import entity_of
from igendsl.planning.ordering import Order
from igendsl.planning.predicates import Template
from igendsl.planning.progress import Instance, Progress, instance
from igendsl.planning.schemata import Opening, Routine, SchemaRun, passed_back, passing

DEFAULT_SCHEMA = Schema(ANYTHING, (), (syntax.Steps(syntax.Repeat(Call(ANYTHING), "*")),))
MAX_MESSAGES = 200_000
"""How long a plan may be. Only loops within loops come near it."""

Phrasing = Callable[[Message, list[Node]], Message | None]
"""Words a `say` message about some nodes. Gives it the tags said, or None if no phrase applies."""

_SUBJECT = "x"
_ANYTHING_TAKES = (syntax.Parameter(_SUBJECT),)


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


@dataclass(frozen=True, slots=True)
class Plan:
    """`unplanned` gives a reason for each owed fact that is left out, by its index."""

    paragraphs: tuple[Paragraph, ...]
    unplanned: Mapping[int, str] = field(default_factory=dict)
    steps: tuple[PlanStep, ...] = ()

    @property
    def messages(self) -> list[Message]:
        return [each for paragraph in self.paragraphs for group in paragraph for each in group]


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
        self._entities = entity_attributes(rules, tags)
        self.chooser = conditions.settings.chooser
        self.order = Order(rules)
        self.templates = {
            each.name: Template(each, conditions) for each in rules if isinstance(each, Predicate)
        }
        self.routines = {
            each.name: Routine(each, conditions) for each in rules if isinstance(each, Schema)
        }
        start = start_schema(rules, conditions.settings.schema) or DEFAULT_SCHEMA
        self.start = Routine(start, conditions)
        claimed = _output_schemas(rules)
        if claimed:
            claimed.update(c.name for r in self.routines.values() for c in _calls(r.schema))
        self.has_own_text = bool(conditions.settings.schema) or start.name not in claimed
        self.guards = Guards([each.schema for each in self.routines.values()], conditions)
        self._conditions = conditions
        self._pairs: dict[int, tuple[Call, list[tuple[str, str]]]] = {}
        self._lists_attributes = start is DEFAULT_SCHEMA and not self.order

    def plan(
        self, pool: Pool, trace: bool = False, phrasing: Phrasing | None = None, schema: str = ""
    ) -> Plan:
        """The plan for one record's selected facts; with `trace`, each choice too.

        With no `phrasing`, every `say` step is passed over. `schema` names another to start from.
        """
        if self._lists_attributes and not trace and len(pool.record.frames) == 1:
            return _listed(pool)
        start = self.routines[schema] if schema else self.start
        return _Planning(self, Instances(pool, self._entities), trace, phrasing).plan(start)

    def plan_from(self, instances: Instances, trace: bool = False) -> Plan:
        """The plan for a pool whose instances other plans may have found already."""
        return _Planning(self, instances, trace, None).plan(self.start)

    def following(self, schema: Schema, chooser: str) -> Planner:
        """A planner with the same predicates that starts from another schema."""
        other = copy(self)
        other.start, other.chooser = Routine(schema, self._conditions), chooser
        other.guards = Guards(
            [schema, *(r.schema for r in self.routines.values())], self._conditions
        )
        other._lists_attributes = False
        return other

    def pairs(self, call: Call) -> list[tuple[str, str]]:
        """The predicate's parameters that a step gives variables for, with those variables."""
        # By identity, as to hash a call costs more than to use it; kept, so that it stays unique.
        known = self._pairs.get(id(call))
        if known is None or known[0] is not call:
            known = self._pairs[id(call)] = call, passing(call, self._parameters(call))
        return known[1]

    def _parameters(self, call: Call) -> tuple[syntax.Parameter, ...]:
        if call.name in self.templates:
            return self.templates[call.name].predicate.parameters
        if call.name == ANYTHING:
            return _ANYTHING_TAKES
        hint = did_you_mean(call.name, [*self.templates, *self.routines])
        message = f"there is no predicate or schema `{call.name}`"
        raise fault("unknown-predicate", message, call.at, hint)


def _listed(pool: Pool) -> Plan:
    """`anything*` on a flat record with no `order`: every chooser keeps the record's order."""
    messages = tuple([Message(ANYTHING, tag.subject, (tag,)) for tag in attribute_tags(pool)])
    return Plan(((messages,),) if messages else ())


class _Planning:
    """The work on one record."""

    def __init__(
        self, planner: Planner, instances: Instances, trace: bool, phrasing: Phrasing | None
    ) -> None:
        self._phrasing = phrasing
        self._phrases: dict[Instance, Message] = {}
        self._phrased: set[object] = set()
        self._again: dict[int, Progress] = {}
        self._count = 0
        self._planner = planner
        self._instances = instances
        self._progress = Progress(instances.attributes)
        unintroduced = set(instances.unintroduced)
        self._chooser = Chooser(planner.chooser, planner.order, self._progress, unintroduced)
        self._agendas: dict[tuple[str, Given, Progress], Agenda] = {}
        self._steps: list[PlanStep] | None = [] if trace else None
        self._paragraphs: list[Paragraph] = []
        self._groups: list[Group] = []
        self._messages: list[Message] = []

    def plan(self, start: Routine) -> Plan:
        starts = list(filter(start.accepts, self._starts(start.schema)))
        stop = "" if starts else reasons.root_reason(start.schema)
        planner, roots = self._planner, self._instances.attributes.pool.record.roots
        for variables in starts:
            root = next(iter(variables.values()), roots[0])
            walk = SchemaRun(
                start.body, variables, root, planner.routines, planner.guards, self._offer
            )
            while (step := walk.advance()) is not None:
                if isinstance(step, Boundary):
                    self._close(step.kind)
                else:
                    self._say(step, walk)
            if walk.stopped is not None and not stop:
                stop = reasons.stop_reason(start.schema, walk.stopped)
        self._close("paragraph")
        unplanned = {}
        if facts := reasons.left_out(self._progress):
            templates, gaps = self._planner.templates.values(), self._instances.gaps
            unplanned = reasons.reasons(facts, start.schema, templates, gaps, stop)
        return Plan(tuple(self._paragraphs), unplanned, tuple(self._steps or ()))

    def _starts(self, schema: Schema) -> list[Bound]:
        """A run for each root; first for those that need no introduction."""
        roots = self._instances.attributes.pool.record.roots
        if not schema.parameters:
            return [{}] if roots else []
        in_turn = sorted(roots, key=self._instances.unintroduced.__contains__)
        return [{schema.parameters[0].name: root} for root in in_turn]

    def _offer(self, call: Call | SayCategory, variables: Bound, is_repeat: bool) -> list[Entry]:
        if isinstance(call, SayCategory):
            if is_repeat and (id(call), *variables.values()) in self._phrased:
                return []
            return self._phrase(call, variables)
        pairs = self._planner.pairs(call)
        given = tuple([(name, variables[ours]) for name, ours in pairs if ours in variables])
        progress = self._progress_of(call)
        agenda = self._agendas.get((call.name, given, progress))
        if agenda is None:
            if template := self._planner.templates.get(call.name):
                instances = self._instances.of(template, given)
            else:
                instances = self._instances.of_anything(given[0][1] if given else None)
            if not instances:
                return []
            agenda = Agenda(instances, self._planner.order, progress)
            self._agendas[call.name, given, progress] = agenda
        return agenda.shortlist(self._chooser.state, self._chooser.unintroduced)

    def _progress_of(self, call: Call) -> Progress:
        """What counts as said for a step. One with `again` counts only what it said itself."""
        if not call.again:
            return self._progress
        if id(call) not in self._again:
            self._again[id(call)] = Progress(self._instances.attributes)
        return self._again[id(call)]

    def _phrase(self, step: SayCategory, variables: Bound) -> list[Entry]:
        """The phrase of a `say` step, if a production applies and its variables have values."""
        name, names = step.category.name, [each.text for each in step.category.arguments]
        if self._phrasing is None or not all(each in variables for each in names):
            return []
        nodes = [variables[each] for each in names]
        entities = tuple(map(entity_of, nodes))
        focus = entities[0] if entities else self._instances.attributes.pool.record.roots[0]
        message = self._phrasing(Message(name, focus, (), step.at, name, entities), nodes)
        if message is None:
            return []
        candidate = instance(name, [(tag, "required") for tag in message.tags], (focus,), variables)
        self._phrases[candidate] = message
        return [Entry(0, candidate, self._planner.order.label(candidate))]

    def _say(self, openings: list[Opening], walk: SchemaRun) -> None:
        options = self._chooser.options(openings)
        losses: dict[Option, str] | None = None if self._steps is None else {}
        winner = self._chooser.choose(options, losses)
        message = self._message(winner)
        if self._steps is not None and losses is not None:
            self._steps.append(self._step(message, losses))
        self._chooser.take(winner, message.tags)
        opening, call = winner.opening, winner.opening.call
        for each in opening.way:
            if isinstance(each, Boundary):
                self._close(each.kind)
        walk.todo, walk.variables = opening.todo, opening.variables
        if isinstance(call, SayCategory):
            self._close("sentence")
            self._groups.append((message,))
            self._phrased.add((id(call), *opening.variables.values()))
        else:
            self._messages.append(message)
            if call.again:
                self._progress_of(call).add(winner.focus, message.tags)
            bindings = winner.instance.bindings or {_SUBJECT: winner.focus}
            walk.variables = passed_back(opening.variables, self._planner.pairs(call), bindings)
        self._count += 1
        if self._count > MAX_MESSAGES:
            problem = f"this step is reached after {MAX_MESSAGES:,} messages about one record"
            raise fault("too-large", problem, call.at, "limit the loops around it with `first`")

    def _message(self, option: Option) -> Message:
        call = option.opening.call
        if isinstance(call, SayCategory):
            return self._phrases[option.instance]
        tags = self._progress_of(call).tags(option.instance)
        return Message(option.instance.predicate, option.focus, tags, call.at)

    def _step(self, message: Message, losses: dict[Option, str]) -> PlanStep:
        """The runner-up comes first, and why it lost is why the winner won."""
        state = self._chooser.state
        rounds = {reason: -turn for turn, reason in enumerate(losses.values())}
        closest = sorted(losses.items(), key=lambda loss: rounds[loss[1]])
        others = tuple(Alternative(self._message(option), reason) for option, reason in closest)
        reason = others[0].reason if others else ONLY
        potential, stack = tuple(state.potential), tuple(state.stack)
        return PlanStep(message, state.current, potential, stack, others, reason)

    def _close(self, kind: str) -> None:
        if self._messages:
            self._groups.append(tuple(self._messages))
            self._messages = []
        if kind == "paragraph" and self._groups:
            self._paragraphs.append(tuple(self._groups))
            self._groups = []
