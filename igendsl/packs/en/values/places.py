"""A value that says where something is: its preposition, and the links between its parts."""

from __future__ import annotations

import re

from igendsl.packs.en.values import names, nouns
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.pack import Pack

_PEAK = re.compile(r"(?:Mount|Mt\.?) [^ ,]+(?: [A-Z][a-z]+)?(?:, (.+))?")
_SITE_AND_PLACE = re.compile(r"([^,(]*\b([a-z]+))(?:,| [-–]) (?=[A-ZÀ-Þ])")
_SUMMIT = re.compile(r"^the |(?: I+V?)?(?:(?:,| \(| in ).*)?$")
_APPOSED = re.compile(r"((?:the )?([a-z]+)) (?=[A-ZÀ-Þ])")


def is_locating(slot: Slot) -> bool:
    """Whether the attribute or the rule's verb shows that the value is a place."""
    is_placed = not words("placing").isdisjoint(slot.before[-2:-1])
    return slot.is_place or is_placed or slot.frame is Frame.BURIAL


def preposition(item: str, slot: Slot, pack: Pack) -> str:
    """The preposition that a place takes instead of the rule's `in`, if any."""
    first, head = item.partition(" ")[0], nouns.parse(item, pack).head
    is_street = head in words("streets") and first[0].isdigit()
    if head.isdigit() and not words("routes").isdisjoint(item.split()[-2:-1]):
        return "on"
    is_venue = head.lower() in words("venues") and item not in words("place")
    if head == "home" or is_street or is_venue:
        return "on" if is_street and first.endswith(("st", "nd", "rd", "th")) else "at"
    if "River" in (head, first) and names.takes_the(item, pack):
        return "on" * ("born" in slot.before or not words("placing").isdisjoint(slot.before))
    is_surface = head in words("surfaces") or (head in ("Face", "Isle") and " of " in item)
    is_surface = is_surface or (head == "Glacier" and first != head) or _is_peak(item)
    is_surface = is_surface or (
        head == "Island" and first != head and item.partition(",")[0] not in words("place")
    )
    is_stood_on = not words("standing").isdisjoint(slot.before) or slot.frame is Frame.BURIAL
    is_stood_on = is_stood_on or slot.before == ("in",)
    peak = _PEAK.fullmatch(item)
    is_peak = peak is not None and (not peak[1] or peak[1] in words("country"))
    is_peak = is_peak and head.lower() not in words("sites") | words("bodies") | words("graves")
    return "on" * (is_stood_on and (is_surface or (is_peak and "born" not in slot.before)))


def _is_peak(item: str) -> bool:
    return _SUMMIT.sub("", item) in words("peaks")


def as_district(text: str, slot: Slot) -> str:
    """`riverside` after `in the`, with the noun of an attribute such as `area`.

    Nothing is in a shore or an edge, though it may be in the district that is named after one.
    """
    is_edge = slot.before[-2:] == ("in", "the") and text.lower() in words("edges")
    return f"{text} {slot.topic}" if is_edge and slot.topic in words("regions") else text


def linked(text: str) -> str:
    """`family grave, Orn` as `family grave in Orn`, and `village Orn` as `village of Orn`."""
    found = _APPOSED.match(text)
    if found and found[2] in words("settlements"):
        return f"{found[1]} of {text[found.end() :]}"
    found = _SITE_AND_PLACE.match(text)
    if not found:
        return text
    is_unnamed = found[1].islower() and found[2] in words("sites") | words("settlements") | {
        "school"
    }
    is_site = is_unnamed or found[2] in words("graves")
    return f"{found[1]} in {text[found.end() :]}" if is_site else text
