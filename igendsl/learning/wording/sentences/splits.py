"""The ways in which records differ that words may tell: signs, comparisons, categories, sizes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from igendsl.knowledge.values import flag_of
from igendsl.language.syntax import Constant, key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Rows, Term
from igendsl.learning.conditions.relations import FALSE, TRUE, Relation
from igendsl.learning.conditions.tests import Test
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.comparisons import Pair, like_numbers

Kind = Literal["relation", "sign", "tense", "category", "name", "presence", "joint", "score"]
"""A `relation` is a sign, a comparison or an equality that writers are apt to leave to words, and a
`sign` one that they are not. A `name` is a category of proper names."""

MISSING = -1
"""The side of a row that lacks a field."""

_SIGNS: tuple[Relation, ...] = ("<", "=", ">")
_SCORE = re.compile(r"(\d+) ?[-–:] ?(\d+)")
_PLURAL = Constant("*s")
_ZERO, _ONE = Constant("0", "number"), Constant("1", "number")


class Split(NamedTuple):
    """Each row's side, and the test for each side. A side past the last test is all the rest.

    `tags` are those that it reads. `sided` are the others that belong to one of two sides that it
    compares, as `home_team` does. Some records are `lacking` these of the terms compared.
    """

    kind: Kind
    sides: Rows
    tests: tuple[Test, ...]
    tags: frozenset[str]
    sided: frozenset[str] = frozenset()
    lacking: tuple[Term, ...] = ()

    def value(self, side: int) -> str:
        """The value of a category's side; nothing for that of all the rare ones."""
        against = self.tests[side].against if 0 <= side < len(self.tests) else ()
        return against[0].text if isinstance(against, tuple) and against else ""

    def possible(self) -> frozenset[int]:
        """The sides that a new record may have. A category may have a value that none had."""
        return frozenset([*self.sides.tolist(), *[len(self.tests)] * bool(self.value(0))])

    def keeping_to(self, seen: Collection[int]) -> list[Test]:
        """The shortest tests that only these sides pass."""
        lacking = self.lacking or self.tests[0].terms
        if {*seen} == {MISSING} and not lacking[1:]:
            return [Test(lacking[0], "present").opposite]
        named = range(len(self.tests))
        own = [self.tests[side] for side in named if side in seen]
        others = [self.tests[side] for side in named if side not in seen]
        is_needed = MISSING in self.sides and MISSING not in seen
        present = [Test(each, "present") for each in self.tests[0].terms if is_needed]
        is_valued = self.kind in ("category", "name")
        if len(own) == len(seen) and (len(own) == 1 or (is_valued and len(own) <= len(others))):
            # `!=` holds if a side is missing.
            return [_any_of(own), *present * (own[0].relation == "!=")]
        barred = [_any_of(others)] if others and is_valued else others
        if (relations := [each.relation for each in barred]) in (["<", "="], ["=", ">"]):
            barred = [replace(barred[0], relation="<=" if "<" in relations else ">=")]
        return [*(each.opposite for each in barred), *present]


class Size(NamedTuple):
    """A magnitude in each row, or NaN. Writers are apt to tell one that `is_change`."""

    numbers: Numbers
    tags: frozenset[str]
    is_change: bool = False


