"""What the chart hands to finishing: sentences of tokens in which values are still opaque."""

from __future__ import annotations

from dataclasses import dataclass

from igendsl.knowledge.frames import Frame
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import Filter
from igendsl.planning.messages import Tag


@dataclass(slots=True)
class Literal:
    """The words of one string of a production, such as `was born in`, `, which` or `'s`."""

    text: str
    rule: Position | None


@dataclass(slots=True)
class Value:
    """A tag's value or list of values. Entities among them are named."""

    tag: Tag
    filters: tuple[Filter, ...]
    rule: Position | None


@dataclass(slots=True)
class Reference:
    """A mention of an entity, to become a name, a short name or a pronoun."""

    entity: Frame
    possessive: bool
    rule: Position | None


@dataclass(slots=True)
class Paraphrase:
    """A tag that the next `length` tokens say in the production's own words. It prints nothing."""

    tag: Tag
    length: int
    rule: Position | None


Token = Literal | Value | Reference | Paraphrase
Sentence = list[Token]
