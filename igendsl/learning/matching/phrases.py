"""The phrases of the texts that no match has taken, counted against the concepts of the records."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from igendsl.learning.matching.drafts import Concept, Draft
from igendsl.learning.matching.flags import negator_before
from igendsl.learning.matching.words import is_number

SUPPORT = 3
"""The distinct records that must hold a value, or a phrase, before it is written down."""

LONGEST_PHRASE = 4
CURRENCIES = frozenset("$£€¥")
BOUNDS = frozenset({"over", "under", "above", "below"})
"""The function words that carry enough sense to open a phrase."""

Phrase = tuple[str, ...]
Found = dict[Concept, dict[Phrase, set[int]]]
"""For each concept, its phrases and the texts in which they stand for it."""


@dataclass(slots=True)
class Counts:
    """Sets of texts, each by its place in `drafts`.

    A text is `holding` its record's concepts, `lacking` those that it has no match for, and
    `having` its phrases. `phrases` gives each text's, with their first words.
    """

    drafts: Sequence[Draft]
    phrases: list[dict[Phrase, int]] = field(default_factory=list)
    having: dict[Phrase, set[int]] = field(default_factory=dict)
    holding: dict[Concept, set[int]] = field(default_factory=lambda: defaultdict(set))
    lacking: dict[Concept, set[int]] = field(default_factory=lambda: defaultdict(set))
    with_class: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    def records(self, texts: set[int]) -> int:
        return len({self.drafts[text].identity for text in texts})


def count_phrases(drafts: Sequence[Draft], longest: int) -> Counts:
    """The counts for phrases of up to `longest` words, without those in too few texts."""
    counts = Counts(drafts)
    shared: dict[Phrase, Phrase] = {}
    for place, draft in enumerate(drafts):
        said = {each.target for each in draft.added}
        for target in draft.targets:
            for each in target.classes:
                counts.with_class[each].add(place)
                counts.holding[each, target.folded].add(place)
                if target not in said:
                    counts.lacking[each, target.folded].add(place)
        counts.phrases.append({shared.setdefault(p, p): at for p, at in _phrases(draft, longest)})
    totals = Counter(phrase for phrases in counts.phrases for phrase in phrases)
    for place, phrases in enumerate(counts.phrases):
        counts.phrases[place] = {p: at for p, at in phrases.items() if totals[p] >= SUPPORT}
        for phrase in counts.phrases[place]:
            counts.having.setdefault(phrase, set()).add(place)
    return counts


def _phrases(draft: Draft, longest: int) -> Iterator[tuple[Phrase, int]]:
    """The free phrases that start and end with a content word; a negation stays with its phrase."""
    words, keys = draft.words, draft.words.keys
    small, is_negator = draft.language.small_words, draft.language.is_negator
    negates = any(map(is_negator, keys))
    for start, stop in draft.free_runs():
        for first in range(start, stop):
            is_negated = negates and negator_before(draft, first) is not None
            if is_negated or (keys[first] in small and keys[first] not in BOUNDS):
                continue
            is_negation = negates and is_negator(keys[first])
            is_unit = first > 0 and is_number(keys[first - 1]) and words.is_run_on(first)
            if not (is_negation or is_unit or keys[first] in BOUNDS or keys[first] in CURRENCIES):
                yield (keys[first],), first
            for last in range(first + 1, min(stop, first + longest + is_negation)):
                is_cut = keys[last] in draft.language.auxiliaries or (
                    negates and is_negator(keys[last])
                )
                if is_cut or not words.is_run_on(last):
                    break
                if keys[last] not in small and keys[last] not in CURRENCIES:
                    yield tuple(keys[first : last + 1]), first


def pieces(phrase: Phrase) -> list[Phrase]:
    """Every shorter run of the phrase's words."""
    size = len(phrase)
    return [phrase[a:b] for a in range(size) for b in range(a + 1, size + 1) if b - a < size]
