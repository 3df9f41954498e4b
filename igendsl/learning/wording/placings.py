"""Clauses that say where a thing is, beside those that say what it is.

`Its ground is in Bath` and `its ground is Orn Park` each suit some values of one attribute.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from igendsl.learning import tuning
from igendsl.learning.wording.attributes import PLACE
from igendsl.learning.wording.covering import OfKind, Wording
from igendsl.learning.wording.cutting import CLAUSE
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Part, Slot, Template, Use


def placings(weights: Mapping[Template, float], tagger: Tagger) -> Iterator[Template]:
    """Those that place the thing, if writers often name it instead."""
    identity = sum(weight for each, weight in weights.items() if _names(each, tagger))
    for each, weight in weights.items():
        if _places(each, tagger) and identity >= tuning.OTHER_WORDS * weight:
            yield each


def with_placings(
    chosen: Sequence[Wording], rivals: Mapping[Template, Sequence[Use]], tagger: Tagger
) -> Iterator[Wording]:
    """The wordings, where one that names the thing leaves places to a twin with a preposition.

    That is so if writers mostly have a preposition before a country or a town.
    """
    joints = Counter[Part]()
    for template, uses in rivals.items():
        if _places(template, tagger) or _names(template, tagger):
            values = (each.tags[0].facts[0].text for each in uses)
            joints[_joint(template)] += sum(tagger.is_of_kind(each, PLACE) for each in values)
    usual = max(sorted(joints, key=str), key=joints.__getitem__, default="")
    is_due = joints[usual] >= max(tuning.LEAST_SUBJECTS, tuning.MOSTLY * joints.total())
    for each in chosen:
        if is_due and usual in tagger.words("prepositions") and _names(each.template, tagger):
            *words, slot = each.template.parts
            placed = each.template._replace(parts=(*words, usual, slot))
            is_place = OfKind(placed.slots[0].tag, PLACE)
            yield replace(each, template=placed, texts=joints[usual], of_kind=is_place)
            each = replace(each, of_kind=is_place._replace(holds=False))
        yield each


def _names(template: Template, tagger: Tagger) -> bool:
    return _joint(template) in tagger.words("copulas")


def _places(template: Template, tagger: Tagger) -> bool:
    has_copula = not tagger.words("copulas").isdisjoint(template.words)
    return has_copula and _joint(template) in tagger.words("prepositions")


def _joint(template: Template) -> Part:
    """The word before the value that ends a clause."""
    *_, before, last = "", "", *filter(None, template.parts)
    return before if template.category == CLAUSE and isinstance(last, Slot) else ""
