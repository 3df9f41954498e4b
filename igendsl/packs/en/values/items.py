"""The items of a list that is held in one value: `Granola, Sour Cream, Raisins`.

A comma parts two items unless what follows it belongs to what is before: a place, a year, a note.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from igendsl.packs.en.values import names, nouns, tails, verbs
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import LONGEST, REMEMBERED, words
from igendsl.packs.items import last_item, masked
from igendsl.packs.pack import Pack

JOINT = re.compile("[,;&] | and | or ")
"""Only a text with one of these can be a list."""

_SEMICOLON, _COMMA = (re.compile(f"{mark} (?:(?:and|or) )?") for mark in ";,")
_QUOTED_COMMA = re.compile(',["”] (?=["“])')
_RUNS_ON = re.compile(", [a-z]")
_DESCRIBED = re.compile(" of |'s |, ")
_LAST_JOINT = re.compile(r" (?:and|&|or) ")
_CHOICE = re.compile("(,? or |, )")
_YEARS = re.compile(r"(?:^|(?<= in ))(?:[12]\d{3}, ?)+[12]\d{3}$")
_TALLY = re.compile(r"\d\d? [A-Za-z]{4,}")
_MOST_WORDS = 9
_SURELY_SORTED = 5
"""So many names are in alphabetical order by chance once in 120 times."""

_HONOURS = {Sort.AWARD, Sort.DEGREE, Sort.ROLE}
_ORDINARY = {Sort.COMMON, Sort.ROLE, Sort.VERBAL}


class Expected(NamedTuple):
    """`classes` are the nouns that a place expects. It may also expect a list, or an address.

    With `are_people`, two single words may be one name, as in `Lind, Ada`, and unless a list is
    expected, only names make one.
    """

    classes: frozenset[str] = frozenset()
    is_list: bool = False
    is_address: bool = False
    are_people: bool = False


def split(text: str, pack: Pack, expected: Expected) -> list[str]:
    """Items and the joints between them, in turn. A text that may be no list is one item."""
    if not JOINT.search(text):
        return [text]
    pieces = _pieces(text)
    choices = _CHOICE.split(text) if " or " in text else ()
    if choices and all(each in words("place") for each in choices[::2]) and "or" in choices[-2]:
        return list(choices)
    if _are_nations(pieces[::2], expected):
        return list(pieces)
    if not pieces or (expected.is_address and not _are_no_address(pieces[::2], pack)):
        return [text]
    parts = list(_parts(pieces, pack))
    is_marked = any(each[0] == ";" for each in pieces[1::2])
    is_list = _is_closed(parts) or is_marked or _are_items(parts[::2], expected, pack)
    return parts if is_list else [text]


def split_titles(text: str, pack: Pack) -> list[str]:
    """As `split`, for a value that is expected to hold several titles."""
    if quoted := list(_QUOTED_COMMA.finditer(text)):
        at = quoted[-1].end()
        return [text if JOINT.search(masked(text), at - 1) else f"{text[:at]}and {text[at:]}"]
    if not (pieces := _pieces(text)):
        return [text]
    parts = _with_tails(pieces, True, pack)
    while len(parts) > 3 and parts[0][-1] == parts[-1][-1] == ")" != parts[-3][-1]:
        parts[-3:] = ["".join(parts[-3:])]
    has_own_joint = len(parts) > 1 and not _is_closed(parts) and _are_two(parts[-1], pack)
    is_dated = all(each.endswith(")") for each in parts[::2]) and ") and" not in parts[-1]
    return [text] if (has_own_joint and not is_dated) or _runs_on(parts, pack) else parts


def _runs_on(parts: list[str], pack: Pack) -> bool:
    """Whether the last of several titles lacks their capital, and so may end the one before."""
    *earlier, last = parts[::2]
    opener = last.split()[0]
    is_own = opener in pack.word_class("determiners") or opener in words("vague_counts")
    are_titles = bool(earlier) and all(each[0].isupper() for each in earlier)
    return are_titles and opener.islower() and not (is_own or _is_closed(parts))


def is_unparted(text: str, pack: Pack) -> bool:
    """Whether the text seems to list titles, though `split_titles` cannot tell where they end."""
    pieces = _pieces(text)
    is_listed = len(pieces) > 1 and len(_with_tails(pieces, True, pack)) > 1
    return is_listed and len(split_titles(text, pack)) == 1


def conjoined(parts: list[str], serial: bool) -> str:
    """The items with an `and` before the last. Semicolons stay only where items hold commas."""
    if len(parts) == 1:
        return parts[0]
    items = [masked(each) for each in parts[::2]]
    are_semicolons = all(each[0] == ";" for each in parts[1::2]) and len(items) > 2
    mark = "; " if are_semicolons and ", " in "".join(items) else ", "
    last = parts[-2]
    if last[0] == ";" or last == ", ":
        is_clear = len(items) == 2 and _are_bounded(*items)
        near = items[:1] if is_clear else items[-2:]
        is_crowded = any(" and " in each or ", " in each for each in near)
        is_marked = is_crowded or (len(items) > 2 and (serial or mark == "; "))
        last = f"{mark if is_marked else ' '}{last[2:] or 'and '}"
    joints = [mark + each[2:] if each[0] == ";" else each for each in parts[1:-2:2]]
    return "".join(a + b for a, b in zip(parts[::2], (*joints, last, ""), strict=True))


def with_years_joined(text: str, serial: bool) -> str:
    """`in 1910, 1912, 1920` with its `and`."""
    if len(text) > LONGEST or (found := _YEARS.search(text)) is None:
        return text
    *earlier, last = re.split(", ?", found[0])
    joint = ", and " if serial and len(earlier) > 1 else " and "
    return text[: found.start()] + ", ".join(earlier) + joint + last


def _are_bounded(first: str, second: str) -> bool:
    """Whether it is plain, with no comma, where the second of two items starts."""
    return first.endswith(")") or second.startswith("the ") or " and " not in second


def continues(earlier: str, last: str, pack: Pack) -> bool:
    """Whether the last piece of a text belongs to the one before, or has the list's own `and`."""
    is_placed = (
        sort_of(last, pack) is Sort.PLACE
        and earlier[0].islower()
        and earlier.rpartition(" ")[2].istitle()
    )
    countries = words("country")
    is_placed = is_placed or (
        sort_of(earlier, pack) is Sort.PLACE and earlier not in countries and last in countries
    )
    is_note = last.partition(" ")[0] in words("notes") or last.count(")") > last.count("(")
    return (
        is_placed or is_note or tails.is_tail(last, pack) or _are_two(last.partition(" (")[0], pack)
    )


