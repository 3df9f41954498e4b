"""Where a value stands in a text as some filters print it, and the matches that this gives."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Record
from igendsl.language.syntax import Filter, Let, key
from igendsl.learning.conditions.cases import Term
from igendsl.learning.matched import Match, MatchedText
from igendsl.realizing.finishing.filters import formatted

Span = tuple[int, int]

_DATE_PARTS = {"E": "weekday", "d": "day", "M": "month", "y": "year"}
_WHOLE_DATE = ("day", "month", "year")
_CHANGING = ("abs", "scaled", "ordinal", "first_word", "last_word", "initial")
_DAY = re.compile(r"\b\d\d?\D{0,4}\s[^\W\d]{3}|[^\W\d]{3}\.?\s\d\d?(?!\d)")
_START = re.compile(r"(?<!\w)(?<!\d[.,:])(?<!\s[-−])")
_END = re.compile(r"(?<=\d)(?!\d|[.,:]\d)|(?<!\d)(?!\w)")


class Printed(NamedTuple):
    """An attribute, perhaps of a new `let`, and its spellings with the commonest first.

    The `rivals` are spellings with another meaning, such as billions beside millions. They say the
    attribute, but the words around them would be false of its own spelling.
    """

    path: tuple[str, ...]
    let: Let | None
    spellings: list[tuple[Filter, ...]]
    texts: int
    rivals: tuple[tuple[Filter, ...], ...] = ()


def meaning_of(filters: Sequence[Filter]) -> tuple[str, ...]:
    """What the filters do to a value beyond rounding and spelling it."""
    found: list[str] = []
    for each in filters:
        if each.name == "date" and each.arguments[0] not in ("full", "long", "medium", "short"):
            parts = [word for letter, word in _DATE_PARTS.items() if letter in each.arguments[0]]
            found += () if set(_WHOLE_DATE) <= set(parts) else parts
        elif each.name in _CHANGING:
            found += [each.name, *(each.arguments if each.name == "scaled" else ())]
    return tuple(found)


def is_day(filters: Sequence[Filter]) -> bool:
    """Whether the filters print a date so that it can stand wherever a day and its month do."""
    meaning = set(meaning_of(filters))
    is_date = any(each.name == "date" for each in filters)
    return is_date and (not meaning or "weekday" in meaning or {"day", "month"} <= meaning)


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def is_matched(text: MatchedText, span: Span, but: Term | None = None) -> bool:
    """Whether the span is a value as the record spells it, or in a longer one, `but` the term's."""
    return any(
        match.start <= span[0] and span[1] <= match.end and match.form != "alias"
        for match in text.matches
        if match.form != "format" or (match.start, match.end) != span
        if but is None or not any(fact.key == key(but.field[-1]) for fact in match.facts)
    )


def places_of(text: MatchedText, printed: str, is_open: bool = True) -> list[Span]:
    """Where the words stand whole, and in no longer match; if `is_open`, in no whole value."""
    found = []
    for spelling in (printed, *_dotted(printed)) if printed else ():
        start = text.text.find(spelling)
        while start >= 0:
            end = start + len(spelling)
            is_taken = any(
                m.start <= start and end <= m.end and m.form != "alias"
                for m in text.matches
                if (m.start, m.end) != (start, end) or (is_open and m.form in ("exact", "format"))
            )
            if not is_taken and _START.match(text.text, start) and _END.match(text.text, end):
                found.append((start, end))
            start = text.text.find(spelling, start + 1)
    return found


def _dotted(printed: str) -> list[str]:
    """A time of day with stops in its `am` or `pm`."""
    return [f"{printed[:-1]}.m."] if printed[0].isdigit() and printed.endswith(("am", "pm")) else []


def moved(text: MatchedText, record: Record) -> MatchedText:
    """The matched text on a copy of its record."""
    matches = tuple(
        replace(
            match,
            facts=tuple(record.facts[fact.index] for fact in match.facts),
            entity=match.entity and record.frames[match.entity.index],
        )
        for match in text.matches
    )
    return replace(text, record=record, matches=matches)


def rematched(text: MatchedText, printed: Sequence[Printed], conditions: Conditions) -> MatchedText:
    """The text with a match wherever an attribute stands as it is printed, the longest first."""
    paths = {key(fact.data_path): fact for fact in text.record.facts}
    found = Counter(
        (span, fact)
        for each in printed
        if (fact := paths.get(key(".".join(each.path))))
        for filters in each.spellings
        for span in places_of(text, formatted(fact, filters, conditions.settings), is_open=False)
    )
    changed = {paths.get(key(".".join(e.path))) for e in printed if meaning_of(e.spellings[0])}
    days = {paths.get(key(".".join(e.path))) for e in printed if is_day(e.spellings[0])}
    matches = [
        replace(match, facts=facts)
        for match in text.matches
        for lost in [changed - days if _DAY.search(text.text, match.start, match.end) else changed]
        if (facts := tuple(f for f in match.facts if f not in lost)) or not match.facts
    ]
    loose = [
        Match(*span, (fact,), None, "partial")
        for each in printed
        if (fact := paths.get(key(".".join(each.path))))
        for filters in each.rivals
        for span in places_of(text, formatted(fact, filters, conditions.settings), is_open=False)
    ]
    added: list[Span] = []
    for span, fact in sorted(found, key=lambda each: each[0][0] - each[0][1]):
        if not any(overlap(span, each) and span != each for each in added):
            same = (m for m in matches if (m.start, m.end) == span and m.form != "alias")
            facts = tuple(dict.fromkeys([*(f for m in same for f in m.facts), fact]))
            matches = [m for m in matches if not overlap(span, (m.start, m.end))]
            matches.append(Match(*span, facts, None, "format"))
            added.append(span)
    for match in sorted(loose, key=lambda each: each.start - each.end):
        if not any(overlap((match.start, match.end), (m.start, m.end)) for m in matches):
            matches.append(match)
            added.append((match.start, match.end))
    sentences: list[Span] = []
    for start, end in text.sentences:
        is_cut = any(first < start < last for first, last in added)
        sentences.append((sentences.pop()[0] if is_cut else start, end))
    ordered = tuple(sorted(matches, key=lambda match: match.start))
    return replace(text, matches=ordered, sentences=tuple(sentences))
