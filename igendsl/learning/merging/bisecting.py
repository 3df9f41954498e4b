"""Finding the few changes of a merge that a check objects to."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

MOST_TRIALS = 120
T = TypeVar("T")


def objectionable(groups: Sequence[Sequence[T]], passes: Callable[[set[T]], bool]) -> set[T]:
    """Return the changes to hold back so that the check passes, as it does with all held back.

    `passes` is given those held back. A group that cannot be let through whole is halved, and a
    single change is tried again if others got through since. After MOST_TRIALS the rest stay held.
    """
    held = {each for group in groups for each in group}
    queue = deque((group, -1) for group in groups if group)
    trials = 0
    while queue and trials < MOST_TRIALS:
        group, held_then = queue.popleft()
        if held_then == len(held):
            continue
        trials += 1
        if passes(held.difference(group)):
            held.difference_update(group)
        elif len(group) > 1:
            queue += [(group[: len(group) // 2], -1), (group[len(group) // 2 :], -1)]
        else:
            queue.append((group, len(held)))
    return held
