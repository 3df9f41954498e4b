"""Whom a record or a fact is about. Learners count rarity in subjects, never in rows or texts."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import blake2b

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.values import fold
from igendsl.language.syntax import Naming, Path, Statement

LEAST_SUBJECTS = 3
"""A value or a key that fewer subjects have may not stand in a learned file."""

Subject = int
"""A number that stands for one subject, and is the same in every run."""


def entity_names(statements: Iterable[Statement] = ()) -> Names:
    """What entities are called: by the given `name` statements, then by `name` or `title`."""
    given = [each for each in statements if isinstance(each, Naming)]
    usual = [Naming("x", (Path.of("x", attribute),)) for attribute in ("name", "title")]
    return Names([*given, *usual], Conditions())


def subject_of(record: Record, names: Names) -> Subject:
    """Return the subject of a record: rows that name the same entity share it.

    A graph is about the first entity that nothing links to. A record with neither a name nor an
    `@id` is its own subject, which only its exact copies share.
    """
    tops = [root for root in record.roots if not root.incoming] or record.roots
    if tops and (name := _name(tops[0], names)):
        return _number(name)
    facts = sorted(f"{fact.data_path}\t{fact.text}" for fact in record.facts)
    return _number("\n" + "\n".join(facts))


def holder_of(fact: Fact, subject: Subject) -> Subject:
    """Return whose fact this is: its own entity's in a graph, else the record's `subject`."""
    label = fact.subject.label
    return subject if label is None else subject_called(label)


def subject_called(label: str) -> Subject:
    """Return the subject that a graph's entity with this label is."""
    return _number(fold(label))


def _name(frame: Frame, names: Names) -> str | None:
    if name := names.full(frame):
        return fold(" ".join(part if isinstance(part, str) else part.text for part in name.parts))
    return frame.id


def _number(text: str) -> Subject:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest())
