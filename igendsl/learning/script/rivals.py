"""Telling a writer's paraphrases from a choice whose condition was not found.

Where like records got other sentences than ours, ours is true of them all only if the sentences
say the same. Paraphrases print the same facts, owe nothing to the record, and are about as many
as the writer has elsewhere. Each function gives the sets of rows whose wordings are not like that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import permutations
from operator import or_
from statistics import median_low

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.bits import bits_beyond, gains
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.conditions.relations import Test
from igendsl.learning.conditions.tests import Tests
from igendsl.learning.script.differences import difference
from igendsl.learning.script.parts import (
    Choice,
    Parts,
    Word,
    leaves,
    reached,
    terms_of,
    worded,
)
from igendsl.learning.script.places import Place, Wording
from igendsl.packs import Pack

_STEM = 4


def in_doubt(place: Place, script: Sequence[Place]) -> Mask:
    """The rows whose wording may be false of a like record, at one place of a script."""
    found = (rows for sign in _SIGNS for rows in sign(place, script))
    doubtful: Mask = np.any([~place.witnesses.every, *found], axis=0)
    if not doubtful.any():
        return doubtful
    # A few like cases, or those that a lucky test picks out, may have no text against them.
    theirs = place.counts(doubtful).keys() - {()}
    least = 2 * tuning.ALL_VOICES if doubtful[place.speaking].mean() > tuning.MOSTLY else 0
    alike = (
        c for c in place.cells if c.sum() < least or theirs & place.counts(c & place.shown).keys()
    )
    return reduce(or_, alike, doubtful) & place.speaking


def without(parts: Parts | None, rows: Mask, tests: Tests, reach: Mask) -> Parts | None:
    """The parts with no wording for these rows, and for as few others in `reach` as may be."""
    reach = worded(parts, tests, reach)
    if not (parts and (rows & reach).any()):
        return None if (rows & reach).any() else parts

    def narrowed(at: int, choice: Choice) -> Parts:
        passing = tests.mask(choice.test)
        yes = without(choice.yes, rows, tests, reach & passing)
        no = without(choice.no, rows, tests, reach & ~passing)
        return (*parts[:at], replace(choice, yes=yes, no=no), *parts[at + 1 :])

    choices = [(at, each) for at, each in enumerate(parts) if isinstance(each, Choice)]
    ways = (narrowed(*each) for each in choices if (reach & ~rows).any())
    best = max(ways, key=lambda way: int(worded(way, tests, reach).sum()), default=None)
    return best if worded(best, tests, reach).any() and any(leaves(best)) else None


def _spoken(place: Place) -> list[Mask]:
    return [each for each in place.cells if place.speaking[each].all()]


def _of_other_facts(place: Place, script: Sequence[Place]) -> Iterator[Mask]:
    """More texts than slips explain have no sentence here, or other values than ours.

    A wording may leave out its own reason, if the writer has as many wordings for other things.
    """
    rows = np.flatnonzero(place.speaking & ~place.shown).tolist()
    kinds = np.full(len(place.said), "", dtype=object)
    kinds[rows] = [difference(place, row, script) for row in rows]
    for cell in (each for each in _spoken(place) if "reason" in kinds[each]):
        if _ways(place, cell) > median_low(_other_ways(cell, script) or [0]):
            kinds[cell & (kinds == "reason")] = "facts"
    for kind, rate in (("facts", tuning.ODD_FACTS), ("number", tuning.SLIPS_OF_A_KIND)):
        odd = kinds == kind
        for cell in (place.speaking, *_spoken(place)):
            count = int(odd[cell].sum())
            if count >= tuning.LEAST_RECURRENCE and bits_beyond(count, int(cell.sum()), rate) > 1:
                yield from (each for each in place.cells if (each & cell & odd).any())


def _of_opposites(place: Place, script: Sequence[Place]) -> Iterator[Mask]:
    """Two of the wordings differ only by a negation."""
    for cell in _spoken(place):
        gists = {_gist(each, place.witnesses.writer.pack) for each in _usual(place, cell)}
        if len({words for _, words in gists}) < len(gists):
            yield cell


def _gist(wording: Wording, pack: Pack) -> tuple[bool, Wording]:
    """Whether the wording is negated, and how the words that carry its meaning begin."""
    words = [each.lower() for each in wording]
    plain = [
        w for w in words if not (w in pack.word_class("negators") or w.endswith(("n't", "n’t")))
    ]
    idle = pack.word_class("auxiliaries") | pack.word_class("articles")
    return len(plain) < len(words), tuple(word[:_STEM] for word in plain if word not in idle)


def _usual(place: Place, cell: Mask) -> list[Wording]:
    """The wordings that the rows have too often for slips."""
    least = max(tuning.LEAST_SUBJECTS, tuning.LEAST_WORDING * cell.sum())
    return [each for each, count in place.counts(cell).items() if each and count >= least]


def _of_foretold(place: Place, script: Sequence[Place]) -> Iterator[Mask]:
    """A test tells something of which texts have one of our words, and of which have them all."""
    tests = place.witnesses.tests
    for cell in (each for each in _spoken(place) if each.sum() >= 2 * tuning.ALL_VOICES):
        rows = np.flatnonzero(cell)
        shown = place.shown[np.newaxis, rows]
        words = (each.text for each in place.said[rows[0]] if isinstance(each, Word))
        having = (np.array([w in (place.wordings[r] or ()) for r in rows.tolist()]) for w in words)
        labels = {each.tobytes(): each for each in (shown[0], *having) if not shown.all()}
        for verdict in filter(None, (tests.best(rows, each) for each in labels.values())):
            passing = tests.mask(verdict.test)[np.newaxis, rows]
            if verdict.margin > tuning.CONFINED_BITS and gains(passing, shown) > tuning.CLEAR_BITS:
                yield cell


def _of_strays(place: Place, script: Sequence[Place]) -> Iterator[Mask]:
    """Some texts have a wording that belongs to another branch, so the tests only come near."""
    cells = sorted(place.cells, key=lambda each: -int(each.sum()))[: tuning.COMMON_SHAPES]
    counts = list(map(place.counts, cells))
    strays: dict[tuple[int, Wording], int] = {}
    involved = set[int]()
    for (a, here), (b, there) in permutations(enumerate(counts), 2):
        for each in _foreign(here, there):
            strays[a, each] = here[each]
            involved |= {a, b}
    hosts = {at for at, _ in strays}
    count, size = sum(strays.values()), sum(counts[at].total() for at in hosts)
    # Slips go both ways, and an exception to a test only one.
    rate = tuning.SLIPS_OF_A_KIND if hosts == involved else tuning.ODD_WORDS
    sized = _thresholds(place)
    least = 1 if any(each.term.name for each in sized) else tuning.LEAST_RECURRENCE
    is_near = bool(sized) and count >= max(least, tuning.ODD_FACTS * size)
    if is_near or bits_beyond(count, size, rate) > 1:
        yield from (cells[at] for at in involved)


def _foreign(here: Counter[Wording], there: Counter[Wording]) -> list[Wording]:
    """The wordings that are rare here and usual there, if the two surely differ in meaning."""

    def bits(wordings: Collection[Wording]) -> float:
        side = np.arange(here.total() + there.total()) < here.total()
        having = [np.arange(n.total()) < sum(n[w] for w in wordings) for n in (here, there)]
        return float(gains(side[np.newaxis], np.concatenate(having)[np.newaxis])[0, 0])

    theirs = [
        w for w, n in there.items() if n * here.total() > tuning.FAR_RARER * here[w] * there.total()
    ]
    # Where we say nothing, a wording that many texts have is one that we passed over.
    usual = max(here, key=here.__getitem__, default=())
    most = here[usual] / tuning.FAR_RARER if usual else tuning.SELDOM * here.total()
    rare = [each for each in theirs if each and 0 < here[each] <= most]
    is_apart = bool(rare) and bits(theirs) > tuning.APART_BITS
    return [w for w in rare if is_apart and there[w] >= tuning.LEAST_SUBJECTS and bits([w]) > 1]


def _thresholds(place: Place) -> list[Test]:
    """The tests that choose between wordings by a number's size, where the choice matters."""
    tests, found = place.witnesses.tests, []
    for choice, reach in reached(place.parts, tests, place.witnesses.every):
        if choice.test.is_of_size and None not in (choice.yes, choice.no):
            passing = tests.mask(choice.test)
            yes, no = place.counts(reach & passing), place.counts(reach & ~passing)
            shared = sum(min(yes[w] / yes.total(), no[w] / no.total()) for w in yes & no)
            found += [choice.test] * (shared < tuning.NEARLY_ALL)
    return list(dict.fromkeys(found))


