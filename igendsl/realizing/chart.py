"""Bottom-up chart generation on a Rete network, interleaved with the ranker.

Varges 2003, 6.4 and 3.2.1. The engine's working memory is the chart. A firing makes an edge, which
is checked for redundancy, rated, and put on an agenda outside the engine. An edge that leaves the
agenda enters the chart, unless its expectation has fallen to the threshold or the Viterbi filter
(3.6) has found enough better ones. Sentences are collected in bins by the tags they say (7.4.2).
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any

from igendsl.engine.engine import Engine
from igendsl.engine.rules import Item
from igendsl.language.settings import Settings
from igendsl.language.syntax import ANY, START
from igendsl.realizing.edges import Edge
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.inputs import Shape, together_masks
from igendsl.realizing.productions import ARGUMENTS, BEGIN, NOBODY

if TYPE_CHECKING:
    from igendsl.realizing.ranking import Nearest

Order = Callable[[Edge, int], tuple[Any, ...]]


class Chart:
    """One search. `work` counts edges made; `bounded` says that the limit on it was reached."""

    def __init__(
        self,
        grammar: Grammar,
        shape: Shape,
        ranker: Nearest | None,
        settings: Settings,
        engine: type[Engine],
        wanted: int = 1,
    ) -> None:
        self.bins: dict[int, list[Edge]] = {}
        self.work = 0
        self.bounded = False
        self._shape, self._ranker, self._settings = shape, ranker, settings
        sections = grammar.sections([*(tag.key for tag in shape.tags), ANY])
        usable = (each for section in sections for each in section.productions)
        self._engine = engine(
            grammar.network, (each.rule for each in usable), budget=10_000 + 10 * settings.work
        )
        self._used = frozenset().union(*(section.categories for section in sections))
        self._banned = grammar.banned
        self._together = list(together_masks(grammar.together, shape.tags))
        self._subjects = {number for tag in shape.tags for number in (tag.subject, tag.focus)}
        self._agenda: list[tuple[tuple[Any, ...], int, Edge]] = []
        self._order = _agenda_order(settings.agenda, grammar.depths)
        self._seen: dict[tuple[Any, ...], tuple[int, float, int, tuple[int, ...]]] = {}
        self._classes: dict[tuple[Any, ...], Any] = {}
        self._beam = max(settings.beam, wanted)
        self._wanted = wanted
        self._best: list[float] = []
        self._threshold = -1.0
        self._expects = settings.prune or settings.agenda == "expectation"
        self._expects |= settings.viterbi == "multi"
        # A person's choice outranks any score, so no score can rule an edge out.
        # Nor can it without the bound on term frequency, which is what makes expectations safe.
        self._prunes = (
            settings.prune
            and settings.bound_frequency
            and not any(each.priority > 0 for section in sections for each in section.productions)
        )
        self._allowed = _evidence(ranker) if settings.rule_ranking else None

    def run(self) -> Chart:
        for item in _input_items(self._shape):
            self._fire(item)
        drains = self._settings.agenda == "breadth" and self._settings.viterbi == "single"
        while self._agenda and (drains or not self.bounded):
            edge = heappop(self._agenda)[2]
            if edge.expectation > self._threshold and self._still_in_beam(edge):
                self._fire(_edge_item(edge))
        self.bounded |= bool(self._engine.exhausted)
        return self

    def _fire(self, item: Item) -> None:
        tags = self._shape.tags
        for number, _, rule, parts in self._engine.add(item):
            edge = Edge(rule, parts, tags)
            if number in edge.chain:
                continue
            if edge.children:
                self.work += 1
                self.bounded = self.work > self._settings.work
                if self.bounded and not edge.chain:
                    continue
            if edge.ending not in self._subjects:
                edge.ending = NOBODY
            edge.kind = rule.production.head.name, edge.arguments, edge.ending, edge.mask
            if self._is_new(edge) and self._rate(edge):
                self._file(edge)

    def _is_new(self, edge: Edge) -> bool:
        """The redundancy check (6.4.1.2), which also keeps out what a person has banned."""
        identity = edge.kind, edge.tokens
        standing = edge.rank()
        if identity in self._seen and self._seen[identity] <= standing:
            return False
        self._seen[identity] = standing
        if self._allowed is not None and not self._allowed(edge):
            return False
        return not (self._banned and any(phrase in edge.tokens for phrase in self._banned))

    def _rate(self, edge: Edge) -> bool:
        if self._ranker is None:
            return True
        if self._expects:
            return self._ranker.rate(edge, self._threshold)
        edge.score = self._ranker.score(edge.tokens)
        return True

    def _file(self, edge: Edge) -> None:
        category = edge.kind[0]
        if category == START and edge.mask:
            self._collect(edge)
        if category in self._used and edge.expectation > self._threshold and self._improves(edge):
            heappush(
                self._agenda, (self._order(edge, self.work), len(self._seen) + self.work, edge)
            )

    def _collect(self, sentence: Edge) -> None:
        """Put a sentence in its bin, and raise the threshold to the n-th best (3.2.1.5)."""
        if self._together and any(sentence.mask & tags not in (0, tags) for tags in self._together):
            return
        self.bins.setdefault(sentence.mask, []).append(sentence)
        if not self._prunes or self._ranker is None:
            return
        coverage = sentence.mask.bit_count() / len(self._shape.tags)
        weight = self._settings.completeness
        if coverage == 1:
            insort(self._best, -sentence.score)
        elif self._settings.cover == "sentence" and weight < 1:
            # The cosine that a complete sentence needs to equal this one (7.4.1.1).
            insort(self._best, weight * (1 - coverage) / (1 - weight) - sentence.score)
        if len(self._best) >= self._wanted:
            self._threshold = -self._best[self._wanted - 1]

    def _improves(self, edge: Edge) -> bool:
        """The Viterbi filter: whether an edge is among the best of those that could replace it."""
        mode = self._settings.viterbi
        if mode == "off":
            return True
        if mode == "multi":
            kind = edge.kind, edge.priority
            best = self._classes.get(kind)
            if best is not None and not (better := edge.cosines > best).any():
                return False
            self._classes[kind] = (
                edge.cosines if best is None else best + better * (edge.cosines - best)
            )
            return True
        kept = self._classes.setdefault(edge.kind, [])
        insort(kept, edge, key=Edge.rank)
        return len(kept) <= self._beam or kept.pop() is not edge

    def _still_in_beam(self, edge: Edge) -> bool:
        return self._settings.viterbi != "single" or edge in self._classes[edge.kind]


def _agenda_order(name: str, depths: dict[str, int]) -> Order:
    orders: dict[str, Order] = {
        "expectation": lambda edge, age: (-edge.expectation, -edge.score),
        "cosine": lambda edge, age: (-edge.score,),
        "depth": lambda edge, age: (-age,),
        "breadth": lambda edge, age: (
            edge.mask.bit_count(),
            depths.get(edge.kind[0], 0),
            edge.rank(),
        ),
    }
    return orders[name]


def _input_items(shape: Shape) -> Iterator[Item]:
    yield Item(symbol=BEGIN)
    for entity, symbols in enumerate(shape.entities):
        for symbol in symbols:
            yield Item(symbol=symbol, entity=entity)
    for place, tag in enumerate(shape.tags):
        for symbol in tag.symbols:
            yield Item(
                symbol=symbol,
                value=place,
                mask=1 << place,
                subject=tag.subject,
                focus=tag.focus,
                entity=tag.entity,
            )


def _edge_item(edge: Edge) -> Item:
    """`first` is the edge's first tag, and `next` the first after it that the edge does not say."""
    first = edge.mask & -edge.mask
    item: Item = Item(
        zip(ARGUMENTS, edge.arguments, strict=False),
        symbol=edge.kind[0],
        value=edge,
        mask=edge.mask,
        ending=edge.ending,
        first=first,
        next=(edge.mask + first) & ~edge.mask,
    )
    return item


def _evidence(ranker: Nearest | None) -> Callable[[Edge], bool] | None:
    """Initial ranking of rules (7.6): keep those whose words all stand in chosen instances."""
    if ranker is None:
        return None
    corpus = "\0".join(vector.tokens for vector in ranker.vectors)
    return lambda edge: (
        edge.priority != 0 or all(run in corpus for run in edge.rule.template.split("{}"))
    )
