"""The grammar of a heading: what sort of phrase its words make, and their parts."""

from __future__ import annotations

import re
from typing import NamedTuple

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings.vocabulary import (
    entry,
    is_noun,
    is_plural,
    is_word,
    participle,
    singular,
    words,
)
from igendsl.packs.features import PLURAL
from igendsl.packs.lexicon import NOUN as NOUN_PART
from igendsl.packs.lexicon import VERB as VERB_PART
from igendsl.packs.pack import Pack

NOUN = "noun"
"""`unit price`, `days on market`, `pH`"""
UNKNOWN = "unknown"
"""As a noun, but its head is no word that the pack knows: `GF`, `ferritin`"""
QUALIFIED = "qualified"
"""A noun and then a participle or an adjective: `bottles left`, `deposit paid`"""
QUALITY = "quality"
"""`remote`, `gluten free`, `in stock`, `good with kids`"""
PARTICIPLE = "participle"
"""`neutered`, `last serviced`"""
PASSIVE, ACTIVE = "passive", "active"
"""A verb in the past and then a preposition: `assigned to`; `competed in`"""
VERB = "verb"
"""A finite verb comes first: `contains nuts`, `is listed`, `reports to`"""
QUESTION = "question"
"""What a form asks or has someone affirm: `how did you hear of us`, `I feel valued`"""
OTHER = "other"

