"""What a statement is about, and what it needs of others: how two versions of a line are paired."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from igendsl.language import syntax
from igendsl.language.formatter import format_node
from igendsl.language.lock import BLOCKS, L
from igendsl.language.program import slots
from igendsl.language.syntax import Line, Name, Production, Slot, key, walk

SOLE = (syntax.Setting, syntax.Otherwise, syntax.Predicate, syntax.Schema, syntax.Ordering)
"""A domain has at most one of these on a topic."""

NAMED = (*SOLE, syntax.SelectionRule, syntax.Split)
"""Once a person has had a say on the topic of one of these, `learn` adds none."""

Symbol = tuple[str, str]


def topics(line: Line) -> list[Hashable]:
    """Two statements that share a topic are versions of one line."""
    match line:
        case syntax.Setting(name):
            return [("set", name)]
        case syntax.Otherwise():
            return ["otherwise"]
        case syntax.Predicate(name) | syntax.Schema(name):
            return [("step", name)]
        case syntax.TypeDeclaration(name):
            return [("type", key(name))]
        case syntax.Split(attribute):
            return [("split", key(attribute))]
        case syntax.Alias(tag, value, _, never):
            return [("alias", key(tag), value, never)]
        case syntax.SelectionRule(_, path):
            return [("path", *((key(step.name), step.backward) for step in path.steps))]
        case syntax.Precedence(first, later):
            return [(ordered(first), ordered(each)) for each in later]
        case syntax.Ordering(sequence):
            return [frozenset(map(ordered, sequence))]
        case Production(head, items):
            return [(head.name, said_by(line), *map(_outline, items))]
        case syntax.Format(tags, filters):
            names = tuple(each.name for each in filters)
            return [("format", key(tag.name), names) for tag in tags] or [("format", names)]
        case syntax.Naming(_, parts, _, short):
            return [("name", short, parts)]
        case syntax.Pronouns(_, subject):
            return [("pronouns", subject)]
        case syntax.Case(name):
            return [("test", name)]
    return []


def closest(line: Line, candidates: Sequence[L]) -> L | None:
    """The candidate that reads most like the line; the first of equals."""
    if len(candidates) < 2:
        return next(iter(candidates), None)
    matcher = SequenceMatcher(None, b=format_node(line).split())

    def likeness(candidate: L) -> float:
        matcher.set_seq1(format_node(candidate).split())
        return matcher.ratio()

    return max(candidates, key=likeness)


def quoted(line: Line) -> str:
    """A statement without its block, for a message."""
    if isinstance(line, BLOCKS):
        line = replace(line, body=())  # type: ignore[arg-type]
    return "`" + format_node(line).removesuffix(" {\n}") + "`"


def ordered(item: Name | Slot) -> str:
    """How a predicate or a tag is known in `order` statements."""
    return item.text if isinstance(item, Name) else f"${key(item.name)}"


def said_by(production: Production) -> frozenset[str]:
    """The keys of the tags that a production consumes."""
    return frozenset(key(slot.name) for slot in slots(production))


def _outline(item: syntax.Item) -> Hashable:
    """An item without its variables and filters."""
    match item:
        case syntax.Words(text):
            return text
        case Slot(name) | syntax.Agree(Slot(name)) | syntax.Category(name):
            return type(item).__name__, key(name)
    return item.possessive


def provides(line: Line) -> Iterator[Symbol]:
    """What other statements can rely on this one for."""
    match line:
        case syntax.Predicate(name) | syntax.Schema(name):
            yield "step", name
        case syntax.TypeDeclaration(name):
            yield "type", key(name)
        case Production(head):
            yield "category", head.name
            yield from (("use", name) for name in _categories(line) if name != head.name)


def needs(line: Line) -> Iterator[Symbol]:
    """What this statement relies on: a production is of no use unless its category has a use."""
    match line:
        case syntax.Setting("schema", (name,)):
            yield "step", name
        case syntax.Precedence() | syntax.Ordering():
            yield from (("step", each.text) for each in walk(line) if isinstance(each, Name))
        case syntax.TypeDeclaration(_, parents):
            yield from (("type", key(each.text)) for each in parents)
        case Production(head):
            yield "use", head.name
            yield from (("category", name) for name in _categories(line))
    for node in walk(line):
        if isinstance(node, syntax.Call):
            yield "step", node.name
        elif isinstance(node, syntax.IsA | syntax.Parameter) and node.type:
            yield "type", key(node.type.text)


def _categories(production: Production) -> list[str]:
    return [item.name for item in production.items if isinstance(item, syntax.Category)]
