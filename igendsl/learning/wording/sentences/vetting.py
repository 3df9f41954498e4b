"""What keeps a writer's sentence from being said of other records."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, pairwise, takewhile

from igendsl.knowledge.values import flag_of
from igendsl.learning import tuning
from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.matching.sources import Source
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.cutting import S
from igendsl.learning.wording.heads import ADJECTIVE
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, Sentence, word_at
from igendsl.learning.wording.sentences.forms import (
    EDGE,
    NAME,
    Forms,
    forms_of,
    is_figure,
    is_reworded,
    printed,
    tags_in,
)
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.readings import Readings
from igendsl.learning.wording.sentences.situations import Setting, Situations, Verdict
from igendsl.learning.wording.templates import GLUE, Part, Slot, Template, Use

_HASTE = re.compile(r"^[a-z]|[a-z]{3}[.!?] +[a-z]|\w$|\w [,.]|[a-z][,.][A-Za-z]{2}")
"""A sentence with no capital or no stop, or a space on the wrong side of a mark."""


class Vetting:
    """A corpus `is_careful` if its sentences recur, or its writers make few slips of typing."""

    def __init__(
        self,
        texts: Sequence[MarkedText],
        situations: Situations,
        candidates: Candidates,
        numerals: Numerals,
    ) -> None:
        self._situations, self._candidates, self._numerals = situations, candidates, numerals
        self._tagger, self._attributes = candidates.tagger, candidates.attributes
        self._readings = Readings(texts, self._tagger)
        self._rivals = situations.splits.rivals(self._attributes.spelling)
        pronouns = self._tagger.pack.pronouns
        every = [*pronouns.personal.items(), *pronouns.possessive.items()]
        self._plural = {word for features, word in every if "plural" in features}
        self._gendered = {word for features, word in every if {"masculine", "feminine"} & features}
        self._runs: dict[Forms, set[int]] = defaultdict(set)
        self._naming: dict[str, Counter[str]] = defaultdict(Counter)
        marks = (mark for text in texts for mark in text.marks())
        ranks = (each for each in marks if numerals.is_ordinal(each.surface))
        self._ordinals = Counter(tag for each in ranks for tag in tags_in([each]))
        every_forms = []
        for text in texts:
            for sentence in text.sentences:
                every_forms.append(forms := forms_of(sentence, self._tagger))
                for run in (*zip(forms), *_threes(forms)):
                    self._runs[run].add(text.subject)
                for tag in tags_in(filter(is_figure, sentence)):
                    self._naming[tag].update(["", *self._named(tag, forms)])
        is_regular = sum(map(self.recurs, every_forms)) >= tuning.STYLED * len(every_forms)
        slips = sum(bool(_HASTE.search(each.text)) for each in texts)
        self.is_careful = is_regular or slips <= tuning.HASTY * len(texts)
        self._refused: dict[tuple[int, int], list[set[Source]]] = defaultdict(list)
        for template, uses in candidates.templates.items():
            reason, _ = candidates.evidence.objection(template) or ("rare", "")
            if template.category != S and reason not in ("rare", "disputed"):
                for use in (each for each in uses if not each.is_reduced):
                    self._refused[id(use.text), use.sentence].append({*template.sources})

    def recurs(self, forms: Forms) -> bool:
        """Whether each three tokens in a row are in two subjects' texts, and so are no slip."""
        return all(
            len(self._runs.get(run, ())) >= tuning.LEAST_RECURRENCE for run in _threes(forms)
        )

    def names(self, word: str, tags: Iterable[str]) -> bool:
        """Whether the word is akin to the name of one of the tags."""
        return any(self._tagger.is_named(word, self._attributes.spelling[tag]) for tag in tags)

    def unsafe(self, text: MarkedText, number: int, settings: Mapping[int, Setting]) -> set[int]:
        """The places in a text's n-th sentence of the tokens that no rule may keep."""
        sentence = text.sentences[number]
        forms = forms_of(sentence, self._tagger)
        found = {at for at, each in settings.items() if self._is_unsafe(text, sentence, at, each)}
        for at, mark in enumerate(sentence):
            if isinstance(mark, Mark) and forms[at] == NAME:
                is_again = NAME in forms[:at]
                # `It was a good year` and `they did well` are not about the subject.
                is_other = mark.surface.lower() in self._plural or not (number or is_again)
                found |= {at} if (is_other if mark.form == "pronoun" else is_again) else set()
            elif isinstance(mark, Mark) and (is_reworded(mark) or self._is_rank(mark)):
                found.add(at)
        return found | {*self._readings.strays(text, sentence)}

    def _is_rank(self, mark: Mark) -> bool:
        """Whether a count stands as an ordinal, which its value would not: `her third book`."""
        tags = tags_in([mark])
        is_usual = any(2 * self._ordinals[tag] > self._naming[tag][""] for tag in tags)
        return self._numerals.is_ordinal(mark.surface) and not is_usual

    def _is_unsafe(self, text: MarkedText, sentence: Sentence, at: int, setting: Setting) -> bool:
        """Whether a word is rare, is of this record alone, or says what no test can check."""
        tagger, token, word = self._tagger, str(sentence[at]), setting.word
        is_cue = isinstance(sentence[at], Cue)
        if any(self._numerals.spans(token)) and not is_cue:
            return True
        if not word[0].isalpha() or self.names(word, setting.tags):
            return False
        verdict = self._situations.of_word(setting)
        return (
            verdict.is_wild
            or not self._is_licensed(sentence, at, setting, verdict)
            or (not is_cue and self._is_particular(token, text))
            or word in self._gendered
            or tagger.narrows(word, [self._attributes.spelling[tag] for tag in setting.tags])
            or self._looks_back(sentence, at)
        )

    def _is_licensed(self, sentence: Sentence, at: int, setting: Setting, verdict: Verdict) -> bool:
        """Whether a word that names no fact is as usual as its class of word must be.

        One that judges a value (`only`, `slight`) must follow a comparison or be its fact's habit.
        So must the `had` of `had scored`, which leans on the time of another clause. Where writers
        have both `up` and `down`, each must follow a test.
        """
        tagger, words, word = self._tagger, self._tagger.words, setting.word
        if word in words("articles") | words("copulas") | words("empty_subjects"):
            return True
        is_tested = bool(verdict.limits or self._situations.of_order(setting).limits)
        if not is_tested and not setting.claimed and self._situations.is_opposed(setting):
            return False
        is_known = word in words("sizeless") and bool(self._situations.of_order(setting).limits)
        if self._situations.subjects(setting) < tuning.LEAST_SUBJECTS and not is_known:
            return False
        after = sentence[at + 1 : at + 3]
        is_perfect = word in words("auxiliaries") and "past" in tagger.features(word, "verb")
        is_perfect &= "participle" in tagger.features(word_at(sentence, at + 1), "verb")
        if is_perfect or (word in words("sizing") and any(map(is_figure, after))):
            return verdict.share >= tuning.MOSTLY
        is_quality = tagger.is_content(word) and bool(tagger.parts(word) & {"adjective", "adverb"})
        is_quality &= not tagger.verb(word) and word not in words("sizeless")
        if isinstance(sentence[at], Cue) or not is_quality:
            return True
        return verdict.tells or verdict.share >= tuning.SELDOM

    def closes(self, forms: Forms) -> bool:
        """Whether two subjects' texts have a sentence that ends in the same two forms."""
        return len(self._runs.get((*forms[-2:], EDGE), ())) >= tuning.LEAST_RECURRENCE

    def _is_particular(self, word: str, text: MarkedText) -> bool:
        """Whether a word is a name, or a part of one of the record's values."""
        facts, tagger = text.record.facts, self._tagger
        if not tagger.is_content(word) or any(
            tagger.is_named(word.lower(), f.attribute) for f in facts
        ):
            return False
        is_name = word.istitle() and len(word) > 1 and not tagger.is_unit(word)
        return is_name or any(word.lower() in fact.text.lower().split() for fact in facts)

    def _looks_back(self, sentence: Sentence, at: int) -> bool:
        """Whether a word leans on an earlier sentence, unless in a set phrase: `the same month`."""
        words, forms = self._tagger.words, forms_of(sentence[max(at - 1, 0) : at + 2], self._tagger)
        word = forms[at > 0]
        if word not in words("backward_words") - words("demonstratives") - words("possessives"):
            return False
        is_inside = len(forms) > 2 and all(map(str.isalpha, forms))
        least = max(tuning.FEW_WITNESSES, tuning.NEARLY_ALL * len(self._runs[word,]))
        return not (is_inside and len(self._runs[forms]) >= least)

    def is_plain(self, template: Template, use: Use) -> bool:
        """Whether a sentence says the facts that it claims, and nothing besides."""
        claims, conditions = self._candidates.claims, self._candidates.evidence.conditions
        opening = takewhile(lambda form: not printed(form), forms_of(template.parts, self._tagger))
        refused = self._refused[id(use.text), use.sentence]
        return use.is_literal and not (
            not self._plural.isdisjoint(opening)
            or (any(map(self._tagger.is_negator, template.words)) and not template.claims)
            or (not template.sources[2:] and conditions.is_disputed(template))
            or conditions.owners.unclaimed(template.words, dict(template.sources))
            or not all(claims.is_said(each, template) for each in template.claims)
            or any(self._lacks_negation(template, each.tag, use) for each in template.claims)
            or any(each <= {*template.sources} for each in refused)
            or self._candidates.evidence.confusions.word(template)
            or self._is_misread(template, use)
            or self._has_aside(template)
            or self._calls(template)
        )

    def _is_misread(self, template: Template, use: Use) -> bool:
        def tells(tag: str, rival: str) -> bool:
            return any(self.names(w, [tag]) and not self.names(w, [rival]) for w in template.words)

        forms = forms_of(template.parts[:-1], self._tagger)
        return self._readings.is_misread(forms, use.subject, self._rivals, tells)

    def _lacks_negation(self, template: Template, tag: str, use: Use) -> bool:
        """Whether the sentence names a flag that is off, and does not deny it."""
        facts, words = use.about.facts.get(tag, ()), template.words
        is_off = any(flag_of(each) is False for each in facts)
        parts = (part for word in words for part in word.lower().split("-"))
        is_named = any(self.names(word.lower().partition("-")[0], [tag]) for word in words)
        return is_off and is_named and not any(map(self._tagger.is_negator, parts))

    def is_elliptical(self, instance: Instance) -> bool:
        """Whether a rare sentence lacks a word that mostly names one of its numbers: `scored 2`."""
        if instance.whole_uses >= tuning.LEAST_SUBJECTS:
            return False
        forms = forms_of(instance.template.parts, self._tagger)
        return any(
            2 * count > own[""] and word not in ("", *self._named(slot.tag, forms))
            for slot in instance.template.slots
            for own in [self._naming[slot.tag]]
            for word, count in own.items()
        )

    def _named(self, tag: str, forms: Collection[str]) -> list[str]:
        """The words of a tag's name that are among the forms."""
        tagger = self._tagger
        own = filter(tagger.is_content, name_words(self._attributes.spelling[tag]))
        return [
            w
            for w in own
            if any(
                tagger.is_named(tagger.stem(f), tagger.stem(w))
                for f in filter(tagger.is_content, forms)
            )
        ]

    def _has_aside(self, template: Template) -> bool:
        """Whether a stretch between commas has words of its own and no fact: `take a coat`."""
        stretches = (list(each) for _, each in groupby(template.parts, lambda part: part == ","))
        return not template.claims and any(
            len(self.extras(template, each)) > 1 and not any(isinstance(p, Slot) for p in each)
            for each in stretches
        )

    def _calls(self, template: Template) -> bool:
        """Whether it says what the subject is in words that suit only some, or with no noun."""
        words, parts, are = self._tagger.words, template.parts, self._attributes.are
        closing = {",", ".", *words("function_words")}
        for at, (verb, article) in enumerate(pairwise(parts), 2):
            if verb in words("copulas") and article in words("indefinites") and not template.claims:
                phrase = [p for p in takewhile(lambda p: p not in closing, parts[at:]) if p != GLUE]
                slots = [each for each in phrase if isinstance(each, Slot)]
                if not slots and not all(map(self._tagger.is_idle, self.extras(template, phrase))):
                    return True
                # `is a Swedish` is a writer's slip, and phrases know which values are nouns.
                is_alone = len(slots) == len(phrase) == 1
                if is_alone and (len(template.sources) == 1 or are(slots[0].tag, ADJECTIVE)):
                    return True
        return False

    def extras(self, template: Template, parts: Sequence[Part]) -> set[str]:
        """The content words among these parts that name none of its attributes."""
        words = (each for each in parts if isinstance(each, str) and self._tagger.is_content(each))
        return {each for each in words if not self.names(each, dict(template.sources))}


def _threes(forms: Forms) -> Iterable[Forms]:
    padded = (EDGE, *forms, EDGE)
    return zip(padded, padded[1:], padded[2:], strict=False)
