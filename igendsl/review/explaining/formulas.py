"""Each computed value with its formula and its inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from igendsl.computing.computer import Formula
from igendsl.computing.terms import shown, terms
from igendsl.domain import Domain
from igendsl.knowledge.computed import ComputedRecord
from igendsl.knowledge.data import Datum, Undecided, is_unknown
from igendsl.knowledge.frames import Frame, Record
from igendsl.language import syntax
from igendsl.language.formatter.formulas import formula as source_of
from igendsl.language.functions import LET_VARIABLES
from igendsl.review.tracing import Citation


@dataclass(frozen=True, slots=True)
class Input:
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
    inputs: tuple[Input, ...]
    reason: str = ""


def computations(domain: Domain, record: Record) -> Iterator[Computation]:
    """In the order of the statements, then of their items."""
    if not isinstance(record, ComputedRecord):
        return
    for formula in domain.computer.formulas:
        parts = [t for t in terms(formula.let.formula) if t is not formula.let.formula]
        if isinstance(formula.let.formula, syntax.Path):
            parts.insert(0, formula.let.formula)
        compiled = [(source_of(t), t, domain.conditions.values(t, LET_VARIABLES)) for t in parts]
        rule = Citation.of(formula.let)
        for number, (frame, bound) in enumerate(formula.scopes(record), 1):
            borrowed = record.borrowed.get((formula.number, frame.origin or frame), {})
            inputs = {}
            for source, term, evaluate in compiled:
                try:
                    values = borrowed[term] if term in borrowed else shown(evaluate(bound))
                except Undecided:
                    values = ("(undecided)",)
                inputs[source] = Input(source, values)
            yield _computation(formula, record, frame, number, rule, tuple(inputs.values()))


def _computation(
    formula: Formula,
    record: ComputedRecord,
    frame: Frame,
    number: int,
    rule: Citation,
    inputs: tuple[Input, ...],
) -> Computation:
    way = formula.path.rpartition(".")[0]
    subject = f"{way}[{number}]" if way else ""
    found: Sequence[Datum] = frame.facts.get(formula.key, ())
    if any(map(is_unknown, found)):
        why = next((n.message for n in record.notes if n.at == formula.let.at), "it is undecided")
        return Computation(formula.path, subject, (), rule, inputs, why)
    reason = ""
    if not found:
        lacking = ", ".join(f"`{each.source}`" for each in inputs if not each.values)
        reason = f"there is no {lacking}" if lacking else _no_result(formula.let.formula)
    return Computation(formula.path, subject, shown(found), rule, inputs, reason)


def _no_result(formula: syntax.Formula) -> str:
    nodes = list(syntax.walk(formula))
    causes = {
        "its condition does not hold": any(
            isinstance(each, syntax.Conditional) and each.otherwise is None for each in nodes
        ),
        "it divides by zero": any(getattr(each, "operator", "") == "/" for each in nodes),
        "no item or row fits": any(isinstance(each, syntax.Function) for each in nodes),
    }
    return ", or ".join(cause for cause, may_be in causes.items() if may_be)
