"""Giving up the parts of a sentence that some texts tell against.

A writer who is seen to know more than the formulas do may have a reason for every choice. So where
like records got another sentence, or none, theirs is no paraphrase of ours.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.bits import gains
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.conditions.rounding import constant
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.matching.accounts import Accounts
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Parts,
    Value,
    Word,
    leaves,
    paths,
    taken,
    tests_in,
    tidied,
    worded,
)
from igendsl.learning.script.stretches import Examples, rows_of
from igendsl.learning.script.tokens import Token
from igendsl.learning.script.voices import cells


class Guards:
    """Guards for a tree that was learned from the `examples`, and gives those that are `hits`."""

    def __init__(self, accounts: Accounts, tests: Tests, examples: Examples, hits: Mask) -> None:
        self._accounts, self._tests, self._examples, self._hits = accounts, tests, examples, hits
        self._among = np.isin(np.arange(len(hits)), rows_of(examples))
        self._is_usual = fmean(bool(each.tokens) for each in examples) >= tuning.NEARLY_ALL

    def careful(self, parts: Parts | None, slips: float) -> Parts | None:
        """The tree without a wording wherever more texts than `slips` explain tell against it."""
        return tidied(self._pruned(parts, self._among, self._contrary(parts), slips))

    def _contrary(self, parts: Parts | None) -> Mask:
        """The rows of which the tree says something that their own sentence may not."""
        contrary = np.zeros_like(self._hits)
        speaking = worded(parts, self._tests, self._among)
        is_varied = np.zeros_like(speaking)
        for cell in cells(np.array([speaking, *paths(parts, self._tests, speaking)])):
            is_large = cell.sum() >= tuning.ALL_VOICES
            is_varied |= (
                cell & is_large & ((cell & ~self._hits).sum() >= tuning.SOMETIMES * cell.sum())
            )
        for row, tokens in (e for e in self._examples if speaking[e.row] and not self._hits[e.row]):
            ours = list(taken(parts, partial(self._tests.holds, row)))
            contrary[row] = bool(ours) and not self._agrees(
                ours, tokens, row, bool(self._is_usual or is_varied[row])
            )
        return contrary

    def _agrees(
        self, ours: Sequence[Word | Value | Each], theirs: Sequence[Token], row: int, is_free: bool
    ) -> bool:
        """Whether theirs only goes on where ours ends or, among free wordings, has our values."""
        if not theirs or any(isinstance(each, Each) for each in ours):
            return bool(theirs)
        texts = [
            self._accounts.texts(each.account)[row] if isinstance(each, Value) else each.text
            for each in ours
            if not isinstance(each, Each)
        ]
        values = {text for text, each in zip(texts, ours, strict=True) if isinstance(each, Value)}
        if None in values or texts[:-1] == [token.text for token in theirs[: len(texts) - 1]]:
            return True
        given = {token.text for token in theirs if token.kind != "word"}
        is_plainer = (
            bool(given) and given < values and (~self._hits & self._among).mean() < tuning.SELDOM
        )
        return is_free and (given == values or is_plainer)

    def _pruned(
        self, parts: Parts | None, reach: Mask, contrary: Mask, slips: float, above: int = 0
    ) -> Parts | None:
        """Look for the contrary rows in one choice's branches, or else behind a test.

        Parts that ask more than their texts can bear out are given up, with the tests `above`.
        """
        reach = worded(parts, self._tests, reach)
        asked = above + sum(map(self._weight, tests_in(parts)))
        is_founded = (reach & self._hits).sum() >= tuning.LEAST_SUBJECTS * max(asked, 1)
        if not parts or (is_founded and (contrary & reach).sum() <= slips * reach.sum()):
            return parts
        again = partial(self._pruned, contrary=contrary, slips=slips)
        if is_founded and (beyond := self._beyond(parts, reach & self._hits, reach & contrary)):
            inside = reach & ~self._tests.mask(beyond)
            return self._only(beyond, False, again(parts, inside, above=above), inside)
        choices = [(at, part) for at, part in enumerate(parts) if isinstance(part, Choice)]
        table = np.array([self._tests.mask(part.test)[reach] for _, part in choices])
        telling = gains(table, contrary[np.newaxis, reach])[:, 0] if choices else np.zeros(1)
        if choices and (telling.max() > 1 or _is_all(parts, choices[0][1])):
            at, choice = choices[int(telling.argmax())]
            passing = self._tests.mask(choice.test)
            again = partial(again, above=above + self._weight(choice.test) * (not self._is_usual))
            yes, no = again(choice.yes, reach & passing), again(choice.no, reach & ~passing)
            return (*parts[:at], replace(choice, yes=yes, no=no), *parts[at + 1 :])
        verdict = self._tests.best(np.flatnonzero(reach), contrary[reach])
        if (
            verdict is None
            or verdict.margin < -2 * tuning.CLEAR_BITS * self._is_usual
            or not is_founded
        ):
            return None
        passing = self._tests.mask(verdict.test)
        is_yes = contrary[reach & passing].mean() < contrary[reach & ~passing].mean()
        side = reach & (passing if is_yes else ~passing)
        if (side & self._hits).sum() < tuning.LEAST_SUBJECTS:
            return None
        return self._only(
            verdict.test, is_yes, again(parts, side, above=above + (not self._is_usual)), side
        )

    def _beyond(self, parts: Parts, hits: Mask, contrary: Mask) -> Test | None:
        """That a number which the parts ask about is greater than in any hit, if it is in all the
        contrary rows: the writer has further words for more of it."""
        cases = self._accounts.cases
        for term in cases.of_kind("number", (each.term for each in tests_in(parts))):
            numbers = cases.numbers(term)
            most = numbers[hits].max()
            is_shared = cases.support(hits & (numbers == most)) >= tuning.LEAST_SUBJECTS
            if is_shared and (numbers[contrary] > most).all():
                return Test(term, ">", (constant(most),))
        return None

    def _weight(self, test: Test) -> int:
        """A rare sentence's test on a formula is the likelier to fit by luck, and counts twice."""
        return 1 + (bool(test.term.name) and not self._is_usual)

    def _only(self, test: Test, is_yes: bool, parts: Parts | None, reach: Mask) -> Parts:
        other, is_total = self._tests.otherwise(
            test, np.flatnonzero(reach & ~self._tests.mask(test))
        )
        return (Choice(test, other, is_total, *((parts, None) if is_yes else (None, parts))),)


def _is_all(parts: Parts, choice: Choice) -> bool:
    """Whether the choice is most of the parts."""
    return 2 * len(list(leaves((choice,)))) > len(list(leaves(parts)))
