"""`learn` tries its own work: texts for pairs that it did not see, beside the writers' own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Indel

from igendsl.domain import Domain
from igendsl.language.diagnostics import IgenError, Position
from igendsl.learning import tuning
from igendsl.learning.corpus import Source
from igendsl.text.tokens import token_texts, tokenize


class Difference(NamedTuple):
    """Our text, the writer's nearest to it, and the share of their words that the two share."""

    at: Position | None
    ours: str
    theirs: str
    likeness: float


@dataclass(frozen=True, slots=True)
class Trial:
    """Of the held-out `pairs`, how many came out word for word, and how many lacked a fact.

    `differences` has the others, the worst first.
    """

    pairs: int
    reproduced: int
    incomplete: int
    differences: Sequence[Difference]

    @property
    def likeness(self) -> float:
        return (self.reproduced + sum(each.likeness for each in self.differences)) / self.pairs


def held_out(sources: Sequence[Source]) -> tuple[list[Source], list[Source]]:
    """The pairs to learn from and those to try, each chosen by its own content."""
    texts = sum(len(each.texts) for each in sources)
    parts = tuning.HELD_OUT_OF_FEW if texts <= tuning.FEW_TEXTS else tuning.HELD_OUT_OF_MANY
    tried = [each for each in sources if each.digest[-1] % parts == 0]
    rest = [each for each in sources if each.digest[-1] % parts]
    return (rest, tried) if len(rest) >= tuning.LEAST_TO_TRY else (list(sources), [])


def numbers_given(domain: Domain, sources: Iterable[Source]) -> float:
    """The share of the numbers in the writers' texts that the domain's own texts have."""
    given = total = 0
    for source in sources:
        theirs = _numbers(source.texts[0]) if source.texts else set()
        total += len(theirs)
        with suppress(IgenError):
            given += len(theirs & _numbers(domain.generate(source.data).text)) if theirs else 0
    return given / total if total else 1.0


def _numbers(text: str) -> set[str]:
    return {each.text for each in tokenize(text) if each.kind == "number"}


def run_trial(domain: Domain, sources: Iterable[Source]) -> Trial:
    """Generate for each pair, and compare."""
    pairs, incomplete, differences = 0, 0, []
    for pairs, source in enumerate(sources, 1):  # noqa: B007
        try:
            text = domain.generate(source.data)
            ours, is_whole = text.text, not text.unsaid
        except IgenError:
            ours, is_whole = "", False
        incomplete += not is_whole
        if ours not in map(str.strip, source.texts):
            words = token_texts(ours.lower())
            likeness, theirs = max(
                (Indel.normalized_similarity(words, token_texts(each.lower())), each)
                for each in source.texts
            )
            differences.append(Difference(source.at, ours, theirs, likeness))
    differences.sort(key=lambda each: each.likeness)
    return Trial(pairs, pairs - len(differences), incomplete, differences)
