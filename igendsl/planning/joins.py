"""Binding a predicate's variables (Duboue 2005, 5.1).

The thesis tries every frame for every variable. Here each `where` equality between two paths is a
join: from the side that is bound, forwards to the shared value, then backwards to the other
variable. The join with the fewest results goes first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from igendsl.knowledge.conditions import KINDS, VALUE, Conditions, Test
from igendsl.knowledge.frames import Fact, Record
from igendsl.knowledge.paths import FrameOrFact, Walk, frame_of, walker
from igendsl.language import syntax
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import Parameter, Path, Predicate, Step, key

MAX_BINDINGS = 300_000
"""How many bindings one use of a predicate may try. Only unrelated variables come near it."""

Bound = Mapping[str, FrameOrFact]


@dataclass(frozen=True, slots=True, eq=False)
class _Side:
    """One side of an equality: a variable, the way from it, and the way back."""

    variable: str
    steps: tuple[Step, ...]
    forwards: Walk
    backwards: Walk
    identity: Callable[[FrameOrFact], object]


@dataclass(frozen=True, slots=True, eq=False)
class _Constraint:
    """`equalities` are there if the condition is one, or several joined by `or`."""

    variables: frozenset[str]
    test: Test
    equalities: Sequence[tuple[_Side, _Side]]


class Index:
    """What the joins have looked up in one record, so that nothing is walked twice."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._ends: dict[tuple[_Side, FrameOrFact], set[object]] = {}
        self._joined: dict[tuple[_Side, FrameOrFact], Sequence[FrameOrFact]] = {}
        self.fitting: dict[tuple[str, FrameOrFact], bool] = {}
        self._values: dict[tuple[str, object], list[FrameOrFact]] | None = None

    def ends(self, side: _Side, start: FrameOrFact) -> set[object]:
        """What `=` compares at the end of the side's path."""
        if (side, start) not in self._ends:
            self._ends[side, start] = set(map(side.identity, side.forwards(start)))
        return self._ends[side, start]

    def join(self, known: _Side, start: FrameOrFact, other: _Side) -> Sequence[FrameOrFact]:
        """The values of the other side's variable that make the two sides equal."""
        if (known, start) not in self._joined:
            ends = known.forwards(start)
            if other.steps:
                equals = (each for end in ends for each in self._equals(end, other))
                ends = list({node: None for each in equals for node in other.backwards(each)})
            self._joined[known, start] = ends
        return self._joined[known, start]

    def _equals(self, end: FrameOrFact, side: _Side) -> Sequence[FrameOrFact]:
        if (frame := frame_of(end)) is not None:
            return (end, frame.origin) if frame.origin else (end,)
        if self._values is None:
            self._values = {}
            for fact in self.record.facts:
                if fact.target is None:
                    self._values.setdefault((fact.key, side.identity(fact)), []).append(fact)
        return self._values.get((key(side.steps[-1].name), side.identity(end)), ())


def type_test(parameter: Parameter, conditions: Conditions) -> Callable[[FrameOrFact], bool]:
    """Whether a node may be the parameter's value. What has no type fits any declared one."""
    if parameter.type is None:
        return lambda node: True
    test = conditions.test(syntax.IsA(Path.of(VALUE), parameter.type), {VALUE})
    if parameter.type.text in KINDS:
        return lambda node: test({VALUE: (node,)})
    return lambda node: not ((frame := frame_of(node)) and frame.types) or test({VALUE: (node,)})


