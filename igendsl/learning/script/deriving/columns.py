"""Columns that texts name because they are the greatest or the least, or have changed most."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from igendsl.language import syntax
from igendsl.language.syntax import Constant, Path
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Term
from igendsl.learning.conditions.sides import words_of
from igendsl.learning.script.deriving.derived import Derived, Pattern
from igendsl.learning.script.deriving.rows import Periods

_WORD = re.compile(r"[^\W_]+")
_SHORT, _LONG = 3, 7
"""A word so short may be left out of a column's name, and one so long may have a letter wrong."""

_CHANGE: Pattern = {
    "change": ("value - over_rows(previous(value by root.period)) if root.follows", None)
}
_EXTREMES: Pattern = {
    "greatest": ("greatest(columns.measure)", 2),
    "least": ("least(columns.measure)", 2),
    "total": ("sum(columns.measure)", 2),
    "top": ("top(columns by measure).label if count(top(columns by measure)) = 1", 2),
    "bottom": ("bottom(columns by measure).label if count(bottom(columns by measure)) = 1", 2),
}


def derive_columns(
    cases: Cases,
    texts: Sequence[str],
    periods: Periods | None,
    follows: Path | None,
    derived: Derived,
) -> None:
    """Offer the extremes of the columns that the texts name in turn, and of all that might be.

    A column that is never named is left out only if it has outdone the one that was.
    """
    columns = [each for each in cases.of_kind("number") if len(each.field) == 1]
    mentions = [_mentions(text, columns) for text in texts[: tuning.MOST_SCRIPT_TEXTS]]
    is_named = np.array([[c in own for own in mentions] for c in columns], dtype=bool)
    rivals = [at for at, own in enumerate(is_named) if 0 < own.mean() < tuning.NEARLY_ALL]
    if len(rivals) < tuning.LEAST_SUBJECTS:
        return
    values = np.array(list(map(cases.numbers, columns)))
    measures = [values]
    if periods and not periods.series:
        measures.append(
            np.where(np.array(periods.before) < 0, np.nan, values - values[:, periods.before])
        )
    for measure in measures:
        if (inside := _within(measure[:, : len(mentions)], is_named, rivals)) is None:
            continue
        own = [column for column, is_inside in zip(columns, inside, strict=True) if is_inside]
        name, label = derived.name("column"), derived.name("label")
        derived.items = syntax.ColumnItems(name, tuple(Path.of(*each.field) for each in own))
        derived.offer(Path.of(name), math.inf)
        derived.add(Path.of(name, label), _labels(own, mentions))
        paths = {"columns": Path.of(name), "label": Path.of(label), "measure": Path.of("value")}
        if periods and follows and measure is not values:
            given = {"period": Path.of(*periods.key.field), "follows": follows}
            paths["measure"] = derived.fill(_CHANGE, given, on=(name,))["change"]
        derived.fill(_EXTREMES, paths, paths["measure"].steps[0].name)
        return


def _within(measure: Numbers, is_named: Mask, rivals: Sequence[int]) -> Mask | None:
    """The columns that do not outdo the named ones; None if no extreme of theirs is named."""
    inside, is_ranked = np.ones(len(measure), dtype=bool), False
    is_known = ~np.isnan(measure[rivals]).any(axis=0) & is_named[rivals].any(axis=0)
    for signed in (measure, -measure):
        extreme = signed[rivals].max(axis=0)
        is_told = is_known & (is_named & (signed == extreme))[rivals].any(axis=0)
        leaders = set(signed[rivals][:, is_told].argmax(axis=0).tolist())
        if (
            is_told.sum() > tuning.MOSTLY_SAID * is_known.sum()
            and len(leaders) >= tuning.LEAST_SUBJECTS
        ):
            inside, is_ranked = inside & ~((signed > extreme) & is_told).any(axis=1), True
    return inside if is_ranked else None


def _labels(columns: Sequence[Term], mentions: Sequence[dict[Term, str]]) -> syntax.Formula:
    """An item's name; or the texts' own words for it, where they are not just those of the name.

    A column that no text names has no label: it may be a part or a total of the others.
    """
    name = Path.of("name")
    told = tuple(Constant(c.field[0]) for c in columns if any(c in own for own in mentions))
    is_all = len(told) == len(columns)
    formula: syntax.Formula = (
        name if is_all else syntax.Conditional(name, syntax.Member(name, told))
    )
    for column in reversed(columns):
        spelled = Counter(own[column] for own in mentions if column in own)
        label = min(spelled, key=lambda each: (-spelled[each], each), default="")
        if label and label.lower().split() != words_of(column):
            is_it = syntax.Compare(name, "=", Constant(column.field[0]))
            formula = syntax.Conditional(Constant(label), is_it, formula)
    return formula


def _mentions(text: str, columns: Sequence[Term]) -> dict[Term, str]:
    """How the text spells the columns that it names. Of names that overlap, the longest counts."""
    words = list(_WORD.finditer(text))
    lowered = [each[0].lower() for each in words]
    spans = [(*span, c) for c in columns for span in _spans(words_of(c), lowered)]
    found, taken = {}, set[int]()
    for first, last, column in sorted(spans, key=lambda each: each[0] - each[1]):
        if taken.isdisjoint(range(first, last + 1)):
            taken.update(range(first, last + 1))
            found[column] = text[words[first].start() : words[last].end()]
    return found


def _spans(name: Sequence[str], words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The first and the last word of each place where the words spell the name."""
    for first in (at for at, word in enumerate(words) if name and word == name[0]):
        at = first
        for wanted in name[1:]:
            near = list(enumerate(words[at + 1 : at + 3], at + 1))
            near = near if near and len(near[0][1]) <= _SHORT else near[:1]
            slack = int(len(wanted) >= _LONG)
            at = next((place for place, word in near if OSA.distance(word, wanted) <= slack), -1)
            if at < 0:
                break
        else:
            yield first, at
