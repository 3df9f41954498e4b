"""What may be typed at the cursor. The line is seldom whole, so this goes by its tokens."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import PRESENCE
from igendsl.language.checks.wording import parts_of
from igendsl.language.filters import FILTERS
from igendsl.language.formatter import format_node, format_tag
from igendsl.language.functions import ROOT, SIGNATURES, THIS, VALUE
from igendsl.language.settings import Settings
from igendsl.language.sharing import EXTENSION, used_path
from igendsl.language.syntax import ANY, ANYTHING, key
from igendsl.language.syntax_errors.failure import ParseFailure
from igendsl.language.tokens import (
    FLAGS,
    NAME,
    PREDICATE_WORDS,
    RESERVED,
    STATEMENT_WORDS,
    TEST_WORDS,
    Token,
    spell,
    tokenize,
    touches,
)
from igendsl.language.variables import variables_of
from igendsl.packs.folders import BUILT_IN, MANIFEST
from igendsl.packs.lexicon import PARTS_OF_SPEECH
from igendsl.review.server.samples import sample_records
from igendsl.review.server.workspace import OpenDomain

_TYPED = re.compile(
    rf"(?P<sigil>[$@]?)(?P<path>(?:(?:\^?@?{NAME}|\*)\.)*)\^?(?P<word>`[^`]*|[\w-]*)$"
)
_LOOK_BACK = 300
_LINES_BACK = 60
_TAKE_PATHS = (
    "select", "omit", "consult", "seen", "split", "say", "name", "short", "let", "records", "items",
)  # fmt: skip
_CLAUSES = {
    "select": ("by", "descending", "first", "if"),
    "omit": ("by", "descending", "first", "if"),
    "consult": ("by", "descending", "first", "if"),
    "type": ("is", "if"),
    "records": ("in",),
    "group": ("by",),
    "items": ("from",),
    "lookup": ("in", "by"),
    "output": ("within", "characters", "words"),
}
_BLOCKS = {s.Schema: "in_schema", s.Predicate: "in_predicate", s.Case: "in_test"}
_USE = re.compile(r'\s*use\s*"([^"]*)$')


class Completion(NamedTuple):
    """`kind` says what the text names, such as a keyword, a category or a function."""

    text: str
    kind: str
    detail: str = ""


def complete(draft: OpenDomain, path: Path, line: int, column: int) -> tuple[int, list[Completion]]:
    """The column from which an offer replaces what is typed, and the offers."""
    lines = draft.files[path].lines
    left = lines[line - 1][: column - 1] if line <= len(lines) else ""
    if begun := _USE.match(left):
        return begun.start(1) + 1, _offers("file", _usable_files(draft))
    last = tokenize(left)[-1:]
    typed = _TYPED.search(left, max(len(left) - _LOOK_BACK, 0))
    if not typed or any(
        each.type == "COMMENT" or _is_open_text(each.type, each.text) for each in last
    ):
        return column, []
    above, is_indented = _lines_above(lines, line, left)
    tokens = [*above, *tokenize(left[: typed.start()], line=line)]
    before = [each.text for each in tokens]
    block = _block(draft, path, line) if is_indented else None
    variables = _variables(before, block)
    if typed["sigil"] == "$":
        return typed.start() + 1, _offers("tag", map(format_tag, _tags(draft)))
    if typed["sigil"]:
        return typed.start("path") + 1, _offers("variable", variables)
    if typed["path"]:
        parent = typed["path"][:-1].rpartition(".")[2].strip("^`")
        names = _attributes(
            draft, None if parent in (*variables, ANY, VALUE, ROOT, THIS) else parent
        )
        return typed.start("word") + 1, _offers("path", names)
    return typed.start("word") + 1, _words(draft, tokens, block, variables)


def _lines_above(lines: Sequence[str], line: int, left: str) -> tuple[list[Token], bool]:
    """The tokens above that leave a bracket open, and whether the statement is indented."""
    tokens: list[Token] = []
    opened: list[Token] = []
    depth, first = 0, left
    for number in range(min(line - 1, len(lines)), max(line - _LINES_BACK, 0), -1):
        if not first[:1].isspace() and not first.startswith((")", "]")):
            break
        own = [each for each in tokenize(lines[number - 1], line=number) if each.type != "COMMENT"]
        tokens[:0] = own
        for token in reversed(own):
            depth += (token.type in (")", "]")) - (token.type in ("(", "["))
            if depth < 0:
                depth, opened, first = 0, tokens[:], lines[number - 1]
        if own and own[0].column == 1 and own[0].type not in (")", "]"):
            break
    return opened, first[:1].isspace()


def _block(draft: OpenDomain, path: Path, line: int) -> s.Statement | None:
    statement = draft.statement_at(path, line)
    return statement if type(statement) in _BLOCKS else None


def _usable_files(draft: OpenDomain) -> list[str]:
    if draft.project is None:
        return []
    root = draft.project.root
    found = (path for pattern in ("*", "*/*", "*/*/*") for path in root.glob(pattern + EXTENSION))
    paths = (draft.project.relative(path) for path in found if path not in draft.files)
    return sorted(path for path in paths if used_path(path, "") and "/." not in f"/{path}")


def _is_open_text(kind: str, text: str) -> bool:
    return kind == "STRAY" and text.startswith('"')


def _offers(kind: str, texts: Iterable[str]) -> list[Completion]:
    return [Completion(text, kind) for text in dict.fromkeys(texts)]


def _variables(before: list[str], block: s.Statement | None) -> list[str]:
    if isinstance(block, s.Predicate | s.Schema):
        return [*variables_of(block), *(word for sign, word in pairwise(before) if sign == "for")]
    if "->" not in before and before[:1] not in (["name"], ["short"], ["pronouns"], ["features"]):
        return []
    pairs = pairwise(before)
    names = [
        word for sign, word in pairs if sign in ("(", ",", "ending", "name", "pronouns", "features")
    ]
    names += [word[1:].removesuffix("'s") for word in before if word.startswith("@")]
    return [name for name in names if name.isidentifier()]


def _words(
    draft: OpenDomain, tokens: Sequence[Token], block: s.Statement | None, variables: list[str]
) -> list[Completion]:
    declared, before = draft.declared, [each.text for each in tokens]
    first, last = (before[0], before[-1]) if before else ("", "")
    categories = _offers("category", map(spell, declared.categories))
    routines = _offers("routine", map(spell, (*declared.routines, ANYTHING)))
    if not before and isinstance(block, s.Predicate | s.Case):
        return _offers("keyword", TEST_WORDS if isinstance(block, s.Case) else PREDICATE_WORDS)
    if not before:
        steps = routines + _offers("keyword", ("paragraph", "sentence", "say", "for"))
        return steps if block else _offers("keyword", STATEMENT_WORDS) + categories
    place = ParseFailure(tokens, len(tokens), _BLOCKS[type(block)] if block else "statement")
    is_typed = first in ("predicate", "schema") and last == ":"
    is_tested = last == "is" or before[-2:] == ["is", "not"]
    if is_typed or is_tested or ((first, last) == ("type", ",") and not place.in_condition):
        kinds = (*(spell(t.name) for t in declared.types.values()), *declared.kinds)
        return _offers("type", kinds) + _offers("keyword", PRESENCE * place.in_condition)
    if place.in_condition and last in ("in", "like"):
        return _offers("set", map(spell, declared.sets))
    if place.in_condition or (first in ("group", "lookup") and "by" in before):
        return _formula_offers(draft, variables, first, place.depth)
    if isinstance(block, s.Schema):
        return _step_offers(tokens, routines, categories, variables)
    if first == "set":
        return _setting_offers(before, declared.calls)
    if (first, last) == ("output", "="):
        return _offers("routine", map(spell, declared.calls))
    if last == "|" or (first, last) == ("format", "as"):
        return _offers("filter", FILTERS) + categories * (place.depth > 0)
    if first == "order":
        return routines + _offers("keyword", ["before"])
    in_braces = before.count("{") > before.count("}")
    if ":" in before and (first in ("features", "word") or in_braces):
        features = _offers("value", declared.pack.dimensions.dimension)
        others = _offers("value", PARTS_OF_SPEECH if first == "word" else ())
        return others + _offers("variable", variables * in_braces) + features
    clauses = _offers(
        "keyword", _CLAUSES.get(first, ()) if before[1:] or first == "records" else ()
    )
    if first in _TAKE_PATHS or isinstance(block, s.Predicate):
        starts = _offers("variable", variables) or _offers("path", _attributes(draft, None))
        return starts + clauses
    if place.in_items:
        return categories + _offers("keyword", ("if", "else") if place.depth else ("if",))
    return clauses or (_offers("variable", variables) if place.depth else categories)


def _formula_offers(
    draft: OpenDomain, variables: list[str], first: str, depth: int
) -> list[Completion]:
    own = [VALUE, ROOT, THIS] if first == "let" else [VALUE, ROOT]
    offers = _offers("variable", variables or own)
    offers += _offers("path", _attributes(draft, None)) if depth or not variables else []
    offers += (Completion(name, "function", each.usage) for name, each in SIGNATURES.items())
    inside = ("where", "by", "descending") if depth else _CLAUSES.get(first, ())
    return offers + _offers("keyword", (*RESERVED, *FLAGS, "else", *inside))


def _step_offers(
    tokens: Sequence[Token],
    routines: list[Completion],
    categories: list[Completion],
    variables: list[str],
) -> list[Completion]:
    last = tokens[-1]
    if last.text == "say":
        return categories
    is_call = len(tokens) > 1 and tokens[-2].type == "NAME" and touches(tokens[-2], last)
    if last.text in (",", ":", "in") or (last.text == "(" and is_call):
        return _offers("variable", variables)
    words = ("paragraph", "sentence", "say", "for", "again", "if")
    if len(tokens) > 1 and tokens[-2].text == "in":
        return _offers("keyword", ("where", "by", "first"))
    return routines + _offers("keyword", words)


def _setting_offers(before: Sequence[str], schemata: Iterable[str]) -> list[Completion]:
    known = {each.name: each for each in fields(Settings)}
    if len(before) == 1:
        return _offers("setting", known)
    if before[1] == "schema":
        return _offers("routine", map(spell, schemata))
    if before[1] == "language":
        return _offers("value", sorted(each.parent.name for each in BUILT_IN.glob(f"*/{MANIFEST}")))
    if before[1] not in known:
        return []
    is_flag = isinstance(known[before[1]].default, bool)
    choices = ("true", "false") if is_flag else known[before[1]].metadata.get("choices", ())
    return _offers("value", choices)


def _tags(draft: OpenDomain) -> list[str]:
    declared = draft.declared
    names = [name for name, _ in declared.outputs.values()]
    if declared.has_attribute_tags:
        names += [fact.data_path for record in sample_records(draft) for fact in record.facts]
        names += [".".join(n.name for n in r.path.steps) for r in declared.own(s.SelectionRule)]
        names += draft.made_facts.values()
        names += [tag.name for each in declared.own(s.Production) for tag in parts_of(each).tags]
    return [name for name in names if ANY not in name]


def _attributes(draft: OpenDomain, parent: str | None) -> list[str]:
    """The attributes that follow `parent` in the samples and the rules; with none, all of them."""
    links: list[tuple[str, str]] = []
    for record in sample_records(draft):
        for fact in record.facts:
            links += [(above, fact.attribute) for above in fact.subject.incoming or [""]]
    links += (("", name) for name in draft.made_facts.values())
    for each in draft.declared.own(s.ColumnItems):
        links += ((key(each.name), name) for name in ("name", "value"))
    kinds = s.SelectionRule | s.Predicate | s.Let | s.Schema | s.Grouping | s.ColumnItems
    for statement in (each for each in draft.declared.statements if isinstance(each, kinds)):
        variables = (ANY, VALUE, ROOT, THIS, *variables_of(statement))
        for node in s.walk(statement):
            if isinstance(node, s.Path):
                names = [step.name for step in node.steps[node.steps[0].name in variables :]]
                links += zip(["", *map(key, names)], names, strict=False)
    found = (name for above, name in links if parent is None or above == key(parent))
    return [format_node(s.Path.of(name)) for name in dict.fromkeys(found)]
