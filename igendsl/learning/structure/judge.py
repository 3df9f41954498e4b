"""Scoring tables by running their schemata on the real planner (Duboue 2005, 5.4.2)."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from igendsl.language.syntax import Call, Parameter, Schema, Steps
from igendsl.learning.structure.constraints import Constraints
from igendsl.learning.structure.fitness import first_mentions, tiers
from igendsl.learning.structure.mentions import Mention
from igendsl.learning.structure.outline import OutlineRow
from igendsl.learning.structure.predicates import SCHEMA, SELF
from igendsl.learning.structure.samples import Sample
from igendsl.learning.structure.table import Table, Tree, expressions, hosts_of, pruned, tree_of
from igendsl.planning.instances import Instances
from igendsl.planning.planner import Planner

_CHECKS_IN_A_UNIT = 100


class Verdict(NamedTuple):
    """Each error is a row that the plan had right before another, and the text after it."""

    fitness: float
    errors: tuple[tuple[int, int], ...]


class _Case:
    """One sample, and all about it that does not depend on the schema."""

    def __init__(self, judge: Judge, sample: Sample, mentions: Iterable[Mention]) -> None:
        self.sample = sample
        self.instances = Instances(sample.pool)
        self.constraints = judge.constraints.about(sample.sequence)
        self.rows = {m.fact.index: judge.row_of[m.item] for m in mentions if m.item in judge.row_of}
        used = set(self.rows.values())
        self.used = {each for row in used for each in (row, *hosts_of(judge.rows, row))}
        self.verdicts: dict[tuple[Tree, str], Verdict] = {}


class Judge:
    """Runs each schema once on each sample, and only the steps of it that the text has.

    `work` stands for time: it counts verdicts looked up, messages planned and constraints checked.
    """

    def __init__(
        self,
        planner: Planner,
        rows: Sequence[OutlineRow],
        calls: Mapping[int, Call],
        repeating: Container[int],
        constraints: Constraints,
        texts: Sequence[tuple[Sample, Sequence[Mention]]],
    ) -> None:
        self.rows = rows
        self.row_of = {item: number for number, row in enumerate(rows) for item in row.items}
        self.constraints = constraints
        self.size = len(texts)
        self.work = 0
        self._planner = planner
        self._calls = calls
        self._repeating = repeating
        self._texts = texts
        self._cases: dict[int, _Case] = {}

    def verdicts(self, table: Table, samples: range) -> list[Verdict]:
        """The verdict on the table's plan for each of the samples, given by number."""
        tree = tree_of(table, self.rows)
        return [self._verdict(tree, table.chooser, number) for number in samples]

    def verdict(self, table: Table, samples: range) -> Verdict:
        """The mean fitness, and all the errors."""
        verdicts = self.verdicts(table, samples)
        errors = tuple(error for each in verdicts for error in each.errors)
        return Verdict(fmean(each.fitness for each in verdicts), errors)

    def _verdict(self, whole: Tree, chooser: str, number: int) -> Verdict:
        if number not in self._cases:
            self._cases[number] = _Case(self, *self._texts[number])
        case = self._cases[number]
        tree = pruned(whole, case.used)
        self.work += 1
        if (tree, chooser) not in case.verdicts:
            case.verdicts[tree, chooser] = self._run(tree, chooser, case)
        return case.verdicts[tree, chooser]

    def _run(self, tree: Tree, chooser: str, case: _Case) -> Verdict:
        body = tuple(map(Steps, expressions(tree, self._calls, self._repeating, {})))
        planner = self._planner.following(Schema(SCHEMA, (Parameter(SELF),), body), chooser)
        bags = first_mentions(planner.plan_from(case.instances))
        self.work += 2 * len(bags) + len(case.constraints.constraints) // _CHECKS_IN_A_UNIT
        places, rows = case.sample.places, case.rows
        planned = [fact.index for bag in bags for fact in bag if fact.index in rows]
        errors = [
            (rows[a], rows[b])
            for a, b in pairwise(planned)
            if places[a] > places[b] and rows[a] != rows[b]
        ]
        return Verdict(tiers(bags, case.sample, case.constraints).total, tuple(errors))
