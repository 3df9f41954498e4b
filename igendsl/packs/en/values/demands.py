"""The values that no fitting can make right in a wording, which then gives way to another."""

from __future__ import annotations

import re
from functools import lru_cache, partial
from typing import NamedTuple

from igendsl.packs.en.values import items, jottings, kinds, marks, nouns, verbs
from igendsl.packs.en.values.slots import Frame, Slot, slot_at
from igendsl.packs.en.values.sorts import (
    Sort,
    is_award_noun,
    is_record,
    is_role_noun,
    may_be_person,
    sort_of,
)
from igendsl.packs.en.values.verbs import Opening
from igendsl.packs.en.values.vocabulary import REMEMBERED, table, words
from igendsl.packs.items import masked
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Demand, Place

_ANY_LIST = items.Expected(is_list=True)
_LOWER_WORD = re.compile(r"(?<![\w'’-])[a-z]{2}")
_HAVE = ("has", "have", "had")
_FIXED = ("place_name", "site_name")
"""What stands where it is, and so is not `from` anywhere."""
_NO_SCHOOLS = (Sort.DEGREE, Sort.ROLE, Sort.AWARD)


class _Needs(NamedTuple):
    """All of a place that decides what fits. Few places differ in it, so guards are shared.

    `said` are the rule's verbs in the past, which a value may repeat. `grammar` is `label` after
    `her works are`, `copula` after `she is`, `a` after that article, `subject` before a singular
    verb, `stuff` where such a subject is an ingredient, `naming` after `her ship was called`,
    `modifier` between `the` and a noun or after `the region of`, `lame` where the rule's own words
    are at fault, and otherwise `object`.
    `wants_several`: the label is plural. `wants_names`: it is of people, whom no count names.
    `echoes` are the rule's words that the value must not say again.
    """

    frame: Frame
    said: tuple[str, ...]
    grammar: str
    wants_several: bool
    wants_names: bool
    echoes: tuple[str, ...] = ()


def demand(place: Place, pack: Pack) -> Demand | None:
    """None where the value is a title, describes a noun, or follows no words."""
    slot = slot_at(place, pack)
    grammar = _grammar(place, slot, pack)
    if grammar is None:
        return None
    is_label = grammar == "label"
    is_plural = is_label and bool(nouns.singular(slot.before[-2], pack)) and not place.is_agreed
    wants_several = is_plural and slot.last not in words("including")
    wants_names = is_label and slot.is_plural and slot.topic in words("person")
    echoes = _echoes(slot, grammar, pack)
    if is_label and not (wants_several or wants_names or echoes):
        return None
    said = () if is_label else tuple(e for e in slot.before[-3:] if nouns.past_participle(e, pack))
    needs = _Needs(slot.frame, said, grammar, wants_several, wants_names, echoes)
    flags = f"{wants_several:d}{wants_names:d}"
    name = " ".join([slot.frame.name.lower(), grammar, *said, flags, *echoes])
    alone, listed = (partial(_fails, needs, each, pack) for each in (True, False))
    is_origin = table("frames").get(" ".join(slot.before[:2])) == ("origin",)
    return Demand(name, alone, listed, _FIXED if is_origin else ())


def _grammar(place: Place, slot: Slot, pack: Pack) -> str | None:
    if place.is_subject:
        subject = "stuff" if slot.topic == "ingredient" else "subject"
        return subject if place.after.partition(" ")[0] in ("is", "was", "has") else None
    # A record label is no name of its artist, nor a brand of its product.
    is_misnamed = slot.topic in words("makes") and not words("naming_verbs").isdisjoint(slot.before)
    if is_misnamed or _is_lame(slot, pack):
        return "lame"
    if slot.last in words("naming_verbs") and slot.topic in slot.before:
        return "naming"
    if slot.last in pack.word_class("copulas") or slot.last in words("including"):
        return None if not slot.is_open else "label" if len(slot.before) > 1 else "copula"
    if (
        slot.last == "of"
        and slot.before[-3:-2] == ("the",)
        and slot.before[-2] in words("districts")
    ):
        return "modifier"
    if slot.frame is Frame.CALLING or slot.last in ("a", "an"):
        return None if place.before_value or place.after[:1].isalpha() else "a"
    if not slot.is_whole and slot.last == "the" and not slot.is_title:
        return "modifier"
    return "object" if slot.is_open and not slot.is_title else None