def _are_two(text: str, pack: Pack) -> bool:
    """Whether the text is two items with an `and` between."""
    return len(_last_items(text, pack)) > 1


@lru_cache(REMEMBERED)
def _pieces(text: str) -> tuple[str, ...]:
    """The text cut at its semicolons, or else its commas; nothing if its marks are in disorder."""
    hidden = masked(text)
    joints = (_SEMICOLON if "; " in hidden else _COMMA).finditer(hidden)
    pieces = _cut(text, [each.span() for each in joints])
    return () if "(" in hidden or '"' in hidden or not all(pieces) else tuple(pieces)


@lru_cache(REMEMBERED)
def _parts(pieces: tuple[str, ...], pack: Pack) -> tuple[str, ...]:
    """The items that the pieces make if they are a list, with their joints."""
    is_marked = any(each[0] == ";" for each in pieces[1::2])
    parts = _with_tails(pieces, is_marked, pack)
    if is_marked:
        parts = [part for each in parts for part in _inner_items(each, pack)]
    if not (_is_closed(parts) or _RUNS_ON.search(masked(parts[-1]))):
        parts[-1:] = _last_items(parts[-1], pack)
    return tuple(parts)


def _cut(text: str, joints: list[tuple[int, int]]) -> list[str]:
    edges = [0, *(edge for joint in joints for edge in joint), len(text)]
    parts = [text[start:end] for start, end in pairwise(edges)]
    parts[::2] = [each.strip() for each in parts[::2]]
    return parts


