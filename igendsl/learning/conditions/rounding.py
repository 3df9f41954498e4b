"""Round numbers, which are the thresholds that people choose."""

from __future__ import annotations

import math
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from igendsl.language.syntax import Constant


@lru_cache(maxsize=8192)
def constant(number: float) -> Constant:
    """The number as a rule spells it, with no exponent and no float noise."""
    return Constant(f"{Decimal(f'{number:.12g}') + 0:f}", "number")


def step_of(number: float) -> float:
    """How round a number is: the place of its last digit that is no zero."""
    return float(10.0 ** int(Decimal(f"{number:.12g}").normalize().as_tuple().exponent))


def round_numbers(seen: NDArray[np.float64], most: int) -> Iterator[tuple[float, float]]:
    """Up to about `most` numbers in the range of those seen, roundest first, each with its bits."""
    values = seen[~np.isnan(seen)]
    if not len(values) or (low := float(values.min())) == (high := float(values.max())):
        return
    given: set[float] = set()
    is_whole = bool((values % 1 == 0).all())
    top = math.ceil(math.log10(max(abs(low), abs(high))))
    powers = [sign * 10.0**power for power in range(top, top - 7, -1) for sign in (1, -1)]
    is_wide = low > 0 and high > 30 * low
    levels = [[0.0], [p for p in powers if is_wide]]
    for power in range(top, top - 9, -1):
        for step in (10.0**power, 5 * 10.0 ** (power - 1)):
            if (high - low) / step <= most and not (is_whole and step < 1):
                places = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
                levels.append([float(f"{place * step:.12g}") for place in places])
    for level in levels:
        new = [number for number in level if low <= number <= high and number not in given]
        given.update(new)
        middle = (low + high) / 2
        for number in sorted(new, key=lambda number: abs(number - middle)):
            yield number, math.log2(len(given)) + (number != 0)
