"""The items of a list that is held in one value: `Granola, Sour Cream, Raisins`.

A comma parts two items unless what follows it belongs to what is before: a place, a year, a note.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from igendsl.packs.en.values import names, nouns, verbs
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.items import last_item, masked
from igendsl.packs.pack import Pack

JOINT = re.compile("[,;&] | and | or ")
"""Only a text with one of these can be a list."""

_SEMICOLON, _COMMA = (re.compile(f"{mark} (?:(?:and|or) )?") for mark in ";,")
_LAST_JOINT = re.compile(r" (?:and|&|or) ")
_DATE = re.compile(r"(?:[A-Z][a-z]+\.? )?\d[\d–/-]*(?:st|nd|rd|th)?(?: class)?|age \d+|\(.*")
_PART_OF_A_BODY = re.compile("(?:College|Department|Faculty|Institute|School) of ")
_OPEN_ENDED = re.compile(", (?:which|who|including|especially) ")
_APPOSING = re.compile(r"\b(?:his|her|their|the) (?:[a-z]+ )?[a-z]+$")
_COLLEGIATE = re.compile("Oxford|Cambridge|University of London")
_MOST_WORDS = 9
_HONOURS = {Sort.AWARD, Sort.DEGREE, Sort.ROLE}
_ORDINARY = {Sort.COMMON, Sort.ROLE, Sort.VERBAL}


class Expected(NamedTuple):
    """`classes` are the nouns that a place expects. It may also expect a list, or an address.

    With `are_people`, two single words may be one name, as in `Lind, Ada`, and unless a list is
    expected, only names make one.
    """

    classes: Collection[str] = ()
    is_list: bool = False
    is_address: bool = False
    are_people: bool = False


def split(text: str, pack: Pack, expected: Expected) -> list[str]:
    """Items and the joints between them, in turn. A text that may be no list is one item."""
    hidden = masked(text)
    if "(" in hidden or '"' in hidden or not JOINT.search(hidden):
        return [text]
    is_marked = "; " in hidden
    joints = [found.span() for found in (_SEMICOLON if is_marked else _COMMA).finditer(hidden)]
    parts = _cut(text, joints)
    if not all(parts):
        return [text]
    if _are_countries(parts[::2], expected):
        return parts
    if expected.is_address and not _are_no_address(parts[::2], pack):
        return [text]
    parts = _with_tails(parts, is_marked, pack)
    if is_marked:
        parts = [part for each in parts for part in _inner_items(each, pack)]
    if not _is_closed(parts):
        parts[-1:] = _last_items(parts[-1], pack)
    is_list = _is_closed(parts) or is_marked or _are_items(parts[::2], expected, pack)
    return parts if is_list else [text]


def split_titles(text: str, pack: Pack) -> list[str]:
    """As `split`, for a value that is expected to hold several titles."""
    hidden = masked(text)
    joints = (_SEMICOLON if "; " in hidden else _COMMA).finditer(hidden)
    parts = _cut(text, [each.span() for each in joints])
    if "(" in hidden or '"' in hidden or not all(parts):
        return [text]
    parts = _with_tails(parts, True, pack)
    has_own_joint = len(parts) > 1 and not _is_closed(parts) and are_two(parts[-1], pack)
    is_dated = all(each.endswith(")") for each in parts[::2]) and ") and" not in parts[-1]
    return [text] if has_own_joint and not is_dated else parts


def conjoined(parts: list[str], serial: bool) -> str:
    """The items with an `and` before the last. Semicolons stay only where items hold commas."""
    items = [masked(each) for each in parts[::2]]
    if len(items) == 1:
        return parts[0]
    are_semicolons = all(each[0] == ";" for each in parts[1::2]) and len(items) > 2
    mark = "; " if are_semicolons and ", " in "".join(items) else ", "
    last = parts[-2]
    if last[0] == ";" or last == ", ":
        is_crowded = any(" and " in each or ", " in each for each in items[-2:])
        is_marked = is_crowded or (len(items) > 2 and (serial or mark == "; "))
        last = f"{mark if is_marked else ' '}{last[2:] or 'and '}"
    joints = [mark + each[2:] if each[0] == ";" else each for each in parts[1:-2:2]]
    return "".join(a + b for a, b in zip(parts[::2], (*joints, last, ""), strict=True))


def with_note_in_brackets(item: str, pack: Pack) -> str:
    """`Ada Lind, painter` as `Ada Lind (painter)`, which needs no comma to close it."""
    hidden = masked(item)
    found = re.search(", | - ", hidden)
    if not found or not item[0].isupper() or ")" in hidden or ", " in hidden[found.end() :]:
        return item
    name, note = item[: found.start()], item[found.end() :]
    return f"{name} ({note})" if note.strip() and _is_note(note, name, pack) else item


def is_tail(item: str, pack: Pack) -> bool:
    """Whether what follows a comma goes on with any item before it: `Jr.`, `1990`, `who left`."""
    first = item.split()[0]
    closed = pack.word_class("function_words") - pack.word_class("determiners")
    is_short = first.rstrip(".").lower() in pack.word_class("abbreviations") and " " not in item
    is_listed = first in closed or first in words("tails") or is_short
    return is_listed or bool(_DATE.fullmatch(item) and not item[0].isalpha())


def are_two(text: str, pack: Pack) -> bool:
    """Whether the text is two items with an `and` between."""
    return len(_last_items(text, pack)) > 1


def _cut(text: str, joints: list[tuple[int, int]]) -> list[str]:
    edges = [0, *(edge for joint in joints for edge in joint), len(text)]
    parts = [text[start:end] for start, end in pairwise(edges)]
    parts[::2] = [each.strip() for each in parts[::2]]
    return parts


def _is_closed(parts: list[str]) -> bool:
    return len(parts) > 1 and parts[-2] not in (", ", "; ")


def _with_tails(parts: list[str], is_marked: bool, pack: Pack) -> list[str]:
    """The parts, with each piece that is no item joined to the item before it."""
    kept, is_pair = parts[:1], len(parts) == 3
    for joint, piece in zip(parts[1::2], parts[2::2], strict=True):
        is_plain = len(joint) == len(", ")
        belongs = is_tail(piece, pack) or (
            not is_marked and _follows(kept[-1], piece, is_pair, pack)
        )
        if is_plain and belongs:
            kept[-1] += joint + piece
        else:
            kept += joint, piece
    if kept[-1].endswith(("etc", "etc.", "et al.", "et al")):
        return ["".join(kept)]
    return kept


def _inner_items(piece: str, pack: Pack) -> list[str]:
    """A piece between semicolons, parted further if it lists bodies or awards."""
    parts = (
        split(piece, pack, Expected())
        if ", " in piece.removeprefix("; ") and "; " not in piece
        else []
    )
    sorts = {sort_of(each, pack) for each in parts[::2]}
    return parts if sorts in ({Sort.BODY}, {Sort.AWARD}) else [piece]


def _follows(item: str, piece: str, is_pair: bool, pack: Pack) -> bool:
    """Whether the piece says where the item is, or what it is a part of, or is a note on it."""
    sort, next_sort = sort_of(item, pack), sort_of(piece, pack)
    if sort is Sort.VERBAL:
        return next_sort is not Sort.VERBAL
    if _is_note(piece, item, pack) or _OPEN_ENDED.search(masked(item)):
        return True
    if next_sort is Sort.NAME and _APPOSING.search(item):
        return nouns.is_of(item.rpartition(" ")[2], ("person",), pack)
    is_placed = item.rpartition(", ")[2] in words("place") and ", " in item
    is_in_city = " ".join(piece.split()[:-1]) in words("place") and next_sort is Sort.NAME
    is_named = item.rpartition(" ")[2][:1].isupper()
    if next_sort is Sort.PLACE or (is_named and _is_state_code(piece)) or is_in_city:
        is_located = sort in (Sort.BODY, Sort.AWARD) or (is_named and sort is not Sort.NAME)
        return is_pair or is_placed or ", " in item or (is_located and sort is not Sort.PLACE)
    if sort is Sort.BODY and next_sort is Sort.NAME:
        return len(piece.split()) < 3 and not item.isupper() and item not in words("schools")
    if next_sort is not Sort.BODY:
        return is_pair and sort is Sort.NAME and _is_title(piece)
    if sort is Sort.BODY:
        is_college = item.endswith(" College") and _COLLEGIATE.match(piece) is not None
        part = _PART_OF_A_BODY.match(item)
        is_part = part is not None and (
            is_pair or item[part.end() :].lower() in words("discipline")
        )
        return is_college or is_part or piece.split()[-1] in ("Branch", "Campus")
    return sort in (Sort.ROLE, Sort.DEGREE) and " " not in masked(item).partition(" ")[2]


def _is_note(piece: str, item: str, pack: Pack) -> bool:
    """`Lind, painter`; `Lind, deceased`; `Orn College, MA 1962`."""
    sort, first = sort_of(item, pack), piece.split()[0]
    if sort is Sort.BODY:
        return sort_of(piece, pack) is Sort.DEGREE or first == "graduated"
    last = item.split()[-1]
    if sort is not Sort.NAME or not first.islower() or not (last.istitle() or last[-1] == ")"):
        return False
    if " " not in item and nouns.is_common(item, pack):
        return False
    is_role = sort_of(piece, pack) is Sort.ROLE and not nouns.is_of(last, ("person",), pack)
    return first in words("notes") or first in ("a", "an") or is_role


def _is_title(piece: str) -> bool:
    """`Baron Lind of Orn` and `1st Baron Lind` say who the name before them is."""
    first, *rest = piece.split()
    is_rank = first.istitle() and first.lower() in words("person") and "of" in rest
    return is_rank or (first[0].isdigit() and bool(rest) and rest[0].lower() in words("person"))


def _is_state_code(piece: str) -> bool:
    letters = piece.replace(".", "")
    return letters.isupper() and letters.isalpha() and len(letters) == 2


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
    if left.endswith((")", '"', "”")):
        return True
    if right.endswith(")") and "(" not in left:
        return False
    sorts = sort_of(left, pack), sort_of(right, pack)
    is_whole = not left.islower() or bool(nouns.parse(left, pack).rest)
    if sorts[0] is sorts[1] and sorts[0] in (Sort.BODY, Sort.AWARD, Sort.DEGREE, Sort.VERBAL):
        return is_whole
    if sorts == (Sort.ROLE, Sort.ROLE):
        return True
    if names.takes_the(left, pack) and not (left.rpartition(" ")[2].islower() and right.islower()):
        return names.takes_the(right, pack) or right.startswith("the ")
    is_verbal = sorts[0] is Sort.VERBAL or verbs.is_gerund(left, pack)
    return not (nouns.parse(left, pack).rest or is_verbal or names.takes_the(both, pack))


def _are_countries(pieces: list[str], expected: Expected) -> bool:
    is_enough = len(pieces) > 2 or (len(pieces) == 2 and expected.is_list)
    return is_enough and all(each in words("country") for each in pieces)


def _are_no_address(pieces: list[str], pack: Pack) -> bool:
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
    if _are_nouns(items, expected.classes, pack):
        return True
    if sorts == {Sort.PLACE} or any(e.split()[0].isdigit() and e.count(" ") < 2 for e in items[1:]):
        return False
    if expected.are_people and not expected.is_list:
        are_full = all(" " in each and " of " not in each and "'s " not in each for each in items)
        return sorts == {Sort.NAME} and (are_full or len(items) > 2)
    if expected.is_list:
        is_one_name = len(items) == 2 and not all(" " in each for each in items)
        return not (is_one_name and expected.are_people and sorts == {Sort.NAME})
    is_even = len(items[0].split()) == len(items[-1].split()) > 1
    if (is_even or len(items) > 2) and last_item(", ".join(items), pack) is not None:
        return True
    is_full = all(" " in each and each.istitle() for each in items)
    return len(items) > 2 and (sorts <= _ORDINARY or (sorts == {Sort.NAME} and is_full))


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
