"""A Rete network (Forgy 1982; Varges 2003, 6.1) whose alpha part is one hash look-up.

Rules that begin alike share their join nodes. The network holds no facts: its memories belong to
each matcher, so one network serves any number of engines and threads.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from igendsl.engine.backend import TEST, Rule, W
from igendsl.engine.rules import ID, SYMBOL, Action, Element, PositionalTest, action_of

PartialMatch = tuple[Any, ...]
"""A partial match: for each pattern so far, the fact's id and then the fields that it bound."""

Getter = Callable[[Any], Any]


class UnsupportedRule(ValueError):
    """The rule has more than `Element` patterns with variables, and `PositionalTest`."""


class JoinKind(NamedTuple):
    """What a node does. `equal` pairs the fact's fields with places in the token."""

    symbol: str
    equal: tuple[tuple[str, int], ...]
    binds: tuple[str, ...]
    tests: tuple[tuple[Callable[..., object], tuple[int, ...]], ...]


class JoinNode:
    __slots__ = ("children", "fact_key", "join", "row", "terminals", "tests", "token_key")

    def __init__(self, join: JoinKind) -> None:
        self.join = join
        self.fact_key = _key_getter([field for field, _ in join.equal])
        self.token_key = _key_getter([place for _, place in join.equal])
        self.row: Getter = itemgetter(ID, *join.binds) if join.binds else lambda fact: (fact[ID],)
        self.tests = [(function, getter(places)) for function, places in join.tests]
        self.children: dict[str, list[JoinNode]] = {}
        self.terminals: list[tuple[int, Getter, Any, Getter]] = []


class Network:
    """Rules may be added while engines run, if those engines hold none of their first symbols."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self.entries: dict[str, list[JoinNode]] = {}
        self.rules: dict[int, Rule] = {}
        self.extend(rules)

    def extend(self, rules: Iterable[Rule]) -> None:
        """Add rules. One that is refused leaves the network as it was."""
        for rule in rules:
            action = action_of(rule)
            joins, ids, places = _joins(rule)
            if not joins or not isinstance(action, Action):
                raise UnsupportedRule(f"{rule!r} needs a pattern and an Action")
            if rule.salience or action.number in self.rules:
                raise UnsupportedRule(f"{rule!r} needs a number of its own, and no salience")
            values = getter(_places(action.variables, places))
            node = _shared(self.entries, joins[0])
            for join in joins[1:]:
                node = _shared(node.children, join)
            node.terminals.append((action.number, getter(ids), action.payload, values))
            self.rules[action.number] = rule

    def nodes(self) -> Iterator[tuple[JoinNode | None, JoinNode]]:
        """Every node with its parent, parents first."""
        queue: list[tuple[JoinNode | None, JoinNode]]
        queue = [(None, node) for nodes in self.entries.values() for node in nodes]
        for parent, node in queue:
            yield parent, node
            queue += [(node, child) for nodes in node.children.values() for child in nodes]


def _shared(siblings: dict[str, list[JoinNode]], join: JoinKind) -> JoinNode:
    """The sibling that does this join, made if there is none."""
    known = siblings.setdefault(join.symbol, [])
    for node in known:
        if node.join == join:
            return node
    known.append(JoinNode(join))
    return known[-1]


def _places(variables: Sequence[str], places: dict[str, int]) -> tuple[int, ...]:
    try:
        return tuple([places[name] for name in variables])
    except KeyError as unbound:
        raise UnsupportedRule(f"no earlier pattern binds the variable {unbound}") from None


def _joins(rule: Rule) -> tuple[list[JoinKind], list[int], dict[str, int]]:
    """A rule's joins, and where its facts' ids and its variables stand in a whole token."""
    joins: list[JoinKind] = []
    ids: list[int] = []
    places: dict[str, int] = {}
    width = 0
    for element in rule:
        if type(element) is Element and isinstance(element.get(SYMBOL), str):
            ids.append(width)
            joins.append(_pattern(element, places, width))
            width += 1 + len(joins[-1].binds)
        elif (
            joins and isinstance(element, TEST) and isinstance(check := element[0], PositionalTest)
        ):
            test = (check.function, _places(check.variables, places))
            joins[-1] = joins[-1]._replace(tests=(*joins[-1].tests, test))
        else:
            raise UnsupportedRule(f"the indexed matcher cannot match {element!r}")
    return joins, ids, places


def _pattern(pattern: Element, places: dict[str, int], width: int) -> JoinKind:
    equal, tests = [], []
    binds: list[str] = []
    for field, constraint in sorted(pattern.items(), key=lambda pair: str(pair[0])):
        if field in (SYMBOL, "__bind__"):
            continue
        is_plain = isinstance(field, str) and "__" not in field  # experta reads a__b as a[b]
        if not is_plain or not isinstance(constraint, W) or constraint.__bind__ is None:
            raise UnsupportedRule(f"the indexed matcher cannot match {field}={constraint!r}")
        place = places.setdefault(constraint.__bind__, width + 1 + len(binds))
        if place < width:
            equal.append((field, place))
            continue
        binds.append(field)
        if place != width + len(binds):
            tests.append((_same, (place, width + len(binds))))
    return JoinKind(pattern[SYMBOL], tuple(equal), tuple(binds), tuple(tests))


def _same(one: object, other: object) -> bool:
    return one == other


def _key_getter(keys: Sequence[Any]) -> Getter:
    return itemgetter(*keys) if keys else bool


def getter(places: Sequence[int]) -> Getter:
    """A function that picks the items at these places of a sequence, as a sequence."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
