"""How often writers use each template, and for which values and kinds of subject."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from igendsl.learning import tuning
from igendsl.learning.matching.sources import Source
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.attachments import is_attached, is_place
from igendsl.learning.wording.attributes import SUPERLATIVE, Attributes
from igendsl.learning.wording.cutting import S
from igendsl.learning.wording.templates import SUBJECT, Part, Slot, Template, Use

Run = tuple[object, object]


class Usage:
    """Counts the `uses` of each fact, and for each tag its `classes` of value and `subjects`."""

    def __init__(
        self,
        templates: Mapping[Template, Sequence[Use]],
        attributes: Attributes,
        kind_of: Mapping[Subject, str],
        is_untagged: bool = False,
    ) -> None:
        self._is_untagged = is_untagged
        self._after: dict[tuple[Part, ...], Counter[str]] = defaultdict(Counter)
        self._attributes, self._kind_of = attributes, kind_of
        self.is_divided = cache(self._divides)
        self.uses: Counter[Source] = Counter()
        self.classes: dict[str, Counter[str]] = defaultdict(Counter)
        self._runs: dict[Source, Counter[Run]] = defaultdict(Counter)
        self._records: dict[Run, set[int]] = defaultdict(set)
        self._framed: dict[tuple[Part, ...], Counter[str]] = defaultdict(Counter)
        self.subjects: dict[str, Counter[str]] = defaultdict(Counter)
        self._framed_subjects: dict[tuple[Part, ...], Counter[str]] = defaultdict(Counter)
        for template, uses in templates.items():
            self._count_template(template, [each for each in uses if not each.is_reduced])
        cued = Counter[str]()
        for (tag, value), count in self.uses.items():
            cued[tag] += count * bool(value)
        self._loaded = {t for t, n in cued.items() if n > tuning.SOMETIMES * self.uses[t, ""]}
        self.unprinted: dict[str, set[str]] = defaultdict(set)
        for (tag, value), count in self.uses.items():
            is_closed = tag in attributes.categorical and tag not in attributes.often_listed
            if value and is_closed and self.classes[tag][f"={value}"] < tuning.SOMETIMES * count:
                self.unprinted[tag].add(f"={value}")
                self.classes[tag][f"={value}"] += 0

    def _count_template(self, template: Template, uses: Sequence[Use]) -> None:
        runs = list(_runs(template)) if uses else []
        for source in template.sources:
            self.uses[source] += len(uses)
            self._runs[source].update(dict.fromkeys(runs, len(uses)))
        for run in runs:
            if len(self._records[run]) < tuning.LEAST_SUBJECTS:
                self._records[run].update(id(each.text.pool) for each in uses[: tuning.MOST_ALIKE])
        for place, slot in enumerate(template.slots):
            found = Counter(self._attributes.value_class(each.tags[place]) for each in uses)
            self.classes[slot.tag].update(found)
            self._framed[frame := _frame(template, slot)].update(found)
            self._after[_lead(template, slot)].update(found)
            if self._kind_of and slot.subject == SUBJECT:
                kinds = Counter(self._kind_of.get(each.subject, "") for each in uses)
                self.subjects[slot.tag].update(kinds)
                self._framed_subjects[frame].update(kinds)

    def know(self, template: Template, uses: Sequence[Use]) -> None:
        """Note the classes of a further template's values, which may be in no other."""
        for place, slot in enumerate(template.slots):
            self.classes[slot.tag].update(
                {self._attributes.value_class(u.tags[place]): 0 for u in uses}
            )

    def kinds(
        self, template: Template, slot: Slot, uses: Sequence[Use], is_own: bool
    ) -> frozenset[str] | None:
        """The kinds of subject that have the words around this slot; None if few avoid them.

        If it has words of its own, and kinds differ in their wordings, only its `uses` count.
        """
        every, seen = self.subjects[slot.tag], self._framed_subjects[_frame(template, slot)]
        is_divided = self.is_divided(slot.tag)
        if is_divided and is_own:
            seen = Counter(self._kind_of.get(each.subject, "") for each in uses)
        avoided = _avoided(seen, every, is_divided)
        is_many = sum(every[kind] for kind in avoided) >= tuning.SOMETIMES * every.total() > 0
        if is_many or (is_divided and is_own):
            return frozenset(k for k in seen if k and k not in avoided and seen[k])
        return None

    def _divides(self, tag: str) -> bool:
        """Whether writers have a common wording of the tag for some kinds of subject only."""
        every = self.subjects[tag]
        return any(
            sum(every[kind] for kind in _avoided(seen, every)) >= tuning.SOMETIMES * every.total()
            for frame, seen in self._framed_subjects.items()
            if Slot(tag) in frame and seen.total() >= tuning.MINOR_CATEGORY * every.total()
        )

    def commonest_class(self, tag: str) -> str:
        return max(sorted(self.classes[tag]), key=self.classes[tag].__getitem__, default="")

    def is_fluent(self, template: Template) -> bool:
        """Whether each two neighbours in the template stand together in another record's text."""
        return all(len(self._records[run]) >= tuning.LEAST_RECURRENCE for run in _runs(template))

    def typicality(self, template: Template) -> float:
        """The mean log of how often those who say the same facts put these neighbours together."""
        sources = [each for each in template.sources if self.uses[each]]
        shares = [
            max((self._runs[s][run] / self.uses[s] for s in sources), default=0)
            for run in _runs(template)
        ]
        return sum(math.log(share + 1e-3) for share in shares) / max(len(shares), 1)

    def suited(self, template: Template, uses: Sequence[Use]) -> tuple[frozenset[str] | None, ...]:
        """For each slot, the classes of value that suit it; None if writers avoid none.

        Where texts often say a tag in words that depend on its value, any word may, so a template
        is held to the values that it was seen with.
        """
        found = []
        for place, slot in enumerate(template.slots):
            every = self.classes[slot.tag]
            is_loaded = slot.tag in self._loaded and slot.tag in self._attributes.categorical
            own = Counter(self._attributes.value_class(each.tags[place]) for each in uses)
            is_enough = own.total() >= tuning.VALUES_FOR_PATTERNS and len(template.sources) == 1
            seen = own if is_enough else self._framed[_frame(template, slot)] or own
            due = 0 if template.claims else tuning.LEAST_RECURRENCE
            avoided = _avoided(seen, every, is_loaded, due) | self.unprinted[slot.tag]
            # No pack fits such a language's values to their place: `de gasolina`, but `híbrido`.
            if self._is_untagged and slot.tag in self._attributes.categorical:
                avoided |= _avoided(self._after[_lead(template, slot)], every)
            # `the best game` and `a good game` cannot swap values, however few the texts.
            if every[SUPERLATIVE] >= tuning.LEAST_SUBJECTS and _is_by_noun(template):
                is_own = own[SUPERLATIVE] > tuning.MOSTLY * own.total()
                avoided = every.keys() - {SUPERLATIVE} if is_own else avoided | {SUPERLATIVE}
            found.append(frozenset(every.keys() - avoided) if avoided else None)
        return tuple(found)


