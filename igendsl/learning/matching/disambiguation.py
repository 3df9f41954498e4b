"""Naive Bayes over the words around a match, against a null model (Duboue 2005, figure 3.8).

The null model is trained around every word, so it is the corpus's own distribution of words. A
data-class's model is interpolated with it (Witten-Bell), so a class with no evidence scores zero.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from math import log

from igendsl.learning.matching.drafts import ENTITY, Candidate, Draft

WINDOW = 3
ENOUGH_CONTEXTS = 1000
"""More contexts than this do not change a model, so training costs little on a large corpus."""

_EDGE = "."
_MATCH = "[]"


class _Side:
    """The words seen at one place around the matches of one data-class."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}
        self.total = 0

    def train(self, words: list[str]) -> None:
        self.total += len(words)
        for word in words:
            self.counts[word] = self.counts.get(word, 0) + 1

    def ratio(self, word: str, null: float) -> float:
        kinds = len(self.counts) + 1
        return log((self.counts.get(word, 0) / null + kinds) / (self.total + kinds))


class Disambiguator:
    """A model of contexts for each data-class. `train` may be called again as matches are added."""

    def __init__(self, drafts: Iterable[Draft]) -> None:
        self._null: Counter[str] = Counter()
        for draft in drafts:
            self._null.update(draft.words.keys)
            self._null[_EDGE] += len(draft.starts) + 1
        self._words = self._null.total()
        self._null[_MATCH] = self._words // 5 + 1
        self._models: dict[str, tuple[_Side, _Side]] = {}
        self.trained: Counter[str] = Counter()

    def forget(self) -> None:
        self._models.clear()
        self.trained.clear()

    def train(self, draft: Draft, candidate: Candidate, data_class: str) -> None:
        if self.trained[data_class] < ENOUGH_CONTEXTS:
            self.trained[data_class] += 1
            sides = self._models.get(data_class)
            sides = sides or self._models.setdefault(data_class, (_Side(), _Side()))
            for side, words in zip(sides, _context(draft, candidate), strict=True):
                side.train(words)

    def scores(self, draft: Draft, candidate: Candidate) -> list[float]:
        """For each of the candidate's classes, the log odds of its context against null."""
        context = _context(draft, candidate)
        return [
            sum(
                side.ratio(word, self._null[word] / self._words)
                for side, words in zip(self._models.get(each, ()), context, strict=False)
                for word in words
            )
            for each in classes_of(candidate)
        ]


def classes_of(candidate: Candidate) -> tuple[str, ...]:
    return candidate.target.distinct_classes or (ENTITY,)


def _context(draft: Draft, candidate: Candidate) -> tuple[list[str], list[str]]:
    """The words on each side, up to the sentence's edge; another match counts as one word."""
    keys, taken, starts = draft.words.keys, draft.taken, draft.starts
    sides: tuple[list[str], list[str]] = ([], [])
    for side, index, step in ((sides[0], candidate.first - 1, -1), (sides[1], candidate.stop, 1)):
        while len(side) < WINDOW:
            if not 0 <= index < len(keys) or index + (step < 0) in starts:
                side.append(_EDGE)
                break
            if not taken[index]:
                side.append(keys[index])
            elif side[-1:] != [_MATCH]:
                side.append(_MATCH)
            index += step
    return sides
