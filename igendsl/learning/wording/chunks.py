"""The simple noun phrases of a sentence, found from word classes alone."""

from __future__ import annotations

import unicodedata

from igendsl.learning.wording.marks import GAP, POSSESSIVE, Cue, Mark, Sentence, word_at
from igendsl.learning.wording.tagging import Tagger


class Chunks:
    def __init__(self, sentence: Sentence, tagger: Tagger) -> None:
        self.sentence, self._tagger, self._words = sentence, tagger, tagger.words
        self._verbs = [at for at in range(len(sentence)) if tagger.is_finite(sentence, at)]

    def is_in(self, at: int, *classes: str) -> bool:
        word = word_at(self.sentence, at)
        return any(word in self._words(each) for each in classes)

    def says_fact(self, start: int, end: int) -> bool:
        """Whether some token says a fact, if only one that is not selected."""
        tokens = self.sentence[start:end]
        return any(
            t is GAP or isinstance(t, Cue) or (isinstance(t, Mark) and t.tags) for t in tokens
        )

    def is_verb(self, at: int) -> bool:
        return at in self._verbs

    def follows_subject(self, at: int) -> bool:
        """Whether a phrase here can describe the subject.

        It cannot after an adjective or another verb's object: `is good with`, `needs a home with`.
        """
        start = self.phrase_start(at)
        if self.is_in(start - 1, "copulas"):
            return self.is_in(start, "articles") or isinstance(self.sentence[at - 1], Mark)
        is_object = start < at and self.is_verb(start - 1) and self.is_in(start, "indefinites")
        is_particle = self.is_in(at - 1, "prepositions")
        return not is_particle and (not is_object or self.is_in(start - 1, "possession_verbs"))

    def phrase_end(self, start: int, whole: bool = True) -> int:
        """The end of the noun phrase that starts here. A `whole` one takes in any `of` phrase."""
        end = first = start + self.is_in(start, "determiners")
        while self._is_nominal(end):
            end += 1
        if end == first:
            return start
        if whole and self.is_in(end, "of_words") and (last := self.phrase_end(end + 1)) > end + 1:
            return last
        return end

    def phrase_start(self, end: int) -> int:
        """The start of the noun phrase that ends here, with what its `of` phrase belongs to."""
        start = end
        while self._is_nominal(start - 1):
            start -= 1
        if start == end:
            return end
        start -= self.is_in(start - 1, "articles", "demonstratives")
        if (
            self.is_in(start - 1, "of_words")
            and (first := self.phrase_start(start - 1)) < start - 1
        ):
            return first
        return start

    def _is_nominal(self, at: int) -> bool:
        if not 0 <= at < len(self.sentence):
            return False
        token = self.sentence[at]
        if isinstance(token, Mark) or token is GAP or token in ("-", "%", POSSESSIVE):
            return True
        if unicodedata.category(token[0])[0] == "S":
            return True
        is_verb = at in self._verbs or self._tagger.is_participle(self.sentence, at)
        return self._tagger.is_content(token) and not is_verb
