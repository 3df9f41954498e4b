"""What may be typed at the cursor. The line is seldom whole, so this goes by its tokens."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import BUILT_IN_TYPES
from igendsl.language.checks.wording import parts_of
from igendsl.language.filters import FILTERS
from igendsl.language.formatter import format_node, format_tag
from igendsl.language.settings import Settings
from igendsl.language.syntax import ANY, ANYTHING, key
from igendsl.language.tokens import (
    NAME,
    PREDICATE_WORDS,
    RESERVED,
    STATEMENT_WORDS,
    TEST_WORDS,
    spell,
    tokenize,
)
from igendsl.review.server.samples import sample_records
from igendsl.review.server.symbols import variables_of
from igendsl.review.server.workspace import Draft

_TYPED = re.compile(
    rf"(?P<sigil>[$@]?)(?P<path>(?:(?:\^?@?{NAME}|\*)\.)*)\^?(?P<word>`[^`]*|[\w-]*)$"
)
_LOOK_BACK = 300
_TAKE_PATHS = ("select", "omit", "consult", "split", "where", "say", "name", "short")


class Offer(NamedTuple):
    """`kind` is keyword, setting, value, type, routine, category, tag, filter, variable or path."""

    text: str
    kind: str


def complete(draft: Draft, path: Path, line: int, column: int) -> tuple[int, list[Offer]]:
    """The column from which an offer replaces what is typed, and the offers."""
    lines = draft.files[path].lines
    left = lines[line - 1][: column - 1] if line <= len(lines) else ""
    last = tokenize(left)[-1:]
    typed = _TYPED.search(left, max(len(left) - _LOOK_BACK, 0))
    if not typed or any(
        each.type == "COMMENT" or _is_open_text(each.type, each.text) for each in last
    ):
        return column, []
    before = [each.text for each in tokenize(left[: typed.start()])]
    block = draft.statement_at(path, line) if left[:1].isspace() else None
    variables = _variables(before, block)
    if typed["sigil"] == "$":
        return typed.start() + 1, _offers("tag", map(format_tag, _tags(draft)))
    if typed["sigil"]:
        return typed.start("path") + 1, _offers("variable", variables)
    if typed["path"]:
        parent = typed["path"][:-1].rpartition(".")[2].strip("^`")
        names = _attributes(draft, None if parent in (*variables, ANY, "value", "root") else parent)
        return typed.start("word") + 1, _offers("path", names)
    return typed.start("word") + 1, _words(draft, before, block, variables)


def _is_open_text(kind: str, text: str) -> bool:
    return kind == "STRAY" and text.startswith('"')


def _offers(kind: str, texts: Iterable[str]) -> list[Offer]:
    return [Offer(text, kind) for text in dict.fromkeys(texts)]


def _variables(before: Sequence[str], block: s.Statement | None) -> list[str]:
    if isinstance(block, s.Predicate | s.Schema):
        return variables_of(block)
    pairs = pairwise(before)
    names = [word for sign, word in pairs if sign in ("(", ",", "ending", "name", "pronouns")]
    names += [word[1:].removesuffix("'s") for word in before if word.startswith("@")]
    return [name for name in names if name.isidentifier()]


def _words(
    draft: Draft, before: Sequence[str], block: s.Statement | None, variables: list[str]
) -> list[Offer]:
    declared = draft.declared
    first, last = (before[0], before[-1]) if before else ("", "")
    categories = _offers("category", map(spell, declared.categories))
    routines = _offers("routine", map(spell, (*declared.routines, ANYTHING)))
    in_brackets = before.count("(") > before.count(")")
    if isinstance(block, s.Schema):
        is_argument = in_brackets and last in ("(", ",", ":") and set(before[-2:]) != {"("}
        steps = routines + _offers("keyword", ("paragraph", "sentence"))
        return _offers("variable", variables) * is_argument + steps
    if not before and isinstance(block, s.Predicate | s.Case):
        return _offers("keyword", TEST_WORDS if isinstance(block, s.Case) else PREDICATE_WORDS)
    if not before:
        return _offers("keyword", STATEMENT_WORDS) + categories
    if first == "set":
        return _setting_offers(before, declared.calls)
    is_typed = first in ("predicate", "schema") and last == ":"
    is_tested = last == "is" or tuple(before[-2:]) == ("is", "not")
    if is_typed or is_tested or (first, last) == ("type", ","):
        return _offers("type", (*(spell(t.name) for t in declared.types.values()), *BUILT_IN_TYPES))
    if last == "|" or (first, last) == ("format", "as"):
        return _offers("filter", FILTERS)
    if first == "order":
        return routines + _offers("keyword", ["before"])
    if "if" in before or first in _TAKE_PATHS or isinstance(block, s.Predicate):
        starts = _offers("variable", variables or ["value"] * ("if" in before))
        starts += [] if variables else _offers("path", _attributes(draft, None))
        return starts + _offers("keyword", RESERVED if before[1:] else ())
    return _offers("variable", variables) if in_brackets else categories


def _setting_offers(before: Sequence[str], schemata: Iterable[str]) -> list[Offer]:
    known = {each.name: each for each in fields(Settings)}
    if len(before) == 1:
        return _offers("setting", known)
    if before[1] == "schema":
        return _offers("routine", map(spell, schemata))
    if before[1] not in known:
        return []
    is_flag = isinstance(known[before[1]].default, bool)
    choices = ("true", "false") if is_flag else known[before[1]].metadata.get("choices", ())
    return _offers("value", choices)


def _tags(draft: Draft) -> list[str]:
    declared = draft.declared
    names = [name for name, _ in declared.outputs.values()]
    if declared.has_attribute_tags:
        names += [fact.data_path for record in sample_records(draft) for fact in record.facts]
        names += [".".join(n.name for n in r.path.steps) for r in declared.own(s.SelectionRule)]
        names += [tag.name for each in declared.own(s.Production) for tag in parts_of(each).tags]
    return [name for name in names if ANY not in name]


def _attributes(draft: Draft, parent: str | None) -> list[str]:
    """The attributes that follow `parent` in the samples and the rules; with none, all of them."""
    links: list[tuple[str, str]] = []
    for record in sample_records(draft):
        for fact in record.facts:
            links += [(above, fact.attribute) for above in fact.subject.incoming or [""]]
    for statement in (*draft.declared.own(s.SelectionRule), *draft.declared.own(s.Predicate)):
        variables = (ANY, "value", "root", *variables_of(statement))
        for node in s.walk(statement):
            if isinstance(node, s.Path):
                names = [step.name for step in node.steps[node.steps[0].name in variables :]]
                links += zip(["", *map(key, names)], names, strict=False)
    found = (name for above, name in links if parent is None or above == key(parent))
    return [format_node(s.Path.of(name)) for name in dict.fromkeys(found)]
