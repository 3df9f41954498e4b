"""Motifs in semantic sequences, and their clusters (Duboue 2005, 5.3.1 and 5.3.2)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

Pattern = tuple[str | None, ...]
"""Data paths, with None for a position that does not matter. Both ends are filled."""

Offset = tuple[int, int]
"""Which sequence, and where in it."""


@dataclass(frozen=True, slots=True)
class Motif:
    pattern: Pattern
    offsets: tuple[Offset, ...]

    @property
    def support(self) -> int:
        """How many sequences have it."""
        return len({number for number, _ in self.offsets})


def find_motifs(
    sequences: Sequence[Sequence[str]],
    support: float = 0.3,
    filled: int = 2,
    width: int = 3,
    window: int = 8,
) -> list[Motif]:
    """The maximal ⟨L,W⟩ patterns: of any `width` positions in a row, `filled` are not wild.

    The thesis generalises every n-gram. Growing only the patterns that have the support finds the
    same ones, because a pattern never has more support than its beginning.
    """
    needed = max(support * len(sequences), 2)
    starts: dict[Pattern, list[Offset]] = {}
    for number, sequence in enumerate(sequences):
        for place, symbol in enumerate(sequence):
            starts.setdefault((symbol,), []).append((number, place))
    found = [Motif(pattern, tuple(offsets)) for pattern, offsets in starts.items()]
    for motif in found:
        found += [
            longer
            for longer in _extensions(motif, sequences, width - filled, window)
            if longer.support >= needed and _is_dense(longer.pattern, filled, width)
        ]
    counts = {motif.pattern: len(motif.offsets) for motif in found}
    idle = {
        general
        for motif in found
        for general in _generalisations(motif.pattern)
        if counts.get(general) == len(motif.offsets)
    }
    maximal = [motif for motif in found if len(motif.pattern) > 1 and motif.pattern not in idle]
    return sorted(maximal, key=lambda m: (-m.support, [symbol or "" for symbol in m.pattern]))


def _extensions(
    motif: Motif, sequences: Sequence[Sequence[str]], wild: int, window: int
) -> Iterator[Motif]:
    length = len(motif.pattern)
    for gap in range(min(wild + 1, window - length)):
        nexts: dict[str, list[Offset]] = {}
        for number, place in motif.offsets:
            if place + length + gap < len(sequences[number]):
                symbol = sequences[number][place + length + gap]
                nexts.setdefault(symbol, []).append((number, place))
        for symbol, offsets in nexts.items():
            yield Motif((*motif.pattern, *[None] * gap, symbol), tuple(offsets))


def _is_dense(pattern: Pattern, filled: int, width: int) -> bool:
    return all(pattern[i : i + width].count(None) <= width - filled for i in range(len(pattern)))


def _generalisations(pattern: Pattern) -> Iterator[Pattern]:
    """The patterns that are one step less specific."""
    for dropped, symbol in enumerate(pattern):
        kept = [i for i, each in enumerate(pattern) if each is not None and i != dropped]
        if symbol is not None and kept:
            yield (*pattern[:dropped], None, *pattern[dropped + 1 :])[kept[0] : kept[-1] + 1]


def cluster(
    motifs: Sequence[Motif], sequences: Sequence[Sequence[str]], threshold: float = 0.1
) -> list[tuple[Pattern, ...]]:
    """Groups in which no two motifs are further apart than the threshold.

    The distance is the share of positions that fail when each motif is forced to match where the
    other does. (The thesis's formula gives like patterns 0, as here; its prose says 1.)
    """
    reach = max((len(motif.pattern) for motif in motifs), default=0)
    columns = [_columns(motif, sequences, reach) for motif in motifs]
    allowed = [held[: len(motif.pattern)] for motif, held in zip(motifs, columns, strict=True)]

    def one_way(forced: int, host: int) -> float:
        fitting = sum(
            count
            for symbols, seen in zip(allowed[forced], columns[host], strict=False)
            for symbol, count in seen.items()
            if symbol in symbols
        )
        return 1 - fitting / (len(allowed[forced]) * len(motifs[host].offsets))

    pairs = combinations(range(len(motifs)), 2)
    distances = {(a, b): (one_way(a, b) + one_way(b, a)) / 2 for a, b in pairs}
    groups = [[number] for number in range(len(motifs))]
    while len(groups) > 1:
        distance, one, other = min(
            (max(distances[min(a, b), max(a, b)] for a in one for b in other), one, other)
            for one, other in combinations(groups, 2)
        )
        if distance >= threshold:
            break
        groups.remove(other)
        one += other
    return [tuple(motifs[number].pattern for number in group) for group in groups]


def _columns(motif: Motif, sequences: Sequence[Sequence[str]], reach: int) -> list[Counter[str]]:
    """What stands at each position from the motif's start on: its don't-care model, and beyond."""
    return [
        Counter(s for number, at in motif.offsets for s in sequences[number][at + i : at + i + 1])
        for i in range(reach)
    ]


def match_sets(pattern: Pattern, bags: Sequence[Sequence[str]]) -> int | None:
    """The first bag at which the pattern starts, in any order within a bag (figure 5.9).

    The pattern takes part of its first and of its last bag, and the whole of those between.
    """
    for start, bag in enumerate(bags):
        if pattern[0] in bag:
            for taken in range(1, min(len(bag), len(pattern)) + 1):
                if _fits(pattern[:taken], bag) and _runs_on(pattern[taken:], bags, start + 1):
                    return start
    return None


def _runs_on(rest: Pattern, bags: Sequence[Sequence[str]], start: int) -> bool:
    while rest and start < len(bags) and _fits(rest[: len(bags[start])], bags[start]):
        rest, start = rest[len(bags[start]) :], start + 1
    return not rest


def _fits(piece: Pattern, bag: Sequence[str]) -> bool:
    return all(symbol is None or piece.count(symbol) <= bag.count(symbol) for symbol in piece)
