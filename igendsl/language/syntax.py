"""The syntax tree.

Nodes compare by meaning: positions and comments take no part in equality, and a tree built without
them prints through the formatter like any other. `docs/language.md` defines what each node means.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, TypeVar, cast

from igendsl.language.diagnostics import Position

ANY = "*"
ANYTHING = "anything"
START = "S"
N = TypeVar("N", bound="Node")
_SEPARATORS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=16384)
def key(name: str) -> str:
    """The form in which attribute and tag names are compared: `Birth date` is `birthDate`."""
    return _SEPARATORS.sub("", name).casefold() or name


@dataclass(frozen=True, slots=True)
class Node:
    at: Position | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Line(Node):
    """Something that stands on a line of its own. `comment` is what follows its `#`, if any."""

    comment: str = field(default="", compare=False, repr=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Name(Node):
    """A use of a variable, type or predicate, kept as a node for its position."""

    text: str


# Operands and conditions


@dataclass(frozen=True, slots=True)
class Step(Node):
    """One link of a path: `title`, `^title` backwards, `ft[1]` the first or `ft[-1]` the last."""

    name: str
    backward: bool = False
    index: int | None = None


@dataclass(frozen=True, slots=True)
class Path(Node):
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, *names: str) -> Path:
        """The path that follows each name forwards."""
        return cls(tuple(map(Step, names)))


@dataclass(frozen=True, slots=True)
class Constant(Node):
    """`"Oscar"`, `2.5`, `1990-01-31` or `true`; the kind decides how values compare with it."""

    text: str
    kind: Literal["text", "number", "date", "flag"] = "text"


@dataclass(frozen=True, slots=True)
class Filter(Node):
    """A format applied to a value: `date("long")`."""

    name: str
    arguments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Slot(Node):
    """A tag: `$born`, `$born(p)` or `$employer(p, firm) | the`. A nested name is dotted."""

    name: str
    arguments: tuple[Name, ...] = ()
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Count(Node):
    """`count(award)`: how many values a path or a tag holds."""

    of: Path | Slot


@dataclass(frozen=True, slots=True)
class Arithmetic(Node):
    left: Operand
    operator: Literal["+", "-", "*", "/"]
    right: Operand


@dataclass(frozen=True, slots=True)
class Negative(Node):
    """`-change`. A negative number is a `Constant`."""

    operand: Operand


@dataclass(frozen=True, slots=True)
class SortKey(Node):
    """`minute` or `points descending`, after `by`."""

    value: Operand
    descending: bool = False


@dataclass(frozen=True, slots=True)
class Function(Node):
    """`sum(item.price where kind = "book")`, `greatest(player by points)`.

    A `count` of one path or tag, with no `where` or `by`, is a `Count`.
    """

    name: str
    arguments: tuple[Formula, ...] = ()
    where: Condition | None = None
    by: tuple[SortKey, ...] = ()


@dataclass(frozen=True, slots=True)
class Follow(Node):
    """`greatest(player by points).name`: a path from what a function gives."""

    start: Function
    path: Path


@dataclass(frozen=True, slots=True)
class Conditional(Node):
    """`a if c else b`. With no `else` it has no value where the condition fails."""

    value: Formula
    condition: Condition
    otherwise: Formula | None = None


Operand = Path | Slot | Count | Constant | Arithmetic | Negative | Function | Follow | Conditional


@dataclass(frozen=True, slots=True)
class Compare(Node):
    left: Operand
    operator: Literal["=", "!=", "<", "<=", ">", ">="]
    right: Operand


@dataclass(frozen=True, slots=True)
class Member(Node):
    """`value in {"a", "b"}`, or `value in coastal`: a program has the named set's values here."""

    operand: Operand
    values: tuple[Constant, ...]
    named: Name | None = None


@dataclass(frozen=True, slots=True)
class Like(Node):
    """`value like "United *"` or `value like {"* of *", "*s"}`; `*` stands for any characters.

    After `value like coastal`, a program has the named set's values as the patterns.
    """

    operand: Operand
    patterns: tuple[str, ...]
    named: Name | None = None


@dataclass(frozen=True, slots=True)
class IsA(Node):
    """`p is actor`, a kind of value as in `value is date`, `x is present` or `x is missing`."""

    operand: Operand
    type: Name


@dataclass(frozen=True, slots=True)
class Exists(Node):
    """An operand on its own, where a condition is needed."""

    operand: Operand


@dataclass(frozen=True, slots=True)
class Some(Node):
    """`some award (title = "Oscar" and year > 1990)`: one node at the path meets the condition."""

    path: Path
    condition: Condition


@dataclass(frozen=True, slots=True)
class Not(Node):
    condition: Condition


@dataclass(frozen=True, slots=True)
class And(Node):
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Or(Node):
    conditions: tuple[Condition, ...]


