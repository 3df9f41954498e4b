"""The instances of one use of a predicate, filed so that a step looks at only a few of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from igendsl.knowledge.frames import Frame
from igendsl.planning.focus import FocusState
from igendsl.planning.ordering import Label, Order
from igendsl.planning.progress import Instance, PlanProgress

MOST_COMPARED = 24
"""Up to this many instances are all compared. Of more, those near the focus are."""

UNLABELLED = Label(0, 0)
_Test = Callable[[Frame | None], bool]


AgendaItem = tuple[int, Instance, Label]
"""An instance, with its place among those of its predicate and the names that it goes by."""


class Agenda:
    """Piles have the first instance on top. A spent instance is dropped when it is met."""

    def __init__(self, instances: Sequence[Instance], order: Order, progress: PlanProgress) -> None:
        self._progress = progress
        self._all: list[AgendaItem] = []
        is_ordered = bool(order)
        for place, each in enumerate(instances):
            self._all.append((place, each, order.label(each) if is_ordered else UNLABELLED))
        self._is_small = len(instances) <= MOST_COMPARED
        if self._is_small:
            return
        self._all.reverse()
        self._ready = list(self._all)
        self._recalled = 0
        self._labelled: dict[Label, list[AgendaItem]] = {}
        self._about: dict[Frame, dict[Label, list[AgendaItem]]] = {}
        self._involving: dict[Frame, list[AgendaItem]] = {}
        for entry in self._all:
            _, each, label = entry
            self._labelled.setdefault(label, []).append(entry)
            for focus in each.foci:
                self._about.setdefault(focus, {}).setdefault(label, []).append(entry)
            for entity in each.entities:
                self._involving.setdefault(entity, []).append(entry)

    def shortlist(self, state: FocusState, is_unintroduced: _Test) -> list[AgendaItem]:
        """The instances with news that a chooser could prefer, in input order."""
        if self._is_small:
            left = []
            for entry in self._all:
                if self._progress.has_news(entry[1]):
                    left.append(entry)
            self._all = left
            return left
        found = {entry[0]: entry for entry in self._nearby(state, is_unintroduced)}
        return [found[place] for place in sorted(found)]

    def _nearby(self, state: FocusState, is_unintroduced: _Test) -> Iterator[AgendaItem]:
        yield from self._tops(self._labelled.values())
        while self._ready and is_unintroduced(self._ready[-1][1].assumes):
            self._ready.pop()  # `_recall` finds it once its subject is introduced
        yield from self._tops([self._ready])
        yield from self._recall()
        if state.current is not None:
            yield from self._heads(state.current)
        for entity in islice(reversed(state.potential), MOST_COMPARED):
            yield from self._heads(entity)
            yield from self._tops([self._involving.get(entity, [])])
        for focus in reversed(state.stack[-MOST_COMPARED:]):
            if heads := self._heads(focus):
                yield from heads
                break

    def _recall(self) -> list[AgendaItem]:
        """The instances about the earliest entity mentioned that has some left."""
        in_turn = self._progress.in_turn
        while self._recalled < len(in_turn):
            if heads := self._heads(in_turn[self._recalled]):
                return heads
            self._recalled += 1
        return []

    def _heads(self, focus: Frame) -> list[AgendaItem]:
        return self._tops(self._about[focus].values()) if focus in self._about else []

    def _tops(self, piles: Iterable[list[AgendaItem]]) -> list[AgendaItem]:
        tops = []
        for pile in piles:
            while pile and not self._progress.has_news(pile[-1][1]):
                pile.pop()
            tops += pile[-1:]
        return tops
