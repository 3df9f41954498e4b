"""A loaded language pack: everything that the stages may ask about a language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from igendsl.packs.features import GENDER, NONE, PLURAL, SINGULAR, Dimensions, Features
from igendsl.packs.hooks import Hooks
from igendsl.packs.joining import Join, Joining
from igendsl.packs.lexicon import VERB, Lexeme, Lexicon, Reading
from igendsl.packs.patterns import Endings
from igendsl.text.identifiers import attribute_words
from igendsl.text.sentences import Conventions


class Punctuation(NamedTuple):
    """`space_before` and `space_after` give the space that a mark has on its inner side."""

    quotes: Sequence[str]
    openers: str
    closers: str
    space_before: Mapping[str, str]
    space_after: Mapping[str, str]
    capitals: Mapping[str, str]
    ordinal_stops: bool


class Pronouns(NamedTuple):
    """Pronouns by features. An object is in the `object_case` unless its rule gives it one."""

    personal: Mapping[Features, str]
    possessive: Mapping[Features, str]
    object_case: Features


class Possessive(NamedTuple):
    """How a name owns a noun: by its `endings`, or as in `article noun preposition name`."""

    endings: Endings
    article: str
    preposition: str


@dataclass(frozen=True, eq=False)
class Pack:
    """`name` is the folder's, and `language` the code that was asked for.

    `rules` has a reader for each rule file of the prelude, in order, by the name that errors and
    reports give it.
    """

    name: str
    language: str
    rules: Mapping[str, Callable[[], str]]
    dimensions: Dimensions
    lexicon: Lexicon
    joining: Joining
    punctuation: Punctuation
    pronouns: Pronouns
    possessive: Possessive
    articles: Mapping[str, str]
    conjunctions: Mapping[str, str]
    classes: Mapping[str, frozenset[str]]
    counting: str
    head_noun: str
    merges_overlaps: bool
    hooks_class: type[Hooks] = Hooks

    @cached_property
    def hooks(self) -> Hooks:
        return self.hooks_class(self)

    @cached_property
    def join(self) -> Callable[[str, str], Join | None]:
        """What a lower-case word becomes before the text on its right; None if it stays."""
        return lru_cache(maxsize=8192)(partial(self.joining.join, hooks=self.hooks))

    @cached_property
    def conventions(self) -> Conventions:
        """What the sentence splitter needs to know."""
        abbreviations = self.word_class("abbreviations") | self.word_class("titles")
        openers = self.word_class("function_words") | self.word_class("sentence_openers")
        return Conventions(abbreviations, openers, self.punctuation.ordinal_stops)

    @cached_property
    def inflects_for_gender(self) -> bool:
        """Whether any regular form depends on gender."""
        paradigms = self.lexicon.morphology.paradigms.values()
        return any(
            self.dimensions.only(c.features, GENDER) for each in paradigms for c in each.cells
        )

    def with_words(self, added: Iterable[Lexeme]) -> Pack:
        """This pack with words that add to its lexicon, or override it."""
        words = [*self.lexicon.added, *added]
        if not words:
            return self
        return replace(self, lexicon=Lexicon(self.lexicon.morphology, self.lexicon.lists, words))

    def word_class(self, name: str) -> frozenset[str]:
        """The lower-case words of a class, such as `prepositions`; none if the pack lacks it."""
        return self.classes.get(name, NONE)

    def attribute_words(self, name: str) -> str:
        """An attribute's name as words. They keep their capitals where nouns have them."""
        return attribute_words(name, lower=not self.word_class("capitalised") & {"nouns"})

    def readings(self, written: str) -> Sequence[Reading]:
        """The ways to understand a written word. There is none if the pack does not know it."""
        return self.lexicon.readings(written) or self.hooks.guess(written)

    def is_finite_verb(self, word: str) -> bool:
        """Whether the word can be the verb of a clause: a form of one that shows its tense."""
        return word in self.word_class("auxiliaries") or any(
            lexeme.part == VERB and any(self._shows_tense(c) for c in _cells(lexeme, word))
            for lexeme, _ in self.readings(word)
        )

    def is_participle(self, word: str) -> bool:
        """Whether the word can be a form of a verb that stands without a subject."""
        return any(
            lexeme.part == VERB
            and any(c & self.word_class("non_finite") for c in _cells(lexeme, word))
            for lexeme, _ in self.readings(word)
        )

    def form(self, lexeme: Lexeme, features: Features) -> str:
        """The lexeme's most specific form that suits the features, or else their defaults."""
        wanted = self.dimensions.over(features, lexeme.features, self.dimensions.defaults)
        special = self.hooks.form(lexeme, wanted)
        if special is not None:
            return special
        return lexeme.forms[self.best_cell(lexeme.forms, wanted) or NONE]

    def best_cell(self, table: Iterable[Features], features: Features) -> Features | None:
        """The most specific of the table's keys whose features are all among these."""
        fitting = (cell for cell in table if cell <= features)
        return max(fitting, key=self.dimensions.weight, default=None)

    def count_features(self, number: Decimal) -> Features:
        """The number of a noun after this count, with its CLDR category where there are more."""
        if self.counting == "one":
            return SINGULAR if str(abs(number)) == "1" else PLURAL
        if self.counting == "below two":
            return SINGULAR if abs(number) < 2 else PLURAL
        return self.category_features(_plural_rule(self.language)(number))

    def category_features(self, category: str) -> Features:
        """The features of a CLDR plural category: `one` is singular, and `few` a kind of plural."""
        if category == "one":
            return SINGULAR
        return PLURAL | {category} if category in self.dimensions.dimension else PLURAL

    def capitalised(self, text: str) -> str:
        """The text as it opens a sentence. A first word with capitals of its own (`pH`) stays."""
        if not text.partition(" ")[0].islower():
            return text
        for start, capital in self.punctuation.capitals.items():
            if text.startswith(start):
                return capital + text[len(start) :]
        return text[0].title() + text[1:]

    def upper(self, text: str) -> str:
        """The text in capitals."""
        for letters, capitals in self.punctuation.capitals.items():
            text = text.replace(letters, capitals)
        return text.upper()

    def _shows_tense(self, cell: Features) -> bool:
        return bool(self.dimensions.only(cell, "tense") - self.word_class("non_finite"))


def _cells(lexeme: Lexeme, word: str) -> list[Features]:
    return [cell for cell, form in lexeme.forms.items() if form == word]


@lru_cache(maxsize=32)
def _plural_rule(language: str) -> Callable[[Decimal], str]:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_")).plural_form
    except (UnknownLocaleError, ValueError, TypeError):
        return lambda number: "one" if number == 1 else "other"
