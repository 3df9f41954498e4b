"""The chart's input: a few tags at a time, reduced to their shape.

The shape holds all that the search can depend on and no value, so its result serves every record
that has the same one.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from igendsl.knowledge.conditions import TAG
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANY, key
from igendsl.planning.messages import Group, Message, Tag
from igendsl.realizing.finishing.english import attribute_words
from igendsl.realizing.grammar import Grammar, Section
from igendsl.realizing.productions import ATTRIBUTE, ENTITY, NAMED, NOBODY, tag_symbol
from igendsl.realizing.terms import feature

HAS_PRONOUN = "@it"


class TagShape(NamedTuple):
    """`symbols` are those of the patterns that the tag matches. Entities are numbers.

    A value that is no entity has a negative number of its own, which joins with nothing.
    """

    key: str
    symbols: tuple[str, ...]
    subject: int
    focus: int
    entity: int
    many: bool
    value_feature: str


class Shape(NamedTuple):
    """`entities` holds, for each entity, the symbols of the patterns that it matches."""

    tags: tuple[TagShape, ...]
    entities: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Input:
    tags: tuple[Tag, ...]
    entities: tuple[Frame, ...]
    shape: Shape


def windows(
    group: Group, size: int, lists: str = "merged", together: Collection[list[str]] = ()
) -> Iterator[list[Message]]:
    """Cut a group into runs of about `size` tags, so that time grows in step with the facts.

    A run also ends before a message about a second nameless frame of one kind (another school,
    another year), since a production could pair its values with those of the first. It stretches
    to take in a tag that must be said `together` with one that it has.
    """
    run: list[Message] = []
    held: dict[object, object] = {}
    whole = _listed(group) if lists == "merged" else map(_unlisted, group)
    messages = [part for message in whole for part in _parts(message, size)]
    remaining = sum(len(message.tags) for message in messages)
    room = 0
    for place, message in enumerate(messages):
        claims = _claims(message)
        clash = any(held.get(link, holder) != holder for link, holder in claims.items())
        is_full = len(message.tags) > room
        if is_full and together and room > -size:
            is_full = not _are_partners(run, messages[place : place + size], together)
        if clash or is_full:
            if run:
                yield run
            runs_left = -(-remaining // size)
            run, held, room = [], {}, -(-remaining // max(runs_left, 1))
        run.append(message)
        held |= claims
        room -= len(message.tags)
        remaining -= len(message.tags)
    if run:
        yield run


def _are_partners(
    some: Sequence[Message], others: Sequence[Message], together: Collection[list[str]]
) -> bool:
    tags = [
        _Linked(key(tag.name), tag.subject, tag.entity or tag)
        for message in (*some, *others)
        for tag in message.tags
    ]
    first = (1 << sum(len(message.tags) for message in some)) - 1
    return any(mask & first and mask & ~first for mask in together_masks(together, tags))


class _Linked(NamedTuple):
    key: str
    subject: object
    entity: object


def together_masks(
    constraints: Collection[list[str]], tags: Sequence[TagShape | _Linked]
) -> Iterator[int]:
    """Co-occurrence constraints, specialised to the tags that belong together here (7.4.3.1)."""
    present = {tag.key for tag in tags}
    for names in constraints:
        first, *others = [name for name in names if name in present] or [""]
        for place, tag in enumerate(tags):
            if tag.key == first:
                yield 1 << place | sum(
                    1 << at
                    for at, other in enumerate(tags)
                    if other.key in others
                    and (other.subject in (tag.subject, tag.entity) or other.entity == tag.subject)
                )


def _parts(message: Message, size: int) -> list[Message]:
    if len(message.tags) <= size:
        return [message]
    starts = range(0, len(message.tags), size)
    return [replace(message, tags=message.tags[start : start + size]) for start in starts]


def _listed(group: Group) -> list[Message]:
    """Merge neighbouring messages that each give one value of one tag into a list."""
    subjects = {tag.subject for message in group for tag in message.tags}

    def kind(message: Message) -> object:
        if len(message.tags) != 1 or message.tags[0].entity in subjects:
            return message
        return message.tags[0].name, message.tags[0].subject, message.focus

    runs: list[list[Message]] = []
    last = None
    for message in group:
        if (this := kind(message)) == last:
            runs[-1].append(message)
        else:
            runs.append([message])
        last = this
    return [run[0] if len(run) == 1 else _merged(run) for run in runs]


def _unlisted(message: Message) -> Message:
    tags = [replace(tag, facts=(fact,)) for tag in message.tags for fact in tag.facts]
    return replace(message, tags=tuple(tags))


def _merged(messages: list[Message]) -> Message:
    facts = tuple(fact for message in messages for fact in message.tags[0].facts)
    return replace(messages[0], tags=(replace(messages[0].tags[0], facts=facts),))


def _claims(message: Message) -> dict[object, object]:
    """For each link between a tag's subject and its values, the frames that it goes through."""
    claims: dict[object, set[Frame]] = {}
    for tag in message.tags:
        for fact in tag.facts:
            frame = fact.subject
            while frame is not tag.subject and frame.parent is not None:
                claims.setdefault((frame.parent.subject, frame.parent.key), set()).add(frame)
                frame = frame.parent.subject
    return dict(claims)


def read_input(
    messages: Sequence[Message],
    pool: Pool,
    grammar: Grammar,
    features: Container[str],
    stranded: int = 0,
) -> Input:
    """The input for some messages. `stranded` has a bit for each tag that needs the fallback."""
    tags = [(tag, key(tag.name), message.focus) for message in messages for tag in message.tags]
    sections = grammar.sections([*(name for _, name, _ in tags), ANY])
    numbers: dict[Frame, int] = {}
    shapes = []
    for place, (tag, name, focus) in enumerate(tags):
        subject = numbers.setdefault(tag.subject, len(numbers))
        about = numbers.setdefault(focus, len(numbers))
        entity = numbers.setdefault(tag.entity, len(numbers)) if tag.entity else NOBODY - 1 - place
        symbols = _symbols(tag, name, sections)
        if stranded >> place & 1 or not any(name in section.tags for section in sections):
            symbols += _symbols(tag, ANY, sections)
        marked = feature(name, tag.facts[0].text) if features else ""
        marked = marked if marked in features else ""
        many = len(tag.facts) > 1 and len({fact.target or fact.text for fact in tag.facts}) > 1
        shapes.append(TagShape(name, symbols, subject, about, entity, many, marked))
    entity_tests = {symbol: test for s in sections for symbol, test in s.entity_tests.items()}
    entities = tuple(
        (
            ENTITY,
            *((NAMED,) if pool.name(frame) else ()),
            *((HAS_PRONOUN,) if features and pool.names.pronouns(frame) else ()),
            *(symbol for symbol, (name, test) in entity_tests.items() if test({name: (frame,)})),
        )
        for frame in numbers
    )
    return Input(tuple(tag for tag, _, _ in tags), tuple(numbers), Shape(tuple(shapes), entities))


def _symbols(tag: Tag, name: str, sections: Sequence[Section]) -> tuple[str, ...]:
    tests = {symbol: test for s in sections for symbol, test in s.tag_tests.get(name, {}).items()}
    if not tests:
        return (tag_symbol(name),)
    bound = {TAG: tag.facts}
    if name == ANY:
        words = " ".join(map(attribute_words, tag.attribute))
        bound[ATTRIBUTE] = (Fact(NOBODY, tag.subject, ATTRIBUTE, ATTRIBUTE, words),)
    return tag_symbol(name), *(symbol for symbol, test in tests.items() if test(bound))