def _is_by_noun(template: Template) -> bool:
    """Whether it is a sentence of some kind, or a phrase for one."""
    return is_attached(template.category) or template.category == S


def _avoided(
    seen: Counter[str], every: Counter[str], is_strict: bool = False, due: float = 0
) -> set[str]:
    """The classes that have far fewer of the uses `seen` than are due by their share of all.

    If it `is_strict`, a class need only have so many `due`.
    """
    rate = seen.total() / max(every.total(), 1)
    least, share = (due, 2 * tuning.AVOIDED) if is_strict else (tuning.EXPECTED, tuning.AVOIDED)
    return {
        name
        for name, count in every.items()
        if name and rate * count >= least and seen[name] < share * rate * count
    }


def _runs(template: Template) -> Iterator[Run]:
    items = (p.tag if isinstance(p, Slot) else p for p in template.parts if p != "")
    return pairwise(each for each in items if not is_place(each))


def _lead(template: Template, slot: Slot) -> tuple[Part, ...]:
    """The slot with what stands just before it."""
    at = template.parts.index(slot)
    return template.parts[max(0, at - 1) : at + 1]


def _frame(template: Template, slot: Slot) -> tuple[Part, ...]:
    """The slot with the two words before it and the one after it."""
    parts = [part for part in template.parts if part != ""]
    at = parts.index(slot)
    before = (p for p in parts[max(0, at - 2) : at] if isinstance(p, str) and p.isalnum())
    after = (p for p in parts[at + 1 : at + 2] if not isinstance(p, str) or p.isalnum())
    return (*before, Slot(slot.tag), *(p if isinstance(p, str) else Slot("") for p in after))
