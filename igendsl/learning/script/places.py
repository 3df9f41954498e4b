"""A finished sentence beside what each of the texts has in its place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.script.parts import Each, Parts, Value, Word, paths, reached, taken, worded
from igendsl.learning.script.roles import Role, Sentence
from igendsl.learning.script.voices import cells
from igendsl.learning.script.witnesses import Witnesses

Wording = tuple[str, ...]
"""A sentence, values aside."""


@dataclass(frozen=True)
class Place:
    """Our `parts`, and the `sentences` of the rows that have one there."""

    witnesses: Witnesses
    parts: Parts
    sentences: dict[int, Sentence]

    @cached_property
    def shown(self) -> Mask:
        """The rows whose text has just what we say of them, if we say anything."""
        return self.witnesses.giving(self.parts) & self.speaking

    @cached_property
    def said(self) -> list[list[Word | Value | Each]]:
        """What the parts print for each row."""
        return [
            list(taken(self.parts, partial(self.witnesses.tests.holds, row))) if is_worded else []
            for row, is_worded in enumerate(self._worded.tolist())
        ]

    @cached_property
    def speaking(self) -> Mask:
        return np.array(list(map(bool, self.said)))

    @cached_property
    def cells(self) -> list[Mask]:
        """Each set of rows that get the same words, or the same silence."""
        ways = np.array([self._worded, *paths(self.parts, self.witnesses.tests, self._worded)])
        return [each for each in cells(ways) if self._worded[each].all()]

    @cached_property
    def wordings(self) -> list[Wording | None]:
        """Each row's wording: empty if its text surely has none, and None if it cannot be read.

        A text with a sentence that never stands beside one of these may say the same in that one.
        """
        shapes, recurs = self.witnesses.shapes, self.witnesses.writer.recurs
        beside = {s for row in self.sentences for s in shapes[row]}
        found: list[Wording | None] = []
        for row, own in enumerate(shapes):
            if sentence := self.sentences.get(row):
                is_read = all(t.kind != "word" or recurs(t.text) for t in sentence)
                found.append(_wording(sentence) if is_read else None)
            else:
                is_silent = not self.speaking[row] or (own <= beside and not self.shown[row])
                found.append(() if is_silent else None)
        return found

    def counts(self, rows: Mask) -> Counter[Wording]:
        """How many of the rows have each wording."""
        own = (self.wordings[row] for row in np.flatnonzero(rows).tolist())
        return Counter(each for each in own if each is not None)

    def compared(self, row: int) -> set[Term]:
        """The terms whose values choose the row's wording."""
        choices = reached(self.parts, self.witnesses.tests, self.witnesses.every)
        tests = (choice.test for choice, reach in choices if reach[row])
        return {term for test in tests if test.relation != "present" for term in test.terms}

    @cached_property
    def _worded(self) -> Mask:
        return worded(self.parts, self.witnesses.tests, self.witnesses.every)


def place_of(parts: Parts, witnesses: Witnesses, roles: Sequence[Role]) -> Place:
    """The parts at the one of the roles where the texts most often have them. A text
    that lacks that role may have one of its wordings in another."""
    rows = np.flatnonzero(Place(witnesses, parts, {}).shown)
    probed = rows[:: max(1, len(rows) // tuning.ROWS_PROBED)].tolist()

    def agreeing(role: Role) -> int:
        own = (row for row in probed if row in role.sentences)
        return sum(witnesses.is_given(parts, row, role.sentences[row]) for row in own)

    best = max(roles, key=agreeing).sentences
    known = set(map(_wording, best.values()))
    others = (each for role in roles for each in role.sentences.items() if each[0] not in best)
    return Place(witnesses, parts, {r: s for r, s in others if _wording(s) in known} | best)


def _wording(sentence: Sentence) -> Wording:
    return tuple(token.shape[1] for token in sentence)
