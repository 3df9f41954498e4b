"""Fitting an English value to its place in a sentence."""

from __future__ import annotations

from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Phrase, Place

_SHORT_WORD = 4


def fit(phrase: Phrase, place: Place, pack: Pack) -> None:
    """Drop an article that the place has no room for, and words that the value says again."""
    last = place.before.rpartition(" ")[2]
    if phrase.article and not place.filtered and (place.follows_value or _is_modifier(last, pack)):
        phrase.article = ""
    first = phrase.text.partition(" ")[0]
    is_telling = len(first) >= _SHORT_WORD or first in pack.word_class("prepositions")
    if is_telling and not phrase.quoted and (start := f" {place.before}".rfind(f" {first}")) >= 0:
        echo = place.before[start:]
        phrase.hides_before = len(echo) if phrase.text.startswith(f"{echo} ") else 0


def _is_modifier(word: str, pack: Pack) -> bool:
    """Whether a word before a value is an adjective or a noun, after which no article can come."""
    word = word.lower()
    if not word.isalpha() or word in pack.word_class("function_words") | pack.word_class("adverbs"):
        return False
    return not (word.endswith(("ing", "ed", "s")) or word == "include" or pack.is_finite_verb(word))
