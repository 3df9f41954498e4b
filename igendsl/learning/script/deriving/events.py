"""Two sides' lists of like items as one list in order of time, with the count after each item."""

from __future__ import annotations

import numpy as np

from igendsl.language.syntax import Constant, Function, Operand, Path, SortKey
from igendsl.learning.conditions.cases import ROOT, Cases, Term
from igendsl.learning.conditions.sides import Twins, twins_among
from igendsl.learning.script.deriving.derived import Derived, Pattern

_COUNTS: Pattern = {
    "first_count": ("running_count(side > 0)", 1),
    "second_count": ("running_count(side < 0)", 1),
    "lead": ("side * running_sum(side)", 1),
}
_OUTCOME: Pattern = {
    "balance": ("sum(events.side)", None),
    "deficit": ("otherwise(greatest(events.lead where side * root.balance < 0), 0)", 2),
}


def derive_events(cases: Cases, derived: Derived) -> None:
    """Offer a merged list for each two that have the names of two sides and a number in common."""
    owners = list(twins_among(cases.of_kind("text"), cases))
    for lists in twins_among(cases.groups, cases):
        if not (lists.rest and (keys := _order(lists, cases))):
            continue
        name, side = derived.name(lists.rest), derived.name("side")
        _mark(lists, side, (Constant("1", "number"), Constant("-1", "number")), derived)
        both = (lists.one.formula, lists.other.formula)
        derived.add(Path.of(name), Function("sorted", both, by=keys), 1)
        for owner in (each for each in owners if each.sides == lists.sides):
            own = derived.name(owner.rest or "owner")
            _mark(
                lists,
                own,
                (Path.of(ROOT, *owner.one.field), Path.of(ROOT, *owner.other.field)),
                derived,
            )
            derived.offer(Path.of(name, own), 0.5)
        paths = derived.fill(_COUNTS, {"side": Path.of(side)}, on=(name,))
        derived.fill(_OUTCOME, paths | {"events": Path.of(name)}, name)


def _mark(lists: Twins, name: str, values: tuple[Operand, Operand], derived: Derived) -> None:
    for group, value in zip(lists[:2], values, strict=True):
        derived.add(Path.of(*group.field, name), value)


def _order(lists: Twins, cases: Cases) -> tuple[SortKey, ...]:
    """The number that all the items have and that most often rises; then those that few have."""
    (ours, spans), (theirs, _) = cases.items(lists.one), cases.items(lists.other)
    numbers = [t for t in ours.of_kind("number") if t in theirs.fields]

    def rises(term: Term) -> int:
        return sum(int((np.diff(ours.numbers(term)[span]) > 0).sum()) for span in spans if span)

    usual = [t for t in numbers if ours.has(t).all()]
    keys = [max(usual, key=rises), *(t for t in numbers if t not in usual)] if usual else []
    return tuple(SortKey(each.formula) for each in keys)
