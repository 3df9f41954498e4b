"""The places in a writer's texts: which sentences stand in for each other, and in what order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from igendsl.learning import tuning
from igendsl.learning.script.tokens import Token

Sentence = tuple[Token, ...]
Places = NDArray[np.int16]
"""For each text, the place of one of its sentences, or -1."""


@dataclass(frozen=True, slots=True)
class Role:
    """A place in the texts, with each text's sentence there. `breaks`: it starts a paragraph."""

    sentences: dict[int, Sentence]
    breaks: bool = False


def find_roles(texts: Sequence[Sequence[Sentence]]) -> list[Role]:
    """Group the sentences so that a text has at most one of each group, in the groups' order."""
    groups = _in_order(_merged(texts))
    ranks = [[0] * len(text) for text in texts]
    for rank, places in enumerate(groups):
        for row in np.flatnonzero(places >= 0).tolist():
            ranks[row][places[row]] = rank
    found: dict[tuple[int, int], dict[int, Sentence]] = {}
    for row, text in enumerate(texts):
        for place, sentence in zip(_rising(ranks[row]), text, strict=True):
            found.setdefault(place, {})[row] = sentence
    roles = [found[place] for place in sorted(found)]
    return [Role(each, breaks) for each, breaks in zip(roles, _breaks(roles), strict=True)]


def _merged(texts: Sequence[Sequence[Sentence]]) -> list[Places]:
    """Merge sentences of one shape, then the most alike, as long as no text would have two."""
    shapes: dict[object, Places] = {}
    contents: dict[object, set[object]] = {}
    for row, text in enumerate(texts):
        seen: Counter[object] = Counter()
        for place, sentence in enumerate(text):
            shape = tuple(token.shape[1] for token in sentence)
            name = shape, seen[shape]
            seen[shape] += 1
            shapes.setdefault(name, np.full(len(texts), -1, np.int16))[row] = place
            own = contents.setdefault(name, {each.lower() for each in shape if each[0].isalpha()})
            own.update(a.term for token in sentence for a in token.accounts if not a.term.name)
    names = sorted(shapes, key=lambda name: -int((shapes[name] >= 0).sum()))
    groups: list[Places | None] = [shapes[name] for name in names]
    homes = list(range(len(names)))
    for likeness, a, b in _pairs([contents[name] for name in names[: tuning.MOST_SHAPES]]):
        a, b = sorted((homes[a], homes[b]))
        one, other = groups[a], groups[b]
        if a != b and one is not None and other is not None:  # noqa: SIM102
            if _may_merge(one, other, likeness, groups):
                groups[a], groups[b] = np.maximum(one, other), None
                homes = [a if home == b else home for home in homes]
    return [each for each in groups if each is not None]


def _pairs(contents: Sequence[set[object]]) -> list[tuple[float, int, int]]:
    """Pairs of shapes, the most alike first. A rare shape is paired only with its nearest."""
    columns = {word: at for at, word in enumerate(dict.fromkeys(w for c in contents for w in c))}
    table = np.zeros((len(contents), len(columns)), np.float32)
    for row, words in enumerate(contents):
        for word in words:
            table[row, columns[word]] = 1 if isinstance(word, str) else tuning.WORDS_A_VALUE
    table /= np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1)
    likeness = np.round(table @ table.T, 4)
    common = range(min(len(contents), tuning.COMMON_SHAPES))
    pairs = {
        (min(a, b), max(a, b))
        for a in range(len(contents))
        for b in (*np.argsort(-likeness[a], kind="stable")[:12].tolist(), *common)
        if a != b
    }
    return sorted(((float(likeness[p]), *p) for p in pairs), key=lambda e: (-e[0], e[1], e[2]))


def _may_merge(
    one: Places, other: Places, likeness: float, groups: Sequence[Places | None]
) -> bool:
    ours, theirs = one >= 0, other >= 0
    if (ours & theirs).any():
        return False
    # With nothing in common, only never meeting by more than luck makes two sentences rivals.
    if likeness == 0 and ours.sum() * theirs.sum() < tuning.LEAST_MEETINGS * len(one):
        return False
    for third in groups[: tuning.COMMON_SHAPES]:
        if third is not None and _side(one, third) * _side(other, third) < 0:
            return False
    return True


def _side(one: Places, other: Places) -> int:
    """-1 if the one nearly always comes before the other, 1 if after, and 0 if it is unclear."""
    both = (one >= 0) & (other >= 0)
    before, after = int((one[both] < other[both]).sum()), int((one[both] > other[both]).sum())
    if max(before, after) < tuning.LEAST_RECURRENCE or 4 * min(before, after) > max(before, after):
        return 0
    return -1 if before > after else 1


def _in_order(groups: list[Places]) -> list[Places]:
    """Put each group, the commonest first, where it contradicts the fewest texts."""
    ordered: list[Places] = []
    for group in sorted(groups, key=lambda places: -int((places >= 0).sum())):
        rows = np.flatnonzero(group >= 0)
        others = np.array([each[rows] for each in ordered]).reshape(len(ordered), len(rows))
        votes = (np.sign(group[rows] - others) * (others >= 0)).sum(axis=1)
        ordered.insert(int(np.argmax(np.cumsum([0, *votes]))), group)
    return ordered


def _rising(ranks: Sequence[int]) -> list[tuple[int, int]]:
    """A place for each sentence. One that is out of order gets a new place where it stands."""
    runs: list[list[int]] = []
    for at, rank in enumerate(ranks):
        before = [run for run in runs if ranks[run[-1]] < rank]
        longest = min([[], *before], key=lambda run: -len(run))
        runs.append([*longest, at])
    steady = set(min(runs, key=lambda run: -len(run), default=[]))
    places, last = [], (-1, 0)
    for at, rank in enumerate(ranks):
        last = (rank, 0) if at in steady else (last[0], last[1] + 1)
        places.append(last)
    return places


def _breaks(roles: Sequence[dict[int, Sentence]]) -> list[bool]:
    """Where paragraphs start: as few places as give the texts their blank lines."""
    gaps: Counter[tuple[int, int, bool]] = Counter()
    for row in {row for role in roles for row in role}:
        for a, b in pairwise(at for at, role in enumerate(roles) if row in role):
            gaps[a, b, roles[b][row][0].space.count("\n") > 1] += 1
    breaks = [False] * len(roles)
    while roles:
        open_ = {gap: n for gap, n in gaps.items() if not any(breaks[gap[0] + 1 : gap[1] + 1])}
        gains = [
            sum(n if is_break else -n for (a, b, is_break), n in open_.items() if a < at <= b)
            for at in range(len(roles))
        ]
        if max(gains) < tuning.LEAST_RECURRENCE:
            break
        breaks[gains.index(max(gains))] = True
    return breaks
