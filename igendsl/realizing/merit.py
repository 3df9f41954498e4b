"""One whole number that orders phrases and texts: the greater is the better.

It is a sum of counts in the units below, each of which outweighs any count of the next. So the
merit of a whole is the sum of its parts', and two are compared in one step.
"""

from __future__ import annotations

from typing import NamedTuple

LINE = 1
"""Taken off for standing later in the files."""

COST = LINE << 48
"""Taken off for a derivation that is less simple."""

SCORE = COST << 36
"""A billionth of the ranker's score."""

PRIORITY = SCORE << 54
"""Added for a person's choice; taken off for the fallback and for a rule that is too general."""

MISSING = PRIORITY << 48
"""Taken off for each tag that a text leaves out."""

PHRASE_COST, OUT_OF_ORDER_COST, JOINING_WORD_COST = 1000, 100, 10
"""Where scores tie, the cheaper derivation wins. Each part of a condition takes 1 off."""

_BILLION = 1e9


class Standing(NamedTuple):
    """A merit taken apart. The least is the best."""

    missing: int
    demerit: int
    distance: float
    cost: int
    lines: int


def of_score(score: float) -> int:
    return round(score * _BILLION) * SCORE


def standing(merit: int) -> Standing:
    missing, rest = _split(-merit, MISSING)
    demerit, rest = _split(rest, PRIORITY)
    distance, rest = _split(rest, SCORE)
    return Standing(missing, demerit, distance / _BILLION, *_split(rest, COST))


def in_units(merit: int, unit: int) -> int:
    """The merit with all that is less than one `unit` rounded away."""
    return (merit + (unit >> 1)) // unit


def _split(merit: int, unit: int) -> tuple[int, int]:
    count = in_units(merit, unit)
    return count, merit - count * unit
