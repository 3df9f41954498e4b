"""Taking what may not be written out of statements, so that no rule that is left says more.

An item goes alone where that leaves the rest as it was, or makes a rule apply less widely.
Otherwise its statement goes, and then whatever needs that statement.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from igendsl.language import syntax as s
from igendsl.language.compiler import prelude_for
from igendsl.language.syntax import Statement
from igendsl.learning.merging.topics import Symbol, needs, provides

_LISTS: dict[type, str] = {
    s.Precedence: "later",
    s.Say: "paths",
    s.Format: "tags",
    s.Priority: "tags",
    s.Predicate: "body",
    s.OutputGroup: "body",
    s.Schema: "body",
    s.Series: "parts",
    s.Choice: "branches",
}
"""The lists from which an item can be taken with no change in what the others mean."""

_SETS: dict[type, str] = {s.Member: "values", s.ValueSet: "values", s.Like: "patterns"}
_DEFINED = ("step", "category", "type", "values", "fact")

N = TypeVar("N", bound=s.Node)


@dataclass(frozen=True, slots=True)
class Redaction:
    """`tells` judges a node apart from those under it, given its statement's variables.

    `lost` are the definitions that have gone, and `rigid` those that may not be narrowed.
    """

    tells: Callable[[s.Node, set[str]], bool]
    comment_tells: Callable[[str], bool]
    lost: frozenset[Symbol] = frozenset()
    rigid: frozenset[Symbol] = frozenset()

    def of_all(self, parts: Mapping[str, Sequence[Statement]]) -> dict[str, list[Statement]]:
        """Return what is left of each part's statements."""
        given = [each for part in parts.values() for each in part]
        defined = {symbol for each in given for symbol in provides(each) if symbol[0] in _DEFINED}
        defined -= {symbol for each in prelude_for(given) for symbol in provides(each)}
        turn = replace(self, rigid=_rigid(given))
        while True:
            kept = {name: list(filter(None, map(turn.of, part))) for name, part in parts.items()}
            left = {symbol for part in kept.values() for each in part for symbol in provides(each)}
            if turn.lost == defined - left:
                return kept
            turn = replace(turn, lost=frozenset(defined - left))

    def of(self, statement: Statement) -> Statement | None:
        """Return what is left of a statement, if anything."""
        may_narrow = not self.rigid or self.rigid.isdisjoint(provides(statement))
        return self._left(statement, _variables(statement), may_narrow)

    def _left(self, node: N, bound: set[str], may_narrow: bool) -> N | None:
        may_narrow = may_narrow and not _reverses(node)
        if self.tells(node, bound):
            shorter = self._shorter_set(node, bound) if may_narrow else None
            if shorter is None:
                return None
            node = shorter
        if self.lost and not _holds_list(node) and not self.lost.isdisjoint(needs(node)):
            return None
        changes: dict[str, Any] = {}
        if isinstance(node, s.Line) and self.comment_tells(node.comment):
            changes["comment"] = ""
        for name in s.field_names(type(node)):
            held = getattr(node, name)
            old = [
                e for e in (held if isinstance(held, tuple) else [held]) if isinstance(e, s.Node)
            ]
            new = [self._left(each, bound, may_narrow) for each in old]
            if all(one is other for one, other in zip(old, new, strict=True)):
                continue
            gone = [one for one, other in zip(old, new, strict=True) if other is None]
            is_list = _LISTS.get(type(node)) == name or (may_narrow and isinstance(node, s.Or))
            if gone and not (is_list and _can_lose(gone, new)):
                return None
            changes[name] = tuple(filter(None, new)) if isinstance(held, tuple) else new[0]
        return replace(node, **changes) if changes else node

    def _shorter_set(self, node: N, bound: set[str]) -> N | None:
        def having(*values: object) -> N:
            changes: dict[str, Any] = {_SETS[type(node)]: values}
            return replace(node, **changes)

        held = getattr(node, _SETS[type(node)]) if type(node) in _SETS else ()
        left = [each for each in held if not self.tells(having(each), bound)]
        return having(*left) if left else None


def _reverses(node: s.Node) -> bool:
    """Whether a narrower condition under this node could say more, or say something else."""
    match node:
        case s.SelectionRule(action):
            return action == "omit"
        case s.Bracket(_, optional, ordered):
            return optional or ordered
    return isinstance(node, s.Not | s.Let | s.Conditional | s.Function)


def _rigid(statements: Sequence[Statement]) -> frozenset[Symbol]:
    """The sets and types that are tested where narrowing them is not safe."""

    def reversed_needs(node: s.Node) -> Iterator[Symbol]:
        return (symbol for each in s.walk(node) if _reverses(each) for symbol in needs(each))

    rigid = {each for line in statements for each in reversed_needs(line)}
    types = [each for each in statements if isinstance(each, s.TypeDeclaration)]
    while more := {n for t in types if rigid.intersection(provides(t)) for n in needs(t)} - rigid:
        rigid |= more
    return frozenset(each for each in rigid if each[0] in ("type", "values"))


def _holds_list(node: s.Node) -> bool:
    return any(type(each) in _LISTS for each in s.walk(node))


def _can_lose(gone: Sequence[s.Node], left: Sequence[s.Node | None]) -> bool:
    """Whether something is left of a list, and nothing that narrowed it has gone."""
    idle = s.Comment | s.Blank | s.Where | s.Focus
    return not any(isinstance(each, s.Where) for each in gone) and any(
        each and not isinstance(each, idle) for each in left
    )


def _variables(statement: Statement) -> set[str]:
    found = {"value", "root", "this", getattr(statement, "variable", "")}
    for node in s.walk(statement):
        if isinstance(node, s.Name | s.Parameter):
            found.add(node.text if isinstance(node, s.Name) else node.name)
    return found
