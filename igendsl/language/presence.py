"""What a bare path means in rules that were learned under lock format 1."""

from __future__ import annotations

from typing import TypeVar

from igendsl.language import syntax as s

N = TypeVar("N", bound=s.Node)


def with_presence_tests(statement: N) -> N:
    """The statement with `x is present` for each bare `x`, which is what its learner meant.

    A bare path that a person writes is a flag, and fails for false, no and 0.
    """

    def spelled_out(node: s.Node) -> s.Node:
        if isinstance(node, s.Exists) and isinstance(node.operand, s.Path):
            return s.IsA(node.operand, s.Name("present"), at=node.at)
        return node

    has_bare_path = any(isinstance(each, s.Exists) for each in s.walk(statement))
    return s.rewritten(statement, spelled_out) if has_bare_path else statement
