"""What the hooks of German, French and Spanish share: look-ups, endings and compound tenses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from igendsl.packs import hooks
from igendsl.packs.features import GENDER, NONE, NUMBER, SINGULAR, TENSE, Features
from igendsl.packs.lexicon import NAME, NOUN, VERB, Lexeme, Reading
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place

LONGEST_VALUE = 200
"""Characters in a value whose words are looked up."""
_SHORTEST_STEM = 2
_AUXILIARY_TENSES = {"perfect": "present", "pluperfect": "past"}


class Inflecting(hooks.Hooks):
    """A subclass says where a value's head noun is."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.invented = lru_cache(maxsize=4096)(self._invented)

    def kinds(self) -> Mapping[str, Callable[[str], bool]]:
        return {"singular_noun": self.is_singular_noun}

    def person(self, text: str, place: Place) -> Features | None:
        """A listed name is a place's or an institution's."""
        name = self.name(text)
        is_thing = name is not None and "also_person" not in name.marks
        return None if is_thing else super().person(text, place)

    def fit(self, phrase: Phrase, place: Place) -> None:
        """A preposition that may join its article is said again for each item of a list.

        A name whose article a rule asks for has the gender of a noun that opens it.
        """
        if place.is_mention and phrase.article == DEFINITE and not self.gender(phrase.features):
            phrase.features |= self._of_first_noun(phrase.text)
        before = last_word(place.before)
        is_repeated = place.is_later and before in self.pack.word_class("repeated_prepositions")
        if is_repeated and phrase.article == DEFINITE:
            phrase.lead = before

    def reading(self, word: str, part: str) -> Reading | None:
        """The word's first reading in the lexicon as this part of speech."""
        readings = self.pack.lexicon.readings(word.replace("’", "'"))
        return next((each for each in readings if each.lexeme.part == part), None)

    def name(self, text: str) -> Lexeme | None:
        """The lexicon's entry for a whole name."""
        reading = self.reading(text, NAME) if len(text) <= LONGEST_VALUE else None
        return reading and reading.lexeme

    def word(self, lemma: str, part: str, features: Features) -> str:
        """A form of one of the pack's own words."""
        lexeme = next(each for each in self.pack.lexicon.lexemes(lemma) if each.part == part)
        return self.pack.form(lexeme, features)

    def own(self, reading: Reading | None) -> Features:
        """The gender and number of a noun or a name as it is written."""
        if reading is None:
            return NONE
        dimensions = self.pack.dimensions
        known = dimensions.over(reading.features, reading.lexeme.features, SINGULAR)
        return dimensions.only(known, GENDER, NUMBER)

    def gender(self, features: Features) -> Features:
        return self.pack.dimensions.only(features, GENDER)

    def with_features(self, features: Features, *names: str) -> Features:
        """The features with these in place of any of their dimensions."""
        return self.pack.dimensions.over(frozenset(names), features)

    def by_ending(self, written: str, part: str, kinds: Iterable[str]) -> Reading | None:
        """A regular word whose lemma has an ending in one of the classes `KIND_endings`.

        A kind that is a gender becomes the word's.
        """
        paradigm = self.pack.lexicon.morphology.paradigms[part]
        for lemma in dict.fromkeys((written, *sorted(paradigm.sources(written), key=len))):
            for kind in kinds:
                endings = tuple(self.pack.word_class(f"{kind}_endings"))
                if lemma[_SHORTEST_STEM:].endswith(endings):
                    gender = (kind,) if kind in self.pack.dimensions.dimension else ()
                    if found := as_form_of(self.invented(lemma, part, *gender), written):
                        return found
        return None

    def compound(
        self, verb: Lexeme, features: Features, auxiliary: str, agrees: bool
    ) -> str | None:
        """The perfect or the pluperfect; None for another tense."""
        (tense,) = self.pack.dimensions.only(features, TENSE)
        if tense not in _AUXILIARY_TENSES:
            return None
        finite = self.word(auxiliary, VERB, self.with_features(features, self.simple(tense)))
        participle = self.with_features(features if agrees else NONE, "participle")
        return f"{finite} {self.pack.form(verb, participle)}"

    def simple(self, tense: str) -> str:
        """The tense that the auxiliary of a compound tense is in."""
        return _AUXILIARY_TENSES.get(tense, "present")

    def is_singular_noun(self, attribute: str) -> bool:
        """Whether an attribute's words, in lower case, are a noun whose gender is known."""
        features = self.features_of(attribute)
        return features >= SINGULAR and bool(self.gender(features))

    def opening_noun(self, word: str) -> Reading | None:
        """The capitalised word as a common noun, if it is one."""
        return self.reading(word.lower(), NOUN)

    def is_mass(self, phrase: Phrase) -> bool:
        """Whether `a` is asked of a lone noun that is not counted, such as that for milk."""
        return phrase.article == INDEFINITE and phrase.text.lower() in self.pack.word_class("mass")

    def _of_first_noun(self, name: str) -> Features:
        first, _, rest = name.partition(" ")
        is_known = self.name(name) is not None or bool(self.gender(self.name_features(name)))
        if not rest or is_known or first.lower() in self.pack.word_class("first_names"):
            return NONE
        own = self.own(self.opening_noun(first))
        return self.gender(own) if own >= SINGULAR else NONE

    def _invented(self, lemma: str, *labels: str) -> Lexeme:
        return self.pack.lexicon.morphology.lexeme(lemma, [(labels, None)])


def as_form_of(lexeme: Lexeme, written: str) -> Reading | None:
    """The reading of the written word as a form of the lexeme, if it is one."""
    cell = next((cell for cell, form in lexeme.forms.items() if form == written), None)
    return None if cell is None else Reading(lexeme, cell)


def last_word(words: str) -> str:
    return words.rpartition(" ")[2].lower()
