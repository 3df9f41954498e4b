"""The `expected` ranker: how many of a text's runs of words a writer would have used too.

A run of up to four tokens earns the root of the share of like examples that have it. Each token
and each sentence costs something, and so does a word or a name that is said again. All of it adds
up from the pieces of productions and the joints between them, whose terms are found once a domain.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from math import sqrt
from typing import Any

import numpy as np

from igendsl.language.program import Instance
from igendsl.realizing.merit import SCORE, of_score
from igendsl.realizing.neighbours import LONGEST, Floats, Neighbours, Numbers
from igendsl.realizing.rules import Rule, Synonyms, getter
from igendsl.realizing.scoring import ENTITY_MARKS, JOINT, Scorer
from igendsl.realizing.shapes import HAS_PRONOUN, Shape
from igendsl.realizing.terms import Vocabulary, terms

_TOKEN_COST, _SENTENCE_COST, _CHAINED_SENTENCE_COST = 2.2, 1.0, 4.0
_REPEATED_NAME, _REPEATED_CONTENT, _REPEATED_WORD = 6.0, 14.0, 1.5
_REPEATED_LINK, _AFTERTHOUGHT, _BURIED = 10.0, 1.0, 9.0
_MISREAD = 30.0
_MOST_KEPT = 200_000
_ORDERS = tuple(range(1, LONGEST + 1))
_FEW_RULES = 12

Sum = tuple[Callable[[Any], tuple[float, ...]], float]
"""How to find a score: add up these shares of a tally, and take off a cost."""

_Prepared = tuple[list[Rule], Numbers, Numbers, Floats]
"""Synonyms, the terms of one after another, how many each has, and their costs."""

_Marked = tuple[tuple[int, int] | None, float]
"""A token's terms for its first and its second use, and a fixed cost for the second."""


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
    """What the ranker knows of a domain, whatever the input.

    Where a text `is_chained` from entity to entity, each further sentence needs a name again or a
    pronoun that may be misread, and so costs more. So does a name that one sentence has twice.
    """

    def __init__(
        self, examples: Sequence[Instance], vocabulary: Vocabulary, is_chained: bool
    ) -> None:
        self._sentence_cost = _CHAINED_SENTENCE_COST if is_chained else _SENTENCE_COST
        self.name_cost = _REPEATED_CONTENT if is_chained else _REPEATED_NAME
        self.neighbours = Neighbours(examples, vocabulary)
        self.features = self.neighbours.features
        self.sums, self.marks = _Memo(self._sum), _Memo(self._marks)
        self.stutters = _Memo(self._stutters)
        self.marked: list[_Marked] = []
        self.passing = 0
        """The marks that count only within a sentence."""
        self._vocabulary, self.asides = vocabulary, tuple(map(vocabulary.words, ",("))
        self._bits: dict[str, int] = {}
        self._numbers = _Memo(self.neighbours.term)

    def scorer(self, shape: Shape) -> Expected:
        return Expected(self, shape)

    def prepare(self, synonyms: Synonyms) -> _Prepared:
        """The terms and costs of the rules of the highest priority, the simplest first."""
        highest = max([rule.priority for rule in synonyms.rules])
        rules = sorted((r for r in synonyms.rules if r.priority == highest), key=lambda r: -r.merit)
        found = [self._found(_inside(rule.pieces[0])) for rule in rules]
        costs = np.array([self._cost(rule.pieces[0]) for rule in rules])
        numbers = np.array([number for each in found for number in each], np.intp)
        synonyms.prepared = prepared = rules, numbers, np.array(list(map(len, found))), costs
        return prepared

    def _sum(self, tokens: str) -> Sum:
        before, is_joint, after = tokens.partition(JOINT)
        found = self._found(_across(before, after) if is_joint else _inside(tokens))
        if not is_joint:
            return getter(found), self._cost(tokens)
        return getter(found), _MISREAD * self._vocabulary.is_misread(before, after)

    def _found(self, runs: Collection[str]) -> list[int]:
        """The numbers of the runs that some example has. The longest count twice."""
        twice = [run for run in runs if len(run) == LONGEST]
        return [n for n in map(self._numbers.__getitem__, (*runs, *twice)) if n is not None]

    def _cost(self, tokens: str) -> float:
        return _TOKEN_COST * len(tokens) + self._sentence_cost * tokens.count(self.neighbours.stop)

    def _stutters(self, tokens: str) -> bool:
        return any(tokens.count(each) > 1 for each in filter(self._vocabulary.is_content, tokens))

    def _marks(self, piece: str) -> int:
        """The bits of a piece's tokens, and of the piece itself if only as a whole it says much."""
        vocabulary = self._vocabulary
        for token in piece:
            if token not in self._bits:
                first, second = self.neighbours.term(token), self.neighbours.second(token)
                uses = None if first is None or second is None else (first, second)
                self._mark(token, (uses, _REPEATED_CONTENT * vocabulary.is_content(token)))
        marks = sum({self._bits[token] for token in piece})
        if lead := vocabulary.lead(piece):
            marks |= self._bits.get(lead) or self._mark(lead, (None, _REPEATED_CONTENT))
        if link := vocabulary.link(piece):
            link += JOINT
            marks |= (bit := self._bits.get(link) or self._mark(link, (None, _REPEATED_LINK)))
            self.passing |= bit
        return marks

    def _mark(self, tokens: str, marked: _Marked) -> int:
        bit = self._bits[tokens] = 1 << ENTITY_MARKS + len(self.marked)
        self.marked.append(marked)
        return bit


