"""The English pack's rule files as a draft reads them: `$*` productions, and lists of words."""

from __future__ import annotations

from functools import cache

from igendsl.language import syntax as s
from igendsl.language.parser import parse_strictly
from igendsl.packs.folders import BUILT_IN

TOPICS = ("people", "places", "organisations", "products", "works", "events")
PEOPLE, PLACES, ORGANISATIONS, PRODUCTS, WORKS, EVENTS = TOPICS

FLAGS, ATTRIBUTES, GUESSES, FALLBACK = "flags", "attributes", "topics/any", "fallback"


@cache
def _statements(name: str) -> tuple[s.Line, ...]:
    file = f"{name}.igen"
    return tuple(parse_strictly((BUILT_IN / "en" / file).read_text("utf-8"), file))


@cache
def productions(name: str) -> tuple[s.Production, ...]:
    """A file's productions, with each named set written out."""

    def written_out(node: s.Node) -> s.Node:
        if isinstance(node, s.Like) and node.named is not None:
            return s.Like(node.operand, tuple(sorted(values(name, node.named.text))))
        return node

    found = (each for each in _statements(name) if isinstance(each, s.Production))
    return tuple(s.rewritten(each, written_out) for each in found)


@cache
def values(name: str, set_name: str) -> frozenset[str]:
    """The members of a file's `values` statement."""
    sets = (e for e in _statements(name) if isinstance(e, s.ValueSet) and e.name == set_name)
    return frozenset(constant.text for each in sets for constant in each.values)


def of_topic(topic: str) -> str:
    return f"topics/{topic}"
