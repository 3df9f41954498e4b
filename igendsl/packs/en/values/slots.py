"""What a place in a sentence asks of the value that stands there."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import table, words
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Place

_LONGEST_CUE = 4


class Frame(Enum):
    """What a rule's words say of the value, where that limits what it can be."""

    PLAIN = auto()
    FAME = auto()
    CAUSE = auto()
    BURIAL = auto()
    SCHOOL = auto()
    AWARD = auto()
    CALLING = auto()
    POST = auto()
    MEMBERSHIP = auto()
    ORIGIN = auto()


class Slot(NamedTuple):
    """`before` are the rule's words in lower case, and `classes` the nouns that are expected.

    `cued` are the classes that the rule's words expect, whatever the attribute.
    `is_open`: a whole noun phrase goes here, with any article that it needs. `is_whole`: no noun
    follows it. `is_title`: the value is quoted in all but the marks. `is_plural`: the attribute
    may hold several. `is_place`: it holds a place. `is_kind`: it names a sort of thing, and not
    one of that sort. `is_label`: the words only name the attribute, as `her agency was` does.
    `topic` is the attribute's head noun, in the singular.
    """

    before: tuple[str, ...]
    classes: frozenset[str]
    cued: frozenset[str]
    is_open: bool
    is_whole: bool
    is_title: bool
    is_plural: bool
    is_place: bool
    is_kind: bool
    is_label: bool
    frame: Frame
    topic: str

    @property
    def last(self) -> str:
        return self.before[-1] if self.before else ""


def slot_at(place: Place, pack: Pack) -> Slot:
    before = tuple(place.before.lower().split())
    attribute = nouns.parse(pack.attribute_words(place.attribute).lower(), pack).head
    lemma = nouns.singular(attribute, pack) if attribute else None
    topic = lemma or attribute
    endings = [" ".join(before[-length:]) for length in range(_LONGEST_CUE, 0, -1)]
    described = pack.attribute_words(place.attribute).lower().partition(" ")[0]
    classes = {*table("attributes").get(described if topic in words("variants") else topic, ())}
    cued = frozenset(each for ending in endings for each in table("cues").get(ending, ()))
    classes.update(cued)
    if lemma and "discipline" in classes:
        classes.add(nouns.ANY)
    last = before[-1] if before else ""
    is_title = last in words("naming_verbs") or (
        topic in words("title_attributes") and not _names_another(place.attribute, pack)
    )
    is_determined = last in ("a", "an") or (place.follows_value and not before)
    if topic in words("kind_attributes"):
        is_any = is_determined or (place.is_predicate and last in pack.word_class("copulas"))
        classes.update([nouns.ANY] if is_any else ["substance", *["person"] * (last == "by")])
    elif last in ("a", "an"):
        classes.add("person")
    is_whole = not _is_modifier(place, pack)
    is_governed = _governs(before, pack) or (place.is_later and last == "the")
    is_open = (place.is_subject or is_governed) and not place.follows_value and is_whole
    is_kind = topic in words("kind_attributes") or topic in words("label_attributes")
    is_plural = bool(lemma) or topic in words("collectives")
    is_place = topic in words("place_attributes")
    is_linking = last in pack.word_class("copulas") or last in words("including")
    is_named = len(before) < 2 or (topic in before[-2] or topic.endswith(before[-2]))
    is_label = is_linking and is_named and not place.is_predicate and bool(topic or before[1:])
    frame = _frame(endings, topic, is_determined, pack)
    flags = is_open, is_whole, is_title, is_plural, is_place, is_kind, is_label
    return Slot(before, frozenset(classes), cued, *flags, frame, topic)


def _frame(endings: list[str], topic: str, is_determined: bool, pack: Pack) -> Frame:
    """By the rule's last words, longest first, or else by the attribute."""
    for ending in endings:
        for name in table("frames").get(ending, ()):
            return Frame[name.upper()]
    *_, earlier, last = "", "", *endings[0].split()
    if last == "for" and earlier in words("fame"):
        return Frame.FAME
    if is_determined:
        return Frame.CALLING if topic in words("callings") else Frame.PLAIN
    if topic == "cause" and (earlier, last) in (("due", "to"), ("because", "of")):
        return Frame.CAUSE
    if last == "to" and topic in words("institutions") | {"institution"}:
        return Frame.SCHOOL
    if not topic and last == "received":
        return Frame.AWARD
    is_given = last not in pack.word_class("prepositions") or last == "with"
    return Frame.AWARD if topic in words("award_attributes") and is_given else Frame.PLAIN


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
    is_adverb = is_adverb or " ".join(place.after.lower().split()[:2]) in words("linking_pairs")
    is_verb = pack.is_finite_verb(word) if place.is_subject else word.endswith(("ed", "ing"))
    return not (is_closed or is_adverb or is_verb or word[0].isdigit())
