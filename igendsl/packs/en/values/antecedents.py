"""When a reader would take `it` for the thing that ended the sentence before."""

from __future__ import annotations

import re
from functools import lru_cache

from igendsl.packs.en.values import kinds
from igendsl.packs.en.values.slots import slot_at
from igendsl.packs.en.values.sorts import is_role_noun
from igendsl.packs.en.values.vocabulary import LONGEST, REMEMBERED
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Place

_WHEREABOUTS = re.compile(r"(?:is|was) (?:in|located|based|situated)\b|(?:country|location)\b")


@lru_cache(REMEMBERED)
def is_rival(text: str, place: Place, following: str, is_owner: bool, pack: Pack) -> bool:
    """Whether the words after the pronoun could as well be said of the value.

    A name that a label has just introduced draws a subject to itself: `its ground is Orn Park.
    It has 900 members`. An agent draws words of place: `is run by Orn Ltd. It is in Ely`.
    """
    is_placed = place.before.endswith(" by") and _WHEREABOUTS.match(following) is not None
    is_label = place.before.rpartition(" ")[2] in pack.word_class("copulas") and not is_owner
    if place.after or not (is_placed or is_label) or not text[:1].isupper():
        return False
    slot = slot_at(place, pack)
    if len(text) > LONGEST or slot.is_title or slot.classes or not kinds.is_name(text, pack):
        return False
    if kinds.is_site_name(text, pack) or kinds.is_place_name(text, pack):
        return True
    if is_label:
        return not any(map(is_role_noun, (slot.topic, *slot.before[-2:-1])))
    return "&" in text or pack.hooks.person(text, place) is None
