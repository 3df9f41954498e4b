"""A derivation compiled for finishing: all that can be settled before any value is seen."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from igendsl.language.settings import Settings
from igendsl.packs import Pack
from igendsl.realizing.derivation import Derivation
from igendsl.realizing.finishing.joining import settle_joints
from igendsl.realizing.finishing.linking import link
from igendsl.realizing.finishing.punctuation import punctuate
from igendsl.realizing.finishing.roles import assign_roles
from igendsl.realizing.finishing.steps import Anchor, Kind, Mention, Step, Value
from igendsl.realizing.finishing.unfolding import Answer, Question, Unfolding


@dataclass(frozen=True, slots=True)
class SentenceSteps:
    """`closing` is the white space that the rule leaves after the sentence, if it gives any.

    Where there are `questions`, a record's answers pick one of the `variants`.
    """

    steps: Sequence[Step]
    closing: str | None
    questions: Sequence[Question]
    variants: dict[tuple[Answer, ...], SentenceSteps] = field(default_factory=dict)


def compile_script(
    derivation: Derivation, pack: Pack, settings: Settings, answers: Sequence[Answer] = ()
) -> SentenceSteps:
    """The script for these answers to its questions, or for the plainest ones."""
    unfolding = Unfolding(pack, settings, answers)
    unfolding.phrase(derivation)
    steps, closing = punctuate(unfolding.steps, pack)
    steps = _with_possessives(steps)
    visible = [step for step in steps if not isinstance(step, Anchor)]
    assign_roles(visible, pack)
    link(visible, pack)
    settle_joints(visible, pack)
    for step in visible:
        if isinstance(step, Value):
            layout = step.gap, step.exact, step.determined, step.source, step.place
            step.site = _site((*layout, step.filters, step.outer, step.features))
    return SentenceSteps(steps, closing, unfolding.questions)


@lru_cache(maxsize=16384)
def _site(description: Hashable) -> object:
    """One object for equal descriptions, which is quicker to look up than they are."""
    return object()


def _with_possessives(steps: Sequence[Step]) -> list[Step]:
    """`@x "'s"` is `@x's`, so that it too can become a pronoun."""
    kept: list[Step] = []
    for step in steps:
        owner = kept[-1] if kept and step.kind is Kind.POSSESSIVE and not step.exact else None
        if isinstance(owner, Mention):
            owner.ending = step.text
        else:
            kept.append(step)
    return kept
