"""The experta facts and rules that a domain compiles to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from operator import methodcaller
from typing import Any

from igendsl.engine.backend import TEST, Fact, Rule, W

SYMBOL = "symbol"
ID = "__factid__"
FIRING = "!"
"""Under this name the indexed matcher gives a right side its whole `Firing`."""

_set_field = dict.__setitem__

Firing = tuple[int, tuple[int, ...], Any, tuple[Any, ...]]
"""A rule's number, the ids of the facts it matched, its payload and its variables' values."""


class Element(Fact):  # type: ignore[misc]
    """A working-memory element, or a pattern for one. Its `symbol` says what kind it is.

    Values are hashable already, and fields have plain names and no schema. So experta's freezing
    of each value, and its checks of each declared fact, are skipped.
    """

    __init__ = dict.__init__

    def has_field_constraints(self) -> bool:
        return False

    has_nested_accessor = validate = has_field_constraints
    __factid__ = property(methodcaller("get", ID), lambda self, id: _set_field(self, ID, id))


class PositionalTest:
    """A positional function as experta's TEST wants it: with parameters named as variables."""

    def __init__(self, function: Callable[..., object], variables: Sequence[str]) -> None:
        self.function = function
        self.variables = tuple(variables)

    @property
    def __signature__(self) -> Signature:
        return Signature([Parameter(v, Parameter.KEYWORD_ONLY) for v in set(self.variables)])

    def __call__(self, **bound: Any) -> bool:
        return bool(self.function(*(bound[name] for name in self.variables)))


class Action:
    """A rule's right side: it hands the values of its variables to the stage that owns the rule.

    The stage keeps the agenda (Varges 2003, 6.4), so firing has no other effect.
    """

    __signature__ = Signature([Parameter("bound", Parameter.VAR_KEYWORD)])

    def __init__(self, name: str, number: int, payload: object, variables: Sequence[str]) -> None:
        self.__name__ = name
        self.number = number
        self.payload = payload
        self.variables = tuple(variables)

    def firing(self, bound: dict[str, Any]) -> Firing:
        facts = sorted((int(name[1:]), bound[name]) for name in bound if name.startswith("#"))
        values = tuple(bound[name] for name in self.variables)
        return self.number, tuple(fact[ID] for _, fact in facts), self.payload, values

    def __call__(self, engine: Any, /, **bound: Any) -> None:
        engine.fired.append(bound.get(FIRING) or self.firing(bound))


class Consequence(Action):
    """A right side that does work: its payload is called with the values of its variables.

    The items that the payload returns are declared, so that other rules may fire in turn.
    """

    def __call__(self, engine: Any, /, **bound: Any) -> None:
        _, _, work, values = bound.get(FIRING) or self.firing(bound)
        if items := work(*values):
            engine.declare(*items)


class RuleBuilder:
    """Collects patterns and tests, in the order in which they are to be joined."""

    def __init__(self) -> None:
        self._elements: list[Any] = []
        self._patterns = 0

    def pattern(self, symbol: str, **variables: str) -> None:
        """Match an item with this symbol, binding each named field to a variable."""
        fields = {field: W(variable) for field, variable in variables.items()}
        self._elements.append(Element(fields, symbol=symbol, __bind__=f"#{self._patterns}"))
        self._patterns += 1

    def test(self, function: Callable[..., object], *variables: str) -> None:
        self._elements.append(TEST(PositionalTest(function, variables)))

    def rule(self, action: Action) -> Rule:
        return Rule(*self._elements)(action)


def action_of(rule: Rule) -> Action:
    action: Action = rule._wrapped
    return action
