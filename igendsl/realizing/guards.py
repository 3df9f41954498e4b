"""A production's conditions as guards: tests that run before the search, which sees no value."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

from igendsl.knowledge.absence import entity_test
from igendsl.knowledge.conditions import KINDS, QUANTITIES, Bindings, Conditions, Test
from igendsl.knowledge.data import Missing, Undecided
from igendsl.knowledge.frames import Frame
from igendsl.language import syntax as s
from igendsl.realizing.derivation import SlotKey, slot_key

ATTRIBUTE = "attribute"
TAG = "$0"
"""A guard's condition calls its tags `$0`, `$1` and so on."""

_LOCAL = (
    *(s.And, s.Or, s.Not, s.Compare, s.Member, s.Like, s.Exists),
    *(s.Count, s.Arithmetic, s.Negative, s.Slot, s.Constant, s.Name, s.Step),
)


class TagScope(Enum):
    """Where a condition's tags must be. Only those in the input are consumed."""

    INPUT = "among the tags being worded"
    NOWHERE = "nothing that is known meets the condition"
    ELSEWHERE = "known, but not among the tags being worded"


class Clause(NamedTuple):
    """A part of a condition."""

    condition: s.Condition
    scope: TagScope = TagScope.INPUT


@dataclass(frozen=True, slots=True)
class Guard:
    """A condition on some tags and entity variables. Equal guards are tested once.

    `paraphrased` says of each tag that the production's words stand for its value. A `strict`
    guard is a bracket's: as in a formula, a comparison with a missing side neither holds nor fails.
    """

    condition: s.Condition
    tags: tuple[SlotKey, ...]
    paraphrased: tuple[bool, ...]
    variables: tuple[str, ...]
    scope: TagScope = TagScope.INPUT
    strict: bool = False

    @property
    def is_on_entity(self) -> bool:
        return len(self.variables) == 1 and not self.tags


class Check(NamedTuple):
    """A guard ready to run. What meets it reaches the engine as an item with this `symbol`.

    `picks` are the parts of the condition that can single out a value of a list. It `is_local` if
    the condition reads nothing but its tag's values.
    """

    guard: Guard
    symbol: str
    decide: Callable[[Any], bool]
    picks: tuple[Test, ...]
    is_local: bool

    def holds(self, bound: Bindings | Frame) -> bool | None:
        """Whether the condition holds; None, and a note, if a value cannot be compared.

        A guard that `is_on_entity` is given that entity, and any other its bindings.
        """
        try:
            return self.decide(bound)
        except Undecided as doubt:
            doubt.report("the rule was not used", self.guard.condition.at)
            return None
        except Missing:
            return False

    @property
    def is_on_tag(self) -> bool:
        guard = self.guard
        return len(guard.tags) == 1 and not guard.variables and guard.scope is TagScope.INPUT

    @property
    def is_on_entity(self) -> bool:
        return self.guard.is_on_entity


def clauses(condition: s.Condition | None) -> list[Clause]:
    """The parts that `and` joins. `$tag is missing` is the one part that needs no tag."""
    return [
        Clause(_presence(part), TagScope.NOWHERE) if _is(part, "missing") else Clause(part)
        for part in s.conjuncts(condition)
    ]


def denials(conditions: Sequence[s.Condition]) -> list[list[Clause]]:
    """The ways for all of the conditions to fail, as `else` needs.

    The tags that they test are needed and consumed, as a missing value supports no claim. A bare
    tag asks whether there is a value, so it also fails where there is none.
    """
    plain = [_denial(each) for each in conditions]
    absent = [
        Clause(each, TagScope.NOWHERE) if _is(each, "present") or _is_bare_tag(each) else clause
        for each, clause in zip(conditions, plain, strict=True)
    ]
    return [plain] if absent == plain else [plain, absent]


def said_elsewhere(parts: Sequence[Clause]) -> list[Clause] | None:
    """The same condition, where its one tag is said in another sentence. None if it has not one."""
    tested = [part.condition for part in parts if tags_tested([part])]
    nodes = [node for each in tested for node in s.walk(each)]
    if len(set(tags_tested(parts))) != 1 or any(isinstance(node, s.Path) for node in nodes):
        return None
    whole = tested[0] if len(tested) == 1 else s.And(tuple(tested), at=tested[0].at)
    return [Clause(whole, TagScope.ELSEWHERE), *(part for part in parts if not tags_tested([part]))]


def tags_tested(parts: Iterable[Clause]) -> list[SlotKey]:
    """The tags that the clauses need."""
    return [tag for part in parts if part.scope is TagScope.INPUT for tag in _tags(part.condition)]


