"""The `expected` ranker: how many of a text's runs of words a writer would have used too.

A run of up to four tokens earns the root of the share of like examples that have it. Each token,
phrase and sentence costs something, and so does a word or a name that is said again. All of it adds
up from the pieces of productions and the joints between them, whose terms are found once a domain.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt
from operator import itemgetter
from typing import Any

from igendsl.language.program import Instance
from igendsl.realizing.merit import SCORE, of_score
from igendsl.realizing.neighbours import LONGEST, Neighbours
from igendsl.realizing.scoring import ENTITY_MARKS, JOINT, Scorer
from igendsl.realizing.shapes import HAS_PRONOUN, Shape
from igendsl.realizing.terms import Vocabulary, terms

_TOKEN_COST, _PHRASE_COST, _SENTENCE_COST = 2.4, 2.0, 2.0
_REPEATED_NAME, _REPEATED_WORD = 6.0, 1.5
_OUT_OF_ORDER = 0.0
_MOST_KEPT = 200_000

Sum = tuple[Callable[[Any], tuple[float, ...]], float]
"""How to find a score: add up these shares of a tally, and take off a cost."""


class _Memo(dict[Any, Any]):
    """A function's results by argument. It starts afresh when it is full."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, argument: Any) -> Any:
        if len(self) >= _MOST_KEPT:
            self.clear()
        result = self[argument] = self._function(argument)
        return result


class _Merits(dict[Any, int]):
    """The merits of pieces and joints under one tally."""

    __slots__ = ("shares", "sums")
    shares: Sequence[float]
    sums: _Memo

    def __missing__(self, tokens: str) -> int:
        pick, cost = self.sums[tokens]
        merit = self[tokens] = int((sum(map(sqrt, pick(self.shares))) - cost) * 1e9) * SCORE
        return merit


class Expectations:
    """What the ranker knows of a domain, whatever the input."""

    def __init__(self, examples: Sequence[Instance], vocabulary: Vocabulary) -> None:
        self.neighbours = Neighbours(examples, vocabulary)
        self.features = self.neighbours.features
        self.sums, self.marks = _Memo(self._sum), _Memo(self._marks)
        self.marked: list[tuple[int, int] | None] = []
        self._tags = vocabulary.tags
        self._bits: dict[str, int] = {}
        self._numbers = _Memo(self.neighbours.term)

    def scorer(self, shape: Shape) -> Expected:
        return Expected(self, shape)

    def _sum(self, tokens: str) -> Sum:
        """The terms inside a piece, each once, or those that cross a joint."""
        before, is_joint, after = tokens.partition(JOINT)
        if is_joint:
            ends = range(1, len(before) + 1)
            runs = [
                before[-a:] + after[:b]
                for a in ends
                for b in range(1, min(len(after), LONGEST - a) + 1)
            ]
            cost = 0.0
        else:
            runs = list(terms(tuple(range(1, LONGEST + 1)), False, tokens))
            cost = _TOKEN_COST * len(tokens) + _SENTENCE_COST * tokens.count(self.neighbours.stop)
            cost += _PHRASE_COST * any(token in self._tags for token in tokens)
        runs += [run for run in runs if len(run) == LONGEST]
        found = [number for run in runs if (number := self._numbers[run]) is not None]
        if len(found) > 1:
            return itemgetter(*found), cost
        return itemgetter(slice(found[0], found[0] + 1) if found else slice(0)), cost

    def _marks(self, tokens: str) -> int:
        for token in tokens:
            if token not in self._bits:
                self._bits[token] = 1 << ENTITY_MARKS + len(self.marked)
                first, second = self.neighbours.term(token), self.neighbours.second(token)
                self.marked.append(None if first is None or second is None else (first, second))
        return sum({self._bits[token] for token in tokens})


class Expected(Scorer):
    """The merits for one input."""

    reach = LONGEST - 1

    def __init__(self, known: Expectations, shape: Shape) -> None:
        self._known, neighbours = known, known.neighbours
        self._voters, votes = neighbours.votes(shape.features())
        tally = neighbours.tally(self._voters, votes)
        shares: Any = tally.data
        merits = self.inside = self.joints = _Merits()
        merits.shares, merits.sums = shares, known.sums
        self.marks, self.opening = known.marks, neighbours.stop
        self.repeats = _Memo(lambda marks: _repeats(marks, known.marked, shares))
        self.disorder = Scorer.disorder - of_score(_OUT_OF_ORDER)
        self.pronouns = sum(
            {1 << n % ENTITY_MARKS for n, each in enumerate(shape.entities) if HAS_PRONOUN in each}
        )

    def nearest(self, tokens: str) -> list[tuple[Instance, float]]:
        orders, neighbours = tuple(range(1, LONGEST + 1)), self._known.neighbours
        own = set(terms(orders, False, tokens))
        found = []
        for number in self._voters.tolist():
            other = set(terms(orders, False, neighbours.texts[number][1:]))
            cosine = len(own & other) / (len(own) * len(other) or 1) ** 0.5
            found.append((neighbours.examples[number], cosine))
        return found


def _repeats(marks: int, marked: Sequence[tuple[int, int] | None], shares: Sequence[float]) -> int:
    """A word loses what it earned beyond the share of the examples that have it twice."""
    merit = (marks & (1 << ENTITY_MARKS) - 1).bit_count() * -of_score(_REPEATED_NAME)
    marks >>= ENTITY_MARKS
    while marks:
        place = marks.bit_length() - 1
        marks ^= 1 << place
        if uses := marked[place]:
            merit -= (
                int(_REPEATED_WORD * (sqrt(shares[uses[0]]) - sqrt(shares[uses[1]])) * 1e9) * SCORE
            )
    return merit
