"""The small expressions that a writer may have worked out from a record, the likeliest first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, count, permutations
from typing import Any

import numpy as np

from igendsl.language.syntax import (
    Arithmetic,
    Compare,
    Condition,
    Conditional,
    Constant,
    Count,
    Follow,
    Function,
    Operand,
    Path,
    SortKey,
    Step,
    key,
)
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import ROOT, Cases, Numbers, Term
from igendsl.learning.conditions.rounding import constant, round_numbers
from igendsl.learning.conditions.sides import Twins, twins_among

_AGGREGATES = {"sum": "total", "greatest": "greatest", "least": "least", "mean": "mean"}
_PLACES = {1: "first", -1: "last", 2: "second", 3: "third"}
_DATE_PARTS, _TIME_PARTS = ("weekday", "month", "day", "year", "quarter"), ("hour",)
_SUBUNITS = (60, 12, 7, 24, 100, 3600)
"""Minutes, inches, days, hours, cents and seconds in the larger unit that writers split off."""

_TERMS_OF_PAYMENT = (1, 7, 14, 21, 28, 30)
"""The numbers of days that writers add to a date."""

_HUNDRED, _ONE = constant(100), constant(1)


def named(*parts: Term | str) -> str:
    """A name for a `let`, from those of its terms."""
    words = "_".join(part if isinstance(part, str) else "_".join(part.field) for part in parts)
    return re.sub(r"\W+", "_", words).strip("_")


def unused(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name, with the first number after it that makes it free."""
    return next(n for n in (f"{name}_{k}" if k > 1 else name for k in count(1)) if not is_taken(n))


def _shared(a: Term, b: Term) -> str:
    """The words that two names have in common, or else both names."""
    ours, theirs = (named(each).split("_") for each in (a, b))
    return "_".join(word for word in ours if word in theirs) or named(a, b)


def _of(left: Any, sign: Any, right: Any) -> Arithmetic:
    one, other = (each.formula if isinstance(each, Term) else each for each in (left, right))
    return Arithmetic(one, sign, other)


def _call(name: str, *arguments: Any, **clauses: Any) -> Function:
    formulas = tuple(each.formula if isinstance(each, Term) else each for each in arguments)
    return Function(name, formulas, **clauses)


def _path(*terms: Term, index: int | None = None) -> Path:
    """The terms' paths one after another, with the index on the first."""
    first, *rest = ([Step(name) for name in term.field] for term in terms)
    first[-1] = replace(first[-1], index=index)
    return Path(tuple(step for steps in (first, *rest) for step in steps))


