"""The values of which no sentence is sure to come out right, whatever its wording.

Fitting does its best with any value: it guesses where the word lists fail, and quotes what is left.
A rule that has the choice can leave such values out.
"""

from __future__ import annotations

import re
from functools import lru_cache

from igendsl.packs.en.values import kinds, labels, reading
from igendsl.packs.en.values.reading import Item
from igendsl.packs.en.values.slots import Slot, slot_at
from igendsl.packs.en.values.sorts import is_role_noun
from igendsl.packs.en.values.vocabulary import REMEMBERED, table, words
from igendsl.packs.items import masked
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Place

_SHORTHAND = re.compile(r" [-–—] |--|[+\\]|[a-z ]/[ a-zA-Z]|\betc\b|\b\d+x|\bx\d")
_MOST_WORDS = 9
"""A longer run of prose in a field has nearly always lost some small word."""


def is_misfit(text: str, attribute: str, pack: Pack) -> bool:
    """Whether the value is blank, in shorthand, or not plainly of a kind for its attribute."""
    if kinds.is_placeholder(text, attribute):
        return True
    place, slot = _usual_place(attribute, pack)
    row, expected = reading.wants(slot)
    is_calling = slot.topic in words("callings")
    is_plain = is_role_noun(text) if is_calling else reading.is_surely_taken(text, row)
    if is_plain and slot.topic not in table("unheld").get(text.lower(), ()):
        return False
    if not any(map(str.isalpha, text)):
        return False
    if row == "title":
        return not labels.is_taken(text, place, slot, pack) or " - " in masked(text)
    listed = reading.read(text, expected, pack)
    if any(_is_rough(each, slot) for each in listed):
        return True
    if row == "deed" and not slot.is_plural and len({each.kind for each in listed}) > 1:
        return True
    if is_calling:
        return not reading.is_taken(listed, "calling", pack, ("unknown",))
    if row == "cause" and len(listed) == 1 and listed[0].kind in ("passive", "participle"):
        return False
    return not (labels.is_taken(text, place, slot, pack) and reading.are_sure(listed, row))


@lru_cache(REMEMBERED)
def _usual_place(attribute: str, pack: Pack) -> tuple[Place, Slot]:
    """After the attribute's own words if they are a verb's, and otherwise after them and `is`."""
    name = pack.attribute_words(attribute).lower() or "value"
    link = " as" if f"{name} as" in table("frames") else "" if name.endswith(" for") else " is"
    place = Place(name + link, attribute=attribute)
    return place, slot_at(place, pack)


def _is_rough(item: Item, slot: Slot) -> bool:
    plain = masked(item.text)
    is_long = sum(each.islower() for each in plain.split()) > _MOST_WORDS
    is_other = slot.topic in table("unheld").get(plain.rpartition(" ")[2].lower(), ())
    return is_long or is_other or _SHORTHAND.search(plain) is not None
