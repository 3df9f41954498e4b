"""Choosing one cover for each passage of a text: the best few ways, or the way a seed picks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from heapq import nsmallest
from random import Random

from igendsl.knowledge.pool import Pool
from igendsl.planning.messages import Message
from igendsl.realizing.cover import Cover
from igendsl.realizing.derivation import Sentence
from igendsl.realizing.realizer import Passage

VARIANTS = 6
"""How many texts of each passage a seed chooses among, and `trace` reports."""

CoverChoice = tuple[Cover, ...]
"""One cover for each passage, in the order of the text."""


def choices(
    passages: Sequence[Passage], pool: Pool, count: int, seed: int | None
) -> list[CoverChoice]:
    """Up to `count` ways to choose. The first is the seed's, or with no seed the best."""
    best = _best(passages, count)
    if seed is None:
        return best
    chance = Random(f"{seed} {[fact.text for fact in pool.owed()]!r}")
    varied = tuple(each.varied(chance) for each in passages)
    return [varied, *(choice for choice in best if choice != varied)][:count]


def of_one_content(passage: Passage, offer: Message, seed: int | None) -> Passage:
    """A `say` passage with only the covers that say the same tags as the best, or the seed's.

    The plan goes on from those tags, so no later choice may change them.
    """
    covers = passage.search.covers
    if len(covers) == 1:
        return passage
    leader = covers[0]
    if seed is not None:
        values = [fact.text for tag in offer.tags for fact in tag.facts]
        leader = Random(f"{seed} {values!r}").choice(passage.equally_good())
    alike = tuple(cover for cover in covers if cover.unsaid == leader.unsaid)
    return replace(passage, search=replace(passage.search, covers=alike))


def sentences(paragraphs: Sequence[Sequence[Passage]], choice: CoverChoice) -> list[list[Sentence]]:
    """Each paragraph's sentences. A paragraph with none is left out."""
    covers, found = iter(choice), []
    for passages in paragraphs:
        spelled: list[Sentence] = []
        for passage in passages:
            spelled += passage.derivations(next(covers))
        if spelled:
            found.append(spelled)
    return found


def _best(passages: Sequence[Passage], count: int) -> list[CoverChoice]:
    """The `count` ways to choose that lose least against each passage's best cover."""
    if count == 1:
        return [tuple([each.search.covers[0] for each in passages])]
    found: list[tuple[tuple[float, ...], CoverChoice]] = [((0.0,) * 4, ())]
    for passage in passages:
        longer = [
            (tuple(map(sum, zip(total, cover[:4], strict=True))), (*choice, cover))
            for total, choice in found
            for cover in passage.search.covers
        ]
        found = nsmallest(count, longer, key=lambda each: each[0])
    return [choice for _, choice in found]
