"""The article that an item needs in its place, and those that a clipped value lacks inside it."""

from __future__ import annotations

import re
from typing import NamedTuple

from igendsl.packs.en.values import kinds, names, nouns, verbs
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.sorts import Sort, is_award_noun, sort_of
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.items import masked
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Place

_DEEDS = ("tion", "sion", "ment", "sis", "covery", "ture")
"""The endings of nouns that one is known for with `the`: the discovery of radium."""

_NOUN_LIKE = ("kind", "type", "sort", "position", "rank", "role", "post", "title", "status")
"""After these and `of`, a count noun has no article."""

_FIRSTS = ("first", "last", "only", "youngest", "oldest", "highest", "largest", "same", "1st")
_QUANTIFIERS = (
    "one",
    "several",
    "various",
    "other",
    "many",
    "multiple",
    "numerous",
    "best",
    "most",
)
_EMPLOYERS = ("agency", "branch", "employer")
_EVENT = re.compile("[a-z]+ing of (?:the|an?) ")
_INITIALLED = re.compile(r"(?:[A-Z]\. )+[A-Z][a-z]+$")
_MODEL = re.compile(r"(?!The )(?:[A-Z][a-z][\w-]* )+[A-Z][A-Z/]*-?\d[\w-]*(?: [A-Z]\w*)*")
_WORD = re.compile(r"\S+")
_UNARTICLED = ("instrument", "food", "discipline")


class Standing(NamedTuple):
    """An item's place in a sentence and in its list. `may_share`: the first's article can serve.

    `link` is the preposition that the value has in place of the rule's.
    """

    place: Place
    slot: Slot
    is_later: bool
    may_share: bool
    link: str = ""


def article(item: str, standing: Standing, pack: Pack) -> str:
    """DEFINITE, INDEFINITE or nothing."""
    slot = standing.slot
    is_given = slot.frame is Frame.AWARD or slot.last in words("awarding") or slot.is_label
    if _INITIALLED.match(item):
        return ""
    if is_given and names.takes_a(item, pack):
        return INDEFINITE
    is_sole_one = slot.last in ("in", "near") and item in words("the_places")
    is_employer = slot.last in ("for", "joined") or (slot.is_label and slot.topic in _EMPLOYERS)
    is_sole_one = is_sole_one or (is_employer and item.lower() in words("the_bodies"))
    is_model = slot.topic in words("machines") and _MODEL.fullmatch(item) is not None
    if is_sole_one or is_model or names.takes_the(item, pack):
        return DEFINITE
    if (
        standing.place.is_subject
        and slot.topic in words("variants")
        and nouns.is_counted_food(item, pack)
    ):
        return DEFINITE
    if slot.frame is Frame.AWARD and (found := _of_award(item, pack)) is not None:
        return found
    if item.istitle() and slot.frame is not Frame.POST:
        return ""
    core, rest = nouns.parse(item, pack)
    if not core or is_determined(core, pack) or sort_of(item, pack) is Sort.VERBAL:
        return ""
    if sort_of(item, pack) is Sort.ROLE:
        return _of_role(core, rest, standing, pack)
    if not core[-1].islower():
        return DEFINITE * (slot.is_place and _is_apposed(core))
    if slot.frame is Frame.CAUSE and _EVENT.match(item):
        return DEFINITE
    if _is_doing(item, pack):
        return ""
    return _of_thing(core, rest, standing, pack)


def written(kind: str, item: str, pack: Pack) -> str:
    """The item after an article of that kind."""
    if kind == INDEFINITE:
        return f"an {item}" if pack.hooks.starts_with("vowel", item) else f"a {item}"
    return f"the {item}" if kind else item


def with_inner_articles(item: str, pack: Pack) -> str:
    """`spy for Orn Institute` as `spy for the Orn Institute`. A name's own words get none."""
    sort = sort_of(item, pack)
    is_verb = sort is Sort.VERBAL or (item[0].islower() and _is_doing(item, pack))
    is_running = is_verb or item[0].islower() or nouns.parse(item, pack).head.islower()
    if sort in (Sort.NAME, Sort.PLACE) and not is_running:
        return item
    leads = words("inner_leads") if is_running or sort is Sort.ROLE else ("at", "by", "from", "in")
    spans = [each.span() for each in _WORD.finditer(masked(item))]
    parts = [item[start:end] for start, end in spans]
    for at in reversed(range(1, len(parts))):
        lead = parts[at - 1]
        earlier = parts[at - 2] if at > 1 else ""
        is_named_only = (lead in ("to", "by") and earlier != "due") or not is_running
        if lead in leads or (lead in ("to", "by", "as") and is_running) or (at == 1 and is_verb):
            is_own = at == 2 or (sort is Sort.ROLE and at - 1 == len(nouns.parse(item, pack).core))
            is_in_name = lead in ("of", "for") and earlier[:1].isupper() and not is_own
            is_in_name = is_in_name or (sort is Sort.DEGREE and lead == "in" and at < 4)
            kind = "" if is_in_name else _inner(parts[at:], lead, is_named_only, pack)
            item = item[: spans[at][0]] + written(kind, item[spans[at][0] :], pack)
    return item


