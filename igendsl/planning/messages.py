"""The document plan: paragraphs of groups of messages, each message a set of tags."""

from __future__ import annotations

from dataclasses import dataclass

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.diagnostics import Position


@dataclass(slots=True, eq=False)
class Tag:
    """One thing to say about `subject`: a value, or a list of them. Productions consume tags.

    A fact with a `target` is said by naming that entity. `attribute` is the way from the subject to
    the value, as the input spelled it, for a sentence made from the attribute's name. An
    `adopted` tag is of an entity that lacks its name, for which the subject only stands in: no
    production may take it for the subject's own.
    """

    name: str
    subject: Frame
    facts: tuple[Fact, ...]
    attribute: tuple[str, ...]
    adopted: bool = False

    @property
    def entity(self) -> Frame | None:
        """The entity that the value is, if it is exactly one."""
        return self.facts[0].target if len(self.facts) == 1 else None


@dataclass(slots=True, eq=False)
class Message:
    """An instantiated predicate (Duboue 2005, 5.1). `at` is the schema step that chose it.

    A message from `say CATEGORY(x)` has that `category` and the `entities` that it is given. Its
    tags are on offer, and the phrase says those that it can.
    """

    predicate: str
    focus: Frame
    tags: tuple[Tag, ...]
    at: Position | None = None
    category: str = ""
    entities: tuple[Frame, ...] = ()

    def with_tags(self, tags: tuple[Tag, ...]) -> Message:
        return Message(self.predicate, self.focus, tags, self.at, self.category, self.entities)


Group = tuple[Message, ...]
"""The messages between two boundaries. They may share sentences; those of two groups never do."""

Paragraph = tuple[Group, ...]
