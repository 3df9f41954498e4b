"""How well a plan explains a text: the three tiers of Duboue 2005, 5.4.2, and the τ of 5.6."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from igendsl.knowledge.frames import Fact
from igendsl.learning.structure.constraints import Constraints
from igendsl.learning.structure.samples import Sample
from igendsl.planning.planner import Plan

_Value = TypeVar("_Value", bound=Hashable)


class Tiers(NamedTuple):
    """Each is at most 1."""

    selection: float
    constraints: float
    alignment: float

    @property
    def total(self) -> float:
        return sum(self) / len(self)


def first_mentions(plan: Plan) -> list[list[Fact]]:
    """The facts of each message, less those that an earlier one has."""
    seen: set[int] = set()
    bags = []
    for message in plan.messages:
        facts = {f.index: f for tag in message.tags for f in tag.facts if f.index not in seen}
        seen.update(facts)
        bags.append(list(facts.values()))
    return bags


def tiers(bags: Sequence[Sequence[Fact]], sample: Sample, constraints: Constraints) -> Tiers:
    """The fitness of a plan's first mentions. `constraints` are those about the sample's text."""
    told = [fact.index for fact in sample.told]
    sets = [{fact.index for fact in bag} for bag in bags]
    planned = set().union(*sets)
    return Tiers(
        2 * len(planned.intersection(told)) / (len(planned) + len(told)),
        constraints.score([[fact.data_path for fact in bag] for bag in bags]),
        alignment(sets, told) / len(told),
    )


def alignment(sets: Sequence[Collection[_Value]], values: Sequence[_Value]) -> int:
    """The best score for giving each value a set, never an earlier one than the value before.

    A value scores 1 if it is in its set and -1 if not. This is the thesis's description and gives
    its example's alignment; its printed matrix follows neither from that nor from its recurrence.
    """
    best = [0] * max(len(sets), 1)
    for value in values:
        so_far = best[0]
        for place, each in enumerate(sets or [()]):
            if best[place] > so_far:
                so_far = best[place]
            best[place] = so_far + (1 if value in each else -1)
    return max(best)


def kendall_tau(ours: Sequence[_Value], theirs: Sequence[_Value]) -> float | None:
    """1 for the same order and -1 for the reverse; None if under two values are in both."""
    places = {value: place for place, value in enumerate(theirs)}
    pairs = list(combinations([places[value] for value in ours if value in places], 2))
    return 1 - 2 * sum(a > b for a, b in pairs) / len(pairs) if pairs else None
