"""Tests of one value against constants. Each raises Undecided on a value that it cannot read."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from igendsl.knowledge import data
from igendsl.knowledge.data import (
    Atom,
    Datum,
    Undecided,
    atom_of,
)
from igendsl.knowledge.expressions import constant_of
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.values import (
    fold,
    read_moment,
)
from igendsl.language import syntax
from igendsl.language.diagnostics import Position
from igendsl.language.settings import Settings

Holds = Callable[[Datum], bool]
T = TypeVar("T")

SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_QUANTITY = re.compile(r"\W{0,2}\d[\d.,]* ?\S{0,3}")


def against(sign: str, constant: syntax.Constant, settings: Settings) -> Holds:
    """The constant decides how a value is read."""
    meets, limit = SIGNS[sign], constant_of(constant)
    if constant.kind == "flag":
        return lambda datum: meets(data.as_flag(datum), limit.value)
    if constant.kind == "text":
        clock = read_moment(constant.text, "dmy") if sign != "=" else None
        if clock is None or clock.time is None:
            folded = fold(constant.text)

            def reads(datum: Any) -> bool:
                text = (atom_of(datum) if type(datum) is Frame or datum.target else datum).text
                return bool(text) and meets(fold(text), folded)

            return reads
    elif constant.kind == "date":
        return lambda d: meets(data.order(Atom(data.as_moment(d, settings)), limit, settings), 0)
    number = limit.value

    def holds(datum: Datum) -> bool:
        if number is not None and not isinstance(datum, Frame) and type(datum.value) is Decimal:
            return meets(datum.value, number)
        return meets(data.order(datum, limit, settings), 0)

    return holds


def membership(constants: Sequence[syntax.Constant], settings: Settings) -> Holds:
    """A set with text in it expects text, so a value that is no number is just not in it."""
    texts = {fold(each.text) for each in constants if each.kind == "text"}
    others = [against("=", each, settings) for each in constants if each.kind != "text"]

    def holds(datum: Datum) -> bool:
        if (text := atom_of(datum).text) and fold(text) in texts:
            return True
        try:
            return bool(others) and holds_of_any(lambda equals: equals(datum), others)
        except Undecided as doubt:
            if texts and not doubt.is_ambiguous:
                return False
            raise

    return holds


def likeness(patterns: Sequence[str]) -> Holds:
    """Only `*` is special. Most patterns have one at an end, or none, and need no regex."""
    split = [fold(each).split("*") for each in patterns]
    whole = {parts[0] for parts in split if len(parts) == 1}
    starts = tuple(parts[0] for parts in split if parts[1:] == [""])
    ends = tuple(parts[1] for parts in split if len(parts) == 2 and not parts[0])
    others = (parts for parts in split if len(parts) > 2 or (len(parts) == 2 and all(parts)))
    globs = ["*".join(parts).replace("[", "[[]").replace("?", "[?]") for parts in others]

    def is_like(datum: Datum) -> bool:
        if not (text := fold(atom_of(datum).text)):
            return False
        if text in whole or text.startswith(starts) or text.endswith(ends):
            return True
        return bool(globs) and any(fnmatchcase(text, glob) for glob in globs)

    return is_like


def tolerant(holds: Holds, at: Position | None) -> Holds:
    """In a rule on every fact, a value of another kind is expected, and just fails the test."""

    def or_fails(datum: Datum) -> bool:
        try:
            return holds(datum)
        except Undecided as doubt:
            if doubt.is_ambiguous or _QUANTITY.fullmatch(atom_of(datum).text):
                doubt.report("the test does not hold of it", at)
            return False

    return or_fails


def holds_of_any(holds: Callable[[T], bool], things: Iterable[T]) -> bool:
    """Whether it holds of one. If not, and it is undecided of one, the whole is undecided."""
    doubt = None
    for each in things:
        try:
            if holds(each):
                return True
        except Undecided as undecided:
            doubt = doubt or undecided
    if doubt:
        raise doubt
    return False