def _echoes(slot: Slot, grammar: str, pack: Pack) -> tuple[str, ...]:
    """The nouns for what the rule's verb does. One climbs no ascent, and plays no vocals."""
    if grammar in ("naming", "label"):
        return (slot.topic,) if slot.topic in slot.before else ()
    verb = next((e for e in reversed(slot.before) if e not in pack.word_class("prepositions")), "")
    return tuple(sorted(table("cognates").get(verb, ()))) if grammar == "object" else ()


def _is_lame(slot: Slot, pack: Pack) -> bool:
    """`had agency`, `has penalty of`: the attribute's noun is counted, but has no article."""
    *rest, last = slot.before or ("",)
    has_link = last in ("of", "with")
    verb, *between = (rest if has_link else slot.before) or ("",)
    if (
        verb not in _HAVE
        or not between
        or not pack.word_class("function_words").isdisjoint(between)
    ):
        return False
    noun = between[-1]
    if not has_link:
        return len(between) == 1 and slot.topic in (noun, nouns.singular(noun, pack))
    is_counted = slot.is_plural or nouns.is_counted(noun, pack, is_described=True)
    return noun == slot.topic and is_counted


@lru_cache(REMEMBERED)
def _fails(needs: _Needs, is_alone: bool, pack: Pack, text: str) -> bool:
    if needs.grammar == "lame":
        return True
    if needs.grammar == "stuff" and nouns.is_counted_food(text.lower(), pack):
        return True
    if needs.grammar in ("subject", "stuff"):
        return not is_alone or kinds.is_plural(text, pack)
    if needs.grammar == "label":
        return is_alone and _fails_label(text, needs, pack)
    if len(text) > kinds.LONGEST:
        return True
    if needs.grammar == "modifier":
        return not is_alone or _is_no_modifier(text, pack)
    if needs.grammar == "naming":
        is_described = " " in text and (text[0].islower() or nouns.parse(text, pack).head.islower())
        return is_described or _opens_with(text, needs.echoes) or jottings.is_unreadable(text, pack)
    if jottings.is_unreadable(text, pack) or _is_no_object(text, needs, pack):
        return True
    is_any_noun = needs.frame in (Frame.PLAIN, Frame.BURIAL, Frame.FAME) and needs.grammar != "a"
    if not text.strip() or (is_any_noun and not _LOWER_WORD.search(text)):
        return False
    if verbs.is_clause(text, pack):
        return True
    if needs.frame is Frame.FAME:
        return verbs.opening(text, pack) is Opening.PRESENT
    text = marks.without_stop(marks.tidied(text), pack)
    listed = items.split(text, pack, _ANY_LIST)[::2]
    if _has_stray_verb(text, listed, needs, pack):
        return True
    head = nouns.parse(text, pack).head.lower()
    if needs.grammar == "a" and (nouns.singular(head, pack) or head in words("mass")):
        return len(listed) == 1 and (needs.frame is Frame.CALLING or not text.istitle())
    return bool(text.strip()) and _is_of_wrong_sort(listed, needs.frame, pack)


def _is_no_modifier(text: str, pack: Pack) -> bool:
    """Whether the value has a preposition or a verb of its own, which a name's `of` is not."""
    known = pack.word_class
    links = (known("prepositions") | known("coordinators")) - {"of", "and", "or", "upon", "on"}
    is_running = not links.isdisjoint(masked(text).split()) and not text[-1:].isdigit()
    return is_running or verbs.is_remark(text, pack)


def _opens_with(text: str, echoes: tuple[str, ...]) -> bool:
    """`Operation Orn`, after `her operation was`."""
    first, _, rest = text.partition(" ")
    return first.lower() in echoes and rest[:1].isupper()


def _is_no_object(text: str, needs: _Needs, pack: Pack) -> bool:
    """Whether the rule's own verb cannot have the value: `climbed` a climber, `won` a year."""
    if needs.grammar != "object" or not (needs.echoes or needs.frame is Frame.AWARD):
        return False
    if not text.strip() or jottings.results(text):
        return False
    for item in items.split(text, pack, _ANY_LIST)[::2]:
        core = [each.lower() for each in nouns.parse(item.replace("/", ", "), pack).core]
        if not core or nouns.is_year(core[-1]) * (len(core) == 1) or core[-1] in needs.echoes:
            return True
        is_deed = item[0].islower() and verbs.is_gerund(item, pack)
        is_person = "champion" in needs.echoes and is_role_noun(core[-1]) and item.islower()
        if is_deed or is_person or is_record(nouns.lower_first(item), pack):
            return True
    return False


