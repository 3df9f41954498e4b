"""Statements to text, in the one layout. Nothing is aligned, so that an edit changes one line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position, fault
from igendsl.language.tokens import (
    NUMBER,
    PLAIN,
    PREDICATE_WORDS,
    RESERVED,
    STATEMENT_WORDS,
    quote,
    source_lines,
    spell,
)

WIDTH = 100
INDENT = "  "
_NOT_CATEGORIES = (*RESERVED, *STATEMENT_WORDS, "agree", "ending")
_NOT_CALLS = (*RESERVED, "paragraph", "sentence")
_NOT_PARAMETERS = (*RESERVED, "required", "optional")
_NOT_OUTPUTS = (*RESERVED, *PREDICATE_WORDS)
_IS_NUMBER = re.compile(NUMBER).fullmatch
_IS_STEP = re.compile(f"@?{PLAIN}").fullmatch
_IS_WORD = re.compile(r"[a-z][a-z0-9_]*").fullmatch
_Block = s.Predicate | s.OutputGroup | s.Schema | s.Case


def format_source(text: str, file: str = "<text>") -> str:
    """A file in the standard layout; raises IgenError if it does not parse."""
    from igendsl.language.parser import parse, parse_strictly

    statements = parse_strictly(text, file)
    formatted = format_statements(statements)
    if formatted != text and parse(formatted, file) != (statements, ()):
        message = "the file was left alone, since it would not read the same in the standard layout"
        hint = "if a schema's brackets are nested to the limit, split it; else please report this"
        raise fault("cannot-format", message, Position(file), hint)
    return formatted


def format_statements(statements: Iterable[s.Line]) -> str:
    """The text of a file that holds these statements."""
    return "".join(line + "\n" for line in _body(statements, ""))


def format_node(node: s.Node) -> str:
    """Any node as it is written, without the comment at its end. A block may take several lines."""
    match node:
        case s.Comment() | s.Predicate() | s.OutputGroup() | s.Schema() | s.Case():
            return "\n".join(_lines(node, "", ""))
        case s.Line():
            return _line(node)
        case s.Call() | s.Boundary() | s.Series() | s.Choice() | s.Repeat():
            return _expression(node)
        case _ if isinstance(node, s.Condition):
            return _condition(node)
    return _term(node)


def format_tag(name: str) -> str:
    """A tag's name with its `$`."""
    return "$*" if name == s.ANY else "$" + _dotted(name)


# Lines and blocks


def _body(lines: Iterable[s.Line], indent: str) -> Iterator[str]:
    started = gap = False
    for line in lines:
        if isinstance(line, s.Blank):
            gap = started
            continue
        if gap:
            yield ""
        started, gap = True, False
        remark = " ".join(source_lines(line.comment)).rstrip()
        yield from _lines(line, indent, "  " + _comment(remark) if remark else "")


def _lines(line: s.Line, indent: str, remark: str) -> list[str]:
    if isinstance(line, s.Comment):
        return [indent + _comment(each) for each in source_lines("\ufeff" + line.text)]
    if isinstance(line, s.Steps):
        *above, last = _broken(line.expression, indent, isinstance(line.expression, s.Choice))
        return [*above, last + remark]
    head = indent + _line(line)
    if not isinstance(line, _Block):
        return [head + remark]
    inner = [each for each in line.body if not isinstance(each, s.Blank)]
    if len(inner) == 1 and isinstance(inner[0], s.Say | s.Output) and not inner[0].comment.strip():
        joined = f"{head} {{ {_line(inner[0])} }}"
        if len(joined) <= WIDTH:
            return [joined + remark]
    return [f"{head} {{{remark}", *_body(line.body, indent + INDENT), indent + "}"]


def _comment(text: str) -> str:
    return ("#" + text if text.startswith("#") else "# " + text).rstrip()


