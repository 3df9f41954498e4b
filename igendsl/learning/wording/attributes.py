"""What the training records show about each attribute: its words, and the classes of its values."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning.matched import MatchedText
from igendsl.planning.messages import Tag
from igendsl.realizing.finishing import english

MIN_RECORDS = 3
"""A value or a name that fewer records hold is never written into a learned file."""

MANY = "many"
_MOST_CATEGORIES = 12
_SUBJECTS_A_CATEGORY = 3.5
_SUFFIXES = ("ations", "ation", "ions", "ion", "ings", "ing", "ers", "ors", "ies", "ied", "ed")
_SUFFIXES += ("er", "or", "es", "ly", "s", "e", "y")  # type: ignore[assignment]


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Enough of a word to see that `located` is of `location`."""
    plain = word.lower()
    for suffix in _SUFFIXES:
        if plain.endswith(suffix) and len(plain) - len(suffix) >= 3:
            return plain.removesuffix(suffix)
    return plain


@lru_cache(maxsize=4096)
def name_words(tag: str) -> tuple[str, ...]:
    """The words of a tag's name."""
    words = english.attribute_words(tag.replace(".", " ").replace("-", " "))
    return tuple(word.strip("()") for word in words.split())


def subject_name(frame: Frame, pool: Pool) -> str:
    """What tells one subject from another across records."""
    name = pool.name(frame)
    facts = name.parts if name else [f for held in frame.facts.values() for f in held]
    return " ".join(part if isinstance(part, str) else part.text for part in facts)


class Attributes:
    """An attribute is *categorical* if its few values are each shared by many subjects."""

    def __init__(self, matched: Sequence[MatchedText], pools: Mapping[Record, Pool]) -> None:
        self.kind = lru_cache(maxsize=None)(Conditions().kind)
        self.spelling: dict[str, str] = {}
        self.values: dict[str, dict[str, str]] = defaultdict(dict)
        self.records: Counter[str] = Counter()
        holders: dict[str, set[tuple[str, str]]] = defaultdict(set)
        distinct = set()
        for record in dict.fromkeys(each.record for each in matched):
            pool = pools[record]
            identity = frozenset((f.subject.label, f.key, f.text) for f in record.facts)
            if identity not in distinct:
                distinct.add(identity)
                labels = (frame.label for frame in record.frames if frame.label)
                self.records.update({fold(t) for t in (*labels, *(f.text for f in record.facts))})
            subjects: dict[Frame, str] = {}
            for fact in pool.record.facts:
                name = key(fact.data_path)
                self.spelling[name] = min(self.spelling.get(name, fact.data_path), fact.data_path)
                if fact.is_structure:
                    continue
                value, known = fold(fact.text), self.values[name]
                known[value] = min(known.get(value, fact.text), fact.text)
                if len(known) <= _MOST_CATEGORIES:
                    if fact.subject not in subjects:
                        subjects[fact.subject] = subject_name(pool.owner(fact)[0], pool)
                    holders[name].add((subjects[fact.subject], value))
        self.categorical = {
            name
            for name, values in self.values.items()
            if len(values) <= _MOST_CATEGORIES
            and len(holders[name]) >= _SUBJECTS_A_CATEGORY * len(values)
        }
        self._paraphrased = self._never_printed(matched)

    def _never_printed(self, matched: Sequence[MatchedText]) -> set[tuple[str, str]]:
        balance: Counter[tuple[str, str]] = Counter()
        for each in matched:
            for match in each.matches:
                for fact in match.facts:
                    name = key(fact.data_path)
                    balance[name, fold(fact.text)] += 1 if match.form == "alias" else -5
        return {
            (name, value)
            for (name, value), lead in balance.items()
            if lead > 0 and name in self.categorical and self.records[value] >= MIN_RECORDS
        }

    def is_paraphrased(self, fact: Fact) -> bool:
        return (key(fact.data_path), fold(fact.text)) in self._paraphrased

    def value_class(self, tag: Tag) -> str:
        """What wording may depend on: being a list, a category's value, or a value's kind."""
        if len(tag.facts) > 1:
            return MANY
        text = tag.facts[0].text
        if key(tag.name) in self.categorical and self.records[fold(text)] >= MIN_RECORDS:
            return f"={fold(text)}"
        return self.kind(text)
