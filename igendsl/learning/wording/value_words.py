"""A verb that writers use only for values with certain words: `attended` for a `College`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.wording.marks import Mark, MarkedText, word_at
from igendsl.text.tokens import words

_SHORTEST, _REACH = 4, 4


class _Printing(NamedTuple):
    patterns: frozenset[str]
    before: frozenset[str]
    value: str


class ValueWords:
    """Knows the words before each value that the texts of flat records print."""

    def __init__(self, texts: Iterable[MarkedText]) -> None:
        self._printings: dict[str, list[_Printing]] = defaultdict(list)
        self.patterns = cache(self._patterns)
        self.barred = cache(self._barred)
        fitting = cache(_fitting)
        for text in texts:
            for sentence in text.sentences:
                for at, mark in enumerate(sentence):
                    if isinstance(mark, Mark) and len(mark.tags) == 1 and mark.entity is None:
                        near = (word_at(sentence, at - n - 1) for n in range(_REACH))
                        before = frozenset(takewhile(bool, near))
                        self._printings[key(mark.tags[0].name)].append(
                            _Printing(fitting(mark.facts[0].text), before, mark.facts[0].text)
                        )

    def _patterns(self, tag: str, verb: str) -> tuple[str, ...]:
        """Patterns for the values that have the verb, if many others hardly ever do; else none."""
        every = rest = self._printings[tag]
        chosen: list[str] = []
        while len(chosen) < tuning.MOST_PATTERNS and len(every) >= tuning.VALUES_FOR_PATTERNS:
            used = [each for each in rest if verb in each.before]
            having = Counter(pattern for each in rest for pattern in each.patterns)
            using = Counter(pattern for each in used for pattern in each.patterns)
            holders = Counter(p for p, _ in {(p, e.value) for e in used for p in e.patterns})
            telling = [
                pattern
                for pattern, count in sorted(using.items())
                if holders[pattern] >= 2 * tuning.LEAST_SUBJECTS
                and count * len(rest) >= tuning.PATTERN_LIFT * len(used) * having[pattern]
            ]
            if not telling:
                break
            chosen.append(max(telling, key=using.__getitem__))
            rest = [each for each in rest if chosen[-1] not in each.patterns]
        missed = sum(verb in each.before for each in rest)
        hits = sum(verb in each.before for each in every) - missed
        is_rare = missed * (len(every) - len(rest)) < tuning.AVOIDED * hits * len(rest)
        is_needed = len(rest) > tuning.SOMETIMES * len(every)
        return tuple(sorted(chosen)) if is_rare and is_needed and hits > missed else ()

    def _barred(self, tag: str, verb: str) -> tuple[str, ...]:
        """Patterns for the values that hardly ever have the verb, though many were due to."""
        rest, chosen = self._printings[tag], list[str]()
        while len(chosen) < 2 * tuning.MOST_PATTERNS and rest:
            rate = sum(verb in each.before for each in rest) / len(rest)
            having = Counter(p for p, _ in {(p, e.value) for e in rest for p in e.patterns})
            using = Counter(p for each in rest if verb in each.before for p in each.patterns)
            least = tuning.EXPECTED if chosen[1:] else tuning.SURELY_EXPECTED
            avoided = [
                pattern
                for pattern, count in sorted(having.items())
                if rate * count >= least and using[pattern] < tuning.AVOIDED * rate * count
            ]
            if not avoided:
                break
            chosen.append(max(avoided, key=having.__getitem__))
            rest = [each for each in rest if chosen[-1] not in each.patterns]
        return tuple(sorted(chosen))


def _fitting(value: str) -> frozenset[str]:
    """A pattern for each long word of the value, and one for a short first word."""
    long = (f"*{each}*" for each in words(fold(value)) if each[_SHORTEST - 1 :].isalpha())
    first = (f"{each} *" for each in fold(value).split()[:1] if len(each) <= _SHORTEST + 1)
    return frozenset((*long, *first))
