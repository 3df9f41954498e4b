"""`igendsl eval`: score a domain, or the learner, against records and their texts."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from igendsl.cli import options
from igendsl.cli.render import safe, show_diagnostics, stderr
from igendsl.knowledge.readers import Row, read_ontology, read_rows
from igendsl.knowledge.readers.pairs import pairs_in
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.project import Project

if TYPE_CHECKING:
    from igendsl.domain import Domain
    from igendsl.learning.evaluation import Given, Output

MAX_FOLDS = 20
SHOWN_WORDS = SHOWN_ERRORS = 10
_TITLES = {
    "bleu": "BLEU",
    "chrf": "chrF",
    "facts_said": "Selected facts said, %",
    "unlicensed": "Texts with an unlicensed name, %",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", metavar="PAIRS", help="records with their texts, or - for stdin")
    options.add_loading(parser)
    parser.add_argument(
        "--text-field", metavar="F", help="the field with the texts (default: text)"
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument(
        "--against", metavar="REV", help="compare with a git revision, or another project's folder"
    )
    how.add_argument(
        "--folds",
        metavar="N",
        type=options.between(2, MAX_FOLDS),
        help="use no domain: learn N times, each time scoring the pairs that were left out",
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options.add_format_of_input(parser)


def run(args: argparse.Namespace) -> int:
    from igendsl.learning import evaluation

    domain = None if args.folds else options.load_domain(args)
    other = _other_version(args) if args.against else None
    pairs, unread = _pairs(args)
    if domain is None:
        outputs = evaluation.cross_validate(
            pairs, args.folds, progress=lambda n: stderr().print(f"Fold {n + 1} of {args.folds}")
        )
    else:
        outputs = evaluation.run(domain, pairs)
    result: dict[str, Any] = {"records": len(outputs), "scores": evaluation.score(outputs)}
    failed = [each.error for each in outputs if each.error]
    result |= {"failed": len(failed), "unread": len(unread)}
    show_diagnostics([*unread, *failed][:SHOWN_ERRORS])
    if other is not None:
        theirs = evaluation.run(other, pairs)
        result["against"] = evaluation.score(theirs)
        result["differences"] = {
            name: each._asdict() for name, each in evaluation.compare(outputs, theirs).items()
        }
    result["unlicensed_words"] = _unlicensed_words(outputs)
    if args.format == "json":
        print(json.dumps(result, ensure_ascii=False))
    else:
        print(safe("\n".join(_lines(result, args.against))))
    return 0


def _pairs(args: argparse.Namespace) -> tuple[list[Given], list[Diagnostic]]:
    """The pairs, and the error of each row that is no pair. Raises if no row is one."""
    reading = options.reading(args)
    rows: list[Row] = []
    unread: list[Diagnostic] = []
    for row in read_rows(args.pairs, texts=True, keep_going=True, **reading):
        try:
            if isinstance(row.data, IgenError):
                raise row.data
            next(pairs_in([row], args.pairs, args.text_field))
            rows.append(row)
        except IgenError as error:
            unread += (each for each in error.diagnostics[:1] if each.code != "no-pairs")
    if unread and not rows:
        raise IgenError(unread[0])
    return list(pairs_in(rows, args.pairs, args.text_field)), unread


def _other_version(args: argparse.Namespace) -> Domain:
    from igendsl.review.revisions import load_at

    project = Project.find()
    ontology = read_ontology(args.ontology) if args.ontology else None
    return load_at(project, project.choose(args.domain), args.against, ontology, args.matcher)


def _unlicensed_words(outputs: Sequence[Output]) -> list[dict[str, Any]]:
    """The commonest, each with the first record whose text has it."""
    counts = Counter(word for each in outputs for word in dict.fromkeys(each.unlicensed))
    first = {word: each.at for each in reversed(outputs) for word in each.unlicensed}
    return [
        {"word": word, "texts": count, "at": str(first[word] or "")}
        for word, count in counts.most_common(SHOWN_WORDS)
    ]


def _lines(result: dict[str, Any], against: str | None) -> Iterator[str]:
    width = max(len(against or ""), 6)
    heading = f"{result['records']:,} record{'s' * (result['records'] != 1)}"
    yield f"{heading:32}     now  {against:>{width}}  change  95% interval" if against else heading
    for name, figure in result["scores"].items():
        line = f"{_TITLES[name]:32}  {figure:6.1f}"
        if against:
            change, low, high = result["differences"][name].values()
            line += (
                f"  {result['against'][name]:{width}.1f}  {change:+6.1f}  {low:+.1f} to {high:+.1f}"
            )
            line += "  *" * (low > 0 or high < 0)
        yield line
    if against:
        yield "* marks a change whose interval leaves out zero."
    if result["failed"]:
        yield f"Records that failed, and are scored as empty texts: {result['failed']:,}"
    if result["unread"]:
        yield f"Rows that are no pair, and are left out: {result['unread']:,}"
    for each in result["unlicensed_words"]:
        yield f"unlicensed: {each['word']} ({each['texts']}, first for {each['at']})"
