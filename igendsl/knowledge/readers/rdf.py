"""Turtle and RDF/XML through rdflib's parsers, as one `@graph` record or as an ontology.

rdflib's `Graph` forgets the order of triples and respells typed literals (`007` as `7`), so its
parsers are used directly, with a sink that does neither. They never open a URL.
"""

from __future__ import annotations

import io
import re
import xml.sax
from collections.abc import Iterator, MutableSequence
from typing import Any
from urllib.parse import unquote

from rdflib import RDF, RDFS, XSD, BNode, Graph, Literal, URIRef
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.notation3 import BadSyntax, RDFSink, SinkParser
from rdflib.plugins.parsers.rdfxml import RDFXMLHandler

from igendsl.knowledge.frames import TYPE
from igendsl.knowledge.lists import LANGUAGE
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.readers.source import DataSource, Row
from igendsl.knowledge.readers.xml_check import checked
from igendsl.knowledge.records import GRAPH, ID, VALUE, local_name
from igendsl.knowledge.typed import typed_number
from igendsl.knowledge.values import is_code
from igendsl.language.diagnostics import Position, fault

_BASE = "file:///"  # not the file's own place, which would make ids depend on the folder
_MEMBER = re.compile(re.escape(str(RDF)) + r"_(\d{1,9})")
_NUMBER_TYPES = frozenset(str(XSD[name]) for name in ("decimal", "double", "float"))


class Triples(Graph):
    """What a parser states, in the order of the document."""

    def __init__(self) -> None:
        super().__init__(bind_namespaces="none")
        self.stated: list[tuple[Any, Any, Any]] = []
        self.declared: set[str] = {_BASE, f"{_BASE}#"}

    def add(self, triple: Any) -> Triples:
        self.stated.append(triple)
        return self

    def bind(self, prefix: Any, namespace: Any, *_: Any, **__: Any) -> None:
        self.declared.add(str(namespace))


class _Number(Literal):
    """A literal that the file marks as a number."""


def _literal(text: str, datatype: Any, language: str | None) -> Literal:
    # Whole numbers need no mark: they read the same under every setting.
    if str(datatype) in _NUMBER_TYPES:
        return _Number(text)
    return Literal(text, lang=None if datatype else language)


class _SpelledSink(RDFSink):
    def newLiteral(self, s: str, dt: Any, lang: Any) -> Literal:
        return _literal(s, dt, lang)


class _SpelledTurtle(SinkParser):
    def nodeOrLiteral(self, argstr: str, i: int, res: MutableSequence[Any]) -> int:
        end = super().nodeOrLiteral(argstr, i, res)
        if end >= 0 and type(res[-1]).__name__ in ("int", "Decimal", "sfloat"):
            res[-1] = _Number(argstr[i:end].split()[-1])
        return end


class _SpelledXml(RDFXMLHandler):
    def property_element_end(self, name: tuple[str, str], qname: Any) -> None:
        current = self.current
        if current.data is not None and current.object is None:
            current.object = _literal(current.data, current.datatype, current.language)
            current.data = None
        super().property_element_end(name, qname)


def read_turtle(source: DataSource) -> Iterator[Row]:
    yield Row(graph(parse_turtle(source.text(), source.name)), Position(source.name))


def parse_turtle(text: str, name: str) -> Triples:
    triples = Triples()
    parser = _SpelledTurtle(_SpelledSink(triples), baseURI=_BASE, turtle=True)
    try:
        parser.loadBuf(text + "\n")
    except BadSyntax as error:
        at = Position(name, min(error.lines, text.rstrip().count("\n")) + 1)
        raise fault("bad-rdf", f"this is not Turtle: {error._why}", at) from None
    except Exception:  # on some slips rdflib fails an assertion, or raises a bare Exception
        message = "this is not Turtle: a statement is malformed, unfinished or nested too deeply"
        raise fault("bad-rdf", message, Position(name, parser.lines + 1)) from None
    triples.declared.update(map(str, parser._bindings.values()))
    return triples


