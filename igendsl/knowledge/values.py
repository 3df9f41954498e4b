"""Reading a value as a number or a date, when a rule asks for one. Values themselves stay text."""

from __future__ import annotations

import datetime
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(MONTHS, 1)
    for spelling in (name, name[:3], name[:4])
}

_NUMBER = re.compile(r"[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?")
_NUMBER_LIKE = re.compile(r"[-+]?\d{1,3}(?:[.,' ]\d{3})*[.,' ]\d+|[-+]?\d+[.,]\d+")
_SWAP_MARKS = str.maketrans(",.", ".,")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4})"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?z?)?",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH} (?:the )?{_DAY},? {_YEAR}",
        rf"{_MONTH},? (?:of )?{_YEAR}",
        # 2008-12 is as likely to be a span of years; 1999-12 cannot be one.
        rf"(?!\d\d(?:0\d-1|10-1[12]|11-12)){_YEAR}-(?P<month>[01]\d)",
        _YEAR,
    )
]
_ANY_YEAR = re.compile(_YEAR)
_NUMERIC_DATE = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")


class Ambiguous(ValueError):
    """A value with two readings. The message says which setting decides."""


class Date(NamedTuple):
    """A day, or with zeros a whole month or year."""

    year: int
    month: int = 0
    day: int = 0


def fold(text: str) -> str:
    """The form in which texts are compared: case and spacing do not count."""
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def read_number(text: str, decimal: str = "point") -> Decimal | None:
    """The number that the text spells, or None. Raises Ambiguous on another convention's marks."""
    plain = text.strip().replace("−", "-")
    if decimal == "comma":
        plain = plain.translate(_SWAP_MARKS)
    if plain.isascii() and _NUMBER.fullmatch(plain):
        return Decimal(plain.replace(",", ""))
    if _NUMBER_LIKE.fullmatch(plain):
        other = "point" if decimal == "comma" else "comma"
        raise Ambiguous(
            f"it is not a number with a decimal {decimal}; correct it, or `set decimal = {other}`"
        )
    return None


def is_code(text: str) -> bool:
    """Whether the text has a leading zero that a number would lose, like `007`."""
    return len(text) > 1 and text[0] == "0" and text[1].isdigit()


@lru_cache(maxsize=4096)
def read_date(text: str, order: str = "unambiguous") -> Date | None:
    """The date that the text spells, or None. Raises Ambiguous on the likes of `03/04/2020`."""
    if not _ANY_YEAR.search(text):
        return None
    plain = fold(text)
    if numeric := _NUMERIC_DATE.fullmatch(plain):
        first, second, year = map(int, numeric.groups())
        if order == "unambiguous" and first != second and max(first, second) <= 12:
            raise Ambiguous("day and month could be either way round; `set dates = dmy` or `mdy`")
        day_first = order == "dmy" or (order == "unambiguous" and first > 12)
        return _checked(Date(year, second, first) if day_first else Date(year, first, second), 3)
    for pattern in _DATES:
        if found := pattern.fullmatch(plain):
            parts = found.groupdict()
            month = parts.get("month", "0")
            number = int(month) if month.isdigit() else _MONTH_NUMBERS.get(month, 0)
            return _checked(Date(int(parts["year"]), number, int(parts.get("day", 0))), len(parts))
    return None


def _checked(date: Date, known: int) -> Date | None:
    try:
        datetime.date(*(*date[:known], 1, 1)[:3])
    except ValueError:
        return None
    return date
