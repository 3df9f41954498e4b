"""Exact decimal arithmetic. Nothing is rounded, so a third times three is one."""

from __future__ import annotations

import decimal
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

MAX_DIGITS = 1000
"""A result that needs more digits than this is refused with an ArithmeticError."""

PRINTED_DIGITS = 12
"""How many significant digits are printed of a quotient whose decimals never end."""

_TRAPS = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero]
_EXACT = decimal.Context(
    MAX_DIGITS, Emin=-MAX_DIGITS, Emax=MAX_DIGITS, traps=[*_TRAPS, decimal.Inexact]
)
_ROUNDING = decimal.Context(MAX_DIGITS, decimal.ROUND_HALF_UP, traps=_TRAPS)
_NEAR = decimal.Context(50, Emin=-MAX_DIGITS, Emax=MAX_DIGITS, traps=_TRAPS)
_SHORT = decimal.Context(50, Emin=-MAX_DIGITS, Emax=MAX_DIGITS, traps=[*_TRAPS, decimal.Inexact])
_MAX_DENOMINATOR = 10**100

Operation = Callable[[Decimal, Decimal], Decimal]


class Quotient(Decimal):
    """A number whose decimals never end: its first 50 digits, and the fraction that it is.

    A root has no fraction, nor has a long sum of ratios, whose denominator would grow without end.
    """

    __slots__ = ("exact",)
    exact: Fraction | None

    def __reduce__(self) -> Any:
        return _quotient, (Decimal(self), self.exact)


def _quotient(near: Decimal, exact: Fraction | None = None) -> Decimal:
    if near.adjusted() >= _NEAR.prec - PRINTED_DIGITS:
        raise decimal.Overflow  # its last whole digits would be unknown
    number = Quotient(near)
    number.exact = exact if exact and exact.denominator <= _MAX_DENOMINATOR else None
    return number


def _from_fraction(fraction: Fraction) -> Decimal:
    top, bottom = fraction.numerator, fraction.denominator
    if pow(10, bottom.bit_length(), bottom) == 0:
        return _EXACT.divide(top, bottom)
    return _quotient(_NEAR.divide(top, bottom), fraction)


def _fraction(number: Decimal) -> Fraction | None:
    return number.exact if isinstance(number, Quotient) else Fraction(number)


def _operation(of_decimals: Operation, of_any: Callable[[Any, Any], Any]) -> Operation:
    """An operation on decimals where that is exact, else on fractions, else to 50 digits."""

    def operate(first: Decimal, second: Decimal) -> Decimal:
        if type(first) is Decimal is type(second):
            try:
                return of_decimals(first, second)
            except decimal.Inexact:
                pass
        one, other = _fraction(first), _fraction(second)
        if one is not None and other is not None:
            return _from_fraction(of_any(one, other))
        with decimal.localcontext(_NEAR):
            return _quotient(of_any(first, second))

    return operate


add = _operation(_EXACT.add, operator.add)
subtract = _operation(_EXACT.subtract, operator.sub)
multiply = _operation(_EXACT.multiply, operator.mul)
_divide = _operation(_SHORT.divide, operator.truediv)


def divide(first: Decimal, second: Decimal) -> Decimal:
    """Raises ZeroDivisionError."""
    if not second:
        raise ZeroDivisionError
    return _divide(first, second)


def remainder(first: Decimal, second: Decimal) -> Decimal:
    """What is left after dividing, with the sign of the divisor. Raises ZeroDivisionError."""
    times = rounded(divide(first, second), 0, decimal.ROUND_FLOOR)
    return subtract(first, multiply(times, second))


def negate(number: Decimal) -> Decimal:
    return subtract(Decimal(0), number)


def power(base: Decimal, exponent: Decimal) -> Decimal:
    """Exact for a whole exponent; a root is right to 50 digits."""
    exact, digits = _fraction(base), abs(base.adjusted()) + 1
    if exact is not None and exponent == int(exponent) and abs(exponent) * digits <= MAX_DIGITS:
        return _from_fraction(exact ** int(exponent))
    near = _NEAR.power(base, exponent)
    short = decimal.Context(_NEAR.prec - 5).normalize(near)
    return short if len(short.as_tuple().digits) < _NEAR.prec // 2 else _quotient(near)


def rounded(number: Decimal, places: int = 0, mode: str = decimal.ROUND_HALF_UP) -> Decimal:
    """To so many decimals; by default a half goes away from zero."""
    return number.quantize(Decimal(1).scaleb(-places, _ROUNDING), mode, _ROUNDING)


def spell(number: Decimal) -> str:
    """The digits of a computed number, with no exponent, no trailing zeros and no `-0`."""
    if isinstance(number, Quotient):
        number = rounded(number, max(PRINTED_DIGITS - 1 - number.adjusted(), 2))
    text = format(number, "f")
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