class Solver:
    """The variables and `where` lines of one predicate."""

    def __init__(self, predicate: Predicate, conditions: Conditions) -> None:
        self._predicate = predicate
        names = {each.name for each in predicate.parameters}
        self._fits = {each.name: type_test(each, conditions) for each in predicate.parameters}
        self._types = {each.name: each.type.text for each in predicate.parameters if each.type}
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

    def solve(self, given: Bound, index: Index) -> list[Bound]:
        """Every way to extend the given bindings, in input order."""
        for name in self._required:
            if name not in given:
                return []
        for name, node in given.items():
            if (kind := self._types.get(name)) is not None:
                if (kind, node) not in index.fitting:
                    index.fitting[kind, node] = self._fits[name](node)
                if not index.fitting[kind, node]:
                    return []
        for each in self._constraints:
            if len(each.variables) <= len(given) and not self._holds(each, given, index):
                return []
        free = [name for name in self._free if name not in given]
        if not free and not self._optional:
            return [given]
        budget = iter(range(MAX_BINDINGS))
        found = list(self._extend(given, free, index, budget)) if free else [given]
        for name in self._optional:
            if name not in given:
                found = [
                    extended
                    for bound in found
                    for extended in list(self._extend(bound, [name], index, budget)) or [bound]
                ]
        if len(found) > 1:
            found.sort(key=lambda bound: [input_place(bound[name]) for name in free])
        return found

    def _extend(
        self, bound: Bound, unbound: list[str], index: Index, budget: Iterator[int]
    ) -> Iterator[Bound]:
        name, values, joined = self._narrowest(bound, unbound, index)
        if not values:
            return
        rest = [each for each in unbound if each != name]
        checks = [c for c in self._constraints if name in c.variables and c is not joined]
        for value in values:
            if next(budget, None) is None:
                raise fault(
                    "too-many-bindings",
                    f"`{self._predicate.name}` has over {MAX_BINDINGS:,} combinations of values",
                    self._predicate.at,
                    "tie its variables together with `where a = b.attribute`, or split it in two",
                )
            extended = {**bound, name: value}
            if name in self._types and not self._fits[name](value):
                continue
            if not checks or all(self._holds(each, extended, index) for each in checks):
                yield from self._extend(extended, rest, index, budget) if rest else (extended,)

    def _narrowest(
        self, bound: Bound, unbound: list[str], index: Index
    ) -> tuple[str, Sequence[FrameOrFact], _Constraint | None]:
        """The variable to bind next, its values, and the equality that gave them."""
        joins = [
            (name, values, each)
            for each in self._constraints
            for name in unbound
            if (values := _joined(each, name, bound, index)) is not None
        ]
        if joins:
            return joins[0] if len(joins) == 1 else min(joins, key=lambda join: len(join[1]))
        # Only frames are scanned, so start from a variable that is not itself a path's value.
        ends = {
            s.variable for c in self._constraints for e in c.equalities for s in e if not s.steps
        }
        return min(unbound, key=ends.__contains__), index.record.frames, None

    def _holds(self, constraint: _Constraint, bound: Bound, index: Index) -> bool:
        """A constraint waits until all its variables are bound."""
        if not constraint.variables <= bound.keys():
            return True
        if not constraint.equalities:
            return constraint.test({name: (node,) for name, node in bound.items()})
        return any(
            not index.ends(a, bound[a.variable]).isdisjoint(index.ends(b, bound[b.variable]))
            for a, b in constraint.equalities
        )


def _joined(
    constraint: _Constraint, name: str, bound: Bound, index: Index
) -> Sequence[FrameOrFact] | None:
    """The variable's values, if each of the equalities leads to it from one that is bound."""
    found = [
        index.join(known, bound[known.variable], other)
        for pair in constraint.equalities
        for known, other in (pair, pair[::-1])
        if other.variable == name and known.variable in bound
    ]
    if not found or len(found) < len(constraint.equalities):
        return None
    return found[0] if len(found) == 1 else list({node: None for each in found for node in each})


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
) -> list[tuple[_Side, _Side]]:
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


def _side(path: Path, conditions: Conditions) -> _Side:
    steps = path.steps[1:]
    back = [Step(step.name, not step.backward) for step in reversed(steps)]
    return _Side(path.steps[0].name, steps, walker(steps), walker(back), conditions.identity)
