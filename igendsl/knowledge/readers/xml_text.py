"""XML: RDF/XML, or the WebNLG corpus's layout (Gardent et al. 2017). No entity is expanded."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from igendsl.knowledge.readers.source import DataSource, Row
from igendsl.knowledge.readers.xml_check import checked
from igendsl.language.diagnostics import Position, fault

RDF_NAMESPACE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"


def read_xml(source: DataSource) -> Iterator[Row]:
    content = xml_content(source)
    entry_lines = checked(content, source.name)
    if entry_lines and b"mtriple" in content:
        entries = ElementTree.fromstring(content).iter("entry")
        for entry, line in zip(entries, entry_lines, strict=True):
            yield _entry(entry, Position(source.name, line), source.texts)
    elif RDF_NAMESPACE.encode() in content:
        from igendsl.knowledge.readers import rdf

        yield Row(rdf.graph(rdf.parse_xml(content, source.name)), Position(source.name))
    else:
        message = "this XML is neither RDF/XML nor WebNLG's"
        raise fault("bad-xml", message, Position(source.name), "convert it to JSON or CSV")


def xml_content(source: DataSource) -> bytes:
    """The bytes, which declare their own encoding unless the user gave one."""
    if source.encoding is None:
        return source.content()
    return re.sub(r"\A<\?xml[^>]*>", "", source.text()).encode(errors="replace")


def _entry(entry: ElementTree.Element, at: Position, with_texts: bool) -> Row:
    """An entry's modified triples and texts. Its gold mentions and templates are never read."""
    triples = []
    for node in entry.iter("mtriple"):
        parts = (node.text or "").strip().split(" | ", 2)
        if len(parts) != 3:
            return Row(fault("bad-xml", "a triple is not `subject | attribute | value`", at), at)
        subject, attribute, value = parts
        triples.append([subject.replace("_", " "), attribute, value.replace("_", " ").strip('"')])
    data: dict[str, Any] = {"@triples": triples}
    if with_texts:
        data["text"] = [lex.findtext("text") or lex.text or "" for lex in entry.findall("lex")]
    return Row(data, at)
