"""The best texts for a shape, by the search that suits the domain's ranker."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, cast

from igendsl.engine.engine import ENGINES
from igendsl.language.program import Instance
from igendsl.language.settings import Settings
from igendsl.language.syntax import ANY, START
from igendsl.realizing.cover import Cover, cover_all, one_phrase, one_sentence
from igendsl.realizing.edges import Edge
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.matches import Matches
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.scoring import Scorer
from igendsl.realizing.shapes import Shape, tag_symbol
from igendsl.realizing.special_cases import Defeat
from igendsl.realizing.stages import Stages
from igendsl.realizing.windows import together_masks

if TYPE_CHECKING:
    from igendsl.realizing.chart_rules import ChartRules
    from igendsl.realizing.expected import Expectations
    from igendsl.realizing.ranking import Instances, Nearest

TEXTS_KEPT = 2
_SYNONYMS_KEPT = 2
_FALLBACK = tag_symbol(ANY)


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The best covers for one shape, best first, and what it took to find them.

    `fallbacks` are the places of the tags that the best one says with `$*`. `defeats` are
    the phrases of a `say` step that make no cover.
    """

    covers: tuple[Cover, ...]
    edges: int
    candidates: int
    comparisons: int
    bounded: bool
    fallbacks: tuple[int, ...] = ()
    defeats: tuple[Defeat, ...] = ()


class Searcher:
    """Varges' chart serves his rankers, if the productions are plain. The rest is staged."""

    def __init__(
        self, grammar: Grammar, examples: Sequence[Instance], settings: Settings, matcher: str
    ) -> None:
        self._grammar, self._settings, self._engine = grammar, settings, ENGINES[matcher]
        self.examples = _indexed(examples, grammar, settings) if examples else None
        self.features: Collection[str] = self.examples.features if self.examples else ()

    def search(self, shape: Shape, wanted: int) -> SearchResult:
        keys = {tag.key for tag in shape.tags}
        if falls_back := any(_FALLBACK in tag.symbols for tag in shape.tags):
            keys.add(ANY)
        repertoire = self._grammar.repertoire(frozenset(keys), shape.category)
        with self._grammar.lock:
            matches = Matches(self._grammar, repertoire, shape, self._engine)
            scorer = self._scorer(shape)
            if scorer.of_text and repertoire.is_plain and not shape.category:
                found = self._on_chart(repertoire, shape, matches, cast("Nearest", scorer), wanted)
            else:
                found = self._staged(repertoire, shape, matches, scorer, wanted)
        if falls_back and found.covers:
            return replace(found, fallbacks=_fallbacks(found.covers[0]))
        return found

    def nearest_examples(self, shape: Shape, tokens: str) -> list[tuple[Instance, float]]:
        """The examples that rank texts of this shape, by their cosines with the tokens."""
        with self._grammar.lock:
            return sorted(self._scorer(shape).nearest(tokens), key=lambda pair: -pair[1])

    def _scorer(self, shape: Shape) -> Scorer:
        return self.examples.scorer(shape) if self.examples else Scorer()

    def _staged(
        self, repertoire: Repertoire, shape: Shape, matches: Matches, scorer: Scorer, wanted: int
    ) -> SearchResult:
        # Where the merits add up and nothing is banned, one edge of each kind is enough.
        is_exact = scorer.of_text is None and not self._grammar.banned
        beam = wanted if is_exact else max(wanted, self._settings.beam)
        found = self._with_beam(repertoire, shape, matches, scorer, wanted, beam)
        best = found.covers[0].sentences if found.covers else ()
        if beam == 1 and any(scorer.stutters(each.tokens) for each in best):
            return self._with_beam(repertoire, shape, matches, scorer, wanted, _SYNONYMS_KEPT)
        return found

    def _with_beam(
        self,
        repertoire: Repertoire,
        shape: Shape,
        matches: Matches,
        scorer: Scorer,
        wanted: int,
        beam: int,
    ) -> SearchResult:
        work = 0
        for lenient in (False, True):
            stages = Stages(self._grammar, repertoire, shape, matches, scorer, beam, lenient)
            phrases = stages.table(shape.category or START).edges
            covers = self._covers(phrases, shape, scorer, wanted)
            work += stages.joiner.work
            if repertoire.is_plain or (covers and not covers[0].missing):
                break
        found = SearchResult(tuple(covers), work, len(phrases), scorer.comparisons, stages.bounded)
        if shape.category and covers and len(phrases) + len(stages.defeats) > 1:
            shorter = _shorter(_about(phrases, shape), covers[0].sentences[0])
            return replace(found, defeats=(*stages.defeats, *shorter))
        return found

    @cached_property
    def _chart_rules(self) -> ChartRules:
        from igendsl.realizing.chart_rules import ChartRules

        return ChartRules(self._grammar)

    def _on_chart(
        self, repertoire: Repertoire, shape: Shape, matches: Matches, ranker: Nearest, wanted: int
    ) -> SearchResult:
        """At the bound on work, a breadth-first search with a Viterbi filter adds its sentences."""
        from igendsl.realizing.chart import Chart

        given = self._chart_rules, repertoire, shape, matches, ranker
        charts = [Chart(*given, self._settings, self._engine, wanted).run()]
        simple = replace(self._settings, agenda="breadth", viterbi="single", prune=False)
        if charts[0].bounded and self._settings != simple:
            charts.append(Chart(*given, simple, self._engine, wanted).run())
        sentences = [edge for chart in charts for edge in chart.sentences]
        covers = self._covers(sentences, shape, ranker, wanted)
        work = sum(chart.work for chart in charts)
        return SearchResult(
            tuple(covers), work, len(sentences), ranker.comparisons, charts[0].bounded
        )

    def _covers(
        self, phrases: Sequence[Edge], shape: Shape, scorer: Scorer, wanted: int
    ) -> list[Cover]:
        if shape.category:
            return one_phrase(_about(phrases, shape), shape.size, wanted)
        sentences = [edge for edge in phrases if edge.mask]
        for tags in together_masks(self._grammar.together, shape.tags[: shape.size]):
            sentences = [edge for edge in sentences if edge.mask & tags in (0, tags)]
        if self._settings.cover == "sentence":
            return one_sentence(sentences, shape.size, self._settings.completeness, wanted)
        beam = wanted if scorer.of_text is None else max(wanted, TEXTS_KEPT)
        return cover_all(sentences, shape, scorer, beam)[:wanted]


