"""`igendsl import`: convert another tool's files into a domain."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from igendsl.cli.render import safe, show_diagnostics
from igendsl.importing import import_openschema
from igendsl.language.diagnostics import IgenError
from igendsl.project import Project
from igendsl.project.scaffold import init


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tool", choices=["openschema"], help="whose file it is")
    parser.add_argument("file", metavar="FILE", help="a .schema file")
    parser.add_argument("-d", "--domain", required=True, help="the name of the new domain")


def run(args: argparse.Namespace) -> int:
    try:
        project, is_new = Project.find(), False
    except IgenError:
        project, is_new = Project(Path.cwd()), True
    imported = import_openschema(args.file, args.domain, project)
    if is_new:
        init(project.root)
    show_diagnostics(imported.warnings)
    step = f"igendsl generate DATA -d {args.domain} --root ID --ontology FILE"
    print(safe(f"Wrote {', '.join(imported.files)}. Next:\n  {step}"), file=sys.stderr)
    return 0
