"""The names of the filters, and the arguments that each takes.

`docs/formats.md` defines the filters for figures, and `docs/wording.md` those for words.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

MAX_AFFIXES = 8
MAX_FEATURES = 4
MAX_PLACES = 30
PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
DATE_STYLES = ("full", "long", "medium", "short")
DATE_PARTS = ("weekday", "day", "month", "year")
TIME_UNITS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
WIDTHS = ("long", "short", "narrow")


def _up_to(most: int, least: int = 0) -> tuple[int, ...]:
    return tuple(range(least, most + 1))


FIGURES: Mapping[str, tuple[int, ...]] = {
    "abs": (0,),
    "compact": (0, 1, 2),
    "date": _up_to(len(DATE_PARTS) + 1),
    "duration": (0, 1, 2),
    "marks": (1, 2),
    "measure": (1, 2),
    "money": (1, 2),
    "month": (0,),
    "number": (0, 1),
    "ordinal": _up_to(MAX_FEATURES),
    "percent": (0, 1),
    "plain": (0,),
    "range": (0, 1, 2),
    "round": (0, 1, 2),
    "runs": (0, 1, 2),
    "scaled": (1,),
    "signed": (0,),
    "significant": (1, 2),
    "spelled": _up_to(MAX_FEATURES + 1),
    "time": (0, 1),
    "unit": _up_to(len(PLURAL_CATEGORIES), 1),
}
"""The filters that work on a value's number or moment, with their numbers of arguments."""

FILTERS: Mapping[str, tuple[int, ...]] = dict(
    sorted(
        {
            **FIGURES,
            "a": _up_to(MAX_FEATURES),
            "apposed": (0,),
            "attribute": (0, 1),
            "bold": (0,),
            "bullet": (0,),
            "bullets": (0,),
            "capital": (0,),
            "common": (0,),
            "conjoined": (0,),
            "continued": (0,),
            "first_word": (0,),
            "heading": (0, 1),
            "initial": (0,),
            "joined": (2, 3),
            "last_word": (0,),
            **dict.fromkeys(("in", "to", "from"), (0,)),
            **dict.fromkeys(("subject", "object"), (0,)),
            **dict.fromkeys(("nominative", "accusative", "dative", "genitive"), (0,)),
            "italic": (0,),
            "lower": (0, 1),
            "or": (0,),
            "quoted": (0,),
            "sentence": (0,),
            "separator": (1, 2),
            "serial": (0,),
            "surname": (0,),
            "text": (1,),
            "the": _up_to(MAX_FEATURES),
            "titled": (0,),
            "unbracketed": (0,),
            "unqualified": (0,),
            "upper": (0,),
            "verbatim": (0,),
            "without": (1,),
            "words": _up_to(MAX_AFFIXES),
        }.items()
    )
)


class _Argument(NamedTuple):
    """What one argument may be: a test, and its description."""

    accepts: Callable[[str], object]
    wanted: str


def _whole(low: int, high: int) -> _Argument:
    def accepts(text: str) -> bool:
        return bool(re.fullmatch(r"-?[0-9]{1,18}", text)) and low <= int(text) <= high

    return _Argument(accepts, f"a whole number from {low} to {high}")


def _one_of(*words: str) -> _Argument:
    return _Argument(words.__contains__, f"one of {', '.join(words)}")


def _either(one: _Argument, other: _Argument) -> _Argument:
    return _Argument(
        lambda text: one.accepts(text) or other.accepts(text), f"{one.wanted}, or {other.wanted}"
    )


_ATTRIBUTE_PARTS = ("name", "unit", "counted", "verb", "plural")
_MODE = _one_of("even", "down", "up", "float")
_DIVISOR = _Argument(
    re.compile(r"(?=.*[1-9])[0-9]{1,30}(?:\.[0-9]{1,30})?").fullmatch, "a number above 0"
)
_SPAN = _one_of(*TIME_UNITS, *WIDTHS, "clock")
_COMPACT = _either(_whole(0, MAX_PLACES), _one_of("long", "short"))
_ARGUMENTS: Mapping[str, Sequence[_Argument]] = {
    "attribute": (_one_of(*_ATTRIBUTE_PARTS),),
    "compact": (_COMPACT, _COMPACT),
    "duration": (_SPAN, _SPAN),
    "heading": (_whole(1, 6),),
    "marks": (_Argument(re.compile(r"\D").fullmatch, 'a decimal mark such as ","'),),
    "measure": (_Argument(bool, 'a unit such as "kilometer"'), _one_of(*WIDTHS)),
    "money": (
        _Argument(re.compile(r"[A-Z]{3}|(?![a-z]{3}$)\D+").fullmatch, 'a code such as "USD"'),
        _one_of("sign", "code", "name"),
    ),
    "number": (_Argument(re.compile("[0#@]").search, 'a pattern such as "#,##0.00"'),),
    "percent": (_DIVISOR,),
    "round": (_whole(-MAX_PLACES, MAX_PLACES), _MODE),
    "scaled": (_DIVISOR,),
    "significant": (_whole(1, MAX_PLACES), _MODE),
}
_KEYWORDS: Mapping[str, Sequence[str]] = {
    "compact": WIDTHS,
    "date": DATE_PARTS,
    "duration": (*TIME_UNITS, *WIDTHS, "clock"),
    "measure": WIDTHS,
    "money": ("sign", "code", "name"),
}


def is_keyword(name: str, argument: str) -> bool:
    """Whether an argument is one of the filter's own words, which are written without quotes."""
    return argument in _KEYWORDS.get(name, ())


def argument_problem(name: str, arguments: Sequence[str]) -> str | None:
    """What is wrong with a filter's arguments whatever the value, as a hint; None if nothing."""
    for argument, rule in zip(arguments, _ARGUMENTS.get(name, ()), strict=False):
        if not rule.accepts(argument):
            return f"`{argument}` should be {rule.wanted}"
    if name == "date" and len(arguments) > 1:
        parts = _one_of(*DATE_PARTS, "short")
        return None if all(map(parts.accepts, arguments)) else f"each should be {parts.wanted}"
    if name in ("date", "time") and arguments and arguments[0] not in DATE_STYLES:
        is_part = name == "date" and arguments[0] in DATE_PARTS
        return None if is_part else _pattern_problem(name, arguments[0])
    return None


def _pattern_problem(name: str, pattern: str) -> str | None:
    """Catch the patterns of other libraries: in CLDR `mm` is minutes and `DD` a day of the year."""
    fields = set(re.findall("[A-Za-z]", re.sub("'[^']*'", "", pattern)))
    allowed = set("yMLdEcGQqwaB" + "HhKk")
    allowed |= set("msSzZXx") if name == "time" or fields & set("HhKk") else set()
    allowed |= {"Y"} if "w" in fields else set()
    if fields and fields <= allowed:
        return None
    example = "`d MMMM y` or `EEEE`" if name == "date" else "`h:mm a` or `HH:mm`"
    return f"use {', '.join(DATE_STYLES)}, or a CLDR pattern such as {example}"