def _line(line: s.Line) -> str:
    """A line without its comment and its block."""
    match line:
        case s.Production(head, items, condition, in_order, preferred):
            text = f"{_term(head)} -> {' '.join(map(_term, items))}{_guard(condition)}"
            return "prefer " * preferred + text + " in order" * in_order
        case s.Example(text):
            return f"example {quote(text)}"
        case s.Setting(name, values):
            spelled = quote if name == "type_attribute" else _setting_value
            return f"set {spell(name)} = {', '.join(map(spelled, values))}"
        case s.TypeDeclaration(name, parents):
            return f"type {spell(name)}" + f" is {_terms(parents)}" * bool(parents)
        case s.Split(attribute, separators):
            return f"split {spell(attribute)} by {_strings(separators)}"
        case s.Alias(tag, value, phrases, never):
            text = f"alias {format_tag(tag)} = {quote(value)}: {_strings(phrases)}"
            return "never " * never + text
        case s.SelectionRule(action, path, condition, limit):
            target = "*" if path == s.Path.of(s.ANY) else _term(path)
            return f"{action} {target}{f' first {limit}' * (limit is not None)}{_guard(condition)}"
        case s.Otherwise(action):
            return f"otherwise {action}"
        case s.Predicate(name, parameters) | s.Schema(name, parameters):
            word = "schema" if isinstance(line, s.Schema) else "predicate"
            return f"{word} {spell(name, _NOT_CALLS)}{_arguments(parameters)}"
        case s.Where(condition):
            return f"where {_condition(condition)}"
        case s.Focus(variables):
            return f"focus {_terms(variables)}"
        case s.Output(name, path, optional):
            return f"{spell(name, _NOT_OUTPUTS)} = {_term(path)}" + "?" * optional
        case s.OutputGroup(name):
            return spell(name, _NOT_OUTPUTS)
        case s.Say(paths):
            return f"say {_terms(paths)}"
        case s.Steps(expression):
            return _expression(expression, isinstance(expression, s.Choice))
        case s.Precedence(first, later):
            return f"order {_term(first)} before {_terms(later)}"
        case s.Ordering(sequence):
            return f"order {_terms(sequence)}"
        case s.Without(categories):
            return f"without {_terms(categories)}"
        case s.Together(tags):
            return f"together {_terms(tags)}"
        case s.Ban(phrase):
            return f"ban {quote(phrase)}"
        case s.Naming(variable, parts, condition, short):
            text = f"name {spell(variable)}: {' '.join(map(_term, parts))}{_guard(condition)}"
            return "short " * short + text
        case s.Pronouns(variable, she, her, hers, condition):
            return f"pronouns {spell(variable)}: {_strings((she, her, hers))}{_guard(condition)}"
        case s.Format(tags, filters, condition):
            applied = " | ".join(map(_term, filters))
            return f"format {_terms(tags)}{' ' * bool(tags)}as {applied}{_guard(condition)}"
        case s.Case(name):
            return f"test {quote(name)}"
        case s.CaseRecord(json):
            return f"record {json}"
        case s.Expectation(kind, text):
            return f"{kind} {quote(text)}"
    return ""


def _setting_value(value: str) -> str:
    is_bare = _IS_NUMBER(value) or (_IS_WORD(value) and value not in RESERVED)
    return value if is_bare else quote(value)


# Schemata


def _expression(node: s.Expression, grouped: bool = False) -> str:
    match node:
        case s.Call(name, arguments):
            text = spell(name, _NOT_CALLS) + _arguments(arguments)
        case s.Boundary(kind):
            text = kind
        case s.Repeat(body, operator):
            text = _expression(body, _needs_group(body, node)) + operator
        case s.Series(parts) | s.Choice(parts):
            gap = " | " if isinstance(node, s.Choice) else " "
            text = gap.join(_expression(part, _needs_group(part, node)) for part in parts)
    return f"({text})" if grouped else text


def _needs_group(part: s.Expression, whole: s.Expression) -> bool:
    if isinstance(part, s.Repeat):
        return isinstance(whole, s.Repeat)
    if isinstance(part, s.Series):
        return not isinstance(whole, s.Choice)
    return isinstance(part, s.Choice)


def _broken(node: s.Expression, indent: str, grouped: bool) -> list[str]:
    """An expression on one line if it fits, else as a group with one part to a line."""
    flat = indent + _expression(node, grouped)
    if len(flat) <= WIDTH or isinstance(node, s.Call | s.Boundary):
        return [flat]
    if isinstance(node, s.Repeat):
        *above, last = _broken(node.body, indent + INDENT * grouped, _needs_group(node.body, node))
        lines = [*above, last + node.operator]
        return [indent + "(", *lines, indent + ")"] if grouped else lines
    return [indent + "(", *_parts(node, indent + INDENT), indent + ")"]


