"""For one feature, the test that best picks out the rows with something to gain.

Gains add up over rows, so the best set of values is exactly those with a gain, and the best
threshold is found by one scan. No search is needed.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from igendsl.language import syntax
from igendsl.language.checks.declarations import PRESENCE
from igendsl.learning.selection.dataset import DataClass, Indices, Mask, Numbers
from igendsl.learning.selection.features import MOST_VALUES, Feature, Features
from igendsl.learning.subjects import LEAST_SUBJECTS

SIGNIFICANT_DIGITS = 3
YEARS = range(1000, 2200)
VALUE_EVIDENCE = 0.6
"""A value enters a set if its gain is this many times the root of the number of its rows."""


class Split(NamedTuple):
    """A condition, the rows that meet it, and its length in constants and steps."""

    condition: syntax.Condition
    rows: Mask
    size: int

    def negated(self) -> Split:
        return Split(negation(self.condition), ~self.rows, self.size)


def negation(condition: syntax.Condition) -> syntax.Condition:
    match condition:
        case syntax.Not(inner):
            return inner
        case syntax.IsA(path, syntax.Name(name)) if name in PRESENCE:
            return syntax.IsA(path, syntax.Name(PRESENCE[name == PRESENCE[0]]))
        case syntax.Compare(left, "=" | "!=" as sign, right):
            return syntax.Compare(left, "!=" if sign == "=" else "=", right)
    return syntax.Not(condition)


def membership(feature: Feature, values: list[int], features: Features) -> syntax.Condition:
    """That one of the values, or of the types, stands at the feature's path."""
    names = sorted((features.spellings[value] for value in values), key=str.casefold)
    if feature.kind == "type":
        tests = tuple(syntax.IsA(feature.path, syntax.Name(name)) for name in names)
        return tests[0] if len(tests) == 1 else syntax.Or(tests)
    if feature.kind == "like":
        return syntax.Like(feature.path, tuple(names))
    if len(names) == 1:
        return syntax.Compare(feature.path, "=", syntax.Constant(names[0]))
    return syntax.Member(feature.path, tuple(map(syntax.Constant, names)))


def splits(
    data: DataClass, feature: Feature, features: Features, gains: Numbers
) -> Iterator[Split]:
    """The best test of each kind, either way round. Rows out of play have a gain of zero."""
    steps = len(feature.path.steps) - feature.is_own
    if feature.kind == "same":
        same = syntax.Compare(syntax.Path.of("value"), "=", feature.path)
        yield from _both_ways(Split(same, _mask(gains, feature.rows), steps))
        return
    if feature.kind == "value" and not feature.is_own:
        present = syntax.IsA(feature.path, syntax.Name(PRESENCE[0]))
        yield from _both_ways(Split(present, _mask(gains, feature.rows), steps))
    for sign in (1, -1):
        if values := _best_values(data, feature, sign * gains):
            rows = _mask(gains, feature.rows[np.isin(feature.values, values)])
            split = Split(membership(feature, values, features), rows, steps + len(values))
            yield split if sign > 0 else split.negated()
    if feature.kind == "value":
        yield from _thresholds(feature, features, gains, steps + 1)


def _both_ways(split: Split) -> tuple[Split, Split]:
    return split, split.negated()


def _mask(like: Numbers, rows: Indices) -> Mask:
    mask = np.zeros(len(like), dtype=bool)
    mask[rows] = True
    return mask


def _best_values(data: DataClass, feature: Feature, gains: Numbers) -> list[int]:
    """The values with a clear gain; where a row has several, each is judged on the rows left."""
    usable = (gains[feature.rows] != 0) & feature.listable
    rows = feature.rows[usable]
    values, places = np.unique(feature.values[usable], return_inverse=True)
    is_single = not (np.diff(rows) == 0).any()
    chosen: list[int] = []
    while len(rows) and len(chosen) < MOST_VALUES:
        counts, totals = np.bincount(places), np.bincount(places, gains[rows])
        clear = np.flatnonzero(
            (counts >= LEAST_SUBJECTS) & (totals > VALUE_EVIDENCE * np.sqrt(counts))
        )
        ranked = clear[np.argsort(-totals[clear], kind="stable")][:MOST_VALUES]
        best = [
            p
            for p in ranked
            if len(set(data.subjects[rows[places == p]].tolist())) >= LEAST_SUBJECTS
        ]
        chosen += values[best if is_single else best[:1]].tolist()
        if is_single or not best:
            break
        left = ~_mask(gains, rows[places == best[0]])[rows]
        rows, places = rows[left], places[left]
    return chosen


def _thresholds(feature: Feature, features: Features, gains: Numbers, size: int) -> Iterator[Split]:
    """The best lower and upper bounds, if the values are numbers or dates beyond doubt."""
    numbers = features.numbers[feature.values]
    known = ~np.isnan(numbers)
    if known.mean() < 0.9 or np.isinf(numbers).any():
        return
    rows, numbers = feature.rows[known], numbers[known]
    for sign in (1, -1):
        highest = np.full(len(gains), -np.inf)
        np.maximum.at(highest, rows, sign * numbers)
        playing = np.isfinite(highest) & (gains != 0)
        levels, places = np.unique(highest[playing], return_inverse=True)
        if len(levels) < 3:
            return
        above = np.cumsum(np.bincount(places, gains[playing])[::-1])[::-1][1:]
        for cut, is_negated in ((int(above.argmax()), False), (int(above.argmin()), True)):
            low, high = sorted((sign * levels[cut], sign * levels[cut + 1]))
            bound = _roundest(float(low), float(high))
            constant = syntax.Constant(np.format_float_positional(bound, trim="-"), "number")
            test = syntax.Compare(feature.path, ">=" if sign > 0 else "<", constant)
            met = highest >= bound if sign > 0 else highest > -bound
            split = Split(test, met, size + is_negated)
            yield split.negated() if is_negated else split


def _roundest(low: float, high: float) -> float:
    """The roundest number above `low` and up to `high`, or failing that a round one near them.

    A number with many digits would be hard to read, and would give away some subject's own value.
    """
    top = math.floor(math.log10(max(abs(low), abs(high))))
    digits = SIGNIFICANT_DIGITS + (high.is_integer() and int(high) in YEARS)
    for places in range(-top - 1, digits - top):
        for unit in (10.0**-places, 10.0**-places / 2)[: 1 + (places < digits - top - 1)]:
            number = round(math.floor(high / unit + 1e-9) * unit, places + 1)
            if low < number <= high:
                return number + 0.0
    return round((low + high) / 2, digits - top - 1)
