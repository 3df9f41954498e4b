"""Errors that a condition or an expression can have wherever it stands."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator, Sequence

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import (
    PRESENCE,
    Declarations,
    undefined,
    unknown_variable,
)
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.tokens import DATE, NUMBER

_READS_AS_NUMBER_OR_DATE = re.compile(f"{NUMBER}|{DATE}").fullmatch
_KINDS = {"text": "text", "number": "a number", "date": "a date", "flag": "true or false"}


def outer_paths(node: s.Node) -> Iterator[s.Path]:
    """The paths of a formula, less those that start from an item, as inside `some` or `where`."""
    match node:
        case s.Path():
            yield node
        case s.Some(inner) | s.Follow(inner):
            yield from outer_paths(inner)
        case s.Function(_, arguments):
            yield from (path for each in arguments for path in outer_paths(each))
        case _:
            yield from (path for each in s.children(node) for path in outer_paths(each))


def start_errors(
    path: s.Path, variables: Sequence[str], may_be_text: bool = True
) -> Iterator[Diagnostic]:
    """The error of a path that must start from one of the variables, if it does not."""
    first = path.steps[0]
    if first.backward or first.name not in variables:
        name = "^" * first.backward + first.name
        remedy = f"write `{variables[0] if variables else 'p'}.{name}` for an attribute"
        remedy += f', or "{name}" for text' * (may_be_text and path == s.Path.of(name))
        if name.partition("-")[0] in variables:
            remedy = f"to subtract, put spaces around the sign: `{name.replace('-', ' - ')}`"
        yield unknown_variable(name, first, variables, remedy)


def condition_errors(
    condition: s.Formula | None,
    declared: Declarations,
    variables: Sequence[str] | None = None,
    has_tags: bool = False,
) -> Iterator[Diagnostic]:
    """With `variables`, every path must start from one. Only a production's may test tags."""
    if condition is None:
        return
    for path in outer_paths(condition) if variables is not None else ():
        yield from start_errors(path, variables or ())
    for node in s.walk(condition):
        match node:
            case s.Slot() if not has_tags:
                hint = "test a path instead, such as `value` or `p.city`"
                message = "only the condition of a production can test a tag"
                yield Diagnostic("misplaced-tag", message, node.at, hint)
            case s.Slot(_, _, (first, *_)):
                hint = "remove the filter; a condition tests the value as the record has it"
                message = "a tag in a condition cannot have a filter"
                yield Diagnostic("misplaced-filter", message, first.at, hint)
            case s.Step(s.ANY):
                yield misplaced_star(node)
            case s.Constant(text, "date") if not _is_day(text):
                message = f"the calendar has no day {text}"
                yield Diagnostic("bad-date", message, node.at, "write year-month-day: 1990-01-31")
            case s.Compare(left, operator, right):
                yield from _comparison_errors(left, operator, right)
            case s.Exists(s.Constant(_, "text" | "number" | "date")):
                message = "a constant on its own is no condition"
                hint = 'compare something with it; for one of several, write `x in {"a", "b"}`'
                yield Diagnostic("constant-condition", message, node.at, hint)
            case s.Member(_, _, s.Name() as use) | s.Like(_, _, s.Name() as use):
                yield from _set_errors(node, use, declared)
            case s.Member(operand, values):
                for value in values:
                    yield from _comparison_errors(operand, "=", value)
            case s.Like(s.Count() | s.Constant()) | s.IsA(s.Count() | s.Constant()):
                message = "`like` and `is` test a path or a tag, not a count or a constant"
                yield Diagnostic("type-mismatch", message, node.at, "compare with `=`, `<` or `>`")
            case s.IsA(_, kind) if kind.text not in PRESENCE:
                yield from declared.type_errors(kind)


def _set_errors(
    test: s.Member | s.Like, use: s.Name, declared: Declarations
) -> Iterator[Diagnostic]:
    if use.text not in declared.sets:
        remedy = f'define it with `values {use.text} = {{"one", "other"}}`'
        if isinstance(test, s.Like):
            remedy = f'write "{use.text}" for text, or {remedy}'
        else:
            remedy += "; `=` asks whether an attribute's list has a value"
        yield undefined(
            "unknown-set", "set", use.text, use, did_you_mean(use.text, declared.sets, remedy)
        )
        return
    wanted = "text" if isinstance(test, s.Like) else _kind(test.operand)
    if odd := wanted and next(
        (v for v in declared.sets[use.text].values if v.kind != wanted), None
    ):
        message = f"the set `{use.text}` holds {_KINDS[odd.kind]}, where {_KINDS[wanted]} is needed"
        yield Diagnostic("type-mismatch", message, use.at, f"change `{odd.text}` at {odd.at}")


def misplaced_star(step: s.Step) -> Diagnostic:
    message = "`*` can only lead the path of `select`, `omit` or `consult`"
    hint = "name the attribute; a selected path covers everything below it without a `*`"
    return Diagnostic("bad-path", message, step.at, hint)


def _comparison_errors(left: s.Operand, operator: str, right: s.Operand) -> Iterator[Diagnostic]:
    one, other = _kind(left), _kind(right)
    if one and other and one != other:
        message = f"this compares {_KINDS[one]} with {_KINDS[other]}"
        hint = "write a number or a date with no quotes, and compare `count(...)` with a number"
        yield Diagnostic("type-mismatch", message, right.at, hint)
    elif isinstance(left, s.Constant) and isinstance(right, s.Constant):
        hint = (
            "take the quotes off the side that names an attribute; use backticks if it has spaces"
        )
        yield Diagnostic("constant-condition", "this compares two constants", left.at, hint)
    elif operator not in ("=", "!=") and "flag" in (one, other):
        message = f"`{operator}` cannot order true and false"
        yield Diagnostic("type-mismatch", message, right.at, "compare with `=` or `!=`")
    elif operator not in ("=", "!="):
        for side in (left, right):
            if _kind(side) == "text" and isinstance(side, s.Constant):
                yield from _ordered_text(side, operator)


def _ordered_text(constant: s.Constant, operator: str) -> Iterator[Diagnostic]:
    if _READS_AS_NUMBER_OR_DATE(constant.text):
        message = f'`{operator}` would order "{constant.text}" as text, where "10" comes before "9"'
        hint = f"remove the quotes: `{constant.text}`"
        yield Diagnostic("type-mismatch", message, constant.at, hint)


def _kind(operand: s.Operand) -> str | None:
    if isinstance(operand, s.Count):
        return "number"
    return operand.kind if isinstance(operand, s.Constant) else None


def _is_day(text: str) -> bool:
    try:
        datetime.date.fromisoformat(text)
    except ValueError:
        return False
    return True
