"""`igendsl explain`: every decision behind a record's text."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from igendsl.batch.layouts import json_line
from igendsl.cli import options
from igendsl.cli.batches import fact_line, quoted
from igendsl.cli.render import safe
from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.language.diagnostics import Position, fault
from igendsl.review.explaining import (
    Computation,
    ExplainedOutput,
    ExplainedPassage,
    Explanation,
    FactFate,
    OfferedMessage,
    PlanChoice,
    explain,
)
from igendsl.review.reports import counted

ALTERNATIVES_SHOWN = 5


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_loading(parser)
    options.add_seed(parser)
    parser.add_argument(
        "--record",
        metavar="N",
        type=options.between(1, 10**12),
        help="explain only the Nth record (default: each one)",
    )
    parser.add_argument(
        "--why-not",
        metavar="WHAT",
        help="answer only why this attribute or value was not said",
    )
    parser.add_argument(
        "--learning",
        action="store_true",
        help="INPUT holds pairs: show what `learn` makes of each sentence of their texts",
    )
    parser.add_argument(
        "--text-field", metavar="F", help="with --learning, the field with the texts"
    )
    parser.add_argument(
        "--format",
        choices=("text", "json", "jsonl"),
        default="text",
        help="the output's format; JSON has one line a record",
    )


def run(args: argparse.Namespace) -> int:
    if args.learning:
        from igendsl.cli.learning_report import explain_learning

        return explain_learning(args)
    domain = options.load_domain(args)
    for number, record in enumerate(_chosen(args, domain)):
        found = explain(domain, record, args.seed)
        if args.format != "text":
            sys.stdout.write(json_line(_answer(found, args.why_not)))
        else:
            lines = _lines(found) if args.why_not is None else _why_not(found, args.why_not)
            print(safe("\n" * (number > 0) + "\n".join([found.record, *lines])))
    return 0


def _chosen(args: argparse.Namespace, domain: Domain) -> Iterator[Record]:
    count = 0
    for count, record in enumerate(options.records(args, domain), 1):
        if args.record in (None, count):
            yield record
        if count == args.record:
            return
    if args.record or not count:
        message = f"the input has {counted(count, 'record')}"
        raise fault(
            "no-record", message, Position(args.input), "records count from 1" * bool(count)
        )


def _answer(found: Explanation, query: str | None) -> object:
    if query is None:
        return found.to_json()
    facts = [asdict(fate) for fate in found.about(query)]
    absence = None if facts else found.absence(query)
    computed = [asdict(each) for each in found.formulas(query)]
    answer = {"record": found.record, "text": found.text, "facts": facts, "absent": absence}
    return answer | ({"computed": computed} if computed else {})


def _why_not(found: Explanation, query: str) -> Iterator[str]:
    fates = found.about(query)
    yield from (line for fate in fates for line in _fate(fate))
    yield from _computed(found.formulas(query))
    if not fates and not found.formulas(query):
        yield f"  {found.absence(query)}"


def _lines(found: Explanation) -> Iterator[str]:
    yield _indented(found.text or "(no text)")
    if found.notes:
        yield "\nNotes"
    for note in found.notes:
        yield f"  {note.message}" + f"  ({note.at})" * bool(note.at)
        yield from [f"    {note.hint}"] * bool(note.hint)
    if found.computed:
        yield "\nComputed"
        yield from _computed(found.computed)
    yield "\nFacts"
    for fate in found.facts:
        if fate.rules or not fate.computed:
            yield from _fate(fate)
    yield from _decisions(found)
    for output in found.outputs:
        yield f"\nOutput {output.name}  ({output.rule.at})"
        yield _indented(output.text or "(no text)")
        if output.dropped:
            yield f"  To keep to its length it drops {', '.join(output.dropped)}"
        if output.plan or output.passed_over:
            yield from _decisions(output, f" of {output.name}")


def _decisions(found: Explanation | ExplainedOutput, of: str = "") -> Iterator[str]:
    yield f"\nPlan{of}"
    for number, choice in enumerate(found.plan, 1):
        yield from _choice(number, choice)
    for step in found.passed_over:
        yield f"  The step at {step.at} is passed over: {step.reason}"
    for number, wording in enumerate(found.passages, 1):
        yield f"\nPassage {number}{of}"
        yield from _wording(wording)


def _computed(computations: Sequence[Computation]) -> Iterator[str]:
    for rule, group in groupby(computations, lambda each: each.rule):
        yield f"  {rule.source}  ({rule.at})"
        for each in group:
            name = f"{each.subject}.{each.path.rpartition('.')[2]}".lstrip(".")
            result = (
                f"= {', '.join(each.values)}" if each.values else f"has no value: {each.reason}"
            )
            inputs = [f"{i.source} = {', '.join(i.values) or '(none)'}" for i in each.inputs]
            if each.subject:
                yield f"    {name} {result}" + f"  ({'; '.join(inputs)})" * bool(inputs)
            else:
                yield f"    {name} {result}"
                yield from (f"      {line}" for line in inputs)


def _indented(text: str) -> str:
    return "  " + text.replace("\n", "\n  ")


def _fate(fate: FactFate) -> Iterator[str]:
    fact = {"subject": fate.subject, "attribute": fate.attribute, "value": fate.value}
    yield f"  {fate.status:<9} {fact_line(fact)}"
    margin = " " * 12
    if fate.status == "said":
        yield from (f"{margin}selected by {rule}" for rule in fate.rules)
        by = f" by {fate.said_by}" if fate.said_by else ""
        by = f" in the output `{fate.output}`{by}" if fate.output else by
        yield f"{margin}said as {quoted(fate.words)}{by}"
    else:
        yield margin + fate.reason
        yield from (f"{margin}see {rule}" for rule in fate.rules)


def _message(candidate: OfferedMessage) -> str:
    return f"{candidate.predicate} about {candidate.about}: {'; '.join(candidate.tags)}"


def _choice(number: int, choice: PlanChoice) -> Iterator[str]:
    chosen = choice.chosen
    yield f"  {number:>2}. {_message(chosen)}"
    places = [("step", chosen.at), ("predicate", chosen.defined_at)]
    if known := ", ".join(f"{what} {at}" for what, at in places if at):
        yield f"      {known}"
    state = [
        ("focus", choice.focus or "none yet"),
        ("may shift to", ", ".join(choice.potential_focus)),
        ("may return to", ", ".join(reversed(choice.focus_stack))),
    ]
    yield "      " + "; ".join(f"{label} {value}" for label, value in state if value)
    yield f"      chosen because {chosen.reason}"
    for other in choice.alternatives[:ALTERNATIVES_SHOWN]:
        place = f" ({other.at})" if other.at != chosen.at else ""
        yield f"      it beats {_message(other)}{place}, because {other.reason}"
    if len(choice.alternatives) > ALTERNATIVES_SHOWN:
        yield f"      and {len(choice.alternatives) - ALTERNATIVES_SHOWN} more"


def _wording(wording: ExplainedPassage) -> Iterator[str]:
    is_ranked = bool(wording.nearest_examples)
    yield _indented(wording.text or "(no sentence)") + f"  (score {wording.score:.3f})" * is_ranked
    if wording.bounded:
        yield "  The search reached its limit; `set work` raises it."
    yield "  Derivation"
    for step in wording.derivation:
        margin = "    " + "  " * step.depth
        yield f"{margin}{step.rule.source}  ({step.rule.at}{', outranks others' * step.outranks})"
        yield from (f"{margin}  takes {tag}" for tag in step.consumes)
        yield from (f"{margin}  chooses {part}" for part in step.chosen)
        yield from (f"{margin}  leaves out [{part}]" for part in step.left_out)
    if is_ranked:
        yield "  Nearest examples"
    for example in wording.nearest_examples:
        yield f"    {example.cosine:.3f}  {quoted(example.text)}  ({example.at})"
    if wording.runners_up:
        yield "  Runners-up"
    for other in wording.runners_up:
        yield "    " + f"{other.score:.3f}  " * is_ranked + quoted(other.text)
        yield f"      lost because {other.reason}"
        yield from (f"      uses {rule}" for rule in other.rules)
