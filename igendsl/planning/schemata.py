"""Running a schema (Duboue 2005, 5.1): from where it stands, the messages that could come next.

The state of the automaton is what remains to do. It is a linked list, so each alternative carries
its own future at no cost, and a schema that calls itself needs no stack of Python's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.paths import FrameOrFact
from igendsl.language import syntax
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import (
    Boundary,
    Call,
    Choice,
    Expression,
    Guarded,
    Loop,
    Repeat,
    SayCategory,
    Schema,
    Series,
)
from igendsl.planning.agenda import AgendaItem
from igendsl.planning.guards import StepGuards
from igendsl.planning.joins import Bound, type_test

MAX_CALLS = 40
"""How many schemata may call one another with no message between; a deeper call says nothing."""

MAX_TURNS = 200_000
"""How many turns the `for` loops of one run may take. Only loops within loops come near it."""

Passed = tuple[Boundary | Schema, ...]
Offer = Callable[[Call | SayCategory, Bound, bool], list[AgendaItem]]
"""What a step has to say with these variables. The flag: it would begin another turn of a `*`."""


def expression_of(schema: Schema) -> Series:
    """The schema's lines, one after another."""
    return Series(tuple(line.expression for line in schema.body if isinstance(line, syntax.Steps)))


def passing(call: Call, parameters: Sequence[syntax.Parameter]) -> list[tuple[str, str]]:
    """Each parameter that the call gives a variable for, with that variable."""
    names = [each.name for each in parameters]
    positional = [each.variable.text for each in call.arguments if each.parameter is None]
    named = [(a.parameter.text, a.variable.text) for a in call.arguments if a.parameter]
    return [*zip(names, positional, strict=False), *(pair for pair in named if pair[0] in names)]


def passed_back(variables: Bound, pairs: Iterable[tuple[str, str]], result: Bound) -> Bound:
    """The caller's variables, with those that had no value bound to their parameter's."""
    passed = variables
    for name, ours in pairs:
        if ours not in variables and name in result:
            passed = {**passed, ours: result[name]}
    return passed


class Routine:
    """A schema, compiled once for every record."""

    def __init__(self, schema: Schema, conditions: Conditions) -> None:
        self.schema = schema
        self.body = expression_of(schema)
        self._fits = {each.name: type_test(each, conditions) for each in schema.parameters}

    def accepts(self, given: Bound) -> bool:
        required = (each.name for each in self.schema.parameters if each.mode == "required")
        return all(name in given for name in required) and all(
            self._fits[name](node) for name, node in given.items()
        )


@dataclass(slots=True)
class _End:
    """The end of a `?`, of one turn of a `loop`, or of a called schema.

    `variables` are those to go back to, if any; `pairs` say which of them a call may bind.
    """

    variables: Bound | None = None
    loop: Repeat | None = None
    pairs: Sequence[tuple[str, str]] = ()


@dataclass(slots=True)
class _Turns:
    """The turns of a `for` that are still to come: those from `place` on."""

    loop: Loop
    items: Sequence[FrameOrFact]
    place: int


Todo = tuple[Expression | _End | _Turns, "Todo"] | None


@dataclass(slots=True)
class OpenStep:
    """A step that has something to say, what lies on the way to it, and what would follow it."""

    call: Call | SayCategory
    entries: list[AgendaItem]
    variables: Bound
    todo: Todo
    way: Passed


