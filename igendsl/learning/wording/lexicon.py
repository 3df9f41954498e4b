"""Word classes read off the training texts, with no tagger: verbs, participles, kinds of thing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from igendsl.learning.wording.attributes import Attributes, name_words, stem, subject_name
from igendsl.learning.wording.marks import POSSESSIVE, Mark, MarkedText, Sentence, Token
from igendsl.realizing.finishing import english

SINGULAR_COPULAS = frozenset({"is", "was"})
INDEFINITES = frozenset({"a", "an"})
FINITE_AUXILIARIES = english.AUXILIARIES - {"be", "been", "being"} | {"isn't", "doesn't", "include"}
PARTICIPLES = frozenset(
    "born built found given grown held known led made run set sold spoken written".split()  # noqa: SIM905
)
_BEFORE_NOUNS = (english.DETERMINERS - {"that"}) | english.PREPOSITIONS | {POSSESSIVE}


def is_content(token: object) -> bool:
    return isinstance(token, str) and token[:1].isalnum() and token not in english.CLOSED_CLASS


class Lexicon:
    """A word is a finite verb if it follows subjects more than it follows `be` or a determiner.

    `kinds` are the nouns that say what the corpus's subjects are, such as `trail`.
    """

    def __init__(self, texts: Sequence[MarkedText], attributes: Attributes) -> None:
        self.counts: Counter[str] = Counter()
        self.capitalised: Counter[str] = Counter()
        self._finite: Counter[tuple[str, str] | str] = Counter()
        self._other: Counter[tuple[str, str] | str] = Counter()
        self._attribute_stems = {
            stem(word) for name in attributes.spelling.values() for word in name_words(name)
        }
        self._attribute_words = {w for n in attributes.spelling.values() for w in name_words(n)}
        described: dict[str, set[str]] = defaultdict(set)
        subjects = set()
        for text in texts:
            subject = subject_name(text.pool.record.roots[0], text.pool)
            subjects.add(subject)
            for sentence in text.sentences:
                self._count(sentence)
                if (noun := self._described_as(sentence)) is not None:
                    described[noun].add(subject)
        self.subjects = len(subjects)
        self.kinds = {
            noun
            for noun, named in described.items()
            if len(named) >= max(3, 0.1 * len(subjects))
            and stem(noun) not in self._attribute_stems
            and not noun.endswith("ed")
            and not any(noun in attributes.values[name] for name in attributes.categorical)
        }

    def _count(self, sentence: Sentence) -> None:
        for place, word in enumerate(sentence):
            if not isinstance(word, str):
                continue
            self.counts[word.lower()] += 1
            self.capitalised[word.lower()] += not word.islower()
            if not place or word in english.CLOSED_CLASS or not _may_be_finite(word):
                continue
            before, after = sentence[place - 1], word_at(sentence, place + 1)
            if isinstance(before, Mark):
                if before.form == "pronoun" or (place == 1 and after not in FINITE_AUXILIARIES):
                    self._finite.update((word, (word, after)))
            elif before in ("which", "who") or (
                before == english.AND and _has_object(sentence, place)
            ):
                self._finite.update((word, (word, after)))
            elif before in english.AUXILIARIES or before in _BEFORE_NOUNS:
                self._other.update((word, (word, after)))

    def _described_as(self, sentence: Sentence) -> str | None:
        """The noun that ends `X is a ...`."""
        if len(sentence) < 4 or word_at(sentence, 1) not in SINGULAR_COPULAS:
            return None
        if not isinstance(sentence[0], Mark) or word_at(sentence, 2) not in INDEFINITES:
            return None
        end = 3
        while end < len(sentence) and (
            isinstance(sentence[end], Mark) or is_content(sentence[end])
        ):
            if end > 3 and word_at(sentence, end).endswith(("ed", "ing")):
                break
            end += 1
        noun = word_at(sentence, end - 1)
        return noun if end > 3 and noun.islower() and word_at(sentence, end) != english.OF else None

    def is_finite(self, sentence: Sequence[Token], place: int) -> bool:
        word = word_at(sentence, place)
        if not word:
            return False
        before = word_at(sentence, place - 1) if place else ""
        if before in english.ADVERBS and place > 1:
            before = word_at(sentence, place - 2)
        if before in english.AUXILIARIES or before == "to":
            return False
        if word in FINITE_AUXILIARIES:
            return True
        if before in _BEFORE_NOUNS or not _may_be_finite(word):
            return False
        pair = word, word_at(sentence, place + 1)
        if pair[1] in FINITE_AUXILIARIES or pair[1] == "by":
            return False
        if not word.endswith("s") and self._finite[pair] + self._other[pair] > 1:
            return self._finite[pair] > self._other[pair]
        return self._finite[word] > self._other[word]

    def is_past_verb(self, word: str) -> bool:
        is_past = word.endswith("ed") or word in english.IRREGULAR_PASTS
        return is_past and self._finite[word] > max(2, self._other[word])

    def is_participle(self, sentence: Sequence[Token], place: int) -> bool:
        """Whether a modifier such as `located in` or `serving` starts here."""
        word, after = word_at(sentence, place), word_at(sentence, place + 1)
        if word.endswith("ing"):
            root = word.removesuffix("ing")
            is_verb = any(self._finite[root + end] for end in ("s", "es", "ed"))
            return is_verb and word not in self._attribute_words and place + 1 < len(sentence)
        is_past = word in PARTICIPLES or word.endswith("ed")
        return is_past and after in english.PREPOSITIONS and not self.is_finite(sentence, place)


def word_at(sentence: Sequence[Token], place: int) -> str:
    token = sentence[place] if place < len(sentence) else ""
    return token if isinstance(token, str) else ""


def _has_object(sentence: Sentence, place: int) -> bool:
    """`and weighs 5 tons` has a verb, where `and prices of` has a noun."""
    following = sentence[place + 1 : place + 2]
    is_present = word_at(sentence, place).endswith("s")
    return is_present and any(isinstance(t, Mark) or t in english.ARTICLES for t in following)


def _may_be_finite(word: str) -> bool:
    return (
        word.isalpha()
        and word.islower()
        and (word.endswith(("s", "ed")) or word in english.IRREGULAR_PASTS)
    )