def _indexed(
    examples: Sequence[Instance], grammar: Grammar, settings: Settings
) -> Expectations | Instances:
    """The examples as the domain's ranker needs them. numpy is imported only now."""
    if settings.ranker == "expected":
        from igendsl.realizing.expected import Expectations

        return Expectations(examples, grammar.vocabulary, settings.chooser == "chains")
    from igendsl.realizing.ranking import Instances

    return Instances(examples, grammar, settings)


def _about(phrases: Sequence[Edge], shape: Shape) -> list[Edge]:
    return [edge for edge in phrases if edge.arguments[: len(shape.given)] == shape.given]


def _shorter(phrases: Sequence[Edge], best: Edge) -> list[Defeat]:
    """The fullest phrase of each other production, where it says fewer tags than the best."""
    fullest = {e.rule: e for e in sorted(phrases, key=lambda edge: edge.mask.bit_count())}
    most = best.mask.bit_count()
    return [Defeat(edge) for edge in fullest.values() if edge.mask.bit_count() < most]


def _fallbacks(cover: Cover) -> tuple[int, ...]:
    edges = (edge for sentence in cover.sentences for _, edge in sentence.derivation())
    return tuple(
        part.values[place]
        for edge in edges
        for part in edge.parts()
        for place, ((name, _), _) in enumerate(part.rule.pattern.tags)
        if name == ANY
    )
