"""Which test best predicts a choice.

A test is accepted if it shortens the description of the choices by more bits than it takes to say
which test it is.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.values import flag_of, fold
from igendsl.language.syntax import Constant
from igendsl.learning import tuning
from igendsl.learning.conditions import candidates
from igendsl.learning.conditions.bits import gains
from igendsl.learning.conditions.cases import Mask, Numbers, Rows, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.relations import COMPARED, FALSE, TRUE, Relation, Test
from igendsl.learning.conditions.rounding import constant

__all__ = ["TRUE", "Test", "Tests", "Verdict"]

_OPPOSITE: dict[Relation, Relation] = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


class Verdict(NamedTuple):
    """The best test for a choice, and the bits by which it beats knowing nothing."""

    test: Test
    margin: float


class Tests:
    """The tests on some cases, the plainest first. Each has a mask of the rows that pass it."""

    def __init__(
        self, formulas: Formulas, of_presence: bool = True, of_values: bool = True
    ) -> None:
        self.cases = cases = formulas.cases
        self._formulas = formulas
        self._categories = (
            {}
            if not of_values
            else {
                term: values
                for term in (*cases.fields, *cases.lists, *formulas.date_parts, *formulas.picked)
                if (values := cases.categories(term))
            }
        )
        self._masks: dict[Test, Mask] = {}
        every = (*cases.fields, *cases.lists, *cases.groups) if of_presence else ()
        self._found = [(0.0, Test(term, "present"), cases.has(term)) for term in every]
        found = self._candidates(formulas) if of_values else ()
        self._found += [each for each in found if of_presence or each[1].relation != "like"]
        self._offered: set[Term] = set()
        self.known: list[Test] = []
        self._tabulate()

    def _candidates(self, formulas: Formulas) -> Iterator[candidates.Candidate]:
        return candidates.of_values(formulas, self._categories)

    def _tabulate(self) -> None:
        """Of tests that the same rows pass, keep the cheapest. Its rank gives its bits."""
        distinct: dict[bytes, tuple[Test, Mask]] = {}
        for _, test, mask in sorted(self._found, key=lambda each: each[0]):
            if len(distinct) < tuning.MOST_TESTS and mask.any() and not mask.all():
                distinct.setdefault(mask.tobytes(), (test, mask))
        self._masks.update(distinct.values())
        self._tests = [test for test, _ in distinct.values()]
        masks = [mask for _, mask in distinct.values()]
        self._table = np.array(masks, dtype=bool).reshape(len(masks), len(self.cases))
        self._bits = np.log2(np.arange(len(self._tests)) + 2.0)

    def offer(self, terms: Iterable[Term]) -> bool:
        """Make tests on these terms and their kin cheap, as they are printed; False if they are."""
        related = (each for term in terms for each in (term, *self._formulas.kin(term)))
        new = [term for term in dict.fromkeys(related) if term not in self._offered]
        if not new:
            return False
        self._offered.update(new)
        self._found += [each for term in new for each in candidates.of_printed(self.cases, term)]
        self._tabulate()
        self.known = []
        return True

    def mask(self, test: Test) -> Mask:
        """The rows that pass a test."""
        if (mask := self._masks.get(test)) is None:
            opposite = test.opposite
            is_plain = not test.negated and opposite not in self._masks
            mask = self._masks[test] = self._passing(test) if is_plain else ~self.mask(opposite)
        return mask

    def holds(self, row: int, test: Test) -> bool:
        return bool(self.mask(test)[row])

    def values_of(self, term: Term) -> list[Test]:
        """A test for each value of a term that has a few, which are not numbers."""
        values = self._categories.get(term, ()) if self.cases.kind(term) == "text" else ()
        return [Test(term, "=", (Constant(each),)) for each in values]

    def remember(self, test: Test) -> None:
        """Note a distinction that the writer makes: little evidence is then needed to reuse it."""
        if test not in self.known:
            self.known.append(test)

    def best(self, rows: Rows, labels: Mask) -> Verdict | None:
        """The test that best predicts the labels of these rows, if any divides them."""
        tests, margins = self._margins(rows, labels)
        place = int(margins.argmax()) if tests else None
        if place is None or margins[place] == -math.inf:
            return None
        return Verdict(tests[place], float(margins[place]))

    def best_opening(self, rows: Rows, labels: Mask) -> Test:
        """The test to ask first, given that the best next one is then asked on each side.

        A product of two fields may predict `a and b` better than either does, but not than both.
        """
        tests, margins = self._margins(rows, labels)
        ranked = np.argsort(-margins, kind="stable")[: tuning.MOST_TESTS].tolist()
        by_terms: dict[tuple[Term, ...], list[int]] = {}
        for place in (each for each in ranked if margins[each] > -math.inf):
            by_terms.setdefault(tests[place].terms, []).append(place)
        plain = [own[:3] for terms, own in by_terms.items() if not any(t.name for t in terms)]
        tried = dict.fromkeys([ranked[0], *chain(*plain[: tuning.LOOKED_AHEAD])])

        def margin(place: int) -> float:
            passing = self._masks[tests[place]][rows]
            verdicts = (self.best(rows[side], labels[side]) for side in (passing, ~passing))
            more = (max(each.margin - tuning.CLEAR_BITS, 0) for each in verdicts if each)
            return float(margins[place]) + sum(more)

        return tests[max(tried, key=margin)]

    def picking(self, chosen: Mask, among: Mask) -> Iterator[Test]:
        """The tests that just the chosen ones of some rows pass, the plainest first."""
        agreeing = self._table[:, among] == chosen[among]
        for place in np.flatnonzero(agreeing.all(axis=1) | ~agreeing.any(axis=1)).tolist():
            test = self._tests[place]
            yield test if agreeing[place, 0] else self.otherwise(test, np.flatnonzero(chosen))[0]

    def dividing(self, rows: Rows, labels: Mask) -> tuple[list[Test], Mask, Numbers]:
        """The cheapest test for each way to divide the rows, with the rows that pass and its bits.

        Sets of values are made to suit each line of the `labels`.
        """
        tests, table, bits = self._offers(rows, labels)
        packed = np.packbits(table ^ table[:, :1], axis=1)
        cheapest: dict[bytes, int] = {}
        for place in np.argsort(bits, kind="stable").tolist():
            cheapest.setdefault(packed[place].tobytes(), place)
        places = [place for way, place in cheapest.items() if any(way)]
        return [tests[place] for place in places], table[places], bits[places]

    def _offers(self, rows: Rows, labels: Mask) -> tuple[list[Test], Mask, Numbers]:
        sets = list(dict.fromkeys(each for own in labels for each in self._sets(rows, own)))
        known_bits = [math.log2(1 + len(self.known))] * len(self.known)
        bits = np.concatenate([known_bits, self._bits, [self._set_bits(each) for each in sets]])
        table = np.vstack(
            [*(self._masks[t][rows] for t in self.known), self._table[:, rows]]
            + [self._masks[each][rows] for each in sets]
        )
        return [*self.known, *self._tests, *sets], table, bits

    def _margins(self, rows: Rows, labels: Mask) -> tuple[list[Test], Numbers]:
        """The tests, and the bits that each saves on the labels beyond its own cost."""
        tests, table, bits = self._offers(rows, labels[np.newaxis])
        return tests, gains(table, labels[np.newaxis])[:, 0] - bits

    def otherwise(self, test: Test, rows: Rows) -> tuple[Test, bool]:
        """What the rows that fail a test show of themselves, and whether that is all but it.

        Where no row is a tie, or has another value, the wording of these rows is not evidence for
        one that does.
        """
        cases, term = self.cases, test.term
        plain = test.opposite
        if test.relation in ("present", "like") or not all(
            cases.has(each)[rows].all() for each in test.terms
        ):
            return plain, True
        if test.relation == "=":
            values = self._categories.get(term, {}) if term in cases.fields else {}
            seen = [value for value, mask in values.items() if mask[rows].any()]
            is_all = bool(np.any([values[v][rows] for v in seen], axis=0).all())
            if test.against in ((TRUE,), (FALSE,)):
                return Test(term, "=", (FALSE if test.against == (TRUE,) else TRUE,)), False
            if is_all and len(seen) <= tuning.MOST_CLOSED_VALUES and cases.kind(term) == "text":
                return Test(term, "=", tuple(map(Constant, seen))), False
            return plain, True
        bound = cases.numbers(test.against)[rows] if isinstance(test.against, Term) else 0.0
        opposite = _OPPOSITE[test.relation]
        if isinstance(test.against, Term) or test.against == (constant(0),):
            ties = cases.numbers(term)[rows] == bound
            if ties.all() or not ties.any():
                opposite = "=" if ties.all() else "<" if "<" in opposite else ">"
        return replace(test, relation=opposite), False

    def _passing(self, test: Test) -> Mask:
        cases, term, against = self.cases, test.term, test.against
        passing: Mask
        if test.relation == "present":
            return cases.has(term)
        if isinstance(against, Term) and cases.kind(term) != "number":
            return cases.compared(term, against, are_same=test.relation == "=")
        compared = partial(COMPARED[test.relation], cases.numbers(term))
        if isinstance(against, Term):
            passing = compared(cases.numbers(against))
        elif against[0].kind == "number":
            passing = np.sum([compared(float(each.text)) for each in against], axis=0) > 0
        elif against[0].kind == "flag":
            flag = against[0] == TRUE
            passing = np.array([(f and flag_of(f)) is flag for f in cases.facts(term)])
        else:
            wanted = {fold(each.text) for each in against}
            facts = ((f for f in held if isinstance(f, Fact)) for held in cases.nodes(term))
            passing = np.array([any(fold(f.text) in wanted for f in own) for own in facts])
        return passing

    def _sets(self, rows: Rows, labels: Mask) -> Iterator[Test]:
        """For each field of a few values, those that go with the label, or those that do not.

        A set of quantities would be only those that happened to be seen.
        """
        for term, values in self._categories.items():
            if len(values) < 4 or (not term.name and self.cases.kind(term) == "number"):
                continue
            if self._is_ranged(term):
                yield from self._run(term, rows, labels)
                continue
            table = np.array(list(values.values()))[:, rows]
            counts = zip(
                values, table[:, labels].sum(1).tolist(), table.sum(1).tolist(), strict=True
            )
            rates = {value: hits / size for value, hits, size in counts if size}
            if len(rates) < 4:
                continue
            for bar in ((max(rates.values()) + min(rates.values())) / 2, 0):
                sides = [[v for v in rates if (rates[v] > bar) == side] for side in (True, False)]
                if len(chosen := min(sides, key=len)) > 1:
                    spelled = (candidates.category(self.cases, term, each) for each in chosen)
                    test = Test(term, "=", tuple(spelled))
                    if test not in self._masks:
                        self._masks[test] = np.any([values[value] for value in chosen], axis=0)
                    yield test

    def _is_ranged(self, term: Term) -> bool:
        """Whether a term has so many numbers, as hours do, that a set of them must be a run."""
        is_number = self.cases.kind(term) == "number"
        return is_number and len(self._categories[term]) > tuning.MOST_IN_ANY_ORDER

    def _run(self, term: Term, rows: Rows, labels: Mask) -> Iterator[Test]:
        """The run of whole numbers in which the label is most above its usual rate, or below."""
        numbers = self.cases.numbers(term)
        has = ~np.isnan(numbers[rows])
        seen, places = np.unique(numbers[rows][has], return_inverse=True)
        excess = np.cumsum([0, *np.bincount(places, labels[has] - labels.mean())])
        start, end = sorted((int(excess.argmin()), int(excess.argmax())))
        if 0 < start < end - 1 < len(seen) - 1:
            run = range(int(seen[start]), int(seen[end - 1]) + 1)
            test = Test(term, "=", tuple(map(constant, run)))
            self._masks.setdefault(test, np.isin(numbers, run))
            yield test

    def _set_bits(self, test: Test) -> float:
        assert isinstance(test.against, tuple)
        chosen = 2 if self._is_ranged(test.term) else len(test.against)
        ways = math.comb(len(self._categories[test.term]), chosen)
        return math.log2(ways * len(self._categories)) + 3
