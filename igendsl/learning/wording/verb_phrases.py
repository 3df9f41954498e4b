"""Verb phrases about a graph's entities, in a language with no tagger, by where words stand.

A word that follows the subject's name in several texts opens a verb phrase. So `X liegt in A und
hat B Gäste` has two, which the prelude can use apart, or join to others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.learning import tuning
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.cutting import VP, Piece
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence, Token, is_joined, word_at
from igendsl.learning.wording.tagging import Tagger


class VerbPhrases:
    """Knows the words that follow a subject, and how the phrases that each opens may end."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._tagger = tagger
        self._joints = {",", *filter(None, [tagger.pack.conjunctions.get("and")])}
        named = [
            sentence
            for text in (() if tagger.can_cut else texts)
            for sentence in text.sentences
            if _named(sentence) is not None
        ]
        self._verbs = verbs_after_names(() if tagger.can_cut else texts, tagger)
        self._whole = {
            _edges(sentence[start:end])
            for sentence in named
            for start, end in self._runs(sentence)
            if end == len(sentence)
        }

    def pieces(self, sentence: Sentence) -> Iterator[Piece]:
        """A phrase that no other one follows must end as some sentence does that has its verb."""
        subject = _named(sentence)
        runs = list(self._runs(sentence)) if subject else []
        for start, end in runs:
            is_whole = end == len(sentence) or end < runs[-1][0]
            if subject and (is_whole or _edges(sentence[start:end]) in self._whole):
                yield Piece(VP, sentence[start:end], (subject,), start)

    def _runs(self, sentence: Sentence) -> Iterator[tuple[int, int]]:
        """The start and end of each phrase after the subject, until one opens with no verb."""
        start = 1
        while self._is_verb(sentence, start):
            end = start + 1
            while end < len(sentence) and not self._is_break(sentence, end):
                end += 1
            yield start, end
            start = end
            while word_at(sentence, start) in self._joints:
                start += 1

    def leans_back(self, sentence: Sentence) -> bool:
        """Whether it opens with a pronoun for an entity, which another's gender may not suit."""
        word, words = word_at(sentence, 0), self._tagger.words
        return not self._tagger.can_cut and word in words("subject_pronouns") | words("possessives")

    def _is_break(self, sentence: Sentence, at: int) -> bool:
        """Any joint ends a phrase, as what follows may be a clause about something else.

        A phrase after `and` that opens with a preposition shares the verb: `wurde A und von B`.
        """
        word, after = word_at(sentence, at), word_at(sentence, at + 1)
        return word == "," or (
            word in self._joints and after not in self._tagger.words("prepositions")
        )

    def _is_verb(self, sentence: Sentence, at: int) -> bool:
        """Whether a verb in the singular stands here."""
        word = word_at(sentence, at)
        verb = self._tagger.lexeme(word, "verb")
        if verb and (verb.lemma == word or "plural" in self._tagger.features(word, "verb")):
            return False
        return word in self._verbs or (word.islower() and self._tagger.pack.is_finite_verb(word))


def verbs_after_names(texts: Sequence[MarkedText], tagger: Tagger) -> set[str]:
    """The words that follow a name which opens a sentence, in the texts of several subjects."""
    words = tagger.words
    small = words("function_words") - words("auxiliaries") - words("pronouns")
    openers: dict[str, set[Subject]] = defaultdict(set)
    for text in texts:
        for sentence in filter(_named, text.sentences):
            word = word_at(sentence, 1)
            if word.islower() and word not in small and not is_joined(sentence[1]):
                openers[word].add(text.subject)
    return {word for word, held in openers.items() if len(held) >= tuning.LEAST_RECURRENCE}


def _named(sentence: Sentence) -> Frame | None:
    return sentence[0].entity if isinstance(sentence[0], Mark) else None


def _edges(phrase: Sequence[Token]) -> tuple[Token, object]:
    """The verb, and the last word or the tags of the last value."""
    last = phrase[-1]
    return phrase[0], last if isinstance(last, str) else frozenset(tag.name for tag in last.tags)
