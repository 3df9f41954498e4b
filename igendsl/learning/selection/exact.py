"""The default rules: all or none of a data-class, or what the learner of conditions picks out.

The F-measure of all the rules together is highest when they select just the groups of facts that
are said more often than F / (1 + alpha^2). So a fact's gain is its label less that threshold, and
the data-classes can be searched one at a time (unlike Duboue 2005, 4.2.1, which scores each class
by its own F, and so always prefers selecting something to selecting nothing).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import log2
from operator import and_, or_

import numpy as np

from igendsl.language import syntax
from igendsl.learning import tuning
from igendsl.learning.selection.dataset import DataClass, Mask, Numbers, f_measure
from igendsl.learning.selection.features import MOST_PATHS, Features
from igendsl.learning.selection.questions import Questions, Side
from igendsl.learning.subjects import LEAST_SUBJECTS

_Branch = tuple[Side, ...]
"""The tests on the way to a leaf, all of which must hold."""


@dataclass(frozen=True, slots=True)
class Rule:
    """The rows of a data-class that are selected, and how to say which."""

    rows: Mask
    condition: syntax.Condition | None = None
    limit: int | None = None

    @property
    def test(self) -> tuple[syntax.Condition | None, int | None]:
        return self.condition, self.limit


def threshold(classes: Sequence[DataClass], alpha: float) -> float:
    """How often facts must be said for selecting them to raise F."""
    wanted = sum(float(data.labels.sum()) for data in classes)
    best = 0.5
    for _ in range(10):
        chosen = [data for data in classes if data.labels.mean() > best / (1 + alpha**2)]
        hits = sum(float(data.labels.sum()) for data in chosen)
        f = f_measure(hits, sum(len(data.facts) for data in chosen), wanted, alpha)
        best = max(tuning.LEAST_F, f)
    return best / (1 + alpha**2)


def search(data: DataClass, features: Features, least: float) -> Rule:
    """All or none of the class, unless a condition or a limit is clearly better."""
    gains = data.labels - least
    plain = Rule(np.full(len(gains), gains.sum() > 0))
    tree = _Tree(data, features, gains)
    tested = _rule(_pruned(list(tree.selected(())), gains), len(gains))
    rules = [plain, *[tested] * is_better(tested, plain, data, least)]
    for rule in list(rules):
        limited = max(_limited(data, rule), key=lambda e: gains[e.rows].sum(), default=rule)
        rules += [limited] * is_better(limited, rule, data, least, tuning.LIMIT_EVIDENCE)
    return max(rules, key=lambda e: gains[e.rows].sum() - _enough(data) * bool(e.condition))


def is_better(
    rule: Rule, other: Rule, data: DataClass, least: float, evidence: float = tuning.RULE_EVIDENCE
) -> bool:
    """Whether the rule gains enough over the other, and from too many subjects for luck."""
    changes = (rule.rows.astype(float) - other.rows) * (data.labels - least)
    by_subject = np.bincount(data.subjects, changes)
    needed = max(_enough(data), evidence * np.sqrt((by_subject**2).sum()))
    is_shared = not rule.rows.any() or data.support(rule.rows) >= LEAST_SUBJECTS
    return bool(by_subject.sum() >= needed and is_shared)


def _enough(data: DataClass) -> float:
    return max(1.0, tuning.LEAST_GAIN * len(data.facts))


@dataclass(frozen=True, slots=True)
class _Tree:
    """Divides a class for as long as a test tells the facts that gain from those that lose."""

    data: DataClass
    features: Features
    gains: Numbers

    def selected(self, branch: _Branch) -> Iterator[_Branch]:
        """The leaves under a branch whose facts are worth selecting."""
        rows = _all(branch, len(self.gains))
        if len(branch) < tuning.MOST_RULE_TESTS and (sides := self._sides(rows)):
            for side in sides:
                yield from self.selected((*branch, side))
        elif self.gains[rows].sum() > 0:
            yield branch

    def _sides(self, rows: Mask) -> tuple[Side, Side] | None:
        gains = np.where(rows, self.gains, 0.0)
        if min(gains[gains > 0].sum(), -gains[gains < 0].sum()) < _enough(self.data):
            return None
        errors = np.where(rows, gains - gains[rows].mean(), 0.0)
        found, count = self.features.likeliest(self.data, errors)
        questions = Questions(self.data, found, self.features)
        return questions.best(
            rows, gains > 0, tuning.SELECTION_BITS + log2(max(count / MOST_PATHS, 1))
        )


def _all(branch: _Branch, size: int) -> Mask:
    return reduce(and_, (side.rows for side in branch), np.ones(size, dtype=bool))


def _any(branches: Sequence[_Branch], size: int) -> Mask:
    return reduce(or_, (_all(each, size) for each in branches), np.zeros(size, dtype=bool))


def _pruned(branches: list[_Branch], gains: Numbers) -> list[_Branch]:
    """The branches without each test and each branch that gains less than one fact."""

    def gain(some: Sequence[_Branch]) -> float:
        return float(gains[_any(some, len(gains))].sum())

    while branches:
        simpler = [
            [*branches[:at], *changed, *branches[at + 1 :]]
            for at, own in enumerate(branches)
            for changed in ([], *([own[:n] + own[n + 1 :]] for n in range(len(own))))
        ]
        best = max(simpler, key=gain)
        if gain(branches) - gain(best) >= 1:
            break
        branches = best
    return branches


def _rule(branches: Sequence[_Branch], size: int) -> Rule:
    rows = _any(branches, size)
    if not (branches and all(branches)):
        return Rule(rows)
    ways = tuple(
        syntax.And(tuple(side.condition for side in own)) if own[1:] else own[0].condition
        for own in branches
    )
    return Rule(rows, syntax.Or(ways) if ways[1:] else ways[0])


def _limited(data: DataClass, rule: Rule) -> Iterator[Rule]:
    """The rule for only the first few of a record's facts; a rule for none becomes one for some."""
    rows = rule.rows if rule.rows.any() else ~rule.rows
    counts = np.cumsum(rows)
    before = np.maximum.accumulate(np.where(data.opens_record, counts - rows, 0))
    ranks = np.where(rows, counts - before, 0)
    for limit in range(1, min(tuning.LONGEST_LIMIT, ranks.max() - 1) + 1):
        yield replace(rule, rows=rows & (ranks <= limit), limit=limit)
