"""A wording that writers use only for values with certain words: `attended` for a `College`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from igendsl.knowledge.values import fold
from igendsl.learning import tuning
from igendsl.learning.wording.templates import Use
from igendsl.text.tokens import words

_SHORTEST = 4


def value_patterns(own: Sequence[Use], others: Sequence[Use]) -> tuple[str, ...]:
    """Patterns that fit most values of the first uses and few of the others; else none."""
    ours, theirs = (
        [(_patterns(each.tags[0].facts[0].text), each.subject) for each in uses]
        for uses in (own, others)
    )
    chosen: list[str] = []
    rest = ours
    while len(chosen) < tuning.MOST_PATTERNS and len(theirs) >= tuning.VALUES_FOR_PATTERNS:
        counts = Counter(p for patterns, _ in set(rest) for p in patterns)
        barred = Counter(p for patterns, _ in theirs for p in patterns)
        telling = [
            pattern
            for pattern, count in sorted(counts.items())
            if count >= tuning.LEAST_SUBJECTS
            and barred[pattern] / len(theirs) < tuning.AVOIDED * 2 * count / len(ours)
        ]
        if not telling:
            break
        chosen.append(max(telling, key=counts.__getitem__))
        rest = [each for each in rest if chosen[-1] not in each[0]]
    strays = sum(not patterns.isdisjoint(chosen) for patterns, _ in theirs)
    is_usual = len(rest) <= (1 - tuning.MOSTLY) * len(ours)
    return tuple(sorted(chosen)) if is_usual and strays <= tuning.SOMETIMES * len(theirs) else ()


def _patterns(value: str) -> frozenset[str]:
    found = [each for each in words(fold(value)) if each.isalpha()]
    first = [f"{each} *" for each in fold(value).split()[:1] if len(each) <= _SHORTEST + 1]
    return frozenset((*(f"*{each}*" for each in found if len(each) >= _SHORTEST), *first))
