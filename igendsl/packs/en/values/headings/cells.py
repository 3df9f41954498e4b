"""Kinds of value by which a draft lowers a cell's capital and gives it an article."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from igendsl.packs.en.values import kinds, nouns
from igendsl.packs.en.values.headings import senses
from igendsl.packs.en.values.headings.vocabulary import words
from igendsl.packs.pack import Pack

_WORD = re.compile(r"[^\W\d_]+")
_CONCRETE = (senses.ROLE, senses.CREATURE, senses.OBJECT, senses.SITE, senses.DOCUMENT)
UNARTICLED = ("own", "other", "see", "various")


def is_titled(text: str) -> bool:
    """Whether a word after the first has a capital, as in a name."""
    return any(each.istitle() and len(each) > 1 for each in text.split()[1:])


def is_plain(text: str, pack: Pack) -> bool:
    """Whether any capital is there only because the text opens a cell: `Sandy loam`."""
    first, *others = text.split()
    is_labelled = bool(others) and not others[-1].islower() and len(others[-1]) < 4
    is_ordinary = all(nouns.is_common(e, pack) or e.islower() for e in _WORD.findall(first))
    is_ordinary = is_ordinary or (
        first.isalpha() and first.isupper() and len(first) > 1 and bool(others)
    )
    is_ordinary = is_ordinary and first.lower() not in words("capitalised")
    return first[0].isalpha() and is_ordinary and not (is_titled(text) or is_labelled)


def is_one_thing(text: str, pack: Pack) -> bool:
    """Whether plain words name one countable thing. An abstract noun alone may be a category."""
    if not is_plain(text, pack) or re.search(r"[,;/&\d]| and ", text):
        return False
    core = nouns.parse(text.lower(), pack).core
    if not core or core[0] in UNARTICLED or core[0] in pack.word_class("prepositions"):
        return False
    is_quality = kinds.is_adjective(text.lower(), pack) or nouns.is_adjective(text.lower(), pack)
    is_quality = is_quality and not nouns.is_of(core[-1], ("person",), pack)
    if is_quality or _is_colour(core[-1], pack) or not senses.is_one(text.lower(), pack):
        return False
    sense = senses.of_noun(core[-1], pack)
    is_sure = senses.is_in(core[-1], "countable") or not nouns.may_be_uncounted(core[-1], pack)
    if sense == senses.OCCASION:
        return is_sure or len(core) > 1
    return sense in _CONCRETE or (is_sure and len(core) > 1)


def _is_colour(word: str, pack: Pack) -> bool:
    return nouns.is_of(word, ("colour",), pack) and nouns.is_adjective(word, pack)


def is_bare(text: str, pack: Pack) -> bool:
    """Whether plain words can follow "is" with no article: `Mild`, `Fog`, `Mince pies`.

    So can a thing that is also a material or a food: `Slate`.
    """
    low = text.lower()
    first, last = low.split()[0], low.split()[-1]
    is_closed = first in UNARTICLED or first in pack.word_class("function_words")
    is_linked = not pack.word_class("prepositions").isdisjoint(set(low.split()) - {"for", "of"})
    if not is_plain(text, pack) or is_closed or (is_linked and nouns.has_part(first, "verb", pack)):
        return False
    if is_one_thing(text, pack):
        return nouns.is_of(last, ("substance", "food"), pack) and not senses.is_in(
            last, "countable"
        )
    is_done = nouns.past_participle(last, pack) and not nouns.is_noun(last, pack)
    if is_done or _is_colour(last, pack):
        return True
    if kinds.is_adjective(low, pack) or nouns.is_adjective(low, pack):
        return not senses.is_in(low, "mostly_verb")
    return bool(senses.of_noun(last, pack)) and not senses.is_one(low, pack)


def is_description(text: str, pack: Pack) -> bool:
    """Whether it is no name, and lacks an article: `Head of Ops`, `1900 census`, `family Bible`."""
    first, last = text.split()[0], text.split()[-1]
    if "," in text or not last.isalpha():
        return False
    if " of " in text and is_plain(first, pack):
        is_post = senses.of_noun(nouns.parse(text, pack).head, pack) == senses.ROLE
        if is_post:
            return senses.is_one(text.lower(), pack)
    is_running = last.islower() or (first.islower() and first.isalpha())
    return is_running and not _is_colour(last, pack) and senses.is_one(text.lower(), pack)


KINDS: Mapping[str, Callable[[str, Pack], bool]] = {
    "plain_words": is_plain,
    "one_thing": is_one_thing,
    "bare_words": is_bare,
    "description": is_description,
}
