"""Accounts of a stretch of text: a term of the record, and the filters that print it just so."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import eq
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.frames import Fact
from igendsl.language.syntax import Filter
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Rows, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.matching.numbers import NumberSearch
from igendsl.learning.matching.numerals import Numerals
from igendsl.realizing.figures import spell
from igendsl.realizing.finishing.filters import formatted

Filters = tuple[Filter, ...]

_CASES: tuple[Filters, ...] = (
    (),
    *((Filter(name),) for name in ("lower", "upper", "capital", "titled", "words")),
    (Filter("lower", ("all",)),),
)
_PARTS: tuple[Filters, ...] = tuple((Filter(n),) for n in ("first_word", "last_word", "initial"))
_DATE_NAMES = ("MMMM", "EEEE", "MMM", "EEE", "LLLL")
_DATE_NUMBERS = ("d", "y", "dd", "M", "MM", "yy", "dd.MM", "d.M", "dd.MM.y", "d.M.y", "dd.MM.yy")
_TIME_NUMBERS = ("HH", "H", "h", "mm", "hh", "ss", "HH.mm", "H.mm", "h.mm")


@dataclass(frozen=True)
class Account:
    term: Term
    filters: Filters = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.term, self.filters))

    @property
    def cost(self) -> float:
        return self.term.cost + 0.5 * len(self.filters)


class Fit(NamedTuple):
    """An account, the texts that it gives exactly, and the bits by which it beats chance."""

    account: Account
    hits: Mask
    bits: float


class Accounts:
    """Finds the simplest account of what stands at one place in many texts."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.cases = formulas, formulas.cases
        self.numerals = Numerals(self.cases.conditions.settings)
        self._numbers = NumberSearch(formulas, self.numerals)
        self._texts: dict[Account, list[str | None]] = {}
        self._printed: dict[Filters, dict[tuple[object, ...], str]] = {}
        self._best: dict[tuple[object, ...], Fit | None] = {}

    def texts(self, account: Account) -> list[str | None]:
        """What the account prints in each row."""
        if account not in self._texts:
            self._texts[account] = self._all(self.cases.facts(account.term), account.filters)
        return self._texts[account]

    def text(self, fact: Fact, filters: Filters) -> str:
        return self._all((fact,), filters)[0] or ""

    def _all(self, facts: Iterable[Fact | None], filters: Filters) -> list[str | None]:
        """Filters are slow to hash, so what they have printed is looked up once for all facts."""
        if not filters:
            return [None if fact is None else fact.text for fact in facts]
        printed, settings = self._printed.setdefault(filters, {}), self.cases.conditions.settings
        texts: list[str | None] = []
        for fact in facts:
            if fact is not None and (fact.text, fact.value) not in printed:
                printed[fact.text, fact.value] = formatted(fact, filters, settings)
            texts.append(None if fact is None else printed[fact.text, fact.value])
        return texts

    def spellings(self, term: Term) -> Iterator[Account]:
        """The term as it is, and in each other letter case that changes some value."""
        facts = [n for held in self.cases.nodes(term) for n in held if isinstance(n, Fact)]
        seen = set()
        for filters in (*_CASES, *(_PARTS if term not in self.cases.lists else ())):
            texts = tuple(self.text(fact, filters) for fact in facts[: tuning.VALUES_SAMPLED])
            if texts not in seen:
                seen.add(texts)
                yield Account(term, filters)

    @cached_property
    def in_words(self) -> list[Account]:
        """The accounts of names, codes and categories, and of dates as the record spells them."""
        simple = self.formulas.simple
        texts = [a for term in self.cases.of_kind("text", simple) for a in self.spellings(term)]
        return [*texts, *map(Account, self._moments)]

    @cached_property
    def in_digits(self) -> list[Account]:
        """The accounts of numbers as the record spells them."""
        return list(map(Account, self.cases.of_kind("number")))

    @cached_property
    def date_names(self) -> list[Account]:
        """The accounts of the names of months and days, and of the halves of the day."""
        names = [Filter("date", (each,)) for each in _DATE_NAMES] + [Filter("time", ("a",))]
        cases = _CASES[:1] + _CASES[2:4] + _CASES[-1:]
        return self._of_moments((name, *case) for case in cases for name in names)

    @cached_property
    def _date_numbers(self) -> list[Account]:
        day = Filter("date", ("d",))
        return self._of_moments(
            [
                *((Filter("date", (each,)),) for each in _DATE_NUMBERS),
                (day, Filter("ordinal")),
                *((Filter("time", (each,)),) for each in _TIME_NUMBERS),
            ]
        )

    @cached_property
    def _moments(self) -> list[Term]:
        return list(self.cases.of_kind("moment", self.formulas.simple))

    def _of_moments(self, forms: Iterable[Filters]) -> list[Account]:
        found = []
        for filters in list(forms) if self._moments else ():
            for term in self._moments:
                fact = next(filter(None, self.cases.facts(term)), None)
                if fact and spell(fact, filters, self.cases.conditions.settings):
                    found.append(Account(term, filters))
        return found

    def best(self, rows: Rows, written: Sequence[str], is_number: bool) -> Fit | None:
        """The account that best explains what is written for these rows, if any beats chance."""
        if (asked := (rows.tobytes(), is_number, *written)) not in self._best:
            self._best[asked] = self._searched(rows, written, is_number)
        return self._best[asked]

    def _searched(self, rows: Rows, written: Sequence[str], is_number: bool) -> Fit | None:
        tiers: list[Iterable[Account]] = [[*self.in_words, *self.date_names]]
        if is_number:
            found = self._numbers.tiers(rows, written)
            tiers = [(Account(*each) for each in tier) for tier in found]
            tiers.insert(1, [*self._date_numbers, *self.in_words])
            most = -sum(n * math.log2(n / len(written)) for n in Counter(written).values())
            tiers = tiers if most > tuning.FAR_FETCHED else tiers[: 2 + (most > tuning.PROSE_BITS)]
        best = None
        for tier in tiers:
            for account in (each for each in tier if self._ever_gives(each, rows, written)):
                fit = self.fit(account, rows, written)
                if fit.hits.any() and (best is None or _merit(fit) > _merit(best)):
                    best = fit
                if is_number and best is not None and best.hits.all() and best.account.cost < 1:
                    break
            if best is not None and best.hits.mean() >= tuning.NEARLY_ALL:
                break
        if best is None or self.cases.support(rows[best.hits]) < tuning.LEAST_RECURRENCE:
            return None
        is_plain = best.hits.mean() >= tuning.NEARLY_ALL and best.account.term.cost <= 1
        needed = tuning.BITS_A_COST * best.account.term.cost + tuning.CLEAR_BITS
        return best if is_plain or best.bits > needed else None

    def _ever_gives(self, account: Account, rows: Rows, written: Sequence[str]) -> bool:
        """A quick look at a few rows, which spares printing all for the many that fit none."""
        step = -(-len(rows) // tuning.ROWS_PROBED)
        probes = zip(rows[::step].tolist(), written[::step], strict=True)
        if (printed := self._texts.get(account)) is not None:
            return any(printed[row] == text for row, text in probes)
        facts = self.cases.facts(account.term)
        given = self._all((facts[row] for row in rows[::step].tolist()), account.filters)
        return any(map(eq, given, written[::step]))

    def fit(self, account: Account, rows: Rows, written: Sequence[str]) -> Fit:
        texts = self.texts(account)
        given = [texts[row] for row in rows.tolist()]
        hits = np.array([ours == theirs for ours, theirs in zip(given, written, strict=True)])
        if not hits.any():
            return Fit(account, hits, 0.0)
        counts = Counter(written)
        chance = sum(counts[text] for text in given if text is not None) / len(written) ** 2
        return Fit(account, hits, _surprise(int(hits.sum()), len(hits), chance))


def _merit(fit: Fit) -> float:
    """Each text that an account gives is worth a few bits of its cost."""
    return tuning.BITS_A_HIT * int(fit.hits.sum()) - fit.account.cost


def _surprise(hits: int, tries: int, chance: float) -> float:
    """The bits against so many hits coming by chance."""
    rate = hits / tries
    if rate <= chance:
        return 0.0
    misses = (tries - hits) * math.log2((1 - rate) / (1 - chance)) if rate < 1 else 0.0
    return hits * math.log2(rate / chance) + misses
