"""Which reader an input needs: by the flag, else by its name, else by how it begins."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from igendsl.knowledge.notes import Note
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.readers.source import DataSource, Row, noted, opened, some
from igendsl.language.diagnostics import IgenError, Position, fault

_READERS = {
    "json": ("json_text", "read_json"),
    "jsonl": ("json_text", "read_json_lines"),
    "csv": ("delimited", "read_delimited"),
    "tsv": ("delimited", "read_tabbed"),
    "xlsx": ("workbook", "read_workbook"),
    "yaml": ("yaml_text", "read_yaml"),
    "parquet": ("columns", "read_parquet"),
    "turtle": ("rdf", "read_turtle"),
    "xml": ("xml_text", "read_xml"),
}
FORMATS = tuple(_READERS)

_EXTENSIONS = {f".{name}": name for name in FORMATS if name != "turtle"} | {
    ".ndjson": "jsonl",
    ".tab": "tsv",
    ".xlsm": "xlsx",
    ".yml": "yaml",
    ".pq": "parquet",
    ".ttl": "turtle",
    ".nt": "turtle",
    ".rdf": "xml",
}
_OPENINGS = (
    (rb"PK\x03\x04", "xlsx"),
    (rb"PAR1", "parquet"),
    (rb'[{\[]|.*\n\{"', "json"),
    (rb"(#.*+\s++)*+(@prefix|@base|(?i:prefix \S*:|base <)|<\w+:[^\s>]*>\s+(<|a\s))", "turtle"),
    (rb"<", "xml"),
    (
        rb"(#.*+\s++)*+(---\s|%YAML|- |[^\s,;:\"][^\t\n,;:]*:( .*)?\s*\n\s*(- |[^\t\n,;:]+:\s))",
        "yaml",
    ),
)
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": ("an old or password-protected Office file", "save it as .xlsx or .csv"),
    b"\x1f\x8b": ("compressed", "unpack it, or pipe it: zcat FILE | igendsl generate -"),
    b"%PDF": ("a PDF document", "export the data as CSV or JSON"),
}


def read_rows(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    delimiter: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    keep_going: bool = False,
    texts: bool = False,
    report: Callable[[Note], None] | None = None,
) -> Iterator[Row]:
    """Each record of a file, of a folder's files, or for `-` of standard input.

    A malformed record raises IgenError; with `keep_going` it is a row whose data is that error.
    `texts` keeps, under `text`, the references of the corpus formats that have their own place.
    What is passed over is in the `notes` of a row, or else is given to `report`.
    """
    if format is not None and format not in FORMATS:
        raise fault("bad-format", f"there is no format `{format}`", None, ", ".join(FORMATS))
    _check_encoding(encoding)
    notes: list[Note] = []
    is_folder = os.path.isdir(path)
    is_empty = True
    for file in _files(Path(path), notes) if is_folder else [os.fspath(path)]:
        partition = _partition(os.path.relpath(file, path)) if is_folder else {}
        try:
            with opened(file) as (name, stream):
                source = DataSource(name, stream, delimiter, sheet, texts, encoding, notes)
                module, function = _READERS[format or _format(source)]
                reader = getattr(import_module(f"{__package__}.{module}"), function)
                for row in reader(source):
                    is_empty = False
                    if partition and isinstance(row.data, dict):
                        row.data.update(partition | row.data)
                    if notes:
                        row = _with_notes(row, notes, report)
                    if not keep_going and type(row.data) is IgenError:
                        raise row.data
                    yield row
        except IgenError as error:
            if not (keep_going and is_folder):
                raise
            is_empty = False
            yield _with_notes(Row(error, Position(file)), notes, report)
    if notes and is_empty:
        why = "; ".join(filter(None, (text for n in notes for text in (n.message, n.hint))))
        raise fault("no-records", "no record was found", notes[0].at, why)
    while notes and report:
        report(notes.pop(0))


def _with_notes(row: Row, notes: list[Note], report: Callable[[Note], None] | None) -> Row:
    """Hand on the notes that wait: to `report` if there is one, else to the row."""
    waiting = notes[:]
    notes.clear()
    if report is None:
        return noted(row, waiting)
    for note in waiting:
        report(note)
    return row


def _check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        hint = "use a name that Python knows, such as cp1252, latin-1, utf-16 or shift_jis"
        raise fault("bad-encoding", f"there is no encoding `{encoding}`", None, hint) from None


def read_ontology(path: str | os.PathLike[str]) -> Ontology:
    """The `rdfs:subClassOf` links of a Turtle or RDF/XML file, by local names."""
    from igendsl.knowledge.readers import rdf

    with opened(os.fspath(path)) as (name, stream):
        source = DataSource(name, stream)
        if _format(source) == "xml":
            return rdf.ontology(rdf.parse_xml(source.content(), name))
        return rdf.ontology(rdf.parse_turtle(source.text(), name))


def _files(folder: Path, notes: list[Note]) -> list[str]:
    """The data files under a folder by name, less hidden ones and a spreadsheet's lock files."""
    paths = [
        path
        for path in sorted(folder.rglob("*"), key=lambda path: path.parts)
        if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.is_file()
    ]
    files = [os.fspath(path) for path in paths if path.suffix.lower() in _EXTENSIONS]
    endings = f"their names end in {', '.join(_EXTENSIONS)}"
    if not files:
        raise fault("no-records", "the folder has no data files", Position(str(folder)), endings)
    # Spark leaves marks such as _SUCCESS beside its data.
    others = [p.name for p in paths if p.suffix.lower() not in _EXTENSIONS and p.name[0] != "_"]
    if others:
        message = f"files with no data format's ending are passed over: {len(others):,}"
        notes.append(Note("other-files", message, Position(str(folder)), some(others)))
    return files


def _partition(path: str) -> dict[str, str | None]:
    """The columns that folders such as `year=2020` hold for the rows of a file inside them."""
    from urllib.parse import unquote

    parts = (folder.partition("=") for folder in Path(path).parent.parts)
    return {
        unquote(name): None if value == _NO_PARTITION else unquote(value)
        for name, equals, value in parts
        if name and equals
    }


def _format(source: DataSource) -> str:
    head = source.stream.peek(2048)[:2048]
    for signature, (kind, hint) in _UNSUPPORTED.items():
        if head.startswith(signature):
            raise fault("bad-format", f"the file is {kind}", Position(source.name), hint)
    head = head if head.startswith((b"PK", b"PAR1")) else source.head()
    by_content = next((name for start, name in _OPENINGS if re.match(start, head)), "csv")
    if by_content == "xlsx":  # a workbook, whatever it was renamed to
        return by_content
    return _EXTENSIONS.get(os.path.splitext(source.name)[1].lower(), by_content)
