"""The part of a grammar that inputs with one set of tags can use."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from igendsl.language.diagnostics import fault
from igendsl.language.graphs import reachable
from igendsl.language.syntax import Agree, Slot, WordForm, key, leaves, walk
from igendsl.realizing.guards import Check
from igendsl.realizing.rules import Rule, Synonyms, synonyms

MAX_DEPTH = 40
_WIDEST = 48


@dataclass(frozen=True, slots=True, eq=False)
class Family:
    """Rules of one category that use the same categories, and what they and their branches ask for.

    They use some categories `singly` and some in `lists`, and cannot do without those in `needs`.
    `spans` has the keys of each hand-written production with several tags.
    """

    category: str
    needs: frozenset[str]
    singly: frozenset[str]
    lists: frozenset[str]
    rules: list[Rule]
    synonyms: list[Synonyms]
    tags: frozenset[str]
    checks: list[Check]
    spans: list[list[str]]
    is_plain: bool
    is_by_hand: bool


class _Structure(NamedTuple):
    """The categories that can be made and are of use, and the cycle that each is in, if any."""

    categories: frozenset[str]
    below: Mapping[str, frozenset[str]]
    cycles: Mapping[str, tuple[str, ...]]


_Links = frozenset[tuple[str, frozenset[str], frozenset[str]]]


def families_of(rules: Iterable[Rule], learned: Container[int]) -> Iterator[Family]:
    alike: dict[tuple[str, frozenset[str], frozenset[str], frozenset[str]], list[Rule]] = {}
    for rule in rules:
        uses = [use for part in rule.with_branches() for use in part.uses if use.category]
        needs = frozenset([use.category for use in rule.uses if use.category])
        singly = frozenset([use.category for use in uses if not use.columns])
        lists = frozenset([use.category for use in uses if use.columns])
        alike.setdefault((rule.production.head.name, needs, singly, lists), []).append(rule)
    for kind, members in alike.items():
        parts = [part for rule in members for part in rule.with_branches()]
        keys = {rule.number: _keys(rule) for rule in members}
        yield Family(
            *kind,
            members,
            synonyms(members),
            frozenset().union(*keys.values()),
            list({check.symbol: check for part in parts for check in part.checks}.values()),
            [each for number, each in keys.items() if len(each) > 1 and number not in learned],
            len(parts) == len(members) and not kind[3],
            any(number not in learned for number in keys),
        )


class Repertoire:
    """The rules from which a category can be made, and the guards that an input must be put to.

    `tags` are the keys that some rule can say. `listed` are those that a listing can say, and
    `itemized` those among them of which each value is an item of its own.
    """

    def __init__(self, families: Sequence[Family], category: str) -> None:
        links = frozenset(
            [(f.category, f.needs, f.singly | f.lists if f.lists else f.singly) for f in families]
        )
        useful, below, self.cycles = _structure(links, category)
        self._below = below
        self.families = families = [
            f for f in families if f.category in useful and f.needs <= useful
        ]
        self.synonyms: dict[str, list[Synonyms]] = {}
        self.tag_checks: dict[str, list[Check]] = {}
        self.entity_checks: list[Check] = []
        self.relations: list[Check] = []
        for each in families:
            self.synonyms.setdefault(each.category, []).extend(each.synonyms)
        for check in {c.symbol: c for each in families for c in each.checks}.values():
            if check.is_on_tag:
                self.tag_checks.setdefault(check.guard.tags[0][0], []).append(check)
            else:
                (self.entity_checks if check.is_on_entity else self.relations).append(check)
        self.tags = frozenset[str]().union(*[each.tags for each in families])
        self.is_plain = all(each.is_plain for each in families)
        self.listed: frozenset[str] = frozenset()
        self.itemized: frozenset[str] = frozenset()
        if lists := {name for each in families for name in each.lists}:
            inside = lists.union(*[below.get(name, ()) for name in lists])
            self.listed = self.listed.union(*[f.tags for f in families if f.category in inside])
            only = lists.difference(*[each.singly for each in families])
            self.itemized = _singular(r for f in families if f.category in only for r in f.rules)

    @cached_property
    def spans(self) -> list[list[str]]:
        """The keys of each hand-written production; with brackets, those of its categories too."""
        spans = [span for each in self.families for span in each.spans]
        for each in self.families:
            if each.singly and not each.is_plain and each.is_by_hand:
                inside = each.singly.union(*[self._below.get(name, ()) for name in each.singly])
                keys = each.tags.union(*[f.tags for f in self.families if f.category in inside])
                spans += [sorted(keys)] * (1 < len(keys) <= _WIDEST)
        return spans


def _keys(rule: Rule) -> list[str]:
    parts = rule.with_branches()
    return list(dict.fromkeys([name for part in parts for (name, _), _ in part.pattern.tags]))


def _singular(rules: Iterable[Rule]) -> frozenset[str]:
    """The tags that the rules print with no word that agrees with their number."""
    found: set[str] = set()
    for rule in rules:
        items = list(leaves(rule.items))
        agreeing = (n for item in items if isinstance(item, Agree | WordForm) for n in walk(item))
        lists = {key(node.name) for node in agreeing if isinstance(node, Slot)}
        found |= {key(item.name) for item in items if isinstance(item, Slot)} - lists
    return frozenset(found)


@lru_cache(maxsize=1024)
def _structure(rules: _Links, goal: str) -> _Structure:
    """`rules` has for each kind of rule its category, those that it needs, and all that it uses."""
    possible: set[str] = set()
    while more := {name for name, needs, _ in rules if name not in possible and needs <= possible}:
        possible |= more
    links: dict[str, set[str]] = {name: set() for name in possible}
    for name, needs, uses in rules:
        if needs <= possible:
            links[name] |= uses & possible
    if _depth(goal, links) > MAX_DEPTH:
        message = f"`{goal}` is made of categories that nest more than {MAX_DEPTH} deep"
        raise fault(
            "too-deep", message, None, "write some of them out in the productions that use them"
        )
    below = {name: frozenset(reachable(children, links)) for name, children in links.items()}
    cycles = {
        name: tuple(sorted(each for each in under if name in below[each]))
        for name, under in below.items()
        if name in under
    }
    return _Structure(below.get(goal, frozenset()) | {goal} & possible, below, cycles)


def _depth(goal: str, links: Mapping[str, set[str]]) -> int:
    """How many steps down it takes to reach every category below the goal."""
    seen, level, depth = {goal}, {goal}, 0
    while level := {child for name in level for child in links.get(name, ())} - seen:
        seen |= level
        depth += 1
    return depth
