"""What is known of a writer before any of their sentences is learned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask
from igendsl.learning.script.stretches import (
    Examples,
    chosen,
)
from igendsl.packs import Pack

_STEM = 4


@dataclass(frozen=True, slots=True)
class Writer:
    """What is known of a writer. `recurs` tells their words from typos and stray names.

    `slips` is the share of their texts that may be wrong. If they are seen to know more than the
    formulas do, a choice that nothing predicts may yet have a reason.
    """

    pack: Pack
    recurs: Callable[[str], bool]
    slips: float = 0.0
    knows_more: bool = False

    @property
    def least(self) -> int:
        """The texts that must bear out a new distinction. Two slips may well share some value."""
        return tuning.LEAST_SUBJECTS if self.slips else tuning.LEAST_RECURRENCE

    def is_disputed(self, examples: Examples, labels: Mask) -> bool:
        """Whether many examples with the label and many without differ only by a negation."""
        if min(labels.mean(), 1 - labels.mean()) <= 1 - tuning.NEARLY_ALL:
            return False
        pack, ours, theirs = self.pack, chosen(examples, labels), chosen(examples, ~labels)

        def gist(examples: Examples) -> tuple[bool, list[str]]:
            counts = Counter(tuple(t.shape[1].lower() for t in tokens) for _, tokens in examples)
            words = counts.most_common(1)[0][0]
            plain = [word for word in words if not _is_negator(word, pack)]
            idle = pack.word_class("auxiliaries") | pack.word_class("articles")
            return len(plain) < len(words), [word[:_STEM] for word in plain if word not in idle]

        (negated, words), (others_negated, other_words) = gist(ours), gist(theirs)
        return negated != others_negated and words == other_words


def _is_negator(word: str, pack: Pack) -> bool:
    return word in pack.word_class("negators") or word.endswith(("n't", "n’t"))
