"""Statements to text, in the one layout. Nothing is aligned, so that an edit changes one line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position, fault
from igendsl.language.formatter.formulas import format_tag
from igendsl.language.formatter.statements import part, statement
from igendsl.language.formatter.steps import INDENT, WIDTH, broken
from igendsl.language.formatter.wrapping import wrapped
from igendsl.language.tokens import quote, source_lines

__all__ = ["INDENT", "WIDTH", "format_node", "format_source", "format_statements", "format_tag"]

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
            return statement(node)
    return part(node)


def _body(lines: Iterable[s.Line], indent: str) -> Iterator[str]:
    started = gap = False
    for line, *others in _sharing_lines(lines):
        if isinstance(line, s.Blank):
            gap = started
            continue
        if gap:
            yield ""
        started, gap = True, False
        remark = " ".join(source_lines(line.comment)).rstrip()
        remark = remark and "  " + _comment(remark)
        yield from _listed([line, *others], remark) if others else _lines(line, indent, remark)


def _sharing_lines(lines: Iterable[s.Line]) -> list[list[s.Line]]:
    """The statements of each line. Only the rules of a `select a, b` share one."""
    found: list[list[s.Line]] = []
    for line in lines:
        is_joined = isinstance(line, s.SelectionRule) and line.joined and not line.comment
        if is_joined and found and _bare_action(found[-1][-1]) == _bare_action(line) != "":
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _bare_action(line: s.Line) -> str:
    """The first word of a selection rule that has no clause."""
    is_bare = isinstance(line, s.SelectionRule) and line == s.SelectionRule(line.action, line.path)
    return statement(line).partition(" ")[0] if is_bare else ""


def _listed(rules: list[s.Line], remark: str) -> list[str]:
    """Rules of one action as a list of paths. What does not fit starts another such line."""
    lines: list[str] = []
    for whole in map(statement, rules):
        more = ", " + whole.partition(" ")[2]
        if lines and len(lines[-1] + more) <= WIDTH:
            lines[-1] += more
        else:
            lines.append(whole)
    return [lines[0] + remark, *lines[1:]]


def _lines(line: s.Line, indent: str, remark: str) -> list[str]:
    if isinstance(line, s.Comment):
        return [indent + _comment(each) for each in source_lines("\ufeff" + line.text)]
    if isinstance(line, s.Steps):
        *above, last = broken(line.expression, indent, isinstance(line.expression, s.Choice))
        return [*above, last + remark]
    if isinstance(line, s.Example) and line.lines:
        return ["example (", *(INDENT + quote(each) for each in line.lines), ")" + remark]
    if not isinstance(line, _Block):
        *above, last = wrapped(line, indent)
        return [*above, last + remark]
    head = indent + statement(line)
    inner = [each for each in line.body if not isinstance(each, s.Blank)]
    if len(inner) == 1 and isinstance(inner[0], s.Say | s.Output) and not inner[0].comment.strip():
        joined = f"{head} {{ {statement(inner[0])} }}"
        if len(joined) <= WIDTH:
            return [joined + remark]
    return [f"{head} {{{remark}", *_body(line.body, indent + INDENT), indent + "}"]


def _comment(text: str) -> str:
    return ("#" + text if text.startswith("#") else "# " + text).rstrip()
