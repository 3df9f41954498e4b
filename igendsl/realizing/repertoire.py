"""The part of a grammar that inputs with one set of tags can use."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from igendsl.language.graphs import reachable
from igendsl.language.syntax import Agree, Slot, WordForm, key, leaves, walk
from igendsl.realizing.guards import Check
from igendsl.realizing.rules import Rule


class Family(NamedTuple):
    """Some rules of one category, and what they and their branches ask for.

    `uses` are the categories that they use singly and `lists` those in listings. `spans` has the
    keys of each hand-written production with several tags.
    """

    category: str
    rules: list[Rule]
    tags: frozenset[str]
    checks: list[Check]
    uses: frozenset[str]
    lists: frozenset[str]
    spans: list[list[str]]
    is_plain: bool


def family_of(category: str, rules: list[Rule], learned: Container[int]) -> Family:
    parts = [part for rule in rules for part in rule.with_branches()]
    uses = [use for part in parts for use in part.uses]
    keys = {rule: _keys(rule) for rule in rules}
    return Family(
        category,
        rules,
        frozenset().union(*keys.values()),
        list({check.symbol: check for part in parts for check in part.checks}.values()),
        frozenset(use.category for use in uses if use.category and not use.columns),
        frozenset(use.category for use in uses if use.columns),
        [each for rule, each in keys.items() if len(each) > 1 and rule.number not in learned],
        not any(use.branches or use.columns for use in uses),
    )


class Repertoire:
    """The rules from which a category can be made, and the guards that an input must be put to.

    `tags` are the keys that some rule can say. `listed` are those that a listing can say, and
    `itemized` those among them of which each value is an item of its own.
    """

    def __init__(self, families: Sequence[Family], category: str) -> None:
        links: dict[str, frozenset[str]] = {}
        for each in families:
            if each.uses or each.lists:
                links[each.category] = links.get(each.category, each.uses) | each.uses | each.lists
        below, self.cycles = _reach(frozenset(links.items()))
        wanted = below.get(category, frozenset()) | {category}
        self.families = families = [each for each in families if each.category in wanted]
        self.rules: dict[str, list[Rule]] = {}
        self.tag_checks: dict[str, list[Check]] = {}
        self.entity_checks: list[Check] = []
        self.relations: list[Check] = []
        for each in families:
            self.rules.setdefault(each.category, []).extend(each.rules)
        for check in {c.symbol: c for each in families for c in each.checks}.values():
            if check.is_on_tag:
                self.tag_checks.setdefault(check.guard.tags[0][0], []).append(check)
            else:
                (self.entity_checks if check.is_on_entity else self.relations).append(check)
        self.tags = frozenset[str]().union(*[each.tags for each in families])
        self.is_plain = all(each.is_plain for each in families)
        self.listed = self.itemized = frozenset[str]()
        if lists := frozenset[str]().union(*[each.lists for each in families]):
            inside = lists.union(*[below.get(name, ()) for name in lists])
            self.listed = self.listed.union(*[f.tags for f in families if f.category in inside])
            only = lists.difference(*[each.uses for each in families])
            self.itemized = _singular(rule for name in only for rule in self.rules.get(name, ()))

    @cached_property
    def spans(self) -> list[list[str]]:
        return [span for each in self.families for span in each.spans]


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


@lru_cache(maxsize=256)
def _reach(
    pairs: frozenset[tuple[str, frozenset[str]]],
) -> tuple[Mapping[str, frozenset[str]], Mapping[str, tuple[str, ...]]]:
    """The categories below each one; and for each that is below itself, those in its cycle."""
    links = dict(pairs)
    below = {start: frozenset(reachable(children, links)) for start, children in pairs}
    cycles = {
        name: tuple(sorted(each for each in under if name in below.get(each, ())))
        for name, under in below.items()
        if name in under
    }
    return below, cycles
