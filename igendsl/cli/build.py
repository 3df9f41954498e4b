"""`igendsl build`: check and compile, once or at every change."""

from __future__ import annotations

import argparse
import sys
import time
from contextlib import suppress

from igendsl.cli import options
from igendsl.cli.render import safe, show_diagnostics
from igendsl.language.diagnostics import IgenError
from igendsl.project import Project
from igendsl.project.building import build

WATCH_SECONDS = 0.3


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_domain(parser, default="all")
    parser.add_argument(
        "--watch", action="store_true", help="build again whenever a file changes, until Ctrl-C"
    )


def run(args: argparse.Namespace) -> int:
    project = Project.find()
    names = options.chosen_domains(args, project)
    if not args.watch:
        return max([_build(project, name) for name in names])
    print("Watching for changes; Ctrl-C ends.", file=sys.stderr)
    built: dict[str, object] = {}
    with suppress(KeyboardInterrupt):
        while True:
            for name in names if args.domain else project.domains():
                if built.get(name) != (state := _state(project, name)):
                    built[name] = state
                    _build(project, name)
            time.sleep(WATCH_SECONDS)
    return 0


def _build(project: Project, name: str) -> int:
    try:
        build(project, name)
    except IgenError as error:
        show_diagnostics(error.diagnostics)
        return 1
    print(safe(f"Built {project.relative(project.build_path(name))}"), file=sys.stderr)
    return 0


def _state(project: Project, name: str) -> object:
    """Something that changes when the domain's files do."""
    try:
        return project.sources(name) | project.lock(name)
    except IgenError as error:  # an editor may be in the middle of saving
        return str(error)
