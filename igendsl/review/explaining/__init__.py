"""`explain`: every decision behind one record's text, each with its file and line."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from igendsl.domain import Domain, Trace
from igendsl.knowledge.frames import Record
from igendsl.knowledge.values import fold
from igendsl.language.diagnostics import did_you_mean
from igendsl.language.syntax import NamedOutput, Predicate, key
from igendsl.language.tokens import quote
from igendsl.review.explaining.facts import FactFate, fates
from igendsl.review.explaining.formulas import Computation, computations
from igendsl.review.explaining.plans import (
    OfferedMessage,
    PassedStep,
    PlanChoice,
    choice,
    passed_steps,
)
from igendsl.review.explaining.wordings import ExplainedPassage, wording
from igendsl.review.tracing import Citation

__all__ = [
    "Computation",
    "ExplainedOutput",
    "ExplainedPassage",
    "Explanation",
    "FactFate",
    "OfferedMessage",
    "PassedStep",
    "PlanChoice",
    "Remark",
    "explain",
]


@dataclass(frozen=True, slots=True)
class Remark:
    """A note on the text, with the rule concerned."""

    code: str
    message: str
    at: str
    hint: str = ""


@dataclass(frozen=True, slots=True)
class ExplainedOutput:
    """A named output. Its plan and passages are its own only beside a text of the domain's own."""

    name: str
    text: str
    rule: Citation
    dropped: tuple[str, ...]
    plan: tuple[PlanChoice, ...] = ()
    passages: tuple[ExplainedPassage, ...] = ()
    passed_over: tuple[PassedStep, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    record: str
    text: str
    facts: tuple[FactFate, ...]
    plan: tuple[PlanChoice, ...]
    passages: tuple[ExplainedPassage, ...]
    computed: tuple[Computation, ...] = ()
    outputs: tuple[ExplainedOutput, ...] = ()
    notes: tuple[Remark, ...] = ()
    passed_over: tuple[PassedStep, ...] = ()

    def about(self, query: str) -> list[FactFate]:
        """The facts under an attribute or path, or with a value; else with those words in one."""
        words = fold(query)
        exact = [f for f in self.facts if _is_under(f.path, query) or fold(f.value) == words]
        if exact or self.formulas(query):
            return exact
        return [fact for fact in self.facts if words and words in fold(fact.value)]

    def formulas(self, query: str) -> list[Computation]:
        """The computations under an attribute or path, whether or not they gave a value."""
        return [each for each in self.computed if _is_under(each.path, query)]

    def absence(self, query: str) -> str:
        """The answer when `about` finds nothing."""
        if self.formulas(query):
            return f"{quote(query)} is computed, and has no plain value here"
        known = {each for fact in self.facts for each in (fact.path, fact.attribute, fact.value)}
        hint = did_you_mean(query, known) or "an empty value counts as missing"
        return f"the record has no attribute or value {quote(query)}; {hint}"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def _is_under(path: str, query: str) -> bool:
    return f".{key(query.removeprefix('$'))}." in f".{key(path)}."


def explain(domain: Domain, data: Any, seed: int | None = None) -> Explanation:
    """Why the record's text is what it is. `Explanation.about` answers "why was this not said?"."""
    record = domain.compute(data)
    trace = domain.trace(record, seed=seed)
    return Explanation(
        str(record.at or ""),
        trace.text.text,
        tuple(fates(domain, trace)),
        *_decisions(domain, trace),
        tuple(computations(domain, record)),
        tuple(_output(domain, record, trace, n, seed) for n in domain.program.all(NamedOutput)),
        tuple(Remark(n.code, n.message, str(n.at or ""), n.hint) for n in trace.text.notes),
        passed_steps(trace.plan),
    )


def _decisions(
    domain: Domain, trace: Trace
) -> tuple[tuple[PlanChoice, ...], tuple[ExplainedPassage, ...]]:
    predicates = {each.name: str(each.at or "") for each in domain.program.all(Predicate)}
    pool = trace.selection.pool
    return (
        tuple(choice(step, predicates, pool) for step in trace.plan.steps),
        tuple(wording(domain, pool, *each) for each in trace.passages),
    )


def _output(
    domain: Domain, record: Record, whole: Trace, output: NamedOutput, seed: int | None
) -> ExplainedOutput:
    text = whole.text.outputs[output.name]
    dropped = tuple(dict.fromkeys(each.fact.data_path for each in text.unsaid if each.for_length))
    named = output.name, text.text, Citation.of(output), dropped
    if not domain.planner.has_own_text:
        return ExplainedOutput(*named)
    trace = domain.trace(record, seed=seed, output=output.name)
    return ExplainedOutput(*named, *_decisions(domain, trace), passed_steps(trace.plan))
