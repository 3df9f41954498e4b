"""Texts as words that keep their offsets, and the keys by which words are compared."""

from __future__ import annotations

import re
import unicodedata
from array import array
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate

from igendsl.realizing.finishing.english import CLOSED_CLASS

NEGATORS = frozenset({"no", "not", "non", "never", "without", "cannot", "neither"})
FUNCTION_WORDS = (CLOSED_CLASS | {"s", "then", "too", "very", "however", "what"}) - NEGATORS

NUMBER_END = "|"
"""Closes the key of a number, so that `1 2` and `12` differ when keys are joined."""

_WORD = re.compile(
    r"((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:(?:st|nd|rd|th)\b)?"
    r"|[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*(?:(?<=n)['’]t\b)?|[&%$£€¥+#])"
)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"}
)


@lru_cache(maxsize=65536)
def word_key(word: str) -> str:
    """A word without case or accents; a number without grouping, ordinal ending or idle zeros."""
    if word[0].isdecimal():
        whole, _, fraction = word.rstrip("stndrh").replace(",", "").partition(".")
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
    return list(map(word_key, _WORD.findall(text)))


def is_negator(key: str) -> bool:
    return key in NEGATORS or key.endswith("n't")


def is_number(key: str) -> bool:
    return key[-1] == NUMBER_END


class Worded:
    """A text and its words. Word `i` has `keys[i]` and runs from `start(i)` to `end(i)`."""

    __slots__ = ("_edges", "keys", "text")

    def __init__(self, text: str) -> None:
        parts = _WORD.split(text)
        self.text = text
        self.keys = list(map(word_key, parts[1::2]))
        self._edges = array("I", accumulate(map(len, parts)))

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
