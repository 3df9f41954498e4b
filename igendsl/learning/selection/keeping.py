"""Keeping the rules that were learned before, for as long as the labels support them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from igendsl.language import syntax
from igendsl.language.syntax import Seen, SelectionRule, Statement
from igendsl.learning import tuning
from igendsl.learning.selection.dataset import DataClass
from igendsl.learning.selection.exact import Rule, is_better
from igendsl.learning.selection.labels import Labelled
from igendsl.learning.selection.scoring import facts_selected


def still_good(
    rules: Mapping[DataClass, Rule],
    standing: Sequence[Statement],
    labelled: Sequence[Labelled],
    least: float,
) -> dict[DataClass, Rule]:
    """The standing rule of each class, where it is about as good as the new one."""
    selects = {s.path: s for s in standing if isinstance(s, SelectionRule) and s.action == "select"}
    named = {*selects, *(each.path for each in standing if isinstance(each, Seen))}
    tested = [each for each in selects.values() if each.condition or each.limit]
    types = [each for each in standing if isinstance(each, syntax.TypeDeclaration)]
    chosen = facts_selected([*types, *tested], labelled) if tested else set()
    kept = {}
    for data in (each for each in rules if each.path in named):
        old = Rule(np.full(len(data.facts), data.path in selects))
        if (line := selects.get(data.path)) in tested:
            old = Rule(np.array([f in chosen for f in data.facts]), line.condition, line.limit)
        if _is_as_good(old, rules[data], data, least):
            kept[data] = old
    return kept


def _is_as_good(old: Rule, new: Rule, data: DataClass, least: float) -> bool:
    """Whether the facts that the two treat differently are said about as often as they must be."""
    differing = old.rows != new.rows
    if not differing.any():
        return True
    is_near = abs(data.labels[differing].mean() - least) <= tuning.NEAR_TIE
    is_few = differing.mean() <= tuning.SELDOM and old.condition is not None
    return bool(is_near or is_few) and not is_better(new, old, data, least)
