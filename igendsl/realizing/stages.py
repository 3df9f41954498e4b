"""The staged search: each category is finished before those that are made from it.

The Rete engine matches every rule's tags and guards. Then each rule takes its uses from left to
right, and of the edges that can take each other's place only the best go on: Varges' Viterbi filter
(2003, 3.6) with no agenda. A category is made only when a rule asks for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from igendsl.realizing.edges import Edge
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.listings import Listings
from igendsl.realizing.matches import Matches
from igendsl.realizing.merit import PRIORITY, of_score
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.rules import Rule, Use, Values
from igendsl.realizing.scoring import JOINT, Scorer
from igendsl.realizing.shapes import NOBODY, Shape
from igendsl.realizing.tables import Table, best, best_of_each_kind, thinned

Cells = dict[Any, Edge]


class Stages:
    """One search, which keeps `beam` edges of each kind. `work` counts the edges that it tried.

    An optional part is said whenever it can be, and a listing has all that it can have. A `lenient`
    search may leave them shorter, for when another sentence needs their tags.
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
        self.work = 0
        self.bounded = matches.bounded
        self._grammar, self._repertoire, self._tags = grammar, repertoire, shape.tags
        self._matches, self._scorer, self._beam, self._lenient = matches, scorer, beam, lenient
        self._tables: dict[str, Table] = {}

    def table(self, category: str) -> Table:
        """The phrases of a category."""
        if category not in self._tables:
            if category in self._repertoire.cycles:
                self._close(self._repertoire.cycles[category])
            else:
                cells: Cells = {}
                self._apply(self._repertoire.rules.get(category, ()), cells)
                self._tables[category] = self._finished(list(cells.values()))
        return self._tables[category]

    def _close(self, cycle: Sequence[str]) -> None:
        """Make the categories that are made from each other, until no edge is new."""
        self._tables |= {category: Table([]) for category in cycle}
        rules = {category: self._repertoire.rules.get(category, []) for category in cycle}
        is_growing = True
        while is_growing:
            is_growing = False
            for category in cycle:
                cells: Cells = {}
                self._apply(rules[category], cells)
                known = {self._kind(edge): edge for edge in self._tables[category].edges}
                new = {
                    kind: edge
                    for kind, edge in cells.items()
                    if (kind not in known or edge.merit > known[kind].merit) and not _loops(edge)
                }
                if new:
                    table = self._tables[category] = self._finished(list((known | new).values()))
                    is_growing |= not set(new.values()).isdisjoint(table.edges)

    def _kind(self, edge: Edge) -> object:
        return edge.arguments, edge.mask, edge.ending, self._beam > 1 and edge.tokens

    def _finished(self, edges: list[Edge]) -> Table:
        if self._beam > 1:
            edges = best_of_each_kind(edges, self._beam, type(self._scorer) is Scorer)
        return Table(edges)

    def _bracket(self, use: Use) -> Table:
        """The best edges of each branch. Those that say the same tags are rivals."""
        edges: list[Edge] = []
        for branch in use.branches:
            cells: Cells = {}
            self._apply((branch,), cells)
            edges += self._finished(list(cells.values())).edges
        if len(use.branches) > 1:
            rivals: dict[int, list[Edge]] = {}
            for edge in edges:
                edge.rivals = alike = rivals.setdefault(edge.mask, [])
                alike.append(edge)
        return Table(edges)

    def _apply(self, rules: Sequence[Rule], cells: Cells) -> None:
        matches, scorer = self._matches, self._scorer
        rows, banned = matches.rows, self._grammar.banned
        for rule in rules:
            if rule.match not in rows or not self._may_apply(rule):
                continue
            edges = [e for row in rows[rule.match] if (e := matches.start(rule, row, scorer))]
            for place in range(len(rule.uses)):
                if edges:
                    edges = self._extend(rule, place, edges)
            for edge in edges:
                if rule.specials:
                    edge.merit -= matches.demerit(rule, edge.values)
                if scorer.of_phrase is not None:
                    edge.merit += of_score(scorer.of_phrase(edge.tokens)) - of_score(edge.score)
                if banned and any(phrase in edge.tokens for phrase in banned):
                    continue
                kind = edge.arguments, edge.mask, edge.ending, self._beam > 1 and edge.tokens
                if kind not in cells or edge.merit > cells[kind].merit:
                    cells[kind] = edge

    def _may_apply(self, rule: Rule) -> bool:
        """False if a category that the rule needs has no phrase. Those after `ending` can wait."""
        for use in rule.uses:
            if use.category and not self.table(use.category).edges:
                return False
            if use.ending is not None:
                break
        return True

    def _extend(self, rule: Rule, place: int, edges: list[Edge]) -> list[Edge]:
        """The edges with the rule's next use, and the words after it."""
        use, scorer, is_wide = rule.uses[place], self._scorer, self._beam > 1
        is_last = place == len(rule.uses) - 1
        source = self._source(rule, use)
        joints, repeats, reach = scorer.joints, scorer.repeats, scorer.reach
        in_order, closes, banned = use.in_order, use.closes, self._grammar.banned
        cells: Cells = {}
        for edge in edges:
            values, arguments, mask, blocked = edge.values, edge.arguments, edge.mask, edge.blocked
            wanted = use.arguments(values)
            binds = None in wanted or use.ending is not None or bool(use.shared)
            if use.shared:
                wanted = tuple(
                    [None if (at, False) in use.shared else v for at, v in enumerate(wanted)]
                )
            first = edge.following if in_order else 0
            if isinstance(source, Table):
                children = source.find(wanted, first)
            else:
                children = source.find(wanted, first, blocked)
            piece = rule.words(values, self._tags)[place + 1]
            after, tail = JOINT + piece[:reach], edge.tokens[-reach:] + JOINT
            start, is_said, is_owed = mask & -mask, False, False
            self.work += len(children)
            for child in children:
                taken = child.mask
                if binds:
                    if (bound := self._bind(use, edge.values, child)) is None:
                        continue
                    values, shared = bound
                    arguments, taken = rule.head(values), taken & ~shared
                if taken & blocked:
                    is_owed |= child.rule.claim and not taken & blocked & ~mask
                    continue
                is_said = True
                is_owed |= child.rule.claim
                tokens = edge.tokens + child.tokens
                merit = edge.merit + child.merit + joints[tail + child.tokens[:reach]]
                if piece:
                    merit += joints[tokens[-reach:] + after]
                    tokens += piece
                if twice := edge.marks & child.marks:
                    merit += repeats[twice]
                if 0 < taken < start:
                    merit += scorer.disorder
                both = mask | child.mask
                following = edge.following
                if in_order and taken:
                    following = (both + (taken & -taken)) & ~both
                ending = child.ending if closes else edge.ending
                kind = (
                    arguments if is_last else (values, following),
                    both,
                    ending,
                    is_wide and tokens,
                )
                if (kind in cells and cells[kind].merit >= merit) or (
                    banned and any(phrase in tokens for phrase in banned)
                ):
                    continue
                cells[kind] = Edge(
                    merit,
                    both,
                    blocked | child.blocked,
                    tokens,
                    edge.marks | child.marks,
                    rule,
                    values,
                    arguments,
                    (*edge.children, child),
                    ending,
                    following,
                )
            if use.optional and not is_owed and (self._lenient or not is_said):
                cells[edge] = self._skipped(edge, piece, is_said)
        return self._narrowed(list(cells.values()), is_last)

    def _source(self, rule: Rule, use: Use) -> Table | Listings:
        if use.branches:
            return self._bracket(use)
        table = self.table(use.category)
        if use.columns is None:
            return table
        comma = self._grammar.vocabulary.words(",")
        return Listings(rule, use, table.edges, self._tags, self._scorer, comma, self._lenient)

    def _bind(self, use: Use, values: Values, child: Edge) -> tuple[Values, int] | None:
        """The values with the child's added, and the bits of the tags that both may have."""
        bound, shared, loose = list(values), 0, []
        for at, must_agree in use.shared:
            if child.arguments[at] is not None and values[use.places[at]] is not None:
                shared |= self._tags[child.arguments[at]].mask
                loose += [] if must_agree else [at]
        pairs = [
            each
            for at, each in enumerate(zip(use.places, child.arguments, strict=True))
            if at not in loose
        ]
        if use.ending is not None:
            if child.ending == NOBODY:
                return None
            pairs.append((use.ending, child.ending))
        for place, value in pairs:
            if bound[place] is None:
                bound[place] = value
            elif value is not None and bound[place] != value:
                return None
        return tuple(bound), shared

    def _skipped(self, edge: Edge, piece: str, could_be_said: bool) -> Edge:
        reach = self._scorer.reach
        joint = self._scorer.joints[edge.tokens[-reach:] + JOINT + piece[:reach]]
        return Edge(
            edge.merit + joint - PRIORITY * could_be_said,
            edge.mask,
            edge.blocked,
            edge.tokens + piece,
            edge.marks,
            edge.rule,
            edge.values,
            edge.arguments,
            (*edge.children, None),
            edge.ending,
            edge.following,
        )

    def _narrowed(self, edges: list[Edge], is_last: bool) -> list[Edge]:
        if self._beam > 1 and not is_last:
            kinds: dict[object, list[Edge]] = {}
            for edge in edges:
                kinds.setdefault((edge.values, edge.mask, edge.following), []).append(edge)
            edges = [edge for each in kinds.values() for edge in best(each, self._beam)]
        kept = thinned(edges, self._beam + self._lenient)
        self.bounded |= len(kept) < len(edges)
        return kept


def _loops(edge: Edge) -> bool:
    """Whether the edge's rule was used before, since the phrase last gained a tag."""
    below = [edge]
    for each in below:
        for phrases in each.phrases():
            for phrase in phrases:
                if phrase.mask == edge.mask:
                    if phrase.rule is edge.rule:
                        return True
                    below.append(phrase)
    return False
