"""What a bare path means in rules that were learned under lock format 1."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from igendsl.language import syntax as s
from igendsl.language.lock import Digest, Lock, bare

N = TypeVar("N", bound=s.Node)


def as_first_meant(
    statements: Sequence[s.Statement], lock: Lock
) -> tuple[list[s.Statement], set[s.Statement]]:
    """The statements, with presence tests in those of a format 1 lock; and the learned of them."""
    learned = set(lock.learned_among(statements))
    old = {bare(each) for each in lock.learned if not isinstance(each, Digest)}
    meant = {each: with_presence_tests(each) for each in learned if old and bare(each) in old}
    if not meant:
        return list(statements), learned
    return [meant.get(each, each) for each in statements], learned.union(meant.values())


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
