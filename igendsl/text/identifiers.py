"""Attribute names and symbols as words: `birthPlace`, `film-actor`, `New_York`."""

from __future__ import annotations

import re
from functools import lru_cache

from igendsl.text.tokens import tokenize

_HUMP = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z])(?=[A-Z][a-z]{3})"
    r"|(?<=[A-Z][a-z])(?=[A-Z](?:[a-z]|[A-Z]|\b))"
)
"""Where words meet. One small letter makes none in `pH`, `kWh`, `eBay` and `HbA1c`."""

_JOINT = re.compile(r"_|(?<=[^\W\d])-|(?<=\d)-(?=[^\W\d])")


@lru_cache(maxsize=4096)
def attribute_words(name: str, lower: bool = True) -> str:
    """An attribute's name as words: `birthPlace` is `birth place`, `ISBN_number` `ISBN number`."""
    spaced = " ".join(_HUMP.sub(" ", name.removeprefix("@").replace("_", " ")).split())
    return (lowered(spaced) if lower else spaced) or name


def symbol_words(symbol: str) -> str:
    """A symbol as words: `film-actor`, `filmActor` and `New_York` lose only their joints."""
    spaced = " ".join(_JOINT.sub(" ", symbol).split())
    return attribute_words(spaced) if symbol[:1].islower() and symbol[1:2].islower() else spaced


@lru_cache(maxsize=4096)
def lowered(text: str) -> str:
    """The text without the capital of each plainly capitalised word; `BBC` and `eBay` stay."""
    for word, start, end, kind in reversed(tokenize(text)):
        is_dotted = text[start - 1 : start] == "." and text[start - 2 : start - 1].isupper()
        if kind == "word" and word[1:].islower() and not is_dotted:
            text = text[:start] + word.lower() + text[end:]
    return text
