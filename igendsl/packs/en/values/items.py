"""The items of a list that is held in one value: `Granola, Sour Cream, Raisins`."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import pairwise

from igendsl.packs.en.values import names, nouns
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.items import last_item, masked
from igendsl.packs.pack import Pack

_LAST_JOINT = re.compile(r",? (?:and|&|or) ")
_PART_OF_A_BODY = re.compile("(College|Department|Faculty|Institute|School) of ")
_MOST_WORDS = 9


def split(
    text: str, pack: Pack, classes: Collection[str] = (), is_plural: bool = False
) -> list[str]:
    """Items and the joints between them, in turn. A text that may be no list is one item.

    `classes` are the nouns that are expected, and `is_plural` says that a list is.
    """
    hidden = masked(text)
    mark = "; " if "; " in hidden else ", "
    joints = [found.span() for found in re.finditer(f"{mark}(?:(?:and|or) )?", hidden)]
    is_closed = bool(joints) and joints[-1][1] - joints[-1][0] > len(mark)
    final = None if is_closed else _LAST_JOINT.search(hidden, joints[-1][1] if joints else 0)
    if final and _parts_items(text[joints[-1][1] if joints else 0 :], final[0], pack):
        joints.append(final.span())
        is_closed = True
    if not joints or "(" in hidden or '"' in hidden:
        return [text]
    edges = [0, *(edge for joint in joints for edge in joint), len(text)]
    parts = [text[start:end] for start, end in pairwise(edges)]
    items = parts[::2]
    if not all(each.strip() for each in items) or _is_tail(items[-1], pack):
        return [text]
    if len(items) == 2 and not is_closed and _is_title(items[1]) and not _is_title(items[0]):
        return [text]
    if len(items) == 2 and _PART_OF_A_BODY.match(items[0]) and "University" in items[1]:
        return [text]
    is_list = (
        is_closed
        or _are_nouns(items, classes, pack)
        or (_may_be_alike(items, is_plural, mark) and last_item(text, pack) is not None)
        or all(names.takes_the(each, pack) and " " in each and _is_no_place(each) for each in items)
        or (is_plural and _are_names(items))
    )
    return parts if is_list else [text]


def are_no_address(text: str, pack: Pack) -> bool:
    """Whether the parts between commas cannot be places that lie each inside the next."""
    heads = [nouns.parse(each, pack).head.lower() for each in re.split("[,;] ", masked(text))]
    return text.islower() or all(each in words("institutions") for each in heads)


def conjoined(parts: list[str], serial: bool) -> str:
    """The items and their joints, with an `and` before the last unless it has one, or holds one."""
    if len(parts) > 1 and parts[-2] in (", ", "; ") and " and " not in masked(parts[-1]):
        is_crowded = " and " in parts[-3]
        is_marked = (parts[-2] == "; " or serial) and len(parts) > 3
        parts = [*parts[:-2], f"{parts[-2]}and " if is_marked or is_crowded else " and ", parts[-1]]
    return "".join(parts)


def _may_be_alike(items: list[str], is_plural: bool, mark: str) -> bool:
    """Two items need more than a likeness: one length, or a heading that expects a list."""
    is_even = len(items[0].split()) == len(items[-1].split()) > 1
    return is_plural or is_even or len(items) > 2 or mark == "; "


def _parts_items(tail: str, joint: str, pack: Pack) -> bool:
    """Whether an `and` is the list's own, and not part of a name such as `Trinidad and Tobago`."""
    left, _, right = tail.partition(joint)
    if left.endswith(")"):
        return True
    if names.takes_the(left, pack):
        return names.takes_the(right, pack) or right.startswith("the ")
    return not nouns.parse(left, pack).rest and not names.takes_the(tail, pack)


def _is_tail(item: str, pack: Pack) -> bool:
    """Whether what follows a comma goes on with what is before it: `Jr.`, `1990`, `who left`."""
    first = item.split()[0]
    closed = pack.word_class("function_words") - pack.word_class("articles")
    is_short = first.rstrip(".").lower() in pack.word_class("abbreviations") and " " not in item
    is_adverb = first.islower() and first.endswith("ly") and not nouns.is_noun(first, pack)
    return first in closed or first in words("tails") or is_short or is_adverb or item.isdigit()


def _is_title(item: str) -> bool:
    """`Baron Lind of Orn` and `Professor of Law` say who the name before them is."""
    first, *rest = item.split()
    return first.istitle() and first.lower() in words("person") and "of" in rest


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


def _are_names(items: list[str]) -> bool:
    """`Ada Lind, Bo Lind` and `Ada, Bo, Cy` are lists, but `Lind, Ada` is none."""
    if not all(_is_no_place(each) for each in items[1:]):
        return False
    bodies = [not words("institutions").isdisjoint(each.lower().split()) for each in items]
    is_like_one = (is_body or each.isupper() for is_body, each in zip(bodies, items, strict=True))
    if any(bodies) and not (all(is_like_one) or (bodies[0] and len(items) > 2)):
        return False
    if any(each.split()[0].isdigit() and len(each.split()) < 3 for each in items):
        return False
    return len(items) > 2 or all(" " in each for each in items)


def _is_no_place(item: str) -> bool:
    return item not in words("place") and not (item.isupper() and item.isalpha() and len(item) == 2)
