"""The document planner (Duboue 2005, 5.1): a pool and a schema in, paragraphs of messages out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.paths import Node, frame_of
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import ANYTHING, Boundary, Call, Predicate, Schema, Statement
from igendsl.planning import reasons
from igendsl.planning.agenda import Agenda, Entry
from igendsl.planning.attributes import Attributes
from igendsl.planning.choosing import ONLY, Chooser, Option
from igendsl.planning.graphs import needing_introduction
from igendsl.planning.joins import Bound, Index
from igendsl.planning.messages import Group, Message, Paragraph
from igendsl.planning.ordering import Order
from igendsl.planning.predicates import Gap, Template, anything, by_frame
from igendsl.planning.progress import Instance, Progress
from igendsl.planning.schemata import Opening, Routine, Walk, passed_back, passing

DEFAULT_SCHEMA = Schema(ANYTHING, (), (syntax.Steps(syntax.Repeat(Call(ANYTHING), "*")),))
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
    """The schema of that name, or with no name the first one that no other calls."""
    schemas = [each for each in statements if isinstance(each, Schema)]
    if name:
        for each in schemas:
            if each.name == name:
                return each
        hint = did_you_mean(name, [each.name for each in schemas])
        raise fault("unknown-schema", f"there is no schema `{name}` to start from", None, hint)
    called = {call.name for each in schemas for call in _calls(each) if call.name != each.name}
    return next((each for each in schemas if each.name not in called), next(iter(schemas), None))


def _calls(schema: Schema) -> Iterator[Call]:
    return (each for each in syntax.walk(schema) if isinstance(each, Call))


class Planner:
    """A domain's predicates, schemata and `order` statements. The chooser is a setting."""

    def __init__(self, statements: Iterable[Statement], conditions: Conditions) -> None:
        rules = list(statements)
        self.chooser = conditions.settings.chooser
        self.order = Order(rules)
        self.templates = {
            each.name: Template(each, conditions) for each in rules if isinstance(each, Predicate)
        }
        self.routines = {
            each.name: Routine(each, conditions) for each in rules if isinstance(each, Schema)
        }
        start = start_schema(rules, conditions.settings.schema)
        self.start = Routine(start or DEFAULT_SCHEMA, conditions)
        self._pairs: dict[int, list[tuple[str, str]]] = {}
        for routine in (self.start, *self.routines.values()):
            for call in _calls(routine.schema):
                if call.name not in self.routines:
                    self._pairs[id(call)] = passing(call, self._parameters(call))

    def plan(self, pool: Pool, trace: bool = False) -> Plan:
        """The plan for one record's selected facts; with `trace`, each choice too."""
        return _Planning(self, pool, trace).plan()

    def pairs(self, call: Call) -> list[tuple[str, str]]:
        """The parameters that a step of one of the schemata passes its variables as."""
        return self._pairs[id(call)]

    def _parameters(self, call: Call) -> tuple[syntax.Parameter, ...]:
        if call.name in self.templates:
            return self.templates[call.name].predicate.parameters
        if call.name == ANYTHING:
            return _ANYTHING_TAKES
        hint = did_you_mean(call.name, [*self.templates, *self.routines])
        message = f"there is no predicate or schema `{call.name}`"
        raise fault("unknown-predicate", message, call.at, hint)


class _Planning:
    """The work on one record."""

    def __init__(self, planner: Planner, pool: Pool, trace: bool) -> None:
        self._planner = planner
        self._attributes = Attributes(pool)
        self._progress = Progress(self._attributes)
        unintroduced = needing_introduction(self._attributes)
        self._chooser = Chooser(planner.chooser, planner.order, self._progress, unintroduced)
        self._index = Index(pool.record)
        self._agendas: dict[tuple[str, tuple[tuple[str, Node], ...]], Agenda] = {}
        self._about: dict[Frame, list[Instance]] | None = None
        self._gaps: list[Gap] = []
        self._steps: list[PlanStep] | None = [] if trace else None
        self._paragraphs: list[Paragraph] = []
        self._groups: list[Group] = []
        self._messages: list[Message] = []

    def plan(self) -> Plan:
        start = self._planner.start
        starts = list(filter(start.accepts, self._starts(start.schema)))
        stop = "" if starts else reasons.root_reason(start.schema)
        for variables in starts:
            walk = Walk(start.body, variables, self._planner.routines, self._offer)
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
            predicates = [each.predicate for each in self._planner.templates.values()]
            unplanned = reasons.reasons(facts, start.schema, predicates, self._gaps, stop)
        return Plan(tuple(self._paragraphs), unplanned, tuple(self._steps or ()))

    def _starts(self, schema: Schema) -> list[Bound]:
        """A run for each root; first for those that need no introduction."""
        if not schema.parameters:
            return [{}]
        roots = sorted(self._index.record.roots, key=self._chooser.unintroduced.__contains__)
        return [{schema.parameters[0].name: root} for root in roots]

    def _offer(self, call: Call, variables: Bound) -> list[Entry]:
        pairs = self._planner.pairs(call)
        given = tuple([(name, variables[ours]) for name, ours in pairs if ours in variables])
        agenda = self._agendas.get((call.name, given))
        if agenda is None:
            instances = self._instances(call.name, dict(given))
            agenda = Agenda(instances, self._planner.order, self._progress)
            self._agendas[call.name, given] = agenda
        return agenda.shortlist(self._chooser.state, self._chooser.unintroduced)

    def _instances(self, name: str, given: Bound) -> list[Instance]:
        if template := self._planner.templates.get(name):
            return template.instances(given, self._attributes, self._index, self._gaps)
        if not given:
            return anything(self._attributes)
        if self._about is None:
            self._about = by_frame(anything(self._attributes))
        frame = frame_of(given[_SUBJECT])
        return self._about.get(frame, []) if frame else []

    def _say(self, openings: list[Opening], walk: Walk) -> None:
        options = self._chooser.options(openings)
        losses: dict[Option, str] | None = None if self._steps is None else {}
        winner = self._chooser.choose(options, losses)
        message = self._message(winner)
        if self._steps is not None and losses is not None:
            self._steps.append(self._step(message, losses))
        self._chooser.take(winner, message.tags)
        opening = winner.opening
        for each in opening.way:
            if isinstance(each, Boundary):
                self._close(each.kind)
        self._messages.append(message)
        bindings = winner.instance.bindings or {_SUBJECT: winner.focus}
        walk.variables = passed_back(opening.variables, self._planner.pairs(opening.call), bindings)
        walk.todo = opening.todo

    def _message(self, option: Option) -> Message:
        tags = self._progress.tags(option.instance)
        return Message(option.instance.predicate, option.focus, tags, option.opening.call.at)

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
