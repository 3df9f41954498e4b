"""The functions that see an item's neighbours: the items of its list, or the rows of the table.

Each is worked out for all the peers at once, so n peers cost n steps, or n log n with sorting.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from igendsl.knowledge import arithmetic, data
from igendsl.knowledge.data import Atom, Bindings, Datum, Evaluate, Undecided
from igendsl.knowledge.functions import calls
from igendsl.knowledge.functions.calls import (
    PEERS,
    ROOT,
    TABLE,
    THIS,
    VALUE,
    FunctionBuilder,
    FunctionCall,
    Peers,
)
from igendsl.knowledge.functions.lists import total
from igendsl.knowledge.functions.scalars import whole
from igendsl.knowledge.functions.seats import Finder, PeerSeries, Seat, no_table
from igendsl.knowledge.values import Moment
from igendsl.language import functions, syntax

SeatValue = Callable[[Seat, Bindings], Sequence[Datum]]


def _seated(
    make: Callable[[FunctionCall, list[Evaluate]], SeatValue], sorts: bool = True
) -> FunctionBuilder:
    """A function of an item's seat. With no argument, the first is the peer itself."""

    def build(call: FunctionCall) -> Evaluate:
        given = [call.evaluator.values(each, {*call.inner, THIS}) for each in call.node.arguments]
        answer = make(call, given or [lambda scope: scope[VALUE]])
        find = Finder(call, sorts).seat
        return lambda bound: () if (seat := find(bound)) is None else answer(seat, bound)

    return build


def _number(count: int) -> Sequence[Datum]:
    return (Atom(Decimal(count)),)


