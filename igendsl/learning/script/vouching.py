"""Keeping each branch of a finished script to the cases for which the texts vouch.

A branch may have been learned from a few texts, which luck made alike. So it is checked against
all the texts. Where it is in doubt it has no wording, and its facts are reported as unsaid.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, product

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.conditions.relations import Test
from igendsl.learning.script import doubts
from igendsl.learning.script.counts import is_of_one, with_singulars
from igendsl.learning.script.doubts import Branch
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Part,
    Parts,
    branches_of,
    leaves,
    tests_in,
    worded,
    wrapped,
)
from igendsl.learning.script.witnesses import Witnesses


@dataclass(frozen=True, slots=True)
class Vouching:
    """A writer who `is_uneven` has paraphrases
    or slips. One `is_careful` with a writer who knows more than the formulas do."""

    is_uneven: bool
    is_careful: bool

    def sentence(self, parts: Parts, witnesses: Witnesses) -> Parts | None:
        """The parts, with no wording wherever they are in doubt."""
        parts = with_singulars(parts, witnesses, witnesses.every)
        reach = worded(parts, witnesses.tests, witnesses.every)
        whole = Branch(witnesses, parts, parts, reach, witnesses.giving(parts))
        return self._vouched(whole, _distinctions(whole))

    def _vouched(
        self, branch: Branch, distinctions: Sequence[Test], asked: Iterable[Test] = ()
    ) -> Parts | None:
        if branch.shown.sum() < (tuning.LEAST_SUBJECTS if self.is_careful else 1):
            return branch.parts if _is_sure_singular(branch) else None
        if self.is_uneven and doubts.is_rounded_by_luck(branch):
            return None
        branch = replace(branch, parts=self._unspliced(branch))
        guards: list[Test] = []
        for test in chain(asked, self._doubts(branch, distinctions)):
            if not any(each.implies(test) for each in (*branch.above, *guards)):
                guards.append(test)
        reach = np.all([branch.reach, *map(branch.mask, guards)], axis=0)
        branch = replace(branch, reach=reach, above=(*branch.above, *guards))
        parts: Parts = tuple(self._part(each, branch, distinctions) for each in branch.parts)
        is_lost = any(isinstance(p, Choice) and p.yes is p.no is None for p in parts)
        if is_lost or (parts and not any(leaves(parts))):
            return None
        for test in reversed(guards):
            parts = (Choice(test, test.opposite, True, parts, None),)
        return parts

    def _doubts(self, branch: Branch, distinctions: Sequence[Test]) -> Iterator[Test]:
        yield from doubts.of_lost_signs(branch)
        yield from doubts.of_unseen_falls(branch)
        yield from doubts.of_special_cases(branch)
        if self.is_uneven:
            yield from doubts.of_set_values(branch)
            yield from doubts.of_far_ends(branch)
        yield from doubts.of_confined_words(branch, distinctions)
        yield from doubts.of_rival_accounts(branch, self.is_careful)
        yield from doubts.of_unseen(branch) if self.is_careful else ()

    def _part(self, part: Part, branch: Branch, distinctions: Sequence[Test]) -> Part:
        if isinstance(part, Each):
            body = self.sentence(part.body, branch.witnesses.of_items(part.group))
            return replace(part, body=body or part.body)
        if not isinstance(part, Choice):
            return part
        beside = tuple(each for each in branch.choices if each is not part)
        is_all = branch.is_all and len(branch.parts) == 1

        def side(parts: Parts | None, test: Test) -> Parts | None:
            if parts is None or (not parts and is_all):
                return parts
            passing, above = branch.mask(test), (*branch.above, test)
            reach, shown = branch.reach & passing, branch.shown & passing
            inner = Branch(
                branch.witnesses, branch.sentence, parts, reach, shown, above, beside, is_all
            )
            rivals = doubts.of_rival_tests(inner, branch.shown) if self.is_careful else ()
            return self._vouched(inner, distinctions, rivals)

        return replace(part, yes=side(part.yes, part.test), no=side(part.no, part.other))

    def _unspliced(self, branch: Branch) -> Parts:
        """The parts, with two choices as one if they are tied and no text has some pair of their
        branches. They are tied by tests that agree, by branches that avoid each other, or in a
        careful script by being neighbours."""
        parts = branch.parts
        choices = [(at, each) for at, each in enumerate(parts) if isinstance(each, Choice)]
        for (nth, (start, one)), (mth, (end, other)) in combinations(enumerate(choices), 2):
            is_tied = mth == nth + 1 and not _ways(one, branch).isdisjoint(_ways(other, branch))
            is_avoided = _are_avoided(one, other, branch)
            if is_tied or is_avoided or (self.is_careful and end == start + 1):
                one = wrapped(one, (), parts[start + 1 : end])
                both = _followed(one, other, branch, branch.shown)
                if is_avoided or both != wrapped(one, (), (other,)):
                    merged = (*parts[:start], both, *parts[end + 1 :])
                    return self._unspliced(replace(branch, parts=merged))
        return parts


def _ways(choice: Choice, branch: Branch) -> set[bytes]:
    """How each test of the choice divides the evidence, whichever side is its first."""
    masks = (branch.mask(test)[branch.shown] for test in tests_in((choice,)))
    return {(each ^ each[0]).tobytes() for each in masks if each.any() and not each.all()}


def _are_avoided(one: Choice, other: Choice, branch: Branch) -> bool:
    """Whether some pair of the choices' branches is in no text, and luck does not explain that.

    It counts if some records take both, and their texts have other words. Between choices by
    different fields, it also counts if one branch is silent: the sentence would lack a part that
    all like ones have.
    """
    tests, shown = branch.witnesses.tests, branch.shown
    sides = (branches_of(each, tests, branch.reach) for each in (one, other))
    read = (
        {f for t in tests_in((e,)) for term in t.terms for f in term.inputs} for e in (one, other)
    )
    are_apart = not set.intersection(*read)
    for (ours, first), (theirs, second) in product(*sides):
        due = (first & shown).sum() * (second & shown).sum() / shown.sum()
        is_open = (are_apart and () in (ours, theirs)) or (first & second).any()
        if is_open and due > -math.log(tuning.CHANCE) and not (first & second & shown).any():
            return True
    return False


def _is_sure_singular(branch: Branch) -> bool:
    """Whether the branch is one word for a count of one, which any texts that it is for have, in
    sentences like the others'."""
    witnesses, reach = branch.witnesses, branch.reach
    is_word = len(branch.parts) == len(branch.words) == 1
    if not (is_word and branch.above and is_of_one(branch.above[-1])):
        return False
    is_had = bool(witnesses.having(branch.words[0])[reach].all())
    return is_had and not witnesses.are_unlike(reach, ~reach)


