"""Fitting an English value to its place in a sentence. When unsure, nothing is changed."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from igendsl.packs.en.values import (
    articles,
    casing,
    dressing,
    grammar,
    items,
    jottings,
    kinds,
    labels,
    marks,
    modifiers,
    names,
    nouns,
    places,
    reading,
    seams,
    tails,
)
from igendsl.packs.en.values.articles import Standing
from igendsl.packs.en.values.slots import Frame, Slot, slot_at
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import LONGEST, REMEMBERED, table, words
from igendsl.packs.features import PLURAL
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place

_DATE = re.compile(r"\d\d? [A-Z][a-z]+ \d{4}")

_FOR_NAMES = (Frame.PLAIN, Frame.BURIAL, Frame.SCHOOL, Frame.MEMBERSHIP)
"""After these, a name needs nothing but its own article."""

_PARTICULAR = ("award", "membership", "school")
"""Labels that take only some names."""


class Fitter:
    """For one pack. It remembers what it has found out about places."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._slot = lru_cache(REMEMBERED)(lambda place: slot_at(place, pack))
        self._for_names = lru_cache(REMEMBERED)(self._name_place)

    def fit(self, phrase: Phrase, place: Place) -> None:
        """Give the phrase the article, the letter case and the `and` that its place needs.

        Words that both the value and the rule say are kept once. A tag's own filters, but for
        `common`, leave only that, and the mending of a value that is the predicate.
        """
        self._fit(phrase, place)
        if ", " in phrase.text and not (phrase.is_verbatim or phrase.quoted or place.filtered):
            slot = self._slot(place)
            if slot.is_whole and not place.before_value:
                phrase.ends_in_aside = tails.ends_in_aside(phrase.text, slot.is_place, self._pack)

    def _fit(self, phrase: Phrase, place: Place) -> None:
        pack, text = self._pack, phrase.text
        if not (phrase.article or phrase.is_common) and kinds.is_plain_name(text):
            is_open, stirring = self._for_names(place)
            if stirring is not None and stirring.isdisjoint(text.split()):
                is_set = phrase.is_verbatim or phrase.quoted or phrase.is_sentence
                if is_open and not is_set and names.takes_the(text, pack):
                    phrase.article = DEFINITE
                return
        if phrase.article and not (place.filtered or place.is_later):
            last = place.before.rpartition(" ")[2]
            phrase.article = "" if place.follows_value or _modifies(last, pack) else phrase.article
        if not (phrase.quoted or place.is_later):
            seams.merge_echo(phrase, place, pack)
        if phrase.quoted or phrase.is_verbatim or not text.strip():
            return
        if place.after and len(text) <= LONGEST:
            seams.merge_unit(phrase, place, pack)
        if text[-1].isdigit() and "," in text and place.before and not place.filtered:
            phrase.text = items.with_years_joined(phrase.text, phrase.serial_comma)
        is_figure = text.lower() == text.upper() and not (place.is_listed and text.isdigit())
        if is_figure and "-" in text and nouns.is_year(text) and not place.filtered:
            is_figure = reading.wants(self._slot(place)).row != "membership"
        if phrase.is_sentence or is_figure or _DATE.fullmatch(text):
            return
        if place.filtered and not phrase.is_common:
            is_predicate = phrase.recase and not place.before and len(text) <= LONGEST
            if is_predicate and sort_of(text, pack) is Sort.VERBAL:
                phrase.text = dressing.mended(text, pack)
            return
        slot = self._slot(place)
        if slot.is_label and labels.as_count(phrase, place, slot, pack):
            return
        may_quote = slot.is_label or slot.frame is Frame.FAME
        if may_quote and labels.quote_misfit(phrase, place, slot, pack):
            return
        if len(text) > LONGEST or text.isdigit():
            return
        if phrase.hides_before:
            phrase.text = dressing.mended(text, pack)
            return
        phrase.link_to_noun = modifiers.link_to_noun(text, place, slot, pack)
        if place.after and modifiers.fit(phrase, place, slot, pack):
            return
        if "the" in slot.before and phrase.text is text and not place.is_later:
            seams.merge_noun(phrase, slot, pack)
        if place.is_mention:
            self._fit_name(phrase, place, slot)
        elif not place.before and _is_alone(place):
            return
        elif phrase.is_common or not slot.is_title:
            self._fit_value(phrase, place, slot)
        elif place.before:
            self._fit_titles(phrase, place, slot)

    def is_several(self, text: str, attribute: str) -> bool:
        """Whether one value names several things, as a list, a count or a plural does."""
        pack, slot = self._pack, self._slot(Place(attribute=attribute))
        is_one_name = kinds.is_plain_name(text) and not text.endswith("s")
        if is_one_name or len(text) > LONGEST:
            return False
        return self._names_several(text, slot) and not grammar.is_clause(text, pack)

    def _names_several(self, text: str, slot: Slot) -> bool:
        pack = self._pack
        if items.JOINT.search(text) and (slot.is_plural or not slot.is_title):
            parts = items.split(marks.tidied(text), pack, reading.expected(slot, slot.classes))
            is_name = not slot.is_plural and len(parts) == 3 and parts[1] != ", "
            is_name = is_name and not labels.are_two_things(parts, pack)
            if len(parts) > 1 and parts[-2].strip(", ") != "or" and not is_name:
                return True
        is_counted = slot.is_plural and text.partition(" (")[0] in words("number_words")
        is_counted = is_counted or (kinds.is_headcount(text, pack) and " plus " in text)
        return not slot.is_title and (is_counted or kinds.is_plural(text, pack))

    def _name_place(self, place: Place) -> tuple[bool, frozenset[str] | None]:
        """Whether a plain name gets its `the` here, and the words with which it may need more.

        There are no such words, but None, where the place may change any name.
        """
        slot, after = self._slot(place), place.after.partition(" ")[0]
        is_special = (
            slot.classes
            or slot.topic in words("origins")
            or articles.holds_models(place)
            or seams.names_peoples(place)
            or (place.is_listed and not place.is_later and slot.last in words("including"))
            or slot.frame not in _FOR_NAMES
            or "elected" in slot.before
            or slot.topic in words("services")
            or (slot.is_label and slot.topic in table("label_links"))
            or (slot.is_label and reading.wants(slot).row in _PARTICULAR)
        )
        is_special = is_special or after in ("are", "were", "have", "player")
        if is_special or slot.last in ("a", "an", "the"):
            return False, None
        is_open = slot.is_open and not (place.filtered or slot.is_title)
        return is_open, _stirring(self._pack).union(map(str.capitalize, slot.before))

    def _fit_name(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        pack, text = self._pack, phrase.text
        if phrase.is_common and not names.is_species(text, pack):
            lowered = nouns.without_capitals(text, (nouns.ANY,), pack)
            phrase.text, phrase.recase = casing.as_common(lowered, slot, pack), True
        if not slot.is_open or slot.is_title or phrase.article:
            return
        if names.takes_the(text, pack):
            phrase.article = DEFINITE
        elif names.is_species(text, pack):
            phrase.article = DEFINITE
            phrase.text = nouns.without_capitals(text, (nouns.ANY,), pack)
        else:
            seams.agree_people(phrase, place)

    def _fit_titles(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        """A title keeps its words. Only a list of them, or a description among them, changes."""
        pack, text = self._pack, phrase.text
        _, *others = text.split(", ")
        is_series = len(others) > 1 or any(_is_alias(each, slot) for each in others)
        if slot.is_label and not place.is_listed and '"' in text:
            phrase.text = tails.without_dash(marks.tidied(text))
        elif slot.is_label and slot.topic == "title" and labels.is_running_title(text, pack):
            phrase.text, phrase.quoted = marks.for_quoting(text, pack), True
        if place.is_later or not (slot.is_plural or (is_series and slot.topic in words("aliases"))):
            return
        text = marks.without_stop(marks.tidied(text), pack)
        parts = items.split_titles(text, pack)
        for at in range(0, len(parts) * slot.is_open, 2):
            if parts[at][0].islower() and " " in parts[at]:
                kind = articles.article(parts[at], Standing(place, slot, False, False), pack)
                parts[at] = articles.written(kind, parts[at], pack)
        if slot.is_label:
            labels.suit(phrase, place, slot, parts, pack)
            if len(parts) == 1 and not place.is_listed and items.is_unparted(text, pack):
                phrase.lead = labels.FOLLOWING
        parts[0] = casing.like_the_others(parts[::2], pack)
        parts[::2] = [tails.without_dash(each) for each in parts[::2]]
        phrase.text = items.conjoined(parts, phrase.serial_comma)

    def _fit_value(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        pack, given = self._pack, phrase.text
        if ". " in given and kinds.is_prose(given, pack):
            return
        phrase.text = marks.without_stop(marks.tidied(given, not place.is_listed), pack)
        if slot.last == "in" and kinds.is_day(phrase.text) and reading.wants(slot).row == "time":
            phrase.hides_before, phrase.lead = len("in"), "on"
        if slot.is_open and (found := jottings.results(phrase.text)):
            parts = [part for each in found for part in (", ", each)][1:]
            phrase.text, phrase.article = items.conjoined(parts, phrase.serial_comma), ""
            return
        if slot.is_whole and (places.is_locating(slot) or slot.frame is Frame.SCHOOL):
            phrase.text = places.linked(places.as_district(phrase.text, slot))
        if slot.is_open and not place.is_later:
            seams.merge_label(phrase, slot)
            if seams.merge_preposition(phrase, slot, pack) or seams.merge_verb(phrase, slot, pack):
                phrase.text, phrase.article = dressing.mended(phrase.text, pack), ""
                return
        classes = frozenset({nouns.ANY}) if phrase.is_common else slot.classes
        parts = [phrase.text]
        if not place.is_later and ("," in given or not slot.is_kind):
            parts = items.split(phrase.text, pack, reading.expected(slot, classes))
        parts[::2] = casing.recased(parts[::2], slot, classes, pack)
        if phrase.is_common:
            parts[::2] = [casing.as_common(each, slot, pack) for each in parts[::2]]
        if not slot.is_place:
            parts[::2] = [tails.noted(each, pack) for each in parts[::2]]
        if slot.is_open:
            dressing.dress(phrase, parts, place, slot, pack)
        elif slot.is_whole:
            parts[::2] = [articles.with_inner_articles(each, pack) for each in parts[::2]]
        text = items.conjoined(parts, phrase.serial_comma)
        if len(parts) > 1:
            phrase.features = pack.dimensions.over(PLURAL, phrase.features)
            phrase.features -= PLURAL if phrase.article == INDEFINITE else frozenset()
        is_ordinary = place.is_subject and nouns.is_common(text.partition(" ")[0], pack)
        phrase.recase = phrase.recase or text[:1] != given[:1] or is_ordinary
        phrase.text = text
        if place.is_subject or slot.is_label:
            seams.agree_people(phrase, place)


@cache
def _stirring(pack: Pack) -> frozenset[str]:
    """Capitalised words that may belong to the sentence, or change its preposition."""
    listed = (*pack.word_class("prepositions"), *words("fates"), "the", "face", "mount", "mt")
    listed += (*words("the_bodies"), *words("venues"), *words("routes"), "river")
    listed += ("island", "glacier", *(each.split()[0] for each in words("peaks")))
    listed += (*words("corps"), "highest", "largest", "oldest", "tallest", "youngest")
    return frozenset(each.capitalize() for each in listed)


def _is_alias(piece: str, slot: Slot) -> bool:
    """Whether what follows a name and a comma is another name, and no description of it."""
    if slot.topic in words("makes"):
        return piece[:1].isupper() and piece not in words("place") and piece not in words("firms")
    return piece.startswith("The ") or (piece.islower() and " " not in piece)


def _is_alone(place: Place) -> bool:
    """Whether the value stands in no running text, as in a heading or after a label."""
    return not (place.is_subject or place.follows_value or place.is_described)


def _modifies(word: str, pack: Pack) -> bool:
    """Whether a word before a value is an adjective or a noun, after which no article can come."""
    word = word.lower()
    if not word.isalpha() or word in pack.word_class("function_words") | pack.word_class("adverbs"):
        return False
    return not (word.endswith(("ing", "ed", "s")) or word == "include" or pack.is_finite_verb(word))
