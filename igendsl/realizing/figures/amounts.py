"""A number on its way through the filters: its exact value, and how it is to be written."""

from __future__ import annotations

import decimal
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from igendsl.realizing.figures.figure import OTHER, Style

if TYPE_CHECKING:
    from babel import Locale

MAX_DIGITS = 100
"""Numbers with more digits than this, on either side of the point, are printed as given."""
EXACT = decimal.Context(prec=8 * MAX_DIGITS, traps=[])
_QUOTIENT = decimal.Context(prec=15, traps=[])
_MODES = {
    "": decimal.ROUND_HALF_UP,
    "even": decimal.ROUND_HALF_EVEN,
    "down": decimal.ROUND_DOWN,
    "up": decimal.ROUND_UP,
}
_THOUSAND = 3
_MILLION = 10**6
SPELLED_BELOW = 100


@dataclass(slots=True)
class Amount:
    """`value` has the decimals that will be printed. With a `power`, it counts millions, say."""

    value: Decimal
    grouped: bool = False
    signed: bool = False
    is_rounded: bool = False
    is_plain: bool = False
    pattern: str = ""
    marks: tuple[str, str] | None = None
    percent: bool = False
    currency: tuple[str, str] | None = None
    compact: str = ""
    """The width of a compact number's word: long or short."""
    power: int = 0
    most_places: int | None = None
    """The decimals that a compact number keeps, unless a later filter rounds it."""
    spelled_below: int = 0
    ordinal: bool = False
    measure: tuple[str, str] | None = None
    units: tuple[str, ...] = ()
    features: list[str] = field(default_factory=list)

    @property
    def ends_in_millions(self) -> bool:
        """Whether it is written with a last word such as `million`, which is a noun."""
        if self.power:
            return self.compact == "long"
        is_spelled = 0 < self.value < self.spelled_below and not self.ordinal
        return is_spelled and not self.value % _MILLION


def change(amount: Amount, name: str, arguments: tuple[str, ...], style: Style) -> None:
    """Apply one filter. Those for dates and lists do nothing to a number."""
    if name == "compact":
        _compact(amount, style, *arguments)
    elif name in _CHANGES:
        _CHANGES[name](amount, *arguments)


def settle(amount: Amount, style: Style) -> None:
    """Round a compact number, and carry 1000 million into 1 billion."""
    if amount.most_places is not None and amount.power:
        amount.value = trimmed(_rounded(amount.value, amount.most_places))
    if amount.compact:
        whole = amount.value.scaleb(amount.power, EXACT)
        if (power := _power(whole, amount.compact, style)) > amount.power:
            places = max(0, -int(amount.value.as_tuple().exponent))
            amount.value, amount.power = trimmed(whole.scaleb(-power, EXACT)), power
            amount.value = padded(amount.value, places)


def trimmed(value: Decimal) -> Decimal:
    """The same number with no zeros at the end of its decimals."""
    return padded(value.normalize(EXACT), 0)


def padded(value: Decimal, places: int) -> Decimal:
    """The same number with at least so many decimals."""
    return value if -int(value.as_tuple().exponent) >= places else _rounded(value, places)


@lru_cache(maxsize=256)
def compact_patterns(locale: Locale, width: str) -> dict[int, tuple[int, dict[str, str]]]:
    """By a number's magnitude: the power of ten that its word counts, and patterns by plural."""
    formats = locale.compact_decimal_formats[width]
    found = {}
    for size, general in formats[OTHER].items():
        zeros = re.sub("'[^']*'", "", general.pattern).partition(";")[0].count("0")
        power = len(size) - zeros
        # People write 312,000, and not 312 thousand.
        if general.pattern.strip("0") and (width == "short" or power > _THOUSAND):
            patterns = {kind: each[size].pattern for kind, each in formats.items() if size in each}
            found[len(size) - 1] = power, patterns
    return found


def _power(value: Decimal, width: str, style: Style) -> int:
    patterns = compact_patterns(style.locale, width) if style.is_known else {}
    magnitude = min(value.adjusted(), max(patterns, default=0))
    power = patterns[magnitude][0] if value and magnitude in patterns else 0
    return power - _THOUSAND if power in style.numerals.skipped_powers else power


