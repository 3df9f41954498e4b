"""The records that a sentence's words suit, and how much they ask the reader to take on trust."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import log2

from igendsl.learning import tuning
from igendsl.learning.wording.marks import (
    Cue,
    Sentence,
    word_at,
)
from igendsl.learning.wording.sentences.forms import Forms, forms_of, printed, tags_in
from igendsl.learning.wording.sentences.situations import (
    Limits,
    Setting,
    Situations,
    Verdict,
    within,
)
from igendsl.learning.wording.sentences.vetting import Vetting
from igendsl.learning.wording.tagging import Tagger


class Weighing:
    def __init__(self, situations: Situations, vetting: Vetting, tagger: Tagger) -> None:
        self._situations, self._vetting, self._tagger = situations, vetting, tagger

    def weighed(self, sentence: Sentence, settings: Mapping[int, Setting]) -> tuple[Limits, float]:
        """The limits of these words, and the bits of doubt that are left within them."""
        situations, tagger, tags = self._situations, self._tagger, tags_in(sentence)
        splits = situations.splits.all
        words = {at: situations.of_word(s) for at, s in settings.items() if s.word[0].isalpha()}
        # A cue's value is claimed, which is its limit.
        verdicts = [v for at, v in words.items() if not isinstance(sentence[at], Cue)]
        verdicts += map(situations.of_order, settings.values())
        forms = forms_of(sentence, tagger)
        verdicts += (each for at in words for each in self.leads(forms[at : at + 2]))
        content = {at: each for at, each in words.items() if tagger.is_content(sentence[at])}
        doubt = sum(
            -log2(v.share) * self._weight(sentence, at, settings[at]) for at, v in content.items()
        )
        doubt += tuning.A_RISK * max((each.risk for each in verdicts), default=0)
        told = (splits[n] for each in content.values() if each.tells for n in each.limits)
        # A word for an unprinted field is the likeliest to be misjudged, and earns nothing.
        doubt -= tuning.A_TELLING * any(e.kind == "relation" and e.tags <= tags for e in told)
        limits = within(*(each.limits for each in verdicts))
        if self._is_label(settings):
            limits = {n: seen for n, seen in limits.items() if splits[n].kind == "tense"}
        return limits, doubt

    def _is_label(self, settings: Mapping[int, Setting]) -> bool:
        """Whether the words only name one fact, and so are true of any value: `the index is 7`."""
        words, tags = (
            self._tagger.words,
            frozenset[str]().union(*(s.near for s in settings.values())),
        )
        own = {each.word for each in settings.values()} - words("articles") - words("of_words")
        names = own - words("singular_copulas")
        is_plain = len(tags) == 1 and not any(each.claimed for each in settings.values())
        return is_plain and names < own and all(self._vetting.names(each, tags) for each in names)

    def _weight(self, sentence: Sentence, at: int, setting: Setting) -> float:
        """How much a word may add to the facts: nothing if it names one, and most if a noun."""
        tagger, word = self._tagger, setting.word
        if self._vetting.names(word, setting.tags):
            return 0
        is_noun = not tagger.verb(word) or word_at(sentence, at - 1) in tagger.words("determiners")
        is_light = not is_noun or tagger.is_unit(word) or tagger.is_idle(word)
        return tuning.A_VERB if is_light else tuning.A_NOUN

    def leads(self, forms: Forms) -> Iterator[Verdict]:
        """The verdict on each preposition that stands just before a value."""
        for word, value in pairwise(forms):
            if word in self._tagger.words("prepositions") and printed(value):
                yield self._situations.of_lead(word, value)
