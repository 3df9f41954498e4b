"""The words by which texts speak of a flat record's subject, in a language with no tagger."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from igendsl.learning import tuning
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.marks import Mark, MarkedText, Token, word_at
from igendsl.learning.wording.segments import Segment, attributes_in, is_third_singular, unelided
from igendsl.learning.wording.tagging import Tagger

QUOTES = frozenset('"„“”«»‚‘‹›')


class SubjectWords:
    """Knows the nouns for the subject, and the verbs that are said of it.

    A noun is the subject's if its clauses are about various attributes, as those of `l'hôtel` are
    and those of `la gare` are not; or if they are often those that follow the name.
    `descriptions` counts such nouns with their articles.
    """

    def __init__(self, segments: Sequence[tuple[MarkedText, Segment]], tagger: Tagger) -> None:
        self._tagger = tagger
        clauses = [(text, each) for text, each in segments if each.has_verb]
        holders: dict[str, set[Subject]] = defaultdict(set)
        told: dict[str, Counter[str]] = defaultdict(Counter)
        self._nouns: set[str] = set()
        after_names = {_shape(each) for _, each in clauses if self.is_subject(each.subject)}
        alike: Counter[str] = Counter()
        for text, each in clauses:
            if (noun := self._noun(each.subject)) and (said := attributes_in(each.tokens)):
                holders[noun].add(text.subject)
                told[noun].update(("", *said))
                alike[noun] += _shape(each) in after_names
        self._nouns = {
            noun
            for noun, counts in told.items()
            if len(holders[noun]) >= tuning.LEAST_SUBJECTS
            if max(n for name, n in counts.items() if name) < tuning.NEARLY_ALL * counts[""]
            or alike[noun] >= max(tuning.LEAST_SUBJECTS, tuning.SOMETIMES * counts[""])
        }
        agents = Counter(
            name
            for _, each in clauses
            if len(each.subject) == 1 and is_third_singular(each, tagger)
            for name in attributes_in(each.subject)
        )
        self._agents = {name for name, count in agents.items() if count >= tuning.LEAST_SUBJECTS}
        own = [e for _, e in clauses if self.is_subject(e.subject) and not self.is_inverted(e)]
        self.verbs = {self._verb(each) for each in own}
        self.descriptions = Counter(
            " ".join(map(str, each.subject))
            for each in own
            if self._noun(each.subject) and all(type(word) is str for word in each.subject)
            if len(each.subject) == 2 - ("'" in word_at(each.subject, 0))
        )

    def is_subject(self, tokens: Sequence[Token]) -> bool:
        """Whether the words open with the subject's name, or with a description of it."""
        tokens = [each for each in tokens if each not in QUOTES]
        words, first = self._tagger.words, word_at(tokens, 0)
        noun = self._noun(tokens)
        start = first in words("articles") | words("pointing_words")
        if any(isinstance(each, Mark) and each.entity for each in tokens[start : start + 1]):
            return True
        is_before_name = any(isinstance(each, Mark) and each.entity for each in tokens[2:3])
        is_valued = any(isinstance(each, Mark) for each in tokens[1:2])
        is_apposed = bool(noun) and is_before_name and "'" not in first
        return noun in self._nouns or is_apposed or (first in words("pointing_words") and is_valued)

    def is_inverted(self, segment: Segment) -> bool:
        """Whether the verb's subject follows it, so that the words before it are its object.

        That is a pronoun, or a value that is a subject elsewhere: `Yoga bietet Ada an`.
        """
        words, after = self._tagger.words, segment.tokens[segment.verb + 1 : segment.verb + 2]
        is_pronoun = word_at(after, 0).lower() in words("subject_pronouns")
        return bool(words("verb_second") and (is_pronoun or self._agents & attributes_in(after)))

    def is_pronoun(self, segment: Segment) -> bool:
        """Whether its subject is a pronoun with a gender, which `il faut` has not."""
        subject, personal = segment.subject, self._tagger.pack.pronouns.personal.values()
        is_personal = len(subject) == 1 and subject[0] in personal
        is_singular = is_third_singular(segment, self._tagger)
        return is_personal and is_singular and not self._is_impersonal(segment)

    def has_own_verb(self, segment: Segment) -> bool:
        """Whether the verb is one that follows the subject's name or description somewhere."""
        return self._verb(segment) in self.verbs and not self._is_impersonal(segment)

    def _is_impersonal(self, segment: Segment) -> bool:
        return segment.head.replace(" ", "_") in self._tagger.words("impersonal_verbs")

    def _verb(self, segment: Segment) -> str:
        return unelided(word_at(segment.tokens, segment.verb))

    def _noun(self, tokens: Sequence[Token]) -> str:
        """The word after an opening definite article or demonstrative."""
        tagger, first = self._tagger, word_at(tokens, 0)
        noun = unelided(first) if "'" in first else word_at(tokens, 1)
        article = tagger.pack.joining.plain.get(first.removesuffix(noun), first)
        lexeme = tagger.lexeme(article, "determiner")
        is_definite = lexeme is not None and lexeme.lemma == tagger.pack.articles.get("definite")
        is_open = is_definite or article in tagger.words("pointing_words")
        return noun if is_open and tagger.is_content(noun) else ""


def _shape(segment: Segment) -> tuple[object, ...]:
    """The verb phrase, with the attribute for each value."""
    phrase = segment.tokens[segment.predicate :]
    return tuple(e if isinstance(e, str) else frozenset(attributes_in([e])) for e in phrase)
