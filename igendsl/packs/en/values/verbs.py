"""Values that are no noun phrase: `painted the murals`, `shot by rebels`, `she never married`."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.items import masked
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.packs.pack import Pack

_BREAK = re.compile(r"[,;:] | [-–—] ")
_SEMICOLON, _COMMA_OR_AND = re.compile("; (?:and )?"), re.compile(",? and |, ")
_NEW_CLAUSE = re.compile(
    r" but (?:now|later|then) [a-z]+(?:s|ed) |, but (?:more|less|mostly|mainly) "
    r"|(?:\b[a-z]{4,}|\d{4})\. [A-Z][a-z]* [a-z]|[a-z]{3}\. [A-Z][a-z]+ed [a-z]"
)
_FINITE = ("is", "are", "was", "were", "has", "had", "include", "includes")
_DENIAL = re.compile(
    r"(?:none|n/a)\b[ ,;(]+\S|(?:unknown|not known)(?:[,;(]| [-(])"
    r"|no (?:\S+ ){4}|not \S+(?: \S+)?, ",
    re.IGNORECASE,
)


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
    if not (first.islower() or (first.istitle() and (second.islower() or is_passive))):
        return Opening.NONE
    if (
        _may_be_title(start, pack)
        and low not in words("active_verbs")
        and low not in words("fates")
    ):
        return Opening.NONE
    participle = nouns.past_participle(low, pack)
    if participle is None:
        return Opening.PRESENT if _is_present(first, second, pack) else Opening.NONE
    if (
        second == "by"
        or (second == "and" and start.split()[3:4] == ["by"])
        or (is_passive and (not second or _is_link(second, pack)))
    ):
        return Opening.PASSIVE
    if not second:
        return Opening.NONE if first != low or participle == low else Opening.ACTIVE
    if participle != low or low in words("active_verbs") or _opens_object(second, pack):
        is_noun = nouns.has_part(low, NOUN, pack) and not second.islower()
        return Opening.NONE if is_noun and first != low else Opening.ACTIVE
    if first == low and second.istitle():
        is_modifier = nouns.is_adjective(low, pack) and low not in words("fates")
        return Opening.NONE if is_modifier else Opening.PAST
    return Opening.PAST if _is_link(second, pack) and second not in ("and", "or") else Opening.NONE


@lru_cache(REMEMBERED)
def is_clause(text: str, pack: Pack) -> bool:
    """Whether some part of the text has a subject and a verb of its own, or it denies a value."""
    if text.istitle() or " " not in text:
        return False
    hidden = masked(text)
    if _NEW_CLAUSE.search(hidden) or _DENIAL.match(text):
        return True
    return any(_has_predicate(each.split(), pack) for each in _BREAK.split(hidden))


@lru_cache(REMEMBERED)
def is_remark(text: str, pack: Pack) -> bool:
    """Whether the text is a clause, or some part of it has a verb that no noun can lead to."""
    hidden = masked(text)
    first, *later = (opening(each, pack) for each in _SEMICOLON.split(hidden))
    if first in (Opening.ACTIVE, Opening.PRESENT) or is_clause(text, pack):
        return True
    is_mixed = any((each is Opening.NONE) != (first is Opening.NONE) for each in later)
    if first is Opening.PASSIVE and _has_own_subject(hidden.partition(" and ")[2], pack):
        return True
    if first is not Opening.NONE:
        starts = (each.partition(" ")[0] for each in hidden.split(", ")[1:])
        return is_mixed or any(each.islower() and nouns.is_noun(each, pack) for each in starts)
    rest = _COMMA_OR_AND.split(hidden)[1:]
    has_fate = any(each.partition(" ")[0] in ("buried", "cremated", "executed") for each in rest)
    return is_mixed or has_fate or any(opening(each, pack) is Opening.ACTIVE for each in rest)


def is_gerund(text: str, pack: Pack) -> bool:
    """`selling secrets` and `being a spy` are, but not the noun phrase `pioneering work`."""
    first, second, *_ = *text.lower().split()[:2], "", ""
    is_modifier = first in words("modifying_gerunds") and not _opens_object(second, pack)
    return bool(second) and not is_modifier and nouns.is_gerund_of_verb(first, pack)


def _has_own_subject(text: str, pack: Pack) -> bool:
    """`ashes scattered at sea`: a noun and then a participle."""
    noun, verb, *_ = *text.split()[:2], "", ""
    is_verb = verb in words("passives") or bool(nouns.past_participle(verb, pack))
    return is_verb and bool(nouns.singular(noun, pack))


def _has_predicate(parts: list[str], pack: Pack) -> bool:
    """Whether a finite verb follows words that can be its subject, in running text."""
    known = pack.word_class
    closed, embedding = known("function_words"), known("relativisers") | known("subordinators")
    if len(parts) < 3 or not any(each.islower() and each not in closed for each in parts):
        return False
    if parts[parts[0] == "also"] in (*_FINITE, "can"):
        return True
    if parts[0].lower() in known("subject_pronouns") and parts[1].islower():
        return pack.is_finite_verb(parts[1]) or parts[1] in known("adverbs")
    for before, word, after in zip(parts, parts[1:], [*parts[2:], ""], strict=False):
        if before.lower() in embedding or before.lower() in ("how", "what", "why"):
            return False
        if before in ("he", "she") and word.endswith("s") and pack.is_finite_verb(word):
            return True
        if word.islower() and before not in closed and _is_finite(word, after, pack):
            return opening(" ".join(parts), pack) is Opening.NONE
    return False


def _is_finite(word: str, after: str, pack: Pack) -> bool:
    """Whether the word cannot be a participle or a noun here."""
    if word in _FINITE:
        return True
    if word.endswith(("s", "ing", "tion", "al", "ic")) or word in pack.word_class("function_words"):
        return False
    participle = nouns.past_participle(word, pack)
    if participle is None or word in words("naming_verbs") or word == "turned":
        return False
    return participle != word or _opens_object(after, pack, with_numbers=False)


def _may_be_title(text: str, pack: Pack) -> bool:
    """Whether only function words lack a capital: `Gone with the Wind`."""
    closed = pack.word_class("function_words")
    return all(not each.islower() or each in closed for each in text.split())


def _is_present(first: str, second: str, pack: Pack) -> bool:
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
