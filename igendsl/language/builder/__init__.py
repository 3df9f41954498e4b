"""The node that each rule of `grammar.lark` builds.

A line's rule gives a `Unplaced`, since its place, its comment and its block are known only later.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from igendsl.language import syntax as s
from igendsl.language.builder.formulas import (
    MaybeCondition,
    NameTuple,
    Sorting,
    as_operand,
    dotted,
    name_of,
    tag_of,
    text_of,
    word_of,
)
from igendsl.language.builder.items import ItemBuilder
from igendsl.language.diagnostics import Position, fault
from igendsl.language.tokens import Token

Unplaced = partial[Any]
MAX_LIMIT_DIGITS = 9


def _whole(number: Token, message: str, example: str) -> int:
    if not (number.text.isdigit() and len(number.text) <= MAX_LIMIT_DIGITS):
        raise fault("bad-limit", message, number.at, f"write something like `{example}`")
    return int(number.text)


def _rule_for_each(
    action: Token, paths: Sequence[s.Path], at: Position, comment: str
) -> tuple[s.SelectionRule, ...]:
    """`select a, b` is short for a rule for each path. The first has the line's comment."""
    first = s.SelectionRule(word_of(action), paths[0], at=at, comment=comment)
    others = (s.SelectionRule(first.action, each, at=each.at, joined=True) for each in paths[1:])
    return first, *others


