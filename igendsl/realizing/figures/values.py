"""One value through its filters: read once, changed exactly, written once."""

from __future__ import annotations

import datetime
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from igendsl.knowledge.months import known_locale
from igendsl.knowledge.values import (
    Ambiguous,
    Moment,
    Value,
    Valued,
    is_code,
    moment_of,
    number_of,
    seconds_of,
)
from igendsl.language.diagnostics import fault
from igendsl.language.filters import FIGURES, argument_problem
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter
from igendsl.packs.numerals import numerals
from igendsl.realizing.figures import amounts, dates, durations, numbers
from igendsl.realizing.figures.amounts import EXACT, MAX_DIGITS, Amount
from igendsl.realizing.figures.figure import OTHER, Figure, Style, style_of

NAMES = frozenset(FIGURES)
_NOT_FOR_NUMBERS = frozenset({"date", "time", "month", "range", "runs"})
_FOR_ANY_TEXT = frozenset({"unit", "range", "runs"})
_REGROUPING = frozenset({"round", "significant", "scaled"})
_ROUNDING = frozenset({"round", "significant"})
_ENDLESS_DIGITS = 40
_WITH_UNIT = re.compile(r"(.*[^\s_])([\s_]?\([^()]+\))", re.DOTALL)
_MEASURED = re.compile(r"[-+−]?[\d.,]*\d\s*[^\W\d]{1,20}\.?")
_FRACTION = re.compile(r"-?\d+\.\d+%?")
_GROUPED = {"point": re.compile(r"\d,\d{3}"), "comma": re.compile(r"\d\.\d{3}")}

Chain = dict[str, tuple[str, ...]]
"""The arguments of each filter for figures, by its name."""


class _Text(NamedTuple):
    text: str
    value: Value | None = None


def spell(
    value: Valued | str, filters: Sequence[Filter], settings: Settings, forms: Collection[str] = ()
) -> Figure | None:
    """The value as the filters for figures write it; the other filters are passed over.

    None means that the value stays as given: it is not, beyond doubt, what the filters work on.
    `forms` are features, such as `feminine`, for numerals. Raises IgenError on a bad filter.
    """
    chain = chain_of(filters)
    if not chain:
        return None
    fact = _Text(value) if isinstance(value, str) else value
    with reported(filters):
        style = style_of(settings.language, settings.locale)
        figure = _moment(fact, chain, settings, style) if _NOT_FOR_NUMBERS & chain.keys() else None
        if figure is None and "duration" in chain:
            figure = _duration(fact, filters, chain, settings, style, forms)
        elif figure is None and not _NOT_FOR_NUMBERS.issuperset(chain):
            return _number(fact, filters, chain, settings, style, forms)
        if figure and "unit" in chain:
            return figure._replace(text=f"{figure.text} {chain['unit'][-1]}")
        return figure


def unread(value: Valued | str, filters: Sequence[Filter], settings: Settings) -> Filter | None:
    """The first filter that needs a number or a moment, if the value is none beyond doubt."""
    needing = [each for each in filters if each.name in NAMES and each.name not in _FOR_ANY_TEXT]
    return needing[0] if needing and spell(value, needing, settings) is None else None


def plural(value: Valued | str, settings: Settings) -> str | None:
    """CLDR's category of a number that is printed as given; None if the value is no number."""
    fact = _Text(value) if isinstance(value, str) else value
    amount = _read(fact, settings)
    if amount is None:
        return None
    return style_of(settings.language, settings.language).plural(amount.value)


def localised(value: Valued, settings: Settings) -> str:
    """The text of a value that has no filter. A typed number gets the language's decimal mark.

    Text such as `1.10` may be a version or a verse, so it stays as it is.
    """
    text = value.text
    if not (isinstance(value.value, Decimal) and _FRACTION.fullmatch(text)):
        return text
    if numerals(settings.language).keeps_point:
        return text
    locale = settings.locale if known_locale(settings.locale) else settings.language
    return text.replace(".", style_of(settings.language, locale).point)


def counted(value: Valued, filters: Sequence[Filter], noun: str, settings: Settings) -> str:
    """The noun as it follows the value: `habitants`, but `d'habitants` after `2 millions`."""
    if not any(each.name in ("compact", "spelled") for each in filters):
        return noun
    with reported(filters):
        style = style_of(settings.language, settings.locale)
        amount = amount_of(value, filters, settings, style, ())
    if amount is None or not amount.ends_in_millions:
        return noun
    has_unit = amount.currency or amount.units or amount.measure
    return noun if has_unit else style.numerals.counted("", noun).lstrip()


def chain_of(filters: Sequence[Filter]) -> Chain:
    """The filters for figures among these. Raises IgenError on arguments that are always wrong."""
    chain = {}
    for each in filters:
        if each.name in NAMES:
            if problem := _problem(each.name, each.arguments):
                raise fault("bad-filter", _cannot(each), each.at, problem)
            chain[each.name] = each.arguments
    return chain


@contextmanager
def reported(filters: Sequence[Filter]) -> Iterator[None]:
    """Turn a ValueError about a locale, a unit or a pattern into a fault at the filter."""
    try:
        yield
    except ValueError as cause:
        own = [each for each in filters if each.name in NAMES]
        blamed = max(own, key=lambda each: each.name in ("measure", "date", "time"))
        raise fault("bad-filter", _cannot(blamed), blamed.at, str(cause)) from None


