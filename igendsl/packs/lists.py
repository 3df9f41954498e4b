"""What stands between the items of a list: a pack's own words, or else Babel's patterns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from igendsl.packs.items import masked
from igendsl.packs.phrases import AND


class Joint(NamedTuple):
    """A mark and a word, either of which may be empty. An `exact` word brings its own spaces."""

    mark: str = ""
    word: str = ""
    exact: bool = False


def joints(
    items: Sequence[str],
    conjunctions: Mapping[str, str],
    locale: str,
    kind: str = AND,
    separator: str = "",
    serial: bool = False,
) -> list[Joint]:
    """What follows each of two or more items, such that the items' own words cannot mislead."""
    has_commas = any(", " in masked(item) for item in items[: 1 if len(items) == 2 else None])
    mark = separator or (";" if has_commas and len(items) > 2 else "")
    serial = serial and len(items) > 2
    if kind not in conjunctions:
        *middle, last, closing = _by_locale(len(items), locale, kind)
        if serial and last.startswith(" "):
            last = (mark or ",") + last
        between = [Joint(mark) if mark else Joint("", each, True) for each in middle]
        return [*between, Joint("", last, True), Joint("", closing, True)]
    word, mark = conjunctions[kind], mark or ","
    is_marked = serial or has_commas or not word or (bool(separator) and len(items) > 2)
    is_marked = is_marked or any(f" {word} " in item for item in items)
    return [*[Joint(mark)] * (len(items) - 2), Joint(mark * is_marked, word), Joint()]


def _by_locale(count: int, locale: str, kind: str) -> list[str]:
    two, start, middle, end = _patterns(locale, kind)
    if count == 2:
        return list(two)
    return [start[0], *[middle[0]] * (count - 3), *end]


@lru_cache(maxsize=32)
def _patterns(locale: str, kind: str) -> tuple[tuple[str, str], ...]:
    """For two items, and for a list's start, middle and end: what is between and what is after."""
    from babel import Locale, UnknownLocaleError
    from babel.lists import format_list

    try:
        known = Locale.parse(locale.replace("-", "_"))
    except (UnknownLocaleError, ValueError, TypeError):
        return ((", " if kind == AND else " / ", ""),) * 4
    two, four = (
        format_list(["\0"] * count, "standard" if kind == AND else "or", known).split("\0")
        for count in (2, 4)
    )
    return (two[1], two[2]), (four[1], ""), (four[2], ""), (four[3], four[4])
