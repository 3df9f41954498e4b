"""Which filters a domain's `format` statements give a value or a name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from igendsl.knowledge.conditions import KINDS, VALUE, Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.notes import Note, Notebook, report
from igendsl.knowledge.values import Value
from igendsl.language.outranking import standing_filters
from igendsl.language.syntax import Condition, Filter, Format, IsA, Path, Statement, key, walk

_ONLY_VALUE = Path.of(VALUE)


class _Rule(NamedTuple):
    """`applies` takes the text, and the fact that holds it or the entity that it names."""

    tags: frozenset[str]
    applies: Callable[[str, Fact | Frame], bool]
    line: Format
    reads_only_value: bool


class Formats:
    """Every statement that applies does, in order."""

    def __init__(self, statements: Iterable[Statement], conditions: Conditions) -> None:
        self._rules = [
            _Rule(
                frozenset(key(slot.name) for slot in each.tags),
                _test(each.condition, conditions),
                each,
                _reads_only_value(each.condition),
            )
            for each in statements
            if isinstance(each, Format)
        ]
        self.has_tags = any(rule.tags for rule in self._rules)
        self._about = lru_cache(maxsize=4096)(self._rules_about)

    def filters(
        self, text: str, source: Fact | Frame, tags: tuple[str, ...], tagless: bool = True
    ) -> tuple[Filter, ...]:
        """The filters for a fact's value or an entity's name that is the value of these tags."""
        lines = [rule.line for rule in self._about(tags, tagless) if rule.applies(text, source)]
        return standing_filters(lines) if lines else ()

    def read_only_value(self, tag: str) -> bool:
        """Whether the filters of this tag's values depend on nothing else in the record."""
        return all(rule.reads_only_value for rule in self._about((tag,), True))

    def _rules_about(self, tags: tuple[str, ...], tagless: bool) -> list[_Rule]:
        keys = {key(tag) for tag in tags}
        return [rule for rule in self._rules if (rule.tags & keys if rule.tags else tagless)]


def _test(
    condition: Condition | None, conditions: Conditions
) -> Callable[[str, Fact | Frame], bool]:
    if condition is None:
        return lambda text, source: True
    test = conditions.test(condition, {VALUE})
    if not _reads_only_value(condition):
        return lambda text, source: test({VALUE: (_value(text, source),)})

    @lru_cache(maxsize=4096)
    def outcome(text: str, value: Value | None, spelled: str) -> tuple[bool, list[Note]]:
        with Notebook() as notebook:
            return test({VALUE: (Fact(-1, Frame(-1), "", "", text, None, value),)}), notebook.notes

    def applies(text: str, source: Fact | Frame) -> bool:
        value = source.value if isinstance(source, Fact) else None
        holds, notes = outcome(text, value, "" if value is None else repr(value))
        for note in notes:
            report(note)
        return holds

    return applies


def _reads_only_value(condition: Condition | None) -> bool:
    """Whether the outcome depends on nothing but the value itself, and so can be remembered."""
    return condition is None or not any(
        (isinstance(node, Path) and node != _ONLY_VALUE)
        or (isinstance(node, IsA) and node.type.text not in KINDS)
        for node in walk(condition)
    )


def _value(text: str, source: Fact | Frame) -> Fact:
    """A name is tested as a link to its entity, so both `value like` and `value is film` work."""
    if isinstance(source, Fact):
        return source
    return Fact(-1, source, "", "", text, replace(source, label=text))
