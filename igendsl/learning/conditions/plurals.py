"""A count's plural category, by CLDR's rule for the language, as a formula on its last digits."""

from __future__ import annotations

from collections import Counter
from functools import cache

from igendsl.knowledge.months import known_locale
from igendsl.language.syntax import Conditional, Constant, Member, Operand
from igendsl.learning.conditions.building import call
from igendsl.learning.conditions.rounding import constant

Exceptions = dict[str, list[int]]


def category_of(count: Operand, language: str) -> Operand | None:
    """The formula that gives `one`, `few` and so on; None if only a one or a zero stands out."""
    if (rule := _rule(language)) is None:
        return None
    formula: Operand = Constant(rule[0])
    for base, exceptions in zip((10, 100, 0), rule[1:], strict=True):
        part = call("remainder", count, constant(base)) if base else count
        for name, numbers in exceptions.items():
            among = Member(part, tuple(map(constant, numbers)))
            formula = Conditional(Constant(name), among, formula)
    return formula


@cache
def _rule(language: str) -> tuple[str, Exceptions, Exceptions, Exceptions] | None:
    """The usual category, and the exceptions by the last digit, the last two, and the number."""
    locale = known_locale(language)
    small = [locale.plural_form(n) for n in range(100)] if locale else []
    if not locale or len(set(small[2:])) == 1:
        return None
    by_two = [locale.plural_form(n) for n in range(100, 200)]
    by_one = [_commonest(by_two[digit::10]) for digit in range(10)]
    usual = _commonest(by_one)
    pairs = ((by_one, [usual] * 10), (by_two, by_one * 10), (small, by_two))
    one, two, whole = (_exceptions(*each) for each in pairs)
    return usual, one, two, whole


def _commonest(names: list[str]) -> str:
    return Counter(names).most_common(1)[0][0]


def _exceptions(names: list[str], otherwise: list[str]) -> Exceptions:
    found: Exceptions = {}
    for number, (name, other) in enumerate(zip(names, otherwise, strict=True)):
        if name != other:
            found.setdefault(name, []).append(number)
    return found
