"""The singular after a count of one, where the texts had too few ones to show it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask
from igendsl.learning.conditions.rounding import constant
from igendsl.learning.conditions.tests import Test
from igendsl.learning.script.parts import Choice, Each, Part, Parts, Value, Word
from igendsl.packs import Pack

_KEEP_THE_COUNT = ("abs", "number", "plain", "spelled")


def with_singulars(parts: Parts, cases: Cases, pack: Pack) -> Parts:
    """The parts, with each plural noun after a small whole number following that number."""

    def inside(side: Parts | None) -> Parts | None:
        return side and with_singulars(side, cases, pack)

    def changed() -> Iterator[Part]:
        for before, part in zip((None, *parts), parts, strict=False):
            if isinstance(before, Value) and (word := _only_word(part, before)):
                agreeing = _agreeing(before, word, cases, pack)
                yield part if agreeing is word else agreeing
            elif isinstance(part, Choice):
                yield replace(part, yes=inside(part.yes), no=inside(part.no))
            elif isinstance(part, Each):
                items = cases.items(part.group)[0]
                yield replace(part, body=with_singulars(part.body, items, pack))
            else:
                yield part

    return tuple(changed())


def _only_word(part: Part, count: Value) -> Word | None:
    """The part, if it is a word; or the word for every count but one, for which none is known."""
    if isinstance(part, Choice) and part.test == Test(count.account.term, "=", (constant(1),)):
        part = part.no[0] if part.yes is None and part.no and len(part.no) == 1 else part
    return part if isinstance(part, Word) else None


def _agreeing(count: Value, word: Word, cases: Cases, pack: Pack) -> Part:
    term, names = count.account.term, {each.name for each in count.account.filters}
    nouns = [
        each.lexeme.lemma
        for each in pack.readings(word.text)
        if each.lexeme.part == "noun" and "plural" in each.features
    ]
    if not nouns or nouns[0] == word.text or not names.issubset(_KEEP_THE_COUNT):
        return word
    sizes = np.abs(cases.numbers(term))
    ones: Mask = sizes == 1
    is_open = (
        (sizes <= tuning.NEAR_ONE).any()
        and not (sizes % 100 == 0)[sizes > 0].all()
        and ones.sum() < tuning.LEAST_RECURRENCE
    )
    if not is_open or (sizes % 1 > 0).any():
        return word
    test = Test(term, "=", (constant(1), *[constant(-1)] * ("abs" in names)))
    return Choice(test, replace(test, negated=True), True, (replace(word, text=nouns[0]),), (word,))
