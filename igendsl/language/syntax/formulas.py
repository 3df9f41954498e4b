"""The nodes of paths, conditions and expressions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from igendsl.language.syntax.nodes import Name, Node, syntax_node


@syntax_node
class Step(Node):
    """One link of a path: `title`, `^title` backwards, `ft[1]` the first or `ft[-1]` the last."""

    name: str
    backward: bool = False
    index: int | None = None


@syntax_node
class Path(Node):
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, *names: str) -> Path:
        """The path that follows each name forwards."""
        return cls(tuple(map(Step, names)))


@syntax_node
class Constant(Node):
    """`"Oscar"`, `2.5`, `1990-01-31` or `true`; the kind decides how values compare with it."""

    text: str
    kind: Literal["text", "number", "date", "flag"] = "text"


@syntax_node
class Filter(Node):
    """A format applied to a value: `date("long")`."""

    name: str
    arguments: tuple[str, ...] = ()


@syntax_node
class Slot(Node):
    """A tag: `$born`, `$born(p)` or `$employer(p, firm) | the`. A nested name is dotted."""

    name: str
    arguments: tuple[Name, ...] = ()
    filters: tuple[Filter, ...] = ()


@syntax_node
class Count(Node):
    """`count(award)`: how many values a path or a tag holds."""

    of: Path | Slot


@syntax_node
class Arithmetic(Node):
    left: Operand
    operator: Literal["+", "-", "*", "/"]
    right: Operand


@syntax_node
class Negative(Node):
    """`-change`. A negative number is a `Constant`."""

    operand: Operand


@syntax_node
class SortKey(Node):
    """`minute` or `points descending`, after `by`."""

    value: Operand
    descending: bool = False


@syntax_node
class Function(Node):
    """`sum(item.price where kind = "book")`, `greatest(player by points)`.

    A `count` of one path or tag, with no `where` or `by`, is a `Count`.
    """

    name: str
    arguments: tuple[Formula, ...] = ()
    where: Condition | None = None
    by: tuple[SortKey, ...] = ()


@syntax_node
class Follow(Node):
    """`greatest(player by points).name`: a path from what a function gives."""

    start: Function
    path: Path


@syntax_node
class Conditional(Node):
    """`a if c else b`. With no `else` it has no value where the condition fails."""

    value: Formula
    condition: Condition
    otherwise: Formula | None = None


Operand = Path | Slot | Count | Constant | Arithmetic | Negative | Function | Follow | Conditional


@syntax_node
class Compare(Node):
    left: Operand
    operator: Literal["=", "!=", "<", "<=", ">", ">="]
    right: Operand


@syntax_node
class Member(Node):
    """`value in {"a", "b"}`, or `value in coastal`: a program has the named set's values here."""

    operand: Operand
    values: tuple[Constant, ...]
    named: Name | None = None


@syntax_node
class Like(Node):
    """`value like "United *"` or `value like {"* of *", "*s"}`; `*` stands for any characters.

    After `value like coastal`, a program has the named set's values as the patterns.
    """

    operand: Operand
    patterns: tuple[str, ...]
    named: Name | None = None


@syntax_node
class IsA(Node):
    """`p is actor`, a kind of value as in `value is date`, `x is present` or `x is missing`."""

    operand: Operand
    type: Name


@syntax_node
class Exists(Node):
    """An operand on its own, where a condition is needed."""

    operand: Operand


@syntax_node
class Some(Node):
    """`some award (title = "Oscar" and year > 1990)`: one node at the path meets the condition."""

    path: Path
    condition: Condition


@syntax_node
class Not(Node):
    condition: Condition


@syntax_node
class And(Node):
    conditions: tuple[Condition, ...]


@syntax_node
class Or(Node):
    conditions: tuple[Condition, ...]


Condition = Compare | Member | Like | IsA | Exists | Some | Not | And | Or
Formula = Operand | Condition
"""What has a value. A condition's is true or false; a bare path here is a `Path`, not `Exists`."""


def all_of(conditions: Iterable[Condition]) -> Condition | None:
    """The conditions joined by `and`. One stands alone, and none gives no condition."""
    parts = tuple(conditions)
    return And(parts) if len(parts) > 1 else next(iter(parts), None)


def conjuncts(condition: Condition | None) -> list[Condition]:
    """The parts of a condition that `and` joins."""
    if isinstance(condition, And):
        return [part for each in condition.conditions for part in conjuncts(each)]
    return [] if condition is None else [condition]
