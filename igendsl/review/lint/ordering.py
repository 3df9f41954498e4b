"""`order` lines that can have no effect, since the steps of a schema fix the opposite."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations, outputs_of
from igendsl.language.checks.wording import parts_of
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.formatter import format_node
from igendsl.language.graphs import closure
from igendsl.planning.ordering import label_of, links_of
from igendsl.review.lint.warning import warning


def outranked_orders(declared: Declarations) -> Iterator[Diagnostic]:
    """For a domain that is not learned: in one that is, a person's `order` wins."""
    called = {call.name for calls in declared.calls.values() for call in calls}
    schemas = [each for each in declared.own(s.Schema) if each.name not in called]
    lines: list[s.Precedence | s.Ordering] = [
        *declared.own(s.Precedence),
        *declared.own(s.Ordering),
    ]
    steps = _Steps(declared)
    links = (link for line in lines for link in links_of(line))
    for first, later in ((link.first, later) for link in links for later in link.later):
        for schema in schemas:
            if step := steps.too_early(_lines(schema), label_of(first), label_of(later)):
                message = (
                    f"schema `{schema.name}` says `{format_node(later)}` ({step.at}) before "
                    f"`{format_node(first)}`, and its steps outrank `order`"
                )
                hint = "move the steps, or leave the choice to `order`, as `(a | b)*` does"
                yield warning("order-outranked", message, later, hint)
                break


class _Steps:
    """What the steps of a domain's schemata may say, by the labels that `order` uses."""

    def __init__(self, declared: Declarations) -> None:
        self._routines = declared.routines
        self._productions: dict[str, list[s.Production]] = {}
        for each in declared.own(s.Production):
            self._productions.setdefault(each.head.name, []).append(each)
        self._labels = cache(self._read)

    def too_early(self, steps: Sequence[s.Node], first: str, later: str) -> s.Node | None:
        """The step that says `later`, if only those after it can say `first`."""
        waiting, early, opened = list(reversed(steps)), None, set()
        while waiting:
            step = waiting.pop()
            labels = self._labels(step)
            has_first = first in labels or (first.startswith("$") and s.ANYTHING in labels)
            if has_first and early:
                return early
            if has_first:
                if later not in labels or step in opened or not (inner := self._inside(step)):
                    return None
                opened.add(step)
                waiting = list(reversed(inner))
            elif later in labels:
                early = early or step
        return None

    def _inside(self, step: s.Node) -> Sequence[s.Node]:
        """The steps that this one takes once and in turn."""
        match step:
            case s.Series(parts):
                return parts
            case s.Guarded(body) | s.Repeat(body, "?") | s.Loop(body=body):
                return (body,)
            case s.Call(name) if isinstance(routine := self._routines.get(name), s.Schema):
                return _lines(routine)
        return ()

    def _read(self, step: s.Node) -> frozenset[str]:
        return frozenset(closure(_named(step), self._leads_to))

    def _leads_to(self, name: str) -> Iterator[str]:
        routine = self._routines.get(name)
        if isinstance(routine, s.Schema):
            yield from _named(routine)
        elif routine is not None:
            yield from (_tag(output) for output, _ in outputs_of(routine.body))
            said = (path for line in routine.body if isinstance(line, s.Say) for path in line.paths)
            yield from (_tag(".".join(each.name for each in path.steps[1:])) for path in said)
        for parts in map(parts_of, self._productions.get(name, ())):
            yield from map(label_of, parts.tags)
            yield from (each.name for each in parts.categories)


def _lines(schema: s.Schema) -> list[s.Node]:
    return [line.expression for line in schema.body if isinstance(line, s.Steps)]


def _named(node: s.Node) -> list[str]:
    return [each.name for each in s.walk(node) if isinstance(each, s.Call | s.Category)]


def _tag(name: str) -> str:
    return label_of(s.Slot(name))
