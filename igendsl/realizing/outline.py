"""A text's sentences with the values left open, to be filled from any record of the same shape."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple

from igendsl.knowledge.frames import Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.shapes import Shapes
from igendsl.planning.messages import Tag
from igendsl.realizing.tokens import Literal, Reference, Sentence, Token, Value

WARM_UP = 32
CACHED_OUTLINES = 4096
MOST_FACTS = 100
"""Larger records seldom share a shape."""


class _Gap(NamedTuple):
    """A token that needs the record. `frame` and `facts` are places in the pool's lists."""

    kind: type
    frame: int
    facts: tuple[int, ...]
    name: str
    attribute: tuple[str, ...]
    detail: object
    rule: object


class Outline(NamedTuple):
    """Holds no value. `owed` is the number of facts that the sentences say."""

    omitted: frozenset[int]
    consulted: frozenset[int]
    paragraphs: tuple[tuple[tuple[Literal | _Gap, ...], ...], ...]
    owed: int

    def pool(self, record: Record, names: Names) -> Pool:
        return Pool(record.without(self.omitted) if self.omitted else record, names, self.consulted)

    def fill(self, pool: Pool) -> list[list[Sentence]]:
        record = pool.record
        return [
            [
                [each if isinstance(each, Literal) else _token(each, record) for each in sentence]
                for sentence in paragraph
            ]
            for paragraph in self.paragraphs
        ]


class Outlines:
    """A bounded cache of outlines by shape.

    Finding shapes takes a pass over all of a domain's rules, so it starts only once a few records
    have shown that more are coming.
    """

    def __init__(self, shapes: Callable[[], Shapes]) -> None:
        self._shapes = cache(shapes)
        self._known: dict[Hashable, Outline | None] = {}
        self._records = 0
        self.get = self._known.get
        self.clear = self._known.clear

    def shape_of(self, record: Record) -> Hashable | None:
        """None if the record is not to be looked up."""
        if self._records < WARM_UP:
            self._records += 1
            return None
        shapes = self._shapes()
        return shapes.of(record) if shapes.is_exact and len(record.facts) <= MOST_FACTS else None

    def put(self, shape: Hashable, found: Outline | None) -> None:
        if len(self._known) < CACHED_OUTLINES:
            self._known[shape] = found


def outline(record: Record, pool: Pool, paragraphs: Sequence[Sequence[Sentence]]) -> Outline | None:
    """The outline of a record's sentences; None if a tag holds a link that the planner made up."""
    places = {fact: place for place, fact in enumerate(pool.record.facts)}

    def opened(token: Token) -> Literal | _Gap:
        if isinstance(token, Literal):
            return token
        if isinstance(token, Reference):
            return _Gap(Reference, token.entity.index, (), "", (), token.possessive, token.rule)
        tag, detail = token.tag, token.filters if isinstance(token, Value) else token.length
        facts = tuple(places[fact] for fact in tag.facts)
        return _Gap(
            type(token), tag.subject.index, facts, tag.name, tag.attribute, detail, token.rule
        )

    try:
        gaps = tuple(tuple(tuple(map(opened, s)) for s in paragraph) for paragraph in paragraphs)
    except KeyError:
        return None
    omitted = {fact.index for fact in record.facts} - {fact.index for fact in places}
    return Outline(frozenset(omitted), pool.consulted, gaps, len(pool.owed()))


def _token(gap: _Gap, record: Record) -> Token:
    kind, frame, places, name, attribute, detail, rule = gap
    held: object = record.frames[frame]
    if kind is not Reference:
        facts = tuple([record.facts[place] for place in places])
        held = Tag(name, record.frames[frame], facts, attribute)
    token: Token = kind(held, detail, rule)
    return token
