"""The rules whose tags and guards an input meets, found by the Rete engine."""

from __future__ import annotations

from collections.abc import Iterator

from igendsl.engine import backend
from igendsl.engine.engine import Engine
from igendsl.realizing.edges import Active
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.merit import PRIORITY
from igendsl.realizing.patterns import input_items
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.rules import Rule, Values
from igendsl.realizing.scoring import ENTITY_MARKS, Scorer
from igendsl.realizing.shapes import NOBODY, Shape

_MOST_DISORDER = 4


class Matches:
    """`rows` has the matches of each pattern, by its number. `bounded`: some may be missing."""

    def __init__(
        self, grammar: Grammar, repertoire: Repertoire, shape: Shape, kind: type[Engine]
    ) -> None:
        engine = kind(grammar.network, _patterns(grammar, repertoire))
        self.rows: dict[int, list[Values]] = {}
        for item in input_items(shape):
            for number, _, _, values in engine.add(item):
                self.rows.setdefault(number, []).append(values)
        self.bounded = bool(engine.exhausted)
        self._tags = shape.tags
        self._subjects = {number for tag in shape.tags for number in (tag.subject, tag.focus)}
        involved = [n for tag in shape.tags[: shape.size] for n in (tag.subject, tag.entity)]
        self._recurring = {number for number in set(involved) if involved.count(number) > 1}
        self._narrower: dict[Rule, set[int | None]] = {}

    def start(self, rule: Rule, row: Values, scorer: Scorer) -> Active | None:
        """The edge for a rule's own tags and first words; None if the tags exclude each other."""
        tags = self._tags
        mask = clash = disorder = marks = 0
        for at in rule.spoken:
            tag = tags[row[at]]
            disorder += mask > tag.mask
            mask |= tag.mask
            clash |= tag.clash
        if mask & clash:
            return None
        merit = rule.merit + scorer.disorder * min(disorder, _MOST_DISORDER)
        pieces = rule.words(row, tags) if rule.agreements else rule.pieces
        for piece in pieces:
            merit += scorer.inside[piece]
            marks |= scorer.marks[piece]
        for at in rule.named:
            marks |= 1 << row[at] % ENTITY_MARKS
        if rule.buries and row[rule.named[0]] in self._recurring:
            merit += scorer.buried
        for at in rule.printed:
            if (entity := tags[row[at]].entity) >= 0:
                marks |= 1 << entity % ENTITY_MARKS
        ending = NOBODY
        if (last := rule.closer) is not None:
            ending = tags[row[last]].entity if last < rule.tags else row[last]
            ending = ending if ending in self._subjects else NOBODY
        values = row + rule.blanks
        return (
            merit,
            mask,
            mask | clash,
            pieces[0],
            marks,
            rule,
            values,
            rule.head(values),
            (),
            ending,
            0,
        )

    def demerit(self, rule: Rule, values: Values) -> int:
        """What a rule loses because a special case of it applies to the same facts."""
        if rule not in self._narrower:
            self._narrower[rule] = {
                self._topic(each, row)
                for each in rule.specials
                for row in self.rows.get(each.match, ())
            }
        topics, own = self._narrower[rule], self._topic(rule, values)
        if own in topics or (topics and (own is None or None in topics)):
            return PRIORITY
        is_list = own is not None and own.bit_count() > rule.tags > 0
        return PRIORITY * (is_list and any(each and each & own == each for each in topics))  # type: ignore[operator]

    def _topic(self, rule: Rule, values: Values) -> int | None:
        """The bits of the rule's own tags; if it has none, the entity that it is about."""
        if rule.tags:
            return sum([self._tags[place].mask for place in values[: rule.tags]])
        padded = values + rule.blanks
        about: int | None = (*rule.head(padded), *padded, None)[0]
        return about


def _patterns(grammar: Grammar, repertoire: Repertoire) -> Iterator[backend.Rule]:
    """The experta rules that the input needs. Only the stock matcher asks for them."""
    rules = (rule for family in repertoire.families for rule in family.rules)
    for number in dict.fromkeys(part.match for rule in rules for part in rule.with_branches()):
        yield grammar.network.rules[number]
