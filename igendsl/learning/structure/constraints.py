"""Order constraints between data paths and clusters of motifs (Duboue 2005, 5.3)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.learning.structure.motifs import Pattern, cluster, find_motifs, match_sets
from igendsl.learning.structure.precedence import Tally, confidence, is_likely

MAX_MOTIFS = 40
"""The best supported motifs are clustered; to compare them all would take their number squared."""

Bags = Sequence[Sequence[str]]
"""The data paths of each message of a plan; or of a text, one to a bag."""


class Constraint(NamedTuple):
    """Each side is a data path, or a key of `Constraints.clusters`."""

    first: str
    later: str
    probability: float


class Verdicts(NamedTuple):
    """How many constraints always held, mostly held, and did not (5.3.2)."""

    valid: int
    mixed: int
    invalid: int


@dataclass(frozen=True, slots=True)
class Constraints:
    clusters: dict[str, tuple[Pattern, ...]]
    constraints: tuple[Constraint, ...] = ()

    def places(self, bags: Bags) -> dict[str, int]:
        """The first bag of each data path and of each cluster."""
        found = {path: place for place in reversed(range(len(bags))) for path in bags[place]}
        for name, patterns in self.clusters.items():
            starts = [match_sets(each, bags) for each in patterns if each[0] in found]
            if matches := [start for start in starts if start is not None]:
                found[name] = min(matches)
        return found

    def about(self, sequence: Sequence[str]) -> Constraints:
        """The constraints both of whose sides the sequence has."""
        places = self.places(singly(sequence))
        kept = [each for each in self.constraints if each.first in places and each.later in places]
        clusters = {name: each for name, each in self.clusters.items() if name in places}
        return Constraints(clusters, tuple(kept))

    def score(self, bags: Bags) -> float:
        """The weighted share that hold. One that does not apply counts as broken (5.3.2)."""
        if not self.constraints:
            return 1.0
        places, nowhere = self.places(bags), len(bags)
        held = sum(
            probability
            for first, later, probability in self.constraints
            if places.get(first, nowhere) <= places.get(later, -1)
        )
        return held / sum(each.probability for each in self.constraints)

    def verdicts(self, sequences: Iterable[Sequence[str]]) -> Verdicts:
        """How the constraints that apply fare on other sequences."""
        before = Tally(self.places(singly(each)) for each in sequences).before
        counts = [(before[a, b], before[b, a]) for a, b, _ in self.constraints]
        return Verdicts(
            sum(held > 0 and broken == 0 for held, broken in counts),
            sum(held > broken > 0 for held, broken in counts),
            sum(broken > 0 and held <= broken for held, broken in counts),
        )


def singly(sequence: Sequence[str]) -> Bags:
    return [(path,) for path in sequence]


def learn_constraints(sequences: Sequence[Sequence[str]], support: float = 0.3) -> Constraints:
    """Mine motifs, cluster them, and keep the orders that pass the binomial test."""
    groups = cluster(find_motifs(sequences, support)[:MAX_MOTIFS], sequences)
    clusters = {_spelled(group[0]): group for group in groups}
    found = Constraints(clusters)
    tally = Tally(found.places(singly(each)) for each in sequences)
    likely = (
        Constraint(first, later, confidence(tally.before[first, later], tally.before[later, first]))
        for first, later in sorted(tally.margins(is_likely))
    )
    return Constraints(clusters, tuple(likely))


def _spelled(pattern: Pattern) -> str:
    return f"⟨{' '.join(symbol or '?' for symbol in pattern)}⟩"
