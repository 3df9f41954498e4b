"""Fitting an English value to its place in a sentence. When unsure, nothing is changed."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

from igendsl.packs.en.values import items, kinds, names, nouns, seams
from igendsl.packs.en.values.slots import Slot, slot_at
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.features import PLURAL
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place

_SHORT_ITEM = 4
_DEEDS = ("tion", "sion", "ment", "sis", "covery", "ture")
"""The endings of nouns that one is known for with `the`: the discovery of radium."""

_REMEMBERED = 8192
_NOUN_LIKE = ("kind", "type", "sort", "position", "rank", "role", "post", "title", "status")
"""After these and `of`, a count noun has no article."""

_FIRSTS = ("first", "last", "only", "youngest", "oldest")
_JOINT = re.compile("[,;&] | and | or ")
_ARTICLES = {DEFINITE: "the ", INDEFINITE: "a ", "": ""}


class Fitter:
    """For one pack. It remembers what it has found out about places and names."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._slot = lru_cache(_REMEMBERED)(lambda place: slot_at(place, pack))
        self._takes_the = lru_cache(_REMEMBERED)(lambda name: names.takes_the(name, pack))

    def fit(self, phrase: Phrase, place: Place) -> None:
        """Give the phrase the article, the letter case and the `and` that its place needs.

        Words that both the value and the rule say are kept once. A tag's own filters, but for
        `common`, leave only that.
        """
        pack, text = self._pack, phrase.text
        last = place.before.rpartition(" ")[2]
        if phrase.article and not (place.filtered or place.is_later):
            phrase.article = "" if place.follows_value or _modifies(last, pack) else phrase.article
        if not (phrase.quoted or place.is_later):
            seams.merge_echo(phrase, place, pack)
        if phrase.quoted or phrase.is_verbatim or not text or len(text) > kinds.LONGEST:
            return
        if place.after:
            seams.merge_unit(phrase, place, pack)
        is_formed = phrase.is_sentence or (place.filtered and not phrase.is_common)
        if is_formed or phrase.hides_before or text.lower() == text.upper():
            return
        slot = self._slot(place)
        if place.is_mention:
            if slot.is_open and not slot.is_title and not phrase.article and self._takes_the(text):
                phrase.article = DEFINITE
        elif (phrase.is_common or not slot.is_title) and (place.before or not _is_alone(place)):
            self._fit_value(phrase, place, slot)
        elif slot.is_plural and slot.is_open and not place.is_later:
            phrase.text = items.conjoined(items.split(text, pack, (), True), phrase.serial_comma)

    def _fit_value(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        pack = self._pack
        if slot.is_open and not place.is_later and not _is_plain_name(phrase.text, slot, pack):
            seams.merge_label(phrase, slot)
            if seams.merge_preposition(phrase, slot, pack) or seams.merge_verb(phrase, slot, pack):
                seams.drop_stop(phrase, pack)
                phrase.article = ""
                return
        if ". " in phrase.text and kinds.is_prose(phrase.text, pack):
            return
        if phrase.text.endswith((".", ",", ";")):
            seams.drop_stop(phrase, pack)
        classes = {nouns.ANY} if phrase.is_common else slot.classes
        is_address = (slot.is_place or slot.last in ("in", "at")) and not slot.is_plural
        parts = [phrase.text]
        is_plural = slot.is_plural or (_is_famed(slot) and _is_a_series(phrase.text))
        has_joint = not place.is_later and _JOINT.search(phrase.text)
        if has_joint and (not is_address or classes or items.are_no_address(phrase.text, pack)):
            parts = items.split(phrase.text, pack, classes, is_plural)
        parts[::2] = [self._recased(each, slot, classes) for each in parts[::2]]
        if slot.is_open:
            self._add_articles(phrase, parts, place, slot)
        text = items.conjoined(parts, phrase.serial_comma)
        if len(parts) > 1:
            phrase.features = pack.dimensions.over(PLURAL, phrase.features)
            phrase.features -= PLURAL if phrase.article == INDEFINITE else frozenset()
        is_ordinary = place.is_subject and nouns.is_common(text.partition(" ")[0], pack)
        phrase.recase = phrase.recase or text[:1] != phrase.text[:1] or is_ordinary
        phrase.text = text

    def _recased(self, item: str, slot: Slot, classes: Collection[str]) -> str:
        pack = self._pack
        first, _, rest = item.partition(" ")
        is_name = item.istitle() and (not classes or (bool(rest) and _is_famed(slot)))
        if is_name or item.islower() or self._takes_the(item):
            return item
        is_running = rest.partition(" ")[0].islower() and bool(slot.before)
        if is_running and first in ("A", "An", "The") and (classes or slot.is_place):
            return nouns.lower_first(item)
        if is_running and _is_famed(slot) and nouns.is_common(first, pack):
            is_gerund = nouns.is_gerund_of_verb(first.lower(), pack)
            if is_gerund or rest.partition(" ")[0] in pack.word_class("prepositions"):
                return nouns.lower_first(item)
        return nouns.without_capitals(item, classes, pack)

    def _add_articles(self, phrase: Phrase, parts: list[str], place: Place, slot: Slot) -> None:
        """The first item's article is the phrase's. Nouns for one person share theirs."""
        pack = self._pack
        head = "" if parts[0].istitle() else nouns.parse(parts[0], pack).head
        is_person = head.islower() and head.rpartition("-")[2] in words("person")
        if is_person and _is_famed(slot) and not place.is_later:
            phrase.hides_before, phrase.lead = len(slot.last), "as"
        if slot.before[-2:] == ("died", "of") and head in words("mishaps") and len(parts) == 1:
            phrase.hides_before, phrase.lead = (0, "") if place.is_later else (len("of"), "in")
        if is_person and place.is_later:
            return
        own = self._article(parts[0], place, slot)
        is_plural = phrase.article == INDEFINITE and nouns.singular(head, pack)
        if not place.filtered and (is_plural or (len(parts) > 1 and parts[0][0].isupper())):
            phrase.article = ""  # a `format` statement chose it for the value as a whole
        phrase.article = phrase.article or own
        for at in range(2, 0 if is_person else len(parts), 2):
            is_named = self._takes_the(parts[at]) or names.takes_a(parts[at], pack)
            if len(parts) == 3 and parts[1] != ", " and not is_named:
                break
            article = _ARTICLES[self._article(parts[at], place, slot)]
            is_vowel = article == "a " and pack.hooks.starts_with("vowel", parts[at])
            parts[at] = ("an " if is_vowel else article) + parts[at]

    def _article(self, item: str, place: Place, slot: Slot) -> str:
        pack = self._pack
        if slot.last in words("awarding") and names.takes_a(item, pack):
            return INDEFINITE
        if self._takes_the(item):
            return DEFINITE
        if item.istitle():
            return ""
        core, rest = nouns.parse(item, pack)
        if len(core) == 1 and rest[:1] == ("of",) and _is_famed(slot) and core[0].endswith(_DEEDS):
            return DEFINITE if core[0].islower() else ""
        if not core or not core[-1].islower() or not nouns.is_counted(core[-1], pack):
            return ""
        closed = pack.word_class("function_words") - {"and"}
        is_owned = any(each.endswith(("'s", "’s", "s'")) for each in core)
        if is_owned or not core[0][0].isalpha() or any(each.lower() in closed for each in core):
            return ""
        is_person = core[-1].rpartition("-")[2] in words("person")
        is_bare = _goes_bare(core, is_person, place, slot, pack)
        if is_bare and not (is_person and _is_famed(slot)):
            return ""
        if core[0] in _FIRSTS or (rest[:1] == ("of",) and not rest[-1].islower()):
            return INDEFINITE if core[-1] in words("one_of_many") else DEFINITE
        return "" if core[0] in ("one", "several", "various") else INDEFINITE


def _goes_bare(
    core: tuple[str, ...], is_person: bool, place: Place, slot: Slot, pack: Pack
) -> bool:
    """Whether a singular count noun needs no article here: `by car`, `its type is hotel`."""
    if place.before_value or not slot.before or slot.last in ("and", "or", "than"):
        return True
    if core[-1] in words("offices") and not _is_famed(slot):
        return True
    if slot.last in pack.word_class("copulas"):
        return not place.is_predicate
    if slot.is_kind or (place.is_later and "illness" not in slot.classes):
        return slot.last != "as" or place.is_later
    is_post = len(slot.before) == 1 or "promoted" in slot.before
    if is_post and (slot.last == "as" or (is_person and slot.last in ("of", "to", "from"))):
        return True
    if slot.last == "of" and slot.before[-2:-1] and slot.before[-2] in _NOUN_LIKE:
        return True
    if not slot.classes.isdisjoint(("instrument", "food", "discipline")):
        return True
    if slot.last in ("by", "via") and not is_person:
        return True
    if is_person and slot.last not in pack.word_class("prepositions") | words("takes_person"):
        return True
    is_idiom = len(core) == 1 and core[0] in words("bare_nouns")
    is_named = not core[0].islower() and not is_person and "illness" not in slot.classes
    return is_idiom or (is_named and core[0] not in words("proper adjective"))


def _is_plain_name(text: str, slot: Slot, pack: Pack) -> bool:
    """Whether every word has a capital, and the first could not belong to the sentence."""
    first = text.partition(" ")[0].lower()
    is_known = first in pack.word_class("prepositions") or first in words("passives")
    return text.istitle() and not is_known and first not in slot.before


def _is_a_series(text: str) -> bool:
    """Three or more parts, none long enough to be a clause."""
    parts = text.split(", ")
    return len(parts) > 2 and all(len(each.split()) <= _SHORT_ITEM for each in parts)


def _is_alone(place: Place) -> bool:
    """Whether the value stands in no running text, as in a heading or after a label."""
    return not (place.is_subject or place.follows_value)


def _is_famed(slot: Slot) -> bool:
    return slot.last == "for" and not words("fame").isdisjoint(slot.before[-2:])


def _modifies(word: str, pack: Pack) -> bool:
    """Whether a word before a value is an adjective or a noun, after which no article can come."""
    word = word.lower()
    if not word.isalpha() or word in pack.word_class("function_words") | pack.word_class("adverbs"):
        return False
    return not (word.endswith(("ing", "ed", "s")) or word == "include" or pack.is_finite_verb(word))
