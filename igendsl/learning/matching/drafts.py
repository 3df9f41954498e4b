"""A matched text while it is being built, and what there is to look for in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning.matched import Form
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.matching.words import Worded
from igendsl.text.sentences import sentence_spans

ENTITY = "@"
"""The data-class of a mention of an entity that is nobody's value."""

Concept = tuple[str, str]
"""Duboue's concept: the key of a data path, and a folded value."""


@dataclass(eq=False, slots=True)
class Target:
    """A value to look for: all the facts of a record that hold it, and the entity that it names.

    `classes` has the data-class of each fact. A name made of several facts has them all.
    """

    value: str
    folded: str
    facts: tuple[Fact, ...] = ()
    classes: tuple[str, ...] = ()
    entity: Frame | None = None
    distinct_classes: tuple[str, ...] = ()

    @property
    def concepts(self) -> list[Concept]:
        return [(each, self.folded) for each in self.distinct_classes]

    def by_class(self) -> list[Target]:
        """A target for each data-class, since each has its own words for the shared value."""
        if len(self.distinct_classes) < 2 or self.entity or self.facts[0].subject.label is not None:
            return [self]
        facts = list(zip(self.facts, self.classes, strict=True))
        return [
            Target(self.value, self.folded, held, (each,) * len(held), None, (each,))
            for each in self.distinct_classes
            for held in [tuple(fact for fact, other in facts if other == each)]
        ]


class Candidate(NamedTuple):
    """Words, from `first` up to `stop`, that may say a value."""

    first: int
    stop: int
    target: Target
    form: Form
    doubtful: bool = False


@dataclass(eq=False, slots=True)
class Draft:
    """One text with the matches added so far. `taken` marks their words.

    `starts` is an ordered set of the words that open a sentence, but for the first.

    `identity` is the same for records that hold the same facts, so that they count once.
    """

    record: Record
    identity: int
    targets: list[Target]
    words: Worded
    language: Language
    starts: dict[int, None] = field(init=False)
    taken: bytearray = field(init=False)
    added: list[Candidate] = field(default_factory=list)

    def __post_init__(self) -> None:
        spans = sentence_spans(self.words.text, self.language.pack.conventions)
        firsts = (self.words.index_at(start) for start, _ in spans)
        self.starts = dict.fromkeys(each for each in firsts if 0 < each < len(self.words.keys))
        self.taken = bytearray(len(self.words.keys))

    def is_free(self, candidate: Candidate) -> bool:
        return self.taken.find(1, candidate.first, candidate.stop) < 0

    def add(self, candidate: Candidate) -> None:
        self.added.append(candidate)
        self.taken[candidate.first : candidate.stop] = b"\1" * (candidate.stop - candidate.first)

    def remove(self, candidate: Candidate) -> None:
        self.added.remove(candidate)
        self.taken[candidate.first : candidate.stop] = bytes(candidate.stop - candidate.first)

    def free_runs(self) -> Iterator[tuple[int, int]]:
        """Each longest stretch of words that no match has taken."""
        first = self.taken.find(0)
        while first >= 0:
            stop = self.taken.find(1, first)
            yield first, len(self.taken) if stop < 0 else stop
            first = -1 if stop < 0 else self.taken.find(0, stop)


def targets_of(record: Record, names: Names) -> list[Target]:
    """The record's distinct values and names."""
    targets: dict[str, Target] = {}

    def target(value: str) -> Target:
        folded = fold(value)
        return targets.get(folded) or targets.setdefault(folded, Target(value, folded))

    for fact in record.facts:
        if not fact.is_structure:
            held = target(fact.text)
            if held.facts and is_flag(fact.text):  # two yeses share no words
                held = targets[f"\n{fact.index}"] = Target(fact.text, held.folded)
            held.facts += (fact,)
            held.classes += (key(fact.data_path),)
            held.entity = held.entity or fact.target
    for frame in record.frames:
        if name := names.full(frame):
            held = target(" ".join(p if isinstance(p, str) else p.text for p in name.parts))
            held.entity = held.entity or frame
            if not held.facts:
                held.facts = tuple(name.facts)
                held.classes = tuple(key(fact.data_path) for fact in name.facts)
    for held in targets.values():
        held.distinct_classes = tuple(dict.fromkeys(held.classes))
    return list(targets.values())


def record_identity(record: Record) -> int:
    """A number that records share if they hold the same facts."""
    facts = sorted(f"{f.subject.label}\t{f.data_path}\t{f.text}" for f in record.facts)
    return digest("\n".join(facts))


def digest(text: str) -> int:
    """A hash that is the same in every run."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest())
