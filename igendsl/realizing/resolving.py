"""From an edge to its derivation: the productions with each bracket as it was said."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from igendsl.engine.network import getter
from igendsl.language import syntax as s
from igendsl.realizing.bodies import is_plain
from igendsl.realizing.derivation import Derivation, SlotKey
from igendsl.realizing.edges import Edge, Resolved

CACHED_DERIVATIONS = 8192


class Derivations:
    """Sentences recur far more than whole inputs do, and finishing prepares each derivation once.

    So a derivation numbers its tags and entities in its own order, and equal ones are one object.
    """

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Derivation] = {}

    def resolve(self, sentence: Edge) -> Resolved:
        tags: dict[int, int] = {}
        entities: dict[int, int] = {}
        steps: list[object] = []
        _describe(sentence, tags, entities, steps)
        made = self._known.get(description := tuple(steps))
        if made is None:
            if len(self._known) >= CACHED_DERIVATIONS:
                self._known.clear()
            made = self._known[description] = _derivation(sentence, tags, entities)
        sentence.resolved = Resolved(made, getter(list(tags)), getter(list(entities)))
        return sentence.resolved


def items_said(edge: Edge) -> tuple[s.Item, ...]:
    """The production's items, with each bracket as it was said."""
    has_brackets = any(use.branches for use in edge.rule.uses)
    return _resolved(edge.rule.items, iter(edge.children)) if has_brackets else edge.rule.items


def bindings(edge: Edge) -> tuple[dict[SlotKey, int], dict[str, int]]:
    """The places in the input of the production's tags, and of the entities of its variables."""
    tags: dict[SlotKey, int] = {}
    entities: dict[str, int] = {}
    for part in edge.parts():
        names, values = part.rule.variables, part.values
        for ((name, variables), _), place in zip(part.rule.pattern.tags, values, strict=False):
            if tags.setdefault((name, variables), place) != place:
                # Two parts word different values of one list.
                tags[name, (*variables, str(len(tags)))] = place
        for at in part.rule.entities:
            if values[at] is not None and values[at] >= 0:
                entities[str(names[at])] = values[at]
    return tags, entities


def _describe(
    edge: Edge, tags: dict[int, int], entities: dict[int, int], steps: list[object]
) -> None:
    """Add all that the edge's derivation depends on to `steps`, numbering what it meets."""
    rule, values = edge.rule, edge.values
    steps.append(rule)
    for place in values[: rule.tags]:
        steps.append(tags.setdefault(place, len(tags)))
    for at in rule.entities:
        entity = values[at]
        is_entity = entity is not None and entity >= 0
        steps.append(entities.setdefault(entity, len(entities)) if is_entity else None)
    if edge.children:
        for use, child in zip(rule.uses, edge.children, strict=True):
            if child is None:
                steps.append(None)
            elif use.columns is None:
                _describe(child, tags, entities, steps)
            else:
                steps.append(len(child.children))
                for item in filter(None, child.children):
                    _describe(item, tags, entities, steps)


def _derivation(edge: Edge, tags: Mapping[int, int], entities: Mapping[int, int]) -> Derivation:
    own_tags, own_entities = bindings(edge)
    return Derivation(
        edge.rule.production,
        items_said(edge),
        {name: tags[place] for name, place in own_tags.items()},
        {name: entities[place] for name, place in own_entities.items()},
        [[_derivation(each, tags, entities) for each in phrases] for phrases in edge.phrases()],
    )


def _resolved(items: Iterable[s.Item], children: Iterator[Edge | None]) -> tuple[s.Item, ...]:
    """A `~` beside a part that is left out goes with it, unless there is one on each side."""
    found = [_said(item, children) for item in items]
    kept: list[s.Item] = []
    for place, item in enumerate(found):
        if isinstance(item, s.Glue):
            before = place > 0 and found[place - 1] is None
            if found[place + 1 : place + 2] == [None]:
                if not isinstance(next(filter(None, found[place + 1 :]), None), s.Glue):
                    continue
            elif before:
                continue
        if item is not None:
            kept.append(item)
    return tuple(kept)


def _said(item: s.Item, children: Iterator[Edge | None]) -> s.Item | None:
    if isinstance(item, s.Filtered):
        inner = _said(item.item, children)
        return None if inner is None else replace(item, item=inner)  # type: ignore[arg-type]
    if isinstance(item, s.Category | s.Listing):
        next(children)
    elif isinstance(item, s.Bracket):
        if is_plain(item):
            items = _resolved(item.branches[0].items, children)
        elif (branch := next(children)) is None:
            return None
        else:
            items = _resolved(branch.rule.items, iter(branch.children))
        return s.Bracket((s.Branch(items),), at=item.at) if items else None
    return item
