"""`igendsl test`: run the tests that the rule files hold."""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from igendsl.cli import options
from igendsl.cli.render import safe
from igendsl.files import write_all
from igendsl.language.diagnostics import Position, fault
from igendsl.learning.merging import exact_texts
from igendsl.project import Project
from igendsl.review.pinning import tests_for, with_tests
from igendsl.review.reports import counted
from igendsl.review.testing import Results, run_tests, updated_sources
from igendsl.review.tracing import Citation

MOST_ADDED = 200


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_loading(parser)
    parser.epilog = "With no -d, every domain of the project is tested."
    parser.add_argument(
        "--update",
        action="store_true",
        help="rewrite each failing `text` line to what is generated",
    )
    parser.add_argument(
        "--add",
        metavar="INPUT",
        dest="input",
        help="first write a test of each record's present text to rules/DOMAIN.tests.igen",
    )
    parser.add_argument(
        "--record",
        metavar="N",
        type=options.between(1, 10**9),
        nargs="+",
        action="extend",
        help="with --add: only these records, counted from 1",
    )
    options.add_format_of_input(parser)
    parser.add_argument("--coverage", action="store_true", help="list the rules that no test uses")
    parser.add_argument(
        "--min-coverage",
        metavar="PERCENT",
        type=options.between(0, 100),
        default=0,
        help="fail if the tests use a smaller share of the rules",
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="the output's format"
    )


def run(args: argparse.Namespace) -> int:
    project = Project.find()
    if args.input:
        args.domain = project.choose(args.domain)
        _add(args, project)
    elif args.record:
        raise fault("bad-option", "--record chooses among the records of --add INPUT")
    results = {name: _tested(args, project, name) for name in options.chosen_domains(args, project)}
    if args.format == "json":
        print(json.dumps({"domains": [_json(*each) for each in results.items()]}, indent=2))
    else:
        for name, each in results.items():
            print(safe("\n".join(verdict_lines(name, each, args.coverage))))
    thin = [name for name, each in results.items() if _percent(each) < args.min_coverage]
    for name in thin:
        print(f"The tests of {name} use under {args.min_coverage}% of its rules.", file=sys.stderr)
    return int(bool(thin) or any(each.failed for each in results.values()))


def _add(args: argparse.Namespace, project: Project) -> None:
    domain = options.load_domain(args)
    chosen = set(args.record or ())
    rows = list(islice(options.shaped(args, domain), max(chosen, default=MOST_ADDED + 1)))
    if chosen and len(rows) < max(chosen):
        message = f"there is no record {max(chosen)}: the input has {len(rows):,}"
        raise fault("no-record", message, Position(args.input))
    if not chosen and len(rows) > MOST_ADDED:
        message = f"the input has more than {MOST_ADDED} records"
        raise fault("too-large", message, Position(args.input), "choose some with --record")
    cases = tests_for(domain, (row for n, row in enumerate(rows, 1) if n in chosen or not chosen))
    file = f"rules/{args.domain}.tests.igen"
    if cases:
        source = exact_texts(project, args.domain).get(file, "")
        write_all({project.root / file: with_tests(source, cases)})
    print(safe(f"Added {counted(len(cases), 'test')} to {file}."), file=sys.stderr)


def _tested(args: argparse.Namespace, project: Project, name: str) -> Results:
    chosen = argparse.Namespace(**{**vars(args), "domain": name})
    results = run_tests(options.load_domain(chosen))
    sources = exact_texts(project, name) if args.update else {}
    if sources and (updated := updated_sources(results, sources)):
        write_all({project.root / file: text for file, text in updated.items()})
        print(safe(f"Updated {', '.join(updated)}."), file=sys.stderr)
        return run_tests(options.load_domain(chosen))
    return results


def _percent(results: Results) -> int:
    return math.floor(round(100 * results.coverage, 6))


def verdict_lines(name: str, results: Results, coverage: bool = False) -> Iterator[str]:
    """Each failure, then the counts."""
    for verdict in results.failed:
        yield f"FAILED {Citation.of(verdict.case).source}"
        for failure in verdict.failures:
            yield f"  {failure.line.at}: {failure.message}".replace("\n", "\n    ")
    if coverage:
        yield from (f"unused {Citation.of(rule)}" for rule in results.unused)
    if not results.verdicts:
        yield f"{name}: no tests; write a `test` block, or run `igendsl test --add INPUT`"
        return
    total, failed, rules = len(results.verdicts), len(results.failed), len(results.rules)
    yield (
        f"{name}: {total - failed:,} passed, {failed:,} failed; the tests use "
        f"{rules - len(results.unused):,} of {counted(rules, 'rule')} ({_percent(results)}%)"
    )


def _json(name: str, results: Results) -> dict[str, Any]:
    tests = [
        {
            "name": verdict.case.name,
            "at": str(verdict.case.at),
            "passed": not verdict.failures,
            "failures": [
                {"at": str(each.line.at), "message": each.message, "text": each.text}
                for each in verdict.failures
            ],
        }
        for verdict in results.verdicts
    ]
    unused = [{"at": each.at, "source": each.source} for each in map(Citation.of, results.unused)]
    coverage = {"rules": len(results.rules), "percent": _percent(results), "unused": unused}
    return {"domain": name, "tests": tests, "coverage": coverage}
