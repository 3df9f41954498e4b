"""`CATEGORY(x)+`: any number of phrases as one list, made in one pass over them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.realizing.edges import Edge
from igendsl.realizing.merit import COST, standing
from igendsl.realizing.rules import CategoryUse, Rule, Values
from igendsl.realizing.scoring import JOINT, Scorer
from igendsl.realizing.shapes import TagShape

_SHORT = 8


class Listings:
    """The lists that a use can say: all the phrases that are free, in the order of their tags.

    Where more follows in the production, so is the list without its last item. `lenient` adds the
    list without its first, and every stretch of a short one.
    """

    def __init__(
        self,
        rule: Rule,
        use: CategoryUse,
        phrases: Sequence[Edge],
        tags: Sequence[TagShape],
        scorer: Scorer,
        comma: str,
        lenient: bool,
    ) -> None:
        assert use.columns is not None
        self._rule, self._scorer, self._comma, self._lenient = rule, scorer, comma, lenient
        self._is_followed = use is not rule.uses[-1]
        self._items: dict[Values, list[Edge]] = {}
        self._made: dict[tuple[Values, int, int], list[Edge]] = {}
        self._reach = 0
        usable = (e for e in phrases if e.mask and not any(tags[at].itemized for at in e.tags()))
        for edge in sorted(usable, key=lambda e: (e.mask & -e.mask, -e.mask.bit_count(), -e.merit)):
            self._items.setdefault(use.columns(edge.arguments), []).append(edge)
            self._reach |= edge.mask

    def find(self, arguments: Values, first: int, blocked: int) -> Sequence[Edge]:
        asked = arguments, first, blocked & self._reach
        if asked not in self._made:
            kinds = [arguments] if None not in arguments else list(self._items)
            self._made[asked] = [
                self._joined(items, kind)
                for kind in kinds
                if all(each in (None, value) for each, value in zip(arguments, kind, strict=True))
                for items in self._stretches(self._free(kind, first, blocked))
                if items and first in (0, items[0].mask & -items[0].mask)
            ]
        return self._made[asked]

    def _free(self, arguments: Values, first: int, taken: int) -> list[Edge]:
        items = []
        taken |= max(first - 1, 0)
        for edge in self._items.get(arguments, ()):
            if not edge.mask & taken:
                items.append(edge)
                taken |= edge.mask
        return items

    def _stretches(self, items: list[Edge]) -> Iterator[list[Edge]]:
        size = len(items)
        if self._lenient and size <= _SHORT:
            yield from (items[a:b] for a in range(size) for b in range(size, a, -1))
            return
        yield items
        if self._is_followed or self._lenient:
            yield items[:-1]
        if self._lenient:
            yield items[1:]

    def _joined(self, items: list[Edge], arguments: Values) -> Edge:
        """A list costs what its first item does, so that its length is no reason to cut it."""
        scorer, reach = self._scorer, self._scorer.reach
        merit = mask = blocked = marks = 0
        words: list[str] = []
        for edge in items:
            if words:
                merit += standing(edge.merit).cost * COST + scorer.inside[self._comma]
                merit += scorer.joints[words[-1][-reach:] + JOINT + self._comma]
                merit += scorer.joints[self._comma + JOINT + edge.tokens[:reach]]
            words.append(edge.tokens)
            merit += edge.merit
            mask |= edge.mask
            blocked |= edge.blocked
            marks |= edge.marks
        tokens, ending = self._comma.join(words), items[-1].ending
        return Edge(
            merit, mask, blocked, tokens, marks, self._rule, (), arguments, (*items,), ending
        )
