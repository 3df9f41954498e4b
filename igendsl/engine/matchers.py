"""The two matchers. Both answer `match` with the same firings."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from igendsl.engine.backend import Activation, Matcher, ReteMatcher, watchers
from igendsl.engine.network import JoinNode, Network, PartialMatch
from igendsl.engine.rules import FIRING, ID, SYMBOL, Element, Firing, action_of

_NO_FACTS: frozenset[Element] = frozenset()

Fields = dict[str, Any]
"""A plain copy of an item: Python reads a dict twice as fast as it reads a subclass of one."""


class StockMatcher(ReteMatcher):  # type: ignore[misc]
    """experta's own matcher: the oracle for ours. It knows no budget."""

    exhausted = ()

    def match(self, fields: Fields, item: Element) -> list[Firing]:
        added, _ = self.changes([item])
        return [action_of(each.rule).firing(each.context) for each in added]


class _Ready(Activation):  # type: ignore[misc]
    """An activation that has its firing, and so its place in the agenda, already."""

    def __init__(self, rule: Any, facts: Collection[Element], firing: Firing) -> None:
        self.rule, self.facts, self.context, self.key = rule, facts, {FIRING: firing}, firing[:2]


class NodeMemory:
    """A node's tokens and facts, hashed on the values that it joins, and its tries to come."""

    __slots__ = ("left", "node", "right", "tries")

    def __init__(self, node: JoinNode, tries: int) -> None:
        self.node = node
        self.tries = tries
        self.left: dict[Any, list[PartialMatch]] = {}
        self.right: dict[Any, list[PartialMatch]] = {}


class IndexedMatcher(Matcher):  # type: ignore[misc]
    """Matches in time that depends on the facts, and not on how many rules there are.

    A node gets memories only once its parent has a token and its symbol has a fact, which is
    unlinking on both sides (Doorenbos 1995). Each join has the engine's budget to itself, so a
    rule that explodes takes nothing from the others.
    """

    def __init__(self, engine: Any) -> None:
        # No reference to the engine: without a cycle, both are freed as soon as a record is done.
        self._network: Network = engine.network
        self._budget: int = engine.budget
        self.reset()

    def reset(self) -> None:
        self._symbols: dict[str, tuple[list[Fields], list[NodeMemory]]] = {}
        self._parents: dict[JoinNode, tuple[list[PartialMatch], list[NodeMemory]]] = {}
        self._declared: dict[int, Element] = {}

    def match(self, fields: Fields, item: Element) -> list[Firing]:
        """Add an item to the memories, and return the firings that it completes.

        A pattern does not match an item that lacks one of its fields.
        """
        self._declared[fields[ID]] = item
        symbol = fields[SYMBOL]
        held, listening = self._symbols.get(symbol) or self._link_symbol(symbol)
        held.append(fields)
        work = []
        for node in self._network.entries.get(symbol, ()):
            try:
                work.append((node, node.row(fields)))
            except KeyError:
                continue
        for memory in listening:
            node = memory.node
            try:
                key, row = node.fact_key(fields), node.row(fields)
            except KeyError:
                continue
            memory.right.setdefault(key, []).append(row)
            if tokens := memory.left.get(key):
                memory.tries -= len(tokens)
                if memory.tries >= 0:
                    for token in tokens:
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
                    for memory in memories:
                        child = memory.node
                        key = child.token_key(token)
                        memory.left.setdefault(key, []).append(token)
                        if rows := memory.right.get(key):
                            memory.tries -= len(rows)
                            if memory.tries >= 0:
                                for row in rows:
                                    work.append((child, token + row))
        return firings

    @property
    def exhausted(self) -> list[JoinNode]:
        """The joins that overdrew their budget, and have made no tries since."""
        return [each.node for _, held in self._parents.values() for each in held if each.tries < 0]

    def _link_symbol(self, symbol: str) -> tuple[list[Fields], list[NodeMemory]]:
        self._symbols[symbol] = ([], [])
        for parent in self._parents:
            if symbol in parent.children:
                self._link(parent, symbol)
        return self._symbols[symbol]

    def _link_parent(self, parent: JoinNode) -> tuple[list[PartialMatch], list[NodeMemory]]:
        self._parents[parent] = ([], [])
        fewer: Collection[str] = parent.children
        more: Collection[str] = self._symbols
        if len(fewer) > len(more):
            fewer, more = more, fewer
        for symbol in fewer:
            if symbol in more:
                self._link(parent, symbol)
        return self._parents[parent]

    def _link(self, parent: JoinNode, symbol: str) -> None:
        tokens, memories = self._parents[parent]
        held, listening = self._symbols[symbol]
        for node in parent.children[symbol]:
            memory = NodeMemory(node, self._budget)
            for token in tokens:
                memory.left.setdefault(node.token_key(token), []).append(token)
            for fields in held:
                try:
                    key, row = node.fact_key(fields), node.row(fields)
                except KeyError:
                    continue
                memory.right.setdefault(key, []).append(row)
            memories.append(memory)
            listening.append(memory)

    def changes(
        self, adding: Iterable[Any] | None = None, deleting: Iterable[Any] | None = None
    ) -> tuple[list[Activation], list[Activation]]:
        """experta's interface, for `declare`, `retract` and `run`.

        The stages never retract, so a retraction simply replays the working memory.
        """
        removed = []
        new = [fact for fact in adding or () if type(fact) is Element and SYMBOL in fact]
        if deleting and (gone := {fact[ID] for fact in deleting}):
            held = list(self._declared.values())
            self.reset()
            removed = self._activations(f for f in self._replay(held) if gone.intersection(f[1]))
            self.reset()
            self._replay(item for item in held if item[ID] not in gone)
            new = [fact for fact in new if fact[ID] not in gone]
        return self._activations(self._replay(new)), removed

    def _replay(self, items: Iterable[Element]) -> list[Firing]:
        firings = []
        for item in items:
            firings += self.match(dict.copy(item), item)
        return firings

    def _activations(self, firings: Iterable[Firing]) -> list[Activation]:
        """Their facts are listed only for experta's watchers, as `run` spells out each one."""
        is_watched = watchers.RULES.level or watchers.ACTIVATIONS.level
        found: list[Activation] = []
        rules = self._network.rules
        for firing in firings:
            facts = {self._declared[each] for each in firing[1]} if is_watched else _NO_FACTS
            found.append(_Ready(rules[firing[0]], facts, firing))
        return found
