"""Wordings that tell which of two like numbers is the greater, as `beat` and `lost to` do.

The word alone follows neither number, since either side may be its subject. So a wording of the
two sides is held to the outcome that all its uses have.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Rows, Term
from igendsl.learning.conditions.tests import Test
from igendsl.learning.wording.attributes import name_words


class Pair(NamedTuple):
    """Two numbers, the words that tell their names apart if they share others, and their gaps."""

    one: Term
    other: Term
    sides: frozenset[str]
    gaps: Numbers

    def is_side(self, tag: str) -> bool:
        """Whether the tag is anything of either side, as `home_team` is."""
        return not self.sides.isdisjoint(name_words(tag))


_YEARS = range(1800, 2100)


def like_numbers(cases: Cases) -> Iterator[Pair]:
    """Each two numbers whose names differ in one word, or that are of a size."""
    for one, other in combinations(list(cases.of_kind("number"))[: tuning.MOST_PAIRED], 2):
        names = [name_words(_name(each)) for each in (one, other)]
        ours, theirs = map(frozenset, names)
        is_alike = ours & theirs and max(len(ours - theirs), len(theirs - ours)) == 1
        # `goals_for` has its other side in `goals_against`, and not in `scorer_goals`.
        if len(names[0]) == len(names[1]):
            is_alike = is_alike and sum(map(str.__ne__, *names)) == 1
        sizes = sorted(np.nanmedian(np.abs(cases.numbers(each))) for each in (one, other))
        is_unlike = _are_years(cases.numbers(one)) != _are_years(cases.numbers(other))
        if not is_unlike and (is_alike or sizes[1] <= tuning.LIKE_SIZE * max(sizes[0], 1)):
            gaps = cases.numbers(one) - cases.numbers(other)
            yield Pair(one, other, ours ^ theirs if is_alike else frozenset(), gaps)


def _are_years(numbers: Numbers) -> bool:
    known = numbers[~np.isnan(numbers)]
    return bool(((known >= _YEARS.start) & (known < _YEARS.stop) & (known % 1 == 0)).all())


class Comparisons:
    """Two like numbers are compared if each is often the greater.

    If their names are alike, it is enough that each ever is.
    """

    def __init__(self, cases: Cases) -> None:
        self.pairs = [
            pair
            for pair in like_numbers(cases)
            for least in [0 if pair.sides else tuning.SOMETIMES * np.isfinite(pair.gaps).sum()]
            if min((pair.gaps > 0).sum(), (pair.gaps < 0).sum()) > least
        ]

    def of(self, tags: Sequence[str], rows: Rows) -> Iterator[tuple[Test, Mask]]:
        """The comparisons of the tags' sides that hold in these rows, with all rows that pass."""
        for one, other, _, gaps in self._about(tags):
            signs = Counter(np.sign(gaps[rows][np.isfinite(gaps[rows])]).tolist())
            for sign, count in signs.most_common(1):
                if count >= tuning.NEARLY_ALL * signs.total():
                    test = Test(one, ">" if sign > 0 else "<" if sign < 0 else "=", other)
                    yield test, np.sign(gaps) == sign

    def is_for_some_gaps(self, tags: Sequence[str], rows: Rows) -> bool:
        """Whether the rows have only narrow gaps or only wide ones, as `edged` and `routed` do."""
        for *_, gaps in self._about(tags):
            sizes = np.abs(gaps[np.isfinite(gaps) & (gaps != 0)])
            own = np.abs(gaps[rows][np.isfinite(gaps[rows]) & (gaps[rows] != 0)])
            if (
                len(own)
                and min((sizes <= own.max()).mean(), (sizes >= own.min()).mean()) < tuning.ONE_END
            ):
                return True
        return False

    def _about(self, tags: Sequence[str]) -> Iterator[Pair]:
        """The pairs of which the tags are both numbers, or are anything of either side."""
        for pair in self.pairs:
            if {_name(pair.one), _name(pair.other)} <= set(tags) or any(map(pair.is_side, tags)):
                yield pair


def with_presence(tests: Iterable[Test], cases: Cases, said: Container[str]) -> Iterator[Test]:
    """The tests, and that two fields which differ are both there: `!=` holds if one is missing."""
    for test in tests:
        yield test
        if test.terms[1:] and (test.relation, test.negated) in (("!=", False), ("=", True)):
            optional = (each for each in test.terms if not cases.has(each).all())
            yield from (Test(t, "present") for t in optional if key(t.field[0]) not in said)


def _name(term: Term) -> str:
    return ".".join(term.field)
