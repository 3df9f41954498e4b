"""How long an editor waits for diagnostics, and how long a large domain takes to compile.

    python benchmarks/editing.py [PROJECT DOMAIN]

With no project, the domain is made up: 1,500 rule lines and 6,000 examples. A keystroke is timed
from the client's notification to the diagnostics that answer it, over stdio, by the wall clock.
"""

from __future__ import annotations

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from igendsl.files import write_all
from igendsl.language.compiler import compile_sources, prelude
from igendsl.project import Project

KEYSTROKES = 21
EDITS: dict[str, Callable[[str, int], str]] = {
    "typing a comment": lambda text, n: text + "# " + "x" * n,
    "typing a broken line": lambda text, n: text + 'VP(p) -> "' + "x" * n,
    "a new line at the top": lambda text, n: "# x\n" * n + text,
}


def made_up(rule_lines: int, examples: int) -> dict[str, str]:
    """A domain with the mix of lines that `learn` writes."""
    tags, phrases = rule_lines // 6, rule_lines * 2 // 3
    production = 'VP(p) -> "was known {0} for" $a{1}(p) "and near" $a{2}(p) | the  # 10+ texts\n'
    example = 'example "[@] was known {0} for [a{1}], which is near [a{2}] and has a long story."\n'

    def lines(pattern: str, count: int) -> str:
        return "".join(pattern.format(n, n % tags, (n + 1) % tags) for n in range(count))

    return {
        "rules/d.igen": lines("select a{0}  # 10+ texts\n", tags),
        "schemas/d.igen": lines("order $a{1} before $a{2}\n", tags - 1),
        "grammars/d.igen": lines(production, phrases),
        "grammars/d.examples.igen": lines(example, examples),
    }


async def keystrokes(project: Project, name: str) -> None:
    client = LanguageClient("benchmark", "1")
    answers: asyncio.Queue[str] = asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: answers.put_nowait(p.uri))
    await client.start_io(sys.executable, "-m", "igendsl", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))

    async def waited(uri: str) -> float:
        start = time.perf_counter()
        while await answers.get() != uri:
            pass
        return (time.perf_counter() - start) * 1000

    print(f"{'file':34}{'lines':>7}  {'edit':24}{'median ms':>10}{'worst ms':>10}")
    sources = project.sources(name)
    for file in sorted(sources, key=lambda each: -len(sources[each]))[:2]:
        text, uri = sources[file], (project.root / file).as_uri()
        row = f"{file:34}{len(text.splitlines()):7}  "
        item = lsp.TextDocumentItem(uri, "igen", 0, text)
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        print(f"{row}{'opening':24}{await waited(uri):10.0f}")
        for label, edit in EDITS.items():
            times = []
            for number in range(1, KEYSTROKES + 1):
                document = lsp.VersionedTextDocumentIdentifier(version=number, uri=uri)
                change = lsp.TextDocumentContentChangeWholeDocument(edit(text, number))
                client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
                times.append(await waited(uri))
            print(f"{row}{label:24}{statistics.median(times):10.0f}{max(times):10.0f}")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


def main() -> None:
    start = time.process_time()
    prelude()
    print(f"importing Lark, its tables and the prelude: {time.process_time() - start:.2f} s of CPU")
    large, start = made_up(20_000, 0), time.process_time()
    compile_sources("d", large)
    print(f"compiling 20,000 rule lines: {time.process_time() - start:.2f} s of CPU\n")
    if sys.argv[1:]:
        asyncio.run(keystrokes(Project.find(sys.argv[1]), sys.argv[2]))
        return
    with tempfile.TemporaryDirectory() as folder:
        write_all({Path(folder, file): text for file, text in made_up(1500, 6000).items()})
        asyncio.run(keystrokes(Project(Path(folder)), "d"))


if __name__ == "__main__":
    main()
