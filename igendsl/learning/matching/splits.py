"""`split` statements, for attributes whose values are lists in one string.

A wrong split changes a fact, and a missing one costs only an `and`. So texts must show that the
items are equals, by joining them with `and` or swapping them, which nobody does to a town and its
country; and hardly any value may look as if the separator were part of an item.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from igendsl.language.syntax import Split
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.matched import Pair
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.verbalizing import as_date, personal_name
from igendsl.learning.matching.words import is_number, keys_of
from igendsl.text import names

_SEPARATORS = (";", "|", ", ")
_COMPANY_SUFFIXES = frozenset({"inc", "ltd", "llc", "co", "plc", "etc"})
_BRACKETED = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^”]*”")


@dataclass(slots=True)
class _Usage:
    """How texts treat the values of one attribute that hold one separator."""

    values: set[str] = field(default_factory=set)
    listed_values: set[str] = field(default_factory=set)
    said: int = 0
    listed: int = 0

    @property
    def is_list(self) -> bool:
        return (
            len(self.listed_values) >= tuning.LEAST_SUBJECTS
            and self.listed >= tuning.LEAST_LISTED * self.said
        )


def learn_splits(pairs: Iterable[Pair], language: Language) -> list[Split]:
    """The attributes to read as lists, in the order of their names."""
    usages: dict[tuple[str, str], _Usage] = defaultdict(_Usage)
    spellings: dict[str, str] = {}
    for pair in pairs:
        texts: list[str] = []
        for fact in pair.record.facts:
            for separator in _SEPARATORS:
                # A triple is reported as one fact, so its value stays whole.
                if separator in fact.text and fact.subject.label is None:
                    texts = texts or [_spaced(text, language) for text in pair.texts]
                    spelled = spellings.get(fact.key, fact.attribute)
                    spellings[fact.key] = min(spelled, fact.attribute)
                    _observe(usages[fact.key, separator], fact.text, separator, texts, language)
    tails = _tails(usages)
    splits = []
    for name, spelled in sorted(spellings.items()):
        found = {s: usages[name, s] for s in _SEPARATORS if (name, s) in usages}
        safe = {
            s: usage for s, usage in found.items() if _is_safe(usage.values, s, tails, language)
        }
        if listed := sum(usage.listed for usage in safe.values() if usage.is_list):
            marks = [s for s, usage in safe.items() if usage.is_list or s != ", "]
            values = [value for mark in marks for value in safe[mark].values]
            if (last := _last_separators(values, marks, language.conjunction)) is not None:
                splits.append(Split(spelled, (*marks, *last), comment=hint(listed)))
    return splits


def _spaced(text: str, language: Language) -> str:
    return f" {' '.join(key for key in keys_of(text) if key not in language.articles)} "


def _observe(
    usage: _Usage, value: str, separator: str, texts: Sequence[str], language: Language
) -> None:
    usage.values.add(value)
    word = "".join(keys_of(language.conjunction))
    items = [item for part in value.split(separator) if (item := _spaced(part, language).strip())]
    for text in texts:
        said = [item for item in items if f" {item} " in text]
        if len(said) > 1:
            usage.said += 1
            if any(
                f" {one} {word} {other} " in text or f" {other} {word} {one} " in text
                for one, other in pairwise(said)
            ):
                usage.listed += 1
                usage.listed_values.add(value)


def _tails(usages: dict[tuple[str, str], _Usage]) -> set[str]:
    """What ends the values that texts never treat as lists: regions and countries, mostly."""
    return {
        value.rpartition(separator)[2]
        for (_, separator), usage in usages.items()
        if separator == ", "
        and usage.said >= tuning.LEAST_SUBJECTS
        and usage.listed <= 0.03 * usage.said
        for value in usage.values
        if value.rpartition(separator)[2][:1].isupper()
    }


def _is_safe(values: set[str], separator: str, tails: set[str], language: Language) -> bool:
    return sum(
        _would_break(v, separator, tails, language) for v in values
    ) <= tuning.MOST_UNSAFE * len(values)


def _would_break(value: str, separator: str, tails: set[str], language: Language) -> bool:
    """Whether the separator seems to stand inside a bracket, date, name, place or clause."""
    if any(separator in inner for inner in _BRACKETED.findall(value)) or as_date(value):
        return True
    if separator != ", ":
        return False
    first, *rest = value.split(separator)
    if first not in tails and not tails.isdisjoint(rest):
        return True
    for keys in filter(None, map(keys_of, rest)):
        if all(map(is_number, keys)) and not all(map(is_number, keys_of(first))):
            return True
        if len(keys) == 1 and (keys[0] in names.SUFFIXES or keys[0] in _COMPANY_SUFFIXES):
            return True
        if keys[0] in language.small_words - language.articles - {language.conjunction}:
            return True
    return False


def _last_separators(values: list[str], marks: list[str], conjunction: str) -> list[str] | None:
    """What else to split by, so that no item keeps an `and`; None if there is no safe way."""
    ends = [
        value.rpartition(mark)[2].strip() for value in values for mark in marks if mark in value
    ]
    joiners = [f"{mark.strip()} {conjunction} " for mark in marks]
    last = joiners if any(joiner in value for joiner in joiners for value in values) else []
    joined = [
        end for end in ends if f" {conjunction} " in end and not end.startswith(f"{conjunction} ")
    ]
    if len(joined) <= 0.1 * len(values):
        return last
    are_people = sum(all(map(personal_name, end.split(f" {conjunction} "))) for end in joined)
    return [*last, f" {conjunction} "] if are_people >= 0.9 * len(joined) else None