def _is_closed(parts: list[str]) -> bool:
    return len(parts) > 1 and parts[-2] not in (", ", "; ")


def _with_tails(parts: Sequence[str], is_marked: bool, pack: Pack) -> list[str]:
    """The parts, with each piece that is no item joined to the item before it."""
    kept = [parts[0]]
    is_pair = sum(not tails.is_tail(each, pack) for each in parts[2::2]) == 1
    for joint, piece in zip(parts[1::2], parts[2::2], strict=True):
        is_plain = len(joint) == len(", ")
        belongs = tails.is_tail(piece, pack) or (
            not is_marked and tails.follows(kept[-1], piece, is_pair, pack)
        )
        if is_plain and belongs:
            kept[-1] += joint + piece
        else:
            kept += joint, piece
    if kept[-1].endswith(("etc", "etc.", "et al.", "et al")):
        return ["".join(kept)]
    return kept


def _inner_items(piece: str, pack: Pack) -> list[str]:
    """A piece between semicolons, parted further if it lists bodies, awards or names."""
    parts = (
        split(piece, pack, Expected())
        if ", " in piece.removeprefix("; ") and "; " not in piece
        else []
    )
    sorts = {sort_of(each, pack) for each in parts[::2]}
    are_names = len(parts) > 3 and sorts == {Sort.NAME}
    return parts if are_names or sorts in ({Sort.BODY}, {Sort.AWARD}) else [piece]


def _last_items(text: str, pack: Pack) -> list[str]:
    """The text parted at an `and` that is the list's own, as that of `Arts and Letters` is not."""
    for found in _LAST_JOINT.finditer(masked(text)):
        left, joint, right = _cut(text, [found.span()])
        if left and right and _are_apart(left, right, text, pack):
            return [left, joint, right]
    return [text]


def _are_apart(left: str, right: str, both: str, pack: Pack) -> bool:
    if both in words("place") or both in words("bare_names"):
        return False
    is_echo = " " in left and left.partition(" ")[0] == right.partition(" ")[0]
    if left.endswith((")", '"', "”")) or is_echo or right.startswith("The "):
        return True
    if right.endswith(")") and "(" not in left:
        return False
    sorts = sort_of(left, pack), sort_of(right, pack)
    has_rest = bool(nouns.parse(left, pack).rest)
    is_whole = not left.islower() or has_rest
    is_whole = is_whole and not (has_rest and right.endswith("s") and right.count(" ") == 1)
    if sorts[0] is sorts[1] and sorts[0] in (Sort.BODY, Sort.AWARD, Sort.DEGREE, Sort.VERBAL):
        return is_whole
    if sorts == (Sort.ROLE, Sort.ROLE):
        return True
    if names.takes_the(left, pack) and not (left.rpartition(" ")[2].islower() and right.islower()):
        return names.takes_the(right, pack) or right.startswith("the ")
    is_verbal = sorts[0] is Sort.VERBAL or verbs.is_gerund(left, pack)
    return not (has_rest or is_verbal or names.takes_the(both, pack))


def _are_nations(pieces: Sequence[str], expected: Expected) -> bool:
    """Whether all are countries, or else all peoples or languages."""
    if len(pieces) > 1 and all(each in words("proper adjective") for each in pieces):
        return True
    is_enough = len(pieces) > (1 if expected.is_list else 2) and not expected.is_address
    return is_enough and all(each in words("country") for each in pieces)


