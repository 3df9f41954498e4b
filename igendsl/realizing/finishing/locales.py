"""Dates and numbers in a locale's spelling, by Babel, which is imported only when one is needed.

Each function gives None where the spelling asked for would lose part of the value, and raises
ValueError on a pattern or a locale that is wrong whatever the value.
"""

from __future__ import annotations

import datetime
import re
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from igendsl.knowledge.values import Date

if TYPE_CHECKING:
    from babel import Locale
    from babel.dates import DateTimePattern

STYLES = ("full", "long", "medium", "short")
MAX_DIGITS = 24
"""Babel rounds in a context of 28 digits, so longer numbers are left as they are."""

_DATE_FIELDS = "yMLdEG"


@lru_cache(maxsize=32)
def _locale(name: str) -> Locale:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(name.replace("-", "_"))
    except (UnknownLocaleError, ValueError, TypeError):
        raise ValueError(f"there is no locale `{name}`; set one like `en_GB`") from None


def spell_date(date: Date, form: str, locale: str) -> str | None:
    """The date in a style or a CLDR pattern, with just the parts that are known."""
    pattern = _date_pattern(form, locale, bool(date.day))
    if pattern is None or not date.month:
        return None
    return pattern.apply(datetime.date(date.year, date.month, date.day or 1), _locale(locale))


@lru_cache(maxsize=256)
def _date_pattern(form: str, locale: str, has_day: bool) -> DateTimePattern | None:
    from babel.dates import match_skeleton, parse_pattern, tokenize_pattern

    known = _locale(locale)
    if form in STYLES:
        form = re.sub("y+", "y", known.date_formats[form].pattern)
    widths = {part[0]: int(part[1]) for kind, part in tokenize_pattern(form) if kind == "field"}
    if not widths or not set(widths) <= set(_DATE_FIELDS):
        raise ValueError(f"use {', '.join(STYLES)}, or a pattern of y, M and d such as `d MMMM y`")
    month = widths.get("M") or widths.get("L") or 0
    if not 0 < month < 5 or widths.get("y", 2) == 2 or (has_day and "d" not in widths):
        return None
    if has_day or widths.keys().isdisjoint("dE"):
        return parse_pattern(form)
    skeletons = known.datetime_skeletons
    closest = match_skeleton("y" + "M" * month, skeletons)
    return parse_pattern(re.sub("y+", "y", skeletons[closest].pattern)) if closest else None


def month_name(month: int, locale: str) -> str:
    return str(_locale(locale).months["stand-alone"]["wide"][month])


def spell_number(number: Decimal, pattern: str | None, locale: str) -> str | None:
    """The number with the locale's grouping or in a CLDR pattern, with every digit kept."""
    from babel.numbers import format_decimal

    _, digits, exponent = number.as_tuple()
    places = -int(exponent)
    if len(digits) + abs(places) > MAX_DIGITS:
        return None
    known = _locale(locale)
    if pattern is None:
        whole = known.decimal_formats[None].pattern.partition(".")[0]
        pattern = f"{whole}.{'0' * places}" if places > 0 else whole
    elif not re.search("[0#@]", pattern):
        raise ValueError("use a pattern of # and 0 such as `#,##0.00`")
    text = format_decimal(number, pattern, known, decimal_quantization=False)
    significant = "".join(map(str, digits)).strip("0")
    return text if significant in re.sub(r"\D", "", text) else None
