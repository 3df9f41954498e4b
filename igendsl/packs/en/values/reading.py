"""A whole value as a list of items, each of one kind, and whether a place takes those kinds.

The table `takes` in words.toml is closed: an item of any other kind, or one that the grammar does
not read to its end, keeps the value out of that place.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from igendsl.packs.en.values import grammar, items, jottings, kinds, marks, nouns, tails, verbs
from igendsl.packs.en.values.grammar import Shape
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.sorts import (
    Sort,
    is_award_noun,
    is_post,
    is_record,
    may_be_person,
    sort_of,
)
from igendsl.packs.en.values.vocabulary import LONGEST, REMEMBERED, table, words
from igendsl.packs.items import masked
from igendsl.packs.pack import Pack

VERBS = frozenset({"active", "passive", "participle"})

_LISTING = (Frame.CAUSE, Frame.FAME, Frame.SCHOOL, Frame.AWARD, Frame.POST, Frame.MEMBERSHIP)
"""After these words, a value with commas is likely to be a list."""

_BODIES = frozenset({"allegiance", "education", "membership", "school"})
_YEARS = re.compile(r"[12]\d{3}s?(?:(?: ?[-–] ?| to | and |, )\d{2,4}s?)*(?: \(.*\))?")
_WORD = re.compile("[a-z]+(?<!ed)")
_NAMED_DASH = re.compile(r"(?<=\w) [-–—] (?=[A-ZÀ-Þ])")


class Item(NamedTuple):
    """`kind` is a word of the table `takes`, or `clause` or `unread`, which no place takes."""

    text: str
    kind: str


class Wants(NamedTuple):
    """`row` names the kinds that a place takes, and `expected` how a value there is parted."""

    row: str
    expected: items.Expected


@lru_cache(REMEMBERED)
def wants(slot: Slot) -> Wants:
    """By the rule's words if they show it, or else by the attribute's name."""
    label = slot.before[-2] if slot.is_label and len(slot.before) > 1 else ""
    rows = table("topics").get(slot.topic) or table("topics").get(label)
    if slot.is_title and slot.frame is Frame.PLAIN:
        row = "title"
    elif slot.frame is not Frame.PLAIN:
        row = slot.frame.name.lower()
    elif rows and (slot.is_label or rows == ("time",)):
        row = rows[0]
    else:
        row = "place" if slot.is_place else "person" if slot.topic in words("person") else "plain"
    return Wants(row, expected(slot, slot.classes))


def expected(slot: Slot, classes: frozenset[str]) -> items.Expected:
    is_of_bodies = slot.is_label and not _BODIES.isdisjoint(table("topics").get(slot.topic, ()))
    is_list = slot.is_plural or slot.frame in _LISTING or is_of_bodies
    is_address = (slot.is_place or slot.last in ("in", "at")) and not (is_list or classes)
    return items.Expected(classes, is_list, is_address, slot.topic in words("person"))


@lru_cache(REMEMBERED)
def read(text: str, expected: items.Expected, pack: Pack) -> tuple[Item, ...]:
    """The items of a value, as fitting will part and tidy them."""
    if len(text) > LONGEST or not (text := marks.without_stop(marks.tidied(text), pack)):
        return (Item(text, "unread"),)
    if found := jottings.results(text):
        return tuple(Item(each, "result") for each in found)
    listed: list[Item] = []
    for each in items.split(text, pack, expected)[::2]:
        each = each if expected.is_address else tails.noted(each, pack)
        kind = "unread" if _is_open_series(each, expected, pack) else _kind(each, pack)
        is_subject = kind in ("subject", "people") or (
            kind in ("name", "common") and " " not in each
        )
        is_subject = is_subject or (kind == "common" and jottings.is_subject(each, pack))
        last = listed[-1].kind if listed else ""
        if is_subject and last == "degree" and " in " in listed[-1].text:
            listed[-1] = Item(f"{listed[-1].text}, {each}", "degree")
        elif last == "participle" and kind == "common" and _is_participle(each.split()[0], pack):
            listed[-1] = Item(f"{listed[-1].text}, {each}", kind)
        else:
            listed.append(Item(each, kind))
    return tuple(listed)


def is_surely_taken(text: str, row: str) -> bool:
    """Whether the commonest value of a row's places needs no reading: a name, an address, a day."""
    if row == "time":
        return kinds.is_day(text) and len(text) < len("30 September 1999*")
    if row in ("plain", "person"):
        return kinds.is_plain_name(text) or (row == "plain" and _WORD.fullmatch(text) is not None)
    return row in ("place", "burial") and all(map(kinds.is_plain_name, text.split(", ")))


def is_taken(listed: tuple[Item, ...], row: str, pack: Pack, also: tuple[str, ...] = ()) -> bool:
    """Whether each item is of a kind in the row, or of one of those that the place `also` takes."""
    if row == "award" and _hides_other(listed, also):
        return False
    taken = _row(row).union(also)
    return all(each.kind in taken or not taken.isdisjoint(_guesses(each, pack)) for each in listed)


def are_sure(listed: Iterable[Item], row: str) -> bool:
    """Whether all the items are in one of the row's lines of the table `surely`, if it has any."""
    lines = table("surely").get(f"for-{row}", ())
    found = (table("surely").get(_sure_kind(each, row), ()) for each in listed)
    return not lines or bool(set(lines).intersection(*found))


