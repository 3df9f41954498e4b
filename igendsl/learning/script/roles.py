"""The places in a writer's texts: which sentences stand in for each other, and in what order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Numbers
from igendsl.learning.script.tokens import Token

Sentence = tuple[Token, ...]
Places = NDArray[np.int16]
"""For each text, the place of one of its sentences, or -1."""


@dataclass(frozen=True, slots=True)
class Role:
    """A place in the texts, with each text's sentence there. `breaks`: it starts a paragraph."""

    sentences: dict[int, Sentence]
    breaks: bool = False


def find_roles(
    texts: Sequence[Sequence[Sentence]], kinds: Sequence[Mask], is_wary: bool, is_ordered: bool
) -> list[Role]:
    """Group the sentences so that a text has at most one of each group, in the groups' order.

    The writer has words of their own for some `kinds` of case. If one `is_wary`, unlike sentences
    are grouped only on strong evidence. If a text `is_ordered`, a sentence that stands elsewhere
    than its group is of another.
    """
    groups = _in_order(_merged(texts, kinds, is_wary))
    ranks = [[0] * len(text) for text in texts]
    for rank, places in enumerate(groups):
        for row in np.flatnonzero(places >= 0).tolist():
            ranks[row][places[row]] = rank
    found: dict[tuple[int, int], dict[int, Sentence]] = {}
    for row, text in enumerate(texts):
        own = _rising(ranks[row]) if is_ordered else [(rank, 0) for rank in ranks[row]]
        for place, sentence in zip(own, text, strict=True):
            found.setdefault(place, {})[row] = sentence
    roles = [found[place] for place in sorted(found)]
    return [Role(each, breaks) for each, breaks in zip(roles, _breaks(roles), strict=True)]


def _merged(
    texts: Sequence[Sequence[Sentence]], kinds: Sequence[Mask], is_wary: bool
) -> list[Places]:
    """Merge sentences of one shape, then those much alike, those that avoid each other, and the
    rest by their likeness, as long as no text would have two."""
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
    groups = _Groups([shapes[name] for name in names])
    pairs = _pairs([contents[name] for name in names[: tuning.MOST_SHAPES]])
    groups.merge_alike(each for each in pairs if each[0] >= tuning.MUCH_ALIKE)
    groups.merge_rivals(pairs, np.array([bool(text) for text in texts]), kinds, is_wary)
    groups.merge_alike(() if is_wary else pairs)
    return [*groups.places.values(), *groups.strays]


class _Groups:
    """The `places` of each group, under the number of its commonest shape.

    `strays` are the sentences of the few texts that had two of one group.
    """

    def __init__(self, shapes: Sequence[Places]) -> None:
        self.places = dict(enumerate(shapes))
        self.strays: list[Places] = []
        self._homes = np.arange(len(shapes))

    def merge_alike(self, pairs: Iterable[tuple[float, int, int]]) -> None:
        for likeness, *shapes in pairs:
            a, b = sorted(self._homes[shapes].tolist())
            ours, theirs = self.places[a] >= 0, self.places[b] >= 0
            # With nothing in common, only never meeting by more than luck makes two rivals.
            is_luck = not likeness and ours.sum() * theirs.sum() < tuning.LEAST_MEETINGS * len(ours)
            if not ((ours & theirs).any() or is_luck or self._stand_apart(a, b)):
                self._merge(a, b)

    def merge_rivals(
        self,
        pairs: Sequence[tuple[float, int, int]],
        among: Mask,
        kinds: Sequence[Mask],
        is_wary: bool,
    ) -> None:
        """Merge groups that are said of the same kinds of case, and yet hardly ever meet."""
        while self.places:
            likeness: dict[tuple[int, ...], float] = {}
            for value, *shapes in pairs:
                likeness.setdefault(tuple(sorted(self._homes[shapes].tolist())), value)
            held = {at: self.places[at] >= 0 for at in list(self.places)[: tuning.COMMON_SHAPES]}
            meetings = _meetings(np.array(list(held.values())), among, kinds)
            rivals = [
                (-min(due / tuning.SURELY_EXPECTED, 1) - likeness.get((a, b), 0), a, b)
                for (i, a), (j, b) in combinations(enumerate(held), 2)
                if (due := float(meetings[i, j])) >= tuning.LEAST_MEETINGS
                if (held[a] & held[b]).sum() <= tuning.SOMETIMES * due
                if not is_wary or (due >= tuning.SURELY_EXPECTED and not (held[a] & held[b]).any())
            ]
            pair = next((e[1:] for e in sorted(rivals) if not self._stand_apart(*e[1:])), None)
            if pair is None:
                return
            self._merge(*pair)

    def _stand_apart(self, a: int, b: int) -> bool:
        """Whether some sentence comes between the two, in more texts than slips explain."""
        one, other = self.places[a], self.places[b]
        thirds = islice(self.places.values(), tuning.COMMON_SHAPES)
        fewer = min(int((each >= 0).sum()) for each in (one, other))
        least = max(tuning.LEAST_RECURRENCE, tuning.SELDOM * fewer)
        return any(_side(one, third, least) * _side(other, third, least) < 0 for third in thirds)

    def _merge(self, a: int, b: int) -> None:
        one, other = self.places[a], self.places.pop(b)
        if (both := (one >= 0) & (other >= 0)).any():
            self.strays.append(np.where(both, other, -1).astype(np.int16))
        self.places[a] = np.where(one >= 0, one, other)
        self._homes[self._homes == b] = a


def _meetings(held: Mask, among: Mask, kinds: Sequence[Mask]) -> Numbers:
    """How often each two groups would meet by chance, in the narrowest kind of case of both.

    Two that keep to one rare kind are likely rivals, however few their texts.
    """
    homes = np.array([among, *(among & side for kind in kinds for side in (kind, ~kind))])
    sizes = held.sum(axis=1)
    is_kept = held.astype(np.float32) @ homes.T >= tuning.SURE * sizes[:, np.newaxis]
    own = np.where(is_kept & (sizes > 1)[:, np.newaxis], homes.sum(axis=1), among.sum())
    rooms = np.maximum(own[:, np.newaxis], own).min(axis=2)
    is_rare = rooms <= tuning.SOMETIMES * among.sum()
    due: Numbers = np.maximum(np.outer(sizes, sizes) / rooms, is_rare * tuning.LEAST_MEETINGS)
    return due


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


def _side(one: Places, other: Places, least: float) -> int:
    """-1 if the one nearly always comes before the other, 1 if after, and 0 if it is unclear."""
    both = (one >= 0) & (other >= 0)
    before, after = int((one[both] < other[both]).sum()), int((one[both] > other[both]).sum())
    if max(before, after) < least or 4 * min(before, after) > max(before, after):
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
