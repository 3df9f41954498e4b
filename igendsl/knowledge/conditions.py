"""Conditions as closures. Selection, predicates, productions, formats and `let` test values here.

This is the rule language of Duboue 2005, figure 4.5, with comparisons and type tests. A path may
reach several nodes; a test holds if it holds of one, and `!=` if `=` holds of none. A test on a
value that cannot be read is undecided, and so is what depends on it (Kleene's three values).
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, TypeVar

from igendsl.knowledge import data
from igendsl.knowledge.data import (
    Atom,
    Bindings,
    Datum,
    Evaluate,
    Missing,
    Test,
    Undecided,
    atom_of,
)
from igendsl.knowledge.expressions import OWN, Expressions, Lookup, constant_of
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.functions.calls import ROOT, TAG, VALUE
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.values import (
    Ambiguous,
    Moment,
    fold,
    is_code,
    read_date,
    read_moment,
    read_number,
)
from igendsl.language import syntax
from igendsl.language.functions import ON_ITEMS, is_lone_value
from igendsl.language.syntax import key

identity = data.identity

__all__ = [
    "EVERY_FACT",
    "KINDS",
    "ROOT",
    "TAG",
    "VALUE",
    "Bindings",
    "Conditions",
    "Lookup",
    "Test",
    "identity",
]

KINDS = {
    "number": ("number", "year"),
    "year": ("year",),
    "date": ("day", "month"),
    "day": ("day",),
    "text": ("text",),
}
"""The built-in types of `is`, by what `Conditions.kind` returns."""

EVERY_FACT = "#every"
"""Among the variables, says that `value` may be any fact of a record, as in `omit * if ...`."""

_QUANTITY = re.compile(r"\W{0,2}\d[\d.,]* ?\S{0,3}")
Holds = Callable[[Datum], bool]
T = TypeVar("T")

_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MIRRORED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True, eq=False)
class Conditions(Expressions):
    """Compiles conditions and expressions under a domain's settings, types and `let` statements.

    `kinds` are the language pack's further kinds of value, each a test on the value's text.
    """

    ontology: Ontology = field(default_factory=Ontology)
    statements: Sequence[syntax.Statement] = ()
    kinds: Mapping[str, Callable[[str], bool]] = field(default_factory=dict)

    @cached_property
    def _types(self) -> list[syntax.TypeDeclaration]:
        return [each for each in self.statements if isinstance(each, syntax.TypeDeclaration)]

    @cached_property
    def computed_names(self) -> Collection[str]:
        lets = (each for each in self.statements if isinstance(each, syntax.Let))
        return {key(each.target.steps[-1].name) for each in lets}

    def test(
        self,
        condition: syntax.Condition | None,
        variables: Collection[str],
        in_doubt: bool = False,
    ) -> Test:
        """A function of the bindings of `variables`. No condition always holds.

        Where the condition is undecided, the function reports that and returns `in_doubt`.
        """
        if condition is None:
            return lambda bound: True
        decide, at = self.decide(condition, variables), condition.at
        consequence = "the rule was applied" if in_doubt else "the rule was not used"

        def test(bound: Bindings) -> bool:
            try:
                return decide(bound)
            except Undecided as doubt:
                doubt.report(consequence, at)
                return in_doubt

        return test

    def decide(
        self, condition: syntax.Condition, variables: Collection[str], strict: bool = False
    ) -> Test:
        match condition:
            case syntax.And(conditions) | syntax.Or(conditions):
                tests = [self.decide(each, variables, strict) for each in conditions]
                return _combined(tests, decisive=isinstance(condition, syntax.Or))
            case syntax.Not(inner):
                negated = self.decide(inner, variables, strict)
                return lambda bound: not negated(bound)
            case syntax.Exists(operand):
                return self._of_any(operand, variables, data.is_truthy)
            case syntax.Some(path, inner):
                nodes, test = self.values(path, variables), self.decide(inner, {*variables, VALUE})
                return lambda bound: _any(test, ({**bound, VALUE: (n,)} for n in nodes(bound)))
            case syntax.Compare():
                return self._comparison(condition, variables, strict)
            case syntax.Member(operand, constants):
                holds = _tolerant(self._membership(constants), operand, variables)
                return self._of_any(operand, variables, holds, strict)
            case syntax.Like(operand, patterns):
                return self._of_any(operand, variables, _likeness(patterns), strict)
            case syntax.IsA(operand, name):
                if name.text in ("present", "missing") and not self._declares(name.text):
                    found, wanted = self.values(operand, variables), name.text == "present"
                    return lambda bound: bool(found(bound)) is wanted
                if name.text not in KINDS or self._declares(name.text):
                    variables = _as_entity(operand, variables)
                return self._of_any(operand, variables, self._is_a(name.text, variables))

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

    def kind_of(self, datum: Datum) -> str:
        """As `kind`, but a typed value is what its source says. A nameless entity has none."""
        atom = atom_of(datum)
        if isinstance(atom.value, Decimal):
            return "year" if len(atom.text) == 4 and self.kind(atom.text) == "year" else "number"
        if isinstance(atom.value, Moment) and (date := atom.value.date):
            return "day" if date.day else "month" if date.month else "year"
        return atom.text and self.kind(atom.text)

    def _declares(self, name: str) -> bool:
        return any(key(each.name) == key(name) for each in self._types)

    def _is_a(self, name: str, variables: Collection[str]) -> Holds:
        """A type's condition beats a kind of that name, but inside that condition itself."""
        types = self.ontology.under(name)
        defining = {each for each in variables if each.startswith(OWN)}
        defined = [
            each
            for each in self._types
            if each.condition and key(each.name) in types and OWN + key(each.name) not in defining
        ]
        tests = [
            self.decide(each.condition, {VALUE, OWN, OWN + key(each.name), *defining})
            for each in defined
            if each.condition
        ]
        is_kind = None if any(key(t.name) == key(name) for t in defined) else self._kind(name)
        is_type = self._declares(name) or is_kind is None

        def holds(datum: Datum) -> bool:
            frame = datum if isinstance(datum, Frame) else datum.target
            if frame is not None and is_type:
                if frame.types and any(key(each) in types for each in frame.types):
                    return True
            elif is_kind is not None and is_kind(datum):
                return True
            return bool(tests) and _any(lambda test: test({VALUE: (datum,)}), tests)

        return holds

    def _kind(self, name: str) -> Holds | None:
        if name in KINDS:
            kinds, kind_of = KINDS[name], self.kind_of
            return lambda datum: kind_of(datum) in kinds
        if (of_text := self.kinds.get(name)) is None:
            return None
        return lambda datum: bool(text := atom_of(datum).text) and of_text(text)

    def _of_any(
        self,
        operand: syntax.Operand,
        variables: Collection[str],
        holds: Holds,
        strict: bool = False,
    ) -> Test:
        evaluate = self.values(operand, variables)

        def test(bound: Bindings) -> bool:
            found = evaluate(bound)
            if len(found) == 1:
                return holds(found[0])
            if strict and not found:
                raise Missing
            return _any(holds, found) if found else False

        return test

    def _membership(self, constants: Sequence[syntax.Constant]) -> Holds:
        """A set with text in it expects text, so a value that is no number is just not in it."""
        texts = {fold(each.text) for each in constants if each.kind == "text"}
        others = [self._against("=", each) for each in constants if each.kind != "text"]

        def holds(datum: Datum) -> bool:
            if (text := atom_of(datum).text) and fold(text) in texts:
                return True
            try:
                return bool(others) and _any(lambda equals: equals(datum), others)
            except Undecided as doubt:
                if texts and not doubt.is_ambiguous:
                    return False
                raise

        return holds

    def _comparison(
        self, compare: syntax.Compare, variables: Collection[str], strict: bool
    ) -> Test:
        left, right = compare.left, compare.right
        sign: str = compare.operator
        if sign == "!=":
            return self.decide(syntax.Not(syntax.Compare(left, "=", right)), variables, strict)
        if isinstance(left, syntax.Constant):
            left, sign, right = right, _MIRRORED[sign], left
        if isinstance(right, syntax.Constant):
            against = _tolerant(self._against(sign, right), left, variables)
            return self._of_any(left, variables, against, strict)
        lefts, rights = (self._side(each, sign, variables) for each in (left, right))
        settings, meets = self.settings, _ORDER[sign]

        def holds(pair: tuple[Datum, Datum]) -> bool:
            if sign == "=":
                return data.are_equal(*pair, settings)
            return meets(data.order(*pair, settings), 0)

        def test(bound: Bindings) -> bool:
            some, others = lefts(bound), rights(bound)
            if len(some) == 1 == len(others):
                return holds((some[0], others[0]))
            if strict and not (some and others):
                raise Missing
            if sign == "=" and len(some) * len(others) > 100:
                keys = {identity(each, settings) for each in some}
                return any(identity(each, settings) in keys for each in others)
            return _any(holds, ((one, other) for one in some for other in others))

        return test

    def _side(self, operand: syntax.Operand, sign: str, variables: Collection[str]) -> Evaluate:
        """Beside `=`, a lone `value` on an item may mean its attribute, or the item itself."""
        found = self.values(operand, variables)
        if sign != "=" or ON_ITEMS not in variables or not is_lone_value(operand):
            return found
        return lambda bound: list(dict.fromkeys([*found(bound), *bound[VALUE]]))

    def _against(self, sign: str, constant: syntax.Constant) -> Holds:
        """The constant decides how a value is read."""
        settings, meets, limit = self.settings, _ORDER[sign], constant_of(constant)
        if constant.kind == "flag":
            return lambda datum: meets(data.as_flag(datum), limit.value)
        if constant.kind == "text":
            clock = read_moment(constant.text, "dmy") if sign != "=" else None
            if clock is None or clock.time is None:
                folded = fold(constant.text)
                return lambda datum: bool(t := atom_of(datum).text) and meets(fold(t), folded)
        elif constant.kind == "date":
            return lambda d: meets(
                data.order(Atom(data.as_moment(d, settings)), limit, settings), 0
            )
        number = limit.value

        def holds(datum: Datum) -> bool:
            if number is not None and type(getattr(datum, "value", None)) is Decimal:
                return meets(atom_of(datum).value, number)
            return meets(data.order(datum, limit, settings), 0)

        return holds


