"""Reading an attribute's name as a column's heading: `numRooms`, `height_cm`, `Bottles left`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from igendsl.packs.en.values.headings import cells, shapes, spelling, units
from igendsl.packs.en.values.headings.shapes import Shape
from igendsl.packs.en.values.headings.vocabulary import is_plural
from igendsl.packs.pack import Pack

_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True, slots=True)
class Heading:
    """`typed` is the whole heading, and `name` its plain words, less any `unit`.

    `counted` is the plural of what it counts, and then the `shape` is that phrase's. `dated` is
    the participle of the event that it dates, and `finite` is `competes in`, for `compete in`.
    """

    typed: str
    name: str
    shape: Shape
    is_plural: bool = False
    unit: str = ""
    counted: str = ""
    dated: str = ""
    finite: str = ""
    in_plural: str = ""


class Parts(NamedTuple):
    """What the filter `attribute` can print of a heading."""

    name: str
    unit: str = ""
    counted: str = ""
    verb: str = ""
    plural: str = ""


@lru_cache(maxsize=4096)
def parse(heading: str, pack: Pack) -> Heading:
    """Any text is a heading. One that the pack cannot analyse has the shape `other`."""
    typed = spelling.as_typed(heading, pack) or heading
    found = units.measured(typed, pack)
    parts = spelling.plain(found.words, pack)
    if not parts:
        return Heading(typed, typed, Shape(shapes.OTHER))
    if len(parts) > 1 and _YEAR.fullmatch(parts[-1]) and shapes.is_noun_phrase(parts[:-1], pack):
        parts.insert(-1, "in")
    parts += ["per", found.per] if found.per else []
    things = [] if found.unit else shapes.counted(parts, pack)
    shape = shapes.shape_of(things or parts, pack)
    name = " ".join(["number", "of", *things] if things else parts)
    if found.aside:
        is_noun = shape.name == shapes.NOUN and not things
        shape = shape._replace(rest=f"{shape.rest} ({found.aside})".strip())
        shape = shape if is_noun or shape.name == shapes.QUESTION else Shape(shapes.OTHER)
        name, things = f"{name} ({found.aside})", []
    is_many = not things and is_plural(shape.head, pack)
    dated = "" if found.unit or found.aside else shapes.dated(parts)
    finite, in_plural = shapes.finite(parts, pack), "" if things else shapes.in_plural(shape, pack)
    counted = " ".join(things)
    return Heading(typed, name, shape, is_many, found.unit, counted, dated, finite, in_plural)


def read(heading: str, pack: Pack) -> Parts:
    """A part that the heading lacks is empty."""
    found = parse(heading, pack)
    return Parts(
        found.name, found.unit, found.counted, found.dated or found.finite, found.in_plural
    )


TESTS: Mapping[str, Callable[[Heading], bool]] = {
    "measure_heading": lambda h: bool(h.unit),
    "percent_heading": lambda h: h.unit == "%",
    "count_heading": lambda h: bool(h.counted),
    "date_heading": lambda h: bool(h.dated),
    "passive_heading": lambda h: h.shape.name == shapes.PASSIVE,
    "active_heading": lambda h: h.shape.name == shapes.ACTIVE,
    "bare_verb_heading": lambda h: bool(h.finite),
    "countable_heading": lambda h: h.in_plural not in ("", h.name),
    "listing_heading": lambda h: (
        h.shape.name == shapes.QUALIFIED and h.is_plural and h.shape.verb.endswith(("ed", "en"))
    ),
    "phrase_heading": lambda h: h.shape.name not in (shapes.NOUN, shapes.UNKNOWN, shapes.OTHER),
    "qualified_heading": lambda h: h.shape.name == shapes.QUALIFIED,
    "plural_heading": lambda h: (
        h.is_plural and h.shape.name != shapes.QUALIFIED and " per " not in h.name
    ),
}


def _on_text(test: Callable[[Heading], bool]) -> Callable[[str, Pack], bool]:
    return lambda text, pack: test(parse(text, pack))


KINDS = {**cells.KINDS, **{name: _on_text(test) for name, test in TESTS.items()}}
