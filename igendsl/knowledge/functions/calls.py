"""A call of a function while it is compiled, and the lists that calls work through."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from igendsl.knowledge import data
from igendsl.knowledge.data import Bindings, Datum, Evaluate, Test, Undecided
from igendsl.knowledge.frames import Frame
from igendsl.language import syntax
from igendsl.language.diagnostics import Position, fault
from igendsl.language.functions import ON_ITEMS, ROOT, THIS, VALUE
from igendsl.language.settings import Settings

__all__ = [
    "PEERS",
    "ROOT",
    "TABLE",
    "TAG",
    "THIS",
    "VALUE",
    "FunctionCall",
    "Peers",
    "Sorter",
    "sorter",
]

TAG = "$"
"""The variable for the values of the one tag that a production's condition is about."""

PEERS = "#peers"
"""The variable for the `Peers` of `value`."""

TABLE = "#table"
"""The variable for the `Peers` that a `let` is about in all the rows of a table."""

MAX_VISITS = 3_000_000
"""How many items one formula may visit in lists that it goes through again for each item."""

D = TypeVar("D", bound=Datum)
T = TypeVar("T")


class Evaluator(Protocol):
    @property
    def settings(self) -> Settings: ...

    def values(self, formula: syntax.Formula, variables: Collection[str]) -> Evaluate: ...

    def decide(self, condition: syntax.Condition, variables: Collection[str]) -> Test: ...


class Sorter(Protocol):
    def __call__(self, items: Sequence[D], bound: Bindings, /) -> list[D]: ...


@dataclass(frozen=True, slots=True)
class FunctionCall:
    """`variables` are those bound where the call stands."""

    node: syntax.Function
    evaluator: Evaluator
    variables: Collection[str]

    @property
    def settings(self) -> Settings:
        return self.evaluator.settings

    @property
    def inner(self) -> set[str]:
        """The variables after `where` and `by`, where `value` is each item in turn."""
        return {*self.variables, VALUE, ON_ITEMS}

    def arguments(self) -> list[Evaluate]:
        return [self.evaluator.values(each, self.variables) for each in self.node.arguments]


FunctionBuilder = Callable[[FunctionCall], Evaluate]


class Peers(list[Datum]):
    """The items of one list, or the rows of a table, with what has been worked out about them.

    `roots` gives each one's record, where they are of different rows.
    """

    __slots__ = ("_known", "roots", "visits")

    def __init__(self, items: Iterable[Datum], roots: Mapping[Any, Frame] | None = None) -> None:
        super().__init__(items)
        self.roots = roots
        self.visits = 0
        self._known: dict[Hashable, Any] = {}

    def once(self, name: Hashable, work: Callable[[], T]) -> T:
        return remembered(self._known, name, work)

    def bind(self, bound: Bindings, peer: Datum) -> Bindings:
        """The bindings under which a formula is about this peer."""
        if self.roots is None:
            return {**bound, VALUE: (peer,)}
        return {**bound, VALUE: (peer,), ROOT: (self.roots[peer],)}

    def visit(self, count: int, at: Position | None) -> None:
        """Count the items of a list that is gone through for one peer, and stop at the limit."""
        self.visits += count
        if self.visits > max(MAX_VISITS, 100 * len(self)):
            message = f"this goes through a long list for each item, over {MAX_VISITS:,} in all"
            hint = "use `rank`, `running_sum`, `grouped`, or `all(... where key = this.key)`"
            raise fault("too-large", message, at, hint)


def remembered(known: dict[Hashable, Any], name: Hashable, work: Callable[[], T]) -> T:
    """The result of the work, or its Undecided, which is done only the first time."""
    result: T | Undecided | None = known.get(name)
    if result is None:
        try:
            result = known[name] = work()
        except Undecided as doubt:
            result = known[name] = doubt
    if isinstance(result, Undecided):
        raise result.with_traceback(None)
    return result


def each_bound(items: Sequence[Datum], bound: Bindings) -> list[Bindings]:
    """For each item, the bindings under which it is `value` and the others are its peers."""
    peers = items if isinstance(items, Peers) else Peers(items)
    shared = {**bound, PEERS: peers}
    return [peers.bind(shared, each) for each in items]


def sorter(
    keys: Sequence[syntax.SortKey], evaluator: Evaluator, variables: Collection[str]
) -> Sorter:
    inner = {*variables, VALUE, ON_ITEMS}
    compiled = [(evaluator.values(k.value, inner), k.descending) for k in keys]
    settings = evaluator.settings

    def sort(items: Sequence[D], bound: Bindings) -> list[D]:
        if len(items) < 2 or not compiled:
            return list(items)
        scopes, places = each_bound(items, bound), list(range(len(items)))
        for evaluate, descending in reversed(compiled):
            found = [data.single(evaluate(scope)) for scope in scopes]
            places.sort(key=magnitudes(found, settings).__getitem__, reverse=descending)
        places.sort(key=lambda place: found[place] is None)
        return [items[place] for place in places]

    return sort


def magnitudes(found: Sequence[Datum | None], settings: Settings) -> list[tuple[Any, ...]]:
    """Keys that order values of one kind. No value is less than any; mixed kinds are undecided.

    Among words, a few texts that happen to read as numbers are words too, as the title 1984 is.
    """
    keys: list[tuple[Any, ...]]
    keys = [() if each is None else data.magnitude(each, settings) for each in found]
    kinds = {each[0] for each in keys if each}
    if len(kinds) > 1:
        held = [data.atom_of(each) for each in found if each is not None]
        words = sum(each[:1] == (3,) for each in keys)
        if 2 * words > len(held) and all(each.value is None for each in held):
            return [() if each is None else data.alphabetical(each) for each in found]
        odd = next(d for d, k in zip(found, keys, strict=True) if d and k[0] == max(kinds))
        if kinds != {0, 1}:
            raise mixed(odd, min(kinds))
        moments = [each and data.Atom(data.as_moment(each, settings)) for each in found]
        return magnitudes(moments, settings)
    return keys


def mixed(odd: Datum, usual: int) -> Undecided:
    """The fault of a value among others of the kind `usual`, as `data.magnitude` numbers them."""
    kind, test = ("a number", "number") if usual == 0 else ("a date or a time", "date")
    return data.unreadable(odd, kind, test)
