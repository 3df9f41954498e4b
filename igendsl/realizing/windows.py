"""Cutting a group of messages into runs that are searched one at a time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.language.settings import Settings
from igendsl.language.syntax import ANY, key
from igendsl.planning.messages import Group, Message, Tag
from igendsl.realizing.repertoire import Repertoire
from igendsl.realizing.shapes import TagShape

Link = tuple[Frame, str]
_Weighed = Callable[[Message], Sequence[Tag]]
"""Gives the tags of a message that take up room in a run."""


def windows(
    group: Group, settings: Settings, together: Sequence[list[str]], repertoire: Repertoire
) -> Sequence[Sequence[Message]]:
    """Cut a group into runs of about `window` tags, so that time grows in step with the facts.

    A run also ends before a message about a second nameless frame of one kind (another school,
    another year). It stretches to take in a tag that must be said `together` with one that it has,
    or that a hand-written production says with it. Tags that a listing can say take up no room.
    """
    size, is_merged = settings.window, settings.lists == "merged"
    if _is_one_run(group, size, is_merged):
        return [group]

    def weighed(message: Message) -> Sequence[Tag]:
        return [t for t in message.tags if not is_listed(t)] if repertoire.listed else message.tags

    def is_listed(tag: Tag) -> bool:
        name = key(tag.name)
        return (name if name in repertoire.tags else ANY) in repertoire.listed

    is_chained = settings.chooser == "chains"
    whole = _merged_lists(group, weighed, is_chained) if is_merged else list(map(_unlisted, group))
    return list(_runs(whole, size, [*together, *repertoire.spans], weighed))


def _is_one_run(group: Group, size: int, keeps_lists: bool) -> bool:
    """A shortcut for most groups: few tags, no lists to merge or undo, and no frames that clash."""
    count, singles, is_nested = 0, set(), False
    for message in group:
        count += len(message.tags)
        for tag in message.tags:
            if len(tag.facts) > 1 and not keeps_lists:
                return False
            is_nested = is_nested or len(tag.facts) > 1 or tag.facts[0].subject is not tag.subject
        if len(message.tags) == 1:
            if tag.name in singles:
                return False
            singles.add(tag.name)
    held: dict[Link, set[Frame]] = {}
    for message in group if is_nested and len(group) > 1 else ():
        for link, frames in claims(message.tags).items():
            if held.setdefault(link, frames) != frames:
                return False
    return 0 < count <= size


def _runs(
    whole: Sequence[Message], size: int, partners: Sequence[list[str]], weighed: _Weighed
) -> Iterator[list[Message]]:
    stretch = max([size, *map(len, partners)])
    messages = [part for each in whole for part in _parts(each, stretch, len(weighed(each)))]
    remaining = sum([len(weighed(message)) for message in messages])
    run: list[Message] = []
    held: dict[Link, set[Frame]] = {}
    room = 0
    for place, message in enumerate(messages):
        tags = weighed(message)
        links = claims(tags)
        clash = any(held.get(link, frames) != frames for link, frames in links.items())
        is_full = len(tags) > max(room, 0) or not run
        if is_full and run and partners and room > -stretch:
            ahead = messages[place : place + size]
            is_full = not _are_partners(run[-2 * stretch :], ahead, partners)
        if clash or is_full:
            if run:
                yield run
            runs_left = -(-remaining // size)
            run, held, room = [], {}, -(-remaining // max(runs_left, 1))
        run.append(message)
        held |= links
        room -= len(tags)
        remaining -= len(tags)
    if run:
        yield run


def claims(tags: Sequence[Tag]) -> dict[Link, set[Frame]]:
    """For each link between a tag's subject and its values, the frames that it goes through."""
    found: dict[Link, set[Frame]] = {}
    for tag in tags:
        for fact in tag.facts:
            frame = fact.subject
            while frame is not tag.subject and frame.parent is not None:
                found.setdefault((frame.parent.subject, frame.parent.key), set()).add(frame)
                frame = frame.parent.subject
    return found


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


def _parts(message: Message, size: int, weight: int) -> list[Message]:
    if weight <= size:
        return [message]
    starts = range(0, len(message.tags), size)
    return [replace(message, tags=message.tags[start : start + size]) for start in starts]


def _merged_lists(group: Group, weighed: _Weighed, is_chained: bool) -> list[Message]:
    """Merge messages that each give one value of one tag into a list, if they are neighbours.

    A value of which more is said stays apart, for a production may describe it in its place. If the
    text `is_chained`, it joins the list, and what is said of it follows.
    """
    described = set() if is_chained else {t.subject for message in group for t in message.tags}

    def kind(message: Message) -> object:
        tag = message.tags[0] if len(message.tags) == 1 else None
        if tag is None or tag.entity in described:
            return message
        if tag.facts[0].subject is not tag.subject and not weighed(message):
            return message
        return tag.name, tag.subject, message.focus

    runs: list[list[Message]] = []
    last: dict[Frame | None, tuple[object, list[Message]]] = {}
    for message in group:
        subject = message.tags[0].subject if message.tags else None
        known, run = last.get(subject, (None, []))
        if (this := kind(message)) == known and (runs[-1] is run or _only_about(runs, run)):
            run.append(message)
        else:
            runs.append([message])
            last[subject] = this, runs[-1]
    return [run[0] if len(run) == 1 else _merged(run) for run in runs]


def _only_about(runs: Sequence[list[Message]], run: list[Message]) -> bool:
    """Whether all that follows the run is about its values, or about theirs."""
    start = next(at for at in reversed(range(len(runs))) if runs[at] is run)
    values: set[Frame | None] = set()
    for each in runs[start:]:
        for tag in (tag for message in each for tag in message.tags):
            if each is not run and tag.subject not in values:
                return False
            values.update(fact.target for fact in tag.facts)
    return True


def _unlisted(message: Message) -> Message:
    tags = [replace(tag, facts=(fact,)) for tag in message.tags for fact in tag.facts]
    return replace(message, tags=tuple(tags))


def _merged(messages: list[Message]) -> Message:
    facts = tuple(fact for message in messages for fact in message.tags[0].facts)
    return replace(messages[0], tags=(replace(messages[0].tags[0], facts=facts),))
