"""A learned sentence as a tree: words, values, lists, and choices with their conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from igendsl.language.syntax import Filter
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.conditions.relations import FALSE, TRUE
from igendsl.learning.conditions.tests import Test, Tests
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

    @property
    def is_tieless(self) -> bool:
        """Whether one of the two tests holds of any numbers."""
        return {self.test.relation, self.other.relation} in ({">=", "<"}, {">", "<="})


Part = Word | Value | Each | Choice
Parts = tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Line:
    """One place of the script. `texts` had a sentence there; `breaks` starts a paragraph."""

    parts: Parts
    texts: int
    breaks: bool = False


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


def has_gap(parts: Parts | None) -> bool:
    """Whether a record with all its fields may get no wording: a tie, say, or a rare value."""
    for choice in (each for each in parts or () if isinstance(each, Choice)):
        is_flag = choice.test.against in ((TRUE,), (FALSE,))
        if not (choice.is_total or choice.is_tieless or is_flag):
            return True
        if has_gap(choice.yes) or has_gap(choice.no):
            return True
    return parts is None


def tidied(parts: Parts | None) -> Parts | None:
    """The same sentences, with choices by one test as one choice, and none that changes nothing."""
    done: list[Part] = []
    for part in parts or ():
        if not isinstance(part, Choice):
            done.append(part)
            continue
        part = replace(part, yes=_branch(part.yes), no=_branch(part.no))
        if part.yes == part.no:
            if part.yes is None:
                return None
            done += part.yes
            continue
        at = next((at for at in reversed(range(len(done))) if isinstance(done[at], Choice)), -1)
        earlier = done[at] if at >= 0 else None
        if isinstance(earlier, Choice) and earlier.test == part.test:
            between = tuple(done[at + 1 :])
            yes = _branch(_chained(earlier.yes, between, part.yes))
            no = _branch(_chained(earlier.no, between, part.no))
            done[at:] = [replace(part if earlier.is_total else earlier, yes=yes, no=no)]
        else:
            done.append(part)
    return None if parts is None else tuple(done)


def _branch(parts: Parts | None) -> Parts | None:
    """The tidied parts; None if they only choose between silence and a wording not known."""
    done = tidied(parts)
    return None if done and not any(leaves(done)) else done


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


def size_of(parts: Parts | None) -> int:
    """How much there is to read. A test is worth two words."""
    return len(list(leaves(parts))) + 2 * len(list(tests_in(parts)))


def worded(parts: Parts | None, tests: Tests, reach: Mask) -> Mask:
    """Those of the cases in `reach` for which the parts have a wording, and it has its values."""
    for part in parts or ():
        if isinstance(part, Choice):
            yes, no = (worded(side, tests, own) for side, own in _sides(part, tests, reach))
            reach = yes | no
        elif isinstance(part, Value):
            reach = reach & tests.mask(Test(part.account.term, "present"))
    return reach & (parts is not None)


def reached(parts: Parts | None, tests: Tests, reach: Mask) -> Iterator[tuple[Choice, Mask]]:
    """Each choice, with the cases in `reach` that come to it."""
    for part in parts or ():
        if isinstance(part, Choice):
            yield part, reach
            for side, own in _sides(part, tests, reach):
                yield from reached(side, tests, own)


def paths(parts: Parts | None, tests: Tests, reach: Mask) -> Iterator[Mask]:
    """For the parts and each of their branches, the cases in `reach` that take it."""
    yield reach
    for choice, own in reached(parts, tests, reach):
        yield from (rows for _, rows in _sides(choice, tests, own))


def branches_of(choice: Choice, tests: Tests, reach: Mask) -> list[tuple[Parts | None, Mask]]:
    """The branches of a choice and of those within it, with the cases in `reach` for each."""
    within = reached((choice,), tests, reach)
    return [side for each, own in within for side in _sides(each, tests, own)]


def _sides(choice: Choice, tests: Tests, reach: Mask) -> Iterator[tuple[Parts | None, Mask]]:
    yield choice.yes, reach & tests.mask(choice.test)
    yield choice.no, reach & tests.mask(choice.other) & ~tests.mask(choice.test)


def taken(parts: Parts | None, holds: Callable[[Test], bool]) -> Iterator[Word | Value | Each]:
    """The parts that print something for a case of which these tests hold."""
    for part in parts or ():
        if isinstance(part, Choice):
            yield from taken(part.yes if holds(part.test) else part.no, holds)
        else:
            yield part


def terms_of(printing: Iterable[Word | Value | Each]) -> Iterator[Term]:
    """The term of each value, and the list of each run of items."""
    for part in printing:
        if not isinstance(part, Word):
            yield part.account.term if isinstance(part, Value) else part.group
