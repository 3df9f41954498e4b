"""Keeping a value with its owner: an item's points are never selected without the item's name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from igendsl.knowledge.conditions import VALUE
from igendsl.knowledge.frames import TYPE
from igendsl.knowledge.naming import Names
from igendsl.language import syntax
from igendsl.language.syntax import Path, Step, key
from igendsl.learning.selection.dataset import NEVER, DataClass, Mask
from igendsl.learning.selection.exact import Rule


def with_owners(rules: Mapping[DataClass, Rule], names: Names) -> dict[DataClass, Rule]:
    """Return the rules, changed so that a list's item is named wherever a value of it is selected.

    Items whose names the texts never give are left as they are.
    """
    siblings: dict[tuple[str, ...], list[DataClass]] = defaultdict(list)
    for data in rules:
        if len(data.path.steps) > 1 and data.facts[0].key != TYPE:
            siblings[tuple(key(step.name) for step in data.path.steps[:-1])].append(data)
    changed = dict(rules)
    for group in siblings.values():
        if _is_list(group) and (owner := _owner(group, names)):
            values = [each for each in group if each is not owner and rules[each].rows.any()]
            if owner.labels.mean() > NEVER or any(_said_together(owner, each) for each in values):
                changed |= _tied(owner, values, rules)
    return changed


def _is_list(group: Sequence[DataClass]) -> bool:
    links = (fact.subject.parent for data in group for fact in data.facts)
    return any(link and len(link.subject.facts[link.key]) > 1 for link in links)


def _owner(group: Sequence[DataClass], names: Names) -> DataClass | None:
    """The class that names the items; failing that, the words that best tell numbers apart."""
    for data in group:
        if (name := names.full(data.facts[0].subject)) and data.facts[0] in name.facts:
            return data
    words = [data for data in group if data.facts[0].text[:1].isalpha()]
    if len(words) == len(group):
        return None
    return max(words, key=lambda data: len({fact.text for fact in data.facts}), default=None)


def _said_together(owner: DataClass, data: DataClass) -> bool:
    return bool(data.labels[_beside(data, owner, owner.labels > 0)].sum() > data.labels.sum() / 2)


def _tied(
    owner: DataClass, values: Sequence[DataClass], rules: Mapping[DataClass, Rule]
) -> dict[DataClass, Rule]:
    """The values under the owner's condition too; or else the owner of every item."""
    own = rules[owner]
    others = [each for each in values if rules[each].test != _test_for(each, owner, own)]
    if not values or (own.rows.any() and (not others or own.test == (None, None))):
        return {}
    if own.rows.any() and own.limit is None and own.condition:
        return {each: _narrowed(each, rules[each], owner, own) for each in others}
    if own.rows.any() and all(_is_parallel(each, owner) for each in values):
        return {
            each: Rule(_beside(each, owner, own.rows), *_test_for(each, owner, own))
            for each in others
        }
    first = values[0]
    if all(rules[each].test == _test_for(each, first, rules[first]) for each in values):  # noqa: SIM102
        if rules[first].limit is None or _is_parallel(first, owner):
            rows = _beside(owner, first, rules[first].rows)
            return {owner: Rule(rows, *_test_for(owner, first, rules[first]))}
    return {owner: Rule(np.ones(len(owner.facts), dtype=bool))}


def _narrowed(data: DataClass, rule: Rule, owner: DataClass, own: Rule) -> Rule:
    theirs = _test_for(data, owner, own)[0]
    tests = tuple(dict.fromkeys([*syntax.conjuncts(rule.condition), *syntax.conjuncts(theirs)]))
    rows = rule.rows & _beside(data, owner, own.rows)
    return Rule(rows, syntax.all_of(tests), rule.limit)


def _is_parallel(one: DataClass, other: DataClass) -> bool:
    """Whether each item has both, so that `first N` picks the same items of each."""
    return [fact.subject for fact in one.facts] == [fact.subject for fact in other.facts]


def _beside(data: DataClass, other: DataClass, rows: Mask) -> Mask:
    """The rows of a class whose item has one of these rows of another."""
    items = {other.facts[row].subject for row in np.flatnonzero(rows).tolist()}
    return np.array([fact.subject in items for fact in data.facts])


def _test_for(
    data: DataClass, sibling: DataClass, rule: Rule
) -> tuple[syntax.Condition | None, int | None]:
    """A sibling's condition and limit, as they read in a rule for this class."""
    old, new = sibling.path.steps[-1].name, data.path.steps[-1].name
    return rule.condition and _moved(rule.condition, old, new), rule.limit


def _moved(condition: syntax.Condition, old: str, new: str) -> syntax.Condition:
    moves = {Step(VALUE): Step(old), Step(new): Step(VALUE), Step(old, True): Step(new, True)}

    def moved(node: syntax.Node) -> syntax.Node:
        if not isinstance(node, Path):
            return node
        return Path((moves.get(node.steps[0], node.steps[0]), *node.steps[1:]))

    return syntax.rewritten(condition, moved)