def _followed(one: Choice, other: Choice, branch: Branch, shown: Mask) -> Choice:
    """The one choice, with the branches of the other that some text has after each of its own."""

    def kept(parts: Parts | None, shown: Mask) -> Parts | None:
        if parts and len(parts) == 1 and isinstance(choice := parts[0], Choice) and shown.any():
            passing = branch.mask(choice.test)
            yes, no = kept(choice.yes, shown & passing), kept(choice.no, shown & ~passing)
            return (replace(choice, yes=yes, no=no),)
        return parts if shown.any() else None

    def side(parts: Parts | None, shown: Mask) -> Parts | None:
        rest = kept((other,), shown)
        return None if parts is None or rest is None else (*parts, *rest)

    passing = branch.mask(one.test)
    return replace(one, yes=side(one.yes, shown & passing), no=side(one.no, shown & ~passing))


def _distinctions(branch: Branch) -> list[Test]:
    """Both sides of each test that the writer is known to go by, and each value of its field."""
    tests = branch.witnesses.tests
    known = dict.fromkeys([*tests_in(branch.sentence), *tests.known])
    values = [each for test in known for each in tests.values_of(test.term)]
    others = [tests.otherwise(each, np.flatnonzero(~tests.mask(each)))[0] for each in known]
    return list(dict.fromkeys([*known, *others, *values]))