def _rounded(value: Decimal, places: int, mode: str = "") -> Decimal:
    if mode == "float":  # As a program rounds the nearest binary fraction: 2.675 is below the half.
        value, mode = Decimal(float(value)), "even"
    return value.quantize(Decimal((0, (1,), -places)), _MODES[mode], EXACT)


def _divided(value: Decimal, divisor: Decimal) -> Decimal:
    """The exact quotient, or 15 digits of one that never ends."""
    quotient = EXACT.divide(value, divisor)
    if len(quotient.as_tuple().digits) == EXACT.prec:
        quotient = _QUOTIENT.divide(value, divisor)
    return trimmed(quotient)


def _round(amount: Amount, places: str = "0", mode: str = "") -> None:
    amount.value = padded(_rounded(amount.value, int(places), mode), 0)
    amount.is_rounded, amount.most_places = True, None


def _significant(amount: Amount, digits: str, mode: str = "") -> None:
    if amount.value:
        value = _rounded(amount.value, int(digits) - 1 - amount.value.adjusted(), mode)
        # 9.99 becomes 10.0, which has one digit too many.
        amount.value = _rounded(value, int(digits) - 1 - value.adjusted())
    amount.is_rounded, amount.most_places = True, None


def _scaled(amount: Amount, divisor: str) -> None:
    amount.value, amount.is_rounded = _divided(amount.value, Decimal(divisor)), False


def _percent(amount: Amount, whole: str = "1") -> None:
    if not amount.percent:
        if whole != "100":
            hundredfold = amount.value.scaleb(2, EXACT)
            amount.value = hundredfold if whole == "1" else _divided(hundredfold, Decimal(whole))
        amount.percent = amount.grouped = True
        amount.currency = None


def _compact(amount: Amount, style: Style, *arguments: str) -> None:
    if amount.compact:
        return
    amount.compact, amount.grouped = "short" if "short" in arguments else "long", True
    amount.power = _power(amount.value, amount.compact, style)
    if amount.power:
        # After `significant`, or `round` to thousands, each digit that is left was asked for.
        is_exact = amount.is_rounded and int(amount.value.normalize(EXACT).as_tuple().exponent) > 2
        asked = next((int(each) for each in arguments if each.isdigit()), None)
        amount.most_places = asked if asked is not None or is_exact else 1
        amount.value = trimmed(amount.value.scaleb(-amount.power, EXACT))


def _abs(amount: Amount) -> None:
    amount.value, amount.signed = amount.value.copy_abs(), False


def _signed(amount: Amount) -> None:
    amount.signed = True


def _number(amount: Amount, pattern: str = "") -> None:
    amount.pattern, amount.grouped, amount.is_plain = pattern, True, False


def _marks(amount: Amount, point: str, group: str = "") -> None:
    amount.marks, amount.grouped = (point, group), bool(group)


def _plain(amount: Amount) -> None:
    amount.value, amount.pattern = trimmed(amount.value), ""
    amount.grouped = amount.marks is not None
    amount.is_plain, amount.currency = True, None


def _money(amount: Amount, currency: str, form: str = "sign") -> None:
    amount.currency, amount.grouped, amount.percent = (currency, form), True, False


def _spelled(amount: Amount, *arguments: str) -> None:
    limits = [int(each) for each in arguments if each.isdecimal() and len(each) < 19]
    amount.spelled_below = limits[0] if limits else SPELLED_BELOW
    amount.features += (each for each in arguments if not each.isdecimal())


def _ordinal(amount: Amount, *features: str) -> None:
    amount.ordinal = True
    amount.features += features


def _measure(amount: Amount, unit: str, width: str = "long") -> None:
    amount.measure, amount.grouped = (unit, width), True


def _unit(amount: Amount, *forms: str) -> None:
    amount.units = forms


_CHANGES: dict[str, Callable[..., None]] = {
    "abs": _abs,
    "marks": _marks,
    "measure": _measure,
    "money": _money,
    "number": _number,
    "ordinal": _ordinal,
    "percent": _percent,
    "plain": _plain,
    "round": _round,
    "scaled": _scaled,
    "signed": _signed,
    "significant": _significant,
    "spelled": _spelled,
    "unit": _unit,
}
