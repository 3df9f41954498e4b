"""From samples of records to predicates, a schema and `order` statements (Duboue 2005, 5.4)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb

from igendsl.knowledge.conditions import Conditions
from igendsl.language import syntax
from igendsl.language.syntax import ANYTHING, Call, Expression, Precedence, Predicate, Schema
from igendsl.learning.structure.boundaries import find_breaks
from igendsl.learning.structure.constraints import learn_constraints
from igendsl.learning.structure.gal import Search, evolve
from igendsl.learning.structure.judge import Judge
from igendsl.learning.structure.mentions import find_mentions
from igendsl.learning.structure.outline import OutlineRow, outline
from igendsl.learning.structure.precedence import learn_order
from igendsl.learning.structure.predicates import SCHEMA, SELF, call_of, vocabulary
from igendsl.learning.structure.samples import Sample
from igendsl.learning.structure.table import expressions, table_of, tree_of
from igendsl.learning.structure.topics import find_topics
from igendsl.planning.ordering import label_of
from igendsl.planning.planner import Planner

MAX_TEXTS = 6000
MAX_PAIRS = 3_000_000
"""An outline takes this many texts, or as many as have this many pairs of data paths in them."""

_TEXTS_FOR_MOTIFS = 150
_TEXTS_FOR_TOPICS = 1000


@dataclass(frozen=True, slots=True)
class Structure:
    """What was learned. `sequences` are only for graphs."""

    schema: Schema
    chooser: str
    predicates: Sequence[Predicate] = ()
    order: Sequence[Precedence] = ()
    sequences: Sequence[syntax.Ordering] = ()


def learn_schema(
    samples: Sequence[Sample],
    written: Sequence[syntax.Statement],
    conditions: Conditions,
    search: Search,
    standing: Sequence[syntax.Statement] = (),
) -> Structure:
    """Outline the texts, induce predicates, search for a better schema, and place boundaries."""
    sizes = accumulate(comb(len({*sample.sequence}), 2) for sample in samples[:MAX_TEXTS])
    samples = samples[: sum(size <= MAX_PAIRS for size in sizes)]
    own = [each for each in written if isinstance(each, Predicate)]
    mentions = find_mentions(samples, find_topics(samples[:_TEXTS_FOR_TOPICS]), own, conditions)
    obeyed = [
        (label_of(each.first), label_of(later))
        for each in written
        if isinstance(each, Precedence)
        for later in each.later
    ]
    rows = outline(mentions, obeyed)
    taken = [each.name for each in written if isinstance(each, Predicate | Schema)]
    words = vocabulary(rows, own, taken)
    sequences = [sample.sequence for sample in samples]
    order = learn_order(sequences, standing)
    repeating = _repeating(rows)
    judge = Judge(
        Planner([*own, *words.predicates, *order], conditions),
        rows,
        words.calls,
        repeating,
        learn_constraints(sequences[:_TEXTS_FOR_MOTIFS]),
        list(zip(samples, mentions, strict=True)),
    )
    # The search knows only the texts, and would undo what a person has ordered against them.
    table = table_of(rows) if obeyed else evolve(judge, search)
    tree = tree_of(table, rows)
    breaks = find_breaks(tree, rows, mentions, conditions.settings.window)
    steps = expressions(tree, words.calls, repeating, breaks)
    if any(isinstance(each, syntax.Boundary) for each in steps):
        steps.append(syntax.Boundary("sentence"))
    steps += [syntax.Repeat(call, "*") for call in _unplaced(own, words.calls)]
    return Structure(schema_of(steps), table.chooser, words.predicates, order)


def schema_of(steps: Iterable[Expression]) -> Schema:
    """A step a line, and `anything*` at the end so that no selected fact is left out."""
    lines = (*steps, syntax.Repeat(Call(ANYTHING), "*"))
    return Schema(SCHEMA, (syntax.Parameter(SELF),), tuple(map(syntax.Steps, lines)))


def calls_from_root(predicates: Iterable[Predicate]) -> list[Call]:
    """A call with the root as its first argument, of each predicate that needs no more."""
    return [
        call_of(each.name, *[SELF][: len(each.parameters)])
        for each in predicates
        if all(parameter.mode != "required" for parameter in each.parameters[1:])
    ]


def _repeating(rows: Sequence[OutlineRow]) -> set[int]:
    """A written predicate outside any loop may have many instances; an induced one has one."""
    return {
        number
        for number, row in enumerate(rows)
        if row.host is None and row.items and row.items[0].predicate
    }


def _unplaced(written: Iterable[Predicate], calls: Mapping[int, Call]) -> list[Call]:
    placed = {call.name for call in calls.values()}
    return calls_from_root(each for each in written if each.name not in placed)
