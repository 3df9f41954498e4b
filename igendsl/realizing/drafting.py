"""From a plan's passages to a finished text: choosing among covers, and accounting for facts."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from heapq import nsmallest

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.pool import Pool
from igendsl.realizing.cover import Cover
from igendsl.realizing.realizer import Passage
from igendsl.realizing.text import Said, Unsaid
from igendsl.realizing.tokens import Sentence

Paragraphs = Sequence[Sequence[Passage]]
Choice = tuple[Cover, ...]
"""One cover for each passage, in the order of the text."""

NO_PRODUCTION = "no production makes a sentence that says it"
NOT_IN_SENTENCE = "the one sentence that `cover = sentence` allows leaves it out"
NOT_MENTIONED = "it is part of a name that no sentence mentions"


def best_choices(paragraphs: Paragraphs, count: int) -> list[Choice]:
    """The `count` ways to choose that lose least against each passage's best cover."""
    choices: list[tuple[tuple[float, ...], Choice]] = [((0.0,) * 4, ())]
    for paragraph in paragraphs:
        for passage in paragraph:
            longer = [
                (tuple(map(sum, zip(total, cover[:4], strict=True))), (*choice, cover))
                for total, choice in choices
                for cover in passage.search.covers
            ]
            choices = nsmallest(count, longer, key=lambda each: each[0])
    return [choice for _, choice in choices]


def varied_choice(paragraphs: Paragraphs, pool: Pool, seed: int) -> Choice:
    """A choice among equally good covers that depends only on the seed and the selected facts."""
    chance = random.Random(f"{seed} {[fact.text for fact in pool.owed()]!r}")
    return tuple(chance.choice(each.equally_good()) for passages in paragraphs for each in passages)


def sentences(paragraphs: Paragraphs, choice: Choice) -> list[list[Sentence]]:
    """Each paragraph's sentences. A paragraph with none is left out."""
    covers = iter(choice)
    spelled = [
        [sentence for passage in passages for sentence in passage.sentences(next(covers))]
        for passages in paragraphs
    ]
    return [paragraph for paragraph in spelled if paragraph]


def unsaid(
    pool: Pool,
    said: Sequence[Said],
    unplanned: Mapping[int, str],
    paragraphs: Paragraphs,
    choice: Choice,
) -> list[Unsaid]:
    """Every selected fact that the text lacks, whichever stage lost it."""
    present = {each.fact.index for each in said}
    lost: list[Fact] = [fact for fact in pool.owed() if fact.index not in present]
    if not lost:
        return []
    reasons = dict(unplanned)
    passages = (passage for paragraph in paragraphs for passage in paragraph)
    for passage, cover in zip(passages, choice, strict=True):
        reason = NO_PRODUCTION if cover.missing else NOT_IN_SENTENCE
        reasons.update((fact.index, reason) for tag in passage.unsaid(cover) for fact in tag.facts)
    return [Unsaid(fact, reasons.get(fact.index, NOT_MENTIONED)) for fact in lost]
