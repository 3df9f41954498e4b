"""The items of a value, each with its article and the words that lead to it."""

from __future__ import annotations

from itertools import pairwise

from igendsl.packs.en.values import articles, items, labels, marks, names, nouns, seams
from igendsl.packs.en.values.articles import Standing
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import INDEFINITE, Phrase, Place


def dress(phrase: Phrase, parts: list[str], place: Place, slot: Slot, pack: Pack) -> None:
    """Give each item its article, and any words that lead to it. The first's are the phrase's.

    Nouns for one person share an article, and so do two things that `and` alone joins. The items
    of a list of things that one has do not.
    """
    bare = [seams.with_office(each, pack) for each in parts[::2]]
    if "food" in slot.cued or (slot.topic == "ingredient" and slot.is_label and len(bare) > 1):
        bare = [_in_bulk(each, pack) for each in bare]
    parts[::2] = bare
    leads = seams.leads(bare, slot, pack)
    if slot.frame is Frame.FAME:
        _close_runs(parts, leads)
    elif slot.frame is Frame.AWARD:
        _close_titles(parts, leads, pack)
    if slot.is_label and not place.is_later:
        labels.suit(phrase, place, slot, parts, pack)
    elif not place.is_later:
        seams.suit_preposition(phrase, slot, bare, pack)
    are_owned = slot.last in words("having")
    for at, (item, lead) in enumerate(zip(bare, leads, strict=True)):
        shares = at > 0 and (phrase.article == INDEFINITE or bool(nouns.parse(bare[0], pack).rest))
        shares = shares and not are_owned
        standing = Standing(place, slot, place.is_later or at > 0, shares, phrase.lead)
        is_shared = at > 0 and not lead and _shares_article(parts, at, slot, phrase, pack)
        kind = (
            "" if is_shared or lead == "the award for" else articles.article(item, standing, pack)
        )
        text = articles.with_inner_articles(item, pack) if " " in item else item
        if sort_of(item, pack) is Sort.VERBAL and any(leads[: at + 1]):
            text = seams.as_participle(text, pack)
        if at:
            parts[2 * at] = f"{lead} {articles.written(kind, text, pack)}".lstrip()
        else:
            parts[0] = text
            _open(phrase, place, item, lead, kind, len(bare) == 1, pack)


def _in_bulk(item: str, pack: Pack) -> str:
    """A food that can only be counted is plural as what a thing is made of: `contains raisins`."""
    if not nouns.is_counted_food(item, pack):
        return item
    earlier, space, head = item.rpartition(" ")
    return earlier + space + nouns.plural(head, pack)


def _open(
    phrase: Phrase, place: Place, item: str, lead: str, kind: str, is_alone: bool, pack: Pack
) -> None:
    """A `format` statement's article stands, unless it was chosen for a list or is wrong."""
    if phrase.article and not place.filtered:
        core = nouns.parse(item, pack).core or (item,)
        is_plural = core[-1].islower() and bool(nouns.singular(core[-1], pack))
        is_wrong = is_plural or lead or articles.is_determined(core, pack, allows_year=True)
        is_wrong = is_wrong or (
            kind == INDEFINITE and (names.takes_a(item, pack) or sort_of(item, pack) is Sort.ROLE)
        )
        if (is_wrong and kind != phrase.article) or not (is_alone or item[0].islower()):
            phrase.article = ""
    if lead.startswith(("the ", "being")):
        phrase.lead = f"{phrase.lead} {lead}".lstrip()
    if not lead.startswith("the "):
        phrase.article = phrase.article or kind


def mended(text: str, pack: Pack) -> str:
    """A value that brings its own verb or preposition, with its `and` and inner articles."""
    text = marks.without_stop(marks.tidied(text), pack)
    parts = items.split(text, pack, items.Expected(is_list=True))
    if any(sort_of(each, pack) is not Sort.VERBAL for each in parts[::2]):
        parts = [text]
    parts[::2] = [articles.with_inner_articles(each, pack) for each in parts[::2]]
    return items.conjoined(parts, False)


def _close_runs(parts: list[str], leads: list[str]) -> None:
    """Give each run of items under one lead its own `and`: `for oils and inks, and as a poet`."""
    starts = [at for at, lead in enumerate(leads) if lead]
    for earlier, at in pairwise(starts if len(leads) > 2 else ()):
        parts[2 * at - 1] = ", and " if at == starts[-1] else ", "
        if at - earlier > 1:
            parts[2 * at - 3] = " and "
    if len(starts) > 1 and len(leads) - starts[-1] == 2 and "or" not in parts[-2]:
        parts[-2] = " and "


def _close_titles(parts: list[str], leads: list[str], pack: Pack) -> None:
    """Give titles that share a lead their own `and`, apart from that of the whole list."""
    count = len(leads)
    for start in (at for at, lead in enumerate(leads) if lead.startswith("the titles")):
        others = (at for at in range(start, count) if not seams.is_title(parts[2 * at], pack))
        end = next(others, count)
        parts[2 * end - 3] = " and "
        if end == count - 1 or (end == count and start):
            parts[2 * (start if end == count else end) - 1] = ", and "


def _shares_article(parts: list[str], at: int, slot: Slot, first: Phrase, pack: Pack) -> bool:
    """Whether item number `at` needs no article, since that of an earlier one serves."""
    earlier, item = parts[2 * at - 2], parts[2 * at]
    if sort_of(item, pack) is Sort.ROLE:
        is_plain = not (nouns.parse(earlier, pack).rest or nouns.parse(item, pack).rest)
        return sort_of(earlier, pack) is Sort.ROLE and is_plain
    is_pair = len(parts) == 3 and parts[1] not in (", ", "; ")
    if slot.frame is Frame.CAUSE and not first.article:
        is_pair = is_pair and not nouns.is_of(nouns.parse(earlier, pack).head, ("illness",), pack)
    is_named = names.takes_the(item, pack) or names.takes_a(item, pack)
    return is_pair and not is_named and sort_of(item, pack) is not Sort.AWARD
