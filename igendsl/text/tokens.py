"""The tokeniser: words, numbers and marks, each with its offsets.

Every character but white space is in exactly one token. A word is a run of letters with their
combining marks, and may hold an apostrophe (`don't`, `l'eau`); a closing `'s` is a token of its
own. A number keeps its inner marks (`1,200.5`) and leaves its unit (`5|km`). Scripts that put no
space between words have a token for each character.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import Literal, NamedTuple

Kind = Literal["word", "number", "mark"]

_UNSPACED = (
    "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u0e81-\u0eb0\u0eb2\u0eb3\u0ebd-\u0ec6"  # Thai, Lao
    "\u1000-\u102a\u1780-\u17b3"  # Burmese, Khmer
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"  # kana
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"  # Han
)
_BEYOND_LATIN = re.compile("[^\x00-\u02ff\u2010-\u20cf\u2212]")
_KINDS: dict[int | None, Kind] = {1: "number", 2: "word", 3: "mark"}


class Token(NamedTuple):
    """`text` is what stands from `start` up to `end`."""

    text: str
    start: int
    end: int
    kind: Kind


def tokenize(text: str) -> list[Token]:
    """The words, numbers and marks of a text, in order."""
    found = _pattern(text).finditer(text)
    return [Token(each[0], each.start(), each.end(), _KINDS[each.lastindex]) for each in found]


def token_texts(text: str) -> list[str]:
    """The text of each token. This is quicker than `tokenize`."""
    return [number or word or mark for number, word, mark in _pattern(text).findall(text)]


def words(text: str) -> list[str]:
    """The text of each token that is no mark."""
    return [number or word for number, word, mark in _pattern(text).findall(text) if not mark]


def is_unspaced(character: str) -> bool:
    """Whether the character is of a script that puts no space between words."""
    return character >= "\u0e01" and _unspaced().match(character) is not None


@cache
def _unspaced() -> re.Pattern[str]:
    return re.compile(f"[{_UNSPACED}]")


def _pattern(text: str) -> re.Pattern[str]:
    return _compiled(not text.isascii() and _BEYOND_LATIN.search(text) is not None)


@cache
def _compiled(any_script: bool) -> re.Pattern[str]:
    """Listing the combining marks takes 20 ms, which Latin texts are spared."""
    letter, marks, alone = r"[^\W\d_]", "", ""
    if any_script:
        marks = f"[{_combining()}\u200c\u200d]*"
        letter = rf"(?:[^\W\d_{_UNSPACED}]{marks})"
        alone = f"|[{_UNSPACED}]{marks}"
    clitic = r"['’][sS](?![^\W\d_])"
    word = rf"{letter}+(?:(?!{clitic})['’]{letter}+)*|(?<=[\w.]){clitic}{alone}"
    number = "\\d+(?:[.,]\\d+|['’\u00a0\u202f]\\d{3}(?!\\d))*"
    return re.compile(rf"({number})|({word})|(\S{marks})")


def _combining() -> str:
    points = range(0x300, 0x1F000)
    return "".join(each for each in map(chr, points) if unicodedata.category(each)[0] == "M")
