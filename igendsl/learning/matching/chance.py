"""Whether a word goes with an unprinted value more often than luck would have it.

The model of cues gives each word to some source, so in a small corpus `oversees` may fall to a
quarter that two of its texts happen to leave unprinted.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable

from igendsl.learning import tuning


class Company:
    """For each word and each source, the units of text that have it."""

    def __init__(self, units: Iterable[tuple[Hashable, Iterable[str], Iterable[Hashable]]]) -> None:
        self._having: dict[str, set[Hashable]] = defaultdict(set)
        self._holding: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._units: set[Hashable] = set()
        for unit, words, sources in units:
            self._units.add(unit)
            for word in words:
                self._having[word].add(unit)
            for source in sources:
                self._holding[source].add(unit)

    def is_beyond_chance(self, word: str, sources: Collection[Hashable]) -> bool:
        """Whether the word keeps to one of the sources, in several units."""
        having = self._having[word]
        return any(
            hits >= tuning.LEAST_SUBJECTS
            and _tail(hits, len(having), len(held) / len(self._units)) < tuning.CHANCE**2
            for held in map(self._holding.__getitem__, sources)
            for hits in [len(having & held)]
        )


def _tail(hits: int, tries: int, rate: float) -> float:
    """Chernoff's bound on the chance of so many hits, which is exact if all the tries hit."""
    share = hits / tries
    if share <= rate:
        return 1.0
    misses = (tries - hits) * math.log((1 - rate) / (1 - share)) if hits < tries else 0.0
    return math.exp(hits * math.log(rate / share) + misses)
