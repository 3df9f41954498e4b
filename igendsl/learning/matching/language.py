"""What the matcher knows of the texts' language, from its pack and locale, as the keys of words."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from igendsl.knowledge.months import known_locale, month_names
from igendsl.language.languages import pack_for
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter, Setting, Statement
from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.matching.words import NUMBER_END, Worded, keys_of

_SPELLED, _ORDINAL = Filter("spelled"), Filter("ordinal")
_DAYS, _LARGEST_SPELLED = 31, 99


class Language:
    """The language that the statements set. `small_words` are the function words but negations."""

    def __init__(self, statements: Iterable[Statement] = ()) -> None:
        given = (each for each in statements if isinstance(each, Setting))
        self.settings = Settings().changed(s for s in given if s.name in ("language", "locale"))
        self.pack = pack_for(self.settings.language)
        locale = known_locale(self.settings.locale or self.settings.language)
        self.negators = self.words("negators") | self.words("negated_auxiliaries")
        self.small_words = (
            self.words("function_words") | self.words("possessive_endings")
        ) - self.negators
        self.auxiliaries, self.articles = self.words("auxiliaries"), self.words("articles")
        self.idle_words = self.words("function_words") | self.words("adverbs")
        self.coordinators = self.words("coordinators")
        self.clause_openers = (
            self.coordinators | self.words("subordinators") | self.words("comitatives")
        )
        self.conjunction = self.pack.conjunctions.get("and", "&")
        symbols = locale.number_symbols.get("latn", {}) if locale else {}
        self.has_decimal_comma = symbols.get("decimal") == ","

    def words(self, word_class: str) -> frozenset[str]:
        """The keys of one of the pack's classes of words."""
        return frozenset("".join(keys_of(word)) for word in self.pack.word_class(word_class))

    def read(self, text: str) -> Worded:
        """A text's words, with its numbers read as the language writes them."""
        return Worded(text, self.has_decimal_comma)

    def is_negator(self, key: str) -> bool:
        return key in self.negators or key.endswith("n't")

    def month_names(self, month: int) -> list[str]:
        """The keys of the month's names, in full and short, and in English too."""
        names = month_names(month, self.settings.locale or self.settings.language)
        return list(dict.fromkeys("".join(keys_of(name)) for name in names))

    @cached_property
    def cardinals(self) -> dict[str, str]:
        """The key of each small number in words, by its key in digits."""
        return {f"{n}{NUMBER_END}": self._spelled(n) for n in range(_LARGEST_SPELLED + 1)}

    @cached_property
    def digits(self) -> dict[str, str]:
        """The inverse of `cardinals`."""
        return {word: key for key, word in self.cardinals.items()}

    @cached_property
    def ordinals(self) -> list[str]:
        return [self._spelled(n, _ORDINAL) for n in range(_DAYS + 1)]

    def _spelled(self, number: int, *filters: Filter) -> str:
        text = Numerals(self.settings).spelled(str(number), (_SPELLED, *filters))
        return "".join(keys_of(text or str(number)))
