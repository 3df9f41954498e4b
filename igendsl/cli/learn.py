"""`igendsl learn`: from pairs or a treebank to a domain's files."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from igendsl.cli import options
from igendsl.cli.render import safe, show_diagnostics, stderr
from igendsl.knowledge.readers import read_ontology
from igendsl.learning.learn import FILES, Options, Outcome, Progress, learn
from igendsl.learning.matching import VARIANTS
from igendsl.learning.parts import PARTS
from igendsl.learning.selection.learner import Method

_MOST_NAMED = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="PAIRS", help="records with their texts, or a treebank")
    parser.add_argument("-d", "--domain", metavar="NAME", required=True, help="the domain to write")
    parser.add_argument("--text-field", metavar="F", help="the attribute that holds the text")
    parser.add_argument("--only", choices=PARTS, help="learn this part and leave the rest as it is")
    supplied = parser.add_mutually_exclusive_group()
    supplied.add_argument(
        "--matches", metavar="FILE", help="corrected lines of `align --format jsonl`"
    )
    supplied.add_argument(
        "--labels", metavar="F", help="learn selection from the paths listed in this attribute"
    )
    supplied.add_argument(
        "--sequences", metavar="F", help="learn the order from the paths listed in this attribute"
    )
    parser.add_argument(
        "--method", choices=get_args(Method), default="exact", help="of learning selection"
    )
    options.add_ontology(parser)
    parser.add_argument(
        "--alpha",
        type=float,
        default=Options().alpha,
        help="higher selects more of what the texts only sometimes say (default: %(default)s)",
    )
    parser.add_argument(
        "--open", action="store_true", help="also say attributes that the pairs never showed"
    )
    parser.add_argument(
        "--despite-tests", action="store_true", help="write changes that make a test fail, too"
    )
    parser.add_argument("--variant", choices=VARIANTS, default="default", help="of the matcher")
    parser.add_argument("--dry-run", action="store_true", help="print the diff and write nothing")
    options.add_format_of_input(parser)


def run(args: argparse.Namespace) -> int:
    ontology = read_ontology(args.ontology) if args.ontology else None
    with _bars() as progress:
        outcome = learn(
            args.input,
            args.domain,
            text_field=args.text_field,
            only=args.only,
            matches=args.matches,
            labels=args.labels,
            sequences=args.sequences,
            options=Options(
                args.alpha, args.variant, args.method, ontology, args.open, not args.despite_tests
            ),
            dry_run=args.dry_run,
            progress=progress,
            format=args.input_format,
            delimiter=args.delimiter,
            sheet=args.sheet,
        )
    show_diagnostics(outcome.merge.notes)
    if args.dry_run:
        sys.stdout.write(safe(outcome.merge.diff()))
    unit = "records" if args.labels or args.sequences else "pairs"
    for line in _report(outcome, args.domain, args.dry_run, unit):
        stderr().print(safe(line), soft_wrap=True)
    return 0


@contextmanager
def _bars() -> Iterator[Progress | None]:
    console = stderr()
    if not console.is_terminal:
        yield None
        return
    from rich.progress import BarColumn, TaskID, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bars

    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    tasks: dict[str, TaskID] = {}
    with Bars(*columns, console=console, transient=True) as bars:

        def advance(stage: str, share: float) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=None)
            bars.update(tasks[stage], total=1 if share else None, completed=share)

        yield advance


def _report(outcome: Outcome, name: str, dry_run: bool, unit: str) -> Iterator[str]:
    summary = outcome.learned.summary
    sample = f"{summary.used:,} of " * (summary.used < summary.pairs)
    counts = ", ".join(
        f"{n:,} {kind}" if n > 1 else f"1 {_one(kind)}" for kind, n in summary.counts.items()
    )
    yield f"Learned from {sample}{summary.pairs:,} {unit}{': ' * bool(counts)}{counts}."
    if summary.found is not None:
        yield f"Found {summary.found:.0%} of the selected facts in the texts."
    if changed := outcome.merge.changed:
        yield f"{'Would write' if dry_run else 'Wrote'} {', '.join(changed)}."
    else:
        yield "No file changed."
    rules, dictionary, _, grammar, _ = (path.format(name) for path in FILES.values())
    seldom = [f"{each} ({share:.0%})" for each, share in summary.seldom_found.items()]
    points = [
        (rules, "never said, as the texts leave them out", summary.omitted),
        (dictionary, "selected but seldom found; add an `alias` for other words", seldom),
        (grammar, "no safe wording found, so said by name; add a production", summary.unworded),
    ]
    if any(names for *_, names in points):
        yield "Look first at:"
    for file, point, names in points:
        if names:
            yield f"  {file}: {point}: {_some(names)}"


def _one(kind: str) -> str:
    return kind.removesuffix("es") if kind.endswith("ses") else kind.removesuffix("s")


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _MOST_NAMED
    return ", ".join(listed[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
