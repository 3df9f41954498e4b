"""Whether a wording of several facts says no more than those facts do one by one.

`was born in A on B` does, since writers also say `was born on B`. `was developed by A in B` does
not, if B is a year of release and hardly anyone says `was developed in B`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from igendsl.learning import tuning
from igendsl.learning.wording.attachments import BEFORE
from igendsl.learning.wording.cutting import NP, S
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, SUBJECT, Slot, Template, Use
from igendsl.learning.wording.usage import Usage

Words = tuple[str, ...]


class Link(NamedTuple):
    """The words that tie a value to its subject: the template's first, and those beside it."""

    slot: Slot
    head: Words
    own: Words
    joint: str


class Composition:
    """Counts the words that bring each tag in, where it is said alone and in any company."""

    def __init__(
        self, templates: Mapping[Template, Sequence[Use]], usage: Usage, tagger: Tagger
    ) -> None:
        self._usage, self._tagger = usage, tagger
        self._joints = {",", *tagger.words("coordinators")}
        self._idle = {GLUE, *self._joints, *tagger.words("articles"), *tagger.words("copulas")}
        self._alone: Counter[tuple[str, Words]] = Counter()
        self._anywhere: Counter[tuple[str, Words]] = Counter()
        for template, uses in templates.items() if tagger.can_cut else ():
            if template.category != S and (whole := sum(not use.is_reduced for use in uses)):
                for slot, head, own, _ in self._links(template):
                    self._anywhere[slot.tag, head + own] += whole
                    self._alone[slot.tag, head + own] += whole * (len(template.slots) == 1)

    def is_sound(self, template: Template) -> bool:
        """Whether each value has words that are usual for it. Words before a noun tie none."""
        if not (self._tagger.can_cut and template.slots[1:]) or template.category in (S, BEFORE):
            return True
        small = self._tagger.words("function_words") - self._tagger.words("articles")
        if template.category == NP and small.isdisjoint(template.words):
            return True
        return all(map(self._is_usual, self._links(template)))

    def _is_usual(self, link: Link) -> bool:
        tag, words = link.slot.tag, link.head + link.own
        uses = self._usage.uses[tag, ""]
        least = max(tuning.LEAST_RECURRENCE, tuning.MINOR_CATEGORY * uses)
        if link.slot.subject != SUBJECT:
            # In `is published by A in B`, B would be read as the place of publishing.
            is_ambiguous = self._alone[tag, words] >= tuning.LEAST_RECURRENCE
            return link.joint == "," or (self._alone[tag, link.own] >= least and not is_ambiguous)
        is_habit = self._anywhere[tag, words] >= max(least, tuning.SELDOM * uses)
        return self._alone[tag, words] >= least or is_habit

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
        size = next((at + 1 for at, w in enumerate(told[0]) if self._tagger.is_content(w)), 0)
        head, own = told[0][:size], told[0][size:]
        for at, slot in enumerate(slots):
            joint = runs[at][0] if at and runs[at] and not told[at] else ""
            own = told[at] if at and not joint else own
            yield Link(slot, head, own + told[-1] * (at == len(slots) - 1), joint)
