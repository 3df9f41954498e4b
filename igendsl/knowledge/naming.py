"""What entities are called, by a domain's `name`, `short name`, `pronouns` and `features`.

Names are read from the selected record, so a name that was not selected does not exist.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from igendsl.knowledge.absence import entity_test
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import walker
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import Features, Filter, Naming, Pronouns, Statement, Words, key


@dataclass(slots=True)
class EntityName:
    """The literal words and the facts that make up a name. A label is a string with no rule.

    `facts` are those among the parts.
    """

    parts: Sequence[str | Fact]
    rule: Position | None
    filters: tuple[Filter, ...] = ()
    facts: list[Fact] = field(default_factory=list)


class _NameRule:
    """`needs` is the key of an attribute without which a frame has no such name, if one is.

    A part that is None stands for the entity's full name.
    """

    def __init__(self, naming: Naming, conditions: Conditions) -> None:
        self.naming = naming
        self.applies = entity_test(naming.condition, naming.variable, conditions)
        self.parts = [
            part.text
            if isinstance(part, Words)
            else walker(part.steps[1:])
            if part.steps[1:]
            else None
            for part in naming.parts
        ]
        firsts = (
            s for part in naming.parts if not isinstance(part, Words) for s in part.steps[1:2]
        )
        self.needs = next((key(step.name) for step in firsts if not step.backward), None)

    def name(
        self, frame: Frame, hidden: frozenset[int], full: EntityName | None = None
    ) -> EntityName | None:
        parts: list[str | Fact] = []
        facts = []
        for part in self.parts:
            if isinstance(part, str):
                parts.append(part)
                continue
            if part is None:
                if full is None:
                    return None
                parts += full.parts
                facts += full.facts
                continue
            for node in part(frame):
                if (
                    type(node) is Fact
                    and node.index not in hidden
                    and not (node.target and node.is_structure)
                ):
                    parts.append(node)
                    facts.append(node)
                    break
            else:
                return None
        naming = self.naming
        if naming.condition is None or self.applies(frame):
            return EntityName(parts, naming.at, naming.filters, facts)
        return None


class Names:
    """The first statement that applies wins. `hidden` are the indices of consulted facts."""

    def __init__(self, statements: Iterable[Statement], conditions: Conditions) -> None:
        rules = list(statements)
        namings = [_NameRule(each, conditions) for each in rules if isinstance(each, Naming)]
        self._full = [rule for rule in namings if not rule.naming.short]
        self._short = [rule for rule in namings if rule.naming.short]
        self.has_shorts = bool(self._short)
        self._shortens = any(None in rule.parts for rule in self._short)
        self.has_worded_shorts = any(isinstance(rule.parts[0], str) for rule in self._short)
        self._pronouns = [
            (each, entity_test(each.condition, each.variable, conditions))
            for each in rules
            if isinstance(each, Pronouns)
        ]
        self._features = [
            (
                tuple(n.text for n in each.features),
                entity_test(each.condition, each.variable, conditions),
            )
            for each in rules
            if isinstance(each, Features)
        ]

    def full(self, frame: Frame, hidden: frozenset[int] = frozenset()) -> EntityName | None:
        """The name for a first mention; None if the entity cannot be mentioned."""
        if frame.label is not None:
            return EntityName((frame.label,), None)
        for rule in self._full:
            is_possible = rule.needs is None or rule.needs in frame.facts
            if is_possible and (name := rule.name(frame, hidden)):
                return name
        return None

    def shorts(self, frame: Frame, hidden: frozenset[int] = frozenset()) -> list[EntityName]:
        """What every `short name` statement that applies gives, in order."""
        full = self.full(frame, hidden) if self._shortens else None
        return [name for rule in self._short if (name := rule.name(frame, hidden, full))]

    def features(self, frame: Frame) -> tuple[tuple[str, ...], ...]:
        """The features that each `features` statement that applies gives, in order."""
        if not self._features:
            return ()
        return tuple([names for names, applies in self._features if applies(frame)])

    def pronouns(self, frame: Frame) -> Pronouns | None:
        for each, applies in self._pronouns:
            if applies(frame):
                return each
        return None
