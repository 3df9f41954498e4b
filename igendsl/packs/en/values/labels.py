"""A value after words that only name its attribute: `her coach was`, `her allegiance is`."""

from __future__ import annotations

import re

from igendsl.packs.en.values import jottings, kinds, marks, nouns, verbs
from igendsl.packs.en.values.slots import Slot
from igendsl.packs.en.values.sorts import Sort, is_record, sort_of
from igendsl.packs.en.values.verbs import Opening
from igendsl.packs.en.values.vocabulary import table, words
from igendsl.packs.lexicon import NOUN
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Phrase, Place

_LAST_WORD = 1
"""Words are hidden whole, so this hides one whose form only the sentence decides."""

_RUNNING = re.compile(r"\w+(?: [a-z]+)* (?:is|are|was|were|has|had)(?: [a-z]+){3}")
_NAMED = (Sort.NAME, Sort.BODY)


def suit(phrase: Phrase, place: Place, slot: Slot, parts: list[str], pack: Pack) -> None:
    """Make the label plural before several items, and add any word that links it to them."""
    if slot.last in ("is", "was"):
        phrase.lead = _link(parts[::2], slot, pack) or phrase.lead
    if place.is_listed and _is_counted(slot.topic, pack):
        phrase.plural_label = slot.topic
    elif {*map(str.strip, parts[1::2])} - {"&"} and _is_counted(slot.topic, pack):
        sorts = {sort_of(each, pack) for each in parts[::2]}
        is_series = any(each[0] in ",;" for each in parts[1::2])
        are_things = not any(kinds.is_adjective(each, pack) for each in parts[::2])
        if are_things and Sort.VERBAL not in sorts and (is_series or sorts <= {*_NAMED}):
            phrase.plural_label = slot.topic


def _link(items: list[str], slot: Slot, pack: Pack) -> str:
    """`her allegiance was` to a country, `her education was` at a school or in a subject."""
    first = items[0]
    if slot.topic in words("feats") and is_record(first, pack):
        return "as"
    if first.partition(" ")[0].lower() in pack.word_class("prepositions"):
        return ""
    sorts = {sort_of(each, pack) for each in items}
    for link in table("label_links").get(slot.topic, ()):
        if link == "to":
            is_qualified = first.partition(" ")[0] in pack.word_class("adverbs")
            is_linked = not (
                Sort.VERBAL in sorts or is_qualified or kinds.is_adjective(first, pack)
            )
        elif link == "in":
            is_linked = all(jottings.is_subject(each, pack) for each in items)
        else:
            is_linked = sort_of(first, pack) is Sort.BODY and sorts <= {*_NAMED, Sort.PLACE}
        if is_linked:
            return link
    return ""


def _is_counted(noun: str, pack: Pack) -> bool:
    is_listed = any(noun in words(each) for each in ("person", "bodies", "aliases", "counted"))
    return is_listed or (
        nouns.has_part(noun, NOUN, pack) and not nouns.may_be_uncounted(noun, pack)
    )


def quote_remark(phrase: Phrase, place: Place, slot: Slot, pack: Pack) -> bool:
    """Quote a clause, a verb phrase or jottings after a label: `her fate is given as "she fled"`.

    A clause is quoted after `known for` too.
    """
    text = phrase.text
    is_vague = slot.is_label and text.lower() in words("vague_counts")
    if place.is_listed or not (is_vague or " " in text) or not slot.is_open:
        return False
    is_jotted = slot.is_label and not slot.is_title and jottings.is_unreadable(text, pack)
    if not (is_vague or is_jotted or _is_remark(text, slot, pack)):
        return False
    phrase.text, phrase.quoted, phrase.article = marks.without_stop(text, pack), True, ""
    phrase.lead, phrase.hides_before = "given as" if slot.is_label else "the following:", 0
    if slot.last in words("including"):
        phrase.hides_before = _LAST_WORD
        phrase.lead = "is given as" if slot.last.endswith("s") else "are given as"
    return True


def _is_remark(text: str, slot: Slot, pack: Pack) -> bool:
    if text.istitle() or len(text) > kinds.LONGEST:
        return not text.istitle()
    is_running = text[0].islower() or not slot.is_title or kinds.is_prose(text, pack)
    is_running = is_running or _RUNNING.match(text) is not None
    is_misfit = verbs.is_remark if slot.is_label else verbs.is_clause
    found = verbs.opening(text, pack)
    is_verb = found is Opening.PRESENT or (
        slot.is_label and found is not Opening.NONE and text[0].isupper()
    )
    return is_running and (is_verb or is_misfit(text, pack))
