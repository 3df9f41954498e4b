"""A statement as text, on one line."""

from __future__ import annotations

import re
from collections.abc import Iterable

from igendsl.language import syntax as s
from igendsl.language.formatter import formulas, items
from igendsl.language.formatter.formulas import (
    SUM,
    constants,
    format_tag,
    formula,
    guard,
    is_number,
    limit,
    sorting,
    strings,
)
from igendsl.language.formatter.steps import NOT_CALLS, argument, expression
from igendsl.language.tokens import PREDICATE_WORDS, RESERVED, quote, spell

_NOT_PARAMETERS = (*RESERVED, "required", "optional")
_NOT_OUTPUTS = (*RESERVED, *PREDICATE_WORDS)
_IS_WORD = re.compile(r"[a-z][a-z0-9_]*").fullmatch


def statement(line: s.Line) -> str:
    """A line without its comment and its block."""
    match line:
        case s.Production(head, body, condition, in_order, preferred):
            text = f"{part(head)} -> {' '.join(items.items(body))}{guard(condition)}"
            return "prefer " * preferred + text + " in order" * in_order
        case s.Example(text):
            return f"example {quote(text)}"
        case s.Setting(name, values):
            spelled = quote if name == "type_attribute" else _setting_value
            return f"set {spell(name)} = {', '.join(map(spelled, values))}"
        case s.Use(file):
            return f"use {quote(file)}"
        case s.TypeDeclaration(name, parents, condition):
            above = f" is {_parts(parents)}" * bool(parents)
            return f"type {spell(name)}{above}{guard(condition)}"
        case s.ValueSet(name, values):
            return f"values {spell(name)} = {constants(values)}"
        case s.Let(target, value):
            return f"let {part(target)} = {formula(value)}"
        case s.RecordsIn(path):
            return f"records in {part(path)}"
        case s.Grouping(name, keys):
            return f"group {spell(name)} by {_parts(keys)}"
        case s.ColumnItems(name, columns):
            return f"items {spell(name)} from {_parts(columns)}"
        case s.Lookup(name, file, keys):
            return f"lookup {spell(name)} in {quote(file)} by {_parts(keys)}"
        case s.Split(attribute, separators):
            return f"split {spell(attribute)} by {strings(separators)}"
        case s.Alias(tag, value, phrases, never):
            text = f"alias {format_tag(tag)} = {quote(value)}: {strings(phrases)}"
            return "never " * never + text
        case s.SelectionRule(action, path, condition, most, by):
            return f"{action} {_target(path)}{sorting(by)}{limit(most)}{guard(condition)}"
        case s.Seen(path):
            return f"seen {_target(path)}"
        case s.Otherwise(action):
            return f"otherwise {action}"
        case s.Predicate(name, parameters) | s.Schema(name, parameters):
            word = "schema" if isinstance(line, s.Schema) else "predicate"
            return f"{word} {spell(name, NOT_CALLS)}" + f"({_parts(parameters)})" * bool(parameters)
        case s.Where(condition):
            return f"where {formula(condition)}"
        case s.Focus(variables):
            return f"focus {_parts(variables)}"
        case s.Output(name, path, optional):
            return f"{spell(name, _NOT_OUTPUTS)} = {part(path)}" + "?" * optional
        case s.OutputGroup(name):
            return spell(name, _NOT_OUTPUTS)
        case s.Say(paths):
            return f"say {_parts(paths)}"
        case s.Steps(steps):
            return expression(steps, isinstance(steps, s.Choice))
        case s.Precedence(first, later):
            return f"order {part(first)} before {_parts(later)}"
        case s.Ordering(sequence):
            return f"order {_parts(sequence)}"
        case s.NamedOutput(name, schema, most, unit):
            within = f" within {most} {unit}" * (most is not None)
            return f"output {spell(name)} = {part(schema)}{within}"
        case s.Priority(tags):
            return f"priority {_parts(tags)}"
        case s.Features(variable, features, condition):
            return f"features {spell(variable)}: {_parts(features)}{guard(condition)}"
        case s.LexiconEntry(text, properties):
            return f"word {quote(text)}: {_parts(properties)}"
        case s.Without(categories):
            return f"without {_parts(categories)}"
        case s.Together(tags):
            return f"together {_parts(tags)}"
        case s.Ban(phrase):
            return f"ban {quote(phrase)}"
        case s.Naming(variable, parts, condition, short, applied):
            text = f"name {spell(variable)}: {' '.join(map(part, parts))}"
            return "short " * short + text + formulas.filters(applied) + guard(condition)
        case s.Pronouns(variable, she, her, hers, condition):
            return f"pronouns {spell(variable)}: {strings((she, her, hers))}{guard(condition)}"
        case s.Format(tags, filters, condition):
            chain = " | ".join(map(part, filters))
            return f"format {_parts(tags)}{' ' * bool(tags)}as {chain}{guard(condition)}"
        case s.Case(name):
            return f"test {quote(name)}"
        case s.CaseRecord(json):
            return f"record {json}"
        case s.Expectation(kind, text):
            return f"{kind} {quote(text)}"
    return ""


def _setting_value(value: str) -> str:
    is_bare = is_number(value) or (_IS_WORD(value) and value not in RESERVED)
    return value if is_bare else quote(value)


def part(node: s.Node) -> str:
    """Any node that is not a line."""
    match node:
        case s.Name(text):
            return spell(text)
        case s.Step():
            return formulas.step(node)
        case s.Filter():
            return formulas.one_filter(node)
        case s.SortKey():
            return formulas.sort_key(node)
        case s.Branch():
            return items.branch(node)
        case s.Argument():
            return argument(node)
        case s.Parameter(name, kind, mode):
            text = f"{mode} " * (mode != "free") + spell(name, _NOT_PARAMETERS)
            return f"{text}: {part(kind)}" if kind else text
        case s.Key(name, value):
            is_bare = isinstance(value, s.Path) and value.steps[-1].name == name
            return f"{spell(name)} = " * (not is_bare) + formula(value, SUM)
        case s.WordProperty(names, form):
            return " ".join(map(spell, names)) + ("" if form is None else f" = {quote(form)}")
    if isinstance(node, s.Item):
        return items.item(node)
    if isinstance(node, s.Formula):
        return formula(node)
    if isinstance(node, s.Expression):
        return expression(node)
    raise TypeError(f"not a node of the language: {node!r}")


def _target(path: s.Path) -> str:
    return "*" if path == s.Path.of(s.ANY) else part(path)


def _parts(nodes: Iterable[s.Node]) -> str:
    return ", ".join(map(part, nodes))
