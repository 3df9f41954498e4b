"""What a writer may work out from a few numbers. Each term comes with its values in floats."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

import numpy as np

from igendsl.language.syntax import Count, Operand
from igendsl.learning.conditions.building import AGGREGATES, call, named, operation
from igendsl.learning.conditions.cases import Cases, Numbers, Term
from igendsl.learning.conditions.rounding import constant

_SUBUNITS = (60, 12, 7, 24, 100, 3600)
"""Minutes, inches, days, hours, cents and seconds in the larger unit that writers split off."""

_HUNDRED, _ONE = constant(100), constant(1)


def of_two(cases: Cases, numbers: Sequence[Term]) -> list[Term]:
    """Differences, sums, products, ratios and changes of two numbers; parts of one."""
    with np.errstate(all="ignore"):
        pairs = [term for a, b in combinations(numbers, 2) for term in _of_two(cases, a, b)]
        return pairs + [t for a in numbers for t in (*_subunits(cases, a), *_offsets(cases, a))]


def of_several(cases: Cases, numbers: Sequence[Term]) -> list[Term]:
    """Sums and products of three numbers, and the sum, the mean and the extremes of more."""
    with np.errstate(all="ignore"):
        terms = [term for three in permutations(numbers, 3) for term in _of_three(cases, *three)]
        for size in range(4, len(numbers) + 1):
            for several in combinations(numbers, size):
                terms += _totals(cases, several)
        return terms


def _shared(a: Term, b: Term) -> str:
    """The words that two names have in common, or else both names."""
    ours, theirs = (named(each).split("_") for each in (a, b))
    return "_".join(word for word in ours if word in theirs) or named(a, b)


def _of_two(cases: Cases, a: Term, b: Term) -> Iterator[Term]:
    cost = a.cost + b.cost + 4
    x, y = cases.numbers(a), cases.numbers(b)
    found: list[tuple[Operand, str, float, Numbers]] = [
        (call("abs", operation(a, "-", b)), named(_shared(a, b), "gap"), 0.5, abs(x - y)),
        (operation(a, "+", b), named("total", _shared(a, b)), 0, x + y),
        (operation(a, "*", b), named(a, "times", b), 1, x * y),
        (call("greatest", a, b), named("greater", _shared(a, b)), 2, np.maximum(x, y)),
        (call("least", a, b), named("lesser", _shared(a, b)), 2, np.minimum(x, y)),
        (
            operation(operation(a, "+", b), "/", constant(2)),
            named("mean", _shared(a, b)),
            3,
            (x + y) / 2,
        ),
    ]
    for p, q, u, v in ((a, b, x, y), (b, a, y, x)):
        change = operation(operation(operation(p, "-", q), "/", q), "*", _HUNDRED)
        share = operation(operation(p, "/", operation(p, "+", q)), "*", _HUNDRED)
        found += [
            (operation(p, "-", q), named(p, "minus", q), 0.25 * (np.nansum(u - v) < 0), u - v),
            (operation(p, "/", q), named(p, "per", q), 1, u / v),
            (
                operation(operation(p, "/", q), "*", _HUNDRED),
                named(p, "percent_of", q),
                1,
                u / v * 100,
            ),
            (change, named(p, "percent_change"), 2, (u - v) / v * 100),
            (share, named(p, "percent_share"), 3, u / (u + v) * 100),
            (operation(p, "/", operation(q, "*", q)), named(p, "per_square", q), 6, u / v / v),
        ]
        for sign, word, way in (("-", "less", -1), ("+", "plus", 1)):
            for rate, share_of in ((operation(q, "/", _HUNDRED), v / 100), (q.formula, v)):
                changed = operation(p, "*", operation(_ONE, sign, rate))
                found.append((changed, named(p, word, q), 5, u * (1 + way * share_of)))
    for formula, name, extra, numbers in found:
        yield cases.estimated(Term(formula, name, cost + extra), numbers)


def _subunits(cases: Cases, a: Term) -> Iterator[Term]:
    x = cases.numbers(a)
    for size in _SUBUNITS if (x[~np.isnan(x)] % 1 == 0).all() else ():
        if np.nanmax(x) > size:
            whole = call("floor", operation(a, "/", constant(size)))
            rest = call("remainder", a, constant(size))
            yield cases.estimated(Term(whole, named(a, f"in_{size}s"), a.cost + 7), x // size)
            yield cases.estimated(Term(rest, named(a, f"past_{size}s"), a.cost + 7), x % size)
    if np.nanmax(x) > 3600:
        minutes = call("floor", operation(call("remainder", a, constant(3600)), "/", constant(60)))
        yield cases.estimated(Term(minutes, named(a, "minutes"), a.cost + 7), x % 3600 // 60)


def _offsets(cases: Cases, a: Term) -> Iterator[Term]:
    """The next and the last of a number, and the rest of a list after its first few."""
    x = cases.numbers(a)
    steps = (-1, -2, -3, -4, -5) if isinstance(a.formula, Count) else (1, -1)
    for step in steps if (x[~np.isnan(x)] % 1 == 0).all() else ():
        sign, word = ("+", "plus") if step > 0 else ("-", "minus")
        formula, name = operation(a, sign, constant(abs(step))), named(a, f"{word}_{abs(step)}")
        yield cases.estimated(Term(formula, name, a.cost + 6), x + step)


def _of_three(cases: Cases, a: Term, b: Term, c: Term) -> Iterator[Term]:
    cost = a.cost + b.cost + c.cost + 10
    x, y, z = map(cases.numbers, (a, b, c))
    found = [(operation(operation(a, "-", b), "/", c), named(a, "minus", b, "per", c), (x - y) / z)]
    found.append(
        (operation(operation(a, "-", b), "*", c), named(a, "minus", b, "times", c), (x - y) * z)
    )
    if a.field < b.field:
        product, total = operation(a, "*", b), operation(a, "+", b)
        found += [
            (operation(product, "+", c), named(a, "times", b, "plus", c), x * y + z),
            (operation(product, "-", c), named(a, "times", b, "minus", c), x * y - z),
            (operation(product, "/", c), named(a, "times", b, "per", c), x * y / z),
            (operation(total, "-", c), named(a, "plus", b, "minus", c), x + y - z),
            (operation(total, "/", c), named(a, "plus", b, "per", c), (x + y) / z),
            (operation(total, "*", c), named(a, "plus", b, "times", c), (x + y) * z),
            (operation(operation(c, "-", a), "-", b), named(c, "minus", a, b), z - x - y),
            (operation(c, "/", operation(total, "+", c)), named(c, "share"), z / (x + y + z)),
        ]
        for weight in (2, 3):
            for p, q, u, v in ((a, b, x, y), (b, a, y, x)):
                weighted = operation(operation(constant(weight), "*", p), "+", q)
                found.append((weighted, named("weighted", p, q), weight * u + v))
        if b.field < c.field:
            found.append((operation(product, "*", c), named(a, b, c, "product"), x * y * z))
            yield from _totals(cases, (a, b, c))
    for formula, name, numbers in found:
        yield cases.estimated(Term(formula, name, cost), numbers)


def _totals(cases: Cases, terms: Sequence[Term]) -> Iterator[Term]:
    columns = np.array([cases.numbers(each) for each in terms])
    cost = sum(each.cost for each in terms) + 8
    for function, word in AGGREGATES.items():
        combine = {"sum": np.sum, "greatest": np.max, "least": np.min, "mean": np.mean}[function]
        term = Term(call(function, *terms), word, cost)
        yield cases.estimated(term, combine(columns, axis=0))  # type: ignore[operator]
