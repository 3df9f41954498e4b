"""A sheet's numbers, dates and durations as their cells show them, each with its value."""

from __future__ import annotations

import datetime
import re
from decimal import Decimal
from functools import lru_cache

from xlfmt import format_value

from igendsl.knowledge.typed import typed, typed_float, typed_time
from igendsl.knowledge.values import Date, Moment

# Quoted text, a bracket, or an escaped, padding or filling character: none is a placeholder.
_LITERAL = r'"[^"]*"|\[[^\]]*\]|[\\_*].'
_BARE_WORD = re.compile(rf"({_LITERAL}|(?i:general|e[-+]))|[^\W\d_]+")
# Formats 14 and 22 follow the reader's computer, so nobody knows what they showed.
_AS_ISO = re.compile(r"mm-dd-yy|m/d/yy h:mm|yyyy\\?-mm\\?-dd.*", re.IGNORECASE)
_LANGUAGE = re.compile(r"\[\$-(?:[0-9A-Fa-f]*?([0-9A-Fa-f]{1,4})|([a-z]{2})-[^\]]*)\]")

Time = datetime.date | datetime.time | datetime.timedelta


def shown_number(number: float, style: str) -> str:
    """A number as its cell shows it, unless that hides the number or its sign."""
    text = str(number) if isinstance(number, int) else _to_fifteen_digits(number)
    value = Decimal(text)
    if style.lower() in ("general", "@", ""):
        return typed(text, value)
    style = _with_words_quoted(style)
    shown = _formatted(value, style)
    if not any(map(str.isalnum, shown)):  # an accountant's dash for zero, or nothing at all
        shown = _formatted(value, style.partition(";")[0])
    if not any(map(str.isalnum, shown)):
        shown = text
    elif value < 0 and shown == _formatted(-value, style) and re.search("[1-9]", shown):
        shown = f"-{shown}"  # only a colour told that it is negative
    return typed(shown, value)


def shown_time(time: Time, style: str) -> str:
    """A date, a time of day or a duration as its cell shows it."""
    iso = typed_time(time)
    letters = re.sub(_LITERAL, "", style).partition(";")[0].lower()
    value = iso.value
    if isinstance(time, datetime.time) and "h" not in letters:
        value = datetime.datetime.combine(datetime.date.min, time) - datetime.datetime.min
    elif isinstance(time, datetime.date) and time.day == 1 and not re.search("[dhs]", letters):
        month = time.month if "m" in letters or time.month > 1 else 0
        value = Moment(Date(time.year, month))
    if _AS_ISO.fullmatch(style):
        return iso
    serial = time / datetime.timedelta(days=1) if isinstance(time, datetime.timedelta) else time
    shown = _formatted(serial, style)
    if not any(map(str.isalnum, shown)):
        return iso
    if isinstance(time, datetime.date) and (language := _language(style)):
        shown = _translated(shown, time, language, letters)
    return typed(shown, value)


def _to_fifteen_digits(number: float) -> str:
    """No more digits than a sheet keeps, and no `.0`."""
    quiet = float(typed_float(number))
    return typed_float(float(f"{quiet:.15g}")).removesuffix(".0")


def _formatted(value: object, style: str) -> str:
    try:
        return " ".join(format_value(value, style).split())
    except (ArithmeticError, ValueError, LookupError):  # a value or a format past Excel's limits
        return ""


@lru_cache(maxsize=256)
def _with_words_quoted(style: str) -> str:
    """`0.00 "EUR"` for `0.00 EUR`, which programs write, and whose E would be read as a year."""
    return _BARE_WORD.sub(lambda found: found[1] or f'"{found[0]}"', style)


@lru_cache(maxsize=256)
def _language(style: str) -> str:
    """The language of a format's month names, if it gives one other than English."""
    from locale import windows_locale

    found = _LANGUAGE.search(style)
    name = found and (found[2] or windows_locale.get(int(found[1], 16), ""))
    language = (name or "").partition("_")[0]
    return "" if language == "en" else language


def _translated(shown: str, day: datetime.date, language: str, letters: str) -> str:
    from babel import localedata
    from babel.dates import format_date

    if not localedata.exists(language):
        return shown
    month = "MMMM" if "mmmm" in letters else "MMM"
    names = {
        format_date(day, pattern, "en"): format_date(day, pattern, language)
        for pattern in (month, "EEEE", "EEE")
    }
    return re.sub("[A-Za-z]+", lambda word: names.get(word[0], word[0]), shown)
