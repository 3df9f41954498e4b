"""Lists in texts: a list's values in a row, or some words about each item of a list of frames."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, pairwise

import numpy as np

from igendsl.knowledge.frames import Fact
from igendsl.language.syntax import Filter, Function, Path, SortKey
from igendsl.learning import tuning
from igendsl.learning.conditions.building import named
from igendsl.learning.conditions.cases import Cases, Term
from igendsl.learning.conditions.rounding import constant
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.learning.script.tokens import Example, Hole, Token, places, sentences_of, text_of

_JOINT = re.compile(r"\D{0,16}")
_SEPARATORS = frozenset(",;、，·|/&+")


def list_holes(texts: Sequence[str], accounts: Accounts) -> list[list[Hole]]:
    """For each text, where it gives a list's values one after another."""
    found: list[list[Hole]] = [[] for _ in texts]
    for field in filterfalse(accounts.cases.is_pair, accounts.cases.lists):
        for term in _arrangements(field):
            lists = [
                [n for n in held if isinstance(n, Fact)] for held in accounts.cases.nodes(term)
            ]
            for filters in (each.filters for each in accounts.spellings(field)):
                runs = [
                    _run(text, [accounts.text(fact, filters) for fact in facts])
                    for text, facts in zip(texts, lists, strict=True)
                ]
                long = [bool(run) for run, facts in zip(runs, lists, strict=True) if facts[1:]]
                if sum(long) >= max(tuning.LEAST_RECURRENCE, tuning.SOMETIMES * len(long)):
                    for own, run in zip(found, runs, strict=True):
                        own += [hole._replace(account=Account(term, filters)) for hole in run]
    return found


def _arrangements(field: Term) -> Iterator[Term]:
    """The list as it is, sorted either way, and cut short."""
    yield field
    for word, descending in (("sorted", False), ("descending", True)):
        by = (SortKey(Path.of("value"), descending),)
        yield Term(Function("sorted", (field.formula,), by=by), named(word, field), 3)
    for size in (2, 3, 4, 5):
        first = Function("take", (field.formula, constant(size)))
        yield Term(first, named(f"first_{size}", field), 4)


def _run(text: str, values: Sequence[str]) -> list[Hole]:
    """Each place where the values follow one another with only short joints between."""
    runs = []
    for start, end in places(text, values[0]) if values else ():
        joints = []
        for value in values[1:]:
            after = next((place for place in places(text, value) if place[0] >= end), None)
            if after is None or not _JOINT.fullmatch(text, end, after[0]):
                break
            joints.append(text[end : after[0]])
            end = after[1]
        else:
            runs.append(Hole(start, end, "list", joints=tuple(joints)))
    return runs


def joined(tokens: Sequence[Token]) -> Filter:
    """The filter that puts the commonest joints between the items of these lists."""
    seen: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for token in tokens:
        seen[0].update(token.joints[:-1])
        seen[1 + (len(token.joints) == 1)].update(token.joints[-1:])
    recurring = (+(each - Counter(set(each))) if len(each) > 1 else each for each in seen)
    inner, last, pair = (max(sorted(e), key=e.__getitem__, default=None) for e in recurring)
    last = next(each for each in (last, pair, ", ") if each is not None)
    inner = inner if inner is not None else ", " if last.strip().isalpha() else last
    return Filter("joined", (inner, last) if pair in (None, last) else (inner, last, str(pair)))


def has_joints(token: Token, joined: Filter) -> bool:
    """Whether the filter gives the list the joints that it has."""
    inner, last, pair, *_ = *joined.arguments, joined.arguments[1]
    size = len(token.joints)
    return token.joints == ((pair,) if size == 1 else (*[inner] * (size - 1), last)[:size])


def with_items(texts: list[list[Token]], group: Term, cases: Cases) -> list[list[Token]]:
    """The texts, with the words about the items of a list as one token, if the writer lists them.

    A token names an item if it has its row as `item`.
    """
    spans = cases.items(group)[1]
    counts = [len({token.item for token in tokens} - {-1}) for tokens in texts]
    is_all = sum(count == len(span) > 1 for count, span in zip(counts, spans, strict=True))
    if max(Counter(c for c in counts if c > 2).values(), default=0) < tuning.LEAST_RECURRENCE + 1:  # noqa: SIM102
        if is_all < sum(map(bool, texts)) / 2:
            return texts
    crowded = sum(len(_keys(each)) > 1 for tokens in texts for each in sentences_of(tokens))
    if crowded < sum(count > 1 for count in counts) / 2:
        extents = list(map(_sentence_extents, texts))
    else:
        extents = _phrase_extents(texts)
    folded = [_folded(tokens, own, group) for tokens, own in zip(texts, extents, strict=True)]
    runs = sum(
        bool(own[1:]) and new is not old
        for old, new, own in zip(texts, folded, extents, strict=True)
    )
    return folded if runs >= tuning.SOMETIMES * sum(count > 1 for count in counts) else texts


Extent = tuple[int, int, int]
"""The first token about an item, the one after its last, and the item's row."""


def _keys(tokens: Sequence[Token], offset: int = 0) -> list[int]:
    """Where the tokens first name each item."""
    first = {token.item: at for at, token in reversed(list(enumerate(tokens, offset)))}
    return sorted(at for item, at in first.items() if item >= 0)


