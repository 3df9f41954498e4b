"""Dictionary induction by sampled t-tests (Duboue 2005, 3.3.1 and figure 3.5).

The thesis tests single words and admits that it over-generates. A wrong alias here licenses a wrong
sentence, so phrases of several words are tested too, and `strict` induction asks more than a
significant difference: a phrase must stand in for the value, and not merely keep it company.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

from igendsl.learning.matching.dictionary import negator_before
from igendsl.learning.matching.drafts import Concept, Draft, digest
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.matching.words import FUNCTION_WORDS, is_negator, is_number, keys_of
from igendsl.realizing.finishing.english import ADVERBS, AUXILIARIES, CLOSED_CLASS

SUPPORT = 3
"""The distinct records that must hold a concept, and a phrase, before either is written down."""

SAMPLE_SIZE = 5
THESIS_T_TEST, STRICT_T_TEST = (100, 9.9), (1000, 4.0)
"""The number of samples, and the least t. More samples let rarer wordings show."""

CHANCE = 0.05
LONGEST_PHRASE = 4
MOST_TEXTS = 20_000
MOST_PHRASES = 24
LIFT = 3.0
PRECISION = 0.7
COVERAGE = 0.2
WHOLE = 0.8
RAREST, RAREST_FOR_FLAG = 0.02, 0.006
NEEDED = 0.4

_SAYS_NOTHING_ALONE = CLOSED_CLASS | ADVERBS | {"more", "less", "free", "only"}

Phrase = tuple[str, ...]


class Entry(NamedTuple):
    """A phrase for a concept, as most texts spell it, and how many texts it is in."""

    concept: Concept
    phrase: str
    texts: int


@dataclass(slots=True)
class _Counts:
    """Sets of texts, by their place in the sample."""

    drafts: Sequence[Draft]
    phrases: list[dict[Phrase, int]] = field(default_factory=list)
    having: dict[Phrase, set[int]] = field(default_factory=dict)
    holding: dict[Concept, set[int]] = field(default_factory=lambda: defaultdict(set))
    lacking: dict[Concept, set[int]] = field(default_factory=lambda: defaultdict(set))
    with_class: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    def records(self, texts: set[int]) -> int:
        return len({self.drafts[text].identity for text in texts})


def induce(drafts: Sequence[Draft], strict: bool) -> list[Entry]:
    """The phrases that go with concepts in the texts that have no match for them yet."""
    counts = _count(drafts[:MOST_TEXTS], LONGEST_PHRASE if strict else 1)
    found = {
        concept: phrases
        for concept, texts in sorted(counts.lacking.items())
        if len(texts) >= SUPPORT and counts.records(texts) >= SUPPORT
        if (phrases := _significant(counts, concept, strict))
    }
    if strict:
        found = _standing_in(counts, found)
    rare = _rare_values(drafts)
    return [
        Entry(concept, _spelling(counts, phrase, texts), len(texts))
        for concept, phrases in found.items()
        for phrase, texts in _commonest([p for p in phrases.items() if not _holds(p[0], rare)])
    ]


def _commonest(phrases: list[tuple[Phrase, set[int]]]) -> list[tuple[Phrase, set[int]]]:
    return sorted(phrases, key=lambda each: (-len(each[1]), each[0]))[:MOST_PHRASES]


def _count(drafts: Sequence[Draft], longest: int) -> _Counts:
    counts = _Counts(drafts)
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
    negates = any(map(is_negator, keys))
    for start, stop in draft.free_runs():
        for first in range(start, stop):
            if keys[first] in FUNCTION_WORDS or (
                negates and negator_before(draft, first) is not None
            ):
                continue
            is_negation = negates and is_negator(keys[first])
            if not is_negation:
                yield (keys[first],), first
            for last in range(first + 1, min(stop, first + longest + is_negation)):
                if not words.is_run_on(last) or (negates and is_negator(keys[last])):
                    break
                if keys[last] in AUXILIARIES:
                    break
                if keys[last] not in FUNCTION_WORDS:
                    yield tuple(keys[first : last + 1]), first


def _significant(counts: _Counts, concept: Concept, strict: bool) -> dict[Phrase, set[int]]:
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


Found = dict[Concept, dict[Phrase, set[int]]]


def _standing_in(counts: _Counts, found: Found) -> Found:
    """The phrases that stand where the value is missing, of attributes then mostly said."""
    precise = _precise(counts, found)
    cues: dict[str, set[str]] = defaultdict(set)
    values: dict[str, dict[Phrase, set[str]]] = defaultdict(dict)
    for concept, phrases in precise.items():
        cues[concept[0]].update(phrase[0] for phrase in phrases if len(phrase) == 1)
    for (each, value), texts in counts.holding.items():
        if each in cues and len(texts) >= SUPPORT and not is_flag(value):
            whole = tuple(keys_of(value)[: LONGEST_PHRASE + 1])
            for piece in (whole, *(p for p in _pieces(whole) if not is_number(p[0]))):
                values[each].setdefault(piece, set()).add(value)
    kept: Found = {}
    for concept, phrases in precise.items():
        least = len(counts.holding[concept]) * (RAREST_FOR_FLAG if is_flag(concept[1]) else RAREST)
        tight = {
            phrase: texts
            for phrase, texts in phrases.items()
            if len(texts) >= least
            and not _is_padded(phrase, phrases, cues[concept[0]])
            and not _is_borrowed(counts, concept, phrase, texts)
            and not _is_rival(phrase, concept, values[concept[0]])
        }
        if len(set[int]().union(*tight.values())) >= COVERAGE * len(counts.lacking[concept]):
            kept[concept] = _needed(_whole_phrases(tight))
    return _of_said_attributes(counts, kept)


def _precise(counts: _Counts, found: Found) -> Found:
    """The phrases that are mostly where this value, or one that shares the phrase, is unsaid."""
    users: dict[Phrase, list[Concept]] = defaultdict(list)
    for concept, phrases in found.items():
        for phrase in phrases:
            users[phrase].append(concept)
    precise: Found = defaultdict(dict)
    for phrase, concepts in users.items():
        for concept in concepts:
            kin = [each for each in concepts if each[0] == concept[0] or each[1] == concept[1]]
            explained = set[int]().union(*(found[each][phrase] for each in kin))
            is_precise = len(explained) >= PRECISION * len(counts.having[phrase])
            if (
                is_precise
                and _substitutes(counts, concept, phrase)
                and not _is_generic(counts, kin, concept)
            ):
                precise[concept][phrase] = found[concept][phrase]
    return precise


def _of_said_attributes(counts: _Counts, found: Found) -> Found:
    """Drop the attributes that stay unsaid even so: their phrases are only things that go along."""
    unsaid: Counter[str] = Counter()
    held: Counter[str] = Counter()
    for concept, texts in counts.holding.items():
        held[concept[0]] += len(texts)
        lacking = counts.lacking.get(concept, set())
        unsaid[concept[0]] += len(lacking.difference(*found.get(concept, {}).values()))
    return {c: phrases for c, phrases in found.items() if unsaid[c[0]] <= NEEDED * held[c[0]]}


def _substitutes(counts: _Counts, concept: Concept, phrase: Phrase) -> bool:
    """Whether the phrase is much rarer in the texts that have the value itself."""
    having, lacking = counts.having[phrase], counts.lacking[concept]
    instead = len(having & lacking)
    beside = len(having & counts.holding[concept]) - instead
    return beside * len(lacking) * LIFT <= instead * (len(counts.holding[concept]) - len(lacking))


def _is_generic(counts: _Counts, kin: list[Concept], concept: Concept) -> bool:
    """Whether the phrase goes with every value of the attribute, and so says none of them.

    Of an inner frame's attribute with one value, it says only that the frame is there.
    """
    values = [each for each in kin if each[0] == concept[0]]
    holding = set[int]().union(*(counts.holding[each] for each in values))
    is_doubted = len(values) > 1 or "." in concept[0]
    return is_doubted and len(holding) > 0.8 * len(counts.with_class[concept[0]])


def _is_padded(phrase: Phrase, precise: dict[Phrase, set[int]], cues: set[str]) -> bool:
    """Whether the phrase has words that are not about the attribute, and could do without them."""
    if is_negator(phrase[0]) and cues and cues.isdisjoint(phrase) and (phrase[-1],) not in precise:
        return True
    return any(
        piece in precise
        and any(
            word not in cues and word not in FUNCTION_WORDS and not is_negator(word)
            for word in phrase
            if word not in piece
        )
        and len(precise[phrase]) < WHOLE * len(precise[piece])
        for piece in _pieces(phrase)
    )


def _is_borrowed(counts: _Counts, concept: Concept, phrase: Phrase, texts: set[int]) -> bool:
    """Whether the phrase mostly comes from another value of the same record."""
    words = f" {' '.join(phrase)} "
    some = sorted(texts)[:20]
    borrowed = sum(
        any(t.folded != concept[1] and words in f" {' '.join(keys_of(t.value))} " for t in targets)
        for targets in (counts.drafts[text].targets for text in some)
    )
    return borrowed > len(some) / 2


def _is_rival(phrase: Phrase, concept: Concept, values: dict[Phrase, set[str]]) -> bool:
    """Whether the phrase is empty, or has another number or value, which is a writer's slip."""
    if len(phrase) == 1 and (is_flag(phrase[0]) or phrase[0] in _SAYS_NOTHING_ALONE):
        return True
    own = set(filter(is_number, keys_of(concept[1])))
    if own and not own.issuperset(word for word in phrase if is_number(word)):
        return True
    return phrase in values and concept[1] not in values[phrase]


