"""The parts of a formula whose values show how it came to its result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.knowledge.data import Datum, atom_of
from igendsl.knowledge.frames import Frame
from igendsl.language import syntax
from igendsl.language.dependencies import looks_across
from igendsl.language.functions import ACROSS_ROWS, LET_VARIABLES, clauses, family

MOST_SHOWN = 12


def terms(node: syntax.Node) -> Iterator[syntax.Operand]:
    """The paths and the calls on lists or neighbours, each before its own inputs.

    A list that only neighbours give is left out, as it is as long as the table.
    """
    if isinstance(node, syntax.Path | syntax.Count):
        yield node
    elif isinstance(node, syntax.Follow):
        yield node
        yield from (each for each in terms(node.start) if each is not node.start)
    elif isinstance(node, syntax.Function) and family(node) != "scalar":
        if node.name not in ("all", "others", "earlier", "later"):
            yield node
        for argument in node.arguments:
            inner = terms(argument)
            # Apart from such a call, a function in it would see other neighbours.
            is_apart = node.name in ACROSS_ROWS
            yield from (each for each in inner if not (is_apart and looks_across(each)))
            if family(node) == "list" and isinstance(argument, syntax.Path):
                yield from _read_of_items(argument, node)
    elif isinstance(node, syntax.Some):
        yield node.path
    else:
        for child in syntax.children(node):
            yield from terms(child)


def _read_of_items(items: syntax.Path, call: syntax.Function) -> Iterator[syntax.Path]:
    """`player.points`, for `greatest(player by points)`; nothing for a list of plain values."""
    if len(items.steps) - (items.steps[0].name in LET_VARIABLES) > 1:
        return
    for clause in clauses(call):
        for path in terms(clause):
            if isinstance(path, syntax.Path) and path.steps[0].name not in LET_VARIABLES:
                yield syntax.Path((*items.steps, *path.steps))


def shown(found: Sequence[Datum]) -> tuple[str, ...]:
    """The first few values as text. An item is its first value in braces."""
    more = (f"... ({len(found):,} in all)",) if len(found) > MOST_SHOWN else ()
    return (*map(_spelled, found[:MOST_SHOWN]), *more)


def _spelled(datum: Datum) -> str:
    frame = datum if isinstance(datum, Frame) else datum.target
    if frame is None or frame.label is not None:
        return atom_of(datum).text
    held = [fact for facts in frame.facts.values() for fact in facts if fact.target is None]
    first = min(held, key=lambda fact: fact.key != "name", default=None)
    return f"{{{first.attribute}: {first.text}}}" if first else "{...}"
