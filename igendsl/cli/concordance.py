"""`igendsl concordance`: a tag's uses in a treebank, lined up with their contexts."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from igendsl.cli import options
from igendsl.cli.render import safe
from igendsl.learning.treebank.concordance import Use, concordance, tag_frequencies


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="TREEBANK", help="rows with an `annotated` field")
    parser.add_argument("tag", metavar="TAG", nargs="?", help="without it, count every tag's uses")
    parser.add_argument(
        "--width",
        metavar="N",
        type=options.between(0, 1000),
        default=32,
        help="characters of context on each side (default: 32)",
    )


def run(args: argparse.Namespace) -> int:
    if args.tag is None:
        lines = [f"{count:>6}  {tag}" for tag, count in tag_frequencies(options.rows(args))]
    else:
        lines = list(_lines(concordance(options.rows(args), args.tag), args.width))
    for line in lines:
        print(line)
    return 0


def _lines(uses: Sequence[Use], width: int) -> Iterator[str]:
    places = [_on_one_line(str(use.at or "")) for use in uses]
    widest = max(map(len, places))
    for place, use in zip(places, uses, strict=True):
        before = _on_one_line(use.before[max(len(use.before) - width, 0) :])
        rest = _on_one_line(f"[{use.tag} {use.filler}]{use.after[:width]}")
        yield f"{place:<{widest}}  {' ' * (width - cell_len(before))}{before}{rest}"
    yield f"{len(uses)} {'use' if len(uses) == 1 else 'uses'}"


def _on_one_line(text: str) -> str:
    return safe(text.replace("\n", " ").replace("\t", " "))
