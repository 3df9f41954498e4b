"""What French and Spanish share: a noun comes first in its phrase, and has one of two genders."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from igendsl.packs.features import NONE, PLURAL, TENSE, Features
from igendsl.packs.inflecting import LONGEST_VALUE, Inflecting, last_word
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NAME, NOUN, VERB, Reading
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place

_GENDERS = ("epicene", "feminine", "masculine")


class Romance(Inflecting):
    short_forms: Mapping[str, str]
    """The forms that joining makes, such as `bel`, each with the word that it makes it from."""

    def guess(self, written: str) -> Sequence[Reading]:
        if written in self.short_forms:
            return self.pack.lexicon.readings(self.short_forms[written])
        if " " in written:
            return self._with_participle(*written.split(" ", 1))
        if not (written.isalpha() and written.islower()):
            return ()
        found = (
            self.by_ending(written, ADJECTIVE, [ADJECTIVE]),
            self.by_ending(written, NOUN, _GENDERS),
        )
        return [each for each in found if each]

    def features_of(self, text: str) -> Features:
        return self.own(self.head(text)) or self._of_article(text)

    def name_features(self, name: str) -> Features:
        return self.own(self.head(name, is_name=True)) or self._of_article(name)

    def head(self, text: str, is_name: bool = False, is_asked: bool = False) -> Reading | None:
        """The listed name that the text is, or else the noun that gives it its gender.

        A capital makes a word a name, such as `Pierre` or `Tours`. It is still read as a noun if
        it heads names (`Musée Rodin`), or if a rule `is_asked` for the article of a noun.
        """
        if len(text) > LONGEST_VALUE or not text.strip():
            return None
        if name := self.reading(text, NAME):
            return name
        words, classes = text.split(), self.pack.word_class
        at = 0
        while at + 1 < len(words) and self._precedes_noun(words[at], words[at + 1]):
            at += 1
        word = words[at].rstrip(",;:")
        if word.islower():
            return self.noun(text) or self.noun(word)
        noun = self.noun(word.lower()) if word[1:].islower() else None
        if noun is None or (noun.lexeme.lemma in classes("name_heads") and len(words) > 1):
            return noun
        is_plain = all(each.islower() for each in words[1:]) and not is_name
        is_doubtful = word.lower() in classes("first_names") or (
            self.own(noun) >= PLURAL and len(words) == 1
        )
        is_listed = self.reading(word.lower(), NOUN) is not None
        return noun if is_plain and is_listed and (is_asked or not is_doubtful) else None

    def noun(self, word: str) -> Reading | None:
        """A lower-case noun, from the lexicon or by its ending."""
        listed = self.reading(word, NOUN)
        return listed or (self.by_ending(word, NOUN, _GENDERS) if word.isalpha() else None)

    def article(self, phrase: Phrase) -> str | None:
        if phrase.article not in (DEFINITE, INDEFINITE):
            return self.preposition(phrase)
        if self.is_mass(phrase):
            return self.partitive(phrase)
        return self.determiner(phrase, self.pack.articles[phrase.article])

    def partitive(self, phrase: Phrase) -> str | None:
        """What stands for the indefinite article before a noun that is not counted."""
        return ""

    def preposition(self, phrase: Phrase) -> str | None:
        """The preposition of a place filter, with the article that the place takes."""
        raise NotImplementedError

    def determiner(self, phrase: Phrase, lemma: str) -> str | None:
        """The article in the value's gender and number; none for a name that takes none."""
        text, stated = phrase.text, self.gender(phrase.features)
        if self.own_article(text) and phrase.article != INDEFINITE:
            return ""
        head = self.head(text, is_asked=phrase.article in (DEFINITE, INDEFINITE))
        is_name = head.lexeme.part == NAME if head else not text[:1].islower()
        if is_name and not stated and not (head and "article" in head.lexeme.marks):
            return None if phrase.article == INDEFINITE and not head else ""
        owner = self.gender(phrase.owner) if head else NONE
        features = self.pack.dimensions.over(phrase.features, self.own(head), owner)
        if self.gender(features):
            return self.word(lemma, DETERMINER, features)
        either = {self.word(lemma, DETERMINER, features | {each}) for each in _GENDERS[1:]}
        return either.pop() if head and len(either) == 1 else None

    def own_article(self, text: str) -> str:
        """The article that the text starts with, in lower case."""
        first = text.replace("’", "'").replace("'", "' ").partition(" ")[0].lower()
        return first if first in self.pack.word_class("articles") and first != text.lower() else ""

    def fit(self, phrase: Phrase, place: Place) -> None:
        """A mention gets the article that its name always has: `la France`, `el Museo del Oro`."""
        super().fit(phrase, place)
        before = last_word(place.before)
        if phrase.article or phrase.quoted or not place.is_mention or phrase.is_verbatim:
            return
        head = self.head(phrase.text, is_name=True)
        if head is None or "also_person" in head.lexeme.marks or phrase.text[:1].islower():
            return
        known = self.pack.word_class
        is_linked = before in known("prepositions") | known("coordinators")
        has_room = (is_linked and before not in known("before_bare_names")) or self.reading(
            before, VERB
        )
        if place.is_subject or has_room:
            phrase.article = DEFINITE

    def _with_participle(self, first: str, rest: str) -> Sequence[Reading]:
        """`est né` and `fue elegido` as one verb, in which the participle agrees too."""
        copula, last = self.reading(first, VERB), rest.rpartition(" ")[2]
        verbs = (copula, self.reading(rest.partition(" ")[0], VERB) if " " in rest else None)
        lemmas = {each.lexeme.lemma for each in verbs if each}
        if copula is None or lemmas.isdisjoint(self.pack.word_class("copular_verbs")):
            return ()
        participles = (each for each in self.pack.readings(last) if "participle" in each.features)
        agreeing = self.reading(last, ADJECTIVE) or next(participles, None)
        if agreeing is None or not self.pack.word_class("prepositions").isdisjoint(rest.split()):
            return ()
        forms, kind = {}, self.pack.dimensions.only(agreeing.features, TENSE)
        for cell, finite in copula.lexeme.forms.items():
            for gender in (frozenset({"masculine"}), frozenset({"feminine"})):
                agreed = self.pack.form(agreeing.lexeme, kind | gender | (cell & PLURAL))
                forms[self.with_features(cell, *gender)] = (
                    f"{finite} {rest.removesuffix(last)}{agreed}"
                )
        written = copula.features | self.gender(agreeing.features)
        return [Reading(replace(copula.lexeme, forms=forms), written)]

    def _precedes_noun(self, word: str, following: str) -> bool:
        adjective = self.reading(word.lower(), ADJECTIVE)
        lemma = adjective.lexeme.lemma if adjective else word.lower()
        is_only_adjective = adjective is not None and self.reading(word.lower(), NOUN) is None
        is_leading = is_only_adjective or lemma in self.pack.word_class("before_nouns")
        return is_leading and self.reading(following.lower(), NOUN) is not None

    def _of_article(self, text: str) -> Features:
        """`Les Misérables` is plural. `Le Pen` may be a woman, so the singular shows nothing."""
        article = self.own_article(text) if self.name(text) is None else ""
        if article and text[0].islower():
            rest = self.head(text[len(article) :].lstrip())
            return self.own(rest or self.reading(article, DETERMINER))
        features = self.own(self.reading(article, DETERMINER)) if article else NONE
        return features if features >= PLURAL else NONE