Condition = Compare | Member | Like | IsA | Exists | Some | Not | And | Or
Formula = Operand | Condition
"""What has a value. A condition's is true or false; a bare path here is a `Path`, not `Exists`."""


# Layout and settings


@dataclass(frozen=True, slots=True)
class Comment(Line):
    """A line that holds only a comment. `text` is what follows the `#` and one space."""

    text: str


@dataclass(frozen=True, slots=True)
class Blank(Line):
    pass


@dataclass(frozen=True, slots=True)
class Setting(Line):
    """`set ranker = consensus`, `set ngrams = 1, 2, 3`."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Use(Line):
    """`use "shared/weather.igen"`: a file by its path from the project's root."""

    file: str


# Records


@dataclass(frozen=True, slots=True)
class TypeDeclaration(Line):
    """`type person`, `type actor is person, artist`, `type town if population`."""

    name: str
    parents: tuple[Name, ...] = ()
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class ValueSet(Line):
    """`values coastal = {"Ayr", "Hull"}`."""

    name: str
    values: tuple[Constant, ...]


@dataclass(frozen=True, slots=True)
class Let(Line):
    """`let change = now - before`, or on nested items `let goal.late = minute > 85`."""

    target: Path
    formula: Formula


@dataclass(frozen=True, slots=True)
class Split(Line):
    """`split children by ";", " and "`: each value of the attribute is a list."""

    attribute: str
    separators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Alias(Line):
    """`alias $state = "MI": "Michigan"`, or `never alias ...`: how texts word a value."""

    tag: str
    value: str
    phrases: tuple[str, ...]
    never: bool = False


# Tables


@dataclass(frozen=True, slots=True)
class RecordsIn(Line):
    """`records in matches`: the records are the items of a list inside the file."""

    path: Path


@dataclass(frozen=True, slots=True)
class Key(Node):
    """`year = year(date)`. A bare `team` is `team = team`; a bare `a.b` is `b = a.b`."""

    name: str
    value: Operand


@dataclass(frozen=True, slots=True)
class Grouping(Line):
    """`group day by year = year(date)`: one record a group, whose rows are the items `day`."""

    name: str
    keys: tuple[Key, ...]


@dataclass(frozen=True, slots=True)
class ColumnItems(Line):
    """`items sector from mining, retail`: each column is an item with a `name` and a `value`."""

    name: str
    columns: tuple[Path, ...]


@dataclass(frozen=True, slots=True)
class Lookup(Line):
    """`lookup club in "clubs.csv" by code = team1`: each key names a column of that file."""

    name: str
    file: str
    keys: tuple[Key, ...]


# Selection


@dataclass(frozen=True, slots=True)
class SelectionRule(Line):
    """`select award by year first 3 if ...`, `omit eye_color`, `consult gender`."""

    action: Literal["select", "omit", "consult"]
    path: Path
    condition: Condition | None = None
    limit: int | None = None
    by: tuple[SortKey, ...] = ()


@dataclass(frozen=True, slots=True)
class Otherwise(Line):
    action: Literal["select", "omit"]


@dataclass(frozen=True, slots=True)
class Seen(Line):
    """`seen eye_color`: `learn` saw it and left it out. The line selects and omits nothing."""

    path: Path


# Planning


@dataclass(frozen=True, slots=True)
class Parameter(Node):
    """`event`, `event: education`, `required self: person` or `optional prize: award`."""

    name: str
    type: Name | None = None
    mode: Literal["free", "required", "optional"] = "free"


@dataclass(frozen=True, slots=True)
class Where(Line):
    condition: Condition


@dataclass(frozen=True, slots=True)
class Focus(Line):
    """`focus person`: the variables that the message may be about, the default first."""

    variables: tuple[Name, ...]


@dataclass(frozen=True, slots=True)
class Output(Line):
    """`school = event.agent.name`, optional with a closing `?`."""

    name: str
    path: Path
    optional: bool = False


@dataclass(frozen=True, slots=True)
class OutputGroup(Line):
    """`time { start = event.start }`, whose tag is `$time.start`."""

    name: str
    body: tuple[Output | OutputGroup | Comment | Blank, ...]


@dataclass(frozen=True, slots=True)
class Say(Line):
    """`say p.born, p.city`: whichever of these facts exist, each under its attribute's own tag."""

    paths: tuple[Path, ...]


@dataclass(frozen=True, slots=True)
class Predicate(Line):
    name: str
    parameters: tuple[Parameter, ...]
    body: tuple[Where | Focus | Output | OutputGroup | Say | Comment | Blank, ...]


@dataclass(frozen=True, slots=True)
class Argument(Node):
    """A schema's variable, passed by position or as `parameter: variable`."""

    variable: Name
    parameter: Name | None = None


