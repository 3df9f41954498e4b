"""Which columns hold a row's name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from igendsl import packs
from igendsl.drafting import contents, row_nouns, withholding
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    EVENTS,
    PEOPLE,
    PRODUCTS,
    TASKS,
    WORKS,
    listing,
    topic_of,
    words,
)
from igendsl.packs.en.values.headings import senses, shapes

LAST_NAMES = ("last name", "family name", "surname", "last", "lname")
_FIRST_NAMES = (
    "first name",
    "given name",
    "forename",
    "forenames",
    "first names",
    "given names",
    "first",
    "fname",
)
_SUMMARIES = ("subject", "summary", "description")
_ABSTRACT = (senses.MEASURE, senses.SORT)
_LONGEST_NAME = 12
_MOST_BEFORE = 2
"""How many columns of numbers may stand before a name, as a rank and a bib do."""

Naming = tuple[Column, ...]


def likeliest(columns: Sequence[Column], noun: str) -> Naming:
    """The columns whose name a row is most likely about, where the rows may be each a `noun`."""
    usable = [each for each in columns if _may_name(each)]
    by_name = {each.name: each for each in reversed(usable)}

    def among(*names: str) -> Naming:
        return tuple(by_name[each] for each in names if each in by_name)[:1]

    if whole := among(
        "name", "full name", "your name", f"{noun} name", f"{noun} title", "common name"
    ):
        return whole + among("surname")
    if len(parts := among(*_FIRST_NAMES) + among(*LAST_NAMES)) == 2:
        return parts
    first = next((each for each in columns if not _is_passed_over(each)), None)
    if (
        first is not None
        and sum(map(contents.is_bare, columns[: columns.index(first)])) > _MOST_BEFORE
    ):
        first = None
    entrant = among(*sorted(words("entrants")))
    if entrant and first and topic_of(called([first])) == EVENTS and is_personal(entrant):
        return entrant
    if first is not None and _is_numbered(first) and not among("title"):
        return (first,)
    is_counted_off = bool(columns) and columns[0].name == noun and not among("title")
    if is_counted_off and _is_serial(columns[0], is_titled=True):
        return (columns[0],)
    is_listed = first is not None and (listing("nouns", called([first])) or not is_headed([first]))
    if columns and first is not columns[0] and _is_serial(columns[0]) and not is_listed:
        return (columns[0],)
    leading = (
        (first,) if first is not None and first in usable and _is_a_name(first, columns) else ()
    )
    if is_log(columns) and topic_of(called(leading)) is None and called(leading) != noun:
        leading = ()
    made = (c for c in usable if topic_of(called([c])) in (WORKS, PRODUCTS) and c.name != "model")
    made = (each for each in made if each.name.split()[0] not in words("picks"))
    work = among("title") or tuple(each for each in made if each.is_unique)[:1]
    if work and called(leading) in words("makers") and called(leading) != noun:
        return work
    is_goods = senses.of_noun(noun, packs.load()) == senses.OBJECT or topic_of(noun) == PRODUCTS
    if is_goods and called(leading) in words("makers") and called(leading) != noun:
        leading = ()
    is_person = topic_of(called(leading)) == PEOPLE and topic_of(noun) in (PEOPLE, None)
    if is_person or (leading and called(leading) == noun):
        return leading
    if parts := among(*[noun] * (noun not in words("attributes")), "title", "headline"):
        return parts
    if len(parts := among("make", "brand", "manufacturer") + among("model", "model name")) == 2:
        return parts
    parts = among(*_SUMMARIES)
    if topic_of(noun) == TASKS and parts and parts[0].share(lambda text: " " in text) > 0.5:
        return parts
    if topic_of(noun) == PRODUCTS and first in usable and first.name.endswith("description"):
        return (first,)
    return leading


def called(naming: Sequence[Column]) -> str:
    """The noun in the heading of the names: `hotel`, for `Hotel name`."""
    if not is_headed(naming):
        return ""
    return row_nouns.noun_of(re.sub(" (name|title|number|description)$", "", naming[0].name))


def is_headed(naming: Sequence[Column]) -> bool:
    """Whether the heading says what the names are of, in a word that is known or not."""
    return len(naming) == 1 and naming[0].name not in (*words("names"), *_SUMMARIES)


def is_log(columns: Sequence[Column]) -> bool:
    """Whether the rows start with their date."""
    first = next((each for each in columns if not row_nouns.is_id(each)), None)
    return first is not None and bool(contents.time_kinds(first) - {"year"})


def is_personal(naming: Sequence[Column]) -> bool:
    is_in_parts = len(naming) > 1 and naming[-1].name in LAST_NAMES
    return is_in_parts or contents.has_personal_names(naming[0])


def _may_name(column: Column) -> bool:
    is_short = all(len(text.split()) <= _LONGEST_NAME for text in column.texts)
    is_single = all(len(cell) == 1 for cell in column.cells)
    is_safe = not withholding.reason(column, is_private=False)
    return is_short and is_single and is_safe and _is_text(column)


def _is_text(column: Column) -> bool:
    return contents.is_words(column) or contents.is_prose(column)


def _is_a_name(column: Column, columns: Sequence[Column]) -> bool:
    """Whether a leading column tells rows apart, or holds the things that they are about."""
    shape = column.heading.shape
    is_noun = shape.name in (shapes.NOUN, shapes.UNKNOWN) and not shape.rest
    is_quality = shape.head in words("attributes") or contents.is_graded(column)
    is_quality = is_quality and not (column.name in ("class", "unit") and column is columns[0])
    is_logged = column is columns[0] and any("day" in contents.time_kinds(e) for e in columns)
    is_logged = is_logged and column.sense in (senses.OBJECT, senses.SITE, senses.CREATURE)
    is_thing = topic_of(called([column])) is not None or is_logged
    return is_noun and not is_quality and (column.is_unique or is_thing)


def _is_passed_over(column: Column) -> bool:
    """Whether it may stand before the name, as an id, a date or a rank does."""
    is_figures = not (_is_text(column) or column.is_flag or _is_numbered(column))
    return is_figures or bool(withholding.reason(column, is_private=False))


def _is_serial(column: Column, is_titled: bool = False) -> bool:
    """Whether it tells countable things apart by number, as in `Puzzle 29411`.

    Where the file `is_titled` for such things, a number like 1987 is no year.
    """
    is_noun = column.heading.shape.name == shapes.NOUN and senses.is_one(column.name, packs.load())
    is_thing = is_noun and " " not in column.name and (is_titled or column.sense not in _ABSTRACT)
    is_thing = is_thing and column.name not in words("orderings")
    is_placed = bool(listing("links", column.name)) and contents.is_code(column)
    is_coded = is_placed or contents.is_numbering(column)
    times = contents.time_kinds(column) - ({"year"} if is_titled else set())
    is_said = not (withholding.reason(column, is_private=False) or times)
    return is_thing and is_said and column.is_unique and is_coded


def _is_numbered(column: Column) -> bool:
    """Whether it names rows as `Room 12` or `Flight BA117` is named."""
    is_thing = column.name.removesuffix(" number") in words("numbered_things")
    return is_thing and contents.is_code(column) and not row_nouns.is_id(column)
