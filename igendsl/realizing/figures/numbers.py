"""Writing an amount. Babel gives each pattern and word; no digit is lost or rounded here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from igendsl.language.diagnostics import did_you_mean
from igendsl.language.filters import PLURAL_CATEGORIES
from igendsl.realizing.figures.amounts import EXACT, Amount, compact_patterns, padded, trimmed
from igendsl.realizing.figures.figure import ONE, OTHER, Figure, Style

if TYPE_CHECKING:
    from babel import Locale
    from babel.numbers import NumberPattern

COUNTING = "counting"
"""The feature of a numeral that stands before its noun: `un día`, but `uno`."""
_QUOTED = re.compile("'([^']*)'")
_NO_BREAK = "\xa0"


class WrittenAmount(NamedTuple):
    """An amount in three parts, so that a range can share the last: `$`, `1.3`, ` million`."""

    before: str
    numeral: str
    after: str
    plural: str
    number: Decimal

    @property
    def figure(self) -> Figure:
        return Figure(self.before + self.numeral + self.after, self.plural, self.number)


def write(amount: Amount, style: Style) -> WrittenAmount:
    """The amount with its sign, its word for millions, its currency and its unit."""
    if amount.marks:
        numerals = replace(style.numerals, fewest_grouped=0)
        style = replace(style, point=amount.marks[0], group=amount.marks[1], numerals=numerals)
    value = _with_cents(amount) if amount.currency else amount.value
    before = after = ""
    words = _in_words(amount, style) if amount.spelled_below else None
    if words:
        numeral, value = words, trimmed(value)
    elif amount.pattern:
        before, numeral, after, value = _in_pattern(value, amount.pattern, style)
    else:
        numeral = digits(value, style, amount.grouped)
    plural = style.plural(value)
    if amount.ordinal and _is_natural(value) and not amount.power:
        plural = ONE
        if not words:
            whole = numeral.partition(style.point)[0]
            features = (*amount.features, style.grammar.ordinal_form(int(value)))
            numeral = style.numerals.ordinal_in_digits(int(value), whole, features)
    if amount.power:
        before, after = _wrapped(_compact_pattern(amount, plural, style), before, after)
        plural = OTHER
    if amount.percent:
        before, after = _wrapped(_affixes(style.locale.percent_formats[None]), before, after)
    elif amount.currency:
        before, after = _with_currency(amount, before, after, plural, style)
    is_millions = amount.ends_in_millions and not amount.currency
    if amount.measure:
        pattern = unit_pattern(*amount.measure, plural, style.locale)
        start, _, end = style.numerals.respelled(pattern, amount.features).partition("{0}")
        if is_millions and amount.measure[1] == "long" and not start:
            after, end = style.numerals.counted(after, end.strip()), ""
        before, after = start + before, after + end
    if amount.units:
        unit = unit_form(amount.units, plural, style)
        after = style.numerals.counted(after, unit) if is_millions else f"{after} {unit}"
    if not (words or (value < 0 and ";" in amount.pattern)):
        before = (style.minus if value < 0 else style.plus * (amount.signed and value > 0)) + before
    return WrittenAmount(before, numeral, after, plural, value.scaleb(amount.power, EXACT))


def digits(
    value: Decimal, style: Style, grouped: bool, pattern: NumberPattern | None = None
) -> str:
    """Every digit of the number, with the locale's marks and without a sign."""
    whole, _, fraction = f"{value.copy_abs():f}".partition(".")
    size, later = pattern.grouping if pattern else style.grouping
    if pattern:
        whole = whole.zfill(pattern.int_prec[0])
    if grouped and (pattern or len(whole) >= style.numerals.fewest_grouped):
        groups: list[str] = []
        while len(whole) > size:
            whole, groups, size = whole[:-size], [whole[-size:], *groups], later
        whole = style.group.join((whole, *groups))
    return whole + style.point + fraction if fraction else whole


def unit_form(forms: Sequence[str], plural: str, style: Style) -> str:
    """One of a singular and a plural, or of as many forms as the language has, in CLDR's order."""
    kinds = [ONE]
    if len(forms) > 2:
        kinds = [each for each in PLURAL_CATEGORIES if each in style.grammar.plural_form.tags]
    return dict(zip(kinds, forms, strict=False)).get(plural, forms[-1])


