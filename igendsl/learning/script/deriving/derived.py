"""The statements that are on offer to a script, and how they are made from patterns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from igendsl.language import syntax
from igendsl.language.graphs import closure
from igendsl.language.parser import parse_strictly
from igendsl.language.syntax import ColumnItems, Let, Node, Path, Statement, key
from igendsl.learning.conditions.building import named, unused
from igendsl.learning.conditions.cases import Term

Pattern = Mapping[str, tuple[str, float | None]]
"""Formulas in the rule language by their names, each with its cost; None if no text prints it."""


class Derived:
    """The `lets` and `items` on offer, and the `terms` for their facts by the keys of their paths.

    What a person's own `let` lines give costs nothing.
    """

    def __init__(self, taken: Iterable[str], theirs: Sequence[Let]) -> None:
        self.lets: list[Let] = []
        self.items: ColumnItems | None = None
        self.terms: dict[tuple[str, ...], Term] = {}
        self._taken = {*taken, *(key(each.target.steps[-1].name) for each in theirs)}
        for each in theirs:
            self.offer(each.target, 0)

    def name(self, *parts: Term | str) -> str:
        """A name that no field and no other statement has."""
        name = unused(named(*parts), lambda each: key(each) in self._taken)
        self._taken.add(key(name))
        return name

    def add(self, target: Path, formula: syntax.Formula, cost: float | None = None) -> None:
        self.lets.append(Let(target, formula))
        if cost is not None:
            self.offer(target, cost)

    def offer(self, target: Path, cost: float) -> None:
        name = target.steps[-1].name
        self.terms[tuple(key(s.name) for s in target.steps)] = Term(Path.of(name), name, cost)

    def fill(
        self,
        pattern: Pattern,
        given: Mapping[str, Path],
        prefix: Term | str = "",
        on: Sequence[str] = (),
        series: Term | None = None,
    ) -> dict[str, Path]:
        """Add the pattern's statements `on` a path, and return the paths of all that it names.

        Functions with a `by` keep to the rows of one `series`.
        """
        paths = dict(given)

        def filled(node: Node) -> Node:
            if isinstance(node, Path):
                steps = (paths[s.name].steps if s.name in paths else (s,) for s in node.steps)
                return Path(tuple(step for each in steps for step in each))
            if isinstance(node, syntax.Function) and node.by and series:
                own = Path.of("this", *series.field)
                return replace(node, where=syntax.Compare(series.formula, "=", own))
            return node

        for word, (source, cost) in pattern.items():
            formula, name = syntax.rewritten(_formula(source), filled), self.name(prefix, word)
            self.add(Path.of(*on, name), formula, cost)
            paths[word] = Path.of(name)
        return paths

    def needed(self, statements: Iterable[Statement]) -> list[Statement]:
        """Those on offer that the statements read, however indirectly."""
        offered: list[Let | ColumnItems] = [*filter(None, [self.items]), *self.lets]
        names = [s.target.steps[-1].name if isinstance(s, Let) else s.name for s in offered]

        def read(statement: Statement) -> list[int]:
            paths = (node for node in syntax.walk(statement) if isinstance(node, Path))
            steps = {step.name for path in paths for step in path.steps}
            return [at for at, name in enumerate(names) if name in steps]

        wanted = closure([at for s in statements for at in read(s)], lambda at: read(offered[at]))
        return [offered[at] for at in sorted(set(wanted))]


@cache
def _formula(source: str) -> syntax.Formula:
    (let,) = parse_strictly(f"let it = {source}")
    assert isinstance(let, Let)
    return syntax.rewritten(let.formula, lambda node: replace(node, at=None))
