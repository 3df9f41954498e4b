"""Content selection (Duboue 2005, 4.1), run as productions.

A rule's path is a chain of joins from a root, and its condition a test on the fact at the end.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from igendsl.engine.backend import Rule
from igendsl.engine.engine import ENGINES
from igendsl.engine.network import Network
from igendsl.engine.rules import Action, Firing, Item, RuleBuilder
from igendsl.knowledge.conditions import VALUE, Conditions
from igendsl.knowledge.frames import TYPE, Fact, Frame, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import ANY, Otherwise, SelectionRule, Statement, key

ROOT = "root"
_ROOT_SYMBOL = "/"
_STEP = "/."
_EVERY_SYMBOL = "/*"
_PRECEDENCE = {"omit": 0, "select": 1, "consult": 2}

Decision = SelectionRule | Otherwise | None
FactTest = Callable[[Frame, Fact], bool]
"""A rule's condition, given the frame where its path starts and the fact where it ends."""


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
        numbered = dict(enumerate(rules, -len(rules)))
        self._tests = {number: _test(rule, conditions) for number, rule in numbered.items()}
        self.network = Network(_compile(r, n, self._tests[n]) for n, r in numbered.items())
        symbols = {node.join.symbol for _, node in self.network.nodes()}
        self._every = (_EVERY_SYMBOL,) if _EVERY_SYMBOL in symbols else ()
        self._symbols = {
            each.removeprefix(_STEP): (each, *self._every)
            for each in symbols
            if each.startswith(_STEP)
        }
        self._otherwise = next((each for each in given if isinstance(each, Otherwise)), None)
        self._names = names
        self._engine = ENGINES[matcher]

    def select(self, record: Record) -> Selection:
        """Decide each fact, and make the pool that holds nothing but what may be used."""
        decided: dict[int, SelectionRule] = {}
        walked: set[Fact] = set()
        for rule, way, covered in self._matches(record, decided):
            for fact in covered:
                if fact.key != TYPE or key(rule.path.steps[-1].name) == TYPE:
                    decided.setdefault(fact.index, rule)
            if rule.action == "select":
                walked.update(way)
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
                action = "select" if fact in walked else "consult"
            if action == "omit":
                omitted.add(fact.index)
            elif action == "consult":
                consulted.add(fact.index)
        visible = record.without(omitted) if omitted else record
        return Selection(record, Pool(visible, self._names, frozenset(consulted)), decisions)

    def _matches(
        self, record: Record, decided: dict[int, SelectionRule]
    ) -> Iterator[tuple[SelectionRule, Sequence[Fact], Sequence[Fact]]]:
        """Each rule, a way along its path that meets it, and the facts that this covers.

        Omissions come first, and each rule's ways are in input order. `first` passes over what is
        omitted, but counts what another rule selects, so that the order of rules does not matter.
        """
        taken: dict[tuple[int, Frame], set[Fact]] = {}
        for number, _, rule, (start, *way) in self._firings(record):
            last = way[-1]
            if last.is_structure and self._holds_of_any_link(number, rule, last):
                if rule.action != "omit":
                    yield rule, way, way
                continue
            if rule.limit is not None:
                earlier = decided.get(last.index)
                if earlier and earlier.action == "omit" and rule.action != "omit":
                    continue
                counted = taken.setdefault((number, start), set())
                if last not in counted and len(counted) >= rule.limit:
                    continue
                counted.add(last)
            yield rule, way, _at_and_below(way) if last.is_structure else (last,)

    def _holds_of_any_link(self, number: int, rule: SelectionRule, link: Fact) -> bool:
        """Whether a rule on `*` alone would hold of this link whatever it led to.

        Every link meets `* if value != "n/a"`, which says nothing of the facts below it.
        """
        if len(rule.path.steps) > 1 or rule.path.steps[0].name != ANY:
            return False
        test = self._tests[number]
        return test is None or test(link.subject, replace(link, target=Frame(-1)))

    def _firings(self, record: Record) -> list[Firing]:
        if not self.network.rules:
            return []
        engine = self._engine(self.network)
        firings = []
        for root in record.roots:
            firings += engine.add(Item(symbol=_ROOT_SYMBOL, target=root))
        for fact in record.facts:
            for symbol in self._symbols.get(fact.key, self._every):
                item = Item(symbol=symbol, subject=fact.subject, target=fact.target, fact=fact)
                firings += engine.add(item)
        if rules := engine.exhausted:
            message = f"this path can be walked in more than {engine.budget:,} ways in one record"
            raise fault("too-large", message, rules[0].at, "shorten it, or begin it with `*`")
        return sorted(firings)


def _test(rule: SelectionRule, conditions: Conditions) -> FactTest | None:
    if rule.condition is None:
        return None
    test = conditions.test(rule.condition, {VALUE, ROOT})

    def holds(start: Frame, fact: Fact) -> bool:
        while start.parent is not None:
            start = start.parent.subject
        return test({VALUE: (fact,), ROOT: (start,)})

    return holds


def _compile(rule: SelectionRule, number: int, test: FactTest | None) -> Rule:
    names = [step.name for step in rule.path.steps]
    builder = RuleBuilder()
    if names[0] != ANY:
        builder.pattern(_ROOT_SYMBOL, target="frame0")
    symbols = [_STEP + key(name) for name in names[names[0] == ANY :]] or [_EVERY_SYMBOL]
    facts = [f"fact{place}" for place in range(len(symbols))]
    for place, symbol in enumerate(symbols):
        builder.pattern(
            symbol, subject=f"frame{place}", target=f"frame{place + 1}", fact=facts[place]
        )
    if test is not None:
        builder.test(test, "frame0", facts[-1])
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
