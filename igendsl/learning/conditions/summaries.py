"""What a writer may take from a list: counts, totals, and the items that stand out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from igendsl.language.syntax import Compare, Condition, Constant, Count, Follow, Path, SortKey
from igendsl.learning import tuning
from igendsl.learning.conditions.building import AGGREGATES, call, named, operation, path_of
from igendsl.learning.conditions.cases import Cases, Term
from igendsl.learning.conditions.rounding import constant, round_numbers

_PLACES = {1: "first", -1: "last", 2: "second", 3: "third"}

Marks = dict[Term, list[Term]]
"""For a field of one item of a list, the other fields of that item which few items have."""


def _of_pair(values: Term) -> Iterator[Term]:
    one, other = path_of(values, index=1), path_of(values, index=2)
    yield Term(one, named("first", values), 1)
    yield Term(other, named("second", values), 1)
    yield Term(call("abs", operation(one, "-", other)), named(values, "gap"), 1.5)
    for function, word in AGGREGATES.items():
        yield Term(call(function, values), named(word, values), 1.5 + 3 * (word == "mean"))


def of_list(cases: Cases, values: Term) -> Iterator[Term]:
    """What a list of values adds up to, and its values at some places."""
    if cases.is_pair(values):
        yield from _of_pair(values)
        return
    yield Term(Count(path_of(values)), named(values, "count"), 1)
    for index, word in _PLACES.items():
        yield Term(path_of(values, index=index), named(word, values), 2 + abs(index) / 2)
    if cases.kind(values) == "number":
        for function, word in AGGREGATES.items():
            yield Term(call(function, values), named(word, values), 2)
        yield Term(call("median", values), named("median", values), 4)
        seen = np.array([cases.number(f) for held in cases.nodes(values) for f in held])
        for name, test in _bounds(Path.of("value"), seen):
            yield Term(call("count", values, where=test), named(values, name), 7)


def of_group(cases: Cases, group: Term, marks: Marks) -> Iterator[Term]:
    """What a list of frames adds up to, and the fields of some items, whose `marks` are noted."""
    items = cases.items(group)[0]
    numbers = [each for each in items.of_kind("number") if not each.name]
    yield Term(Count(path_of(group)), named(group, "count"), 1)
    for each in numbers:
        for function, word in AGGREGATES.items():
            yield Term(call(function, path_of(group, each)), named(word, each), 2)
    for a, b in combinations(numbers[:4], 2):
        products = call("sum", operation(path_of(group, a), "*", path_of(group, b)))
        yield Term(products, named("total", a, "times", b), 4)
    for index, word in list(_PLACES.items())[:3]:
        paths = ((path_of(group, f, index=index), named(word, group, f)) for f in items.fields)
        terms = [Term(*each, 3 + abs(index)) for each in paths]
        yield from _marked(marks, terms, items.fields, items)
    for order in [] if group.name else [*numbers, *items.of_kind("moment")]:
        yield from _picks(marks, group, order, items)
    for name, test, cost in _subsets(items):
        yield Term(call("count", group, where=test), named(group, name), cost)
        for each in numbers if cost < 5 else ():
            total = call("sum", path_of(group, each), where=test)
            yield Term(total, named("total", each, name), cost + 2)


def _picks(marks: Marks, group: Term, order: Term, items: Cases) -> Iterator[Term]:
    """The fields of the items that come first, last and second in an order."""
    by = (SortKey(path_of(order)),)
    down = (SortKey(path_of(order), descending=True),)
    picks = {
        "greatest": (call("greatest", group, by=by), 3),
        "least": (call("least", group, by=by), 3),
    }
    for word, keys in (("greatest", down), ("least", by)):
        for place in (2, 3):
            item = call("last", call("take", group, constant(place), by=keys))
            picks[f"{_PLACES[place]}_{word}"] = item, 3 + place
    for word, (item, cost) in picks.items():
        names = (named(word, order, *[f] * (f != order)) for f in _given(items))
        paths = (Follow(item, path_of(each)) for each in _given(items))
        terms = [Term(*each, cost) for each in zip(paths, names, strict=True)]
        yield from _marked(marks, terms, _given(items), items)


def _marked(marks: Marks, terms: list[Term], fields: list[Term], items: Cases) -> list[Term]:
    """Note the marks among the terms, which stand for these fields of one item."""
    both = zip(terms, fields, strict=True)
    rare = [term for term, field in both if items.has(field).mean() < tuning.SOMETIMES]
    marks.update(dict.fromkeys(terms, rare))
    return terms


def _given(items: Cases) -> list[Term]:
    """The items' fields that no statement works out."""
    return [each for each in items.fields if not each.name]


def _subsets(items: Cases) -> Iterator[tuple[str, Condition, float]]:
    """The conditions by which a writer may count some of a list's items."""
    for each in _given(items):
        kind = items.kind(each)
        if kind == "number":
            for name, test in _bounds(path_of(each), items.numbers(each)):
                yield named(each, name), test, 7
        elif len(values := items.categories(each)) <= tuning.MOST_COUNTED_VALUES:
            for value in values:
                yield named(each, value), Compare(path_of(each), "=", Constant(value)), 4


def _bounds(path: Path, seen: Any) -> Iterator[tuple[str, Condition]]:
    for number, _ in round_numbers(seen, tuning.MOST_COUNTED_BOUNDS):
        for sign, word in ((">=", "from"), (">", "over"), ("<", "under"), ("<=", "up_to")):
            bound = constant(number)
            yield f"{word}_{bound.text}", Compare(path, sign, bound)  # type: ignore[arg-type]
