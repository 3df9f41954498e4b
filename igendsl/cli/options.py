"""Flags that several commands share, and the values that they stand for."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from igendsl.cli.render import show_note
from igendsl.knowledge.readers import FORMATS, Row, read_ontology, read_rows
from igendsl.language.diagnostics import IgenError
from igendsl.project import Project
from igendsl.project.building import load

if TYPE_CHECKING:
    from igendsl.domain import Domain
    from igendsl.knowledge.frames import Record

MAX_JOBS = 512


def add_domain(parser: argparse.ArgumentParser, default: str = "the only one") -> None:
    """`-d`, for `chosen_domains` or `Project.choose`."""
    parser.add_argument("-d", "--domain", metavar="NAME", help=f"the domain (default: {default})")


def add_ontology(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ontology", metavar="FILE", help="an RDFS file of types and supertypes")


def add_loading(parser: argparse.ArgumentParser) -> None:
    """`-d`, `--ontology`, `--matcher` and `--set`, for `load_domain`."""
    add_domain(parser)
    add_ontology(parser)
    parser.add_argument(
        "--matcher",
        choices=("indexed", "stock"),
        default="indexed",
        help="`stock` runs the rules on experta's own matcher: the same text, more slowly",
    )
    parser.add_argument(
        "--set",
        metavar="NAME=VALUE",
        type=_assignment,
        action="append",
        default=[],
        dest="settings",
        help="override a setting of the domain; may be repeated",
    )


def add_input(parser: argparse.ArgumentParser) -> None:
    """INPUT and the flags of `add_reading`, for `rows` and `records`."""
    parser.add_argument(
        "input", metavar="INPUT", help="a file or folder of records, or - for standard input"
    )
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    """`--root` and the flags that say how to read a file, for a command with its own `input`."""
    parser.add_argument("--root", metavar="ID", help="the entity that the text is about")
    add_format_of_input(parser)


def add_format_of_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--input-format", choices=FORMATS, help="the input's format (default: by name and content)"
    )
    parser.add_argument(
        "--delimiter", metavar="CHAR", type=_delimiter, help="what parts a CSV's cells, or `tab`"
    )
    parser.add_argument(
        "--sheet", metavar="NAME", help="a workbook's sheet, or * for all (default: the first)"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="the input's encoding, like cp1252 (default: UTF-8)"
    )


def add_jobs(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        metavar="N",
        type=between(1, MAX_JOBS),
        default=1,
        help="work in N processes; the output is the same",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=int, help="vary the wording, repeatably")


def between(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number in a range."""

    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"use a whole number from {low} to {high}")
        return int(text)

    return number


def chosen_domains(args: argparse.Namespace, project: Project) -> list[str]:
    """The domain that `-d` names, or else all of them."""
    names = project.domains()
    return names if names and args.domain is None else [project.choose(args.domain)]


def load_domain(args: argparse.Namespace) -> Domain:
    """The domain that the flags ask for, rebuilt if its files changed."""
    ontology = getattr(args, "ontology", None)
    return load(
        args.domain,
        ontology=read_ontology(ontology) if ontology else None,
        matcher=getattr(args, "matcher", "indexed"),
        settings=dict(getattr(args, "settings", ())),
    )


def reading(args: argparse.Namespace) -> dict[str, Any]:
    """The flags of `add_format_of_input` for `read_rows` or `read_pairs`, with notes shown."""
    flags = {name: getattr(args, name, None) for name in ("delimiter", "sheet", "encoding")}
    return {"format": getattr(args, "input_format", None), **flags, "report": show_note}


def rows(args: argparse.Namespace, keep_going: bool = False) -> Iterator[Row]:
    """The rows of `args.input`, before any domain shapes them."""
    return read_rows(args.input, keep_going=keep_going, **reading(args))


def shaped(args: argparse.Namespace, domain: Domain, keep_going: bool = False) -> Iterator[Row]:
    """The records of `args.input` for `domain.read`; a bad one raises, unless `keep_going`."""
    from igendsl.batch.records import records_of

    root = getattr(args, "root", None)
    for row in records_of(domain, rows(args, keep_going=True), root, show_note):
        if not keep_going and isinstance(row.data, IgenError):
            raise row.data
        yield row


def records(args: argparse.Namespace, domain: Domain) -> Iterator[Record]:
    """The records of `args.input` as the domain reads them; raises at the first bad one."""
    root = getattr(args, "root", None)
    return (domain.read(data, root, at) for data, at in shaped(args, domain))


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError("write it like ranker=consensus")
    return name.strip(), value.strip()


def _delimiter(text: str) -> str:
    if text in ("tab", r"\t"):
        return "\t"
    if len(text) != 1 or text in '"\r\n':
        raise argparse.ArgumentTypeError("use one character other than a quote, or `tab`")
    return text
