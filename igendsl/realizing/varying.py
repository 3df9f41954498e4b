"""What a seed changes inside a sentence: each phrase and alternative may give way to a rival."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from random import Random

from igendsl.realizing.edges import Edge
from igendsl.realizing.merit import PRIORITY, in_units
from igendsl.realizing.rules import CategoryUse
from igendsl.realizing.shapes import TagShape

_TRIES = 8


def varied(sentence: Edge, tags: Sequence[TagShape], banned: Sequence[str], chance: Random) -> Edge:
    """A sentence that says the same tags and ranks as high, and has no banned phrase."""
    for _ in range(_TRIES):
        other = _within(chance.choice(sentence.rivals or (sentence,)), tags, chance, False)
        if not any(phrase in other.tokens for phrase in banned):
            return other
    return sentence


def _within(edge: Edge, tags: Sequence[TagShape], chance: Random, keeps_ending: bool) -> Edge:
    """The edge with its children chosen again. `keeps_ending`: what follows relies on it."""
    children: list[Edge | None] = []
    for use, child in zip(edge.rule.uses, edge.children, strict=True):
        keeps = use.ending is not None or (use.closes and keeps_ending)
        if child is None:
            children.append(None)
        elif use.columns:
            items = [chance.choice(each.rivals or (each,)) for each in filter(None, child.children)]
            items = [_within(each, tags, chance, keeps) for each in items]
            children.append(_with(child, items, "\0".join([each.tokens for each in items])))
        else:
            rivals = [each for each in child.rivals if _fits(each, child, use, edge, keeps)]
            children.append(_within(chance.choice(rivals or (child,)), tags, chance, keeps))
    first, *pieces = edge.rule.words(edge.values, tags)
    words = [(each.tokens if each else "") + p for each, p in zip(children, pieces, strict=True)]
    return _with(edge, children, first + "".join(words))


def _fits(rival: Edge, child: Edge, use: CategoryUse, parent: Edge, keeps_ending: bool) -> bool:
    pairs = zip(rival.arguments, child.arguments, use.arguments(parent.values), strict=True)
    return (
        in_units(rival.merit, PRIORITY) == in_units(child.merit, PRIORITY)
        and (rival.ending == child.ending or not keeps_ending)
        and all(value in (None, own, outer) for value, own, outer in pairs)
    )


def _with(edge: Edge, children: Sequence[Edge | None], tokens: str) -> Edge:
    if tuple(children) == edge.children:
        return edge
    other = copy(edge)
    other.children, other.tokens, other.resolved = tuple(children), tokens, None
    return other
