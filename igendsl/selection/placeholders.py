"""Values such as `N/A` that only stand for a missing one. They are not said, and are reported."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.notes import Note, report
from igendsl.language import syntax as s

OMISSION = s.SelectionRule(
    "omit", s.Path.of(s.ANY), s.IsA(s.Path.of("value"), s.Name("placeholder"))
)
"""The rule that explanations show for them."""

_WORDING = (s.Production, s.Format, s.Predicate, s.Schema)
_HINT = (
    'to say it, word it: `VP(x) -> "has no ..." if $tag(x) = "none"`, or `set placeholders = say`'
)


class Placeholders:
    """`test` takes a value and its attribute.

    A value that the domain's wording tests for by name is an ordinary one.
    """

    def __init__(self, statements: Sequence[s.Statement], test: Callable[[str, str], bool]) -> None:
        self._statements, self._test = statements, test

    def drops(self, fact: Fact) -> bool:
        """Whether a selected fact is to be omitted. If so, reports it."""
        if fact.computed or not self._test(fact.text, fact.attribute):
            return False
        if not self._worded.isdisjoint((fact.text.lower(), None)):
            return False
        message = f"`{fact.data_path}` holds a placeholder, so it is not said"
        report(Note("placeholder", message, None, _HINT))
        return True

    @cached_property
    def _worded(self) -> set[str | None]:
        """The constants in lower case, with None if a rule tests for any placeholder."""
        own = (each for each in self._statements if isinstance(each, _WORDING))
        nodes = [node for each in own for node in s.walk(each)]
        tested = any(isinstance(n, s.IsA) and n.type.text == "placeholder" for n in nodes)
        return {*(n.text.lower() for n in nodes if isinstance(n, s.Constant)), *[None] * tested}
