"""What a word of a text can be there for, and the form in which words are counted."""

from __future__ import annotations

import re

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.text.tokens import Token, tokenize

Source = tuple[str, str]
"""An attribute's key, with a value if that is not printed. Two empty strings are no source."""

NOTHING: Source = ("", "")
UNKNOWN = "\0"
"""The value in the source of an unprinted fact whose value is too rare to have words of its own."""

_HYPHEN = re.compile(r"[-‐‑]")


def compounds(text: str, start: int, end: int) -> list[Token]:
    """The tokens between two offsets, with a hyphenated word as one."""
    found: list[Token] = []
    for word, first, last, kind in tokenize(text[start:end]):
        first, last = first + start, last + start
        is_tied = len(found) > 1 and found[-2].end + 1 == found[-1].end == first
        if is_tied and _HYPHEN.fullmatch(found[-1].text) and "mark" not in (kind, found[-2].kind):
            found[-2:] = [Token(text[found[-2].start : last], found[-2].start, last, "word")]
        else:
            found.append(Token(word, first, last, kind))
    return found


def word_form(word: str) -> str:
    """The form in which the model counts a word."""
    return word.lower().replace("’", "'")


def source_of(fact: Fact) -> Source:
    return key(fact.data_path), fold(fact.text)
