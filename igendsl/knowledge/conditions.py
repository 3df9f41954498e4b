"""Conditions as closures. Selection, predicates, productions and formats all test values here.

This is the rule language of Duboue 2005, figure 4.5, with comparisons and type tests. A path may
reach several nodes; a test holds if it holds of one, and `!=` if `=` holds of none.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.paths import Node, frame_of, text_of, walker
from igendsl.knowledge.values import Ambiguous, Date, fold, is_code, read_date, read_number
from igendsl.language import syntax
from igendsl.language.diagnostics import fault
from igendsl.language.settings import Settings
from igendsl.language.syntax import key

VALUE = "value"
"""The variable for the node under test. A path that starts with no variable starts from it."""

TAG = "$"
"""The variable for the values of the one tag that a production's condition is about."""

Bindings = Mapping[str, Sequence[Node]]
Test = Callable[[Bindings], bool]
Lookup = Callable[[Bindings], Sequence[Node]]

_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MIRRORED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True, slots=True)
class Conditions:
    """Compiles conditions under a domain's ontology and its ways of spelling numbers and dates."""

    settings: Settings = field(default_factory=Settings)
    ontology: Ontology = field(default_factory=Ontology)

    def test(self, condition: syntax.Condition | None, variables: Collection[str]) -> Test:
        """A function of the bindings of `variables`. No condition always holds."""
        match condition:
            case None:
                return lambda bound: True
            case syntax.And(conditions) | syntax.Or(conditions):
                tests = [self.test(each, variables) for each in conditions]
                return _combined(tests, decisive=isinstance(condition, syntax.Or))
            case syntax.Not(inner):
                negated = self.test(inner, variables)
                return lambda bound: not negated(bound)
            case syntax.Exists(operand):
                found = self.lookup(operand, variables)
                return lambda bound: bool(found(bound))
            case syntax.Some(path, inner):
                nodes, test = self.lookup(path, variables), self.test(inner, {*variables, VALUE})
                return lambda bound: any(test({**bound, VALUE: (n,)}) for n in nodes(bound))
            case syntax.Compare():
                return self._comparison(condition, variables)
            case syntax.Member(operand, constants):
                return self._of_texts(operand, variables, self._membership(constants))
            case syntax.Like(operand, patterns):
                return self._of_texts(operand, variables, _likeness(patterns))
            case syntax.IsA(operand, name) if name.text in KINDS:
                return self._of_texts(
                    operand, variables, lambda t: self.kind(t) in KINDS[name.text]
                )
            case syntax.IsA(operand, name):
                found, types = self.lookup(operand, variables), self.ontology.under(name.text)
                return lambda bound: any(has_type(node, types) for node in found(bound))

    def lookup(self, operand: syntax.Operand, variables: Collection[str]) -> Lookup:
        """A function from bindings to the nodes that a path or a tag stands for."""
        if isinstance(operand, syntax.Slot):
            return lambda bound: bound[TAG]
        if not isinstance(operand, syntax.Path):
            return lambda bound: ()
        first = operand.steps[0]
        is_variable = first.name in variables and not first.backward
        start = first.name if is_variable else VALUE
        if is_variable and len(operand.steps) == 1:
            return lambda bound: bound.get(start, ())
        walk = walker(operand.steps[is_variable:])
        if not (is_variable or first.backward):
            return lambda bound: [n for at in bound.get(VALUE, ()) for n in walk(_holder(at))]

        def found(bound: Bindings) -> Sequence[Node]:
            nodes = bound.get(start, ())
            return walk(nodes[0]) if len(nodes) == 1 else [n for at in nodes for n in walk(at)]

        return found

    def kind(self, text: str) -> str:
        """Which of `year`, `month`, `day`, `number` and `text` a value reads as beyond doubt."""
        try:
            if date := read_date(text, self.settings.dates):
                return "day" if date.day else "month" if date.month else "year"
            if not is_code(text) and read_number(text, self.settings.decimal) is not None:
                return "number"
        except Ambiguous:
            pass
        return "text"

    def _of_texts(
        self, operand: syntax.Operand, variables: Collection[str], holds: Callable[[str], bool]
    ) -> Test:
        if isinstance(operand, syntax.Constant | syntax.Count):
            texts = self._texts(operand, variables)
            return lambda bound: any(map(holds, texts(bound)))
        found = self.lookup(operand, variables)

        def test(bound: Bindings) -> bool:
            for node in found(bound):  # noqa: SIM110 - a generator would double the cost
                if (text := text_of(node)) and holds(text):
                    return True
            return False

        return test

    def _texts(
        self, operand: syntax.Operand, variables: Collection[str]
    ) -> Callable[[Bindings], Sequence[str]]:
        if isinstance(operand, syntax.Constant):
            return lambda bound: (operand.text,)
        if isinstance(operand, syntax.Count):
            counted = self.lookup(operand.of, variables)
            return lambda bound: (str(len(counted(bound))),)
        found = self.lookup(operand, variables)
        return lambda bound: [text for node in found(bound) if (text := text_of(node))]

    def _membership(self, constants: Sequence[syntax.Constant]) -> Callable[[str], bool]:
        texts = {fold(each.text) for each in constants if each.kind == "text"}
        others = [self._against("=", each) for each in constants if each.kind != "text"]
        if not others:
            return lambda text: fold(text) in texts
        return lambda text: fold(text) in texts or any(equals(text) for equals in others)

    def _comparison(self, compare: syntax.Compare, variables: Collection[str]) -> Test:
        left, sign, right = compare.left, compare.operator, compare.right
        if sign == "!=":
            return self.test(syntax.Not(syntax.Compare(left, "=", right, at=compare.at)), variables)
        if isinstance(right, syntax.Constant):
            return self._of_texts(left, variables, self._against(sign, right))
        if isinstance(left, syntax.Constant):
            return self._of_texts(right, variables, self._against(_MIRRORED[sign], left))
        if sign == "=" and syntax.Count not in (type(left), type(right)):
            one, other = self.lookup(left, variables), self.lookup(right, variables)
            return lambda bound: (
                not {*map(identity, one(bound))}.isdisjoint(map(identity, other(bound)))
            )
        lefts, rights = self._texts(left, variables), self._texts(right, variables)

        def ordered(text: str, limit: str) -> bool:
            is_date = any(self.kind(each) in KINDS["date"] for each in (text, limit))
            first, second = (self._read(each, is_date, compare) for each in (text, limit))
            return _holds(sign, first, second)

        return lambda bound: any(ordered(a, b) for a in lefts(bound) for b in rights(bound))

    def _against(self, sign: str, constant: syntax.Constant) -> Callable[[str], bool]:
        if constant.kind == "text":
            folded = fold(constant.text)
            return lambda text: _ORDER[sign](fold(text), folded)
        is_date = constant.kind == "date"
        limit = read_date(constant.text) if is_date else read_number(constant.text)
        return lambda text: _holds(sign, self._read(text, is_date, constant), limit)

    def _read(self, text: str, is_date: bool, rule: syntax.Node) -> Date | Decimal | None:
        try:
            if not is_date and (number := read_number(text, self.settings.decimal)) is not None:
                return number
            date = read_date(text, self.settings.dates)
        except Ambiguous as doubt:
            message = f"this rule cannot compare the value {text!r}"
            raise fault("ambiguous-value", message, rule.at, str(doubt)) from None
        return date if is_date or date is None else Decimal(date.year)


