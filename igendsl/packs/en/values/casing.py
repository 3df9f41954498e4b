"""The capitals that an item keeps inside a sentence."""

from __future__ import annotations

import re
from collections.abc import Collection

from igendsl.packs.en.values import kinds, names, nouns, verbs
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.sorts import Sort, is_role_noun, sort_of
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.lexicon import ADJECTIVE, NOUN
from igendsl.packs.pack import Pack

_ABSTRACT = ("ism", "ics", "ogy", "phy", "tion", "ing", "ture")
_FIRST_TO = re.compile(r"\w+ (\w+) to [a-z]{4}")
_ARTICLES = ("A", "An", "The")
_GRADES = ("Elementary", "High", "Primary", "Private", "Public", "Secondary")
_ONE_CAPITAL = re.compile("[A-Z](?:[a-zß-ÿ]{3,}|-[a-z]{3,})")
_TAXA = ("aceae", "idae", "inae", "ales")
_SHORTEST_PART = 4


def recased(items: list[str], slot: Slot, classes: Collection[str], pack: Pack) -> list[str]:
    """The items, each without the capitals that only the start of a value or a heading gave it.

    Where most of the others are plainly common nouns, so is one whose words are all ordinary.
    """
    plain = sum(each[0].islower() or each.rpartition(" ")[2].islower() for each in items)
    are_common = len(items) > 1 and plain * 2 >= len(items) and not slot.is_place
    return [_recased(each, slot, classes, are_common, pack) for each in items]


def as_common(item: str, slot: Slot, pack: Pack) -> str:
    """An item that a rule marks as a common noun, though the word lists lack its first word.

    One word loses its capital unless it is known as a name or has the ending of a taxon, or is an
    illness, which may be named after someone. A word before a noun must be made of ordinary ones.
    """
    first, *rest = item.split() or ("",)
    if not _ONE_CAPITAL.fullmatch(first) or nouns.is_common(first, pack):
        return item
    is_named = any(first in words(each) for each in ("proper", "proper adjective", "place"))
    if is_named or first.endswith(_TAXA) or any(e.lemma == first for e in pack.lexicon.added):
        return item
    if not rest:
        is_plain = "illness" not in slot.classes and slot.topic != "cause"
    else:
        is_plain = all(map(str.islower, rest)) and _is_compound(first.lower(), pack)
    return nouns.lower_first(item) if is_plain else item


def _is_compound(word: str, pack: Pack) -> bool:
    """An adjective and a noun, written as one word: `shortcrust`."""
    return any(
        nouns.has_part(word[:at], ADJECTIVE, pack) and nouns.has_part(word[at:], NOUN, pack)
        for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    )


def like_the_others(names: list[str], pack: Pack) -> str:
    """The first of several names, less its capital if it is ordinary and no other has one."""
    first, *others = names
    word, _, rest = first.partition(" ")
    is_alike = bool(others and rest) and all(map(str.islower, (rest, *others)))
    return nouns.lower_first(first) if is_alike and nouns.is_common(word, pack) else first


def _recased(item: str, slot: Slot, classes: Collection[str], is_common: bool, pack: Pack) -> str:
    first, _, rest = item.partition(" ")
    second = rest.partition(" ")[0]
    if first == "university" and second == "of" and rest[3:4].isupper():
        return f"University {rest}"
    if not first[:1].isupper():
        return item if item.islower() else nouns.without_capitals(item, classes, pack)
    if first in _ARTICLES and rest:
        is_idle = first == "The" and names.takes_the(rest, pack) and slot.frame is not Frame.FAME
        is_running = second.islower() and bool(classes or slot.is_place)
        if slot.before and (is_idle or is_running):
            return nouns.lower_first(item)
    is_famed = slot.frame is Frame.FAME
    if is_famed and first in words("proper adjective") and is_role_noun(rest.lower()):
        return f"{first} {rest.lower()}" if rest.endswith("ist") else item
    core, tail = nouns.parse(item, pack)
    is_post = slot.frame is Frame.CALLING and tail[:1] in (("of",), ("to",), ("at",), ("for",))
    if is_post and is_role_noun(core[-1].lower()) and all(nouns.is_common(e, pack) for e in core):
        post = " ".join(core)
        item = nouns.without_capitals(item, classes, pack)
        return post.lower() + item[len(post) :]
    if slot.frame is Frame.POST and core == ("Member",) and tail[:1] == ("of",):
        return item if tail[1:] == ("Parliament",) else nouns.lower_first(item)
    if item.istitle() and rest and (is_famed or not classes):
        return item
    if sort_of(item, pack) is Sort.DEGREE:
        is_word = first.lower() in words("degrees") or first in ("Honorary", "High")
        return nouns.lower_first(item) if is_word and second.islower() else item
    is_ranked = first in ("First", "Second", "Third") or kinds.is_superlative(first, pack)
    is_ranked = is_ranked and first != "Best" and bool(slot.before and rest)
    if is_ranked and (found := _FIRST_TO.match(item)):
        who = found[1] if found[1] in words("proper adjective") else found[1].lower()
        return f"{first.lower()} {who}{item[found.end(1) :]}"
    if is_ranked and (second.islower() or nouns.parse(item, pack).head.islower()):
        return nouns.lower_first(item)
    if names.takes_the(item, pack):
        return item
    if first in _GRADES and second in words("institutions"):
        return nouns.lower_first(item)
    if slot.is_label and second == "in" and first.lower() in words("extents"):
        return nouns.lower_first(item)
    is_doing = bool(classes) and verbs.is_gerund(item, pack) and second.islower()
    is_described = slot.frame is Frame.BURIAL and first.lower() in words("mostly adjective")
    is_loose = is_famed or is_common or is_doing or is_described or slot.frame is Frame.CAUSE
    if is_loose and _has_only_first_capital(item, is_common, pack):
        return nouns.lower_first(item)
    return nouns.without_capitals(item, classes, pack) if classes or rest else item


def _has_only_first_capital(item: str, is_among_common: bool, pack: Pack) -> bool:
    """Whether the first word is an ordinary one, and the words after it are written as in prose."""
    first, *rest = item.split()
    if not nouns.is_common(first, pack):
        return False
    if not rest:
        return is_among_common or first.endswith(_ABSTRACT)
    if verbs.is_gerund(item, pack) and not rest[0].istitle():
        return True
    closed = pack.word_class("function_words")
    content = next((each for each in rest if each not in closed), "")
    return rest[0][0].islower() and (
        content[:1].islower() or nouns.parse(item, pack).head.islower()
    )
