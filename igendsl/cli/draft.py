"""`igendsl draft`: from records alone to a first domain."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator

from igendsl.cli import options
from igendsl.cli.render import safe
from igendsl.drafting import Draft, draft
from igendsl.drafting.libraries import ANIMALS, TOPICS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="RECORDS", help="a table, or a file of records")
    parser.add_argument("-d", "--domain", metavar="NAME", required=True, help="the domain to write")
    parser.add_argument("--topic", choices=TOPICS, help="what the rows are (default: guessed)")
    parser.add_argument("--dry-run", action="store_true", help="print the files and write nothing")
    options.add_format_of_input(parser)


def run(args: argparse.Namespace) -> int:
    drafted = draft(
        args.input,
        args.domain,
        topic=args.topic,
        dry_run=args.dry_run,
        format=args.input_format,
        delimiter=args.delimiter,
        sheet=args.sheet,
        encoding=args.encoding,
    )
    if args.dry_run:
        sys.stdout.write(safe("\n".join(f"# {p}\n{text}" for p, text in drafted.files.items())))
    for line in _report(drafted, args.dry_run):
        print(safe(line), file=sys.stderr)
    return 0


def _report(drafted: Draft, dry_run: bool) -> Iterator[str]:
    count = len(drafted.said)
    topic = "animals or plants" if drafted.topic == ANIMALS else drafted.topic
    about = f" about {topic}" if topic else ""
    yield f"Drafted {count} column{'s' * (count != 1)}{about}. The first record reads:"
    yield f"\n  {drafted.sample}\n"
    if drafted.plain:
        yield f"Given only as a label: {', '.join(drafted.plain)}"
    for column, why in drafted.left_out.items():
        yield f"Left out: {column}, which looks like {why}"
    if drafted.left_out:
        yield f"To say one, change its `omit` to `select` in {next(iter(drafted.files))}."
    if not dry_run:
        yield f"Wrote {', '.join(drafted.files)}. Check each line marked `guess`."
