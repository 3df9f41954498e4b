"""Whether a wording of several facts says no more than those facts do one by one.

`was born in A on B` does, since writers also say `was born on B`. `was developed by A in B` does
not, if B is a year of release and hardly anyone says `was developed in B`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from igendsl.learning import tuning
from igendsl.learning.wording.attachments import BEFORE
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.circumstances import WITH
from igendsl.learning.wording.cutting import CLAUSE, NP, S
from igendsl.learning.wording.evidence import Evidence
from igendsl.learning.wording.label_nouns import is_dated_in_brackets
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, SUBJECT, Part, Slot, Template, Use

Words = tuple[str, ...]
Modifier = tuple[str, Part]
"""A tag before a noun, with any word that goes with its value, as `priced` may."""


class Link(NamedTuple):
    """The words that tie a value to its subject: the template's first, and those beside it."""

    slot: Slot
    head: Words
    own: Words
    joint: str


class Composability:
    """Counts the words that bring each tag in, where it is said alone and in any company."""

    def __init__(
        self,
        templates: Mapping[Template, Sequence[Use]],
        evidence: Evidence,
        attributes: Attributes,
        tagger: Tagger,
    ) -> None:
        self._usage, self._attributes, self._tagger = evidence.usage, attributes, tagger
        self._joints = {",", *tagger.words("coordinators")}
        self._idle = {GLUE, *self._joints, *tagger.words("articles"), *tagger.words("copulas")}
        self._alone: Counter[tuple[str, Words]] = Counter()
        self._doubted: Counter[tuple[str, Words]] = Counter()
        self._uses: Counter[str] = Counter()
        self._single: Counter[str] = Counter()
        self._anywhere: Counter[tuple[str, Words]] = Counter()
        self._before_nouns: dict[Modifier, Counter[str]] = defaultdict(Counter)
        for template, uses in templates.items() if tagger.can_cut else ():
            whole = sum(not use.is_reduced for use in uses)
            if whole and self._is_nominal(template):
                for place, modifier in self._modifiers(template):
                    values = (
                        attributes.value_class(u.tags[place]) for u in uses if not u.is_reduced
                    )
                    self._before_nouns[modifier].update(values)
            elif whole and template.category != S and not template.category.startswith(WITH):
                for slot, head, own, _ in self._links(template):
                    self._anywhere[slot.tag, head + own] += whole
                    self._uses[slot.tag] += whole
                    if not template.slots[1:]:
                        self._single[slot.tag] += whole
                        is_sound = evidence.is_firm(template) and not evidence.objection(template)
                        counts = self._alone if is_sound else self._doubted
                        counts[slot.tag, head + own] += whole

    def is_sound(self, template: Template) -> bool:
        """Whether each value has words, or a place before a noun, that are usual for it."""
        if not self._tagger.can_cut or template.category == S:
            return True
        if self._is_nominal(template):
            return all(self._is_known(each) for _, each in self._modifiers(template))
        first = template.parts.index(template.slots[0]) if template.slots else 0
        lead = [each for each in template.parts[:first] if str(each)[:1].isalpha()][-1:]
        has_verb = template.category != CLAUSE or self._tagger.words("copulas").isdisjoint(lead)
        links = list(self._links(template))
        if is_dated_in_brackets(template, self._attributes):
            links.pop()
        return not template.slots[1:] or all(self._is_usual(each, has_verb) for each in links)

    def _is_known(self, modifier: Modifier) -> bool:
        """Whether it is usual for some class of value. Else `a medium laptop` is a riddle."""
        every = self._usage.classes[modifier[0]]
        if not modifier[1] and self._attributes.have_asides(modifier[0]):
            return False
        return any(n >= _least(every[each]) for each, n in self._before_nouns[modifier].items())

    def _is_nominal(self, template: Template) -> bool:
        """Whether it is a noun with the words before it, or only those words."""
        small = self._tagger.words("function_words") - self._tagger.words("articles")
        return template.category in (NP, BEFORE) and small.isdisjoint(template.words)

    def _modifiers(self, template: Template) -> list[tuple[int, Modifier]]:
        """The modifiers in such a phrase, each with the number of its slot."""
        parts = [part for part in template.parts if part not in (GLUE, "-")]
        own = parts[:-1] if template.category == NP else parts
        return [
            (
                template.slots.index(part),
                (part.tag, after if self._tagger.is_content(after) else ""),
            )
            for part, after in pairwise([*own, ""])
            if isinstance(part, Slot)
        ]

    def _is_usual(self, link: Link, has_verb: bool) -> bool:
        """A mere habit needs a verb to go with. After `its title is A`, `in B` is a part of A."""
        tag, words = link.slot.tag, link.head + link.own
        least = _least(self._single[tag])
        if link.slot.subject != SUBJECT:
            # In `is published by A in B`, B would be read as the place of publishing.
            alone = self._alone[tag, words] + self._doubted[tag, words]
            is_ambiguous = alone >= tuning.LEAST_RECURRENCE
            return link.joint == "," or (self._alone[tag, link.own] >= least and not is_ambiguous)
        if link.joint == ",":
            return max(self._alone[tag, link.own], self._alone[tag, words]) >= least
        is_habit = self._anywhere[tag, words] >= max(least, tuning.HABIT * self._uses[tag])
        return self._alone[tag, words] >= least or (is_habit and has_verb)

    def _links(self, template: Template) -> Iterator[Link]:
        """A value that follows another after `and` or a comma has that one's words."""
        runs: list[list[str]] = [[]]
        slots = []
        for part in template.parts:
            if isinstance(part, Slot):
                slots.append(part)
                runs.append([])
            elif isinstance(part, str) and (part[:1].isalnum() or part in self._joints):
                runs[-1].append(part)
        told = [tuple(word for word in run if word not in self._idle) for run in runs]
        contents = (at + 1 for at, w in enumerate(told[0]) if self._tagger.is_content(w))
        size = next(contents, len(told[0]))
        head, own = told[0][:size], told[0][size:]
        for at, slot in enumerate(slots):
            joint = runs[at][0] if at and runs[at] and not told[at] else ""
            own = told[at] if at and not joint else own
            yield Link(slot, head, own + told[-1] * (at == len(slots) - 1), joint)


def _least(uses: int) -> float:
    return max(tuning.LEAST_RECURRENCE, tuning.MINOR_CATEGORY * uses)
