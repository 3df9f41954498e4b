"""Where an item stands among its peers, under a call's `where` and `by`.

The peers are arranged once for all of them. A `where` of the form `month = this.month` is a hash
look-up; any other use of `this` costs a pass through the like peers for each one.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from igendsl.knowledge import data
from igendsl.knowledge.data import Bindings, Datum, Evaluate, Undecided
from igendsl.knowledge.functions import calls
from igendsl.knowledge.functions.calls import PEERS, THIS, VALUE, FunctionCall, Peers
from igendsl.knowledge.functions.stretches import PeerValues
from igendsl.language import functions, syntax

T = TypeVar("T")
_AS_GIVEN = "all peers, in their own order"


class PeerSeries:
    """The peers that a `where` keeps, in the order of `by`, with their places among all peers."""

    def __init__(self, scopes: list[Bindings], places: list[int]) -> None:
        self.scopes, self.places = scopes, places
        self._known: dict[Hashable, Any] = {}

    def once(self, name: Hashable, work: Callable[[], T]) -> T:
        return calls.remembered(self._known, name, work)

    def column(self, evaluate: Evaluate) -> PeerValues:
        return self.once(evaluate, lambda: PeerValues([_tried(evaluate, s) for s in self.scopes]))


def _tried(evaluate: Evaluate, scope: Bindings) -> Sequence[Datum] | Undecided:
    try:
        return evaluate(scope)
    except Undecided as doubt:
        return doubt


class Seat(NamedTuple):
    """Where an item stands: `before` peers come earlier, and those from `after` on later.

    The two are equal if the item itself does not meet the `where`.
    """

    series: PeerSeries
    before: int
    after: int


class Finder:
    """Finds the seat of `value` among its peers, under one call's `where` and `by`."""

    def __init__(self, call: FunctionCall, sorts: bool) -> None:
        node, evaluator = call.node, call.evaluator
        inner = {*call.inner, THIS}
        fixed, pairs, varying = functions.split_where(node.where, inner)
        self._at, self._settings = node.at, call.settings
        self._fixed = evaluator.decide(syntax.And(fixed), inner) if fixed else None
        self._varying = evaluator.decide(syntax.And(varying), inner) if varying else None
        self._theirs = [evaluator.values(theirs, inner) for theirs, _ in pairs]
        self._ours = [evaluator.values(ours, inner) for _, ours in pairs]
        self._sort = calls.sorter(node.by if sorts else (), evaluator, inner)
        self._arrangement = self if node.where or node.by else _AS_GIVEN
        self._is_personal = bool(varying) or any(map(functions.uses_this, node.arguments))

    def seat(self, bound: Bindings) -> Seat | None:
        peers = bound.get(PEERS)
        if not isinstance(peers, Peers):
            raise no_table()
        places, like = peers.once(self._arrangement, lambda: self._arrange(peers, bound))
        subject = bound[VALUE]
        shared = self._key(self._ours, {**bound, THIS: subject}) if self._ours else ()
        if shared is None:
            return None
        series = like.get(shared) or PeerSeries([], [])
        if self._is_personal:
            peers.visit(len(series.places), self._at)
            scopes = [{**scope, THIS: subject} for scope in series.scopes]
            kept = [n for n, s in enumerate(scopes) if not self._varying or self._varying(s)]
            series = PeerSeries([scopes[n] for n in kept], [series.places[n] for n in kept])
        place = places[subject[0]]
        return Seat(series, bisect_left(series.places, place), bisect_right(series.places, place))

    def _arrange(
        self, peers: Peers, bound: Bindings
    ) -> tuple[dict[Datum, int], dict[Hashable, PeerSeries]]:
        places: dict[Datum, int] = {}
        like: dict[Hashable, PeerSeries] = {}
        for place, peer in enumerate(self._sort(peers, bound)):
            places[peer] = place
            scope = peers.bind(bound, peer)
            if self._fixed is None or self._fixed(scope):
                shared = self._key(self._theirs, scope)
                series = like.get(shared) or like.setdefault(shared, PeerSeries([], []))
                series.scopes.append(scope)
                series.places.append(place)
        return places, like

    def _key(self, parts: Sequence[Evaluate], scope: Bindings) -> Hashable:
        keys = []
        for part in parts:
            if (found := data.single(part(scope))) is None:
                return None
            keys.append(data.identity(found, self._settings))
        return tuple(keys)


def no_table() -> Undecided:
    hint = "generate from the whole table, as the command line and `generate_all` do"
    return Undecided("the other rows of the table were not given", hint)
