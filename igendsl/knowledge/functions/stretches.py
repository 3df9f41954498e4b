"""Lists that differ from row to row only by a gap, so that their totals take constant time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar, overload

from igendsl.knowledge.data import Datum, Undecided

T = TypeVar("T")


class PeerValues:
    """The values of one expression for each of some peers, end to end.

    Those of the nth peer are `values[starts[n]:starts[n + 1]]`. An undecided one stands as its
    fault, which only a stretch that holds it raises.
    """

    def __init__(self, each: Sequence[Sequence[Datum] | Undecided]) -> None:
        self.values: list[Any] = []
        self.starts = [0]
        self.doubts: list[int] = []
        self.known: dict[Hashable, Any] = {}
        for found in each:
            if isinstance(found, Undecided):
                self.doubts.append(len(self.values))
                self.values.append(found)
            else:
                self.values += found
            self.starts.append(len(self.values))

    def at(self, peer: int) -> Sequence[Datum]:
        found = self.values[self.starts[peer] : self.starts[peer + 1]]
        if found and isinstance(found[0], Undecided):
            raise found[0].with_traceback(None)
        return found

    def without(self, first: int, last: int) -> Stretch:
        """The values but for those of the peers from `first` up to, and not including, `last`."""
        start, end = self.starts[first], self.starts[last]
        for place in self.doubts[:1] + self.doubts[-1:]:
            if not start <= place < end:
                raise self.values[place].with_traceback(None)
        return Stretch(self, start, end)


class Stretch(Sequence[Datum]):
    """A column with a gap cut out of it."""

    __slots__ = ("column", "end", "start")

    def __init__(self, column: PeerValues, start: int, end: int) -> None:
        self.column, self.start, self.end = column, start, end

    def __len__(self) -> int:
        return len(self.column.values) - self.end + self.start

    def __iter__(self) -> Iterator[Datum]:
        values = self.column.values
        return chain(islice(values, self.start), values[self.end :])

    @overload
    def __getitem__(self, index: int) -> Datum: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Datum]: ...
    def __getitem__(self, index: int | slice) -> Datum | Sequence[Datum]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        found: Datum = self.column.values[places + (places >= self.start) * (self.end - self.start)]
        return found

    def fold(self, lift: Callable[[Datum], T], join: Callable[[T, T], T], name: Hashable) -> T:
        """The lifted values joined from left to right, from running totals kept under `name`."""
        values, known = self.column.values, self.column.known
        heads, tails = known.setdefault(name, ([], []))
        for place in range(len(heads), self.start):
            heads.append(_extended(heads, values[place], lift, join))
        for place in range(len(values) - len(tails) - 1, self.end - 1, -1):
            tails.append(_extended(tails, values[place], lift, lambda a, b: join(b, a)))
        ends = [heads[self.start - 1]] if self.start else []
        ends += [tails[len(values) - self.end - 1]] if self.end < len(values) else []
        for each in ends:
            if isinstance(each, Undecided):
                raise each.with_traceback(None)
        whole: T = join(*ends) if len(ends) == 2 else ends[0]
        return whole


def _extended(
    totals: list[Any], value: Datum, lift: Callable[[Datum], T], join: Callable[[T, T], T]
) -> T | Undecided:
    if totals and isinstance(totals[-1], Undecided):
        return totals[-1]
    try:
        return join(totals[-1], lift(value)) if totals else lift(value)
    except Undecided as doubt:
        return doubt
