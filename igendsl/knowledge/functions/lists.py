"""The functions of lists: totals, extremes, sorting, runs and groups.

The arguments are joined into one list, `where` keeps some of it, and `by` orders or rates it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from functools import reduce
from itertools import groupby
from typing import Any

from igendsl.knowledge import arithmetic, data
from igendsl.knowledge.data import Atom, Bindings, Datum, Evaluate
from igendsl.knowledge.functions import calls
from igendsl.knowledge.functions.calls import (
    PEERS,
    VALUE,
    FunctionBuilder,
    FunctionCall,
    Peers,
    each_bound,
)
from igendsl.knowledge.functions.scalars import out_of_range, whole
from igendsl.knowledge.functions.stretches import Stretch
from igendsl.language import functions, syntax

Reduce = Callable[[Sequence[Datum], Bindings], Sequence[Datum]]
Rating = tuple[tuple[Any, ...], ...]


def _source(call: FunctionCall, argument: syntax.Formula) -> Evaluate:
    """An argument's values. `item.price * item.quantity` has one for each `item`."""
    split = functions.per_item(argument, call.variables)
    if split is None:
        return call.evaluator.values(argument, call.variables)
    items = call.evaluator.values(split[0], call.variables)
    of_item = call.evaluator.values(split[1], {*call.variables, functions.ITEM})
    as_written = call.evaluator.values(argument, call.variables)
    may_lack = split[0] in syntax.walk(argument)  # as in `otherwise(bonus, 0)`

    def evaluate(bound: Bindings) -> Sequence[Datum]:
        if not (each := items(bound)):
            return as_written(bound) if may_lack else ()
        return [
            Atom(found.value, found.text, item) if isinstance(found, Atom) else found
            for item in each
            for found in of_item({**bound, functions.ITEM: (item,)})
        ]

    return evaluate


def _joined(call: FunctionCall, lists: int | None = None) -> Evaluate:
    sources = [_source(call, each) for each in call.node.arguments[:lists]]
    if len(sources) == 1:
        return sources[0]
    return lambda bound: [each for source in sources for each in source(bound)]


def of_list(
    make: Callable[[FunctionCall], Reduce],
    sorts: bool = True,
    folds: bool = False,
    lists: int | None = None,
) -> FunctionBuilder:
    """A function of the kept items. `folds`: it needs no pass through a `Stretch`."""

    def build(call: FunctionCall) -> Evaluate:
        node, items, work = call.node, _joined(call, lists), make(call)
        keeps = node.where and call.evaluator.decide(node.where, call.inner)
        sort = calls.sorter(node.by, call.evaluator, call.variables) if sorts and node.by else None
        is_quick = folds and not (keeps or sort)
        is_shared = lists is None and functions.clauses_are_closed(node, call.variables)

        def finish(found: Sequence[Datum], bound: Bindings) -> Sequence[Datum]:
            is_free = is_quick and is_shared and isinstance(found, Stretch)
            if not is_free and lists is None and isinstance(peers := bound.get(PEERS), Peers):
                peers.visit(len(found), node.at)
            if keeps and found:
                scopes = zip(found, each_bound(found, bound), strict=True)
                found = [each for each, scope in scopes if keeps(scope)]
            try:
                return work(sort(found, bound) if sort else found, bound)
            except ArithmeticError:
                raise out_of_range() from None

        def evaluate(bound: Bindings) -> Sequence[Datum]:
            found = items(bound)
            if type(found) is not Stretch:
                return finish(found, bound)
            if is_shared and found.start == found.end:
                return calls.remembered(found.column.known, work, lambda: finish(found, bound))
            return finish(found if is_shared or lists else list(found), bound)

        return evaluate

    return build


def _plain(
    work: Callable[[Sequence[Datum]], Sequence[Datum]], folds: bool = False
) -> FunctionBuilder:
    return of_list(lambda call: lambda items, bound: work(items), folds=folds)


def total(items: Sequence[Datum], call: FunctionCall) -> Decimal:
    """The sum of one or more numbers."""
    settings = call.settings
    if isinstance(items, Stretch):
        return items.fold(lambda each: data.as_number(each, settings), arithmetic.add, "sum")
    return reduce(arithmetic.add, [data.as_number(each, settings) for each in items])


def _of_numbers(
    work: Callable[[Sequence[Datum], FunctionCall], Sequence[Datum]], folds: bool
) -> FunctionBuilder:
    """A function of the values, or with `by` of a number for each item. None give no value."""

    def make(call: FunctionCall) -> Reduce:
        rate = call.evaluator.values(call.node.by[0].value, call.inner) if call.node.by else None

        def apply(items: Sequence[Datum], bound: Bindings) -> Sequence[Datum]:
            if rate is not None:
                items = [each for scope in each_bound(items, bound) for each in rate(scope)]
            return work(items, call) if items else ()

        return apply

    return lambda call: of_list(make, sorts=False, folds=folds and not call.node.by)(call)


def _sum(call: FunctionCall) -> Evaluate:
    """The sum of no values is missing, unless it is `where` that left none."""
    found = _of_numbers(lambda items, call: (Atom(total(items, call)),), folds=True)(call)
    if call.node.where is None:
        return found
    items, zero = _joined(call), (Atom(Decimal(0)),)
    return lambda bound: found(bound) or (zero if items(bound) else ())