def _of_patchwork(place: Place, script: Sequence[Place]) -> Iterator[Mask]:
    """Several thresholds on like inputs, one on a formula that no text prints, may merely
    surround the cases that some other formula picks out."""
    numbers, sized = place.witnesses.accounts.cases.numbers, _thresholds(place)
    printed = {term for each in script for term in terms_of(leaves(each.parts))}
    guessed = {
        term
        for term in (each.term for each in sized)
        if term.name and term not in printed and len(np.unique(numbers(term))) > tuning.FEW_SIZES
    }
    for term in guessed:
        kin = [each.term for each in sized if each.term.inputs & term.inputs]
        if len(set(kin)) > 1 and (len(sized) > 2 or set(kin) <= guessed):
            yield place.speaking


def _of_too_many(place: Place, script: Sequence[Place]) -> Iterator[Mask]:
    """There are twice as many wordings as the writer has for one thing, so they may be for two.

    That alone tells against bare words. A sentence with values is given up only if the writer
    never has more than the usual number, which is over one, or if a branch has another's wording.
    """
    for cell in (each for each in _spoken(place) if each.sum() >= tuning.ALL_VOICES):
        count, others = _ways(place, cell), _other_ways(cell, script)
        if not others or count < 2 * (usual := median_low(others)) - (usual > 2):
            continue
        is_bare = all(isinstance(each, Word) for each in place.said[int(cell.argmax())])
        ours = place.counts(place.shown & ~cell).keys() - place.counts(place.shown & cell).keys()
        is_mixed = sum(map(place.counts(cell).__getitem__, ours)) > tuning.SELDOM * cell.sum()
        is_odd = is_mixed or (is_bare and cell.all())
        if is_odd if usual == 1 else is_bare or max(others) == usual:
            yield cell


def _other_ways(cell: Mask, script: Sequence[Place]) -> list[int]:
    """How many wordings the writer has for each other thing that enough texts say."""
    large = ((p, each) for p in script for each in _spoken(p) if each.sum() >= tuning.ALL_VOICES)
    return list(filter(None, (_ways(p, each) for p, each in large if each is not cell)))


def _ways(place: Place, cell: Mask) -> int:
    """How many wordings the rows have, of those that no known distinction keeps apart."""
    usual, tests = set(_usual(place, cell)), place.witnesses.tests
    sides = ((cell & mask, cell & ~mask) for mask in map(tests.mask, tests.known))
    return min(
        [len(usual), *(max(len(usual & place.counts(s).keys()) for s in two) for two in sides)]
    )


_SIGNS = (_of_other_facts, _of_opposites, _of_foretold, _of_strays, _of_patchwork, _of_too_many)