def _sentence_bounds(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    return list(pairwise(np.cumsum([0, *map(len, sentences_of(tokens))]).tolist()))


def _sentence_extents(tokens: Sequence[Token]) -> list[Extent]:
    """The longest run of sentences that each name another item."""
    runs: list[list[Extent]] = [[]]
    for start, end in _sentence_bounds(tokens):
        items = [tokens[at].item for at in _keys(tokens[start:end], start)]
        if len(items) != 1 or any(items[0] == item for *_, item in runs[-1]):
            runs.append([])
        if len(items) == 1:
            runs[-1].append((start, end, items[0]))
    return max(runs, key=len)


def _phrase_extents(texts: Sequence[Sequence[Token]]) -> list[list[Extent]]:
    """In each text's list, each item's name with the words before and after it that recur."""

    def words(tokens: Sequence[Token]) -> tuple[str, ...]:
        return tuple(token.shape[1] for token in tokens)

    sites = [
        [(start, end, _keys(tokens[start:end], start)) for start, end in _sentence_bounds(tokens)]
        for tokens in texts
    ]
    several = [
        (t, *site) for t, own in zip(texts, sites, strict=True) for site in own if site[2][1:]
    ]
    lead = _commonest(
        min(
            _shared(words(t[start : keys[0]])[::-1], words(t[a + 1 : b])[::-1])
            for a, b in pairwise(keys)
        )
        for t, start, _, keys in several
    )
    remainders: list[Counter[tuple[str, ...]]] = [Counter(), Counter(), Counter()]
    for t, _, end, keys in several:
        for a, b in pairwise(keys):
            gap = words(t[a + 1 : b - lead])
            rest = gap[_shared(gap, words(t[keys[-1] + 1 : end])) :]
            rest = rest or gap[-1:] * (bool(gap) and gap[-1] in _SEPARATORS)
            remainders[(b == keys[-1]) + (len(keys) == 2)][rest] += 1
    joints = sorted({each.most_common(1)[0][0] for each in remainders if each}, key=len)[::-1]

    def tail(gap: tuple[str, ...]) -> tuple[str, ...]:
        joint = next((j for j in joints if gap[len(gap) - len(j) :] == j), ())
        return gap[: len(gap) - len(joint)]

    seen = Counter(tail(words(t[a + 1 : b - lead])) for t, *_, k in several for a, b in pairwise(k))
    tails = sorted((each for each in seen if seen[each] > 1), key=len, reverse=True)
    openings = {words(t[start : keys[0]])[-lead - 2 :] for t, start, _, keys in several}
    extents = []
    for tokens, own in zip(texts, sites, strict=True):
        start, end, keys = max(
            own or [(0, 0, [])],
            key=lambda s: (
                len(s[2]),
                bool(s[2]) and words(tokens[s[0] : s[2][0]])[-lead - 2 :] in openings,
            ),
        )
        ends = [a + 1 + len(tail(words(tokens[a + 1 : b - lead]))) for a, b in pairwise(keys)]
        for last in keys[-1:]:
            after = words(tokens[last + 1 : end])
            ends.append(last + 1 + len(next((t for t in tails if after[: len(t)] == t), ())))
        extents.append(
            [(max(a - lead, start), b, tokens[a].item) for a, b in zip(keys, ends, strict=True)]
        )
    return extents


def _commonest(numbers: Iterator[int]) -> int:
    counts = Counter(numbers)
    return max(sorted(counts), key=counts.__getitem__, default=0)


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the common beginning."""
    differ = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differ, min(len(one), len(other)))


def _folded(tokens: list[Token], extents: Sequence[Extent], group: Term) -> list[Token]:
    if not extents or any(a[1] > b[0] for a, b in pairwise(extents)):
        return tokens
    if any(token.kind != "word" for a, b in pairwise(extents) for token in tokens[a[1] : b[0]]):
        return tokens
    first, end = extents[0][0], extents[-1][1]
    if any(token.items for token in tokens[first:end]):
        return tokens
    items = tuple(
        Example(row, (replace(tokens[a], space=" "), *tokens[a + 1 : b])) for a, b, row in extents
    )
    joints = tuple(text_of(tokens[a[1] : b[0]]) + tokens[b[0]].space for a, b in pairwise(extents))
    text = text_of(tokens[first:end]).lstrip()
    whole = Token(
        tokens[first].space, text, "items", tokens[first].opens, (Account(group),), joints, items
    )
    return [*tokens[:first], whole, *tokens[end:]]


def arrangement(examples: Sequence[Example], cases: Cases, tests: Tests) -> Term | None:
    """The list that has just the items that the texts give, in their order; None if none does."""
    group = examples[0].tokens[0].accounts[0].term
    items, spans = cases.items(group)
    told = {row: [item.row for item in token.items] for row, (token,) in examples}
    rows = np.array([item for row in told for item in spans[row]])
    labels = np.isin(rows, [item for own in told.values() for item in own])
    verdict = tests.best(rows, labels) if not labels.all() else None
    filters: list[Test | None] = [None]
    if verdict and verdict.margin > 0 and not verdict.test.term.name:
        passing = tests.mask(verdict.test)[rows]
        is_reversed = labels[passing].mean() < labels[~passing].mean()
        filters.append(
            tests.otherwise(verdict.test, rows[~passing])[0] if is_reversed else verdict.test
        )
    orders = [SortKey(Path.of(*f.field), down) for f in items.fields for down in (True, False)]
    best, most = None, tuning.MOSTLY * len(told)
    for test in filters:
        where = test.condition(lambda term: term.formula) if test else None
        for order in (None, *orders):
            listed = Function(
                "sorted" if order else "list", (group.formula,), where, (order,) if order else ()
            )
            whole = Term(listed, named("listed", group)) if where or order else group
            longest = constant(max(map(len, told.values())))
            for term in (
                whole,
                Term(Function("take", (whole.formula, longest)), named("listed", group)),
            ):
                given = cases.nodes(term)
                right = sum(
                    [getattr(node, "target", node) for node in given[row]]
                    == [items.frames[i] for i in own]
                    for row, own in told.items()
                )
                if right > most:
                    best, most = term, right
    return best
