"""The productions that put phrases in a core's places, in the order that keeps them apart.

After a noun come its modifiers, then a relative clause or one list of what it has or lacks, then
any provisos. A phrase after a clause or a list would be read as a part of it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from igendsl.language.syntax import Category, Item, Name, Production, Words
from igendsl.learning.wording.attachments import (
    AFTER_ONE,
    AFTER_SEVERAL,
    PROVISO,
    THAT_ONE,
    THAT_SEVERAL,
    fillers,
    is_attached,
)
from igendsl.learning.wording.circumstances import ALL, WITH, circumstance_of
from igendsl.learning.wording.covering import STANDALONE, Wording, category_of, places_in
from igendsl.learning.wording.cutting import HAS, MOD, WITHOUT
from igendsl.learning.wording.tagging import Tagger

_MODS, _HELD, _PROVISOS = "MODS", "HELD", "PROVISOS"
_AFTER = (
    (AFTER_ONE, THAT_ONE, "LAST_ONE", "singular"),
    (AFTER_SEVERAL, THAT_SEVERAL, "LAST_SEVERAL", "plural"),
)
_X = (Name("x"),)


def with_circumstances(wordings: Sequence[Wording], spelling: Mapping[str, str]) -> list[Wording]:
    """The wordings, where a verb phrase or a clause has a place for facts that nothing else says.

    `in the third quarter` is such a phrase. One whose fact has a wording of its own is dropped.
    """
    if any(each.startswith(ALL) for w in wordings for each in places_in(w.template)):
        return list(wordings)
    others = [w for w in wordings if not w.template.category.startswith(WITH)]
    said = {w.template.sources[0][0] for w in others if not w.template.sources[1:]}
    phrases = [
        w
        for w in wordings
        if w.template.category.startswith(WITH)
        and said.isdisjoint(t for t, _ in w.template.sources)
    ]
    categories = {each.template.category for each in phrases}

    def placed(wording: Wording) -> Wording:
        template, tags = wording.template, [spelling[s.tag] for s in wording.template.slots]
        if (
            not tags
            or template.category not in STANDALONE
            or circumstance_of(tags) not in categories
        ):
            return wording
        parts = (*template.parts, ALL + circumstance_of(tags))
        return replace(wording, template=template._replace(parts=parts))

    return [*map(placed, others), *phrases]


def connected(wordings: Sequence[Wording], tagger: Tagger) -> list[Wording]:
    """The wordings without any place that has no phrase, or phrase that has no place."""
    worded = {category_of(each.template, tagger) for each in wordings}
    places = {place for each in wordings for place in places_in(each.template)}
    empty = {place for place in places if worded.isdisjoint(fillers(place))}
    unplaced = set(filter(is_attached, worded)).difference(*map(fillers, places))
    kept = {
        (template, each.of_kind): replace(each, template=template)
        for each in wordings
        if each.template.category not in unplaced
        for template in [
            each.template._replace(parts=tuple(p for p in each.template.parts if p not in empty))
        ]
    }
    return list(kept.values())


def place_rules(wordings: Sequence[Wording], tagger: Tagger) -> Iterator[Production]:
    """The rules for the places that these wordings have."""
    places = {place for each in wordings for place in places_in(each.template)}
    for place in sorted(each for each in places if each.startswith(ALL)):
        for run in (fillers(place), (place, *fillers(place))):
            yield Production(Category(place, _X), tuple(map(_item, run)))
    hosts = [each for each in _AFTER if each[0] in places]
    if not hosts:
        return
    with_, and_ = min(tagger.words("comitatives")), tagger.pack.conjunctions["and"]
    rules = {
        _MODS: [[MOD] * count for count in (1, 2, 3)],
        _HELD: _lists(HAS, and_),
        _PROVISOS: _lists(PROVISO, and_),
    }
    having = tagger.lexeme(min(tagger.words("possession_verbs")), "verb")
    assert having is not None
    for place, that, last, number in hosts:
        has = tagger.pack.form(having, frozenset({"present", number}))
        rules[last] = [[with_, _HELD], [that], [that, f"{and_} {has}", _HELD], [that, and_, that]]
        rules[last] += [[WITHOUT], [WITHOUT, and_, WITHOUT], [with_, _HELD, and_, WITHOUT]]
        described = [[_MODS], [last], [_MODS, last]]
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
