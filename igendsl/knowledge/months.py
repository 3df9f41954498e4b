"""The names of months and weekdays, from Babel. English names are understood in every locale."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

_SHORTEST_ABBREVIATION = 3


@lru_cache(maxsize=64)
def known_locale(name: str) -> Locale | None:
    """Babel's locale of this name, or else that of its language; None if it knows neither."""
    from babel import Locale, UnknownLocaleError

    full = name.replace("-", "_")
    for each in (full, full.partition("_")[0]):
        try:
            return Locale.parse(each)
        except (UnknownLocaleError, ValueError, TypeError):
            continue
    return None


def month_number(word: str, locale: str) -> int:
    """1 to 12 for a month's name or abbreviation, in any case and with or without a dot; else 0."""
    return _numbers(locale, "months").get(word.casefold().rstrip("."), 0)


def month_names(month: int, locale: str) -> list[str]:
    """Each name and abbreviation of a month that `month_number` reads, in lower case."""
    return [name for name, number in _numbers(locale, "months").items() if number == month]


def weekday_number(word: str, locale: str) -> int:
    """1 for Monday to 7 for Sunday, as `month_number` reads a month; else 0."""
    return _numbers(locale, "days").get(word.casefold().rstrip("."), 0)


@lru_cache(maxsize=64)
def _numbers(locale: str, kind: str) -> dict[str, int]:
    """Each name, and each start of a name that no other shares. The locale's win over English."""
    numbers: dict[str, int] = {}
    for known in filter(None, map(known_locale, ("en", locale))):
        names = {
            str(name).casefold().rstrip("."): number + (kind == "days")
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in getattr(known, kind)[context][width].items()
        }
        starts: dict[str, set[int]] = {}
        for name, number in names.items():
            for length in (_SHORTEST_ABBREVIATION, _SHORTEST_ABBREVIATION + 1):
                starts.setdefault(name[:length], set()).add(number)
        numbers |= {start: min(found) for start, found in starts.items() if len(found) == 1}
        numbers |= names
    return numbers
