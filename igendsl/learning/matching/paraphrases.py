"""Which of the phrases that go with a value stand in for it.

A t-test finds all that keeps a value company: a state's largest city as well as its name (Duboue
2005, 3.3.1). A wrong alias licenses a wrong sentence, so the default matcher asks for more.
"""

from __future__ import annotations

from collections import Counter, defaultdict

from igendsl.learning.matching.drafts import Concept
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.phrases import (
    BOUNDS,
    LONGEST_PHRASE,
    SUPPORT,
    Counts,
    Found,
    Phrase,
    pieces,
)
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.matching.words import is_number, keys_of

LIFT = 3.0
"""How many times commoner a phrase must be where its value is missing than elsewhere."""

PRECISION = 0.7
"""The share of a phrase's texts that must lack a value that it stands for."""

RAREST, RAREST_FOR_FLAG = 0.02, 0.006
"""The least share of a value's texts that must use a phrase. A yes or no has no other words."""

COVERAGE = 0.2
"""The share of the texts that lack a value which its phrases must account for."""

UNSAID = 0.4
"""The share of an attribute's values that may stay unsaid even with its phrases."""

WHOLE = 0.8
SUPPORT_BESIDE_LITERAL = 5
_DEGREES = {"more", "less", "free", "only"}


def standing_in(counts: Counts, found: Found) -> Found:
    """The phrases that stand where the value is missing, of attributes then mostly said."""
    precise = _precise(counts, found)
    cues: dict[str, set[str]] = defaultdict(set)
    values: dict[str, dict[Phrase, set[str]]] = defaultdict(dict)
    for concept, phrases in precise.items():
        cues[concept[0]].update(phrase[0] for phrase in phrases if len(phrase) == 1)
    for (each, value), texts in counts.holding.items():
        if each in cues and len(texts) >= SUPPORT and not is_flag(value):
            whole = tuple(keys_of(value)[: LONGEST_PHRASE + 1])
            for piece in (whole, *(p for p in pieces(whole) if not is_number(p[0]))):
                values[each].setdefault(piece, set()).add(value)
    kept: Found = {}
    for concept, phrases in precise.items():
        tight = {
            phrase: texts
            for phrase, texts in phrases.items()
            if _is_common(counts, concept, texts)
            and not _is_padded(counts, phrase, phrases, cues[concept[0]])
            and not _is_fragment(phrase, concept)
            and not _is_borrowed(counts, concept, phrase, texts)
            and not _is_rival(phrase, concept, values[concept[0]], counts.drafts[0].language)
        }
        if len(set[int]().union(*tight.values())) >= COVERAGE * len(counts.lacking[concept]):
            kept[concept] = _needed(_whole_phrases(tight))
    return _of_said_attributes(counts, kept)


def _precise(counts: Counts, found: Found) -> Found:
    """The phrases that are mostly where this value, or one that shares the phrase, is unsaid."""
    users: dict[Phrase, list[Concept]] = defaultdict(list)
    for concept, phrases in found.items():
        for phrase in phrases:
            users[phrase].append(concept)
    precise: Found = defaultdict(dict)
    for phrase, concepts in users.items():
        for concept in (each for each in concepts if not _is_bare_number(phrase, each)):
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


def _is_bare_number(phrase: Phrase, concept: Concept) -> bool:
    """Whether the phrase has the number of `under 20` and no bound, or only one end of `20-30`."""
    own, bounds = keys_of(concept[1]), BOUNDS | {"than"}
    numbers = {word for word in own if is_number(word)}
    if numbers.isdisjoint(phrase):
        return False
    if not bounds.isdisjoint(own):
        return bounds.isdisjoint(phrase)
    return not any(map(str.isalpha, own)) and not numbers.issubset(phrase)


