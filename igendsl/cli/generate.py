"""`igendsl generate`: the whole pipeline, from records to text."""

from __future__ import annotations

import argparse
from functools import partial
from typing import Literal

from igendsl.cli import batches, options
from igendsl.realizing.text import Limit

MAX_LENGTH = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    batches.add_writing(parser)
    parser.add_argument("--only", metavar="NAME", help="write only this named output")
    limits = parser.add_mutually_exclusive_group()
    for unit in ("characters", "words"):
        limits.add_argument(
            f"--max-{unit}",
            metavar="N",
            dest="within",
            type=partial(_limit, unit),
            help=f"leave out the least important facts until each text has at most N {unit}",
        )


def run(args: argparse.Namespace) -> int:
    return batches.write(args, realize_only=False)


def _limit(unit: Literal["characters", "words"], size: str) -> Limit:
    return Limit(options.between(1, MAX_LENGTH)(size), unit)
