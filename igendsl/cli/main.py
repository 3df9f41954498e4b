"""The `igendsl` command. A command's module is imported only when it runs, to start quickly."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

COMMANDS = {
    "init": "start a project, empty or from an example",
    "build": "check the rule files and compile them into build/",
    "check": "report mistakes in the rule files",
    "fmt": "lay the rule files out in the standard way",
    "generate": "turn records into text",
    "select": "show which facts of each record the rules select",
    "plan": "show the messages planned for each record",
    "realize": "word all of a record's facts, with no selection or schema",
    "draft": "write a first domain from records alone",
    "learn": "write or update a domain from records and their texts",
    "align": "show where each text says the facts of its record",
    "concordance": "search a treebank for the contexts of a tag or phrase",
    "eval": "score a domain against records and their texts",
    "import": "convert another tool's files into a domain",
    "test": "run the tests written in the rule files",
    "watch": "show the errors or the changed texts at each save",
    "explain": "trace a text to the rules and values that made it",
    "diff": "show what a change to the rules means, and which texts it alters",
    "show": "draw a schema or the Rete network, or make an HTML page of texts",
    "lsp": "run the language server for an editor",
}
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line. The status is 0, 1 for a fault in files or data, or 2 for wrong usage."""
    if argv is None:
        # The process is ours. Compiling and learning make many lasting objects, which the
        # collector would otherwise go through again and again.
        gc.set_threshold(20_000, 50)
        atexit.register(gc.freeze)  # nor need it go through them once more, just to end
        # Our arrays are small. A thread for each core would only spin when numpy is imported.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes on every platform and in every locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status = _run(_command(words[:1]), words[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if argv is None:
            # Python flushes standard output once more as it exits; give that somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"igendsl: {error}", file=sys.stderr)
        return 1
    return status


def command_parser(command: str) -> argparse.ArgumentParser:
    """The parser of one command's arguments, which gives the command's function as `run`."""
    module = import_module(f"igendsl.cli.{'importing' if command == 'import' else command}")
    summary = COMMANDS[command]
    parser = argparse.ArgumentParser(
        prog=f"igendsl {command}", description=f"{summary[0].upper()}{summary[1:]}."
    )
    module.configure(parser)
    parser.set_defaults(run=module.run)
    return parser


def _run(command: str, words: list[str]) -> int:
    from igendsl.language.diagnostics import IgenError

    args = command_parser(command).parse_args(words)
    try:
        return int(args.run(args))
    except IgenError as error:
        from igendsl.cli.render import show_diagnostics

        sys.stdout.flush()
        show_diagnostics(error.diagnostics)
        return 1


def _command(words: list[str]) -> str:
    """The command that the first word names; exits on anything else."""
    if not words or words[0] not in COMMANDS:
        _usage(words)
    return words[0]


def _usage(words: list[str]) -> NoReturn:
    listing = "\n".join(f"  {name:<13}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="igendsl",
        usage="igendsl COMMAND [ARGUMENTS]",
        description=f"Data-to-text from rule files that you can review.\n\ncommands:\n{listing}",
        epilog="`igendsl COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    known, _ = parser.parse_known_args(["--help"] if words == ["help"] else words)
    if known.version:
        from importlib.metadata import version

        print(f"igendsl {version('igendsl')}")
        parser.exit()
    if not words:
        parser.exit(2, parser.format_help())
    from igendsl.language.diagnostics import did_you_mean

    hint = did_you_mean(words[0], COMMANDS) or "`igendsl --help` lists them"
    parser.error(f"there is no command {words[0]!r}; {hint}")
