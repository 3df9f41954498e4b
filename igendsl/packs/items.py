"""Telling a list in one value, `oak, ash, elm`, from a name with commas, `Ash College, Orn`."""

from __future__ import annotations

import re
from itertools import pairwise

from igendsl.packs import Pack, load
from igendsl.packs.phrases import DEFINITE

_ENCLOSED = re.compile(r'\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|"[^"]*"|“[^“”]*”')
_OPENERS = frozenset('(["“')
_MOST_WORDS = 4


def last_item(text: str, pack: Pack | None = None) -> str | None:
    """The last item of a list that lacks its `and`, if it is beyond doubt like the one before."""
    if ", " not in text and "; " not in text:
        return None
    hidden = masked(text)
    mark = "; " if "; " in hidden else ", "
    *earlier, last = (item.split() for item in hidden.split(mark))
    if not earlier or not last or not all(earlier) or "(" in hidden or '"' in hidden:
        return None
    pack = pack or load()
    closed, conjunctions = pack.word_class("function_words"), set(pack.conjunctions.values())
    is_open_ended = last[0].rstrip(".") in pack.word_class("abbreviations") and len(last) == 1
    if is_open_ended or last[0] in closed - {pack.articles.get(DEFINITE)}:
        return None
    if conjunctions & {*last, *(item[0] for item in earlier)}:
        return None
    is_list = (
        mark == "; "
        or _are_plain_nouns([*earlier, last], closed)
        or _are_alike(earlier[-1], last, pack.word_class("of_words"))
    )
    return text[hidden.rindex(mark) + len(mark) :] if is_list else None


def masked(text: str) -> str:
    """The text with `)` for each character in brackets or quotes, whose commas part nothing."""
    if _OPENERS.isdisjoint(text):
        return text
    return _ENCLOSED.sub(lambda found: ")" * len(found[0]), text)


def _are_plain_nouns(items: list[list[str]], closed: frozenset[str]) -> bool:
    words = [word for item in items for word in item]
    is_short = all(len(item) <= _MOST_WORDS for item in items)
    is_plain = all(word.islower() for word in words[1:]) and closed.isdisjoint(words)
    return is_short and is_plain


def _are_alike(one: list[str], other: list[str], of_words: frozenset[str]) -> bool:
    """Both end in a bracket or a quotation, or they share a head: `Ash Prize, Orn Prize`."""
    if one[-1].endswith(")") and other[-1].endswith(")"):
        return True
    if len(other) < 2 or set(other) <= set(one) or other[0][0].isdigit():
        return False
    heads = [
        next((word for word, after in pairwise(item) if after in of_words), item[-1])
        for item in (one, other)
    ]
    return heads[0] == heads[1]
