"""Guards that no rule states: a wording gives way where a value cannot be fitted to it.

Only wordings that no person chose have them, which are the learned ones and the pack's for `$*`.
The fallback then says the fact, so there are none where it is off.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from igendsl.knowledge.conditions import Conditions
from igendsl.language import syntax as s
from igendsl.language.program import FiledProduction
from igendsl.packs import Pack
from igendsl.packs.phrases import Demand, Place
from igendsl.realizing.guards import Clause

_UNFITTED = ("verbatim", "number", "plain")


class Suiting:
    """`conditions` are the domain's, with a kind for the misfits of each demand met so far.

    A tag that a `format` always prints as a number or as it is has no demand, as it is not fitted.
    """

    def __init__(self, conditions: Conditions, pack: Pack, formats: Iterable[s.Format]) -> None:
        self._pack = pack
        self._unfitted = {
            s.key(tag.name)
            for each in formats
            if each.condition is None and any(f.name in _UNFITTED for f in each.filters)
            for tag in each.tags
        }
        self._kinds = dict(conditions.kinds)
        self._is_on = conditions.settings.fitting and conditions.settings.fallback == "note"
        self.conditions = replace(conditions, kinds=self._kinds)

    def clauses(self, entry: FiledProduction) -> list[Clause]:
        """For each tag that the production prints plainly, that its values suit their place."""
        production = entry.production
        slots = [each for each in production.items if isinstance(each, s.Slot)]
        is_packs = production.at is not None and production.at.file in self._pack.rules
        if not self._is_on or not (entry.learned or (is_packs and len(slots) == 1)):
            return []
        found = demands(production, self._pack)
        return [Clause(self._test(*e)) for e in found if s.key(e[0].name) not in self._unfitted]

    def _test(self, slot: s.Slot, demand: Demand) -> s.Condition:
        alone = self._case(slot, "single", f"misfit for {demand.name}", demand.fails_alone)
        listed = self._case(
            slot, "several", f"listed misfit for {demand.name}", demand.fails_listed
        )
        fitting = s.Or((alone, listed), at=slot.at)
        if not (demand.barred and slot.arguments):
            return fitting
        subject = s.Path.of(slot.arguments[0].text)
        barred = (s.Not(s.IsA(subject, s.Name(kind))) for kind in demand.barred)
        return s.And((fitting, *barred), at=slot.at)

    def _case(self, slot: s.Slot, count: str, kind: str, fails: Callable[[str], bool]) -> s.And:
        """That the tag has so many values, and none of them is of the kind."""
        self._kinds.setdefault(kind, fails)
        return s.And((s.IsA(slot, s.Name(count)), s.Not(s.IsA(slot, s.Name(kind)))))


def demands(production: s.Production, pack: Pack) -> Iterator[tuple[s.Slot, Demand]]:
    """The tags that the production prints plainly, and what their places ask of a value."""
    for at, item in enumerate(production.items):
        is_plain = isinstance(item, s.Slot) and all(each.name == "common" for each in item.filters)
        if is_plain and (demand := pack.hooks.demand(_place(production.items, at))):
            assert isinstance(item, s.Slot)
            yield item, demand


def _place(items: Sequence[s.Item], at: int) -> Place:
    """As much of the tag's place as its own production shows."""
    slot, start = items[at], at
    assert isinstance(slot, s.Slot)
    while start and isinstance(items[start - 1], s.Words | s.WordForm | s.Agree):
        start -= 1
    earlier = items[start - 1] if start else None
    following = items[at + 1] if at + 1 < len(items) else None
    after = following.text if isinstance(following, s.Words) else ""
    return Place(
        before=" ".join(map(_written, items[start:at])),
        after="" if after[:1] in ".!?" else after,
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
