"""Under `say`, a special case beats the general production even where that says more tags."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from igendsl.realizing.edges import Edge


class Defeat(NamedTuple):
    """A phrase that gave way to that of a `special` case. With none, it only says too little."""

    loser: Edge
    special: Edge | None = None


def outranked(phrases: Sequence[Edge], is_whole: bool, is_listed: bool) -> list[Defeat]:
    """Those of a category's phrases to which a special case applies.

    Phrases about the same entities are rivals if they are the `whole` of a step, since only one is
    said. Inside another phrase they are rivals if they share a tag, or if the special case has no
    tag and is not an item of a list.
    """
    specials: dict[object, list[Edge]] = {}
    for each in phrases:
        if each.rule.narrowing:
            specials.setdefault(each.arguments, []).append(each)

    def beats(special: Edge, general: Edge) -> bool:
        ours, theirs = special.rule, general.rule
        is_rival = is_whole or special.mask & general.mask or not (special.mask or is_listed)
        return (
            bool(is_rival)
            and theirs.conditions < ours.conditions
            and theirs.production.preferred <= ours.production.preferred
        )

    found = []
    for general in phrases if specials else ():
        winners = [each for each in specials.get(general.arguments, ()) if beats(each, general)]
        if winners:
            best = max(winners, key=lambda each: (len(each.rule.conditions), each.merit))
            found.append(Defeat(general, best))
    return found
