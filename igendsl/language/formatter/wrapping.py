"""Breaking a statement that is too long for a line.

A line breaks only inside brackets, so that deleting one line never joins the rest to another
statement. The longest bracket opens first. A line with no long bracket or formula stays long.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.formatter import formulas as f
from igendsl.language.formatter import items
from igendsl.language.formatter.statements import statement
from igendsl.language.formatter.steps import INDENT, WIDTH
from igendsl.language.lines import MAX_NESTING
from igendsl.language.tokens import quote, tokenize

SHORTEST_OPENED = 40
"""Opening a shorter bracket gains too little."""

_MOST_OPENED = 12  # Opening may add a bracket, and brackets nest only so deep.
_MOST_GROUPS = 200  # Each is a level of recursion.
_GUARDED = s.SelectionRule | s.TypeDeclaration | s.Naming | s.Pronouns | s.Format | s.Features


class _Group(NamedTuple):
    """Text that can be opened: `rows` gives what stands between its `ends`, for a given width."""

    flat: str
    ends: str
    rows: Callable[[int], Iterable[_Row]]


_Row = list[str | _Group]


def wrapped(line: s.Line, indent: str) -> list[str]:
    """The lines of a statement, without its comment and its block."""
    flat = indent + statement(line)
    if len(flat) <= WIDTH or _nesting(flat) > MAX_NESTING - _MOST_OPENED:
        return [flat]
    return _laid_out(_statement(line), indent)


def _nesting(text: str) -> int:
    kinds = (token.type for token in tokenize(text))
    return max(accumulate((each in "([{") - (each in ")]}") for each in kinds))


def _laid_out(row: _Row, indent: str) -> list[str]:
    flat = indent + _flat(row)
    groups = ((place, each) for place, each in enumerate(row) if isinstance(each, _Group))
    place, group = max(groups, key=lambda each: len(each[1].flat), default=(0, None))
    inner = indent + INDENT
    if len(flat) <= WIDTH or len(inner) > len(INDENT) * _MOST_OPENED:
        return [flat]
    if group is None or len(group.flat) < SHORTEST_OPENED:
        return [flat]
    return [
        *_laid_out([*row[:place], group.ends[0]], indent),
        *(text for each in group.rows(WIDTH - len(inner)) for text in _laid_out(each, inner)),
        *_laid_out([group.ends[1], *row[place + 1 :]], indent),
    ]


def _flat(row: _Row) -> str:
    return "".join(each if isinstance(each, str) else each.flat for each in row)


def _statement(line: s.Line) -> _Row:
    match line:
        case s.Production(head, body, condition, in_order, preferred):
            start = "prefer " * preferred + items.item(head) + " -> "
            row = [start, *_joined(_items(body)), *_guard(condition), " in order" * in_order]
            return (
                row
                if sum(isinstance(each, _Group) for each in row) < _MOST_GROUPS
                else [_flat(row)]
            )
        case s.Let(target, formula):
            return [f"let {f.path(target)} = ", *_formula(formula)]
        case s.Where(condition):
            return ["where ", *_formula(condition)]
        case s.ValueSet(_, values):
            start = statement(replace(line, values=())).removesuffix("{}")
            return [start, _set(list(map(f.formula, values)))]
    if isinstance(line, _GUARDED):
        return [statement(replace(line, condition=None)), *_guard(line.condition)]
    return [statement(line)]


def _joined(rows: Iterable[_Row]) -> _Row:
    return [part for row in rows for part in (" ", *row)][1:]


# Items


def _items(nodes: Sequence[s.Item]) -> list[_Row]:
    return [_item(node, text) for node, text in zip(nodes, items.items(nodes), strict=True)]


def _item(node: s.Item, text: str) -> _Row:
    bracket = node.item if isinstance(node, s.Filtered) else node
    if not isinstance(bracket, s.Bracket):
        return [text]
    flat = items.item(bracket)
    return [_Group(flat, flat[0] + flat[-1], lambda w: _branches(bracket, w)), text[len(flat) :]]


def _branches(bracket: s.Bracket, width: int) -> Iterator[_Row]:
    """A row for each branch, or several that are filled from the left."""
    for place, branch in enumerate(bracket.branches):
        first, *rest = _items(branch.items)
        if place and isinstance(first[0], str) and not bracket.ordered:
            first[0] = items.not_a_filter(first[0])
        row: _Row = [("else " if bracket.ordered else "| ") * bool(place), *first]
        if branch.condition:
            rest.append(["if ", *_formula(branch.condition)])
        for each in rest:
            if len(_flat(row)) + 1 + len(_flat(each)) > width:
                yield row
                row = [INDENT * (len(bracket.branches) > 1), *each]
            else:
                row += [" ", *each]
        yield row


# Formulas


def _guard(condition: s.Condition | None) -> _Row:
    return [" if ", *_formula(condition)] if condition else []


def _formula(node: s.Formula, least: int = f.FORMULA) -> _Row:
    flat = f.formula(node, least)
    if isinstance(node, s.And | s.Or | s.Conditional | s.Arithmetic) or f.binding(node) < least:
        return [_Group(flat, "()", lambda _: _operations(node))]
    match node:
        case s.Member(_, values, None) | s.Not(s.Member(_, values, None)):
            group = _set(list(map(f.formula, values)))
        case s.Like(_, patterns, None) | s.Not(s.Like(_, patterns, None)) if len(patterns) > 1:
            group = _set(list(map(quote, patterns)))
        case s.Not(s.And() | s.Or() | s.Some() as inner):
            return ["not ", *_formula(inner, f.TEST)]
        case s.Some(_, inner):
            group = _Group(f"({f.formula(inner)})", "()", lambda _: _operations(inner))
        case s.Function(name):
            start = f.formula(s.Function(name))[:-2]
            group = _Group(flat[len(start) :], "()", lambda _: _arguments(node))
        case s.Follow(function):
            return [*_formula(function), flat[len(f.formula(function)) :]]
        case s.Compare(left, operator, right):
            return [*_formula(left, f.SUM), f" {operator} ", *_formula(right, f.SUM)]
        case _:
            return [flat]
    return [flat.removesuffix(group.flat), group]


def _operations(node: s.Formula) -> list[_Row]:
    """A row for each operand of the outermost chain, starting with its operator."""
    match node:
        case s.And(parts) | s.Or(parts):
            word, least = ("and ", f.NOT) if isinstance(node, s.And) else ("or ", f.AND)
            return [[word * bool(n), *_formula(each, least)] for n, each in enumerate(parts)]
        case s.Conditional(value, condition, otherwise):
            row = [*_formula(value, f.OR), *_guard(condition)]
            if otherwise is None:
                return [row]
            is_chain = isinstance(otherwise, s.Conditional)
            first, *rest = _operations(otherwise) if is_chain else [_formula(otherwise)]
            return [row, ["else ", *first], *rest]
        case s.Arithmetic(left, operator, right):
            level = f.binding(node)
            is_chain = isinstance(left, s.Arithmetic) and f.binding(left) == level
            above = _operations(left) if is_chain else [_formula(left, level)]
            return [*above, [f"{operator} ", *_formula(right, level + 1)]]
    return [_formula(node)]


def _arguments(call: s.Function) -> Iterator[_Row]:
    for place, each in enumerate(call.arguments, 1):
        yield [*_formula(each), "," * (place < len(call.arguments))]
    if call.where:
        yield ["where ", *_formula(call.where)]
    if call.by:
        yield [f.sorting(call.by).lstrip()]


def _set(members: list[str]) -> _Group:
    return _Group(f"{{{', '.join(members)}}}", "{}", lambda _: ([f"{each},"] for each in members))
