"""The situations in which a sentence has been seen, and so may be said.

In a hundred texts most words are rare, and a rare word cannot show that it is harmless. So the
burden is on the word: it must have turned up on every large side of every split of the records.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Rows
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.comparisons import with_presence
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, Token
from igendsl.learning.wording.sentences.splits import FEW_SIDES, Split, Splits, holds, test_for

Setting = tuple[str, str, str]
"""A word, and what stands before and after it: a word, a mark's tags, or nothing."""


class Limits(NamedTuple):
    """Tests, and the rows that pass them. If it `is_timid`, a test may rest on luck alone."""

    tests: tuple[Test, ...]
    rows: Mask
    is_timid: bool


class _Verdict(NamedTuple):
    """The sides that a word lacks, if they matter, and whether that is more than luck."""

    unseen: frozenset[int] = frozenset()
    is_sure: bool = False


class Situations:
    """Each text is a row. `past` are the fields whose being there sets the tense.

    The `sizeless` words are known to say nothing of how large a number is.
    """

    def __init__(
        self,
        texts: Sequence[MarkedText],
        conditions: Conditions,
        past: Collection[str],
        sizeless: Container[str],
    ) -> None:
        frames = [text.record.roots[0] for text in texts]
        self.size, self._rows = len(texts), {id(text): n for n, text in enumerate(texts)}
        self._cases = cases = Cases(frames, [text.subject for text in texts], conditions)
        self._sizeless = sizeless
        self.splits = Splits(cases, past)
        self._saying: dict[str, set[int]] = defaultdict(set)
        self._beside: dict[tuple[str, object], set[int]] = defaultdict(set)
        for row, text in enumerate(texts):
            for sentence in text.sentences:
                words = settings(sentence)
                for tag in tags_in(sentence):
                    self._saying[tag].add(row)
                    for word, before, after in words:
                        for each in (word, (before, word, None), (None, word, after)):
                            self._beside[tag, each].add(row)
        self._verdicts = cache(self._judged)

    def row(self, text: MarkedText) -> int:
        return self._rows[id(text)]

    def is_optional(self, tag: str) -> bool:
        """Whether many records lack the field."""
        having = sum(tag in frame.facts for frame in self._cases.frames)
        return having < tuning.NEARLY_ALL * self.size

    def subjects(self, word: str, tags: Iterable[str]) -> int:
        """How many subjects have the word in a sentence with one of the tags."""
        return self._cases.support(set().union(*(self._beside[tag, word] for tag in tags)))

    def is_fixed(self, word: Setting, tags: Collection[str]) -> bool:
        """Whether the word stands in a set phrase, as `same` does in `the same month`."""
        own, before, after = word
        rows = [
            set().union(*(self._beside[tag, each] for tag in tags))
            for each in (own, (before, own, None), (None, own, after))
        ]
        is_inside = before.isalpha() and after.isalpha()
        return is_inside and len(rows[0]) == len(rows[1] & rows[2]) >= tuning.FEW_WITNESSES

    def depends(self, word: Setting, tags: frozenset[str]) -> bool:
        """Whether the word surely tells of something that a sentence of these tags leaves out."""
        pairs = zip(self.splits.all, self._verdicts(word, tags), strict=True)
        return any(v.is_sure and s.is_told and not holds(s.holders, tags) for s, v in pairs)

    def limits(
        self, words: Collection[Setting], tags: frozenset[str], rows: Sequence[int]
    ) -> Limits | None:
        """What keeps a sentence to the situations seen; None if no plain test can."""
        verdicts = [self._verdicts(word, tags) for word in words]
        tests: list[Test] = []
        passing = np.isin(np.arange(self.size), self._with(None, tags))
        doubts: list[tuple[Split, set[int], bool]] = []

        def keep_from(split: Split, unseen: set[int]) -> None:
            seen = {*split.sides.tolist()} - {-1} - unseen
            tests.extend(with_presence([test_for(split, seen, unseen)], self._cases, tags))
            passing[~np.isin(split.sides, list(seen))] = False

        def at_risk(doubt: tuple[Split, set[int], bool]) -> float:
            return float(np.isin(doubt[0].sides[passing], list(doubt[1])).mean())

        for at, split in enumerate(self.splits.all):
            every, own = ({*each.tolist()} - {-1} for each in (split.sides, split.sides[rows]))
            if not holds(split.holders, tags):
                unseen = {side for each in verdicts for side in each[at].unseen} - own
                is_sure = any(each[at].is_sure for each in verdicts)
                doubts += [(split, unseen, is_sure)] * (bool(unseen) and split.is_told)
            elif len(own) == 1 < len(every):
                keep_from(split, every - own)
        is_timid = False
        for doubt in sorted(doubts, key=lambda d: (not d[0].tests, not d[2], -at_risk(d))):
            if at_risk(doubt) > tuning.SELDOM:
                if not doubt[0].tests:
                    return None
                is_timid |= not doubt[2]
                keep_from(*doubt[:2])
        is_narrow = any(
            self._is_for_one_end(word, tags, passing)
            for word in words
            if word[0] not in self._sizeless
        )
        return None if is_narrow else Limits(tuple(tests), passing, is_timid)

    def _with(self, word: Setting | None, tags: Collection[str]) -> Rows:
        """The rows that say one of the tags, and have the word there with one of its neighbours.

        `more homes` tells of sales, whatever `2% more` does.
        """
        held = [self._saying[tag] for tag in tags]
        if word is not None:
            own, before, after = word
            sides = ((before, own, None), (None, own, after))
            held = [self._beside[tag, each] for tag in tags for each in sides]
        return np.array(sorted(set().union(*held)), dtype=np.intp)

    def _judged(self, word: Setting, tags: frozenset[str]) -> list[_Verdict]:
        own, base = self._with(word, tags), self._with(None, tags)
        found = []
        for split in self.splits.all:
            ours, all_ = (sides[sides >= 0] for sides in (split.sides[own], split.sides[base]))
            seen = {*ours.tolist()}
            share = float(np.isin(all_, ours).mean()) if len(ours) else 1.0
            is_many = len(split.tests) > FEW_SIDES
            luck = share ** len(ours) * (comb(len(split.tests), len(seen)) if is_many else 1)
            if share >= 1 - tuning.SELDOM or (is_many and luck >= tuning.SELDOM):
                found.append(_Verdict())
            else:
                bar = tuning.LUCK**2 if is_many else tuning.LUCK
                found.append(_Verdict(frozenset(all_.tolist()) - seen, luck < bar))
        return found

    def _is_for_one_end(self, word: Setting, tags: frozenset[str], passing: Mask) -> bool:
        """Whether the word keeps to small or to large numbers, as `edged` and `soared` do.

        Writers often tell the size of a change or a gap, so there the least sign of it counts.
        """
        for holders, sizes, is_telling in self.splits.sizes:
            own = sizes[self._with(word, tags)] if holds(holders, tags) else sizes[:0]
            own, every = own[np.isfinite(own)], sizes[np.isfinite(sizes) & passing]
            ends = ((every <= own.max()).mean(), (every >= own.min()).mean()) if len(own) else [1]
            if min(ends) < tuning.MOSTLY and (is_telling or min(ends) ** len(own) < tuning.LUCK):
                return True
        return False


def tags_in(tokens: Iterable[Token]) -> frozenset[str]:
    """The keys of the tags that the tokens may say."""
    own = (t.tags if isinstance(t, Mark) else [t.tag] if isinstance(t, Cue) else [] for t in tokens)
    return frozenset(key(tag.name) for tags in own for tag in tags)


def settings(tokens: Sequence[Token]) -> list[Setting]:
    """Each word with its neighbours."""
    forms = [
        " ".join(["$", *sorted(tags_in([t]))]) if isinstance(t, Mark) else word_form(t)
        for t in tokens
    ]
    triples = zip(forms, ["", *forms], [*forms[1:], ""], strict=False)
    return [each for each in triples if each[0][:1].isalpha()]
