"""Which term, scaled and rounded how, may have given the numbers at one place in many texts.

The search is in floats and only proposes. Each proposal is then printed by the real filters.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from igendsl.language.syntax import Arithmetic, Filter
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Numbers, Rows, Term
from igendsl.learning.conditions.formulas import Formulas, named
from igendsl.learning.conditions.rounding import constant
from igendsl.learning.matching.numerals import Numeral, Numerals

Proposal = tuple[Term, tuple[Filter, ...]]

_SCALES = {1: 0.0, 1e3: 1, 1e6: 1, 1e9: 1, 100: 1.5, 0.01: 1, 0.001: 2, 1e12: 2, 1e4: 3, 1e8: 3}
"""What writers divide by, with the bits that each costs."""

_FACTORS = (1.609344, 0.3048, 2.54, 25.4, 0.45359237, 3.785411784, 1.852, 3.6, 1024, 2**20, 2**30)
_FACTORS += (60, 3600, 24, 12, 7, 52, 365, 28.349523125, 10.7639104, 4.184)  # type: ignore[assignment]
"""Conversions between units, either way round. Any other factor is the roundest that fits."""


@dataclass(frozen=True, slots=True)
class _Targets:
    """The numbers as read. `units` is the worth of each one's last digit that is not a zero."""

    rows: Rows
    read: list[Numeral]
    values: Numbers
    steps: Numbers
    units: Numbers
    spellings: list[tuple[Filter, ...]]

    def closeness(self, table: Numbers) -> Numbers:
        """For each row of a table, about how many of the numbers it could be rounded to."""
        off = np.abs(np.abs(table) - np.abs(self.values))
        signed = (table < 0) == (self.values < 0)
        rounded = (off <= self.steps * 0.500001) * (0.3 + 0.02 * signed)
        total: Numbers = (rounded + 0.7 * (off < self.units * 0.999999)).sum(axis=-1)
        return total


