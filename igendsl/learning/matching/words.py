"""Texts as words that keep their offsets, and the keys by which words are compared."""

from __future__ import annotations

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from igendsl.text.tokens import tokenize

NUMBER_END = "|"
"""Closes the key of a number, so that `1 2` and `12` differ when keys are joined."""

_SYMBOLS = frozenset("&%$£€¥+#")
_NUMBER = re.compile(r"(?:\d{1,3}(?:[,'’\u00a0\u202f]\d{3})+(?!\d)|\d+)(?:\.\d+)?")
_PIECE = re.compile(r"[^'’]+(?:(?<=n)['’]t$)?")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"}
)


@lru_cache(maxsize=65536)
def word_key(word: str) -> str:
    """A word without case or accents; a number without grouping, ordinal ending or idle zeros."""
    if word[0].isdecimal():
        whole, _, fraction = re.sub(r"[^\d.]", "", word).partition(".")
        if len(whole) == 2:
            whole = whole.removeprefix("0")
        return f"{whole}.{fraction}".rstrip("0").rstrip(".") + NUMBER_END
    if word == "&":
        return "and"
    letters = unicodedata.normalize("NFKD", word.casefold())
    return (
        "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)
        or word
    )


def keys_of(text: str) -> list[str]:
    """The key of each word of the text."""
    return list(_keys_of(text))


@lru_cache(maxsize=1 << 15)
def _keys_of(text: str) -> tuple[str, ...]:
    return tuple(key for *_, key in _words(text, False))


def _words(text: str, has_decimal_comma: bool) -> Iterator[tuple[int, int, str]]:
    """The offsets and key of each word. An apostrophe parts words: a name may follow it."""
    tokens = tokenize(text)
    for at, (word, start, end, kind) in enumerate(tokens):
        if word.isalpha():
            if word not in _ORDINAL_ENDINGS or not text[start - 1 : start].isdecimal():
                yield start, end, word_key(word)
        elif kind == "number":
            ending = tokens[at + 1].text if text[end : end + 1].isalpha() else ""
            swapped = word.translate(_SWAPPED_MARKS) if has_decimal_comma else word
            for found in _NUMBER.finditer(swapped if _NUMBER.fullmatch(swapped) else word):
                is_ordinal = ending in _ORDINAL_ENDINGS and start + found.end() == end
                yield (
                    start + found.start(),
                    start + found.end() + 2 * is_ordinal,
                    word_key(found[0]),
                )
        elif kind == "word" or word in _SYMBOLS:
            for found in _PIECE.finditer(word):
                yield start + found.start(), start + found.end(), word_key(found[0])


def is_number(key: str) -> bool:
    return key[-1] == NUMBER_END


class Worded:
    """A text and its words. Word `i` has `keys[i]` and runs from `start(i)` to `end(i)`."""

    __slots__ = ("_edges", "keys", "text")

    def __init__(self, text: str, has_decimal_comma: bool = False) -> None:
        found = list(_words(text, has_decimal_comma))
        self.text = text
        self.keys = [key for *_, key in found]
        self._edges = array("I", [*(edge for each in found for edge in each[:2]), len(text)])

    def start(self, index: int) -> int:
        return self._edges[2 * index]

    def end(self, index: int) -> int:
        return self._edges[2 * index + 1]

    def surface(self, first: int, stop: int) -> str:
        """The text of the words from `first` up to `stop`."""
        return self.text[self._edges[2 * first] : self._edges[2 * stop - 1]]

    def gap(self, index: int) -> str:
        """What stands before a word; before `len(keys)`, what follows the last."""
        return self.text[self._edges[2 * index - 1] if index else 0 : self._edges[2 * index]]

    def is_capitalised(self, index: int) -> bool:
        return self.text[self._edges[2 * index]].isupper()

    def is_run_on(self, index: int) -> bool:
        """Whether the word follows the one before it with nothing but a space or a hyphen."""
        return 0 < index < len(self.keys) and not self.gap(index).strip(" -\u00a0")

    def index_at(self, offset: int) -> int:
        """The first word that starts at or after the offset."""
        return min((bisect_left(self._edges, offset) + 1) // 2, len(self.keys))
