"""`igendsl show`: diagrams of a domain, the prelude, and HTML pages of texts."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from igendsl.cli import options
from igendsl.files import write_atomically
from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.project import Project
from igendsl.review.diagrams import Diagram, network_diagram, schema_diagram

TEXTS_ON_A_PAGE = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    views = parser.add_subparsers(metavar="WHAT", required=True)

    def view(
        name: str, summary: str, make: Callable[[argparse.Namespace], str]
    ) -> argparse.ArgumentParser:
        each = views.add_parser(name, help=summary, description=summary)
        each.add_argument("-o", "--output", metavar="FILE", help="write here, whole or not at all")
        each.set_defaults(make=make)
        return each

    schema = view("schema", "a schema's automaton", _schema)
    schema.add_argument("name", metavar="NAME", nargs="?", help="the schema (default: the start)")
    network = view("network", "the Rete network of the selection rules and productions", _network)
    network.add_argument(
        "--only",
        metavar="NAME",
        action="append",
        default=[],
        help="draw only the rules with this tag, attribute or category; may be repeated",
    )
    for each in (schema, network):
        options.add_loading(each)
        each.add_argument(
            "--format",
            choices=("mermaid", "graphviz", "dot"),
            help="the diagram's language (default: mermaid, or graphviz for a .dot or .gv file)",
        )
    prelude = view("prelude", "the rules that every domain of a language starts from", _prelude)
    prelude.add_argument(
        "language", metavar="LANGUAGE", nargs="?", default="en", help="a code (default: en)"
    )
    texts = view("texts", "an HTML page of generated texts, with their facts and rules", _texts)
    options.add_input(texts)
    options.add_loading(texts)
    matches = view("matches", "an HTML page of where people's texts say their facts", _matches)
    matches.add_argument("input", metavar="PAIRS", help="records with their texts")
    options.add_format_of_input(matches)
    options.add_domain(matches, "none; its splits, names and aliases are obeyed")
    matches.add_argument("--text-field", metavar="NAME", help="the attribute that holds the text")
    for each in (texts, matches):
        each.add_argument(
            "--limit",
            metavar="N",
            type=options.between(1, 10**9),
            default=TEXTS_ON_A_PAGE,
            help=f"show the first N texts (default: {TEXTS_ON_A_PAGE})",
        )


def run(args: argparse.Namespace) -> int:
    output = None if args.output == "-" else args.output
    if output and "input" in args and os.path.realpath(output) == os.path.realpath(args.input):
        raise fault("bad-output", "the output would replace the input", Position(output))
    made = args.make(args)
    if output:
        write_atomically(output, made)
    else:
        sys.stdout.write(made)
    return 0


def _drawn(diagram: Diagram, args: argparse.Namespace) -> str:
    by_name = "graphviz" if (args.output or "").endswith((".dot", ".gv")) else "mermaid"
    return diagram.mermaid() if (args.format or by_name) == "mermaid" else diagram.graphviz()


def _schema(args: argparse.Namespace) -> str:
    domain = options.load_domain(args)
    return _drawn(schema_diagram(domain.program, args.name or domain.settings.schema), args)


def _network(args: argparse.Namespace) -> str:
    return _drawn(network_diagram(options.load_domain(args), args.only), args)


def _prelude(args: argparse.Namespace) -> str:
    from igendsl.language.languages import pack_for

    files: dict[str, str] = {}
    with suppress(IgenError):
        files = Project.find().shared({})
    return "".join(text() for text in pack_for(args.language, (), files).rules.values())


def _texts(args: argparse.Namespace) -> str:
    from igendsl.review.page import html_page
    from igendsl.review.phrases import generated

    domain = options.load_domain(args)
    records = options.records(args, domain)
    page = html_page(
        f"Texts of {domain.program.name}", generated(domain, islice(records, args.limit))
    )
    _tell_of_rest(next(records, None) is not None, args.limit)
    return page


def _matches(args: argparse.Namespace) -> str:
    from igendsl.knowledge.readers import read_pairs
    from igendsl.learning.matching import align
    from igendsl.review.page import html_page
    from igendsl.review.phrases import matched

    domain = options.load_domain(args) if args.domain else None
    rows = read_pairs(args.input, args.text_field, **options.reading(args))
    texts = align(rows, domain.program.statements if domain else ()).texts
    _tell_of_rest(len(texts) > args.limit, args.limit)
    return html_page("Matched texts", (matched(each, domain) for each in texts[: args.limit]))


def _tell_of_rest(has_more: bool, limit: int) -> None:
    if has_more:
        print(f"The page has the first {limit:,} texts; --limit changes that.", file=sys.stderr)
