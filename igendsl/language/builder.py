"""The node that each rule of `grammar.lark` builds.

A line's rule gives a `Draft`, since its place, its comment and its block are known only later.
"""

from __future__ import annotations

from functools import partial
from typing import Any, Literal

from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position, fault
from igendsl.language.tokens import POSSESSIVE, Token, pieces, unquote

Draft = partial[Any]
Names = tuple[s.Name, ...]
Guard = s.Condition | None
MAX_LIMIT_DIGITS = 9
MAX_STEPS = 200
_KINDS: dict[str, Literal["text", "number", "date"]] = {
    "STRING": "text",
    "NUMBER": "number",
    "DATE": "date",
}


def _text(token: Token) -> str:
    return unquote(token.text, token.at) if token.text[0] in '"`' else token.text


def _word(token: Token) -> Any:
    """A keyword or sign, which the grammar has already limited to those that the node allows."""
    return token.text


def _name(token: Token) -> s.Name:
    return s.Name(_text(token), at=token.at)


def _dotted(token: Token) -> str:
    if "`" not in token.text:
        return token.text.removeprefix("$")
    return ".".join(name for name, _, _ in pieces(token))


def _tag(token: Token) -> s.Slot:
    return s.Slot(_dotted(token), at=token.at)


def _negated(condition: s.Condition, negation: Token | None) -> s.Condition:
    return s.Not(condition, at=condition.at) if negation else condition


