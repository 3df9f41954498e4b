"""One spelling for statements that mean the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from igendsl.language import syntax as s
from igendsl.language.lock import bare
from igendsl.language.syntax import key

N = TypeVar("N", bound=s.Node)


def canonical(node: N) -> N:
    """The node with its names as keys, its sets sorted and a production's variables numbered."""
    if isinstance(node, s.Line):
        node = bare(node)
    if isinstance(node, s.Production):
        node = _rewritten(node, _numbering(node))
    return _rewritten(node, _normal)


def steps_of(schema: s.Schema) -> list[s.Expression]:
    """A schema's steps, however they are spread over lines."""
    lines = [line.expression for line in schema.body if isinstance(line, s.Steps)]
    return list(_flattened(s.Series(tuple(lines))))


def _flattened(expression: s.Expression) -> Iterator[s.Expression]:
    if isinstance(expression, s.Series):
        for part in expression.parts:
            yield from _flattened(part)
    else:
        yield expression


def _rewritten(node: N, rewrite: Callable[[s.Node], Any]) -> N:
    """The tree with `rewrite` applied to each node, from the leaves up."""

    def inner(held: Any) -> Any:
        if isinstance(held, tuple):
            return tuple(map(inner, held))
        return _rewritten(held, rewrite) if isinstance(held, s.Node) else held

    fields = {name: inner(getattr(node, name)) for name in s.field_names(type(node))}
    rewritten: N = rewrite(type(node)(**fields))
    return rewritten


def _numbering(production: s.Production) -> Callable[[s.Node], s.Node]:
    nodes = list(s.walk(production))
    types = {id(node.type) for node in nodes if isinstance(node, s.IsA)}
    used = dict.fromkeys(n.text for n in nodes if isinstance(n, s.Name) and id(n) not in types)
    numbers = {name: f"#{number}" for number, name in enumerate(used)}

    def rename(node: s.Node) -> s.Node:
        match node:
            case s.Name(text) if text in numbers:
                return s.Name(numbers[text])
            case s.Path((s.Step(name, False), *rest)) if name in numbers:
                return s.Path((s.Step(numbers[name]), *rest))
        return node

    return rename


def _as_set(members: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(members), key=repr))


def _normal(node: s.Node) -> s.Node:
    match node:
        case s.Step(name) | s.Slot(name) | s.Output(name) | s.OutputGroup(name):
            return replace(node, name=key(name))
        case s.Compare(left, "=", s.Constant() as constant):
            return s.Member(left, (constant,))
        case s.Compare(left, "!=", s.Constant() as constant):
            return s.Not(s.Member(left, (constant,)))
        case s.Member(operand, values):
            return s.Member(operand, _as_set(values))
        case s.Like(operand, patterns):
            return s.Like(operand, _as_set(patterns))
        case s.And(conditions) | s.Or(conditions):
            return replace(node, conditions=_as_set(conditions))
        case s.Together(tags) | s.Format(tags):
            return replace(node, tags=_as_set(tags))
        case s.Alias(tag, _, phrases):
            return replace(node, tag=key(tag), phrases=_as_set(phrases))
        case s.Split(attribute):
            return replace(node, attribute=key(attribute))
        case s.Schema():
            return replace(node, body=tuple(map(s.Steps, steps_of(node))))
    return node
