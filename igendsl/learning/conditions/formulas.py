"""The small expressions that a writer may have worked out from a record, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations

import numpy as np

from igendsl.language.syntax import Function, Path, key
from igendsl.learning import tuning
from igendsl.learning.conditions import arithmetic, summaries
from igendsl.learning.conditions.building import call, named
from igendsl.learning.conditions.cases import ROOT, Cases, Term
from igendsl.learning.conditions.rounding import constant
from igendsl.learning.conditions.sides import of_sides

__all__ = ["Formulas", "named"]

_DATE_PARTS, _TIME_PARTS = ("weekday", "month", "day", "year", "quarter"), ("hour",)

_TERMS_OF_PAYMENT = (1, 7, 14, 21, 28, 30)
"""The numbers of days that writers add to a date."""


class Formulas:
    """Terms over some cases in three tiers, so that the far-fetched are made only if needed.

    A field of one item of a list has as its `marks` the other fields that few items have.
    """

    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.marks: summaries.Marks = {}

    @cached_property
    def simple(self) -> list[Term]:
        """The fields, what their lists add up to or pick out, and the spans between dates."""
        cases = self.cases
        terms = [*cases.fields, *self._of_dates(), *of_sides(cases)]
        for each in cases.lists:
            terms += summaries.of_list(cases, each)
        for each in cases.groups:
            terms += summaries.of_group(cases, each, self.marks)
        if cases.path:
            roots = Cases(cases.roots, cases.subjects.tolist(), cases.conditions)
            terms += [Term(Path.of(ROOT, *t.field), named("own", t), 3) for t in roots.fields]
            terms.append(Term(Function("position"), "place", 3))
        cheapest = sorted(terms, key=lambda term: term.cost)[: tuning.MOST_TERMS]
        return [term for term in (*cheapest, *cases.derived) if cases.has(term).any()]

    def kin(self, term: Term) -> list[Term]:
        """The terms on which the words about this one are likely to depend."""
        names = {path[0] for path in term.inputs}
        derived = (
            each for each in self.cases.derived if key(each.name.rpartition("_")[0]) in names
        )
        return [*self.marks.get(term, ()), *derived]

    @cached_property
    def numeric(self) -> list[Term]:
        """The simple terms that are numbers, the cheapest first."""
        return sorted(self.cases.of_kind("number", self.simple), key=lambda term: term.cost)

    @cached_property
    def picked(self) -> list[Term]:
        """The plainest names and flags of an item that stands out, or of the side that has more."""
        cases = self.cases
        terms = (each for each in self.simple if each.name and each not in cases.derived)
        return [t for t in terms if cases.kind(t) in ("text", "flag")][: tuning.MOST_PAIRED]

    @cached_property
    def date_parts(self) -> list[Term]:
        """What a wording may depend on in a date or a time."""
        terms = [
            Term(call(part, each), named(each, part), 3)
            for each in self.cases.of_kind("moment")
            for part in (*_DATE_PARTS, *_TIME_PARTS)
        ]
        return [term for term in terms if self.cases.has(term).any()]

    @cached_property
    def paired(self) -> list[Term]:
        """Differences, sums, products, ratios and changes of two numbers; parts of one."""
        return arithmetic.of_two(self.cases, self.numeric[: tuning.MOST_PAIRED])

    @cached_property
    def tripled(self) -> list[Term]:
        """Sums and products of three numbers, and the sum and the mean of all of them."""
        return arithmetic.of_several(self.cases, self.numeric[: tuning.MOST_TRIPLED])

    def _of_dates(self) -> Iterator[Term]:
        cases = self.cases
        moments = list(cases.of_kind("moment"))[: tuning.MOST_TRIPLED]
        for a, b in permutations(moments, 2):
            for unit in ("days", "years", "minutes", "months"):
                yield Term(call(f"{unit}_between", a, b), named(unit, "from", a, "to", b), 4)
        for each in moments:
            for days in list(cases.of_kind("number"))[: tuning.MOST_TRIPLED]:
                if np.nanmax(np.abs(cases.numbers(days))) < 1000:
                    for function in ("add_days", "add_minutes"):
                        yield Term(call(function, each, days), named(each, "plus", days), 5)
            for term in _TERMS_OF_PAYMENT:
                later = call("add_days", each, constant(term))
                yield Term(later, named(each, f"plus_{term}_days"), 7)
