"""A domain's files against its lock: what stands as learned, is a person's, or was deleted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from igendsl.language import syntax
from igendsl.language.formatter import format_node
from igendsl.language.lock import Digest, Entry, Lock, bare, digest_of, wording_of
from igendsl.language.syntax import Statement
from igendsl.learning.merging.comments import as_learned, remarks_of
from igendsl.learning.merging.topics import topics

Files = Mapping[str, Sequence[Statement]]


class FiledStatement(NamedTuple):
    """A statement in a file. `sense` is what it is compared by."""

    file: str
    statement: Statement
    sense: Entry

    @classmethod
    def of(cls, file: str, statement: Statement) -> FiledStatement:
        if isinstance(statement, syntax.Example | syntax.Comment):
            return cls(file, statement, Digest(digest_of(statement, file)))
        return cls(file, statement, bare(statement))

    @property
    def entry(self) -> Entry:
        """The statement as a lock in memory holds it: with its comments."""
        if isinstance(self.sense, Digest):
            return replace(self.sense, comment=self.statement.comment)
        return self.statement


def items(files: Files) -> list[FiledStatement]:
    """Every statement but the blank lines."""
    return [
        FiledStatement.of(file, each)
        for file, statements in files.items()
        for each in statements
        if not isinstance(each, syntax.Blank)
    ]


class Standing:
    """`lock` has been `unsealed` with these files. What was `deleted` may be only a digest."""

    def __init__(self, files: Files, lock: Lock) -> None:
        self.base = {bare(each): each for each in lock.learned}
        self.overruled = {bare(e): e for e in lock.overruled if bare(e) not in self.base}
        current = items(files)
        self.present = {item.sense: item for item in current}
        self.learned = [item for item in current if item.sense in self.base]
        self.own = [item.statement for item in current if item.sense not in self.base]
        self.deleted = [each for each in (*self.base, *self.overruled) if each not in self.present]


def is_select(line: Entry) -> TypeGuard[syntax.SelectionRule]:
    return isinstance(line, syntax.SelectionRule) and line.action == "select"


def without_lines_of(files: Files, lock: Lock) -> Lock:
    """Return the lock with the lines of these files overruled."""
    theirs = {digest_of(item.sense) for item in items(files)}
    if not theirs:
        return lock
    moved = [each for each in lock.learned if digest_of(each) in theirs]
    return Lock(
        tuple(each for each in lock.learned if each not in moved), (*lock.overruled, *moved)
    )


def unsealed(lock: Lock, *sources: Files) -> Lock:
    """Return the lock with a statement for each digest that the sources have; the first wins."""
    known = {digest_of(item.sense): item for files in reversed(sources) for item in items(files)}

    def opened(entry: Entry) -> Entry:
        if isinstance(entry, Digest) and entry.value in known:
            return as_learned(known[entry.value].entry, sealed(entry).remarks)
        return entry

    return Lock(tuple(map(opened, lock.learned)), tuple(map(opened, lock.overruled)))


def sealed(entry: Entry) -> Digest:
    """Return the digest that stands for an entry in the lock file."""
    if isinstance(entry, Digest):
        return replace(entry, remarks=remarks_of(entry)) if entry.comment else entry
    path = format_node(entry.path) if is_select(entry) else None
    return Digest(digest_of(entry), topics(entry), wording_of(entry), remarks_of(entry), path)
