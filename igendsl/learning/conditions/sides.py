"""Records with two sides, such as `home` and `away` or `team1` and `team2`, by their names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from igendsl.language.syntax import Compare, Conditional, Count
from igendsl.learning import tuning
from igendsl.learning.conditions.building import named, path_of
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


def of_sides(cases: Cases) -> Iterator[Term]:
    """The fields of the side that has more of something, and of the one that has less."""
    names = list(twins_among(cases.of_kind("text"), cases))
    numbers = list(twins_among(cases.of_kind("number"), cases))
    scores = [(t.one.formula, t.other.formula, t.rest, t.sides, 2) for t in numbers if t.rest]
    for t in twins_among(cases.groups, cases):
        scores.append((Count(path_of(t.one)), Count(path_of(t.other)), t.rest, t.sides, 3))
    sides_named = dict.fromkeys(t.sides for t in names if t.rest or _share_values(cases, t))
    for each in filter(cases.is_pair, cases.lists):
        places = path_of(each, index=1), path_of(each, index=2)
        scores += [(*places, named(each), s, 2) for s in sides_named]
    for one, other, what, sides, cost in scores[: tuning.MOST_PAIRED]:
        for twins in (t for t in (*names, *numbers) if t.sides == sides and t.rest != what):
            for word, sign, reverse in (("more", ">", "<"), ("less", "<", ">")):
                second = Conditional(twins.other.formula, Compare(one, reverse, other))  # type: ignore[arg-type]
                first = Conditional(twins.one.formula, Compare(one, sign, other), second)  # type: ignore[arg-type]
                yield Term(first, named(twins.rest or "side", "with", word, what), cost)


def _share_values(cases: Cases, twins: Twins) -> bool:
    ours, theirs = ({f.text for f in cases.facts(each) if f} for each in twins[:2])
    return not ours.isdisjoint(theirs)