@dataclass(frozen=True, slots=True)
class Call(Node):
    """A use of a predicate, of another schema, or of the built-in `anything`.

    With `again` after it, it may use facts that are already planned.
    """

    name: str
    arguments: tuple[Argument, ...] = ()
    again: bool = False


@dataclass(frozen=True, slots=True)
class SayCategory(Node):
    """`say HEADLINE(self)` in a schema: one phrase of this category."""

    category: Category


@dataclass(frozen=True, slots=True)
class Guarded(Node):
    """`steps if condition`: a line of a schema, or a branch of a choice."""

    body: Expression
    condition: Condition


@dataclass(frozen=True, slots=True)
class Loop(Node):
    """`for g in self.goal where not penalty by minute first 3 (steps)`."""

    variable: Name
    path: Path
    body: Expression
    where: Condition | None = None
    by: tuple[SortKey, ...] = ()
    limit: int | None = None


@dataclass(frozen=True, slots=True)
class Boundary(Node):
    kind: Literal["paragraph", "sentence"]


@dataclass(frozen=True, slots=True)
class Series(Node):
    parts: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Choice(Node):
    branches: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Repeat(Node):
    body: Expression
    operator: Literal["?", "*", "+"]


Expression = Call | Boundary | Series | Choice | Repeat | SayCategory | Guarded | Loop


@dataclass(frozen=True, slots=True)
class Steps(Line):
    """One line of a schema. The lines run one after another."""

    expression: Expression


@dataclass(frozen=True, slots=True)
class Schema(Line):
    name: str
    parameters: tuple[Parameter, ...]
    body: tuple[Steps | Comment | Blank, ...]


@dataclass(frozen=True, slots=True)
class Precedence(Line):
    """`order birth before education, $spouse`: predicates by name, tags with a `$`."""

    first: Name | Slot
    later: tuple[Name | Slot, ...]


@dataclass(frozen=True, slots=True)
class Ordering(Line):
    """`order $city, $state, $country`: the order when just these are left to choose from."""

    sequence: tuple[Name | Slot, ...]


@dataclass(frozen=True, slots=True)
class NamedOutput(Line):
    """`output headline = head within 60 characters`: a text of its own, from a schema."""

    name: str
    schema: Name
    limit: int | None = None
    unit: Literal["characters", "words"] = "characters"


@dataclass(frozen=True, slots=True)
class Priority(Line):
    """`priority $score, $venue`: what a length limit drops last, the most important first."""

    tags: tuple[Slot, ...]


# Realisation


@dataclass(frozen=True, slots=True)
class Words(Node):
    text: str


@dataclass(frozen=True, slots=True)
class Mention(Node):
    """`@p` or `@p's`: the entity by name or pronoun. It consumes no tag."""

    variable: Name
    possessive: bool = False


@dataclass(frozen=True, slots=True)
class Category(Node):
    """`VP(p)`; in `VP(p) ending q`, `q` is the entity whose name closes the phrase."""

    name: str
    arguments: tuple[Name, ...] = ()
    ending: Name | None = None


@dataclass(frozen=True, slots=True)
class Agree(Node):
    """`agree($children(p), "is", "are")`: a word that follows the number of the tag's values."""

    slot: Slot
    one: str
    many: str


@dataclass(frozen=True, slots=True)
class Glue(Node):
    """`~`: no space between its neighbours."""


@dataclass(frozen=True, slots=True)
class WordForm(Node):
    """`{is}` or `{is: $architect, past}`. A name among `features` is a variable or a feature."""

    word: str
    features: tuple[Slot | Name, ...] = ()


@dataclass(frozen=True, slots=True)
class Listing(Node):
    """`PRIZE(x)+ | serial`: any number of phrases of a category, as one list."""

    category: Category
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Branch(Node):
    """One alternative of a bracket: `"edged" if x.margin < 5`."""

    items: tuple[Item, ...]
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Bracket(Node):
    """`(a b)`, `(a | b)` or `(a if c else b)`; in square brackets it is `optional`.

    Branches that `|` divides are equals. Those that `else` divides are `ordered`: the first whose
    condition holds is the one.
    """

    branches: tuple[Branch, ...]
    optional: bool = False
    ordered: bool = False


@dataclass(frozen=True, slots=True)
class Filtered(Node):
    """`("Full time:" $score(x)) | heading`. A tag and a listing hold their own filters."""

    item: Filterable
    filters: tuple[Filter, ...]


Filterable = Words | Mention | Category | Agree | WordForm | Bracket
Item = Filterable | Filtered | Slot | Listing | Glue


@dataclass(frozen=True, slots=True)
class Production(Line):
    """`[prefer] VP(p) -> items [if condition] [in order]`. `$*` is any tag not otherwise said."""

    head: Category
    items: tuple[Item, ...]
    condition: Condition | None = None
    in_order: bool = False
    preferred: bool = False


