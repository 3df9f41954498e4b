"""Nouns for what a table's rows may be, and the broad sorts that tell two such nouns apart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from igendsl import packs
from igendsl.drafting import libraries, withholding
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import listing, topic_of, words
from igendsl.packs.en.values.headings import senses, vocabulary

AGENT, SITE, THING, HAPPENING = "agent", "site", "thing", "happening"

_SHORTEST_STEM = 4
_BY_TOPIC: Mapping[str | None, set[str]] = {
    libraries.PEOPLE: {AGENT},
    libraries.ORGANISATIONS: {AGENT},
    libraries.PLACES: {SITE},
    libraries.PRODUCTS: {THING},
    libraries.WORKS: {THING},
    libraries.ANIMALS: {THING},
    **{each: {HAPPENING} for each in libraries.HAPPENINGS},
}
_BY_SENSE = {
    senses.ROLE: {AGENT},
    senses.SITE: {SITE},
    senses.CREATURE: {THING},
    senses.OBJECT: {THING},
    senses.STUFF: {THING},
    senses.DOCUMENT: {HAPPENING},
    senses.OCCASION: {HAPPENING},
}


def noun_of(name: str) -> str:
    """The last word of a heading or a name, in the singular, if it is a noun."""
    pack, last = packs.load(), name.rpartition(" ")[2]
    lemma = last if listing("nouns", last) else vocabulary.singular(last, pack) or last
    is_noun = vocabulary.is_noun(lemma, pack) and lemma not in vocabulary.words("table_words")
    return lemma if is_noun or listing("nouns", lemma) else ""


def sorts_of(noun: str) -> set[str]:
    """Whether it is an agent, a site, a thing or a happening; empty if that is not known."""
    if noun in words("tangible_records"):
        return {THING, HAPPENING}
    known = _BY_TOPIC.get(topic_of(noun))
    return known or _BY_SENSE.get(senses.of_noun(noun, packs.load()), set())


def is_cognate(verb: str, noun: str) -> bool:
    """Whether a participle and a noun have one root, as `inspected` and `inspection` do."""
    stem = verb[: max(_SHORTEST_STEM, len(verb) - len("ted"))]
    is_alike = len(stem) >= _SHORTEST_STEM and noun.startswith(stem)
    return is_alike or noun == f"{verb.removesuffix('ed')}ing" or verb in listing("cognates", noun)


def is_id(column: Column) -> bool:
    return withholding.reason(column, is_private=False) == withholding.IDENTIFIER


def identified_by(column: Column, title: Sequence[str]) -> str:
    """What an id is of: `order`, for `Order #` and `PO`. The title's words settle a doubt."""
    thing = " ".join(each for each in column.name.split() if each not in words("id_words"))
    if f"{thing}s" in title and not noun_of(thing):
        return thing
    if thing and any(each.startswith(thing) and each in words("listings") for each in title):
        return ""
    if thing == "cat" or f"{thing}." in column.heading.typed.lower():
        return next(iter(listing("identified", thing)), "")
    noun = next(iter(listing("identified", thing)), "") or noun_of(thing)
    return "" if noun in words("no_things") else noun
