"""Which templates have evidence enough to be wordings, and in what order of merit."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from igendsl.learning import tuning
from igendsl.learning.matching.sources import Source
from igendsl.learning.wording.attachments import BEFORE, PROVISO, is_attached
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.circumstances import WITH, is_nameless
from igendsl.learning.wording.claims import Claims
from igendsl.learning.wording.composition import Composability
from igendsl.learning.wording.covering import (
    STANDALONE,
    category_of,
    places_in,
)
from igendsl.learning.wording.cutting import CLAUSE, HAS, MOD, NP, VP, WITHOUT, S
from igendsl.learning.wording.evidence import Evidence
from igendsl.learning.wording.malformed import is_malformed
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Mention, Part, Slot, Template, Use
from igendsl.learning.wording.variants import is_undated, without_variants


@dataclass(frozen=True)
class Candidates:
    """`kind` is the tag that picks the kind of text, and its `companions` are said with it."""

    templates: Mapping[Template, Sequence[Use]]
    evidence: Evidence
    attributes: Attributes
    kind: str | None
    companions: Collection[str]
    tagger: Tagger
    claims: Claims
    composition: Composability

    def is_needed(self, template: Template) -> bool:
        """Whether it is a phrase or a sentence that no phrases could make, and is safe."""
        uses = self.templates[template]
        if sum(each.is_literal for each in uses) < tuning.SELDOM * len(uses):
            return False
        if self.evidence.conditions.is_for_some_gaps(uses):
            return False
        # A graph's two entities are not one, so a writer who says `A is B` has left a word out.
        if uses[0].about.label and not self.tagger.can_cut and self._is_bare(template):
            forms = filter(None, (self.tagger.lexeme(w, "determiner") for w in template.words))
            is_one_of = any(e.lemma == self.tagger.pack.articles.get("indefinite") for e in forms)
            if not is_one_of or any(t.entity for use in uses for t in use.tags):
                return False
        if is_malformed(template, self.attributes, self.tagger, self.kind is not None):
            return False
        if not (self.kind or self.evidence.is_firm(template)):
            return False
        says_kind, claims = self.says_kind(template), self.claims
        is_named = uses[0].text.pool.name(uses[0].about) is not None
        if says_kind and is_named and Mention() not in template.parts:
            return False
        marking = [c for c in template.claims if c.tag == self.kind or c.tag in self.companions]
        if (
            says_kind
            and "?" not in template.parts
            and not any(claims.shows(c, template) for c in marking)
        ):
            return False
        for claim in (each for each in template.claims if each.tag != self.kind):
            if claim.tag in self.companions and says_kind:
                continue
            if claims.is_needless(claim, template) or not claims.is_said(claim, template):
                return False
        if template.category != S or (self._has_no_rival(template) and self.tagger.can_cut):
            return True
        if not self.tagger.can_cut:
            return _without_commas(template.parts[1:-2]) not in self._verb_phrases
        return Mention() not in template.parts

    def is_usual(self, template: Template) -> bool:
        """Whether a phrase that cannot stand alone is common enough to be worth its line."""
        if template.category == BEFORE and not self.composition.is_sound(template):
            return False
        if (
            template.category in STANDALONE
            or self._has_no_rival(template)
            or self._is_for_nameless(template)
        ):
            return True
        is_circumstance = template.category.startswith(WITH) and not template.claims
        share = tuning.SELDOM if is_circumstance else tuning.MINOR_CATEGORY
        least = share * self.evidence.usage.uses[template.sources[0]]
        return len(self.templates[template]) >= min(least, tuning.MANY_TEXTS)

    def holds_together(self, template: Template) -> bool:
        """Whether there is evidence for saying these facts in one breath, and need of it."""
        uses = self.templates[template]
        if not self.composition.is_sound(template):
            return False
        if self._has_no_rival(template):
            return True
        rarest = min(self.evidence.usage.uses[each] for each in template.sources)
        subjects = len({each.subject for each in uses})
        few = tuning.LEAST_RECURRENCE if self._is_for_nameless(template) else tuning.LEAST_SUBJECTS
        least = max(few, tuning.COMBINED * rarest)
        return subjects >= tuning.LEAST_RECURRENCE and self.weight(template) >= least

    def ranked(self, group: Sequence[Template]) -> dict[Template, float]:
        """The weights of the templates that have evidence enough, the best first."""
        evidence, weights = self.evidence, {t: self._support(t) for t in group}
        usable = [
            t
            for t in group
            if self.weight(t) >= tuning.LEAST_RECURRENCE
            or (self._has_no_rival(t) and evidence.usage.is_fluent(t))
        ]
        if not usable and group and len(group[0].sources) <= 1 + 3 * (self.kind is not None):
            has_no_fallback = self.kind is not None and len(group[0].sources) == 1
            usable = [
                t for t in group if has_no_fallback or self._has_no_rival(t) or self.is_named(t)
            ]
        merits = {t: evidence.usage.typicality(t) + math.log(weights[t]) for t in usable}
        most = max((weights[t] for t in usable), default=0)
        worded = max((weights[t] for t in usable if not self._is_bare(t)), default=0)
        plain = max((weights[t] for t in usable if not evidence.extra_nouns(t)), default=0)
        ranked = {
            t: weights[t]
            for t in sorted(merits, key=lambda t: (-round(merits[t], 9), t.order()))
            if self._has_no_rival(t) or weights[t] >= tuning.MINOR_CATEGORY * most
            if not (self._is_bare(t) and t.category == VP and weights[t] < 2 * worded)
            if not (evidence.extra_nouns(t) and plain >= tuning.MOSTLY * weights[t])
            if not self._is_reversed(t)
        }
        if not (ranked and self.tagger.words("function_words")):
            return ranked
        names = [self.attributes.spelling[tag] for tag, _ in group[0].sources]
        if self._is_accruing(group[0]) and is_undated(ranked, self.tagger):
            ranked = {
                t: w for t, w in ranked.items() if t.category == CLAUSE and evidence.is_literal(t)
            }
        return without_variants(
            ranked, self.tagger, lambda word: any(self.tagger.is_named(word, n) for n in names)
        )

    def _is_reversed(self, template: Template) -> bool:
        """Whether writers also have these words with the subject and the value changed round.

        One of the two is false, and only a great majority shows which.
        """
        known = (t for t in _reversed(template) if t in self.templates)
        rivals = (self._support(t) for t in known if not self.evidence.objection(t))
        least = max(tuning.LEAST_RECURRENCE, tuning.ALTERNATIVE * self._support(template))
        return max(rivals, default=0) >= least

    def _is_accruing(self, template: Template) -> bool:
        return [slot.tag in self.attributes.accruing for slot in template.slots] == [True]

    def weight(self, template: Template) -> float:
        """The uses, where one that was shortened counts less unless it only lost attachments."""
        is_whole = template.category in (NP, S) or is_attached(template.category)
        return sum(
            tuning.REDUCED if u.is_reduced and not is_whole else 1 for u in self.templates[template]
        )

    def _support(self, template: Template) -> float:
        """The weight, where texts about one subject count for less than as many about several."""
        counts = Counter(each.subject for each in self.templates[template])
        spread = sum(count**tuning.SAME_SUBJECT for count in counts.values())
        return float(self.weight(template) * spread / counts.total())

    def _is_for_nameless(self, template: Template) -> bool:
        """Whether it is a sentence where no name could take a verb phrase."""
        text = self.templates[template][0].text
        return template.category == S and not self.kind and is_nameless(text)

    def says_kind(self, template: Template) -> bool:
        return template.category == S and any(c.tag == self.kind for c in template.claims)

    def _has_no_rival(self, template: Template) -> bool:
        """Whether no pieces could say what the template does, so that one good text must do."""
        if template.category.startswith(WITH):
            return False
        if template.category == S and places_in(template) and not self.kind:
            return bool(self.evidence.conditions.comparisons(self.templates[template]))
        is_beside = is_attached(template.category) or (template.category == MOD and self.kind)
        if is_beside and len(template.sources) == 1:
            return template.sources[0] not in self._attachable
        if self.tagger.can_cut or self.says_kind(template):
            return self.says_kind(template)
        return not (template.sources[1:] and self._said_alone.issuperset(template.sources))

    @cached_property
    def _verb_phrases(self) -> set[tuple[Part, ...]]:
        return {_without_commas(t.parts) for t in self.templates if t.category == VP}

    @cached_property
    def _said_alone(self) -> set[Source]:
        """The facts that recur in a sound wording of their own."""
        return {
            each.sources[0]
            for each, own in self.templates.items()
            if len(each.sources) == 1 and len(own) >= tuning.LEAST_RECURRENCE
            if not self.evidence.objection(each)
        }

    @cached_property
    def _attachable(self) -> set[Source]:
        """The facts that have a common phrase which can follow any noun."""
        uses = self.evidence.usage.uses
        return {
            each.sources[0]
            for each, own in self.templates.items()
            if len(each.sources) == 1
            and category_of(each, self.tagger) in (MOD, HAS, WITHOUT, PROVISO)
            if len(own)
            >= max(tuning.LEAST_RECURRENCE, tuning.MINOR_CATEGORY * uses[each.sources[0]])
            if not self.evidence.objection(each)
        }

    def is_named(self, template: Template) -> bool:
        """Whether one text will do, as its only words are those of the attribute's name."""
        name = self.attributes.spelling[template.sources[0][0]]
        own = [word for word in template.words if self.tagger.is_content(word)]
        is_plain = template.category == VP and len(template.sources) == 1 and not template.claims
        return is_plain and bool(own) and all(self.tagger.is_named(word, name) for word in own)

    def _is_bare(self, template: Template) -> bool:
        """Whether no word tells what the value is, as in `had X`."""
        small = self.tagger.words("auxiliaries") | self.tagger.words("articles")
        return bool(small) and small.issuperset(set(template.words) - {"."})


def _without_commas(parts: Sequence[Part]) -> tuple[Part, ...]:
    """The parts less any comma but one before a value."""
    own = pairwise([*filter(None, parts), ""])
    return tuple(each for each, after in own if each != "," or isinstance(after, Slot))


def _reversed(template: Template) -> list[Template]:
    """The same words with the subject and the value in each other's places."""
    first, *words = template.parts[:-2] if template.parts[-2:] == (GLUE, ".") else template.parts
    if template.category == VP and words:
        clause = words[-1], first, *words[:-1], Mention()
        return [Template(CLAUSE, clause), Template(S, (*clause, GLUE, "."))]
    return [Template(VP, (*words[:-1], first))] if words[-1:] == [Mention()] else []