def _fails_label(text: str, needs: _Needs, pack: Pack) -> bool:
    if _opens_with(text, needs.echoes):
        return True
    if needs.wants_names and (kinds.is_count(text) or kinds.is_headcount(text, pack)):
        return True
    return needs.wants_several and not (items.JOINT.search(text) or kinds.is_plural(text, pack))


def _has_stray_verb(text: str, listed: list[str], needs: _Needs, pack: Pack) -> bool:
    """Whether an item opens with a verb that the wording cannot take."""
    first, *later = found = [verbs.opening(each, pack) for each in listed]
    if Opening.PRESENT in found:
        return True
    if first is Opening.NONE:
        return any(each is not Opening.NONE for each in later) or verbs.is_remark(text, pack)
    if Opening.NONE in later or ", " in listed[0] or needs.grammar == "a":
        return True
    if first is Opening.PASSIVE and verbs.is_remark(text, pack):
        return True
    if listed[0].split()[0].lower() in needs.said:
        return False
    if needs.frame is Frame.CAUSE:
        return bool(later) or "died" in listed[0].lower().split()
    if needs.grammar == "copula":
        return first is Opening.ACTIVE
    return not (needs.frame is Frame.BURIAL and first is Opening.PASSIVE)


def _is_of_wrong_sort(listed: list[str], frame: Frame, pack: Pack) -> bool:
    if frame in (Frame.PLAIN, Frame.BURIAL):
        return False
    if frame is Frame.ORIGIN:
        return any(kinds.is_people(each, pack) for each in listed)
    sorts = [sort_of(each, pack) for each in listed]
    if frame is Frame.SCHOOL:
        is_subject = jottings.is_subject(listed[0].partition(" at ")[0], pack)
        is_common = sorts[0] is Sort.COMMON or (is_subject and sorts[0] is not Sort.BODY)
        return is_common or any(each in _NO_SCHOOLS for each in sorts)
    first = listed[0].split()[0]
    if frame is Frame.CAUSE:
        return (
            first.islower()
            and kinds.is_adjective(listed[0], pack)
            and not nouns.is_of(first, ("illness",), pack)
        )
    if frame is Frame.AWARD:
        is_placed = first in pack.word_class("prepositions")
        return is_placed or any(
            _is_no_honour(e, s, pack) for e, s in zip(listed, sorts, strict=True)
        )
    if frame is Frame.CALLING:
        is_determined = first.lower() in pack.word_class("determiners")
        return is_determined or not may_be_person(listed[0], pack)
    if frame is Frame.POST:
        return not may_be_person(listed[0], pack) and not set(sorts) <= {
            Sort.BODY,
            Sort.NAME,
            Sort.PLACE,
        }
    is_quality = any(kinds.is_adjective(e, pack) and e not in words("place") for e in listed)
    is_misfit = (
        is_quality or _is_post(listed[0], pack) or not {Sort.ROLE, Sort.AWARD}.isdisjoint(sorts)
    )
    return frame is Frame.MEMBERSHIP and is_misfit


def _is_post(item: str, pack: Pack) -> bool:
    """`Art Historian at Orn Hall`: a noun for a person, which is no surname here."""
    core, rest = nouns.parse(item, pack)
    return bool(rest) and is_role_noun(core[-1].lower()) and rest[0] in ("at", "for", "of", "to")


def _is_no_honour(item: str, sort: Sort, pack: Pack) -> bool:
    """Whether the item names something other than what is given: its giver, or its category."""
    core = nouns.parse(item, pack).core or (item,)
    if sort is Sort.ROLE:
        return core[-1].lower() in ("winner", "recipient", "nominee", "finalist")
    is_ranked = core[0] in ("Best", "Most") or any(map(is_award_noun, item.split()))
    is_ordinary = sort is Sort.NAME and nouns.is_common(core[-1], pack)
    return not is_ranked and (is_ordinary or (sort is Sort.BODY and not item.isupper()))
