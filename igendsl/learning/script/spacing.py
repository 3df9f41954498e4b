"""From tokens with the spaces before them to items that finishing will space in just that way."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from igendsl.language import syntax
from igendsl.language.syntax import Bracket, Branch, Condition, Filter, Glue, Item, Words
from igendsl.learning.script.parts import Part, Parts, Value, Word
from igendsl.text.tokens import is_unspaced

_CLINGS_LEFT = (",", ".", ";", ":", "!", "?", ")", "%", "°", "'s", "’s")
_JOINERS = ("-", "–", "/")
_LONGEST_DATE_JOINT = 4


class Spaced(NamedTuple):
    """An item and the space before it. A bracket has its `branches` here, and no space."""

    space: str
    item: Item
    branches: Sequence[tuple[Sequence[Spaced], Condition | None]] = ()


def spaced(given: Sequence[Spaced] | Iterator[Spaced], before: Item | None = None) -> list[Item]:
    """The items, with neighbouring words as one string, and `~` or a space where it is needed."""
    runs: list[Spaced] = []
    for each in given:
        last = runs[-1].item if runs else None
        if isinstance(last, Words) and isinstance(each.item, Words):
            runs[-1] = runs[-1]._replace(item=Words(last.text + each.space + each.item.text))
        else:
            runs.append(each)
    items: list[Item] = []
    for at, (space, item, branches) in enumerate(runs):
        if isinstance(item, Bracket):
            own = tuple(Branch(tuple(spaced(b, before)), condition) for b, condition in branches)
            items.append(replace(item, branches=own))
        else:
            is_between = 0 < at < len(runs) - 1 and not space and not runs[at + 1].space
            first, *rest = _after(space, item, before, is_between and not runs[at + 1].branches)
            if isinstance(first, Words) and items and isinstance(items[-1], Words):
                first = Words(items.pop().text + first.text)  # type: ignore[union-attr]
            items += [first, *rest]
        before = item
    return items


def _after(space: str, item: Item, before: Item | None, is_between: bool) -> list[Item]:
    """The item as it must be written to follow the one `before` it with this space."""
    if before is None and space == " ":
        return [item]
    text = item.text if isinstance(item, Words) else ""
    earlier = before.text if isinstance(before, Words) else ""
    clings = text.startswith(_CLINGS_LEFT) and not (text[0] == "." and text[1:2].isalnum())
    is_held = earlier[-1:] == "(" or (bool(earlier) and unicodedata.category(earlier[-1]) == "Sc")
    if not space:
        is_joined = clings or is_held or earlier in _JOINERS or (is_between and text in _JOINERS)
        return [item] if is_joined else [Glue(), item]
    is_plain = (not text or text[0].isalnum() or text[0] == "(") and (
        not earlier or earlier[-1].isalnum() or earlier[-1] in ",.;:!?)%"
    )
    # Finishing puts no space beside a script that is written without, such as Thai.
    if space == " " and is_plain and not any(map(is_unspaced, earlier[-1:] + text[:1])):
        return [item]
    return [Words(space + text)] if text else [Words(space), item]


def with_whole_dates(parts: Parts) -> Parts:
    """The parts, with those of one date or time that stand together as one pattern."""
    done: list[Part] = []
    for part in parts:
        at = len(done) - 1
        while at >= 0 and isinstance(done[at], Word):
            at -= 1
        first, words = done[at] if at >= 0 else None, done[at + 1 :]
        joint = "".join(w.space + w.text for w in words if isinstance(w, Word))
        if isinstance(first, Value) and isinstance(part, Value):
            ours, theirs = _pattern(first), _pattern(part)
            is_same = first.account.term == part.account.term and len(joint) <= _LONGEST_DATE_JOINT
            if ours and theirs and is_same and ours.name == theirs.name and "'" not in joint:
                between = joint + part.space
                between = f"'{between}'" if any(map(str.isalpha, between)) else between
                whole = Filter(ours.name, (ours.arguments[0] + between + theirs.arguments[0],))
                if between:
                    done[at:] = [replace(first, account=replace(first.account, filters=(whole,)))]
                    continue
        done.append(part)
    return tuple(done)


def _pattern(value: Value) -> syntax.Filter | None:
    filters = value.account.filters
    return filters[0] if len(filters) == 1 and filters[0].name in ("date", "time") else None
