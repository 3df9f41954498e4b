"""The verb that a value opens with: `painted the murals`, `shot by rebels`."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.packs.pack import Pack

_BREAK = re.compile(r"[,;:] | [-–—] ")


class Opening(Enum):
    """The verb that a text opens with. `PAST` may be active or passive: `based in Orn`."""

    NONE = auto()
    ACTIVE = auto()
    PASSIVE = auto()
    PAST = auto()
    PRESENT = auto()


@lru_cache(REMEMBERED)
def opening(text: str, pack: Pack) -> Opening:
    """`NONE` also where the first word may be an adjective, or belong to a title."""
    start: str = _BREAK.split(text, maxsplit=1)[0]
    first, second, *_ = *start.split()[:2], "", ""
    low = first.lower()
    if "-" in low and not low.startswith(("co-", "re-")):
        return Opening.NONE
    is_passive = low in words("passives")
    if low.endswith(("ing", "ist", "er", "ion")):
        return Opening.NONE
    is_deed = low.endswith("ed") and not nouns.is_adjective(low, pack)
    is_deed = is_deed and (low in words("active_verbs") or not _may_be_title(start, pack))
    if not (first.islower() or (first.istitle() and (second.islower() or is_passive or is_deed))):
        return Opening.NONE
    if (
        _may_be_title(start, pack)
        and low not in words("active_verbs")
        and low not in words("fates")
    ):
        return Opening.NONE
    participle = nouns.past_participle(low, pack)
    if participle is None:
        return Opening.PRESENT if is_present(first, second, pack) else Opening.NONE
    if (
        second == "by"
        or (second == "and" and start.split()[3:4] == ["by"])
        or (is_passive and (not second or _is_link(second, pack)))
    ):
        return Opening.PASSIVE
    if not second:
        return Opening.NONE if first != low or participle == low else Opening.ACTIVE
    if (
        participle != low
        or low in words("active_verbs")
        or (is_deed and second.istitle())
        or _opens_object(second, pack)
    ):
        is_noun = nouns.has_part(low, NOUN, pack) and not second.islower()
        return Opening.NONE if is_noun and first != low else Opening.ACTIVE
    if first == low and second.istitle():
        is_modifier = nouns.is_adjective(low, pack) and low not in words("fates")
        return Opening.NONE if is_modifier else Opening.PAST
    return Opening.PAST if _is_link(second, pack) and second not in ("and", "or") else Opening.NONE


def is_gerund(text: str, pack: Pack) -> bool:
    """`selling secrets` and `being a spy` are, but not the noun phrase `pioneering work`."""
    first, second, *_ = *text.lower().split()[:2], "", ""
    is_modifier = first in words("modifying_gerunds") and not _opens_object(second, pack)
    return bool(second) and not is_modifier and nouns.is_gerund_of_verb(first, pack)


def _may_be_title(text: str, pack: Pack) -> bool:
    """Whether only function words lack a capital: `Gone with the Wind`."""
    closed = pack.word_class("function_words")
    return all(not each.islower() or each in closed for each in text.split())


def is_present(first: str, second: str, pack: Pack) -> bool:
    """`sells the tickets`, `works mostly with wood`."""
    is_form = first.endswith("s") and nouns.has_part(first, VERB, pack)
    is_followed = second in pack.word_class("adverbs") or _opens_object(second, pack, False)
    return is_form and first.islower() and is_followed


def _opens_object(word: str, pack: Pack, with_numbers: bool = True) -> bool:
    is_number = word[:1].isdigit() or word in words("number_words") or word in ("many", "several")
    is_determiner = word in pack.word_class("determiners") and word != "that"
    return is_determiner or (with_numbers and is_number and not nouns.is_year(word))


def _is_link(word: str, pack: Pack) -> bool:
    return word in pack.word_class("function_words") or word in pack.word_class("adverbs")
