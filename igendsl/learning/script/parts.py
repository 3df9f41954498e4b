"""A learned sentence as a tree: words, values, lists, and choices with their conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from igendsl.language.syntax import Filter
from igendsl.learning.conditions.cases import Term
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.accounts import Account


@dataclass(frozen=True, slots=True)
class Word:
    space: str
    text: str


@dataclass(frozen=True, slots=True)
class Value:
    space: str
    account: Account


@dataclass(frozen=True, slots=True)
class Each:
    """The `body` for each item of the `listed` ones of a `group`, with these joints."""

    space: str
    group: Term
    listed: Term
    body: Parts
    joints: Filter


@dataclass(frozen=True, slots=True)
class Choice:
    """`yes` where the test holds, and `no` where `other` does. None is a wording not known.

    If it `is_total`, one of the two tests always holds.
    """

    test: Test
    other: Test
    is_total: bool
    yes: Parts | None
    no: Parts | None


Part = Word | Value | Each | Choice
Parts = tuple[Part, ...]


def leaves(parts: Parts | None) -> Iterator[Word | Value | Each]:
    """The parts that print something, in every branch."""
    for part in parts or ():
        if isinstance(part, Choice):
            yield from leaves(part.yes)
            yield from leaves(part.no)
        else:
            yield part


def tests_in(parts: Parts | None) -> Iterator[Test]:
    for part in parts or ():
        if isinstance(part, Choice):
            yield part.test
            yield from tests_in(part.yes)
            yield from tests_in(part.no)


def tidied(parts: Parts | None) -> Parts | None:
    """The same sentences, with choices by one test as one choice, and none that changes nothing."""
    done: list[Part] = []
    for part in parts or ():
        if not isinstance(part, Choice):
            done.append(part)
            continue
        part = replace(part, yes=tidied(part.yes), no=tidied(part.no))
        if part.yes == part.no:
            if part.yes is None:
                return None
            done += part.yes
            continue
        at = next((at for at in reversed(range(len(done))) if isinstance(done[at], Choice)), -1)
        earlier = done[at] if at >= 0 else None
        if isinstance(earlier, Choice) and earlier.test == part.test:
            between = tuple(done[at + 1 :])
            yes = tidied(_chained(earlier.yes, between, part.yes))
            no = tidied(_chained(earlier.no, between, part.no))
            done[at:] = [replace(part if earlier.is_total else earlier, yes=yes, no=no)]
        else:
            done.append(part)
    return None if parts is None else tuple(done)


def _chained(first: Parts | None, between: Parts, last: Parts | None) -> Parts | None:
    return None if first is None or last is None else (*first, *between, *last)


def wrapped(choice: Choice, before: Parts, after: Parts) -> Choice:
    """The choice with these parts taken into each branch."""
    yes, no = (None if b is None else (*before, *b, *after) for b in (choice.yes, choice.no))
    return replace(choice, yes=yes, no=no)


def respaced(parts: Parts, space: str) -> Parts:
    """The parts with this space before the first thing that they print."""
    first = parts[0] if parts else None
    if isinstance(first, Choice):
        yes, no = (side and respaced(side, space) for side in (first.yes, first.no))
        return (replace(first, yes=yes, no=no), *parts[1:])
    return (replace(first, space=space), *parts[1:]) if first else ()


def is_worded(parts: Parts | None, holds: Callable[[Test], bool]) -> bool:
    """Whether the parts have a wording for a case of which these tests hold."""
    choices = (part for part in parts or () if isinstance(part, Choice))
    return parts is not None and all(
        is_worded(each.yes if holds(each.test) else each.no, holds) for each in choices
    )


def said(parts: Parts | None, holds: Callable[[Test], bool]) -> Iterator[Term]:
    """The terms that the parts print for a case of which these tests hold."""
    for part in parts or ():
        if isinstance(part, Choice):
            yield from said(part.yes if holds(part.test) else part.no, holds)
        elif not isinstance(part, Word):
            yield part.account.term if isinstance(part, Value) else part.group
