"""The distinctions that a writer makes, by the evidence of all their wordings together.

Where writers paraphrase, each word for a kind of case is in only some of its texts. The words
together still place a threshold as exactly as one wording would in all of them.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.bits import gains
from igendsl.learning.conditions.cases import Mask, Numbers
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.script.stretches import Examples, rows_of, table_of
from igendsl.learning.script.tokens import Token


@dataclass(frozen=True, slots=True)
class Distinctions:
    """The `tests` that the words follow. Each of the `kinds` of case has words of its own."""

    tests: Sequence[Test] = ()
    kinds: Sequence[Mask] = ()

    def __add__(self, other: Distinctions) -> Distinctions:
        tests = list(dict.fromkeys([*self.tests, *other.tests]))
        return Distinctions(tests, [*self.kinds, *other.kinds])


class _Leaf(NamedTuple):
    """Examples that no test so far divides, those of them that are the fewer to have or to lack
    some feature, and the bits that each test would save on that."""

    region: Mask
    minority: Mask
    saved: Numbers


def features(examples: Examples) -> list[Iterable[Hashable]]:
    """Each example's words and pairs of neighbours. A hole stands for the field that it prints."""

    def mark(token: Token) -> Hashable:
        fields = frozenset(term for term in token.terms if not term.name)
        return fields if fields and token.kind == "value" else token.shape[1]

    spelled = ((t for each in tokens for t in each.spelled_out) for _, tokens in examples)
    marks = (list(map(mark, tokens)) for tokens in spelled)
    return [dict.fromkeys([*own, *pairwise(["", *own, ""])] if own else ()) for own in marks]


def find_distinctions(tests: Tests, examples: Examples, least: int) -> Distinctions:
    """Grow a tree for each feature of the examples, all with the same tests, the clearest first.

    A test needs the features of at `least` so many examples to follow it.
    """
    labels = table_of(features(examples), tuning.LEAST_RECURRENCE)[: tuning.MOST_FEATURES]
    if not len(labels):
        return Distinctions()
    return _Search(tests, examples, labels, least).run()


class _Search:
    def __init__(self, tests: Tests, examples: Examples, labels: Mask, least: int) -> None:
        self._least = least
        self._tests, self._rows = tests, rows_of(examples)
        self._offered, self._table, self._bits = tests.dividing(self._rows, labels)
        self._naming = math.log2(len(labels) + 1) / 2
        self._found: list[int] = []
        self._kinds: dict[bytes, Mask] = {}
        self._leaves = list(self._grown(np.ones(len(tests.cases), dtype=bool), labels))

    def run(self) -> Distinctions:
        while len(self._found) < tuning.MOST_FOUND and (place := self._next()) is not None:
            self._found.append(place)
            self._leaves = [new for leaf in self._leaves for new in self._divided(leaf)]
        found = [self._offered[place] for place in self._found]
        return Distinctions(found, list(self._kinds.values()))

    def _grown(self, region: Mask, labels: Mask) -> Iterator[_Leaf]:
        """A leaf for each of the labels that some examples of the region have and others lack."""
        inside = region[self._rows]
        counts, size = (labels & inside).sum(axis=1), inside.sum()
        minorities = (labels ^ (2 * counts > size)[:, np.newaxis]) & inside
        minorities = minorities[minorities.sum(axis=1) >= tuning.LEAST_RECURRENCE]
        if len(minorities) and self._offered:
            saved = gains(self._table[:, inside], minorities[:, inside]).clip(-size)
            for minority, own in zip(minorities, saved.T, strict=True):
                yield from self._divided(_Leaf(region, minority, own))

    def _divided(self, leaf: _Leaf) -> Iterator[_Leaf]:
        """The leaf, or what becomes of it under the tests that are found and bear on it."""
        place = max(self._found, key=leaf.saved.__getitem__, default=None)
        if place is None or leaf.saved[place] <= tuning.CLEAR_BITS:
            yield leaf
            return
        passing = self._tests.mask(self._offered[place])
        for side in (leaf.region & passing, leaf.region & ~passing):
            self._kinds[side.tobytes()] = side
            yield from self._grown(side, leaf.minority[np.newaxis])

    def _next(self) -> int | None:
        """The test that saves most, if that is clear. Features of the same texts count once."""
        if not self._leaves:
            return None
        saved = np.array([leaf.saved for leaf in self._leaves]).T - self._naming
        saved[self._found] = -len(self._rows)
        merits = [saved.clip(0).sum(axis=1) - self._bits, saved.max(axis=1) - self._bits]
        tried = {int(p) for m in merits for p in np.argsort(-m, kind="stable")[: tuning.FINALISTS]}
        best, margin, followers = None, 2 * tuning.CLEAR_BITS, []
        for chosen in (self._apart(saved[place]) for place in sorted(tried)):
            pooled = saved[:, chosen].sum(axis=1) - self._bits
            size = sum(int(self._leaves[each].minority.sum()) for each in chosen)
            if pooled.max() > margin and size >= self._least:
                best, margin, followers = int(pooled.argmax()), pooled.max(), chosen
        return best if best is None else self._plainer(best, self._leaves[followers[0]])

    def _apart(self, saved: Numbers) -> list[int]:
        """The leaves on which a test saves most, of which hardly any two share an example."""
        chosen, taken = [], np.zeros(len(self._rows), dtype=bool)
        for place in np.argsort(-saved, kind="stable")[: int((saved > 0).sum())].tolist():
            minority = self._leaves[place].minority
            if taken[minority].mean() <= tuning.SELDOM:
                chosen.append(place)
                taken |= minority
        return chosen

    def _plainer(self, place: int, leaf: _Leaf) -> int:
        """The test, unless it is on a formula and two tests on fields do better."""
        if not self._offered[place].term.name:
            return place
        inside = leaf.region[self._rows]
        test = self._tests.best_opening(self._rows[inside], leaf.minority[inside])
        is_plain = not test.term.name and test in self._offered
        other = self._offered.index(test) if is_plain else place
        return place if other in self._found else other
