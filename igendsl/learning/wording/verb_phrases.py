"""Verb phrases in a language whose sentences are not cut, found by where words stand.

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
            (text.subject, sentence)
            for text in (() if tagger.can_cut else texts)
            for sentence in text.sentences
            if _named(sentence) is not None
        ]
        openers: dict[str, set[Subject]] = defaultdict(set)
        for subject, sentence in named:
            if self._may_be_verb(sentence, 1):
                openers[word_at(sentence, 1)].add(subject)
        self._verbs = {w for w, held in openers.items() if len(held) >= tuning.LEAST_RECURRENCE}
        self._whole = {
            _edges(sentence[start:end])
            for _, sentence in named
            for start, end in self._runs(sentence, False)
            if end == len(sentence)
        }

    def pieces(self, sentence: Sentence, root: Frame | None) -> Iterator[Piece]:
        """`root` is the subject of a flat record, for which a pronoun can only stand.

        A phrase that no other one follows must end as some sentence does that has its verb.
        """
        is_pronoun = word_at(sentence, 0) in self._tagger.words("subject_pronouns")
        subject = _named(sentence) or (root if is_pronoun else None)
        runs = list(self._runs(sentence, is_pronoun)) if subject else []
        for start, end in runs:
            is_whole = end == len(sentence) or end < runs[-1][0]
            if subject and (is_whole or _edges(sentence[start:end]) in self._whole):
                yield Piece(VP, sentence[start:end], (subject,), start)

    def _runs(self, sentence: Sentence, after_pronoun: bool) -> Iterator[tuple[int, int]]:
        """The start and end of each phrase after the subject, until one opens with no verb."""
        start = 1
        while self._is_verb(sentence, start, after_pronoun and start == 1):
            end = start + 1
            while end < len(sentence) and not self._is_break(sentence, end):
                end += 1
            yield start, end
            start = end
            while word_at(sentence, start) in self._joints:
                start += 1

    def leans_back(self, sentence: Sentence, root: Frame | None) -> bool:
        """Whether it opens with a pronoun for an entity, which another's gender may not suit."""
        word, words = word_at(sentence, 0), self._tagger.words
        if self._tagger.can_cut or word not in words("subject_pronouns") | words("possessives"):
            return False
        return root is None or any(self.pieces(sentence, root))

    def _is_break(self, sentence: Sentence, at: int) -> bool:
        """Any joint ends a phrase, as what follows may be a clause about something else.

        A phrase after `and` that opens with a preposition shares the verb: `wurde A und von B`.
        """
        word, after = word_at(sentence, at), word_at(sentence, at + 1)
        return word == "," or (
            word in self._joints and after not in self._tagger.words("prepositions")
        )

    def _is_verb(self, sentence: Sentence, at: int, must_be_known: bool) -> bool:
        """A verb in the singular. After a pronoun it must be known: `es gibt` is about nobody."""
        word = word_at(sentence, at)
        verb = self._tagger.lexeme(word, "verb")
        if verb and (verb.lemma == word or "plural" in self._tagger.features(word, "verb")):
            return False
        return word in self._verbs or (
            not must_be_known and word.islower() and self._tagger.pack.is_finite_verb(word)
        )

    def _may_be_verb(self, sentence: Sentence, at: int) -> bool:
        word, words = word_at(sentence, at), self._tagger.words
        is_small = word in words("function_words") - words("auxiliaries") - words("pronouns")
        return word.islower() and not is_small and not is_joined(sentence[at])


def _named(sentence: Sentence) -> Frame | None:
    return sentence[0].entity if isinstance(sentence[0], Mark) else None


def _edges(phrase: Sequence[Token]) -> tuple[Token, object]:
    """The verb, and the last word or the tags of the last value."""
    last = phrase[-1]
    return phrase[0], last if isinstance(last, str) else frozenset(tag.name for tag in last.tags)
