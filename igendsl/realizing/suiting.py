"""Guards that no rule states: a wording gives way where a value cannot be fitted to it.

Only wordings that no person chose have them, which are the learned ones and the pack's for `$*`.
The fallback then says the fact, so there are none where it is off.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from igendsl.knowledge.conditions import Conditions
from igendsl.language import syntax as s
from igendsl.language.program import FiledProduction
from igendsl.packs import Pack
from igendsl.packs.phrases import Place
from igendsl.realizing.guards import Clause


class Suiting:
    """`conditions` are the domain's, with a kind for the misfits of each demand met so far."""

    def __init__(self, conditions: Conditions, pack: Pack) -> None:
        self._pack = pack
        self._kinds = dict(conditions.kinds)
        self._is_on = conditions.settings.fitting and conditions.settings.fallback == "note"
        self.conditions = replace(conditions, kinds=self._kinds)

    def clauses(self, entry: FiledProduction) -> list[Clause]:
        """For each tag that the production prints plainly, that its values suit their place."""
        production = entry.production
        items = production.items
        slots = [(at, each) for at, each in enumerate(items) if isinstance(each, s.Slot)]
        is_packs = production.at is not None and production.at.file in self._pack.rules
        if not self._is_on or not (entry.learned or (is_packs and len(slots) == 1)):
            return []
        tests = (self._test(each, _place(items, at)) for at, each in slots if _is_plain(each))
        return [Clause(each) for each in tests if each is not None]

    def _test(self, slot: s.Slot, place: Place) -> s.Condition | None:
        demand = self._pack.hooks.demand(place)
        if demand is None:
            return None
        alone = self._case(slot, "single", f"misfit for {demand.name}", demand.fails_alone)
        listed = self._case(
            slot, "several", f"listed misfit for {demand.name}", demand.fails_listed
        )
        return s.Or((alone, listed), at=slot.at)

    def _case(self, slot: s.Slot, count: str, kind: str, fails: Callable[[str], bool]) -> s.And:
        """That the tag has so many values, and none of them is of the kind."""
        self._kinds.setdefault(kind, fails)
        return s.And((s.IsA(slot, s.Name(count)), s.Not(s.IsA(slot, s.Name(kind)))))


def _place(items: Sequence[s.Item], at: int) -> Place:
    """As much of the tag's place as its own production shows."""
    slot, start = items[at], at
    assert isinstance(slot, s.Slot)
    while start and isinstance(items[start - 1], s.Words | s.WordForm | s.Agree):
        start -= 1
    earlier = items[start - 1] if start else None
    following = items[at + 1] if at + 1 < len(items) else None
    return Place(
        before=" ".join(map(_written, items[start:at])),
        after=following.text if isinstance(following, s.Words) else "",
        attribute="" if slot.name == s.ANY else slot.name,
        follows_value=start == at and isinstance(earlier, s.Slot),
        is_subject=at == 0,
        is_predicate=start == 0 and at == 1,
        before_value=isinstance(following, s.Slot),
        is_agreed=any(_follows_number(each) for each in items[start:at]),
    )


def _written(item: s.Item) -> str:
    if isinstance(item, s.Agree):
        return item.one
    assert isinstance(item, s.Words | s.WordForm)
    return item.text if isinstance(item, s.Words) else item.word


def _follows_number(item: s.Item) -> bool:
    features = item.features if isinstance(item, s.WordForm) else ()
    return isinstance(item, s.Agree) or any(isinstance(each, s.Slot) for each in features)


def _is_plain(slot: s.Slot) -> bool:
    return all(each.name == "common" for each in slot.filters)
