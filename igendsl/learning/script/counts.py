"""The singular after a count of one, where the texts had too few ones to show it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.conditions.rounding import constant
from igendsl.learning.conditions.tests import Test
from igendsl.learning.script.parts import Choice, Part, Parts, Value, Word
from igendsl.learning.script.witnesses import Witnesses

EITHER_ONE = (constant(1), constant(-1))

_KEEP_THE_COUNT = ("abs", "number", "plain", "spelled")


def with_singulars(
    parts: Parts,
    witnesses: Witnesses,
    reach: Mask,
    above: tuple[Test, ...] = (),
    before: Part | None = None,
) -> Parts:
    """The parts, with each plural noun after a small whole number following that number.

    They come after the part `before`, for the rows in `reach`, which pass the tests `above`.
    """

    def side(own: Parts | None, test: Test, before: Part | None) -> Parts | None:
        passing = reach & witnesses.tests.mask(test)
        return own and with_singulars(own, witnesses, passing, (*above, test), before)

    def changed() -> Iterator[Part]:
        for count, part in pairwise((before, *parts)):
            assert part is not None
            if isinstance(count, Value) and (word := _only_word(part, count)):
                yield _agreeing(count, word, witnesses, reach, above) or part
            elif isinstance(part, Choice):
                yes, no = side(part.yes, part.test, count), side(part.no, part.other, count)
                yield replace(part, yes=yes, no=no)
            else:
                yield part

    return tuple(changed())


def is_of_one(test: Test) -> bool:
    """Whether the test is that a number is one, with or without its sign."""
    return test in (Test(test.term, "=", each) for each in (EITHER_ONE[:1], EITHER_ONE))


def _only_word(part: Part, count: Value) -> Word | None:
    """The part, if it is a word; or the word for every count but one, for which none is known."""
    if isinstance(part, Choice) and part.test == Test(count.account.term, "=", (constant(1),)):
        part = part.no[0] if part.yes is None and part.no and len(part.no) == 1 else part
    return part if isinstance(part, Word) else None


def _agreeing(
    count: Value, word: Word, witnesses: Witnesses, reach: Mask, above: tuple[Test, ...]
) -> Choice | None:
    """A choice of the word's number, if the count may be one and no text has the plural then."""
    term, names = count.account.term, {each.name for each in count.account.filters}
    if not (singular := witnesses.singular(word.text)) or not names.issubset(_KEEP_THE_COUNT):
        return None
    test = Test(term, "=", EITHER_ONE if "abs" in names else EITHER_ONE[:1])
    sizes, ones = np.abs(witnesses.accounts.cases.numbers(term)), witnesses.tests.mask(test)
    is_count = not (sizes % 1 > 0).any() and not (sizes % 100 == 0)[sizes > 0].all()
    is_unseen = ones.sum() < tuning.LEAST_RECURRENCE and (sizes <= tuning.NEAR_ONE).any()
    is_open = (ones & reach).any() or (
        is_unseen and not any(t.implies(test.opposite) for t in above)
    )
    printed = witnesses.accounts.texts(count.account)
    plurals = sum(
        (one.text, other.text) == (printed[row], word.text)
        for row in np.flatnonzero(ones).tolist()
        for one, other in pairwise(witnesses.texts[row])
    )
    if not (is_count and is_open) or plurals >= min(tuning.LEAST_RECURRENCE, ones.sum() or 1):
        return None
    return Choice(test, test.opposite, True, (replace(word, text=singular),), (word,))
