"""The words and marks of a value, each with the class that the grammar of phrases reads."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.pack import Pack

_TOKEN = re.compile(
    r'\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|(?<!\w)"[^"]*"|“[^“”]*”'
    r"|as well as(?= )|(?:such as|due to|according to|close to|next to|prior to)(?= )"
    r"|(?:[^\s(\[,;:]|[,;:](?=[^\s\"”]))+|\S"
)
_WHOLE_WORD = re.compile(r"(?:[^\W\d_][a-z]{4}|\d{4}|^)$")
_STRAY = re.compile(
    r'[()\[\]“”]|(?<![\d\'])"|\.\.\.$|…$|^[-–—−@|*=]+$|[a-z]{2}[-–]$|[a-z]\*$|^[12]\d{3}s?-[a-z]'
)


class Tag(Enum):
    """A `NAME` has a capital or is in quotes, and a `WORD` is any other of an open class.

    An `ASIDE` is all that is in one pair of brackets. A `FINITE` word shows that there is a
    clause, and a `RELATIVE` one opens a clause that depends on what is before it.
    """

    NAME = auto()
    NUMBER = auto()
    WORD = auto()
    ADVERB = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    COORDINATOR = auto()
    RELATIVE = auto()
    FINITE = auto()
    ASIDE = auto()
    COMMA = auto()
    COLON = auto()
    STRAY = auto()
    END = auto()


class Token(NamedTuple):
    text: str
    tag: Tag
    start: int


def tokens(text: str, pack: Pack) -> list[Token]:
    """All of the text's tokens. Only one in lower case is a function word."""
    closed = function_words(pack)
    found = [
        Token(each[0], closed.get(each[0]) or _tag(each[0]), each.start())
        for each in _TOKEN.finditer(text)
    ]
    for at, (each, following) in enumerate(pairwise(found)):
        if each.text[-1] == "." and _ends_sentence(each.text[:-1], following.text, pack):
            found[at] = each._replace(tag=Tag.STRAY)
    return found


@cache
def function_words(pack: Pack) -> dict[str, Tag]:
    """The class of each closed word and mark."""
    known = pack.word_class
    classes = (
        (Tag.ADVERB, {*known("adverbs"), *words("focusing")} - {"first", "still"}),
        (Tag.DETERMINER, known("determiners") - {"that"}),
        (Tag.PREPOSITION, {*known("prepositions"), *words("linking")} - {"past", "down"}),
        (Tag.COORDINATOR, {"and", "or", "&", "+", "/", "as well as", "plus", "and/or"}),
        (Tag.RELATIVE, {*known("relativisers"), *known("subordinators"), "how", "what", "why"}),
        (Tag.FINITE, known("auxiliaries") - {"being", "am", "can"}),
        (Tag.FINITE, {*known("subject_pronouns"), "but", "include", "includes"} - {"i", "it"}),
        (Tag.NUMBER, words("number_words")),
        (Tag.COMMA, {",", ";"}),
        (Tag.COLON, {":"}),
    )
    return {word: tag for tag, members in classes for word in members}


def _ends_sentence(word: str, following: str, pack: Pack) -> bool:
    """Whether a full stop between the two words is no abbreviation's."""
    is_opener = following.istitle() and following.lower() in function_words(pack)
    is_ordinary = len(word) > 3 and word.islower() and bool(pack.readings(word))
    return _WHOLE_WORD.search(word) is not None or is_ordinary or (is_opener and len(word) > 3)


def _tag(text: str) -> Tag:
    if text.isalpha():
        return Tag.WORD if text.islower() else Tag.NAME
    if len(text) > 1 and text[0] + text[-1] in ("()", "[]"):
        return Tag.ASIDE
    if len(text) > 1 and text[0] + text[-1] in ('""', "“”"):
        return Tag.NAME
    if _STRAY.search(text):
        return Tag.STRAY
    first = next((each for each in text if each.isalnum()), "0")
    return Tag.NUMBER if first.isdigit() else Tag.WORD if text.islower() else Tag.NAME
