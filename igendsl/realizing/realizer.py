"""Realisation: from the groups of a plan to sentences of tokens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from igendsl.engine.engine import ENGINES
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.pool import Pool
from igendsl.language.program import Instance, Program
from igendsl.planning.messages import Group, Message, Tag
from igendsl.realizing.chart import Chart
from igendsl.realizing.cover import Cover, cover_all, one_sentence
from igendsl.realizing.edges import spell
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.inputs import Input, Shape, read_input, windows
from igendsl.realizing.tokens import Sentence

if TYPE_CHECKING:
    from igendsl.realizing.instances import InstanceBase
    from igendsl.realizing.ranking import Nearest

CACHED_SHAPES = 4096
TEXTS_KEPT = 2
EQUALLY_GOOD = 0.02
"""Texts whose scores differ by less than this share of the best are equally good."""


@dataclass(frozen=True, slots=True)
class Search:
    """The best covers for one shape, best first, and what it took to find them."""

    covers: tuple[Cover, ...]
    edges: int
    candidates: int
    comparisons: int
    bounded: bool


@dataclass(frozen=True, slots=True)
class Passage:
    """A few tags that were realised together."""

    input: Input
    search: Search

    def sentences(self, cover: Cover) -> list[Sentence]:
        return [spell(edge, self.input) for edge in cover.sentences]

    def unsaid(self, cover: Cover) -> list[Tag]:
        return [tag for place, tag in enumerate(self.input.tags) if cover.unsaid >> place & 1]

    def equally_good(self) -> list[Cover]:
        """The best cover and its equals: by score if there are examples, else by cost."""
        best = self.search.covers[0]
        return [
            cover
            for cover in self.search.covers
            if cover[:2] == best[:2]
            and best.score - cover.score <= EQUALLY_GOOD * abs(best.score)
            and (best.score != 0 or cover.cost == best.cost)
        ]


class Realizer:
    def __init__(self, program: Program, conditions: Conditions, matcher: str = "indexed") -> None:
        self.settings = conditions.settings
        self.grammar = Grammar(program, conditions)
        self.instances: InstanceBase | None = None
        if program.examples:
            from igendsl.realizing import instances

            self.instances = instances.InstanceBase(
                program.examples, self.grammar.vocabulary, self.settings
            )
        self._engine = ENGINES[matcher]
        self._simple = replace(self.settings, agenda="breadth", viterbi="single", prune=False)
        self.search = lru_cache(CACHED_SHAPES)(self._search)

    def passages(self, group: Group, pool: Pool, wanted: int = 1) -> Iterator[Passage]:
        """A group as passages, each with its `wanted` best covers."""
        for messages in windows(
            group, self.settings.window, self.settings.lists, self.grammar.together
        ):
            passage = self._passage(messages, pool, wanted)
            best = passage.search.covers[0]
            if best.missing:
                passage = self._passage(messages, pool, wanted, best.unsaid)
            yield passage

    def nearest_examples(
        self, passage: Passage, cover: Cover, count: int = 3
    ) -> list[tuple[Instance, float]]:
        """The examples most like the cover's words, with their cosines."""
        ranker = self._ranker(passage.input.shape)
        if ranker is None:
            return []
        cosines = ranker.compare("".join(edge.tokens for edge in cover.sentences))[0].tolist()
        best = sorted(zip(ranker.numbers, cosines, strict=True), key=lambda pair: -pair[1])
        return [(ranker.base.examples[number], cosine) for number, cosine in best[:count]]

    def _passage(
        self, messages: Sequence[Message], pool: Pool, wanted: int, stranded: int = 0
    ) -> Passage:
        features = self.instances.features if self.instances else ()
        given = read_input(messages, pool, self.grammar, features, stranded)
        return Passage(given, self.search(given.shape, wanted))

    def _ranker(self, shape: Shape) -> Nearest | None:
        if self.instances is None:
            return None
        from igendsl.realizing.ranking import RANKERS

        tags = [tag.key for tag in shape.tags]
        votes = self.instances.nearest([*tags, *(tag.value_feature for tag in shape.tags)])
        return RANKERS[self.settings.ranker](self.instances, votes, shape)

    def _search(self, shape: Shape, wanted: int) -> Search:
        ranker = self._ranker(shape)
        # With no examples nothing is expected, and the Viterbi search is exact.
        settings = self.settings if ranker else self._simple
        chart = Chart(self.grammar, shape, ranker, settings, self._engine, wanted).run()
        bins, edges = chart.bins, chart.work
        if chart.bounded and settings != self._simple:
            simpler = Chart(self.grammar, shape, ranker, self._simple, self._engine, wanted).run()
            edges += simpler.work
            for mask, sentences in simpler.bins.items():
                bins.setdefault(mask, []).extend(sentences)
        size = len(shape.tags)
        if settings.cover == "sentence":
            covers = one_sentence(bins, size, settings.completeness, wanted)
        else:
            score = ranker.score_text if ranker else None
            covers = cover_all(bins, size, score, max(wanted, TEXTS_KEPT))[:wanted]
        candidates = sum(map(len, bins.values()))
        comparisons = ranker.comparisons if ranker else 0
        return Search(tuple(covers), edges, candidates, comparisons, chart.bounded)