def _of_said_attributes(counts: Counts, found: Found) -> Found:
    """Drop the attributes that stay unsaid even so: their phrases are only things that go along."""
    unsaid: Counter[str] = Counter()
    held: Counter[str] = Counter()
    for concept, texts in counts.holding.items():
        held[concept[0]] += len(texts)
        lacking = counts.lacking.get(concept, set())
        unsaid[concept[0]] += len(lacking.difference(*found.get(concept, {}).values()))
    return {c: phrases for c, phrases in found.items() if unsaid[c[0]] <= UNSAID * held[c[0]]}


def _is_common(counts: Counts, concept: Concept, texts: set[int]) -> bool:
    """Whether enough texts use the phrase; more records must, if most have the value itself."""
    holding = len(counts.holding[concept])
    if (
        2 * len(counts.lacking[concept]) < holding
        and counts.records(texts) < SUPPORT_BESIDE_LITERAL
    ):
        return False
    return len(texts) >= holding * (RAREST_FOR_FLAG if is_flag(concept[1]) else RAREST)


def _substitutes(counts: Counts, concept: Concept, phrase: Phrase) -> bool:
    """Whether the phrase is much rarer in the texts that have the value itself."""
    having, lacking = counts.having[phrase], counts.lacking[concept]
    instead = len(having & lacking)
    beside = len(having & counts.holding[concept]) - instead
    return beside * len(lacking) * LIFT <= instead * (len(counts.holding[concept]) - len(lacking))


def _is_generic(counts: Counts, kin: list[Concept], concept: Concept) -> bool:
    """Whether the phrase goes with every value of the attribute, and so says none of them.

    Of an inner frame's attribute with one value, it says only that the frame is there.
    """
    values = [each for each in kin if each[0] == concept[0]]
    holding = set[int]().union(*(counts.holding[each] for each in values))
    is_doubted = len(values) > 1 or "." in concept[0]
    return is_doubted and len(holding) > 0.8 * len(counts.with_class[concept[0]])


def _is_padded(
    counts: Counts, phrase: Phrase, precise: dict[Phrase, set[int]], cues: set[str]
) -> bool:
    """Whether the phrase has words that are not about the attribute, and could do without them."""
    language = counts.drafts[0].language
    if (
        language.is_negator(phrase[0])
        and cues
        and cues.isdisjoint(phrase)
        and (phrase[-1],) not in precise
    ):
        return True
    text = min(precise[phrase])
    first, words = counts.phrases[text][phrase], counts.drafts[text].words
    loose = {
        word
        for index, word in enumerate(phrase, first)
        if not (word in cues or word in language.small_words or language.is_negator(word))
        if not (index > 0 and words.is_capitalised(index))
        if len(precise[phrase]) < WHOLE * len(counts.having.get((word,), counts.drafts))
    }
    return any(piece in precise and loose.difference(piece) for piece in pieces(phrase))


def _is_fragment(phrase: Phrase, concept: Concept) -> bool:
    """Whether the phrase is one word of the value: a partial match, and no way to say it."""
    return len(phrase) == 1 and phrase[0].isalpha() and phrase[0] in keys_of(concept[1])


def _is_borrowed(counts: Counts, concept: Concept, phrase: Phrase, texts: set[int]) -> bool:
    """Whether the phrase mostly comes from another value of the same record."""
    words = f" {' '.join(phrase)} "
    some = sorted(texts)[:20]
    borrowed = sum(
        any(t.folded != concept[1] and words in f" {' '.join(keys_of(t.value))} " for t in targets)
        for targets in (counts.drafts[text].targets for text in some)
    )
    return borrowed > len(some) / 2


def _is_rival(
    phrase: Phrase, concept: Concept, values: dict[Phrase, set[str]], language: Language
) -> bool:
    """Whether the phrase is empty, or has another number or value, which is a writer's slip."""
    if len(phrase) == 1 and (is_flag(phrase[0]) or phrase[0] in language.idle_words | _DEGREES):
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
        for longer in [[t for other, t in phrases.items() if phrase in pieces(other)]]
        if len(texts.difference(*longer)) >= (1 - WHOLE) * len(texts)
    }
