"""Which nested frames a domain takes for entities of their own, even where they lack a name."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language import syntax
from igendsl.language.syntax import Path, Predicate, SelectionRule, Slot, Statement, key


class NamedKinds(NamedTuple):
    """A frame should have a name if one of `links` leads to it, or one of `names` is blank."""

    links: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    def include(self, frame: Frame, link: Fact) -> bool:
        return link.key in self.links or not self.names.isdisjoint(frame.blanks or ())


def named_kinds(statements: Sequence[Statement], tags: Iterable[str]) -> NamedKinds:
    """`tags` are those of the domain's productions. A closed list shows its own names."""
    names = {
        key(part.steps[1].name)
        for each in statements
        if isinstance(each, syntax.Naming) and each.condition is None
        for part in each.parts
        if isinstance(part, Path) and len(part.steps) == 2
    }
    selected = names if syntax.Otherwise("select") in statements else ()
    return NamedKinds(_entity_links(statements, tags, names), frozenset(selected))


def _entity_links(
    statements: Sequence[Statement], tags: Iterable[str], names: Container[str]
) -> frozenset[str]:
    """The keys of the attributes that the domain expects to lead to something with a name.

    It does if it has the attribute as a tag, selects a name under it,
    or says it as well as what is in it. A computed item whose name is a tag is none.
    """
    tags = {name for shelf in tags for name in shelf.split()}
    found = {name.rpartition(".")[2] for name in tags}
    lets = {key(s.target.steps[-1].name) for s in statements if isinstance(s, syntax.Let)}
    for each in statements:
        if isinstance(each, syntax.Precedence | syntax.Ordering):
            slots = (node for node in syntax.walk(each) if isinstance(node, Slot))
            found.update(key(slot.name.rpartition(".")[2]) for slot in slots)
        elif isinstance(each, SelectionRule) and len(steps := each.path.steps) > 1:
            keys = [key(step.name) for step in steps]
            if keys[-1] in names and not (keys[-2] in lets and ".".join(keys) in tags):
                found.add(key(steps[-2].name))
        elif isinstance(each, Predicate):
            found.update(_introduced(each))
    return frozenset(found)


def _introduced(predicate: Predicate) -> Iterator[str]:
    """The attributes that a predicate says both by themselves and by something under them."""
    said = {p.steps for line in predicate.body if isinstance(line, syntax.Say) for p in line.paths}
    ends = {
        node.left.steps: node.right.steps[-1]
        for node in syntax.walk(predicate)
        if isinstance(node, syntax.Compare)
        if isinstance(node.left, Path) and isinstance(node.right, Path)
    }
    for steps in said.intersection(each[:end] for each in said for end in range(1, len(each))):
        yield key(ends.get(steps, steps[-1]).name)
