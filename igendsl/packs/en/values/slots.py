"""What a place in a sentence asks of the value that stands there."""

from __future__ import annotations

from typing import NamedTuple

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import table, words
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Place

_LONGEST_CUE = 4


class Slot(NamedTuple):
    """`before` are the rule's words in lower case, and `classes` the nouns that are expected.

    `is_open`: a whole noun phrase goes here, with any article that it needs. `is_title`: the value
    is quoted in all but the marks. `is_plural`: the attribute may hold several.
    `is_place`: it holds a place. `is_kind`: it names a sort of thing, and not one of that sort.
    """

    before: tuple[str, ...]
    classes: frozenset[str]
    is_open: bool
    is_title: bool
    is_plural: bool
    is_place: bool
    is_kind: bool

    @property
    def last(self) -> str:
        return self.before[-1] if self.before else ""


def slot_at(place: Place, pack: Pack) -> Slot:
    before = tuple(place.before.lower().split())
    attribute = nouns.parse(pack.attribute_words(place.attribute).lower(), pack).head
    lemma = nouns.singular(attribute, pack) if attribute else None
    topic = lemma or attribute
    classes = {*table("attributes").get(topic, ())}
    for length in range(1, _LONGEST_CUE + 1):
        classes.update(table("cues").get(" ".join(before[-length:]), ()))
    last = before[-1] if before else ""
    is_title = last in words("naming_verbs") or (
        topic in words("title_attributes") and not _names_another(place.attribute, pack)
    )
    if last in ("a", "an") or (place.follows_value and not before):
        is_any = topic in words("kind_attributes")
        classes.update([nouns.ANY] if is_any else ["person"] * (last != ""))
    elif topic in words("kind_attributes"):
        classes.add("substance")
    is_open = (
        (place.is_subject or _governs(before, pack))
        and not place.follows_value
        and not _is_modifier(place, pack)
    )
    is_kind = topic in words("kind_attributes") or topic in words("label_attributes")
    is_plural = bool(lemma) or topic in words("collectives") or topic in words("person")
    is_place = topic in words("place_attributes")
    return Slot(before, frozenset(classes), is_open, is_title, is_plural, is_place, is_kind)


def _names_another(attribute: str, pack: Pack) -> bool:
    """`country_name` holds a country, and `job_title` a job; `full_name` holds words."""
    *others, _ = pack.attribute_words(attribute).lower().split()
    holders = ("place_attributes", "person", "the_before_of")
    return any(each == "job" or each in words(name) for each in others for name in holders)


def _governs(before: tuple[str, ...], pack: Pack) -> bool:
    """Whether the words end in a preposition, a conjunction or a verb."""
    if not before:
        return False
    *_, earlier, last = "", *before
    known = pack.word_class
    if last in known("prepositions") or last in known("auxiliaries") or last in ("and", "or"):
        return last != "per"
    if last in ("including", "than") or last in known("adverbs"):
        return last in ("including", "than") or earlier in known("copulas")
    if earlier in known("determiners") or not nouns.has_part(last, VERB, pack):
        return False
    if not nouns.has_part(last, NOUN, pack) or nouns.past_participle(last, pack):
        return True
    is_after_verb = earlier not in known("adverbs") and pack.is_finite_verb(earlier)
    is_inflected = not pack.lexicon.lexemes(last) and not is_after_verb
    return is_inflected or earlier == "to"


def _is_modifier(place: Place, pack: Pack) -> bool:
    """Whether the value describes a noun after it, as in `holds $country citizenship`."""
    word = place.after.partition(" ")[0].lower()
    if place.is_modifier or not word:
        return place.is_modifier
    is_closed = word in pack.word_class("function_words") or word in pack.word_class("adverbs")
    is_adverb = word in words("sentence_adverbs") or word.endswith("ly")
    is_verb = pack.is_finite_verb(word) if place.is_subject else word.endswith(("ed", "ing"))
    return not (is_closed or is_adverb or is_verb or word[0].isdigit())
