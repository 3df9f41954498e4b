"""Where a value meets a rule's words: what both say, and values that are no noun phrase."""

from __future__ import annotations

import re

from igendsl.packs.en.values import kinds, nouns
from igendsl.packs.en.values.slots import Slot
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Phrase, Place

_SHORT_WORD = 4
_SURELY_WHOLE = 7
"""A word of this many letters is no abbreviation."""


def merge_echo(phrase: Phrase, place: Place, pack: Pack) -> None:
    """Hide the rule's last words if the value opens with just the same."""
    first = phrase.text.partition(" ")[0]
    is_telling = len(first) >= _SHORT_WORD or first in pack.word_class("prepositions")
    if is_telling and (start := f" {place.before}".rfind(f" {first}")) >= 0:
        echo = place.before[start:]
        phrase.hides_before = len(echo) if phrase.text.startswith(f"{echo} ") else 0


def merge_unit(phrase: Phrase, place: Place, pack: Pack) -> None:
    """Hide the unit or the counted noun after a value that brings its own."""
    after = place.after.split()
    if not after or not any(map(str.isdigit, phrase.text)) or phrase.text[-1].isdigit():
        return
    own = re.split(r"[\s\d]", phrase.text)[-1].lower()
    if kinds.is_quantity(phrase.text, pack):
        length = 0
        while length < len(after) - 1 and after[length].lower() in words("unit_modifiers"):
            length += 1
        is_unit = kinds.is_unit(after[length]) and after[length] != "in" and after[0] != "per"
        if is_unit or after[0].lower() == own != "in":
            phrase.hides_after = len(" ".join(after[: length + 1]))
    elif own in (after[0], nouns.singular(after[0], pack)):
        phrase.hides_after = len(after[0])


def drop_stop(phrase: Phrase, pack: Pack) -> None:
    """Take off a comma or a full stop that ends the value but belongs to none of its words."""
    is_escape = phrase.text.endswith(";") and "&" in phrase.text.rpartition(" ")[2]
    text = phrase.text if is_escape else phrase.text.rstrip(",;").rstrip() or phrase.text
    last = text.removesuffix(".").rpartition(" ")[2]
    if text.endswith(".") and last.isalpha() and ". " not in text:
        low = last.lower()
        is_short = low in pack.word_class("abbreviations") or low in pack.word_class("titles")
        is_word = last.islower() and len(last) > 2 and bool(pack.readings(low))
        if not is_short and (is_word or len(last) >= _SURELY_WHOLE or last in words("place")):
            text = text[:-1]
    phrase.text = text


def merge_preposition(phrase: Phrase, slot: Slot, pack: Pack) -> bool:
    """Keep one of two prepositions. True if it is the value's, which is then complete."""
    first, _, rest = phrase.text.partition(" ")
    own, prepositions = first.lower(), pack.word_class("prepositions")
    if rest and slot.is_place and slot.last in pack.word_class("copulas") and first == "In":
        phrase.text = f"{own} {rest}"
        return True
    if not rest or own not in prepositions or slot.last not in prepositions or first.isupper():
        return False
    is_locating = slot.is_place or not words("locating").isdisjoint(slot.before[-2:-1])
    if own == slot.last and (is_locating or first == own):
        phrase.text = rest.removesuffix(".") if first != own and rest.count(".") == 1 else rest
    elif is_locating and own in words("locatives") and slot.last in ("in", "at", "on"):
        phrase.text, phrase.hides_before = f"{own} {rest}", len(slot.last)
        return True
    return False


def merge_verb(phrase: Phrase, slot: Slot, pack: Pack) -> bool:
    """Fit a value that opens with a verb in the past. True if it does, and is then complete."""
    text = nouns.lower_first(phrase.text)
    first, second, *_ = *re.split(r"[ ,;]+", text, maxsplit=2), ""
    participle, before = nouns.past_participle(first, pack), slot.before
    if participle is None:
        return False
    is_passive = first in words("passives") or second == "by"
    is_verbal = kinds.is_phrase(phrase.text, pack) or (
        is_passive and text.startswith((f"{first},", f"{first};"))
    )
    is_verbal = is_verbal or (is_passive and not second)
    if not is_verbal or slot.last not in pack.word_class("prepositions"):
        return False
    copula = next((at for at, each in enumerate(before) if each in ("was", "were")), None)
    is_famed = not words("fame").isdisjoint(before)
    if first in before:
        phrase.hides_before = len(" ".join(before[before.index(first) :]))
    elif is_passive and copula is not None and not is_famed:
        phrase.hides_before = len(" ".join(before[copula + 1 :]))
    elif is_passive and before[-2:-1] == ("died",):
        phrase.hides_before, phrase.lead = len(slot.last), "when"
    elif slot.last in ("for", "of", "from", "after", "by", "with"):
        phrase.lead = "being" if is_passive else "having"
        text = participle + text.removeprefix(first)
    else:
        return False
    phrase.text = text
    return True


def merge_label(phrase: Phrase, slot: Slot) -> None:
    """`at the age of` needs no `age` before its number, nor `years old` after it."""
    first, _, rest = phrase.text.partition(" ")
    if slot.before[-2:] == (first.lower(), "of") and rest[:1].isdigit():
        phrase.text = rest
    elif slot.before[-2:] == ("age", "of") and rest == "years old":
        phrase.text = first
