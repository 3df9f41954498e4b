"""A written figure, and what writing one needs to know of a language and a locale."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from igendsl.knowledge.months import known_locale
from igendsl.packs.numerals import Numerals, numerals

if TYPE_CHECKING:
    from babel import Locale

ONE, OTHER = "one", "other"
_LONGEST_COUNT = 24
"""Babel's plural rules divide in a context of 28 digits."""


class Figure(NamedTuple):
    """`plural` is CLDR's category of the number as printed: `1` is "one", and `1.0` "other"."""

    text: str
    plural: str = ONE
    number: Decimal | None = None


@dataclass(frozen=True, slots=True)
class Style:
    """The language gives words and plurals; the locale gives marks, patterns and names.

    Where Babel knows neither, `locale` is CLDR's root: numbers are plain, and dates stay as given.
    """

    locale: Locale
    grammar: Locale
    numerals: Numerals
    local_numerals: Numerals
    is_known: bool
    point: str
    group: str
    minus: str
    plus: str
    grouping: tuple[int, int]

    def plural(self, printed: Decimal) -> str:
        """The category of a number, whose trailing zeros count."""
        if self.grammar.language == "root":
            return ONE if str(abs(printed)) == "1" else OTHER
        if len(printed.as_tuple().digits) > _LONGEST_COUNT:
            return OTHER
        return self.grammar.plural_form(printed.copy_abs())


@lru_cache(maxsize=64)
def style_of(language: str, locale: str) -> Style:
    """Raises ValueError on a locale that was set by name and that Babel does not know."""
    from babel import Locale, numbers

    known = known_locale(locale)
    if known is None and locale != language:
        raise ValueError(f"there is no locale `{locale}`; set one like `en_GB`")
    marks = known or Locale("root")
    is_regional = locale.replace("-", "_").startswith(f"{language}_")
    return Style(
        marks,
        (known if is_regional else known_locale(language)) or Locale("root"),
        numerals(locale if is_regional else language),
        numerals(locale),
        known is not None,
        numbers.get_decimal_symbol(marks),
        numbers.get_group_symbol(marks) if known else "\u202f",
        numbers.get_minus_sign_symbol(marks),
        numbers.get_plus_sign_symbol(marks),
        marks.decimal_formats[None].grouping,
    )
