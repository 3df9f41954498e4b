"""Each computed value with its formula and its inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from igendsl.computing.terms import shown, terms
from igendsl.domain import Domain
from igendsl.knowledge.computed import Borrowed, ComputedRecord
from igendsl.knowledge.data import Bindings, Evaluate, Undecided, is_unknown
from igendsl.knowledge.frames import Record
from igendsl.language import syntax
from igendsl.language.formatter.formulas import formula as source_of
from igendsl.language.functions import LET_VARIABLES, family
from igendsl.review.tracing import Citation

_UNDECIDED = ("(undecided)",)


@dataclass(frozen=True, slots=True)
class FormulaPart:
    """A part of a formula as it is written, and the values that it had."""

    source: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Computation:
    """One `let` on one frame. `subject` is like `goal[2]`; `reason` says why there is no value."""

    path: str
    subject: str
    values: tuple[str, ...]
    rule: Citation
    inputs: tuple[FormulaPart, ...]
    reason: str = ""


def computations(domain: Domain, record: Record) -> Iterator[Computation]:
    """In the order of the statements, then of their items."""
    if not isinstance(record, ComputedRecord):
        return
    compiled = cache(lambda part: domain.conditions.values(part, LET_VARIABLES))
    for formula in domain.computer.formulas:
        whole, rule = formula.let.formula, Citation.of(formula.let)
        parts = {
            source_of(t): t for t in terms(whole) if t is not whole or isinstance(t, syntax.Path)
        }
        way = formula.path.rpartition(".")[0]
        for number, (frame, bound) in enumerate(formula.scopes(record), 1):
            borrowed = record.borrowed.get((formula.number, frame.origin or frame), {})
            look = partial(_look, compiled, bound, borrowed)
            inputs = tuple(FormulaPart(source, look(part)) for source, part in parts.items())
            found, reason = frame.facts.get(formula.key, []), ""
            if any(map(is_unknown, found)):
                notes = (note.message for note in record.notes if note.at == formula.let.at)
                found, reason = [], next(notes, "it is undecided")
            elif not found:
                reason = _why_none(whole, look)
            subject = f"{way}[{number}]" if way else ""
            yield Computation(formula.path, subject, shown(found), rule, inputs, reason)


def _look(
    compiled: Callable[[syntax.Formula], Evaluate],
    bound: Bindings,
    borrowed: Borrowed,
    part: syntax.Formula,
) -> tuple[str, ...]:
    """The values of a part of a formula. Those of other rows were noted while they were there."""
    if isinstance(part, syntax.Operand) and part in borrowed:
        return borrowed[part]
    try:
        return shown(compiled(part)(bound))
    except Undecided:
        return _UNDECIDED


def _why_none(node: syntax.Formula, look: Callable[[syntax.Formula], tuple[str, ...]]) -> str:
    """The first cause of a formula's having no value."""
    if isinstance(node, syntax.Path):
        return f"there is no `{source_of(node)}`"
    if isinstance(node, syntax.Conditional):
        holds = look(node.condition)
        if holds == ("true",):
            return _why_none(node.value, look)
        if not holds or (holds == _UNDECIDED and not all(map(look, terms(node.condition)))):
            return _why_none(node.condition, look)
        if node.otherwise is None:
            return f"`{source_of(node.condition)}` does not hold"
        return _why_none(node.otherwise, look)
    if family(node) != "neighbours":
        parts = node.arguments if isinstance(node, syntax.Function) else syntax.children(node)
        for part in [node.start] if isinstance(node, syntax.Follow) else parts:
            if isinstance(part, syntax.Formula) and (
                not (found := look(part))
                or (found == _UNDECIDED and not all(map(look, terms(part))))
            ):
                return _why_none(part, look)
    if isinstance(node, syntax.Arithmetic) and node.operator == "/":
        return f"`{source_of(node)}` divides by zero"
    return f"`{source_of(node)}` finds nothing"
