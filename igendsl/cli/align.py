"""`igendsl align`: where each text says the facts of its record."""

from __future__ import annotations

import argparse
import json
from contextlib import suppress
from typing import TYPE_CHECKING

from igendsl.cli import options
from igendsl.cli.render import safe, stderr, stdout
from igendsl.knowledge.readers import read_pairs
from igendsl.language.diagnostics import IgenError
from igendsl.language.syntax import Statement
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching import VARIANTS, align, report
from igendsl.project import Project

if TYPE_CHECKING:
    from rich.text import Text

_STYLES = {"exact": "green", "format": "green", "alias": "magenta", "pronoun": "cyan"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", metavar="PAIRS", help="records with their texts, or - for stdin")
    options.add_domain(parser, "the only one, if any; its splits, names and aliases are obeyed")
    parser.add_argument(
        "--text-field", metavar="F", help="the field with the texts (default: text)"
    )
    parser.add_argument(
        "--format",
        choices=("text", "jsonl"),
        default="text",
        help="highlighted text, or a line of matches with offsets for each text",
    )
    parser.add_argument(
        "--variant", choices=list(VARIANTS), default="default", help="0 to 4 are the thesis's"
    )
    options.add_format_of_input(parser)


def run(args: argparse.Namespace) -> int:
    pairs = read_pairs(
        args.pairs,
        args.text_field,
        **options.reading(args),
    )
    texts = align(pairs, _statements(args.domain), args.variant).texts
    console = stdout()
    for text in texts:
        if args.format == "jsonl":
            print(json.dumps(report.to_json(text), ensure_ascii=False))
        elif console.is_terminal:
            console.print(_highlighted(text))
        else:
            print(_highlighted(text).plain)
    facts = sum(not fact.is_structure for text in texts for fact in text.record.facts)
    found = facts - sum(len(report.unmatched(text)) for text in texts)
    stderr().print(f"Found {found:,} of {facts:,} facts in {len(texts):,} texts.")
    return 0


def _statements(domain: str | None) -> list[Statement]:
    """The domain's statements; none if no domain was asked for and there is not just one."""
    from igendsl.project.building import current_program

    project = Project.find() if domain else None
    with suppress(IgenError):
        project = project or Project.find()
    if project is None or (domain is None and len(project.domains()) != 1):
        return []
    return list(current_program(project, project.choose(domain)).statements)


def _highlighted(text: MatchedText) -> Text:
    """The text with `[words|attribute]` for each match, and below it what was not found."""
    from rich.text import Text

    shown, position = Text(), 0
    if text.record.at:
        shown.append(f"{safe(str(text.record.at))}\n", "dim")
    for match in text.matches:
        shown.append(safe(text.text[position : match.start])).append("[", "dim")
        shown.append(safe(text.text[match.start : match.end]), _STYLES.get(match.form, "yellow"))
        shown.append(f"|{safe(_tag(match))}]", "dim")
        position = match.end
    shown.append(f"{safe(text.text[position:])}\n")
    if missing := dict.fromkeys(fact.data_path for fact in report.unmatched(text)):
        shown.append(f"  not found: {safe(', '.join(missing))}\n", "dim")
    return shown


def _tag(match: Match) -> str:
    return ", ".join(dict.fromkeys(fact.data_path for fact in match.facts)) or "@"
