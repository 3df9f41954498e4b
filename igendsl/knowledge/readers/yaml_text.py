"""YAML from PyYAML's events: no object is constructed, and `no` or `007` stays as spelled."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import yaml

from igendsl.knowledge.readers.source import DataSource, Row
from igendsl.knowledge.records import MAX_DEPTH, MAX_FACTS
from igendsl.knowledge.typed import typed_number
from igendsl.knowledge.values import is_code
from igendsl.language.diagnostics import IgenError, Position, fault

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_CORE = "tag:yaml.org,2002:"
_NUMBER_TAGS = (f"{_CORE}int", f"{_CORE}float")
_DATA_TAGS = frozenset({None, "!"}) | {
    _CORE + name for name in ("str", "int", "float", "bool", "null", "timestamp", "seq", "map")
}


def read_yaml(source: DataSource) -> Iterator[Row]:
    """Each document, or each item of a document that is a list."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        yield from _Builder(yaml.parse(source.text(), loader), source.name).rows()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        at = Position(source.name, *((mark.line + 1, mark.column + 1, 1) if mark else ()))
        why = getattr(error, "problem", None) or getattr(error, "reason", "")
        hint = "indent with spaces, and quote a value that holds `: ` or starts with `@`"
        raise fault("bad-yaml", f"this is not YAML: {why}", at, hint) from None


class _Builder:
    """Counts each value as often as aliases repeat it, so that a small file cannot blow up."""

    def __init__(self, events: Iterator[Any], name: str) -> None:
        self.events = events
        self.name = name
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def rows(self) -> Iterator[Row]:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                is_list = isinstance(event, yaml.SequenceStartEvent)
                for start in self._members() if is_list else [event]:
                    self.size = 0
                    if (data := self._value(start, 0)) is not None:
                        yield Row(data, self._at(start))

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _value(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self._fault(event, f"this is nested deeper than the limit of {MAX_DEPTH} levels")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"`*{event.anchor}` names nothing that is complete above it"
                raise self._fault(event, message, "link entities to each other by `@id`")
            value, size = self.anchors[event.anchor]
            self._count(event, size)
            return value
        if event.tag not in _DATA_TAGS:
            message = f"the tag `{event.tag.replace(_CORE, '!!')}` is not plain data"
            raise self._fault(event, message, "remove the tag")
        before = self.size
        self._count(event, 1)
        if isinstance(event, yaml.ScalarEvent):
            is_bare = event.implicit[0] or event.tag == f"{_CORE}null"
            value = None if is_bare and event.value in _NULLS else event.value.rstrip("\n")
            if value and (event.implicit[0] or event.tag in _NUMBER_TAGS) and not is_code(value):
                value = typed_number(value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(member, depth + 1) for member in self._members()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - before)
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        for event in self._members():
            name, value = self._value(event, depth), self._value(next(self.events), depth)
            parents = value if isinstance(value, list) else [value]
            if not isinstance(name, str):
                raise self._fault(event, "an attribute's name must be text")
            if name == "<<" and all(isinstance(parent, dict) for parent in parents):
                for parent in parents:
                    inherited = parent | inherited
            elif own.setdefault(name, value) is not value:
                message = f"the record has `{name}` twice"
                raise self._fault(event, message, "start each record with `- `, or a line `---`")
        return inherited | own

    def _count(self, event: Any, size: int) -> None:
        self.size += size
        if self.size > 2 * MAX_FACTS:  # names count too
            message = f"with its aliases, the record is over the limit of {MAX_FACTS:,} values"
            raise fault("too-many-facts", message, self._at(event), "split it into several")

    def _at(self, event: Any) -> Position:
        return Position(self.name, event.start_mark.line + 1)

    def _fault(self, event: Any, message: str, hint: str = "") -> IgenError:
        return fault("bad-yaml", message, self._at(event), hint)
