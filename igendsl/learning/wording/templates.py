"""A sentence or a piece of one with its values taken out, and the places where it stands."""

from __future__ import annotations

from typing import NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.learning.matching.sources import Source
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.marks import (
    MarkedText,
)
from igendsl.planning.messages import Tag

SUBJECT = 0


class Slot(NamedTuple):
    """A tag that a template prints. Entities are numbered; the template's own subject is 0.

    `entity` is set if another slot is about this one's value.
    """

    tag: str
    subject: int = SUBJECT
    entity: int | None = None


class Claim(NamedTuple):
    """A tag that a template says in other words, if it has this value."""

    tag: str
    subject: int
    value: str


class Mention(NamedTuple):
    entity: int = SUBJECT


Part = str | Slot | Mention
GLUE = ""
"""The part between two that have no space between them."""


class Template(NamedTuple):
    category: str
    parts: tuple[Part, ...]
    claims: tuple[Claim, ...] = ()

    @property
    def slots(self) -> list[Slot]:
        return list(dict.fromkeys(part for part in self.parts if isinstance(part, Slot)))

    @property
    def words(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str) and part]

    @property
    def sources(self) -> list[Source]:
        """What the template says."""
        return [*((slot.tag, "") for slot in self.slots), *((c.tag, c.value) for c in self.claims)]

    def order(self) -> tuple[str, str]:
        """A total order, for ties."""
        return self.category, repr(self[1:])


class Use(NamedTuple):
    """One place where a template stands. `tags` are those of its slots, and `subject` holds them.

    It `is_literal` unless the text has another word for one of the values, such as an adjective.
    """

    text: MarkedText
    sentence: int
    about: Frame
    subject: Subject
    tags: tuple[Tag, ...]
    is_reduced: bool
    is_literal: bool
