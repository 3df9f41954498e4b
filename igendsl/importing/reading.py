"""Reading an OpenSchema `.schema` file, whose structure is its indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault

MAX_DEPTH = 40

_CODE = re.compile(r'(?:[^";]|"[^"]*"?)*')
_VARIABLE = re.compile(r"((?:(?:req|def)\s+)*)([^\W\d][\w-]*)\s*(?::\s*(\S+))?")
_PROPERTY = re.compile(r'(\S+?)\s*(==|!=|(?<=\s)!?UNDER(?=\s))\s*("[^"]*"|\S+)')
_CALL = re.compile(r"([^\W\d][\w-]*)\s*(?:\((.*)\))?")
_SECTIONS = ("variables", "properties", "output")


@dataclass(frozen=True, slots=True)
class Block:
    """A line, and the lines that are indented under it."""

    text: str
    at: Position
    children: list[Block] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class SourceVariable:
    name: str
    type: str | None
    required: bool
    default_focus: bool


@dataclass(frozen=True, slots=True)
class SourceProperty:
    left: str
    operator: str
    right: str
    at: Position


@dataclass(frozen=True, slots=True)
class Field:
    """A line of `output`. Those at the top are what a template can name."""

    name: str
    value: str
    at: Position
    is_top: bool


@dataclass(frozen=True, slots=True)
class SourcePredicate:
    name: str
    variables: dict[str, SourceVariable]
    properties: tuple[SourceProperty, ...]
    fields: tuple[Field, ...]
    at: Position


@dataclass(frozen=True, slots=True)
class SourceSchema:
    name: str
    variables: dict[str, SourceVariable]
    body: list[Block]
    at: Position


def read(text: str, file: str) -> tuple[list[SourcePredicate], list[SourceSchema]]:
    """The predicates and the schemata of a file; raises IgenError on a line that is neither."""
    predicates: dict[str, SourcePredicate] = {}
    schemata: dict[str, SourceSchema] = {}
    for block in _outline(text, file):
        keyword, *rest = block.text.split(None, 1)
        if keyword not in ("predicate", "schema") or not rest:
            raise malformed(block, "`predicate NAME` or `schema NAME(...)`")
        name, arguments = call(Block(rest[0], block.at))
        if name in (predicates if keyword == "predicate" else schemata):
            message = f"{keyword} `{name}` is defined twice"
            raise fault("bad-openschema", message, block.at, "rename or remove one")
        if keyword == "predicate":
            predicates[name] = _predicate(name, block)
        else:
            variables = _variables([Block(each, block.at) for each in arguments])
            schemata[name] = SourceSchema(name, variables, block.children, block.at)
    if not schemata:
        hint = "an OpenSchema file ends with `schema NAME(self: TYPE)` and its steps"
        raise fault("bad-openschema", "the file has no schema", Position(file), hint)
    return list(predicates.values()), list(schemata.values())


def call(block: Block) -> tuple[str, list[str]]:
    """The name and the arguments of `name(a, b)`."""
    found = _CALL.fullmatch(block.text)
    if found is None:
        raise malformed(block, "a name, with any arguments in brackets")
    return found[1], [each.strip() for each in (found[2] or "").split(",") if each.strip()]


def malformed(block: Block, wanted: str, hint: str = "") -> IgenError:
    message = f"cannot read `{block.text[:60]}`"
    return fault("bad-openschema", message, block.at, hint or f"expected {wanted}")


def _outline(text: str, file: str) -> list[Block]:
    top = Block("", Position(file))
    open_blocks = [(-1, top)]
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        code = _CODE.match(line)
        if code is None or not (words := code[0].strip()):
            continue
        margin = line[: len(line) - len(line.lstrip())]
        indent = len(margin.expandtabs())
        while open_blocks[-1][0] >= indent:
            open_blocks.pop()
        block = Block(words, Position(file, number, len(margin) + 1, len(words)))
        if len(open_blocks) > MAX_DEPTH:
            raise fault("too-deep", f"lines are nested deeper than {MAX_DEPTH} levels", block.at)
        open_blocks[-1][1].children.append(block)
        open_blocks.append((indent, block))
    return top.children


def _predicate(name: str, block: Block) -> SourcePredicate:
    sections: dict[str, list[Block]] = {section: [] for section in _SECTIONS}
    for child in block.children:
        if child.text not in sections:
            wanted = "`variables`, `properties` or `output`"
            raise malformed(child, wanted, did_you_mean(child.text, _SECTIONS))
        sections[child.text] += child.children
    variables = _variables(list(_flattened(sections["variables"])))
    properties = tuple(map(_property, _flattened(sections["properties"])))
    top = {each.at for each in sections["output"]}
    fields = tuple(
        Field(words[0], words[1], each.at, each.at in top)
        for each in _flattened(sections["output"])
        if len(words := each.text.split(None, 1)) == 2
    )
    return SourcePredicate(name, variables, properties, fields, block.at)


def _flattened(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from _flattened(block.children)


def _variables(blocks: list[Block]) -> dict[str, SourceVariable]:
    variables = {}
    for block in blocks:
        found = _VARIABLE.fullmatch(block.text)
        if found is None:
            raise malformed(block, "a variable such as `req def person : c-person`")
        marks, name = found[1].split(), found[2]
        # `Class` is the top of an RDFS ontology, so it rules nothing out.
        kind = None if found[3] == "Class" else found[3]
        variables[name] = SourceVariable(name, kind, "req" in marks, "def" in marks)
    return variables


def _property(block: Block) -> SourceProperty:
    found = _PROPERTY.fullmatch(block.text)
    if found is None:
        raise malformed(block, "two sides with `==`, `!=`, `UNDER` or `!UNDER` between them")
    return SourceProperty(found[1], found[2], found[3], block.at)
