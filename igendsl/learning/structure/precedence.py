"""What goes before what: counts, the binomial test, and `order` statements (Duboue 2005, 5.3.1).

Where the counts go round in a circle, the larger margins win (Tideman's ranked pairs).
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from statistics import median_low
from typing import Any

from igendsl.language.syntax import Precedence, Slot, Statement, key
from igendsl.learning.evidence import hint
from igendsl.learning.layout import fits_a_line

Pair = tuple[str, str]
Holds = Callable[[int, int], bool]
"""Whether so many wins and losses bear a pair out."""

LIKELY = 0.98
"""The thesis's threshold for an order constraint (table 5.1)."""


@lru_cache(maxsize=4096)
def confidence(wins: int, losses: int) -> float:
    """One less the chance that a fair coin would give at least this many wins."""
    tosses = wins + losses
    if tosses > 200:  # the normal curve is as good here, and takes no time
        return 1 - math.erfc((wins - losses - 1) / math.sqrt(2 * tosses)) / 2
    return 1 - sum(math.comb(tosses, k) for k in range(wins, tosses + 1)) / (1 << tosses)


class Tally:
    """How often each name came `before` each other, and where in its texts each one stands."""

    def __init__(self, orders: Iterable[Mapping[str, Any]] = ()) -> None:
        self.before: Counter[Pair] = Counter()
        self._tenths: dict[str, list[int]] = {}
        for places in orders:
            self.add(places)

    def add(self, places: Mapping[str, Any]) -> None:
        """Count one text, given the first place of each name. Equal places count for neither."""
        names = sorted(places, key=lambda name: (places[name], name))
        for rank, name in enumerate(names):
            self._tenths.setdefault(name, []).append((10 * rank + 5) // len(names))
        self.before.update([(a, b) for a, b in combinations(names, 2) if places[a] != places[b]])

    def margins(self, holds: Callable[[int, int], bool]) -> dict[Pair, float]:
        """Wins less losses, for the pairs whose wins and losses pass the test."""
        scores = ((pair, wins, self.before[pair[::-1]]) for pair, wins in self.before.items())
        return {pair: w - lost for pair, w, lost in scores if w > lost and holds(w, lost)}

    def line_up(self, names: Iterable[str], forced: Iterable[Pair] = ()) -> list[str]:
        """The names in the order that the texts bear out.

        What the counts leave open goes by the tenth of the text in which a name mostly stands, then
        by the alphabet: a finer measure would reshuffle the file with every few new texts.
        """
        left = sorted(names, key=lambda name: (median_low(self._tenths.get(name, [0])), name))
        margins = self.margins(leans) | dict.fromkeys(forced, math.inf)
        later = settled({pair: m for pair, m in margins.items() if {*pair} <= {*left}})
        waiting = Counter(name for each in later.values() for name in each)
        line = []
        while left:
            name = next(each for each in left if not waiting[each])
            left.remove(name)
            line.append(name)
            waiting.subtract(later.get(name, ()))
        return line


def first_places(sequence: Sequence[str]) -> dict[str, int]:
    """Where each name first stands."""
    return {name: place for place, name in reversed(list(enumerate(sequence)))}


def spellings_of(sequences: Iterable[Sequence[str]]) -> dict[str, str]:
    """One spelling for each key, as a record's `Birth date` is the next one's `birthDate`."""
    return {key(name): name for name in sorted({n for each in sequences for n in each})}


def leans(wins: float, losses: float) -> bool:
    """Whether the margin is a standard deviation of a fair coin's, or more."""
    return wins - losses >= math.sqrt(wins + losses)


def is_likely(wins: int, losses: int) -> bool:
    return confidence(wins, losses) >= LIKELY


def settled(margins: Mapping[Pair, float]) -> dict[str, set[str]]:
    """All that comes after each name, taking the pairs by margin unless they close a circle."""
    later: dict[str, set[str]] = {name: set() for pair in margins for name in pair}
    for first, second in sorted(margins, key=lambda pair: (-margins[pair], pair)):
        if first not in later[second] and second not in later[first]:
            gained = {second, *later[second]}
            for name, after in later.items():
                if name == first or first in after:
                    after |= gained
    return later


def clearly(holds: Holds, wins: int, losses: int) -> bool:
    """Whether half the evidence would pass the test. It takes so much to change a learned line."""
    return holds(wins // 2, losses // 2) and leans(wins / 2, losses / 2)


def steadied(votes: Counter[Pair], holds: Holds, stood: Collection[Pair]) -> dict[Pair, float]:
    """The margins of the pairs that hold, given those that `stood` in the files before.

    Such a pair stays until the texts clearly oppose it, and then another must be clear to come in.
    """
    was = settled(dict.fromkeys(stood, 1))
    margins: dict[Pair, float] = {}
    for pair in {*votes, *stood}:
        wins, losses = votes[pair], votes[pair[::-1]]
        if pair in stood:
            is_kept = not clearly(holds, losses, wins)
        elif stood and pair[1] not in was.get(pair[0], ()):
            is_kept = wins > losses and clearly(holds, wins, losses)
        else:
            is_kept = wins > losses and holds(wins, losses)
        if is_kept:
            is_old = pair[1] in was.get(pair[0], ())
            margins[pair] = wins - losses + is_old * (1 + 2 * math.sqrt(wins + losses))
    return margins


def order_statements(
    votes: Counter[Pair], texts: Counter[Pair], holds: Holds, standing: Iterable[Statement] = ()
) -> list[Precedence]:
    """`order $a before $b, $c` for the pairs that no others imply, by the alphabet.

    A pair of the `standing` statements is written again even if others now imply it.
    """
    spellings = spellings_of(votes)
    keys = (
        (key(line.first.name), key(each.name))
        for line in standing
        if isinstance(line, Precedence) and isinstance(line.first, Slot)
        for each in line.later
        if isinstance(each, Slot)
    )
    stood = {(spellings[a], spellings[b]) for a, b in keys if a in spellings and b in spellings}
    later = settled(steadied(votes, holds, stood))
    statements = []
    for name in sorted(later, key=lambda name: (name.casefold(), name)):
        implied = set().union(*(later[each] for each in later[name]))
        if nexts := sorted(e for e in later[name] if e not in implied or (name, e) in stood):
            evidence = hint(max(texts[name, each] for each in nexts))
            statements += _short(Precedence(Slot(name), tuple(map(Slot, nexts)), comment=evidence))
    return statements


def _short(line: Precedence) -> list[Precedence]:
    """The statement as several, if it is too long to read."""
    if fits_a_line(line) or len(line.later) == 1:
        return [line]
    half = len(line.later) // 2
    halves = line.later[:half], line.later[half:]
    return [each for later in halves for each in _short(replace(line, later=later))]


def learn_order(
    sequences: Iterable[Sequence[str]], standing: Iterable[Statement] = ()
) -> list[Precedence]:
    """The `order` statements that sequences of tag names bear out; they can plan on their own."""
    given = list(sequences)
    spellings = spellings_of(given)
    tally = Tally(first_places([spellings[key(name)] for name in each]) for each in given)
    return order_statements(tally.before, tally.before, is_likely, standing)