def _hides_other(listed: tuple[Item, ...], also: tuple[str, ...]) -> bool:
    """Whether a list of awards has a name that may be none, or one award was not surely given."""
    own = [each for each in listed if each.kind not in also]
    is_doubtful = len(own) > 1 or any(_sure_kind(each, "award") == "winner" for each in own)
    return is_doubtful and not are_sure(own, "award")


def _sure_kind(item: Item, row: str) -> str:
    """The item's kind, unless it is a name that only happens to end in a word of that kind."""
    text, kind = item
    if row == "award":
        parts = [each.strip(",()").lower() for each in text.split()]
        if not words("candidates").isdisjoint(parts):
            return "winner"
        return "award" if text.isupper() or any(map(is_award_noun, parts)) else kind
    is_name = row == "person" and text[:1].isupper() and kind not in ("number", "headcount")
    return "name" if is_name else kind


def is_apposed(earlier: str, last: str, pack: Pack) -> bool:
    """Whether the last piece of a text says who it is that the one before it counts."""
    is_counted = kinds.is_headcount(earlier, pack) or kinds.is_count(earlier)
    return is_counted and not (kinds.is_count(last.split()[0]) or last.startswith(("a ", "an ")))


@cache
def _row(row: str) -> frozenset[str]:
    return frozenset(kind for kind, rows in table("takes").items() if row in rows)


@lru_cache(REMEMBERED)
def _kind(item: str, pack: Pack) -> str:
    shape = grammar.parse(_NAMED_DASH.sub(" ", item, 1) if _is_one_name(item) else item, pack).shape
    if shape is not Shape.NOUN:
        is_participle = " " not in item and shape is not Shape.UNREAD and _is_participle(item, pack)
        return "participle" if is_participle else shape.name.lower()
    if _YEARS.fullmatch(item) or kinds.is_day(item):
        return "date"
    if kinds.is_headcount(item, pack):
        return "headcount"
    if kinds.is_count(item.partition(" (")[0]) or kinds.is_quantity(item, pack):
        return "number"
    if is_record(nouns.lower_first(item), pack):
        return "record"
    sort, head = sort_of(item, pack), nouns.parse(item, pack).head.lower()
    if is_post(item, pack):
        return "winner" if head in words("candidates") else "role"
    if sort is Sort.PLACE:
        return "place"
    if sort in (Sort.NAME, Sort.COMMON) and kinds.is_people(item.partition(" (")[0], pack):
        return "people"
    if sort is Sort.NAME and jottings.is_subject(item.partition(" at ")[0], pack):
        return "subject"
    return "name" if sort is Sort.VERBAL else sort.name.lower()


def _is_open_series(item: str, expected: items.Expected, pack: Pack) -> bool:
    """Whether commas part three things or more that nothing joins, and that are no address."""
    *earlier, last = masked(item).split(", ")
    if expected.is_address or len(earlier) < (2 if expected.is_list else 3):
        return False
    if not any(map(str.isalpha, last)) or " and " in f" {last}" or " or " in f" {last}":
        return False
    is_placed = any(each.removesuffix(".") in words("place") for each in (*earlier[1:], last))
    return not (is_placed or tails.is_tail(last, pack) or tails.ends_in_aside(item, False, pack))


def _is_one_name(item: str) -> bool:
    """Whether one dash may be a name's own, as in `Orn - Ely Railway`."""
    return not item[0].isdigit() and ", " not in masked(item).partition(" - ")[2]


def _is_participle(word: str, pack: Pack) -> bool:
    is_unlisted = word.endswith("ed") and not nouns.is_noun(word, pack)
    return is_unlisted or bool(nouns.past_participle(nouns.last_part(word), pack))


def _guesses(item: Item, pack: Pack) -> set[str]:
    """What an item may be, though the word lists do not have it as that."""
    text, kind = item
    if kind == "active":
        return {"past"} if verbs.opening(text, pack) is verbs.Opening.PAST else set()
    if kind == "role":
        is_name = sort_of(text, pack) is Sort.NAME and not nouns.parse(text, pack).rest
        is_holder = not text.islower() or text.partition(" ")[0] in pack.word_class("determiners")
        return {*["name"] * is_name, *["holder"] * is_holder}
    if kind not in ("name", "common", "subject", "body", "adjective", "place", "award"):
        return set()
    head = nouns.parse(text, pack).head or text
    is_named = not text.partition(" (")[0].islower()
    is_ranked = text.startswith(("Best ", "Most ")) or any(map(is_award_noun, text.split()))
    is_foreign = not nouns.is_common(head, pack) and kind in ("name", "common")
    is_ordinary = kind in ("common", "subject")
    is_prize = kind == "common" and (nouns.singular(head, pack) or head) in words("rewards")
    found = {
        "doer": head[0].isalpha() and may_be_person(text, pack),
        "honour": is_ranked or is_foreign or text.isupper() or is_prize,
        "proper": is_named and kind != "adjective" and not (is_ordinary and not is_foreign),
        "bare": kind == "name" and not nouns.parse(text, pack).rest,
        "subject": jottings.is_subject(text, pack),
        "described": kind == "adjective"
        and (bool(nouns.parse(text, pack).rest) or nouns.is_noun(head, pack)),
        "unknown": is_foreign and head.islower(),
        "illness": nouns.is_of(head, ("illness",), pack),
        "period": any(map(str.isdigit, text)) or is_named or nouns.is_of(head, ("times",), pack),
    }
    return {name for name, holds in found.items() if holds}
