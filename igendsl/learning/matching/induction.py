"""Dictionary induction by sampled t-tests (Duboue 2005, 3.3.1 and figure 3.5).

The thesis tests single words. `strict` induction tests phrases too, asks that a difference hold for
the number of texts at hand, and keeps only the phrases that stand in for their value.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from igendsl.learning.matching.drafts import Concept, Draft, digest
from igendsl.learning.matching.paraphrases import LIFT, standing_in
from igendsl.learning.matching.phrases import (
    LONGEST_PHRASE,
    SUPPORT,
    Counts,
    Phrase,
    count_phrases,
    pieces,
)
from igendsl.learning.matching.words import keys_of

SAMPLE_SIZE = 5
THESIS_T_TEST, STRICT_T_TEST = (100, 9.9), (1000, 4.0)
"""The number of samples, and the least t. More samples let rarer wordings show."""

CHANCE = 0.05
MOST_TEXTS = 20_000
MOST_PHRASES = 24


class Entry(NamedTuple):
    """A phrase for a concept, as most texts spell it, and how many texts it is in."""

    concept: Concept
    phrase: str
    texts: int


def induce(drafts: Sequence[Draft], strict: bool) -> list[Entry]:
    """The phrases that go with concepts in the texts that have no match for them yet."""
    counts = count_phrases(drafts[:MOST_TEXTS], LONGEST_PHRASE if strict else 1)
    found = {
        concept: phrases
        for concept, texts in sorted(counts.lacking.items())
        if len(texts) >= SUPPORT and counts.records(texts) >= SUPPORT
        if (phrases := _significant(counts, concept, strict))
    }
    if strict:
        found = standing_in(counts, found)
    rare = _rare_values(drafts)
    return [
        Entry(concept, _spelling(counts, phrase, texts), len(texts))
        for concept, phrases in found.items()
        for phrase, texts in _commonest([p for p in phrases.items() if not _holds(p[0], rare)])
    ]


def _commonest(phrases: list[tuple[Phrase, set[int]]]) -> list[tuple[Phrase, set[int]]]:
    return sorted(phrases, key=lambda each: (-len(each[1]), each[0]))[:MOST_PHRASES]


def _significant(counts: Counts, concept: Concept, strict: bool) -> dict[Phrase, set[int]]:
    """The phrases that are commoner where the concept is unsaid than where it does not hold."""
    inside, holding = counts.lacking[concept], counts.holding[concept]
    outside = len(counts.drafts) - len(holding)
    samples, least_t = STRICT_T_TEST if strict else THESIS_T_TEST
    seen: Counter[Phrase] = Counter()
    for text in inside:
        seen.update(counts.phrases[text].keys())
    found = {}
    for phrase, count in seen.items() if outside else ():
        having = counts.having[phrase]
        # This spares the t-test the phrases that are mostly about something else.
        if count < SUPPORT or count * 8 < len(having):
            continue
        elsewhere = len(having) - len(having & holding)
        rates = count / len(inside), elsewhere / outside
        if rates[0] <= LIFT * rates[1] or counts.records(texts := having & inside) < SUPPORT:
            continue
        if strict and g_value(count, len(inside), elsewhere, outside) < 2 * log(len(seen) / CHANCE):
            continue
        if _t_value(*rates, samples, repr((concept, phrase))) > least_t:
            found[phrase] = texts
    return found


def g_value(hits: float, texts: int, other_hits: float, other_texts: int) -> float:
    """Dunning's likelihood ratio. Samples drawn from three texts can look as sure as from 3,000."""

    def likelihood(hits: float, texts: int) -> float:
        return sum(count * log(count / texts) for count in (hits, texts - hits) if count > 0)

    apart = likelihood(hits, texts) + likelihood(other_hits, other_texts)
    return 2 * (apart - likelihood(hits + other_hits, texts + other_texts))


def _t_value(inside: float, outside: float, samples: int, seed: str) -> float:
    """Student's t between the counts of a phrase in samples of five texts from either side.

    The count in a sample drawn with replacement is binomial, so it is drawn as such.
    """
    import numpy as np

    random = np.random.default_rng(digest(seed))
    one, other = (random.binomial(SAMPLE_SIZE, rate, samples) for rate in (inside, outside))
    spread = ((one.var(ddof=1) + other.var(ddof=1)) / samples) ** 0.5
    return float((one.mean() - other.mean()) / max(spread, 1e-9))


def _rare_values(drafts: Sequence[Draft]) -> set[Phrase]:
    """The names and numbers that too few records hold for a learned file to show them."""
    holders: dict[str, set[int]] = defaultdict(set)
    for identity, targets in {draft.identity: draft.targets for draft in drafts}.items():
        for target in targets:
            holders[target.folded].add(identity)
            if target.value.islower() and not any(map(str.isdigit, target.value)):
                holders[target.folded].update(range(-SUPPORT, 0))
    return {tuple(keys_of(value)) for value, records in holders.items() if len(records) < SUPPORT}


def _holds(phrase: Phrase, values: set[Phrase]) -> bool:
    return phrase in values or not values.isdisjoint(pieces(phrase))


def _spelling(counts: Counts, phrase: Phrase, texts: set[int]) -> str:
    spellings: Counter[str] = Counter()
    for text in sorted(texts)[:50]:
        first = counts.phrases[text][phrase]
        written = counts.drafts[text].words.surface(first, first + len(phrase))
        spellings[" ".join(written.split())] += 1
    return spellings.most_common(1)[0][0]
