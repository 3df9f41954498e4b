"""Edges of the chart (Varges 2003, 6.4), and the tokens that an edge's derivation spells out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from igendsl.language import syntax
from igendsl.realizing.finishing import english
from igendsl.realizing.inputs import Input, TagShape
from igendsl.realizing.productions import (
    NOBODY,
    OUT_OF_ORDER_COST,
    Compiled,
    prints_attribute,
    slot_key,
)
from igendsl.realizing.tokens import Literal, Paraphrase, Reference, Sentence, Value


class Edge:
    """A phrase: a production applied to tags, smaller edges and entities, which are its `parts`.

    `mask` has a bit for each tag consumed. `ending` is the entity whose name closes the phrase.
    `priority` (a person's choice) outranks `score` (the ranker's), which outranks `cost` (the
    simpler derivation) and then `lines` (the earlier productions). `chain` holds the productions
    used since the phrase last gained a tag. `relevant` is the table of expectations by instance.
    `disorder` counts parts that come later than the plan has them. Edges of one `kind` can take
    each other's place.
    """

    __slots__ = (
        "_namings",
        "arguments",
        "chain",
        "children",
        "cosines",
        "cost",
        "disorder",
        "ending",
        "expectation",
        "kind",
        "lines",
        "mask",
        "parts",
        "priority",
        "relevant",
        "rule",
        "score",
        "tokens",
    )

    def __init__(self, rule: Compiled, parts: tuple[Any, ...], tags: Sequence[TagShape]) -> None:
        self.rule = rule
        self.parts = parts
        own = len(rule.tags)
        self.children: tuple[Edge, ...] = parts[own : own + len(rule.children)]
        mask, priority, cost, lines = 0, rule.priority, rule.cost, rule.lines
        disorder = 0
        for place in parts[:own]:
            disorder += mask >> place > 0
            mask |= 1 << place
        phrases = []
        for child in self.children:
            disorder += child.disorder + (0 < child.mask < mask & -mask)
            mask |= child.mask
            priority += child.priority
            cost += child.cost
            lines += child.lines
            phrases.append(child.tokens)
        self.mask: int = mask
        self.priority: int = priority
        self.disorder: int = disorder
        self.cost: int = cost
        self.lines: tuple[int, ...] = lines
        self.chain: tuple[int, ...] = ()
        for child in self.children:
            if child.mask == mask:
                self.chain += (*child.chain, child.rule.number)
        if rule.agreements:
            agreed = [many if tags[parts[at]].many else one for at, one, many in rule.agreements]
            self.tokens: str = rule.template.format(*phrases, agreed=agreed)
        else:
            self.tokens = rule.template.format(*phrases)
        self.arguments: tuple[int, ...] = tuple([parts[place] for place in rule.head])
        last = rule.production.items[-1]
        self.ending: int = NOBODY
        if type(last) is syntax.Category:
            self.ending = parts[rule.places[-1]].ending
        elif type(last) is syntax.Slot and not prints_attribute(last):
            self.ending = tags[parts[rule.places[-1]]].entity
        elif type(last) is syntax.Mention and not last.possessive:
            self.ending = parts[rule.places[-1]]
        self.kind: tuple[str, tuple[int, ...], int, int]
        self._namings: tuple[tuple[int, bool], ...] | None = None
        self.score = 0.0
        self.expectation = 1.0
        self.relevant: Any = None
        self.cosines: Any = None

    def rank(self) -> tuple[int, float, int, tuple[int, ...]]:
        """Among edges that say the same tags, the least is the best."""
        return (
            -self.priority,
            -self.score,
            self.cost + OUT_OF_ORDER_COST * self.disorder,
            self.lines,
        )

    def namings(self, tags: Sequence[TagShape]) -> tuple[tuple[int, bool], ...]:
        """Each entity that the phrase names, in order, and whether it opens a clause there."""
        if self._namings is None:
            found: list[tuple[int, bool]] = []
            opens = True
            for item, place in zip(self.rule.production.items, self.rule.places, strict=True):
                if type(item) is syntax.Category:
                    found += self.parts[place].namings(tags)
                elif type(item) is syntax.Mention:
                    found.append((self.parts[place], opens))
                elif type(item) is syntax.Slot and tags[self.parts[place]].entity >= 0:
                    found.append((tags[self.parts[place]].entity, False))
                opens = type(item) is syntax.Words and item.text in english.COORDINATORS
            self._namings = tuple(found)
        return self._namings

    def derivation(self, depth: int = 0) -> Iterator[tuple[int, Edge]]:
        """This edge and those that it was made from, top down, each with its depth."""
        yield depth, self
        for child in self.children:
            yield from child.derivation(depth + 1)


def spell(edge: Edge, given: Input) -> Sentence:
    """The edge's tokens for an input that has the shape it was made for."""
    rule, parts, at = edge.rule, edge.parts, edge.rule.production.at
    tokens: Sentence = []
    printed = set()
    for item, place in zip(rule.production.items, rule.places, strict=True):
        match item:
            case syntax.Words(text):
                tokens.append(Literal(text, at))
            case syntax.Slot():
                tokens.append(Value(given.tags[parts[place]], item.filters, at))
                if not prints_attribute(item):
                    printed.add(slot_key(item))
            case syntax.Mention(_, possessive):
                tokens.append(Reference(given.entities[parts[place]], possessive, at))
            case syntax.Category():
                tokens += spell(parts[place], given)
            case syntax.Agree(_, one, many):
                tokens.append(Literal(many if given.shape.tags[parts[place]].many else one, at))
    for place, tag in reversed(list(enumerate(rule.tags))):
        if tag not in printed:
            tokens.insert(0, Paraphrase(given.tags[parts[place]], len(tokens), at))
    return tokens
