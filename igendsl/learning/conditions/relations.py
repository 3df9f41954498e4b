"""A test on a case, and how the rule language spells it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from igendsl.language import syntax
from igendsl.language.syntax import Constant
from igendsl.learning.conditions.cases import Term

Relation = Literal["present", "like", "=", "!=", "<", "<=", ">", ">="]

TRUE, FALSE = Constant("true", "flag"), Constant("false", "flag")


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
