"""`igendsl init`: start a project."""

from __future__ import annotations

import argparse
import shlex
import sys

from igendsl.cli.render import safe
from igendsl.project.scaffold import example_input, examples, init


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", help="the project's folder; it may exist")
    parser.add_argument(
        "--example", metavar="NAME", help=f"copy an example into it: {', '.join(examples())}"
    )


def run(args: argparse.Namespace) -> int:
    project = init(args.directory, args.example)
    steps = [] if project.root.samefile(".") else [f"cd {shlex.quote(args.directory)}"]
    if args.example is None:
        steps.append("igendsl learn PAIRS -d NAME    # or write rules/NAME.igen yourself")
    elif not project.files(args.example):
        steps.append(f"igendsl learn pairs.jsonl -d {args.example}")
    steps.append(f"igendsl generate {example_input(args.example) if args.example else 'RECORDS'}")
    listing = "".join(f"\n  {step}" for step in steps)
    print(safe(f"Started a project in {project.root}. Next:{listing}"), file=sys.stderr)
    return 0
