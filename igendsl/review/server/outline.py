"""A file's table of contents."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import outputs_of
from igendsl.language.diagnostics import Position
from igendsl.language.formatter import format_node, format_tag
from igendsl.language.parser import ParsedFile
from igendsl.language.suggestions import counted


class OutlineEntry(NamedTuple):
    """`at` is the statement's first line, and `last` the number of its last."""

    name: str
    kind: str
    detail: str
    at: Position
    last: int
    children: tuple[OutlineEntry, ...] = ()


def outline(source: ParsedFile) -> Iterator[OutlineEntry]:
    """A heading for each statement that has a name or is a rule."""
    for each in source.statements:
        if each.at is None:
            continue
        match each:
            case s.Predicate(name, parameters) | s.Schema(name, parameters):
                detail = ", ".join(map(format_node, parameters))
                outputs = tuple(
                    OutlineEntry(
                        format_tag(tag), "tag", format_node(line.path), line.at, line.at.line
                    )
                    for tag, line in outputs_of(each.body)
                    if line.at
                )
                yield OutlineEntry(name, "routine", detail, each.at, _end(each, source), outputs)
            case s.Case(name):
                yield OutlineEntry(name, "test", "test", each.at, _end(each, source))
            case _ if named := _named(each):
                yield OutlineEntry(*named, each.at, _end(each, source))


def _named(line: s.Statement) -> tuple[str, str, str] | None:
    """The name, kind and detail of a statement that is no block."""
    match line:
        case s.Production(head, items):
            return format_node(head), "category", " ".join(map(format_node, items))
        case s.SelectionRule(action, path):
            return format_node(path), "path", action
        case s.TypeDeclaration(name):
            return name, "type", "type"
        case s.Setting(name, values):
            return name, "setting", ", ".join(values)
        case s.Let(target, formula):
            return format_node(target), "fact", format_node(formula)
        case s.Grouping(name) | s.ColumnItems(name) | s.Lookup(name):
            return name, "fact", format_node(line)
        case s.RecordsIn(path):
            return format_node(path), "path", "records"
        case s.ValueSet(name, values):
            return name, "set", counted(len(values), "value")
        case s.NamedOutput(name):
            return name, "output", format_node(line)
        case s.Use(file):
            return file, "file", "use"
        case s.LexiconEntry(word, properties):
            return word, "word", ", ".join(map(format_node, properties))
    return None


def _end(line: s.Line, source: ParsedFile) -> int:
    """The last line with anything of the statement on it, or with its closing brackets."""
    last = max(node.at.line for node in s.walk(line) if node.at)
    while last < len(source.lines) and source.lines[last].lstrip().startswith(("}", ")", "]")):
        last += 1
    return last
