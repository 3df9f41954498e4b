"""Keeping a wording to the cases for which the texts are evidence.

Where writers paraphrase, a tree is learned from the examples of one wording, the `kept` ones. These
may be few, and by chance all of one kind.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Rows
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.script.parts import Choice, Parts, Word
from igendsl.learning.script.stretches import Examples
from igendsl.learning.script.tokens import Token


def uncovered(
    tests: Tests, rows: Rows, kept: frozenset[int], made: Sequence[Test] = ()
) -> list[tuple[Test, Mask]]:
    """The distinctions with a side of which no row is kept, each with that side.

    One that is `made` in these examples always counts; another, if chance would have kept some.
    """
    inside = np.isin(rows, list(kept))
    found = []
    for test in dict.fromkeys([*made, *tests.known]) if inside.any() else ():
        least = 0 if test in made else tuning.LEAST_MEETINGS
        for side in (tests.mask(test), ~tests.mask(test)):
            own = side[rows]
            if own.sum() > 1 and not inside[own].any() and own.sum() * inside.mean() > least:
                found.append((test, side))
    return found


def narrowed(tests: Tests, examples: Examples, kept: frozenset[int]) -> Examples:
    """The kept examples, and all those of a kind of case that none of them is."""
    rows = np.array([each.row for each in examples], dtype=np.intp)
    sides = [side for _, side in uncovered(tests, rows, kept)]
    return [e for e in examples if e.row in kept or any(side[e.row] for side in sides)]


def is_by_chance(rate: float, tries: int) -> bool:
    """Whether something of this rate may well fail to turn up in so many tries."""
    return (1 - rate) ** tries > tuning.CHANCE


class Usage:
    """Which texts have each word."""

    def __init__(self, texts: Sequence[Iterable[Token]], tests: Tests) -> None:
        self._tests = tests
        self._users: dict[str, Mask] = {}
        for row, tokens in enumerate(texts):
            for word in {token.text.lower() for token in tokens if token.kind == "word"}:
                self._users.setdefault(word, np.zeros(len(texts), dtype=bool))[row] = True

    def confined(self, parts: Parts | None, kept: frozenset[int]) -> Parts | None:
        """The parts without each branch that no kept row takes, and with no word for a kind of
        case of which writers never use it."""
        every = np.ones(len(self._tests.cases), dtype=bool)
        return self._confined(parts, every, np.isin(np.arange(len(every)), list(kept)))

    def _confined(self, parts: Parts | None, reach: Mask, kept: Mask) -> Parts | None:
        if not parts or not (reach & kept).any():
            return parts and None
        words = [part.text.lower() for part in parts if isinstance(part, Word)]
        for test in self._tests.known:
            passing = self._tests.mask(test)
            for is_yes, side in ((True, passing), (False, ~passing)):
                is_untried = (reach & ~side).any() and not (reach & kept & ~side).any()
                if is_untried and any(self._keeps_to(word, side) for word in words):
                    own = self._confined(parts, reach & side, kept)
                    other, is_total = self._tests.otherwise(test, np.flatnonzero(~passing))
                    return (
                        Choice(test, other, is_total, *((own, None) if is_yes else (None, own))),
                    )
        return tuple(
            self._sides(part, reach, kept) if isinstance(part, Choice) else part for part in parts
        )

    def _sides(self, choice: Choice, reach: Mask, kept: Mask) -> Choice:
        passing = self._tests.mask(choice.test)
        yes = self._confined(choice.yes, reach & passing, kept)
        return replace(choice, yes=yes, no=self._confined(choice.no, reach & ~passing, kept))

    def _keeps_to(self, word: str, side: Mask) -> bool:
        users = self._users.get(word)
        if users is None or (users & ~side).any():
            return False
        return bool(side.mean() ** users.sum() < tuning.CHANCE**2)
