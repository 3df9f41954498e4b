"""One spelling for statements that mean the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from igendsl.language import syntax as s
from igendsl.language.checks.wording import parts_of
from igendsl.language.lock import bare
from igendsl.language.syntax import key

N = TypeVar("N", bound=s.Node)


def canonical(node: N) -> N:
    """The node with its names as keys, its sets sorted and a production's variables numbered."""
    if isinstance(node, s.Line):
        node = bare(node)
    if isinstance(node, s.Production):
        node = s.rewritten(node, _numbering(node))
    return s.rewritten(node, _normal)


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


def _numbering(production: s.Production) -> Callable[[s.Node], s.Node]:
    parts = parts_of(production)
    used = dict.fromkeys(each.text for each in production.head.arguments)
    used |= dict.fromkeys((*parts.bound(), *(each.text for each in parts.mentions)))
    numbers = {name: f"#{number}" for number, name in enumerate(used)}

    def rename(node: s.Node) -> s.Node:
        match node:
            case s.Name(text) if text in numbers:
                return s.Name(numbers[text])
            case s.Path((s.Step(name, False, None), *rest)) if name in numbers:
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
        case s.Member(_, values) | s.ValueSet(_, values):
            return replace(node, values=_as_set(values))
        case s.Like(_, patterns):
            return replace(node, patterns=_as_set(patterns))
        case s.Key(name) | s.Grouping(name) | s.ColumnItems(name) | s.Lookup(name):
            return replace(node, name=key(name))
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