def parse_xml(content: bytes, name: str) -> Triples:
    checked(content, name)
    triples = Triples()
    source = xml.sax.InputSource(_BASE)
    source.setByteStream(io.BytesIO(content))
    parser: Any = xml.sax.make_parser()
    parser.setFeature(xml.sax.handler.feature_namespaces, True)
    parser.setFeature(xml.sax.handler.feature_external_ges, False)
    parser.setContentHandler(_SpelledXml(triples))
    try:
        parser.parse(source)
    except (ParserError, xml.sax.SAXException, ValueError, TypeError) as error:
        place = re.match(rf"(?:{_BASE}:(\d+):\d+: )?(.*)", str(error), re.DOTALL)
        line, why = place.groups() if place else (0, "")
        at = Position(name, int(line or 0))
        raise fault("bad-rdf", f"this is not RDF/XML: {why}", at) from None
    return triples


def ontology(triples: Triples) -> Ontology:
    return Ontology(
        (_name(child), _name(parent))
        for child, link, parent in triples.stated
        if link == RDFS.subClassOf and isinstance(child, URIRef) and isinstance(parent, URIRef)
    )


def graph(triples: Triples) -> dict[str, Any]:
    """The triples as a record: one object for each subject, attributes by their local names."""
    lists = _lists(triples)
    ids: dict[Any, str] = {}
    for subject, _, _ in triples.stated:
        if subject not in ids and subject not in lists:
            ids[subject] = f"_:b{len(ids) + 1}" if isinstance(subject, BNode) else str(subject)
    vocabularies = triples.declared | set(map(_namespace, ids.values()))

    def value(node: Any) -> Any:
        if node in ids:
            return {ID: ids[node]}
        if isinstance(node, BNode) or node == RDF.nil:
            return None
        if isinstance(node, _Number) and not is_code(node):
            return typed_number(str(node))
        if isinstance(node, Literal) and node.language:
            return {VALUE: str(node), LANGUAGE: node.language}
        # A resource that nothing describes is a symbol, unless it is an address elsewhere.
        is_symbol = isinstance(node, URIRef) and _namespace(node) in vocabularies
        return _name(node) if is_symbol else str(node)

    nodes: dict[Any, dict[str, Any]] = {subject: {ID: name} for subject, name in ids.items()}
    seen = set()
    for subject, link, held in triples.stated:
        # A triple stated twice is one, and so are two that only their vocabularies tell apart.
        content = subject, _name(link), str(held), getattr(held, "language", None)
        if content in seen:
            continue
        seen.add(content)
        if subject in nodes and link == RDF.type:
            nodes[subject].setdefault(TYPE, []).append(_name(held))
        elif subject in nodes:
            values = map(value, _members(held, lists))
            nodes[subject].setdefault(_name(link).lstrip("@"), []).extend(values)
    return {GRAPH: list(nodes.values())}


def _lists(triples: Triples) -> dict[Any, list[Any]]:
    """What each cell of a collection, and each `rdf:Bag` or `rdf:Seq`, holds, in order."""
    placed = []
    for subject, link, held in triples.stated:
        if link in (RDF.first, RDF.rest):
            placed.append((int(link == RDF.rest), subject, held))
        elif member := _MEMBER.fullmatch(link):
            placed.append((int(member[1]), subject, held))
    lists: dict[Any, list[Any]] = {}
    for _, subject, held in sorted(placed, key=lambda each: each[0]):
        lists.setdefault(subject, []).append(held)
    return lists


def _members(node: Any, lists: dict[Any, list[Any]]) -> Iterator[Any]:
    stack, seen = [node], set()
    while stack:
        node = stack.pop()
        if node not in lists:
            yield node
        elif node not in seen:
            seen.add(node)
            stack += reversed(lists[node])


def _name(node: Any) -> str:
    return str(node) if isinstance(node, Literal) else unquote(local_name(str(node)))


def _namespace(uri: str) -> str:
    return str(uri).removesuffix(local_name(str(uri)))
