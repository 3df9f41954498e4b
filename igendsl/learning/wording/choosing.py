"""Which templates earn a place in the grammar."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from igendsl.learning.wording.attributes import MANY, Attributes
from igendsl.learning.wording.cutting import AGAIN, ASIDE, BRACKET, CLAUSE, MOD, NP, VP
from igendsl.learning.wording.kinds import HAS, Kinds, Sign, signs_of
from igendsl.learning.wording.lexicon import is_content
from igendsl.learning.wording.licensing import Licences
from igendsl.learning.wording.limits import PLURAL, Limits, learn_limits
from igendsl.learning.wording.templates import Evidence, Mention, Slot, Template
from igendsl.learning.wording.usage import JOINTS, Usage
from igendsl.realizing.finishing import english

STANDALONE = (VP, CLAUSE, NP)
_MOST = {VP: 5, CLAUSE: 3, NP: 2, MOD: 3, ASIDE: 2, AGAIN: 2, BRACKET: 1}
_SHARE_OF_BEST = 0.3
_COMMON_SHARE, _PLENTY = 0.02, 25
_LEAST_SHARE = 0.01
_BARE_SHARE = 0.04
"""Words as empty as `has` or `is in` say an attribute only if they are its usual wording."""

_TEXTS_A_USE = 9000
"""A second wording, or one for several tags, must be used once in this many texts."""

_JUXTAPOSED_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Wording:
    """A chosen template, the limits on each slot, and the signs of which its subject needs one."""

    template: Template
    evidence: Evidence
    limits: tuple[Limits, ...]
    signs: tuple[Sign, ...] | None = None


class Chooser:
    def __init__(
        self,
        templates: Mapping[Template, Evidence],
        attributes: Attributes,
        usage: Usage,
        licences: Licences,
        texts: int,
    ) -> None:
        self._templates = templates
        self._attributes = attributes
        self._usage = usage
        self._licences = licences
        self._kinds = Kinds(templates, attributes)
        self._least = max(2, round(texts / _TEXTS_A_USE))
        self.classes: dict[str, Counter[str]] = defaultdict(Counter)
        for template, evidence in templates.items():
            for slot, counts in zip(template.slots, evidence.classes, strict=True):
                self.classes[slot.tag].update(counts)

    def choose(self) -> list[Wording]:
        """For each tag the wordings that cover its classes of value; then the well-used others."""
        groups: dict[tuple[str, ...], list[Wording]] = defaultdict(list)
        ranked = sorted(self._templates.items(), key=lambda t: (-_weight(t[1]), t[0].order()))
        for template, evidence in ranked:
            if self._is_attested(template, evidence) and self._licences.allows(template):
                wording = self._wording(template, evidence)
                if all(each.classes is None or each.classes - {MANY} for each in wording.limits):
                    groups[template.tags].append(wording)
        chosen: list[Wording] = []
        for tags, wordings in groups.items():
            common = self._common(wordings)
            needed = (
                self._covering(tags[0], wordings) or _placings(common) if len(tags) == 1 else []
            )
            chosen += {w.template: w for w in (*common, *needed)}.values()
        return chosen

    def _is_attested(self, template: Template, evidence: Evidence) -> bool:
        if len(template.slots) > 1:
            return self._is_common(template, evidence) and self._may_stand_together(template)
        slot = template.slots[0]
        share = evidence.count / max(self._usage.mentions[slot.tag], 1)
        everywhere = self.classes[slot.tag]
        share *= everywhere.total() / sum(everywhere[each] for each in evidence.classes[0])
        is_bare = _is_bare(template)
        if _names_nothing(template) or (is_bare and template.category in (VP, CLAUSE)):
            is_placed = is_bare and not english.PREPOSITIONS.isdisjoint(template.parts)
            least = self._usage.eased(_BARE_SHARE, len(evidence.subjects) * is_placed)
            return evidence.count > 1 + is_bare and share >= least
        return evidence.count > 1 and share >= _LEAST_SHARE

    def _is_common(self, template: Template, evidence: Evidence) -> bool:
        """Whether a wording is used often, for the number of texts that could have used it."""
        least = max(self._least, min(_COMMON_SHARE * self._usage.chances(template.tags), _PLENTY))
        return evidence.count >= least and len(evidence.records) > 1

    def _may_stand_together(self, template: Template) -> bool:
        """`in A, B` puts A in B. The record does not say so, so it must be how texts mostly go."""
        return all(
            self._usage.side_by_side(first.tag, second.tag) >= _JUXTAPOSED_SHARE
            for first, second in _juxtaposed(template)
        )

    def _covering(self, tag: str, wordings: list[Wording]) -> list[Wording]:
        """The best wording that makes a sentence alone, for each class of value and any subject."""
        needed: list[Wording] = []
        standalone = [each for each in wordings if each.template.category in STANDALONE]
        best = standalone[0].evidence.count if standalone else 0
        if all(each.signs is not None for each in standalone):
            # `is in` may be odd for the wrong kind of subject, but `is written in` is false.
            bare = [each for each in standalone if _is_bare(each.template)]
            signs = {sign for each in standalone for sign in each.signs or ()}
            bare.sort(key=lambda w: -sum(signs.isdisjoint(signs_of(f)) for f in w.evidence.frames))
            standalone += [replace(each, signs=None) for each in bare[:1]]
        for value_class in sorted(self.classes[tag]):
            fitting = (each for each in standalone if each.limits[0].allow(value_class))
            general = [w for w in fitting if w.signs is None and w.limits[0].number != PLURAL]
            # A verb phrase can join others in a sentence, so it is worth having even when rarer.
            verbs = [
                each
                for each in general
                if each.template.category == VP and each.evidence.count >= max(2, 0.1 * best)
            ]
            needed += (*general[:1], *verbs[:1])
        return needed

    def _common(self, wordings: list[Wording]) -> list[Wording]:
        kept: dict[tuple[object, ...], list[Wording]] = defaultdict(list)
        for each in wordings:
            template = each.template
            values = tuple(slot.value for slot in template.slots)
            rivals = kept[template.category, values, template.parts[0] == Mention()]
            alike = (rival for rival in rivals if rival.limits[0].overlap(each.limits[0]))
            best = next((rival.evidence.count for rival in alike), 0)
            room = _MOST[template.category] if len(values) == 1 and not values[0] else 2
            is_fit = each.evidence.count >= _SHARE_OF_BEST * best and each.signs != ()
            if is_fit and len(rivals) < room and self._is_common(template, each.evidence):
                rivals.append(each)
        return [each for rivals in kept.values() for each in rivals]

    def _wording(self, template: Template, evidence: Evidence) -> Wording:
        limits = tuple(
            learn_limits(template, evidence, self.classes, self._attributes, self._usage)
        )
        if _names_nothing(template):
            # A clause that names nothing must not open the text.
            opening = self._usage.opening(template.tags)
            signs = ((HAS, self._attributes.spelling[opening]),) if opening else ()
            return Wording(template, evidence, limits, signs)
        is_neutral = len(template.slots) == 1 and self._licences.has_only_names(template)
        return Wording(
            template, evidence, limits, None if is_neutral else self._kinds.signs(template)
        )


def _juxtaposed(template: Template) -> Iterator[tuple[Slot, Slot]]:
    """Neighbouring slots with no word between them to say how they are related."""
    places = [place for place, part in enumerate(template.parts) if isinstance(part, Slot)]
    for (start, first), (end, second) in pairwise(zip(places, template.slots, strict=True)):
        between = template.parts[start + 1 : end]
        is_linked = second.subject == first.entity or first.subject == second.entity
        if not is_linked and all(word in JOINTS for word in between):
            yield first, second


def _placings(wordings: Sequence[Wording]) -> list[Wording]:
    """For a tag that is only ever said as in `a trail in Ash`, the verb phrase `is in Ash`."""
    return [
        replace(each, template=Template(VP, ("is", *each.template.parts)))
        for each in wordings
        if each.template.category == MOD and each.template.parts[0] in ("in", "on", "near", "from")
    ]


def _is_bare(template: Template) -> bool:
    return not any(map(is_content, template.parts)) and not template.slots[0].words


def _names_nothing(template: Template) -> bool:
    return template.category == CLAUSE and Mention() not in template.parts


def _weight(evidence: Evidence) -> float:
    """Uses count for more when they are about different subjects."""
    return math.sqrt(evidence.count * len(evidence.subjects))
