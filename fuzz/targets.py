"""What each fuzzer calls, and the seeds it starts from. Anything raised but IgenError is a bug."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from igendsl.importing import convert
from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.formatter import format_source, format_statements
from igendsl.language.parser import parse
from igendsl.learning.treebank import (
    constituents,
    input_record,
    learn_from_treebank,
    parse_annotation,
    parse_tree,
)
from igendsl.learning.treebank.trees import Word, descend
from igendsl.review.lint import check_sources

ROOT = Path(__file__).parents[1]
SEED_LINES = 12
T = TypeVar("T")


class Target(NamedTuple):
    check: Callable[[str], None]
    seeds: Callable[[], Iterator[str]]


def language(text: str) -> None:
    """Any text parses to statements and errors; a correct one formats once and for all."""
    parsed = parse(text)
    if not parsed.diagnostics:
        formatted = format_source(text)
        assert parse(formatted) == parsed, "formatting changed the meaning"
        assert format_source(formatted) == formatted, "formatting twice differs from once"
    check_sources({"fuzz.igen": text})


def annotation(text: str) -> None:
    """Spans are in order and hold words, and the record has every filler."""
    sentence = parse_annotation(text)
    edges = [edge for span in sentence.spans for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    record = json.dumps(input_record(sentence))
    assert all(json.dumps(sentence.filler(span)) in record for span in sentence.inputs)


def trees(source: str) -> None:
    """A tree agrees with the text of its own words."""
    words = [node.text for node, _ in descend(parse_tree(source)) if isinstance(node, Word)]
    text = " ".join(words)
    found = _must(lambda: constituents(source, text))
    assert (found[0].start, found[0].end) == (0, len(text))


def treebank(text: str) -> None:
    """Lines are annotation and tree by turns. What is learned from them must compile."""
    lines = text.split("\n")
    pairs = zip(lines[::2], lines[1::2], strict=False)
    rows = [({"annotated": annotated, "tree": tree}, Position("fuzz")) for annotated, tree in pairs]
    files = {name: format_statements(each) for name, each in learn_from_treebank(rows).items()}
    _must(lambda: compile_sources("fuzz", files))


def openschema(text: str) -> None:
    """What the importer writes must compile and be in the standard layout."""
    try:
        files = convert(text, "fuzz.schema", "fuzz").files
    except IgenError as error:
        places = {each.at.file for each in error.diagnostics if each.at}
        assert places <= {"fuzz.schema"}, f"the fault is in our own output: {error}"
        return
    assert all(format_source(each) == each for each in files.values())


def _must(call: Callable[[], T]) -> T:
    """Here the input is our own output, so even an IgenError is a bug."""
    try:
        return call()
    except IgenError as error:
        raise AssertionError(str(error)) from error


def _stretches(text: str) -> Iterator[str]:
    """Short stretches mutate to better effect than whole files."""
    for paragraph in text.split("\n\n"):
        yield "\n".join(paragraph.split("\n")[:SEED_LINES]) + "\n"


def _rule_files() -> Iterator[str]:
    for folder in ("grammars", "rules", "schemas", "igendsl"):
        for path in sorted((ROOT / folder).rglob("*.igen")):
            yield from _stretches(path.read_text(encoding="utf-8"))
    for page in sorted(ROOT.glob("docs/*.md")):
        yield from re.findall(r"```igen\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def _treebank(*fields: str) -> Iterator[str]:
    for path in sorted(ROOT.glob("examples/*/treebank.jsonl")):
        for line in path.read_text(encoding="utf-8").splitlines():
            yield "\n".join(json.loads(line)[field] for field in fields)


def _schema_files() -> Iterator[str]:
    for folder in ("fuzz", "examples", "tests"):
        for path in sorted((ROOT / folder).rglob("*.schema")):
            yield path.read_text(encoding="utf-8")


TARGETS = {
    "language": Target(language, _rule_files),
    "annotation": Target(annotation, lambda: _treebank("annotated")),
    "trees": Target(trees, lambda: _treebank("tree")),
    "treebank": Target(treebank, lambda: _treebank("annotated", "tree")),
    "openschema": Target(openschema, _schema_files),
}
