"""Whether a text that has another sentence than ours gives the same facts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Term
from igendsl.learning.script.parts import Each, Value, Word, terms_of
from igendsl.learning.script.places import Place
from igendsl.learning.script.tokens import Token

Difference = Literal["facts", "reason", "number", ""]


def difference(place: Place, row: int, script: Sequence[Place]) -> Difference:
    """Whether the row's text has other `facts` than we say at the place, or just another `number`.

    A fact may stand elsewhere in either text, and a number may be worked out in another way. One
    that our tests compare is the `reason` for the wording: `now from gate 4, not 2`.
    """
    ours, theirs = place.said[row], place.sentences.get(row, ())
    if place.wordings[row] is None:
        return ""
    elsewhere = [part for each in script if each is not place for part in each.said[row]]
    both = _Comparison(place, row, [*ours, *elsewhere])
    values = [each for each in ours if isinstance(each, Value)]
    if not theirs:
        is_own = not set(terms_of(values)) <= set(terms_of(elsewhere))
        return "facts" if not is_own or any(map(both.is_lacking, values)) else ""
    if any(isinstance(each, Each) for each in ours):
        return ""
    if len(ours) == len(theirs):
        kinds = {t.kind for p, t in zip(ours, theirs, strict=True) if both.printed(p) != t.text}
        if "word" not in kinds:
            return "facts" if "value" in kinds else "number" if kinds else ""
    rest = iter([token.text for token in theirs])
    if all((both.printed(part) or "") in rest for part in ours):
        return ""
    if any((both.printed(each) or " ")[-1].isdigit() for each in values):
        reckoned = [t for at, t in enumerate(theirs) if t.kind == "number" and both.is_reckoned(at)]
        theirs, values = tuple(t for t in theirs if t not in reckoned), [] if reckoned else values
    odd = [token.terms for token in theirs if token.kind != "word" and both.is_more(token)]
    odd += [{each.account.term} for each in values if both.is_lacking(each)]
    if not odd:
        return ""
    return "reason" if all(terms & place.compared(row) for terms in odd) else "facts"


@dataclass(frozen=True)
class _Comparison:
    """A row's text beside all that our `script` prints for it."""

    place: Place
    row: int
    script: Sequence[Word | Value | Each]

    def printed(self, part: Word | Value | Each) -> str | None:
        if isinstance(part, Value):
            return self.place.witnesses.accounts.texts(part.account)[self.row]
        return part.text if isinstance(part, Word) else None

    @cached_property
    def alike(self) -> list[int]:
        """The rows with the same wording as this one."""
        wordings = self.place.wordings
        return [row for row, own in enumerate(wordings) if own == wordings[self.row]]

    def is_reckoned(self, at: int) -> bool:
        """Whether their number at this place is no field and none of ours, here or in most texts
        of the wording. In a few, a small number equals one of those by chance."""

        def is_new(row: int) -> bool:
            token, ours = self.place.sentences[row][at], replace(self, row=row)
            return not (token.accounts or token.text in map(ours.printed, self.place.said[row]))

        probed = self.alike[: tuning.ROWS_PROBED]
        return is_new(self.row) or sum(map(is_new, probed)) > tuning.MOSTLY * len(probed)

    def is_more(self, token: Token) -> bool:
        """Whether their value is none of ours, and no fixed word of their sentence."""
        place = self.place
        if token.text in map(self.printed, self.script) or self._is_of(
            token, terms_of(self.script)
        ):
            return False
        if any(isinstance(p, Each) for p in self.script) and all(t.name for t in token.terms):
            return False
        having = sum(any(t.text == token.text for t in place.sentences[r]) for r in self.alike)
        return having <= tuning.MOSTLY * len(self.alike)

    def is_lacking(self, value: Value) -> bool:
        """Whether our value is none of theirs, and is not the same for all like records."""
        witnesses, text = self.place.witnesses, self.printed(value)
        if any(
            t.text == text or self._is_of(t, [value.account.term])
            for t in witnesses.texts[self.row]
        ):
            return False
        cell = next(each for each in self.place.cells if each[self.row])
        printed = witnesses.accounts.texts(value.account)
        return any(printed[row] != text for row in np.flatnonzero(cell).tolist())

    def _is_of(self, token: Token, terms: Iterable[Term]) -> bool:
        """Whether the token prints one of the terms, or a value from which a number is worked out.

        `due on 4 May` says what `due in 3 days` does, and a list of names says how many they are.
        One item's name does not say another's.
        """
        given, cases = set(terms), self.place.witnesses.accounts.cases
        worked_out = (term for term in given if term.name and cases.kind(term) != "text")
        read = {
            path for t in (given if token.kind == "number" else worked_out) for path in t.inputs
        }
        return any(t in given or (t.inputs <= read and bool(t.inputs)) for t in token.terms)
