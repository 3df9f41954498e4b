"""A text as tokens that keep their spacing, in which each value and each number is a hole."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Term
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.packs import Pack
from igendsl.text.sentences import sentence_spans
from igendsl.text.tokens import is_unspaced, tokenize

Kind = Literal["word", "number", "value", "list", "items"]
Shape = tuple[str, str]

_CONTEXT = 6
_EITHER_CLOCK = re.compile(r"1[012]:\d\d")
_LEAST_JOINED = 4
"""A value of so many letters is found even with an ending or a prefix joined to it."""


class Example(NamedTuple):
    """What the text of one row has at some place."""

    row: int
    tokens: tuple[Token, ...]


@dataclass(frozen=True, slots=True)
class Token:
    """A word, a mark or a hole, with the `space` before it. `opens` marks a sentence's first.

    `accounts` are those known to print a hole. A list has the `joints` between its items, and a
    list of frames has the words about each of its `items`. Two tokens of one `shape` may stand for
    each other.
    """

    space: str
    text: str
    kind: Kind = "word"
    opens: bool = False
    accounts: tuple[Account, ...] = ()
    joints: tuple[str, ...] = ()
    items: tuple[Example, ...] = ()
    item: int = -1
    shape: Shape = field(init=False, compare=False)

    def __post_init__(self) -> None:
        text = self.text if self.kind == "word" else f"\0{self.kind}"
        object.__setattr__(self, "shape", (self.space, text))

    @property
    def spelled_out(self) -> tuple[Token, ...]:
        """The token, and those about its items."""
        return self, *(token for item in self.items for token in item.tokens)

    @property
    def terms(self) -> set[Term]:
        return {account.term for account in self.accounts}


class Hole(NamedTuple):
    """Characters that print a value. `item` is the row of the list's item that they name."""

    start: int
    end: int
    kind: Kind
    account: Account | None = None
    joints: tuple[str, ...] = ()
    item: int = -1


def places(text: str, value: str, joined: bool = False) -> Iterator[tuple[int, int]]:
    """Where a value stands as whole words; with `joined`, a long one may have an ending too."""
    start = text.find(value) if value else -1
    while start >= 0:
        end = start + len(value)
        may_join = joined and len(value) >= _LEAST_JOINED and text[end : end + 1].islower()
        if not _runs_on(text, start) and (may_join or not _runs_on(text, end)):
            yield start, end
        start = text.find(value, start + 1)


def _runs_on(text: str, edge: int) -> bool:
    before, after = text[edge - 1 : edge] if edge else "", text[edge : edge + 1]
    if before.isdigit() and after in ".," and text[edge + 1 : edge + 2].isdigit():
        return True
    return before.isalnum() and after.isalnum() and not (is_unspaced(before) or is_unspaced(after))


def value_holes(
    texts: Sequence[str], accounts: Accounts, candidates: Iterable[Account], owners: Sequence[int]
) -> list[list[Hole]]:
    """For each text, where the accounts in use stand. `owners` gives each row's text."""
    found: list[list[Hole]] = [[] for _ in texts]
    for account in candidates:
        values = accounts.texts(account)
        kind: Kind = "number" if account in accounts.in_digits else "value"
        holes = [
            (owner, Hole(start, end, kind, account, item=row))
            for row, (owner, value) in enumerate(zip(owners, values, strict=True))
            # A number that ends a name, as in `Round 2`, is no likelier than any other.
            if not (account.filters and value and value.isdecimal())
            for start, end in places(texts[owner], value or "", joined=not account.filters)
        ]
        holes = _without_fixed_words(holes, texts)
        if _is_used(account, holes, texts, values, owners):
            for owner, hole in holes:
                found[owner].append(hole)
    return found


def _without_fixed_words(
    holes: list[tuple[int, Hole]], texts: Sequence[str]
) -> list[tuple[int, Hole]]:
    """Drop a hole whose words stand among the same neighbours in texts that lack the value."""
    contexts: dict[str, set[int]] = defaultdict(set)
    for owner, hole in holes:
        contexts[_context(texts[owner], hole)].add(owner)
    values = Counter(texts[owner][hole.start : hole.end] for owner, hole in holes)
    fixed = {
        context
        for owner, hole in holes
        if values[texts[owner][hole.start : hole.end]] > 1
        for context in [_context(texts[owner], hole)]
        if owner == min(contexts[context])
        and sum(context in f"\0{text}\0" for text in texts) > 1.5 * len(contexts[context]) + 1
    }
    return [(owner, hole) for owner, hole in holes if _context(texts[owner], hole) not in fixed]


