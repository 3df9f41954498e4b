"""What one token of many texts is: a word of the writer's, or a value that an account prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from igendsl.language.syntax import Filter
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.learning.script import lists
from igendsl.learning.script.branching import Brancher, Built, kept_of
from igendsl.learning.script.parts import (
    Value,
    Word,
)
from igendsl.learning.script.stretches import (
    Examples,
    rows_of,
)
from igendsl.learning.script.tokens import Token


class Holes:
    """`explaining` are the terms that have accounted for some value."""

    def __init__(self, accounts: Accounts, branches: Brancher) -> None:
        self.accounts, self.cases, self.writer = accounts, accounts.cases, branches.writer
        self._branches = branches
        self.explaining: dict[Term, None] = {}

    def build(self, examples: Examples) -> Built:
        """The part for examples of one token each, all of the same shape."""
        tokens = [tokens[0] for _, tokens in examples]
        first, unknown = tokens[0], Built(None, kept_of(examples))
        if self.cases.support(rows_of(examples)) < tuning.LEAST_RECURRENCE:
            return unknown
        if first.kind == "word":
            is_known = self.writer.recurs(first.text)
            return Built((Word(first.space, first.text),), unknown.kept) if is_known else unknown
        account, hits = self._list(tokens) if first.kind == "list" else self._account(examples)
        text, count = Counter(token.text for token in tokens).most_common(1)[0]
        same = np.array([token.text == text for token in tokens])
        is_decided = account is not None and account.term in self._branches.decided and same.all()
        is_forced = (
            same.all() and first.kind == "number" and not self._is_as_given(account, examples)
        )
        if (
            account is None
            or count > hits.sum()
            or is_forced
            or (is_decided and first.kind == "value")
        ):
            return self._constant(examples, same) or self._branches.failed(examples, "unexplained")
        if hits.mean() >= tuning.MOSTLY:
            self.explaining[account.term] = None
        if hits.all():
            whole = Built((Value(first.space, account),), unknown.kept)
            is_list = first.kind == "list"
            return (is_list and self._by_joints(examples, account.filters[-1])) or whole
        return self._branches.by_condition(examples, hits) or self._branches.one_of(examples, hits)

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
        return (
            self._branches.by_condition(examples, usual) if 0 < usual.sum() < len(usual) else None
        )

    def _constant(self, examples: Examples, same: Mask) -> Built | None:
        """A hole that is always the same, or that the record predicts, is the writer's own word."""
        if same.mean() < tuning.SELDOM:
            return None
        if not same.all():
            built = self._branches.by_condition(examples, same)
            return built or (
                self._branches.one_of(examples, same) if same.mean() > tuning.NEARLY_ALL else None
            )
        token = examples[0].tokens[0]
        if self.cases.support(rows_of(examples)) < tuning.LEAST_SUBJECTS:
            return None
        is_year = len(token.text) == len("2000") and token.text.isdecimal()
        if self.writer.knows_more and (is_year or token.kind == "value") and self.cases.derived:
            return None
        return Built((Word(token.space, token.text),), kept_of(examples))
