"""The texts that a set of sentences must be able to write."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.scope import Scope


class Need(NamedTuple):
    """A text to write: its tags in the plan's order, and the numbers of the sentences that suit."""

    tags: tuple[str, ...]
    suiting: tuple[int, ...]


class Needs:
    """`own` has the need of each training text, whose tags are in `plans`."""

    def __init__(
        self, instances: Sequence[Instance], plans: Sequence[Mapping[str, int]], scope: Scope
    ) -> None:
        self._splits, self._plans = scope.situations.splits, plans
        self._limits = list(map(scope.limits, instances))
        self._tags = [each.tags for each in instances]
        shape = len(instances), len(plans)
        said = [[_is_one_group(each, plan) for plan in plans] for each in self._tags]
        self._open = np.array(said, dtype=bool).reshape(shape)
        self._open &= np.array(list(map(scope.passing, instances)), dtype=bool).reshape(shape)
        self._failed = np.zeros(shape, dtype=np.intp)
        for at, limits in enumerate(self._limits):
            for number, seen in limits.items():
                self._failed[at] += ~np.isin(self._splits.all[number].sides, list(seen))
        suiting = self._open & (self._failed == 0)
        self.own = [_need(plan, suiting[:, row]) for row, plan in enumerate(plans)]

    def near(self) -> Counter[Need]:
        """The commonest needs of records that differ from a training record in one field.

        New records have their values, and lack fields, in other companies.
        """
        found = Counter([*self._lacking(), *self._changed()])
        ranked = sorted(found.items(), key=lambda each: (-each[1], each[0]))
        return Counter(dict(ranked[: tuning.MOST_NEEDS]))

    def _lacking(self) -> Iterator[Need]:
        counts = Counter(tag for plan in self._plans for tag in plan)
        for tags, suiting in self.own:
            for tag in (each for each in tags if counts[each] < len(self._plans)):
                others = tuple(each for each in tags if each != tag)
                yield Need(others, tuple(each for each in suiting if tag not in self._tags[each]))

    def _changed(self) -> Iterator[Need]:
        for tag, number in self._splits.categories.items():
            rows = [row for row, plan in enumerate(self._plans) if tag in plan]
            sides = self._splits.all[number].sides.tolist()
            fits = {
                side: np.array([side in each.get(number, [side]) for each in self._limits], bool)
                for side in sorted({sides[row] for row in rows})
            }
            # Values that suit the same sentences are one case.
            cases = {each.tobytes(): each for each in fits.values()}.values()
            for row in rows if len(cases) > 1 else ():
                others = self._open[:, row] & (self._failed[:, row] == ~fits[sides[row]])
                yield from (_need(self._plans[row], others & each) for each in cases)


def _is_one_group(tags: frozenset[str], plan: Mapping[str, int]) -> bool:
    return tags <= plan.keys() and len({plan[each] for each in tags}) == 1


def _need(plan: Iterable[str], suiting: Mask) -> Need:
    return Need(tuple(plan), tuple(np.flatnonzero(suiting).tolist()))
