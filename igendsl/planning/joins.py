"""Binding a predicate's variables (Duboue 2005, 5.1).

The thesis tries every frame for every variable. Here each `where` equality between two paths is a
join: from the side that is bound, forwards to the shared value, then backwards to the other
variable. The join with the fewest results goes first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from igendsl.knowledge.absence import entity_test
from igendsl.knowledge.conditions import KINDS, VALUE, Conditions, Test
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import FrameOrFact, frame_of, walker
from igendsl.language import syntax
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import Parameter, Path, Predicate, Step
from igendsl.planning.join_index import EqualitySide, JoinIndex

MAX_BINDINGS = 300_000
"""How many bindings one use of a predicate may try. Only unrelated variables come near it."""

Bound = Mapping[str, FrameOrFact]


@dataclass(frozen=True, slots=True, eq=False)
class _Constraint:
    """`equalities` are there if the condition is one, or several joined by `or`."""

    variables: frozenset[str]
    test: Test
    equalities: Sequence[tuple[EqualitySide, EqualitySide]]


_Pairs = Sequence[tuple[EqualitySide, EqualitySide]]
"""Equalities, each as the side whose variable is bound and the side that it leads to."""


@dataclass(frozen=True, slots=True, eq=False)
class _Move:
    """A way to bind one more variable: by some joins, or with none by trying every frame.

    `checks` are the constraints that can then be tested, and `rest` the variables that are left.
    """

    name: str
    joins: _Pairs
    checks: Sequence[_Constraint]
    rest: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class _Start:
    """What is to be done when certain variables are given: what to test, and what to bind."""

    typed: Sequence[tuple[str, Callable[[FrameOrFact], bool]]]
    checks: Sequence[_Constraint]
    free: tuple[str, ...]
    optional: tuple[str, ...]


def type_test(parameter: Parameter, conditions: Conditions) -> Callable[[FrameOrFact], bool]:
    """Whether a node may be the parameter's value. What has no type fits any declared one."""
    if parameter.type is None:
        return lambda node: True
    condition = syntax.IsA(Path.of(VALUE), parameter.type)
    test = conditions.test(condition, {VALUE})
    if parameter.type.text in KINDS:
        return lambda node: test({VALUE: (node,)})
    if not conditions.is_only_stated(parameter.type.text):
        return lambda node: not ((of := frame_of(node)) and of.types) or test({VALUE: (node,)})
    is_typed = entity_test(condition, VALUE, conditions, test)

    def fits(node: FrameOrFact) -> bool:
        frame = node if isinstance(node, Frame) else node.target
        return frame is None or not frame.types or is_typed(frame)

    return fits


