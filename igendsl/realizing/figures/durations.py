"""Writing a length of time, to the last part of a second."""

from __future__ import annotations

from collections.abc import Collection
from decimal import Decimal

from igendsl.language.filters import TIME_UNITS, WIDTHS
from igendsl.realizing.figures.amounts import EXACT, trimmed
from igendsl.realizing.figures.figure import OTHER, Figure, Style
from igendsl.realizing.figures.numbers import digits, unit_pattern


def unit_of(arguments: Collection[str]) -> int:
    """The seconds in the unit that the arguments of `duration` say a plain number counts."""
    return next((TIME_UNITS[each] for each in arguments if each in TIME_UNITS), 1)


def write(
    seconds: Decimal, arguments: Collection[str], style: Style, features: Collection[str]
) -> Figure:
    """`1 hour and 30 minutes`, `1 hr 30 min`, `1h 30m` or `1:30:00`."""
    sign, unit = style.minus * (seconds < 0), unit_of(arguments)
    if "clock" in arguments:
        return Figure(sign + _clock(seconds.copy_abs(), unit, style), OTHER, seconds)
    width = next((each for each in arguments if each in WIDTHS), "long")
    counts, rest = {}, seconds.copy_abs()
    for name, size in TIME_UNITS.items():
        count, rest = EXACT.divmod(rest, size) if size > 1 else (rest, rest)
        if count or (not seconds and size == unit):
            counts[name.removesuffix("s")] = trimmed(count)
    plurals = [style.plural(count) for count in counts.values()]
    *first, text = (
        unit_pattern(name, width, plural, style.locale).replace("{0}", digits(count, style, True))
        for (name, count), plural in zip(counts.items(), plurals, strict=True)
    )
    if first and width == "long":
        text = style.locale.list_patterns["standard"]["2"].format(", ".join(first), text)
    else:
        text = " ".join((*first, text))
    text = style.numerals.respelled(text, features)
    return Figure(sign + text, OTHER if first else plurals[0], seconds)


def _clock(length: Decimal, unit: int, style: Style) -> str:
    minutes, seconds = EXACT.divmod(length, 60)
    hours, past = divmod(int(minutes), 60)
    if unit > 1 and not seconds:
        return f"{hours}:{past:02}"
    last = "0" * (seconds < 10) + digits(seconds, style, False)
    return f"{hours}:{past:02}:{last}" if hours or unit > 1 else f"{past}:{last}"