def guards_of(
    parts: Iterable[Clause],
    names: Collection[str],
    printed: Collection[SlotKey],
    any_tag: SlotKey,
    strict: bool,
) -> list[Guard]:
    """One guard for each set of tags and variables that the clauses test.

    `names` are the production's variables, and `any_tag` the one whose name `attribute` gives.
    """
    found: dict[tuple[tuple[SlotKey, ...], tuple[str, ...], TagScope, int], list[s.Condition]] = {}
    for place, (condition, scope) in enumerate(parts, 1):
        nodes = list(s.walk(condition))
        tags = [slot_key(node) for node in nodes if type(node) is s.Slot]
        starts = [node.steps[0].name for node in nodes if type(node) is s.Path]
        if any_tag[0] == s.ANY and ATTRIBUTE in starts:
            tags.append(any_tag)
        variables = [name for name in starts if name in names]
        if scope is not TagScope.INPUT:
            variables += [name for _, arguments in tags for name in arguments[:1]]
        alone = place * (scope is not TagScope.INPUT)
        about = tuple(dict.fromkeys(tags)), tuple(dict.fromkeys(variables)), scope, alone
        found.setdefault(about, []).append(condition)
    return [
        Guard(
            conditions[0]
            if len(conditions) == 1
            else s.And(tuple(conditions), at=conditions[0].at),
            tags,
            tuple([tag not in printed for tag in tags]),
            variables,
            scope,
            strict,
        )
        for (tags, variables, scope, _), conditions in found.items()
    ]


def compile_guard(
    guard: Guard, symbol: str, conditions: Conditions, types: Container[str]
) -> Check:
    """`types` are the keys of the domain's own types, which may be defined by any condition."""
    names = {tag: f"${place}" for place, tag in enumerate(guard.tags)}
    variables = {*names.values(), *guard.variables, *[ATTRIBUTE] * bool(names)}

    def as_variable(node: s.Node) -> s.Node:
        if isinstance(node, s.Slot):
            return s.Path((s.Step(names[slot_key(node)]),), at=node.at)
        return node

    def renamed(condition: s.Condition) -> s.Condition:
        return s.rewritten(condition, as_variable)

    kinds = {name for name in (*KINDS, *QUANTITIES, *conditions.kinds) if s.key(name) not in types}
    picks = _picks(guard.condition) if guard.paraphrased == (True,) else []
    decide: Callable[[Any], bool] = conditions.decide(
        renamed(guard.condition), variables, guard.strict
    )
    if guard.is_on_entity:
        decide = entity_test(guard.condition, guard.variables[0], conditions, decide)
    return Check(
        guard,
        symbol,
        decide,
        tuple([_quietly(conditions.decide(renamed(each), variables)) for each in picks]),
        all(_is_local(node, kinds) for node in s.walk(guard.condition)),
    )


def _quietly(decide: Test) -> Test:
    def test(bound: Bindings) -> bool:
        try:
            return decide(bound)
        except Undecided:
            return False

    return test


def _is_local(node: s.Node, kinds: Container[str]) -> bool:
    """Whether this part of a condition leads nowhere from the values that it is given."""
    if isinstance(node, s.IsA):
        return node.type.text in kinds
    if isinstance(node, s.Path):
        return node == s.Path.of(ATTRIBUTE)
    return isinstance(node, _LOCAL)


def _picks(condition: s.Condition) -> list[s.Condition]:
    """The tests that affirm something of a value: no negation, and no count or sum of a list."""
    if isinstance(condition, s.And | s.Or):
        return [pick for each in condition.conditions for pick in _picks(each)]
    denies = isinstance(condition, s.Not) or getattr(condition, "operator", "") == "!="
    counts = any(isinstance(node, s.Count) for node in s.walk(condition))
    counts |= isinstance(condition, s.IsA) and condition.type.text in QUANTITIES
    return [] if denies or counts else [condition]


def _tags(condition: s.Condition) -> list[SlotKey]:
    return [slot_key(node) for node in s.walk(condition) if type(node) is s.Slot]


def _denial(condition: s.Condition) -> Clause:
    if _is(condition, "missing"):
        return Clause(_presence(condition))
    return Clause(s.Not(condition, at=condition.at))


def _presence(absence: s.Condition) -> s.Condition:
    assert isinstance(absence, s.IsA)
    return replace(absence, type=s.Name("present"))


def _is(condition: s.Condition, kind: str) -> bool:
    """Whether the condition is `$tag is KIND`."""
    return (
        isinstance(condition, s.IsA)
        and isinstance(condition.operand, s.Slot)
        and condition.type.text == kind
    )


def _is_bare_tag(condition: s.Condition) -> bool:
    return isinstance(condition, s.Exists) and isinstance(condition.operand, s.Slot)
