"""experta's KnowledgeEngine, running a network's rules on either matcher."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any

from igendsl.engine.backend import Activation, Agenda, FactList, KnowledgeEngine, Rule, Strategy
from igendsl.engine.matchers import IndexedMatcher, StockMatcher
from igendsl.engine.network import Network
from igendsl.engine.rules import ID, Element, Firing, action_of

MAX_TRIES = 1_000_000
"""The default budget of each join."""

_set_field, _fields = dict.__setitem__, dict.copy
_order = attrgetter("key")


class RuleOrder(Strategy):  # type: ignore[misc]
    """Earlier rules fire first, then older facts, so that no tie depends on a hash."""

    def update_agenda(self, agenda: Any, added: Any, removed: Any) -> None:
        if added or removed:
            super().update_agenda(agenda, added, removed)

    def _update_agenda(
        self, agenda: Any, added: Iterable[Activation], removed: Iterable[Activation]
    ) -> None:
        for each in (*added, *removed):
            if each.key is None:
                each.key = action_of(each.rule).firing(each.context)[:2]
        agenda.activations += added
        if removed:
            gone = {each.key for each in removed}
            agenda.activations = [each for each in agenda.activations if each.key not in gone]
        agenda.activations.sort(key=_order, reverse=True)


class Facts(FactList):  # type: ignore[misc]
    """experta's fact list, which needs no initial fact, as no rule of ours lacks a pattern."""

    def __init__(self) -> None:
        super().__init__()
        self.reference_counter: dict[object, int] = defaultdict(int)

    def __bool__(self) -> bool:
        return True

    @staticmethod
    def _get_fact_id(fact: Any) -> object:
        if type(fact) is not Element:
            return FactList._get_fact_id(fact)
        fields = _fields(fact)
        fields.pop(ID, None)
        return frozenset(fields.items())


class Engine(KnowledgeEngine):  # type: ignore[misc]
    """The working memory of one record. After `declare` and `run`, `fired` lists what matched.

    Each join tries at most `budget` pairs of a partial match and a fact. The chart only calls
    `add`, so experta's fact list, agenda and strategy are made when something first asks for them.
    """

    __matcher__: type = IndexedMatcher
    __strategy__ = RuleOrder
    running = False

    def __init__(
        self, network: Network, rules: Iterable[Rule] | None = None, budget: int = MAX_TRIES
    ) -> None:
        self.network = network
        self.budget = budget
        self.fired: list[Firing] = []
        self._rules = rules
        self._facts: FactList | None = None
        self._unlisted: list[Element] = []
        self.matcher = self.__matcher__(self)

    @cached_property
    def agenda(self) -> Agenda:
        return Agenda()

    @cached_property
    def strategy(self) -> Strategy:
        return self.__strategy__()

    @property
    def facts(self) -> FactList:
        if self._facts is None:
            self._facts = Facts()
        facts = self._facts
        if not self._unlisted:
            return facts
        for item in self._unlisted:
            facts[item[ID]] = item
            facts.reference_counter[facts._get_fact_id(item)] += 1
        facts.last_index += len(self._unlisted)
        self._unlisted.clear()
        return facts

    @facts.setter
    def facts(self, facts: FactList) -> None:
        self._facts, self._unlisted = facts, []

    @property
    def exhausted(self) -> list[Any]:
        """The payloads of the rules that may have missed matches for want of budget."""
        below = list(self.matcher.exhausted)
        for node in below:
            below += [child for children in node.children.values() for child in children]
        payloads = {number: payload for node in below for number, _, payload, _ in node.terminals}
        return [payloads[number] for number in sorted(payloads)]

    def get_activations(self) -> tuple[list[Activation], list[Activation]]:
        """`run` asks after every firing, and mostly nothing has changed."""
        facts = self.facts
        return self.matcher.changes(*facts.changes) if facts.added or facts.removed else ([], [])

    def get_rules(self) -> list[Rule]:
        self._rules = list(self.network.rules.values() if self._rules is None else self._rules)
        return self._rules

    def reset(self, **arguments: Any) -> None:
        self.fired = []
        super().reset(**arguments)

    def add(self, item: Element) -> list[Firing]:
        """`declare` and `run` in one step, for an item that is known to be new and valid."""
        listed = 0 if self._facts is None else self._facts.last_index
        _set_field(item, ID, listed + len(self._unlisted))
        self._unlisted.append(item)
        firings: list[Firing] = self.matcher.match(_fields(item), item)
        firings.sort()
        return firings


class StockEngine(Engine):
    """Builds experta's own network for each engine: give it only the `rules` that can apply."""

    __matcher__ = StockMatcher


ENGINES: dict[str, type[Engine]] = {"indexed": Engine, "stock": StockEngine}
