"""The staged search: each category is finished before those that are made from it.

The Rete engine matches every rule's tags and guards. Then each rule takes its uses from left to
right, and of the edges that can take each other's place only the best go on: Varges' Viterbi filter
(2003, 3.6) with no agenda. A category is made only when a rule asks for it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import starmap

from igendsl.realizing.edges import Active, Edge
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.joining import Cells, Joiner
from igendsl.realizing.listings import Listings
from igendsl.realizing.matches import Matches
from igendsl.realizing.merit import of_score, standing
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.rules import CategoryUse, Rule
from igendsl.realizing.scoring import Scorer
from igendsl.realizing.shapes import Shape
from igendsl.realizing.special_cases import Defeat, outranked
from igendsl.realizing.tables import CROWD, EdgeTable, best_of_each_kind, narrowed, thinned


class Stages:
    """One search, which keeps `beam` edges of each kind. `bounded`: it had to thin a crowd.

    An optional part is said whenever it can be, and a listing has all that it can have. A `lenient`
    search may leave them shorter, for when another sentence needs their tags. `defeats` has
    the phrases that a `say` step passes over for a special case.
    """

    def __init__(
        self,
        grammar: Grammar,
        repertoire: Repertoire,
        shape: Shape,
        matches: Matches,
        scorer: Scorer,
        beam: int,
        lenient: bool = False,
    ) -> None:
        self.bounded = matches.bounded
        self.joiner = Joiner(shape.tags, scorer, grammar.banned, beam > 1, lenient)
        self._grammar, self._repertoire, self._tags = grammar, repertoire, shape.tags
        self._matches, self._scorer, self._beam, self._lenient = matches, scorer, beam, lenient
        self._tables: dict[str, EdgeTable] = {}
        self._said = shape.category
        self.defeats: list[Defeat] = []

    def table(self, category: str) -> EdgeTable:
        """The phrases of a category."""
        if category not in self._tables:
            if category in self._repertoire.cycles:
                self._close(self._repertoire.cycles[category])
            else:
                rules = self._rules(category)
                if self._said and len(rules) > 1 and any(rule.narrowing for rule in rules):
                    edges = self._narrowest(category, rules)
                else:
                    edges = starmap(Edge, self._apply(rules).values())
                self._tables[category] = self._finished(edges)
        return self._tables[category]

    def _narrowest(self, category: str, rules: Iterable[Rule]) -> Iterable[Edge]:
        """The best phrases to which no special case applies."""
        made = {Edge(*e): kind for rule in rules for kind, e in self._apply((rule,)).items()}
        is_listed = any(category in each.lists for each in self._repertoire.families)
        defeats = outranked(list(made), category == self._said, is_listed)
        self.defeats += defeats
        losers = {each.loser for each in defeats}
        best: dict[object, Edge] = {}
        for edge, kind in made.items():
            if edge not in losers and (kind not in best or edge.merit > best[kind].merit):
                best[kind] = edge
        return best.values()

    def _rules(self, category: str) -> list[Rule]:
        """The rules whose patterns matched; of synonyms only the best, if one is enough."""
        rows = self._matches.rows
        matched = [s for s in self._repertoire.synonyms.get(category, ()) if s.match in rows]
        if self._beam == 1:
            return self._scorer.best_of_each(matched)
        return [rule for each in matched for rule in each.rules]

    def _close(self, cycle: Sequence[str]) -> None:
        """Make the categories that are made from each other, until no edge is new.

        After the first round only the rules that use the cycle can give more. Where they use it
        once, they need only the edges of the round before.
        """
        rules = {category: self._rules(category) for category in cycle}
        known: dict[str, dict[object, Edge]] = {category: {} for category in cycle}
        self._tables |= {category: EdgeTable([]) for category in cycle}
        uses = {rule: _uses_of(cycle, rule) for each in rules.values() for rule in each}
        is_linear = all(len(found) < 2 for found in uses.values()) and self._repertoire.is_plain
        is_growing = True
        while is_growing:
            made = {category: self._apply(each) for category, each in rules.items()}
            is_growing = False
            for category, cells in made.items():
                old, edges = known[category], zip(cells, starmap(Edge, cells.values()), strict=True)
                new = {
                    kind: edge
                    for kind, edge in edges
                    if (kind not in old or edge.merit > old[kind].merit) and not _loops(edge)
                }
                old |= new
                table = self._finished(old.values())
                fresh = [edge for edge in new.values() if self._beam == 1 or edge in table.edges]
                self._tables[category] = EdgeTable(fresh) if is_linear else table
                rules[category] = [rule for rule in rules[category] if uses[rule]]
                is_growing |= bool(fresh)
        self._tables |= {name: self._finished(edges.values()) for name, edges in known.items()}

    def _finished(self, edges: Iterable[Edge]) -> EdgeTable:
        if self._beam == 1:
            return EdgeTable(list(edges))
        return EdgeTable(best_of_each_kind(edges, self._beam, type(self._scorer) is Scorer))

    def _apply(self, rules: Iterable[Rule]) -> Cells:
        """The best phrases that the rules make."""
        matches, scorer, tables = self._matches, self._scorer, self._tables
        rows = matches.rows
        cells: Cells = {}
        for rule in rules:
            for name in rule.needs:
                if not (tables.get(name) or self.table(name)).edges:
                    break
            else:
                edges = [e for row in rows[rule.match] if (e := matches.start(rule, row, scorer))]
                self._file(rule, self._through(rule, edges, cells), cells)
        return cells

    def _through(self, rule: Rule, edges: list[Active], finished: Cells) -> list[Active]:
        """Take the edges through the rule's uses. Return those that are not yet in `finished`."""
        for place, use in enumerate(rule.uses):
            if not edges:
                break
            is_last = use is rule.uses[-1]
            table = self._tables.get(use.category) if use.columns is None else None
            source = table or self._source(rule, use)
            if (
                is_last
                and (use.in_order or len(rule.uses) == 1)
                and not (use.optional or rule.specials or self._scorer.of_phrase)
            ):
                self.joiner.join(rule, place, edges, source, finished)
                return []
            cells: Cells = {}
            self.joiner.join(rule, place, edges, source, cells)
            edges = list(cells.values())
            if self._beam > 1 and not is_last:
                edges = narrowed(edges, self._beam)
            if len(edges) > CROWD:
                count, edges = len(edges), thinned(edges, self._beam + self._lenient)
                self.bounded |= len(edges) < count
        return edges

    def _file(self, rule: Rule, edges: Iterable[Active], cells: Cells) -> None:
        of_phrase, banned = self._scorer.of_phrase, self._grammar.banned
        for edge in edges:
            merit, mask, _, tokens, _, _, values, arguments, _, ending, _ = edge
            if rule.specials:
                merit -= self._matches.demerit(rule, values)
            if of_phrase is not None:
                merit += of_score(of_phrase(tokens) + standing(merit).distance)
            kind = arguments, mask, ending, tokens if self._beam > 1 else mask.bit_length()
            is_better = kind not in cells or merit > cells[kind][0]
            if is_better and not (banned and any(map(tokens.__contains__, banned))):
                cells[kind] = edge if merit is edge[0] else (merit, *edge[1:])

    def _source(self, rule: Rule, use: CategoryUse) -> EdgeTable | Listings:
        if use.branches:
            return self._bracket(use)
        table = self.table(use.category)
        if use.columns is None:
            return table
        comma = self._grammar.vocabulary.words(",")
        return Listings(rule, use, table.edges, self._tags, self._scorer, comma, self._lenient)

    def _bracket(self, use: CategoryUse) -> EdgeTable:
        """The best edges of each branch. Those that say the same tags are rivals."""
        edges: list[Edge] = []
        for branch in use.branches:
            if branch.match in self._matches.rows and (cells := self._apply((branch,))):
                edges += self._finished(starmap(Edge, cells.values())).edges
        if len(use.branches) > 1:
            rivals: dict[int, list[Edge]] = {}
            for edge in edges:
                edge.rivals = alike = rivals.setdefault(edge.mask, [])
                alike.append(edge)
        return EdgeTable(edges)


def _uses_of(cycle: Sequence[str], rule: Rule) -> list[CategoryUse]:
    return [use for part in rule.with_branches() for use in part.uses if use.category in cycle]


def _loops(edge: Edge) -> bool:
    """Whether the edge's rule was used before, since the phrase last gained a tag."""
    below = [edge]
    for each in below:
        if any(child and child.mask == edge.mask for child in each.children):
            alike = [one for some in each.phrases() for one in some if one.mask == edge.mask]
            if any(phrase.rule is edge.rule for phrase in alike):
                return True
            below += alike
    return False
