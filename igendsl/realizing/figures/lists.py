"""Several values as one figure: a range such as `3–5 km`, or runs such as `Monday to Friday`."""

from __future__ import annotations

import datetime
from collections.abc import Collection, Sequence
from typing import TypeVar

from igendsl.knowledge.months import month_number, weekday_number
from igendsl.knowledge.values import Valued
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter
from igendsl.realizing.figures import dates, numbers
from igendsl.realizing.figures.figure import OTHER, Figure, Style, style_of
from igendsl.realizing.figures.values import (
    Chain,
    amount_of,
    chain_of,
    layout_of,
    moment_in,
    reported,
    spell,
)

SHORTEST_RUN = 3
_DASH = "–"
V = TypeVar("V", bound=Valued)
_Ends = tuple[str, str, str, str]
"""What two figures start with, each one's own part, and what they end with."""


def spell_list(
    values: Sequence[V], filters: Sequence[Filter], settings: Settings, forms: Collection[str] = ()
) -> list[tuple[Figure, list[V]]] | None:
    """The items of the list under `range` or `runs`, each with the values that it says.

    None if neither filter is there, or if the values have no order: then each is said alone.
    """
    chain = chain_of(filters)
    if len(values) < 2 or not ("range" in chain or "runs" in chain):
        return None
    with reported(filters):
        style = style_of(settings.language, settings.locale)
        groups = (
            [_ordered(values, settings)] if "range" in chain else _runs(values, settings, style)
        )
        if not all(groups):
            return None
        items = []
        for group in groups:
            one, other = (
                spell(each, filters, settings, forms) or Figure(each.text)
                for each in (group[0], group[-1])
            )
            if one.text != other.text:
                shared = _shared(group[0], group[-1], filters, chain, settings, style, forms)
                text = _joined(shared or ("", one.text, other.text, ""), chain, style)
                one = Figure(text, OTHER, other.number)
            items.append((one, group))
        return items


def _ordered(values: Sequence[V], settings: Settings) -> list[V]:
    """Numbers and dates from least to greatest. Two other values stay as given, as times do."""
    style = style_of(settings.language, settings.locale)
    amounts = [amount_of(each, (), settings, style, ()) for each in values]
    moments = [moment_in(each, settings) for each in values]
    keys: list[object] = [each.value for each in amounts if each]
    if len(keys) < len(values):
        is_timetable = len(values) == 2 and not any(each and each.date for each in moments)
        if is_timetable or not all(moments):
            return list(values) if len(values) == 2 else []
        keys = [each.start().replace(tzinfo=None) for each in moments if each]
    return [values[at] for at in sorted(range(len(values)), key=keys.__getitem__)]  # type: ignore[arg-type]


def _runs(values: Sequence[V], settings: Settings, style: Style) -> list[list[V]]:
    """The values in their own order: three or more that follow each other together."""
    stretches: list[list[V]] = []
    last: tuple[str, int, int] | None = None
    for each in values:
        place = _place(each, settings, style)
        step = place[1] - last[1] if place and last and place[0] == last[0] else None
        cycle = place[2] if place else 0
        if step in (0, 1, 1 - cycle) and not (cycle and step and len(stretches[-1]) >= cycle):
            stretches[-1].append(each)
        else:
            stretches.append([each])
        last = place
    groups = []
    for stretch in stretches:
        texts = dict.fromkeys(each.text for each in stretch)
        apart = [[each for each in stretch if each.text == text] for text in list(texts)[:2]]
        groups += [stretch] if len(texts) >= SHORTEST_RUN else apart
    return groups


def _place(value: Valued, settings: Settings, style: Style) -> tuple[str, int, int] | None:
    """The value's kind of series, its place there, and the length of a series that comes round."""
    if amount := amount_of(value, (), settings, style, ()):
        is_whole = amount.value == amount.value.to_integral_value()
        return ("number", int(amount.value), 0) if is_whole else None
    if (moment := moment_in(value, settings)) and (date := moment.date):
        if date.day:
            return "day", datetime.date(*date).toordinal(), 0
        return "month of a year", date.year * 12 + date.month, 0
    if day := weekday_number(value.text, settings.locale):
        return "weekday", day, 7
    month = month_number(value.text, settings.locale)
    return ("month", month, 12) if month else None


def _shared(
    first: Valued,
    last: Valued,
    filters: Sequence[Filter],
    chain: Chain,
    settings: Settings,
    style: Style,
    forms: Collection[str],
) -> _Ends | None:
    """The ends with what need be said only once set apart: a month, a year, a unit."""
    layout = layout_of(chain)
    if layout.date is not None or layout.time is not None:
        moments = [moment_in(each, settings) for each in (first, last)]
        parts = [dates.filled(each, layout, style) for each in moments if each]
        return dates.between(*parts) if len(parts) == 2 and all(parts) else None
    low, high = (amount_of(each, filters, settings, style, forms) for each in (first, last))
    if not (low and high) or "duration" in chain:
        return None
    one, other = numbers.write(low, style), numbers.write(high, style)
    if low.power != high.power or (low.power and one.before):
        low.units, low.measure = (), None
        return "", numbers.write(low, style).figure.text, other.figure.text, ""
    return "", one.before + one.numeral, other.before + other.numeral, other.after


def _joined(ends: _Ends, chain: Chain, style: Style) -> str:
    start, one, other, end = ends
    words = chain.get("range") or chain.get("runs")
    if words:
        return " ".join((*words[:-1], start + one, words[-1], other + end))
    if "runs" in chain or one.startswith(style.minus) or other.startswith(style.minus):
        return start + style.numerals.run.format(one, other) + end
    return f"{start}{one}{f' {_DASH} ' if ' ' in one + other else _DASH}{other}{end}"
