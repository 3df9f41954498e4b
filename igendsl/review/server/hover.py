"""What to show of the rule under the pointer: its evidence, and a sentence that it makes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from igendsl.language import syntax as s
from igendsl.language.checks.wording import parts_of
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import format_node
from igendsl.language.functions import SIGNATURES
from igendsl.language.syntax import key
from igendsl.review.server.samples import sample_records
from igendsl.review.server.symbols import occurrence_at, occurrences
from igendsl.review.server.workspace import OpenDomain
from igendsl.text.sentences import sentence_spans

if TYPE_CHECKING:
    from igendsl.domain import Domain
    from igendsl.knowledge.frames import Record

MAX_SHOWN = 300
_GLUE = "~"


def describe(draft: OpenDomain, path: Path, line: int, column: int) -> str:
    """Plain text, a paragraph for each thing that is known; empty if nothing is."""
    statement = draft.statement_at(path, line)
    nodes = list(s.walk(statement)) if statement else []
    rule = _rule_at(nodes, line)
    notes = [*_definition(draft, path, line, column), *_usage(nodes, line, column)]
    if rule and rule.comment:
        notes.append(f"Evidence: {rule.comment}")
    if rule and (sample := _generated(draft, rule)):
        notes.append(f"Sample: {sample}")
    elif isinstance(rule, s.Production):
        example = _example(draft, rule)
        notes.append(f"Example: {example}" if example else f"Pattern: {_pattern(rule.items)}")
    return "\n\n".join(notes)


def _rule_at(nodes: Sequence[s.Node], line: int) -> s.Line | None:
    """The statement, or the line of a block, that has something on this line of the file."""
    rule = None
    for node in nodes:
        rule = node if isinstance(node, s.Line) else rule
        if node.at and node.at.line == line:
            return rule
    return None


def _usage(nodes: Sequence[s.Node], line: int, column: int) -> Iterator[str]:
    for node in nodes:
        at = node.at
        is_pointed_at = at and at.line == line and at.column <= column <= at.column + at.length
        if is_pointed_at and isinstance(node, s.Function) and node.name in SIGNATURES:
            yield f"A function, as in {SIGNATURES[node.name].usage}"


def _definition(draft: OpenDomain, path: Path, line: int, column: int) -> Iterator[str]:
    use = occurrence_at(draft, path, line, column)
    if use and not use.defines and use.symbol.kind not in ("variable", "file"):
        found = [each.at for each in occurrences(draft, use.symbol) if each.defines]
        for at in found[:1]:
            text = draft.lines_of(at.file)[at.line - 1].strip().removesuffix("{").rstrip()
            if use.symbol.kind in ("fact", "set") and draft.path_of(at.file) in draft.files:
                whole = draft.statement_at(draft.path_of(at.file), at.line)
                text = shorten(format_node(whole), MAX_SHOWN, placeholder=" ...") if whole else text
            yield f"{text}\n{at}" + f", and {len(found) - 1} more" * bool(found[1:])


def _generated(draft: OpenDomain, rule: s.Line) -> str | None:
    """From the first sample record with one: a sentence with the rule in it, or a let's value."""
    if not isinstance(rule, s.Production | s.SelectionRule | s.Predicate | s.Let):
        return None
    if not any(sample_records(draft)) or any(
        each.severity == "error" for each in draft.diagnostics
    ):
        return None
    from igendsl.domain import Domain

    # Counted as the only edited one, a production is chosen wherever it can apply.
    others = {each for each in draft.declared.own(s.Production) if each is not rule}
    program = draft.analysis.program(draft.name, others)
    domain = Domain(program, folder=draft.project.root if draft.project else None)
    for record in sample_records(draft, domain):
        with suppress(IgenError):
            if isinstance(rule, s.Let):
                if values := _computed(domain, record, rule):
                    return shorten(", ".join(values), MAX_SHOWN, placeholder=" ...")
                continue
            for sentence in _sentences(domain, record, rule):
                return sentence
    return None


def _computed(domain: Domain, record: Record, let: s.Let) -> list[str]:
    name = key(let.target.steps[-1].name)
    facts = (each for each in domain.compute(record).facts if each.computed and each.key == name)
    return [each.target.title if each.target else each.text for each in facts]


def _sentences(domain: Domain, record: Record, rule: s.Line) -> Iterator[str]:
    """The sentences of the record's text that have the rule's words, or a fact that it lets in."""
    trace = domain.trace(record, variants=1)
    text = trace.text
    facts = {index for index, decision in trace.selection.decisions.items() if decision is rule}
    if isinstance(rule, s.Predicate):
        messages = (each for each in trace.plan.messages if each.predicate == rule.name)
        facts = {fact.index for each in messages for tag in each.tags for fact in tag.facts}
    places = [each.start for each in text.facts if each.fact.index in facts]
    places += [each.start for each in text.tokens if each.rule == rule.at]
    values = [(each.start, each.end) for each in text.facts]
    for start, end in sentence_spans(text.text, domain.program.pack().conventions, values):
        if any(start <= place < end for place in places):
            yield text.text[start:end]


def _example(draft: OpenDomain, production: s.Production) -> str | None:
    """The shortest `example` that has the production's words and tags."""
    words = [key(item.text) for item in production.items if isinstance(item, s.Words)]
    marks = [f"[{key(tag.name)}" for tag in parts_of(production).tags]
    texts = sorted((each.text for each in draft.declared.own(s.Example)), key=len)
    return next((t for t in texts if all(part in key(t) for part in (*words, *marks))), None)


def _pattern(items: Sequence[s.Item]) -> str:
    return " ".join(map(_placeholder, items)).replace(f" {_GLUE} ", "")


def _placeholder(item: s.Item) -> str:
    match item:
        case s.Words(text) | s.Agree(_, text):
            return text
        case s.Mention(_, possessive):
            return "[@]" + "'s" * possessive
        case s.Slot(name) | s.Category(name):
            return f"[{name}]"
        case s.WordForm(word):
            return word
        case s.Listing(category):
            return f"[{category.name}], ..."
        case s.Filtered(inner):
            return _placeholder(inner)
        case s.Bracket(branches, optional):
            inside = " / ".join(_pattern(each.items) for each in branches)
            return f"({inside})" if optional or branches[1:] else inside
        case s.Glue():
            return _GLUE
