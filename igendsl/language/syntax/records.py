"""The statements about files, settings, records, tables, selection and tests."""

from __future__ import annotations

from dataclasses import field
from typing import Literal

from igendsl.language.syntax.formulas import Condition, Constant, Formula, Operand, Path, SortKey
from igendsl.language.syntax.nodes import Line, Name, Node, syntax_node

# Layout and settings


@syntax_node
class Comment(Line):
    """A line that holds only a comment. `text` is what follows the `#` and one space."""

    text: str


@syntax_node
class Blank(Line):
    pass


@syntax_node
class Setting(Line):
    """`set ranker = consensus`, `set ngrams = 1, 2, 3`."""

    name: str
    values: tuple[str, ...]


@syntax_node
class Use(Line):
    """`use "shared/weather.igen"`: a file by its path from the project's root."""

    file: str


# Records


@syntax_node
class TypeDeclaration(Line):
    """`type person`, `type actor is person, artist`, `type town if population`."""

    name: str
    parents: tuple[Name, ...] = ()
    condition: Condition | None = None


@syntax_node
class ValueSet(Line):
    """`values coastal = {"Ayr", "Hull"}`."""

    name: str
    values: tuple[Constant, ...]


@syntax_node
class Let(Line):
    """`let change = now - before`, or on nested items `let goal.late = minute > 85`."""

    target: Path
    formula: Formula


@syntax_node
class Split(Line):
    """`split children by ";", " and "`: each value of the attribute is a list."""

    attribute: str
    separators: tuple[str, ...]


@syntax_node
class Alias(Line):
    """`alias $state = "MI": "Michigan"`, or `never alias ...`: how texts word a value."""

    tag: str
    value: str
    phrases: tuple[str, ...]
    never: bool = False


# Tables


@syntax_node
class RecordsIn(Line):
    """`records in matches`: the records are the items of a list inside the file."""

    path: Path


@syntax_node
class Key(Node):
    """`year = year(date)`. A bare `team` is `team = team`; a bare `a.b` is `b = a.b`."""

    name: str
    value: Operand


@syntax_node
class Grouping(Line):
    """`group day by year = year(date)`: one record a group, whose rows are the items `day`."""

    name: str
    keys: tuple[Key, ...]


@syntax_node
class ColumnItems(Line):
    """`items sector from mining, retail`: each column is an item with a `name` and a `value`."""

    name: str
    columns: tuple[Path, ...]


@syntax_node
class Lookup(Line):
    """`lookup club in "clubs.csv" by code = team1`: each key names a column of that file."""

    name: str
    file: str
    keys: tuple[Key, ...]


# Selection


@syntax_node
class SelectionRule(Line):
    """`select award by year first 3 if ...`, `omit eye_color`, `consult gender`.

    `select a, b` is two rules, of which the second is `joined` to the line of the first.
    """

    action: Literal["select", "omit", "consult"]
    path: Path
    condition: Condition | None = None
    limit: int | None = None
    by: tuple[SortKey, ...] = ()
    joined: bool = field(default=False, compare=False, repr=False, kw_only=True)


@syntax_node
class Otherwise(Line):
    action: Literal["select", "omit"]


@syntax_node
class Seen(Line):
    """`seen eye_color`: `learn` saw it and left it out. The line selects and omits nothing."""

    path: Path


# Tests


@syntax_node
class CaseRecord(Line):
    """`record {...}`. `json` is the object on one line, with its numbers as they were spelled."""

    json: str


@syntax_node
class Expectation(Line):
    """`text "..."` is the whole text; `says "..."` and `never "..."` are phrases."""

    kind: Literal["text", "says", "never"]
    text: str


@syntax_node
class Case(Line):
    """`test "a widow" { ... }`."""

    name: str
    body: tuple[CaseRecord | Expectation | Comment | Blank, ...]
