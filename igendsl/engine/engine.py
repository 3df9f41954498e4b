"""experta's KnowledgeEngine, running a network's rules on either matcher."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from igendsl.engine.backend import Activation, KnowledgeEngine, Rule, Strategy
from igendsl.engine.matchers import IndexedMatcher, StockMatcher
from igendsl.engine.network import Network
from igendsl.engine.rules import ID, Firing, Item, action_of

_set_field = dict.__setitem__


class RuleOrder(Strategy):  # type: ignore[misc]
    """Earlier rules fire first, then older facts, so that no tie depends on a hash."""

    def _update_agenda(
        self, agenda: Any, added: Iterable[Activation], removed: Iterable[Activation]
    ) -> None:
        def order(activation: Activation) -> tuple[int, tuple[int, ...]]:
            return action_of(activation.rule).firing(activation.context)[:2]

        gone = set(map(order, removed))
        kept = [each for each in (*agenda.activations, *added) if order(each) not in gone]
        agenda.activations = sorted(kept, key=order, reverse=True)


class Engine(KnowledgeEngine):  # type: ignore[misc]
    """The working memory of one record. After `declare` and `run`, `fired` lists what matched."""

    __matcher__: type = IndexedMatcher
    __strategy__ = RuleOrder

    def __init__(self, network: Network, rules: Iterable[Rule] | None = None) -> None:
        self.network = network
        self.fired: list[Firing] = []
        self._rules = rules
        super().__init__()
        self._match = self.matcher.match

    def get_rules(self) -> list[Rule]:
        self._rules = list(self.network.rules.values() if self._rules is None else self._rules)
        return self._rules

    def add(self, item: Item) -> list[Firing]:
        """`declare` and `run` in one step, for an item that is known to be new and valid."""
        facts = self.facts
        _set_field(item, ID, facts.last_index)
        facts[facts.last_index] = item
        facts.last_index += 1
        firings: list[Firing] = self._match(item)
        firings.sort()
        return firings


class StockEngine(Engine):
    """Builds experta's own network for each engine: give it only the `rules` that can apply."""

    __matcher__ = StockMatcher


ENGINES: dict[str, type[Engine]] = {"indexed": Engine, "stock": StockEngine}