@dataclass(frozen=True, slots=True)
class Without(Line):
    """`without VPS`: leave out the prelude's productions for these categories."""

    categories: tuple[Name, ...]


@dataclass(frozen=True, slots=True)
class Together(Line):
    """`together $post, $employer`: a sentence says all of these about an entity, or none."""

    tags: tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Example(Line):
    """`example "[@] was born in [city]."`: an instance for the ranker."""

    text: str


@dataclass(frozen=True, slots=True)
class Ban(Line):
    phrase: str


@dataclass(frozen=True, slots=True)
class Naming(Line):
    """`name p: p.first p.last if p is person`; `short name p: p.name | last_word` for later."""

    variable: str
    parts: tuple[Words | Path, ...]
    condition: Condition | None = None
    short: bool = False
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Pronouns(Line):
    """`pronouns p: "she", "her", "her" if p.gender = "female"`."""

    variable: str
    subject: str
    object: str
    possessive: str
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Format(Line):
    """`format $born, $died as date("long") if value is date`; with no tags, every value."""

    tags: tuple[Slot, ...]
    filters: tuple[Filter, ...]
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Features(Line):
    """`features x: past if x.death_date`: the tense, number or gender of an entity."""

    variable: str
    features: tuple[Name, ...]
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class WordProperty(Node):
    """`masculine`, `plural = "Hunde"` or `past plural = "were"`."""

    names: tuple[str, ...]
    form: str | None = None


@dataclass(frozen=True, slots=True)
class LexiconEntry(Line):
    """`word "Hund": noun, masculine, plural = "Hunde"`."""

    word: str
    properties: tuple[WordProperty, ...]


# Tests


@dataclass(frozen=True, slots=True)
class CaseRecord(Line):
    """`record {...}`. `json` is the object on one line, with its numbers as they were spelled."""

    json: str


@dataclass(frozen=True, slots=True)
class Expectation(Line):
    """`text "..."` is the whole text; `says "..."` and `never "..."` are phrases."""

    kind: Literal["text", "says", "never"]
    text: str


@dataclass(frozen=True, slots=True)
class Case(Line):
    """`test "a widow" { ... }`."""

    name: str
    body: tuple[CaseRecord | Expectation | Comment | Blank, ...]


Statement = (
    Comment
    | Blank
    | Setting
    | TypeDeclaration
    | Split
    | Alias
    | SelectionRule
    | Otherwise
    | Predicate
    | Schema
    | Precedence
    | Ordering
    | Production
    | Without
    | Together
    | Example
    | Ban
    | Naming
    | Pronouns
    | Format
    | Case
    | Use
    | Seen
    | ValueSet
    | Let
    | RecordsIn
    | Grouping
    | ColumnItems
    | Lookup
    | NamedOutput
    | Priority
    | Features
    | LexiconEntry
)


def field_names(kind: type[Node]) -> tuple[str, ...]:
    """The fields that carry a node's meaning, in the order of its constructor."""
    return kind.__match_args__


def conjuncts(condition: Condition | None) -> list[Condition]:
    """The parts of a condition that `and` joins."""
    if isinstance(condition, And):
        return [part for each in condition.conditions for part in conjuncts(each)]
    return [] if condition is None else [condition]


def children(node: Node) -> Iterator[Node]:
    """The nodes directly under this one, in the order of its fields."""
    for name in field_names(type(node)):
        held = getattr(node, name)
        for child in held if isinstance(held, tuple) else (held,):
            if isinstance(child, Node):
                yield child


def walk(node: Node) -> Iterator[Node]:
    """The node and everything under it, each node before its children."""
    yield node
    for name in field_names(type(node)):
        held = getattr(node, name)
        for child in held if isinstance(held, tuple) else (held,):
            if isinstance(child, Node):
                yield from walk(child)


def rewritten(node: N, change: Callable[[Node], Node]) -> N:
    """The node with `change` applied to everything under it, from the leaves up, and to itself."""
    changed: dict[str, Any] = {}
    for name in field_names(type(node)):
        held = getattr(node, name)
        if isinstance(held, Node):
            changed[name] = rewritten(held, change)
        elif isinstance(held, tuple) and held and isinstance(held[0], Node):
            changed[name] = tuple(rewritten(each, change) for each in held)
    return cast(N, change(replace(node, **changed) if changed else node))


def leaves(items: Iterable[Item]) -> Iterator[Item]:
    """A production's items in order, with each bracket, listing and filter opened."""
    for item in items:
        if isinstance(item, Bracket):
            for branch in item.branches:
                yield from leaves(branch.items)
        elif isinstance(item, Filtered):
            yield from leaves((item.item,))
        else:
            yield item.category if isinstance(item, Listing) else item
