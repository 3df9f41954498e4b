"""What the rest of a table shows about a heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from igendsl import packs
from igendsl.drafting import contents, libraries, row_nouns
from igendsl.drafting.columns import Column
from igendsl.packs.en.values import headings
from igendsl.packs.en.values.headings import senses, shapes, units, vocabulary

_IDLE = ("name", "number")
_FAMILY, _SHORTEST_STUB = 3, 3
_UNIT = re.compile(r"((?:.+ )?(\w+)) (?:\(([a-z]p[a-z]|[AKNVΩ])\)|([a-z]{1,4}))")
_ASIDE = re.compile(r"(.+) \(([a-z]{2,4})\)")
_LETTERED = re.compile(r"(.+?) ?\([a-z]\)")
_NO_UNITS = ("(a)", "(m)", "(r)")
"""Away, male and right, beside which `(H)`, `(F)` and `(L)` are no units."""

_INITIALS = re.compile("[b-df-hj-np-tv-xz]{2,4}")
_RATE = re.compile("[a-z]p[hms]")
_UNIT_HEADINGS = ("unit", "units", "uom", "currency", "ccy")


def spell_out(columns: Sequence[Column]) -> None:
    """Spell out abbreviations that stand with others of their family, as `W`, `D` and `L` do.

    One with a second reading stays as typed, unless its values bear the first out.
    """
    has_sides = any(each.name in libraries.words("sides") for each in columns)
    for family in sorted(libraries.words("families")):
        typed = ((c, libraries.listing(family, c.heading.typed.lower())) for c in columns)
        found = [(column, names[0]) for column, names in typed if names]
        is_paired = all(name.endswith(" team") and not c.numbers for c, name in found)
        is_shown = has_sides or any(len(column.heading.typed) > 1 for column, _ in found)
        for column, name in found if is_shown and len(found) >= _FAMILY - is_paired else ():
            _rename(column, name, unit="")
    for column in [e for e in columns if _may_be_misread(e) or _is_belied(e, columns)]:
        typed_as = column.heading.typed
        column.heading = headings.Heading(typed_as, typed_as, shapes.Shape(shapes.OTHER))


def _is_belied(column: Column, columns: Sequence[Column]) -> bool:
    """Whether other headings belie its reading: `Min` with no `Max`, `Grip (L)` by `Grip (R)`."""
    others = [each.heading.typed.lower() for each in columns if each is not column]
    if column.name == "minimum" and column.heading.typed.lower() != column.name:
        return not any(each.startswith("max") for each in others)
    own = _LETTERED.fullmatch(column.heading.typed.lower())
    is_paired = any(
        own and found and found[1] == own[1] for found in map(_LETTERED.fullmatch, others)
    )
    return is_paired and any(
        each.endswith(_NO_UNITS) for each in [column.heading.typed.lower(), *others]
    )


def _may_be_misread(column: Column) -> bool:
    """Whether a clipped word is not the measure that it was read as: `Dir`, over names."""
    said = re.findall("[a-z]+", column.heading.typed.lower())
    if column.name in libraries.words("worded_clippings"):
        return column.share(lambda text: any(map(str.isdigit, text))) > 0
    if not libraries.words("measure_clippings").isdisjoint(said):
        return not (contents.is_measure(column) or units.is_symbol(said[-1]))
    clipped = [each for each in said if each in libraries.words("clippings")]
    if not clipped or contents.time_kinds(column):
        return False
    if vocabulary.entry("abbreviations", clipped[0]) != column.heading.shape.head:
        return column.sense != senses.SORT and not units.is_symbol(said[-1])
    is_worded = contents.is_words(column) and not contents.is_code(column)
    return is_worded or column.is_flag or contents.is_money(column)


def mark_homes(columns: Sequence[Column]) -> None:
    """Mark every column, if one names people such as tenants, whose address another may give."""
    heads = ((each, row_nouns.noun_of(each.name.removesuffix(" name"))) for each in columns)
    found = [column for column, head in heads if head in libraries.words("dwellers")]
    is_named = any(contents.is_words(e) and e.share(contents.is_firm) < 1 for e in found)
    for column in columns:
        column.may_tell_of_home = is_named


def mark_summands(columns: Sequence[Column]) -> None:
    """Mark the plurals that may count nothing, as `Parts` beside `Labour` and `Total`."""
    end = next((at for at, each in enumerate(columns) if each.name == "total"), 0)
    run = list(takewhile(contents.is_figure, reversed(columns[:end])))
    singulars = (each for each in run if not (each.heading.is_plural or each.heading.counted))
    unlisted = (each for each in singulars if each.name not in libraries.words("figures"))
    if any(each.sense in (senses.NOTION, senses.OCCASION, senses.SORT) for each in unlisted):
        for column in run:
            column.may_be_summed = column.sense not in (senses.CREATURE, senses.ROLE)


def attach_units(columns: Sequence[Column]) -> None:
    """Let a column of units or currencies follow the numbers in the column before it."""
    for column, after in pairwise(columns):
        is_symbols = after.share(lambda t: units.is_symbol(t) or contents.currency_of(t)) == 1
        if after.name in _UNIT_HEADINGS and is_symbols and contents.is_figure(column):
            column.unit = after


def complete(columns: Sequence[Column], noun: str) -> None:
    """Spell out a clipped word that can only be the rows' noun, or with a unit only one measure.

    After a physical measure, a symbol or a rate such as `ypm` is its unit. So are a few letters in
    brackets that are no word.
    """
    measures = sorted(
        vocabulary.words("lengths")
        | vocabulary.words("masses")
        | vocabulary.words("volumes")
        | {"speed", "velocity"}
    )
    for column in columns:
        candidates = [noun, *measures * bool(column.numbers)]
        said = [_completed(each, candidates) for each in column.heading.typed.split()]
        if said != column.heading.typed.split():
            whole = headings.parse(" ".join(said), packs.load())
            if whole.unit or set(said).isdisjoint(measures):
                column.heading = replace(whole, typed=column.heading.typed)
        if (first := _first_in_full(column)) and column.heading.shape.name != shapes.VERB:
            whole = headings.parse(
                f"{first} {column.heading.typed.partition(' ')[2]}", packs.load()
            )
            if whole.shape.name == shapes.NOUN and (first.isupper() or _is_measure(whole)):
                column.heading = replace(whole, typed=column.heading.typed)
        found = _UNIT.fullmatch(column.heading.name)
        if found and column.numbers and not column.heading.unit:
            name, head, unit = found[1], found[2], found[3] or found[4]
            is_symbol = found[3] or unit in vocabulary.words("symbols") or _RATE.fullmatch(unit)
            if (
                is_symbol
                and senses.of_noun(head, packs.load()) == senses.MEASURE
                and (found[3] or head in measures)
            ):
                _rename(column, name, unit)
        aside = _ASIDE.fullmatch(column.heading.name)
        if aside and column.numbers and _is_unit(aside[2]) and column.sense != senses.ROLE:
            _rename(column, aside[1], aside[2])


def _first_in_full(column: Column) -> str:
    """`HGV`, for the letters that open `hgv_spaces`, and `estimated` for `Est.` over numbers."""
    first, _, rest = column.heading.typed.partition(" ")
    if not rest or vocabulary.entry("abbreviations", first) or units.is_symbol(first):
        return ""
    if _INITIALS.fullmatch(first) and not packs.load().readings(first):
        return first.upper()
    is_figures = contents.is_bare(column) or contents.is_money(column)
    return next(iter(libraries.listing("estimates", first.lower())), "") if is_figures else ""


def _is_measure(heading: headings.Heading) -> bool:
    return senses.of_noun(heading.shape.head, packs.load()) == senses.MEASURE


def _is_unit(aside: str) -> bool:
    """Whether a few small letters in brackets are neither a word nor a known unit: `hh`."""
    is_known = vocabulary.entry("abbreviations", aside) or vocabulary.entry("unit_names", aside)
    return not (
        is_known
        or vocabulary.is_word(aside, packs.load())
        or aside in libraries.words("qualifiers")
    )


def _completed(typed: str, candidates: Sequence[str]) -> str:
    stub = typed.lower().removesuffix(".")
    if (
        len(stub) < _SHORTEST_STUB
        or packs.load().readings(stub)
        or vocabulary.entry("abbreviations", stub)
    ):
        return typed
    found = {each for each in candidates if each.startswith(stub) and len(each) > len(stub) + 1}
    return found.pop() if len(found) == 1 and not units.is_symbol(stub) else typed


def mark_names(columns: Sequence[Column], names: Sequence[Column], first: Column) -> None:
    """Mark the columns that may name rows. Over figures, `Cask` is read as `cask number`."""
    for column in columns:
        is_leading = column is first and column.is_unique
        is_kind = column.sense == senses.SORT or column.heading.shape.head in libraries.words(
            "attributes"
        ) | libraries.words("makeups")
        column.may_name_rows = column in names or (is_leading and not is_kind)
        if column in names and column.numbers and not column.name.endswith("number"):
            _rename(column, f"{column.name} number", "")


def shorten(columns: Sequence[Column], noun: str) -> None:
    """Read `Order Date` as `date` where the rows are orders, and `Album Name` as `album`."""
    names = {each.name for each in columns}
    for column in columns:
        first, _, rest = column.heading.name.partition(" ")
        thing = column.heading.name.removesuffix(" name")
        is_own = first == noun and column.heading.shape.name == shapes.OTHER and rest.isalpha()
        if not (column.heading.shape.name == shapes.NOUN or is_own) or column.is_flag:
            continue
        is_noun = headings.parse(rest, packs.load()).shape.name == shapes.NOUN
        is_noun = is_noun and not (" " in rest and rest.split()[-1].isupper())
        if first == noun and is_noun and rest.lower() not in names and rest not in _IDLE:
            _rename(column, rest, column.heading.unit)
        elif thing != column.heading.name and libraries.topic_of(thing) and thing not in names:
            _rename(column, thing, column.heading.unit)


def _rename(column: Column, name: str, unit: str) -> None:
    column.heading = replace(
        headings.parse(name, packs.load()), typed=column.heading.typed, unit=unit
    )
