"""A schema as a table with a row for each step, which is what the genetic search works on.

GAL's table is an automaton's transition matrix (Duboue 2005, 5.4.1), and most such matrices have
no expression that a person could read. Every table here has one: a row says in which loop its step
stands, where, and whether it is an alternative to the step before it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from igendsl.language.settings import Settings
from igendsl.language.syntax import (
    Boundary,
    Call,
    Choice,
    Expression,
    Repeat,
    Series,
    Setting,
    Statement,
)
from igendsl.learning.structure.outline import OutlineRow

CHOOSERS = ("focus", "order", "greedy")


class Gene(NamedTuple):
    host: int | None
    place: float
    joined: bool = False


class Table(NamedTuple):
    genes: tuple[Gene, ...]
    chooser: str = CHOOSERS[0]

    def changed(self, row: int, gene: Gene) -> Table:
        return self._replace(genes=(*self.genes[:row], gene, *self.genes[row + 1 :]))


class PlacedRow(NamedTuple):
    """A row, with the steps in it if it is a loop. One `hoisted` out of its loop has to repeat."""

    row: int
    hoisted: bool
    body: Tree


Tree = tuple[tuple[PlacedRow, ...], ...]
"""Steps one after another, each of them one node or a choice between several."""

Breaks = Mapping[int, Literal["paragraph", "sentence"]]
"""The boundary after a step, by the row of the step's last node."""


def chooser_in(statements: Iterable[Statement]) -> str:
    """The chooser that the statements set, or else the default."""
    settings = [e for e in statements if isinstance(e, Setting) and e.name == "chooser"]
    return Settings().changed(settings).chooser


def table_of(rows: Sequence[OutlineRow]) -> Table:
    """The schema that the outline gives."""
    return Table(tuple(Gene(row.host, number) for number, row in enumerate(rows)))


def hosts_of(rows: Sequence[OutlineRow], row: int) -> list[int | None]:
    """The loops that a row may stand in: its own, then each further out, then none."""
    host = rows[row].host
    return [None] if host is None else [host, *hosts_of(rows, host)]


def tree_of(table: Table, rows: Sequence[OutlineRow]) -> Tree:
    """The table's steps. A loop with nothing in it is left out."""
    guests: dict[int | None, list[int]] = {}
    for row in sorted(range(len(rows)), key=lambda row: table.genes[row].place):
        guests.setdefault(table.genes[row].host, []).append(row)

    def steps(host: int | None) -> Tree:
        found: list[tuple[PlacedRow, ...]] = []
        for row in guests.get(host, ()):
            node = PlacedRow(row, host != rows[row].host, steps(row))
            if rows[row].items or node.body:
                found.append((*found.pop(), node) if found and table.genes[row].joined else (node,))
        return tuple(found)

    return steps(None)


def pruned(tree: Tree, kept: Container[int | None]) -> Tree:
    """The tree with only some of its rows."""
    steps = (
        tuple(
            [
                PlacedRow(n.row, n.hoisted, n.body and pruned(n.body, kept))
                for n in s
                if n.row in kept
            ]
        )
        for s in tree
    )
    return tuple(filter(None, steps))


def expressions(
    tree: Tree, calls: Mapping[int, Call], repeating: Container[int], breaks: Breaks
) -> list[Expression]:
    """Each step of the tree, and the boundaries between them. No step is obligatory."""
    found: list[Expression] = []
    for step in tree:
        turns = [_turn(node, calls, repeating, breaks) for node in step]
        if len(step) > 1:
            found.append(Repeat(Choice(tuple(turns)), "*"))
        else:
            repeats = step[0].hoisted or step[0].row in repeating or step[0].row not in calls
            found.append(Repeat(turns[0], "*" if repeats else "?"))
        if kind := breaks.get(step[-1].row):
            found.append(Boundary(kind))
    return found


def _turn(
    node: PlacedRow, calls: Mapping[int, Call], repeating: Container[int], breaks: Breaks
) -> Expression:
    if node.row in calls:
        return calls[node.row]
    parts = expressions(node.body, calls, repeating, breaks)
    if parts and isinstance(parts[0], Repeat) and all(isinstance(p, Boundary) for p in parts[1:]):
        parts[0] = parts[0].body
    return parts[0] if len(parts) == 1 else Series(tuple(parts))
