"""The finished edges of one category or bracket, found by their arguments and first tag."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from igendsl.realizing.edges import Edge
from igendsl.realizing.merit import COST, in_units
from igendsl.realizing.rules import Values, getter

_CROWD, _PER_START = 64, 8


class Table:
    """None, in an edge's arguments or in those asked for, stands for any value."""

    __slots__ = ("_found", "_indexes", "edges")

    def __init__(self, edges: list[Edge]) -> None:
        self.edges = edges
        self._found: dict[Values, dict[int, list[Edge]]] = {}
        self._indexes: dict[tuple[bool, ...], dict[tuple[int, ...], dict[Values, list[Edge]]]] = {}

    def find(self, arguments: Values, first: int) -> Sequence[Edge]:
        """With `first`, only the edges that begin with that tag, or have none."""
        by_first = self._found.get(arguments)
        if by_first is None:
            by_first = self._found[arguments] = {0: self._matching(arguments)}
        if first and len(by_first) == 1:
            silent = by_first[-1] = [edge for edge in by_first[0] if not edge.mask]
            for edge in by_first[0]:
                if start := edge.mask & -edge.mask:
                    if start not in by_first:
                        by_first[start] = silent.copy()
                    by_first[start].append(edge)
        return by_first[first] if first in by_first else by_first[-1]

    def _matching(self, arguments: Values) -> list[Edge]:
        given = tuple([each is not None for each in arguments])
        if not any(given):
            return self.edges
        if given not in self._indexes:
            index = self._indexes[given] = {}
            everywhere = tuple([at for at, each in enumerate(given) if each])
            pick, whole = getter(everywhere), index.setdefault(everywhere, {})
            for edge in self.edges:
                values = pick(edge.arguments)
                if None in values:
                    places = tuple([at for at in everywhere if edge.arguments[at] is not None])
                    values = getter(places)(edge.arguments)
                    index.setdefault(places, {}).setdefault(values, []).append(edge)
                else:
                    whole.setdefault(values, []).append(edge)
        indexes = self._indexes[given].items()
        return [e for places, each in indexes for e in each.get(getter(places)(arguments), ())]


def best_of_each_kind(edges: Iterable[Edge], count: int, keeps_ties: bool) -> list[Edge]:
    """The best `count` of each set of edges that can take each other's place.

    With `keeps_ties`, each has as rivals those that only stand on other lines.
    """
    kinds: dict[object, list[Edge]] = {}
    for edge in edges:
        kinds.setdefault((edge.arguments, edge.mask, edge.ending), []).append(edge)
    return [edge for each in kinds.values() for edge in best(each, count, keeps_ties)]


def best(edges: list[Edge], count: int, keeps_ties: bool = False) -> list[Edge]:
    edges.sort(key=lambda edge: -edge.merit)
    if keeps_ties and len(edges) > 1:
        ties: dict[int, list[Edge]] = {}
        for edge in edges:
            edge.rivals = alike = ties.setdefault(in_units(edge.merit, COST), [])
            alike.append(edge)
    return edges[:count]


def thinned(edges: list[Edge], width: int) -> list[Edge]:
    """Of a crowd of edges, a few for each first tag and size: the closest-knit, then the best.

    This keeps the search polynomial where productions may take their parts in any order.
    """
    if len(edges) <= _CROWD * width:
        return edges
    buckets: dict[object, list[tuple[int, int, int]]] = {}
    for place, edge in enumerate(edges):
        mask = edge.mask
        kind = edge.arguments, mask & -mask, mask.bit_count()
        buckets.setdefault(kind, []).append((mask.bit_length(), -edge.merit, place))
    kept = _PER_START * width
    return [edges[place] for each in buckets.values() for _, _, place in sorted(each)[:kept]]
