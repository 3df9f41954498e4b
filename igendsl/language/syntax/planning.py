"""The nodes of predicates, schemata, orders and outputs."""

from __future__ import annotations

from typing import Literal

from igendsl.language.syntax.formulas import Condition, Path, Slot, SortKey
from igendsl.language.syntax.nodes import Line, Name, Node, syntax_node
from igendsl.language.syntax.records import Blank, Comment
from igendsl.language.syntax.wording import Category


@syntax_node
class Parameter(Node):
    """`event`, `event: education`, `required self: person` or `optional prize: award`."""

    name: str
    type: Name | None = None
    mode: Literal["free", "required", "optional"] = "free"


@syntax_node
class Where(Line):
    condition: Condition


@syntax_node
class Focus(Line):
    """`focus person`: the variables that the message may be about, the default first."""

    variables: tuple[Name, ...]


@syntax_node
class Output(Line):
    """`school = event.agent.name`, optional with a closing `?`."""

    name: str
    path: Path
    optional: bool = False


@syntax_node
class OutputGroup(Line):
    """`time { start = event.start }`, whose tag is `$time.start`."""

    name: str
    body: tuple[Output | OutputGroup | Comment | Blank, ...]


@syntax_node
class Say(Line):
    """`say p.born, p.city`: whichever of these facts exist, each under its attribute's own tag."""

    paths: tuple[Path, ...]


@syntax_node
class Predicate(Line):
    name: str
    parameters: tuple[Parameter, ...]
    body: tuple[Where | Focus | Output | OutputGroup | Say | Comment | Blank, ...]


@syntax_node
class Argument(Node):
    """A schema's variable, passed by position or as `parameter: variable`."""

    variable: Name
    parameter: Name | None = None


@syntax_node
class Call(Node):
    """A use of a predicate, of another schema, or of the built-in `anything`.

    With `again` after it, it may use facts that are already planned.
    """

    name: str
    arguments: tuple[Argument, ...] = ()
    again: bool = False


@syntax_node
class SayCategory(Node):
    """`say HEADLINE(self)` in a schema: one phrase of this category."""

    category: Category


@syntax_node
class Guarded(Node):
    """`steps if condition`: a line of a schema, or a branch of a choice."""

    body: Expression
    condition: Condition


@syntax_node
class Loop(Node):
    """`for g in self.goal where not penalty by minute first 3 (steps)`."""

    variable: Name
    path: Path
    body: Expression
    where: Condition | None = None
    by: tuple[SortKey, ...] = ()
    limit: int | None = None


@syntax_node
class Boundary(Node):
    kind: Literal["paragraph", "sentence"]


@syntax_node
class Series(Node):
    parts: tuple[Expression, ...]


@syntax_node
class Choice(Node):
    branches: tuple[Expression, ...]


@syntax_node
class Repeat(Node):
    body: Expression
    operator: Literal["?", "*", "+"]


Expression = Call | Boundary | Series | Choice | Repeat | SayCategory | Guarded | Loop


@syntax_node
class Steps(Line):
    """One line of a schema. The lines run one after another."""

    expression: Expression


@syntax_node
class Schema(Line):
    name: str
    parameters: tuple[Parameter, ...]
    body: tuple[Steps | Comment | Blank, ...]


@syntax_node
class Precedence(Line):
    """`order birth before education, $spouse`: predicates by name, tags with a `$`."""

    first: Name | Slot
    later: tuple[Name | Slot, ...]


@syntax_node
class Ordering(Line):
    """`order $city, $state, $country`: the order when just these are left to choose from."""

    sequence: tuple[Name | Slot, ...]


@syntax_node
class NamedOutput(Line):
    """`output headline = head within 60 characters`: a text of its own, from a schema."""

    name: str
    schema: Name
    limit: int | None = None
    unit: Literal["characters", "words"] = "characters"


@syntax_node
class Priority(Line):
    """`priority $score, $venue`: what a length limit drops last, the most important first."""

    tags: tuple[Slot, ...]