class NumberSearch:
    def __init__(self, formulas: Formulas, numerals: Numerals) -> None:
        self._formulas, self._cases, self._numerals = formulas, formulas.cases, numerals
        self._tables: dict[int, Numbers] = {}

    def tiers(self, rows: Rows, written: Sequence[str]) -> list[Iterator[Proposal]]:
        """Proposals in tiers, the plainest first. A tier does no work until it is read."""
        formulas = self._formulas
        readings = [each for point in ".," if (each := self._targets(rows, written, point))]
        most = max((len(each.rows) for each in readings), default=0)
        if all(numeral.places in (0, 3) for each in readings for numeral in each.read):
            # Either mark may group thousands, so the locale's own reading is the likelier.
            own = [e for e in readings if len(e.rows) == most and self._numerals.is_local(e.read)]
            readings = own or readings
        distinct = {e.values.tobytes(): e for e in reversed(readings) if len(e.rows) == most}
        searches: list[Callable[[_Targets], Iterator[Proposal]]] = [
            lambda targets: self._scaled(formulas.numeric, targets),
            lambda targets: self._scaled(formulas.paired, targets),
            lambda targets: self._converted(formulas.numeric, targets, shifts=True),
            lambda targets: self._scaled(formulas.tripled, targets),
            lambda targets: self._converted(formulas.paired, targets, shifts=False),
        ]

        def tier(search: Callable[[_Targets], Iterator[Proposal]]) -> Iterator[Proposal]:
            for targets in distinct.values():
                yield from search(targets)

        return list(map(tier, searches))

    def _targets(self, rows: Rows, written: Sequence[str], point: str) -> _Targets | None:
        some = list(zip(rows.tolist(), written, strict=True))[: tuning.NUMBERS_SAMPLED]
        found = [(row, each) for row, text in some if (each := self._numerals.read(text, point))]
        if not found:
            return None
        read = [each for _, each in found]
        steps = np.array([10.0**-each.places for each in read])
        zeros = np.array([10.0 ** _zeros(each) for each in read])
        values = np.array([each.value for each in read])
        spellings = self._numerals.spellings(read, written)
        return _Targets(
            np.array([r for r, _ in found]), read, values, steps, steps * zeros, spellings
        )

    def _table(self, terms: Sequence[Term], targets: _Targets) -> Numbers:
        if id(terms) not in self._tables:
            columns = list(map(self._cases.numbers, terms))
            self._tables[id(terms)] = np.array(columns).reshape(len(terms), len(self._cases))
        return self._tables[id(terms)][:, targets.rows]

    def _scaled(self, terms: Sequence[Term], targets: _Targets) -> Iterator[Proposal]:
        table, costs = self._table(terms, targets), np.array([term.cost for term in terms])
        near = np.array([targets.closeness(table / scale) for scale in _SCALES])
        merit = tuning.BITS_A_HIT * near - costs - np.array([*_SCALES.values()])[:, np.newaxis]
        for place in np.argsort(-merit, axis=None, kind="stable")[: tuning.FINALISTS].tolist():
            way, which = divmod(place, len(terms))
            if near[way, which] >= max(1, near.max() / 2, tuning.SELDOM * len(targets.rows)):
                term, scale = terms[which], list(_SCALES)[way]
                if scale < 1:
                    term = _changed(term, "*", round(1 / scale), named(term, "scaled"), 1)
                scaling = (Filter("scaled", (constant(scale).text,)),) if scale > 1 else ()
                yield from self._printings(term, scaling, table[which] / scale, targets)

    def _converted(
        self, terms: Sequence[Term], targets: _Targets, shifts: bool
    ) -> Iterator[Proposal]:
        """Terms times a constant, or with `shifts` plus one: other units, a tax, an age."""
        if len(set(targets.values.tolist())) < tuning.LEAST_TO_FIT:
            return
        table = self._table(terms, targets)
        usable = np.flatnonzero(np.isfinite(table).all(axis=1) & (np.ptp(table, axis=1) > 0))
        if not len(usable):
            return
        table = table[usable]
        with np.errstate(all="ignore"):
            slopes = np.median(np.nan_to_num(targets.values / table), axis=1)[:, np.newaxis]
            lines = [(slopes, np.zeros_like(slopes)), *([_line(table, targets)] if shifts else [])]
        for slope, shift in lines:
            with np.errstate(all="ignore"):
                off = np.abs(table * slope + shift - targets.values)
            near = (off <= targets.steps + 0.002 * np.abs(targets.values)).mean(axis=1)
            for which in np.argsort(-near, kind="stable")[:2].tolist():
                if near[which] >= tuning.MOSTLY:
                    inside = off[which] <= 2 * targets.steps + 0.004 * np.abs(targets.values)
                    term = terms[usable[which]]
                    yield from self._roundest(
                        term, table[which], inside, bool(shift.any()), targets
                    )

    def _roundest(
        self, term: Term, numbers: Numbers, inside: Mask, shifts: bool, targets: _Targets
    ) -> Iterator[Proposal]:
        x, y = numbers[inside], targets.values[inside]
        if not np.ptp(x):
            return
        slope = float(np.polyfit(x, y, 1)[0] if shifts else x @ y / (x @ x))
        ways = [(sign, factor) for factor in _FACTORS for sign in "*/"]
        for digits in range(1, 8) if slope else ():
            ways.insert(len(ways) * (digits > 2), ("*", float(f"{slope:.{digits}g}")))
            ways.append(("/", float(f"{1 / slope:.{digits}g}")))
        if shifts:
            ways += [("/", 1.8), ("*", 1.8)]
        lines: list[tuple[float, int, str, float, float, Numbers]] = []
        for sign, factor in ways:
            scaled = numbers * factor if sign == "*" else numbers / factor
            rest = float(np.mean(y - scaled[inside])) if shifts else 0.0
            for shift in dict.fromkeys(round(rest, places) for places in (0, 1, 2, 4)):
                size = len(f"{factor:g}{shift:g}") * (factor not in _FACTORS)
                merit = targets.closeness(scaled + shift) - 0.05 * size
                lines.append((-float(merit), len(lines), sign, factor, shift, scaled + shift))
        *_, sign, factor, shift, values = min(lines)
        name = named(term, "converted")
        if factor == -1:
            term = Term(Arithmetic(constant(shift), "-", term.formula), name, term.cost + 6)
        else:
            term = term if factor == 1 else _changed(term, sign, factor, name, 6)
            term = _changed(term, "+" if shift > 0 else "-", abs(shift), name, 5) if shift else term
        yield from self._printings(term, (), values, targets)

    def _printings(
        self, term: Term, scaling: tuple[Filter, ...], numbers: Numbers, targets: _Targets
    ) -> Iterator[Proposal]:
        """The term under each sign, rounding and spelling that the numbers suggest."""
        is_unsigned = (numbers < 0).any() and not (targets.values < 0).any()
        before = (*((Filter("abs"),) if is_unsigned else ()), *scaling)
        for rounding in _roundings(np.abs(numbers), targets):
            for spelling in targets.spellings:
                yield term, (*before, *rounding, *spelling)


