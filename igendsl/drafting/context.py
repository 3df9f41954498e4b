"""What the rest of a table shows about a heading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from igendsl import packs
from igendsl.drafting import contents, libraries
from igendsl.drafting.columns import Column
from igendsl.drafting.phrasing import SCALE
from igendsl.packs.en.values import headings
from igendsl.packs.en.values.headings import shapes, units

_IDLE = ("name", "number")
_FAMILY, _PAIR = 3, 2
_UNIT_HEADINGS = ("unit", "units", "uom", "currency", "ccy")


def spell_out(columns: Sequence[Column]) -> None:
    """Spell out abbreviations that stand with others of their family, as `W`, `D` and `L` do."""
    for family in sorted(libraries.words("families")):
        typed = ((c, libraries.listing(family, c.heading.typed.lower())) for c in columns)
        found = [(column, names[0]) for column, names in typed if names]
        least = _FAMILY if any(column.numbers for column, _ in found) else _PAIR
        for column, name in found if len(found) >= least else ():
            _rename(column, name, unit="")


def attach_units(columns: Sequence[Column]) -> None:
    """Let a column of units or currencies follow the numbers in the column before it."""
    for column, after in pairwise(columns):
        is_symbols = after.share(lambda t: units.is_symbol(t) or contents.currency_of(t)) == 1
        if after.name in _UNIT_HEADINGS and is_symbols and contents.is_figure(column):
            column.unit = after


def shorten(columns: Sequence[Column], noun: str) -> None:
    """Read `Order Date` as `date` where the rows are orders, and `Album Name` as `album`."""
    names = {each.name for each in columns}
    for column in columns:
        first, _, rest = column.heading.name.partition(" ")
        thing = column.heading.name.removesuffix(" name")
        if first in ("from", "to") and rest in SCALE and first not in names:
            _rename(column, first, "")
        if (
            column.name == "cat"
            and not contents.has_personal_names(column)
            and contents.is_words(column)
        ):
            _rename(column, "category", "")
        if column.heading.shape.name != shapes.NOUN or column.is_flag:
            continue
        is_noun = headings.parse(rest, packs.load()).shape.name == shapes.NOUN
        if first == noun and is_noun and rest.lower() not in names and rest not in _IDLE:
            _rename(column, rest, column.heading.unit)
        elif thing != column.heading.name and libraries.topic_of(thing) and thing not in names:
            _rename(column, thing, column.heading.unit)


def _rename(column: Column, name: str, unit: str) -> None:
    column.heading = replace(
        headings.parse(name, packs.load()), typed=column.heading.typed, unit=unit
    )
