"""What a domain declares, and the errors of declaring a thing twice or setting it wrongly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar, cast

from igendsl import packs
from igendsl.language import syntax as s
from igendsl.language.diagnostics import Diagnostic, IgenError, did_you_mean
from igendsl.language.graphs import reachable
from igendsl.language.settings import Settings
from igendsl.language.suggestions import listed, place
from igendsl.language.syntax import ANY, ANYTHING, key, walk
from igendsl.language.tokens import FLAGS
from igendsl.packs import Pack

BUILT_IN_TYPES = {
    "number": "number",
    "year": "number",
    "date": "date",
    "day": "date",
    "text": "text",
}
"""The kinds of atomic value, each with the widest kind that includes it."""

PRESENCE = ("present", "missing", "single", "several")
"""What may follow `is` beside a type."""

L = TypeVar("L", bound=s.Line)
N = TypeVar("N", bound=s.Node)


class Declarations:
    """A domain's names, each with the node that first defines it."""

    def __init__(
        self, own: Sequence[s.Statement], prelude: Sequence[s.Statement], pack: Pack | None = None
    ) -> None:
        self.statements, self.prelude, self.pack = own, prelude, pack or packs.load()
        self._by_kind: dict[type, list[s.Statement]] = {}
        for each in own:
            self._by_kind.setdefault(type(each), []).append(each)

    def own(self, kind: type[L]) -> list[L]:
        """The domain's statements of one kind, in order, without the prelude's."""
        return cast(list[L], self._by_kind.get(kind, []))

    @cached_property
    def routines(self) -> dict[str, s.Predicate | s.Schema]:
        """Predicates and schemata, which share their names."""
        return _first((each.name, each) for each in self.definitions)

    @cached_property
    def definitions(self) -> list[s.Predicate | s.Schema]:
        return [each for each in self.statements if isinstance(each, s.Predicate | s.Schema)]

    @cached_property
    def calls(self) -> dict[str, list[s.Call]]:
        """The calls in each schema."""
        return {
            schema.name: [each for each in walk(schema) if isinstance(each, s.Call)]
            for schema in self.own(s.Schema)
        }

    @cached_property
    def spoken(self) -> list[s.Category]:
        """The categories that schemata `say`."""
        nodes = (node for schema in self.own(s.Schema) for node in walk(schema))
        return [node.category for node in nodes if isinstance(node, s.SayCategory)]

    @cached_property
    def formulas(self) -> list[tuple[s.Statement, s.Formula]]:
        """Each outermost condition and expression of the domain, with its statement."""
        return [(each, found) for each in self.statements for found in formulas_in(each)]

    @cached_property
    def sets(self) -> dict[str, s.ValueSet]:
        inherited = (each for each in self.prelude if isinstance(each, s.ValueSet))
        return _first((each.name, each) for each in (*self.own(s.ValueSet), *inherited))

    @cached_property
    def type_declarations(self) -> list[s.TypeDeclaration]:
        """A type that the prelude tests for counts as declared."""
        inherited = [each for each in self.prelude if isinstance(each, s.TypeDeclaration)]
        nodes = (node for each in self.prelude for node in walk(each))
        tested = {node.type.text for node in nodes if isinstance(node, s.IsA)}
        implied = map(s.TypeDeclaration, sorted(tested.difference(BUILT_IN_TYPES, PRESENCE)))
        return [*self.own(s.TypeDeclaration), *inherited, *implied]

    @cached_property
    def types(self) -> dict[str, s.TypeDeclaration]:
        """By key."""
        return _first((key(each.name), each) for each in self.type_declarations)

    @cached_property
    def inherited(self) -> list[s.Production]:
        """The prelude's productions that no `without` leaves out."""
        dropped = {name.text for each in self.own(s.Without) for name in each.categories}
        productions = (each for each in self.prelude if isinstance(each, s.Production))
        return [each for each in productions if each.head.name not in dropped]

    @cached_property
    def prelude_categories(self) -> dict[str, s.Category]:
        productions = [each for each in self.prelude if isinstance(each, s.Production)]
        return _categories(productions)

    @cached_property
    def categories(self) -> dict[str, s.Category]:
        """Each category with the use that fixes its arity. The prelude's need no production."""
        heads = _first((each.head.name, each.head) for each in self.own(s.Production))
        return self.prelude_categories | heads | _categories(self.inherited)

    @cached_property
    def outputs(self) -> dict[str, tuple[str, s.Output]]:
        """By key, each tag that a predicate names, with its spelling."""
        named = (pair for each in self.own(s.Predicate) for pair in outputs_of(each.body))
        return _first((key(name), (name, output)) for name, output in named)

    @cached_property
    def listed_tags(self) -> list[s.Slot]:
        """The tags that `format`, `together` and `priority` name."""
        listing = s.Format | s.Together | s.Priority
        lists = [each.tags for each in self.statements if isinstance(each, listing)]
        return [tag for tags in lists for tag in tags]

    @cached_property
    def says_anything(self) -> bool:
        """Whether the plan takes whatever facts there are."""
        calls = (call for each in self.calls.values() for call in each)
        return not self.calls or any(call.name == ANYTHING for call in calls)

    @cached_property
    def has_attribute_tags(self) -> bool:
        """Whether records name the tags, so that the files cannot tell which there are."""
        lines = (line for each in self.own(s.Predicate) for line in each.body)
        says = bool(self.spoken) or any(isinstance(line, s.Say) for line in lines)
        return says or self.says_anything

    def may_be_both(self, one: str, other: str) -> bool:
        """Whether some declared type is, or is under, both of these."""
        if key(one) == key(other) or self._has_condition(one) or self._has_condition(other):
            return True
        if one in BUILT_IN_TYPES or other in BUILT_IN_TYPES:
            return BUILT_IN_TYPES.get(one) == BUILT_IN_TYPES.get(other)
        return not reachable([key(one)], self._subtypes).isdisjoint(
            reachable([key(other)], self._subtypes)
        )

    def _has_condition(self, name: str) -> bool:
        """Whether an entity of any declared type can turn out to be of this one."""
        below = reachable([key(name)], self._subtypes)
        return any(self.types[each].condition for each in below if each in self.types)

    @cached_property
    def _subtypes(self) -> dict[str, list[str]]:
        below: dict[str, list[str]] = {}
        for each in self.type_declarations:
            for parent in each.parents:
                below.setdefault(key(parent.text), []).append(key(each.name))
        return below

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of value that need no declaration: the built-in ones, and the pack's."""
        return [*BUILT_IN_TYPES, *self.pack.hooks.kinds()]

    def knows_type(self, name: str) -> bool:
        return name in self.kinds or key(name) in self.types

    def type_errors(self, use: s.Name | None) -> Iterator[Diagnostic]:
        if use and not self.knows_type(use.text):
            known = [*self.kinds, *(each.name for each in self.types.values())]
            hint = did_you_mean(use.text, known, f"declare it with a line `type {use.text}`")
            if use.text in FLAGS:
                hint = f"write `= {use.text}`"
            elif use.text in ("null", "none", "empty", "blank"):
                hint = "write `is missing`, or `is present` for the opposite"
            yield undefined("unknown-type", "type", use.text, use, hint)

    def tag_errors(self, use: s.Slot) -> Iterator[Diagnostic]:
        if not (self.has_attribute_tags or use.name == ANY or key(use.name) in self.outputs):
            known = [name for name, _ in self.outputs.values()]
            remedy = f"add a line like `{use.name} = p.{use.name}` to a predicate"
            hint = did_you_mean(use.name, known, remedy, "$")
            message = f"no predicate outputs `${use.name}`"
            yield Diagnostic("unknown-tag", message, use.at, hint, undefined=use.name)

    def schema_errors(self, name: str, use: s.Node) -> Iterator[Diagnostic]:
        if name not in self.calls:
            hint = did_you_mean(name, self.calls, "name a schema of this domain")
            if name in self.routines:
                hint = f"`{name}` is a predicate; call it from a schema, and name that"
            yield undefined("unknown-schema", "schema", name, use, hint)


