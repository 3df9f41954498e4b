"""Pairs that are rows of one table: changes on the period before, streaks, and `the most since`.

No fact is given across a gap in the rows, nor a streak that may have begun before the first row.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from igendsl.language.syntax import Path
from igendsl.learning import tuning
from igendsl.learning.conditions.building import named
from igendsl.learning.conditions.cases import Cases, Numbers, Term
from igendsl.learning.script.deriving.derived import Derived, Pattern

_LONGEST_STEP = 14

_CHANGES: Pattern = {
    "before": ("previous(x by period) if follows", 2),
    "change": ("x - before", 2),
    "step_percent_change": ("change / before * 100", 3),
}
_YEARLY: Pattern = {
    "year_before": ("year_before(x by period)", 3),
    "year_change": ("x - year_before", 3),
    "year_percent_change": ("year_change / year_before * 100", 4),
}
_STREAKS: Pattern = {
    "run": ("streak(x > 0 by period) if x > 0 else streak(x < 0 by period) if x < 0", None),
    "streak": ("run if run < unbroken", 3),
    "streak_ended": ("previous(streak by period) if streak = 1", 4),
}
_REPEATS: Pattern = {
    "repeated": ("x = previous(x by period)", None),
    "run": ("streak(repeated by period) + 1", None),
    "streak": ("run if run <= unbroken", 3),
}
_HIGHEST, _LOWEST = "highest_since(x, period by period)", "lowest_since(x, period by period)"
_LARGEST = f"{_HIGHEST} if x > 0 else {_LOWEST} if x < 0"


class Periods(NamedTuple):
    """Within each `series`, the `key` tells the rows apart, and mostly rises by so many `steps`
    of a `unit`. `before` has each row's predecessor, or -1."""

    key: Term
    series: Term | None
    unit: str
    steps: int
    before: list[int]

    def between(self, first: str, last: str) -> str:
        return f"{self.unit}_between({first}, {last})" if self.unit else f"({last} - {first})"


def find_periods(cases: Cases) -> Periods | None:
    """How the rows follow each other, if they are the periods of a table."""
    labels = [t for t in cases.of_kind("text") if cases.has(t).all() and cases.categories(t)]
    for key, unit, places in _keys(cases):
        for series in (None, *labels):
            names = [f.text for f in cases.facts(series) if f] if series else [""] * len(cases)
            rows = {own: row for row, own in enumerate(zip(names, places.tolist(), strict=True))}
            if len(rows) < len(cases) or len(rows) < tuning.LEAST_TO_TRY:
                continue
            by_name: dict[str, list[float]] = defaultdict(list)
            for name, place in rows:
                by_name[name].append(place)
            gaps = Counter(b - a for own in by_name.values() for a, b in pairwise(sorted(own)))
            step, count = max(gaps.items(), key=lambda each: each[::-1], default=(0, 0))
            if count >= tuning.IN_A_ROW * len(rows) and step <= (_LONGEST_STEP if unit else 1):
                before = [rows.get((name, place - step), -1) for name, place in rows]
                return Periods(key, series, unit, int(step), before)
    return None


def _keys(cases: Cases) -> Iterator[tuple[Term, str, Numbers]]:
    """Each field that every row has and that may count periods, with its unit and its counts."""
    for term in cases.of_kind("moment"):
        dates = [(moment := f and cases.moment(f)) and moment.date for f in cases.facts(term)]
        if all(each and each.year and each.month for each in dates):
            days = [date(each.year, each.month or 1, each.day or 1) for each in dates if each]
            if len({each.day for each in days}) == 1:
                yield term, "months", np.array([12 * each.year + each.month for each in days])
            else:
                yield term, "days", np.array([each.toordinal() for each in days])
    for term in cases.of_kind("number"):
        if (cases.numbers(term) % 1 == 0).all():
            yield term, "", cases.numbers(term)


def derive_rows(cases: Cases, periods: Periods, derived: Derived) -> Path:
    """Offer what the earlier rows tell of each field; return the flag that a row has no gap before
    it."""
    series, gap = periods.series, periods.between("previous(period by period)", "period")
    order: Pattern = {
        "follows": (f"{gap} = {periods.steps}", None),
        "unbroken": ("streak(follows by period)", None),
    }
    shared = derived.fill(order, {"period": Path.of(*periods.key.field)}, series=series)

    def fill(pattern: Pattern, path: Path, word: str = "") -> dict[str, Path]:
        prefix = named(*(step.name for step in path.steps), word)
        return derived.fill(pattern, shared | {"x": path}, prefix, series=series)

    numbers = [each for each in cases.of_kind("number") if each != periods.key]
    for term in numbers[: max(1, tuning.MOST_CELLS // len(cases))]:
        path, is_signed = Path.of(*term.field), (cases.numbers(term) < 0).any()
        change = fill({**_CHANGES, **(_YEARLY if periods.unit else {})}, path)["change"]
        for each in (change, path) if is_signed else (change,):
            fill({**_STREAKS, **_since(_LARGEST, periods)}, each)
        fill(_since(_HIGHEST, periods), path, "highest")
        fill(_since(_LOWEST, periods), path, "lowest")
    for term in cases.fields:
        if term != series and 1 < len(cases.categories(term)) <= tuning.MOST_COUNTED_VALUES:
            fill(_REPEATS, Path.of(*term.field))
    return shared["follows"]


def _since(formula: str, periods: Periods) -> Pattern:
    span = periods.between("equalled", "period")
    reach = "unbroken" if periods.steps == 1 else f"unbroken * {periods.steps}"
    return {
        "equalled": (formula, None),
        "since": (f"equalled if {span} <= {reach}", 4),
        "since_span": (periods.between("since", "period"), 5),
    }
