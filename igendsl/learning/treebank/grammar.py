"""From the productions of all sentences to a grammar that a person can read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, groupby

from igendsl.language.syntax import (
    START,
    Blank,
    Category,
    Comment,
    Production,
    Slot,
    Statement,
    Together,
    Words,
)
from igendsl.learning.evidence import hint
from igendsl.learning.treebank.productions import Induced

MIN_TOGETHER = 3
_LED = "Phrases led by $"
_CLOSERS = (",", ".", ";", ":", "!", "?", ")")


def open_asides(induced: Collection[Induced]) -> set[Induced]:
    """Those that need a closing comma, since their category also stands before plain words.

    In the corpus the next punctuation mark absorbed it (Varges 2003, 4.4.2).
    """
    bounded = _always_before_punctuation(_usable([each.production for each in induced]))
    return {i for i in induced if i.ends_in_aside and i.production.head.name not in bounded}


def grammar(counts: Mapping[Induced, int], unclosed: Container[Induced]) -> list[Statement]:
    """The usable productions under the tags that lead them. `counts` are of sentences."""
    usable = set(_usable([each.production for each in counts]))
    filed: Counter[tuple[str, Production]] = Counter()
    for each, count in counts.items():
        if each.production in usable:
            production = _closed(each.production) if each in unclosed else each.production
            filed[each.tag, production] += count
    statements: list[Statement] = []
    for tag, group in groupby(sorted(filed, key=_place), key=lambda entry: entry[0]):
        statements += [Blank(), Comment(f"{_LED}{tag}" if tag else "Sentences")]
        statements += [replace(entry[1], comment=hint(filed[entry])) for entry in group]
    return statements


def connected(statements: Sequence[Statement]) -> list[Statement]:
    """A grammar that has lost lines, without the productions and headings that they leave idle."""
    usable = set(_usable([each for each in statements if isinstance(each, Production)]))
    kept = [each for each in statements if not isinstance(each, Production) or each in usable]
    return [
        each
        for each, following in zip(kept, [*kept[1:], Blank()], strict=True)
        if not (isinstance(each, Comment) and each.text.startswith(_LED) and following == Blank())
    ]


def _place(entry: tuple[str, Production]) -> tuple[str, str, bool, str]:
    """By tag and category, input rules first; never by counts, so new data moves no line."""
    tag, production = entry
    return tag, production.head.name, bool(_daughters(production)), repr(production)


def _daughters(production: Production) -> list[str]:
    return [item.name for item in production.items if isinstance(item, Category)]


def _usable(productions: Sequence[Production]) -> list[Production]:
    """Those that can be part of a sentence. A `?` span leaves some with no way up or down."""
    buildable: set[str] = set()
    while more := {
        each.head.name
        for each in productions
        if each.head.name not in buildable and buildable.issuperset(_daughters(each))
    }:
        buildable |= more
    complete = [each for each in productions if buildable.issuperset(_daughters(each))]
    reached, more = set(), {START}
    while more:
        reached |= more
        more = {
            d for each in complete if each.head.name in more for d in _daughters(each)
        } - reached
    return [each for each in complete if each.head.name in reached]


def _always_before_punctuation(productions: Sequence[Production]) -> set[str]:
    """The categories that a punctuation mark follows wherever they stand."""
    bounded = {each.head.name for each in productions}
    while exposed := bounded.intersection(
        name for each in productions for name in _exposed(each, bounded)
    ):
        bounded -= exposed
    return bounded


def _exposed(production: Production, bounded: set[str]) -> Iterator[str]:
    items = production.items
    for item, following in zip(items, [*items[1:], None], strict=True):
        if following is None:
            is_closed = production.head.name in bounded
        else:
            is_closed = isinstance(following, Words) and following.text.startswith(_CLOSERS)
        if isinstance(item, Category) and not is_closed:
            yield item.name


def _closed(production: Production) -> Production:
    *items, last = production.items
    ending = (Words(f"{last.text},"),) if isinstance(last, Words) else (last, Words(","))
    return replace(production, items=(*items, *ending))


def togetherness(uses: Mapping[str, Sequence[object]]) -> list[Statement]:
    """Varges 2003, 7.4.3.1: tags that the corpus says of the same entities, and never apart.

    `uses` gives for each tag the entities it was said of.
    """
    often = sorted(tag for tag, entities in uses.items() if len(set(entities)) >= MIN_TOGETHER)
    groups = {tag: [tag] for tag in often}
    for first, second in combinations(often, 2):
        if first in groups and second in groups and set(uses[first]) == set(uses[second]):
            groups[first] += groups.pop(second)
    statements: list[Statement] = [
        Together(tuple(map(Slot, group)), comment=hint(len(set(uses[tag]))))
        for tag, group in groups.items()
        if len(group) > 1
    ]
    return statements and [Blank(), Comment("Tags that are never said apart"), *statements]
