"""From the sentences at one place to a tree of the choices that their writer made.

What all the sentences share cuts them into stretches. In a stretch, the commonest token either is
predicted by the record, which makes a choice with a condition, or is not. Then its sentences and
the others are synonyms, and the others are set aside.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from igendsl.language.syntax import Filter
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Rows, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.tests import Test, Tests, are_related
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.learning.script import lists
from igendsl.learning.script.coverage import is_by_chance, narrowed, uncovered
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Parts,
    Value,
    Word,
    is_worded,
    leaves,
    tests_in,
    tidied,
)
from igendsl.learning.script.stretches import Examples, by_anchor, by_closing, by_opening, presence
from igendsl.learning.script.tokens import Example, Shape, Token
from igendsl.learning.verdicts import Reason
from igendsl.packs import Pack

_STEM = 4


class Built(NamedTuple):
    """`kept` are the rows whose words the parts give. None stands for a wording not known."""

    parts: Parts | None
    kept: frozenset[int]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """`recurs` tells the words that enough subjects' texts have from typos and stray names."""

    pack: Pack
    recurs: Callable[[str], bool]


class Factorer:
    """Builds trees for the texts of some cases. Distinctions that it finds are offered again.

    `owed` are the fields that texts nearly always print and no tree does yet. `failures` says why
    a row's token gave no wording.
    """

    def __init__(self, accounts: Accounts, vocabulary: Vocabulary) -> None:
        self.accounts, self.cases, self.vocabulary = accounts, accounts.cases, vocabulary
        self._inner: dict[Cases, Factorer] = {}
        self._decided: tuple[Term, ...] = ()
        self._built: dict[object, tuple[Built, Examples]] = {}
        self._is_dividing = False
        self.owed: set[Term] = set()
        self.failures: dict[tuple[int, Token], tuple[Reason, str]] = {}

    @cached_property
    def tests(self) -> Tests:
        return Tests(self.accounts.formulas)

    def notice(self, examples: Examples) -> None:
        """Remember each test that clearly predicts some token of these sentences."""
        labels = presence(examples, tuning.LEAST_RECURRENCE)[: tuning.MOST_LABELS]
        rows, least = _rows(examples), 2 * tuning.CLEAR_BITS + np.log2(max(len(labels), 1))
        verdicts = self.tests.best_for_each(rows, labels) if len(labels) else []
        clear = [
            (v, own) for v, own in zip(verdicts, labels, strict=True) if v and v.margin > least
        ]
        for verdict, own in sorted(clear, key=lambda each: -each[0].margin):
            is_new = verdict.test.term.name and verdict.test not in self.tests.known
            self.tests.remember(self.tests.best_opening(rows, own) if is_new else verdict.test)

    def sentence(self, examples: Examples) -> Built:
        """The tidied tree for whole sentences. Where one field makes all the choices, it picks
        among whole sentences."""
        self._built.clear()
        built = self.build(examples)
        parts = tidied(built.parts)
        choices = [part for part in parts or () if isinstance(part, Choice)]
        if len(choices) > 1 and len({each.test.terms for each in choices}) == 1:
            whole = self._choice(examples, choices[0].test, self.sentence)
            built = whole if len(whole.kept) >= len(built.kept) else built
        return built._replace(parts=tidied(built.parts))

    def build(self, examples: Examples) -> Built:
        """The tree for the examples, each of another row."""
        stretch = tuple((row, len(own), own and id(own[0])) for row, own in examples)
        if (name := (stretch, frozenset(self._decided))) not in self._built:
            self._built[name] = self._build(examples), examples
        return self._built[name][0]

    def _build(self, examples: Examples) -> Built:
        if not any(tokens for _, tokens in examples):
            return Built((), _kept(examples))
        if stretches := by_anchor(examples) or by_opening(examples) or by_closing(examples):
            return self._or_divided(self._sequence(stretches), examples, stretches)
        if all(len(tokens) == 1 for _, tokens in examples) and len(_shapes(examples)) == 1:
            return self._token(examples)
        is_spoken = np.array([bool(tokens) for _, tokens in examples])
        if is_spoken.all():
            return self._rivals(examples, presence(examples)[0])
        if built := self._by_condition(examples, is_spoken):
            return built
        has_values = any(t.kind != "word" for _, tokens in examples for t in tokens)
        least = tuning.MOSTLY_SAID_WITH_VALUES if has_values else tuning.MOSTLY_SAID
        owing = sum(any(t.terms & self.owed for t in tokens) for _, tokens in examples)
        least = tuning.SOMETIMES if owing > tuning.MOSTLY * is_spoken.sum() else least
        return self._one_of(examples, is_spoken if is_spoken.mean() >= least else ~is_spoken)

    def _sequence(self, stretches: Sequence[Examples]) -> Built:
        """One stretch after another. A free choice in one narrows the evidence for the next."""
        parts: Parts = ()
        every = kept = _kept(stretches[0])
        for examples in stretches:
            is_narrowed = len(kept) < tuning.NEARLY_ALL * len(every)
            narrow = narrowed(self.tests, examples, kept) if is_narrowed else examples
            built = self.build(narrow if is_narrowed and self.depends(examples, kept) else examples)
            is_free = built.parts is None or len(built.kept) < tuning.NEARLY_ALL * len(examples)
            if is_narrowed and is_free and len(kept) >= tuning.LEAST_NARROWED and built.kept - kept:
                built = self.build(narrow)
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
        if wanting := uncovered(self.tests, _rows(examples), built.kept, tests):
            return self._choice(examples, wanting[0][0])
        if self._is_dividing:
            return built
        counts = Counter(test.terms for test in tests)
        is_lacking = self._merit(built)[0] < len(built.kept)
        tried = list(dict.fromkeys(t for t in tests if counts[t.terms] > 1 or is_lacking))
        self._is_dividing = True
        rivals = [
            self._choice(examples, test)
            for test in tried[:2]
            if len({*self.tests.mask(test)[_rows(examples)].tolist()}) > 1
        ]
        self._is_dividing = False
        return max([built, *rivals], key=self._merit)

    def _merit(self, built: Built) -> tuple[int, int]:
        parts = tidied(built.parts)
        worded = sum(is_worded(parts, partial(self.holds, row)) for row in built.kept)
        return worded, -len(list(leaves(parts))) - 2 * len(list(tests_in(parts)))

    def holds(self, row: int, test: Test) -> bool:
        return bool(self.tests.mask(test)[row])

    def depends(self, examples: Examples, kept: frozenset[int]) -> bool:
        """Whether the examples of these rows have other words than the rest."""
        inside = np.array([each.row in kept for each in examples])
        spoken = np.array([[bool(tokens) for _, tokens in examples]])
        return are_related(inside, np.vstack([spoken, presence(examples)]))

    def _token(self, examples: Examples) -> Built:
        tokens = [tokens[0] for _, tokens in examples]
        first, unknown = tokens[0], Built(None, _kept(examples))
        if self.cases.support(_rows(examples)) < tuning.LEAST_RECURRENCE:
            return unknown
        if first.kind == "word":
            is_known = self.vocabulary.recurs(first.text)
            return Built((Word(first.space, first.text),), unknown.kept) if is_known else unknown
        if first.kind == "items":
            return self._items(examples)
        account, hits = self._list(tokens) if first.kind == "list" else self._account(examples)
        text, count = Counter(token.text for token in tokens).most_common(1)[0]
        same = np.array([token.text == text for token in tokens])
        is_decided = account is not None and account.term in self._decided and same.all()
        is_forced = (
            same.all() and account is not None and account.cost > 1 and first.kind == "number"
        )
        if (
            account is None
            or count > hits.sum()
            or is_forced
            or (is_decided and first.kind == "value")
        ):
            return self._constant(examples, same) or self._failed(examples, "unexplained")
        if hits.all():
            whole = Built((Value(first.space, account),), unknown.kept)
            is_list = first.kind == "list"
            return (is_list and self._by_joints(examples, account.filters[-1])) or whole
        return self._by_condition(examples, hits) or self._one_of(examples, hits)

    def _account(self, examples: Examples) -> tuple[Account | None, Mask]:
        written = [tokens[0].text for _, tokens in examples]
        fit = self.accounts.best(_rows(examples), written, examples[0].tokens[0].kind == "number")
        return (fit.account, fit.hits) if fit else (None, np.zeros(len(examples), dtype=bool))

    def _list(self, tokens: Sequence[Token]) -> tuple[Account, Mask]:
        counts = Counter(account for token in tokens for account in token.accounts)
        best = max(counts, key=lambda account: (counts[account], -account.cost))
        hits = np.array([best in token.accounts for token in tokens])
        return replace(best, filters=(*best.filters, lists.joined(tokens))), hits

    def _by_joints(self, examples: Examples, joined: Filter) -> Built | None:
        """A choice, if the record predicts which lists have other joints than these."""
        usual = np.array([lists.has_joints(tokens[0], joined) for _, tokens in examples])
        return self._by_condition(examples, usual) if 0 < usual.sum() < len(usual) else None

    def _constant(self, examples: Examples, same: Mask) -> Built | None:
        """A hole that is always the same, or that the record predicts, is the writer's own word."""
        if same.mean() < tuning.SELDOM:
            return None
        if not same.all():
            built = self._by_condition(examples, same)
            return built or (
                self._one_of(examples, same) if same.mean() > tuning.NEARLY_ALL else None
            )
        token = examples[0].tokens[0]
        if self.cases.support(_rows(examples)) < tuning.LEAST_SUBJECTS:
            return None
        return Built((Word(token.space, token.text),), _kept(examples))

    def _items(self, examples: Examples) -> Built:
        tokens = [tokens[0] for _, tokens in examples]
        group = tokens[0].accounts[0].term
        same = np.array([token.accounts[0].term == group for token in tokens])
        if not same.all():
            return self._rivals(examples, same)
        items = self.cases.items(group)[0]
        if items not in self._inner:
            self._inner[items] = Factorer(Accounts(Formulas(items)), self.vocabulary)
        inner, told = self._inner[items], [item for token in tokens for item in token.items]
        inner.notice(told)
        listed = lists.arrangement(examples, self.cases, inner.tests)
        body = inner.sentence(told).parts
        if listed is None or not body:
            return self._failed(examples, "unexplained")
        each = Each(tokens[0].space, group, listed, body, lists.joined(tokens))
        return Built((each,), _kept(examples))

    def _rivals(self, examples: Examples, labels: Mask) -> Built:
        return self._by_condition(examples, labels) or self._one_of(examples, labels)

    def _by_condition(self, examples: Examples, labels: Mask) -> Built | None:
        """A choice, if the record predicts the labels, or a known distinction confines them."""
        rows, tests = _rows(examples), self.tests
        verdict = tests.best(rows, labels)
        if verdict is not None:
            passing = tests.mask(verdict.test)[rows]
            is_exact = len({*(passing == labels).tolist()}) == 1 and self._recur(examples, ~labels)
            if verdict.margin > (-tuning.CLEAR_BITS if is_exact else 2 * tuning.CLEAR_BITS):
                test = verdict.test if is_exact else tests.best_opening(rows, labels)
                if verdict.margin > 2 * tuning.CLEAR_BITS:
                    tests.remember(test)
                return self._choice(examples, test)
        for test in tests.known:
            passing = tests.mask(test)[rows]
            for side in (passing, ~passing):
                is_spoken = any(examples[at].tokens for at in np.flatnonzero(side).tolist())
                is_absent = not (labels[side].any() or is_by_chance(labels.mean(), side.sum()))
                if is_absent and is_spoken and self._recur(examples, side):
                    return self._choice(examples, test)
        return None

    def _recur(self, examples: Examples, chosen: Mask) -> bool:
        """Whether some of the chosen examples are no slips: several are free of unknown words."""
        clean = [
            row
            for (row, tokens), is_chosen in zip(examples, chosen.tolist(), strict=True)
            if is_chosen and all(t.kind != "word" or self.vocabulary.recurs(t.text) for t in tokens)
        ]
        return self.cases.support(clean) >= tuning.LEAST_RECURRENCE

    def _choice(
        self, examples: Examples, test: Test, build: Callable[[Examples], Built] | None = None
    ) -> Built:
        passing, before = self.tests.mask(test), self._decided
        self._decided = (*before, test.term)
        sides = [[each for each in examples if passing[each.row] == side] for side in (True, False)]
        yes, no = map(build or self.build, sides)
        self._decided = before
        other, is_total = self.tests.otherwise(test, np.array(sorted(no.kept)))
        return Built((Choice(test, other, is_total, yes.parts, no.parts),), yes.kept | no.kept)

    def _one_of(self, examples: Examples, labels: Mask) -> Built:
        """Keep to the examples with the label, unless the others say the opposite."""
        ours, theirs = (
            [e for e, own in zip(examples, labels.tolist(), strict=True) if own == side]
            for side in (True, False)
        )
        is_disputed = min(labels.mean(), 1 - labels.mean()) > 1 - tuning.NEARLY_ALL
        if is_disputed and self._differ_by_negation(ours, theirs):
            return self._failed(examples, "disputed")
        built = self.build(ours)
        has_values = any(not isinstance(part, Word) for part in leaves(built.parts))
        if not has_values and len(built.kept) < tuning.SELDOM * len(examples):
            return Built(None, _kept(examples))
        if built.parts is None and len(theirs) >= tuning.SOMETIMES * len(examples):
            return self.build(theirs)
        return built

    def _failed(self, examples: Examples, reason: Reason) -> Built:
        for row, tokens in examples:
            self.failures.update(((row, token), (reason, token.text)) for token in tokens)
        return Built(None, _kept(examples))

    def _differ_by_negation(self, ours: Examples, theirs: Examples) -> bool:
        pack = self.vocabulary.pack

        def gist(examples: Examples) -> tuple[bool, list[str]]:
            counts = Counter(tuple(t.shape[1].lower() for t in tokens) for _, tokens in examples)
            words = counts.most_common(1)[0][0]
            plain = [word for word in words if not is_negator(word, pack)]
            idle = pack.word_class("auxiliaries") | pack.word_class("articles")
            return len(plain) < len(words), [word[:_STEM] for word in plain if word not in idle]

        (negated, words), (others_negated, other_words) = gist(ours), gist(theirs)
        return negated != others_negated and words == other_words


def is_negator(word: str, pack: Pack) -> bool:
    return word in pack.word_class("negators") or word.endswith(("n't", "n’t"))


def _rows(examples: Examples) -> Rows:
    return np.array([each.row for each in examples], dtype=np.intp)


def _kept(examples: Iterable[Example]) -> frozenset[int]:
    return frozenset(each.row for each in examples)


def _shapes(examples: Examples) -> set[tuple[Shape, ...]]:
    return {tuple(token.shape for token in tokens) for _, tokens in examples}
