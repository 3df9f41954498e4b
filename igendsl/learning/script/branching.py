"""Where texts differ: a choice if the record predicts the difference, or else one of the ways."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.script.parts import (
    Choice,
    Parts,
    Word,
    leaves,
)
from igendsl.learning.script.stretches import (
    Examples,
    chosen,
    rows_of,
)
from igendsl.learning.script.tokens import Example, Token
from igendsl.learning.script.writer import Writer
from igendsl.learning.verdicts import Reason


class Built(NamedTuple):
    """`kept` are the rows whose words the parts give. None stands for a wording not known."""

    parts: Parts | None
    kept: frozenset[int]


Builder = Callable[[Examples], Built]


def kept_of(examples: Iterable[Example]) -> frozenset[int]:
    return frozenset(each.row for each in examples)


class Brancher:
    """Divides examples, and has `build` make the tree for each side.

    `decided` are the terms that the choices above have tested. `failures` says why a row's token
    gave no wording.
    """

    def __init__(self, tests: Tests, writer: Writer, build: Builder) -> None:
        self.tests, self.cases, self.writer, self.build = tests, tests.cases, writer, build
        self.decided: tuple[Term, ...] = ()
        self.failures: dict[tuple[int, Token], tuple[Reason, str]] = {}

    def rivals(self, examples: Examples, labels: Mask) -> Built:
        """A choice between the examples with the label and the others, or else one of the two."""
        return self.by_condition(examples, labels) or self.one_of(examples, labels)

    def among(self, examples: Examples, table: Mask) -> Built:
        """A choice by the first line of labels, or else one side of it. The commonest word may be
        for a middle band, so a later line will do if a number tested above gives it exactly."""
        rows, tests = rows_of(examples), self.tests

        def is_end_band(labels: Mask) -> bool:
            found = tests.best(rows, labels) if labels.sum() >= tuning.LEAST_SUBJECTS else None
            if not (found and found.test.is_of_size and found.test.term in self.decided):
                return False
            return len({*(tests.mask(found.test)[rows] == labels).tolist()}) == 1

        tried = chain(table[:1], filter(is_end_band, table[1 : tuning.MOST_BANDS]))
        choices = (self.by_condition(examples, labels) for labels in tried)
        return next(filter(None, choices), None) or self.one_of(examples, table[0])

    def by_condition(
        self, examples: Examples, labels: Mask, build: Builder | None = None
    ) -> Built | None:
        """A choice, if the record predicts the labels, or a known distinction confines them."""
        rows, tests = rows_of(examples), self.tests
        verdict = tests.best(rows, labels)
        is_slip = self.writer.slips and min(labels.sum(), (~labels).sum()) < self.writer.least
        if verdict is not None and (verdict.test in tests.known or not is_slip):
            passing = tests.mask(verdict.test)[rows]
            is_exact = len({*(passing == labels).tolist()}) == 1 and self._recur(examples, ~labels)
            is_trusted = not (self.writer.slips or self.writer.knows_more)
            least = (
                (-1 if is_trusted else 0 if verdict.test in tests.known else 1) if is_exact else 2
            )
            if verdict.margin > least * tuning.CLEAR_BITS:
                test = verdict.test if is_exact else tests.best_opening(rows, labels)
                if verdict.margin > 2 * tuning.CLEAR_BITS:
                    tests.remember(test)
                return self.choice(examples, test, build)
        for test in tests.known:
            passing = tests.mask(test)[rows]
            for side in (passing, ~passing):
                is_spoken = any(examples[at].tokens for at in np.flatnonzero(side).tolist())
                is_absent = not (
                    labels[side].any() or (1 - labels.mean()) ** side.sum() > tuning.CHANCE
                )
                if is_absent and is_spoken and self._recur(examples, side):
                    return self.choice(examples, test, build)
        return None

    def choice(self, examples: Examples, test: Test, build: Builder | None = None) -> Built:
        """A tree for each side of the test."""
        passing, before = self.tests.mask(test), self.decided
        self.decided = (*before, test.term)
        sides = [[each for each in examples if passing[each.row] == side] for side in (True, False)]
        yes, no = map(build or self.build, sides)
        self.decided = before
        return self.either(test, yes, no)

    def either(self, test: Test, yes: Built, no: Built) -> Built:
        other, is_total = self.tests.otherwise(test, np.array(sorted(no.kept), dtype=np.intp))
        return Built((Choice(test, other, is_total, yes.parts, no.parts),), yes.kept | no.kept)

    def one_of(self, examples: Examples, labels: Mask, build: Builder | None = None) -> Built:
        """Keep to the examples with the label, or to the others if only those give a wording."""
        build, theirs = build or self.build, chosen(examples, ~labels)
        built = build(chosen(examples, labels))
        has_values = any(not isinstance(part, Word) for part in leaves(built.parts))
        if not has_values and len(built.kept) < tuning.SELDOM * len(examples):
            return Built(None, kept_of(examples))
        if built.parts is None and len(theirs) >= tuning.SOMETIMES * len(examples):
            return build(theirs)
        return built

    def failed(self, examples: Examples, reason: Reason) -> Built:
        """No wording, with the reason noted for each token."""
        for row, tokens in examples:
            self.failures.update(((row, token), (reason, token.text)) for token in tokens)
        return Built(None, kept_of(examples))

    def _recur(self, examples: Examples, which: Mask) -> bool:
        """Whether some of the chosen examples are no slips: several are free of unknown words."""
        clean = [
            row
            for (row, tokens), is_chosen in zip(examples, which.tolist(), strict=True)
            if is_chosen and all(t.kind != "word" or self.writer.recurs(t.text) for t in tokens)
        ]
        return self.cases.support(clean) >= tuning.LEAST_RECURRENCE
