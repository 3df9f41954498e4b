"""The article that an item needs in its place, and those that a clipped value lacks inside it."""

from __future__ import annotations

import re
from typing import NamedTuple

from igendsl.packs.en.values import grammar, kinds, names, nouns, verbs
from igendsl.packs.en.values.grammar import Nominal, Shape
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.sorts import Sort, is_award_noun, sort_of
from igendsl.packs.en.values.vocabulary import table, words
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Place
from igendsl.text.identifiers import attribute_words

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
_INITIALISM = re.compile(r"(?:[A-Z]{3}|[^\WAEIOUa-z\d]{3}[A-Z])(?:$| \()")
"""Letters that are read one by one, as those of `NASA` are not."""
_MODEL = re.compile(r"(?!The )(?:[A-Z][a-z][\w-]* )+[A-Z][A-Z/]*-?\d[\w-]*(?: [A-Z]\w*)*")
_PARTICULAR = ("as", "after", "during", "from", "into", "through", "near")
"""After these, even one bare noun is no idiom, as it may be in `oil on board`."""
_NAMED_BARE = {"college", "island", "jail", "prison", "university", "village"}
_UTMOST = ("Highest ", "Largest ", "Oldest ", "Tallest ", "Youngest ")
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
    is_model = _MODEL.fullmatch(item) is not None or item.lower().endswith(f" {slot.topic}")
    is_model = (
        is_model and item[0].isupper() and item[:4] != "The " and holds_models(standing.place)
    )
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
    is_served = is_employer or slot.frame is Frame.MEMBERSHIP or slot.topic in table("label_links")
    is_service = slot.topic in words("services") and _INITIALISM.match(item) is not None
    if is_served and (_is_corps(item, pack) or is_service):
        return DEFINITE
    if item.startswith(_UTMOST) and slot.before:
        return DEFINITE
    if _is_labelled(item, pack) and slot.before and not slot.is_kind:
        return DEFINITE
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


def holds_models(place: Place) -> bool:
    """Whether the attribute's name shows that a value is a model of machine."""
    return not words("machines").isdisjoint(attribute_words(place.attribute).lower().split())


def _is_corps(item: str, pack: Pack) -> bool:
    """Whether a name ends in a noun for a body that one serves: `Free Orn Guards`."""
    core = nouns.parse(item, pack).core
    if len(core) < 2 or not core[0][0].isupper() or is_determined(core, pack):
        return False
    head = core[-1].lower()
    return (nouns.singular(head, pack) or head) in words("corps") and not names.is_bare(item, pack)


def _is_labelled(item: str, pack: Pack) -> bool:
    """Whether a year or a quotation stands before a common noun: `1902 expedition`."""
    if item[0] not in '12"“':
        return False
    shape, nominals = grammar.parse(item, pack)
    if shape is not Shape.NOUN or not nominals or len(core := nominals[0].words) < 2:
        return False
    is_label = nouns.is_year(core[0]) or core[0][0] in '"“'
    is_one = _is_counted(core, pack) or (
        nominals[0].following == "of" and core[-1].endswith(_DEEDS)
    )
    return is_label and is_one and not kinds.is_unit(core[-1])


def written(kind: str, item: str, pack: Pack) -> str:
    """The item after an article of that kind."""
    if kind == INDEFINITE:
        return f"an {item}" if pack.hooks.starts_with("vowel", item) else f"a {item}"
    return f"the {item}" if kind else item


def with_inner_articles(item: str, pack: Pack) -> str:
    """`spy for Orn Institute` as `spy for the Orn Institute`. A name's own words get none."""
    if item.istitle():
        return item
    shape, nominals = grammar.parse(item, pack)
    if not nominals or not nominals[-1].lead:
        return item
    sort = sort_of(item, pack)
    is_running = shape is not Shape.NOUN or item[0].islower() or nominals[0].words[-1].islower()
    is_sited = nominals[-1].lead == "in" and " ".join(nominals[-1].words) in words("place")
    if sort in (Sort.NAME, Sort.PLACE) and not (is_running or is_sited):
        return item
    given = item
    for at, each in reversed(list(enumerate(nominals))):
        is_in_name = each.lead in ("of", "for") and each.earlier[:1].isupper()
        is_in_name = is_in_name and not (at == 1 and (sort is Sort.ROLE or each.start < 12))
        is_in_name = is_in_name or (sort is Sort.DEGREE and each.lead in ("in", "of"))
        is_linked = is_running or sort is Sort.ROLE or each.lead in ("at", "by", "from", "in")
        if each.lead and is_linked and not is_in_name:
            kind = _inner(each, given[each.start :], is_running, pack)
            item = item[: each.start] + written(kind, item[each.start :], pack)
    return item


