"""The search's input: a few tags at a time, put to the grammar's guards and reduced to a shape."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANY, key
from igendsl.planning.messages import Group, Message, Tag
from igendsl.realizing.finishing.entities import Entities
from igendsl.realizing.guards import TAG, Check, Scope
from igendsl.realizing.relations import beyond, bound_tag, related
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.shapes import HAS_PRONOUN, NAMED, NOBODY, Shape, TagShape, tag_symbol
from igendsl.realizing.terms import feature
from igendsl.realizing.windows import Link, claims

_MOST_COMBINED = 4
"""With more wordings for values of one list, what is left is offered after one, or all."""


@dataclass(frozen=True, slots=True)
class Input:
    """What the numbers in the shape stand for."""

    tags: tuple[Tag, ...]
    entities: tuple[Frame, ...]
    shape: Shape


class Reading(NamedTuple):
    """How to read an input. `features` are those that examples have. Only their ranker asks what
    is `known` of the entities, for their pronouns.

    The fallback may say the tags whose keys are `unworded`, and the facts that are `stranded`.
    """

    repertoire: Repertoire
    features: Container[str]
    known: Entities | None
    unworded: Container[str] = ()
    stranded: Collection[Fact] = ()


class _Offer(NamedTuple):
    """A tag or a piece of one. `paraphrases` are the symbols of the guards that word just these."""

    tag: Tag
    key: str
    focus: Frame
    mask: int
    paraphrases: tuple[str, ...] | None = None
    itemized: bool = False


def read_input(messages: Sequence[Message], group: Group, pool: Pool, reading: Reading) -> Input:
    """The input for some messages of a group."""
    repertoire = reading.repertoire
    offers: list[_Offer] = []
    joined: list[_Offer] = []
    for message in messages:
        for tag in message.tags:
            offer = _Offer(tag, key(tag.name), message.focus, 1 << len(offers))
            if len(tag.facts) == 1 or tag.adopted:
                offers.append(offer)
            else:
                for piece in _divided(offer, repertoire):
                    (offers if piece.mask.bit_count() == 1 else joined).append(piece)
    size = len(offers)
    offers += joined
    numbers: dict[Frame, int] = {}
    given = tuple([numbers.setdefault(each, len(numbers)) for each in messages[0].entities])
    shapes = [_shape(offer, place, numbers, reading) for place, offer in enumerate(offers)]
    tags = tuple([offer.tag for offer in offers])
    if any(tag.facts[0].subject is not tag.subject for tag in tags):
        shapes = _with_holders(tags, shapes, size)
    frames = tuple(numbers)
    entities = tuple([_entity_symbols(frame, pool, reading) for frame in frames])
    relations = tuple(
        (check.symbol, values)
        for check in repertoire.relations
        for values in (
            related(check, tags, shapes, frames)
            if check.guard.scope is Scope.INPUT
            else beyond(check, tags, shapes, frames, group, pool)
        )
    )
    shape = Shape(tuple(shapes), size, entities, relations, messages[0].category, given)
    return Input(tags, frames, shape)


def _shape(offer: _Offer, place: int, numbers: dict[Frame, int], reading: Reading) -> TagShape:
    tag, name, focus, mask, paraphrases, itemized = offer
    repertoire, features, _, unworded, stranded = reading
    facts, checks = tag.facts, repertoire.tag_checks
    first = facts[0]
    subject = numbers.setdefault(tag.subject, len(numbers))
    about = subject if focus is tag.subject else numbers.setdefault(focus, len(numbers))
    target = first.target if len(facts) == 1 else None
    entity = numbers.setdefault(target, len(numbers)) if target else NOBODY - 1 - place
    symbols = [] if tag.adopted else [tag_symbol(name)]
    if name in checks and not tag.adopted:
        own = checks[name]
        if paraphrases is not None:
            symbols += paraphrases
            own = [each for each in own if not each.guard.paraphrased[0]]
        symbols += _met(own, tag, name)
    if name in unworded or tag.adopted or (stranded and all(map(stranded.__contains__, facts))):
        symbols += tag_symbol(ANY), *_met(checks.get(ANY, ()), tag, ANY)
    marked = feature(name, first.text) if features else ""
    marked = marked if marked in features else ""
    many = len(facts) > 1 and len({fact.target or fact.text for fact in facts}) > 1
    return TagShape(name, (*symbols,), mask, subject, about, entity, many, marked, 0, 0, itemized)


def _met(checks: Sequence[Check], tag: Tag, name: str) -> list[str]:
    """The symbols of the guards that hold of a tag. What is found of plain values is kept."""
    plain = [(f.key, f.text, f.value, f.computed) for f in tag.facts if f.target is None]
    values = (tag.attribute, *plain) if len(plain) == len(tag.facts) else None
    bound = None
    symbols = []
    for check in checks:
        verdict = check.verdicts.get(values) if check.verdicts else None
        if verdict is None:
            bound = bound or bound_tag(tag, name, TAG)
            verdict = check.holds(bound, values)
        if verdict:
            symbols.append(check.symbol)
    return symbols


def _entity_symbols(frame: Frame, pool: Pool, reading: Reading) -> tuple[str, ...]:
    """An entity is put to each guard once a record, however many inputs it is in."""
    known: dict[str, bool] | None = pool.memo.get((Input, frame))
    if known is None:
        has_pronoun = bool(reading.known and reading.known.pronouns(frame))
        known = pool.memo[Input, frame] = {NAMED: bool(pool.name(frame)), HAS_PRONOUN: has_pronoun}
    symbols = [symbol for symbol in (NAMED, HAS_PRONOUN) if known[symbol]]
    for check in reading.repertoire.entity_checks:
        if (symbol := check.symbol) not in known:
            known[symbol] = check.holds({check.guard.variables[0]: (frame,)})
        if known[symbol]:
            symbols.append(symbol)
    return tuple(symbols)


def _divided(whole: _Offer, repertoire: Repertoire) -> list[_Offer]:
    """A list as the pieces that productions can say apart, and then the ways to join them.

    A wording of some values consumes only those, and the others can still be printed as a list.
    """
    facts = whole.tag.facts
    worded: dict[tuple[Fact, ...], list[str]] = {}
    for check in repertoire.tag_checks.get(whole.key, ()):
        if check.guard.paraphrased[0] and check.holds({TAG: facts}):
            worded.setdefault(_singled_out(check, facts), []).append(check.symbol)
    itemized = whole.key in repertoire.itemized
    if not itemized and worded.keys() <= {facts}:
        return [whole]
    chosen = [frozenset(each) for each in worded]
    kinds = {f: f if itemized else tuple([f in each for each in chosen]) for f in facts}
    bits = {kind: whole.mask << place for place, kind in enumerate(dict.fromkeys(kinds.values()))}
    pieces: dict[object, list[Fact]] = {}
    for fact, kind in kinds.items():
        pieces.setdefault(kind, []).append(fact)
    sets = [*map(tuple, pieces.values()), facts, *worded]
    sets += [tuple([f for f in facts if f not in gone]) for gone in _unions(chosen)]
    return [
        _Offer(
            replace(whole.tag, facts=each),
            whole.key,
            whole.focus,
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
    ways = [[(link, frozenset(f)) for link, f in claims([tag]).items()] for tag in tags]
    through: dict[Link, int] = {}
    alike: dict[object, int] = {}
    for way, shape in zip(ways[:size], shapes, strict=False):
        for step in way:
            through[step[0]] = through.get(step[0], 0) | shape.mask
            alike[step] = alike.get(step, 0) | shape.mask
    holders: dict[object, int] = {None: 0}
    found = []
    for tag, way, shape in zip(tags, ways, shapes, strict=True):
        clash = 0
        for step in way:
            clash |= through.get(step[0], 0) & ~alike.get(step, 0)
        is_path = bool(way) and shape.key.endswith(f"{way[0][0][1]}.{tag.facts[0].key}")
        holder = holders.setdefault(way[0] if is_path else None, len(holders))
        found.append(shape._replace(holder=holder, clash=clash & ~shape.mask))
    return found
