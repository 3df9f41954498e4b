"""The baseline and the genetic search for tri-partite rules (Duboue 2005, 4.2.1 and 4.2.3)."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from igendsl.language import syntax
from igendsl.learning.selection.dataset import DataClass, Mask, f_measure
from igendsl.learning.selection.exact import Rule
from igendsl.learning.selection.features import Feature, Features, membership

POPULATION = 100
GENERATIONS, PATIENCE = 50, 8
MUTATION_RATE = 0.5
SATURATION = 0.99
BASELINE_F = 0.5

Bits = NDArray[np.uint8]
_ONES = np.array([byte.bit_count() for byte in range(256)])
_QUARTERS = np.array([[0.125], [0.375], [0.625], [0.875]])


class TriPartite(NamedTuple):
    """Values for the node, a path by its number, and values for the node there. Empty is TRUE."""

    own: frozenset[int] = frozenset()
    path: int = 0
    other: frozenset[int] = frozenset()


def baseline(data: DataClass) -> Rule:
    """Select all of the class if that has an F above one half, and otherwise none."""
    said = float(data.labels.sum())
    return Rule(np.full(len(data.facts), f_measure(said, len(data.facts), said, 1) > BASELINE_F))


def evolve(data: DataClass, features: Features, alpha: float) -> Rule:
    """The fittest tri-partite rule; select-none if even that does not reach the baseline's F."""
    if data.labels.any():
        search = _Search(data, features, alpha)
        best = search.run()
        if search.f(best, 1) > BASELINE_F:
            return search.rule(best)
    return Rule(np.zeros(len(data.facts), dtype=bool))


def description_length(length: int, wanted: float) -> float:
    """The MDL term: between -1 and 0, and gentler on a class with more to select."""
    beta = 1.5 * math.log(SATURATION / (1 - SATURATION)) / wanted
    return -1 / (1 + math.exp(-beta * length))


class _Search:
    """One data-class's search. Path 0 is the node itself; rows are held as bitsets."""

    def __init__(self, data: DataClass, features: Features, alpha: float) -> None:
        self.size, self.features, self.alpha = len(data.facts), features, alpha
        self.random = random.Random(data.name)
        own, *others = [each for each in features.of(data) if each.kind == "value"]
        self.paths = [own, *(each for each in others if self._values(data, each))]
        self.values = [self._values(data, each) for each in self.paths]
        # A label between 0 and 1 is held as up to four bits, each worth a quarter.
        self.labels = np.packbits(data.labels > _QUARTERS, axis=1)
        self.wanted = max(_ONES[self.labels].sum() / 4, 0.25)
        self.everything = np.packbits(np.ones(self.size, dtype=bool))
        self._bits: dict[tuple[int, int], Bits] = {}
        self._fitness: dict[TriPartite, float] = {}

    def _values(self, data: DataClass, feature: Feature) -> list[int]:
        """The values at the path, each as often as it stands by a selected fact."""
        return list(feature.values[feature.listable & (data.labels[feature.rows] > 0)].tolist())

    def run(self) -> TriPartite:
        paths = range(max(POPULATION, len(self.paths)))
        population = self._fittest(
            [TriPartite(), *(self._seed(p % len(self.paths)) for p in paths)]
        )
        unchanged = 0
        for _ in range(GENERATIONS):
            best = population[0]
            weights = [self.fitness(each) + 1 for each in population]
            children = [
                self.mutated(self.crossed(*self.random.choices(population, weights, k=2)))
                for _ in range(POPULATION // 2)
            ]
            population = self._fittest(population + children)
            unchanged = unchanged + 1 if population[0] == best else 0
            if unchanged == PATIENCE:
                break
        return population[0]

    def _fittest(self, rules: Sequence[TriPartite]) -> list[TriPartite]:
        return sorted(dict.fromkeys(rules), key=lambda each: -self.fitness(each))[:POPULATION]

    def _seed(self, path: int) -> TriPartite:
        values = self._draw(path)
        return TriPartite(path=path, other=values) if path else TriPartite(own=values)

    def _draw(self, path: int) -> frozenset[int]:
        return frozenset([self.random.choice(self.values[path])] if self.values[path] else [])

    def crossed(self, one: TriPartite, other: TriPartite) -> TriPartite:
        """The child of figure 4.8: merged constraints, and the path of a parent."""
        parents = [one, other]
        weights = [self.fitness(each) + 1 + 1e-9 for each in parents]

        def merged(first: frozenset[int], second: frozenset[int]) -> frozenset[int]:
            chance = self.random.random()
            if chance < 0.5:
                return self.random.choices([first, second], weights)[0]
            return first | second if chance < 0.75 else first & second

        own = merged(one.own, other.own)
        if one.path == other.path:
            return _tidied(TriPartite(own, one.path, merged(one.other, other.other)))
        return self.random.choices(parents, weights)[0]._replace(own=own)

    def mutated(self, rule: TriPartite) -> TriPartite:
        """The rule as it is, or grown by a value, shrunk by one, or with its path shuffled."""
        if self.random.random() >= MUTATION_RATE:
            return rule
        mutation = self.random.choice(("grow", "shrink", "shuffle"))
        if mutation == "shuffle":
            path = self.random.randrange(len(self.paths))
            return _tidied(TriPartite(rule.own, path, self._draw(path)))
        at_end = bool(rule.path) and self.random.random() < 0.5
        values = rule.other if at_end else rule.own
        if mutation == "grow":
            values |= self._draw(rule.path if at_end else 0)
        elif values:
            values -= {self.random.choice(sorted(values))}
        return _tidied(rule._replace(other=values) if at_end else rule._replace(own=values))

    def fitness(self, rule: TriPartite) -> float:
        if rule not in self._fitness:
            steps = self.paths[rule.path].path.steps if rule.path else ()
            length = sum(len(step.name) for step in steps)
            length += sum(len(self.features.spellings[v]) for v in (*rule.own, *rule.other))
            self._fitness[rule] = self.f(rule, self.alpha) + description_length(length, self.wanted)
        return self._fitness[rule]

    def f(self, rule: TriPartite, alpha: float) -> float:
        chosen = self._selected(rule)
        hits = _ONES[self.labels & chosen].sum() / 4
        return f_measure(hits, _ONES[chosen].sum(), self.wanted, alpha)

    def _selected(self, rule: TriPartite) -> Bits:
        chosen = self.everything
        for path, values in ((0, rule.own), (rule.path, rule.other)):
            if values:
                chosen = chosen & np.bitwise_or.reduce([self._having(path, v) for v in values])
        return chosen

    def _having(self, path: int, value: int) -> Bits:
        if (path, value) not in self._bits:
            feature, rows = self.paths[path], np.zeros(self.size, dtype=bool)
            rows[feature.rows[feature.values == value]] = True
            self._bits[path, value] = np.packbits(rows)
        return self._bits[path, value]

    def rule(self, best: TriPartite) -> Rule:
        tests = tuple(
            membership(self.paths[path], sorted(values), self.features)
            for path, values in ((0, best.own), (best.path, best.other))
            if values
        )
        rows: Mask = np.unpackbits(self._selected(best), count=self.size).astype(bool)
        return Rule(rows, syntax.all_of(tests))


def _tidied(rule: TriPartite) -> TriPartite:
    """A path and its constraint come and go together."""
    return rule if rule.path and rule.other else TriPartite(rule.own)
