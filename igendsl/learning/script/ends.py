"""Where sentences end, by the evidence of all the texts.

A stop may close an ordinal (`im 2. Stock`) or an abbreviation (`ul. Długa`). A script may say any
sentence without the next, so a wrong cut breaks a text, while two sentences that are taken for one
are still true. A stop that is in doubt therefore ends a sentence only if the texts show that it
does. The signs in a word's length and capitals are those of Kiss and Strunk's Punkt.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from igendsl.learning import tuning
from igendsl.learning.script.tokens import Token
from igendsl.packs import Pack

_Shapes = tuple[str, ...]


class _Cut(NamedTuple):
    """A place where a sentence may end: before token `at` of a text, between these stretches."""

    row: int
    at: int
    before: _Shapes
    after: _Shapes

    @property
    def edges(self) -> list[tuple[_Shapes, _Shapes]]:
        """The ending and the beginning that meet here. A text's own edges have only one."""
        both = (self.before[-tuning.EDGE_TOKENS - 1 :], ()), ((), self.after[: tuning.EDGE_TOKENS])
        return [each for each in both if any(each)]


def with_sure_ends(texts: Sequence[Sequence[Token]], pack: Pack) -> list[list[Token]]:
    """The texts, cut by the pack's rules alone, with each full stop judged again."""
    signs = _Signs(texts, pack)
    cuts = [cut for row, own in enumerate(texts) for cut in _cuts(row, own, signs)]
    sure = {cut for cut in cuts if signs.is_sure(texts[cut.row], cut.at)}
    sure |= _free(cuts)
    every = Counter(edge for cut in cuts for edge in cut.edges)
    while True:
        seen = Counter(edge for cut in sure for edge in cut.edges)
        known = {
            edge
            for edge, count in seen.items()
            if count >= max(tuning.LEAST_RECURRENCE, tuning.SOMETIMES * every[edge])
        }
        if not (more := {c for c in cuts if c not in sure and known.intersection(c.edges)}):
            break
        sure |= more
    starts = {cut[:2] for cut in sure}
    return [
        [t if t.opens == ((row, at) in starts) else replace(t, opens=not t.opens) for at, t in own]
        for row, own in enumerate(map(enumerate, texts))
    ]


def _cuts(row: int, tokens: Sequence[Token], signs: _Signs) -> Iterator[_Cut]:
    places = [0, *(at for at in range(1, len(tokens)) if signs.may_open(tokens, at)), len(tokens)]
    pieces = [tuple(token.shape[1] for token in tokens[a:b]) for a, b in pairwise(places)]
    for at, (before, after) in zip(places, pairwise([(), *pieces, ()]), strict=True):
        yield _Cut(row, at, before, after)


def _free(cuts: Sequence[_Cut]) -> set[_Cut]:
    """The cuts whose sides vary freely: two stretches that open apart each go on in the same two
    ways, which also open apart."""
    following: dict[_Shapes, set[_Shapes]] = defaultdict(set)
    counts = Counter((cut.before, cut.after) for cut in cuts)
    for (before, after), count in counts.most_common(tuning.MOST_SHAPES):
        if before and after and count >= tuning.LEAST_RECURRENCE:
            following[before].add(after)
    varied = [each for each in following if len(following[each]) > 1]
    free = {
        (before, after)
        for one, other in combinations(varied, 2)
        if one[-tuning.EDGE_TOKENS :] != other[-tuning.EDGE_TOKENS :]
        if len({each[-tuning.EDGE_TOKENS :] for each in following[one] & following[other]}) > 1
        if len({each[: tuning.EDGE_TOKENS] for each in following[one] & following[other]}) > 1
        for before in (one, other)
        for after in following[one] & following[other]
    }
    return {cut for cut in cuts if (cut.before, cut.after) in free}


class _Signs:
    """What the words on either side of one full stop tell."""

    def __init__(self, texts: Sequence[Sequence[Token]], pack: Pack) -> None:
        self._pack, known = pack, pack.conventions
        self._is_cased = not any(own[0].kind == "word" and own[0].text.islower() for own in texts)
        self._has_ordinals = known.ordinal_stops or not known.abbreviations
        inner = [t.text for own in texts for t in own if t.kind == "word" and not t.opens]
        capitals, smalls = (sum(map(case, inner)) for case in (str.istitle, str.islower))
        self._has_capital_nouns = capitals > tuning.SELDOM * smalls
        unstopped = Counter(a.text for own in texts for a, b in pairwise(own) if b.text != ".")
        self._words = {w for w, count in unstopped.items() if count >= tuning.LEAST_RECURRENCE}

    def may_open(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether a sentence may start at the token. None starts small, unless some text does."""
        token = tokens[at]
        if tokens[at - 1].text != "." or "\n" in token.space:
            return token.opens
        is_small = self._is_cased and token.kind == "word" and token.text[0].islower()
        return (token.opens or bool(token.space)) and not is_small

    def is_sure(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether a sentence that may start here does: the stop is no part of the word before it,
        or nothing else explains the capital after it."""
        if at in (0, len(tokens)) or tokens[at - 1].text != "." or "\n" in tokens[at].space:
            return True
        before, first = tokens[max(at - 3, 0) : max(at - 1, 1)], tokens[at]
        small = first.text.lower()
        is_short = any(each.text == "." for each in tokens[at + 1 : at + 2])
        is_opener = first.kind == "word" and small != first.text and self._is_common(small)
        return first.opens and ((is_opener and not is_short) or not self._may_hold(before, first))

    def _is_common(self, word: str) -> bool:
        """Whether the word stands without a stop in the texts, or is a function word."""
        return word in self._words or word in self._pack.conventions.openers

    def _may_hold(self, before: Sequence[Token], first: Token) -> bool:
        """Whether the tokens may end in an ordinal or an abbreviation, with the first after it."""
        last = before[-1]
        if last.text.isdecimal():
            is_short = len(last.text) <= tuning.LONGEST_ORDINAL
            is_time = before[0].text == ":" and not last.space
            return self._has_ordinals and not is_time and (is_short or first.kind != "word")
        if last.kind != "word" or not last.text.isalpha():
            return False
        is_word = self._is_common(last.text) or bool(self._pack.lexicon.readings(last.text.lower()))
        is_name = first.kind == "word" and not self._has_capital_nouns
        is_short = len(last.text) <= (
            tuning.LONGEST_TITLE if is_name else tuning.LONGEST_ABBREVIATION
        )
        return is_short and (first.kind == "number" or not is_word)
