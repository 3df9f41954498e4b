"""Making one record's plan: run the schema, let the chooser pick, and file each message."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from igendsl.knowledge.paths import FrameOrFact
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import (
    ANYTHING,
    Boundary,
    Call,
    SayCategory,
    Schema,
)
from igendsl.planning import reasons
from igendsl.planning.agenda import UNLABELLED, Agenda, AgendaItem
from igendsl.planning.choosing import ONLY, MessageChooser, Option
from igendsl.planning.guards import StepGuards
from igendsl.planning.instances import GivenValues, Instances
from igendsl.planning.joins import Bound
from igendsl.planning.messages import Group, Message, Paragraph
from igendsl.planning.offers import entity_of
from igendsl.planning.ordering import Order
from igendsl.planning.plans import Alternative, Plan, PlanStep
from igendsl.planning.predicates import CompiledPredicate
from igendsl.planning.progress import Instance, PlanProgress, instance
from igendsl.planning.schemata import OpenStep, Routine, SchemaRun, passed_back, passing

Phrasing = Callable[[Message, list[FrameOrFact]], Message | None]
"""Words a `say` message about some nodes. Gives it the tags said, or None if no phrase applies."""

_SUBJECT = "x"
_ANYTHING_TAKES = (syntax.Parameter(_SUBJECT),)


@dataclass(frozen=True, slots=True)
class PlanningRules:
    """A domain's compiled planning statements. `is_closing` tests the name of a tag."""

    chooser: str
    order: Order
    predicates: Mapping[str, CompiledPredicate]
    routines: Mapping[str, Routine]
    guards: StepGuards
    is_closing: Callable[[str], bool]
    _pairs: dict[int, tuple[Call, list[tuple[str, str]]]] = field(default_factory=dict)

    def pairs(self, call: Call) -> list[tuple[str, str]]:
        """The predicate's parameters that a step gives variables for, with those variables."""
        # By identity, as to hash a call costs more than to use it; kept, so that it stays unique.
        known = self._pairs.get(id(call))
        if known is None or known[0] is not call:
            known = self._pairs[id(call)] = call, passing(call, self._parameters(call))
        return known[1]

    def _parameters(self, call: Call) -> tuple[syntax.Parameter, ...]:
        if call.name in self.predicates:
            return self.predicates[call.name].predicate.parameters
        if call.name == ANYTHING:
            return _ANYTHING_TAKES
        hint = did_you_mean(call.name, [*self.predicates, *self.routines])
        message = f"there is no predicate or schema `{call.name}`"
        raise fault("unknown-predicate", message, call.at, hint)


class Assembly:
    """The work on one record."""

    def __init__(
        self, rules: PlanningRules, instances: Instances, trace: bool, phrasing: Phrasing | None
    ) -> None:
        self._phrasing = phrasing
        self._phrases: dict[Instance, Message] = {}
        self._phrased: set[object] = set()
        self._again: dict[int, PlanProgress] = {}
        self._rules = rules
        self._instances = instances
        self._progress = PlanProgress(instances.attributes)
        self._chooser = MessageChooser(
            rules.chooser, rules.order, self._progress, instances, rules.is_closing
        )
        self._agendas: dict[tuple[str, GivenValues, PlanProgress], Agenda] = {}
        self._steps: list[PlanStep] | None = [] if trace else None
        self._paragraphs: list[Paragraph] = []
        self._groups: list[Group] = []
        self._messages: list[Message] = []

    def plan(self, start: Routine) -> Plan:
        starts = list(filter(start.accepts, self._starts(start.schema)))
        stop = "" if starts else reasons.root_reason(start.schema)
        rules, roots = self._rules, self._instances.attributes.pool.record.roots
        phrase_wins = not (rules.order and any(map(rules.order.named, rules.routines)))
        passed = []
        for variables in starts:
            root = next(iter(variables.values()), roots[0])
            walk = SchemaRun(
                start.body, variables, root, rules.routines, rules.guards, self._offer, phrase_wins
            )
            while (step := walk.advance()) is not None:
                if isinstance(step, Boundary):
                    self._close(step.kind)
                else:
                    self._say(step, walk)
            if self._steps is not None:
                passed += [(s.at, reasons.passing_reason(s)) for s in walk.passed_over.values()]
            if walk.stopped is not None and not stop:
                stop = reasons.stop_reason(start.schema, walk.stopped)
        self._close("paragraph")
        unplanned = {}
        if facts := reasons.left_out(self._progress):
            predicates, gaps = self._rules.predicates.values(), self._instances.gaps
            unplanned = reasons.reasons(facts, start.schema, predicates, gaps, stop)
        steps = tuple(self._steps or ())
        return Plan(tuple(self._paragraphs), unplanned, steps, tuple(dict.fromkeys(passed)))

    def _starts(self, schema: Schema) -> list[Bound]:
        """A run for each root; first for those that need no introduction."""
        roots = self._instances.attributes.pool.record.roots
        if not schema.parameters:
            return [{}] if roots else []
        if len(roots) > 1:
            roots = sorted(roots, key=self._instances.unintroduced.__contains__)
        return [{schema.parameters[0].name: root} for root in roots]

    def _offer(
        self, call: Call | SayCategory, variables: Bound, is_repeat: bool
    ) -> list[AgendaItem]:
        if isinstance(call, SayCategory):
            if is_repeat and (id(call), *variables.values()) in self._phrased:
                return []
            return self._phrase(call, variables)
        given: GivenValues = ()
        for name, ours in self._rules.pairs(call):
            if ours in variables:
                given += ((name, variables[ours]),)
        progress = self._progress_of(call) if call.again else self._progress
        agenda = self._agendas.get((call.name, given, progress))
        if agenda is None:
            if compiled := self._rules.predicates.get(call.name):
                instances = self._instances.of(compiled, given)
            else:
                instances = self._instances.of_anything(given[0][1] if given else None)
            if not instances:
                return []
            agenda = Agenda(instances, self._rules.order, progress)
            self._agendas[call.name, given, progress] = agenda
        return agenda.shortlist(self._chooser.state, self._chooser.is_unintroduced)

    def _progress_of(self, call: Call) -> PlanProgress:
        """What counts as said for a step. One with `again` counts only what it said itself."""
        if not call.again:
            return self._progress
        if id(call) not in self._again:
            self._again[id(call)] = PlanProgress(self._instances.attributes)
        return self._again[id(call)]

    def _phrase(self, step: SayCategory, variables: Bound) -> list[AgendaItem]:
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
        return [(0, candidate, UNLABELLED)]

    def _say(self, openings: list[OpenStep], walk: SchemaRun) -> None:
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
            walk.variables = passed_back(opening.variables, self._rules.pairs(call), bindings)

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
