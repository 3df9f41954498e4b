"""`igendsl fmt`."""

from __future__ import annotations

import argparse
import os
import sys
from difflib import unified_diff
from pathlib import Path

from igendsl.cli import options
from igendsl.cli.render import safe, show_diagnostics, stderr
from igendsl.files import MAX_TEXT_BYTES
from igendsl.knowledge.readers.source import decode
from igendsl.language.formatter import format_source
from igendsl.project import EXTENSION, Project
from igendsl.project.layout import DiskFiles
from igendsl.project.sources import is_pack_file
from igendsl.review.formatting import format_files

STANDARD_INPUT = "<stdin>"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        help="files or folders (default: the project's), or - to filter standard input",
    )
    options.add_domain(parser, "all of them")
    parser.add_argument(
        "--check", action="store_true", help="change nothing; show a diff and exit with 1 if needed"
    )


def run(args: argparse.Namespace) -> int:
    if args.files == ["-"]:
        return _filter(args.check)
    result = format_files(_paths(args), write=not args.check)
    for path, (old, new) in result.changes.items():
        if args.check:
            _show_diff(path.as_posix(), old, new)
        stderr().print(safe(f"{'Would format' if args.check else 'Formatted'} {path}"))
    show_diagnostics(result.errors)
    return int(bool(result.errors or (args.check and result.changes)))


def _paths(args: argparse.Namespace) -> list[Path]:
    if args.files:
        given = map(Path, args.files)
        found = (sorted(p.rglob(f"*{EXTENSION}")) if p.is_dir() else [p] for p in given)
        return [path for paths in found for path in paths]
    project = Project.find()
    names = options.chosen_domains(args, project)
    files = DiskFiles(project.root)
    paths = dict.fromkeys(path for name in names for path in files.reached(name))
    paths |= dict.fromkeys(p for p in files.paths() if is_pack_file(p) and p.endswith(EXTENSION))
    return [Path(os.path.relpath(project.root / path)) for path in paths]


def _filter(only_check: bool) -> int:
    old = decode(sys.stdin.buffer.read(MAX_TEXT_BYTES * 4), STANDARD_INPUT)
    new = format_source(old, STANDARD_INPUT)
    if only_check:
        _show_diff(STANDARD_INPUT, old, new)
        return int(new != old)
    print(new, end="")
    return 0


def _show_diff(name: str, old: str, new: str) -> None:
    for line in unified_diff(old.split("\n"), new.split("\n"), name, name, lineterm=""):
        print(safe(line))
