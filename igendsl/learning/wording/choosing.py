"""Which templates earn a place in the grammar, and for which classes of value each one holds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from igendsl.learning.wording.attributes import MANY, Attributes
from igendsl.learning.wording.cutting import AGAIN, ASIDE, BRACKET, CLAUSE, MOD, NP, VP
from igendsl.learning.wording.lexicon import is_content
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.templates import Evidence, Slot, Template

STANDALONE = (VP, CLAUSE, NP)
_MOST = {VP: 3, CLAUSE: 2, NP: 2, MOD: 3, ASIDE: 1, AGAIN: 1, BRACKET: 1}
_SHARE_OF_BEST = 0.25
_SHARE_OF_TAG = 0.04
_TEXTS_A_USE = 2500
"""A second wording, or one for several tags, must be used once in this many texts."""

_SURPRISE = 0.35
_PLURAL_VERBS = frozenset({"are", "were", "include", "included", "have"})


@dataclass(frozen=True, slots=True)
class Wording:
    """A chosen template. For each slot, the classes of value that it takes, or None for any."""

    template: Template
    evidence: Evidence
    classes: tuple[frozenset[str] | None, ...]

    def takes(self, value_class: str) -> bool:
        return self.classes[0] is None or value_class in self.classes[0]


class Chooser:
    def __init__(
        self, templates: Mapping[Template, Evidence], attributes: Attributes, texts: int
    ) -> None:
        self._templates = templates
        self._attributes = attributes
        self._least = max(2, round(texts / _TEXTS_A_USE))
        self.classes: dict[str, Counter[str]] = defaultdict(Counter)
        for template, evidence in templates.items():
            for slot, counts in zip(template.slots, evidence.classes, strict=True):
                self.classes[slot.tag].update(counts)

    def choose(self, allows: Callable[[Template], bool]) -> list[Wording]:
        """For each tag the wordings that cover its classes of value; then the well-used others."""
        groups: dict[tuple[str, ...], list[Wording]] = defaultdict(list)
        ranked = sorted(self._templates.items(), key=lambda t: (-_weight(t[1]), t[0].order()))
        for template, evidence in ranked:
            if (len(template.slots) == 1 or evidence.count >= self._least) and allows(template):
                groups[template.tags].append(self._wording(template, evidence))
        chosen = []
        for tags, wordings in groups.items():
            needed = self._covering(tags[0], wordings) if len(tags) == 1 else []
            chosen += needed + [w for w in self._common(wordings) if w not in needed]
        return chosen

    def _covering(self, tag: str, wordings: list[Wording]) -> list[Wording]:
        """The best wording that makes a sentence alone, for each class of value."""
        needed: list[Wording] = []
        standalone = [each for each in wordings if each.template.category in STANDALONE]
        best = standalone[0].evidence.count if standalone else 0
        for value_class in sorted(self.classes[tag]):
            fitting = [each for each in standalone if each.takes(value_class)]
            # A verb phrase can join others in a sentence, so it is worth having even when rarer.
            verbs = [
                each
                for each in fitting
                if each.template.category == VP and each.evidence.count >= max(2, 0.1 * best)
            ]
            needed += [each for each in (*fitting[:1], *verbs[:1]) if each not in needed]
        return needed

    def _common(self, wordings: list[Wording]) -> list[Wording]:
        kept: dict[tuple[str, tuple[str, ...]], list[Wording]] = defaultdict(list)
        rarest = min(self.classes[tag].total() for tag in wordings[0].template.tags)
        for each in wordings:
            values = tuple(slot.value for slot in each.template.slots)
            rivals = kept[each.template.category, values]
            best = rivals[0].evidence.count if rivals else 0
            floor = max(self._least, _SHARE_OF_BEST * best, _SHARE_OF_TAG * min(rarest, 500))
            room = _MOST[each.template.category] if len(values) == 1 else 2
            if (
                each.evidence.count >= floor
                and len(each.evidence.records) > 1
                and len(rivals) < room
            ):
                rivals.append(each)
        return [each for rivals in kept.values() for each in rivals]

    def _wording(self, template: Template, evidence: Evidence) -> Wording:
        pairs = zip(template.slots, evidence.classes, strict=True)
        return Wording(template, evidence, tuple(self._taken(template, *each) for each in pairs))

    def _taken(self, template: Template, slot: Slot, seen: Counter[str]) -> frozenset[str] | None:
        """A class is ruled out if writers avoided it here, or if English rules it out."""
        if slot.value:
            return frozenset({f"={slot.value}"})
        everywhere = self.classes[slot.tag]
        share = seen.total() / everywhere.total()
        taken = {
            each
            for each, count in everywhere.items()
            if seen[each] >= _SURPRISE * share * count or (share * count < 2 and each[0] != "=")
        }
        number = _number(template, slot, seen)
        if number == MANY:
            return frozenset({MANY})
        if number == "one":
            taken.discard(MANY)
        elif MANY in everywhere and number is None and taken - {MANY}:
            taken.add(MANY)
        place = template.parts.index(slot)
        if place and template.parts[place - 1] == "on" and seen["day"] > seen.total() / 2:
            return frozenset({"day"})
        return None if taken == set(everywhere) else frozenset(taken)


def _weight(evidence: Evidence) -> float:
    """Uses count for more when they are about different subjects."""
    return float(evidence.count * len(evidence.subjects)) ** 0.5


def _number(template: Template, slot: Slot, seen: Counter[str]) -> str | None:
    """Whether the template's verb or noun asks for one value, or for several."""
    words = [part for part in template.parts if isinstance(part, str)]
    is_clause = template.category in (CLAUSE, AGAIN)
    if is_clause and _PLURAL_VERBS.intersection(words):
        is_plural_value = template.parts[0] == slot and seen[MANY] < seen.total() / 2
        return "none" if is_plural_value else MANY if seen[MANY] >= seen.total() / 2 else None
    place = template.parts.index(slot)
    after = template.parts[place + 1] if place + 1 < len(template.parts) else ""
    before = template.parts[place - 1] if place else ""
    is_modifier = isinstance(after, Slot) or after == POSSESSIVE or is_content(str(after) or ".")
    if is_clause or (is_modifier and template.category != NP) or after == ",":
        return "one"
    if isinstance(before, str) and is_content(before or ".") and place > 1:
        is_noun = template.parts[place - 2] in ("a", "the", POSSESSIVE)
        return "one" if is_noun and not before.endswith("s") else None
    return None
