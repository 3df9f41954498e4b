"""A schema as the automaton of Duboue 2005 (5.1, figure 5.3), for people to look at.

It is Glushkov's automaton with like states merged, so it has no empty transitions. It shows every
order that the schema allows; which of them a record gets is up to the data and the chooser.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from igendsl.language.formatter import format_node
from igendsl.language.syntax import (
    Boundary,
    Call,
    Choice,
    Expression,
    Guarded,
    Loop,
    Repeat,
    SayCategory,
    Schema,
)
from igendsl.planning.schemata import expression_of

_START, _END = -1, -2
SchemaStep = Call | SayCategory | Boundary


@dataclass(frozen=True, slots=True)
class Transition:
    """`label` is the step as a schema spells it. A call of another schema is one transition."""

    source: int
    target: int
    label: str
    step: SchemaStep


@dataclass(frozen=True, slots=True)
class Automaton:
    """States are numbered from 0 in the order of the schema's text."""

    name: str
    states: tuple[int, ...]
    start: int
    accepting: tuple[int, ...]
    transitions: tuple[Transition, ...]


class _Ends(NamedTuple):
    """The steps, by number, that an expression may begin and end with."""

    first: set[int]
    last: set[int]
    may_be_empty: bool


def automaton(schema: Schema) -> Automaton:
    """The states and labelled transitions of one schema."""
    steps: list[SchemaStep] = []
    follow: dict[int, set[int]] = {_START: set()}
    whole = _ends(expression_of(schema), steps, follow)
    follow[_START] = whole.first | ({_END} if whole.may_be_empty else set())
    for step in whole.last:
        follow[step].add(_END)
    states: dict[frozenset[int], int] = {}
    after = {
        step: states.setdefault(frozenset(nexts), len(states)) for step, nexts in follow.items()
    }
    transitions = tuple(
        Transition(state, after[step], format_node(steps[step]), steps[step])
        for nexts, state in states.items()
        for step in sorted(nexts - {_END})
    )
    accepting = tuple(state for nexts, state in states.items() if _END in nexts)
    return Automaton(schema.name, tuple(states.values()), after[_START], accepting, transitions)


def _ends(expression: Expression, steps: list[SchemaStep], follow: dict[int, set[int]]) -> _Ends:
    """Number the expression's steps, and note in `follow` which may come after which."""
    if isinstance(expression, SchemaStep):
        number = len(steps)
        steps.append(expression)
        follow[number] = set()
        return _Ends({number}, {number}, isinstance(expression, SayCategory))
    if isinstance(expression, Guarded | Loop):
        operator: Literal["?", "*"] = "?" if isinstance(expression, Guarded) else "*"
        return _ends(Repeat(expression.body, operator), steps, follow)
    if isinstance(expression, Repeat):
        body = _ends(expression.body, steps, follow)
        if expression.operator != "?":
            for step in body.last:
                follow[step] |= body.first
        return body._replace(may_be_empty=body.may_be_empty or expression.operator != "+")
    if isinstance(expression, Choice):
        firsts, lasts, empties = zip(
            *(_ends(branch, steps, follow) for branch in expression.branches), strict=True
        )
        return _Ends(set().union(*firsts), set().union(*lasts), any(empties))
    whole = _Ends(set(), set(), True)
    for each in expression.parts:
        part = _ends(each, steps, follow)
        for step in whole.last:
            follow[step] |= part.first
        whole = _Ends(
            whole.first | part.first if whole.may_be_empty else whole.first,
            whole.last | part.last if part.may_be_empty else part.last,
            whole.may_be_empty and part.may_be_empty,
        )
    return whole
