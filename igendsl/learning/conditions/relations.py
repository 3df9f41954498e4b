"""A test on a case, and how the rule language spells it."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from igendsl.language import syntax
from igendsl.language.syntax import Constant
from igendsl.learning.conditions.cases import Term

Relation = Literal["present", "like", "=", "!=", "<", "<=", ">", ">="]

TRUE, FALSE = Constant("true", "flag"), Constant("false", "flag")

COMPARED: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": lambda a, b: abs(a - b) > 0,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
"""The relations between numbers, or arrays of them. None holds of NaN."""


@dataclass(frozen=True, slots=True)
class Test:
    """That a term has a value, or one that stands so to another term or to some constants."""

    term: Term
    relation: Relation
    against: Term | tuple[Constant, ...] = ()
    negated: bool = False

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.term, self.against) if isinstance(self.against, Term) else (self.term,)

    @property
    def bound(self) -> float | None:
        """The one number with which the term is compared, if there is one."""
        bounds = [] if isinstance(self.against, Term) else self._bounds
        return bounds[0] if len(bounds) == 1 and isinstance(bounds[0], float) else None

    @property
    def is_of_size(self) -> bool:
        """Whether the test has a threshold other than zero, or picks several numbers."""
        if self.relation == "=":
            return sum(isinstance(each, float) and each > 1 for each in self._bounds) > 1
        return bool(self.bound)

    @property
    def opposite(self) -> Test:
        """The test that just the other cases pass."""
        return replace(self, negated=not self.negated)

    def implies(self, other: Test) -> bool:
        """Whether the two tests alone show that whatever passes this one passes the other."""
        if other.relation == "present" and not (other.negated or self.negated):
            return other.term in self.terms
        if self.terms != other.terms or {self.relation, other.relation} & {"present", "like"}:
            return self == other
        given = (*self._bounds, *other._bounds)
        near = (n + step for n in given if isinstance(n, float) for step in (-1e-6, 1e-6))
        return all(other._holds(each) for each in (*given, *near, "") if self._holds(each))

    @property
    def _bounds(self) -> list[float | str]:
        """What the term is compared with. Against another term, its excess is compared with 0."""
        if isinstance(self.against, Term):
            return [0.0]
        return [float(each.text) if each.kind == "number" else each.text for each in self.against]

    def _holds(self, value: float | str) -> bool:
        alike = (each for each in self._bounds if type(each) is type(value))
        return any(COMPARED[self.relation](value, each) for each in alike) != self.negated

    def condition(self, operand: Callable[[Term], syntax.Operand]) -> syntax.Condition:
        """The test in the rule language; `operand` says how the rule refers to a term."""
        left, against = operand(self.term), self.against
        test: syntax.Condition
        if self.relation == "present":
            return syntax.IsA(left, syntax.Name("missing" if self.negated else "present"))
        if isinstance(against, Term) or (len(against) == 1 and self.relation != "like"):
            right = operand(against) if isinstance(against, Term) else against[0]
            if self.negated and self.relation == "!=":
                lacking = syntax.IsA(right, syntax.Name("missing"))
                return syntax.Or((syntax.Compare(left, "=", right), lacking))
            if self.negated and self.relation == "=":
                return syntax.Compare(left, "!=", right)
            test = syntax.Compare(left, self.relation, right)  # type: ignore[arg-type]
        elif self.relation == "like":
            test = syntax.Like(left, tuple(each.text for each in against))
        else:
            test = syntax.Member(left, against)
        return syntax.Not(test) if self.negated else test
