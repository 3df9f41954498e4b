"""The values that no fitting can make right in a wording, which then gives way to another."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from igendsl.packs.en.values import grammar, items, kinds, marks, modifiers, nouns, reading
from igendsl.packs.en.values.reading import VERBS, Item, Wants
from igendsl.packs.en.values.slots import Frame, Slot, slot_at
from igendsl.packs.en.values.sorts import is_role_noun
from igendsl.packs.en.values.vocabulary import REMEMBERED, table, words
from igendsl.packs.items import masked
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Demand, Place

_ECHOED = ("at", "by", "for", "from", "to", "with")
"""A value that opens with the same preposition as these says it once."""
_GAMES = items.Expected(frozenset({"sport"}), is_list=True)
_HAVE = ("has", "have", "had")
_FIXED = ("place_name", "site_name")
"""What stands where it is, and so is not `from` anywhere."""
_NAME_LINKS = ("", "of", "and", "or", "upon", "on", ",")
"""A name may have these inside it and still describe a noun."""


class _Needs(NamedTuple):
    """All of a place that decides what fits. Few places differ in it, so guards are shared.

    `said` are the rule's verbs in the past and its preposition, which a value may repeat.
    `position` is `label` after `her works are`, `copula` after `she is`, `a` after that article,
    `subject` before a singular verb, `stuff` where such a subject is an ingredient, `naming` after
    `her ship was called`, `modifier` between `the` and a noun or after `the city of`, `region`
    where that noun is one for a region, `game` before `player`, `lame` where the rule's own
    words are at fault, and otherwise `object`.
    `wants_several`: the label is plural. `wants_names`: it is of people, whom no count names.
    `echoes` are the rule's words that the value must not say again. `barred` are the kinds of
    item that cannot follow them: one competes in no medal, and a year would hide the contest.
    """

    wants: Wants
    said: tuple[str, ...]
    position: str
    wants_several: bool
    wants_names: bool
    echoes: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()


def demand(place: Place, pack: Pack) -> Demand | None:
    """None where the value is a title, describes a noun, or follows no words."""
    slot = slot_at(place, pack)
    position = _position(place, slot, pack)
    if position is None:
        return None
    is_label = position == "label"
    is_plural = is_label and bool(nouns.singular(slot.before[-2], pack)) and not place.is_agreed
    wants_several = is_plural and slot.last not in words("including")
    wants_names = is_label and slot.is_plural and slot.topic in words("person")
    echoes = _echoes(slot, position, pack)
    if is_label and not (wants_several or wants_names or echoes):
        return None
    said = () if is_label else tuple(e for e in slot.before[-3:] if nouns.past_participle(e, pack))
    said += (slot.last,) * (slot.last in _ECHOED and not is_label)
    wants = reading.wants(slot)
    is_contest = not words("contests").isdisjoint((slot.topic, f"{slot.topic}s"))
    is_unnamed = is_contest and not any(slot.topic in each for each in slot.before)
    barred = ("result", *["date"] * is_unnamed) if slot.last in ("at", "in") else ()
    needs = _Needs(wants, said, position, wants_several, wants_names, echoes, barred)
    expected = wants.expected[1:]
    flags = "".join(f"{each:d}" for each in (wants_several, wants_names, len(barred), *expected))
    name = " ".join([wants.row, position, *said, flags, *sorted(wants.expected.classes), *echoes])
    alone, listed = (partial(_fails, needs, each, pack) for each in (True, False))
    is_origin = table("frames").get(" ".join(slot.before[:2])) == ("origin",)
    return Demand(name, alone, listed, _FIXED if is_origin else ())


def _position(place: Place, slot: Slot, pack: Pack) -> str | None:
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
    *_, article, noun, link = "", "", "", *slot.before
    if (article, link) == ("the", "of") and noun in words("districts"):
        return "region" if noun in words("regions") else "modifier"
    if link == "the" and place.after.partition(" ")[0] in words("regions"):
        return "region"
    if place.after.partition(" ")[0] == "player":
        return "game"
    if slot.frame is Frame.CALLING or slot.last in ("a", "an"):
        return None if place.before_value or place.after[:1].isalpha() else "a"
    if not slot.is_whole and slot.last == "the" and not slot.is_title:
        return "modifier"
    return "object" if slot.is_open and not slot.is_title else None


def _echoes(slot: Slot, position: str, pack: Pack) -> tuple[str, ...]:
    """The nouns for what the rule's verb does. One climbs no ascent, and plays no vocals."""
    if position in ("naming", "label"):
        return (slot.topic,) if slot.topic in slot.before else ()
    verb = next((e for e in reversed(slot.before) if e not in pack.word_class("prepositions")), "")
    return tuple(sorted(table("cognates").get(verb, ()))) if position == "object" else ()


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
    if needs.position == "lame":
        return True
    if needs.position == "stuff" and nouns.is_counted_food(text.lower(), pack):
        return True
    if needs.position in ("subject", "stuff"):
        return not is_alone or kinds.is_plural(text, pack)
    if needs.position == "label":
        return _fails_label(text, needs, is_alone, pack)
    if not text.strip():
        return False
    row, expected = needs.wants
    if needs.position == "game":
        return not all(modifiers.is_played(e.text, pack) for e in reading.read(text, _GAMES, pack))
    if needs.position == "object" and not needs.echoes and reading.is_surely_taken(text, row):
        return False
    listed = reading.read(text, expected, pack)
    if needs.position == "region" and modifiers.is_no_region(text, pack):
        return True
    if needs.position in ("modifier", "region"):
        return not is_alone or not all(_may_modify(each, pack) for each in listed)
    if needs.position == "naming":
        is_described = " " in text and (text[0].islower() or nouns.parse(text, pack).head.islower())
        is_unread = any(each.kind == "unread" for each in listed)
        return is_described or is_unread or _opens_with(text, needs.echoes)
    if row == "title":
        return grammar.is_clause(text, pack)
    if needs.position == "a" and _refuses_a(listed, row, pack):
        return True
    if any(each.kind in needs.barred for each in listed):
        return True
    if needs.echoes and any(_is_no_object(each, needs.echoes, pack) for each in listed):
        return True
    # Among nouns for people, one that no word list has is likely to be misspelt.
    also = ("unknown",) if row == "calling" and not is_alone else _also_taken(listed, needs)
    return not reading.is_taken(listed, row, pack, also)


