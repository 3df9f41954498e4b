"""The situations in which a sentence has been seen, and so may be said.

In a hundred texts most words are rare, and a rare word cannot show that it is harmless. So the
burden is on the word: it must have turned up on every large side of every split of the records.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.values import fold
from igendsl.language.syntax import Constant, Path, key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Rows, Term
from igendsl.learning.conditions.relations import Relation
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.comparisons import Comparisons
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, Token

_SIGNS: tuple[Relation, ...] = ("<", "=", ">")
_ZERO = (Constant("0", "number"),)
_FEW_SIDES = len(_SIGNS)


Setting = tuple[str, str, str]
"""A word, and what stands before and after it: a word, a mark's tags, or nothing."""


class Split(NamedTuple):
    """Each row's side, or -1, and the test for each side. A joint split has no tests.

    A sentence that prints all the tags of one of its `holders` may tell the side in its very
    order of words, so only its own uses count. Any other can do so only if it `is_told`: no
    writer compares a price with a weight.
    """

    sides: Rows
    tests: tuple[Test, ...] = ()
    holders: tuple[frozenset[str], ...] = ()
    is_told: bool = True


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
    """Each text is a row. `past` are the fields whose being there sets the tense."""

    def __init__(
        self, texts: Sequence[MarkedText], conditions: Conditions, past: Collection[str]
    ) -> None:
        frames = [text.record.roots[0] for text in texts]
        self.size, self._rows = len(texts), {id(text): n for n, text in enumerate(texts)}
        self._cases = cases = Cases(frames, [text.subject for text in texts], conditions)
        names = {facts[0].attribute for frame in frames for facts in frame.facts.values()}
        cases.fields = [Term(Path.of(name)) for name in sorted(names)]
        self._sizes: list[tuple[tuple[frozenset[str], ...], Numbers, bool]] = []
        self._pairs = Comparisons(cases).pairs
        self._signed = list(self._signs())
        relations = [*self._signed, *self._comparisons(), *self._equalities()]
        told = [each for each in relations if each.is_told][: tuning.MOST_JOINED]
        joints = (_joint(*each) for each in combinations(told, 2))
        self._splits = [*relations, *self._categories(), *self._tenses(past), *joints]
        self._saying: dict[str, set[int]] = defaultdict(set)
        self._beside: dict[tuple[str, object], set[int]] = defaultdict(set)
        for row, text in enumerate(texts):
            for sentence in text.sentences:
                for tag in tags_in(sentence):
                    self._saying[tag].add(row)
                    for word, before, after in settings(sentence):
                        for each in (word, (before, word, None), (None, word, after)):
                            self._beside[tag, each].add(row)
        self._verdicts = cache(self._judged)

    def row(self, text: MarkedText) -> int:
        return self._rows[id(text)]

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
        pairs = zip(self._splits, self._verdicts(word, tags), strict=True)
        return any(v.is_sure and s.is_told and not _holds(s.holders, tags) for s, v in pairs)

    def signs(self, tags: Collection[str], rows: Sequence[int]) -> Iterator[Test]:
        """The sign of each of the tags that has just one in these rows, and not in all."""
        for split in (each for each in self._signed if _tag(each.tests[0].term) in tags):
            own = {*split.sides[rows].tolist()} - {-1}
            yield from [split.tests[side] for side in own] * (len(own) == 1)

    def mirror(self, tests: Sequence[Test]) -> tuple[dict[str, str], Limits] | None:
        """For a test of which side has more: the tags that change places, and its converse."""
        for pair in self._pairs if len(tests) == 1 else ():
            if pair.sides and tests[0].terms == (pair.one, pair.other) and tests[0].relation != "=":
                named = {frozenset(name_words(t.field[0])): _tag(t) for t in self._cases.fields}
                swaps = {
                    t: named.get(w ^ pair.sides, "") for w, t in named.items() if w & pair.sides
                }
                is_less = tests[0].relation == "<"
                test = Test(pair.one, ">" if is_less else "<", pair.other)
                return swaps, Limits((test,), pair.gaps > 0 if is_less else pair.gaps < 0, True)
        return None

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
            tests.append(_test(split, seen, unseen))
            passing[~np.isin(split.sides, list(seen))] = False

        def at_risk(doubt: tuple[Split, set[int], bool]) -> float:
            return float(np.isin(doubt[0].sides[passing], list(doubt[1])).mean())

        for at, split in enumerate(self._splits):
            every, own = ({*each.tolist()} - {-1} for each in (split.sides, split.sides[rows]))
            if not _holds(split.holders, tags):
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
        is_narrow = any(self._is_for_one_end(word, tags, passing) for word in words)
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
        for split in self._splits:
            ours, all_ = (sides[sides >= 0] for sides in (split.sides[own], split.sides[base]))
            seen = {*ours.tolist()}
            share = float(np.isin(all_, ours).mean()) if len(ours) else 1.0
            is_many = len(split.tests) > _FEW_SIDES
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
        for holders, sizes, is_telling in self._sizes:
            own = sizes[self._with(word, tags)] if _holds(holders, tags) else sizes[:0]
            own, every = own[np.isfinite(own)], sizes[np.isfinite(sizes) & passing]
            ends = ((every <= own.max()).mean(), (every >= own.min()).mean()) if len(own) else [1]
            if min(ends) < tuning.MOSTLY and (is_telling or min(ends) ** len(own) < tuning.LUCK):
                return True
        return False

    def _signs(self) -> Iterator[Split]:
        for term in self._cases.of_kind("number"):
            numbers, holders = self._cases.numbers(term), (frozenset({_tag(term)}),)
            is_signed = bool((numbers < 0).any() and (numbers > 0).any())
            self._sizes.append((holders, np.abs(numbers), is_signed))
            if is_signed:
                yield Split(_sides(numbers), tuple(Test(term, r, _ZERO) for r in _SIGNS), holders)

    def _comparisons(self) -> Iterator[Split]:
        for pair in self._pairs:
            sided = (t for t in self._cases.fields if pair.is_side(t.field[0]))
            holders = (
                frozenset(map(_tag, (pair.one, pair.other))),
                *(frozenset({_tag(term)}) for term in sided),
            )
            self._sizes.append((holders, np.abs(pair.gaps), True))
            tests = tuple(Test(pair.one, each, pair.other) for each in _SIGNS)
            one, other = ({*name_words(each.field[0])} for each in (pair.one, pair.other))
            yield Split(_sides(pair.gaps), tests, holders, not one.isdisjoint(other))

    def _equalities(self) -> Iterator[Split]:
        """Two fields that often have one value, as a scorer's team and the home team do."""
        texts = {
            term: np.array([fold(each.text) if each else "" for each in self._cases.facts(term)])
            for term in list(self._cases.of_kind("text"))[: tuning.MOST_PAIRED]
        }
        known: list[Rows] = []
        for (one, ours), (other, theirs) in combinations(texts.items(), 2):
            sides = np.where((ours == "") | (theirs == ""), -1, ours == theirs)
            is_new = not any((sides == 1 - each).all() for each in known)
            if (sides == 1).sum() > tuning.SELDOM * (sides >= 0).sum() and is_new:
                known.append(sides)
                yield Split(sides, (Test(one, "!=", other), Test(one, "=", other)))

    def _categories(self) -> Iterator[Split]:
        for term in self._cases.of_kind("text"):
            values = self._cases.categories(term)
            is_single = all(len(each) < 2 for each in self._cases.nodes(term))
            is_usual = self._cases.has(term).mean() >= tuning.NEARLY_ALL
            if 1 < len(values) <= tuning.FEW_VALUES and is_single and is_usual:
                sides = sum(n * mask for n, mask in enumerate(values.values(), 1)) - 1
                tests = tuple(Test(term, "=", (Constant(each),)) for each in values)
                yield Split(np.array(sides, dtype=np.intp), tests)

    def _tenses(self, past: Collection[str]) -> Iterator[Split]:
        for name in sorted(past)[:1]:
            test = Test(Term(Path.of(name)), "present")
            sides = self._cases.has(test.term).astype(np.intp)
            yield Split(sides, (test.opposite, test), (frozenset(),))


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


def _tag(term: Term) -> str:
    return key(".".join(term.field))


def _holds(holders: Iterable[frozenset[str]], tags: frozenset[str]) -> bool:
    return any(each <= tags for each in holders)


def _sides(numbers: Numbers) -> Rows:
    return np.where(np.isnan(numbers), -1, np.sign(np.nan_to_num(numbers)) + 1).astype(np.intp)


def _joint(one: Split, other: Split) -> Split:
    """Whether the two go the same way. `In a losing cause` follows neither of them alone."""
    ours, theirs = (
        np.select([each.sides == 0, each.sides == len(each.tests) - 1], [-1, 1])
        for each in (one, other)
    )
    return Split(np.where(ours * theirs == 0, -1, ours == theirs))


def _test(split: Split, seen: Collection[int], unseen: Collection[int]) -> Test:
    """The shortest test that the sides `seen` pass."""
    is_negated = len(unseen) < len(seen)
    first, *others = (split.tests[side] for side in sorted(unseen if is_negated else seen))
    if others and isinstance(first.against, tuple):
        values = (c for t in (first, *others) if isinstance(t.against, tuple) for c in t.against)
        first = Test(first.term, "=", tuple(values))
    return first.opposite if is_negated else first
