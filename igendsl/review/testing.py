"""Running the `test` blocks of a domain: verdicts, rule coverage, and updating expected texts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from igendsl.domain import Domain, Trace
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import format_node
from igendsl.language.tokens import quote, source_lines
from igendsl.learning.expectations import checks, holds, is_one_table, record_of
from igendsl.learning.merging.splicing import styled_like
from igendsl.review.tracing import productions_used
from igendsl.review.words import word_diff


@dataclass(frozen=True, slots=True)
class Failure:
    """A line of a test that does not hold. `text` is what was generated, if anything."""

    line: s.Line
    message: str
    text: str | None = None


@dataclass(frozen=True, slots=True)
class CaseResult:
    case: s.Case
    failures: tuple[Failure, ...]


@dataclass(frozen=True, slots=True)
class Results:
    """`rules` are the domain's own selection rules, predicates and productions."""

    verdicts: tuple[CaseResult, ...]
    rules: tuple[s.Line, ...]
    unused: tuple[s.Line, ...]

    @property
    def failed(self) -> list[CaseResult]:
        return [verdict for verdict in self.verdicts if verdict.failures]

    @property
    def coverage(self) -> float:
        """The share of the rules that some test's text was made with, from 0 to 1."""
        return 1 - len(self.unused) / len(self.rules) if self.rules else 1.0


def run_tests(domain: Domain) -> Results:
    """Generate each test's record and check what it expects."""
    program = domain.program
    traces: list[Trace] = []
    verdicts = [CaseResult(c, tuple(_failures(domain, c, traces))) for c in program.all(s.Case)]
    said = {message.predicate for trace in traces for message in trace.plan.messages}
    used: list[s.Line | None] = [each for each in program.all(s.Predicate) if each.name in said]
    for trace in traces:
        used += [*trace.selection.decisions.values(), *productions_used(trace)]
    places = {line.at for line in used if line}
    rules: list[s.Line] = [*program.all(s.SelectionRule), *program.all(s.Predicate)]
    rules += (entry.production for entry in program.entries())
    own = tuple(rule for rule in rules if rule.at and not program.is_inherited(rule))
    return Results(tuple(verdicts), own, tuple(rule for rule in own if rule.at not in places))


def updated_sources(results: Results, sources: Mapping[str, str]) -> dict[str, str]:
    """The files that have a failing `text` line, with that line and nothing else made right.

    `says` and `never` state an intention that no run can know, so they are left to fail.
    """
    lines: dict[str, list[str]] = {}
    for failure in (failure for verdict in results.failed for failure in verdict.failures):
        line, at = failure.line, failure.line.at
        if (
            isinstance(line, s.Expectation)
            and line.kind == "text"
            and at
            and failure.text is not None
        ):
            file = lines.setdefault(at.file, source_lines(sources[at.file]))
            old, start = file[at.line - 1], at.column - 1
            written = format_node(replace(line, text=failure.text))
            file[at.line - 1] = old[:start] + written + old[start + at.length :]
    return {file: styled_like(sources[file], "\n".join(each)) for file, each in lines.items()}


def _failures(domain: Domain, case: s.Case, traces: list[Trace]) -> Iterator[Failure]:
    if not checks(case):
        yield Failure(case, "this test has no `record`")
    # Where rows make a table, those that are only there for another's sake expect nothing.
    is_table = is_one_table(domain) and any(expected for _, expected in checks(case))
    for record, expectations in checks(case):
        if is_table and not expectations:
            continue
        try:
            trace = domain.trace(record_of(domain, record, case), variants=1)
        except IgenError as error:
            yield Failure(record, str(error))
            continue
        traces.append(trace)
        text = trace.text.text
        if not expectations:
            message = 'nothing is expected of this record; add `text ""` and run `test --update`'
            yield Failure(record, message, text)
        for each in expectations:
            if not holds(each, text):
                yield Failure(each, _complaint(each, text), text)


def _complaint(expectation: s.Expectation, text: str) -> str:
    if expectation.kind == "text":
        return "the text differs: " + "".join(map(str, word_diff(expectation.text, text)))
    verb = "does not say" if expectation.kind == "says" else "says"
    return f"the text {verb} {quote(expectation.text)}: {text}"
