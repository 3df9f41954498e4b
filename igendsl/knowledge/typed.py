"""Text that carries the value which its source gave it, on the way from a reader to a fact."""

from __future__ import annotations

import datetime
import math
import re
import struct
from decimal import Decimal
from typing import Any

from igendsl.knowledge.values import Moment, Value

_NUMERAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_SINGLE = struct.Struct("f")
NOISY_LENGTH = 16
"""No shorter spelling of a float holds noise."""


class Typed(str):
    """A value as it is printed, with what it is: `$1,300` with the number 1300."""

    __slots__ = ("value",)
    value: Value

    def __reduce__(self) -> tuple[Any, ...]:
        return typed, (str(self), self.value)


def typed(text: str, value: Value) -> Typed:
    made = Typed(text)
    made.value = value
    return made


def value_of(text: str) -> Value | None:
    return text.value if type(text) is Typed else None


def typed_number(spelling: str) -> str:
    """A number as programs write it, less any float noise. Any other text stays as it is."""
    if not _NUMERAL.fullmatch(spelling):
        return spelling
    if len(spelling) >= NOISY_LENGTH:
        spelling = without_noise(spelling)
    return typed(spelling, Decimal(spelling))


def typed_float(number: float) -> str:
    """A float in its fewest digits, with no exponent unless it is very large or small."""
    spelling = without_noise(float.__repr__(number))
    if "e" in spelling and 1e-10 < abs(number) < 1e21:
        spelling = f"{Decimal(spelling):f}"
    return typed(spelling, Decimal(spelling)) if math.isfinite(number) else spelling


def typed_time(value: datetime.date | datetime.time | datetime.timedelta) -> Typed:
    """A date, a time or a duration in ISO's way. Midnight with no offset is only a date."""
    if isinstance(value, datetime.timedelta):
        length = datetime.timedelta(value.days, value.seconds, value.microseconds)
        minutes, seconds = divmod(abs(length).seconds, 60)
        fraction = f".{abs(length).microseconds:06}".rstrip(".0")
        hours = abs(length).days * 24 + minutes // 60
        sign = "-" * (length.days < 0)
        return typed(f"{sign}{hours}:{minutes % 60:02}:{seconds:02}{fraction}", length)
    if isinstance(value, datetime.datetime):
        if value.tzinfo or value.time() != datetime.time():
            zone = None if (offset := value.utcoffset()) is None else datetime.timezone(offset)
            moment = Moment(Moment.of(value).date, value.time().replace(tzinfo=zone))
            return typed(value.isoformat(" "), moment)
        value = value.date()
    return typed(value.isoformat(), Moment.of(value))


def without_noise(spelling: str) -> str:
    """`6.05` for `6.050000000000001`: the short number that a float's arithmetic just missed.

    Only a text that is exactly how a float prints can change. It does if rounding it to 12 or 15
    digits leaves a run of zeros that chance would not, or if it is a short 32-bit float, widened.
    """
    if len(spelling) < NOISY_LENGTH or "." not in spelling:
        return spelling
    try:
        number = float(spelling)
    except ValueError:
        return spelling
    if spelling not in (repr(number), f"{number:.17g}") or _digits(spelling) < 15:
        return spelling
    # The digits before the point are never noise, however many they are.
    whole = len(spelling.partition(".")[0].lstrip("-0"))
    for kept, most in ((12, 8), (15, 12)):
        short = f"{number:.{kept}g}"
        if whole <= most and _digits(short) <= most:
            return short
    short = f"{number:.6g}"
    if abs(number) < 1e6 and _SINGLE.unpack(_SINGLE.pack(float(short)))[0] == number:
        return short
    return spelling


def _digits(spelling: str) -> int:
    return len(spelling.partition("e")[0].replace(".", "").strip("-0"))
