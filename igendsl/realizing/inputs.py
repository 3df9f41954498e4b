"""The search's input: a few tags at a time, put to the grammar's guards and reduced to a shape."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import combinations
from typing import Any

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANY, key
from igendsl.planning.messages import Group, Message, Tag
from igendsl.realizing.finishing.entities import Entities
from igendsl.realizing.guards import TAG, Check, TagScope
from igendsl.realizing.relations import beyond, bound_tag, related
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.shapes import HAS_PRONOUN, NAMED, NOBODY, Shape, TagShape, tag_symbol
from igendsl.realizing.terms import feature
from igendsl.realizing.windows import Link, claims

_MOST_COMBINED = 4
"""With more wordings for values of one list, what is left is offered after one, or all."""


_MOST_VERDICTS = 8192
_tag_shape: Callable[[tuple[Any, ...]], TagShape] = partial(tuple.__new__, TagShape)
"""From all its fields, in a third of the time that its constructor takes."""


@dataclass(slots=True)
class Input:
    """What the numbers in the shape stand for."""

    tags: tuple[Tag, ...]
    entities: tuple[Frame, ...]
    shape: Shape


@dataclass(slots=True)
class Wordable:
    """What can word an input, and what is `known` of its entities if the ranker asks.

    The fallback may say the tags whose keys are `unworded`, and the facts that are `stranded`.
    """

    repertoire: Repertoire
    known: Entities | None
    unworded: Container[str] = ()
    stranded: Collection[Fact] = ()


_Offer = tuple[Tag, Frame, int, tuple[str, ...] | None, bool]
"""A tag or a piece of one; its message's focus; its mask; for a piece, the symbols of the guards
that word just its values; and whether it is `itemized`.
"""


class InputReader:
    """For one grammar. `features` are those that its examples have.

    It keeps the verdicts of local guards on plain values, by all that those values hold.
    """

    def __init__(self, features: Collection[str]) -> None:
        self._features = features
        self._valued = {each.partition("=")[0] for each in features if "=" in each}
        self._verdicts: dict[object, dict[str, bool]] = {}

    def read(
        self, messages: Sequence[Message], group: Group, pool: Pool, wordable: Wordable
    ) -> Input:
        """The input for some messages of a group."""
        repertoire, category = wordable.repertoire, messages[0].category
        offers: list[_Offer] = []
        joined: list[_Offer] = []
        is_nested = False
        for message in messages:
            for tag in message.tags:
                offer: _Offer = tag, message.focus, 1 << len(offers), None, False
                if len(tag.facts) == 1 or tag.adopted:
                    offers.append(offer)
                else:
                    for piece in _divided(offer, repertoire):
                        (offers if piece[2].bit_count() == 1 else joined).append(piece)
        size = len(offers)
        numbers: dict[Frame, int] = {}
        given: tuple[int, ...] = ()
        for frame in messages[0].entities:
            given += (numbers.setdefault(frame, len(numbers)),)
        tags: list[Tag] = []
        shapes: list[TagShape] = []
        for offer in offers + joined:
            tag = offer[0]
            shapes.append(self._shape(offer, len(tags), numbers, wordable))
            tags.append(tag)
            is_nested = is_nested or tag.facts[0].subject is not tag.subject
        if is_nested:
            shapes = _with_holders(tags, shapes, size)
        frames = tuple(numbers)
        entities = _entity_symbols(frames, pool, wordable)
        relations: list[tuple[str, tuple[int, ...]]] = []
        for check in repertoire.relations:
            if check.guard.scope is TagScope.INPUT:
                found = related(check, tags, shapes, frames)
            else:
                found = beyond(check, tags, shapes, frames, group, pool)
            for values in found:
                relations.append((check.symbol, values))
        shape = Shape(tuple(shapes), size, entities, tuple(relations), category, given)
        return Input(tuple(tags), frames, shape)

    def _shape(
        self, offer: _Offer, place: int, numbers: dict[Frame, int], wordable: Wordable
    ) -> TagShape:
        tag, focus, mask, paraphrases, itemized = offer
        facts, checks = tag.facts, wordable.repertoire.tag_checks
        first, (name, symbols) = facts[0], _named(tag.name)
        about = subject = numbers.setdefault(tag.subject, len(numbers))
        if focus is not tag.subject:
            about = numbers.setdefault(focus, len(numbers))
        entity, many = NOBODY - 1 - place, False
        if len(facts) > 1:
            many = len({fact.target or fact.text for fact in facts}) > 1
        elif first.target:
            entity = numbers.setdefault(first.target, len(numbers))
        if tag.adopted:
            symbols = ()
        elif name in checks:
            own = checks[name]
            if paraphrases is not None:
                symbols += paraphrases
                own = [each for each in own if not each.guard.paraphrased[0]]
            symbols += self._met(own, tag, name)
        stranded = wordable.stranded and all(map(wordable.stranded.__contains__, facts))
        if stranded or tag.adopted or name in wordable.unworded:
            symbols += tag_symbol(ANY), *self._met(checks.get(ANY, ()), tag, ANY)
        marked = feature(name, first.text) if name in self._valued else ""
        marked = marked if marked in self._features else ""
        return _tag_shape(
            (name, symbols, mask, subject, about, entity, many, marked, 0, 0, itemized)
        )

    def _met(self, checks: Sequence[Check], tag: Tag, name: str) -> tuple[str, ...]:
        """The symbols of the guards that hold of a tag."""
        kept, bound = self._kept(tag), None
        symbols = []
        for check in checks:
            verdict = kept.get(check.symbol)
            if verdict is None:
                bound = bound or bound_tag(tag, name, TAG)
                verdict = check.holds(bound)
                if verdict is not None and check.is_local:
                    kept[check.symbol] = verdict
            if verdict:
                symbols.append(check.symbol)
        return tuple(symbols)

    def _kept(self, tag: Tag) -> dict[str, bool]:
        values: list[object] = [tag.attribute]
        for fact in tag.facts:
            if fact.target is not None:
                return {}
            values += fact.key, fact.text, fact.value, fact.computed
        kept = self._verdicts.get(held := tuple(values))
        if kept is None:
            if len(self._verdicts) >= _MOST_VERDICTS:
                self._verdicts.clear()
            kept = self._verdicts[held] = {}
        return kept


@lru_cache(maxsize=4096)
def _named(name: str) -> tuple[str, tuple[str, ...]]:
    """The key of a tag of this name, and the symbol that it has before any guard."""
    return key(name), (tag_symbol(key(name)),)


def _entity_symbols(
    frames: Sequence[Frame], pool: Pool, wordable: Wordable
) -> tuple[tuple[str, ...], ...]:
    """An entity is put to each guard once a record, however many inputs it is in."""
    known: dict[Frame, tuple[tuple[str, ...], dict[str, bool | None]]]
    known, found = pool.memo.setdefault(Input, {}), []
    for frame in frames:
        if frame not in known:
            has_pronoun = bool(wordable.known and wordable.known.pronouns(frame))
            known[frame] = (NAMED,) * bool(pool.name(frame)) + (HAS_PRONOUN,) * has_pronoun, {}
        symbols, verdicts = known[frame]
        for check in wordable.repertoire.entity_checks:
            if (symbol := check.symbol) not in verdicts:
                verdicts[symbol] = check.holds(frame)
            if verdicts[symbol]:
                symbols += (symbol,)
        found.append(symbols)
    return tuple(found)


def _divided(whole: _Offer, repertoire: Repertoire) -> list[_Offer]:
    """A list as the pieces that productions can say apart, and then the ways to join them.

    A wording of some values consumes only those, and the others can still be printed as a list.
    """
    tag, focus, mask, _, _ = whole
    facts, name = tag.facts, key(tag.name)
    worded: dict[tuple[Fact, ...], list[str]] = {}
    for check in repertoire.tag_checks.get(name, ()):
        if check.guard.paraphrased[0] and check.holds({TAG: facts}):
            worded.setdefault(_singled_out(check, facts), []).append(check.symbol)
    itemized = name in repertoire.itemized
    if not itemized and worded.keys() <= {facts}:
        return [whole]
    chosen = [frozenset(each) for each in worded]
    kinds = {f: f if itemized else tuple([f in each for each in chosen]) for f in facts}
    bits = {kind: mask << place for place, kind in enumerate(dict.fromkeys(kinds.values()))}
    pieces: dict[object, list[Fact]] = {}
    for fact, kind in kinds.items():
        pieces.setdefault(kind, []).append(fact)
    sets = [*map(tuple, pieces.values()), facts, *worded]
    sets += [tuple([f for f in facts if f not in gone]) for gone in _unions(chosen)]
    return [
        (
            replace(tag, facts=each),
            focus,
            sum({bits[kinds[fact]] for fact in each}),
            tuple(worded.get(each, ())),
            itemized and len(each) > 1 and each not in worded,
        )
        for each in dict.fromkeys(sets)
        if each
    ]


def _singled_out(check: Check, facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """The values that a condition, which holds of the list, is about. A count is about them all."""
    affirmed = [f for f in facts if any(pick({TAG: (f,)}) for pick in check.picks)]
    alone = [fact for fact in affirmed if check.holds({TAG: (fact,)})]
    return tuple(alone or affirmed or facts)


def _unions(sets: Sequence[frozenset[Fact]]) -> Iterator[Collection[Fact]]:
    counts = range(1, len(sets) + 1) if len(sets) <= _MOST_COMBINED else (1, len(sets))
    for count in counts:
        for some in combinations(sets, count):
            yield frozenset().union(*some)


def _with_holders(tags: Sequence[Tag], shapes: Sequence[TagShape], size: int) -> list[TagShape]:
    """The shapes with the nested frames that hold their values, and the tags that they exclude."""
    through: dict[Link, int] = {}
    alike: dict[object, int] = {}
    ways = []
    for place, tag in enumerate(tags):
        way = []
        for link, frames in claims((tag,)).items():
            way.append(step := (link, frozenset(frames)))
            if place < size:
                through[link] = through.get(link, 0) | shapes[place].mask
                alike[step] = alike.get(step, 0) | shapes[place].mask
        ways.append(way)
    holders: dict[object, int] = {None: 0}
    found = list(shapes)
    for place, way in enumerate(ways):
        shape, clash = shapes[place], 0
        for step in way:
            clash |= through.get(step[0], 0) & ~alike.get(step, 0)
        is_path = way and shape.key.endswith(f"{way[0][0][1]}.{tags[place].facts[0].key}")
        if is_path or clash:
            holder = holders.setdefault(way[0] if is_path else None, len(holders))
            found[place] = shape._replace(holder=holder, clash=clash & ~shape.mask)
    return found
