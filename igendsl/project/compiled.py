"""A compiled domain as JSON: syntax trees as data, and nothing that runs.

The file is one JSON object, laid out so that a reader can parse only the lines that it needs:

    {"igendsl": FORMAT, "checksum": "of all that follows this line",
    "domain": {"name": ..., "sources": {path: digest}, "files": [...], "tags": [...], ...},
    "statements": [node, ...],
    "examples": [[text, file, line], ...],
    "productions": [
    [[number, node, edited, learned], ...],        one line for each of "tags"
    ]}

A node is `{"Kind": [position, comment, field, ...]}`, and a position `[file number, line, column,
length]`.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from igendsl.language import syntax
from igendsl.language.diagnostics import Position, fault
from igendsl.language.program import FiledProduction, Instance, Program
from igendsl.language.syntax import Line, Node, field_names
from igendsl.project.layout import BUILD_MARK

FORMAT = 4
"""Goes up with any change to this layout or to the fields of a node."""

_KINDS: dict[str, type[Node]] = {
    name: kind
    for name, kind in vars(syntax).items()
    if isinstance(kind, type) and issubclass(kind, Node)
}
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Compiled(NamedTuple):
    """A program, and the digest of each file that it was made from."""

    program: Program
    sources: dict[str, str]


class Unusable(Exception):
    """Not a compiled domain that this version can read. The message completes "the file is"."""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def dumps(compiled: Compiled) -> str:
    """The text of `build/DOMAIN.json`."""
    program = compiled.program
    files: dict[str, int] = {}

    def encode(node: Node) -> dict[str, list[Any]]:
        at = node.at and [files.setdefault(node.at.file, len(files)), *node.at[1:]]
        kind: type = type(node)
        values = [getattr(node, name) for name in field_names(kind)]
        return {kind.__name__: [at, getattr(node, "comment", ""), *values]}

    dump = json.JSONEncoder(separators=(",", ":"), default=encode, check_circular=False).encode
    statements = dump(program.statements)
    groups = ",\n".join(dump(list(group)) for group in program.productions.values())
    domain = {
        "name": program.name,
        "sources": compiled.sources,
        "files": list(files),
        "tags": list(program.productions),
        "learned": sorted(program.learned_places) if program.learned else None,
        "prelude": sorted(program.prelude_files),
        "pack": dict(program.pack_files),
    }
    body = (
        f'"domain": {dump(domain)},\n"statements": {statements},\n'
        f'"examples": {dump(list(program.examples))},\n"productions": [\n{groups}\n]}}\n'
    )
    return f'{BUILD_MARK}{FORMAT}, "checksum": "{digest(body.encode())}",\n{body}'


def loads(content: bytes) -> Compiled:
    """What `dumps` wrote. Raises Unusable on anything else."""
    head, _, body = content.replace(b"\r\n", b"\n").partition(b"\n")
    try:
        header = json.loads(head.removesuffix(b",") + b"}")
        if header["igendsl"] != FORMAT:
            raise Unusable("from another version of igendsl")
        if header["checksum"] != digest(body):
            raise Unusable("damaged")
        lines = [line.removesuffix(",") for line in body.decode().split("\n")]
        domain, statements, examples = (line.partition(": ")[2] for line in lines[:3])
        about = json.loads(domain)
        program = Program(
            about["name"],
            tuple(_decoded(statements, about["files"])),
            _Productions(dict(zip(about["tags"], lines[4:], strict=False)), about["files"]),
            tuple(map(Instance._make, json.loads(examples))),
            about["learned"] is not None,
            frozenset(about["learned"] or ()),
            frozenset(about["prelude"]),
            about["pack"],
        )
        return Compiled(program, about["sources"])
    except _MALFORMED:
        raise Unusable("damaged") from None


class _Productions(Mapping[str, Sequence[FiledProduction]]):
    """Each tag's productions, decoded on first use: one record needs few of a large domain's."""

    def __init__(self, lines: dict[str, str], files: list[str]) -> None:
        self._lines = lines
        self._files = files
        self._groups: dict[str, Sequence[FiledProduction]] = {}

    def __getitem__(self, tag: str) -> Sequence[FiledProduction]:
        if tag in self._groups:
            return self._groups[tag]
        line = self._lines[tag]
        try:
            group = tuple(map(FiledProduction._make, _decoded(line, self._files)))
        except _MALFORMED:
            hint = "delete it, then run `igendsl build` where the rule files are"
            raise fault("bad-build", "the compiled domain is damaged", None, hint) from None
        return self._groups.setdefault(tag, group)  # threads that race all get the first

    def __contains__(self, tag: object) -> bool:
        return tag in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def _decoded(text: str, files: list[str]) -> Any:
    def decode(pairs: list[tuple[str, Any]]) -> Node:
        ((name, (place, comment, *values)),) = pairs
        kind = _KINDS[name]
        at = place and Position(files[place[0]], place[1], place[2], place[3])
        fields = [tuple(value) if type(value) is list else value for value in values]
        if comment and issubclass(kind, Line):
            return kind(*fields, at=at, comment=comment)
        return kind(*fields, at=at)

    return json.loads(text, object_pairs_hook=decode)