class Builder:
    """Lark's inline transformer: each method takes the children of the rule of its name."""

    def setting(self, name: Token, *values: Token) -> Draft:
        return partial(s.Setting, _text(name), tuple(map(_text, values)))

    def type(self, name: Token, parents: Names | None) -> Draft:
        return partial(s.TypeDeclaration, _text(name), parents or ())

    def split(self, attribute: Token, separators: tuple[str, ...]) -> Draft:
        return partial(s.Split, _dotted(attribute), separators)

    def alias(self, never: Token | None, tag: Token, value: Token, said: tuple[str, ...]) -> Draft:
        return partial(s.Alias, _dotted(tag), _text(value), said, never is not None)

    def selection(self, action: Token, path: s.Path, first: Token | None, guard: Guard) -> Draft:
        if first and not (first.text.isdigit() and len(first.text) <= MAX_LIMIT_DIGITS):
            message = "`first` needs a whole number of values"
            raise fault("bad-limit", message, first.at, "write something like `first 3`")
        limit = int(first.text) if first else None
        return partial(s.SelectionRule, _word(action), path, guard, limit)

    def otherwise(self, action: Token) -> Draft:
        return partial(s.Otherwise, _word(action))

    def predicate(self, name: Token, parameters: tuple[s.Parameter, ...] | None) -> Draft:
        return partial(s.Predicate, _text(name), parameters or ())

    def schema(self, name: Token, parameters: tuple[s.Parameter, ...] | None) -> Draft:
        return partial(s.Schema, _text(name), parameters or ())

    def parameter(self, mode: Token | None, name: Token, kind: Token | None) -> s.Parameter:
        typed = _name(kind) if kind else None
        return s.Parameter(_text(name), typed, _word(mode) if mode else "free", at=name.at)

    def where(self, condition: s.Condition) -> Draft:
        return partial(s.Where, condition)

    def focus(self, variables: Names) -> Draft:
        return partial(s.Focus, variables)

    def say(self, *paths: s.Path) -> Draft:
        return partial(s.Say, paths)

    def output(self, name: Token, path: s.Path, optional: Token | None) -> Draft:
        return partial(s.Output, _text(name), path, optional is not None)

    def group(self, name: Token) -> Draft:
        return partial(s.OutputGroup, _text(name))

    def in_schema(self, expression: s.Expression) -> Draft:
        return partial(s.Steps, expression)

    def choice(self, *branches: s.Expression) -> s.Expression:
        return s.Choice(branches, at=branches[0].at) if branches[1:] else branches[0]

    def series(self, *parts: s.Expression) -> s.Expression:
        return s.Series(parts, at=parts[0].at) if parts[1:] else parts[0]

    def repeat(self, body: s.Expression, operator: Token) -> s.Repeat:
        return s.Repeat(body, _word(operator), at=operator.at)

    def call(self, name: Token, *arguments: s.Argument) -> s.Call:
        return s.Call(_text(name), arguments, at=name.at)

    def argument(self, first: Token, second: Token | None) -> s.Argument:
        return s.Argument(_name(second or first), _name(first) if second else None, at=first.at)

    def boundary(self, kind: Token) -> s.Boundary:
        return s.Boundary(_word(kind), at=kind.at)

    def precedence(self, first: s.Name | s.Slot, *later: s.Name | s.Slot) -> Draft:
        return partial(s.Precedence, first, later)

    def ordering(self, *sequence: s.Name | s.Slot) -> Draft:
        return partial(s.Ordering, sequence)

    def ordered(self, token: Token) -> s.Name | s.Slot:
        return _tag(token) if token.type == "TAG" else _name(token)

    def production(
        self,
        prefer: Token | None,
        head: s.Category,
        items: tuple[s.Item, ...],
        guard: Guard,
        in_order: bool | None,
    ) -> Draft:
        return partial(s.Production, head, items, guard, bool(in_order), prefer is not None)

    def in_order(self) -> bool:
        return True

    def words(self, text: Token) -> s.Words:
        return s.Words(_text(text), at=text.at)

    def slot(self, tag: Token, variables: Names | None, *filters: s.Filter) -> s.Slot:
        return s.Slot(_dotted(tag), variables or (), filters, at=tag.at)

    def filter(self, name: Token, *arguments: Token) -> s.Filter:
        return s.Filter(_text(name), tuple(map(_text, arguments)), at=name.at)

    def mention(self, token: Token) -> s.Mention:
        possessive = token.text.endswith(POSSESSIVE)
        spelling = token.text[1 : -2 if possessive else None]
        at = Position(token.file, token.line, token.column + 1, len(spelling))
        return s.Mention(s.Name(unquote(spelling, at), at=at), possessive, at=token.at)

    def category(
        self, name: Token, variables: Names | None, end: Token | None = None
    ) -> s.Category:
        return s.Category(_text(name), variables or (), _name(end) if end else None, at=name.at)

    def agree(self, slot: s.Slot, one: Token, many: Token) -> s.Agree:
        return s.Agree(slot, _text(one), _text(many), at=slot.at)

    def without(self, categories: Names) -> Draft:
        return partial(s.Without, categories)

    def together(self, tags: tuple[s.Slot, ...]) -> Draft:
        return partial(s.Together, tags)

    def example(self, text: Token) -> Draft:
        return partial(s.Example, _text(text))

    def ban(self, phrase: Token) -> Draft:
        return partial(s.Ban, _text(phrase))

    def naming(
        self, short: Token | None, name: Token, parts: tuple[s.Words | s.Path, ...], guard: Guard
    ) -> Draft:
        return partial(s.Naming, _text(name), parts, guard, short is not None)

    def parts(self, *tokens: Token) -> tuple[s.Words | s.Path, ...]:
        return tuple(self.words(t) if t.type == "STRING" else self.path(t) for t in tokens)

    def pronouns(self, name: Token, she: Token, her: Token, hers: Token, guard: Guard) -> Draft:
        return partial(s.Pronouns, _text(name), _text(she), _text(her), _text(hers), guard)

    def format(
        self, tags: tuple[s.Slot, ...] | None, filters: tuple[s.Filter, ...], guard: Guard
    ) -> Draft:
        return partial(s.Format, tags or (), filters, guard)

    def case(self, name: Token) -> Draft:
        return partial(s.Case, _text(name))

    def record(self, json: Token) -> Draft:
        return partial(s.CaseRecord, json.text)

    def expectation(self, kind: Token, text: Token) -> Draft:
        return partial(s.Expectation, _word(kind), _text(text))

    def condition(self, *conditions: s.Condition) -> s.Or:
        return s.Or(conditions, at=conditions[0].at)

    def conjunction(self, *conditions: s.Condition) -> s.And:
        return s.And(conditions, at=conditions[0].at)

    def negation(self, condition: s.Condition) -> s.Not:
        return s.Not(condition, at=condition.at)

    def compare(self, left: s.Operand, operator: Token, right: s.Operand) -> s.Compare:
        return s.Compare(left, _word(operator), right, at=operator.at)

    def member(self, operand: s.Operand, no: Token | None, *values: s.Constant) -> s.Condition:
        return _negated(s.Member(operand, values, at=operand.at), no)

    def like(self, operand: s.Operand, no: Token | None, *patterns: Token) -> s.Condition:
        return _negated(s.Like(operand, tuple(map(_text, patterns)), at=operand.at), no)

    def is_a(self, operand: s.Operand, no: Token | None, kind: Token) -> s.Condition:
        return _negated(s.IsA(operand, _name(kind), at=operand.at), no)

    def some(self, path: s.Path, condition: s.Condition) -> s.Some:
        return s.Some(path, condition, at=path.at)

    def exists(self, operand: s.Path | s.Slot) -> s.Exists:
        return s.Exists(operand, at=operand.at)

    def count(self, of: s.Path | s.Slot) -> s.Count:
        return s.Count(of, at=of.at)

    def path(self, token: Token) -> s.Path:
        steps = tuple(s.Step(name, backward, at=at) for name, backward, at in pieces(token))
        if len(steps) > MAX_STEPS:
            message = f"this path has more than {MAX_STEPS} steps"
            raise fault(
                "too-deep", message, token.at, "start it from `*`, or from a nearer variable"
            )
        return s.Path(steps, at=token.at)

    def constant(self, token: Token) -> s.Constant:
        return s.Constant(_text(token), _KINDS[token.type], at=token.at)

    def names(self, *tokens: Token) -> Names:
        return tuple(map(_name, tokens))

    def tags(self, *tokens: Token) -> tuple[s.Slot, ...]:
        return tuple(map(_tag, tokens))

    def strings(self, *tokens: Token) -> tuple[str, ...]:
        return tuple(map(_text, tokens))

    def items(self, *nodes: s.Node) -> tuple[s.Node, ...]:
        return nodes

    head = category
    target = path
    variables = names
    parameters = filters = items
