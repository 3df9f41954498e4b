"""Plans of flat records, kept for the next record that has the same attributes.

Only a condition lets planning read a value. So where no schema or predicate has one, the plan of
a record with one frame follows from its layout: its attributes, which of them are consulted, and
which make its name. A trace is always planned afresh.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.diagnostics import Position
from igendsl.planning.messages import Message, Tag
from igendsl.planning.plans import Plan

CACHED_PLANS = 4096
MOST_FACTS = 100
"""Larger records seldom share a layout."""

_BLIND = (
    *(syntax.Schema, syntax.Steps, syntax.Series, syntax.Choice, syntax.Repeat, syntax.Boundary),
    *(syntax.Call, syntax.Argument, syntax.Name, syntax.Comment, syntax.Blank),
    *(syntax.Predicate, syntax.Say, syntax.Output, syntax.OutputGroup, syntax.Focus),
    *(syntax.Path, syntax.Step),
)
"""The nodes that are known to read no value. Any other, a new one too, turns the cache off."""

_Tag = tuple[str, tuple[int, ...], tuple[str, ...]]
_Message = tuple[str, tuple[_Tag, ...], Position | None]


class _Kept(NamedTuple):
    """A plan in which each fact is its place in the record."""

    paragraphs: tuple[tuple[tuple[_Message, ...], ...], ...]
    unplanned: tuple[tuple[int, str], ...]


def reads_values(statements: Iterable[syntax.Statement]) -> bool:
    """Whether a plan by these schemata and predicates may depend on a value or a type."""
    return not all(
        node.type is None if isinstance(node, syntax.Parameter) else isinstance(node, _BLIND)
        for each in statements
        for node in syntax.walk(each)
    )


class FlatPlans:
    """A bounded cache, for a planner that reads no value."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, _Kept] = {}

    def plan(self, pool: Pool, schema: str, planned: Callable[[Pool], Plan]) -> Plan:
        """What `planned` gives for the pool, which starts from the schema of that name."""
        record = pool.record
        if len(record.frames) != 1 or len(record.facts) > MOST_FACTS or not record.roots:
            return planned(pool)
        root, facts = record.frames[0], record.facts
        if root.incoming:
            return planned(pool)
        name = pool.name(root)
        layout = (
            schema,
            root.label is None,
            name and tuple([facts.index(each) for each in name.facts]),
            *[(fact.attribute, fact.key) for fact in facts],
            *[place for place, fact in enumerate(facts) if fact.index in pool.consulted],
        )
        if (kept := self._kept.get(layout)) is None:
            plan = planned(pool)
            if len(self._kept) < CACHED_PLANS and (kept := _kept(plan, pool)):
                self._kept[layout] = kept
            return plan
        return _filled(kept, root, facts)


def _filled(kept: _Kept, root: Frame, facts: Sequence[Fact]) -> Plan:
    paragraphs = []
    for paragraph in kept.paragraphs:
        groups = []
        for group in paragraph:
            messages = []
            for predicate, held, at in group:
                tags = []
                for name, places, way in held:
                    many = len(places) > 1
                    values = (
                        tuple([facts[each] for each in places]) if many else (facts[places[0]],)
                    )
                    tags.append(Tag(name, root, values, way))
                messages.append(Message(predicate, root, tuple(tags), at))
            groups.append(tuple(messages))
        paragraphs.append(tuple(groups))
    return Plan(tuple(paragraphs), {facts[place].index: why for place, why in kept.unplanned})


def _kept(plan: Plan, pool: Pool) -> _Kept | None:
    """None if a tag holds a link that planning made, which has no place in the record."""
    places = {fact: place for place, fact in enumerate(pool.record.facts)}
    if any(fact not in places for each in plan.messages for tag in each.tags for fact in tag.facts):
        return None

    def message(whole: Message) -> _Message:
        tags = ((t.name, tuple(map(places.__getitem__, t.facts)), t.attribute) for t in whole.tags)
        return whole.predicate, tuple(tags), whole.at

    return _Kept(
        tuple(tuple(tuple(map(message, group)) for group in each) for each in plan.paragraphs),
        tuple(
            (at, plan.unplanned[f.index]) for f, at in places.items() if f.index in plan.unplanned
        ),
    )
