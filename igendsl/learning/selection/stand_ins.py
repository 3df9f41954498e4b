"""Categories that stand in for an attribute which a record lacks.

Writers who say "a Czech [trade]" of some people say "a Czech [kind]" of those with no trade. They
mostly put the kind in words of their own, so it is seldom found, but the place is seldom empty.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from igendsl.language import syntax
from igendsl.language.checks.declarations import PRESENCE
from igendsl.learning import tuning
from igendsl.learning.matched import MatchedText
from igendsl.learning.selection.dataset import DataClass, Mask
from igendsl.learning.selection.exact import Rule
from igendsl.learning.subjects import LEAST_SUBJECTS

Places = Mapping[str, Counter[str]]
"""For each data path, what comes right before its first mention in a text: a word, or a path."""


def places_of(matched: Iterable[MatchedText]) -> Places:
    places: dict[str, Counter[str]] = defaultdict(Counter)
    for text in matched:
        firsts: dict[str, str] = {}
        end, last = 0, ""
        for match in text.matches:
            before = text.text[end : match.start].lower().split()[-1:] or [last]
            end, last = match.end, f"[{match.facts[0].data_path if match.facts else ''}]"
            if len(match.facts) == 1:
                firsts.setdefault(match.facts[0].data_path, before[0])
        for path, word in firsts.items():
            places[path][word] += 1
    return places


def stand_ins(rules: Mapping[DataClass, Rule], places: Places) -> dict[DataClass, Rule]:
    """A rule for each unselected category that takes the place of missing attributes."""
    found = {}
    for data, rule in rules.items():
        if data.is_categorical and not rule.rows.any():
            rivals = [e for e in rules if rules[e].rows.all() and _share_a_place(data, e, places)]
            rows = np.array([_lacks(f.subject.facts, rivals) for f in data.facts], dtype=bool)
            if _is_said_there(data, rows):
                found[data] = Rule(rows, syntax.all_of(map(_is_missing, rivals)))
    return found


def _share_a_place(data: DataClass, other: DataClass, places: Places) -> bool:
    ours, theirs = (places.get(each.name, Counter()) for each in (data, other))
    shared = sum(min(ours[w] / ours.total(), theirs[w] / theirs.total()) for w in ours & theirs)
    return data.path.steps[:-1] == other.path.steps[:-1] and shared >= tuning.SAME_PLACE


def _lacks(held: Iterable[str], rivals: Iterable[DataClass]) -> bool:
    return {each.facts[0].key for each in rivals}.isdisjoint(held)


def _is_said_there(data: DataClass, rows: Mask) -> bool:
    if min(data.support(rows & (data.labels > 0)), data.support(~rows)) < LEAST_SUBJECTS:
        return False
    return bool(data.labels[rows].mean() >= max(tuning.SOMETIMES, 2 * data.labels[~rows].mean()))


def _is_missing(data: DataClass) -> syntax.Condition:
    return syntax.IsA(syntax.Path(data.path.steps[-1:]), syntax.Name(PRESENCE[1]))
