"""Fitting learned `order` statements to those that a person wrote or deleted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.syntax import Line, Ordering, Precedence, Statement
from igendsl.learning.merging.standing import Files, Standing
from igendsl.learning.merging.topics import ordered, quoted, topics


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


def fitted_orders(
    was: Standing, learned: Files
) -> tuple[dict[str, list[Statement]], list[Diagnostic]]:
    """Return the proposals without the precedences that a person wrote, deleted or contradicts."""
    own = [each for each in was.own if isinstance(each, Precedence)]
    settled = {topic for each in (*own, *was.deleted) for topic in topics(each)}
    graph, notes = Precedences(own), []

    def fits(line: Precedence | Ordering, among: Precedences) -> bool:
        objector = next((each for each in among.against(line) if each in own), None)
        if objector:
            message = f"the learned {quoted(line)} contradicts this line, and is left out"
            notes.append(Diagnostic("order-dropped", message, objector.at, severity="warning"))
        return objector is None

    def fitted(line: Statement) -> Statement | None:
        if not isinstance(line, Precedence | Ordering) or line in was.deleted:
            return line
        if isinstance(line, Ordering):
            return line if fits(line, Precedences(own)) else None
        pairs = [p for p in pairs_of(line) if line in was.present or settled.isdisjoint(topics(p))]
        later = tuple(pair.later[0] for pair in pairs if not own or fits(pair, graph))
        graph.add(trimmed := replace(line, later=later))
        return trimmed if later else None

    return {file: list(filter(None, map(fitted, lines))) for file, lines in learned.items()}, notes
