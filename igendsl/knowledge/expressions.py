"""Expressions as closures: paths, constants, arithmetic, choices and calls.

An expression gives a sequence of data, which is empty if it has no value. `Conditions` adds the
tests, and is the one evaluator that every stage uses.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from operator import methodcaller
from typing import Any

from igendsl.knowledge import arithmetic, data, functions
from igendsl.knowledge.data import Atom, Bindings, Datum, Evaluate, Missing, Test, Undecided
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.functions import scalars
from igendsl.knowledge.functions.calls import TAG, VALUE, FunctionCall, Sorter, sorter
from igendsl.knowledge.paths import FrameOrFact, picked, place, walker
from igendsl.knowledge.values import read_moment, read_number
from igendsl.language import syntax
from igendsl.language.functions import ON_ITEMS
from igendsl.language.settings import Settings
from igendsl.language.syntax import key

FindNodes = Callable[[Bindings], Sequence[FrameOrFact]]

OWN = "#own"
"""Among the variables, says that a plain value has no attributes, not even its holder's."""


@dataclass(frozen=True, eq=False)
class Expressions(ABC):
    settings: Settings = field(default_factory=Settings)

    def __getstate__(self) -> dict[str, Any]:
        """Closures do not pickle."""
        return {name: held for name, held in vars(self).items() if name != "_paths"}

    @cached_property
    def _paths(self) -> dict[Hashable, Evaluate]:
        """Rules that read one path share its closure, which keeps thousands of them compact."""
        return {}

    @property
    @abstractmethod
    def computed_names(self) -> Collection[str]:
        """The keys of the attributes that `let` statements give."""

    @abstractmethod
    def decide(
        self, condition: syntax.Condition, variables: Collection[str], strict: bool = False
    ) -> Test:
        """A test that may raise Undecided. If `strict`, a missing side raises Missing."""

    def values(self, formula: syntax.Formula, variables: Collection[str]) -> Evaluate:
        """A function from the bindings of `variables` to the values. It may raise Undecided."""
        match formula:
            case syntax.Path(steps):
                alike = steps, frozenset(variables)
                if alike not in self._paths:
                    self._paths[alike] = _direct(steps, variables, self._path(steps, variables))
                return self._paths[alike]
            case syntax.Slot():
                return lambda bound: bound[TAG]
            case syntax.Constant():
                constant = (constant_of(formula),)
                return lambda bound: constant
            case syntax.Count(counted):
                found = self.values(counted, variables)
                return lambda bound: (Atom(Decimal(len(found(bound)))),)
            case syntax.Arithmetic(left, sign, right):
                sides = self.values(left, variables), self.values(right, variables)
                return scalars.operation(sign, *sides, self.settings)
            case syntax.Negative(operand):
                found = self.values(operand, variables)
                return scalars.of_numbers(arithmetic.negate, [found], self.settings)
            case syntax.Function():
                return functions.compiled(FunctionCall(formula, self, variables))
            case syntax.Follow(start, path):
                starts = self.values(start, variables)
                onward = self.values(syntax.Path((syntax.Step(VALUE), *path.steps)), {VALUE})
                return lambda bound: onward({VALUE: starts(bound)})
            case syntax.Conditional(value, condition, otherwise):
                other = _nothing if otherwise is None else self.values(otherwise, variables)
                return self._choice(condition, variables, self.values(value, variables), other)
            case _:
                return self._choice(formula, variables, lambda b: data.TRUE, lambda b: data.FALSE)

    def lookup(self, path: syntax.Path, variables: Collection[str]) -> FindNodes:
        """A function from bindings to the nodes at the end of a path."""
        found = _lookup(path.steps, variables)
        return lambda bound: [
            each for each in found(bound) if not (isinstance(each, Atom) or data.is_unknown(each))
        ]

    def sorter(self, keys: Sequence[syntax.SortKey], variables: Collection[str]) -> Sorter:
        """A function of some data and the bindings that sorts them by the keys after a `by`.

        A key reads each datum as `value`. Ties keep their order. A datum that lacks the first key
        comes last; to lack a later one is to have the least, as minute 90 comes before 90+1.
        """
        return sorter(keys, self, variables)

    def identity(self, datum: Datum) -> Hashable:
        """A key that values share if `=` holds of them."""
        return data.identity(datum, self.settings)

    def text(self, datum: Datum) -> str:
        """A value as it is printed, or an entity's label or id."""
        return data.atom_of(datum).text

    def _choice(
        self, condition: syntax.Condition, variables: Collection[str], yes: Evaluate, no: Evaluate
    ) -> Evaluate:
        holds = self.decide(condition, variables, strict=True)

        def choose(bound: Bindings) -> Sequence[Datum]:
            try:
                chosen = yes if holds(bound) else no
            except Missing:
                return ()
            return chosen(bound)

        return choose

    def _path(self, steps: Sequence[syntax.Step], variables: Collection[str]) -> Evaluate:
        """The nodes at the end of a path. It is undecided if it meets a `let` that was."""
        lookup = _lookup(steps, variables)
        computed = [n for n, step in enumerate(steps) if key(step.name) in self.computed_names]
        if not computed:
            return lookup
        marks = [_lookup([*steps[:n], syntax.Step(steps[n].name)], variables) for n in computed]
        is_plain = computed == [len(steps) - 1] and steps[-1].index is None

        def guarded(bound: Bindings) -> Sequence[Datum]:
            found = lookup(bound)
            for each in found if is_plain else [node for mark in marks for node in mark(bound)]:
                if type(each) is Fact and not each.text and data.is_unknown(each):
                    raise Undecided(f"{data.called(each)} could not be worked out")
            return found

        return guarded


