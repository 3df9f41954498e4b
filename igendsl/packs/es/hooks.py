"""The Spanish that cannot be data."""

from __future__ import annotations

import re
from types import MappingProxyType

from igendsl.packs.features import SINGULAR, Features
from igendsl.packs.lexicon import NOUN, VERB, Lexeme
from igendsl.packs.phrases import Phrase
from igendsl.packs.romance import Romance

_FIRST_WORD = re.compile(r"[^\W\d_]+")
_ELEVEN = re.compile(r"11(?:[. \u00a0\u202f]?\d{3})*(?!\d)")
_CONTRACTED = {"a el": "al", "de el": "del"}


class Hooks(Romance):
    short_forms = MappingProxyType(
        {"buen": "bueno", "mal": "malo", "gran": "grande", "cualquier": "cualquiera"}
        | {"primer": "primero", "tercer": "tercero"}
    )

    def form(self, lexeme: Lexeme, features: Features) -> str | None:
        return self.compound(lexeme, features, "haber", False) if lexeme.part == VERB else None

    def simple(self, tense: str) -> str:
        return "imperfect" if tense == "pluperfect" else "present"

    def starts_with(self, sound: str, text: str) -> bool:
        if sound in ("i", "o"):
            is_eleven = sound == "o" and _ELEVEN.match(text) is not None
            return is_eleven or super().starts_with(sound, text)
        word = found[0] if (found := _FIRST_WORD.match(text)) else ""
        if sound == "stressed_a":
            noun = self.reading(word.lower(), NOUN)
            return noun is not None and sound in noun.lexeme.marks and self.own(noun) >= SINGULAR
        if word in self.pack.word_class("before_nouns"):
            return True  # `un gran nuevo libro`
        is_noun = word.islower() and word not in self.pack.word_class("function_words")
        features = self.own(self.noun(word)) if is_noun else frozenset()
        return features >= SINGULAR and (sound == "singular_noun" or "feminine" not in features)

    def preposition(self, phrase: Phrase) -> str | None:
        """`en España`, `al Reino Unido`, `de la India`."""
        plain, text = self.pack.articles[phrase.article], phrase.text
        if text.startswith("el "):
            phrase.text, article = text.removeprefix("el "), "el"
        elif text[:1].islower() or " " in text or self.name(text):
            found = self.determiner(phrase, "el")
            if found is None:
                return None
            article = "el" if found == "la" and self.starts_with("stressed_a", text) else found
        else:
            article = ""
        joined = f"{plain} {article}".rstrip()
        return _CONTRACTED.get(joined, joined)