class SchemaRun:
    """One run of a schema for one root.

    `stopped` is the plain step that ended the run early, if one did, and `passed_over` has those
    that gave nothing, by identity. With `phrase_wins`, nothing can put off a `say` step that is
    written first, so the branches after it are not looked at.
    """

    def __init__(
        self,
        body: Expression,
        variables: Bound,
        root: FrameOrFact,
        routines: Mapping[str, Routine],
        guards: StepGuards,
        offer: Offer,
        phrase_wins: bool,
    ) -> None:
        self.variables = variables
        self.todo: Todo = (body, None)
        self.stopped: Expression | None = None
        self.passed_over: dict[int, Guarded | Loop | SayCategory] = {}
        self._turns_taken = 0
        self._root = root
        self._routines = routines
        self._guards = guards
        self._offer = offer
        self._phrase_wins = phrase_wins
        self._is_repeat = False
        self._openings: list[OpenStep] = []
        self._called: dict[tuple[str, tuple[tuple[str, FrameOrFact], ...]], bool] = {}

    def advance(self) -> Boundary | list[OpenStep] | None:
        """Go on to the next boundary or choice of messages; None at the end.

        After a choice, the caller sets `variables` and `todo` from the opening that it took.
        """
        while self.todo is not None:
            step, self.todo = self.todo
            if isinstance(step, _End):
                if step.variables is not None:
                    self.variables = passed_back(step.variables, step.pairs, self.variables)
                if step.loop is not None and self._start(step.loop, is_repeat=True):
                    return self._openings
            elif isinstance(step, Repeat) and step.operator != "+":
                if self._start(step):
                    return self._openings
            elif isinstance(step, Boundary):
                return step
            elif isinstance(step, Series):
                self.todo = _prepended(step.parts, self.todo)
            elif isinstance(step, Guarded):
                if self._holds(step, self.variables):
                    self.todo = step.body, self.todo
            elif isinstance(step, Loop):
                self.todo = self._turns(step, self.variables, self.todo), self.todo
            elif isinstance(step, _Turns):
                if step.place < len(step.items):
                    self.variables, rest = _turn(step, self.variables, self.todo)
                    self.todo = step.loop.body, rest
            elif self._start(step):
                return self._openings
            elif not self._may_skip(step, self.variables):
                self._abandon(step)
        return None

    def _abandon(self, step: Expression) -> None:
        while self.todo is not None and not isinstance(self.todo[0], _End):
            self.todo = self.todo[1]
        if self.todo is None:
            self.stopped = step

    def _start(self, step: Expression, is_repeat: bool = False) -> bool:
        self._openings, self._called, self._is_repeat = [], {}, is_repeat
        return self._open(step, self.variables, self.todo, ())

    def _open(self, step: Expression, variables: Bound, todo: Todo, way: Passed) -> bool:
        """Collect the ways in which the step can begin, and say whether there are any."""
        while isinstance(step, Repeat):
            todo = _END if step.operator == "?" else _End(variables, step), todo
            step = step.body
        if isinstance(step, Call) and step.name in self._routines:
            return self._call(step, variables, todo, way)
        if isinstance(step, (Call, SayCategory)):
            if entries := self._offer(step, variables, self._is_repeat):
                self._openings.append(OpenStep(step, entries, variables, todo, way))
            elif isinstance(step, SayCategory) and not self._is_repeat:
                self.passed_over[id(step)] = step
            return bool(entries)
        if isinstance(step, Choice):
            opened = False
            for branch in step.branches:
                opened |= self._open(branch, variables, todo, way)
                if opened and self._phrase_wins and type(self._openings[0].call) is SayCategory:
                    break
            return opened
        if isinstance(step, Series):
            return self._open_series(step, variables, todo, way)
        if isinstance(step, Guarded):
            holds = self._holds(step, variables)
            return holds and self._open(step.body, variables, todo, way)
        if isinstance(step, Loop):
            items = self._turns(step, variables, todo).items
            turns = (_turn(_Turns(step, items, at), variables, todo) for at in range(len(items)))
            return any(self._open(step.body, inside, rest, way) for inside, rest in turns)
        return False

    def _open_series(self, series: Series, variables: Bound, todo: Todo, way: Passed) -> bool:
        rest = _prepended(series.parts, todo)
        for part in series.parts:
            rest = rest and rest[1]
            if isinstance(part, Guarded):
                if not self._holds(part, variables):
                    continue
                part = part.body
            if isinstance(part, Boundary):
                way = (*way, part)
            elif self._open(part, variables, rest, way):
                return True
            elif not self._may_skip(part, variables):
                break
        return False

    def _call(self, call: Call, variables: Bound, todo: Todo, way: Passed) -> bool:
        routine = self._routines[call.name]
        pairs = passing(call, routine.schema.parameters)
        given = {name: variables[ours] for name, ours in pairs if ours in variables}
        visit = (call.name, tuple(given.items()))
        if visit not in self._called:
            self._called[visit] = False
            if sum(isinstance(each, Schema) for each in way) < MAX_CALLS and routine.accepts(given):
                end, inside = _End(variables, None, pairs), (*way, routine.schema)
                self._called[visit] = self._open(routine.body, given, (end, todo), inside)
        return self._called[visit]

    def _holds(self, step: Guarded, variables: Bound) -> bool:
        if not (holds := self._guards.holds(step, variables, self._root)):
            self.passed_over[id(step)] = step
        return holds

    def _turns(self, loop: Loop, variables: Bound, todo: Todo) -> _Turns:
        """All of a loop's turns. An item whose turn is under way gets no other, so cycles end."""
        items = self._guards.items(loop, variables, self._root)
        while todo is not None:
            outer, todo = todo
            if isinstance(outer, _Turns) and outer.loop is loop:
                items = [each for each in items if each is not outer.items[outer.place - 1]]
        self._turns_taken += len(items)
        if self._turns_taken > MAX_TURNS:
            message = f"the loops here take more than {MAX_TURNS:,} turns for one record"
            raise fault("too-large", message, loop.at, "narrow them with `where` or `first`")
        if not items:
            self.passed_over[id(loop)] = loop
        return _Turns(loop, items, 0)

    def _may_skip(self, step: Expression, variables: Bound) -> bool:
        """Whether the schema goes on when the step has nothing to say."""
        match step:
            case Repeat(body, operator):
                return operator != "+" or self._may_skip(body, variables)
            case Call(name):
                return name in self._routines
            case Choice(branches):
                return any(self._may_skip(each, variables) for each in branches)
            case Series(parts):
                return all(self._may_skip(each, variables) for each in parts)
            case Guarded(body):
                holds = self._holds(step, variables)
                return not holds or self._may_skip(body, variables)
        return True


_END = _End()


def _turn(turns: _Turns, variables: Bound, todo: Todo) -> tuple[Bound, Todo]:
    """The variables of a loop's next turn, and what follows its body."""
    inside = {**variables, turns.loop.variable.text: turns.items[turns.place]}
    return inside, (_End(variables), (_Turns(turns.loop, turns.items, turns.place + 1), todo))


def _prepended(parts: Sequence[Expression], todo: Todo) -> Todo:
    for part in reversed(parts):
        todo = (part, todo)
    return todo
