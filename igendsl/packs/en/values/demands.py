"""The values that no fitting can make right in a wording, which then gives way to another."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from igendsl.packs.en.values import items, kinds, marks, nouns, verbs
from igendsl.packs.en.values.slots import Frame, Slot, slot_at
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.verbs import Opening
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Demand, Place

_ANY_LIST = items.Expected(is_list=True)
_HAVE = ("has", "have", "had")
_NO_SCHOOLS = (Sort.DEGREE, Sort.ROLE, Sort.AWARD)


class _Needs(NamedTuple):
    """All of a place that decides what fits. Few places differ in it, so guards are shared.

    `said` are the rule's verbs in the past, which a value may repeat. `grammar` is `label` after
    `her works are`, `copula` after `she is`, `a` after that article, and `lame` where the rule's
    own noun lacks one. `wants_several`: the label is plural. `wants_names`: of people, not a count.
    """

    frame: Frame
    said: tuple[str, ...]
    grammar: str
    wants_several: bool
    wants_names: bool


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
    if is_label and not (wants_several or wants_names):
        return None
    said = () if is_label else tuple(e for e in slot.before[-3:] if nouns.past_participle(e, pack))
    needs = _Needs(slot.frame, said, grammar, wants_several, wants_names)
    name = " ".join([slot.frame.name.lower(), grammar, *said, f"{wants_several:d}{wants_names:d}"])
    return Demand(name, partial(_fails, needs, True, pack), partial(_fails, needs, False, pack))


def _grammar(place: Place, slot: Slot, pack: Pack) -> str | None:
    if _is_lame(slot, pack):
        return "lame"
    if slot.last in pack.word_class("copulas") or slot.last in words("including"):
        return None if not slot.is_open else "label" if len(slot.before) > 1 else "copula"
    if slot.frame is Frame.CALLING or slot.last in ("a", "an"):
        return None if place.before_value or place.after[:1].isalpha() else "a"
    return "object" if slot.is_open and not slot.is_title else None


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
    if needs.grammar == "label":
        is_count = kinds.is_count(text) or kinds.is_headcount(text, pack)
        is_one = needs.wants_several and is_alone and _is_one(text, pack)
        return is_one or (needs.wants_names and is_alone and is_count)
    if len(text) > kinds.LONGEST:
        return True
    if needs.frame is Frame.PLAIN and needs.grammar != "a" and (text.istitle() or not text.strip()):
        return False
    if verbs.is_clause(text, pack):
        return True
    text = marks.without_stop(marks.tidied(text), pack)
    listed = items.split(text, pack, _ANY_LIST)[::2]
    if _has_stray_verb(listed, needs, pack):
        return True
    head = nouns.parse(text, pack).head.lower()
    if needs.grammar == "a" and (nouns.singular(head, pack) or head in words("mass")):
        return len(listed) == 1 and (needs.frame is Frame.CALLING or not text.istitle())
    return bool(text.strip()) and _is_of_wrong_sort(listed, needs.frame, pack)


def _is_one(text: str, pack: Pack) -> bool:
    head = nouns.parse(text, pack).head
    return not items.JOINT.search(text) and not (head.islower() and nouns.singular(head, pack))


def _has_stray_verb(listed: list[str], needs: _Needs, pack: Pack) -> bool:
    """Whether an item opens with a verb that the wording cannot take."""
    first, *later = found = [verbs.opening(each, pack) for each in listed]
    if Opening.PRESENT in found:
        return True
    if needs.frame is Frame.FAME:
        return False
    if first is Opening.NONE:
        return any(each is not Opening.NONE for each in later)
    if Opening.NONE in later or needs.grammar == "a":
        return True
    if listed[0].split()[0].lower() in needs.said:
        return False
    if needs.frame is Frame.CAUSE:
        return bool(later) or "died" in listed[0].lower().split()
    if needs.grammar == "copula":
        return first is Opening.ACTIVE
    return not (needs.frame is Frame.BURIAL and first is Opening.PASSIVE)


def _is_of_wrong_sort(listed: list[str], frame: Frame, pack: Pack) -> bool:
    sorts = [sort_of(each, pack) for each in listed]
    if frame is Frame.SCHOOL:
        return sorts[0] is Sort.COMMON or any(each in _NO_SCHOOLS for each in sorts)
    if frame is Frame.CALLING:
        is_determined = listed[0].split()[0].lower() in pack.word_class("determiners")
        return is_determined or _is_no_person(listed[0], pack)
    if frame is Frame.POST:
        return _is_no_person(listed[0], pack) and set(sorts) != {Sort.BODY}
    return frame is Frame.MEMBERSHIP and not {Sort.ROLE, Sort.AWARD}.isdisjoint(sorts)


def _is_no_person(item: str, pack: Pack) -> bool:
    """Whether the head is surely no noun for a person. An unknown word may be one."""
    sort, head = sort_of(item, pack), nouns.parse(item, pack).head.lower()
    if sort is Sort.ROLE or nouns.last_part(head) in words("person"):
        return False
    is_agent = head.endswith(("er", "or", "ist", "ian", "ant", "ent", "ary", "man", "ive", "al"))
    is_thing = nouns.is_noun(head, pack) and not is_agent and not nouns.is_adjective(head, pack)
    return sort in (Sort.BODY, Sort.PLACE, Sort.AWARD, Sort.DEGREE) or is_thing
