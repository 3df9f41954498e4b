"""A record as a graph of frames (Duboue 2005, 3.1).

Frames and facts compare by identity. They are not changed once their record is finished, but
by `shed` and `release`, which are for a record that nobody else holds.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from igendsl.knowledge.values import Value
from igendsl.language.diagnostics import Position

TYPE = "@type"


@dataclass(eq=False, slots=True)
class Frame:
    """A table of attributes. Only the subjects of `@triples` have a `label`, which is their name.

    `facts` and `incoming` are filed by attribute key. `parent` is the last link of the shortest way
    here from a root. `origin` is the frame that a computed one is a copy of. `gaps` has, by
    attribute key, the places from 1 of a list's entries that gave no fact. `blanks` are the keys of
    a nested frame's attributes that the input has, but empty.
    """

    index: int
    id: str | None = None
    label: str | None = None
    types: tuple[str, ...] = ()
    facts: dict[str, list[Fact]] = field(default_factory=dict, repr=False)
    incoming: dict[str, list[Fact]] = field(default_factory=dict, repr=False)
    parent: Fact | None = field(default=None, repr=False)
    origin: Frame | None = field(default=None, repr=False)
    gaps: dict[str, list[int]] | None = field(default=None, repr=False)
    blanks: list[str] | None = field(default=None, repr=False)

    def note_blank(self, key: str) -> None:
        self.blanks = self.blanks or []
        self.blanks.append(key)

    def labelled(self, label: str) -> Frame:
        """The same frame under a label, for a test of its name."""
        held = self.types, self.facts, self.incoming, self.parent, self.origin
        return Frame(self.index, self.id, label, *held, self.gaps, self.blanks)

    @property
    def path(self) -> tuple[str, ...]:
        """The attributes that lead here from a root, as the input spelled them."""
        steps = []
        link = self.parent
        while link is not None:
            steps.append(link.attribute)
            link = link.subject.parent
        return tuple(reversed(steps))

    @property
    def title(self) -> str:
        """How reports name this frame. An id is no fact that a rule selects, so it is not used."""
        return self.label or ".".join(self.path) or "record"


@dataclass(eq=False, slots=True)
class Fact:
    """One value of one attribute. `text` is what is printed: the value as the input showed it.

    `value` is there if the source typed it; read either through `knowledge.values`. A `computed`
    fact comes from a rule, and not from the input; if it passes one on unchanged, that is its
    `source`.
    """

    index: int
    subject: Frame
    attribute: str
    key: str
    text: str
    target: Frame | None = None
    value: Value | None = None
    computed: bool = False
    source: Fact | None = None

    @property
    def is_structure(self) -> bool:
        """Whether this only links two frames: it has no words, so is neither selected nor owed."""
        return self.target is not None and self.target.label is None

    @property
    def data_path(self) -> str:
        """Duboue's data-class, such as `award.title`. It is also the name of the fact's own tag."""
        if self.subject.parent is None:
            return self.attribute
        return ".".join((*self.subject.path, self.attribute))


@dataclass(eq=False, slots=True)
class Record:
    """Frames and facts in input order. By default each subject of `@triples` is a root."""

    at: Position | None = None
    frames: list[Frame] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    roots: list[Frame] = field(default_factory=list)

    def add_frame(self, id: str | None = None, label: str | None = None) -> Frame:
        frame = Frame(len(self.frames), id, label, (), {}, {})
        self.frames.append(frame)
        return frame

    def file(self, fact: Fact) -> None:
        """Add a fact to the record and to the frames at its ends."""
        self.facts.append(fact)
        fact.subject.facts.setdefault(fact.key, []).append(fact)
        if fact.target is not None:
            fact.target.incoming.setdefault(fact.key, []).append(fact)

    def finish(self, roots: Iterable[Frame], avoided: Container[int] = ()) -> Record:
        """Name the roots, and find each frame's way from them breadth first.

        A link whose index is `avoided` is taken only to a frame that has no way without one.
        """
        self.roots = list(roots)
        if len(self.roots) < len(self.frames):
            queue, seen = list(self.roots), set(self.roots)
            for closed in (avoided, ()) if avoided else ((),):
                for frame in queue:
                    for facts in frame.facts.values():
                        for fact in facts:
                            target = fact.target
                            if target and target not in seen and fact.index not in closed:
                                target.parent = fact
                                seen.add(target)
                                queue.append(target)
        return self

    def release(self) -> None:
        """Take apart a record that nothing will read again, so that it is freed at once.

        Frames and facts point to each other, and the collector is slow to find such cycles.
        """
        for frame in self.frames:
            del frame.facts, frame.incoming, frame.parent
        self.frames = []

    def shed(self, dropped: Container[int]) -> Record | None:
        """What `without` gives, made from this record's own frames, which it then no longer has.

        None, with nothing changed, unless the facts are plain values that make whole attributes.
        """
        kept, gone = [], dict[tuple[Frame, str], int]()
        for fact in self.facts:
            if fact.index not in dropped:
                kept.append(fact)
            elif fact.target is None:
                gone[fact.subject, fact.key] = gone.get((fact.subject, fact.key), 0) + 1
            else:
                return None
        if any(len(frame.facts[name]) != count for (frame, name), count in gone.items()):
            return None
        for frame, name in gone:
            del frame.facts[name]
        frames, self.frames = self.frames, []
        return Record(self.at, frames, kept, self.roots)

    def without(self, dropped: Container[int], avoided: Container[int] = ()) -> Record:
        """A copy that lacks the facts with these indices. The other facts keep theirs."""
        frames = [
            Frame(f.index, f.id, f.label, f.types, {}, {}, None, f.origin, f.gaps, f.blanks)
            for f in self.frames
        ]
        for frame in frames:
            if frame.origin is not None:
                frame.origin = frames[frame.origin.index]
        copy = Record(self.at, frames)
        for f in self.facts:
            if f.index not in dropped:
                subject, target = frames[f.subject.index], f.target and frames[f.target.index]
                copy.file(
                    Fact(f.index, subject, f.attribute, f.key, f.text, target, f.value, f.computed)
                )
        return copy.finish([frames[root.index] for root in self.roots], avoided)
