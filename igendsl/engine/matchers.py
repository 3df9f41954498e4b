"""The two matchers. Both answer `match(item)` with the same firings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from igendsl.engine.backend import Activation, Matcher, ReteMatcher
from igendsl.engine.network import Network, Node, Token
from igendsl.engine.rules import ID, SYMBOL, Firing, Item, action_of

Memory = tuple[Node, dict[Any, list[Token]], dict[Any, list[Token]]]
"""A node's left and right memories, hashed on the values that it joins."""


class StockMatcher(ReteMatcher):  # type: ignore[misc]
    """experta's own matcher: the oracle for ours."""

    def match(self, item: Item) -> list[Firing]:
        added, _ = self.changes([item])
        return [action_of(each.rule).firing(each.context) for each in added]


class IndexedMatcher(Matcher):  # type: ignore[misc]
    """Matches in time that depends on the facts, and not on how many rules there are.

    A node gets memories only once its parent has a token and its symbol has a fact, which is
    unlinking on both sides (Doorenbos 1995).
    """

    def __init__(self, engine: Any) -> None:
        self.engine = engine
        self._network: Network = engine.network
        self.reset()

    def reset(self) -> None:
        self._items: dict[str, list[Item]] = {}
        self._listening: dict[str, list[Memory]] = {}
        self._parents: dict[Node, tuple[list[Token], list[Memory]]] = {}

    def match(self, item: Item) -> list[Firing]:
        """Add an item to the memories, and return the firings that it completes."""
        symbol = item[SYMBOL]
        if symbol not in self._items:
            self._link_symbol(symbol)
        self._items[symbol].append(item)
        work = [(node, node.row(item)) for node in self._network.entries.get(symbol, ())]
        for node, left, right in self._listening[symbol]:
            key, row = node.fact_key(item), node.row(item)
            right.setdefault(key, []).append(row)
            for token in left.get(key, ()):
                work.append((node, token + row))
        firings = []
        for node, token in work:
            for test, arguments in node.tests:
                if not test(*arguments(token)):
                    break
            else:
                for number, ids, payload, values in node.terminals:
                    firings.append((number, ids(token), payload, values(token)))
                if node.children:
                    tokens, memories = self._parents.get(node) or self._link_parent(node)
                    tokens.append(token)
                    for child, left, right in memories:
                        key = child.token_key(token)
                        left.setdefault(key, []).append(token)
                        for row in right.get(key, ()):
                            work.append((child, token + row))
        return firings

    def _link_symbol(self, symbol: str) -> None:
        self._items[symbol] = []
        self._listening[symbol] = []
        for parent in self._parents:
            if symbol in parent.children:
                self._link(parent, symbol)

    def _link_parent(self, parent: Node) -> tuple[list[Token], list[Memory]]:
        self._parents[parent] = ([], [])
        for symbol in parent.children.keys() & self._items.keys():
            self._link(parent, symbol)
        return self._parents[parent]

    def _link(self, parent: Node, symbol: str) -> None:
        tokens, memories = self._parents[parent]
        for node in parent.children[symbol]:
            memory: Memory = (node, {}, {})
            for token in tokens:
                memory[1].setdefault(node.token_key(token), []).append(token)
            for item in self._items[symbol]:
                memory[2].setdefault(node.fact_key(item), []).append(node.row(item))
            memories.append(memory)
            self._listening[symbol].append(memory)

    def changes(
        self, adding: Iterable[Any] | None = None, deleting: Iterable[Any] | None = None
    ) -> tuple[list[Activation], list[Activation]]:
        """experta's interface, for `declare`, `retract` and `run`.

        The stages never retract, so a retraction simply replays the working memory.
        """
        removed = []
        held = {item[ID]: item for items in self._items.values() for item in items}
        if gone := {fact[ID] for fact in deleting or ()}:
            self.reset()
            firings = [firing for _, item in sorted(held.items()) for firing in self.match(item)]
            removed = [self._activation(f, held) for f in firings if gone.intersection(f[1])]
            self.reset()
            for id_ in sorted(held.keys() - gone):
                self.match(held[id_])
        new = {fact[ID]: fact for fact in adding or () if type(fact) is Item}
        held |= new
        return [self._activation(f, held) for i in new.values() for f in self.match(i)], removed

    def _activation(self, firing: Firing, held: dict[int, Item]) -> Activation:
        number, ids, _, values = firing
        rule, facts = self._network.rules[number], [held[each] for each in ids]
        context = {f"#{place}": fact for place, fact in enumerate(facts)}
        context.update(zip(action_of(rule).variables, values, strict=True))
        return Activation(rule, facts, context)
