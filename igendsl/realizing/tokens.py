"""What the chart hands to finishing: sentences of tokens in which values are still opaque."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from igendsl.knowledge.frames import Frame
from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import Filter
from igendsl.planning.messages import Tag
from igendsl.realizing import derivation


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


def derived(tokens: Sentence) -> derivation.Sentence:
    """The tokens as a derivation with no structure, until the chart gives its own."""
    tags = list(dict.fromkeys(t.tag for t in tokens if isinstance(t, Value | Paraphrase)))
    entities = list(dict.fromkeys(t.entity for t in tokens if isinstance(t, Reference)))

    def phrase(row: Sentence, at: Position | None, tag: Tag | None) -> derivation.Derivation:
        children, row = [], list(row)
        while row:
            token = row.pop(0)
            if isinstance(token, Paraphrase):
                children.append(phrase(row[: token.length], token.rule, token.tag))
                del row[: token.length]
                continue
            item: s.Item
            bound: dict[derivation.SlotKey, int] = {}
            named = {}
            if isinstance(token, Literal):
                item = s.Words(token.text)
            elif isinstance(token, Value):
                item = s.Slot(token.tag.name, (), token.filters)
                bound = defaultdict(partial(tags.index, token.tag))
            else:
                item = s.Mention(s.Name("x"), token.possessive)
                named["x"] = entities.index(token.entity)
            production = s.Production(s.Category("P"), (item,), at=token.rule)
            children.append(derivation.Derivation(production, (item,), bound, named))
        items = (s.Category("P"),) * len(children)
        production = s.Production(s.Category("P"), items, at=at)
        silent: dict[derivation.SlotKey, int] = {("", ()): tags.index(tag)} if tag else {}
        return derivation.Derivation(production, items, silent, {}, [[c] for c in children])

    return derivation.Sentence(phrase(tokens, None, None), tags, entities)
