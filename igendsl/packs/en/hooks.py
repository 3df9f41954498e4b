"""The English that cannot be data."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from igendsl.packs import hooks
from igendsl.packs.en import fitting, sounds
from igendsl.packs.en.values import antecedents, demands, headings, items, kinds, misfits, reading
from igendsl.packs.features import NONE, PLURAL, Features
from igendsl.packs.lexicon import NAME, VERB, Lexeme, Reading
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import MISFIT, Demand, Phrase, Place


class Hooks(hooks.Hooks):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.reads_names = any(each.part == NAME for each in pack.lexicon.added)
        self._fitter = fitting.Fitter(pack)
        self._kinds: dict[str, Callable[[str], bool]] = {
            name: lru_cache(4096)(partial(kinds.holds, test, pack))
            for name, test in {**kinds.KINDS, **headings.KINDS}.items()
        }
        is_misfit = lru_cache(4096)(partial(misfits.is_misfit, pack=pack))
        self._kinds[MISFIT] = hooks.PlacedKind(is_misfit)
        self._heading = lru_cache(4096)(lambda words: headings.read(words, pack)._asdict())

    def kinds(self) -> Mapping[str, Callable[[str], bool]]:
        return self._kinds

    def is_placeholder(self, text: str, attribute: str) -> bool:
        return kinds.is_placeholder(text, attribute)

    def heading(self, attribute: str, part: str) -> str:
        parts: dict[str, str] = self._heading(attribute)
        return parts.get(part) or parts["name"]

    def guess(self, written: str) -> Sequence[Reading]:
        """A hyphenated word has the forms of its last part: `co-owns`, `vice-president`."""
        *first, last = written.split("-")
        if not first or not self.pack.word_class("prepositions").isdisjoint(first[1:]):
            return ()
        prefix = written.removesuffix(last)
        return [
            Reading(_prefixed(prefix, lexeme), features)
            for lexeme, features in self.pack.lexicon.readings(last)
        ]

    def form(self, lexeme: Lexeme, features: Features) -> str | None:
        if (
            lexeme.part == VERB
            and "future" in features
            and frozenset({"future"}) not in lexeme.forms
        ):
            return f"will {lexeme.lemma}"
        return None

    def starts_with(self, sound: str, text: str) -> bool:
        for lexeme in self.pack.lexicon.added:
            is_named = text == lexeme.lemma or text.startswith(
                (f"{lexeme.lemma} ", f"{lexeme.lemma}-")
            )
            if is_named and lexeme.marks & {"vowel", "consonant"}:
                return sound in lexeme.marks
        if sound != "vowel":
            return super().starts_with(sound, text)
        return sounds.starts_with_vowel(text, lambda word: bool(self.pack.lexicon.readings(word)))

    def name_features(self, name: str) -> Features:
        """`Marks` is no plural. Only a domain's own words say anything of a name."""
        is_added = any(lexeme.lemma == name for lexeme in self.pack.lexicon.added)
        return self.features_of(name) if is_added else NONE

    def article(self, phrase: Phrase) -> str:
        written = self.pack.articles.get(phrase.article, "")
        return "" if written == "a" and "plural" in phrase.features else written

    def fit(self, phrase: Phrase, place: Place) -> None:
        self._fitter.fit(phrase, place)

    def person(self, text: str, place: Place) -> Features | None:
        """No body, award, mountain or common noun for a thing is a person."""
        found = super().person(text, place)
        is_guess = found is not None and not found
        return None if is_guess and kinds.is_thing(text, self.pack) else found

    def draws_pronoun(self, text: str, place: Place, following: str, is_owner: bool) -> bool:
        return antecedents.is_rival(text, place, following, is_owner, self.pack)

    def demand(self, place: Place) -> Demand | None:
        return demands.demand(place, self.pack)

    def continues_list(self, earlier: str, last: str) -> bool:
        if not (earlier.strip() and last.strip()):
            return False
        return reading.is_apposed(earlier, last, self.pack) or items.continues(
            earlier, last, self.pack
        )

    def value_features(self, text: str, attribute: str) -> Features:
        is_several = " " in text and self._fitter.is_several(text, attribute)
        return PLURAL if is_several else self.features_of(text)


def _prefixed(prefix: str, lexeme: Lexeme) -> Lexeme:
    forms = {cell: prefix + form for cell, form in lexeme.forms.items()}
    return replace(lexeme, lemma=prefix + lexeme.lemma, forms=forms)
