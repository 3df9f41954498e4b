"""The nodes of names, paths, conditions and expressions."""

from __future__ import annotations

from typing import Any, Literal

from igendsl.language import syntax as s
from igendsl.language.diagnostics import fault
from igendsl.language.tokens import Token, pieces, unquote

NameTuple = tuple[s.Name, ...]
MaybeCondition = s.Condition | None
Sorting = tuple[s.SortKey, ...] | None
MAX_STEPS = 200
MAX_DEPTH = 100
_KINDS: dict[str, Literal["text", "number", "date", "flag"]] = {
    "STRING": "text",
    "NUMBER": "number",
    "DATE": "date",
    "TRUE": "flag",
    "FALSE": "flag",
}


def text_of(token: Token) -> str:
    """A name or a string without its quotes."""
    return unquote(token.text, token.at) if token.text[0] in '"`' else token.text


def word_of(token: Token) -> Any:
    """A keyword or sign, which the grammar has already limited to those that the node allows."""
    return token.text


def name_of(token: Token) -> s.Name:
    return s.Name(text_of(token), at=token.at)


def dotted(token: Token) -> str:
    """A tag or a path as one name."""
    if "`" not in token.text:
        return token.text.removeprefix("$")
    return ".".join(step.name for step in pieces(token))


def tag_of(token: Token) -> s.Slot:
    return s.Slot(dotted(token), at=token.at)


def as_operand(formula: s.Formula) -> s.Operand:
    """The formula, unless it is a condition."""
    if isinstance(formula, s.Condition):
        hint = "give it a name with `let`, or write `(1 if CONDITION else 0)`"
        raise fault("type-mismatch", "a condition cannot stand here as a value", formula.at, hint)
    return formula


def _as_condition(formula: s.Formula) -> s.Condition:
    return formula if isinstance(formula, s.Condition) else s.Exists(formula, at=formula.at)


def _negated(condition: s.Condition, negation: Token | None) -> s.Condition:
    return s.Not(condition, at=condition.at) if negation else condition


def _shallow(node: s.N) -> s.N:
    """The node, unless it is too deep. Chains such as `a + b + c` nest with no bracket."""
    level: list[s.Node] = [node]
    for _ in range(MAX_DEPTH):
        if not (level := [child for each in level for child in s.children(each)]):
            return node
    message = f"this formula is more than {MAX_DEPTH} operations deep"
    raise fault("too-deep", message, node.at, "give parts of it names with `let`")


class FormulaBuilder:
    def guard(self, condition: s.Formula) -> s.Condition:
        return _as_condition(condition)

    def sorting(self, *keys: s.SortKey) -> Sorting:
        return keys

    def sort_key(self, value: s.Formula, way: Token | None) -> s.SortKey:
        return s.SortKey(
            as_operand(value), way is not None and way.text == "descending", at=value.at
        )

    def conditional(
        self, value: s.Formula, condition: s.Condition, _else: Token | None, other: s.Formula | None
    ) -> s.Conditional:
        return _shallow(s.Conditional(value, condition, other, at=value.at))

    def condition(self, *parts: s.Formula) -> s.Or:
        return s.Or(tuple(map(_as_condition, parts)), at=parts[0].at)

    def conjunction(self, *parts: s.Formula) -> s.And:
        return s.And(tuple(map(_as_condition, parts)), at=parts[0].at)

    def negation(self, condition: s.Formula) -> s.Not:
        return s.Not(_as_condition(condition), at=condition.at)

    def compare(self, left: s.Formula, operator: Token, right: s.Formula) -> s.Compare:
        return s.Compare(as_operand(left), word_of(operator), as_operand(right), at=operator.at)

    def member(
        self, left: s.Formula, no: Token | None, values: tuple[s.Constant, ...] | s.Name
    ) -> s.Condition:
        listed, named = ((), values) if isinstance(values, s.Name) else (values, None)
        return _negated(s.Member(as_operand(left), listed, named, at=left.at), no)

    def like(
        self, left: s.Formula, no: Token | None, patterns: tuple[str, ...] | s.Name
    ) -> s.Condition:
        listed, named = ((), patterns) if isinstance(patterns, s.Name) else (patterns, None)
        return _negated(s.Like(as_operand(left), listed, named, at=left.at), no)

    def is_a(self, left: s.Formula, no: Token | None, kind: Token) -> s.Condition:
        return _negated(s.IsA(as_operand(left), name_of(kind), at=left.at), no)

    def some(self, path: s.Path, condition: s.Formula) -> s.Some:
        return s.Some(path, _as_condition(condition), at=path.at)

    def arithmetic(self, left: s.Formula, operator: Token, right: s.Formula) -> s.Arithmetic:
        one, other = as_operand(left), as_operand(right)
        return _shallow(s.Arithmetic(one, word_of(operator), other, at=operator.at))

    def negative(self, sign: Token, operand: s.Formula) -> s.Negative:
        return _shallow(s.Negative(as_operand(operand), at=sign.at))

    def function(
        self,
        name: Token,
        arguments: tuple[s.Formula, ...] = (),
        where: MaybeCondition = None,
        by: Sorting = None,
    ) -> s.Function | s.Count:
        match text_of(name), arguments, where, by:
            case "count", [s.Path() | s.Slot() as counted], None, None:
                return s.Count(counted, at=counted.at)
        return s.Function(text_of(name), arguments, where, by or (), at=name.at)

    def follow(self, start: s.Function | s.Count, onward: Token) -> s.Follow:
        if isinstance(start, s.Count):
            message = "a count is a number, and has no attributes"
            raise fault(
                "type-mismatch", message, onward.at, "put the whole path inside the brackets"
            )
        return s.Follow(start, self.path(onward), at=start.at)

    def arguments(self, *formulas: s.Formula) -> tuple[s.Formula, ...]:
        return formulas

    def path(self, token: Token) -> s.Path:
        steps = tuple(pieces(token))
        if len(steps) > MAX_STEPS:
            message = f"this path has more than {MAX_STEPS} steps"
            hint = "start it from `*`, or from a nearer variable"
            raise fault("too-deep", message, token.at, hint)
        return s.Path(steps, at=token.at)

    def constant(self, token: Token) -> s.Constant:
        return s.Constant(text_of(token), _KINDS[token.type], at=token.at)

    def set_name(self, token: Token) -> s.Name:
        return name_of(token)

    def names(self, *tokens: Token) -> NameTuple:
        return tuple(map(name_of, tokens))

    def strings(self, *tokens: Token) -> tuple[str, ...]:
        return tuple(map(text_of, tokens))

    constants = arguments
    patterns = strings
    variables = names
