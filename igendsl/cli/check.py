"""`igendsl check`."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from pathlib import Path

from igendsl.cli import options
from igendsl.cli.render import show_diagnostics, stderr
from igendsl.language.diagnostics import Diagnostic, Position, fault
from igendsl.language.suggestions import counted
from igendsl.project import Project
from igendsl.project.layout import DiskFiles
from igendsl.review.lint import check
from igendsl.review.lint.reports import as_annotation, as_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help="check the domains of these files"
    )
    options.add_domain(parser, "all of them")
    parser.add_argument(
        "--on", metavar="INPUT", dest="input", help="warn of paths that match none of these records"
    )
    options.add_reading(parser)
    parser.add_argument(
        "--format",
        choices=("text", "json", "github"),
        default="text",
        help="`github` writes annotations for GitHub Actions",
    )
    parser.add_argument("--strict", action="store_true", help="exit with 1 on warnings too")


def run(args: argparse.Namespace) -> int:
    found: list[Diagnostic] = []
    domains = _domains(args)
    for project, name in domains:
        if not project.files(name):
            hint = "only the compiled domain is here; check it where its rule files are"
            raise fault("no-sources", f"the domain `{name}` has no rule files", None, hint)
        diagnostics = check(project, name, options.rows(args) if args.input else None, args.root)
        start = _repository(project) if args.format == "github" else Path.cwd()
        found += [_named_from(start, each, project) for each in diagnostics]
    found = list(dict.fromkeys(found))  # A shared file is checked with each of its domains.
    if args.format == "json":
        print(as_json(found))
    elif args.format == "github":
        print("".join(as_annotation(each) + "\n" for each in found), end="")
    else:
        show_diagnostics(found)
    errors = sum(each.severity == "error" for each in found)
    summary = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}"
    stderr().print(f"Checked {counted(len(domains), 'domain')}: {summary}.")
    return int(bool(found if args.strict else errors))


def _domains(args: argparse.Namespace) -> list[tuple[Project, str]]:
    if args.files:
        return list(dict.fromkeys(each for path in args.files for each in _domains_of_file(path)))
    project = Project.find()
    # Sample records are those of one domain.
    names = [project.choose(args.domain)] if args.input else options.chosen_domains(args, project)
    return [(project, name) for name in names]


def _domains_of_file(path: Path) -> list[tuple[Project, str]]:
    project = Project.find(path.parent)
    files = DiskFiles(project.root)
    file = project.relative(path.parent.resolve() / path.name)
    if not (names := files.users(file)):
        hint = (
            "name a .igen file in rules/, schemas/ or grammars/, or one that a `use` line names; "
            "records go after --on"
        )
        raise fault("no-domain", "this file is part of no domain", Position(str(path)), hint)
    return [(project, name) for name in names]


def _repository(project: Project) -> Path:
    """The folder from which GitHub looks for an annotation's file."""
    tops = (each for each in (project.root, *project.root.parents) if (each / ".git").exists())
    return next(tops, None) or Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()


def _named_from(start: Path, diagnostic: Diagnostic, project: Project) -> Diagnostic:
    if diagnostic.at is None:
        return diagnostic
    file = Path(os.path.relpath(project.root / diagnostic.at.file, start)).as_posix()
    return replace(diagnostic, at=diagnostic.at._replace(file=file))