def _average(items: Sequence[Datum], call: FunctionCall) -> Sequence[Datum]:
    return (Atom(arithmetic.divide(total(items, call), Decimal(len(items)))),)


def _median(items: Sequence[Datum], call: FunctionCall) -> Sequence[Datum]:
    ordered = sorted(items, key=lambda each: data.as_number(each, call.settings))
    middle = ordered[(len(items) - 1) // 2 : len(items) // 2 + 1]
    return _average(middle, call) if len(middle) == 2 else middle


def _extreme(sign: int, with_ties: bool) -> FunctionBuilder:
    """The first item with the greatest key (the least, if `sign` is -1), or all that have it."""

    def make(call: FunctionCall) -> Reduce:
        by, settings = call.node.by, call.settings
        keys = [call.evaluator.values(each.value, call.inner) for each in by]
        signs = [-sign if each.descending else sign for each in by] or [sign]

        def rate(item: Datum, scope: Bindings) -> tuple[Datum, Rating] | None:
            found = [data.single(each(scope)) for each in keys] if keys else [item]
            if found[0] is None:
                return None
            rating: list[tuple[Any, ...]]
            rating = [(*data.magnitude(d, settings), d) if d else () for d in found]
            if rating[0][0] == 3:
                raise data.unreadable(found[0], "a number or a date", "number")
            return item, tuple(rating)

        def better(one: Any, other: Any) -> Any:
            return other if other and (not one or _compare(other[1], one[1], signs) > 0) else one

        def extreme(items: Sequence[Datum], bound: Bindings) -> Sequence[Datum]:
            if not items:
                return ()
            if isinstance(items, Stretch) and not with_ties:
                best = items.fold(lambda d: rate(d, {**bound, VALUE: (d,)}), better, rate)
                return best[:1] if best else ()
            scopes = each_bound(items, bound) if keys else [bound] * len(items)
            rated = list(filter(None, map(rate, items, scopes)))
            if (best := reduce(better, rated, None)) is None:
                return ()
            if not with_ties:
                return (best[0],)
            return [item for item, rating in rated if not _compare(rating, best[1], signs)]

        return extreme

    return of_list(make, sorts=False, folds=not with_ties)


def _compare(first: Rating, second: Rating, signs: Sequence[int]) -> int:
    for one, other, sign in zip(first, second, signs, strict=True):
        if one and other and one[0] != other[0]:
            usual, odd = sorted((one, other), key=lambda each: each[0])
            raise calls.mixed(odd[2], usual[0])
        if one[:2] != other[:2]:
            return sign if one[:2] > other[:2] else -sign
    return 0


def _sorted(call: FunctionCall) -> Reduce:
    keys = () if call.node.by else (syntax.SortKey(syntax.Path.of(VALUE)),)
    return calls.sorter(keys, call.evaluator, call.variables)


def _distinct(call: FunctionCall) -> Reduce:
    def distinct(items: Sequence[Datum], bound: Bindings) -> Sequence[Datum]:
        firsts: dict[Hashable, Datum] = {}
        for each in items:
            firsts.setdefault(data.identity(each, call.settings), each)
        return list(firsts.values())

    return distinct


def _take(call: FunctionCall) -> Reduce:
    counted = call.evaluator.values(call.node.arguments[1], call.variables)

    def take(items: Sequence[Datum], bound: Bindings) -> Sequence[Datum]:
        if (found := data.single(counted(bound))) is None:
            return ()
        count = whole(found, call.settings)
        return items[count:] if count < 0 else items[:count]

    return take


def _longest_run(call: FunctionCall) -> Evaluate:
    """The first of the longest runs of neighbouring items that all meet the `where`."""
    assert call.node.where is not None
    items, meets = _joined(call), call.evaluator.decide(call.node.where, call.inner)
    sort = calls.sorter(call.node.by, call.evaluator, call.variables)

    def evaluate(bound: Bindings) -> Sequence[Datum]:
        found = sort(items(bound), bound)
        if isinstance(peers := bound.get(PEERS), Peers):
            peers.visit(len(found), call.node.at)
        marked = zip(found, map(meets, each_bound(found, bound)), strict=True)
        runs = ([item for item, _ in run] for met, run in groupby(marked, lambda p: p[1]) if met)
        return max(runs, key=len, default=[])

    return evaluate


FUNCTIONS: dict[str, FunctionBuilder] = {
    "count": _plain(lambda items: (Atom(Decimal(len(items))),), folds=True),
    "sum": _sum,
    "mean": _of_numbers(_average, folds=True),
    "median": _of_numbers(_median, folds=False),
    "greatest": _extreme(1, with_ties=False),
    "least": _extreme(-1, with_ties=False),
    "top": _extreme(1, with_ties=True),
    "bottom": _extreme(-1, with_ties=True),
    "first": _plain(lambda items: items[:1], folds=True),
    "last": _plain(lambda items: items[-1:], folds=True),
    "list": _plain(lambda items: items, folds=True),
    "reversed": _plain(lambda items: items[::-1]),
    "sorted": of_list(_sorted),
    "distinct": of_list(_distinct),
    "take": of_list(_take, folds=True, lists=1),
    "longest_run": _longest_run,
}
