"""What the staged search asks of a ranker."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from igendsl.language.program import Instance
from igendsl.realizing.edges import Edge
from igendsl.realizing.merit import COST, OUT_OF_ORDER_COST
from igendsl.realizing.rules import Rule, Synonyms

JOINT = "\1"
"""Stands between the end of one phrase and the start of the next."""

ENTITY_MARKS = 32
"""The low bits of an edge's marks stand for the entities that it names."""


class Scorer:
    """Merits that add up as phrases are joined. This one, for a domain with no examples, has none.

    `inside` is by tokens. `joints` is by the last `reach` tokens of one phrase, `JOINT`, and the
    first `reach` of the next; a text follows `opening`. `marks` gives the bits of some tokens, and
    `repeats` is by the bits that two phrases share, as `recurs` is for two sentences. A ranker
    whose score does not add up gives `of_phrase` and `of_text` instead. `pronouns` marks the
    entities that need not be named again unless one of the `asides` follows, and `afterthought` is
    for a sentence that adds one tag about such a subject. `buried` is for a clause that does not
    open with its entity, though the text says more of that.
    """

    reach = 1
    opening = ""
    pronouns = 0
    asides: tuple[str, ...] = ()
    afterthought = buried = 0
    comparisons = 0
    disorder = -OUT_OF_ORDER_COST * COST
    of_phrase: Callable[[str], float] | None = None
    of_text: Callable[[Sequence[Edge]], float] | None = None

    def __init__(self) -> None:
        nothing: defaultdict[object, int] = defaultdict(int)
        self.inside: Mapping[Any, int] = nothing
        self.joints: Mapping[Any, int] = nothing
        self.marks: Mapping[Any, int] = nothing
        self.repeats: Mapping[Any, int] = nothing
        self.recurs: Mapping[Any, int] = nothing

    def lasting(self) -> int:
        """The marks that count from one sentence to the next."""
        return -1

    def stutters(self, tokens: str) -> bool:
        """Whether a sentence repeats a word, which a wider search might avoid."""
        return False

    def best_of_each(self, sets: Sequence[Synonyms]) -> list[Rule]:
        """The rules, less any that the ranker knows to be worse than a synonym."""
        return [rule for each in sets for rule in each.rules]

    def nearest(self, tokens: str) -> list[tuple[Instance, float]]:
        """The examples that rank this input's texts, each with its cosine with the tokens."""
        return []
