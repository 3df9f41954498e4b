"""Rules by exact search, each test kept only if it pays on held-out folds.

The F-measure of all the rules together is highest when they select just the groups of facts that
are said more often than F / (1 + alpha^2). So a fact's gain is its label less that threshold, and
the data-classes can be searched one at a time (unlike Duboue 2005, 4.2.1, which scores each class
by its own F, and so always prefers selecting something to selecting nothing).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log

import numpy as np

from igendsl.language import syntax
from igendsl.learning.selection.dataset import FOLDS, DataClass, Mask, Numbers, f_measure
from igendsl.learning.selection.features import Feature, Features
from igendsl.learning.selection.splitting import Split, splits
from igendsl.learning.subjects import LEAST_SUBJECTS

MOST_TESTS = 3
LONGEST_LIMIT = 10
FINALISTS = 4
LUCK, CHANCE = 0.01, 0.001
LEAST_GAIN = 0.01
"""What a test must gain, for each row of its class, to be worth reading."""

NEAR_EVIDENCE, FAR_EVIDENCE = 2.0, 3.2
"""The standard errors by which a test must win: more for a path, since it is the best of many."""


@dataclass(frozen=True, slots=True)
class Rule:
    """The rows of a data-class that are selected, and how to say which."""

    rows: Mask
    condition: syntax.Condition | None = None
    limit: int | None = None

    @property
    def test(self) -> tuple[syntax.Condition | None, int | None]:
        return self.condition, self.limit


Refinement = Callable[[Numbers], Iterator[tuple[Rule, int]]]
"""From the gain of selecting each row to the best changed rules, each with the size of its test."""


def threshold(classes: Sequence[DataClass], alpha: float) -> float:
    """How often facts must be said for selecting them to raise F."""
    wanted = sum(float(data.labels.sum()) for data in classes)
    best = 0.5
    for _ in range(10):
        chosen = [data for data in classes if data.labels.mean() > best / (1 + alpha**2)]
        hits = sum(float(data.labels.sum()) for data in chosen)
        best = max(0.7, f_measure(hits, sum(len(data.facts) for data in chosen), wanted, alpha))
    return best / (1 + alpha**2)


def search(data: DataClass, features: Features, least: float) -> Rule:
    """All or none of the class, narrowed or widened for as long as a test earns its place."""
    gains = data.labels - least
    rule = Rule(np.full(len(gains), gains.sum() > 0))
    for _ in range(MOST_TESTS):
        if rule.limit or np.maximum(np.where(rule.rows, -gains, gains), 0).sum() < _enough(data):
            break
        found, count = features.likeliest(data, _errors(data, rule))
        refinements = list(_refinements(data, rule, found, features))
        better = _best_refinement(data, rule, gains, refinements, count / len(found))
        if better is None:
            break
        rule = better
    return rule


def _errors(data: DataClass, rule: Rule) -> Numbers:
    """How far each label is from the mean of those on its side of the rule."""
    sides = rule.rows.astype(np.intp)
    means = np.bincount(sides, data.labels, 2) / np.maximum(np.bincount(sides, minlength=2), 1)
    return np.asarray(data.labels - means[sides])


def _enough(data: DataClass) -> float:
    return max(1.0, LEAST_GAIN * len(data.facts))


def _refinements(
    data: DataClass, rule: Rule, found: Sequence[Feature], features: Features
) -> Iterator[tuple[Refinement, float]]:
    """Each way to change the rule, with the evidence that it needs."""
    for feature in found:
        evidence = NEAR_EVIDENCE if feature.is_own or feature.kind == "same" else FAR_EVIDENCE
        for narrows in (True, False):
            if rule.rows.any() if narrows else not rule.rows.all():
                yield partial(_tested, data, rule, feature, features, narrows), evidence
    yield partial(_limited, data, rule), NEAR_EVIDENCE


def _tested(
    data: DataClass, rule: Rule, feature: Feature, features: Features, narrows: bool, gains: Numbers
) -> Iterator[tuple[Rule, int]]:
    flips = np.where(rule.rows == narrows, -gains if narrows else gains, 0.0)
    for split in splits(data, feature, features, flips):
        test = split.negated() if narrows else split
        # A test that lists what to leave out lets values through that were never seen.
        is_open = isinstance(test.condition, syntax.Not) or _is_negative(test.condition)
        yield _joined(rule, test, narrows), test.size + 2 * is_open


def _is_negative(condition: syntax.Condition) -> bool:
    is_missing = isinstance(condition, syntax.IsA) and condition.type.text == "missing"
    return is_missing or (isinstance(condition, syntax.Compare) and condition.operator == "!=")


def _joined(rule: Rule, test: Split, narrows: bool) -> Rule:
    rows = rule.rows & test.rows if narrows else rule.rows | test.rows
    if rule.condition is None:
        return Rule(rows, test.condition)
    kind = syntax.And if narrows else syntax.Or
    earlier = rule.condition.conditions if isinstance(rule.condition, kind) else (rule.condition,)
    return Rule(rows, kind((*earlier, test.condition)))


def _limited(data: DataClass, rule: Rule, gains: Numbers) -> Iterator[tuple[Rule, int]]:
    """The rule for only the first few of a record's facts; a rule for none becomes one for some."""
    rows = rule.rows if rule.rows.any() else ~rule.rows
    counts = np.cumsum(rows)
    before = np.maximum.accumulate(np.where(data.opens_record, counts - rows, 0))
    ranks = np.where(rows, counts - before, 0)
    for limit in range(1, min(LONGEST_LIMIT, ranks.max() - 1) + 1):
        yield replace(rule, rows=rows & (ranks <= limit), limit=limit), 1


