"""`igendsl lsp`."""

from __future__ import annotations

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="the only transport; accepted since editors pass it"
    )


def run(args: argparse.Namespace) -> int:
    from igendsl.review.server.protocol import Server

    Server().start_io()
    return 0
