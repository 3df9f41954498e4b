"""Merging one part of a domain: which learned lines are open to change, and which are set aside."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass

from igendsl.language.lock import Digest, Entry, Lock, bare
from igendsl.language.syntax import SelectionRule
from igendsl.learning.merging.standing import Files, items
from igendsl.learning.merging.topics import topics


@dataclass(frozen=True, slots=True)
class Scope:
    """`owns(file, line)` tells whether a line of one of the learned `files` is being learned."""

    files: Collection[str]
    owns: Callable[[str, Entry], bool]


def divided(lock: Lock, files: Files, proposed: Files, scope: Scope) -> tuple[Lock, Lock]:
    """The lock's entries within the scope, and the others.

    The lock names no files, so a moved line goes with the proposals of its kind, and a deleted one
    with those on its topic.
    """
    homes = {item.sense: item.file for item in items(files) if item.file in scope.files}
    about = {topic for item in items(proposed) for topic in topics(item.sense)}
    kinds = {_kind(item.sense) for item in items(proposed)}

    def is_within(entry: Entry) -> bool:
        sense = bare(entry)
        if sense in homes:
            return scope.owns(homes[sense], sense)
        return _kind(sense) in kinds or not about.isdisjoint(topics(sense))

    def side(wanted: bool) -> Lock:
        return Lock(
            tuple(each for each in lock.learned if is_within(each) == wanted),
            tuple(each for each in lock.overruled if is_within(each) == wanted),
        )

    return side(True), side(False)


def joined(first: Lock, second: Lock) -> Lock:
    """Both locks' entries. What the second holds keeps its standing there."""
    held = {bare(each) for each in (*second.learned, *second.overruled)}
    return Lock(
        (*(each for each in first.learned if bare(each) not in held), *second.learned),
        (*(each for each in first.overruled if bare(each) not in held), *second.overruled),
    )


def is_consult(line: Entry) -> bool:
    """Whether this is the one kind of rule that is learned with the wording."""
    return isinstance(line, SelectionRule) and line.action == "consult"


def _kind(line: Entry) -> object:
    return line if isinstance(line, Digest) else (type(line), is_consult(line))