def _inner(parts: list[str], lead: str, is_named_only: bool, pack: Pack) -> str:
    """The article of the noun phrase that these words start with."""
    closed = pack.word_class("function_words")
    core: list[str] = []
    for each in parts:
        is_past = each.endswith("ed") and bool(core) and nouns.is_counted(core[-1], pack, True)
        is_trailing = is_past or (bool(core) and each in words("participles"))
        if each in closed or is_trailing or not each[0].isalnum():
            break
        core.append(each.rstrip(",;:") or each)
        if core[-1] != each:
            break
    rest = parts[len(core) :]
    if not core or is_determined(tuple(core), pack, allows_year=True):
        return ""
    name = " ".join(core + rest * (rest[:1] == ["of"]))
    if not core[0][0].islower() and names.takes_the(name, pack):
        return DEFINITE
    if rest[:1] in (["and"], ["or"]):
        return ""
    head = core[-1]
    if lead == "to" and parts == [head] and head in words("offices"):
        return DEFINITE * (not nouns.has_part(head, "verb", pack))
    if is_named_only or not head.islower() or not _is_counted(core, pack):
        return ""
    are_modifiers = all(_is_modifier(each, pack) for each in core[core[0].endswith("ed") : -1])
    if not are_modifiers or head in words("bare_nouns") or head in words("offices"):
        return ""
    is_mass_too = nouns.may_be_uncounted(head, pack) or (
        len(core) == 1 and nouns.is_of(head, nouns.STUFFS, pack)
    )
    is_doubtful = len(core) == 1 and lead != "as" and not rest
    if is_mass_too or is_doubtful or (len(core) == 1 and lead == "of"):
        return ""
    return DEFINITE if core[0] in _FIRSTS or rest[:1] == ["of"] else INDEFINITE


def _is_counted(core: list[str], pack: Pack) -> bool:
    return nouns.is_counted(core[-1], pack) or (len(core) > 1 and core[-1] in words("counted"))


def _is_modifier(word: str, pack: Pack) -> bool:
    """Whether a word can only describe the noun after it, as a plural or a verb might not."""
    if not word.islower():
        return word[0].isupper() or nouns.is_year(word)
    is_verb = word.endswith("ing") or (word.endswith("ed") and not nouns.is_adjective(word, pack))
    return not is_verb and not nouns.singular(word, pack)


def _is_apposed(core: tuple[str, ...]) -> bool:
    """Whether a count noun stands before the name of what it describes: `village Orn`."""
    noun, *name = core
    is_site = noun in words("sites") or noun in words("settlements")
    return is_site and bool(name) and all(each[0].isupper() for each in name)


def _of_award(item: str, pack: Pack) -> str | None:
    """The article of an honour that is named; None if the item is none."""
    core, rest = nouns.parse(item, pack)
    sort = sort_of(item, pack)
    is_of_rank = bool(core) and core[0].lower().removesuffix("'s") in words("ranks")
    if not core or sort is Sort.ROLE or is_determined(core[is_of_rank:] or core, pack, True):
        return None
    is_named = any(each[0].isupper() for each in core) or nouns.is_year(core[0])
    if sort is Sort.AWARD and is_named:
        return INDEFINITE if len(core) == 1 and rest[:1] in ((), ("from",)) else DEFINITE
    has_award = any(map(is_award_noun, core))
    is_foreign = core[0].isalpha() and not nouns.is_common(core[-1], pack)
    is_foreign = is_foreign and len(item) > 2 and core[-1] not in words("proper adjective")
    return DEFINITE if is_named and (has_award or (is_foreign and sort is not Sort.PLACE)) else None


