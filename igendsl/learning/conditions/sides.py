"""Records with two sides, such as `home` and `away` or `team1` and `team2`, by their names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from igendsl.learning.conditions.cases import Cases, Term

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+|\d+")


class Twins(NamedTuple):
    """Two terms whose names differ only in the words for their `sides`, and share the `rest`."""

    one: Term
    other: Term
    sides: tuple[str, str]
    rest: str


def words_of(term: Term) -> list[str]:
    """The words of a term's name, in lower case."""
    return [each.lower() for each in _WORD.findall(" ".join(term.field))]


def twins_among(terms: Iterable[Term], cases: Cases) -> Iterator[Twins]:
    """Each two of the terms whose names differ in one word, in the order that records have them."""
    words = {term: words_of(term) for term in terms}
    for a, b in combinations(words, 2):
        both = list(zip(words[a], words[b], strict=False))
        differing = [(p, q) for p, q in both if p != q]
        if len(words[a]) == len(words[b]) and len(differing) == 1:
            (p, q), rest = differing[0], "_".join(p for p, q in both if p == q)
            yield Twins(b, a, (q, p), rest) if _follows(a, b, cases) else Twins(a, b, (p, q), rest)


def _follows(a: Term, b: Term, cases: Cases) -> bool:
    held = (each for each in zip(cases.nodes(a), cases.nodes(b), strict=True) if all(each))
    ours, theirs = next(held, ((), ()))
    return bool(ours) and ours[0].index > theirs[0].index
