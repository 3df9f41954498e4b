"""What every node is, and how a tree is walked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

from igendsl.language.diagnostics import Position

ANY = "*"
ANYTHING = "anything"
START = "S"
T = TypeVar("T")
N = TypeVar("N", bound="Node")
_SEPARATORS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=16384)
def key(name: str) -> str:
    """The form in which attribute and tag names are compared: `Birth date` is `birthDate`."""
    return _SEPARATORS.sub("", name).casefold() or name


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def syntax_node(kind: type[T]) -> type[T]:
    """Make a kind of node: a dataclass with slots, which the type checker holds to be frozen.

    The kinds share `Node`'s methods. To generate six for each took a tenth of the start-up time.
    """
    made: Any = dataclass(slots=True, eq=False, repr=False)(kind)
    made._meaning = attrgetter(
        "__class__.__name__", *(each.name for each in fields(made) if each.compare)
    )
    return cast(type[T], made)


@syntax_node
class Node:
    """Nodes are equal if they are of one kind and mean the same, wherever they stand."""

    _meaning: ClassVar[Callable[[Node], object]]
    at: Position | None = field(default=None, compare=False, repr=False, kw_only=True)

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return type(other) is kind and kind._meaning(self) == kind._meaning(other)

    def __hash__(self) -> int:
        return hash(type(self)._meaning(self))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


@syntax_node
class Line(Node):
    """Something that stands on a line of its own. `comment` is what follows its `#`, if any."""

    comment: str = field(default="", compare=False, repr=False, kw_only=True)


@syntax_node
class Name(Node):
    """A use of a variable, type or predicate, kept as a node for its position."""

    text: str


def field_names(kind: type[Node]) -> tuple[str, ...]:
    """The fields that carry a node's meaning, in the order of its constructor."""
    return kind.__match_args__


def children(node: Node) -> Iterator[Node]:
    """The nodes directly under this one, in the order of its fields."""
    for name in field_names(type(node)):
        held = getattr(node, name)
        for child in held if isinstance(held, tuple) else (held,):
            if isinstance(child, Node):
                yield child


def walk(node: Node) -> Iterator[Node]:
    """The node and everything under it, each node before its children."""
    yield node
    for name in field_names(type(node)):
        held = getattr(node, name)
        for child in held if isinstance(held, tuple) else (held,):
            if isinstance(child, Node):
                yield from walk(child)


def rewritten(node: N, change: Callable[[Node], Node]) -> N:
    """The node with `change` applied to everything under it, from the leaves up, and to itself."""
    changed: dict[str, Any] = {}
    for name in field_names(type(node)):
        held = getattr(node, name)
        if isinstance(held, Node):
            changed[name] = rewritten(held, change)
        elif isinstance(held, tuple) and held and isinstance(held[0], Node):
            changed[name] = tuple(rewritten(each, change) for each in held)
    return cast(N, change(replace(node, **changed) if changed else node))
