"""Predicates that nothing uses, outputs that nothing says, and `order` statements in a circle."""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.checks.wording import parts_of
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.formatter import format_node
from igendsl.language.syntax import ANY, key
from igendsl.planning.ordering import label_of
from igendsl.review.lint.warning import warning

MAX_CYCLES = 20


def planning_warnings(declared: Declarations) -> Iterator[Diagnostic]:
    yield from _unused(declared)
    yield from _unworded(declared)
    yield from _cycles(declared.own(s.Precedence))


def _unused(declared: Declarations) -> Iterator[Diagnostic]:
    """Any schema may be the start, by `--set schema`, so a use in any of them counts."""
    called = {call.name for calls in declared.calls.values() for call in calls}
    for each in declared.own(s.Predicate):
        if each.name not in called:
            hint = f"add `{each.name}(self)?` to a schema, or remove the predicate"
            yield warning("unused-predicate", f"no schema uses `{each.name}`", each, hint)


def _unworded(declared: Declarations) -> Iterator[Diagnostic]:
    worded: set[str] = set()
    for production in (
        (*declared.inherited, *declared.own(s.Production)) if declared.outputs else ()
    ):
        worded.update(key(tag.name) for tag in parts_of(production).tags)
        if ANY in worded:
            return
    for tag, (name, output) in declared.outputs.items():
        if tag not in worded:
            hint = f"add a production with `${name}`, or remove this output"
            yield warning("never-said", f"no production says `${name}`", output, hint)


def _cycles(statements: list[s.Precedence]) -> Iterator[Diagnostic]:
    """Each circle is reported at the last of its links to be written, which is then set aside."""
    links = {
        (label_of(each.first), label_of(later)): later
        for each in statements
        for later in each.later
    }
    for _ in range(MAX_CYCLES):
        sorter: TopologicalSorter[str] = TopologicalSorter()
        for first, later in links:
            sorter.add(later, first)
        try:
            sorter.prepare()
        except CycleError as error:
            circle = list(pairwise(error.args[1]))
        else:
            return
        names = [format_node(links[link]) for link in (circle[-1], *circle)]
        last = max(circle, key=list(links).index)
        message = f"this closes a circle: {' before '.join(f'`{name}`' for name in names)}"
        hint = "remove one of the links; until then the names in the circle have no order"
        yield warning("order-cycle", message, links.pop(last), hint)
