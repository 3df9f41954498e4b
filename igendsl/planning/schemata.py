"""Running a schema (Duboue 2005, 5.1): from where it stands, the messages that could come next.

The state of the automaton is what remains to do. It is a linked list, so each alternative carries
its own future at no cost, and a schema that calls itself needs no stack of Python's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.paths import Node
from igendsl.language import syntax
from igendsl.language.syntax import Boundary, Call, Choice, Expression, Repeat, Schema, Series
from igendsl.planning.agenda import Entry
from igendsl.planning.joins import Bound, type_test

MAX_CALLS = 40
"""How many schemata may call one another with no message between; a deeper call says nothing."""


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
    new = {ours: result[name] for name, ours in pairs if name in result and ours not in variables}
    return {**variables, **new} if new else variables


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


@dataclass(frozen=True, slots=True)
class _End:
    """The end of a `?`, of one turn of a `loop`, or of a called schema.

    `variables` are those to go back to, if any; `pairs` say which of them a call may bind.
    """

    variables: Bound | None = None
    loop: Repeat | None = None
    pairs: Sequence[tuple[str, str]] = ()


Todo = tuple[Expression | _End, "Todo"] | None


class Opening(NamedTuple):
    """A step that has something to say, what lies on the way to it, and what would follow it."""

    call: Call
    entries: list[Entry]
    variables: Bound
    todo: Todo
    way: tuple[Boundary | Schema, ...]


class Walk:
    """One run of a schema. `offer` gives what a use of a predicate has left to say.

    `stopped` is the plain step that ended the run early, if one did.
    """

    def __init__(
        self,
        body: Expression,
        variables: Bound,
        routines: Mapping[str, Routine],
        offer: Callable[[Call, Bound], list[Entry]],
    ) -> None:
        self.variables = variables
        self.todo: Todo = (body, None)
        self.stopped: Expression | None = None
        self._routines = routines
        self._offer = offer
        self._openings: list[Opening] = []
        self._called: dict[tuple[str, tuple[tuple[str, Node], ...]], bool] = {}

    def advance(self) -> Boundary | list[Opening] | None:
        """Go on to the next boundary or choice of messages; None at the end.

        After a choice, the caller sets `variables` and `todo` from the opening that it took.
        """
        while self.todo is not None:
            step, self.todo = self.todo
            if isinstance(step, Boundary):
                return step
            if isinstance(step, Series):
                self.todo = _prepended(step.parts, self.todo)
            elif isinstance(step, _End):
                if step.variables is not None:
                    self.variables = passed_back(step.variables, step.pairs, self.variables)
                if step.loop is not None and self._start(step.loop):
                    return self._openings
            elif self._start(step):
                return self._openings
            elif not self._may_skip(step):
                self._abandon(step)
        return None

    def _abandon(self, step: Expression) -> None:
        while self.todo is not None and not isinstance(self.todo[0], _End):
            self.todo = self.todo[1]
        if self.todo is None:
            self.stopped = step

    def _start(self, step: Expression) -> bool:
        self._openings, self._called = [], {}
        return self._open(step, self.variables, self.todo, ())

    def _open(
        self, step: Expression, variables: Bound, todo: Todo, way: tuple[Boundary | Schema, ...]
    ) -> bool:
        """Collect the ways in which the step can begin, and say whether there are any."""
        if isinstance(step, Call):
            if step.name in self._routines:
                return self._call(step, variables, todo, way)
            if entries := self._offer(step, variables):
                self._openings.append(Opening(step, entries, variables, todo, way))
            return bool(entries)
        if isinstance(step, Repeat):
            end = _End() if step.operator == "?" else _End(variables, step)
            return self._open(step.body, variables, (end, todo), way)
        if isinstance(step, Choice):
            opened = [self._open(branch, variables, todo, way) for branch in step.branches]
            return any(opened)
        if isinstance(step, Series):
            rest = _prepended(step.parts, todo)
            for part in step.parts:
                rest = rest and rest[1]
                if isinstance(part, Boundary):
                    way = (*way, part)
                elif self._open(part, variables, rest, way):
                    return True
                elif not self._may_skip(part):
                    break
        return False

    def _call(
        self, call: Call, variables: Bound, todo: Todo, way: tuple[Boundary | Schema, ...]
    ) -> bool:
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

    def _may_skip(self, step: Expression) -> bool:
        """Whether the schema goes on when the step has nothing to say."""
        match step:
            case Call(name):
                return name in self._routines
            case Repeat(body, operator):
                return operator != "+" or self._may_skip(body)
            case Choice(branches):
                return any(map(self._may_skip, branches))
            case Series(parts):
                return all(map(self._may_skip, parts))
        return True


def _prepended(parts: Sequence[Expression], todo: Todo) -> Todo:
    for part in reversed(parts):
        todo = (part, todo)
    return todo