def _are_no_address(pieces: Sequence[str], pack: Pack) -> bool:
    """Whether the pieces cannot be places that lie each inside the next."""
    heads = [nouns.parse(each, pack).head.lower() for each in pieces]
    is_plain = all(each.islower() for each in pieces)
    return len(pieces) == 1 or is_plain or all(each in words("institutions") for each in heads)


def _are_items(items: list[str], expected: Expected, pack: Pack) -> bool:
    """Whether pieces with no `and` are alike, or stand where a list is expected."""
    if len(items) < 2:
        return False
    sorts = {sort_of(each, pack) for each in items}
    if sorts in ({Sort.BODY}, {Sort.VERBAL}) or sorts <= _HONOURS:
        return True
    are_determined = sum(each.startswith("the ") for each in items) > 1
    if _are_nouns(items, expected.classes, pack) or (are_determined and Sort.BODY in sorts):
        return True
    are_words = all(each.isalpha() and each.islower() for each in items)
    if are_words and all(nouns.is_adjective(e, pack) or nouns.is_noun(e, pack) for e in items):
        return True
    is_sorted = len(items) >= _SURELY_SORTED and items == sorted(items)
    if is_sorted and all(each[0].isupper() for each in items) and items[-1] not in words("country"):
        return True
    are_creeds = any(each.endswith("ism") for each in items) and not expected.are_people
    if are_creeds and sorts <= {Sort.NAME, Sort.COMMON, Sort.BODY}:
        return True
    if all(_TALLY.fullmatch(each) for each in items) and not expected.is_address:
        return True
    if Sort.PLACE not in sorts and not expected.are_people and _are_labels(items, pack):
        return True
    if sorts == {Sort.PLACE} or any(e.split()[0].isdigit() and e.count(" ") < 2 for e in items[1:]):
        return False
    if expected.are_people and not expected.is_list:
        are_full = all(" " in each and not _DESCRIBED.search(each) for each in items)
        return sorts == {Sort.NAME} and (are_full or len(items) > 2)
    if not expected.are_people and all(_is_full_name(each, pack) for each in items):
        return True
    if expected.is_list:
        is_one_name = len(items) == 2 and not all(" " in each for each in items)
        return not (is_one_name and expected.are_people and sorts == {Sort.NAME})
    is_even = len(items[0].split()) == len(items[-1].split()) > 1
    if (is_even or len(items) > 2) and last_item(", ".join(items), pack) is not None:
        return True
    is_full = all(" " in e and all(w[0].isupper() for w in e.split()) for e in items)
    return len(items) > 2 and (sorts <= _ORDINARY or (sorts == {Sort.NAME} and is_full))


def _are_labels(items: list[str], pack: Pack) -> bool:
    """Whether all are in lower case, or each is one ordinary word: `Feminist, Abstract`."""
    are_words = all(" " not in each and nouns.is_common(each, pack) for each in items)
    are_short = all(each.islower() and each.count(" ") < 3 and each[0].isalpha() for each in items)
    return are_words or are_short


def _is_full_name(item: str, pack: Pack) -> bool:
    """Two or three capitalised words, of which neither end is an ordinary word or a place."""
    parts = item.split()
    ends = parts[0], parts[-1]
    is_other = any(each in words("place") or nouns.is_common(each, pack) for each in ends)
    is_cased = all(each[0].isupper() and not each.isupper() for each in ends)
    return 1 < len(parts) < 4 and is_cased and not is_other and sort_of(item, pack) is Sort.NAME


def _are_nouns(items: list[str], classes: Collection[str], pack: Pack) -> bool:
    """Each has a common noun for its head, in lower case or else of a class that is expected."""
    heads = [nouns.parse(each, pack).head for each in items]
    if any(len(each.split()) > _MOST_WORDS or each in words("place") for each in items):
        return False
    known = [
        nouns.is_noun(each, pack) if each.islower() else nouns.is_of(each, classes, pack)
        for each in heads
    ]
    is_mostly = len(items) > 2 and sum(known) * 3 >= len(items) * 2
    return all(known) or is_mostly
