"""From the sentences at one place to a tree of the choices that their writer made.

What all the sentences share cuts them into stretches. In a stretch, the commonest token either is
predicted by the record, which makes a choice with a condition, or is not. Then its sentences and
the others are synonyms, and the others are set aside.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.bits import are_related
from igendsl.learning.conditions.cases import Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.matching.accounts import Accounts
from igendsl.learning.script import lists
from igendsl.learning.script.branching import Brancher, Builder, Built, kept_of
from igendsl.learning.script.distinctions import Distinctions, find_distinctions
from igendsl.learning.script.guards import Guards
from igendsl.learning.script.holes import Holes
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Parts,
    paths,
    size_of,
    tests_in,
    tidied,
    worded,
)
from igendsl.learning.script.stretches import (
    Examples,
    by_anchor,
    by_closing,
    by_opening,
    presence,
    rows_of,
)
from igendsl.learning.script.tokens import Shape
from igendsl.learning.script.voices import Attempt, Voices
from igendsl.learning.script.writer import Writer


class Factorer:
    """Builds trees for the texts of some cases. Distinctions that it finds are offered again.

    `owed` are the fields that texts nearly always print and no tree does yet. `work` counts the
    trees that were built.
    """

    def __init__(self, accounts: Accounts, writer: Writer) -> None:
        self.accounts, self.cases, self.writer = accounts, accounts.cases, writer
        self.work = 0
        self.tests = Tests(accounts.formulas)
        self.branches = Brancher(self.tests, writer, self.build)
        self.holes = Holes(accounts, self.branches)
        self._every = np.ones(len(self.cases), dtype=bool)
        self._inner: dict[Term, Factorer] = {}
        self._built: dict[object, tuple[Built, Examples]] = {}
        self._runs: dict[object, tuple[Built, Examples]] = {}
        self._is_dividing = False
        self.owed: set[Term] = set()

    def of_items(self, group: Term) -> Factorer:
        """The factorer for the words about each item of a list."""
        if group not in self._inner:
            items = self.cases.items(group)[0]
            self._inner[group] = Factorer(Accounts(Formulas(items)), self.writer)
        return self._inner[group]

    def notice(self, examples: Examples) -> Distinctions:
        """Find the tests that these sentences follow, and remember them."""
        found = find_distinctions(self.tests, examples, self.writer.least)
        for test in found.tests:
            self.tests.remember(test)
        return found

    def sentence(self, examples: Examples, found: Distinctions) -> Attempt[Parts | None]:
        """The tree for whole sentences, which make these distinctions."""
        voices = Voices(self.tests, found, self._whole, self._joined, _is_even)
        voices.tries //= 4 if self.writer.knows_more else 1

        def spoken(examples: Examples) -> Built:
            if not any(tokens for _, tokens in examples):
                return Built((), kept_of(each for each in examples if not each.tokens))
            if not all(tokens for _, tokens in examples):
                return self._optional(examples, spoken)
            return _built(voices.best(examples))

        self._built.clear()
        built = spoken(examples)
        tree = self._attempt(built)
        if self.writer.knows_more:
            guards = Guards(self.accounts, self.tests, examples, tree.evidence)
            tree = self._attempt(Built(guards.careful(tree.rules, self.writer.slips), built.kept))
        return tree

    def _attempt(self, built: Built) -> Attempt[Parts | None]:
        parts = tidied(built.parts)
        reach = worded(parts, self.tests, self._every)
        evidence = reach & np.isin(np.arange(len(reach)), list(built.kept))
        ways = np.array(list(paths(parts, self.tests, self._every)))
        return Attempt(parts, evidence, reach, ways, tuning.A_WORD * size_of(parts))

    def _whole(self, examples: Examples) -> Attempt[Parts | None]:
        return self._attempt(self._undivided(examples))

    def _joined(
        self, test: Test, yes: Attempt[Parts | None], no: Attempt[Parts | None]
    ) -> Attempt[Parts | None]:
        return self._attempt(self.branches.either(test, _built(yes), _built(no)))

    def _undivided(self, examples: Examples) -> Built:
        """Where one field makes all the choices, or one test makes many, it picks among whole
        sentences."""
        built = self.build(examples)
        parts = tidied(built.parts)
        choices = [part.test for part in parts or () if isinstance(part, Choice)]
        counts = Counter(tests_in(parts))
        is_one_field = len(choices) > 1 and len({each.terms for each in choices}) == 1
        picking = choices if is_one_field else [each for each in choices if counts[each] > 2]
        if picking:
            whole = self.branches.choice(examples, picking[0], self._undivided)
            built = whole if len(whole.kept) >= len(built.kept) else built
        return built

    def build(self, examples: Examples) -> Built:
        """The tree for the examples, each of another row."""
        stretch = tuple((row, len(own), own and id(own[0])) for row, own in examples)
        if (name := (stretch, frozenset(self.branches.decided))) not in self._built:
            self.work += 1
            self._built[name] = self._build(examples), examples
        return self._built[name][0]

    def _build(self, examples: Examples) -> Built:
        if not any(tokens for _, tokens in examples):
            return Built((), kept_of(examples))
        if stretches := by_anchor(examples) or by_opening(examples) or by_closing(examples):
            return self._or_divided(self._sequence(stretches), examples, stretches)
        if all(len(tokens) == 1 for _, tokens in examples) and len(_shapes(examples)) == 1:
            is_run = examples[0].tokens[0].kind == "items"
            return self._run(examples) if is_run else self.holes.build(examples)
        if all(tokens for _, tokens in examples):
            return self.branches.among(examples, presence(examples))
        return self._optional(examples, self.build)

    def _optional(self, examples: Examples, build: Builder) -> Built:
        is_spoken = np.array([bool(tokens) for _, tokens in examples])
        if built := self.branches.by_condition(examples, is_spoken, build):
            return built
        has_values = any(t.kind != "word" for _, tokens in examples for t in tokens)
        least = tuning.MOSTLY_SAID_WITH_VALUES if has_values else tuning.MOSTLY_SAID
        owing = sum(any(t.terms & self.owed for t in tokens) for _, tokens in examples)
        least = tuning.SOMETIMES if owing > tuning.MOSTLY * is_spoken.sum() else least
        return self.branches.one_of(
            examples, is_spoken if is_spoken.mean() >= least else ~is_spoken, build
        )

    def _sequence(self, stretches: Sequence[Examples]) -> Built:
        """One stretch after another. A free choice in one narrows the evidence for those that
        follow suit."""
        parts: Parts = ()
        every = kept = kept_of(stretches[0])
        for examples in stretches:
            is_narrowed = len(kept) < tuning.NEARLY_ALL * len(every) and _follow(examples, kept)
            built = self.build([e for e in examples if e.row in kept] if is_narrowed else examples)
            if built.parts is None or not kept & built.kept:
                return Built(None, every)
            parts, kept = (*parts, *built.parts), kept & built.kept
        return Built(parts, kept)

    def _or_divided(self, built: Built, examples: Examples, cut: Sequence[Examples]) -> Built:
        """Where one term makes several choices, it may pick among whole phrases, which merely
        share a word. That reading is taken if it words more examples, or as many more simply."""
        if len(_shapes(cut[0])) == 1 or len(_shapes(cut[-1])) == 1:
            return built
        tests = list(tests_in(tidied(built.parts)))
        if self._is_dividing:
            return built
        counts = Counter(test.terms for test in tests)
        is_lacking = self._merit(built)[0] < len(built.kept)
        tried = list(dict.fromkeys(t for t in tests if counts[t.terms] > 1 or is_lacking))
        self._is_dividing = True
        rivals = [
            self.branches.choice(examples, test)
            for test in tried[:2]
            if len({*self.tests.mask(test)[rows_of(examples)].tolist()}) > 1
        ]
        self._is_dividing = False
        return max([built, *rivals], key=self._merit)

    def _merit(self, built: Built) -> tuple[int, int]:
        parts = tidied(built.parts)
        given = worded(parts, self.tests, self._every)[list(built.kept)]
        return int(given.sum()), -size_of(parts)

    def _run(self, examples: Examples) -> Built:
        """The part for the words about the items of a list."""
        if self.cases.support(rows_of(examples)) < tuning.LEAST_RECURRENCE:
            return Built(None, kept_of(examples))
        if (runs := tuple(id(tokens[0].items) for _, tokens in examples)) not in self._runs:
            self._runs[runs] = self._items(examples), examples
        return self._runs[runs][0]

    def _items(self, examples: Examples) -> Built:
        tokens = [tokens[0] for _, tokens in examples]
        group = tokens[0].accounts[0].term
        same = np.array([token.accounts[0].term == group for token in tokens])
        if not same.all():
            return self.branches.rivals(examples, same)
        inner, told = self.of_items(group), [item for token in tokens for item in token.items]
        found = inner.notice(told)
        listed = lists.arrangement(examples, self.cases, inner.tests)
        body = inner.sentence(told, found)
        if listed is None or not body.rules:
            return self.branches.failed(examples, "unexplained")
        each = Each(tokens[0].space, group, listed, body.rules, lists.joined(tokens))
        given = [e for e in examples if body.evidence[rows_of(e.tokens[0].items)].all()]
        return Built((each,), kept_of(given))


def _built(attempt: Attempt[Parts | None]) -> Built:
    return Built(attempt.rules, frozenset(np.flatnonzero(attempt.evidence).tolist()))


def _is_even(attempt: Attempt[Parts | None], examples: Examples) -> bool:
    return bool(attempt.evidence[rows_of(examples)].mean() >= tuning.NEARLY_ALL)


def _follow(examples: Examples, kept: frozenset[int]) -> bool:
    """Whether the examples of these rows have other words than the rest."""
    inside = np.array([each.row in kept for each in examples])
    spoken = np.array([[bool(tokens) for _, tokens in examples]])
    return are_related(inside, np.vstack([spoken, presence(examples)]))


def _shapes(examples: Examples) -> set[tuple[Shape, ...]]:
    return {tuple(token.shape for token in tokens) for _, tokens in examples}
