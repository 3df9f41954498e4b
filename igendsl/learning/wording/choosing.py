"""Of the templates that say the same facts, the few that become productions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from igendsl.learning import tuning
from igendsl.learning.matching.verbalizing import FALSE, is_flag
from igendsl.learning.wording.attachments import THAT_ONE
from igendsl.learning.wording.borrowing import Borrowing
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import (
    STANDALONE,
    Wording,
    category_of,
    is_as_wide,
    places_in,
    rivalry,
    without_covered,
)
from igendsl.learning.wording.cutting import CLAUSE, HAS, MOD, NP, VP, S
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.placings import with_placings
from igendsl.learning.wording.siblings import with_shared_frames
from igendsl.learning.wording.states import with_states
from igendsl.learning.wording.templates import GLUE, Claim, Mention, Template, Use
from igendsl.learning.wording.value_words import ValueWords


class Chooser:
    """A wording `is_standing` if the files have it already."""

    def __init__(
        self,
        candidates: Candidates,
        value_words: ValueWords,
        is_standing: Callable[[Wording], bool],
    ) -> None:
        self.candidates, self.value_words, self.is_standing = candidates, value_words, is_standing
        self.templates, self.evidence = candidates.templates, candidates.evidence
        self.attributes, self.tagger = candidates.attributes, candidates.tagger
        self.kind = candidates.kind

    def choose(self) -> list[Wording]:
        rivals: dict[object, list[Template]] = defaultdict(list)
        for template in self.templates:
            if self.candidates.is_needed(template) and not self.evidence.objection(template):
                rivals[_content(template)].append(template)
        borrowed = Borrowing(self.candidates).phrases()
        single: list[Wording] = []
        combined = []
        for group in rivals.values():
            if len(group[0].sources) == 1:
                usual = [each for each in group if self.candidates.is_usual(each)]
                if max(group, key=self.candidates.weight) in borrowed:
                    usual = [t for t in usual if self._patterns(t)[0] or t.category == MOD]
                best = self._best([each for each in usual if each not in borrowed])
                single += with_placings(best, {t: self.templates[t] for t in group}, self.tagger)
            elif chosen := self._best([t for t in group if self.candidates.holds_together(t)]):
                first = chosen[0].template
                combined.append(
                    (-sum(len(self.templates[t]) for t in group), first.order(), chosen)
                )
        single = with_shared_frames(single, self.attributes.spelling, self.tagger)
        single = [self._as_usual(each, single) for each in (*single, *self._denials(single))]
        combined.sort(key=lambda each: each[:2])
        found = [*single, *[w for *_, chosen in combined for w in chosen][: tuning.MOST_COMBINED]]
        found = [each for each in found if not self._is_spare(each, single)]
        companions = self.attributes.categorical.intersection(self.candidates.companions)
        closed = {t: v for t, v in self.attributes.values.items() if len(v) == 1 or t in companions}
        kept = [self._promoted(w, single) for w in without_covered(found, closed, self.tagger)]
        return [*kept, *with_states(single, self.attributes, self.tagger)]

    def _is_spare(self, wording: Wording, single: Sequence[Wording]) -> bool:
        """Whether it rests on a text or two about a graph, and surer wordings say all its facts."""
        template = wording.template
        if wording.texts >= tuning.LEAST_SUBJECTS or not self.attributes.is_graph:
            return False
        sure = {
            each.template.sources[0]
            for each in single
            if each.texts >= tuning.LEAST_SUBJECTS and each.template.category in (*STANDALONE, S)
            if is_as_wide(each, wording) and not any(each.suited)
        }
        return sure.issuperset(template.sources)

    def _denials(self, single: Sequence[Wording]) -> list[Wording]:
        """`has no lift`, for a no that has no wording of its own and whose yes `has a lift`."""
        tagger, found = self.tagger, dict[Claim, Wording]()
        said = {claim for each in single for claim in each.template.claims}
        none = min(tagger.words("denials"), default="")
        for each in sorted(single, key=lambda w: -w.texts) if tagger.can_cut and none else ():
            (verb, *thing), claims = each.template.parts, each.template.claims
            if claims and category_of(each.template, tagger) == HAS and not each.tests:
                yes, *_ = claims
                values = self.attributes.values[yes.tag].keys()
                if len(values) == 2 and yes.value not in FALSE and all(map(is_flag, values)):
                    no = yes._replace(value=min(values - {yes.value}))
                    parts = (verb, none, *thing[thing[0] in tagger.words("articles") :])
                    found.setdefault(
                        no, replace(each, template=Template(VP, parts, (no,)), texts=1)
                    )
        return [each for claim, each in found.items() if claim not in said and not self.kind]

    def _as_usual(self, wording: Wording, single: Sequence[Wording]) -> Wording:
        """A relative clause that few texts have, with the words of its fact's usual verb phrase."""
        template = wording.template
        if template.category != THAT_ONE or wording.texts >= tuning.LEAST_SUBJECTS:
            return wording
        same = (w for w in single if w.template.sources == template.sources)
        usual = next((w for w in same if w.template.category == VP), None)
        if usual is None or usual.texts < tuning.LEAST_SUBJECTS:
            return wording
        parts = (template.parts[0], *usual.template.parts)
        return replace(usual, template=template._replace(parts=parts))

    def _promoted(self, wording: Wording, single: Sequence[Wording]) -> Wording:
        """The wording, preferred if it names its kind of text or saves repeating a verb."""
        template = wording.template
        verbs = [word for word in template.words if self.tagger.is_content(word)][:1]
        if self.candidates.says_kind(template):
            named = [c.value for c in template.claims if c.tag == self.kind]
            is_sure = wording.texts >= tuning.LEAST_RECURRENCE and named[0] in template.words
            return replace(wording, is_preferred=is_sure)
        if template.category != VP or not verbs or any(slot.subject for slot in template.slots):
            return wording
        own = [each.template for each in single if each.template.sources[0] in template.sources]
        repeating = {each.sources[0] for each in own if verbs[0] in each.words}
        is_event = len(repeating) > 1 and all(each.category != MOD for each in own)
        return replace(wording, is_preferred=is_event)

    def _best(self, group: Sequence[Template]) -> list[Wording]:
        """The commonest few, and then the best for each case that those do not suit."""
        weights = self.candidates.ranked(group)
        kept: list[Wording] = []
        most, resort = max(weights.values(), default=0), self._last_resort(weights)
        for template, weight in weights.items():
            wording = self._limited(template, template is resort)
            if wording and (
                self.is_standing(wording)
                or self._is_new(wording, kept)
                or self._is_alternative(template, weight, most, kept)
            ):
                kept.append(wording)
        if not any(map(_keeps_topic, kept)):
            kept += [replace(w, template=t) for w in kept if (t := self._as_owned(w.template))][:1]
        return kept

    def _as_owned(self, template: Template) -> Template | None:
        """`the capital of X is` as `X's capital is`, in which a pronoun can stand for X."""
        category, parts, _ = template
        words, at = self.tagger.words, parts.index(Mention()) if Mention() in parts else 0
        if category != CLAUSE or at < 2 or not self.tagger.can_cut or template.sources[1:]:
            return None
        *noun, link = parts[parts[0] in words("articles") : at]
        name = self.attributes.spelling[template.sources[0][0]]
        written = " ".join(each or "~" for each in noun if isinstance(each, str))
        own = written.replace(" ~ ", "").split()
        is_its = all(isinstance(each, str) for each in noun) and all(
            self.tagger.is_content(w)
            and (link in words("partitives") or self.tagger.is_named(w, name))
            for w in own
        )
        if not (noun and is_its and link in words("prepositions")):
            return None
        if parts[0] in words("indefinites"):
            return None
        return template._replace(parts=(Mention(), GLUE, POSSESSIVE, *noun, *parts[at + 1 :]))

    def _is_new(self, wording: Wording, kept: Sequence[Wording]) -> bool:
        """Whether it suits values, subjects or a place in a text that the others do not."""
        template, general = wording.template, [w for w in kept if is_as_wide(w, wording)]
        some = self.templates[template][: tuning.VALUES_SAMPLED]
        new = sum(
            self._suits(wording, u) and not any(self._suits(w, u, template) for w in general)
            for u in some
        )

        def is_first(test: Callable[[Wording], bool], others: Sequence[Wording]) -> bool:
            return test(wording) and not any(map(test, others))

        return (
            new >= tuning.SOMETIMES * len(some)
            # Only what a subject has can follow its noun in a sentence of a kind.
            or is_first(
                lambda w: bool(self.kind) and category_of(w.template, self.tagger) == HAS, kept
            )
            or is_first(lambda w: self._promoted(w, ()).is_preferred, kept)
            or (wording.texts >= tuning.LEAST_SUBJECTS and is_first(_keeps_topic, general))
        )

    def _is_alternative(
        self, template: Template, weight: float, most: float, kept: Sequence[Wording]
    ) -> bool:
        """Whether it is common beside the commonest, and there is room for it."""
        known = {word for each in kept for word in self._own_words(each.template)}
        is_plain = self._own_words(template) <= known
        share = tuning.ALTERNATIVE if is_plain else tuning.OTHER_WORDS
        # Beside lines that stand, a mere alternative must be clearly common to be added.
        bar = max(tuning.LEAST_SUBJECTS, share * most) * (1 + any(map(self.is_standing, kept)))
        is_free = len(template.sources) == 1 or bool(places_in(template))
        has_room = len(kept) < tuning.MOST_ALTERNATIVES - (not is_free) or all(
            template.category != w.template.category for w in kept
        )
        return weight >= bar and has_room

    def _own_words(self, template: Template) -> set[str]:
        """Its content words that no attribute's name accounts for. A value in words needs them."""
        names = [self.attributes.spelling[slot.tag] for slot in template.slots]
        words = filter(self.tagger.is_content, () if template.claims else template.words)
        return {w for w in words if not any(self.tagger.is_named(w.lower(), n) for n in names)}

    def _last_resort(self, ranked: Collection[Template]) -> Template | None:
        """Where there is no fallback and no wording for all subjects, the best that has no noun."""
        tagger, kinds = self.tagger, self.evidence.kinds
        if tagger.can_cut or any(kinds(each, self.templates[each]) is None for each in ranked):
            return None
        plain = (
            t for t in ranked if not any("noun" in tagger.parts(w) or w.istitle() for w in t.words)
        )
        return next(plain, None)

    def _limited(self, template: Template, is_needed: bool) -> Wording | None:
        """The template with the conditions that its uses call for; None if it suits no subject."""
        evidence, uses = self.evidence, self.templates[template]
        if (kinds := evidence.kinds(template, uses)) == frozenset() and not is_needed:
            return None
        wording = Wording(
            template,
            len(uses),
            evidence.usage.suited(template, uses),
            evidence.conditions.of(template, uses) if uses[0].about.label is None else (),
            *self._patterns(template),
        )
        if not kinds:
            # A graph's subjects are of many kinds, so its noun for one must ask for that kind.
            is_particular = template.category == NP and uses[0].about.label is not None
            return None if is_particular and evidence.extra_nouns(template) else wording
        every = evidence.usage.subjects[template.slots[0].tag]
        is_usual = sum(every[kind] for kind in kinds) >= tuning.NEARLY_ALL * every.total()
        is_usual &= not evidence.usage.is_divided(template.slots[0].tag)
        if is_usual or is_needed:
            return replace(wording, barred=frozenset(every.keys() - kinds - {""}))
        return replace(wording, kinds=kinds)

    def _patterns(self, template: Template) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The patterns of the values that this template's verb is kept to, or else kept from."""
        verbs = [word for word in template.words if self.tagger.is_content(word)][:1]
        tag = template.sources[0][0]
        is_free = tag not in self.attributes.categorical and template.category == VP
        if not (verbs and is_free) or template.claims:
            return (), ()
        like = self.value_words.patterns(tag, verbs[0])
        return like, () if like or template.slots[1:] else self.value_words.barred(tag, verbs[0])

    def _suits(self, wording: Wording, use: Use, template: Template | None = None) -> bool:
        """Whether the wording could stand in a use of a template, by default of its own."""
        slots = (template or wording.template).slots
        classes = dict(zip(slots, map(self.attributes.value_class, use.tags), strict=True))
        limits = zip(wording.template.slots, wording.suited, strict=True)
        return all(s is None or classes.get(slot) in s for slot, s in limits) and all(
            self.evidence.conditions.holds(test, use.text) for test in wording.tests
        )


def _keeps_topic(wording: Wording) -> bool:
    """Whether it opens with its subject, for which a pronoun can then stand."""
    category, parts, _ = wording.template
    return category == VP or (category, parts[0]) == (CLAUSE, Mention())


def _content(template: Template) -> object:
    """What rivals share: their category, their facts, and any place for further phrases."""
    slots = sorted((slot.tag, slot.subject, slot.entity is not None) for slot in template.slots)
    is_named = template.category == S and Mention() in template.parts
    return rivalry(template), tuple(slots), template.claims, bool(places_in(template)), is_named
