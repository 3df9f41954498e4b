"""Conditions as closures. Selection, predicates, productions, formats and `let` test values here.

This is the rule language of Duboue 2005, figure 4.5, with comparisons and type tests. A path may
reach several nodes; a test holds if it holds of one, and `!=` if `=` holds of none. A test on a
value that cannot be read is undecided, and so is what depends on it (Kleene's three values).
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import product
from typing import Any

from igendsl.knowledge import comparisons, data
from igendsl.knowledge.comparisons import SIGNS, Holds, holds_of_any
from igendsl.knowledge.data import (
    Bindings,
    Datum,
    Evaluate,
    Missing,
    Test,
    Undecided,
    atom_of,
)
from igendsl.knowledge.expressions import OWN, Expressions, FindNodes
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.functions.calls import ROOT, TAG, VALUE
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.values import (
    Ambiguous,
    Moment,
    is_code,
    read_date,
    read_number,
)
from igendsl.language import syntax
from igendsl.language.diagnostics import fault
from igendsl.language.functions import ON_ITEMS, is_lone_value
from igendsl.language.syntax import key
from igendsl.packs.hooks import PlacedKind

identity = data.identity

__all__ = [
    "EVERY_FACT",
    "KINDS",
    "ROOT",
    "TAG",
    "VALUE",
    "Bindings",
    "Conditions",
    "FindNodes",
    "Test",
    "identity",
]

QUANTITIES = {"missing": (0,), "present": (1, 2), "single": (1,), "several": (2,)}
"""The tests of how many values there are, with the counts that pass. 2 stands for any more."""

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
                return lambda bound: holds_of_any(
                    test, ({**bound, VALUE: (n,)} for n in nodes(bound))
                )
            case syntax.Compare():
                return self._comparison(condition, variables, strict)
            case syntax.Member(operand, constants, named):
                constants = constants if named is None else self._set(named)
                holds = _tolerant(
                    comparisons.membership(constants, self.settings), operand, variables
                )
                return self._of_any(operand, variables, holds, strict)
            case syntax.Like(operand, patterns, named):
                patterns = patterns if named is None else tuple(c.text for c in self._set(named))
                return self._of_any(operand, variables, comparisons.likeness(patterns), strict)
            case syntax.IsA(operand, name):
                if name.text in QUANTITIES and not self._declares(name.text):
                    found, wanted = self.values(operand, variables), QUANTITIES[name.text]
                    return lambda bound: min(len(found(bound)), 2) in wanted
                if name.text not in KINDS or self._declares(name.text):
                    variables = _as_entity(operand, variables)
                return self._of_any(operand, variables, self._is_a(name.text, variables))

    def is_only_stated(self, name: str) -> bool:
        """Whether an entity's `@type`s alone decide `is NAME`: no kind or condition has a say."""
        if not self._declares(name) and (name in QUANTITIES or self._kind(name)):
            return False
        types = self.ontology.under(name)
        return not any(each.condition and key(each.name) in types for each in self._types)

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

    def _set(self, name: syntax.Name) -> tuple[syntax.Constant, ...]:
        """The values of the first `values` statement of that name."""
        for each in self.statements:
            if isinstance(each, syntax.ValueSet) and each.name == name.text:
                return each.values
        raise fault("unknown-set", f"there is no set `{name.text}`", name.at)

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
                if frame.types and not types.isdisjoint(map(key, frame.types)):
                    return True
            elif is_kind is not None and is_kind(datum):
                return True
            return bool(tests) and holds_of_any(lambda test: test({VALUE: (datum,)}), tests)

        return holds

    def _kind(self, name: str) -> Holds | None:
        if name in KINDS:
            kinds, kind_of = KINDS[name], self.kind_of
            return lambda datum: kind_of(datum) in kinds
        if (of_text := self.kinds.get(name)) is None:
            return None
        if isinstance(of_text, PlacedKind):
            under = of_text.test
            return lambda datum: under(atom_of(datum).text, getattr(datum, "attribute", ""))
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
            return holds_of_any(holds, found) if found else False

        return test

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
            against = _tolerant(comparisons.against(sign, right, self.settings), left, variables)
            return self._of_any(left, variables, against, strict)
        lefts, rights = (self._side(each, sign, variables) for each in (left, right))
        settings, meets = self.settings, SIGNS[sign]

        def holds(one: Any, other: Any) -> bool:
            is_plain = type(one) is not Frame is not type(other)
            if is_plain and type(one.value) is Decimal is type(other.value):
                return meets(one.value, other.value)
            if sign == "=":
                return data.are_equal(one, other, settings)
            return meets(data.order(one, other, settings), 0)

        def test(bound: Bindings) -> bool:
            some, others = lefts(bound), rights(bound)
            if len(some) == 1 == len(others):
                return holds(some[0], others[0])
            if strict and not (some and others):
                raise Missing
            if sign == "=" and len(some) * len(others) > 100:
                keys = {identity(each, settings) for each in some}
                return any(identity(each, settings) in keys for each in others)
            return holds_of_any(lambda pair: holds(*pair), product(some, others))

        return test

    def _side(self, operand: syntax.Operand, sign: str, variables: Collection[str]) -> Evaluate:
        """Beside `=`, a lone `value` on an item may mean its attribute, or the item itself."""
        found = self.values(operand, variables)
        if sign != "=" or ON_ITEMS not in variables or not is_lone_value(operand):
            return found
        return lambda bound: list(dict.fromkeys([*found(bound), *bound[VALUE]]))


def _as_entity(operand: syntax.Operand, variables: Collection[str]) -> Collection[str]:
    """The variables under which a lone `value` is the item itself."""
    return set(variables) - {ON_ITEMS} if is_lone_value(operand) else variables


def _tolerant(holds: Holds, operand: syntax.Operand, variables: Collection[str]) -> Holds:
    is_any_fact = EVERY_FACT in variables and is_lone_value(operand)
    return comparisons.tolerant(holds, operand.at) if is_any_fact else holds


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