def _inner(nominal: Nominal, rest: str, is_running: bool, pack: Pack) -> str:
    """The article of a noun phrase inside an item, of which `rest` is all from there on."""
    core, lead, following = nominal.words, nominal.lead, nominal.following
    head, is_one_word = core[-1], len(core) == 1
    if is_determined(core, pack, allows_year=True) or lead in words("naming_verbs"):
        return ""
    is_joined = lead in (",", ";", ":", "and", "or", "&", "/", "+", "later", "then")
    name = rest if following == "of" else " ".join(core)
    if not core[0][0].islower() and names.takes_the(name, pack):
        return DEFINITE * (not is_joined or (lead == "and" and not nominal.earlier.istitle()))
    is_titled = len(core) > 1 and core[0] in words("works") and core[1][0].isupper()
    if is_titled and not is_joined:
        return DEFINITE
    if is_joined or not is_running or not head.islower():
        return ""
    if lead == "to" and is_one_word and head in words("offices"):
        return DEFINITE
    is_bare = is_one_word and (head in words("bare_nouns") or head in words("offices"))
    is_bare = is_bare or head in words("offices") or lead in ("per", "via")
    is_means = lead == "by" and (is_one_word or not nominal.earlier.endswith(("ed", "t", "n")))
    is_sort = lead == "of" and (is_one_word or nominal.earlier in _NOUN_LIKE)
    is_shared = following in ("and", "or", "&") and (is_one_word or lead == "of")
    if is_bare or is_means or is_sort or is_shared or not _is_counted(core, pack):
        return ""
    if is_one_word and nominal.is_object and lead.endswith("ing"):
        return ""
    if is_one_word and not following and not nominal.is_object and lead not in _PARTICULAR:
        return ""
    return DEFINITE if _is_particular(core, pack) or following == "of" else INDEFINITE


def _is_particular(core: tuple[str, ...], pack: Pack) -> bool:
    """Whether a name, a year or a rank before a common noun shows which one it is."""
    first = core[0]
    if len(core) == 1 or nouns.is_of(core[-1], ("person", "illness"), pack):
        return first in _FIRSTS
    is_national = first in words("proper adjective") or " ".join(core[:2]) in words("nationals")
    is_named = first[0].isupper() and (not is_national or core[-1] in words("sole"))
    if is_named and nouns.is_common(first, pack) and core[1].islower():
        return first.lower() in words("descriptions")
    return is_named or first in _FIRSTS or nouns.is_year(first)


def _is_counted(core: tuple[str, ...], pack: Pack) -> bool:
    head = core[-1]
    is_stuff = len(core) == 1 and nouns.is_of(head, nouns.STUFFS, pack)
    is_stuff = is_stuff and head not in words("mishaps") and nouns.may_be_uncounted(head, pack)
    return not is_stuff and nouns.is_counted(head, pack, is_described=True)


def _is_apposed(core: tuple[str, ...]) -> bool:
    """Whether a count noun stands before the name of what it describes: `village Orn`."""
    noun, *name = core
    is_site = noun in words("sites") or noun in words("settlements")
    return is_site and bool(name) and all(each[0].isupper() for each in name)


def _of_award(item: str, pack: Pack) -> str | None:
    """The article of an honour that is named; None if the item is none."""
    core, rest = nouns.parse(item, pack)
    sort = sort_of(item, pack)
    is_of_rank = bool(core) and core[0].lower().removesuffix("'s") in words("ranks") | {
        "king",
        "queen",
    }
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
    if slot.is_label and slot.topic == "genre" and head in words("forms") and not rest:
        return DEFINITE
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
    if is_idiom or (core[0][0].isupper() and head in words("districts") | _NAMED_BARE):
        return ""
    if not is_illness and _is_particular(core, pack):
        return DEFINITE * (not is_predicate)
    if not (core[0].islower() or is_illness or core[0] in words("proper adjective")):
        return INDEFINITE * (" ".join(core[:2]) in words("nationals"))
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
    closed = pack.word_class("function_words")
    is_counted = first in _QUANTIFIERS or first in words("number_words")
    is_figure = not first[0].isalpha() and first != "1st"
    is_figure = is_figure and not (allows_year and nouns.is_year(first))
    is_closed = (
        first in closed
        or first in ("then", "later", "now")
        or any(each in closed and each != "and" for each in core)
    )
    return is_counted or is_figure or is_closed or names.is_determined(core, pack)