@lru_cache(maxsize=1024)
def unit_pattern(unit: str, width: str, plural: str, locale: Locale) -> str:
    """CLDR's pattern for a unit, such as `{0} days`. Raises ValueError on an unknown unit."""
    # Babel's format_unit would take the plural from the number alone, and miss `1.0` and millions.
    units = locale._data["unit_patterns"]
    names = {name.partition("-")[2]: name for name in reversed(list(units))}
    known = unit if unit in units else names.get(re.sub("(?<=met|lit)re", "er", unit))
    if known is None:
        raise ValueError(did_you_mean(unit, names) or "use one of CLDR's units, or `unit`")
    for each in dict.fromkeys((width, "short")):
        patterns = units[known].get(each, {})
        if pattern := patterns.get(plural) or patterns.get(OTHER):
            return str(pattern)
    return f"{{0}} {unit}"


def _is_natural(value: Decimal) -> bool:
    return value >= 0 and value == value.to_integral_value()


def _in_words(amount: Amount, style: Style) -> str | None:
    value = amount.value
    is_bare = not amount.percent and (not amount.currency or amount.currency[1] == "name")
    if not (is_bare and _is_natural(value) and value < amount.spelled_below) or amount.signed:
        return None
    features = [*amount.features, *[COUNTING] * bool(amount.units or amount.measure)]
    if amount.power:
        return style.numerals.cardinal(int(value), ("millions", COUNTING))
    spell = style.numerals.ordinal if amount.ordinal else style.numerals.cardinal
    return spell(int(value), features)


@lru_cache(maxsize=256)
def _parsed(pattern: str) -> NumberPattern:
    from babel.numbers import parse_pattern

    return parse_pattern(pattern)


def _in_pattern(value: Decimal, written: str, style: Style) -> tuple[str, str, str, Decimal]:
    """The pattern's start, the digits, its end, and the number that the digits show."""
    pattern = _parsed(written)
    if pattern.exp_prec:
        return "", pattern.apply(abs(value), style.locale, decimal_quantization=False), "", value
    side = int(value < 0 and ";" in written)
    affixes = pattern.prefix[side], pattern.suffix[side]
    bare = _QUOTED.sub("", "".join(affixes))
    value = trimmed(value.scaleb(2 if "%" in bare else 3 if "‰" in bare else 0, EXACT))
    if "@" in written:
        value = padded(value, pattern.int_prec[0] - 1 - value.adjusted())
        return _unquoted(affixes[0]), digits(value, style, False), _unquoted(affixes[1]), value
    value = padded(value, pattern.frac_prec[0])
    return _unquoted(affixes[0]), digits(value, style, True, pattern), _unquoted(affixes[1]), value


def _unquoted(text: str) -> str:
    return _QUOTED.sub(lambda found: found[1] or "'", text)


def _affixes(pattern: NumberPattern) -> tuple[str, str]:
    return _unquoted(pattern.prefix[0]), _unquoted(pattern.suffix[0])


def _wrapped(affixes: tuple[str, str], before: str, after: str) -> tuple[str, str]:
    return affixes[0] + before, after + affixes[1]


def _compact_pattern(amount: Amount, plural: str, style: Style) -> tuple[str, str]:
    known = compact_patterns(style.locale, amount.compact).values()
    patterns = next(patterns for power, patterns in known if power == amount.power)
    pattern = patterns.get(plural, "")
    return _affixes(_parsed(pattern if "0" in pattern else patterns[OTHER]))


def _with_cents(amount: Amount) -> Decimal:
    """`$20` and `$12.50`, but never `$12.5`."""
    from babel.numbers import get_currency_precision

    assert amount.currency
    value, places = amount.value, get_currency_precision(amount.currency[0])
    if amount.power or amount.is_rounded or value.as_tuple().exponent == -places:
        return value
    value = trimmed(value)
    return padded(value, places) if value.as_tuple().exponent else value


def _with_currency(
    amount: Amount, before: str, after: str, plural: str, style: Style
) -> tuple[str, str]:
    from babel.numbers import get_currency_name, get_currency_symbol

    assert amount.currency
    currency, form = amount.currency
    if form == "name":
        name = get_currency_name(currency, 1 if plural == ONE else 100, style.locale)
        return before, style.numerals.counted(after, name) if amount.power else f"{after} {name}"
    sign = currency if form == "code" else get_currency_symbol(currency, style.locale)
    start, end = _affixes(style.locale.currency_formats["standard"])
    if start.endswith("¤") and sign[-1].isalpha():
        start += _NO_BREAK
    if amount.power and amount.compact == "long" and end.strip() == "¤":
        return before, style.numerals.counted(after, sign)
    return _wrapped((start.replace("¤", sign), end.replace("¤", sign)), before, after)
