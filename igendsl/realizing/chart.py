"""Bottom-up chart generation on a Rete network, interleaved with one of Varges' rankers.

Varges 2003, 6.4 and 3.2.1. The engine's working memory is the chart. A firing makes an edge, which
is checked for redundancy, rated, and put on an agenda outside the engine. An edge that leaves the
agenda enters the chart, unless its expectation has fallen to the threshold or the Viterbi filter
(3.6) has found enough better ones.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any

from igendsl.engine.engine import Engine
from igendsl.engine.rules import Element
from igendsl.language.settings import Settings
from igendsl.language.syntax import START
from igendsl.realizing.chart_rules import ARGUMENTS, ChartRules
from igendsl.realizing.edges import Edge, limit_factless
from igendsl.realizing.matches import Matches
from igendsl.realizing.merit import PRIORITY, in_units, of_score
from igendsl.realizing.patterns import input_items
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.rules import Rule, Values
from igendsl.realizing.scoring import Scorer
from igendsl.realizing.shapes import Shape
from igendsl.realizing.windows import together_masks

if TYPE_CHECKING:
    from igendsl.realizing.ranking import Nearest


class Rated:
    """An edge with the ranker's view of it. `relevant` is the table of expectations by instance.

    `plain` is its merit without any score, and `chain` has the rules used since it last gained a
    tag. Edges of one `kind` can take each other's place.
    """

    __slots__ = (
        "chain",
        "cosines",
        "edge",
        "expectation",
        "kind",
        "parts",
        "plain",
        "relevant",
        "score",
    )

    def __init__(self, edge: Edge, parts: tuple[Rated, ...]) -> None:
        self.edge, self.parts, self.plain = edge, parts, edge.merit
        self.kind = edge.rule.production.head.name, edge.arguments, edge.ending, edge.mask
        self.chain: tuple[Rule, ...] = ()
        for part in parts:
            if part.edge.mask == edge.mask:
                self.chain += (*part.chain, part.edge.rule)
        self.score, self.expectation = 0.0, 1.0
        self.relevant: Any = None
        self.cosines: Any = None

    def rank(self) -> int:
        return -self.edge.merit


AgendaOrder = Callable[[Rated, int], tuple[Any, ...]]


class Chart:
    """One search. `work` counts edges made; `bounded` says that the limit on it was reached."""

    def __init__(
        self,
        rules: ChartRules,
        repertoire: Repertoire,
        shape: Shape,
        matches: Matches,
        ranker: Nearest,
        settings: Settings,
        engine: type[Engine],
        wanted: int = 1,
    ) -> None:
        self.sentences: list[Edge] = []
        self.work = 0
        self.bounded = False
        self._shape, self._matches, self._ranker, self._settings = shape, matches, ranker, settings
        usable = [r for each in repertoire.families for r in each.rules if r.match in matches.rows]
        self._usable = set(usable)
        self._engine = engine(rules.network, rules.load(usable), 10_000 + 10 * settings.work)
        self._used = frozenset().union(*(family.singly for family in repertoire.families))
        self._banned = rules.grammar.banned
        self._together = list(together_masks(rules.grammar.together, shape.tags[: shape.size]))
        self._unscored = Scorer()
        self._agenda: list[tuple[tuple[Any, ...], int, Rated]] = []
        self._order = _agenda_order(settings.agenda, rules.depths)
        self._seen: dict[tuple[Any, ...], int] = {}
        self._classes: dict[tuple[Any, ...], Any] = {}
        self._beam = max(settings.beam, wanted)
        self._wanted = wanted
        self._best: list[float] = []
        self._threshold = -1.0
        self._expects = settings.prune or settings.agenda == "expectation"
        self._expects |= settings.viterbi == "multi"
        # A person's choice or a special case outranks any score, so no score can rule an edge out.
        # Nor can it without the bound on term frequency, which is what makes expectations safe.
        outranks = any(r.priority > 0 or not self._usable.isdisjoint(r.specials) for r in usable)
        self._prunes = settings.prune and settings.bound_frequency and not outranks
        self._allowed = _evidence(ranker) if settings.rule_ranking else None

    def run(self) -> Chart:
        for item in input_items(self._shape):
            self._fire(item)
        drains = self._settings.agenda == "breadth" and self._settings.viterbi == "single"
        while self._agenda and (drains or not self.bounded):
            rated = heappop(self._agenda)[2]
            if rated.expectation > self._threshold and self._still_in_beam(rated):
                self._fire(_edge_item(rated))
        self.bounded |= bool(self._engine.exhausted)
        return self

    def _fire(self, item: Element) -> None:
        for _, _, rule, bound in self._engine.add(item):
            rated = self._made(rule, bound) if rule in self._usable else None
            if rated is None or rule in rated.chain:
                continue
            if rated.parts:
                self.work += 1
                self.bounded = self.work > self._settings.work
                if self.bounded and not rated.chain:
                    continue
            if self._is_new(rated) and self._rate(rated):
                self._file(rated)

    def _made(self, rule: Rule, bound: Values) -> Rated | None:
        """The edge for a firing, which has the values of the variables and then the parts."""
        values, parts = bound[: len(rule.variables)], bound[len(rule.variables) :]
        start = self._matches.start(rule, values, self._unscored)
        if start is None:
            return None
        edge = Edge(*start)
        edge.values = values
        for part, piece in zip(parts, rule.words(values, self._shape.tags)[1:], strict=True):
            child = part.edge
            if child.mask & edge.blocked:
                return None
            is_early = 0 < child.mask < edge.mask & -edge.mask
            edge.merit += part.plain + self._unscored.disorder * is_early
            edge.mask |= child.mask
            edge.blocked |= child.blocked
            edge.tokens += child.tokens + piece
            edge.children += (child,)
        if not edge.mask:
            limit_factless(edge.tokens, rule)
        if parts and rule.uses[-1].closes:
            edge.ending = parts[-1].edge.ending
        if rule.specials:
            edge.merit -= self._matches.demerit(rule, values)
        return Rated(edge, parts)

    def _is_new(self, rated: Rated) -> bool:
        """The redundancy check (6.4.1.2), which also keeps out what a person has banned."""
        edge = rated.edge
        identity = rated.kind, edge.tokens
        if identity in self._seen and self._seen[identity] >= edge.merit:
            return False
        self._seen[identity] = edge.merit
        if self._allowed is not None and not self._allowed(edge):
            return False
        return not (self._banned and any(phrase in edge.tokens for phrase in self._banned))

    def _rate(self, rated: Rated) -> bool:
        """Give the edge its score and expectation; False if its parts already rule it out.

        An instance that is no longer relevant to a part is not to the whole (3.2.1.2, step 1).
        """
        ranker, edge = self._ranker, rated.edge
        if self._expects:
            tables = [part.relevant for part in rated.parts] if self._threshold > 0 else []
            if len(tables) > 1 and ranker.at_most(tables) <= self._threshold:
                return False
            rated.cosines, rated.relevant = ranker.compare(edge.tokens)
            rated.score, rated.expectation = map(ranker.overall, (rated.cosines, rated.relevant))
        else:
            rated.score = ranker.score(edge.tokens)
        edge.merit += of_score(rated.score)
        return True

    def _file(self, rated: Rated) -> None:
        category = rated.kind[0]
        if category == START and rated.edge.mask:
            self._collect(rated)
        if category in self._used and rated.expectation > self._threshold and self._improves(rated):
            age = len(self._seen) + self.work
            heappush(self._agenda, (self._order(rated, self.work), age, rated))

    def _collect(self, sentence: Rated) -> None:
        """Keep a sentence, and raise the threshold to the n-th best (3.2.1.5)."""
        mask = sentence.edge.mask
        if self._together and any(mask & tags not in (0, tags) for tags in self._together):
            return
        self.sentences.append(sentence.edge)
        if not self._prunes:
            return
        coverage = mask.bit_count() / self._shape.size
        weight = self._settings.completeness
        if coverage == 1:
            insort(self._best, -sentence.score)
        elif self._settings.cover == "sentence" and weight < 1:
            # The cosine that a complete sentence needs to equal this one (7.4.1.1).
            insort(self._best, weight * (1 - coverage) / (1 - weight) - sentence.score)
        if len(self._best) >= self._wanted:
            self._threshold = -self._best[self._wanted - 1]

    def _improves(self, rated: Rated) -> bool:
        """The Viterbi filter: whether an edge is among the best of those that could replace it."""
        mode = self._settings.viterbi
        if mode == "off":
            return True
        if mode == "multi":
            kind = rated.kind, in_units(rated.plain, PRIORITY)
            best = self._classes.get(kind)
            if best is not None and not (better := rated.cosines > best).any():
                return False
            self._classes[kind] = (
                rated.cosines if best is None else best + better * (rated.cosines - best)
            )
            return True
        kept = self._classes.setdefault(rated.kind, [])
        insort(kept, rated, key=Rated.rank)
        return len(kept) <= self._beam or kept.pop() is not rated

    def _still_in_beam(self, rated: Rated) -> bool:
        return self._settings.viterbi != "single" or rated in self._classes[rated.kind]


def _agenda_order(name: str, depths: dict[str, int]) -> AgendaOrder:
    orders: dict[str, AgendaOrder] = {
        "expectation": lambda rated, age: (-rated.expectation, -rated.score),
        "cosine": lambda rated, age: (-rated.score,),
        "depth": lambda rated, age: (-age,),
        "breadth": lambda rated, age: (
            rated.edge.mask.bit_count(),
            depths.get(rated.kind[0], 0),
            rated.rank(),
        ),
    }
    return orders[name]


def _edge_item(rated: Rated) -> Element:
    """`first` is the edge's first tag, and `next` the first after it that the edge does not say."""
    edge = rated.edge
    first = edge.mask & -edge.mask
    item: Element = Element(
        zip(ARGUMENTS, edge.arguments, strict=False),
        symbol=rated.kind[0],
        value=rated,
        mask=edge.mask,
        ending=edge.ending,
        first=first,
        next=(edge.mask + first) & ~edge.mask,
    )
    return item


def _evidence(ranker: Nearest) -> Callable[[Edge], bool]:
    """Initial ranking of rules (7.6): keep those whose words all stand in chosen instances."""
    corpus = "\0".join(vector.tokens for vector in ranker.vectors)
    return lambda edge: edge.rule.priority != 0 or all(run in corpus for run in edge.rule.pieces)