_TIMES = ("date", "year")
_ADVERBS = ("first", "last", "fully", "newly", "next", "not", "well", "pre", "already")
_ACRONYM = re.compile(r"[a-z]?[A-Z][A-Za-z]*[A-Z]\w*|pH")
_CLIPPED = re.compile(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{2,}")
_SHORTEST_ACRONYM = 3
_THIRD_PERSON = frozenset({"present", "singular", "third"})


class Shape(NamedTuple):
    """`thing` is the noun phrase, up to its `head`; or what a `verb` governs.

    `rest` follows the head, or is the preposition after a participle. `verb` is as it is written.
    """

    name: str
    head: str = ""
    thing: str = ""
    rest: str = ""
    verb: str = ""


def shape_of(parts: list[str], pack: Pack) -> Shape:
    lows = [each.lower() for each in parts]
    links = pack.word_class("prepositions")
    if _is_question(lows, pack):
        return Shape(QUESTION)
    if lows[0] in words("particles") and len(lows) == 1:
        return Shape(OTHER)
    if _is_finite(lows, pack):
        return Shape(VERB, thing=" ".join(parts[1:]), verb=lows[0])
    is_spanned = lows[-1] in words("recent_spans") and lows[-2:-1] in (["this"], ["last"])
    if is_spanned and len(parts) > 2 and is_noun_phrase(parts[:-2], pack):
        return shape_of(parts[:-2], pack)._replace(rest=" ".join(parts[-2:]))
    if lows[0] in links:
        return Shape(QUALITY if len(parts) > 1 and lows[0] in ("in", "on", "for", "at") else OTHER)
    at = next((at for at, each in enumerate(lows) if each in links), len(parts))
    core, rest = parts[:at], parts[at:]
    *before, last = lows[:at]
    is_adverbial = all(each in _ADVERBS or each.endswith("ly") for each in before)
    done = "" if core[-1].isupper() else participle(last, pack)
    if before and is_plural(before[-1], pack) and last in words("unchanging"):
        done = last
    if done and is_adverbial:
        verb = " ".join(lows[:at])
        if not rest or lows[-1] not in links:
            return Shape(PARTICIPLE if done == last else OTHER, rest=" ".join(rest), verb=verb)
        is_active = done != last or (last in words("intransitives") and "by" not in rest)
        return Shape(ACTIVE if is_active else PASSIVE, rest=" ".join(rest), verb=verb)
    *prefix, suffix = " ".join(lows).replace("-", " ").split() or [""]
    if prefix and suffix in words("suffixes") and not is_plural(lows[0], pack):
        return Shape(QUALITY)
    is_postposed = done or (last in words("postposed") and last not in words("heads"))
    is_judge = nouns.is_of(lows[0], ("person",), pack) or (len(parts) == 2 and parts[0].isupper())
    if last in words("judgements") and is_judge:
        return Shape(QUALITY)
    is_counted = bool(before) and before[-1] in words("spans")
    if before and (is_postposed or (is_counted and nouns.is_gerund_of_verb(last, pack))):
        inner = _noun_phrase(core[:-1], [core[-1], *rest], pack)
        is_named = inner.name == NOUN or inner.head.isupper() or is_plural(inner.head, pack)
        return inner._replace(name=QUALIFIED, verb=last) if is_named else Shape(OTHER)
    if _is_quality(last, pack):
        return Shape(QUALITY if is_adverbial else OTHER, rest=" ".join(rest))
    return Shape(OTHER) if lows[-1] in links else _noun_phrase(core, rest, pack)


def is_noun_phrase(parts: list[str], pack: Pack) -> bool:
    """Whether the words end in their head, and that is a word and no acronym."""
    shape = shape_of(parts, pack)
    return shape.name == NOUN and not shape.rest and shape.head.islower()


def _is_question(lows: list[str], pack: Pack) -> bool:
    is_asked = lows[0] in words("question_words") and len(lows) > 1
    is_personal = not words("speakers").isdisjoint(lows[:-1]) or lows[-1] == "you"
    has_subject = not pack.word_class("auxiliaries").isdisjoint(lows[1:-1])
    is_inverted = lows[0] in pack.word_class("auxiliaries") and lows[1:2] in (["the"], ["there"])
    return is_asked or (len(lows) > 2 and (is_personal or has_subject or is_inverted))


def _is_finite(lows: list[str], pack: Pack) -> bool:
    first = lows[0]
    if first in pack.word_class("auxiliaries"):
        return len(lows) > 1 and first != "may"
    if first in words("verbs"):
        is_counted = len(lows) == 1 or bool(participle(lows[1], pack)) or lows[1] == "per"
        is_counted = is_counted or lows[1] in words("postposed")
        return not (first in words("lone_nouns") and is_counted)
    is_verb = first.endswith("s") and nouns.has_part(first, VERB_PART, pack)
    if is_verb and lows[1:] in (["with"], ["into"], ["well"]):
        return True
    return is_verb and not is_noun(first, pack) and not pack.lexicon.lexemes(first)


def _is_quality(word: str, pack: Pack) -> bool:
    if word in words("heads") or len(word) == 1:
        return False
    if word.endswith(("able", "ible", "less")) and word not in words("nouns_in_able"):
        return True
    if word in words("qualities") or word in words("adjectives"):
        return True
    is_mostly = word in general.words("mostly adjective") and word not in general.words("person")
    is_only = nouns.is_adjective(word, pack) and not is_noun(word, pack)
    is_compared = word.endswith(("er", "est")) and nouns.is_adjective(word[:-2], pack)
    return is_mostly or is_only or (is_compared and not is_noun(word, pack))


def _is_adverb(word: str, pack: Pack) -> bool:
    """Whether it cannot describe a noun, as `currently` cannot and `weekly` can."""
    is_derived = word.endswith("ly") and nouns.is_adjective(word.removesuffix("ly"), pack)
    is_other = nouns.is_adjective(word, pack) or is_noun(word, pack)
    return word in ("already", "now") or (is_derived and not is_other)


def _noun_phrase(core: list[str], rest: list[str], pack: Pack) -> Shape:
    head, low = core[-1], core[-1].lower()
    closed = pack.word_class("function_words") - {"and", "or"}
    is_broken = not closed.isdisjoint(core) or participle(core[0], pack) not in ("", core[0])
    is_broken = is_broken or (len(core) > 2 and core[-2] in ("last", "next", "this"))
    is_broken = is_broken or any(_CLIPPED.fullmatch(each) or each[0] in "/+=" for each in core[:-1])
    is_broken = is_broken or (len(core) > 1 and _is_adverb(core[-2].lower(), pack))
    if is_broken or not head[0].isalpha() or (len(core) > 1 and len(head) == 1):
        return Shape(OTHER)
    if "/" in head and not all(each in words("alternatives") for each in low.split("/")):
        return Shape(OTHER)
    last = low.rpartition("/")[2]
    is_known = (
        low in words("acronyms")
        or low.replace("-", " ") in words("compounds")
        or (not head.isupper() and (is_noun(last, pack) or last in words("heads")))
        or (not head.isupper() and nouns.is_gerund_of_verb(low, pack))
        or (bool(_ACRONYM.fullmatch(head)) and (len(head) >= _SHORTEST_ACRONYM or head == "pH"))
    )
    if not is_known and head.islower() and is_word(low, pack):
        return Shape(OTHER)
    return Shape(NOUN if is_known else UNKNOWN, head, " ".join(core), " ".join(rest))


def counted(parts: list[str], pack: Pack) -> list[str]:
    """The plural phrase that `number of rooms` or `room count` counts, or nothing."""
    if parts[0] in ("number", "count") and len(parts) > 1:
        things = parts[2:] if parts[1] == "of" else parts[1:]
        return things if things and is_plural(shape_of(things, pack).head, pack) else []
    if len(parts) < 2 or parts[-1] != "count" or parts[-2] in words("no_measures"):
        return []
    if singular(parts[-2], pack) or parts[-2] in words("plurals"):
        return parts[:-1]
    noun = next((e for e in pack.lexicon.lexemes(parts[-2]) if e.part == NOUN_PART), None)
    if noun is None or parts[0] in words("no_measures") or noun.forms.get(PLURAL) == noun.lemma:
        return []
    return [*parts[:-2], pack.form(noun, PLURAL)]


def finite(parts: list[str], pack: Pack) -> str:
    """`competes in`, for a verb in its dictionary form and then a preposition; else nothing."""
    if len(parts) != 2 or parts[1] not in pack.word_class("prepositions"):
        return ""
    lexemes = pack.lexicon.lexemes(parts[0])
    if not lexemes or any(each.part != VERB_PART for each in lexemes) or participle(parts[0], pack):
        return ""
    return f"{pack.form(lexemes[0], _THIRD_PERSON)} {parts[1]}"


def in_plural(shape: Shape, pack: Pack) -> str:
    """A singular noun phrase with its head in the plural; nothing if the head may be uncounted."""
    noun = next((e for e in pack.lexicon.lexemes(shape.head) if e.part == NOUN_PART), None)
    if shape.name != NOUN or noun is None or is_plural(shape.head, pack):
        return ""
    is_counted = nouns.is_counted(shape.head, pack) or not nouns.may_be_uncounted(shape.head, pack)
    whole = f"{shape.thing.removesuffix(shape.head)}{pack.form(noun, PLURAL)} {shape.rest}"
    return whole.strip() if is_counted else ""


def dated(parts: list[str]) -> str:
    """The participle of what was done on the date that the heading names, or nothing."""
    if parts[0] in _TIMES:
        event = parts[2:] if parts[1:2] == ["of"] else parts[1:]
    elif parts[-1] in (*_TIMES, "at"):
        event = parts[:-1]
    else:
        return ""
    *before, last = event or [""]
    done = entry("events", last) or (last if last in words("done_to") else "")
    is_plain = all(each in ("first", "last") for each in before)
    return " ".join([*before, done]) if done and is_plain else ""