class Splits:
    """`all` the splits of some cases, and their `sizes`.

    `meet` tells whether tags share sentences. `past` are the fields whose being there sets the
    tense, and `thresholds` the tests that words are known to follow, with the rows that pass each.
    Writers print the `unsigned` tags without their sign, and so leave it to words. `closers` stand
    between the two ends of a range.
    """

    def __init__(
        self,
        cases: Cases,
        meet: Callable[[frozenset[str]], bool],
        past: Collection[str],
        thresholds: Sequence[tuple[Test, Mask]],
        unsigned: Collection[str],
        closers: Collection[str],
    ) -> None:
        self._ranges = [Constant(f"* {word} *") for word in sorted(closers)]
        self._cases, self._meet, self.unsigned = cases, meet, frozenset(unsigned)
        spans = list(_like_moments(cases))
        self._pairs = [*like_numbers(cases), *spans]
        self._signed = list(self._signs())
        relations = [*self._signed, *self._comparisons(), *self._equalities()]
        told = [each for each in relations if each.kind == "relation"][: tuning.MOST_JOINED]
        self.all = [
            *relations,
            *(self._halves(*each) for each in thresholds),
            *self._categories(),
            *self._scores(),
            *self._presences({*map(key, past)}),
            *(_joint(*each) for each in combinations(told, 2)),
        ]
        self.categories = {
            min(each.tags): number
            for number, each in enumerate(self.all)
            if each.kind in ("category", "name") and each.tests[0].relation == "="
        }
        """The number of the split by each tag's own value."""
        self.sizes = [*self._magnitudes(), *self._moments(spans)]

    def signs(self, tags: Collection[str], rows: Sequence[int]) -> dict[int, frozenset[int]]:
        """By split, the sign of each of the tags that has just one in these rows and not in all."""
        return {
            number: own
            for number, split in enumerate(self._signed)
            if split.tags <= {*tags} and len(own := frozenset(split.sides[rows].tolist())) == 1
        }

    def numbers(self, tags: Collection[str], rows: Sequence[int]) -> dict[int, frozenset[int]]:
        """By split, whether the tags' values in these rows look plural, if they are no names."""
        return {
            number: frozenset(split.sides[rows].tolist())
            for number, split in enumerate(self.all)
            if split.tags <= {*tags} and [each.against for each in split.tests] == [(_PLURAL,)]
            for values in [[each.text for each in self._cases.facts(split.tests[0].term) if each]]
            if sum(each[:1].islower() for each in values) > tuning.MOSTLY * len(values)
        }

    def rivals(self, tags: Container[str]) -> dict[str, list[str]]:
        """For each tag, those whose values could be taken for its own: like numbers and dates, and
        names of the same things."""
        values = {
            tag_of(term): {each.text for each in self._cases.facts(term) if each}
            for term in list(self._cases.of_kind("text"))[: tuning.MOST_PAIRED]
        }
        pairs = [(tag_of(each.one), tag_of(each.other)) for each in self._pairs]
        pairs += [(a, b) for a, b in combinations(values, 2) if len(values[a] & values[b]) > 1]
        found = defaultdict(list)
        for one, other in (each for each in pairs if each[0] in tags and each[1] in tags):
            found[one].append(other)
            found[other].append(one)
        return dict(found)

    def mirror(self, split: Split) -> dict[str, str]:
        """The tags that change places if the two sides of a comparison do."""
        named = {frozenset(name_words(t.field[0])): tag_of(t) for t in self._cases.fields}
        return {
            tag: named.get(words ^ pair.sides, "")
            for pair in self._pairs
            if [each.terms for each in split.tests[:1]] == [(pair.one, pair.other)]
            for words, tag in named.items()
            if words & pair.sides
        }

    def _signs(self) -> Iterator[Split]:
        for term in self._cases.of_kind("number"):
            if ((numbers := self._cases.numbers(term)) < 0).any() and (numbers > 0).any():
                tests = tuple(Test(term, each, (_ZERO,)) for each in _SIGNS)
                kind: Kind = "relation" if tag_of(term) in self.unsigned else "sign"
                yield Split(kind, _sides(numbers), tests, _tags(term))

    def _comparisons(self) -> Iterator[Split]:
        """Of two sides' numbers, those that most records have tell which side won."""
        pairs = [each for each in self._pairs if len({*_sides(each.gaps).tolist()} - {MISSING}) > 1]
        given = [np.isfinite(each.gaps).sum() for each in pairs]
        for pair, count in zip(pairs, given, strict=True):
            rivals = (n for p, n in zip(pairs, given, strict=True) if p.sides == pair.sides)
            fields = self._cases.fields if count == max(rivals) else ()
            sided = _tags(*(t for t in fields if pair.is_side(t.field[0])))
            tests = tuple(Test(pair.one, each, pair.other) for each in _SIGNS)
            # Few writers compare a price with a weight.
            tags = _tags(pair.one, pair.other)
            short, long = sorted(
                ({*name_words(t.field[0])} for t in (pair.one, pair.other)), key=len
            )
            kind: Kind = "relation" if pair.sides or short < long or self._meet(tags) else "sign"
            lacking = (t for t in (pair.one, pair.other) if not self._cases.has(t).all())
            yield Split(kind, _sides(pair.gaps), tests, tags, sided, tuple(lacking))

    def _equalities(self) -> Iterator[Split]:
        """Two fields that often have one value, as a scorer's team and the home team do."""
        known: list[Mask] = []
        for one, other in combinations(list(self._cases.of_kind("text"))[: tuning.MOST_PAIRED], 2):
            same, apart = (self._cases.compared(one, other, each) for each in (True, False))
            is_new = not any((apart == each).all() for each in known)
            if same.sum() > tuning.SELDOM * (same | apart).sum() and is_new:
                known.append(same)
                tests = Test(one, "!=", other), Test(one, "=", other)
                yield Split("relation", _first([apart, same]), tests, _tags(one, other))

    def _categories(self) -> Iterator[Split]:
        """Shared values, a yes and a no, counts of none and of one, and the looks of a name."""
        cases = self._cases
        for term in cases.fields:
            kind, has, values = cases.kind(term), cases.has(term), {}
            if kind == "text":
                values = {Constant(text): mask for text, mask in cases.categories(term).items()}
                values = values or self._usual_values(term)
                yield from self._shapes(term)
            elif kind == "flag":
                flags = np.array([each and flag_of(each) for each in cases.facts(term)])
                values = {TRUE: np.equal(flags, True), FALSE: np.equal(flags, False)}
            elif kind == "number" and not ((numbers := cases.numbers(term)) < 0).any():
                values = {n: mask for n in (_ZERO, _ONE) if (mask := numbers == int(n.text)).any()}
            if values:
                tests = tuple(Test(term, "=", (each,)) for each in values)
                sides = _first([*values.values(), has])
                are_names = all(each.text[:1].isupper() for each in values)
                yield Split("name" if are_names else "category", sides, tests, _tags(term))

    def _scores(self) -> Iterator[Split]:
        """Which number of a value such as `6-3` is the greater. No test can ask that."""
        for term in self._cases.of_kind("text"):
            found = [
                _SCORE.fullmatch(each.text) if each else None for each in self._cases.facts(term)
            ]
            sides = _sides(np.array([int(e[1]) - int(e[2]) if e else np.nan for e in found]))
            if {0, 2} <= {*sides.tolist()}:
                yield Split("score", sides, (), _tags(term))

    def _usual_values(self, term: Term) -> dict[Constant, Mask]:
        """The values that many records share, among others that few do: `24 hours`."""
        texts = np.array([each.text if each else "" for each in self._cases.facts(term)])
        masks = {text: texts == text for text in sorted({*texts.tolist()} - {""})}
        return {
            Constant(text): mask
            for text, mask in masks.items()
            if mask.mean() >= tuning.SELDOM
            and self._cases.support(np.flatnonzero(mask).tolist()) >= tuning.LEAST_SUBJECTS
        }

    def _shapes(self, term: Term) -> Iterator[Split]:
        """Values that end in `s`, which may be plural, and those that are ranges."""
        texts = [each.text if each else "" for each in self._cases.facts(term)]
        for pattern in (_PLURAL, *self._ranges):
            mask = np.array([fnmatchcase(each, pattern.text) for each in texts])
            if tuning.SELDOM < mask.sum() / max(sum(map(bool, texts)), 1) < 1:
                yield self._halves(Test(term, "like", (pattern,)), mask)

    def _halves(self, test: Test, mask: Mask) -> Split:
        sides = _first([mask, self._cases.has(test.term)])
        return Split("category", sides, (test,), _tags(*test.terms))

    def _presences(self, past: Collection[str]) -> Iterator[Split]:
        for term in self._cases.fields:
            if not (has := self._cases.has(term)).all():
                test = Test(term, "present")
                kind: Kind = "tense" if tag_of(term) in past else "presence"
                yield Split(kind, has.astype(np.intp), (test.opposite, test), _tags(term))

    def _magnitudes(self) -> Iterator[Size]:
        """Each number, and the gap between any two that are alike."""
        terms = list(self._cases.of_kind("number"))[: tuning.MOST_PAIRED]
        for term in terms:
            numbers = self._cases.numbers(term)
            yield Size(numbers, _tags(term))
            if (numbers < 0).any():
                yield Size(np.abs(numbers), _tags(term), True)
        paired = {(p.one, p.other) for p in self._pairs if self._meet(_tags(p.one, p.other))}
        for one, other in combinations(terms, 2):
            if (one, other) in paired or {*name_words(one.field[0])} & {
                *name_words(other.field[0])
            }:
                ours, theirs = map(self._cases.numbers, (one, other))
                gaps, total = np.abs(ours - theirs), np.abs(ours) + np.abs(theirs)
                yield Size(gaps, _tags(one, other), True)
                yield Size(gaps / np.where(total > 0, total, 1), _tags(one, other), True)

    def _moments(self, spans: Sequence[Pair]) -> Iterator[Size]:
        """The hour of the day, the day of the week, the month, and the time between two."""
        for term in self._cases.of_kind("moment"):
            parts = np.full((3, len(self._cases)), np.nan)
            for row, fact in enumerate(self._cases.facts(term)):
                if fact and (moment := self._cases.moment(fact)):
                    start, (_, month, day) = moment.start(), moment.date or (0, 0, 0)
                    parts[0, row] = start.hour + start.minute / 60 if moment.time else np.nan
                    parts[1:, row] = start.weekday() if day else np.nan, month or np.nan
            yield from (Size(each, _tags(term)) for each in parts if np.isfinite(each).any())
        yield from (Size(each.gaps, _tags(each.one, each.other)) for each in spans)