def _context(text: str, hole: Hole) -> str:
    return f"\0{text}\0"[max(0, hole.start + 1 - _CONTEXT) : hole.end + 1 + _CONTEXT]


def _is_used(
    account: Account,
    holes: list[tuple[int, Hole]],
    texts: Sequence[str],
    values: Sequence[str | None],
    owners: Sequence[int],
) -> bool:
    """Whether the values stand in their own texts far more often than in others."""
    rows = {hole.item for _, hole in holes}
    distinct = {values[row] for row in rows}
    is_plain = not account.term.cost and all(each.name == "date" for each in account.filters)
    if len(set(filter(None, values))) == 1:
        return is_plain and len(rows) > len(texts) / 2 and len(distinct.pop() or "") > 2
    own = {(owner, value) for owner, value in zip(owners, values, strict=True)}
    others = [
        (value, texts[other])
        for step in (1, 2)
        for owner, value in zip(owners, values, strict=True)
        if value and ((other := (owner + step) % len(texts)), value) not in own
    ]
    chance = sum(any(places(text, value)) for value, text in others) / max(len(others), 1)
    rate = len(rows) / sum(value is not None for value in values)
    # One value that texts have, of several that they lack, is a word of the writer's: `A`, `late`.
    least = tuning.LEAST_RECURRENCE + (not is_plain)
    # The hours from ten to twelve are the same on either clock.
    if all(_EITHER_CLOCK.fullmatch(each or "") for each in distinct) and rate < tuning.NEARLY_ALL:
        return False
    return len(distinct) >= least and len(rows) > 1 and rate > min(1.5 * chance, (1 + chance) / 2)


def tokens_of(text: str, holes: Iterable[Hole], accounts: Accounts, pack: Pack) -> list[Token]:
    """The text's tokens. Of holes that overlap the longest wins, and a value beats a number."""
    numbers = [Hole(start, end, "number") for start, end in accounts.numerals.spans(text)]
    chosen: dict[tuple[int, int], list[Hole]] = {}
    taken = bytearray(len(text))
    given = [h for h in holes if h.kind != "number" or Hole(*h[:3]) in numbers]
    for hole in sorted([*given, *numbers], key=lambda each: each.start - each.end):
        if hole[:2] in chosen or not any(taken[hole.start : hole.end]):
            chosen.setdefault(hole[:2], []).append(hole)
            taken[hole.start : hole.end] = b"\1" * (hole.end - hole.start)
    found: list[tuple[int, Token]] = []
    done = 0
    for start, end in [*sorted(chosen), (len(text), len(text))]:
        offset = done
        for word in tokenize(text[offset:start]):
            found.append((offset + word.start, Token(text[done : offset + word.start], word.text)))
            done = offset + word.end
        if alike := chosen.get((start, end)):
            found.append((start, _hole(text[done:start], text[start:end], alike)))
        done = end
    starts = {start for start, _ in sentence_spans(text, pack.conventions, chosen)}
    tokens = [
        replace(token, opens=True) if start in starts or "\n" in token.space else token
        for start, token in found
    ]
    return [_unjoined(token, tokens[at + 1 : at + 2], pack) for at, token in enumerate(tokens)]


def _hole(space: str, text: str, alike: Sequence[Hole]) -> Token:
    first = min(alike, key=lambda hole: ("list", "value", "number").index(hole.kind))
    known = tuple(each.account for each in alike if each.account and each.kind == first.kind)
    item = next((each.item for each in alike if each.item >= 0), -1)
    return Token(space, text, first.kind, accounts=known, joints=first.joints, item=item)


def _unjoined(token: Token, following: Sequence[Token], pack: Pack) -> Token:
    """A word before a hole in the form that the pack starts from: `an` as `a`."""
    if token.kind != "word" or not following or following[0].kind == "word":
        return token
    join = pack.join(token.text.lower(), "b") if following[0].space == " " else None
    if join is None or len(join.word) >= len(token.text):
        return token
    return replace(token, text=token.text[0] + join.word[1:])


def sentences_of(tokens: Sequence[Token]) -> list[tuple[Token, ...]]:
    """The tokens, cut before each one that opens a sentence."""
    cuts = [at for at, token in enumerate(tokens) if token.opens or not at]
    return [tuple(tokens[a:b]) for a, b in pairwise([*cuts, len(tokens)])]


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(token.space + token.text for token in tokens)
