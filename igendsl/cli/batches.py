"""What the commands that go through records share: flags, progress, reports and the status."""

from __future__ import annotations

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from igendsl.batch import LAYOUTS, Summary, write_texts
from igendsl.batch.layouts import failure_note, json_line
from igendsl.batch.tally import NoteTally
from igendsl.batch.tasks import located
from igendsl.cli import options
from igendsl.cli.render import safe, show_diagnostics, show_line, stderr
from igendsl.knowledge.notes import Notebook
from igendsl.knowledge.readers import read_rows
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault

if TYPE_CHECKING:
    from rich.progress import Progress

    from igendsl.domain import Domain
    from igendsl.knowledge.frames import Record

MAX_N_BEST = 1000
ERRORS_IN_FULL = 10
QUIET_SECONDS = 0.5
_FORMATS_BY_EXTENSION = {f".{name}": name for name in LAYOUTS} | {".md": "markdown", ".htm": "html"}
_LINE_BY_LINE = (".jsonl", ".ndjson", ".csv", ".tsv")


def add_writing(parser: argparse.ArgumentParser) -> None:
    """The flags of `generate` and `realize`."""
    options.add_input(parser)
    options.add_loading(parser)
    options.add_seed(parser)
    parser.add_argument(
        "--n-best",
        metavar="N",
        type=options.between(1, MAX_N_BEST),
        default=1,
        help="give up to N wordings of each record, the best first",
    )
    parser.add_argument(
        "--format",
        choices=list(LAYOUTS),
        help="the output's format (default: text, or by -o's name)",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, whole or not at all")
    where = parser.add_mutually_exclusive_group()
    options.add_jobs(where)
    where.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def write(args: argparse.Namespace, realize_only: bool) -> int:
    """Write the text of every record, as the flags of `add_writing` ask."""
    output = None if args.output == "-" else args.output
    if output and os.path.realpath(output) == os.path.realpath(args.input):
        raise fault("bad-output", "the output would replace the input", Position(output))
    extension = os.path.splitext(output or "")[1].lower()
    domain = options.load_domain(args)
    if args.scheduler:
        import logging

        # Dask logs tracebacks about a lost connection, which we report in plain words.
        logging.getLogger("distributed.client").disabled = True
    reading = options.reading(args)
    del reading["report"]  # so the notes stay on their rows, and reach the output too
    is_hidden = not sys.stderr.isatty() or (output is None and sys.stdout.isatty())
    with _ending_tidily(), _bar(args.input, is_hidden) as progress:
        summary = write_texts(
            domain,
            read_rows(args.input, keep_going=True, **reading),
            output or sys.stdout,
            format=args.format or _FORMATS_BY_EXTENSION.get(extension, "text"),
            root=args.root,
            seed=args.seed,
            n_best=args.n_best,
            realize_only=realize_only,
            only=getattr(args, "only", None),
            within=getattr(args, "within", None),
            jobs=args.jobs,
            scheduler=args.scheduler,
            report=_Reporter(),
            progress=progress,
        )
    return _status(summary)


def add_stage(parser: argparse.ArgumentParser) -> None:
    """The flags of `select` and `plan`."""
    options.add_input(parser)
    options.add_loading(parser)
    parser.add_argument(
        "--format", choices=("text", "jsonl"), default="text", help="the output's format"
    )


def show_stage(
    args: argparse.Namespace,
    stage: Callable[[Domain, Record], dict[str, Any]],
    lines: Callable[[dict[str, Any]], Iterator[str]],
) -> int:
    """Print what a stage makes of each record, as JSON or as its lines. Bad ones keep a place."""
    domain = options.load_domain(args)
    report = _Reporter()
    notes = NoteTally()
    count = failed = 0
    for count, (data, at) in enumerate(options.shaped(args, domain, keep_going=True), 1):
        try:
            if isinstance(data, IgenError):
                raise data
            with Notebook() as notebook:
                result = stage(domain, domain.read(data, args.root, at))
            notes.add(notebook.notes, at)
        except IgenError as raised:
            error = located(raised, at)
            report(list(error.diagnostics))
            failed += 1
            result = {"error": failure_note(error)}
        if args.format == "jsonl":
            sys.stdout.write(json_line(result))
        else:
            body = ["(failed)"] if "error" in result else lines(result)
            print(safe("\n" * (count > 1) + "\n  ".join([str(at), *body])))
    report(notes.diagnostics())
    return _status(Summary(count, failed))


def fact_line(fact: dict[str, Any]) -> str:
    return f"{fact['subject']}: {fact['attribute']} = {quoted(fact['value'])}"


def quoted(text: str) -> str:
    return json_line(text).rstrip("\n")


def _status(summary: Summary) -> int:
    if summary.failed:
        print(f"{summary.failed:,} of {summary.records:,} records failed.", file=sys.stderr)
    if summary.unsaid:
        facts = (
            "1 selected fact was"
            if summary.unsaid == 1
            else f"{summary.unsaid:,} selected facts were"
        )
        print(f"{facts} not said.", file=sys.stderr)
    if not summary.records:
        print("The input has no records.", file=sys.stderr)
    return 1 if summary.failed else 0


class _Reporter:
    """Shows the first few errors in full, and every other diagnostic on one line."""

    def __init__(self) -> None:
        self.errors = 0

    def __call__(self, diagnostics: list[Diagnostic]) -> None:
        for each in diagnostics:
            self.errors += each.severity == "error"
            if each.severity == "error" and self.errors <= ERRORS_IN_FULL:
                show_diagnostics([each])
            else:
                show_line(each)


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """Make a polite kill unwind like Ctrl-C, so that workers and the unfinished file go too."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _bar(path: str, is_hidden: bool) -> Iterator[Callable[[int, Position], None] | None]:
    """A progress bar that appears only once the run has proved long."""
    bar: Progress | None = None
    due = time.monotonic() + QUIET_SECONDS

    def advance(count: int, at: Position) -> None:
        nonlocal bar, due
        if time.monotonic() >= due:
            bar = bar or _new_bar(path)
            bar.update(bar.task_ids[0], completed=at.line, count=count, refresh=True)
            bar.start()
            due = time.monotonic() + 0.1

    try:
        yield None if is_hidden else advance
    finally:
        if bar is not None:
            bar.stop()


def _new_bar(path: str) -> Progress:
    from rich.progress import BarColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    total = _line_count(path)
    clock = TimeElapsedColumn() if total is None else TimeRemainingColumn()
    bar = Progress(
        BarColumn(),
        "{task.fields[count]:,} records",
        clock,
        console=stderr(),
        auto_refresh=False,  # its thread would rule out forking
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=total, count=0)
    return bar


def _line_count(path: str) -> int | None:
    if not (path.lower().endswith(_LINE_BY_LINE) and os.path.isfile(path)):
        return None
    with open(path, "rb") as stream:
        return sum(block.count(b"\n") for block in iter(lambda: stream.read(2**20), b"")) or None
