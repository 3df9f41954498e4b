"""The numbers around a threshold that no text puts on either side of it."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.conditions.relations import Test
from igendsl.learning.conditions.rounding import constant, step_of
from igendsl.learning.script.parts import Choice, Part, Parts, paths
from igendsl.learning.script.places import Place, Wording
from igendsl.learning.script.voices import cells


def with_gaps(place: Place, is_wary: bool) -> Parts:
    """The parts with no wording between the texts that are nearest to a threshold, unless it is
    far rounder than they are apart. If not `is_wary`, only where the other side is silence."""

    def changed(parts: Parts | None, reach: Mask, is_all: bool) -> Parts | None:
        return parts and tuple(part(each, reach, is_all and len(parts) == 1) for each in parts)

    def part(choice: Part, reach: Mask, is_all: bool) -> Part:
        if not isinstance(choice, Choice):
            return choice
        passing = place.witnesses.tests.mask(choice.test)
        yes = changed(choice.yes, reach & passing, is_all)
        no = changed(choice.no, reach & ~passing, is_all)
        is_open = choice.test.bound and choice.test.relation in (">", ">=") and not choice.is_total
        if is_open and (is_wary or (is_all and _may_be_silent(choice))):
            choice = _parted(choice, place, reach, is_wary)
        return replace(choice, yes=yes, no=no)

    return changed(place.parts, place.witnesses.every, True) or ()


def _may_be_silent(choice: Choice) -> bool:
    only = (side[0] for side in (choice.yes, choice.no) if side and len(side) == 1)
    inner = (each for each in only if isinstance(each, Choice))
    return () in (choice.yes, choice.no) or any(map(_may_be_silent, inner))


def _parted(choice: Choice, place: Place, reach: Mask, is_wary: bool) -> Choice:
    """The choice with each side kept to the numbers that its own texts have."""
    test, bound = choice.test, choice.test.bound or 0.0
    numbers = place.witnesses.accounts.cases.numbers(test.term)
    over, under = _sides(choice, bound, place, reach & ~np.isnan(numbers))
    if not (over.any() and under.any()):
        return choice
    low, high = float(numbers[under].max()), float(numbers[over].min())
    # Many texts in between show that the test only divides paraphrases.
    if low >= high or (reach & (low < numbers) & (numbers < high)).sum() >= tuning.FEW_WITNESSES:
        return choice
    seen, passing = numbers[~np.isnan(numbers)], place.witnesses.tests.mask(test)
    gap, grain = high - low, np.diff(np.unique(seen.round(9))).min(initial=high - low)
    half = step_of(bound) / 2
    is_alone = bound - half < low and high < bound + half and gap <= half * (1 + 1e-9)
    is_round = is_alone or not (is_wary or bound % 5)
    is_pinned = is_round or math.isclose(gap, grain)
    if not (is_pinned and passing[over].all() and not passing[under].any()):
        return replace(
            choice,
            test=Test(test.term, ">=", (constant(_short(high, gap, 1)),)),
            other=Test(test.term, "<=", (constant(_short(low, gap, -1)),)),
        )
    # `Over 50` fits the texts as well as `50 or more`, and records may well have that number.
    if is_wary and low < bound < high and np.ptp(seen) <= tuning.CLOSELY_SEEN * len(seen) * grain:
        return replace(choice, test=replace(test, relation=">"), other=replace(test, relation="<"))
    return choice


def _short(number: float, gap: float, way: int) -> float:
    """The number in few digits, moved towards the gap by a trifle at most."""
    step = 10.0 ** np.floor(np.log10(gap / 10))
    return float(way * np.floor(way * number / step + 1e-6) * step)


def _sides(choice: Choice, bound: float, place: Place, reach: Mask) -> tuple[Mask, Mask]:
    """The rows whose wording puts them over the threshold, and under it. One that the texts of
    like cases have on both sides tells nothing, and a round threshold may have missed the
    nearest."""
    tests = place.witnesses.tests
    passing, (over, under) = tests.mask(choice.test), np.zeros((2, len(reach)), dtype=bool)

    def alike(parts: Parts | None, side: Mask) -> list[Counter[Wording]]:
        """For each row, the wordings of like cases on one side; of all, if those are few."""
        found = [place.counts(side)] * len(reach)
        for cell in cells(np.array(list(paths(parts, tests, reach)))):
            if (counts := place.counts(cell & side)).total() >= tuning.FEW_WITNESSES:
                for row in np.flatnonzero(cell).tolist():
                    found[row] = counts
        return found

    yes, no = alike(choice.yes, reach & passing), alike(choice.no, reach & ~passing)
    distances = np.abs(place.witnesses.accounts.cases.numbers(choice.test.term) - bound)
    rows = sorted(np.flatnonzero(reach).tolist(), key=distances.__getitem__)
    for rank, row in enumerate(rows):
        if (wording := place.wordings[row]) is not None:
            own, other = (yes, no) if passing[row] else (no, yes)
            if not other[row][wording]:
                (over if passing[row] else under)[row] = True
            elif own[row][wording] == 1 and rank < tuning.LEAST_SUBJECTS:
                (under if passing[row] else over)[row] = True
    return over, under
