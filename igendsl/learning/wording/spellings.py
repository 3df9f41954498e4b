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

_DAY_ALONE = meaning_of([Filter("date", ("d",))])


def with_spellings(grammar: Sequence[Statement], formats: Sequence[Format]) -> list[Statement]:
    """The grammar with these formats, each of one tag, in place of any others for their tags.

    `from 13 to 16 May` holds only within a month, so a day alone is never printed.
    """
    formats = [each for each in formats if meaning_of(each.filters) != _DAY_ALONE]
    tags = {key(each.tags[0].name) for each in formats}
    partial = {key(e.tags[0].name): e.filters for e in formats if meaning_of(e.filters)}

    def spelled(item: syntax.Item) -> syntax.Item:
        if isinstance(item, Slot) and key(item.name) in partial:
            return replace(item, filters=partial[key(item.name)])
        return item

    kept: list[Statement] = []
    for each in grammar:
        if isinstance(each, Format) and each.tags:
            others = tuple(tag for tag in each.tags if key(tag.name) not in tags)
            kept += [replace(each, tags=others)] if others else []
        elif isinstance(each, Production):
            kept.append(replace(each, items=tuple(map(spelled, each.items))))
        else:
            kept.append(each)
    at = next((n for n, each in enumerate(kept) if not isinstance(each, syntax.Setting)), len(kept))
    whole = section("Numbers, dates and whole values", list(_whole(formats)))
    return [*kept[:at], *whole, *kept[at:]]


def _whole(formats: Sequence[Format]) -> Iterator[Format]:
    """The formats that say all of a value. One that drops only the sign serves without that."""
    for each in formats:
        filters = tuple(f for f in each.filters if f.name != "abs")
        if filters and not meaning_of(filters):
            yield replace(each, filters=filters)
