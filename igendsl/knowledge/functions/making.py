"""The functions that make new items: groups, and the rows of parallel lists."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from igendsl.knowledge import data
from igendsl.knowledge.computed import NEW, fact_of
from igendsl.knowledge.data import Bindings, Datum, Evaluate
from igendsl.knowledge.frames import Frame
from igendsl.knowledge.functions.calls import FunctionBuilder, FunctionCall, each_bound
from igendsl.knowledge.functions.lists import Reduce, of_list
from igendsl.knowledge.notes import Note, report
from igendsl.knowledge.paths import with_gaps
from igendsl.language import functions
from igendsl.language.syntax import key


def _grouped(call: FunctionCall) -> Reduce:
    """A new item for each key, in order of first sight, with the key and the items that have it."""
    members, *names = functions.group_names(call.node)
    keys = [call.evaluator.values(each.value, call.inner) for each in call.node.by]

    def grouped(items: Sequence[Datum], bound: Bindings) -> Sequence[Datum]:
        groups: dict[Hashable, Frame] = {}
        for item, scope in zip(items, each_bound(items, bound), strict=True):
            found = [data.single(each(scope)) for each in keys]
            shared = tuple(each and data.identity(each, call.settings) for each in found)
            if shared not in groups:
                groups[shared] = Frame(NEW)
                for name, value in zip(names, found, strict=True):
                    if value is not None:
                        _state(groups[shared], name, value)
            _state(groups[shared], members, item)
        return list(groups.values())

    return grouped


def _zipped(call: FunctionCall) -> Evaluate:
    """An item for each place in some lists of one length, with the value that each has there."""
    lists, names = call.arguments(), functions.column_names(call.node)

    def zipped(bound: Bindings) -> Sequence[Datum]:
        columns = [with_gaps(each(bound)) for each in lists]
        items = [Frame(NEW) for _ in columns[0]] if len(columns[0]) > 1 else []
        for name, column in zip(names, columns, strict=True):
            if len(column) == len(items):
                for item, value in zip(items, column, strict=True):
                    if value is not None:
                        _state(item, name, value)
            elif items and len(column) > 1:
                message = f"`{name}` has not as many values as `{names[0]}`, so it is not zipped"
                report(Note("undecided", message, call.node.at))
        return [item for item in items if item.facts]

    return zipped


def _state(item: Frame, name: str, datum: Datum) -> None:
    item.facts.setdefault(key(name), []).append(fact_of(datum, item, name, key(name)))


FUNCTIONS: dict[str, FunctionBuilder] = {
    "grouped": of_list(_grouped, sorts=False),
    "zipped": _zipped,
}
