"""The finished edges of one category or bracket, found by their arguments and first tag."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import itemgetter

from igendsl.engine.network import getter
from igendsl.realizing.edges import Active, Edge
from igendsl.realizing.merit import COST, in_units
from igendsl.realizing.rules import Values

CROWD, _PER_START = 64, 8


class EdgeTable:
    """None, in an edge's arguments or in those asked for, stands for any value."""

    __slots__ = ("_found", "_indexes", "edges")

    def __init__(self, edges: list[Edge]) -> None:
        self.edges = edges
        self._found: dict[Values, dict[int, list[Edge]]] = {}
        self._indexes: dict[tuple[bool, ...], dict[tuple[int, ...], dict[Values, list[Edge]]]] = {}

    def find(self, arguments: Values, first: int, blocked: int) -> Sequence[Edge]:
        """With `first`, only the edges that begin with that tag, or have none."""
        by_first = self._found.get(arguments)
        if by_first is None:
            by_first = self._found[arguments] = {0: self._matching(arguments)}
        if first in by_first:
            return by_first[first]
        if len(by_first) == 1:
            silent = by_first[-1] = [edge for edge in by_first[0] if not edge.mask]
            for edge in by_first[0]:
                if start := edge.mask & -edge.mask:
                    if start not in by_first:
                        by_first[start] = silent.copy()
                    by_first[start].append(edge)
        return by_first.get(first) or by_first[-1]

    def _matching(self, arguments: Values) -> list[Edge]:
        if arguments.count(None) == len(arguments):
            return self.edges
        if len(arguments) == 1 and len(self.edges) <= CROWD:
            wanted = arguments, (None,)
            return [edge for edge in self.edges if edge.arguments in wanted]
        given = tuple([each is not None for each in arguments])
        if given not in self._indexes:
            index = self._indexes[given] = {}
            for edge in self.edges:
                pairs = enumerate(zip(given, edge.arguments, strict=True))
                places = tuple([at for at, (asked, own) in pairs if asked and own is not None])
                values = tuple([edge.arguments[at] for at in places])
                index.setdefault(places, {}).setdefault(values, []).append(edge)
        indexes = self._indexes[given].items()
        return [e for places, each in indexes for e in each.get(getter(places)(arguments), ())]


def best_of_each_kind(edges: Iterable[Edge], count: int, keeps_ties: bool) -> list[Edge]:
    """The best `count` of each set of phrases that can take each other's place.

    With `keeps_ties`, each has as rivals those that only stand on other lines.
    """
    kinds: dict[object, list[Edge]] = {}
    for edge in sorted(edges, key=lambda edge: -edge.merit):
        kinds.setdefault((edge.arguments, edge.mask, edge.ending), []).append(edge)
    for each in kinds.values() if keeps_ties else ():
        ties: dict[int, list[Edge]] = {}
        for edge in each:
            edge.rivals = alike = ties.setdefault(in_units(edge.merit, COST), [])
            alike.append(edge)
    return [edge for each in kinds.values() for edge in each[:count]]


def narrowed(edges: Iterable[Active], count: int) -> list[Active]:
    """The best `count` of each set of active edges that can go on in the same ways."""
    kinds: dict[object, list[Active]] = {}
    for edge in sorted(edges, key=itemgetter(0), reverse=True):
        _, mask, _, _, _, _, values, _, _, ending, following = edge
        kinds.setdefault((values, mask, ending, following), []).append(edge)
    return [edge for each in kinds.values() for edge in each[:count]]


def thinned(edges: list[Active], width: int) -> list[Active]:
    """Of a crowd of edges, a few for each first tag and size: the closest-knit, then the best.

    This keeps the search polynomial where productions may take their parts in any order.
    """
    buckets: dict[object, list[tuple[int, int, int]]] = {}
    for place, (merit, mask, _, _, _, _, _, arguments, *_) in enumerate(edges):
        kind = arguments, mask & -mask, mask.bit_count()
        buckets.setdefault(kind, []).append((mask.bit_length(), -merit, place))
    kept = _PER_START * width
    return [edges[place] for each in buckets.values() for _, _, place in sorted(each)[:kept]]
