"""Where the spellings of worked-out numbers go in a grammar.

A value without its sign, its scale or its year is true only among the words that it was learned
in. So such filters stand in the productions, and the fallback prints the whole value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from igendsl.language import syntax
from igendsl.language.syntax import Filter, Format, Production, Slot, Statement, key
from igendsl.learning.matching.printed import meaning_of
from igendsl.learning.wording.writing import section

_ABS = Filter("abs")
_WHOLE = {"scaled": Filter("number"), "date": Filter("date", ("long",))}
_DAY_ALONE = meaning_of([Filter("date", ("d",))])


def with_spellings(grammar: Sequence[Statement], formats: Sequence[Format]) -> list[Statement]:
    """The grammar with these formats, each of one tag, in place of any others for their tags.

    `from 13 to 16 May` holds only within a month, so a day alone is never printed.
    """
    formats = [each for each in formats if meaning_of(each.filters) != _DAY_ALONE]
    tags = {key(each.tags[0].name) for each in formats}
    partial = {key(e.tags[0].name): e.filters for e in formats if meaning_of(e.filters)}

    def spelled(item: syntax.Item, production: Production) -> syntax.Item:
        if not isinstance(item, Slot) or (name := key(item.name)) not in partial:
            return item
        # Only words that are kept to one sign can stand for it.
        is_signed = name in _tested(production)
        return replace(item, filters=tuple(f for f in partial[name] if is_signed or f != _ABS))

    kept: list[Statement] = []
    for each in grammar:
        if isinstance(each, Format) and each.tags:
            others = tuple(tag for tag in each.tags if key(tag.name) not in tags)
            kept += [replace(each, tags=others)] if others else []
        elif isinstance(each, Production):
            kept.append(replace(each, items=tuple(spelled(item, each) for item in each.items)))
        else:
            kept.append(each)
    at = next((n for n, each in enumerate(kept) if not isinstance(each, syntax.Setting)), len(kept))
    whole = section("Numbers, dates and whole values", list(_whole(formats)))
    return [*kept[:at], *whole, *kept[at:]]


def _tested(production: Production) -> set[str]:
    """The keys of the fields that a production's condition compares."""
    nodes = syntax.walk(production.condition) if production.condition else ()
    inner = (n for each in nodes if isinstance(each, syntax.Compare) for n in syntax.walk(each))
    return {key(each.name) for each in inner if isinstance(each, syntax.Step | Slot)}


def _whole(formats: Sequence[Format]) -> Iterator[Format]:
    """The formats that say all of a value. One that drops only the sign serves without that."""
    for each in formats:
        filters = tuple(f for f in each.filters if f != _ABS)
        if filters and not meaning_of(filters):
            yield replace(each, filters=filters)
        elif whole := [_WHOLE[f.name] for f in filters if f.name in _WHOLE]:
            yield replace(each, filters=(whole[0],), comment="where no wording prints a part of it")
