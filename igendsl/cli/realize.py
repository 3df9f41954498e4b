"""`igendsl realize`: the grammar alone, on all of a record's facts."""

from __future__ import annotations

import argparse

from igendsl.cli import batches


def configure(parser: argparse.ArgumentParser) -> None:
    batches.add_writing(parser)


def run(args: argparse.Namespace) -> int:
    return batches.write(args, realize_only=True)
