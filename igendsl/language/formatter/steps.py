"""The steps of a schema as text."""

from __future__ import annotations

from igendsl.language import syntax as s
from igendsl.language.formatter.formulas import filtering, guard, limit, path, sorting
from igendsl.language.formatter.items import item
from igendsl.language.tokens import RESERVED, spell

WIDTH = 100
INDENT = "  "
NOT_CALLS = (*RESERVED, "paragraph", "sentence", "say", "again")


def expression(node: s.Expression, grouped: bool = False) -> str:
    match node:
        case s.Call(name, arguments, again):
            listed = f"({', '.join(map(argument, arguments))})" * bool(arguments)
            text = spell(name, NOT_CALLS) + listed + " again" * again
        case s.SayCategory(category):
            text = f"say {item(category)}"
        case s.Guarded(body, condition):
            text = expression(body, _needs_group(body, node)) + guard(condition)
        case s.Loop():
            text = f"{loop_head(node)} ({expression(node.body)})"
        case s.Boundary(kind):
            text = kind
        case s.Repeat(body, operator):
            text = expression(body, _needs_group(body, node)) + operator
        case s.Series(parts) | s.Choice(parts):
            gap = " | " if isinstance(node, s.Choice) else " "
            text = gap.join(expression(part, _needs_group(part, node)) for part in parts)
    return f"({text})" if grouped else text


def _needs_group(part: s.Expression, whole: s.Expression) -> bool:
    if isinstance(part, s.Repeat):
        return isinstance(whole, s.Repeat)
    if isinstance(part, s.Series):
        return not isinstance(whole, s.Choice | s.Guarded)
    if isinstance(part, s.Guarded):
        return not isinstance(whole, s.Choice)
    return isinstance(part, s.Choice)


def broken(node: s.Expression, indent: str, grouped: bool) -> list[str]:
    """An expression on one line if it fits, else as a group with one part to a line."""
    flat = indent + expression(node, grouped)
    if len(flat) <= WIDTH or isinstance(node, s.Call | s.Boundary | s.SayCategory):
        return [flat]
    if isinstance(node, s.Loop):
        return [f"{indent}{loop_head(node)} (", *_inside(node.body, indent + INDENT), indent + ")"]
    if isinstance(node, s.Repeat | s.Guarded):
        *above, last = broken(node.body, indent + INDENT * grouped, _needs_group(node.body, node))
        after = node.operator if isinstance(node, s.Repeat) else guard(node.condition)
        lines = [*above, last + after]
        return [indent + "(", *lines, indent + ")"] if grouped else lines
    return [indent + "(", *_parts(node, indent + INDENT), indent + ")"]


def _inside(node: s.Expression, indent: str) -> list[str]:
    """The lines between a pair of brackets."""
    if isinstance(node, s.Series | s.Choice):
        return _parts(node, indent)
    return broken(node, indent, grouped=False)


def _parts(node: s.Series | s.Choice, indent: str) -> list[str]:
    lines: list[str] = []
    for part in node.parts if isinstance(node, s.Series) else node.branches:
        grouped = _needs_group(part, node)
        if isinstance(part, s.Series) and not grouped and len(indent + expression(part)) > WIDTH:
            first, *rest = _parts(part, indent)
        else:
            first, *rest = broken(part, indent, grouped)
        is_alternative = bool(lines) and isinstance(node, s.Choice)
        lines += [f"{indent}| {first.lstrip()}" if is_alternative else first, *rest]
    return lines


def loop_head(node: s.Loop) -> str:
    clauses = filtering(node.where) + sorting(node.by) + limit(node.limit)
    return f"for {spell(node.variable.text)} in {path(node.path)}{clauses}"


def argument(node: s.Argument) -> str:
    variable = spell(node.variable.text)
    return f"{spell(node.parameter.text)}: {variable}" if node.parameter else variable
