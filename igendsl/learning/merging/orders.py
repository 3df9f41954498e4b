"""Fitting learned `order` statements to those that a person wrote or deleted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from igendsl.language.syntax import Line, Ordering, Precedence
from igendsl.learning.merging.topics import ordered


class Precedences:
    """A graph of `order A before B` statements, each edge with the statement that gives it."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self._after: dict[str, dict[str, Precedence]] = {}
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        if isinstance(line, Precedence):
            edges = self._after.setdefault(ordered(line.first), {})
            for each in line.later:
                edges.setdefault(ordered(each), line)

    def way(self, start: str, goal: str) -> list[Precedence]:
        """The fewest statements by which `start` comes before `goal`; none if it does not."""
        ways: dict[str, list[Precedence]] = {start: []}
        queue = [start]
        for here in queue:
            for there, line in self._after.get(here, {}).items():
                if there not in ways:
                    ways[there] = [*ways[here], line]
                    if there == goal:
                        return ways[there]
                    queue.append(there)
        return []

    def against(self, line: Precedence | Ordering) -> list[Precedence]:
        """The statements that put some pair of this one the other way round."""
        if isinstance(line, Ordering):
            pairs = list(combinations(line.sequence, 2))
        else:
            pairs = [(line.first, each) for each in line.later]
        return [each for a, b in pairs for each in self.way(ordered(b), ordered(a))]

    def states(self, line: Precedence) -> bool:
        """Whether each pair of the statement is an edge."""
        edges = self._after.get(ordered(line.first), {})
        return all(ordered(each) in edges for each in line.later)


def pairs_of(line: Precedence) -> list[Precedence]:
    """One statement for each of the things that come later."""
    return [replace(line, later=(each,)) for each in line.later]
