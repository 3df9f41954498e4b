"""Templates as productions: one for each way in which values may be missing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from igendsl.importing.names import CONCEPT, SYMBOL_PREFIXES, path, plain
from igendsl.importing.predicates import Conversion
from igendsl.importing.templates import TemplateHole, TemplateRun
from igendsl.language import syntax
from igendsl.language.syntax import Category, Filter, Item, Name, Production, Slot, Words

T = TypeVar("T")

_DATES = (
    ("on", ("day", "month", "year")),
    ("on", ("day", "month")),
    ("in", ("month", "year")),
    ("in", ("month",)),
    ("in", ("year",)),
)
_TIME_PREPOSITIONS = ("at", "in", "on")
_GENDERS = {"male": "masculine", "female": "feminine"}


def productions(conversion: Conversion) -> Iterator[Production]:
    """The sentence with each choice of its droppable phrases, then the runs of several values."""
    runs = conversion.template.runs
    droppable = [run for run in runs if run.droppable]
    for kept in _subsets(droppable, least=0):
        said = [run for run in runs if not run.droppable or run in kept]
        if all(conversion.is_mention(hole) for run in said for hole in run.holes):
            continue
        items: list[Item] = []
        for run in runs:
            items += _words(run.words) + (_phrase(run, conversion) if run in said else [])
        items += _words(conversion.template.closing)
        yield Production(Category(syntax.START), _joined(items))
    for run in runs:
        if len(run.holes) > 1:
            for items in _dates(run, conversion) if run.date_parts else _partial(run, conversion):
                yield Production(_category(run, conversion), tuple(items))


def _subsets(members: Sequence[T], least: int) -> Iterator[tuple[T, ...]]:
    for size in range(len(members), least - 1, -1):
        yield from combinations(members, size)


def _words(text: str) -> list[Item]:
    return [Words(text)] if text else []


def _joined(items: list[Item]) -> tuple[Item, ...]:
    joined: list[Item] = []
    for item in items:
        last = joined[-1] if joined else None
        if isinstance(last, syntax.Mention) and item == Words("'s"):
            joined[-1] = syntax.Mention(last.variable, possessive=True)
        elif isinstance(last, Words) and isinstance(item, Words) and item.text[0].isalpha():
            joined[-1] = Words(f"{last.text} {item.text}")
        else:
            joined.append(item)
    return tuple(joined)


def _phrase(run: TemplateRun, conversion: Conversion) -> list[Item]:
    if len(run.holes) == 1:
        return [*_words(run.preposition), _item(run.holes[0], conversion)]
    preposition = "" if _is_time(run) else run.preposition
    return [*_words(preposition), _category(run, conversion)]


def _is_time(run: TemplateRun) -> bool:
    """Whether the preposition has to follow the date: `on` a day, but `in` a month."""
    return bool(run.date_parts) and run.preposition in _TIME_PREPOSITIONS


def _category(run: TemplateRun, conversion: Conversion) -> Category:
    """Named for the predicate and what its values share: BIRTH_PLACE of `place-city`."""
    stems = {hole.name.partition("-")[0] for hole in run.holes}
    others = {
        hole.name.partition("-")[0] for hole in conversion.template.holes if hole not in run.holes
    }
    stem = stems.pop() if len(stems) == 1 and stems.isdisjoint(others) else run.holes[0].name
    name = re.sub(r"\W", "_", "_".join(dict.fromkeys((conversion.group, stem)))).upper()
    return Category(name, (Name(plain(conversion.focus)),))


def _dates(run: TemplateRun, conversion: Conversion) -> Iterator[list[Item]]:
    holes = run.date_parts
    for preposition, parts in _DATES:
        if set(parts) <= holes.keys():
            slots = [
                Slot(conversion.tag(holes[part]), (), (Filter("month"),) * (part == "month"))
                for part in parts
            ]
            yield [*_words(preposition if _is_time(run) else ""), *slots]


def _partial(run: TemplateRun, conversion: Conversion) -> Iterator[list[Item]]:
    for places in _subsets(range(len(run.holes)), least=1):
        items: list[Item] = []
        for place in places:
            items += _words(run.joints[place - 1]) if items else []
            items.append(_item(run.holes[place], conversion))
        yield items


def _item(hole: TemplateHole, conversion: Conversion) -> Item:
    if conversion.is_mention(hole):
        return syntax.Mention(Name(plain(conversion.focus)))
    template, filters = conversion.template, []
    if hole.is_type:
        # The types under `c-relative` are called `c-son-relative` and so on.
        general = conversion.type_of(hole.way[:-1])
        suffixes = [f"-{general.removeprefix(CONCEPT)}"] if general else []
        filters.append(Filter("words", (*SYMBOL_PREFIXES, *suffixes)))
    if hole.way[0] == conversion.listed:
        filters.append(Filter("a"))
    if template.holes == [hole] and not (template.runs[0].words or template.closing):
        filters.append(Filter("sentence"))
    return Slot(conversion.tag(hole), (), tuple(filters))


def namings(conversions: Sequence[Conversion]) -> Iterator[syntax.Statement]:
    """How entities are named: as in the templates, by any part that is left, and by pronouns."""
    found = [hole.name_parts for each in conversions for hole in each.template.holes]
    whole = sorted(dict.fromkeys(filter(None, found)), key=len, reverse=True)
    several = [parts for parts in whole if len(parts) > 1]
    singles = [(part,) for parts in several for part in reversed(parts)]
    for parts in dict.fromkeys((*whole, *singles)):
        yield syntax.Naming("x", tuple(path(("x", *part)) for part in parts))
    for parts in several:
        yield syntax.Naming("x", (path(("x", *parts[-1])),), short=True)
    for kind, gender in _GENDERS.items() if several else ():
        yield syntax.Features("x", (Name(gender),), syntax.IsA(path(("x",)), Name(CONCEPT + kind)))
