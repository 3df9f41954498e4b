"""Ranking a data-class's candidate paths all at once, so that only a few need a search.

A wide table has as many paths as columns for each of its columns, and a search of each would take
time that grows with the square of their number.
"""

from __future__ import annotations

import numpy as np

from igendsl.learning.selection.dataset import Indices, Mask, Numbers


def promise(
    paths: Indices, values: Indices, numbers: Numbers, same: Mask, errors: Numbers, size: int
) -> Numbers:
    """Return, for each path, about how much of the errors' variance a test there could explain.

    The arrays have an entry for each node at a path from a row: the path's number, from 0, the
    node's value and its magnitude, whether it is the row's own value, and the row's error. Errors
    have a mean of zero over the `size` rows.
    """
    count = int(paths.max()) + 1

    def explained(side: Mask) -> Numbers:
        held = np.bincount(paths, side, count)
        total = np.bincount(paths, errors * side, count)
        return total**2 / np.maximum(held * np.maximum(1 - held / size, 0.1), 1)

    known = np.isfinite(numbers)
    ranks = np.zeros(len(paths))
    order = np.flatnonzero(known)[np.lexsort((numbers[known], paths[known]))]
    starts = np.searchsorted(paths[order], paths[order])
    ranks[order] = (np.arange(len(order)) - starts) / np.bincount(paths[order])[paths[order]]
    sides = [known & (ranks < share) for share in (0.15, 0.5)]
    sides += [known & (ranks >= share) for share in (0.5, 0.85)]
    pairs, places = np.unique(paths * (int(values.max()) + 1) + values, return_inverse=True)
    by_value = np.bincount(places, errors) ** 2 - np.bincount(places, errors**2)
    by_path = np.bincount(pairs // (int(values.max()) + 1), by_value / np.bincount(places), count)
    scores = [by_path, *map(explained, (np.ones(len(paths), dtype=bool), same, *sides))]
    return np.asarray(np.max(scores, axis=0))