def _best_refinement(
    data: DataClass,
    rule: Rule,
    gains: Numbers,
    refinements: Sequence[tuple[Refinement, float]],
    screened: float,
) -> Rule | None:
    """Of the changes that do best on all rows, the one that does best on rows it has not seen.

    Each change was picked from about `screened` others, which makes luck that much likelier.
    """
    cost = 0.1 + 0.001 * len(gains)
    fitted = [(*_fit(refine, rule, gains, cost), refine, needs) for refine, needs in refinements]
    finalists = sorted((each for each in fitted if each[0] >= _enough(data)), key=lambda e: -e[0])
    best, best_gain = None, _enough(data)
    for _, changed, size, refine, evidence in finalists[:FINALISTS]:
        held_out = np.zeros(len(gains))
        for fold in range(FOLDS):
            inside = data.folds == fold
            _, trained, _ = _fit(refine, rule, np.where(inside, 0.0, gains), cost)
            held_out[inside] = _change(rule, trained, gains)[inside]
        by_subject = np.bincount(data.subjects, held_out).astype(float)
        gain = by_subject.sum() - cost * size
        # Near the threshold any split may gain by luck, so its sides must also differ.
        surprise = _separation(data, changed.rows != rule.rows) / 2 - log(len(fitted) * screened)
        wins = by_subject.sum() > evidence * np.sqrt((by_subject**2).sum())
        is_clear = (wins and surprise > -log(LUCK)) or (
            _is_steady(by_subject) and surprise > -log(CHANCE)
        )
        if is_clear and gain > best_gain and data.support(changed.rows) >= LEAST_SUBJECTS:
            best, best_gain = changed, gain
    return best


def _is_steady(gains: Numbers) -> bool:
    """Whether the subjects that a test touches all gain alike, however few they are."""
    touched = gains[gains != 0]
    return bool(
        len(touched) and touched.sum() > FAR_EVIDENCE * np.sqrt(0.5 + len(touched) * touched.var())
    )


def _separation(data: DataClass, rows: Mask) -> float:
    """The likelihood ratio of the labels differing between these rows and the rest."""
    inside, outside = data.labels[rows], data.labels[~rows]
    return 2 * (_likelihood(inside) + _likelihood(outside) - _likelihood(data.labels))


def _likelihood(labels: Numbers) -> float:
    """The logarithm of the labels' likelihood at their own rate."""
    counts = float(labels.sum()), float(len(labels) - labels.sum())
    return sum(each * log(each / len(labels)) for each in counts if each > 0)


def _fit(refine: Refinement, rule: Rule, gains: Numbers, cost: float) -> tuple[float, Rule, int]:
    """The best rule of the refinement, with its gain less the cost of its size."""
    best = (0.0, rule, 0)
    now = gains[rule.rows].sum()
    for changed, size in refine(gains):
        if (gain := float(gains[changed.rows].sum() - now - cost * size)) > best[0] + 1e-9:
            best = (gain, changed, size)
    return best


def _change(rule: Rule, changed: Rule, gains: Numbers) -> Numbers:
    return np.where(changed.rows, gains, 0.0) - np.where(rule.rows, gains, 0.0)
