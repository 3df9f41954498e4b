"""Cutting the sentences at one place into stretches that can be learned one after another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Rows
from igendsl.learning.script.tokens import Example

Examples = Sequence[Example]


def rows_of(examples: Examples) -> Rows:
    return np.array([each.row for each in examples], dtype=np.intp)


def chosen(examples: Examples, which: Mask) -> Examples:
    return [each for each, is_chosen in zip(examples, which.tolist(), strict=True) if is_chosen]


def presence(examples: Examples, least: int = 1) -> Mask:
    """For each token that only some examples have, or have so often, which: the commonest first."""
    counts = (Counter(token.shape for token in tokens) for _, tokens in examples)
    return table_of([[(s, n) for s in own for n in range(own[s])] for own in counts], least)


def table_of(features: Sequence[Iterable[Hashable]], least: int) -> Mask:
    """A line for each set of examples that alone have some feature, the largest first."""
    holders: dict[Hashable, list[int]] = {}
    for at, own in enumerate(features):
        for feature in own:
            holders.setdefault(feature, []).append(at)
    distinct = dict.fromkeys(
        tuple(held) for held in holders.values() if least <= len(held) < len(features)
    )
    table = np.zeros((len(distinct), len(features)), dtype=bool)
    for place, held in enumerate(sorted(distinct, key=len, reverse=True)):
        table[place, held] = True
    return table


def _cut(examples: Examples, edges: Iterable[Sequence[int]]) -> list[Examples]:
    """The stretches between each example's edges, but for those that are empty in all."""
    pieces = [
        [Example(row, tokens[a:b]) for a, b in zip((0, *own), (*own, len(tokens)), strict=True)]
        for (row, tokens), own in zip(examples, edges, strict=True)
    ]
    stretches = [each for each in zip(*pieces, strict=True) if any(t for _, t in each)]
    return list(stretches) if len(stretches) > 1 else []


def by_anchor(examples: Examples) -> list[Examples]:
    """Cut around what all the examples open or close with, or else around a token that all have."""
    shapes = [[token.shape for token in tokens] for _, tokens in examples]
    shortest = min(shapes, key=len)
    size = range(len(shortest))
    head = next((at for at in size if any(own[at] != shortest[at] for own in shapes)), len(size))
    if head:
        return _cut(examples, [range(1, head + 1)] * len(examples))
    tail = next((n for n in size if any(own[~n] != shortest[~n] for own in shapes)), len(size))
    if tail:
        return _cut(examples, [range(len(own) - tail, len(own)) for own in shapes])
    shared = [s for s in shortest if all(own.count(s) == shortest.count(s) for own in shapes)]
    if not shared:
        return []
    anchor = max(shared, key=lambda s: (shortest.count(s) == 1, s[1][0].isalpha(), len(s[1])))
    return _cut(examples, [(own.index(anchor), own.index(anchor) + 1) for own in shapes])


def by_opening(examples: Examples) -> list[Examples]:
    """Cut after an optional opening, if what follows it is what the other examples start with."""
    shapes = [tuple(token.shape for token in tokens) for _, tokens in examples]
    for labels in presence(examples, tuning.LEAST_RECURRENCE)[: tuning.MOST_LABELS]:
        having = [own for own, has in zip(shapes, labels.tolist(), strict=True) if has]
        others = {own for own, has in zip(shapes, labels.tolist(), strict=True) if not has}
        first, last = min(having), max(having)
        size = next((at for at, s in enumerate(first) if s != last[at]), len(first))
        if not size or any(own[:size] == first[:size] for own in others):
            continue
        # The common beginning may run on into what the next parts happen to share.
        cuts = {n: sum(own[n:] in others for own in having if own[n:]) for n in range(size, 0, -1)}
        size = max(cuts, key=cuts.__getitem__)
        is_own = not any(own[:size] == first[:size] for own in others)
        if is_own and cuts[size] >= max(tuning.LEAST_RECURRENCE, tuning.SOMETIMES * len(having)):
            return _cut(examples, [(size * has,) for has in labels.tolist()])
    return []


def by_closing(examples: Examples) -> list[Examples]:
    """Cut before an optional ending, as `by_opening` does from the other side."""

    def mirrored(given: Examples) -> Examples:
        return [Example(row, tokens[::-1]) for row, tokens in given]

    return [mirrored(each) for each in reversed(by_opening(mirrored(examples)))]