def _of_role(core: tuple[str, ...], rest: tuple[str, ...], standing: Standing, pack: Pack) -> str:
    place, slot, is_later, *_ = standing
    head, is_famed = nouns.last_part(core[-1]).lower(), slot.frame is Frame.FAME
    is_many = head in words("one_of_many")
    if core[0] in _FIRSTS or (core[0] in ("second", "third") and rest[:1] == ("to",)):
        return DEFINITE
    if not core[-1].islower():
        is_posted = is_famed or (slot.last == "as" and len(slot.before) > 1)
        return INDEFINITE if is_posted and is_many else DEFINITE * (is_famed and bool(rest))
    if not is_famed:
        is_rank = len(core) == 1 or head in words("ranks") or slot.last != "to"
        is_post = (len(slot.before) == 1 and is_rank) or "promoted" in slot.before
        is_object = slot.last in pack.word_class("prepositions") | words("takes_person")
        is_predicate = slot.last in pack.word_class("copulas") and place.is_predicate
        is_bare = (is_post and slot.last in ("as", "of", "to", "from")) or not is_object
        is_thing = slot.topic not in _NOUN_LIKE and nouns.is_counted(slot.topic, pack)
        is_thing = is_thing and slot.topic != "instrument"
        is_described = slot.is_label and (is_thing or len(core + rest) > 3)
        if head in words("offices") or (is_later and slot.last != "as"):
            return ""
        if not (is_predicate or is_described) and (is_bare or _is_articleless(standing)):
            return ""
    is_sole = rest[:1] == ("of",) and not rest[-1].islower() and not is_many
    return DEFINITE if is_sole else INDEFINITE


def _of_thing(core: tuple[str, ...], rest: tuple[str, ...], standing: Standing, pack: Pack) -> str:
    place, slot, is_later, may_share, link = standing
    head = " ".join(core).partition("/")[0].rstrip().rpartition(" ")[2]
    if head == "place" and slot.frame is Frame.AWARD:
        return ""
    is_first = core[0] in _FIRSTS or kinds.is_superlative(core[0], pack)
    if is_first and len(core) > 1 and head != "prize" and slot.before and not place.before_value:
        return "" if slot.is_kind or not (rest or head in words("sexes")) else DEFINITE
    if slot.is_label and slot.topic == "instrument":
        is_played = head not in words("unplayed") and not head.endswith(("s", "ing"))
        return DEFINITE * (not is_later and is_played and not rest and "/" not in "".join(core))
    is_of = rest[:1] == ("of",) and len(rest) > 1
    if (
        is_of
        and core != ("part",)
        and not nouns.singular(head, pack)
        and not _is_articleless(standing)
    ):
        if head in words("one_of_many"):
            return INDEFINITE
        is_subject = not slot.classes.isdisjoint((nouns.ANY, *_UNARTICLED, "illness"))
        is_deed = head.endswith(_DEEDS) or (slot.frame is Frame.FAME and len(core) == 1)
        if head in words("parts") or (is_deed and not is_subject):
            return DEFINITE
    is_described = len(core) > 1 or bool(rest)
    is_counted = nouns.is_counted(head, pack, is_described or slot.last in words("having"))
    if link == "as" and slot.is_kind:
        return INDEFINITE
    if not is_counted or _is_articleless(standing):
        return ""
    is_illness = "illness" in slot.classes or slot.frame is Frame.CAUSE
    is_predicate = slot.last in pack.word_class("copulas") and place.is_predicate
    if slot.last in pack.word_class("copulas") or slot.is_label:
        if not (is_predicate or is_illness or (is_described and not slot.is_kind)):
            return ""
    elif slot.is_kind and slot.last != "as":
        return ""
    if may_share and not (is_illness or rest or sort_of(" ".join(core), pack) is Sort.BODY):
        return ""
    if not slot.classes.isdisjoint((*_UNARTICLED, "colour")) or slot.last in ("by", "via"):
        return ""
    is_idiom = len(core) == 1 and head in words("bare_nouns") and rest[:1] != ("of",)
    is_idiom = is_idiom and not (slot.frame is Frame.BURIAL and head in words("sites"))
    is_named = not core[0].islower() and not is_illness and core[0] not in words("proper adjective")
    if is_idiom or is_named:
        return ""
    return DEFINITE if is_of and not rest[-1].islower() else INDEFINITE


def _is_articleless(standing: Standing) -> bool:
    """Whether the place takes a count noun bare, whatever it is: `a kind of hotel`."""
    place, slot = standing[:2]
    if place.before_value or not slot.before or slot.last in ("and", "or", "than"):
        return True
    return slot.last == "of" and not set(_NOUN_LIKE).isdisjoint(slot.before[-2:-1])


def _is_doing(item: str, pack: Pack) -> bool:
    return verbs.is_gerund(item, pack) and sort_of(item, pack) in (Sort.COMMON, Sort.NAME)


def is_determined(core: tuple[str, ...], pack: Pack, allows_year: bool = False) -> bool:
    """Whether the words have an article, an owner or a number of their own."""
    first = core[0].lower()
    closed = pack.word_class("function_words") - {"and"}
    is_counted = first in _QUANTIFIERS or first in words("number_words")
    is_figure = not first[0].isalpha() and first != "1st"
    is_figure = is_figure and not (allows_year and nouns.is_year(first))
    is_closed = first in closed or any(each in closed for each in core)
    return is_counted or is_figure or is_closed or names.is_determined(core, pack)
