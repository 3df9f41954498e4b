"""Errors in the statements that make records out of rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from igendsl.language import syntax as s
from igendsl.language.checks.conditions import condition_errors
from igendsl.language.checks.declarations import Declarations, duplicate, repeats
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.syntax import key


def table_errors(declared: Declarations) -> Iterator[Diagnostic]:
    for again, first in repeats(("", each) for each in declared.own(s.RecordsIn)):
        if again != first:
            yield duplicate("`records in` is given", again, first, "keep one of them")
    kinds = s.Grouping | s.ColumnItems | s.Lookup
    named = [each for each in declared.statements if isinstance(each, kinds)]
    for line, earlier in repeats((key(each.name), each) for each in named):
        yield duplicate(f"`{line.name}` is defined", line, earlier, "rename one")
    for each in named:
        if isinstance(each, s.ColumnItems):
            yield from _column_errors(each)
        else:
            yield from _key_errors(each, declared)
    for source in declared.own(s.RecordsIn):
        yield from _forward_errors(source.path, "records in")
    for lookup in declared.own(s.Lookup):
        if not lookup.file.strip():
            hint = 'give its path from the project\'s folder, such as "clubs.csv"'
            yield Diagnostic("empty-text", "this names no file", lookup.at, hint)


def made_attributes(statements: Iterable[s.Statement]) -> Iterator[str]:
    """The names of the attributes that these statements add to a record."""
    for each in statements:
        if isinstance(each, s.Let):
            yield each.target.steps[-1].name
        elif isinstance(each, s.Grouping):
            yield from (each.name, *(one.name for one in each.keys))
        elif isinstance(each, s.ColumnItems | s.Lookup):
            yield each.name


def _key_errors(line: s.Grouping | s.Lookup, declared: Declarations) -> Iterator[Diagnostic]:
    for again, first in repeats((key(each.name), each) for each in line.keys):
        yield duplicate(f"`{again.name}` is a key", again, first, "rename or remove one")
    for each in line.keys:
        yield from condition_errors(each.value, declared)
        if isinstance(line, s.Grouping) and key(each.name) == key(line.name):
            message = f"`{each.name}` would be both the group's rows and one of its keys"
            hint = f"call the rows something else, as in `group row by {each.name}`"
            yield Diagnostic("duplicate", message, each.at, hint)


def _column_errors(line: s.ColumnItems) -> Iterator[Diagnostic]:
    spelled = ((".".join(f"{key(x.name)}{x.index}" for x in c.steps), c) for c in line.columns)
    for again, first in repeats(spelled):
        yield duplicate("this column is listed", again, first, "remove one")
    for column in line.columns:
        yield from _forward_errors(column, "items")


def _forward_errors(path: s.Path, statement: str) -> Iterator[Diagnostic]:
    for step in path.steps:
        if step.backward or step.name == s.ANY:
            message = f"a path of `{statement}` cannot have a `{'^' if step.backward else '*'}`"
            hint = "name each attribute on the way, as in `season.matches`"
            yield Diagnostic("bad-path", message, step.at, hint)
