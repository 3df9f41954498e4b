"""Fitting an English value to its place in a sentence. When unsure, nothing is changed."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from igendsl.packs.en.values import (
    articles,
    casing,
    items,
    kinds,
    marks,
    names,
    nouns,
    seams,
    verbs,
)
from igendsl.packs.en.values.articles import Standing
from igendsl.packs.en.values.slots import Frame, Slot, slot_at
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.features import PLURAL
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place

_LISTING = (Frame.CAUSE, Frame.FAME, Frame.SCHOOL, Frame.AWARD, Frame.POST, Frame.MEMBERSHIP)
"""After these words, a value with commas is likely to be a list."""

_FOR_NAMES = (Frame.PLAIN, Frame.BURIAL, Frame.SCHOOL, Frame.MEMBERSHIP)
"""After these, a name needs nothing but its own article."""


class Fitter:
    """For one pack. It remembers what it has found out about places."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._slot = lru_cache(REMEMBERED)(lambda place: slot_at(place, pack))

    def fit(self, phrase: Phrase, place: Place) -> None:
        """Give the phrase the article, the letter case and the `and` that its place needs.

        Words that both the value and the rule say are kept once. A tag's own filters, but for
        `common`, leave only that, and the mending of a value that is the predicate.
        """
        pack, text = self._pack, phrase.text
        last = place.before.rpartition(" ")[2]
        if phrase.article and not (place.filtered or place.is_later):
            phrase.article = "" if place.follows_value or _modifies(last, pack) else phrase.article
        if not (phrase.quoted or place.is_later):
            seams.merge_echo(phrase, place, pack)
        if phrase.quoted or phrase.is_verbatim or not text.strip():
            return
        if place.after and len(text) <= kinds.LONGEST:
            seams.merge_unit(phrase, place, pack)
        if phrase.is_sentence or text.lower() == text.upper():
            return
        if place.filtered and not phrase.is_common:
            is_predicate = phrase.recase and not place.before and len(text) <= kinds.LONGEST
            if is_predicate and sort_of(text, pack) is Sort.VERBAL:
                phrase.text = self._verb_phrase(text)
            return
        slot = self._slot(place)
        may_quote = slot.is_label or slot.frame is Frame.FAME
        if may_quote and seams.quote_remark(phrase, place, slot, pack):
            return
        if len(text) > kinds.LONGEST:
            return
        if phrase.hides_before:
            phrase.text = self._verb_phrase(text)
            return
        if place.after or "the" in slot.before:
            seams.merge_noun(phrase, place, slot, pack)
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
        if len(text) > kinds.LONGEST or not text.strip() or verbs.is_clause(text, pack):
            return False
        if items.JOINT.search(text) and (slot.is_plural or not slot.is_title):
            parts = items.split(marks.tidied(text), pack, _expected(slot, slot.classes))
            is_name = not slot.is_plural and len(parts) == 3 and parts[1] != ", "
            if len(parts) > 1 and parts[-2].strip(", ") != "or" and not is_name:
                return True
        if slot.is_title or text.istitle():
            return False
        head = nouns.parse(text, pack).head
        is_plural = head.islower() and bool(nouns.singular(head, pack)) and not head.endswith("ics")
        return is_plural and not verbs.is_gerund(text, pack)

    def _fit_name(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        pack, text = self._pack, phrase.text
        if not slot.is_open or slot.is_title or phrase.article:
            return
        if names.takes_the(text, pack):
            phrase.article = DEFINITE
        elif names.is_species(text, pack):
            phrase.article = DEFINITE
            phrase.text = nouns.without_capitals(text, (nouns.ANY,), pack)
        elif place.is_subject:
            seams.agree_people(phrase, place)

    def _fit_titles(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        """A title keeps its words. Only a list of them, or a description among them, changes."""
        pack, text = self._pack, phrase.text
        may_be_several = slot.is_plural or (slot.topic in words("aliases") and text.count(", ") > 1)
        if not may_be_several or place.is_later:
            return
        text = marks.without_stop(marks.tidied(text), pack)
        parts = items.split_titles(text, pack)
        for at in range(0, len(parts) * slot.is_open, 2):
            if parts[at][0].islower() and nouns.parse(parts[at], pack).rest:
                kind = articles.article(parts[at], Standing(place, slot, False, False), pack)
                parts[at] = articles.written(kind, parts[at], pack)
        phrase.text = items.conjoined(parts, phrase.serial_comma)

    def _fit_value(self, phrase: Phrase, place: Place, slot: Slot) -> None:
        pack, given = self._pack, phrase.text
        is_first = slot.is_open and not place.is_later
        if _is_plain_name(given, slot, pack) and not phrase.is_common:
            if slot.is_open and not phrase.article and names.takes_the(given, pack):
                phrase.article = DEFINITE
            if is_first:
                seams.suit_words(phrase, place, slot, [given], pack)
            return
        if ". " in given and kinds.is_prose(given, pack):
            return
        phrase.text = marks.without_stop(marks.tidied(given), pack)
        if is_first:
            seams.merge_label(phrase, slot)
            if seams.merge_preposition(phrase, slot, pack) or seams.merge_verb(phrase, slot, pack):
                phrase.text, phrase.article = self._verb_phrase(phrase.text), ""
                return
        classes = {nouns.ANY} if phrase.is_common else slot.classes
        parts = [phrase.text]
        if not place.is_later:
            parts = items.split(phrase.text, pack, _expected(slot, classes))
        parts[::2] = casing.recased(parts[::2], slot, classes, pack)
        if not slot.is_place:
            parts[::2] = [items.with_note_in_brackets(each, pack) for each in parts[::2]]
        if slot.is_open:
            self._dress(phrase, parts, place, slot)
        text = items.conjoined(parts, phrase.serial_comma)
        if len(parts) > 1:
            phrase.features = pack.dimensions.over(PLURAL, phrase.features)
            phrase.features -= PLURAL if phrase.article == INDEFINITE else frozenset()
        is_ordinary = place.is_subject and nouns.is_common(text.partition(" ")[0], pack)
        phrase.recase = phrase.recase or text[:1] != given[:1] or is_ordinary
        phrase.text = text

    def _dress(self, phrase: Phrase, parts: list[str], place: Place, slot: Slot) -> None:
        """Give each item its article, and any words that lead to it. The first's are the phrase's.

        Nouns for one person share an article, and so do two things that `and` alone joins.
        """
        pack = self._pack
        bare = parts[::2] = [seams.with_office(each, pack) for each in parts[::2]]
        leads = seams.leads(bare, slot, pack)
        if slot.frame is Frame.FAME:
            _close_runs(parts, leads)
        if not place.is_later:
            seams.suit_words(phrase, place, slot, bare, pack)
        is_alone = len(bare) == 1 and not place.is_listed
        for at, (item, lead) in enumerate(zip(bare, leads, strict=True)):
            standing = Standing(place, slot, place.is_later or at > 0, is_alone)
            is_shared = at > 0 and not lead and _shares_article(parts, at, pack)
            kind = "" if is_shared else articles.article(item, standing, pack)
            text = articles.with_inner_articles(item, pack) if " " in item else item
            if sort_of(item, pack) is Sort.VERBAL and lead:
                text = seams.as_participle(text, pack)
            if at:
                parts[2 * at] = f"{lead} {articles.written(kind, text, pack)}".lstrip()
            else:
                parts[0] = text
                self._open(phrase, item, lead, kind, len(bare) == 1 or place.filtered)

    def _open(self, phrase: Phrase, item: str, lead: str, kind: str, keeps_own: bool) -> None:
        """A `format` statement's article stands, unless it was chosen for a list or is wrong."""
        pack = self._pack
        head = nouns.parse(item, pack).head
        is_wrong = phrase.article == INDEFINITE and bool(nouns.singular(head, pack))
        is_wrong = is_wrong or bool(lead) or (kind == INDEFINITE and names.takes_a(item, pack))
        if is_wrong or not (keeps_own or item[0].islower()):
            phrase.article = ""
        if lead == "the title of":
            phrase.lead = f"{phrase.lead} {lead}".lstrip()
        else:
            phrase.article = phrase.article or kind

    def _verb_phrase(self, text: str) -> str:
        """A value that brings its own verb or preposition, with its `and` and inner articles."""
        pack = self._pack
        parts = [marks.without_stop(marks.tidied(text), pack)]
        if sort_of(parts[0], pack) is Sort.VERBAL:
            parts = items.split(parts[0], pack, items.Expected(is_list=True))
            parts = (
                parts
                if all(sort_of(e, pack) is Sort.VERBAL for e in parts[::2])
                else ["".join(parts)]
            )
        parts[::2] = [articles.with_inner_articles(each, pack) for each in parts[::2]]
        return items.conjoined(parts, False)


def _expected(slot: Slot, classes: frozenset[str] | set[str]) -> items.Expected:
    is_list = slot.is_plural or slot.frame in _LISTING
    is_address = (slot.is_place or slot.last in ("in", "at")) and not (is_list or classes)
    return items.Expected(classes, is_list, is_address, slot.topic in words("person"))


def _close_runs(parts: list[str], leads: list[str]) -> None:
    """Give each run of items under one lead its own `and`: `for oils and inks, and as a poet`."""
    starts = [at for at, lead in enumerate(leads) if lead]
    for earlier, at in pairwise(starts if len(leads) > 2 else ()):
        parts[2 * at - 1] = ", and " if at == starts[-1] else ", "
        if at - earlier > 1:
            parts[2 * at - 3] = " and "


def _shares_article(parts: list[str], at: int, pack: Pack) -> bool:
    """Whether item number `at` needs no article, since that of an earlier one serves."""
    earlier, item = parts[2 * at - 2], parts[2 * at]
    if sort_of(item, pack) is Sort.ROLE:
        is_plain = not (nouns.parse(earlier, pack).rest or nouns.parse(item, pack).rest)
        return sort_of(earlier, pack) is Sort.ROLE and is_plain
    is_pair = len(parts) == 3 and parts[1] not in (", ", "; ")
    is_named = names.takes_the(item, pack) or names.takes_a(item, pack)
    return is_pair and not is_named and sort_of(item, pack) is not Sort.AWARD


def _is_plain_name(text: str, slot: Slot, pack: Pack) -> bool:
    """Whether the text is one name, whose first word could not belong to the sentence."""
    if slot.classes or slot.frame not in _FOR_NAMES or not text.istitle():
        return False
    first, _, rest = text.lower().partition(" ")
    is_known = first in pack.word_class("function_words") or first in words("passives")
    return not is_known and first not in slot.before and (first + rest).replace(" ", "").isalpha()


def _is_alone(place: Place) -> bool:
    """Whether the value stands in no running text, as in a heading or after a label."""
    return not (place.is_subject or place.follows_value or place.is_described)


def _modifies(word: str, pack: Pack) -> bool:
    """Whether a word before a value is an adjective or a noun, after which no article can come."""
    word = word.lower()
    if not word.isalpha() or word in pack.word_class("function_words") | pack.word_class("adverbs"):
        return False
    return not (word.endswith(("ing", "ed", "s")) or word == "include" or pack.is_finite_verb(word))
