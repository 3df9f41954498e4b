"""Content selection (Duboue 2005, 4.1), run as productions.

A rule's path is a chain of joins from a root, and its condition a test on the fact at the end.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from igendsl.engine.backend import Rule
from igendsl.engine.engine import ENGINES
from igendsl.engine.network import Network
from igendsl.engine.rules import Action, Item, RuleBuilder
from igendsl.knowledge.conditions import VALUE, Conditions
from igendsl.knowledge.frames import TYPE, Fact, Frame, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANY, Otherwise, SelectionRule, Statement, key

ROOT = "root"
_ROOT_SYMBOL = "/"
_EVERY_SYMBOL = "/*"
_PRECEDENCE = {"omit": 0, "select": 1, "consult": 2}

Decision = SelectionRule | Otherwise | None


@dataclass(frozen=True, slots=True)
class Selection:
    """`decisions` gives, by fact index, the statement that decided; None is the default to omit."""

    record: Record
    pool: Pool
    decisions: dict[int, Decision]


class Selector:
    def __init__(
        self,
        statements: Iterable[Statement],
        conditions: Conditions,
        names: Names,
        matcher: str = "indexed",
    ) -> None:
        given = list(statements)
        rules = [each for each in given if isinstance(each, SelectionRule)]
        rules.sort(key=lambda rule: _PRECEDENCE[rule.action])
        # Numbered below zero, so that these can share an engine with a grammar's rules.
        self.network = Network(
            _compile(rule, number, conditions) for number, rule in enumerate(rules, -len(rules))
        )
        self._symbols = {node.join.symbol for _, node in self.network.nodes()}
        self._otherwise = next((each for each in given if isinstance(each, Otherwise)), None)
        self._names = names
        self._engine = ENGINES[matcher]

    def select(self, record: Record) -> Selection:
        """Decide each fact, and make the pool that holds nothing but what may be used."""
        decided: dict[int, SelectionRule] = {}
        walked: set[int] = set()
        for rule, way in self._matches(record, decided):
            named = key(rule.path.steps[-1].name) == TYPE
            for fact in _at_and_below(way):
                if named or fact.key != TYPE:
                    decided.setdefault(fact.index, rule)
            if rule.action == "select":
                walked.update(link.index for link in way)
        default = self._otherwise.action if self._otherwise else "omit"
        decisions: dict[int, Decision] = {}
        consulted, omitted = set(), set()
        for fact in record.facts:
            deciding = decided.get(fact.index)
            action: str = deciding.action if deciding else default
            if not fact.is_structure:
                decisions[fact.index] = deciding or self._otherwise
                if deciding is None and fact.key == TYPE:
                    action, decisions[fact.index] = "consult", None
            elif action != "select" and not (deciding and action == "omit"):
                action = "select" if fact.index in walked else "consult"
            if action == "omit":
                omitted.add(fact.index)
            elif action == "consult":
                consulted.add(fact.index)
        visible = record.without(omitted) if omitted else record
        return Selection(record, Pool(visible, self._names, frozenset(consulted)), decisions)

    def _matches(
        self, record: Record, decided: dict[int, SelectionRule]
    ) -> Iterator[tuple[SelectionRule, Sequence[Fact]]]:
        """Each rule with each way along its path that meets it: omissions first, in input order."""
        if not self._symbols:
            return
        engine = self._engine(self.network)
        firings = []
        for root in record.roots:
            firings += engine.add(Item(symbol=_ROOT_SYMBOL, target=root))
        for fact in record.facts:
            for symbol in (f"/.{fact.key}", _EVERY_SYMBOL):
                if symbol in self._symbols:
                    item = Item(symbol=symbol, subject=fact.subject, target=fact.target, fact=fact)
                    firings += engine.add(item)
        taken: dict[tuple[int, Frame], int] = {}
        for number, _, rule, (start, *way) in sorted(firings):
            if rule.limit is not None and way[-1].index not in decided:
                taken[number, start] = taken.get((number, start), 0) + 1
                if taken[number, start] > rule.limit:
                    continue
            yield rule, way


def _compile(rule: SelectionRule, number: int, conditions: Conditions) -> Rule:
    names = [step.name for step in rule.path.steps]
    builder = RuleBuilder()
    if names[0] != ANY:
        builder.pattern(_ROOT_SYMBOL, target="frame0")
    symbols = [f"/.{key(name)}" for name in names[names[0] == ANY :]] or [_EVERY_SYMBOL]
    facts = [f"fact{place}" for place in range(len(symbols))]
    for place, symbol in enumerate(symbols):
        builder.pattern(
            symbol, subject=f"frame{place}", target=f"frame{place + 1}", fact=facts[place]
        )
    if rule.condition is not None:
        test = conditions.test(rule.condition, {VALUE, ROOT})

        def holds(start: Frame, fact: Fact) -> bool:
            while start.parent is not None:
                start = start.parent.subject
            return test({VALUE: (fact,), ROOT: (start,)})

        builder.test(holds, "frame0", facts[-1])
    return builder.rule(Action(str(rule.at or rule.action), number, rule, ["frame0", *facts]))


def _at_and_below(way: Sequence[Fact]) -> list[Fact]:
    """The last fact and all that hangs from it. A link back up the way brings nothing with it."""
    found = [way[-1]]
    above = {link.subject for link in way}
    for fact in found:
        frame = fact.target
        if frame is None or frame.parent is None or frame in above or not fact.is_structure:
            continue
        if fact is way[-1] or frame.parent is fact:
            above.add(frame)
            found += [each for facts in frame.facts.values() for each in facts]
    return found