class Expected(Scorer):
    """The merits for one input."""

    reach = LONGEST - 1
    afterthought, buried = -of_score(_AFTERTHOUGHT), -of_score(_BURIED)

    def __init__(self, known: Expectations, shape: Shape) -> None:
        self._known, neighbours = known, known.neighbours
        self._voters, votes = neighbours.votes(shape.features())
        self._tally = tally = neighbours.tally(self._voters, votes)
        shares: Any = tally.data
        merits = self.inside = self.joints = _Merits()
        merits.shares, merits.sums = shares, known.sums
        self.marks, self.opening, self.asides = known.marks, neighbours.stop, known.asides
        self.repeats = _Memo(lambda marks: _repeats(marks, known.marked, shares, known.name_cost))
        self.recurs = _Memo(lambda marks: _repeats(marks, known.marked, shares, _REPEATED_NAME))
        self.pronouns = sum(
            {1 << n % ENTITY_MARKS for n, each in enumerate(shape.entities) if HAS_PRONOUN in each}
        )

    def lasting(self) -> int:
        return ~self._known.passing

    def stutters(self, tokens: str) -> bool:
        return bool(self._known.stutters[tokens])

    def best_of_each(self, sets: Sequence[Synonyms]) -> list[Rule]:
        """Many synonyms are scored all at once."""
        several = [each for each in sets if len(each.rules) > 1]
        if sum([len(each.rules) - 1 for each in several]) < _FEW_RULES:
            return super().best_of_each(sets)
        prepared = [each.prepared or self._known.prepare(each) for each in several]
        rules, *arrays = zip(*prepared, strict=True)
        numbers, sizes, costs = map(np.concatenate, arrays)
        owners = np.arange(len(sizes)).repeat(sizes)
        scores = (
            (np.bincount(owners, np.sqrt(self._tally[numbers]), len(sizes)) - costs)
            .round(9)
            .tolist()
        )
        best, start = [each.rules[0] for each in sets if len(each.rules) == 1], 0
        for each in rules:
            own = scores[start : (start := start + len(each))]
            best.append(each[own.index(max(own))])
        return best

    def nearest(self, tokens: str) -> list[tuple[Instance, float]]:
        own, neighbours = _inside(tokens), self._known.neighbours
        found = []
        for number in self._voters.tolist():
            other = _inside(neighbours.texts[number][1:])
            cosine = len(set(own).intersection(other)) / (len(own) * len(other) or 1) ** 0.5
            found.append((neighbours.examples[number], cosine))
        return found


def _inside(tokens: str) -> Collection[str]:
    """The runs in a piece, each once."""
    return terms(_ORDERS, False, tokens)


def _across(before: str, after: str) -> list[str]:
    """The runs that cross a joint."""
    return [
        before[-left:] + after[:right]
        for left in range(1, len(before) + 1)
        for right in range(1, min(len(after), LONGEST - left) + 1)
    ]


def _repeats(
    marks: int, marked: Sequence[_Marked], shares: Sequence[float], name_cost: float
) -> int:
    """A word loses what it earned beyond the share of the examples that have it twice."""
    merit = (marks & (1 << ENTITY_MARKS) - 1).bit_count() * -of_score(name_cost)
    marks >>= ENTITY_MARKS
    while marks:
        place = marks.bit_length() - 1
        marks ^= 1 << place
        uses, cost = marked[place]
        if uses:
            cost += _REPEATED_WORD * (sqrt(shares[uses[0]]) - sqrt(shares[uses[1]]))
        merit -= int(cost * 1e9) * SCORE
    return merit
