"""Edges of the chart (Varges 2003, 6.4): phrases, and how they were made."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from igendsl.language.diagnostics import fault
from igendsl.realizing.derivation import Derivation
from igendsl.realizing.merit import standing
from igendsl.realizing.rules import Getter, Rule, Values

MAX_FACTLESS_TOKENS = 1_000

Active = tuple[int, int, int, str, int, Rule, Values, Values, tuple["Edge | None", ...], int, int]
"""An edge that may lack some of its children, as the arguments of `Edge`: most are soon dropped.

The last is the tag with which the next use must begin, if they are in order.
"""


class Resolved(NamedTuple):
    """A sentence's derivation, and how to pick its tags and its entities from the input's."""

    derivation: Derivation
    tags: Getter
    entities: Getter


class Edge:
    """A rule with `values` for its variables, and a child for each of its uses.

    An optional part that was left out has None for a child. `mask` has a bit for each tag consumed,
    and `blocked` also for those that may not join them. `tokens` are the words as the ranker sees
    them, and `marks` has a bit for each thing that it charges for repeating. `ending` is the entity
    whose name closes the phrase. A seed may put any of the `rivals` in the edge's place.
    """

    __slots__ = (
        "arguments",
        "blocked",
        "children",
        "ending",
        "marks",
        "mask",
        "merit",
        "resolved",
        "rivals",
        "rule",
        "tokens",
        "values",
    )

    def __init__(
        self,
        merit: int,
        mask: int,
        blocked: int,
        tokens: str,
        marks: int,
        rule: Rule,
        values: Values,
        arguments: Values,
        children: tuple[Edge | None, ...],
        ending: int,
        _following: int = 0,
    ) -> None:
        self.merit = merit
        self.mask = mask
        self.blocked = blocked
        self.tokens = tokens
        self.marks = marks
        self.rule = rule
        self.values = values
        self.arguments = arguments
        self.children = children
        self.ending = ending
        self.rivals: Sequence[Edge] = ()
        self.resolved: Resolved | None = None

    @property
    def score(self) -> float:
        return -standing(self.merit).distance

    def parts(self) -> Iterator[Edge]:
        """This edge and those for the parts of its brackets that it says."""
        yield self
        for use, child in zip(self.rule.uses, self.children, strict=True):
            if use.branches and child is not None:
                yield from child.parts()

    def tags(self) -> list[int]:
        """The places in the input of the tags that the production itself consumes."""
        places = (part.values[at] for part in self.parts() for at in part.rule.spoken)
        return list(dict.fromkeys(places))

    def phrases(self) -> Iterator[tuple[Edge, ...]]:
        """The phrase of each category that the production says, and those of each listing."""
        for use, child in zip(self.rule.uses, self.children, strict=True):
            if child is None:
                continue
            if use.branches:
                yield from child.phrases()
            else:
                yield tuple(filter(None, child.children)) if use.columns else (child,)

    def derivation(self, depth: int = 0) -> Iterator[tuple[int, Edge]]:
        """This edge and the phrases that it was made from, top down, each with its depth."""
        yield depth, self
        for phrases in self.phrases():
            for phrase in phrases:
                yield from phrase.derivation(depth + 1)


def limit_factless(tokens: str, rule: Rule) -> None:
    """Refuse a huge phrase with no tag: nothing else keeps those from doubling at each step."""
    if len(tokens) > MAX_FACTLESS_TOKENS:
        message = f"this production makes more than {MAX_FACTLESS_TOKENS:,} words that say no fact"
        raise fault("too-large", message, rule.production.at, "use fewer categories within it")
