"""What may be asked of a data-class's facts, put so that the learner of conditions can answer.

That learner knows cases with fields. Here each fact is a case. Its fields are the values at the
paths that lead from it, and a flag for each thing that only the rule's place in a graph can tell:
that a path exists, has a type or repeats the fact's value, or that the value has a certain word.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.conditions import VALUE, Conditions
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.records import Reading
from igendsl.language import syntax
from igendsl.language.checks.declarations import PRESENCE
from igendsl.language.syntax import Function, Path
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Term
from igendsl.learning.conditions.formulas import Formulas, named
from igendsl.learning.conditions.tests import TRUE, Test, Tests
from igendsl.learning.selection.dataset import DataClass, Indices, Mask
from igendsl.learning.selection.features import Feature, Features, membership


class Side(NamedTuple):
    """A condition, and the rows of the class that meet it."""

    condition: syntax.Condition
    rows: Mask


class Questions:
    """The tests on some features of one data-class."""

    def __init__(self, data: DataClass, found: Sequence[Feature], features: Features) -> None:
        self._paths: dict[str, Path] = {}
        self._flags: dict[str, syntax.Condition] = {}
        columns: list[Sequence[object]] = []
        for feature in found:
            if column := features.column(feature, len(data.facts)):
                self._paths[_name(len(columns))] = feature.path
                columns.append(column)
            for condition, passing in _flags(feature, features, has_column=bool(column)):
                self._flags[_name(len(columns))] = condition
                columns.append(np.isin(np.arange(len(data.facts)), passing).tolist())
        # The last field is there so that no case is empty.
        rows = list(zip(*columns, [True] * len(data.facts), strict=True))
        cases = Cases(_frames(rows), data.subjects.tolist(), Conditions())
        self._tests = Tests(_Plain(cases), of_presence=False)

    def best(self, rows: Mask, labels: Mask, bits: float) -> tuple[Side, Side] | None:
        """The two sides of the test that best predicts these rows, if it saves so many bits."""
        verdict = self._tests.best(np.flatnonzero(rows), labels[rows])
        if verdict is None or verdict.margin < bits:
            return None
        failing = np.flatnonzero(rows & ~self._tests.mask(verdict.test))
        return self._side(verdict.test), self._side(self._tests.otherwise(verdict.test, failing)[0])

    def _side(self, test: Test) -> Side:
        rows = self._tests.mask(test)
        if flag := self._flags.get(test.term.field[0]):
            holds = (test.against == (TRUE,)) != test.negated
            return Side(flag if holds else _opposite(flag), rows)
        return Side(test.condition(self._operand), rows)

    def _operand(self, term: Term) -> syntax.Operand:
        def real(node: syntax.Node) -> syntax.Node:
            return self._paths[node.steps[0].name] if isinstance(node, Path) else node

        return syntax.rewritten(term.formula, real)


class _Plain(Formulas):
    """Fields, and the ends of their lists. Sums and ratios would mostly fit noise."""

    @cached_property
    def simple(self) -> list[Term]:
        ends = (
            Term(Function(end, (each.formula,)), named(end, each), 2)
            for each in self.cases.of_kind("number", self.cases.lists)
            for end in ("greatest", "least")
        )
        return [*self.cases.fields, *ends]

    @cached_property
    def paired(self) -> list[Term]:
        return []

    @cached_property
    def date_parts(self) -> list[Term]:
        return []


def _name(column: int) -> str:
    """Fields sort as they were added, and of equal tests the first is kept."""
    return f"f{column:04}"


def _frames(rows: Sequence[tuple[object, ...]]) -> list[Frame]:
    """A frame for each row, with the fields that are not empty. Equal rows share one."""
    reading, frames = Reading(), {}
    for row in dict.fromkeys(rows):
        fields = {_name(n): list(e) if isinstance(e, tuple) else e for n, e in enumerate(row) if e}
        frames[row] = reading.record(fields).roots[0]
    return [frames[row] for row in rows]


def _flags(
    feature: Feature, features: Features, has_column: bool
) -> Iterator[tuple[syntax.Condition, Indices]]:
    """The conditions on a feature that no field of a case could stand for, with their rows."""
    if feature.kind == "same":
        yield syntax.Compare(Path.of(VALUE), "=", feature.path), feature.rows
        return
    if feature.kind == "value" and not feature.is_own:
        yield syntax.IsA(feature.path, syntax.Name(PRESENCE[0])), feature.rows
    if not has_column:
        values, counts = np.unique(feature.values[feature.listable], return_counts=True)
        for value in values[np.argsort(-counts, kind="stable")][: tuning.MOST_FLAGS].tolist():
            yield membership(feature, [value], features), feature.rows[feature.values == value]


def _opposite(condition: syntax.Condition) -> syntax.Condition:
    match condition:
        case syntax.IsA(path, syntax.Name(name)) if name == PRESENCE[0]:
            return syntax.IsA(path, syntax.Name(PRESENCE[1]))
        case syntax.Compare(left, "=", right):
            return syntax.Compare(left, "!=", right)
    return syntax.Not(condition)