class Formulas:
    """Terms over some cases in three tiers, so that the far-fetched are made only if needed.

    A field of one item of a list has as its `marks` the other fields that few items have.
    """

    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.marks: dict[Term, list[Term]] = {}

    @cached_property
    def simple(self) -> list[Term]:
        """The fields, what their lists add up to or pick out, and the spans between dates."""
        cases = self.cases
        terms = [*cases.fields, *self._of_dates(), *self._of_sides()]
        for each in cases.lists:
            terms += self._of_pair(each) if cases.is_pair(each) else self._of_list(each)
        for each in cases.groups:
            terms += self._of_group(each)
        if cases.path:
            roots = Cases(cases.roots, cases.subjects.tolist(), cases.conditions)
            terms += [Term(Path.of(ROOT, *t.field), named("own", t), 3) for t in roots.fields]
            terms.append(Term(Function("position"), "place", 3))
        cheapest = sorted(terms, key=lambda term: term.cost)[: tuning.MOST_TERMS]
        return [term for term in (*cheapest, *cases.derived) if cases.has(term).any()]

    def kin(self, term: Term) -> list[Term]:
        """The terms on which the words about this one are likely to depend."""
        names = {path[0] for path in term.inputs}
        derived = (
            each for each in self.cases.derived if key(each.name.rpartition("_")[0]) in names
        )
        return [*self.marks.get(term, ()), *derived]

    @cached_property
    def numeric(self) -> list[Term]:
        """The simple terms that are numbers, the cheapest first."""
        return sorted(self.cases.of_kind("number", self.simple), key=lambda term: term.cost)

    @cached_property
    def date_parts(self) -> list[Term]:
        """What a wording may depend on in a date or a time."""
        terms = [
            Term(_call(part, each), named(each, part), 3)
            for each in self.cases.of_kind("moment")
            for part in (*_DATE_PARTS, *_TIME_PARTS)
        ]
        return [term for term in terms if self.cases.has(term).any()]

    @cached_property
    def paired(self) -> list[Term]:
        """Differences, sums, products, ratios and changes of two numbers; parts of one."""
        some = self.numeric[: tuning.MOST_PAIRED]
        with np.errstate(all="ignore"):
            pairs = [term for a, b in combinations(some, 2) for term in self._of_two(a, b)]
            ones = [t for each in some for t in (*self._subunits(each), *self._offsets(each))]
            return [*pairs, *ones]

    @cached_property
    def tripled(self) -> list[Term]:
        """Sums and products of three numbers, and the sum and the mean of all of them."""
        some = self.numeric[: tuning.MOST_TRIPLED]
        with np.errstate(all="ignore"):
            terms = [term for three in permutations(some, 3) for term in self._of_three(*three)]
            for size in range(4, len(some) + 1):
                for several in combinations(some, size):
                    terms += self._totals(several)
            return terms

    def _of_dates(self) -> Iterator[Term]:
        cases = self.cases
        moments = list(cases.of_kind("moment"))[: tuning.MOST_TRIPLED]
        for a, b in permutations(moments, 2):
            for unit in ("days", "years", "minutes", "months"):
                yield Term(_call(f"{unit}_between", a, b), named(unit, "from", a, "to", b), 4)
        for each in moments:
            for days in list(cases.of_kind("number"))[: tuning.MOST_TRIPLED]:
                if np.nanmax(np.abs(cases.numbers(days))) < 1000:
                    for function in ("add_days", "add_minutes"):
                        yield Term(_call(function, each, days), named(each, "plus", days), 5)
            for term in _TERMS_OF_PAYMENT:
                later = _call("add_days", each, constant(term))
                yield Term(later, named(each, f"plus_{term}_days"), 7)

    def _of_sides(self) -> Iterator[Term]:
        """The fields of the side that has more of something, and of the one that has less."""
        cases = self.cases
        names = list(twins_among(cases.of_kind("text"), cases))
        numbers = list(twins_among(cases.of_kind("number"), cases))
        scores = [(t.one.formula, t.other.formula, t.rest, t.sides, 2) for t in numbers if t.rest]
        for t in twins_among(cases.groups, cases):
            scores.append((Count(_path(t.one)), Count(_path(t.other)), t.rest, t.sides, 3))
        sides_named = dict.fromkeys(t.sides for t in names if t.rest or self._share_values(t))
        for each in filter(cases.is_pair, cases.lists):
            places = _path(each, index=1), _path(each, index=2)
            scores += [(*places, named(each), s, 2) for s in sides_named]
        for one, other, what, sides, cost in scores[: tuning.MOST_PAIRED]:
            for twins in (t for t in (*names, *numbers) if t.sides == sides and t.rest != what):
                for word, sign, reverse in (("more", ">", "<"), ("less", "<", ">")):
                    second = Conditional(twins.other.formula, Compare(one, reverse, other))  # type: ignore[arg-type]
                    first = Conditional(twins.one.formula, Compare(one, sign, other), second)  # type: ignore[arg-type]
                    yield Term(first, named(twins.rest or "side", "with", word, what), cost)

    def _share_values(self, twins: Twins) -> bool:
        ours, theirs = ({f.text for f in self.cases.facts(each) if f} for each in twins[:2])
        return not ours.isdisjoint(theirs)

    def _of_pair(self, values: Term) -> Iterator[Term]:
        one, other = _path(values, index=1), _path(values, index=2)
        yield Term(one, named("first", values), 1)
        yield Term(other, named("second", values), 1)
        yield Term(_call("abs", _of(one, "-", other)), named(values, "gap"), 1.5)
        for function, word in _AGGREGATES.items():
            yield Term(_call(function, values), named(word, values), 1.5 + 3 * (word == "mean"))

    def _of_list(self, values: Term) -> Iterator[Term]:
        yield Term(Count(_path(values)), named(values, "count"), 1)
        for index, word in _PLACES.items():
            yield Term(_path(values, index=index), named(word, values), 2 + abs(index) / 2)
        if self.cases.kind(values) == "number":
            for function, word in _AGGREGATES.items():
                yield Term(_call(function, values), named(word, values), 2)
            yield Term(_call("median", values), named("median", values), 4)
            seen = np.array(
                [self.cases.number(f) for held in self.cases.nodes(values) for f in held]
            )
            for name, test in _bounds(Path.of("value"), seen):
                yield Term(_call("count", values, where=test), named(values, name), 7)

    def _of_group(self, group: Term) -> Iterator[Term]:
        items = self.cases.items(group)[0]
        numbers = [each for each in items.of_kind("number") if not each.name]
        yield Term(Count(_path(group)), named(group, "count"), 1)
        for each in numbers:
            for function, word in _AGGREGATES.items():
                yield Term(_call(function, _path(group, each)), named(word, each), 2)
        for a, b in combinations(numbers[:4], 2):
            products = _call("sum", _of(_path(group, a), "*", _path(group, b)))
            yield Term(products, named("total", a, "times", b), 4)
        for index, word in list(_PLACES.items())[:3]:
            paths = ((_path(group, f, index=index), named(word, group, f)) for f in _given(items))
            yield from self._marked([Term(*each, 3 + abs(index)) for each in paths], items)
        for order in [] if group.name else [*numbers, *items.of_kind("moment")]:
            yield from self._picks(group, order, items)
        for name, test, cost in _subsets(items):
            yield Term(_call("count", group, where=test), named(group, name), cost)
            for each in numbers if cost < 5 else ():
                total = _call("sum", _path(group, each), where=test)
                yield Term(total, named("total", each, name), cost + 2)

    def _picks(self, group: Term, order: Term, items: Cases) -> Iterator[Term]:
        """The fields of the items that come first, last and second in an order."""
        by = (SortKey(_path(order)),)
        down = (SortKey(_path(order), descending=True),)
        picks = {
            "greatest": (_call("greatest", group, by=by), 3),
            "least": (_call("least", group, by=by), 3),
        }
        for word, keys in (("greatest", down), ("least", by)):
            for place in (2, 3):
                item = _call("last", _call("take", group, constant(place), by=keys))
                picks[f"{_PLACES[place]}_{word}"] = item, 3 + place
        for word, (item, cost) in picks.items():
            names = (named(word, order, *[f] * (f != order)) for f in _given(items))
            paths = (Follow(item, _path(each)) for each in _given(items))
            terms = [Term(*each, cost) for each in zip(paths, names, strict=True)]
            yield from self._marked(terms, items)

    def _marked(self, terms: list[Term], items: Cases) -> list[Term]:
        """Note the marks among the terms, which stand for the fields of one item."""
        fields = zip(terms, _given(items), strict=True)
        marks = [term for term, field in fields if items.has(field).mean() < tuning.SOMETIMES]
        self.marks.update(dict.fromkeys(terms, marks))
        return terms

    def _of_two(self, a: Term, b: Term) -> Iterator[Term]:
        cases, cost = self.cases, a.cost + b.cost + 4
        x, y = cases.numbers(a), cases.numbers(b)
        found: list[tuple[Operand, str, float, Numbers]] = [
            (_call("abs", _of(a, "-", b)), named(_shared(a, b), "gap"), 0.5, abs(x - y)),
            (_of(a, "+", b), named("total", _shared(a, b)), 0, x + y),
            (_of(a, "*", b), named(a, "times", b), 1, x * y),
            (_call("greatest", a, b), named("greater", _shared(a, b)), 2, np.maximum(x, y)),
            (_call("least", a, b), named("lesser", _shared(a, b)), 2, np.minimum(x, y)),
            (_of(_of(a, "+", b), "/", constant(2)), named("mean", _shared(a, b)), 3, (x + y) / 2),
        ]
        for p, q, u, v in ((a, b, x, y), (b, a, y, x)):
            change = _of(_of(_of(p, "-", q), "/", q), "*", _HUNDRED)
            share = _of(_of(p, "/", _of(p, "+", q)), "*", _HUNDRED)
            found += [
                (_of(p, "-", q), named(p, "minus", q), 0.25 * (np.nansum(u - v) < 0), u - v),
                (_of(p, "/", q), named(p, "per", q), 1, u / v),
                (_of(_of(p, "/", q), "*", _HUNDRED), named(p, "percent_of", q), 1, u / v * 100),
                (change, named(p, "percent_change"), 2, (u - v) / v * 100),
                (share, named(p, "percent_share"), 3, u / (u + v) * 100),
                (_of(p, "/", _of(q, "*", q)), named(p, "per_square", q), 6, u / v / v),
            ]
            for sign, word, way in (("-", "less", -1), ("+", "plus", 1)):
                for rate, share_of in ((_of(q, "/", _HUNDRED), v / 100), (q.formula, v)):
                    changed = _of(p, "*", _of(_ONE, sign, rate))
                    found.append((changed, named(p, word, q), 5, u * (1 + way * share_of)))
        for formula, name, extra, numbers in found:
            yield cases.estimated(Term(formula, name, cost + extra), numbers)

    def _subunits(self, a: Term) -> Iterator[Term]:
        cases, x = self.cases, self.cases.numbers(a)
        for size in _SUBUNITS if (x[~np.isnan(x)] % 1 == 0).all() else ():
            if np.nanmax(x) > size:
                whole = _call("floor", _of(a, "/", constant(size)))
                rest = _call("remainder", a, constant(size))
                yield cases.estimated(Term(whole, named(a, f"in_{size}s"), a.cost + 7), x // size)
                yield cases.estimated(Term(rest, named(a, f"past_{size}s"), a.cost + 7), x % size)
        if np.nanmax(x) > 3600:
            minutes = _call("floor", _of(_call("remainder", a, constant(3600)), "/", constant(60)))
            yield cases.estimated(Term(minutes, named(a, "minutes"), a.cost + 7), x % 3600 // 60)

    def _offsets(self, a: Term) -> Iterator[Term]:
        """The next and the last of a number, and the rest of a list after its first few."""
        x = self.cases.numbers(a)
        steps = (-1, -2, -3, -4, -5) if isinstance(a.formula, Count) else (1, -1)
        for step in steps if (x[~np.isnan(x)] % 1 == 0).all() else ():
            sign, word = ("+", "plus") if step > 0 else ("-", "minus")
            formula, name = _of(a, sign, constant(abs(step))), named(a, f"{word}_{abs(step)}")
            yield self.cases.estimated(Term(formula, name, a.cost + 6), x + step)

    def _of_three(self, a: Term, b: Term, c: Term) -> Iterator[Term]:
        cases, cost = self.cases, a.cost + b.cost + c.cost + 10
        x, y, z = map(cases.numbers, (a, b, c))
        found = [(_of(_of(a, "-", b), "/", c), named(a, "minus", b, "per", c), (x - y) / z)]
        found.append((_of(_of(a, "-", b), "*", c), named(a, "minus", b, "times", c), (x - y) * z))
        if a.field < b.field:
            product, total = _of(a, "*", b), _of(a, "+", b)
            found += [
                (_of(product, "+", c), named(a, "times", b, "plus", c), x * y + z),
                (_of(product, "-", c), named(a, "times", b, "minus", c), x * y - z),
                (_of(product, "/", c), named(a, "times", b, "per", c), x * y / z),
                (_of(total, "-", c), named(a, "plus", b, "minus", c), x + y - z),
                (_of(total, "/", c), named(a, "plus", b, "per", c), (x + y) / z),
                (_of(total, "*", c), named(a, "plus", b, "times", c), (x + y) * z),
                (_of(_of(c, "-", a), "-", b), named(c, "minus", a, b), z - x - y),
                (_of(c, "/", _of(total, "+", c)), named(c, "share"), z / (x + y + z)),
            ]
            for weight in (2, 3):
                for p, q, u, v in ((a, b, x, y), (b, a, y, x)):
                    weighted = _of(_of(constant(weight), "*", p), "+", q)
                    found.append((weighted, named("weighted", p, q), weight * u + v))
            if b.field < c.field:
                found.append((_of(product, "*", c), named(a, b, c, "product"), x * y * z))
                yield from self._totals((a, b, c))
        for formula, name, numbers in found:
            yield cases.estimated(Term(formula, name, cost), numbers)

    def _totals(self, terms: Sequence[Term]) -> Iterator[Term]:
        columns = np.array([self.cases.numbers(each) for each in terms])
        cost = sum(each.cost for each in terms) + 8
        for function, word in _AGGREGATES.items():
            combine = {"sum": np.sum, "greatest": np.max, "least": np.min, "mean": np.mean}[
                function
            ]
            term = Term(_call(function, *terms), word, cost)
            yield self.cases.estimated(term, combine(columns, axis=0))  # type: ignore[operator]


def _given(items: Cases) -> list[Term]:
    """The items' fields that no statement works out."""
    return [each for each in items.fields if not each.name]


def _subsets(items: Cases) -> Iterator[tuple[str, Condition, float]]:
    """The conditions by which a writer may count some of a list's items."""
    for each in _given(items):
        kind = items.kind(each)
        if kind == "number":
            for name, test in _bounds(_path(each), items.numbers(each)):
                yield named(each, name), test, 7
        elif len(values := items.categories(each)) <= tuning.MOST_COUNTED_VALUES:
            for value in values:
                yield named(each, value), Compare(_path(each), "=", Constant(value)), 4


def _bounds(path: Path, seen: Any) -> Iterator[tuple[str, Condition]]:
    for number, _ in round_numbers(seen, tuning.MOST_COUNTED_BOUNDS):
        for sign, word in ((">=", "from"), (">", "over"), ("<", "under"), ("<=", "up_to")):
            bound = constant(number)
            yield f"{word}_{bound.text}", Compare(path, sign, bound)  # type: ignore[arg-type]
