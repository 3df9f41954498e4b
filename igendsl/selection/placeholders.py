"""Values such as `N/A` that only stand for a missing one. They are not said, and are reported."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.notes import Note, report
from igendsl.language import syntax as s
from igendsl.language.program import Program

_KIND = "placeholder"
_KEPT_VALUES = 4096
_WORDING = (s.Format, s.Predicate, s.Schema, s.Naming, s.Pronouns, s.Features)
_HINT = "to say it, test for the value in a production, or `set placeholders = say`"

OMISSION = s.SelectionRule("omit", s.Path.of(s.ANY), s.IsA(s.Path.of("value"), s.Name(_KIND)))
"""The rule that explanations show for them."""


class Placeholders:
    """`test` takes a value and its attribute.

    A value is an ordinary one if the domain's wording tests that attribute for it.
    """

    def __init__(self, program: Program, test: Callable[[str, str], bool]) -> None:
        self._program, self._test = program, lru_cache(_KEPT_VALUES)(test)

    def drops(self, fact: Fact) -> bool:
        """Whether a selected fact is to be omitted. If so, reports it."""
        if fact.computed or not self._test(fact.text, fact.attribute):
            return False
        values, attributes = (fact.text.lower(), _KIND), (fact.key, s.ANY)
        if any((value, attribute) in self._worded for value in values for attribute in attributes):
            return False
        message = f"`{fact.data_path}` holds a placeholder, so it is not said"
        report(Note(_KIND, message, None, _HINT))
        return True

    @cached_property
    def _worded(self) -> set[tuple[str, str]]:
        """Each placeholder that a rule tests for, with each attribute that it may be about."""
        program = self._program
        own = [each for each in program.statements if isinstance(each, _WORDING)]
        renamed = {s.key(n.name) for each in own for n in s.walk(each) if isinstance(n, s.Output)}
        found: set[tuple[str, str]] = set()
        for rule in (*own, *(entry.production for entry in program.entries())):
            nodes = list(s.walk(rule))
            named = (node.name for node in nodes if isinstance(node, s.Slot | s.Step))
            keys = {s.key(name.rpartition(".")[2]) for name in named} - {"value"}
            keys = keys if keys and keys.isdisjoint(renamed) else {s.ANY}
            found.update((value, key) for value in self._tested(nodes) for key in keys)
        return found

    def _tested(self, nodes: list[s.Node]) -> list[str]:
        sets = {each.name: each.values for each in self._program.all(s.ValueSet)}
        names = [node.text for node in nodes if isinstance(node, s.Name)]
        constants = [*nodes, *(each for name in names for each in sets.get(name, ()))]
        texts = (each.text for each in constants if isinstance(each, s.Constant))
        return [text.lower() for text in texts if self._test(text, "")] + [_KIND] * (_KIND in names)