def formulas_in(node: s.Node) -> Iterator[s.Formula]:
    """The outermost conditions and expressions under a node. A bare path or tag is none."""
    for child in s.children(node):
        if isinstance(child, s.Path | s.Slot | s.Words | s.Category | s.Mention | s.Constant):
            if isinstance(node, s.Let) and child is node.formula:
                yield child
        elif isinstance(child, s.Formula):
            yield child
        else:
            yield from formulas_in(child)


def undefined(code: str, what: str, name: str, use: s.Node, hint: str) -> Diagnostic:
    """The error of using a name that nothing defines."""
    return Diagnostic(code, f"there is no {what} `{name}`", use.at, hint, undefined=name)


def outputs_of(body: Iterable[s.Line], prefix: str = "") -> Iterator[tuple[str, s.Output]]:
    """Each output of a predicate's body, with its tag's dotted name."""
    for line in body:
        if isinstance(line, s.Output):
            yield prefix + line.name, line
        elif isinstance(line, s.OutputGroup):
            yield from outputs_of(line.body, f"{prefix}{line.name}.")


def repeats(named: Iterable[tuple[str, N]]) -> Iterator[tuple[N, N]]:
    """Each node whose name an earlier one has, with that earlier one."""
    seen: dict[str, N] = {}
    for name, node in named:
        if (earlier := seen.setdefault(name, node)) is not node:
            yield node, earlier


