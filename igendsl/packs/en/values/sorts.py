"""What one item of a value stands for: a body, an award, a post, a common noun and so on."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from igendsl.packs.en.values import nouns, verbs
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.pack import Pack

_ACRONYM = re.compile(r"[A-Z]{3,6}|(?:[A-Z]\.){3,}")
_AGENTS = (
    "er",
    "or",
    "ian",
    "ant",
    "ent",
    "ary",
    "man",
    "ive",
    "al",
    "ista",
    "eur",
    "ette",
    "person",
)
_RECORD = re.compile(
    r"(?:the )?(?:first|second|third|only|\w+(?:est|th)) (?:\S+ )*?(?:(\w+) )?(?:ever )?to "
)
_SCHOOLS = ("Academy", "College", "School", "University")
_OPENING_BODIES = ("Academy", "Centre", "College", "Institute", "University")
_RELIEF = (("Red", "Cross"), ("Red", "Crescent"))
_OF = ("of", "Of", "de", "des", "du", "der")


class Sort(Enum):
    """A `ROLE` is a noun for a person, or a rank. A `NAME` is any name of no other sort."""

    VERBAL = auto()
    DEGREE = auto()
    AWARD = auto()
    BODY = auto()
    ROLE = auto()
    PLACE = auto()
    COMMON = auto()
    NAME = auto()


@lru_cache(REMEMBERED)
def sort_of(item: str, pack: Pack) -> Sort:
    core, rest = nouns.parse(item, pack)
    if not core:
        return Sort.NAME
    if verbs.opening(item, pack) is not verbs.Opening.NONE:
        return Sort.VERBAL
    if core[0].islower() and verbs.is_gerund(item, pack) and not _is_modified_head(core):
        return Sort.COMMON
    first, head = core[0].lower(), nouns.last_part(core[-1]).lower()
    is_named = " ".join(core).removeprefix("the ") in words("place") and rest[:1] != ("of",)
    is_named = is_named and not (rest[:1] == ("in",) and nouns.is_degree(core[-1]))
    if is_named or item in words("place"):
        return Sort.PLACE
    is_school = bool(rest) and rest[0] == "of" and rest[-1] in _SCHOOLS and len(rest) < 5
    if (is_school and is_award_noun(head)) or core[-2:] in _RELIEF:
        return Sort.BODY
    is_named_award = core[-1].istitle() and _ends_in_award(rest) and core != ("Laureate",)
    if _is_role(core, rest) and not is_named_award:
        return Sort.ROLE
    if _is_degree(core, rest):
        return Sort.DEGREE
    if (
        is_named_award
        or is_award_noun(head)
        or not words("foreign_awards").isdisjoint(each.lower() for each in core[:2])
        or head in words("a_names")
    ):
        return Sort.AWARD
    is_body = head in words("bodies") or nouns.singular(head, pack) in words("bodies")
    is_body = is_body or (core[0] in _OPENING_BODIES and not is_role_noun(head))
    if is_body or first in words("foreign_bodies") or _is_known_body(core):
        return Sort.BODY
    return Sort.COMMON if core[-1].islower() else Sort.NAME


def is_role_noun(word: str) -> bool:
    """Whether a word in lower case is a noun for one person. Its ending may show that."""
    last = nouns.last_part(word)
    return last in words("person") or (last.endswith(("ist", "ician")) and len(last) > 6)


def is_award_noun(word: str) -> bool:
    low = word.lower()
    return low in words("awards") or low.removesuffix("s") in words("awards")


def is_post(item: str, pack: Pack) -> bool:
    """Whether the item is a noun for a person. With a capital it must be no one's surname."""
    core, rest = nouns.parse(item, pack)
    sort = sort_of(item, pack)
    if sort is not Sort.NAME or not core or not is_role_noun(core[-1].lower()):
        return sort is Sort.ROLE
    are_ordinary = all(
        nouns.is_common(each, pack) or each.isupper() or each.endswith("'s") for each in core
    )
    return rest[:1] in (("at",), ("for",), ("from",), ("of",), ("to",)) or (
        are_ordinary and len(core) > 1
    )


def is_record(item: str, pack: Pack) -> bool:
    """`first woman to fly`, `the youngest person ever to sail`."""
    found = _RECORD.match(item)
    return found is not None and (
        sort_of(item, pack) is Sort.ROLE or (found[1] or "").lower() in words("sexes")
    )


def may_be_person(item: str, pack: Pack) -> bool:
    """Whether the head is a noun for a person, or has the ending of one."""
    sort, written = sort_of(item, pack), nouns.parse(item, pack).head
    head = written.lower()
    if sort is Sort.ROLE or is_role_noun(head) or item.rpartition(" ")[2] in words("ranks"):
        return True
    if sort in (Sort.BODY, Sort.PLACE, Sort.AWARD, Sort.DEGREE):
        return False
    is_quality = nouns.is_adjective(head, pack) and not nouns.is_noun(head, pack)
    if is_quality or nouns.past_participle(head, pack):
        return False
    is_known = nouns.is_noun(head, pack) and not nouns.is_adjective(head, pack)
    is_agent = head.endswith(_AGENTS) and not (is_known and head.endswith("ent"))
    return is_agent or written.isupper()


def _ends_in_award(rest: tuple[str, ...]) -> bool:
    """`Ministry of Culture Award`, `Society of Orn Medal for Verse`."""
    name = rest[: rest.index("for")] if "for" in rest else rest
    return len(name) > 2 and name[0] == "of" and name[-1] in ("Award", "Medal", "Prize")


def _is_modified_head(core: tuple[str, ...]) -> bool:
    """`nursing school`, `racing driver`."""
    return len(core) == 2 and (core[1] in words("bodies") or is_role_noun(core[1]))


def _is_role(core: tuple[str, ...], rest: tuple[str, ...]) -> bool:
    """With a capital, the noun could be a surname, unless the words beside it show a rank."""
    head, ranks = core[-1], words("ranks")
    if core[0].lower() in words("foreign_ranks"):
        return True
    core = core[core[:2] == ("the", "first") :]
    if core[0].lower() == "first" and "to" in rest and rest[0] != "of":
        return (
            len(core) == 1
            or head in words("proper adjective")
            or is_role_noun(head)
            or head in words("sexes")
        )
    if core[0].lower() in ranks and (len(core) == 1 or core[1] in _OF or core[1].lower() in ranks):
        return True
    if head.islower():
        return is_role_noun(head) and head not in words("degrees")
    if not is_role_noun(head.lower()) or head.lower() in words("degrees"):
        return False
    is_honour = core[0].lower().replace("’", "'") in words("honorifics")
    is_running = len(rest) > 1 and rest[1].islower() and len(core) == 1
    is_office = head.lower() in ranks or head.lower() in words("offices")
    return is_honour or is_running or (bool(rest) and rest[0] in _OF and is_office)


def _is_degree(core: tuple[str, ...], rest: tuple[str, ...]) -> bool:
    """`PhD in law`, `BA History`, `honorary doctorate`, `Master of Arts`."""
    if nouns.is_degree(core[0]) or nouns.is_degree(core[-1]):
        return len(core[-1]) > 2 or nouns.is_degree(core[0])
    head = core[-1].lower().replace("’", "'")
    if head in ("master", "bachelor", "doctor"):
        return len(core) == 1 and rest[:1] in (("of",), ("in",))
    return head in words("degrees") and (len(core) == 1 or head not in ("masters", "bachelors"))


def _is_known_body(core: tuple[str, ...]) -> bool:
    return len(core) == 1 and bool(core[0] in words("schools") or _ACRONYM.fullmatch(core[0]))
