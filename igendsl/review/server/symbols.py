"""Where each name is defined and used: for going to it, listing it and renaming it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import BUILT_IN_TYPES, outputs_of
from igendsl.language.diagnostics import Position, fault
from igendsl.language.sharing import used_path
from igendsl.language.syntax import ANY, ANYTHING, START, key
from igendsl.language.tokens import KEYWORDS, PLAIN, pieces, tokenize
from igendsl.language.variables import BINDERS, variable_uses, variables_of
from igendsl.review.server.workspace import OpenDomain

_MARK = re.compile(r"\[\[|\[([^\[\]=]+)")


class NamedThing(NamedTuple):
    """`kind` is routine, type, set, category, tag, fact, word, file or variable.

    A fact is an attribute that a rule makes. A variable's `scope` is its statement.
    """

    kind: str
    name: str
    scope: object = None


class Occurrence(NamedTuple):
    symbol: NamedThing
    at: Position
    defines: bool = False


def occurrence_at(draft: OpenDomain, path: Path, line: int, column: int) -> Occurrence | None:
    """The name under the cursor, or just before it."""
    statement = draft.statement_at(path, line)
    for each in _Finder(draft, draft.files[path].lines).within(statement) if statement else ():
        if each.at.line == line and each.at.column <= column <= each.at.column + each.at.length:
            return each
    return None


def occurrences(draft: OpenDomain, symbol: NamedThing) -> list[Occurrence]:
    """Every occurrence in the domain, and then in the prelude."""
    starts = (Position(each.file, 1, 1) for each in draft.files.values())
    files = [Occurrence(symbol, at, True) for at in starts if symbol == NamedThing("file", at.file)]
    return files + [
        each
        for source in (*draft.files.values(), *draft.analysis.prelude.files)
        for statement in source.statements
        if symbol.kind == "tag" or not isinstance(statement, s.Example)
        for each in _Finder(draft, source.lines).within(statement)
        if each.symbol == symbol
    ]


def renaming(draft: OpenDomain, symbol: NamedThing, name: str | None = None) -> list[Position]:
    """Where to write the new name. Raises IgenError if that would change what the domain means."""
    found = occurrences(draft, symbol)
    own = {each.file for each in draft.files.values()}
    if any(each.diagnostics for each in draft.files.values()):
        raise fault("rename", "mend the syntax errors first: a use may hide in a broken line")
    if symbol.kind in ("fact", "word", "file"):
        raise fault("rename", f"a {symbol.kind} may be named where the rules do not show it")
    if symbol.kind == "tag" and not any(each.defines for each in found):
        raise fault("rename", "this tag is named by the records' attribute, not by a predicate")
    if _is_built_in(symbol) or any(each.at.file not in own for each in found):
        raise fault("rename", f"`{symbol.name}` belongs to the language or its prelude")
    if name is not None:
        if name in KEYWORDS or not re.fullmatch(PLAIN, name):
            raise fault("rename", "use letters, digits, `_` and `-`, and no keyword")
        group = symbol.name[: symbol.name.rfind(".") + 1] if symbol.kind == "tag" else ""
        new = symbol._replace(name=group + key(name) if symbol.kind in ("tag", "type") else name)
        if new != symbol and (_is_built_in(new) or occurrences(draft, new)):
            raise fault("rename", f"the name `{name}` is taken")
    return list(dict.fromkeys(each.at for each in found))


def _is_built_in(symbol: NamedThing) -> bool:
    fixed = {"routine": (ANYTHING,), "category": (START,), "type": tuple(BUILT_IN_TYPES)}
    return symbol.name in fixed.get(symbol.kind, ())


class _Finder:
    """Finds the occurrences in one file. The tree has no place for some names; its lines do."""

    def __init__(self, draft: OpenDomain, lines: Sequence[str]) -> None:
        self.draft, self.lines = draft, lines

    def within(self, statement: s.Statement) -> Iterator[Occurrence]:
        if statement.at is None:
            return
        is_routine = isinstance(statement, s.Predicate | s.Schema)
        scope = getattr(statement, "name", None) if is_routine else statement.at
        yield from self._own_names(statement, statement.at)
        variables = variables_of(statement)
        defined: set[str] = set()
        taken: set[Position] = set()  # A variable is a step of its path too.
        for node in s.walk(statement):
            yield from (each for each in self._uses(node, statement) if each.at not in taken)
            for use in variable_uses(node, variables):
                if use.at:
                    is_first = use.text not in defined and not isinstance(statement, BINDERS)
                    yield Occurrence(NamedThing("variable", use.text, scope), use.at, is_first)
                    defined.add(use.text)
                    taken.add(use.at)

    def _own_names(self, statement: s.Statement, at: Position) -> Iterator[Occurrence]:
        match statement:
            case s.Predicate(name) | s.Schema(name):
                yield Occurrence(NamedThing("routine", name), self._token(at, 1), True)
                for tag, output in outputs_of(statement.body):
                    if output.at:
                        yield Occurrence(
                            NamedThing("tag", key(tag)), self._token(output.at, 0), True
                        )
            case s.TypeDeclaration(name):
                yield Occurrence(NamedThing("type", key(name)), self._token(at, 1), True)
            case s.ValueSet(name):
                yield Occurrence(NamedThing("set", name), self._token(at, 1), True)
            case s.LexiconEntry(word):
                yield Occurrence(NamedThing("word", word), self._token(at, 1), True)
            case s.Use(file):
                yield Occurrence(
                    NamedThing("file", used_path(file, at.file) or ""), self._token(at, 1)
                )
            case s.Grouping(name) | s.ColumnItems(name) | s.Lookup(name):
                yield Occurrence(NamedThing("fact", key(name)), self._token(at, 1), True)
            case s.Setting("schema", (name,)):
                yield Occurrence(NamedThing("routine", name), self._token(at, 3))
            case s.Naming(name) | s.Pronouns(name) | s.Features(name):
                index = 2 if getattr(statement, "short", False) else 1
                yield Occurrence(NamedThing("variable", name, at), self._token(at, index), True)
            case s.Alias(tag, _, _, never):
                yield self._tag(tag, self._token(at, 1 + never))
            case s.Example():
                for string in islice(self._strings(at), len(statement.lines) or 1):
                    yield from self._marks(string)

    def _uses(self, node: s.Node, statement: s.Statement) -> Iterator[Occurrence]:
        match node:
            case s.Slot(name) if name != ANY and node.at:
                yield self._tag(name, node.at)
            case s.Category(name) if node.at:
                is_head = isinstance(statement, s.Production) and node is statement.head
                yield Occurrence(NamedThing("category", name), node.at, is_head)
            case s.Call(name, arguments) if node.at:
                yield Occurrence(NamedThing("routine", name), node.at)
                yield from _named("variable", [each.parameter for each in arguments], name)
            case s.Parameter(_, kind) | s.IsA(_, kind):
                yield from _named("type", [kind])
            case s.TypeDeclaration(_, parents):
                yield from _named("type", parents)
            case s.Member(_, _, named) | s.Like(_, _, named):
                yield from _named("set", [named])
            case s.NamedOutput(_, schema):
                yield from _named("routine", [schema])
            case s.WordForm(word) if node.at:
                yield Occurrence(NamedThing("word", word), node.at)
            case s.Key(name) if node.at and isinstance(statement, s.Grouping):
                yield Occurrence(NamedThing("fact", key(name)), node.at, True)
            case s.Step(name) if node.at and key(name) in self.draft.made_facts:
                is_target = isinstance(statement, s.Let) and node is statement.target.steps[-1]
                yield Occurrence(NamedThing("fact", key(name)), node.at, is_target)
            case s.Without(categories):
                yield from _named("category", categories)
            case s.Precedence(first, later):
                yield from _named("routine", [first, *later])
            case s.Ordering(sequence):
                yield from _named("routine", sequence)

    def _text(self, at: Position) -> str:
        return self.lines[at.line - 1][at.column - 1 : at.column - 1 + at.length]

    def _token(self, at: Position, index: int) -> Position:
        token = tokenize(self._text(at))[index]
        return at._replace(column=at.column + token.column - 1, length=len(token.text))

    def _tag(self, name: str, at: Position) -> Occurrence:
        """Of `$time.start`, only `start` is the output's own name."""
        last = pieces(tokenize(self._text(at))[0])[-1].at or at
        place = at._replace(column=at.column + last.column - 1, length=last.length)
        attribute = key(name.rpartition(".")[2])
        if attribute in self.draft.made_facts and key(name) not in self.draft.declared.outputs:
            return Occurrence(NamedThing("fact", attribute), place)
        return Occurrence(NamedThing("tag", key(name)), place)

    def _strings(self, at: Position) -> Iterator[Position]:
        """The strings from a statement's line on."""
        for line in range(at.line, len(self.lines) + 1):
            tokens = tokenize(self.lines[line - 1], at.file, line)
            yield from (each.at for each in tokens if each.type == "STRING")

    def _marks(self, at: Position) -> Iterator[Occurrence]:
        for mark in _MARK.finditer(self._text(at)):
            if mark[1] and mark[1] != "@":
                length = len(mark[1].rpartition(".")[2])
                place = at._replace(column=at.column + mark.end() - length, length=length)
                yield Occurrence(NamedThing("tag", key(mark[1])), place)


def _named(kind: str, uses: Sequence[s.Node | None], scope: object = None) -> Iterator[Occurrence]:
    for use in uses:
        if isinstance(use, s.Name) and use.at:
            name = key(use.text) if kind == "type" else use.text
            yield Occurrence(NamedThing(kind, name, scope), use.at)
