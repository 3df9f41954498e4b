"""The records that a wording suits, as rows of the corpus and as tests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.worked_out import computed_fields
from igendsl.learning.wording.attributes import MANY
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.marks import MarkedText
from igendsl.learning.wording.sentences.forms import forms_of, tags_in
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.situations import Limits, Situations, within
from igendsl.learning.wording.sentences.splits import Splits, tag_of
from igendsl.learning.wording.sentences.value_sorts import ValueSorts
from igendsl.learning.wording.templates import Claim, Template, Use
from igendsl.learning.wording.tense import Tense


class Scope:
    """Each text is a row. `situations` and `sorts` know what words and places call for."""

    def __init__(
        self,
        texts: Sequence[MarkedText],
        candidates: Candidates,
        conditions: Conditions,
        tense: Tense,
    ) -> None:
        self._texts, self._candidates, tagger = texts, candidates, candidates.tagger
        self._rows = {id(text): row for row, text in enumerate(texts)}
        frames = [text.record.roots[0] for text in texts]
        self._cases = cases = Cases(frames, [text.subject for text in texts], conditions)
        cases.fields += computed_fields(cases)
        thresholds, closers = [*self._thresholds()], tagger.words("range_closers")
        self._splits = Splits(cases, self._meet, tense.signs, thresholds, _unsigned(texts), closers)
        small = tagger.words("function_words") - tagger.words("sizing")
        self.situations = Situations(texts, self._splits, tagger, small | tagger.words("sizeless"))
        self.sorts = ValueSorts(texts, self._splits, tagger)

    def _meet(self, tags: frozenset[str]) -> bool:
        """Whether the tags mostly share a sentence."""
        said = [[tags_in(each) & tags for each in text.sentences] for text in self._texts]
        both = [tags in each for each in said if tags == set().union(*each)]
        return sum(both) > tuning.MOSTLY * len(both)

    def _thresholds(self) -> Iterator[tuple[Test, Mask]]:
        conditions = self._candidates.evidence.conditions
        for tag in map(tag_of, self._cases.of_kind("number")):
            for test, _, is_rule in conditions.distinctions(tag):
                if is_rule and test.is_of_size:
                    yield test, np.array([conditions.holds(test, each) for each in self._texts])

    def rows(self, uses: Iterable[Use]) -> list[int]:
        return [self._rows[id(use.text)] for use in uses]

    def limits(self, instance: Instance) -> Limits:
        """A sentence's limits, with the sides of the categories' values that it claims."""
        claimed: dict[int, frozenset[int]] = {}
        for claim in (
            each for each in instance.template.claims if each.tag in self._splits.categories
        ):
            number = self._splits.categories[claim.tag]
            claimed[number] = frozenset(
                self._splits.all[number].sides[self._having(claim)].tolist()
            )
        return within(instance.limits, claimed)

    def _having(self, claim: Claim) -> Mask:
        held = (frame.facts.get(claim.tag, ()) for frame in self._cases.frames)
        return np.array([len(each) == 1 and fold(each[0].text) == claim.value for each in held])

    def passing(self, instance: Instance) -> Mask:
        """The rows that a sentence suits in all but its `limits`."""
        mask = np.ones(len(self._texts), dtype=bool)
        conditions = self._candidates.evidence.conditions
        for test in self._followed(instance):
            mask &= [conditions.holds(test, each) for each in self._texts]
        for claim in (c for c in instance.template.claims if c.tag not in self._splits.categories):
            mask &= self._having(claim)
        for slot, suited in zip(instance.template.slots, self._suited(instance), strict=True):
            if suited is not None:
                sizes = (len(frame.facts.get(slot.tag, ())) for frame in self._cases.frames)
                mask &= [(size > 1) == (MANY in suited) for size in sizes]
        return mask

    def in_reserve(self, instance: Instance, chosen: Iterable[Instance]) -> Instance:
        """The sentence, kept from the records that a much cheaper one for the same facts suits.

        The ranker knows nothing of costs. That is done only where one test tells the two apart.
        """
        limits = instance.limits
        for other in sorted(chosen, key=lambda each: each.cost):
            is_better = other.cost + tuning.A_SENTENCE / 2 < instance.cost
            is_better &= {*other.template.sources} == {*instance.template.sources}
            narrower = [
                n for n, seen in within(limits, other.limits).items() if seen != limits.get(n)
            ]
            if is_better and len(narrower) == 1 and self.passing(other).all():
                (number,) = narrower
                sides = limits.get(number, self._splits.all[number].possible())
                if rest := sides - other.limits[number]:
                    limits = {**limits, number: rest}
        return replace(instance, limits=limits)

    def wording(self, instance: Instance) -> Wording:
        """The sentence with its limits as tests."""
        own = self._tests(instance.template, instance.limits)
        followed = (t for t in self._followed(instance) if not any(e.implies(t) for e in own))
        tests = (*own, *followed)
        suited = tuple(self._suited(instance))
        return Wording(instance.template, len(instance.uses) or 1, suited, tests, is_verbatim=True)

    def _followed(self, instance: Instance) -> list[Test]:
        """The tests that all the words beside one of its values give away, of another field.

        A sentence may tell such a thing by a word that it lacks: `contains`, `contains no`.
        """
        if instance.pieces:
            tests = {test for each in instance.pieces for test in self._followed(each)}
            return sorted((t for t in tests if tag_of(t.term) not in instance.tags), key=repr)
        conditions, template = self._candidates.evidence.conditions, instance.template
        rules = {
            test
            for slot in template.slots
            for each in conditions.distinctions(slot.tag)
            for test in (each.test, each.other)
            if each.is_rule and not test.terms[1:] and tag_of(test.term) not in instance.tags
            if test.bound != 0
        }
        own = rules.intersection(conditions.of(template, instance.uses)) if rules else ()
        held = (t for t in own if all(conditions.holds(t, use.text) for use in instance.uses))
        return sorted(held, key=repr)

    def narrowed(self, wording: Wording, limits: Limits) -> Wording | None:
        """A piece, kept to these limits, to the values that suit its places, and to its own sign.

        So few texts leave a threshold open: `up` would pass for a slight fall. None if no record
        could be within the limits.
        """
        template = wording.template
        rows = self.rows(self._candidates.templates.get(template, ()))
        sides = self._splits.signs([slot.tag for slot in template.slots], rows)
        signs = list(self._tests(template, sides))
        signs = [s for s in signs if any(t.term == s.term for t in wording.tests)]
        signs = [s for s in signs if not any(t.implies(s) for t in wording.tests)]
        others = (t for t in wording.tests if not any(s.implies(t) for s in signs))
        forms = forms_of(template.parts, self._candidates.tagger)
        limits = within(limits, self.sorts.limits(forms, False))
        if not all(limits.values()):
            return None
        for slot, suited in zip(template.slots, wording.suited, strict=True):
            if suited and (number := self._splits.categories.get(slot.tag, -1)) in limits:
                split = self._splits.all[number]
                if suited <= {f"={fold(split.value(side))}" for side in limits[number]}:
                    del limits[number]
        tests = (*signs, *others, *self._tests(template, limits))
        return replace(wording, tests=tuple(dict.fromkeys(tests)))

    def _tests(self, template: Template, limits: Limits) -> tuple[Test, ...]:
        """The tests for the limits, but for those that the template's own tags make needless."""
        said, claimed = dict(template.sources), {each.tag for each in template.claims}
        tests = [
            test
            for number, seen in sorted(limits.items())
            if not self._splits.all[number].tags <= claimed
            for test in self._splits.all[number].keeping_to(seen)
        ]
        return tuple(
            test
            for test in dict.fromkeys(tests)
            if test.relation != "present"
            or test.negated
            or not (tag_of(test.term) in said or self._cases.has(test.term).all())
        )

    def _suited(self, instance: Instance) -> Iterator[frozenset[str] | None]:
        """For each slot, one value or several, if a verb agrees with it."""
        template, candidates = instance.template, self._candidates
        tags = [t for each in instance.pieces or [instance] for use in each.uses for t in use.tags]
        for slot in template.slots:
            at = template.parts.index(slot)
            before, after = template.parts[at - 1], template.parts[at + 1]
            is_agreed = isinstance(after, str) and candidates.tagger.pack.is_finite_verb(after)
            is_agreed |= before in candidates.tagger.words("copulas")
            if is_agreed and slot.tag in candidates.attributes.listed:
                every = frozenset(candidates.evidence.usage.classes[slot.tag])
                is_many = any(each.facts[1:] for each in tags if key(each.name) == slot.tag)
                yield frozenset({MANY}) if is_many else every - {MANY}
            else:
                yield None


def _unsigned(texts: Iterable[MarkedText]) -> set[str]:
    """The tags whose values below zero are mostly printed without their sign."""
    votes: Counter[str] = Counter()
    for mark in (each for text in texts for each in text.marks()):
        if any(each.text.startswith("-") for each in mark.facts):
            is_bare = mark.surface[:1].isalnum() and not mark.is_loose
            votes.update(dict.fromkeys(tags_in([mark]), 1 if is_bare else -1))
    return set(+votes)
