"""`igendsl diff`: what a change to the rules means, and which texts it alters."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from difflib import unified_diff

from igendsl.cli import options
from igendsl.cli.render import safe, stdout
from igendsl.files import read_text
from igendsl.knowledge.readers import read_ontology
from igendsl.language.diagnostics import IgenError
from igendsl.project import Project
from igendsl.review.diffing import compare_sources, diff
from igendsl.review.reports import ReportLine, change_rows, markdown, report
from igendsl.review.words import WordRun

_STYLES = {"same": "", "removed": "red", "added": "green", "title": "bold", "heading": "bold"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "revision",
        metavar="REV",
        nargs="?",
        default="HEAD",
        help="a git revision, or a folder with the other version (default: HEAD)",
    )
    options.add_domain(parser, "each one")
    parser.add_argument(
        "--on", metavar="INPUT", dest="input", help="show these records' altered texts"
    )
    options.add_reading(parser)
    parser.add_argument("--ontology", metavar="FILE", help="an RDFS file of types and supertypes")
    parser.add_argument(
        "--format", choices=("text", "markdown", "json"), default="text", help="the output's format"
    )
    parser.add_argument(
        "--limit",
        metavar="N",
        type=options.between(0, 10**9),
        help="show at most N texts of each group (JSON has them all)",
    )
    parser.add_argument(
        "--fail-on",
        choices=("rules", "texts", "attributes"),
        help="exit with 1 if a rule's meaning, a text, or what a text says has changed",
    )
    options.add_jobs(parser)
    parser.add_argument(
        "--exit-code",
        action="store_const",
        const="rules",
        dest="fail_on",
        help="the same as --fail-on rules",
    )
    parser.add_argument(
        "--git-driver",
        nargs=argparse.REMAINDER,
        help="compare the two files that git passes to a diff driver",
    )
    parser.set_defaults(misuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if args.git_driver is not None:
        if len(args.git_driver) not in (1, 7, 9):
            args.misuse('git calls this: git config diff.igen.command "igendsl diff --git-driver"')
        return _drive(args.git_driver)
    if args.fail_on in ("texts", "attributes") and args.input is None:
        args.misuse(f"--fail-on {args.fail_on} needs records: add --on INPUT")
    rows = None if args.input is None else options.rows(args)
    ontology = read_ontology(args.ontology) if args.ontology else None
    diffs = diff(Project.find(), args.revision, args.domain, rows, args.root, ontology, args.jobs)
    if args.format == "json":
        print(json.dumps({"domains": [each.to_json() for each in diffs]}, indent=2))
    elif args.format == "markdown":
        sys.stdout.write("\n".join(markdown(each, args.limit) for each in diffs))
    else:
        _show(row for each in diffs for row in report(each, args.limit))
    return int(args.fail_on is not None and any(each.reaches(args.fail_on) for each in diffs))


def _drive(words: Sequence[str]) -> int:
    """Git stops at any status but 0, so a file that does not parse is compared line by line."""
    path, new_path = words[0], words[7 if len(words) == 9 else 0]
    if len(words) == 1:
        print(safe(f"{path}: not merged yet"))
        return 0
    old = new = ""
    try:
        old, new = read_text(words[1]), read_text(words[4])
        changes = compare_sources({f"a/{path}": old}, {new_path: new})
    except IgenError as error:
        print(safe(f"{path}: cannot compare by meaning: {error.diagnostics[0]}"))
        lines = unified_diff(old.split("\n"), new.split("\n"), path, new_path, lineterm="")
        print(safe("\n".join(lines)))
        return 0
    title = new_path if changes else f"{new_path}: no change in meaning"
    _show([ReportLine("title", [WordRun("same", title)]), *change_rows(changes)])
    return 0


def _show(rows: Iterable[ReportLine]) -> None:
    from rich.text import Text

    console = stdout()
    for number, (kind, runs, place) in enumerate(rows):
        style = _STYLES.get(kind, "")
        line = Text("\n" * (number > 0) if style else "  ", style)
        if kind == "text":
            line.append(safe(place) + "\n    ", "dim")
        for each in runs:
            line.append(safe(str(each)).replace("\n", "\n    "), _STYLES[each.kind])
        if place and kind != "text":
            line.append(f"  ({safe(place)})", "dim")
        if console.is_terminal:
            console.print(line)
        else:
            print(line.plain)
