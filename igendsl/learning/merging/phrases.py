"""The runs of words and tags that a production can say, whatever its variables and conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from igendsl.language import syntax
from igendsl.language.program import slots
from igendsl.language.syntax import Production, key

MOST_PHRASES = 64
_PIECE = re.compile(r"\w+|[^\w\s]")

Phrase = tuple[str, ...]
"""Words in lower case, marks, `$tag`, `<CATEGORY` and `@`."""


def phrases(production: Production) -> list[Phrase]:
    """Return each way through the optional parts and alternatives, up to MOST_PHRASES."""
    return list(dict.fromkeys(_series(production.items)))


def is_word(piece: str) -> bool:
    return piece[0].isalnum()


def is_tag(piece: str) -> bool:
    return piece[0] == "$" and len(piece) > 1


def said_by(production: Production) -> frozenset[str]:
    """Return the keys of the tags that a production prints or tests."""
    return frozenset(key(slot.name) for slot in slots(production))


def core(phrase: Phrase) -> Phrase:
    """Return the phrase without its marks and mentions."""
    return tuple(each for each in phrase if is_word(each) or (len(each) > 1 and each[0] in "$<"))


def _series(items: Sequence[syntax.Item]) -> Iterator[Phrase]:
    ways = product(*map(_ways, items))
    return (tuple(piece for part in way for piece in part) for way in islice(ways, MOST_PHRASES))


def _ways(item: syntax.Item) -> list[Phrase]:
    match item:
        case syntax.Words(text) | syntax.WordForm(text) | syntax.Agree(_, text):
            return [tuple(_PIECE.findall(text.casefold()))]
        case syntax.Slot(name):
            return [(f"${key(name)}",)]
        case syntax.Category(name) | syntax.Listing(syntax.Category(name)):
            return [(f"<{name}",)]
        case syntax.Mention(_, possessive):
            return [("@'s" if possessive else "@",)]
        case syntax.Filtered(inner):
            return _ways(inner)
        case syntax.Bracket(branches, optional):
            return [*[()] * optional, *(way for each in branches for way in _series(each.items))]
    return [()]
