"""The conditions of a schema's steps: guards, and the `where`, `by` and `first` of its loops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from igendsl.knowledge.conditions import ROOT, VALUE, Bindings, Conditions, FindNodes, Test
from igendsl.knowledge.data import Undecided
from igendsl.knowledge.functions.calls import Sorter
from igendsl.knowledge.paths import FrameOrFact
from igendsl.language import syntax
from igendsl.language.syntax import Guarded, Loop, Path, Schema, SortKey, Step
from igendsl.planning.joins import Bound


class StepGuards:
    """The compiled conditions of some schemata. A step is known by its identity, as that is fast.

    In a loop's own clauses, a path that starts with no variable starts from the item.
    """

    def __init__(self, schemas: Sequence[Schema], conditions: Conditions) -> None:
        self._schemas = schemas  # kept, so that the identities stay theirs
        self._tests: dict[int, Test] = {}
        self._items: dict[int, FindNodes] = {}
        self._sorters: dict[int, Sorter] = {}
        for schema in schemas:
            nodes = list(syntax.walk(schema))
            names = {VALUE, ROOT, *(each.name for each in schema.parameters)}
            names.update(n.variable.text for n in nodes if isinstance(n, syntax.Argument | Loop))
            for node in nodes:
                if isinstance(node, Guarded):
                    self._tests[id(node)] = conditions.test(node.condition, names)
                elif isinstance(node, Loop):
                    self._tests[id(node)] = conditions.test(node.where, names)
                    self._items[id(node)] = conditions.lookup(node.path, names)
                    self._sorters[id(node)] = conditions.sorter(_keys(node), names)

    def holds(self, step: Guarded, variables: Bound, root: FrameOrFact) -> bool:
        return self._tests[id(step)](_bindings(variables, root))

    def items(self, loop: Loop, variables: Bound, root: FrameOrFact) -> list[FrameOrFact]:
        """What the loop takes in turn."""
        bound, test = _bindings(variables, root), self._tests[id(loop)]
        kept = [
            item
            for item in self._items[id(loop)](bound)
            if loop.where is None or test({**bound, VALUE: (item,), loop.variable.text: (item,)})
        ]
        try:
            kept = (
                cast(list[FrameOrFact], self._sorters[id(loop)](kept, bound)) if loop.by else kept
            )
        except Undecided as doubt:
            doubt.report("the items are told in the record's order", loop.at)
        return kept[: loop.limit]


def _bindings(variables: Bound, root: FrameOrFact) -> Bindings:
    return {VALUE: (root,), ROOT: (root,), **{name: (node,) for name, node in variables.items()}}


def _keys(loop: Loop) -> list[SortKey]:
    """The sort keys with `value`, which is what a sort calls the item, for the loop's variable."""

    def renamed(node: syntax.Node) -> syntax.Node:
        if isinstance(node, Path) and node.steps[0] == Step(loop.variable.text):
            return replace(node, steps=(Step(VALUE), *node.steps[1:]))
        return node

    return [syntax.rewritten(each, renamed) for each in loop.by]
