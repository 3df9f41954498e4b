"""The numbers and dates that free prose works out or spells its own way, as `let`s and formats.

Free prose has no fixed places. Numerals that share a neighbouring word, or a look, stand in for
one: an account that is found for them is then tried on every text.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Record
from igendsl.language import syntax
from igendsl.language.syntax import Filter, Format, Let, Path, key
from igendsl.learning import tuning
from igendsl.learning.computed import with_lets
from igendsl.learning.conditions.cases import Cases, Rows, Term
from igendsl.learning.conditions.formulas import Formulas, named
from igendsl.learning.evidence import hint
from igendsl.learning.matched import MatchedText, Pair
from igendsl.learning.matching.accounts import Account, Accounts, Fit
from igendsl.learning.matching.printed import (
    Printed,
    Span,
    is_day,
    is_matched,
    meaning_of,
    moved,
    overlap,
    places_of,
    rematched,
)
from igendsl.learning.matching.scales import with_scale_words
from igendsl.learning.subjects import Subject
from igendsl.text.tokens import token_texts

_DAYS = ("d MMMM", "d. MMMM", "MMMM d", "d MMM", "MMM d", "d 'de' MMMM")
_MOMENTS = (
    *(Filter("date", (style,)) for style in ("full", "long", "medium", "short")),
    *(
        Filter("date", (f"{weekday}{day}{year}",))
        for weekday in ("EEEE, ", "EEEE ", "")
        for day in _DAYS
        for year in (" y", ", y", "")
    ),
    *(Filter("date", (each,)) for each in ("dd.MM.y", "d.M.y", "dd/MM/y", "d/M/y", "M/d/y")),
    *(Filter("date", (each,)) for each in ("MMMM y", "EEEE", "MMMM", "y")),
)
_LOWER = Filter("lower", ("all",))
_CLOCKS = (
    *((Filter("time", (each,)),) for each in ("HH:mm", "H:mm", "H.mm")),
    *(
        (Filter("time", (f"h{minutes}{gap}a",)), *case)
        for minutes in (":mm", ".mm", "")
        for gap in ("", " ")
        for case in ((_LOWER,), ())
    ),
)
_NEARBY = 24


@dataclass(frozen=True, slots=True)
class WorkedOut:
    """The `texts`, on records that have the facts of the `lets`, which `formats` print."""

    texts: list[MatchedText]
    lets: list[Let] = field(default_factory=list)
    formats: list[Format] = field(default_factory=list)


def explain_numbers(
    texts: Sequence[MatchedText], subjects: dict[Record, Subject], conditions: Conditions
) -> WorkedOut:
    """Match what the texts round, scale, convert or compute from their records."""
    single = (t for t in texts if len(t.record.roots) == 1 and t.record.roots[0].label is None)
    some = sorted(single, key=lambda t: (subjects[t.record] % 997, subjects[t.record], t.text))
    if not (some := some[: tuning.TEXTS_SEARCHED]):
        return WorkedOut(list(texts))
    cases = Cases([t.record.roots[0] for t in some], [subjects[t.record] for t in some], conditions)
    cases.fields += computed_fields(cases)
    search = _Search(some, _Screened(Formulas(cases)))
    search.find_moments()
    search.find_numbers()
    printed = list(search.attributes())
    if not printed:
        return WorkedOut(list(texts))
    lets = [each.let for each in printed if each.let]
    records = list(dict.fromkeys(text.record for text in texts))
    pairs = with_lets([Pair(record, ()) for record in records], lets, conditions)
    computed = {old: pair.record for old, pair in zip(records, pairs, strict=True)}
    matched = [rematched(moved(t, computed[t.record]), printed, conditions) for t in texts]
    formats: list[Format] = []
    for each in printed:
        whole, matched = with_scale_words(each, matched, conditions)
        formats += _formats(whole)
    return WorkedOut(matched, lets, formats)


def _formats(printed: Printed) -> Iterator[Format]:
    """The commonest spelling. Whole hours and whole amounts may have one of their own."""
    tags, value = (syntax.Slot(".".join(printed.path)),), Path.of("value")
    usual, comment = printed.spellings[0], hint(printed.texts)
    hourly = next(filter(_is_hourly, printed.spellings), None)
    padded = (Filter("round", ("2",)),)
    if hourly:
        spelled = (Filter("time", (hourly[0].arguments[0].replace("h", "h:mm"),)), *hourly[1:])
        yield Format(tags, next((e for e in printed.spellings if not _is_hourly(e)), spelled))
        tests = syntax.Like(value, ("*:00",)), syntax.Not(syntax.Like(value, ("*:*:*",)))
        yield Format(tags, hourly, syntax.And(tests), comment=comment)
    elif padded in printed.spellings and () in printed.spellings:
        yield Format(tags, padded, syntax.Like(value, ("*.*",)), comment=comment)
    elif usual:
        yield Format(tags, usual, comment=comment)


def _is_hourly(filters: Sequence[Filter]) -> bool:
    return any(each.name == "time" and "mm" not in each.arguments[0] for each in filters)


def computed_fields(cases: Cases) -> list[Term]:
    """The single values that `let` statements have given the cases."""
    held = [facts for frame in cases.frames for facts in frame.facts.values() if facts[0].computed]
    several = {facts[0].attribute for facts in held if facts[1:] or facts[0].target}
    return [
        Term(Path.of(name)) for name in sorted({facts[0].attribute for facts in held} - several)
    ]


class _Screened(Accounts):
    """Most groups have no account, so a proposal is printed for all rows only if it fits a few."""

    def fit(self, account: Account, rows: Rows, written: Sequence[str]) -> Fit:
        nodes = self.cases.nodes(account.term)
        some = list(zip(rows.tolist(), written, strict=True))[: 3 * tuning.FINALISTS]
        hits = sum(
            self.text(fact, account.filters) == text
            for row, text in some
            for fact in nodes[row][:1]
            if isinstance(fact, Fact)
        )
        if hits < tuning.LEAST_RECURRENCE:
            return Fit(account, np.zeros(len(rows), dtype=bool), 0.0)
        return super().fit(account, rows, written)


class _Search:
    """`found` has each account's places; `_open` has each text's numerals that nothing explains."""

    def __init__(self, texts: Sequence[MatchedText], accounts: Accounts) -> None:
        self._texts, self._accounts, self._cases = texts, accounts, accounts.cases
        self.found: dict[Account, dict[int, Span]] = {}
        self._open = [
            [span for span in accounts.numerals.spans(text.text) if not is_matched(text, span)]
            for text in texts
        ]

    def find_moments(self) -> None:
        """The spellings of dates and times that cover the most text, while any covers enough."""
        accounts, cases = self._accounts, self._cases
        probed = range(min(len(self._texts), tuning.NUMBERS_SAMPLED))
        for term in cases.of_kind("moment"):
            facts = cases.facts(term)
            places = {
                Account(term, form): {
                    row: span
                    for row in probed
                    if (fact := facts[row]) and (text := accounts.text(fact, form)) != fact.text
                    for span in places_of(self._texts[row], text)[:1]
                }
                for form in (*((each,) for each in _MOMENTS), *_CLOCKS)
            }
            while places:
                best = max(places, key=lambda each: sum(b - a for a, b in places[each].values()))
                if not self._accept(best, places.pop(best)):
                    break
                taken = self.found[best]
                for own in places.values():
                    for row in [r for r in own if r in taken and overlap(own[r], taken[r])]:
                        del own[row]

    def find_numbers(self) -> None:
        """Ask for an account of each group of open numerals, the largest first."""
        groups: dict[tuple[str, str], list[tuple[int, Span]]] = defaultdict(list)
        for row, spans in enumerate(self._open):
            for span in spans:
                for context in _contexts(self._texts[row].text, span):
                    groups[context].append((row, span))
        for _ in range(tuning.MOST_GROUPS):
            for group in groups.values():
                group[:] = [(row, span) for row, span in group if span in self._open[row]]
            largest = max(groups, key=lambda each: len(groups[each]), default=None)
            if largest is None or len(group := groups.pop(largest)) < tuning.LEAST_SUBJECTS:
                return
            account = self._account_of(group)
            if account and self._accept(account, self._numerals(account)):
                groups[largest] = group

    def _account_of(self, group: Sequence[tuple[int, Span]]) -> Account | None:
        """A group mixes several facts, so the best account may be a plainer one with lucky hits."""
        written = np.array([self._texts[row].text[start:end] for row, (start, end) in group])
        rows = np.array([row for row, _ in group], dtype=np.intp)
        fit = self._accounts.best(rows, written.tolist(), True) if len(set(written)) > 1 else None
        if fit is None or fit.bits <= tuning.CLEAR_BITS:
            return None
        plainer = self._accounts.best(rows[fit.hits], written[fit.hits].tolist(), True)
        account = (plainer or fit).account
        # A bare hour needs words for the half of the day, and loses the minutes. One word of a
        # value is found inside the whole, as `5` is in `5 out of 5`.
        is_part = any(each.name in ("time", "first_word", "last_word") for each in account.filters)
        return None if is_part or account in self.found else account

    def _numerals(self, account: Account) -> dict[int, Span]:
        """Where the account's text stands, if it is more often an open numeral than by chance."""
        printed = self._accounts.texts(account)
        opened = [
            {t.text[a:b] for a, b in own} for t, own in zip(self._texts, self._open, strict=True)
        ]
        hits = sum(text in own for text, own in zip(printed, opened, strict=True))
        half = len(printed) // 2
        others = [*printed[half:], *printed[:half]]
        lucky = sum(text in own for text, own in zip(others, opened, strict=True))
        return {
            row: span
            for row, text in enumerate(printed if lucky < tuning.MOSTLY * hits else ())
            for span in places_of(self._texts[row], text or "", is_open=False)
            if span in self._open[row] or not is_matched(self._texts[row], span, account.term)
        }

    def _accept(self, account: Account, places: dict[int, Span]) -> bool:
        having = int(self._cases.has(account.term)[: max(places, default=0) + 1].sum())
        is_rare = len(places) < tuning.SELDOM * having / 2
        if is_rare or self._cases.support(places) < tuning.LEAST_SUBJECTS:
            return False
        self.found[account] = places
        for row, text in enumerate(self._accounts.texts(account)):
            taken = places_of(self._texts[row], text or "", is_open=False)
            self._open[row] = [s for s in self._open[row] if not any(overlap(s, t) for t in taken)]
        return True

    def attributes(self) -> Iterator[Printed]:
        """An attribute for each meaning that the texts give a term, such as a date's weekday.

        The commonest has the term's own name. Another gets a `let` only if most texts say it too:
        the words around it would be false of the commonest, so it is never put down to that.
        """
        meanings: dict[Term, dict[object, list[Account]]] = defaultdict(lambda: defaultdict(list))
        for account in sorted(self.found, key=lambda each: -len(self.found[each])):
            meanings[account.term][meaning_of(account.filters)].append(account)
        taken = set(self._cases.taken_names)
        for term, groups in meanings.items():
            said = {m: {row for a in own for row in self.found[a]} for m, own in groups.items()}
            plain = self._plainly_said(term, [a for own in groups.values() for a in own])
            if plain:
                said[()] = plain | said.get((), set())
            telling = self._telling(term, said)
            usual, *others = sorted(said, key=lambda meaning: -len(said[meaning] & telling))
            # A number with its sign needs no words for it, so that wins wherever it is common.
            if usual == ("abs",) and len(said.get((), set()) & telling) >= tuning.SOMETIMES * len(
                telling
            ):
                usual, others = (), [each for each in said if each != ()]
            having = sum(row < tuning.NUMBERS_SAMPLED for row in telling)
            rivals = tuple(a.filters for m in others for a in groups.get(m, ()))
            rivals += tuple(_other_scales(groups[usual][0].filters) if usual in groups else ())
            for meaning in (usual, *others):
                rows = said[meaning] & said[usual] & telling
                both = sum(row < tuning.NUMBERS_SAMPLED for row in rows)
                least = tuning.SOMETIMES if meaning == usual else tuning.MOSTLY
                if meaning not in groups or both < least * having:
                    continue
                path, let = term.field, None
                if term.name or meaning != usual:
                    name = named(term, *(map(str, meaning) if meaning != usual else ()))  # type: ignore[call-overload]
                    while key(name) in taken:
                        name += "_2"
                    taken.add(key(name))
                    path, let = (name,), Let(Path.of(name), term.formula)
                own = groups[meaning]
                spellings = [each.filters for each in own]
                if meaning == () and len(plain) > len(self.found[own[0]]):
                    spellings.insert(0, ())
                elif meaning == () and len(plain) >= tuning.LEAST_SUBJECTS:
                    spellings.append(())
                if meaning == usual and is_day(spellings[0]):
                    spellings += [(each,) for each in _MOMENTS if _has_day_and_month(each)]
                yield Printed(path, let, spellings, len(said[meaning]), rivals * (meaning == usual))

    def _telling(self, term: Term, said: Mapping[object, set[int]]) -> set[int]:
        """The rows that can show a meaning. Only a negative one shows whether a sign is kept."""
        having = set(np.flatnonzero(self._cases.has(term)).tolist())
        if ("abs",) not in said or () not in said:
            return having
        negative = set(np.flatnonzero(self._cases.numbers(term) < 0).tolist())
        return negative if negative & said[()] else having

    def _plainly_said(self, term: Term, accounts: Sequence[Account]) -> set[int]:
        """The rows in which the matcher found a field whole, and no account prints it so."""
        printed = [self._accounts.texts(each) for each in accounts]
        return {
            row
            for row, fact in enumerate(self._cases.facts(term) if not term.name else ())
            for match in self._texts[row].matches
            if fact in match.facts and match.form in ("exact", "format")
            if all(own[row] != self._texts[row].text[match.start : match.end] for own in printed)
        }


def _has_day_and_month(spelling: Filter) -> bool:
    return is_day([spelling]) and meaning_of([spelling]) != ("weekday",)


def _other_scales(filters: Sequence[Filter]) -> Iterator[tuple[Filter, ...]]:
    """Billions and thousands beside millions, which may be too rare to be found on their own."""
    for at, each in enumerate(filters):
        for factor in (1000, Decimal("0.001")) if each.name == "scaled" else ():
            scaled = Filter("scaled", (f"{Decimal(each.arguments[0]) * factor:.0f}",))
            for rounding in ((), *((Filter("round", (places,)),) for places in "12")):
                yield from [(*filters[:at], scaled, *rounding)] * (scaled.arguments != ("0",))


def _contexts(text: str, span: Span) -> list[tuple[str, str]]:
    start, end = span
    before = token_texts(text[max(0, start - _NEARBY) : start].lower())[-1:]
    after = token_texts(text[end : end + _NEARBY].lower())[:1]
    look = (
        re.sub(r"\d", "0", re.sub(r"^-?\d+", "", text[start:end]))
        if text[end - 1].isdigit()
        else "a"
    )
    return [
        ("".join(before), ""),
        ("", "".join(after)),
        ("".join(before), "".join(after)),
        (look, "#"),
    ]
