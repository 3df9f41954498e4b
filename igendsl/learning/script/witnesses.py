"""What the training texts show of a finished sentence, whichever texts it was learned from."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import islice, pairwise

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.script.factoring import Factorer
from igendsl.learning.script.parts import Each, Parts, Value, Word, taken, worded
from igendsl.learning.script.tokens import Token, sentences_of, text_of

_EDGE, _ANY = "\0", "\1"


class Witnesses:
    """The `texts` of some cases, a row each. The items of a list each have their holder's text."""

    def __init__(self, factorer: Factorer, texts: Sequence[Sequence[Token]]) -> None:
        self.accounts, self.tests, self.texts = factorer.accounts, factorer.tests, texts
        self.writer, self._factorer = factorer.writer, factorer
        self.every = np.ones(len(texts), dtype=bool)
        self._giving: dict[Parts, Mask] = {}
        self._edge = "" if factorer.cases.path else _EDGE

    def of_items(self, group: Term) -> Witnesses:
        spans = self.accounts.cases.items(group)[1]
        texts = [text for text, span in zip(self.texts, spans, strict=True) for _ in span]
        return Witnesses(self._factorer.of_items(group), texts)

    def singular(self, word: str) -> str | None:
        """The singular, if the word is a plural noun that has another."""
        readings = self.writer.pack.readings(word)
        nouns = (r.lexeme for r in readings if r.lexeme.part == "noun" and "plural" in r.features)
        return next((each.lemma for each in islice(nouns, 1) if each.lemma != word), None)

    def giving(self, parts: Parts) -> Mask:
        """The rows whose text has just what the parts say of them."""
        if parts not in self._giving:
            found = self._giving[parts] = worded(parts, self.tests, self.every)
            for row in np.flatnonzero(found).tolist():
                said = self._said(parts, row)
                found[row] = not said or _has(self._closed_up[row], self._edge + said + self._edge)
        return self._giving[parts]

    def is_given(self, parts: Parts, row: int, sentence: Sequence[Token]) -> bool:
        """Whether the sentence is just what the parts say of the row."""
        theirs = "".join(text_of(sentence).split())
        return _has(_EDGE + theirs + _EDGE, _EDGE + self._said(parts, row) + _EDGE)

    def _said(self, parts: Parts, row: int) -> str:
        """What the parts print, without spaces. Any words will do for a list."""

        def printed(part: Word | Value | Each) -> str:
            if isinstance(part, Value):
                return self.accounts.texts(part.account)[row] or _ANY
            return part.text if isinstance(part, Word) else _ANY

        return "".join("".join(map(printed, taken(parts, partial(self.tests.holds, row)))).split())

    @cached_property
    def _closed_up(self) -> list[str]:
        """Each text without its spaces, and with an edge around each sentence."""
        sentences = (("", *map(text_of, sentences_of(own)), "") for own in self.texts)
        return ["".join(self._edge.join(own).split()) for own in sentences]

    def having(self, word: str) -> Mask:
        """The rows whose text has the word."""
        return self._holders[word]

    @cached_property
    def _holders(self) -> dict[str, Mask]:
        holders: dict[str, Mask] = defaultdict(lambda: ~self.every)
        for row, tokens in enumerate(self.texts):
            for token in tokens:
                holders[token.text][row] = True
        return holders

    def apart_from(self, others: Iterable[Mapping[int, Sequence[Token]]]) -> Witnesses:
        """The same, but that these sentences of some rows make no text unlike another."""
        shapes = list(map(set, self.shapes))
        for row, sentence in (each for own in others for each in own.items()):
            shapes[row].discard(self._shape(sentence))
        apart = copy(self)
        apart.shapes = shapes
        return apart

    def are_unlike(self, rows: Mask, others: Mask) -> bool:
        """Whether most of the rows have a sentence of a shape that none of the others has."""
        usual = {shape for row in np.flatnonzero(others).tolist() for shape in self.shapes[row]}
        strange = [not self.shapes[row] <= usual for row in np.flatnonzero(rows).tolist()]
        return sum(strange) > tuning.MOSTLY * len(strange)

    @cached_property
    def shapes(self) -> list[set[Hashable]]:
        """The sentences of each text, values aside."""
        return [set(map(self._shape, sentences_of(tokens))) for tokens in self.texts]

    def _shape(self, sentence: Sequence[Token]) -> Hashable:
        """A noun that is counted is in the singular."""
        return tuple(
            (before.kind == "number" and token.kind == "word" and self.singular(token.text))
            or token.shape[1]
            for before, token in pairwise((sentence[0], *sentence))
        )


def _has(text: str, said: str) -> bool:
    if _ANY not in said:
        return said in text
    return bool(re.search(".+".join(map(re.escape, said.split(_ANY))), text))