def _like_moments(cases: Cases) -> Iterator[Pair]:
    """Each two dates, and each two times of day, with their gaps in seconds."""
    found = {
        term: [cases.moment(each) if each else None for each in cases.facts(term)]
        for term in list(cases.of_kind("moment"))[: tuning.MOST_TRIPLED]
    }
    for (one, ours), (other, theirs) in combinations(found.items(), 2):
        gaps = [
            (a.start() - b.start()).total_seconds()
            if a and b and bool(a.date) == bool(b.date)
            else np.nan
            for a, b in zip(ours, theirs, strict=True)
        ]
        if np.isfinite(gaps).any():
            yield Pair(one, other, frozenset(), np.array(gaps))


def tag_of(term: Term) -> str:
    return key(".".join(term.field))


def _tags(*terms: Term) -> frozenset[str]:
    return frozenset(map(tag_of, terms))


def _sides(numbers: Numbers) -> Rows:
    return _first([numbers < 0, numbers == 0, numbers > 0])


def _first(masks: Sequence[Mask]) -> Rows:
    """For each row, the number of the first mask that has it."""
    return np.select(list(masks), range(len(masks)), MISSING).astype(np.intp)


def _joint(one: Split, other: Split) -> Split:
    """Whether the two go the same way. `In a losing cause` follows neither of them alone."""
    ours, theirs = (
        np.select([each.sides == 0, each.sides == len(each.tests) - 1], [-1, 1])
        for each in (one, other)
    )
    return Split("joint", _first([ours * theirs < 0, ours * theirs > 0]), (), one.tags | other.tags)


def _any_of(tests: Sequence[Test]) -> Test:
    """One test for these values of a field."""
    values = (c for each in tests if isinstance(each.against, tuple) for c in each.against)
    return Test(tests[0].term, tests[0].relation, tuple(values)) if tests[1:] else tests[0]
