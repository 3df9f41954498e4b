"""Which filters a domain's `format` statements give a value or a name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from typing import NamedTuple

from igendsl.knowledge.absence import attributes_read, entity_test
from igendsl.knowledge.conditions import KINDS, VALUE, Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.notes import Note, Notebook, report
from igendsl.knowledge.values import Value
from igendsl.language.outranking import standing_filters
from igendsl.language.syntax import (
    Filter,
    Format,
    IsA,
    Path,
    Split,
    Statement,
    TypeDeclaration,
    key,
    walk,
)

_ONLY_VALUE = Path.of(VALUE)
_NOBODY = Frame(-1)


class _Rule(NamedTuple):
    """`applies` takes the text, and the fact that holds it or the entity that it names."""

    tags: frozenset[str]
    applies: Callable[[str, Fact | Frame], bool]
    line: Format
    reads_only_value: bool


class Formats:
    """Every statement that applies does, in order. `split` has the attributes that are split.

    `may_format(attribute)` says whether a statement has a tag that could end in that attribute, and
    `read_only_value(tag)` whether a tag's filters depend on nothing in the record but its value.
    """

    def __init__(self, statements: Iterable[Statement], conditions: Conditions) -> None:
        lines = list(statements)
        defined = {key(t.name) for t in lines if isinstance(t, TypeDeclaration) and t.condition}
        self._rules = [
            _rule(each, conditions, defined) for each in lines if isinstance(each, Format)
        ]
        self.split = {key(each.attribute) for each in lines if isinstance(each, Split)}
        self.may_format = lru_cache(maxsize=4096)(self._may_format)
        self.read_only_value = lru_cache(maxsize=4096)(self._read_only_value)
        self._about = lru_cache(maxsize=4096)(self._rules_about)

    def filters(
        self, text: str, source: Fact | Frame, tags: tuple[str, ...], tagless: bool = True
    ) -> tuple[Filter, ...]:
        """The filters for a fact's value or an entity's name that is the value of these tags."""
        lines = []
        for rule in self._about(tags, tagless):
            if rule.applies(text, source):
                lines.append(rule.line)
        if len(lines) < 2:
            return lines[0].filters if lines else ()
        return standing_filters(lines)

    def _may_format(self, attribute: str) -> bool:
        own, ending = key(attribute), key(f".{attribute}")
        return any(tag == own or tag.endswith(ending) for rule in self._rules for tag in rule.tags)

    def _read_only_value(self, tag: str) -> bool:
        return all(rule.reads_only_value for rule in self._about((tag,), True))

    def _rules_about(self, tags: tuple[str, ...], tagless: bool) -> list[_Rule]:
        keys = {key(tag) for tag in tags}
        return [rule for rule in self._rules if (rule.tags & keys if rule.tags else tagless)]


def _rule(line: Format, conditions: Conditions, defined: Set[str]) -> _Rule:
    """`defined` are the types that a condition defines, which may read anything."""
    tags = frozenset(key(slot.name) for slot in line.tags)
    if line.condition is None:
        return _Rule(tags, lambda text, source: True, line, True)
    test, nodes = conditions.test(line.condition, {VALUE}), list(walk(line.condition))
    types = [node.type.text for node in nodes if isinstance(node, IsA)]
    reads_only_value = all(node == _ONLY_VALUE for node in nodes if isinstance(node, Path)) and all(
        defined.isdisjoint(conditions.ontology.under(name)) for name in types
    )
    reads_only_name = reads_only_value and KINDS.keys() >= set(types)

    @lru_cache(maxsize=4096)
    def outcome(text: str, value: Value | None, spelled: str) -> tuple[bool, list[Note]]:
        with Notebook() as notebook:
            return test({VALUE: (Fact(-1, _NOBODY, "", "", text, None, value),)}), notebook.notes

    reads_only_types = attributes_read(line.condition, VALUE, conditions) == set()
    of_entity = entity_test(line.condition, VALUE, conditions, test)

    def applies(text: str, source: Fact | Frame) -> bool:
        if reads_only_types and isinstance(source, Frame):
            return of_entity(source)
        if not (reads_only_value if isinstance(source, Fact) else reads_only_name):
            return test({VALUE: (_value(text, source),)})
        value = source.value if isinstance(source, Fact) else None
        holds, notes = outcome(text, value, "" if value is None else repr(value))
        for note in notes:
            report(note)
        return holds

    return _Rule(tags, applies, line, reads_only_value)


def _value(text: str, source: Fact | Frame) -> Fact:
    """A name is tested as a link to its entity, so both `value like` and `value is film` work."""
    if isinstance(source, Fact):
        return source
    return Fact(-1, source, "", "", text, source.labelled(text))