KINDS = {
    "number": ("number", "year"),
    "year": ("year",),
    "date": ("day", "month"),
    "day": ("day",),
    "text": ("text",),
}
"""The built-in types of `is`, by what `Conditions.kind` returns."""


def has_type(node: Node, types: Collection[str]) -> bool:
    """Whether the node is a frame of one of the types, which are given by key."""
    frame = frame_of(node)
    return frame is not None and any(key(each) in types for each in frame.types)


def identity(node: Node) -> object:
    """What `=` compares: a frame is itself, an atomic value is its text."""
    return fold(node.text) if isinstance(node, Fact) and node.target is None else frame_of(node)


def _combined(tests: Sequence[Test], decisive: bool) -> Test:
    """`or` is decided by the first test that is true, `and` by the first that is false."""

    def test(bound: Bindings) -> bool:
        for each in tests:
            if each(bound) == decisive:
                return decisive
        return not decisive

    return tests[0] if len(tests) == 1 else test


def _likeness(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Only `*` is special. Most patterns have one at an end, or none, and need no regex."""
    split = [fold(each).split("*") for each in patterns]
    whole = {parts[0] for parts in split if len(parts) == 1}
    starts = tuple(parts[0] for parts in split if parts[1:] == [""])
    ends = tuple(parts[1] for parts in split if len(parts) == 2 and not parts[0])
    others = (parts for parts in split if len(parts) > 2 or (len(parts) == 2 and all(parts)))
    globs = ["*".join(parts).replace("[", "[[]").replace("?", "[?]") for parts in others]

    def is_like(text: str) -> bool:
        text = fold(text)
        if text in whole or text.startswith(starts) or text.endswith(ends):
            return True
        return bool(globs) and any(fnmatchcase(text, glob) for glob in globs)

    return is_like


def _holder(node: Node) -> Node:
    """An atomic value has no attributes, so a forward path starts from the frame that holds it."""
    return node.subject if isinstance(node, Fact) and node.target is None else node


def _holds(sign: str, first: Date | Decimal | None, second: Date | Decimal | None) -> bool:
    if isinstance(first, Date) and isinstance(second, Date):
        known = min(3 - first.count(0), 3 - second.count(0))
        return _ORDER[sign](first[:known], second[:known])
    return first is not None and second is not None and _ORDER[sign](first, second)
