"""Exact decimal arithmetic. Nothing is rounded, so a third times three is one."""

from __future__ import annotations

import decimal
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from operator import add as _plus
from operator import mul as _times
from operator import sub as _minus
from typing import Any

MAX_DIGITS = 1000
"""A result that needs more digits than this is refused with an ArithmeticError."""

PRINTED_DIGITS = 12
"""How many significant digits are printed of a quotient whose decimals never end."""

_TRAPS = [decimal.Overflow, decimal.InvalidOperation, decimal.DivisionByZero]
_EXACT = decimal.Context(
    MAX_DIGITS, Emin=-MAX_DIGITS, Emax=MAX_DIGITS, traps=[*_TRAPS, decimal.Inexact]
)
_ROUNDING = decimal.Context(MAX_DIGITS, decimal.ROUND_HALF_UP, traps=_TRAPS)
_NEAR = decimal.Context(50, Emin=-MAX_DIGITS, Emax=MAX_DIGITS, traps=_TRAPS)
_SHORT = decimal.Context(50, Emin=-MAX_DIGITS, Emax=MAX_DIGITS, traps=[*_TRAPS, decimal.Inexact])
_MAX_DENOMINATOR = 10**100

Operation = Callable[[Decimal, Decimal], Decimal]


class Quotient(Decimal):
    """A number whose decimals never end: its first 50 digits, and the fraction that it is."""

    __slots__ = ("exact",)
    exact: Fraction

    def __reduce__(self) -> Any:
        return from_fraction, (self.exact,)


def from_fraction(fraction: Fraction) -> Decimal:
    """The fraction as a plain decimal if its decimals end, and otherwise as a `Quotient`."""
    top, bottom = fraction.numerator, fraction.denominator
    if pow(10, bottom.bit_length(), bottom) == 0:
        return _EXACT.divide(top, bottom)
    return _quotient(_NEAR.divide(top, bottom), fraction)


def _quotient(near: Decimal, exact: Fraction | None) -> Decimal:
    number = Quotient(near)
    # The denominators of a long sum of ratios would grow without end.
    if exact is None or exact.denominator > _MAX_DENOMINATOR:
        exact = Fraction(near) + Fraction(1, 3 * _MAX_DENOMINATOR // 10)
    number.exact = exact
    return number


def _fraction(number: Decimal) -> Fraction:
    return number.exact if isinstance(number, Quotient) else Fraction(number)


def _operation(of_decimals: Operation, of_fractions: Callable[[Any, Any], Fraction]) -> Operation:
    def operate(first: Decimal, second: Decimal) -> Decimal:
        if type(first) is Decimal is type(second):
            return of_decimals(first, second)
        return from_fraction(of_fractions(_fraction(first), _fraction(second)))

    return operate


add = _operation(_EXACT.add, _plus)
subtract = _operation(_EXACT.subtract, _minus)
multiply = _operation(_EXACT.multiply, _times)


def divide(first: Decimal, second: Decimal) -> Decimal:
    """Raises ZeroDivisionError."""
    if second and type(first) is Decimal is type(second):
        try:
            return _SHORT.divide(first, second)
        except decimal.Inexact:
            pass
    return from_fraction(_fraction(first) / _fraction(second))


def remainder(first: Decimal, second: Decimal) -> Decimal:
    """What is left after dividing, with the sign of the divisor. Raises ZeroDivisionError."""
    return from_fraction(_fraction(first) % _fraction(second))


def negate(number: Decimal) -> Decimal:
    return from_fraction(-number.exact) if isinstance(number, Quotient) else number.copy_negate()


def power(base: Decimal, exponent: Decimal) -> Decimal:
    """Exact for a whole exponent; a root is right to 50 digits."""
    if exponent == exponent.to_integral_value() and abs(exponent) <= MAX_DIGITS:
        return from_fraction(_fraction(base) ** int(exponent))
    near = _NEAR.power(base, exponent)
    short = decimal.Context(_NEAR.prec - 5).normalize(near)
    return short if len(short.as_tuple().digits) < _NEAR.prec // 2 else _quotient(near, None)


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
