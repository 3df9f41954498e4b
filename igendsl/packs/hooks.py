"""What a built-in pack may do in Python. These defaults need nothing but the pack's data.

A pack's `hooks.py` has a subclass that is also called `Hooks`. A project's pack runs no code of
its own: it has the hooks of the pack that it extends.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from igendsl.packs.features import GENDER, NONE, NUMBER, SINGULAR, Features
from igendsl.packs.lexicon import NAME, NOUN, Lexeme, Reading
from igendsl.packs.phrases import Demand, Phrase, Place
from igendsl.text.tokens import words

if TYPE_CHECKING:
    from igendsl.packs.pack import Pack

_PEOPLE = {"women": frozenset({"feminine"}), "men": frozenset({"masculine"}), "people": NONE}
_UNSAID = frozenset({"unsaid"})


@dataclass(frozen=True, slots=True)
class PlacedKind:
    """A kind of value whose `test` also takes the attribute, where a value has one."""

    test: Callable[[str, str], bool]

    def __call__(self, text: str) -> bool:
        return self.test(text, "")


class Hooks:
    """Every result must depend on the arguments alone, since callers remember them."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._by_attribute = lru_cache(maxsize=4096)(self._person_by_attribute)
        self.reads_names = bool(pack.lexicon.lists or pack.lexicon.added)

    def kinds(self) -> Mapping[str, Callable[[str], bool]]:
        """The kinds of value that a condition may test with `is`, each with its test of a text."""
        return {}

    def is_placeholder(self, text: str, attribute: str) -> bool:
        """Whether the value only stands for a missing one, as `N/A` does."""
        return text.lower() in self.pack.word_class("placeholders")

    def heading(self, attribute: str, part: str) -> str:
        """One part of an attribute's words, for the filter `attribute(part)`."""
        return attribute

    def guess(self, written: str) -> Sequence[Reading]:
        """The readings of a word that the lexicon lacks, such as a compound. None is an error."""
        return ()

    def form(self, lexeme: Lexeme, features: Features) -> str | None:
        """A form that the lexeme does not list, such as a compound tense; None for the usual one.

        `features` has one of every dimension.
        """
        return None

    def starts_with(self, sound: str, text: str) -> bool:
        """Whether the text starts with one of the sounds that the pack's joining rules name."""
        return self.pack.joining.spelled_with(sound, text)

    def features_of(self, text: str) -> Features:
        """The gender and number of a value or a name, as far as the lexicon shows them."""
        for reading in self.pack.lexicon.readings(text):
            if reading.lexeme.part in (NOUN, NAME):
                dimensions = self.pack.dimensions
                known = dimensions.over(reading.features, reading.lexeme.features, SINGULAR)
                return dimensions.only(known, GENDER, NUMBER)
        return NONE

    def value_features(self, text: str, attribute: str) -> Features:
        """As `features_of`, for a whole value of an attribute, which may be a phrase or a list."""
        return self.features_of(text)

    def name_features(self, name: str) -> Features:
        """The gender and number that an entity has from its name alone, if `reads_names`."""
        return self.features_of(name)

    def contracts(self, word: str, right: str) -> bool:
        """Whether a contraction that the joining rules have is to be made with this text."""
        return True

    def article(self, phrase: Phrase) -> str | None:
        """The words that `phrase.article` puts before it; None if they cannot be known.

        This may inflect the phrase's text.
        """
        pack = self.pack
        readings = pack.lexicon.readings(written := pack.articles.get(phrase.article, ""))
        if not readings:
            return written
        features = pack.dimensions.over(phrase.features, self.features_of(phrase.text))
        return pack.form(readings[0].lexeme, features)

    def fit(self, phrase: Phrase, place: Place) -> None:
        """Fit a value or a name to its place, after its filters and before it gets its article."""

    def demand(self, place: Place) -> Demand | None:
        """Which values `fit` cannot make right in this place; None if any will do."""
        return None

    def continues_list(self, earlier: str, last: str) -> bool:
        """Whether the last piece of a value that `split` parted needs no `and` before it."""
        return False

    def person(self, text: str, place: Place) -> Features | None:
        """None if a plain value cannot be a person's name; otherwise the gender, where known.

        A name is taken to be a person's unless its attribute, the word before it or one of its
        own words shows otherwise.
        """
        if text.islower() or text[:1].isdigit():
            return None
        known = self._by_attribute(place.attribute)
        if known is not _UNSAID:
            return known
        classes, own = self.pack.word_class, words(text.lower())
        before = place.before.rpartition(" ")[2].lower()
        is_thing = before in classes("before_things") or not classes("things_named").isdisjoint(own)
        return None if is_thing or not own else NONE

    def draws_pronoun(self, text: str, place: Place, following: str, is_owner: bool) -> bool:
        """Whether a value that ended a sentence could be meant by a thing's pronoun in the next.

        `following` are the words after the pronoun, which with `is_owner` is a possessive.
        """
        return False

    def _person_by_attribute(self, attribute: str) -> Features | None:
        """What the attribute's last telling word shows: a gender, any person, or a thing."""
        classes = self.pack.word_class
        for word in reversed(words(self.pack.attribute_words(attribute).lower())):
            lemmas = (each.lexeme.lemma.lower() for each in self.pack.lexicon.readings(word))
            forms = {word, word.removesuffix("s"), *lemmas}
            for name, gender in _PEOPLE.items():
                if forms & classes(name):
                    return gender
            if forms & classes("things"):
                return None
        return _UNSAID
