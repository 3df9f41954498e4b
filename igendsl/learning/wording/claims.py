"""Whether the words of a template say the value that it claims, and not just any of its kind."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.matching.sources import Source, source_of, word_form
from igendsl.learning.wording.marks import Cue, Mark, MarkedText
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Claim, Template


class Claims:
    """Knows the words of the sentences that say each value in other words."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._tagger = tagger
        self._printed: Counter[Source] = Counter()
        self._cued: Counter[Source] = Counter()
        self._negated: Counter[Source] = Counter()
        self._held: dict[str, Counter[str]] = defaultdict(Counter)
        self._cues: dict[Source, Counter[str]] = defaultdict(Counter)
        self._beside: dict[Source, Counter[str]] = defaultdict(Counter)
        for text in texts:
            self._count(text)
        self._values: dict[str, list[Source]] = defaultdict(list)
        for source in self._cued:
            self._values[source[0]].append(source)

    def _count(self, text: MarkedText) -> None:
        self._printed.update(
            {(key(t.name), fold(t.facts[0].text)) for m in text.marks() for t in m.tags}
        )
        facts = text.record.roots[0].facts if text.record.roots else {}
        for sentence in text.sentences:
            cues = [each for each in sentence if isinstance(each, Cue)]
            sources = {source_of(each.tag.facts[0]) for each in cues}
            self._cued.update(sources)
            words = {"", *(word_form(each) for each in sentence if isinstance(each, str))}
            printed = {(key(t.name), "") for m in sentence if isinstance(m, Mark) for t in m.tags}
            for source in sources | printed:
                self._beside[source].update(words)
            if sources and any(isinstance(t, str) and self._tagger.is_negator(t) for t in sentence):
                self._negated.update(sources)
            for cue in cues:
                self._cues[source_of(cue.tag.facts[0])][word_form(cue)] += 1
        for word in {word_form(t) for each in text.sentences for t in each if isinstance(t, str)}:
            self._held[word].update(("", *facts))

    def is_needless(self, claim: Claim, template: Template) -> bool:
        """Whether writers often print the value, so that other words for it are only a risk.

        Its own plural is none, nor is a word made from it that is as common as a rival must be.
        """
        source, words = (claim.tag, claim.value), [word_form(w) for w in template.words]
        if claim.value.isalpha():
            nouns = filter(None, (self._tagger.lexeme(word, "noun") for word in words))
            if any(each.lemma == claim.value for each in nouns):
                return False
            is_named = self._tagger.is_named
            if akin := [w for w in words if is_named(w, claim.value) or w.startswith(claim.value)]:
                uses = max(self._cues[source][word] for word in akin)
                return uses < tuning.ALTERNATIVE * self._printed[source]
        return self._printed[source] > tuning.PRINTED * self._cued[source]

    def is_said(self, claim: Claim, template: Template) -> bool:
        """Whether some word shows the attribute, and some word or negation shows which value."""
        source, words = (claim.tag, claim.value), [word_form(w) for w in template.words]
        own = [word for word in words if self._cues[source][word]]
        name = claim.tag.partition(".")[0]
        if not any(self._held[w][name] >= tuning.MOSTLY * self._held[w][""] for w in own):
            return False
        if not self._sets_apart(words, source):
            return False
        negators = [at for at, word in enumerate(words) if self._tagger.is_negator(word)]
        is_negated = bool(negators)
        if negators and template.claims[1:] and self._is_denial(source):
            # In `with a pool that has no lift`, the negation comes too late for the pool.
            content = (each for each in enumerate(words) if self._tagger.is_content(each[1]))
            telling = (at for at, word in content if self._tagger.is_named(word, claim.tag))
            if max(telling, default=len(words)) < negators[0]:
                return False
        for other in self._values[claim.tag]:
            denies, other_denies = self._is_denial(source), self._is_denial(other)
            is_signed = denies != other_denies and is_negated == denies
            if other != source and not is_signed and not self._tells(own, source, other):
                return False
        return True

    def shows(self, claim: Claim, template: Template) -> bool:
        """Whether the template has a word that is a cue for the value, if the value has any."""
        cues = self._cues[claim.tag, claim.value]
        return not cues or any(cues[word_form(word)] for word in template.words)

    def _sets_apart(self, words: Sequence[str], source: Source) -> bool:
        """Whether a word tells the value from the printed ones: `any size`, not `the size`."""
        own, printed = self._beside[source], self._beside[source[0], ""]
        return any(own[w] * printed[""] >= tuning.KIND_LIFT * printed[w] * own[""] for w in words)

    def _is_denial(self, source: Source) -> bool:
        others = [each for each in self._values[source[0]] if each != source]
        rates = [self._negated[each] / max(self._cued[each], 1) for each in (source, *others)]
        return rates[0] > min(rates) + tuning.SOMETIMES

    def _tells(self, words: Sequence[str], source: Source, other: Source) -> bool:
        """Whether one of the words is far likelier a cue for the one value than for the other."""
        return any(
            self._cues[source][word] * self._cued[other]
            > tuning.KIND_LIFT * self._cues[other][word] * self._cued[source]
            for word in words
        )
