"""Wording that suits only some kinds of subject: `is written in` a language for books, not lands.

A subject's kind shows in the attributes that it has anywhere in the corpus. At generation only the
record at hand is known, so a wording for one kind asks for an attribute that marks that kind there.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.learning.wording.attributes import MIN_RECORDS, Attributes, stem
from igendsl.learning.wording.cutting import AGAIN, CLAUSE
from igendsl.learning.wording.lexicon import is_content
from igendsl.learning.wording.templates import Evidence, Template
from igendsl.realizing.finishing import english

HAS, IS_VALUE_OF, NAME_ENDS = range(3)
Sign = tuple[int, str]
"""An attribute that an entity has, one that it is the value of, or the last word of its name."""

_KIND_SHARE = 0.15
_LEAST_EXPECTED = 5
_AVOIDED = 0.2
_STRAY = 0.03
_MOST_SIGNS = 24


def signs_of(frame: Frame) -> Iterator[Sign]:
    for way, links in ((HAS, frame.facts), (IS_VALUE_OF, frame.incoming)):
        for facts in links.values():
            yield way, facts[0].attribute
    _, space, last = (frame.label or "").rpartition(" ")
    if space and last.isalpha():
        yield NAME_ENDS, last


def has_any(variable: str, signs: Iterable[Sign]) -> syntax.Condition | None:
    """The condition that an entity has one of the signs."""
    ordered = sorted(signs)
    tests: list[syntax.Condition] = [
        syntax.Exists(syntax.Path((syntax.Step(variable), syntax.Step(name, way == IS_VALUE_OF))))
        for way, name in ordered
        if way != NAME_ENDS
    ]
    if endings := tuple(f"* {word}" for way, word in ordered if way == NAME_ENDS):
        tests.append(syntax.Like(syntax.Path.of(variable), endings))
    return syntax.Or(tuple(tests)) if len(tests) > 1 else next(iter(tests), None)


class Kinds:
    def __init__(self, templates: Mapping[Template, Evidence], attributes: Attributes) -> None:
        self._profiles: dict[str, set[Sign]] = defaultdict(set)
        self._uses: dict[str, list[Frame]] = defaultdict(list)
        self._worded: dict[tuple[str, ...], list[Frame]] = defaultdict(list)
        for template, evidence in templates.items():
            frames = [frame for frame in evidence.frames if frame.label is not None]
            for frame in frames:
                self._profiles[str(frame.label)].update(signs_of(frame))
            for slot in template.slots:
                if not slot.subject:
                    self._uses[slot.tag] += frames
            self._worded[_gist(template)] += frames
        holders: dict[Sign, list[int]] = defaultdict(list)
        for name, profile in self._profiles.items():
            for sign in profile:
                if sign[0] == NAME_ENDS:
                    holders[sign].append(attributes.records[fold(name)])
        self._private = {
            sign for sign, held in holders.items() if len(held) < 2 or max(held) < MIN_RECORDS
        }
        self._counted: dict[str, tuple[Counter[Sign], Counter[Sign]]] = {}

    def signs(self, template: Template) -> tuple[Sign, ...] | None:
        """What a subject must have for this wording; None if writers use it for every kind."""
        own = [slot.tag for slot in template.slots if not slot.subject]
        frames = self._worded[_gist(template)]
        if len(own) != 1 or not frames:
            return None
        if own[0] not in self._counted:
            self._counted[own[0]] = self._count(self._uses[own[0]])
        (kinds, present), total = self._counted[own[0]], len(self._uses[own[0]])
        ours, here = self._count(frames)
        rate = len(frames) / total
        avoiding = {
            sign
            for sign, count in kinds.items()
            if count >= _KIND_SHARE * total and rate * count >= _LEAST_EXPECTED
            if ours[sign] <= _AVOIDED * rate * count
        }
        if not avoiding:
            return None
        foreign: Counter[Sign] = Counter()
        for frame in self._uses[own[0]]:
            if not avoiding.isdisjoint(self._profiles[str(frame.label)]):
                foreign.update(signs_of(frame))
        marks = [
            sign
            for sign, count in here.items()
            if count > 1 + (sign[0] == NAME_ENDS)
            and sign not in self._private
            and foreign[sign] <= _STRAY * present[sign]
            and present[sign] < total
        ]
        return tuple(sorted(marks, key=lambda sign: (-present[sign], sign))[:_MOST_SIGNS])

    def _count(self, frames: Iterable[Frame]) -> tuple[Counter[Sign], Counter[Sign]]:
        """How many of the uses have each sign anywhere, and how many in their own record."""
        anywhere: Counter[Sign] = Counter()
        here: Counter[Sign] = Counter()
        for frame in frames:
            anywhere.update(self._profiles[str(frame.label)])
            here.update(signs_of(frame))
        return anywhere, here


def _gist(template: Template) -> tuple[str, ...]:
    """The first tag with the words that say it, which longer and reduced templates share."""
    slot = template.slots[0]
    is_clause = template.category in (CLAUSE, AGAIN) and len(template.slots) == 1
    parts = template.parts if is_clause else template.parts[: template.parts.index(slot)]
    words = [str(part) for part in parts if is_content(part) or part in english.PREPOSITIONS]
    return slot.tag, *map(stem, words)
