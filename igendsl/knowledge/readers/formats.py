"""Which reader an input needs: by the flag, else by its name, else by how it begins."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.readers.source import Row, Source, opened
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
    keep_going: bool = False,
    texts: bool = False,
) -> Iterator[Row]:
    """Each record of a file, of a folder's files, or for `-` of standard input.

    A malformed record raises IgenError; with `keep_going` it is a row whose data is that error.
    `texts` keeps, under `text`, the references of the corpus formats that have their own place.
    """
    if format is not None and format not in FORMATS:
        raise fault("bad-format", f"there is no format `{format}`", None, ", ".join(FORMATS))
    is_folder = os.path.isdir(path)
    for file in _files(Path(path)) if is_folder else [os.fspath(path)]:
        try:
            with opened(file) as (name, stream):
                source = Source(name, stream, delimiter, sheet, texts)
                module, function = _READERS[format or _format(source)]
                reader = getattr(import_module(f"{__package__}.{module}"), function)
                for row in reader(source):
                    if not keep_going and type(row.data) is IgenError:
                        raise row.data
                    yield row
        except IgenError as error:
            if not (keep_going and is_folder):
                raise
            yield Row(error, Position(file))


def read_ontology(path: str | os.PathLike[str]) -> Ontology:
    """The `rdfs:subClassOf` links of a Turtle or RDF/XML file, by local names."""
    from igendsl.knowledge.readers import rdf

    with opened(os.fspath(path)) as (name, stream):
        source = Source(name, stream)
        if _format(source) == "xml":
            return rdf.ontology(rdf.parse_xml(source.content(), name))
        return rdf.ontology(rdf.parse_turtle(source.text(), name))


def _files(folder: Path) -> list[str]:
    """The data files under a folder by name, less hidden ones and a spreadsheet's lock files."""
    files = [
        os.fspath(path)
        for path in sorted(folder.rglob("*"), key=lambda path: path.parts)
        if path.suffix.lower() in _EXTENSIONS
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.is_file()
    ]
    if not files:
        hint = f"their names end in {', '.join(_EXTENSIONS)}"
        raise fault("no-records", "the folder has no data files", Position(str(folder)), hint)
    return files


def _format(source: Source) -> str:
    head = source.stream.peek(2048)[:2048]
    for signature, (kind, hint) in _UNSUPPORTED.items():
        if head.startswith(signature):
            raise fault("bad-format", f"the file is {kind}", Position(source.name), hint)
    head = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    by_content = next((name for start, name in _OPENINGS if re.match(start, head)), "csv")
    if by_content == "xlsx":  # a workbook, whatever it was renamed to
        return by_content
    return _EXTENSIONS.get(os.path.splitext(source.name)[1].lower(), by_content)
