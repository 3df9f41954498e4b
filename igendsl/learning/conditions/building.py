"""Putting terms together into formulas, and naming them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from igendsl.language.syntax import Arithmetic, Function, Path, Step
from igendsl.learning.conditions.cases import Term

AGGREGATES = {"sum": "total", "greatest": "greatest", "least": "least", "mean": "mean"}


def named(*parts: Term | str) -> str:
    """A name for a `let`, from those of its terms."""
    words = "_".join(part if isinstance(part, str) else "_".join(part.field) for part in parts)
    return re.sub(r"\W+", "_", words).strip("_")


def unused(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name, with the first number after it that makes it free."""
    return next(n for n in (f"{name}_{k}" if k > 1 else name for k in count(1)) if not is_taken(n))


def operation(left: Any, sign: Any, right: Any) -> Arithmetic:
    one, other = (each.formula if isinstance(each, Term) else each for each in (left, right))
    return Arithmetic(one, sign, other)


def call(name: str, *arguments: Any, **clauses: Any) -> Function:
    formulas = tuple(each.formula if isinstance(each, Term) else each for each in arguments)
    return Function(name, formulas, **clauses)


def path_of(*terms: Term, index: int | None = None) -> Path:
    """The terms' paths one after another, with the index on the first."""
    first, *rest = ([Step(name) for name in term.field] for term in terms)
    first[-1] = replace(first[-1], index=index)
    return Path(tuple(step for steps in (first, *rest) for step in steps))
