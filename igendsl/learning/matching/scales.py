"""Amounts that writers give now in millions and now in billions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from igendsl.knowledge.conditions import Conditions
from igendsl.language.syntax import Filter, key
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching.printed import Printed
from igendsl.realizing.finishing.filters import formatted

_MILLION = 10**6
_COMPACT = Filter("compact")
_PRECISIONS = ((_COMPACT,), (Filter("compact", ("2",)),), (Filter("significant", ("3",)), _COMPACT))
_SIGN = re.compile(r"[^\W\d]{1,2}\b| [^\W\d]+")


def with_scale_words(
    printed: Printed, texts: Sequence[MatchedText], conditions: Conditions
) -> tuple[Printed, list[MatchedText]]:
    """The attribute as `compact` prints it, and the texts with its scale's word inside each match.

    One sentence then serves for any size. Nothing changes if the texts keep to one scale.
    """
    usual, path = printed.spellings[0], key(".".join(printed.path))
    is_scaled = any(f.name == "scaled" and Decimal(f.arguments[0]) >= _MILLION for f in usual)

    def own(text: MatchedText) -> Iterator[Match]:
        return (m for m in text.matches if any(key(f.data_path) == path for f in m.facts))

    if not (is_scaled and any(match.form == "partial" for text in texts for match in own(text))):
        return printed, list(texts)
    unsigned = tuple(each for each in usual if each.name == "abs")

    def spelled(match: Match, filters: Sequence[Filter]) -> list[str]:
        return formatted(match.facts[0], (*unsigned, *filters), conditions.settings).split()

    def agreement(filters: Sequence[Filter]) -> int:
        return sum(spelled(m, filters)[0] == t.text[m.start : m.end] for t in texts for m in own(t))

    def widened(match: Match, text: str) -> Match:
        number, *words = spelled(match, [_COMPACT])
        sign = _SIGN.match(text, match.end)
        if words and sign and (sign[0][0] != " " or sign[0][1:] == words[0]):
            return replace(match, end=sign.end(), form="format")
        if not words and number == text[match.start : match.end]:
            return replace(match, form="format")
        return replace(match, form="partial")

    widest = [
        replace(t, matches=tuple(widened(m, t.text) if m in own(t) else m for m in t.matches))
        for t in texts
    ]
    return printed._replace(spellings=[(*unsigned, *max(_PRECISIONS, key=agreement))]), widest
