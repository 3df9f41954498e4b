"""A value after words that only name its attribute: `her coach was`, `her allegiance is`."""

from __future__ import annotations

import re

from igendsl.packs.en.values import kinds, marks, nouns, reading, tails
from igendsl.packs.en.values.reading import Item
from igendsl.packs.en.values.slots import Slot
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import LONGEST, table, words
from igendsl.packs.lexicon import NOUN
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Phrase, Place

_LAST_WORD = 1
"""Words are hidden whole, so this hides one whose form only the sentence decides."""

FOLLOWING = "the following:"
_NAMES = ("name", "place", "body", "award", "degree", "role", "winner", "subject", "people")
_SHORT_TITLE = 3
_RUNNING = re.compile(r"\w+(?: [a-z]+)* (?:is|are|was|were|has|had)(?: [a-z]+){3}")
_COUNTED = re.compile(r"(\w+)(?:$|( \(|[,:] ?[^\W\d]| [-–] \D))")
_NAMED = (Sort.NAME, Sort.BODY)
_OF_ANY_LABEL = ("number", "adjective")
_PREDICATES = ("prepositional", "infinitive", "participle", "passive", "past")
"""These may follow `is`, where nothing shows what the attribute holds."""


def suit(phrase: Phrase, place: Place, slot: Slot, parts: list[str], pack: Pack) -> None:
    """Make the label plural before several items, and add any word that links it to them."""
    if slot.last in ("is", "was") and slot.topic in table("label_links"):
        listed = reading.read("".join(parts), reading.wants(slot).expected, pack)
        phrase.lead = _link(listed, slot, pack) or phrase.lead
    if place.is_listed and _is_counted(slot.topic, pack):
        phrase.plural_label = slot.topic
    elif {*map(str.strip, parts[1::2])} - {"&"} and _is_counted(slot.topic, pack):
        sorts = {sort_of(each, pack) for each in parts[::2]}
        is_series = any(each[0] in ",;" for each in parts[1::2])
        qualities = sum(kinds.is_adjective(each, pack) for each in parts[::2])
        are_things = qualities * 2 < len(parts[::2])
        if (
            are_things
            and Sort.VERBAL not in sorts
            and (is_series or are_two_things(parts, pack) or sorts <= {*_NAMED})
        ):
            phrase.plural_label = slot.topic


def are_two_things(parts: list[str], pack: Pack) -> bool:
    """Whether `and` joins two common nouns that have no head in common, and are no set phrase."""
    if len(parts) != 3 or parts[1] != " and " or "".join(parts).lower() in words("pairs"):
        return False
    is_even = (" " in parts[0]) >= (" " in parts[2])
    heads = [nouns.parse(each, pack).head for each in parts[::2]]
    return is_even and all(
        each.islower() and nouns.is_noun(each, pack) and not kinds.is_adjective(each, pack)
        for each in heads
    )


def _link(listed: tuple[Item, ...], slot: Slot, pack: Pack) -> str:
    """`her allegiance was` to a country, `her education was` at a school or in a subject."""
    links = table("label_links").get(slot.topic, ())
    return next((each for each in links if reading.is_taken(listed, f"link {each}", pack)), "")


def _is_counted(noun: str, pack: Pack) -> bool:
    is_listed = any(noun in words(each) for each in ("person", "bodies", "aliases", "counted"))
    return is_listed or (
        nouns.has_part(noun, NOUN, pack) and not nouns.may_be_uncounted(noun, pack)
    )


def as_count(phrase: Phrase, place: Place, slot: Slot, pack: Pack) -> bool:
    """`her children are two in number (Bo, Cy)`, where a count stands for names."""
    found = _COUNTED.match(phrase.text)
    if not (found and slot.is_plural and slot.topic in words("person") and not place.is_later):
        return False
    is_noted = bool(found[2]) or place.is_listed
    if not (is_noted and kinds.is_count(found[1])):
        return False
    text = tails.noted(marks.without_stop(marks.tidied(phrase.text, False), pack), pack)
    link = "in all" if slot.last in words("including") else "in number"
    phrase.text = f"{found[1]} {link}{text.removeprefix(found[1])}"
    return True


