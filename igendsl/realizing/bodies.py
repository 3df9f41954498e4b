"""What a production and each alternative in its brackets name, print and bind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from igendsl.language import syntax as s
from igendsl.realizing.derivation import SlotKey, slot_key
from igendsl.realizing.guards import (
    Clause,
    clauses,
    denials,
    said_elsewhere,
    tags_tested,
)
from igendsl.realizing.patterns import Variable, tag_variables


@dataclass(slots=True)
class Body:
    """A sequence of items on a condition, with the bodies of the alternatives in each bracket.

    `flat` has the items with filters and plain brackets opened. `names` counts the uses of each
    variable and tag, in the brackets too, and `bound` has the variables that always get a value.
    """

    items: tuple[s.Item, ...]
    clauses: list[Clause]
    flat: list[s.Item] = field(default_factory=list)
    branches: dict[int, list[Body]] = field(default_factory=dict)
    tags: list[SlotKey] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)
    names: Counter[Variable] = field(default_factory=Counter)
    printed: set[SlotKey] = field(default_factory=set)
    bound: set[str] = field(default_factory=set)
    ever_bound: set[str] = field(default_factory=set)
    has_categories: bool = False

    @property
    def is_claim(self) -> bool:
        return bool(self.clauses) and not self.has_categories and not self.printed


def is_plain(bracket: s.Bracket) -> bool:
    """Whether the bracket only groups its items, as for a filter."""
    return len(bracket.branches) == 1 and not bracket.optional and not bracket.branches[0].condition


def _opened(items: Iterable[s.Item]) -> Iterator[s.Item]:
    for each in items:
        item = each.item if isinstance(each, s.Filtered) else each
        if isinstance(item, s.Bracket) and is_plain(item):
            yield from _opened(item.branches[0].items)
        else:
            yield item


def category_of(item: s.Item) -> s.Category | None:
    item = item.category if isinstance(item, s.Listing) else item
    return item if isinstance(item, s.Category) else None


def category_variables(category: s.Category) -> list[str]:
    return [each.text for each in (*category.arguments, category.ending) if each]


def read_body(items: tuple[s.Item, ...], parts: list[Clause]) -> Body:
    body = Body(items, parts, list(_opened(items)))
    for place, item in enumerate(body.flat):
        if isinstance(item, s.Slot | s.Agree):
            body.tags.append(slot_key(item if isinstance(item, s.Slot) else item.slot))
            body.printed.add(body.tags[-1])
        elif isinstance(item, s.Mention):
            body.mentions.append(item.variable.text)
        elif category := category_of(item):
            body.names.update(category_variables(category))
            body.bound.update(category_variables(category))
            body.has_categories = True
        elif isinstance(item, s.Bracket):
            branches = body.branches[place] = list(_alternatives(item))
            body.names.update(names_in(branches))
            for branch in branches:
                body.printed |= branch.printed
                body.ever_bound |= branch.ever_bound
                body.has_categories |= branch.has_categories
            if not item.optional:
                body.bound |= set.intersection(*(branch.bound for branch in branches))
    body.tags = list(dict.fromkeys(body.tags + tags_tested(parts)))
    variables = [name for tag in body.tags for name in tag_variables(tag).values()]
    body.bound.update(variables)
    body.ever_bound |= body.bound
    body.names.update((*body.tags, *variables, *body.mentions))
    for condition, _ in parts:
        for node in s.walk(condition):
            if type(node) is s.Path:
                body.names[node.steps[0].name] += 1
            elif type(node) is s.Slot:
                body.names.update(tag_variables(slot_key(node)).values())
    return body


def _alternatives(bracket: s.Bracket) -> Iterator[Body]:
    """After `else`, the earlier conditions must fail.

    To leave out an optional part that only words its condition could change the meaning, so it is
    also said when another sentence has its tag.
    """
    earlier: list[s.Condition] = []
    for branch in bracket.branches:
        for denied in denials(earlier):
            yield (body := read_body(branch.items, clauses(branch.condition) + denied))
            if bracket.optional and body.is_claim and (parts := said_elsewhere(body.clauses)):
                yield read_body(branch.items, parts)
        if bracket.ordered and branch.condition:
            earlier.append(branch.condition)


def names_in(bodies: Iterable[Body]) -> Counter[Variable]:
    names: Counter[Variable] = Counter()
    for body in bodies:
        names.update(body.names)
    return names
