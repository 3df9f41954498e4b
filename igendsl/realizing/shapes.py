"""The shape of an input: all that the search can depend on, and no value.

So the search's result serves every record that has the same shape.
"""

from __future__ import annotations

from typing import NamedTuple

NOBODY = -1

ENTITY, NAMED, HAS_PRONOUN = "?", "@", "@it"
"""Symbols for each entity, each with a name, and each with a pronoun."""


class TagShape(NamedTuple):
    """`symbols` are those of the patterns that the tag matches. Entities are numbers.

    A value that is no entity has a negative number of its own, which joins with nothing. `mask`
    has the tag's bit; a list that productions can divide has one for each piece. `holder` numbers
    the nested frames that have the values, and `clash` has the bits of the tags that come through
    another frame of that kind. An `itemized` list has a piece for each value, for `CATEGORY+`.
    """

    key: str
    symbols: tuple[str, ...]
    mask: int
    subject: int = 0
    focus: int = 0
    entity: int = NOBODY - 1
    many: bool = False
    value_feature: str = ""
    holder: int = 0
    clash: int = 0
    itemized: bool = False


class Shape(NamedTuple):
    """The first `size` tags have one bit each, in the plan's order. The rest join pieces of lists.

    `entities` has the symbols of each entity, and `relations` a symbol with the tags and entities
    that meet a guard on several. A text is made of phrases of `category`; for a `say` step it is
    one phrase, whose arguments begin with the entities `given`.
    """

    tags: tuple[TagShape, ...]
    size: int
    entities: tuple[tuple[str, ...], ...] = ()
    relations: tuple[tuple[str, tuple[int, ...]], ...] = ()
    category: str = ""
    given: tuple[int, ...] = ()

    def features(self) -> list[str]:
        """What the input is compared with examples by: its tags, and some of their values."""
        tags = self.tags[: self.size]
        return [tag.key for tag in tags] + [tag.value_feature for tag in tags]


def tag_symbol(key: str) -> str:
    return f"${key}"
