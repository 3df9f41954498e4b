"""What the training records show about each attribute: its words, and the classes of its values."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.subjects import Subject, holder_of
from igendsl.packs import Pack
from igendsl.planning.messages import Tag
from igendsl.text.identifiers import attribute_words

MANY = "many"
COMMON, PLACE, SUPERLATIVE = "common_noun", "place_name", "superlative"
TIMES = frozenset({"day", "month", "year"})


@cache
def name_words(tag: str) -> tuple[str, ...]:
    """The words of a tag's name."""
    words = attribute_words(tag.replace(".", " ").replace("-", " "))
    return tuple(word.strip("()").lower() for word in words.split())


class Attributes:
    """An attribute is *categorical* if its few values are each shared by many subjects.

    One is `accruing` if a subject has several values as a rule, in one record or over many.
    `values` spells each folded value of an attribute, and `holders` has the subjects of each.
    """

    def __init__(
        self,
        pools: Mapping[Record, Pool],
        subjects: Mapping[Record, Subject],
        conditions: Conditions,
        pack: Pack,
    ) -> None:
        self._kinds = pack.hooks.kinds()
        self._is_superlative = cache(self._kinds.get(SUPERLATIVE, lambda _: False))
        self.are = cache(self._are)
        self.kind = cache(conditions.kind)
        self.is_graph = any(root.label is not None for record in pools for root in record.roots)
        self.spelling: dict[str, str] = {}
        self.values: dict[str, dict[str, str]] = defaultdict(dict)
        self.holders: dict[str, set[Subject]] = defaultdict(set)
        sizes: dict[str, Counter[bool]] = defaultdict(Counter)
        held: dict[str, set[tuple[Subject, str]]] = defaultdict(set)
        for record, pool in pools.items():
            for fact in pool.record.facts:
                name = key(fact.data_path)
                self.spelling[name] = min(self.spelling.get(name, fact.data_path), fact.data_path)
                sizes[name][len(fact.subject.facts[fact.key]) > 1] += 1
                if not fact.is_structure:
                    value, known = fold(fact.text), self.values[name]
                    known[value] = min(known.get(value, fact.text), fact.text)
                    self.holders[value].add(holder := holder_of(fact, subjects[record]))
                    held[name].add((holder, value))
        self.listed = {name for name, own in sizes.items() if own[True]}
        self.often_listed = {
            n for n, own in sizes.items() if own[True] > tuning.SOMETIMES * own.total()
        }
        self.accruing = {
            name
            for name, own in held.items()
            if len(own) >= tuning.LEAST_RECURRENCE * len({holder for holder, _ in own})
        }
        self.categorical = {
            name
            for name, values in self.values.items()
            if len(values) <= tuning.FEW_VALUES
            and any(self.kind(each) != "number" for each in values.values())
            and len(held[name]) > tuning.LEAST_SUBJECTS * len(values)
        }

    def is_public(self, value: str) -> bool:
        """Whether enough subjects have the value for a learned file to name it."""
        holders = self.holders.get(fold(value), ())
        return len(holders) >= tuning.LEAST_SUBJECTS or key(value) in self.spelling

    def value_class(self, tag: Tag) -> str:
        """What wording may depend on: being a list, a category's value, or a value's kind."""
        if len(tag.facts) > 1:
            return MANY
        text = tag.facts[0].text
        if (
            key(tag.name) in self.categorical
            and key(tag.name) not in self.often_listed
            and self.is_public(text)
        ):
            return f"={fold(text)}"
        if self._is_superlative(text):
            return SUPERLATIVE
        return "time" if (kind := self.kind(text)) in TIMES else kind

    def _are(self, tag: str, kind: str) -> bool:
        """Whether most of the attribute's values are of one of the pack's kinds."""
        some = sorted(self.values[tag].items())[: tuning.VALUES_SAMPLED]
        test = self._kinds.get(kind)
        return test is not None and sum(test(v) for _, v in some) > tuning.MOSTLY * len(some)

    @property
    def can_fit(self) -> bool:
        """Whether the pack tells common nouns from names."""
        return COMMON in self._kinds

    def have_asides(self, tag: str) -> bool:
        """Whether most of the values end in brackets, and so cannot stand before a noun."""
        values = self.values[tag]
        return sum(each.endswith(")") for each in values) > tuning.MOSTLY * len(values)

    def may_be_one(self, tag: str) -> bool:
        """Whether a value is one, or the values are mostly counts of which some are small."""
        counts = [int(each) for each in self.values[tag] if each.isdecimal() and len(each) < 9]
        is_count = len(counts) > tuning.MOSTLY * len(self.values[tag])
        has_one = not self.values[tag].keys().isdisjoint(("1", "1.0", "-1", "-1.0"))
        return has_one or (is_count and min(counts) <= tuning.NEAR_ONE)

    def has_days(self, tag: str) -> bool:
        return any(self.kind(value) == "day" for value in self.values[tag].values())
