"""The productions that put phrases in a core's places, in the order that keeps them apart.

After a noun come its modifiers, then one list of what it has, then a relative clause, then any
provisos. A phrase after a clause would be read as a part of that clause.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from igendsl.language.syntax import Category, Item, Name, Production, Words
from igendsl.learning.wording.attachments import (
    AFTER_ONE,
    AFTER_SEVERAL,
    ATTACHED,
    FILLERS,
    PLACES,
    PROVISO,
    THAT_ONE,
    THAT_SEVERAL,
)
from igendsl.learning.wording.covering import Wording, category_of, places_in
from igendsl.learning.wording.cutting import HAS, MOD
from igendsl.learning.wording.tagging import Tagger

_MODS, _WITH, _PHRASES, _PROVISOS = "MODS", "WITH", "PHRASES", "PROVISOS"
_AFTER = (AFTER_ONE, THAT_ONE), (AFTER_SEVERAL, THAT_SEVERAL)
_X = (Name("x"),)


def connected(wordings: Sequence[Wording], tagger: Tagger) -> list[Wording]:
    """The wordings without any place that has no phrase, or phrase that has no place."""
    worded = {category_of(each.template, tagger) for each in wordings}
    places = {place for each in wordings for place in places_in(each.template)}
    empty = {place for place in PLACES if worded.isdisjoint(FILLERS[place])}
    unplaced = set(ATTACHED).difference(*(FILLERS[place] for place in places))
    kept = {
        template: replace(each, template=template)
        for each in wordings
        if each.template.category not in unplaced
        for template in [
            each.template._replace(parts=tuple(p for p in each.template.parts if p not in empty))
        ]
    }
    return list(kept.values())


def place_rules(wordings: Sequence[Wording], tagger: Tagger) -> Iterator[Production]:
    """The rules for the places after a noun that these wordings have."""
    places = {place for each in wordings for place in places_in(each.template)}
    hosts = [each for each in _AFTER if each[0] in places]
    if not hosts:
        return
    with_, and_ = min(tagger.words("comitatives")), tagger.pack.conjunctions["and"]
    rules = {
        _MODS: [[MOD] * count for count in (1, 2, 3)],
        _WITH: [[with_, *each] for each in _lists(HAS, and_)],
        _PHRASES: [[_MODS], [_WITH], [_MODS, _WITH]],
        _PROVISOS: _lists(PROVISO, and_),
    }
    for place, that in hosts:
        described = [[_PHRASES], [that], [_PHRASES, that]]
        rules[place] = [*described, *([*each, _PROVISOS] for each in ([], *described))]
    known = {category_of(each.template, tagger) for each in wordings}
    for head, bodies in rules.items():
        for body in filter(lambda body: _is_made_of(body, known), bodies):
            known.add(head)
            yield Production(Category(head, _X), tuple(map(_item, body)))


def _lists(category: str, and_: str) -> list[list[str]]:
    return [[category], [category, and_, category], [category, ",", category, and_, category]]


def _is_made_of(body: Sequence[str], categories: Collection[str]) -> bool:
    return all(each in categories for each in body if each.isupper())


def _item(symbol: str) -> Item:
    return Category(symbol, _X) if symbol.isupper() else Words(symbol)
