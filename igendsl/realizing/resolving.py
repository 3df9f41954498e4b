"""From an edge to its derivation: the productions with each bracket as it was said."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from igendsl.language import syntax as s
from igendsl.realizing.derivation import Derivation, SlotKey
from igendsl.realizing.edges import Edge
from igendsl.realizing.productions import is_plain


def derivation(edge: Edge) -> Derivation:
    """The edge's derivation, which is made once."""
    if edge.derived is None:
        tags: dict[SlotKey, int] = {}
        entities: dict[str, int] = {}
        for part in edge.parts():
            pairs = zip(part.rule.variables, part.values, strict=True)
            for place, (name, value) in enumerate(pairs):
                if isinstance(name, str):
                    if value is not None and value >= 0 and " " not in name:
                        entities[name] = value
                elif place < part.rule.tags and tags.setdefault(name, value) != value:
                    # Two parts word different values of one list.
                    tags[name[0], (*name[1], str(value))] = value
        has_brackets = any(use.branches for use in edge.rule.uses)
        items = _resolved(edge.rule.items, iter(edge.children)) if has_brackets else edge.rule.items
        children = [list(map(derivation, phrases)) for phrases in edge.phrases()]
        edge.derived = Derivation(edge.rule.production, items, tags, entities, children)
    return edge.derived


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
