"""A file's table of contents."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import outputs_of
from igendsl.language.diagnostics import Position
from igendsl.language.formatter import format_node, format_tag
from igendsl.language.parser import Source


class Heading(NamedTuple):
    """`at` is the statement's first line, and `last` the number of its last."""

    name: str
    kind: str
    detail: str
    at: Position
    last: int
    children: tuple[Heading, ...] = ()


def outline(source: Source) -> Iterator[Heading]:
    """A heading for each statement that has a name or is a rule."""
    for each in source.statements:
        if each.at is None:
            continue
        match each:
            case s.Predicate(name, parameters) | s.Schema(name, parameters):
                detail = ", ".join(map(format_node, parameters))
                outputs = tuple(
                    Heading(format_tag(tag), "tag", format_node(line.path), line.at, line.at.line)
                    for tag, line in outputs_of(each.body)
                    if line.at
                )
                yield Heading(name, "routine", detail, each.at, _end(each, source), outputs)
            case s.Case(name):
                yield Heading(name, "test", "test", each.at, _end(each, source))
            case s.Production(head, items):
                detail = " ".join(map(format_node, items))
                yield Heading(format_node(head), "category", detail, each.at, each.at.line)
            case s.SelectionRule(action, path):
                yield Heading(format_node(path), "path", action, each.at, each.at.line)
            case s.TypeDeclaration(name):
                yield Heading(name, "type", "type", each.at, each.at.line)
            case s.Setting(name, values):
                yield Heading(name, "setting", ", ".join(values), each.at, each.at.line)


def _end(block: s.Line, source: Source) -> int:
    """The last line with anything of the block on it, or a closing brace right under that."""
    last = max(node.at.line for node in s.walk(block) if node.at)
    return last + (last < len(source.lines) and source.lines[last].strip().startswith("}"))