def _parts(node: s.Series | s.Choice, indent: str) -> list[str]:
    lines: list[str] = []
    for part in node.parts if isinstance(node, s.Series) else node.branches:
        grouped = _needs_group(part, node)
        if isinstance(part, s.Series) and not grouped and len(indent + _expression(part)) > WIDTH:
            first, *rest = _parts(part, indent)
        else:
            first, *rest = _broken(part, indent, grouped)
        is_alternative = bool(lines) and isinstance(node, s.Choice)
        lines += [f"{indent}| {first.lstrip()}" if is_alternative else first, *rest]
    return lines


# Conditions


def _guard(condition: s.Condition | None) -> str:
    return f" if {_condition(condition)}" if condition else ""


def _condition(node: s.Condition, inside: type | None = None) -> str:
    match node:
        case s.Compare(left, operator, right):
            return f"{_term(left)} {operator} {_term(right)}"
        case s.Member() | s.Like() | s.IsA():
            return _test(node, "")
        case s.Not(s.Member() | s.Like() | s.IsA() as test):
            return _test(test, "not ")
        case s.Exists(operand):
            return _term(operand)
        case s.Some(path, condition):
            return f"some {_term(path)} ({_condition(condition)})"
        case s.Not(condition):
            text = f"not {_condition(condition, s.Not)}"
            return f"({text})" if inside is s.Not else text
        case s.And(conditions) | s.Or(conditions):
            word = " and " if isinstance(node, s.And) else " or "
            text = word.join(_condition(each, type(node)) for each in conditions)
            is_clear = inside is None or (inside is s.Or and isinstance(node, s.And))
            return text if is_clear else f"({text})"


def _test(node: s.Member | s.Like | s.IsA, negation: str) -> str:
    operand = _term(node.operand)
    if isinstance(node, s.IsA):
        return f"{operand} is {negation}{_term(node.type)}"
    if isinstance(node, s.Member):
        return f"{operand} {negation}in {{{_terms(node.values)}}}"
    patterns = _strings(node.patterns)
    return f"{operand} {negation}like {patterns if len(node.patterns) == 1 else f'{{{patterns}}}'}"


# Names, paths and the items of a production


def _term(node: s.Node) -> str:
    match node:
        case s.Words(text):
            return quote(text)
        case s.Name(text):
            return spell(text)
        case s.Slot(name, arguments, filters):
            applied = "".join(f" | {_term(each)}" for each in filters)
            return format_tag(name) + _arguments(arguments) + applied
        case s.Category(name, arguments, ending):
            text = spell(name, _NOT_CATEGORIES) + _arguments(arguments)
            return f"{text} ending {_term(ending)}" if ending else text
        case s.Mention(variable, possessive):
            return f"@{spell(variable.text, ())}" + "'s" * possessive
        case s.Agree(slot, one, many):
            return f"agree({_term(slot)}, {_strings((one, many))})"
        case s.Filter(name, arguments):
            listed = ", ".join(each if _IS_NUMBER(each) else quote(each) for each in arguments)
            return spell(name, () if name == "or" else RESERVED) + f"({listed})" * bool(arguments)
        case s.Path((s.Step(name, False),)):
            return _step(name) if name.startswith("@") else spell(name)
        case s.Path((s.Step(s.ANY, False), *rest)):
            return ".".join(["*", *map(_term, rest)])
        case s.Path(steps):
            return ".".join(map(_term, steps))
        case s.Step(name, backward):
            return "^" * backward + _step(name)
        case s.Constant(text, kind):
            return quote(text) if kind == "text" else text
        case s.Count(of):
            return f"count({_term(of)})"
        case s.Parameter(name, kind, mode):
            text = f"{mode} " * (mode != "free") + spell(name, _NOT_PARAMETERS)
            return f"{text}: {_term(kind)}" if kind else text
        case s.Argument(variable, parameter):
            return f"{_term(parameter)}: {_term(variable)}" if parameter else _term(variable)
    raise TypeError(f"not a node of the language: {node!r}")


def _step(name: str) -> str:
    return name if _IS_STEP(name) else quote(name, "`")


def _dotted(name: str) -> str:
    parts = name.split(".")
    return ".".join(map(_step, parts)) if all(parts) else quote(name, "`")


def _terms(nodes: Iterable[s.Node]) -> str:
    return ", ".join(map(_term, nodes))


def _arguments(nodes: tuple[s.Node, ...]) -> str:
    return f"({_terms(nodes)})" if nodes else ""


def _strings(texts: Iterable[str]) -> str:
    return ", ".join(map(quote, texts))
