"""Productions for attributes never seen, by analogy with those whose wording is their own name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from igendsl.language import syntax
from igendsl.language.syntax import ANY, Production
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.choosing import Wording
from igendsl.learning.wording.cutting import CLAUSE, VP
from igendsl.learning.wording.lexicon import is_content
from igendsl.learning.wording.limits import ONE, Limits
from igendsl.learning.wording.templates import Evidence, Mention, Slot, Template, merged
from igendsl.realizing.finishing import english

ATTRIBUTE = Slot(ANY, value="attribute")
"""Stands where the attribute's name is printed."""

_X = syntax.Name("x")
_ASPECTS = ("date", "place", "year")
_LEAST_ATTRIBUTES = 5
_MOST = {VP: 1, CLAUSE: 2}


def learn_analogies(
    templates: Iterable[tuple[Template, Evidence]], attributes: Attributes
) -> list[Wording]:
    """The shapes that many attributes share, with the attribute's name as their only content."""
    shapes: dict[Template, dict[str, Evidence]] = defaultdict(dict)
    for template, evidence in templates:
        is_simple = len(template.slots) == 1 and not template.slots[0].value
        if is_simple and template.category in _MOST and (shape := _shape(template, attributes)):
            shapes[shape][template.slots[0].tag] = evidence
    found: list[Wording] = []
    for shape, uses in sorted(shapes.items(), key=lambda each: (-len(each[1]), each[0].order())):
        rivals = sum(each.template.category == shape.category for each in found)
        if len(uses) >= _LEAST_ATTRIBUTES and rivals < _MOST[shape.category]:
            evidence = merged(list(uses.values()))
            # `has a length of` suits numbers; a clause with `is` suits any single value.
            kind = Limits(frozenset({"number"}) if shape.category == VP else None, ONE)
            if shape.category != VP or evidence.classes[0]["number"] > evidence.count / 3:
                found.append(Wording(shape, evidence, (kind,)))
    return found


def _shape(template: Template, attributes: Attributes) -> Template | None:
    slot = template.slots[0]
    name = name_words(attributes.spelling[slot.tag])
    parts = [Slot(ANY) if part == slot else part for part in template.parts]
    for place in range(1, len(parts)):
        if tuple(parts[place : place + len(name)]) == name:
            parts[place : place + len(name)] = [ATTRIBUTE]
            is_noun = parts[place - 1] in ("a", "the", "'s")
            words = [part for part in parts if isinstance(part, str)]
            is_about_it = template.category == VP or (Mention() in parts and parts[0] != Slot(ANY))
            if (
                is_noun
                and is_about_it
                and not any(map(is_content, words))
                and {"is", "has"}.intersection(words)
            ):
                return Template(template.category, tuple(parts))
    return None


def event_productions(wordings: Iterable[Wording], attributes: Attributes) -> list[Production]:
    """If `birth place` is `was born in`, then a `birth date` never seen is `was born on`."""
    verbs: dict[str, Wording] = {}
    for each in sorted(wordings, key=lambda w: (w.evidence.count, w.template.order())):
        parts, slot = each.template.parts, each.template.parts[-1]
        is_event = each.template.category == VP and parts[-2:-1] in (("in",), ("on",))
        if is_event and isinstance(slot, Slot) and any(map(is_content, parts)):
            name = [w for w in name_words(attributes.spelling[slot.tag]) if w != english.OF]
            events = [word for word in name if word not in _ASPECTS]
            if len(name) == 2 and len(events) == 1 and len(each.template.slots) == 1:
                verbs[events[0]] = each
    return [
        production
        for event, wording in sorted(verbs.items())
        for production in _siblings(event, wording, attributes)
    ]


def _siblings(event: str, wording: Wording, attributes: Attributes) -> Iterator[Production]:
    slot = syntax.Slot(ANY, (_X,))
    is_day = syntax.IsA(slot, syntax.Name("day"))
    verb = " ".join(map(str, wording.template.parts[:-2]))
    for preposition, aspects, kind in (
        ("on", ("date",), is_day),
        ("in", _ASPECTS, syntax.Not(is_day)),
    ):
        names = [name for a in aspects for name in (f"{event} {a}", f"{a} of {event}")]
        if unseen := tuple(name for name in names if syntax.key(name) not in attributes.spelling):
            yield Production(
                syntax.Category(VP, (_X,)),
                (syntax.Words(f"{verb} {preposition}"), slot),
                syntax.And((syntax.Like(syntax.Path.of(ATTRIBUTE.value), unseen), kind)),
            )
