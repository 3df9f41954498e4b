"""The classes of words: from the pack, and where that leaves doubt, from how the texts use them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from igendsl.learning import tuning
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.marks import (
    POSSESSIVE,
    Cue,
    Joined,
    Mark,
    MarkedText,
    Token,
    is_joined,
    word_at,
)
from igendsl.packs import Pack
from igendsl.packs.lexicon import Lexeme

Tokens = Sequence[Token]
_STEM = 4


class Tagger:
    """A word is a finite verb if it can be one, and follows subjects more than determiners.

    `kinds` are the nouns that say what the corpus's subjects are, such as `trail`. A pack whose
    classes lack `cut_at` has sentences that are not cut.
    """

    def __init__(self, texts: Sequence[MarkedText], pack: Pack) -> None:
        self.pack, self.words = pack, pack.word_class
        self.can_cut = bool(self.words("cut_at"))
        self.parts, self.stem = cache(self._parts), cache(self._stem)
        self._may_be_finite = cache(lambda word: word.islower() and pack.is_finite_verb(word))
        self._finite_auxiliaries = self.words("auxiliaries") - self.words("bare_auxiliaries")
        self._before_nouns = self.words("determiners") - self.words("linkers") | {POSSESSIVE}
        self._before_nouns |= self.words("prepositions")
        self._finite: Counter[tuple[str, str] | str] = Counter()
        self._other: Counter[tuple[str, str] | str] = Counter()
        self._bare: Counter[str] = Counter()
        self._valued: Counter[str] = Counter()
        described: dict[str, set[int]] = defaultdict(set)
        hyphenated: dict[str, set[int]] = defaultdict(set)
        for text in texts if self.can_cut else ():
            for sentence in text.sentences:
                self._count(sentence)
                described[self.described_as(sentence)].add(text.subject)
                self._bare.update(
                    t for t in sentence if isinstance(t, str) and not isinstance(t, Cue)
                )
                for word in (t for t in sentence if isinstance(t, str) and "-" in t):
                    hyphenated[word.rpartition("-")[2]].add(text.subject)
                for joint, last in pairwise(sentence):
                    if joint == "-" and isinstance(last, Joined | Cue) and is_joined(last):
                        hyphenated[last].add(text.subject)
                self._valued.update(t.surface for t in sentence if isinstance(t, Mark))
        known = set[int]().union(*(held for noun, held in described.items() if noun))
        least = max(tuning.LEAST_SUBJECTS, tuning.SOMETIMES * len(known))
        self.kinds = {noun for noun, held in described.items() if noun and len(held) >= least}
        self._closing = {w for w, held in hyphenated.items() if len(held) >= tuning.LEAST_SUBJECTS}

    def _parts(self, word: str) -> frozenset[str]:
        return frozenset(each.lexeme.part for each in self.pack.lexicon.readings(word))

    def lexeme(self, word: str, part: str) -> Lexeme | None:
        """The word's lexeme as this part of speech. Of two, the one that it is a form of."""
        found = [
            each.lexeme for each in self.pack.lexicon.readings(word) if each.lexeme.part == part
        ]
        return min(found, key=lambda each: each.lemma == word, default=None)

    def verb(self, word: str) -> Lexeme | None:
        """The verb that the word is a form of, its progressive too."""
        endings = (each for each in self.words("progressive_endings") if word.endswith(each))
        stems = (word.removesuffix(each) + rest for each in endings for rest in ("e", ""))
        return next(filter(None, (self.lexeme(each, "verb") for each in (word, *stems))), None)

    def features(self, word: str, part: str) -> frozenset[str]:
        readings = (each for each in self.pack.lexicon.readings(word) if each.lexeme.part == part)
        return frozenset(feature for each in readings for feature in each.features)

    def is_content(self, token: object) -> bool:
        is_word = isinstance(token, str) and token[:1].isalnum()
        return is_word and token not in self.words("function_words")

    def is_idle(self, word: str) -> bool:
        """Whether the word says what all the subjects are, and is hardly ever a record's value."""
        return word in self.kinds and self._valued[word] <= tuning.SELDOM * self._bare[word]

    @staticmethod
    def is_named(word: str, name: str) -> bool:
        """Whether the word is akin to one of a name or value, which may be run together."""
        own, stem = name_words(name), word[: max(_STEM, len(word) - 3)]
        return word in own or (len(word) >= _STEM and any(stem in each for each in own))

    def is_thing(self, word: str) -> bool:
        """Whether the word can be a noun or an adjective, or is unknown."""
        parts = self.parts(word)
        return not parts or not parts.isdisjoint(("noun", "adjective"))

    def is_singular(self, token: object) -> bool:
        """Whether the token is a noun in the singular."""
        noun = self.lexeme(token, "noun") if isinstance(token, str) else None
        return noun is not None and noun.lemma == token

    def is_compound(self, first: object, second: str) -> bool:
        """Whether a value or word takes a hyphen before a noun with the second: `high-priced`."""
        is_open = not isinstance(first, str) or (self.is_content(first) and bool(self.parts(first)))
        is_quality = "adjective" in self.parts(second) or "past" in self.features(second, "verb")
        return is_open and is_quality and second in self._closing

    def is_of_kind(self, text: str, kind: str) -> bool:
        """Whether the pack has this kind of value, and the text is of it."""
        test = self.pack.hooks.kinds().get(kind)
        return test is not None and test(text)

    def narrows(self, word: str, names: Iterable[str]) -> bool:
        """Whether the word guesses more of a relation than these attributes' names tell."""
        is_wed = any(self.is_named(each, name) for each in self.words("wedded") for name in names)
        return word in self.words("narrowing_words") and not (
            is_wed and word in self.words("wedding")
        )

    def is_unit(self, word: str) -> bool:
        return word.isalpha() and self.is_of_kind(f"2 {word}", "quantity")

    def is_bound(self, tokens: Tokens, place: int) -> bool:
        """Whether what stands before a preposition needs it: `two miles from`, `has won since`."""
        if word_at(tokens, place) in self.words("dating_perfects"):
            return any(word_at(tokens, at) in self.words("perfects") for at in range(place))
        is_origin = word_at(tokens, place) in self.words("measured_from")
        return is_origin and self.is_unit(word_at(tokens, place - 1))

    def is_negator(self, word: str) -> bool:
        return word.lower() in self.words("negators") or word in self.words("negated_auxiliaries")

    def _count(self, sentence: Tokens) -> None:
        for place, word in enumerate(sentence):
            if not (place and isinstance(word, str) and self.is_content(word)):
                continue
            before, after = sentence[place - 1], word_at(sentence, place + 1)
            if self._is_past_after_noun(sentence, place):
                counts: Counter[tuple[str, str] | str] | None = self._finite
            elif isinstance(before, Mark):
                is_subject = place == 1 and after not in self._finite_auxiliaries
                counts = self._finite if before.form == "pronoun" or is_subject else None
            elif before in self.words("relatives"):
                counts = self._finite
            elif before in self.words("coordinators"):
                has_object = after in self.words("articles") or _is_mark(sentence, place + 1)
                counts = (
                    self._finite
                    if has_object and "present" in self.features(word, "verb")
                    else None
                )
            else:
                is_other = before in self.words("auxiliaries") or before in self._before_nouns
                counts = self._other if is_other else None
            if counts is not None:
                counts.update((word, (word, after)))

    def _is_past_after_noun(self, sentence: Tokens, place: int) -> bool:
        """As in `sales fell`, which is no participle, or `sales climbed 4%`."""
        before, word = sentence[place - 1], word_at(sentence, place)
        verb = self.lexeme(word, "verb") if "past" in self.features(word, "verb") else None
        if verb is None or not (isinstance(before, Mark) or self.is_content(before)):
            return False
        after = sentence[place + 1] if sentence[place + 1 :] else ""
        has_figure = isinstance(after, Mark) and after.surface[:1].isdigit() and not after.is_time
        return has_figure or self.pack.form(verb, frozenset({"participle"})) != word

    def described_as(self, sentence: Tokens) -> str:
        """The noun that ends `X is a ...`."""
        sentence = sentence[word_at(sentence, 0) in self.words("articles") :]
        if not (_is_mark(sentence, 0) and self.describes(sentence[1:3])):
            return ""
        end = 3
        while _is_mark(sentence, end) or self.is_content(word_at(sentence, end)):
            if end > 3 and self.is_participle(sentence, end):
                break
            end += 1
        last = sentence[end - 1]
        noun = last.surface if isinstance(last, Mark) else str(last)
        is_head = end > 3 and word_at(sentence, end) not in self.words("partitives")
        return noun if is_head and "noun" in self.parts(noun) else ""

    def describes(self, tokens: Tokens) -> bool:
        """Whether the tokens open as `is a` does."""
        is_copula = word_at(tokens, 0) in self.words("singular_copulas")
        return is_copula and word_at(tokens, 1) in self.words("indefinites")

    def opens_object(self, token: object) -> bool:
        """Whether the token is a value, an article or a noun, and no participle."""
        if not isinstance(token, str) or token in self.words("articles"):
            return True
        is_past = not self.features(token, "verb").isdisjoint(("past", "participle"))
        return self.can_cut and self.is_content(token) and self.is_thing(token) and not is_past

    def _stem(self, word: str) -> str:
        """The word as it is counted: in lower case, and a noun in the singular."""
        noun = self.lexeme(form := word_form(word), "noun")
        return noun.lemma if noun and self.can_cut else form

    def is_finite(self, sentence: Tokens, place: int) -> bool:
        word, before = word_at(sentence, place), word_at(sentence, place - 1)
        if before in self.words("adverbs") or self.is_negator(before):
            before = word_at(sentence, place - 2)
        if not word or before in self.words("auxiliaries") or before in self.words("infinitive"):
            return False
        if word in self._finite_auxiliaries or word in self.words("negated_auxiliaries"):
            return True
        if before in self._before_nouns or not self._may_be_finite(word):
            return False
        pair = word, word_at(sentence, place + 1)
        if pair[1] in self._finite_auxiliaries or pair[1] in self.words("agentive"):
            return False
        if "past" in self.features(word, "verb") and self._finite[pair] + self._other[pair] > 1:
            return self._finite[pair] > self._other[pair]
        return self._finite[word] > self._other[word]

    def is_participle(self, sentence: Tokens, place: int) -> bool:
        """Whether a modifier such as `located in` or `serving` starts here."""
        word, after = word_at(sentence, place), word_at(sentence, place + 1)
        if word.endswith(tuple(self.words("progressive_endings"))) and place + 1 < len(sentence):
            forms = verb.forms.values() if (verb := self.verb(word)) else ()
            is_verb = any(self._finite[form] > 1 for form in forms)
            others = self._other[word] - self._other[word, after]
            return is_verb and others < 3 * self._finite.total()
        is_past = word in self.words("participles") or bool(
            self.features(word, "verb") & {"past", "participle"}
        )
        return (
            is_past and after in self.words("prepositions") and not self.is_finite(sentence, place)
        )


def _is_mark(sentence: Tokens, place: int) -> bool:
    return place < len(sentence) and isinstance(sentence[place], Mark)
