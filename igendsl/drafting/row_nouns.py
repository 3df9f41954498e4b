"""The noun for what a table's rows are, from its ids, its file's name and its columns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from igendsl import packs
from igendsl.drafting import contents, withholding
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    EVENTS,
    HAPPENINGS,
    ORGANISATIONS,
    PEOPLE,
    RECORDS,
    WORKS,
    listing,
    topic_of,
    words,
)
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.headings import senses, vocabulary
from igendsl.text.identifiers import attribute_words

_NEAR_THE_START, _SHORTEST_STEM = 4, 4
_NO_MOMENTS = ("week", "available", "valid", "birth", "born", "date of birth")
_DOINGS = ("ing", "ral", "sal", "val", "wal", "out")


def noun_of(name: str) -> str:
    """The last word of a heading or a name, in the singular, if it is a noun."""
    pack, last = packs.load(), name.rpartition(" ")[2]
    lemma = last if listing("nouns", last) else vocabulary.singular(last, pack) or last
    is_noun = vocabulary.is_noun(lemma, pack) and lemma not in vocabulary.words("table_words")
    return lemma if is_noun or listing("nouns", lemma) else ""


def title_words(title: str) -> list[str]:
    return re.findall("[a-z]+", attribute_words(title).lower())


def _telling_words(title: str) -> list[str]:
    idle = words("listings") | vocabulary.words("table_words") | words("idle_words")
    return [each for each in title_words(title) if len(each) > 2 and each not in idle]


def titled(title: str) -> str:
    """`hotel`, for `hotels_2024` or `hotel_list`; nothing for `hotel` or `hotel_occupancy`."""
    said = title_words(title)
    if not words("summaries").isdisjoint(said):
        return ""
    kept = _telling_words(title)
    noun = noun_of(kept[-1]) if kept else ""
    is_listed = noun != "".join(kept[-1:]) or not words("listings").isdisjoint(said)
    is_listed = is_listed and (noun not in kept or bool(topic_of(noun)) or _is_counted(noun))
    is_logged = not {"log", "history"}.isdisjoint(said) and topic_of(noun) not in HAPPENINGS
    return noun if is_listed and not is_logged else ""


def _is_counted(noun: str) -> bool:
    """Whether a list can be of such things: `tool_list`, but not `basketball_roster`."""
    pack = packs.load()
    return senses.is_one(noun, pack) and not nouns.is_of(noun, ("sport",), pack)


def doing_of(title: str) -> str:
    """The noun for what is done that ends a title: `trial`, of `crop_trials_2024`; or nothing."""
    pack, idle = (
        packs.load(),
        words("listings") | words("idle_words") | {"data", "records", "sheet"},
    )
    said = [each for each in title_words(title) if len(each) > 2 and each not in idle]
    noun = senses.lemma(said[-1], pack) if said else ""
    is_doing = senses.of_noun(noun, pack) == senses.OCCASION or noun.endswith(("ing", "ings"))
    is_doing = is_doing or (noun.endswith("s") and vocabulary.base(noun, pack) != noun)
    return noun if is_doing and topic_of(noun) in (None, *HAPPENINGS) else ""


def tells_of_another(title: str, noun: str, topic: str | None) -> bool:
    """Whether a file's name has nouns, and none can be the rows' own or name their collection."""
    pack = packs.load()
    said = [each for each in map(noun_of, _telling_words(title)) if each]
    heads = said if said and senses.of_noun(said[-1], pack) == senses.MEASURE else said[-1:]
    is_own = any(_is_alike(each, noun, topic) for each in heads) or noun == "address"
    is_kept = any(each in words("collections") for each in title_words(title))
    if not said or is_own or is_kept:
        return False
    sense = senses.of_noun(said[-1], pack)
    if said[-1] in title_words(title):  # one setting for all rows, as in `cheese_counter`
        is_matter = sense in (senses.DOCUMENT, senses.MEASURE, senses.OCCASION, senses.SORT)
        is_matter = is_matter or (topic == PEOPLE and sense != senses.SITE)
        return is_matter or topic_of(said[-1]) in HAPPENINGS
    if topic is None and sense == senses.of_noun(noun, pack):
        return False  # two words for one thing: `perfumes` and `Fragrance`
    is_thing = sense in (senses.CREATURE, senses.OBJECT, senses.STUFF)
    return sense != senses.SITE and (topic in (PEOPLE, ORGANISATIONS, *HAPPENINGS) or not is_thing)


def _is_alike(word: str, noun: str, topic: str | None) -> bool:
    """Whether a word can stand for the rows: `wildfire` for fires, `customer` for firms."""
    is_party = topic == ORGANISATIONS and word in words("parties")
    is_compound = bool(noun) and word.endswith(noun)
    return is_party or is_compound or (topic is not None and topic_of(word) == topic)


def are_occasions(title: str, columns: Sequence[Column]) -> bool:
    """Whether the title names doings, and a column dates them: `oil_changes` and `Changed`.

    Any date will do if the title's own ending shows a doing, as in `viewings`.
    """
    pack, said = packs.load(), _telling_words(title)
    days = [each for each in columns if _is_day(each)]
    if not said or not days:
        return False
    noun = vocabulary.singular(said[-1], pack) or said[-1].removesuffix("s")
    if not set(listing("nouns", noun)) <= set(HAPPENINGS):
        return False
    is_doing = noun != said[-1] and noun.endswith(_DOINGS)
    verbs = (word for each in days for word in each.name.split() if word.endswith("ed"))
    return is_doing or any(is_cognate(each, noun) for each in verbs)


def is_cognate(verb: str, noun: str) -> bool:
    """Whether a participle and a noun have one root, as `inspected` and `inspection` do."""
    stem = verb[: max(_SHORTEST_STEM, len(verb) - len("ted"))]
    is_alike = len(stem) >= _SHORTEST_STEM and noun.startswith(stem)
    return is_alike or noun == f"{verb.removesuffix('ed')}ing" or verb in listing("cognates", noun)


def is_id(column: Column) -> bool:
    return withholding.reason(column, is_private=False) == withholding.IDENTIFIER


def _thing_of(column: Column) -> str:
    """What an id is of: `order`, for `Order #` and `PO`."""
    thing = " ".join(each for each in column.name.split() if each not in words("id_words"))
    if thing == "cat" or f"{thing}." in column.heading.typed.lower():
        return next(iter(listing("identified", thing)), "")
    noun = next(iter(listing("identified", thing)), "") or noun_of(thing)
    return "" if noun in words("no_things") else noun


def keyed(columns: Sequence[Column], by_title: str) -> str:
    """What the table's first id tells apart: `order`, for `Order #`.

    Only dates may come before it, or a party to a dealing. A dealing has a date or a sum.
    """
    at = next((at for at, each in enumerate(columns[:_NEAR_THE_START]) if is_id(each)), None)
    if at is None or not columns[at].is_unique:
        return ""
    noun = _thing_of(columns[at])
    is_leading = all(map(contents.time_kinds, columns[:at]))
    if not noun:
        is_sure = topic_of(by_title) or not any(map(contents.has_personal_names, columns[: at + 2]))
        return by_title if is_leading and is_sure else ""
    if noun in words("vague_nouns") or noun == "event":
        is_alike = topic_of(by_title) in (None, WORKS, topic_of(noun))
        noun = by_title if by_title and is_alike else noun
    if topic_of(noun) != RECORDS:
        return noun if is_leading else ""
    is_dealt = any(_is_day(each) or contents.is_money(each) for each in columns)
    is_dealt = is_dealt or at == 0
    is_named = any(each.name in words("names") for each in columns[:at])
    return noun if noun == by_title or (not is_named and (is_dealt or not by_title)) else ""


def happening(columns: Sequence[Column], by_title: str) -> str:
    """The noun of rows that are each a dealing or an event, though they have no id.

    A table of figures alone sums such things up, as does one with a row for each month.
    """
    implied = (noun for c in columns[:_NEAR_THE_START] for noun in listing("implied", c.name))
    if noun := next(implied, ""):
        return by_title if topic_of(by_title) == topic_of(noun) else noun
    days = [each for each in columns if _is_day(each) and not each.name.startswith(_NO_MOMENTS)]
    is_told = bool(days) and any(map(contents.is_words, columns)) and by_title != "reading"
    if topic_of(by_title) in (RECORDS, EVENTS) and is_told:
        return by_title
    leads = (each.name.removesuffix(" date") for each in days if each.name.endswith(" date"))
    return next((each for each in leads if each in words("dealings")), "")


def _is_day(column: Column) -> bool:
    return "day" in contents.time_kinds(column)
