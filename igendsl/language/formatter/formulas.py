"""Names, paths, conditions and expressions as text, on one line."""

from __future__ import annotations

import re
from collections.abc import Iterable

from igendsl.language import syntax as s
from igendsl.language.filters import is_keyword
from igendsl.language.tokens import FLAGS, NUMBER, PLAIN, RESERVED, quote, spell

is_number = re.compile(NUMBER).fullmatch
_IS_STEP = re.compile(f"@?{PLAIN}").fullmatch
_IS_BARE_NUMBER = re.compile(f"(?!-?0[0-9]){NUMBER}").fullmatch
_IS_BARE_WORD = re.compile("[a-z]+").fullmatch
_TAKE_WORDS = ("round", "significant", "the", "a", "spelled", "ordinal", "inflected")
"""The filters whose arguments are words of the language, as in `round(1, even)`, and not text."""

FORMULA, OR, AND, NOT, TEST, SUM, PRODUCT, FACTOR = range(8)
"""How tightly each kind of formula binds."""


def format_tag(name: str) -> str:
    """A tag's name with its `$`."""
    if name == s.ANY:
        return "$*"
    parts = name.split(".")
    return "$" + (".".join(map(_step_name, parts)) if all(parts) else quote(name, "`"))


def binding(node: s.Formula) -> int:
    match node:
        case s.Conditional():
            return FORMULA
        case s.Or():
            return OR
        case s.And():
            return AND
        case s.Not():
            return NOT
        case s.Exists(operand):
            return max(binding(operand), TEST)
        case s.Arithmetic(_, operator):
            return SUM if operator in "+-" else PRODUCT
    return TEST if isinstance(node, s.Condition) else FACTOR


def formula(node: s.Formula, least: int = FORMULA) -> str:
    """The formula, in brackets if it binds less tightly than `least`."""
    text = _bare(node)
    return f"({text})" if least and binding(node) < least else text


def _bare(node: s.Formula) -> str:
    match node:
        case s.Path():
            return path(node)
        case s.Constant(text, kind):
            return quote(text) if kind == "text" else text
        case s.Slot():
            return slot(node)
        case s.Compare(left, operator, right):
            return f"{formula(left, SUM)} {operator} {formula(right, SUM)}"
        case s.Member() | s.Like() | s.IsA():
            return _test(node, "")
        case s.Not(s.Member() | s.Like() | s.IsA() as test):
            return _test(test, "not ")
        case s.Exists(operand):
            return formula(operand, SUM)
        case s.Some(start, condition):
            return f"some {path(start)} ({formula(condition)})"
        case s.Not(condition):
            return f"not {formula(condition, TEST)}"
        case s.And(parts):
            return " and ".join(formula(each, NOT) for each in parts)
        case s.Or(parts):
            return " or ".join(formula(each, AND) for each in parts)
        case s.Count(of):
            return f"count({formula(of)})"
        case s.Arithmetic(left, operator, right):
            level = binding(node)
            return f"{formula(left, level)} {operator} {formula(right, level + 1)}"
        case s.Negative(operand):
            text = formula(operand, FACTOR)
            return f"-({text})" if text[0] in "-0123456789" else f"-{text}"
        case s.Function(name, arguments, where, by):
            listed = ", ".join(map(formula, arguments))
            return f"{spell(name, (*RESERVED, *FLAGS))}({listed}{filtering(where)}{sorting(by)})"
        case s.Follow(start, onward):
            return ".".join([_bare(start), *map(step, onward.steps)])
        case s.Conditional(value, condition, otherwise):
            rest = "" if otherwise is None else f" else {formula(otherwise)}"
            return formula(value, OR) + guard(condition) + rest


def _test(node: s.Member | s.Like | s.IsA, negation: str) -> str:
    operand = formula(node.operand, SUM)
    if isinstance(node, s.IsA):
        return f"{operand} is {negation}{spell(node.type.text)}"
    if node.named:
        values = spell(node.named.text, (*RESERVED, "order"))
    elif isinstance(node, s.Member):
        values = constants(node.values)
    else:
        patterns = strings(node.patterns)
        values = patterns if len(node.patterns) == 1 else f"{{{patterns}}}"
    return f"{operand} {negation}{'in' if isinstance(node, s.Member) else 'like'} {values}"


def guard(condition: s.Condition | None) -> str:
    return f" if {formula(condition)}" if condition else ""


def filtering(condition: s.Condition | None) -> str:
    return f" where {formula(condition)}" if condition else ""


def sorting(keys: tuple[s.SortKey, ...]) -> str:
    return f" by {', '.join(map(sort_key, keys))}" if keys else ""


def sort_key(key: s.SortKey) -> str:
    return formula(key.value, SUM) + " descending" * key.descending


def limit(number: int | None) -> str:
    return "" if number is None else f" first {number}"


def constants(values: Iterable[s.Constant]) -> str:
    return f"{{{', '.join(map(formula, values))}}}"


def path(node: s.Path) -> str:
    first, *rest = node.steps
    if first == s.Step(s.ANY) and rest:
        return ".".join(["*", *map(step, rest)])
    if not rest and not first.backward and first.index is None and first.name[:1] != "@":
        return spell(first.name, (*RESERVED, *FLAGS))
    return ".".join(map(step, node.steps))


def step(node: s.Step) -> str:
    return "^" * node.backward + _step_name(node.name) + f"[{node.index}]" * bool(node.index)


def _step_name(name: str) -> str:
    return name if _IS_STEP(name) else quote(name, "`")


def slot(node: s.Slot) -> str:
    return format_tag(node.name) + variables(node.arguments) + filters(node.filters)


def filters(nodes: Iterable[s.Filter]) -> str:
    return "".join(f" | {one_filter(each)}" for each in nodes)


def one_filter(node: s.Filter) -> str:
    def argument(text: str) -> str:
        takes_word = node.name in _TAKE_WORDS or is_keyword(node.name, text)
        is_word = takes_word and _IS_BARE_WORD(text) and text not in RESERVED
        return text if is_word or _IS_BARE_NUMBER(text) else quote(text)

    listed = f"({', '.join(map(argument, node.arguments))})" * bool(node.arguments)
    return spell(node.name, ()) + listed


def variables(nodes: tuple[s.Name, ...]) -> str:
    return f"({names(nodes)})" if nodes else ""


def names(nodes: Iterable[s.Name]) -> str:
    return ", ".join(spell(each.text) for each in nodes)


def strings(texts: Iterable[str]) -> str:
    return ", ".join(map(quote, texts))
