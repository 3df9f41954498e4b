"""Which topic's library suits a table."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl import packs
from igendsl.drafting import contents, naming, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    ANIMALS,
    EVENTS,
    HAPPENINGS,
    ORGANISATIONS,
    PEOPLE,
    PLACES,
    PRODUCTS,
    RECORDS,
    TOPICS,
    WORKS,
    listing,
    topic_of,
    words,
)
from igendsl.packs.en.values.headings import senses

_NOUN_WEIGHT, LEAST_SIGNS = 4, 2
_FEW = 0.25
_TOPICS = {
    senses.SITE: PLACES,
    senses.CREATURE: ANIMALS,
    senses.DOCUMENT: RECORDS,
    senses.OCCASION: EVENTS,
}


def of_noun(noun: str) -> str | None:
    """The topic that lists the noun, or else that of its sense."""
    return topic_of(noun) or _TOPICS.get(_sense(noun))


def likeliest(
    noun: str, title: Sequence[str], columns: Sequence[Column], names: Sequence[Column]
) -> str | None:
    """Only names that are people's, or a heading that says so, make the rows people."""
    called = topic_of(noun)
    if not names:
        return of_noun(noun)
    scores = dict.fromkeys((*TOPICS, *HAPPENINGS), 0)
    hints = list(map(row_nouns.noun_of, set(title)))
    signs = [listing("signs", each.name) for each in columns if each is not names[0]]
    for topics in (*signs, *(listing("nouns", each) for each in hints)):
        scores.update({each: scores[each] + 1 for each in topics})
    is_kept = any(each.name in words("lineages") for each in columns)
    is_pet = not naming.is_headed(names) and not contents.has_full_names(names[0])
    is_kept = is_kept or (is_pet and len(names) == 1 and any(map(_is_creature, hints)))
    is_titled = names[0].name in ("title", "headline")
    is_animal = is_kept or scores[ANIMALS] >= LEAST_SIGNS
    is_headed = bool(naming.called(names))
    may_be_people = called in (PEOPLE, None) or not is_headed
    may_be_people = may_be_people and not (
        is_headed and called is None and _sense(noun) not in ("", senses.ROLE)
    )
    may_be_people = may_be_people and names[0].share(contents.is_no_person) < _FEW
    if (
        naming.is_personal(names)
        and may_be_people
        and not (is_titled or is_animal or called == WORKS)
    ):
        return PEOPLE
    is_firm = contents.has_firm_names(names[0])
    if is_firm and (noun in words("parties") or (called == PEOPLE and is_headed)):
        return ORGANISATIONS
    is_said = PEOPLE in listing("nouns", noun) or (
        is_headed and (names[0].share(contents.is_personal_name) > 0 or _has_sign(signs))
    )
    is_said = is_said and not (noun in words("parties") and names[0].share(contents.is_no_person))
    if is_kept or is_titled or not (is_said or (scores[PEOPLE] >= LEAST_SIGNS and not is_firm)):
        scores[PEOPLE] = 0
        called = None if called == PEOPLE else called
    scores[ANIMALS] += is_kept
    scores[PRODUCTS] += LEAST_SIGNS * (len(names) > 1 and names[-1].name.startswith("model"))
    scores[PLACES] += LEAST_SIGNS * (called is None and _sense(noun) == senses.SITE)
    scores[ANIMALS] += LEAST_SIGNS * (called is None and _sense(noun) == senses.CREATURE)
    scores[RECORDS] = 0
    if is_headed and called is None and _sense(noun) not in ("", senses.OCCASION):
        scores[EVENTS] = 0
    called = None if called == RECORDS and noun not in words("titled_records") else called
    if called is not None:
        scores[called] += _NOUN_WEIGHT
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= LEAST_SIGNS else None


def _is_creature(noun: str) -> bool:
    return topic_of(noun) == ANIMALS or _sense(noun) == senses.CREATURE


def _has_sign(signs: Sequence[Sequence[str]]) -> bool:
    return any(PEOPLE in each for each in signs)


def _sense(noun: str) -> str:
    return senses.of_noun(noun, packs.load())
