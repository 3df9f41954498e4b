"""The French that cannot be data."""

from __future__ import annotations

import re
from types import MappingProxyType

from igendsl.packs.features import NONE, PLURAL, Features
from igendsl.packs.inflecting import LONGEST_VALUE, last_word
from igendsl.packs.lexicon import NAME, NOUN, VERB, Lexeme, Reading
from igendsl.packs.phrases import INDEFINITE, Phrase, Place
from igendsl.packs.romance import Romance

_SOUND_MARKS = {"aspirated", "vowel"}
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_SPELLED_OUT = re.compile(r"[HY][A-Z]{0,2}\b|[IVX]+(?:e|er|re)\b")
_CONTRACTED = {"à le": "au", "à les": "aux", "de le": "du", "de les": "des"}


class Hooks(Romance):
    short_forms = MappingProxyType(
        {
            "bel": "beau",
            "nouvel": "nouveau",
            "vieil": "vieux",
            "fol": "fou",
            "cet": "ce",
            "l'": "le",
        }
    )

    def form(self, lexeme: Lexeme, features: Features) -> str | None:
        if lexeme.part != VERB:
            return None
        if "imperfect" in features:
            return self.pack.form(lexeme, self.with_features(features, "past"))
        takes_etre = "with_etre" in lexeme.marks or "reflexive" in features
        return self.compound(lexeme, features, "être" if takes_etre else "avoir", takes_etre)

    def starts_with(self, sound: str, text: str) -> bool:
        if not sound.startswith("vowel"):
            return super().starts_with(sound, text)
        found = _FIRST_WORD.match(text)
        if found is None or not self._is_vowel(found[0], text):
            return False
        word, classes = found[0].lower(), self.pack.word_class
        if sound == "vowel_etre":
            return word in classes("copulas")
        if sound == "vowel_pronoun":
            return word in classes("subject_pronouns") | {"un", "une", "en"}
        return sound == "vowel" or word not in classes("function_words") | classes("adverbs")

    def fit(self, phrase: Phrase, place: Place) -> None:
        """`de` takes the place of `des`: `d'amis`, `de beaux jardins`, `n'a pas de jardin`."""
        super().fit(phrase, place)
        if phrase.article != INDEFINITE or phrase.quoted:
            return
        before, is_plural = last_word(place.before), self.features_of(phrase.text) >= PLURAL
        if before in ("de", "sans") and (is_plural or before == "sans" or self.is_mass(phrase)):
            phrase.article = ""
        elif self._is_denied(place.before) or (is_plural and self._has_leading_adjective(phrase)):
            phrase.article, phrase.lead = "", "de"

    def noun(self, word: str) -> Reading | None:
        """A compound that opens with a verb is masculine: `porte-monnaie`, `lave-linge`."""
        found, (first, hyphen, _) = super().noun(word), word.partition("-")
        if found is None and hyphen and first in self.pack.word_class("compounding_verbs"):
            return Reading(self.invented(word, NOUN, "masculine"), NONE)
        return found

    def partitive(self, phrase: Phrase) -> str | None:
        """`du sucre`, `de la farine`, `de l'eau`."""
        article = self.determiner(phrase, "le")
        is_contracted = article == "le" and not self.starts_with("vowel", phrase.text)
        return "du" if is_contracted else article and f"de {article}"

    def contracts(self, word: str, right: str) -> bool:
        """`du Havre` and `du Petit Prince`, but `de Le Corbusier`: a surname is one word."""
        if not right.startswith("Le "):
            return True
        name = self.name(right)
        return "town" in name.marks if name else right.count(" ") > 1 or "-sur-" in right

    def preposition(self, phrase: Phrase) -> str | None:
        """`en France`, `au Japon`, `dans le Var`, `à Paris`; `de France`, `du Japon`."""
        text, plain = phrase.text, self.pack.articles[phrase.article]
        own = self.own_article(text)
        if own and text[0].islower() and self.name(rest := text[len(own) :].lstrip()):
            phrase.text, text, own = rest, rest, ""
        if own in ("le", "les"):
            phrase.text = text[len(own) :].lstrip()
            return _CONTRACTED[f"{plain} {own}"]
        head = None if own else self.head(text)
        marks = head.lexeme.marks if head else NONE
        if head is None or (head.lexeme.part == NOUN and not self._is_noun_phrase(text)):
            return plain if own or not text[:1].islower() else None
        if "bare_country" in marks:
            return "de" if plain == "de" else "en"
        article = self.determiner(phrase, "le")
        if not article:
            return None if article is None else plain
        is_elided = article != "les" and self.starts_with("vowel", text)
        is_inside = head.lexeme.part == NOUN and head.lexeme.lemma in self.pack.word_class("within")
        if ("within" in marks or (is_inside and phrase.article == "in")) and plain == "à":
            return f"dans {article}"
        is_country = head.lexeme.part == NAME and marks.isdisjoint(("within", "island"))
        if is_country and (article == "la" or is_elided) and not self.own(head) >= PLURAL:
            return "de" if plain == "de" else "en"
        joined = f"{plain} {article}"
        return joined if is_elided else _CONTRACTED.get(joined, joined)

    def _is_denied(self, before: str) -> bool:
        """Whether the words end in a verb and its negation. `n'est pas un` keeps its article."""
        *earlier, last = before.lower().replace("’", "'").replace("'", "' ").split() or [""]
        if last not in ("pas", "plus", "jamais") or not {"ne", "n'"} & {*earlier}:
            return False
        verb = self.reading(earlier[-1], VERB)
        return verb is not None and verb.lexeme.lemma not in self.pack.word_class("copular_verbs")

    def _has_leading_adjective(self, phrase: Phrase) -> bool:
        """`beaux jardins` has one, but `petits pois` is a noun as a whole."""
        first, *rest = phrase.text.split()
        is_fixed = f"{first}-{''.join(rest[:1])}" in self.pack.word_class("fixed_plurals")
        return (
            bool(rest) and first.islower() and self._precedes_noun(first, rest[0]) and not is_fixed
        )

    def _is_noun_phrase(self, text: str) -> bool:
        """Whether the text is more than a town that is spelled like a noun, as `Bar` is."""
        return text[0].islower() or " " in text

    def _is_vowel(self, word: str, text: str) -> bool:
        readings = self.pack.lexicon.readings
        for each in (*readings(text[:LONGEST_VALUE]), *readings(word)):
            if marks := each.lexeme.marks & _SOUND_MARKS:
                return "vowel" in marks
        return not _SPELLED_OUT.match(text) and self.pack.joining.spelled_with("vowel", text)