def _needed(phrases: dict[Phrase, set[int]]) -> dict[Phrase, set[int]]:
    """Drop each phrase that mostly stands beside a commoner one."""
    covered: set[int] = set()
    needed = {}
    for phrase, texts in sorted(phrases.items(), key=lambda p: (-len(p[1]), -len(p[0]), p[0])):
        if len(texts - covered) >= max(SUPPORT, len(texts) / 2):
            needed[phrase] = texts
            covered |= texts
    return needed


def _whole_phrases(phrases: dict[Phrase, set[int]]) -> dict[Phrase, set[int]]:
    """Drop each phrase that is nearly always a piece of a longer one."""
    return {
        phrase: texts
        for phrase, texts in phrases.items()
        for longer in [[t for other, t in phrases.items() if phrase in _pieces(other)]]
        if len(texts.difference(*longer)) >= (1 - WHOLE) * len(texts)
    }


def _pieces(phrase: Phrase) -> list[Phrase]:
    size = len(phrase)
    return [phrase[a:b] for a in range(size) for b in range(a + 1, size + 1) if b - a < size]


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
    return phrase in values or not values.isdisjoint(_pieces(phrase))


def _spelling(counts: _Counts, phrase: Phrase, texts: set[int]) -> str:
    spellings: Counter[str] = Counter()
    for text in sorted(texts)[:50]:
        first = counts.phrases[text][phrase]
        spellings[
            " ".join(counts.drafts[text].words.surface(first, first + len(phrase)).split())
        ] += 1
    return spellings.most_common(1)[0][0]
