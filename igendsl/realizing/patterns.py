"""What a production asks of the input, as an experta rule (Varges 2003, 5.4 and appendix A).

Tags are patterns, joined on their entity variables, which do the work of his tag indices. Guards
are tested before the engine starts, and reach it as items of their own.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from igendsl.engine.backend import Rule
from igendsl.engine.rules import Action, Element, RuleBuilder
from igendsl.language.syntax import ANY
from igendsl.realizing.derivation import SlotKey
from igendsl.realizing.shapes import ENTITY, Shape

BEGIN = "!"
"""The symbol of the item that stands for the input as a whole."""

_OF = "\0"

Variable = str | SlotKey
"""An entity variable, or a tag of a production, which stands for a place in the input."""


class Pattern(NamedTuple):
    """Tags, entities and relations, each with the symbol that it must have.

    If there is a `focus`, that variable is the focus of every tag. A match gives each of the
    `variables` a number.
    """

    tags: tuple[tuple[SlotKey, str], ...]
    focus: str
    entities: tuple[tuple[str, str], ...]
    relations: tuple[tuple[str, tuple[Variable, ...]], ...]
    variables: tuple[Variable, ...]


def tag_variables(tag: SlotKey) -> dict[str, str]:
    """The variables that a tag binds, by the field of its item.

    Tags such as `$award.title(p)` and `$award.year(p)` share a variable for the frame that holds
    them, so that they are of one award.
    """
    name, arguments = tag
    fields = dict(zip(("subject", "entity"), arguments, strict=False))
    if arguments and (way := name.rpartition(".")[0]):
        fields["holder"] = f"{arguments[0]}{_OF}{way}"
    return fields


def is_holder(variable: str) -> bool:
    """Whether the variable is one that `tag_variables` made up."""
    return _OF in variable


def rule_of(pattern: Pattern, number: int) -> Rule:
    """The rule whose firings have the values of the pattern's variables."""
    builder = RuleBuilder()
    join_tags(builder, pattern)
    join_entities(builder, pattern)
    if not pattern.variables and not pattern.relations:
        builder.pattern(BEGIN)
    return builder.rule(Action(f"pattern {number}", number, number, identifiers(pattern.variables)))


def join_tags(builder: RuleBuilder, pattern: Pattern) -> list[str]:
    """Add the patterns for the tags, and return the variables that hold their bit vectors."""
    masks: list[str] = []
    for place, (tag, symbol) in enumerate(pattern.tags):
        fields = {field: identifier(name) for field, name in tag_variables(tag).items()}
        if pattern.focus:
            fields["focus"] = identifier(pattern.focus)
        masks.append(f"mask{place}")
        builder.pattern(symbol, value=identifier(tag), mask=masks[-1], **fields)
        earlier = {name for (name, _), _ in pattern.tags[:place]}
        if tag[0] == ANY or earlier & {tag[0], ANY}:
            keep_apart(builder, masks)
    return masks


def join_entities(builder: RuleBuilder, pattern: Pattern) -> None:
    for symbol, variables in pattern.relations:
        builder.pattern(
            symbol, **{f"r{at}": name for at, name in enumerate(identifiers(variables))}
        )
    for name, symbol in pattern.entities:
        builder.pattern(symbol, entity=identifier(name))


def keep_apart(builder: RuleBuilder, masks: list[str]) -> None:
    """No tag is consumed twice (6.4.1.1): the parts' bit vectors do not overlap."""
    if len(masks) > 1:
        builder.test(_two_apart if len(masks) == 2 else _apart, *masks)


def identifier(variable: Variable) -> str:
    """experta passes variables as keyword arguments, so theirs must be identifiers."""
    return f"x{str(variable).encode().hex()}"


def identifiers(variables: tuple[Variable, ...]) -> list[str]:
    return list(map(identifier, variables))


def input_items(shape: Shape) -> Iterator[Element]:
    """The working memory that patterns match."""
    yield Element(symbol=BEGIN)
    for entity, symbols in enumerate(shape.entities):
        for symbol in (ENTITY, *symbols):
            yield Element(symbol=symbol, entity=entity)
    for symbol, values in shape.relations:
        yield Element({f"r{at}": value for at, value in enumerate(values)}, symbol=symbol)
    for place, tag in enumerate(shape.tags):
        for symbol in tag.symbols:
            yield Element(
                symbol=symbol,
                value=place,
                mask=tag.mask,
                subject=tag.subject,
                focus=tag.focus,
                entity=tag.entity,
                holder=tag.holder,
            )


def _two_apart(one: int, other: int) -> bool:
    return not one & other


def _apart(*masks: int) -> bool:
    return sum(masks) == reduce(or_, masks)
