"""From the sentences at one place to a tree of the choices that their writer made.

What all the sentences share cuts them into stretches. In a stretch, the commonest token either is
predicted by the record, which makes a choice with a condition, or is not. Then its sentences and
the others are synonyms, and the others are set aside.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from igendsl.language.syntax import Filter
from igendsl.learning import tuning
from igendsl.learning.conditions.bits import are_related
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.learning.script import lists
from igendsl.learning.script.distinctions import Distinctions, find_distinctions
from igendsl.learning.script.guards import Guards
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Parts,
    Value,
    Word,
    leaves,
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
    chosen,
    presence,
    rows_of,
)
from igendsl.learning.script.tokens import Example, Shape, Token
from igendsl.learning.script.voices import Attempt, Voices
from igendsl.learning.verdicts import Reason
from igendsl.packs import Pack

_STEM = 4


class Built(NamedTuple):
    """`kept` are the rows whose words the parts give. None stands for a wording not known."""

    parts: Parts | None
    kept: frozenset[int]


Builder = Callable[[Examples], Built]


@dataclass(frozen=True, slots=True)
class Writer:
    """What is known of a writer. `recurs` tells their words from typos and stray names.

    `slips` is the share of their texts that may be wrong. If they are seen to know more than the
    formulas do, a choice that nothing predicts may yet have a reason.
    """

    pack: Pack
    recurs: Callable[[str], bool]
    slips: float = 0.0
    knows_more: bool = False

    @property
    def least(self) -> int:
        """The texts that must bear out a new distinction. Two slips may well share some value."""
        return tuning.LEAST_SUBJECTS if self.slips else tuning.LEAST_RECURRENCE


class Factorer:
    """Builds trees for the texts of some cases. Distinctions that it finds are offered again.

    `owed` are the fields that texts nearly always print and no tree does yet. `failures` says why
    a row's token gave no wording. `explaining` are the terms that have accounted for some value.
    `work` counts the trees that were built.
    """

    def __init__(self, accounts: Accounts, writer: Writer) -> None:
        self.accounts, self.cases, self.writer = accounts, accounts.cases, writer
        self.work = 0
        self.explaining: dict[Term, None] = {}
        self._every = np.ones(len(self.cases), dtype=bool)
        self._inner: dict[Term, Factorer] = {}
        self._decided: tuple[Term, ...] = ()
        self._built: dict[object, tuple[Built, Examples]] = {}
        self._runs: dict[object, tuple[Built, Examples]] = {}
        self._is_dividing = False
        self.owed: set[Term] = set()
        self.failures: dict[tuple[int, Token], tuple[Reason, str]] = {}

    @cached_property
    def tests(self) -> Tests:
        return Tests(self.accounts.formulas)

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
        voices = Voices(self.tests, found, self._whole, self._joined, _is_even, self._is_disputed)
        voices.tries //= 4 if self.writer.knows_more else 1

        def spoken(examples: Examples) -> Built:
            if not any(tokens for _, tokens in examples):
                return Built((), _kept(each for each in examples if not each.tokens))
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
        return self._attempt(self._either(test, _built(yes), _built(no)))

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
            whole = self._choice(examples, picking[0], self._undivided)
            built = whole if len(whole.kept) >= len(built.kept) else built
        return built

    def build(self, examples: Examples) -> Built:
        """The tree for the examples, each of another row."""
        stretch = tuple((row, len(own), own and id(own[0])) for row, own in examples)
        if (name := (stretch, frozenset(self._decided))) not in self._built:
            self.work += 1
            self._built[name] = self._build(examples), examples
        return self._built[name][0]

    def _build(self, examples: Examples) -> Built:
        if not any(tokens for _, tokens in examples):
            return Built((), _kept(examples))
        if stretches := by_anchor(examples) or by_opening(examples) or by_closing(examples):
            return self._or_divided(self._sequence(stretches), examples, stretches)
        if all(len(tokens) == 1 for _, tokens in examples) and len(_shapes(examples)) == 1:
            return self._token(examples)
        if all(tokens for _, tokens in examples):
            return self._rivals(examples, presence(examples)[0])
        return self._optional(examples, self.build)

    def _optional(self, examples: Examples, build: Builder) -> Built:
        is_spoken = np.array([bool(tokens) for _, tokens in examples])
        if built := self._by_condition(examples, is_spoken, build):
            return built
        has_values = any(t.kind != "word" for _, tokens in examples for t in tokens)
        least = tuning.MOSTLY_SAID_WITH_VALUES if has_values else tuning.MOSTLY_SAID
        owing = sum(any(t.terms & self.owed for t in tokens) for _, tokens in examples)
        least = tuning.SOMETIMES if owing > tuning.MOSTLY * is_spoken.sum() else least
        return self._one_of(examples, is_spoken if is_spoken.mean() >= least else ~is_spoken, build)

    def _sequence(self, stretches: Sequence[Examples]) -> Built:
        """One stretch after another. A free choice in one narrows the evidence for those that
        follow suit."""
        parts: Parts = ()
        every = kept = _kept(stretches[0])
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
            self._choice(examples, test)
            for test in tried[:2]
            if len({*self.tests.mask(test)[rows_of(examples)].tolist()}) > 1
        ]
        self._is_dividing = False
        return max([built, *rivals], key=self._merit)

    def _merit(self, built: Built) -> tuple[int, int]:
        parts = tidied(built.parts)
        given = worded(parts, self.tests, self._every)[list(built.kept)]
        return int(given.sum()), -size_of(parts)

    def _token(self, examples: Examples) -> Built:
        tokens = [tokens[0] for _, tokens in examples]
        first, unknown = tokens[0], Built(None, _kept(examples))
        if self.cases.support(rows_of(examples)) < tuning.LEAST_RECURRENCE:
            return unknown
        if first.kind == "word":
            is_known = self.writer.recurs(first.text)
            return Built((Word(first.space, first.text),), unknown.kept) if is_known else unknown
        if first.kind == "items":
            if (runs := tuple(id(tokens[0].items) for _, tokens in examples)) not in self._runs:
                self._runs[runs] = self._items(examples), examples
            return self._runs[runs][0]
        account, hits = self._list(tokens) if first.kind == "list" else self._account(examples)
        text, count = Counter(token.text for token in tokens).most_common(1)[0]
        same = np.array([token.text == text for token in tokens])
        is_decided = account is not None and account.term in self._decided and same.all()
        is_forced = (
            same.all() and first.kind == "number" and not self._is_as_given(account, examples)
        )
        if (
            account is None
            or count > hits.sum()
            or is_forced
            or (is_decided and first.kind == "value")
        ):
            return self._constant(examples, same) or self._failed(examples, "unexplained")
        if hits.mean() >= tuning.MOSTLY:
            self.explaining[account.term] = None
        if hits.all():
            whole = Built((Value(first.space, account),), unknown.kept)
            is_list = first.kind == "list"
            return (is_list and self._by_joints(examples, account.filters[-1])) or whole
        return self._by_condition(examples, hits) or self._one_of(examples, hits)

    def _is_as_given(self, account: Account | None, examples: Examples) -> bool:
        """Whether the account prints a plain number that is the same in all the examples."""
        if account is None or account.cost > 1:
            return False
        return not np.ptp(self.cases.numbers(account.term)[rows_of(examples)]) > 0

    def _account(self, examples: Examples) -> tuple[Account | None, Mask]:
        written = [tokens[0].text for _, tokens in examples]
        fit = self.accounts.best(rows_of(examples), written, examples[0].tokens[0].kind == "number")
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
        if self.cases.support(rows_of(examples)) < tuning.LEAST_SUBJECTS:
            return None
        is_year = len(token.text) == len("2000") and token.text.isdecimal()
        if self.writer.knows_more and (is_year or token.kind == "value") and self.cases.derived:
            return None
        return Built((Word(token.space, token.text),), _kept(examples))

    def _items(self, examples: Examples) -> Built:
        tokens = [tokens[0] for _, tokens in examples]
        group = tokens[0].accounts[0].term
        same = np.array([token.accounts[0].term == group for token in tokens])
        if not same.all():
            return self._rivals(examples, same)
        inner, told = self.of_items(group), [item for token in tokens for item in token.items]
        found = inner.notice(told)
        listed = lists.arrangement(examples, self.cases, inner.tests)
        body = inner.sentence(told, found)
        if listed is None or not body.rules:
            return self._failed(examples, "unexplained")
        each = Each(tokens[0].space, group, listed, body.rules, lists.joined(tokens))
        given = [e for e in examples if body.evidence[rows_of(e.tokens[0].items)].all()]
        return Built((each,), _kept(given))

    def _rivals(self, examples: Examples, labels: Mask) -> Built:
        return self._by_condition(examples, labels) or self._one_of(examples, labels)

    def _by_condition(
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
                return self._choice(examples, test, build)
        for test in tests.known:
            passing = tests.mask(test)[rows]
            for side in (passing, ~passing):
                is_spoken = any(examples[at].tokens for at in np.flatnonzero(side).tolist())
                is_absent = not (
                    labels[side].any() or (1 - labels.mean()) ** side.sum() > tuning.CHANCE
                )
                if is_absent and is_spoken and self._recur(examples, side):
                    return self._choice(examples, test, build)
        return None

    def _recur(self, examples: Examples, which: Mask) -> bool:
        """Whether some of the chosen examples are no slips: several are free of unknown words."""
        clean = [
            row
            for (row, tokens), is_chosen in zip(examples, which.tolist(), strict=True)
            if is_chosen and all(t.kind != "word" or self.writer.recurs(t.text) for t in tokens)
        ]
        return self.cases.support(clean) >= tuning.LEAST_RECURRENCE

    def _choice(self, examples: Examples, test: Test, build: Builder | None = None) -> Built:
        passing, before = self.tests.mask(test), self._decided
        self._decided = (*before, test.term)
        sides = [[each for each in examples if passing[each.row] == side] for side in (True, False)]
        yes, no = map(build or self.build, sides)
        self._decided = before
        return self._either(test, yes, no)

    def _either(self, test: Test, yes: Built, no: Built) -> Built:
        other, is_total = self.tests.otherwise(test, np.array(sorted(no.kept), dtype=np.intp))
        return Built((Choice(test, other, is_total, yes.parts, no.parts),), yes.kept | no.kept)

    def _one_of(self, examples: Examples, labels: Mask, build: Builder | None = None) -> Built:
        """Keep to the examples with the label, unless the others say the opposite."""
        if self._is_disputed(examples, labels):
            return self._failed(examples, "disputed")
        build, theirs = build or self.build, chosen(examples, ~labels)
        built = build(chosen(examples, labels))
        has_values = any(not isinstance(part, Word) for part in leaves(built.parts))
        if not has_values and len(built.kept) < tuning.SELDOM * len(examples):
            return Built(None, _kept(examples))
        if built.parts is None and len(theirs) >= tuning.SOMETIMES * len(examples):
            return build(theirs)
        return built

    def _failed(self, examples: Examples, reason: Reason) -> Built:
        for row, tokens in examples:
            self.failures.update(((row, token), (reason, token.text)) for token in tokens)
        return Built(None, _kept(examples))

    def _is_disputed(self, examples: Examples, labels: Mask) -> bool:
        """Whether many examples with the label and many without differ only by a negation."""
        if min(labels.mean(), 1 - labels.mean()) <= 1 - tuning.NEARLY_ALL:
            return False
        pack, ours, theirs = self.writer.pack, chosen(examples, labels), chosen(examples, ~labels)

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


def _built(attempt: Attempt[Parts | None]) -> Built:
    return Built(attempt.rules, frozenset(np.flatnonzero(attempt.evidence).tolist()))


def _is_even(attempt: Attempt[Parts | None], examples: Examples) -> bool:
    return bool(attempt.evidence[rows_of(examples)].mean() >= tuning.NEARLY_ALL)


def _follow(examples: Examples, kept: frozenset[int]) -> bool:
    """Whether the examples of these rows have other words than the rest."""
    inside = np.array([each.row in kept for each in examples])
    spoken = np.array([[bool(tokens) for _, tokens in examples]])
    return are_related(inside, np.vstack([spoken, presence(examples)]))


def _kept(examples: Iterable[Example]) -> frozenset[int]:
    return frozenset(each.row for each in examples)


def _shapes(examples: Examples) -> set[tuple[Shape, ...]]:
    return {tuple(token.shape for token in tokens) for _, tokens in examples}
