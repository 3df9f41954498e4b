"""The ways in which records differ that words may tell: signs, comparisons and categories."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.values import fold
from igendsl.language.syntax import Constant, Path, key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Rows, Term
from igendsl.learning.conditions.relations import Relation
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.worked_out import computed_fields
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.comparisons import Comparisons

_SIGNS: tuple[Relation, ...] = ("<", "=", ">")
_ZERO = (Constant("0", "number"),)
FEW_SIDES = len(_SIGNS)


class Split(NamedTuple):
    """Each row's side, or -1, and the test for each side. A joint split has no tests.

    A sentence that prints all the tags of one of its `holders` may tell the side in its very
    order of words, so only its own uses count. Any other can do so only if it `is_told`: no
    writer compares a price with a weight.
    """

    sides: Rows
    tests: tuple[Test, ...] = ()
    holders: tuple[frozenset[str], ...] = ()
    is_told: bool = True


class Splits:
    """`all` the splits of some cases. `past` are the fields whose being there sets the tense.

    `sizes` has each magnitude, with its holders and whether writers are apt to tell it.
    """

    def __init__(self, cases: Cases, past: Collection[str]) -> None:
        self._cases = cases
        cases.fields += computed_fields(cases)
        self.sizes: list[tuple[tuple[frozenset[str], ...], Numbers, bool]] = []
        self._pairs = Comparisons(cases).pairs
        self._signed = list(self._signs())
        relations = [*self._signed, *self._comparisons(), *self._equalities()]
        told = [each for each in relations if each.is_told][: tuning.MOST_JOINED]
        joints = (_joint(*each) for each in combinations(told, 2))
        self.all = [*relations, *self._categories(), *self._tenses(past), *joints]

    def signs(self, tags: Collection[str], rows: Sequence[int]) -> Iterator[Test]:
        """The sign of each of the tags that has just one in these rows, and not in all."""
        for split in (each for each in self._signed if _tag(each.tests[0].term) in tags):
            own = {*split.sides[rows].tolist()} - {-1}
            yield from [split.tests[side] for side in own] * (len(own) == 1)

    def mirror(self, tests: Sequence[Test]) -> tuple[dict[str, str], Test, Mask] | None:
        """For a test of which side has more: the tags that change places, and its converse."""
        for pair in self._pairs if len(tests) == 1 else ():
            if pair.sides and tests[0].terms == (pair.one, pair.other) and tests[0].relation != "=":
                named = {frozenset(name_words(t.field[0])): _tag(t) for t in self._cases.fields}
                swaps = {
                    t: named.get(w ^ pair.sides, "") for w, t in named.items() if w & pair.sides
                }
                is_less = tests[0].relation == "<"
                test = Test(pair.one, ">" if is_less else "<", pair.other)
                return swaps, test, pair.gaps > 0 if is_less else pair.gaps < 0
        return None

    def _signs(self) -> Iterator[Split]:
        for term in self._cases.of_kind("number"):
            numbers, holders = self._cases.numbers(term), (frozenset({_tag(term)}),)
            is_signed = bool((numbers < 0).any() and (numbers > 0).any())
            self.sizes.append((holders, np.abs(numbers), is_signed))
            if is_signed:
                yield Split(_sides(numbers), tuple(Test(term, r, _ZERO) for r in _SIGNS), holders)

    def _comparisons(self) -> Iterator[Split]:
        for pair in self._pairs:
            sided = (t for t in self._cases.fields if pair.is_side(t.field[0]))
            holders = (
                frozenset(map(_tag, (pair.one, pair.other))),
                *(frozenset({_tag(term)}) for term in sided),
            )
            self.sizes.append((holders, np.abs(pair.gaps), True))
            tests = tuple(Test(pair.one, each, pair.other) for each in _SIGNS)
            one, other = ({*name_words(each.field[0])} for each in (pair.one, pair.other))
            yield Split(_sides(pair.gaps), tests, holders, not one.isdisjoint(other))

    def _equalities(self) -> Iterator[Split]:
        """Two fields that often have one value, as a scorer's team and the home team do."""
        texts = {
            term: np.array([fold(each.text) if each else "" for each in self._cases.facts(term)])
            for term in list(self._cases.of_kind("text"))[: tuning.MOST_PAIRED]
        }
        known: list[Rows] = []
        for (one, ours), (other, theirs) in combinations(texts.items(), 2):
            sides = np.where((ours == "") | (theirs == ""), -1, ours == theirs)
            is_new = not any((sides == 1 - each).all() for each in known)
            if (sides == 1).sum() > tuning.SELDOM * (sides >= 0).sum() and is_new:
                known.append(sides)
                yield Split(sides, (Test(one, "!=", other), Test(one, "=", other)))

    def _categories(self) -> Iterator[Split]:
        for term in self._cases.of_kind("text"):
            values = self._cases.categories(term)
            is_single = all(len(each) < 2 for each in self._cases.nodes(term))
            is_usual = self._cases.has(term).mean() >= tuning.NEARLY_ALL
            if 1 < len(values) <= tuning.FEW_VALUES and is_single and is_usual:
                sides = sum(n * mask for n, mask in enumerate(values.values(), 1)) - 1
                tests = tuple(Test(term, "=", (Constant(each),)) for each in values)
                yield Split(np.array(sides, dtype=np.intp), tests)

    def _tenses(self, past: Collection[str]) -> Iterator[Split]:
        for name in sorted(past)[:1]:
            test = Test(Term(Path.of(name)), "present")
            sides = self._cases.has(test.term).astype(np.intp)
            yield Split(sides, (test.opposite, test), (frozenset(),))


def _tag(term: Term) -> str:
    return key(".".join(term.field))


def holds(holders: Iterable[frozenset[str]], tags: frozenset[str]) -> bool:
    return any(each <= tags for each in holders)


def _sides(numbers: Numbers) -> Rows:
    return np.where(np.isnan(numbers), -1, np.sign(np.nan_to_num(numbers)) + 1).astype(np.intp)


def _joint(one: Split, other: Split) -> Split:
    """Whether the two go the same way. `In a losing cause` follows neither of them alone."""
    ours, theirs = (
        np.select([each.sides == 0, each.sides == len(each.tests) - 1], [-1, 1])
        for each in (one, other)
    )
    return Split(np.where(ours * theirs == 0, -1, ours == theirs))


def test_for(split: Split, seen: Collection[int], unseen: Collection[int]) -> Test:
    """The shortest test that the sides `seen` pass."""
    is_negated = len(unseen) < len(seen)
    first, *others = (split.tests[side] for side in sorted(unseen if is_negated else seen))
    if others and isinstance(first.against, tuple):
        values = (c for t in (first, *others) if isinstance(t.against, tuple) for c in t.against)
        first = Test(first.term, "=", tuple(values))
    return first.opposite if is_negated else first
