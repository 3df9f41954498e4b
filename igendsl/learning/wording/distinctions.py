"""Which test of a record the words of its text follow, by all the words' evidence together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.bits import code_lengths
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Rows
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.matching.worked_out import computed_fields


class PlainTests(Tests):
    """Tests of flags, signs, thresholds, comparisons and small categories, on fields as they stand.

    Among the many words of free prose, one always seems to follow a more far-fetched test.
    Fields whose keys are `untested` are left out.
    """

    def __init__(self, cases: Cases, untested: Collection[str]) -> None:
        fields = (*cases.fields, *computed_fields(cases))
        cases.fields = [term for term in fields if key(".".join(term.field)) not in untested]
        cases.lists, cases.groups = [], []
        formulas = Formulas(cases)
        formulas.numeric = list(cases.of_kind("number"))
        formulas.date_parts, formulas.paired = [], []
        self.numeric = {key(".".join(term.field)) for term in formulas.numeric}
        super().__init__(formulas, of_presence=False)
        self.is_empty = not self._tests

    def _candidates(self, formulas: Formulas) -> Iterator[tuple[float, Test, Mask]]:
        return (
            (cost, test, mask)
            for cost, test, mask in super()._candidates(formulas)
            if not test.term.name
            if len(self._categories.get(test.term, ())) <= tuning.FEW_VALUES or test.relation != "="
        )

    def applies(self, test: Test) -> Mask:
        """The rows that have the values which the test reads."""
        has: Mask = np.all([self.cases.has(term) for term in test.terms], axis=0)
        return has

    @cached_property
    def _applying(self) -> Mask:
        masks = {
            terms: self.applies(test) for terms, test in {t.terms: t for t in self._tests}.items()
        }
        return np.array([masks[test.terms] for test in self._tests]).reshape(self._table.shape)

    def unlike(self, rows: Rows) -> Rows:
        """The rows but those that repeat a subject with no test changed, and so add nothing."""
        outcomes: dict[int, list[tuple[Mask, Mask]]] = defaultdict(list)
        kept = []
        for row, subject in zip(rows.tolist(), self.cases.subjects[rows].tolist(), strict=True):
            passed, applies = self._table[:, row], self._applying[:, row]
            if all(
                ((p != passed) & a & applies).any()
                for p, a in outcomes[subject][-tuning.FINALISTS :]
            ):
                outcomes[subject].append((passed, applies))
                kept.append(row)
        return np.array(kept, dtype=np.intp)

    def followed(self, rows: Rows, words: Mask) -> Test | None:
        """The test that best explains the words which keep to one side of it, if one pays its way.

        `words` has a line for each word, with the rows in which it stands.
        """
        if len(rows) < 2 * tuning.LEAST_NARROWED:
            return None
        passing = self._table[:, rows]
        sides = np.array([passing, self._applying[:, rows] & ~passing], dtype=np.float32)
        sizes = sides.sum(axis=2, keepdims=True).astype(np.intp)
        hits = (sides @ words.T.astype(np.float32)).astype(np.intp)
        one, both = code_lengths(len(rows))

        def length(hits: Rows, size: Rows) -> Numbers:
            bits: Numbers = both[size] - one[hits] - one[size - hits]
            return bits

        gains = length(hits.sum(axis=0), sizes.sum(axis=0)) - length(hits, sizes).sum(axis=0)
        rates = hits / np.maximum(sizes, 1)
        is_kept = rates.min(axis=0) <= tuning.SELDOM * rates.max(axis=0)
        is_kept &= (sizes.min(axis=0) >= tuning.LEAST_SUBJECTS) & (gains > 1)
        merits = np.where(is_kept, gains - 1, 0).sum(axis=1) - self._bits
        for place in np.argsort(-merits, kind="stable")[: tuning.FINALISTS].tolist():
            has = self._applying[place, rows]
            surest = np.where(is_kept[place], gains[place], 0).max() - self._bits[place]
            surest -= np.log2(len(words))
            is_clear = merits[place] > tuning.CLEAR_BITS and has.mean() >= tuning.MOSTLY
            if is_clear and (
                surest > tuning.PROSE_BITS - tuning.CLEAR_BITS
                or is_given_away(passing[place, has], words[:, has])
            ):
                return self._tests[int(place)]
        return None


def is_given_away(passing: Mask, words: Mask) -> bool:
    """Whether the words tell the side of nearly every row, by naive Bayes on the other rows."""
    likelihoods = []
    for side in (passing, ~passing):
        size = side.sum() - side
        hits = words[:, side].sum(axis=1, keepdims=True) - (words & side)
        rate = (hits + tuning.PURITY) / (size + 2 * tuning.PURITY)
        likelihoods.append(np.log(np.where(words, rate, 1 - rate)).sum(axis=0))
    is_right = (likelihoods[0] > likelihoods[1]) == passing
    is_enough = min(passing.sum(), (~passing).sum()) >= tuning.LEAST_NARROWED
    return bool(
        is_enough and min(is_right[passing].mean(), is_right[~passing].mean()) >= tuning.RULE
    )
