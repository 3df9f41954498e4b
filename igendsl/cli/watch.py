"""`igendsl watch`: on each save, the errors or the texts that changed, and the tests' verdict."""

from __future__ import annotations

import argparse
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rich.text import Text

from igendsl.cli import options
from igendsl.cli.render import safe, show_diagnostics, stdout
from igendsl.cli.test import verdict_lines
from igendsl.language.diagnostics import IgenError, fault
from igendsl.project import Project
from igendsl.review.reports import counted
from igendsl.review.testing import run_tests
from igendsl.review.watching import Alteration, WatchedText, alterations, written

POLL_SECONDS = 0.2
_STYLES = {"same": "", "removed": "red", "added": "green"}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_loading(parser)
    options.add_seed(parser)
    for flag, default, meaning in (
        ("--records", 200, "follow the first N records"),
        ("--limit", 10, "show at most N texts after each save"),
    ):
        number, text = options.between(1, 1_000_000), f"{meaning} (default: %(default)s)"
        parser.add_argument(flag, metavar="N", type=number, default=default, help=text)


def run(args: argparse.Namespace) -> int:
    if not (Path(args.input).is_file() or Path(args.input).is_dir()):
        message = f"`watch` reads its input at each save, and `{args.input}` is no file or folder"
        raise fault("unreadable", message, None, "name a file of records")
    project = Project.find()
    args.domain = project.choose(args.domain)
    print(safe(f"Watching {args.domain} and {args.input}; Ctrl-C ends."), file=sys.stderr)
    shown: object = None
    texts: list[WatchedText] | None = None
    with suppress(KeyboardInterrupt):
        while True:
            state = _state(project, args)
            time.sleep(POLL_SECONDS)
            # An editor may save in several steps, so wait until the files are still.
            if state != shown and state == _state(project, args):
                shown, texts = state, _report(args, texts)
                sys.stdout.flush()
    return 0


def _state(project: Project, args: argparse.Namespace) -> object:
    """Something that changes when the rules, the input or the ontology do."""
    try:
        given = [Path(each) for each in (args.input, args.ontology) if each]
        files = [file for each in given for file in (each, *sorted(each.rglob("*")))]
        stamps = [(s.st_mtime_ns, s.st_size) for s in (f.stat() for f in files if f.is_file())]
        return project.sources(args.domain), project.lock(args.domain), stamps
    except (IgenError, OSError) as error:
        return str(error)


def _report(args: argparse.Namespace, before: list[WatchedText] | None) -> list[WatchedText] | None:
    """Print what one save did, and return the texts to compare the next with."""
    print(f"\n-- {time.strftime('%H:%M:%S')} --", flush=True)
    try:
        domain = options.load_domain(args)
        rows = islice(options.shaped(args, domain, keep_going=True), args.records)
        after = list(written(domain, rows, args.root, args.seed))
    except IgenError as error:
        show_diagnostics(error.diagnostics)
        return before
    found = sorted(alterations(before or (), after), key=lambda each: not each.now.failed)
    for each in found[: args.limit]:
        stdout().print(_marked(each), soft_wrap=True)
    failed = sum(each.failed for each in after)
    summary = counted(len(after), "text")
    if before is not None:
        summary = f"{len(found):,} of {summary} changed"
    summary += f"; the first {args.limit:,} are shown" * (len(found) > args.limit)
    print(summary + f"; {counted(failed, 'record')} failed" * bool(failed) + ".")
    print(safe("\n".join(verdict_lines(args.domain, run_tests(domain)))))
    return after


def _marked(alteration: Alteration) -> Text:
    now = alteration.now
    text = Text(safe(f"{now.at}: ") + "error: " * now.failed, "bold red" * now.failed)
    for run in alteration.runs:
        text.append(safe(str(run)).replace("\n", "\n  "), _STYLES[run.kind])
    return text