class Builder(ItemBuilder):
    """Lark's inline transformer: each method takes the children of the rule of its name."""

    def setting(self, name: Token, *values: Token) -> Unplaced:
        return partial(s.Setting, text_of(name), tuple(map(text_of, values)))

    def use(self, file: Token) -> Unplaced:
        return partial(s.Use, text_of(file))

    def type(self, name: Token, parents: NameTuple | None, guard: MaybeCondition) -> Unplaced:
        return partial(s.TypeDeclaration, text_of(name), parents or (), guard)

    def value_set(self, name: Token, values: tuple[s.Constant, ...]) -> Unplaced:
        return partial(s.ValueSet, text_of(name), values)

    def let(self, target: s.Path, formula: s.Formula) -> Unplaced:
        return partial(s.Let, target, formula)

    def split(self, attribute: Token, separators: tuple[str, ...]) -> Unplaced:
        return partial(s.Split, dotted(attribute), separators)

    def alias(
        self, never: Token | None, tag: Token, value: Token, said: tuple[str, ...]
    ) -> Unplaced:
        return partial(s.Alias, dotted(tag), text_of(value), said, never is not None)

    def records_in(self, path: s.Path) -> Unplaced:
        return partial(s.RecordsIn, path)

    def grouping(self, name: Token, *keys: s.Key) -> Unplaced:
        return partial(s.Grouping, text_of(name), keys)

    def column_items(self, name: Token, *columns: s.Path) -> Unplaced:
        return partial(s.ColumnItems, text_of(name), columns)

    def lookup(self, name: Token, file: Token, *keys: s.Key) -> Unplaced:
        return partial(s.Lookup, text_of(name), text_of(file), keys)

    def key(self, name: Token, value: s.Formula) -> s.Key:
        return s.Key(text_of(name), as_operand(value), at=name.at)

    def bare_key(self, path: s.Path) -> s.Key:
        return s.Key(path.steps[-1].name, path, at=path.at)

    def selection(
        self, action: Token, path: s.Path, by: Sorting, limit: int | None, guard: MaybeCondition
    ) -> Unplaced:
        return partial(s.SelectionRule, word_of(action), path, guard, limit, by or ())

    def selections(self, action: Token, *paths: s.Path) -> Unplaced:
        return partial(_rule_for_each, action, paths)

    def limit(self, number: Token) -> int:
        return _whole(number, "`first` needs a whole number of values", "first 3")

    def seen(self, path: s.Path) -> Unplaced:
        return partial(s.Seen, path)

    def otherwise(self, action: Token) -> Unplaced:
        return partial(s.Otherwise, word_of(action))

    def predicate(self, name: Token, parameters: tuple[s.Parameter, ...] | None) -> Unplaced:
        return partial(s.Predicate, text_of(name), parameters or ())

    def schema(self, name: Token, parameters: tuple[s.Parameter, ...] | None) -> Unplaced:
        return partial(s.Schema, text_of(name), parameters or ())

    def parameter(self, mode: Token | None, name: Token, kind: Token | None) -> s.Parameter:
        typed = name_of(kind) if kind else None
        return s.Parameter(text_of(name), typed, word_of(mode) if mode else "free", at=name.at)

    def where(self, condition: s.Condition) -> Unplaced:
        return partial(s.Where, condition)

    def focus(self, variables: NameTuple) -> Unplaced:
        return partial(s.Focus, variables)

    def say(self, *paths: s.Path) -> Unplaced:
        return partial(s.Say, paths)

    def output(self, name: Token, path: s.Path, optional: Token | None) -> Unplaced:
        return partial(s.Output, text_of(name), path, optional is not None)

    def group(self, name: Token) -> Unplaced:
        return partial(s.OutputGroup, text_of(name))

    def in_schema(self, expression: s.Expression) -> Unplaced:
        return partial(s.Steps, expression)

    def choice(self, *parts: s.Expression | Token) -> s.Expression:
        branches = tuple(each for each in parts if not isinstance(each, Token))
        return s.Choice(branches, at=branches[0].at) if branches[1:] else branches[0]

    def guarded(self, body: s.Expression, guard: MaybeCondition) -> s.Expression:
        return s.Guarded(body, guard, at=body.at) if guard else body

    def series(self, *parts: s.Expression) -> s.Expression:
        return s.Series(parts, at=parts[0].at) if parts[1:] else parts[0]

    def repeat(self, body: s.Expression, operator: Token) -> s.Repeat:
        return s.Repeat(body, word_of(operator), at=operator.at)

    def call(self, name: Token, *arguments: s.Argument) -> s.Call:
        return s.Call(text_of(name), arguments, at=name.at)

    def again(self, call: s.Call) -> s.Call:
        return s.Call(call.name, call.arguments, True, at=call.at)

    def say_category(self, category: s.Category) -> s.SayCategory:
        return s.SayCategory(category, at=category.at)

    def loop(
        self,
        name: Token,
        path: s.Path,
        where: MaybeCondition,
        by: Sorting,
        limit: int | None,
        body: s.Expression,
    ) -> s.Loop:
        return s.Loop(name_of(name), path, body, where, by or (), limit, at=name.at)

    def argument(self, first: Token, second: Token | None) -> s.Argument:
        return s.Argument(name_of(second or first), name_of(first) if second else None, at=first.at)

    def boundary(self, kind: Token) -> s.Boundary:
        return s.Boundary(word_of(kind), at=kind.at)

    def precedence(self, first: s.Name | s.Slot, *later: s.Name | s.Slot) -> Unplaced:
        return partial(s.Precedence, first, later)

    def ordering(self, *sequence: s.Name | s.Slot) -> Unplaced:
        return partial(s.Ordering, sequence)

    def ordered(self, token: Token) -> s.Name | s.Slot:
        return tag_of(token) if token.type == "TAG" else name_of(token)

    def named_output(
        self, name: Token, schema: Token, number: Token | None, unit: Token | None
    ) -> Unplaced:
        draft = partial(s.NamedOutput, text_of(name), name_of(schema))
        if number is None or unit is None:
            return draft
        limit = _whole(number, "`within` needs a whole number", "within 160 characters")
        return partial(draft, limit, word_of(unit))

    def priority(self, tags: tuple[s.Slot, ...]) -> Unplaced:
        return partial(s.Priority, tags)

    def production(
        self,
        prefer: Token | None,
        head: s.Category,
        items: tuple[s.Item, ...],
        guard: MaybeCondition,
        in_order: bool | None,
    ) -> Unplaced:
        return partial(s.Production, head, items, guard, bool(in_order), prefer is not None)

    def in_order(self) -> bool:
        return True

    def without(self, categories: NameTuple) -> Unplaced:
        return partial(s.Without, categories)

    def together(self, tags: tuple[s.Slot, ...]) -> Unplaced:
        return partial(s.Together, tags)

    def example(self, text: Token) -> Unplaced:
        return partial(s.Example, text_of(text))

    def long_example(self, *strings: Token) -> Unplaced:
        lines = tuple(map(text_of, strings))
        return partial(s.Example, " ".join(lines), lines=lines)

    def ban(self, phrase: Token) -> Unplaced:
        return partial(s.Ban, text_of(phrase))

    def naming(
        self,
        short: Token | None,
        name: Token,
        parts: tuple[s.Words | s.Path, ...],
        filters: tuple[s.Filter, ...] | None,
        guard: MaybeCondition,
    ) -> Unplaced:
        return partial(s.Naming, text_of(name), parts, guard, short is not None, filters or ())

    def parts(self, *tokens: Token) -> tuple[s.Words | s.Path, ...]:
        return tuple(self.words(t) if t.type == "STRING" else self.path(t) for t in tokens)

    def pronouns(
        self, name: Token, she: Token, her: Token, hers: Token, guard: MaybeCondition
    ) -> Unplaced:
        return partial(s.Pronouns, text_of(name), text_of(she), text_of(her), text_of(hers), guard)

    def format(
        self, tags: tuple[s.Slot, ...] | None, filters: tuple[s.Filter, ...], guard: MaybeCondition
    ) -> Unplaced:
        return partial(s.Format, tags or (), filters, guard)

    def features(self, name: Token, features: NameTuple, guard: MaybeCondition) -> Unplaced:
        return partial(s.Features, text_of(name), features, guard)

    def lexicon_entry(self, word: Token, *properties: s.WordProperty) -> Unplaced:
        return partial(s.LexiconEntry, text_of(word), properties)

    def word_property(self, first: Token, *rest: Token | None) -> s.WordProperty:
        *names, form = rest
        spelled = tuple(text_of(each) for each in (first, *names) if each)
        return s.WordProperty(spelled, text_of(form) if form else None, at=first.at)

    def case(self, name: Token) -> Unplaced:
        return partial(s.Case, text_of(name))

    def record(self, json: Token) -> Unplaced:
        return partial(s.CaseRecord, json.text)

    def expectation(self, kind: Token, text: Token) -> Unplaced:
        return partial(s.Expectation, word_of(kind), text_of(text))

    def tags(self, *tokens: Token) -> tuple[s.Slot, ...]:
        return tuple(map(tag_of, tokens))

    target = ItemBuilder.path
    parameters = filters = ItemBuilder.items