def _also_taken(listed: tuple[Item, ...], needs: _Needs) -> tuple[str, ...]:
    """The kinds that fitting can join to the rule's own words, if every item is of them."""
    first, row = listed[0], needs.wants.row
    opener = first.text.split()[0].lower().rstrip(",;") if first.text else ""
    if needs.position == "a" or len({each.kind in VERBS for each in listed}) > 1:
        return ()
    if opener in needs.said:
        return (*VERBS, "prepositional", "infinitive")
    if needs.position == "copula":
        return ("passive", "past", "participle", "prepositional", "adjective")
    if row == "cause" and len(listed) == 1 and "died" not in first.text.lower().split():
        return tuple(VERBS) if " " in first.text or opener in words("passives") else ()
    if row == "burial" and opener in words("passives"):
        return ("passive", "participle")
    return ()


def _refuses_a(listed: tuple[Item, ...], row: str, pack: Pack) -> bool:
    """Whether the value has a determiner of its own, or is one plural or mass noun."""
    text = listed[0].text
    head = nouns.parse(text, pack).head.lower()
    if len(listed) == 1 and (nouns.singular(head, pack) or head in words("mass")):
        return row == "calling" or not text.istitle()
    return row == "calling" and text.partition(" ")[0].lower() in pack.word_class("determiners")


def _may_modify(item: Item, pack: Pack) -> bool:
    """Whether the item is a participle, or a noun phrase with no links but those of a name."""
    *adverbs, last = item.text.split() or [""]
    if all(each.endswith("ly") for each in adverbs) and nouns.past_participle(last, pack):
        return True
    if not reading.is_taken((item,), "plain", pack):
        return False
    nominals = grammar.parse(item.text, pack).nominals
    return all(each.lead in _NAME_LINKS for each in nominals) or item.text[-1].isdigit()


def _opens_with(text: str, echoes: tuple[str, ...]) -> bool:
    """`Operation Orn`, after `her operation was`."""
    first, _, rest = text.partition(" ")
    return first.lower() in echoes and rest[:1].isupper()


def _is_no_object(item: Item, echoes: tuple[str, ...], pack: Pack) -> bool:
    """Whether the rule's own verb cannot have the item: `climbed` a climber, `won` a year."""
    head = nouns.parse(item.text.replace("/", ", "), pack).head.lower()
    is_person = "champion" in echoes and is_role_noun(head) and item.text.islower()
    is_other = item.kind in ("date", "gerund", "record")
    return item.kind != "result" and (is_other or is_person or head in echoes)


def _fails_label(text: str, needs: _Needs, is_alone: bool, pack: Pack) -> bool:
    if needs.wants_names and kinds.is_headcount(text, pack):
        return True
    if not is_alone:
        return False
    if _opens_with(text, needs.echoes) or (needs.wants_names and kinds.is_count(text)):
        return True
    if not needs.wants_several or kinds.is_plural(text, pack):
        return False
    if needs.wants.row == "title":
        is_series = masked(text).count(", ") > 1 or text.count('"') > 2
        return not is_series and len(items.split_titles(marks.tidied(text), pack)) == 1
    return len(reading.read(text, needs.wants.expected, pack)) == 1
