"""The values that a place takes, where an attribute has values of several sorts.

`will be` suits `cloudy` and not `fog`, `a` suits `new porch` and not `new windows`, and `£` does
not suit a price that writers call `free`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import dropwhile
from math import comb, hypot

from igendsl.learning import tuning
from igendsl.learning.wording.marks import MarkedText
from igendsl.learning.wording.sentences.forms import (
    EDGE,
    Forms,
    forms_of,
    is_reworded,
    printed,
    tags_in,
)
from igendsl.learning.wording.sentences.situations import Limits, within
from igendsl.learning.wording.sentences.splits import MISSING, Splits
from igendsl.learning.wording.tagging import Tagger

_SORTS = ("adjective", "plural_noun", "mass_noun", "count_noun")

Place = tuple[str, int, str]
"""A tag, the step to a neighbour, and that neighbour."""


class ValueSorts:
    """Knows which values of each category the texts print beside each word.

    A value suits a place where it was seen, or where one of its sort was and it was not due itself.
    """

    def __init__(self, texts: Sequence[MarkedText], splits: Splits, tagger: Tagger) -> None:
        self._tagger, self._splits = tagger, splits.all
        self._numbers = splits.categories
        self._counted: dict[str, Counter[int]] = defaultdict(Counter)
        self._seen: dict[Place, Counter[int]] = defaultdict(Counter)
        self._printed: dict[str, Counter[int]] = defaultdict(Counter)
        self._held: dict[str, Counter[int]] = defaultdict(Counter)
        self._reworded: dict[str, Counter[int]] = defaultdict(Counter)
        self._beside: dict[Place, Counter[tuple[Place, int]]] = defaultdict(Counter)
        for row, text in enumerate(texts):
            self._count(text, {t: int(splits.all[n].sides[row]) for t, n in self._numbers.items()})
        self._suited = cache(self._suited_to)

    def _count(self, text: MarkedText, sides: dict[str, int]) -> None:
        for tag, side in sides.items():
            self._held[tag][side] += 1
        for sentence in text.sentences:
            other = list(map(is_reworded, sentence))
            for tag in tags_in(t for at, t in enumerate(sentence) if other[at]) & sides.keys():
                self._reworded[tag][sides[tag]] += 1
            forms = (*forms_of(sentence, self._tagger), EDGE)
            places = list(self._places(forms[:-1]))
            for (at, one), (_, two) in zip(places[::2], places[1::2], strict=True):
                self._beside[one][two, sides[one[0]]] += not other[at]
                self._beside[two][one, sides[one[0]]] += not other[at]
            for at, (tag, step, word) in places:
                if not other[at]:
                    is_last = not (self._tagger.is_content(forms[at + 1]) or printed(forms[at + 1]))
                    self._seen[tag, step, word][sides[tag]] += 1
                    self._printed[tag][sides[tag]] += step > 0
                    is_counted = step < 0 and word in self._tagger.words("indefinites")
                    self._counted[tag][sides[tag]] += is_counted and is_last

    def limits(self, forms: Forms, is_whole: bool = True) -> Limits:
        """The values that suit each place. A phrase that is not whole has no known ends."""
        places = [place for _, place in self._places(forms)]
        pairs = list(zip(places[::2], places[1::2], strict=True)) * is_whole
        apart = (self._together(*each) for pair in pairs for each in (pair, pair[::-1]))
        return within(
            *(self._suited(each) for each in places if is_whole or each[2] != EDGE), *apart
        )

    def _together(self, one: Place, other: Place) -> Limits:
        """The values less those that keep from the other neighbour beyond luck, beside this one.

        Before `to`, writers have `lost away` and `at home`, and never `lost home`. A value that
        always has one neighbour there keeps to that: `a large garden`.
        """
        seen, number = self._beside[one], self._numbers[one[0]]
        sides = {*self._splits[number].sides.tolist()} - {MISSING}
        total, both = seen.total(), sum(seen[other, side] for side in sides)

        def keeps_away(side: int) -> bool:
            uses = [count for (_, own), count in seen.items() if own == side and count]
            is_bound = len(uses) == 1 and uses[0] >= tuning.FEW_WITNESSES
            luck = len(sides) * comb(total - sum(uses), both) / comb(total, both)
            return not seen[other, side] and ((is_bound and both > 0) or luck < tuning.SOMETIMES)

        barred = {s for s in sides if self._splits[number].value(s).islower() and keeps_away(s)}
        return {number: frozenset(sides - barred)} if barred else {}

    def _places(self, forms: Forms) -> Iterator[tuple[int, Place]]:
        words = self._tagger.words
        padded = [EDGE, *forms, EDGE]
        for at, form in enumerate(forms):
            for tag in (each for each in printed(form) if each in self._numbers):
                for step in (-1, 1):
                    word = padded[at + 1 + step]
                    # `there will be` takes what `it will be` does not.
                    opening = dropwhile(words("auxiliaries").__contains__, padded[at::-1])
                    if step < 0 and (subject := next(opening)) in words("existentials"):
                        word = f"{subject} {word}"
                    is_dated = word in words("day_prepositions")
                    yield at, (tag, step, min(words("period_prepositions")) if is_dated else word)

    def _suited_to(self, place: Place) -> Limits:
        tag, _, word = place
        seen, every = self._seen[place], self._printed[tag]
        split, sorts = self._splits[self._numbers[tag]], {self._sort(tag, each) for each in seen}

        sides = {*split.sides.tolist()} - {MISSING}
        is_wide = len(seen) >= tuning.MOSTLY * len(split.tests)
        # No word class tells which names are like one that writers reword.
        is_closed = any(self._sort(tag, side)[-1] for side in sides) and not is_wide

        def suits(side: int) -> bool:
            value, is_akin = split.value(side), self._sort(tag, side) in sorts
            if value.islower():
                is_due = every[side] * seen.total() >= tuning.EXPECTED * every.total()
                is_like = is_wide or any(self._is_like(tag, side, other) for other in seen)
                return is_akin and is_like and not is_due
            if value[:1].isupper():
                return is_akin and not is_closed
            is_plural = value == "1" and word.rpartition(" ")[2] in self._tagger.words(
                "plural_verbs"
            )
            return (is_akin and not is_plural) or (not value and is_wide)

        suited = frozenset(side for side in sides if side in seen or suits(side))
        return {self._numbers[tag]: suited} if seen and suited != sides else {}

    def _is_like(self, tag: str, side: int, other: int) -> bool:
        """Whether two common words are of one sort, and have much the same neighbours."""
        places = [seen for place, seen in self._seen.items() if place[0] == tag]
        ours, theirs = ([seen[each] for seen in places] for each in (side, other))
        shared = sum(a * b for a, b in zip(ours, theirs, strict=True))
        is_near = shared >= tuning.MUCH_ALIKE * hypot(*ours) * hypot(*theirs)
        return is_near and self._sort(tag, side) == self._sort(tag, other)

    def _sort(self, tag: str, side: int) -> tuple[str, bool, bool]:
        """A common word's part of speech; whether writers often put `a` before the value alone; and
        whether they often have other words for it."""
        value, uses = self._splits[self._numbers[tag]].value(side), self._printed[tag][side]
        parts = (each for each in _SORTS if self._tagger.is_of_kind(value, each))
        often, other = (
            max(tuning.LEAST_RECURRENCE, tuning.SOMETIMES * uses),
            self._reworded[tag][side],
        )
        is_reworded = other >= often or (not uses and self._held[tag][side] >= often)
        is_reworded &= value != "1"
        return next(parts, "") * value.islower(), self._counted[tag][side] >= often, is_reworded
