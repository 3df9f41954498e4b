"""Of the templates that say the same facts, the few that become productions."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from igendsl.learning import tuning
from igendsl.learning.conditions.tests import Test
from igendsl.learning.wording.attachments import PLACES
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.cutting import CLAUSE, NP, VP, S
from igendsl.learning.wording.evidence import Evidence
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Mention, Slot, Template, Use

_STANDALONE = (VP, NP, CLAUSE)
"""The categories that each make a sentence alone, and so are rivals."""

_REDUCED = 0.3
"""The worth of a use from which an adjunct was cut, beside one that a writer wrote just so."""


@dataclass(frozen=True, slots=True)
class Wording:
    """A template with its conditions, and the number of texts that have it.

    `suited` has the classes of value for each slot, and `kinds` those of subject, if not any.
    """

    template: Template
    suited: tuple[frozenset[str] | None, ...]
    kinds: frozenset[str]
    tests: tuple[Test, ...]
    texts: int


@dataclass(frozen=True, slots=True)
class Chooser:
    """`kind` is the tag that picks the kind of text. `is_standing`: the files have the wording."""

    templates: Mapping[Template, Sequence[Use]]
    evidence: Evidence
    attributes: Attributes
    kind: str | None
    tagger: Tagger
    is_standing: Callable[[Wording], bool]

    def choose(self) -> list[Wording]:
        rivals: dict[object, list[Template]] = defaultdict(list)
        for template in self.templates:
            if self._is_needed(template) and not self.evidence.objection(template):
                rivals[_content(template)].append(template)
        single: list[Wording] = []
        combined = []
        for group in rivals.values():
            if len(group[0].sources) == 1:
                single += self._best([each for each in group if self._is_usual(each)])
            elif chosen := list(self._best([t for t in group if self._holds_together(t)])):
                first = chosen[0].template
                combined.append(
                    (-sum(len(self.templates[t]) for t in group), first.order(), chosen)
                )
        combined.sort(key=lambda each: each[:2])
        return [*single, *[w for *_, chosen in combined for w in chosen][: tuning.MOST_COMBINED]]

    def _has_no_rival(self, template: Template) -> bool:
        """Whether no pieces could say what the template does, so that one good text must do."""
        says_kind = template.category == S and any(c.tag == self.kind for c in template.claims)
        return says_kind or template.category.startswith(PLACES) or not self.tagger.can_cut

    def _is_needed(self, template: Template) -> bool:
        """Whether the template is a phrase, or a sentence that no phrases could make."""
        if template.category != S or self._has_no_rival(template):
            return True
        words = [part if isinstance(part, str) else "_" for part in template.parts]
        verbs = [word for at, word in enumerate(words) if self.tagger.is_finite(words, at)]
        if Mention() not in template.parts:
            return True
        if not verbs or verbs[0] in self.tagger.words("plural_verbs") or len(template.sources) < 2:
            return False
        is_plain = template.parts[0] == Mention() and words[1] not in (GLUE, "(")
        twin = Template(CLAUSE, template.parts[:-2], template.claims)
        return not is_plain and twin not in self.templates and template.parts.count(Mention()) == 1

    def _is_usual(self, template: Template) -> bool:
        """Whether a phrase that cannot stand alone is common enough to be worth its line."""
        if template.category in _STANDALONE or self._has_no_rival(template):
            return True
        return (
            len(self.templates[template])
            >= tuning.MINOR_CATEGORY * self.evidence.uses[template.sources[0]]
        )

    def _holds_together(self, template: Template) -> bool:
        """Whether there is evidence for saying these facts in one breath, and need of it."""
        uses = self.templates[template]
        parts = [part for part in template.parts if part != GLUE]
        for one, joint, other in zip(parts, parts[1:], parts[2:], strict=False):
            # Two values with only a comma between read as one, such as an address.
            if isinstance(one, Slot) and isinstance(other, Slot) and joint == ",":
                least = min(self.evidence.uses[slot.tag, ""] for slot in (one, other))
                if one.entity != other.subject and len(uses) < tuning.SOMETIMES * least:
                    return False
        if self._has_no_rival(template):
            return True
        rarest = min(self.evidence.uses[each] for each in template.sources)
        subjects = len({each.subject for each in uses})
        return subjects >= tuning.LEAST_RECURRENCE and _weight(uses) >= max(
            3, tuning.COMBINED * rarest
        )

    def _best(self, group: Sequence[Template]) -> Iterator[Wording]:
        """The commonest few, and then the best for each case that those do not suit."""
        evidence, weights = self.evidence, {t: _weight(self.templates[t]) for t in group}
        sure = [
            t
            for t in group
            if weights[t] >= tuning.LEAST_RECURRENCE
            or (self._has_no_rival(t) and evidence.is_fluent(t))
        ]
        is_last_chance = bool(group) and len(group[0].sources) <= 1 + 2 * (self.kind is not None)
        usable = sure or [t for t in group if is_last_chance and self._has_no_rival(t)]
        merits = {t: evidence.typicality(t) + math.log(weights[t]) for t in usable}
        kept: list[Wording] = []
        most = max((weights[each] for each in usable), default=0)
        for template in sorted(merits, key=lambda t: (-round(merits[t], 9), t.order())):
            uses, weight = self.templates[template], weights[template]
            is_minor = weight < tuning.MINOR_CATEGORY * most and not self._has_no_rival(template)
            if is_minor or (kinds := evidence.kinds(template)) == frozenset():
                continue
            suited, tests = evidence.suited(template, uses), evidence.conditions.of(template, uses)
            wording = Wording(template, suited, kinds or frozenset(), tests, len(uses))
            general = [w for w in kept if not w.kinds or (kinds and kinds <= w.kinds)]
            some = uses[: tuning.VALUES_SAMPLED]
            new = sum(
                self._suits(wording, u) and not any(self._suits(w, u, template) for w in general)
                for u in some
            )
            room = tuning.MOST_ALTERNATIVES if len(template.sources) == 1 else 1
            is_common = weight >= max(tuning.LEAST_RECURRENCE, tuning.ALTERNATIVE * most)
            has_room = len(kept) < room or template.category not in {
                w.template.category for w in kept
            }
            if (
                new >= tuning.SOMETIMES * len(some)
                or (is_common and has_room)
                or self.is_standing(wording)
            ):
                kept.append(wording)
        yield from kept

    def _suits(self, wording: Wording, use: Use, template: Template | None = None) -> bool:
        """Whether the wording could stand in a use of a template, by default of its own."""
        slots = (template or wording.template).slots
        classes = dict(zip(slots, map(self.attributes.value_class, use.tags), strict=True))
        limits = zip(wording.template.slots, wording.suited, strict=True)
        return all(s is None or classes.get(slot) in s for slot, s in limits) and all(
            self.evidence.conditions.holds(test, use) for test in wording.tests
        )


def _weight(uses: Sequence[Use]) -> float:
    return sum(_REDUCED if each.is_reduced else 1 for each in uses)


def _content(template: Template) -> object:
    """What rivals share: their category, their facts, and any place for further phrases."""
    slots = sorted((slot.tag, slot.subject, slot.entity is not None) for slot in template.slots)
    is_open = any(word.startswith(PLACES) for word in template.words)
    category = VP if template.category in _STANDALONE else template.category
    return category, tuple(slots), template.claims, is_open