def _as_entity(operand: syntax.Operand, variables: Collection[str]) -> Collection[str]:
    """The variables under which a lone `value` is the item itself."""
    return set(variables) - {ON_ITEMS} if is_lone_value(operand) else variables


def _tolerant(holds: Holds, operand: syntax.Operand, variables: Collection[str]) -> Holds:
    """In a rule on every fact, a value of another kind is expected, and just fails the test."""
    if EVERY_FACT not in variables or not is_lone_value(operand):
        return holds

    def tolerant(datum: Datum) -> bool:
        try:
            return holds(datum)
        except Undecided as doubt:
            if doubt.is_ambiguous or _QUANTITY.fullmatch(atom_of(datum).text):
                doubt.report("the test does not hold of it", operand.at)
            return False

    return tolerant


def _any(holds: Callable[[T], bool], things: Iterable[T]) -> bool:
    """Whether it holds of one. If not, and it is undecided of one, the whole is undecided."""
    doubt = None
    for each in things:
        try:
            if holds(each):
                return True
        except Undecided as undecided:
            doubt = doubt or undecided
    if doubt:
        raise doubt
    return False


def _combined(tests: Sequence[Test], decisive: bool) -> Test:
    """`or` is decided by any test that is true, `and` by any that is false."""

    def test(bound: Bindings) -> bool:
        doubt: Exception | None = None
        for each in tests:
            try:
                if each(bound) == decisive:
                    return decisive
            except (Undecided, Missing) as undecided:
                doubt = doubt if isinstance(doubt, Undecided) else undecided
        if doubt:
            raise doubt
        return not decisive

    return tests[0] if len(tests) == 1 else test


def _likeness(patterns: Sequence[str]) -> Holds:
    """Only `*` is special. Most patterns have one at an end, or none, and need no regex."""
    split = [fold(each).split("*") for each in patterns]
    whole = {parts[0] for parts in split if len(parts) == 1}
    starts = tuple(parts[0] for parts in split if parts[1:] == [""])
    ends = tuple(parts[1] for parts in split if len(parts) == 2 and not parts[0])
    others = (parts for parts in split if len(parts) > 2 or (len(parts) == 2 and all(parts)))
    globs = ["*".join(parts).replace("[", "[[]").replace("?", "[?]") for parts in others]

    def is_like(datum: Datum) -> bool:
        if not (text := fold(atom_of(datum).text)):
            return False
        if text in whole or text.startswith(starts) or text.endswith(ends):
            return True
        return bool(globs) and any(fnmatchcase(text, glob) for glob in globs)

    return is_like
