"""`order` statements (Duboue 2005, 5.3) as bit masks over the names that they use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from igendsl.language.graphs import closure
from igendsl.language.syntax import Name, Ordering, Precedence, Slot, Statement, key
from igendsl.planning.messages import Tag
from igendsl.planning.progress import Instance


class Label(NamedTuple):
    """All the names that a message goes by, and those that stand for it in a sequence."""

    names: int
    own: int


def label_of(item: Name | Slot) -> str:
    """A predicate's name, or a tag's key after a `$`."""
    return "$" + key(item.name) if isinstance(item, Slot) else item.text


def links_of(statement: Precedence | Ordering) -> list[Precedence]:
    """The statement as `before` lines."""
    if isinstance(statement, Precedence):
        return [statement]
    return [Precedence(a, (b,), at=statement.at) for a, b in pairwise(statement.sequence)]


def bits(mask: int) -> Iterator[int]:
    """Each bit of the mask on its own."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


class Order:
    """`before` is transitive. Names that it puts in a circle are left to the chooser."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._bits: dict[str, int] = {}
        self._precedences: list[tuple[int, int, Precedence]] = []
        self.sequences: dict[int, tuple[tuple[int, ...], Ordering]] = {}
        for each in statements:
            if isinstance(each, Precedence):
                first = self._bit(each.first)
                self._precedences += [(first, self._bit(later), each) for later in each.later]
            elif isinstance(each, Ordering):
                sequence = tuple(map(self._bit, each.sequence))
                self.sequences.setdefault(sum(set(sequence)), (sequence, each))
        self._parents: dict[int, int] = {}
        for first, later, _ in self._precedences:
            self._parents[later] = self._parents.get(later, 0) | first
        self._ancestors: dict[int, int] = {}
        self._earlier: dict[int, int] = {}

    def __bool__(self) -> bool:
        return bool(self._bits)

    def named(self, name: str) -> int:
        """The bit of a predicate or schema; 0 if no statement names it."""
        return self._bits.get(name, 0)

    def tagged(self, tag: Tag) -> int:
        """The bit of a tag; 0 if no statement names it."""
        return self._bits.get("$" + key(tag.name), 0)

    def label(self, candidate: Instance) -> Label:
        tags = 0
        for tag, _ in candidate.parts:
            tags |= self.tagged(tag)
        predicate = self.named(candidate.predicate)
        return Label(predicate | tags, predicate or tags)

    def earlier(self, names: int) -> int:
        """The names that must go before a message with these names."""
        if names not in self._earlier:
            found = 0
            for name in bits(names):
                found |= sum(a for a in bits(self._above(name)) if not self._above(a) & name)
            self._earlier[names] = found & ~names
        return self._earlier[names]

    def statement(self, earlier: int, later: int) -> Precedence | None:
        """The last statement of a chain that puts one of `earlier` before one of `later`."""
        last = [(first, each) for first, second, each in self._precedences if second & later]
        direct = (each for first, each in last if first & earlier)
        indirect = (each for first, each in last if self._above(first) & earlier)
        return next(direct, None) or next(indirect, None)

    def _above(self, name: int) -> int:
        if name not in self._ancestors:
            parents = bits(self._parents.get(name, 0))
            self._ancestors[name] = sum(closure(parents, lambda n: bits(self._parents.get(n, 0))))
        return self._ancestors[name]

    def _bit(self, item: Name | Slot) -> int:
        return self._bits.setdefault(label_of(item), 1 << len(self._bits))