def _changed(term: Term, sign: str, number: float, name: str, cost: float) -> Term:
    formula = Arithmetic(term.formula, sign, constant(number))  # type: ignore[arg-type]
    return Term(formula, name, term.cost + cost)


def _zeros(numeral: Numeral) -> int:
    digits = "" if numeral.places or not numeral.value else f"{abs(numeral.value):.0f}"
    return len(digits) - len(digits.rstrip("0"))


def _line(table: Numbers, targets: _Targets) -> tuple[Numbers, Numbers]:
    """The slope and the shift that most of the numbers agree on, for each row of the table."""
    order = np.argsort(targets.values)
    low, high = order[: len(order) // 2], order[len(order) - len(order) // 2 :]
    rises = (targets.values[high] - targets.values[low]) / (table[:, high] - table[:, low])
    slope = np.median(np.nan_to_num(rises), axis=1)[:, np.newaxis]
    return slope, np.median(targets.values - table * slope, axis=1)[:, np.newaxis]


def _roundings(sizes: Numbers, targets: _Targets) -> Iterator[tuple[Filter, ...]]:
    """Each way to round that gives some of the numbers which the ways before it do not."""
    wanted, given = np.abs(targets.values), np.zeros(len(sizes), dtype=bool)

    def hits(rounded: Numbers) -> Mask:
        return np.isclose(rounded, wanted, rtol=1e-12, atol=1e-9)

    def places(count: int, *mode: str) -> Filter:
        return Filter("round", (str(count), *mode))

    plain = Filter("plain")
    usual = [count for count, _ in Counter(e.places for e in targets.read).most_common(2)]
    is_fixed = len(usual) == 1 and usual[0] > 0 and len(sizes) >= tuning.ROWS_PROBED
    if (exact := hits(sizes)).any() and not is_fixed:
        yield from ((), (plain,))
    for count in dict.fromkeys((*usual, -min(map(_zeros_or_any, targets.read)))):
        shifted = np.round(sizes * 10.0**count, 6)
        is_tie = shifted % 1 == 0.5
        near = hits(np.floor(shifted + 0.5) / 10.0**count) | (
            is_tie & hits(shifted // 1 / 10.0**count)
        )
        if near.any() and (count >= 0 or (near & ~exact).any()):
            for mode in ((), *([("float",), ("even",)] if is_tie.any() else ())):
                yield (places(count, *mode),)
                yield from [(places(count, *mode), plain)] if usual[1:] and count > 0 else ()
        given |= near
        for way, cut in (("down", np.floor), ("up", np.ceil)):
            if hits(cut(shifted) / 10.0**count).sum() > near.sum():
                yield (places(count, way),)
    for digits in (2, 3):
        if (hits(np.array([float(f"{each:.{digits}g}") for each in sizes])) & ~given).any():
            yield (Filter("significant", (str(digits),)),)


def _zeros_or_any(numeral: Numeral) -> int:
    return _zeros(numeral) if numeral.value else 12