def _stretch(gap: Callable[[Seat, int], tuple[int, int]]) -> FunctionBuilder:
    def make(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
        return lambda seat, bound: seat.series.column(given[0]).without(
            *gap(seat, len(seat.series.places))
        )

    return _seated(make)


def _neighbour(direction: int) -> FunctionBuilder:
    def make(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
        def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
            count = 1
            if len(given) > 1:
                steps = data.single(given[1](bound))
                if steps is None or (count := whole(steps, call.settings)) < 1:
                    return ()
            place = seat.before - count if direction < 0 else seat.after - 1 + count
            scopes = seat.series.scopes
            return given[0](scopes[place]) if 0 <= place < len(scopes) else ()

        return answer

    return _seated(make)


def _year_before(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
    """The peer whose first key is a year less, and whose other keys are the same."""
    keys = [call.evaluator.values(each.value, call.inner) for each in call.node.by]

    def period(scope: Bindings, back: int) -> Hashable:
        first, *rest = [data.single(each(scope)) for each in keys]
        if first is None or (date := data.as_moment(first, call.settings).date) is None:
            return None
        time = data.as_moment(first, call.settings).time
        moved = Moment(date._replace(year=date.year - back), time)
        return moved, *(each and data.identity(each, call.settings) for each in rest)

    def index(series: PeerSeries) -> dict[Hashable, list[Bindings]]:
        found: dict[Hashable, list[Bindings]] = {}
        for scope in series.scopes:
            found.setdefault(period(scope, 0), []).append(scope)
        found.pop(None, None)
        return found

    def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
        scopes = seat.series.once(index, lambda: index(seat.series)).get(period(bound, 1), [])
        if len(scopes) > 1:
            hint = "tell them apart with a `where`, such as `where region = this.region`"
            raise Undecided("several rows are for the period a year before", hint)
        return given[0](scopes[0]) if scopes else ()

    return answer


def _ratings(series: PeerSeries, given: Sequence[Evaluate], call: FunctionCall) -> list[Any]:
    """For each peer, a key that orders it by the arguments in turn; None if it lacks the first."""

    def rate() -> list[Any]:
        columns = []
        for evaluate in given:
            found = [data.single(evaluate(scope)) for scope in series.scopes]
            columns.append(calls.magnitudes(found, call.settings))
            for datum, rating in zip(found, columns[0], strict=True):
                if datum is not None and rating and rating[0] == 3:
                    raise data.unreadable(datum, "a number or a date", "number")
        return [each if each[0] else None for each in zip(*columns, strict=True)]

    return series.once(("ratings", *given), rate)


def _standing(report: Callable[[int, int], Sequence[Datum]]) -> FunctionBuilder:
    """A function of how many peers are above the item, and how many are level with it."""

    def make(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
        def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
            ratings = _ratings(seat.series, given, call)
            if seat.before == seat.after or (own := ratings[seat.before]) is None:
                return ()
            ranked = seat.series.once(answer, lambda: sorted(filter(None, ratings)))
            low, high = bisect_left(ranked, own), bisect_right(ranked, own)
            return report(len(ranked) - high, high - low - 1)

        return answer

    return _seated(make)


def _since(sign: int) -> FunctionBuilder:
    """The latest earlier peer that is as high or higher (as low or lower, if `sign` is -1)."""

    def make(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
        def rivals(series: PeerSeries) -> dict[int, int]:
            ratings = _ratings(series, given[:1], call)
            found: dict[int, int] = {}
            stack: list[int] = []
            for place, own in enumerate(ratings):
                if own is not None:
                    while stack and (
                        ratings[stack[-1]] < own if sign > 0 else ratings[stack[-1]] > own
                    ):
                        stack.pop()
                    if stack:
                        found[place] = stack[-1]
                    stack.append(place)
            return found

        def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
            place = seat.series.once(rivals, lambda: rivals(seat.series)).get(seat.before)
            if place is None or seat.before == seat.after:
                return ()
            scope = seat.series.scopes[place]
            return given[1](scope) if given[1:] else scope[VALUE]

        return answer

    return _seated(make)


def _share(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
    def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
        column = seat.series.column(given[0])
        if seat.before == seat.after or not (own := column.at(seat.before)):
            return ()
        whole = total(column.without(0, 0), call)
        return (Atom(arithmetic.divide(total(own, call), whole)),) if whole else ()

    return answer


def _running_sum(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
    def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
        column = seat.series.column(given[0])
        so_far = column.without(seat.after, len(seat.series.places))
        if so_far:
            return (Atom(total(so_far, call)),)
        return _number(0) if call.node.where is not None and not seat.after else ()

    return answer


def _running_count(call: FunctionCall) -> Evaluate:
    node = call.node
    wanted = [functions.as_condition(each) for each in node.arguments]
    where = syntax.And((*wanted, *syntax.conjuncts(node.where)))
    counting = replace(call, node=replace(node, arguments=(), where=where))
    return _seated(lambda c, given: lambda seat, bound: _number(seat.after))(counting)


def _streak(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
    holds = call.evaluator.decide(
        functions.as_condition(call.node.arguments[0]), {*call.inner, THIS}
    )

    def lengths(series: PeerSeries) -> list[int | Undecided]:
        found: list[int | Undecided] = [0]
        for scope in series.scopes:
            last = found[-1]
            try:
                found.append((last + 1 if isinstance(last, int) else last) if holds(scope) else 0)
            except Undecided as doubt:
                found.append(doubt)
        return found

    def answer(seat: Seat, bound: Bindings) -> Sequence[Datum]:
        length = seat.series.once(lengths, lambda: lengths(seat.series))[seat.after]
        if isinstance(length, Undecided):
            raise length.with_traceback(None)
        return _number(length) if seat.before < seat.after else ()

    return answer


def _position(call: FunctionCall, given: list[Evaluate]) -> SeatValue:
    return lambda seat, bound: _number(seat.after) if seat.before < seat.after else ()


def _over_rows(call: FunctionCall) -> Evaluate:
    """The argument, with the same item in the other rows as its neighbours.

    Items are the same if their keys are: by default their `name`, and then their place.
    """
    evaluator, inner = call.evaluator, {*call.inner, THIS}
    evaluate = evaluator.values(call.node.arguments[0], inner)
    given = [evaluator.values(each.value, inner) for each in call.node.by]
    by_name = [evaluator.values(syntax.Path.of("name"), inner)]
    keeps = evaluator.decide(call.node.where, inner) if call.node.where else None

    def likes(table: Peers, bound: Bindings) -> dict[Datum, Peers]:
        counts: Counter[Hashable] = Counter()
        groups: dict[Hashable, Peers] = {}
        found = {}
        for item in table:
            scope = {**table.bind(bound, item), THIS: (item,)}
            if keeps is None or keeps(scope):
                keys = given or (() if item is scope[ROOT][0] else by_name)
                shared = tuple(data.identity(d, call.settings) for k in keys for d in k(scope))
                counts[scope[ROOT][0], shared] += 1
                same = shared, counts[scope[ROOT][0], shared]
                found[item] = groups.get(same) or groups.setdefault(same, Peers((), table.roots))
                found[item].append(item)
        return found

    def over_rows(bound: Bindings) -> Sequence[Datum]:
        table = bound.get(TABLE)
        if not isinstance(table, Peers):
            raise no_table()
        peers = table.once(likes, lambda: likes(table, bound)).get(bound[VALUE][0])
        return () if peers is None else evaluate({**bound, THIS: bound[VALUE], PEERS: peers})

    return over_rows


def _previous_row(call: FunctionCall) -> Evaluate:
    previous = syntax.Function("previous", call.node.arguments, at=call.node.at)
    return _over_rows(replace(call, node=replace(call.node, arguments=(previous,))))


FUNCTIONS: dict[str, FunctionBuilder] = {
    "all": _stretch(lambda seat, size: (size, size)),
    "others": _stretch(lambda seat, size: (seat.before, seat.after)),
    "earlier": _stretch(lambda seat, size: (seat.before, size)),
    "later": _stretch(lambda seat, size: (0, seat.after)),
    "previous": _neighbour(-1),
    "next": _neighbour(1),
    "year_before": _seated(_year_before, sorts=False),
    "over_rows": _over_rows,
    "previous_row": _previous_row,
    "position": _seated(_position),
    "rank": _standing(lambda above, level: _number(above + 1)),
    "is_tied": _standing(lambda above, level: data.TRUE if level else data.FALSE),
    "share": _seated(_share),
    "running_sum": _seated(_running_sum),
    "running_count": _running_count,
    "streak": _seated(_streak),
    "highest_since": _since(1),
    "lowest_since": _since(-1),
}
