"""Learning one of several ways to put the same thing, for every kind of case.

A voice is the texts that share a feature which the record does not predict. Rules learned from one
voice are spliced from no others, but its texts may lack a kind of case. So rules are audited on all
the texts: each kind of case needs a text that they give word for word. Where one has none, another
voice is tried, and then the cases are divided by a test and each side gets a voice of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.bits import gains
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.script.distinctions import Distinctions, features
from igendsl.learning.script.stretches import Examples, chosen, rows_of, table_of

T = TypeVar("T")


class Attempt(NamedTuple, Generic[T]):
    """Rules, with masks of the cases that are `evidence` for them and that they have `worded`.

    `paths` has a line for each branch of the rules, with the cases that take it. The rules have a
    `charge` for their length, and have `lost` a share of what their texts say.
    """

    rules: T
    evidence: Mask
    worded: Mask
    paths: Mask
    charge: float
    lost: float = 0.0


class _Audit(NamedTuple, Generic[T]):
    """`faulty` are the cases that get no wording, or one that no like case bears out.

    The `untried` ones take branches that no one text takes together, which may be luck.
    """

    attempt: Attempt[T]
    faulty: Mask
    untried: Mask
    cost: float


@dataclass(slots=True)
class Voices(Generic[T]):
    """`learn` gives rules for some examples, and `join` makes one attempt of those for the two
    sides of a test. `is_even` tells that an attempt met no other voice. After so many
    `tries` in all, the best so far must do."""

    tests: Tests
    distinctions: Distinctions
    learn: Callable[[Examples], Attempt[T]]
    join: Callable[[Test, Attempt[T], Attempt[T]], Attempt[T]]
    is_even: Callable[[Attempt[T], Examples], bool]
    tries: int = tuning.MOST_TRIES

    def best(self, examples: Examples, depth: int = tuning.MOST_DIVISIONS) -> Attempt[T]:
        """The rules with the fewest faults on these examples, and of those the shortest."""
        rows = rows_of(examples)
        among = np.isin(np.arange(len(self.tests.cases)), rows)
        labels = table_of(features(examples), tuning.LEAST_SUBJECTS)
        having = np.zeros((len(labels), len(among)), dtype=bool)
        having[:, rows] = labels
        audits = []
        for attempt in self._attempts(examples, tuning.MOST_NARROWINGS):
            audits.append(audit := self._audit(attempt, among, having))
            if not (audit.faulty | audit.untried).any() and attempt.lost < tuning.SELDOM / 2:
                return attempt
        best = min(audits, key=lambda each: each.cost)
        if depth and self.tries > 0 and (test := self._isolating(best.faulty, among)):
            passing = self.tests.mask(test)
            sides = ([e for e in examples if passing[e.row] == side] for side in (True, False))
            divided = self.join(test, *(self.best(side, depth - 1) for side in sides))
            best = min(best, self._audit(divided, among, having), key=lambda each: each.cost)
        return best.attempt

    def _attempts(self, examples: Examples, depth: int) -> Iterator[Attempt[T]]:
        """The rules from all the examples; then from each voice, and from the voices within it."""
        whole = self.learn(examples)
        self.tries -= 1
        yield whole
        if depth and not self.is_even(whole, examples):
            for nth, voice in enumerate(self._voices(examples)):
                yield from self._attempts(voice, 0 if nth else depth - 1) if self.tries > 0 else ()

    def _voices(self, examples: Examples) -> Iterator[Examples]:
        """Voices that hardly overlap. The best has every kind of case, and tells most about the
        other features of its texts."""
        labels = table_of(features(examples), tuning.LEAST_SUBJECTS)[: tuning.MOST_FEATURES]
        shares, rows = labels.mean(axis=1), rows_of(examples)
        is_wide = (shares >= tuning.LEAST_VOICE) & (shares <= tuning.NEARLY_ALL)
        if not is_wide.any():
            return
        voices = labels[is_wide]
        telling = gains(voices, labels).clip(0).sum(axis=1)
        kinds = np.array([kind[rows] for kind in self.distinctions.kinds] or [rows >= 0])
        lacking = ((voices.astype(np.float32) @ kinds.T == 0) @ kinds).mean(axis=1)
        taken: list[Mask] = []
        for place in np.lexsort((-telling, np.round(lacking / tuning.SOMETIMES))).tolist():
            voice = voices[place]
            is_new = all(voice[other].sum() < tuning.MOSTLY * voice.sum() for other in taken)
            if is_new and len(taken) < tuning.MOST_VOICES:
                taken.append(voice)
                yield chosen(examples, voice)

    def _audit(self, attempt: Attempt[T], among: Mask, having: Mask) -> _Audit[T]:
        """Judge the attempt on the cases `among`. `having` has a line for each feature."""
        worded = attempt.worded & among
        evidence, paths = attempt.evidence & worded, attempt.paths & worded
        unfounded = np.zeros_like(among)
        for region in (*self.distinctions.kinds, *paths):
            if not (region & evidence).any():
                unfounded = unfounded | (region & worded)
        for path in paths:
            unfounded |= self._unlike(path, evidence, having)
        untried, rate = np.zeros_like(among), evidence.sum() / max(worded.sum(), 1)
        for cell in (each & worded for each in cells(paths)):
            if (cell & evidence).any():
                unfounded |= self._unlike(cell, evidence, having)
            elif (1 - rate) ** cell.sum() < tuning.CHANCE:
                unfounded |= cell
            elif rate < tuning.NEARLY_ALL:
                untried |= cell
        faulty = unfounded | (among & ~worded)
        cost = faulty.sum() + tuning.UNFOUNDED * unfounded.sum() + tuning.UNTRIED * untried.sum()
        cost += attempt.charge + tuning.UNFOUNDED * attempt.lost * among.sum()
        return _Audit(attempt, faulty, untried, float(cost))

    def _unlike(self, cell: Mask, evidence: Mask, having: Mask) -> Mask:
        """Of cases that get some words alike, those on a side of a distinction which has no
        evidence, and whose texts have something that none of the others has."""
        unlike = np.zeros_like(cell)
        for passing in map(self.tests.mask, self.distinctions.tests):
            for own, rest in permutations((cell & passing, cell & ~passing)):
                if own.any() and not (own & evidence).any() and rest.sum() >= tuning.ALL_VOICES:
                    strange = having[having[:, rest].sum(axis=1) == 0].sum(axis=0) > 0
                    unlike |= own & (strange[own].mean() > tuning.MOSTLY)
        return unlike

    def _isolating(self, faulty: Mask, among: Mask) -> Test | None:
        """The distinction with the side that is fullest of the faulty cases."""
        best, most = None, 0.0
        for test in self.distinctions.tests:
            passing = self.tests.mask(test)
            sides: tuple[Mask, Mask] = (among & passing, among & ~passing)
            for side in sides if all(each.any() for each in sides) else ():
                if (fullness := float((faulty & side).sum() ** 2 / side.sum())) > most:
                    best, most = test, fullness
        return best


def cells(paths: Mask) -> list[Mask]:
    """Each set of cases that take the same branches."""
    ways = np.unique(np.packbits(paths, axis=0), axis=1, return_inverse=True)[1].ravel()
    return [ways == each for each in range(ways.max() + 1)]