class Solver:
    """The variables and `where` lines of one predicate.

    Which joins can be made depends only on which variables are bound, so it is worked out once.
    """

    def __init__(self, predicate: Predicate, conditions: Conditions) -> None:
        self._predicate = predicate
        names = {each.name for each in predicate.parameters}
        typed = (each for each in predicate.parameters if each.type)
        self._fits = {each.name: type_test(each, conditions) for each in typed}
        self._starts = cache(self._start)
        self._moves = cache(self._moves_from)
        self._constraints = [
            _Constraint(
                _variables(part, names),
                conditions.test(part, names),
                _equalities(part, names, conditions),
            )
            for line in predicate.body
            if isinstance(line, syntax.Where)
            for part in syntax.conjuncts(line.condition)
        ]
        used = _variables(predicate, names).union(
            [each.name for each in predicate.parameters[:1]],
            *(
                [each.text for each in line.variables]
                for line in predicate.body
                if isinstance(line, syntax.Focus)
            ),
        )
        self._required, self._free, self._optional = (
            [each.name for each in predicate.parameters if each.mode == mode and each.name in used]
            for mode in ("required", "free", "optional")
        )

    def solve(self, given: Bound, index: JoinIndex) -> list[Bound]:
        """Every way to extend the given bindings, in input order."""
        start = self._starts(*given)
        if start is None:
            return []
        for name, fits in start.typed:
            if not fits(given[name]):
                return []
        if start.checks and not _hold(start.checks, given, index):
            return []
        if not (start.free or start.optional):
            return [given]
        budget = iter(range(MAX_BINDINGS))
        found = self._extended(given, start.free, index, budget) if start.free else [given]
        for name in start.optional:
            found = [
                extended
                for bound in found
                for extended in self._extended(bound, (name,), index, budget) or [bound]
            ]
        if len(found) > 1:
            found.sort(key=lambda bound: [input_place(bound[name]) for name in start.free])
        return found

    def _extended(
        self, bound: Bound, unbound: tuple[str, ...], index: JoinIndex, budget: Iterator[int]
    ) -> list[Bound]:
        move, *others = self._moves(unbound, *bound)
        values = _values(move, bound, index)
        for other in others:
            if len(fewer := _values(other, bound, index)) < len(values):
                move, values = other, fewer
        found: list[Bound] = []
        fits = self._fits.get(move.name)
        for value in values:
            if next(budget, None) is None:
                raise fault(
                    "too-many-bindings",
                    f"`{self._predicate.name}` has over {MAX_BINDINGS:,} combinations of values",
                    self._predicate.at,
                    "tie its variables together with `where a = b.attribute`, or split it in two",
                )
            if fits is None or fits(value):
                extended = {**bound, move.name: value}
                if move.checks and not _hold(move.checks, extended, index):
                    continue
                if move.rest:
                    found += self._extended(extended, move.rest, index, budget)
                else:
                    found.append(extended)
        return found

    def _start(self, *given: str) -> _Start | None:
        """None if a required variable is not given."""
        if not set(given).issuperset(self._required):
            return None
        return _Start(
            [(name, self._fits[name]) for name in given if name in self._fits],
            [each for each in self._constraints if each.variables.issubset(given)],
            tuple([name for name in self._free if name not in given]),
            tuple([name for name in self._optional if name not in given]),
        )

    def _moves_from(self, unbound: tuple[str, ...], *bound: str) -> list[_Move]:
        """Each join that leads from the bound variables to another; with none, a scan."""

        def move(name: str, joins: _Pairs, joined: _Constraint | None) -> _Move:
            ready = (c for c in self._constraints if c.variables <= {name, *bound})
            checks = [each for each in ready if name in each.variables and each is not joined]
            return _Move(name, joins, checks, tuple([each for each in unbound if each != name]))

        moves = [
            move(name, joins, each)
            for each in self._constraints
            for name in unbound
            if (joins := _joins_to(name, each, bound))
        ]
        # Only frames are scanned, so start from a variable that is not itself a path's value.
        ends = {
            s.variable for c in self._constraints for e in c.equalities for s in e if not s.steps
        }
        return moves or [move(min(unbound, key=ends.__contains__), (), None)]


def _joins_to(name: str, constraint: _Constraint, bound: Sequence[str]) -> _Pairs:
    """The constraint's equalities, if each leads to the variable from one that is bound."""
    found = [
        (known, other)
        for pair in constraint.equalities
        for known, other in (pair, pair[::-1])
        if other.variable == name and known.variable in bound
    ]
    return found if len(found) >= len(constraint.equalities) else ()


def _values(move: _Move, bound: Bound, index: JoinIndex) -> Sequence[FrameOrFact]:
    if len(move.joins) == 1:
        known, other = move.joins[0]
        return index.join(known, bound[known.variable], other)
    if not move.joins:
        return index.record.frames
    found: list[FrameOrFact] = []
    for known, other in move.joins:
        found += index.join(known, bound[known.variable], other)
    return list(dict.fromkeys(found))


def _hold(constraints: Iterable[_Constraint], bound: Bound, index: JoinIndex) -> bool:
    """Whether they all hold, of bindings that have all their variables."""
    return all(
        any(
            not index.ends(a, bound[a.variable]).isdisjoint(index.ends(b, bound[b.variable]))
            for a, b in each.equalities
        )
        if each.equalities
        else each.test({name: (node,) for name, node in bound.items()})
        for each in constraints
    )


def input_place(node: FrameOrFact) -> int:
    """Where the input has the node. A frame may be referred to earlier than its place in a list."""
    if isinstance(node, Fact):
        return node.index
    return node.parent.index if node.parent else -1


def _variables(node: syntax.Node, names: set[str]) -> frozenset[str]:
    starts = (each.steps[0] for each in syntax.walk(node) if isinstance(each, Path))
    return frozenset(step.name for step in starts if step.name in names and not step.backward)


def _equalities(
    condition: syntax.Condition, names: set[str], conditions: Conditions
) -> list[tuple[EqualitySide, EqualitySide]]:
    found = []
    for each in condition.conditions if isinstance(condition, syntax.Or) else (condition,):
        match each:
            case syntax.Compare(Path() as a, "=", Path() as b) if all(
                _variables(path, names) and _is_reversible(path) for path in (a, b)
            ):
                found.append((_side(a, conditions), _side(b, conditions)))
            case _:
                return []
    return found


def _is_reversible(path: Path) -> bool:
    return all(step.index is None for step in path.steps)


def _side(path: Path, conditions: Conditions) -> EqualitySide:
    steps = path.steps[1:]
    back = [Step(step.name, not step.backward) for step in reversed(steps)]
    return EqualitySide(path.steps[0].name, steps, walker(steps), walker(back), conditions.identity)
