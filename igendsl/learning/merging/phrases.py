"""The runs of words and tags that a production can say, whatever its variables and conditions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from igendsl.language import syntax
from igendsl.language.program import slots
from igendsl.language.syntax import Production, conjuncts, key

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


class Guards:
    """The wordings that a person allows only under a condition."""

    def __init__(self, written: Iterable[syntax.Statement]) -> None:
        self._guarded = [
            (each, core)
            for each in written
            if isinstance(each, Production) and each.condition
            for core in map(_core, phrases(each))
            if any(map(is_word, core)) and said_by(each)
        ]

    def evaded_by(self, line: syntax.Line) -> Production | None:
        """Return a person's production whose wording this line has, without its condition."""
        if not (self._guarded and isinstance(line, Production)):
            return None
        cores = [_core(each) for each in phrases(line)]
        tests = {test for each in syntax.walk(line) for test in _tests(each)}
        for theirs, core in self._guarded:
            if said_by(theirs) & said_by(line) and not tests.issuperset(_tests(theirs)):  # noqa: SIM102
                if any(_holds(each, core) for each in cores):
                    return theirs
        return None


def _tests(node: syntax.Node) -> list[syntax.Condition]:
    return conjuncts(node.condition) if isinstance(node, Production | syntax.Branch) else []


def _core(phrase: Phrase) -> Phrase:
    return tuple(piece for piece in phrase if is_word(piece) or is_tag(piece))


def _holds(whole: Phrase, part: Phrase) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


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