def quote_misfit(phrase: Phrase, place: Place, slot: Slot, pack: Pack) -> bool:
    """Quote a value that its label does not take: `her fate is given as "she fled"`.

    Of several values, only that one is quoted. What `known for` does not take is too. A list of
    names needs only a colon.
    """
    text = phrase.text
    if not slot.is_open or not text[0].isprintable() or is_taken(text, place, slot, pack):
        return False
    if slot.is_label and slot.is_plural and not place.is_listed and _are_nouns(text, slot, pack):
        phrase.text = marks.without_stop(marks.tidied(text), pack)
        phrase.lead, phrase.article = FOLLOWING, ""
        return True
    phrase.text, phrase.quoted, phrase.article = marks.for_quoting(text, pack), True, ""
    if place.is_listed:
        return True
    phrase.lead, phrase.hides_before = "given as" if slot.is_label else FOLLOWING, 0
    if slot.last in words("including"):
        phrase.hides_before = _LAST_WORD
        phrase.lead = "is given as" if slot.last.endswith("s") else "are given as"
    return True


def _are_nouns(text: str, slot: Slot, pack: Pack) -> bool:
    """Whether the text is several names, which can stand after a colon as they are."""
    listed = reading.read(text, reading.wants(slot).expected, pack)
    return len(listed) > 1 and all(each.kind in _NAMES for each in listed)


def is_taken(text: str, place: Place, slot: Slot, pack: Pack) -> bool:
    """Whether the value can follow the label, or `known for`, with no quotes."""
    if len(text) > LONGEST:
        return text.istitle()
    if not slot.is_label and " " not in text:
        return True
    if text.lower() in words("vague_counts"):
        return False
    is_piece = place.is_listed and (text.count("(") != text.count(")") or text.count('"') % 2)
    is_subject = text.partition(" ")[0] in pack.word_class("subject_pronouns")
    if is_piece or (place.is_later and tails.is_tail(text, pack) and not is_subject):
        return True
    if slot.is_title and slot.is_label:
        return _is_title(text, slot, pack)
    row, expected = reading.wants(slot)
    if reading.is_surely_taken(text, row):
        return True
    listed = reading.read(text, expected, pack)
    if not slot.is_label:
        return reading.is_taken(listed, row, pack)
    if row in ("education", "allegiance"):
        is_linked = bool(_link(listed, slot, pack))
        bare = _OF_ANY_LABEL if row == "allegiance" or " " not in text else ()
        return is_linked or reading.is_taken(listed, row, pack, bare)
    is_alone = len({each.kind for each in listed}) == 1
    is_copula = slot.last in pack.word_class("copulas")
    also = _OF_ANY_LABEL + (_PREDICATES if is_alone and row == "plain" and is_copula else ())
    also += ("record",) * (slot.topic in words("feats") and slot.last in words("including"))
    return reading.is_taken(listed, row, pack, also if row != "cause" else ())


def is_running_title(text: str, pack: Pack) -> bool:
    """Whether a title is so written that only quotes can show where it ends."""
    closed, parts = pack.word_class("function_words"), text.split()
    is_open = any(each.islower() and each not in closed for each in parts)
    return len(parts) > _SHORT_TITLE and (is_open or "and" in parts or "," in text)


def _is_title(text: str, slot: Slot, pack: Pack) -> bool:
    """Any words may be a title, unless they are plainly a remark on one."""
    if " " not in text or text.istitle():
        return True
    if text.partition(" ")[0].lower() in words("vague_counts") and text[1:].islower():
        return slot.is_plural and text[0].islower()
    if not (text[0].islower() or kinds.is_prose(text, pack) or _RUNNING.match(text)):
        return True
    listed = reading.read(text, reading.wants(slot).expected, pack)
    misfits = ("clause", "active", *["role", "passive", "unread"] * slot.is_plural)
    return not any(each.kind in misfits for each in listed)