def amount_of(
    fact: Valued,
    filters: Sequence[Filter],
    settings: Settings,
    style: Style,
    forms: Collection[str],
) -> Amount | None:
    """The value's number after the filters, or None if it has none."""
    if _is_endless(fact) and not any(each.name in _ROUNDING for each in filters):
        fact = _Text(fact.text, Decimal(fact.text))
    amount = _read(fact, settings, any(each.name == "ordinal" for each in filters))
    if amount is not None:
        if any(each.name in _REGROUPING for each in filters):
            amount.grouped = amount.currency is not None
        for each in filters:
            amounts.change(amount, each.name, each.arguments, style)
        amounts.settle(amount, style)
        amount.features += forms
    return amount


def moment_in(fact: Valued, settings: Settings) -> Moment | None:
    """The value's moment, if it has one beyond doubt."""
    try:
        return moment_of(fact, settings)
    except Ambiguous:
        return None


def layout_of(chain: Chain) -> dates.DateLayout:
    date = chain.get("date", ("month",) if "month" in chain else None)
    return dates.DateLayout(date, chain.get("time"), "ordinal" in chain)


_problem = lru_cache(maxsize=1024)(argument_problem)


def _cannot(each: Filter) -> str:
    written = ", ".join(f'"{argument}"' for argument in each.arguments)
    return f"the filter {each.name}({written}) cannot be applied"


def _is_endless(fact: Valued) -> bool:
    """Whether the value is a quotient such as a third, of which its text shows enough."""
    digits = fact.value.as_tuple().digits if isinstance(fact.value, Decimal) else ()
    return len(digits) > _ENDLESS_DIGITS and re.fullmatch(r"-?\d+(\.\d+)?", fact.text) is not None


def _read(fact: Valued, settings: Settings, is_rank: bool = False) -> Amount | None:
    """The number, with the grouping, percent sign or currency that its text shows."""
    text = fact.text.strip()
    if fact.value is None and is_code(text.lstrip("+-")) and not is_rank:
        return None
    try:
        number = number_of(fact, settings)
    except Ambiguous:
        return None
    if number is None or not number.is_finite():
        return None
    if number.adjusted() >= MAX_DIGITS or -int(number.as_tuple().exponent) > MAX_DIGITS:
        return None
    marks = settings.decimal if fact.value is None else "point"
    amount = Amount(amounts.padded(number, 0), bool(_GROUPED[marks].search(text)))
    if not (text[:1].isdigit() and text[-1].isdigit()):
        if text.endswith("%"):
            amount.value, amount.percent = amounts.padded(number.scaleb(2, EXACT), 0), True
        elif signs := [each for each in text if unicodedata.category(each) == "Sc"]:
            amount.currency = signs[0], "sign"
    return amount


def _moment(fact: Valued, chain: Chain, settings: Settings, style: Style) -> Figure | None:
    text = None
    if "month" in chain and re.fullmatch("0?[1-9]|1[0-2]", fact.text):
        text = dates.month_name(int(fact.text), style)
    elif moment := moment_in(fact, settings):
        text = dates.write(moment, layout_of(chain), style)
    return Figure(text) if text else None


def _duration(
    fact: Valued,
    filters: Sequence[Filter],
    chain: Chain,
    settings: Settings,
    style: Style,
    forms: Collection[str],
) -> Figure | None:
    """Rounding is in the unit that the duration counts: `round(0) | duration(minutes)`."""
    unit = durations.unit_of(chain["duration"])
    seconds = seconds_of(fact)
    if seconds is not None:
        if (
            unit > 1
            and fact.text.count(":") == 1
            and not isinstance(fact.value, datetime.timedelta)
        ):
            seconds *= 60  # `1:30` is hours and minutes to a rule that counts either.
        if _REGROUPING.isdisjoint(chain):
            seconds = seconds.copy_abs() if "abs" in chain else seconds
            return durations.write(seconds, chain["duration"], style, forms)
        fact = _Text("", seconds / Decimal(unit))
    amount = amount_of(fact, filters, settings, style, forms)
    if amount is None:
        return None
    return durations.write(EXACT.multiply(amount.value, unit), chain["duration"], style, forms)


def _number(
    fact: Valued,
    filters: Sequence[Filter],
    chain: Chain,
    settings: Settings,
    style: Style,
    forms: Collection[str],
) -> Figure | None:
    text, bracket = fact.text, ""
    if fact.value is None and text.endswith(")") and (found := _WITH_UNIT.fullmatch(text)):
        fact, bracket = _Text(found[1]), found[2]
    amount = amount_of(fact, filters, settings, style, forms)
    units = chain.get("unit")
    if amount is None:
        if not units or _MEASURED.fullmatch(text) or text.endswith(tuple(f" {u}" for u in units)):
            return None
        is_one = text == style.numerals.cardinal(1) if text.isalpha() else False
        return Figure(f"{text} {units[0 if is_one else -1]}", "one" if is_one else OTHER)
    if amount.is_plain and settings.decimal == "comma":
        style = replace(style, point=",")
    figure = numbers.write(amount, style).figure
    if units and len(chain) == 1 and (style.point == "." or "." not in fact.text):
        # A unit alone respells nothing but a decimal mark that the locale does not use.
        return figure._replace(text=f"{text} {numbers.unit_form(units, figure.plural, style)}")
    return figure._replace(text=figure.text + bracket) if bracket else figure
