"""Arithmetic, and the functions of single numbers and texts. A missing input gives no value."""

from __future__ import annotations

import decimal
from collections.abc import Callable, Sequence
from decimal import Decimal
from operator import itemgetter
from typing import Any

from igendsl.knowledge import arithmetic, data
from igendsl.knowledge.data import Atom, Bindings, Datum, Evaluate, Undecided
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.functions.calls import FunctionBuilder, FunctionCall
from igendsl.knowledge.values import seconds_of
from igendsl.language.settings import Settings

MAX_RANGE = 100_000
MAX_TEXT = 100_000

_OPERATIONS = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": arithmetic.multiply,
    "/": arithmetic.divide,
}


def of_singles(work: Callable[..., Datum | None], arguments: Sequence[Evaluate]) -> Evaluate:
    """The work applied to one value of each argument. A division by zero gives no value."""

    def evaluate(bound: Bindings) -> Sequence[Datum]:
        given = []
        for argument in arguments:
            found = argument(bound)
            if not found:
                return ()
            given.append(found[0] if len(found) == 1 else data.single(found))
        try:
            result = work(*given)
        except ZeroDivisionError:
            return ()
        except (ArithmeticError, ValueError):
            raise out_of_range() from None
        return () if result is None else (result,)

    return evaluate


def out_of_range() -> Undecided:
    return Undecided("the result is too large, or is no number or date")


def of_numbers(
    work: Callable[..., Decimal], arguments: Sequence[Evaluate], settings: Settings
) -> Evaluate:
    def apply(*given: Datum) -> Datum:
        return Atom(work(*[data.as_number(each, settings) for each in given]))

    return of_singles(apply, arguments)


def operation(sign: str, left: Evaluate, right: Evaluate, settings: Settings) -> Evaluate:
    """`+`, `-`, `*` or `/`. One day less another is the days between them."""
    operate, number = _OPERATIONS[sign], data.as_number

    def apply(first: Datum, second: Datum) -> Datum:
        try:
            return Atom(operate(number(first, settings), number(second, settings)))
        except Undecided:
            if sign != "-":
                raise
            late, early = (data.moment_in(each, settings) for each in (first, second))
            if not (late and late.date and late.date.day and early and early.date):
                raise
            if not early.date.day:
                raise
        return Atom(Decimal((late.start().date() - early.start().date()).days))

    general = of_singles(apply, (itemgetter("left"), itemgetter("right")))

    def evaluate(bound: Bindings) -> Sequence[Datum]:
        """A shortcut for two typed numbers."""
        one: Sequence[Any] = left(bound)
        other: Sequence[Any] = right(bound) if one else ()
        if not other:
            return ()
        if len(one) == 1 == len(other) and type(one[0]) is not Frame is not type(other[0]):
            first, second = one[0].value, other[0].value
            if type(first) is Decimal is type(second) and second:
                try:
                    return (Atom(operate(first, second)),)
                except ArithmeticError:
                    raise out_of_range() from None
        return general({"left": one, "right": other})

    return evaluate


def whole(datum: Datum, settings: Settings) -> int:
    number = data.as_number(datum, settings)
    if number != number.to_integral_value():
        raise Undecided(f"{data.called(datum)} is not a whole number", "`round` it first")
    return int(number)


def _numeric(work: Callable[..., Decimal]) -> FunctionBuilder:
    return lambda call: of_numbers(work, call.arguments(), call.settings)


def _round(call: FunctionCall) -> Evaluate:
    def apply(number: Datum, places: Datum | None = None) -> Datum:
        kept = 0 if places is None else whole(places, call.settings)
        return Atom(arithmetic.rounded(data.as_number(number, call.settings), kept))

    return of_singles(apply, call.arguments())


def _join(*parts: Datum) -> Datum | None:
    text = "".join(map(_words, parts)).strip()
    if len(text) > MAX_TEXT:
        raise Undecided(f"the joined text is longer than the limit of {MAX_TEXT:,} characters")
    return Atom(None, text) if text else None


def _words(datum: Datum) -> str:
    frame = datum if isinstance(datum, Frame) else datum.target
    if frame is not None and frame.label is None:
        raise Undecided(f"{data.called(datum)} is an object", "name one of its attributes")
    return data.atom_of(datum).text


def _seconds(length: Datum) -> Datum:
    if (seconds := seconds_of(data.atom_of(length))) is None:
        raise Undecided(f"{data.called(length)} cannot be read as a length of time")
    return Atom(seconds)


def _otherwise(call: FunctionCall) -> Evaluate:
    choices = call.arguments()
    return lambda bound: next(filter(None, (each(bound) for each in choices)), ())


def _range(call: FunctionCall) -> Evaluate:
    ends = call.arguments()

    def evaluate(bound: Bindings) -> Sequence[Datum]:
        first, last = (data.single(each(bound)) for each in ends)
        if first is None or last is None:
            return ()
        start, stop = whole(first, call.settings), whole(last, call.settings) + 1
        if stop - start > MAX_RANGE:
            raise Undecided(f"the range is longer than the limit of {MAX_RANGE:,}")
        return [Atom(Decimal(each)) for each in range(start, stop)]

    return evaluate


FUNCTIONS: dict[str, FunctionBuilder] = {
    "abs": _numeric(lambda number: arithmetic.negate(number) if number < 0 else number),
    "floor": _numeric(lambda number: arithmetic.rounded(number, 0, decimal.ROUND_FLOOR)),
    "ceiling": _numeric(lambda number: arithmetic.rounded(number, 0, decimal.ROUND_CEILING)),
    "remainder": _numeric(arithmetic.remainder),
    "power": _numeric(arithmetic.power),
    "round": _round,
    "seconds": lambda call: of_singles(_seconds, call.arguments()),
    "join": lambda call: of_singles(_join, call.arguments()),
    "length": lambda call: of_singles(lambda t: Atom(Decimal(len(_words(t)))), call.arguments()),
    "otherwise": _otherwise,
    "range": _range,
}
