"""`igendsl generate`: the whole pipeline, from records to text."""

from __future__ import annotations

import argparse

from igendsl.cli import batches


def configure(parser: argparse.ArgumentParser) -> None:
    batches.add_writing(parser)


def run(args: argparse.Namespace) -> int:
    return batches.write(args, realize_only=False)
