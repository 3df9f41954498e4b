"""The bits that it takes to tell which cases have a label, with and without a test to go by.

They are those of a sequential code, in which each case is predicted from the ones before it, so
every case is held out in its turn.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Numbers, Rows


def gains(table: Mask, labels: Mask) -> Numbers:
    """The bits that knowing each row of the table saves in telling each row of labels."""
    size, hits = table.shape[1], labels.sum(axis=1)
    one, both = code_lengths(1 << size.bit_length())

    def length(hits: Rows, size: Rows | int) -> Numbers:
        return both[size] - one[hits] - one[size - hits]

    passing = table.sum(axis=1)[:, np.newaxis]
    shared = (table.astype(np.float32) @ labels.T.astype(np.float32)).astype(np.intp)
    saved = length(hits, size) - length(shared, passing) - length(hits - shared, size - passing)
    saved[((passing == 0) | (passing == size))[:, 0]] = -math.inf
    return saved


def are_related(labels: Mask, table: Mask, by: float = 0) -> bool:
    """Whether some row of the table goes with the labels more than the best of so many would."""
    return bool(len(table) and gains(table, labels[np.newaxis]).max() > math.log2(len(table)) + by)


def bits_beyond(hits: int, size: int, rate: float) -> float:
    """The bits saved by taking so many hits for a habit, and not for slips that come at a rate."""
    if hits <= rate * size:
        return -math.inf
    one, both = code_lengths(1 << size.bit_length())
    as_slips = -hits * math.log2(rate) - (size - hits) * math.log2(1 - rate)
    return float(as_slips - (both[size] - one[hits] - one[size - hits]))


@cache
def code_lengths(size: int) -> tuple[Numbers, Numbers]:
    """Tables from which the bits for so many yeses among so many cases are two subtractions."""
    steps = np.arange(size + 1)
    one = np.concatenate([[0.0], np.cumsum(np.log2(steps + tuning.PURITY))])
    both = np.concatenate([[0.0], np.cumsum(np.log2(steps + 2 * tuning.PURITY))])
    return one, both
