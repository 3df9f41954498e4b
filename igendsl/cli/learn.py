"""`igendsl learn`: from pairs or a treebank to a domain's files."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from igendsl.cli import options
from igendsl.cli.learning_report import report
from igendsl.cli.render import safe, show_diagnostics, stderr
from igendsl.knowledge.readers import read_ontology
from igendsl.learning.learn import Options, Progress, learn
from igendsl.learning.matching import VARIANTS
from igendsl.learning.parts import PARTS
from igendsl.learning.selection.learner import Method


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
        "--public-attributes",
        action="store_true",
        help="learn attributes that fewer than three subjects have, and so write their names",
    )
    parser.add_argument(
        "--language", metavar="CODE", help="of the texts, such as de (default: detected)"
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
                args.alpha,
                args.variant,
                args.method,
                ontology,
                open=args.open,
                keep_tests=not args.despite_tests,
                language=args.language,
                public_attributes=args.public_attributes,
            ),
            dry_run=args.dry_run,
            progress=progress,
            **options.reading(args),
        )
    show_diagnostics(outcome.merge.notes)
    if args.dry_run:
        sys.stdout.write(safe(outcome.merge.diff()))
    unit = "records" if args.labels or args.sequences else "pairs"
    for line in report(outcome, args.domain, args.dry_run, unit):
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
