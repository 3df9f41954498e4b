"""The examples as arrays: which are like an input, and which runs of words those have.

The examples are read in one pass. Every run of up to `LONGEST` tokens gets a number, so that a
tally over any set of examples is one array operation.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from igendsl.language.program import Instance
from igendsl.realizing.terms import Vocabulary

LONGEST = 4
FEWEST, MOST = 12, 70
"""How many neighbours each tag of an input elects, if so many examples have it."""

_SHORTLIST = 256
_COMMON = 32
"""A feature that one example in so many has is kept as a full row, which adds faster."""

Floats = np.ndarray[Any, np.dtype[np.float64]]
Numbers = np.ndarray[Any, np.dtype[np.intp]]


class Neighbours:
    """`features` has the examples with each tag, or tag and value. `stop` begins every text."""

    def __init__(self, examples: Sequence[Instance], vocabulary: Vocabulary) -> None:
        self.examples = examples
        self.stop = vocabulary.words(".")
        self.texts: list[str] = []
        postings: dict[str, list[int]] = {}
        for number, example in enumerate(examples):
            tokens, features = vocabulary.read(example.text)
            self.texts.append(self.stop + tokens)
            for each in features:
                postings.setdefault(each, []).append(number)
        count = len(examples)
        self.features = {each: np.array(found) for each, found in sorted(postings.items())}
        self._rarity = {each: math.log2(1 + count / len(found)) for each, found in postings.items()}
        squares = np.full(count, 1e-9)
        for each, found in self.features.items():
            squares[found] += self._rarity[each]
        self._scale = 1 / np.sqrt(squares)
        self._later = np.arange(count) * 1e-12
        self._rows: dict[str, Floats] = {}
        self._number_terms()

    def votes(self, features: Iterable[str]) -> tuple[Numbers, Floats]:
        """The examples whose features are most like these, and their shares of the vote.

        Every tag elects its own, so that a rare one is not outvoted. A short example has more say,
        since more of its words are about these tags.
        """
        known = [each for each in dict.fromkeys(features) if each in self.features]
        likeness = np.zeros(len(self.examples))
        for each in known:
            if (row := self._row(each)) is None:
                likeness[self.features[each]] += self._rarity[each]
            else:
                likeness += row
        likeness *= self._scale
        order = self._later - likeness
        shortlist = _least(order, _SHORTLIST)
        elected = []
        for each in known:
            if "=" not in each:
                row, found = self._row(each), self.features[each]
                near = found[:0] if row is None else shortlist[row[shortlist] > 0]
                elected.append(
                    near[:MOST] if len(near) >= FEWEST else found[_least(order[found], MOST)]
                )
        elected = elected or [shortlist[:MOST]]
        sizes = [len(each) for each in elected]
        everyone = np.concatenate(elected)
        say = (likeness[everyone] + 1e-6) ** 2 / self._lengths[everyone]
        voter = np.arange(len(sizes)).repeat(sizes)
        say /= _sums(voter, say)[voter] * len(sizes)
        shares = _sums(everyone, say)
        numbers = shares.nonzero()[0]
        return numbers, shares[numbers]

    def tally(self, numbers: Numbers, shares: Floats) -> Floats:
        """For each term, the share of these examples that have it."""
        terms = np.concatenate([self._terms[number] for number in numbers.tolist()])
        return _sums(terms, shares.repeat(self._sizes[numbers]), self._count)

    def term(self, tokens: str) -> int | None:
        """The number of a run of tokens; None if no example has it."""
        number: int | None = -1
        for level, token in zip(self._levels, tokens, strict=False):
            if number is None or ord(token) >= self._width:
                return None
            number = level.get((number + 1) * self._width + ord(token))
        return number

    def second(self, token: str) -> int | None:
        """The number of the term that stands for a token's second use in one example."""
        first = self.term(token)
        return None if first is None else self._count - 1 - first

    def _row(self, feature: str) -> Floats | None:
        """A common feature's rarity at each example that has it, and 0 at the others."""
        row = self._rows.get(feature)
        if row is None and len(self.features[feature]) * _COMMON >= len(self.examples):
            row = np.zeros(len(self.examples))
            row[self.features[feature]] = self._rarity[feature]
            self._rows[feature] = row
        return row

    def _number_terms(self) -> None:
        """A run is numbered by its last token and the number of the run before that."""
        codes = np.frombuffer("".join(self.texts).encode("utf-32-le", "surrogatepass"), "<u4")
        self._lengths = lengths = np.array([len(text) for text in self.texts])
        owners = np.arange(len(lengths)).repeat(lengths)
        left = lengths.cumsum()[owners] - np.arange(len(codes))
        self._width = int(codes.max()) + 1
        self._levels: list[dict[int, int]] = []
        starts, shorter = np.arange(len(codes)), np.full(len(codes), -1)
        pairs, count = [], 0
        for size in range(1, LONGEST + 1):
            fits = left[starts] >= size
            starts = starts[fits]
            keys = (shorter[fits] + 1) * self._width + codes[starts + size - 1]
            distinct, places = np.unique(keys, return_inverse=True)
            self._levels.append(dict(zip(distinct.tolist(), range(count, 1 << 62), strict=False)))
            shorter = places + count
            count += len(distinct)
            pairs.append(owners[starts] << 32 | shorter)
        self._count = count + len(self._levels[0])
        # The stop that was put before each text is not one of its own.
        single = np.sort(np.delete(pairs[0], lengths.cumsum() - lengths))
        again = single[1:][single[1:] == single[:-1]]
        pairs.append(again >> 32 << 32 | self._count - 1 - (again & 0xFFFFFFFF))
        every = np.sort(np.concatenate(pairs))
        every = every[np.append(True, every[1:] != every[:-1])]
        self._sizes = np.bincount(every >> 32, minlength=len(lengths))
        terms, ends = every & 0xFFFFFFFF, self._sizes.cumsum().tolist()
        self._terms = [terms[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _sums(places: Numbers, values: Floats, size: int = 0) -> Floats:
    """For each place, the sum of the values that are given to it."""
    return np.asarray(np.bincount(places, values, size), np.float64)


def _least(values: Floats, count: int) -> Numbers:
    """The places of the least values, in order."""
    if len(values) <= count:
        return values.argsort()
    places = values.argpartition(count)[:count]
    return places[values[places].argsort()]
