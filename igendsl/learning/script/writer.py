"""What is known of a writer before any of their sentences is learned."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from igendsl.learning import tuning
from igendsl.packs import Pack


@dataclass(frozen=True, slots=True)
class Writer:
    """What is known of a writer. `recurs` tells their words from typos and stray names.

    `slips` is the share of their texts that may be wrong. If they are seen to know more than the
    formulas do, a choice that nothing predicts may yet have a reason.
    """

    pack: Pack
    recurs: Callable[[str], bool]
    slips: float = 0.0
    knows_more: bool = False

    @property
    def least(self) -> int:
        """The texts that must bear out a new distinction. Two slips may well share some value."""
        return tuning.LEAST_SUBJECTS if self.slips else tuning.LEAST_RECURRENCE
