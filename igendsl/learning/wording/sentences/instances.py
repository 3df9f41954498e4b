"""A safe sentence with its values taken out: the instance of Varges 2003, chapter 5."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import log2

from igendsl.learning import tuning
from igendsl.learning.wording.marks import Sentence
from igendsl.learning.wording.sentences.situations import Limits
from igendsl.learning.wording.templates import Template, Use


@dataclass(slots=True)
class Instance:
    """`uses` are the places where it stands, or a sentence that it was made from does.

    `tokens` are those of one of them. `doubt` is in bits.
    `opens` and `follows` tell whether it may be a text's first sentence, and a
    later one. A sentence with grafts has the `pieces` that it is made of.
    """

    template: Template
    tokens: Sentence
    limits: Limits
    doubt: float
    uses: list[Use] = field(default_factory=list)
    opens: bool = False
    follows: bool = False
    pieces: tuple[Instance, ...] = ()
    tags: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        self.tags = frozenset(tag for tag, _ in self.template.sources)

    @property
    def whole_uses(self) -> int:
        return sum(not use.is_reduced for use in self.uses)

    @property
    def cost(self) -> float:
        """In bits: the doubt about its words, less what its recurring vouches for."""
        weight = sum(tuning.REDUCED if use.is_reduced else 1 for use in self.uses)
        bits = self.doubt + tuning.A_LIMIT * len(self.limits) - tuning.A_USE * log2(weight)
        return max(tuning.A_SENTENCE + bits, tuning.A_LIMIT)