def constant_of(constant: syntax.Constant) -> Atom:
    text = constant.text
    if constant.kind == "number":
        return Atom(read_number(text), text)
    if constant.kind == "flag":
        return Atom(text == "true")
    return Atom(read_moment(text) if constant.kind == "date" else None, text)


def _nothing(bound: Bindings) -> Sequence[Datum]:
    return ()


def _own_value(datum: Datum) -> Sequence[Datum]:
    """A plain value itself, or an object's attribute `value`, as tables often have."""
    frame = datum if isinstance(datum, Frame) else datum.target
    return (datum,) if frame is None or frame.label is not None else frame.facts.get(VALUE, ())


def _direct(
    steps: Sequence[syntax.Step], variables: Collection[str], general: Evaluate
) -> Evaluate:
    """A shortcut for the usual path, which goes forwards from one frame through single links."""
    is_variable = steps[0].name in variables
    start, onward = steps[0].name if is_variable else VALUE, steps[is_variable:]
    if not onward or any(step.backward for step in steps) or (is_variable and steps[0].index):
        return general
    moves = [(key(step.name), None if step.index is None else place(step.index)) for step in onward]

    only = moves[0][0]

    def one_step(bound: Bindings) -> Sequence[Datum]:
        found = bound.get(start, ())
        if len(found) == 1 and type(frame := found[0]) is Frame:
            facts = frame.facts.get(only, ())
            if not facts or facts[0].text or facts[0].target:
                return facts
        return direct(bound)

    def direct(bound: Bindings) -> Sequence[Datum]:
        found: Sequence[Any] = bound.get(start, ())
        for name, part in moves:
            if len(found) != 1:
                return general(bound) if found else ()
            frame = found[0]
            if type(frame) is not Frame and (frame := frame.target) is None:
                return general(bound)
            found = frame.facts.get(name, ())
            if not found:
                return ()
            if not found[0].text and found[0].target is None:
                return general(bound)
            if part:
                found = picked(found, part) if frame.gaps else found[part]
        return found

    return one_step if moves == [(only, None)] else direct


def _lookup(steps: Sequence[syntax.Step], variables: Collection[str]) -> Evaluate:
    first = steps[0]
    is_variable = first.name in variables and not first.backward
    start = first.name if is_variable else VALUE
    part = place(first.index) if is_variable and first.index is not None else None
    if is_variable and len(steps) == 1:
        if start == VALUE and ON_ITEMS in variables:
            return lambda bound: _own_value(bound[VALUE][0])[part or slice(None)]
        if part:
            return lambda bound: bound.get(start, ())[part]
        return methodcaller("get", start, ())
    walk = walker(steps[is_variable:])
    from_holder = not (is_variable or first.backward or OWN in variables)

    def onward(datum: Datum) -> Sequence[FrameOrFact]:
        if isinstance(datum, Atom):
            return () if datum.item is None else onward(datum.item)
        # A plain value has no attributes, so a bare name is one of the frame that holds it.
        if from_holder and isinstance(datum, Fact) and datum.target is None:
            return walk(datum.subject)
        return walk(datum)

    def found(bound: Bindings) -> Sequence[Datum]:
        starts = bound.get(start, ())
        if part:
            starts = starts[part]
        if len(starts) != 1:
            return [node for each in starts for node in onward(each)]
        only = starts[0]
        return walk(only) if type(only) is Frame else onward(only)

    return found