def duplicate(what: str, node: s.Node, earlier: s.Node, remedy: str) -> Diagnostic:
    hint = f"the other is at {place(earlier.at)}; {remedy}"
    return Diagnostic("duplicate", f"{what} twice", node.at, hint)


def unknown_variable(name: str, node: s.Node, known: Sequence[str], remedy: str) -> Diagnostic:
    """`remedy` is for when the name is like none of the variables."""
    hint = did_you_mean(name, known, remedy + f"; this line may use {listed(known)}" * bool(known))
    return Diagnostic("unknown-variable", f"there is no variable `{name}` here", node.at, hint)


def declaration_errors(declared: Declarations) -> Iterator[Diagnostic]:
    yield from _setting_errors(declared)
    for each in declared.own(s.TypeDeclaration):
        if each.name in BUILT_IN_TYPES and each.condition is None:
            message = f"`{each.name}` is a built-in type"
            hint = "remove this line, or say with `if` what the type is to mean here"
            yield Diagnostic("duplicate", message, each.at, hint)
        for parent in each.parents:
            yield from declared.type_errors(parent)
    for kind, first in repeats((key(each.name), each) for each in declared.own(s.TypeDeclaration)):
        if kind != first:
            remedy = "name all its supertypes on one line, with commas between them"
            yield duplicate(f"the type `{kind.name}` is declared", kind, first, remedy)
    for values, same in repeats((each.name, each) for each in declared.own(s.ValueSet)):
        if values != same:
            yield duplicate(f"the set `{values.name}` is defined", values, same, "rename one")
    for routine, earlier in repeats((each.name, each) for each in declared.definitions):
        yield duplicate(f"`{routine.name}` is defined", routine, earlier, "rename or remove one")
    if built_in := declared.routines.get(ANYTHING):
        message = f"`{ANYTHING}` is the built-in predicate"
        yield Diagnostic("duplicate", message, built_in.at, "choose another name")
    for call in (call for calls in declared.calls.values() for call in calls if call.again):
        if "again" in declared.routines:
            message = "`again` here could be the keyword, or the step of that name"
            hint = "for the step, put a backtick on each side; to use the keyword, rename the step"
            yield Diagnostic("duplicate", message, call.at, hint)
    for default, original in repeats(("", each) for each in declared.own(s.Otherwise)):
        if default != original:
            yield duplicate("`otherwise` is given", default, original, "keep one of them")


def _setting_errors(declared: Declarations) -> Iterator[Diagnostic]:
    for each in declared.own(s.Setting):
        try:
            start = Settings().changed([each]).schema
        except IgenError as error:
            yield from error.diagnostics
            continue
        if start:
            yield from declared.schema_errors(start, each)
    for setting, earlier in repeats((each.name, each) for each in declared.own(s.Setting)):
        if setting != earlier:
            yield duplicate(f"`{setting.name}` is set", setting, earlier, "keep one of them")


_V = TypeVar("_V")


def _first(pairs: Iterable[tuple[str, _V]]) -> dict[str, _V]:
    found: dict[str, _V] = {}
    for name, value in pairs:
        found.setdefault(name, value)
    return found


def _categories(productions: Sequence[s.Production]) -> dict[str, s.Category]:
    heads = [each.head for each in productions]
    uses = [i for each in productions for i in s.leaves(each.items) if isinstance(i, s.Category)]
    return _first((each.name, each) for each in heads + uses)
