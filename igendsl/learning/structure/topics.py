"""Topics: the frames that a text takes one at a time, and under which other topic it takes them.

A topic is a loop of the schema, with a variable. The thesis gives its search a few variables for
each type and leaves it to find their use (Duboue 2005, 5.4.1); here the texts show it.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import frame_of, walker
from igendsl.language.syntax import Step
from igendsl.learning.structure.kinds import Kinds, find_kinds, kind_of
from igendsl.learning.structure.samples import DataPath, Place, Sample

_MAX_DEPTH = 8
"""Frames nested deeper than this are left to `anything`."""


class Relation(NamedTuple):
    """How to walk from a frame to the frame, at the data path `host`, that it is said after."""

    steps: tuple[Step, ...]
    host: DataPath


class Topic(NamedTuple):
    """The frames at a data path. `kind` is an attribute and the value that they have for it."""

    path: DataPath = ()
    host: Topic | None = None
    relation: tuple[Step, ...] = ()
    kind: tuple[str, str] | None = None

    @property
    def lineage(self) -> list[Topic]:
        """The root, and so on down to this topic."""
        return [*self.host.lineage, self] if self.host else [self]


ROOT = Topic()


class Home(NamedTuple):
    """One frame of a topic, and the frame that it is said under."""

    topic: Topic
    frame: Frame
    above: Home | None = None

    def up_to(self, topic: Topic) -> Home | None:
        home: Home | None = self
        while home is not None and home.topic != topic:
            home = home.above
        return home


@dataclass(frozen=True, slots=True)
class Topics:
    """The data paths that are topics. Those `listed` have all their names said before the rest."""

    paths: frozenset[DataPath] = frozenset()
    listed: frozenset[DataPath] = frozenset()
    relations: Mapping[DataPath, Relation] = field(default_factory=dict)
    kinds: Mapping[DataPath, Kinds] = field(default_factory=dict)

    def home(self, frame: Frame, told: Mapping[Frame, Place]) -> Home:
        """The nearest frame of a topic, at or above this one."""
        while frame.parent is not None and frame.path not in self.paths:
            frame = frame.parent.subject
        if frame.parent is None:
            return Home(ROOT, frame)
        path, host, steps = frame.path, frame.parent.subject, tuple[Step, ...]()
        if (relation := self.relations.get(path)) and (anchor := _anchor(frame, relation, told)):
            host, steps = anchor, relation.steps
        above = self.home(host, told)
        kind = kind_of(frame, *self.kinds[path]) if path in self.kinds else None
        return Home(Topic(path, above.topic, steps, kind), frame, above)

    def home_of(self, fact: Fact, told: Mapping[Frame, Place]) -> Home:
        """A link is at home with the entity that it introduces, unless the names are listed."""
        target = _introduced(fact)
        return self.home(
            target if target and target.path not in self.listed else fact.subject, told
        )


def told_facts(sample: Sample) -> list[Fact]:
    """The sample's facts that a learned predicate can reach."""
    return [fact for fact in sample.told if len(fact.subject.path) < _MAX_DEPTH]


def told_frames(sample: Sample) -> dict[Frame, Place]:
    """Each nested frame that the text says something of, with where it first does."""
    places: dict[Frame, Place] = {}
    for fact in told_facts(sample):
        frame = _introduced(fact) or fact.subject
        while frame.parent is not None and frame not in places:
            places[frame] = sample.places[fact.index]
            frame = frame.parent.subject
    return places


def find_topics(samples: Sequence[Sample]) -> Topics:
    """The topics of a corpus. A frame that comes only once, or is only a name, needs no loop."""
    nested = [(sample, told) for sample in samples if (told := told_frames(sample))]
    repeated = {
        link.target.path
        for _, told in nested
        for frame in told
        if (link := frame.parent) and link.target and len(link.subject.facts[link.key]) > 1
    }
    relations = _relations([told for _, told in nested], repeated)
    kinds = {
        path: found
        for path in sorted(repeated)
        if (found := find_kinds(nested, path, _interleaved(path, relations)))
    }
    linked = {*relations, *(each.host for each in relations.values()), *kinds}
    detailed = {
        fact.subject.path[:length]
        for sample, _ in nested
        for fact in told_facts(sample)
        for length in range(1, len(fact.subject.path) + 1)
    }
    paths = linked | (repeated & detailed)
    return Topics(frozenset(paths), _listed(nested, paths - linked), relations, kinds)


class _Votes:
    """Whether things are said right after the frame that they belong to, or with their own kind."""

    def __init__(self) -> None:
        self.nested = 0
        self.apart = 0

    def add(self, hosts: Sequence[tuple[Place, Frame]], host: Frame, guest: Place) -> None:
        """What belongs to the last host would follow it either way, so it has no vote."""
        if host is not hosts[-1][1]:
            nearest = bisect_right(hosts, guest, key=lambda each: each[0])
            if nearest and hosts[nearest - 1][1] is host:
                self.nested += 1
            else:
                self.apart += 1


def _by_path(told: Mapping[Frame, Place]) -> dict[DataPath, list[tuple[Place, Frame]]]:
    found: dict[DataPath, list[tuple[Place, Frame]]] = {}
    for frame, place in told.items():
        found.setdefault(frame.path, []).append((place, frame))
    return found


def _relations(
    texts: Iterable[Mapping[Frame, Place]], repeated: set[DataPath]
) -> dict[DataPath, Relation]:
    """The drill-downs: frames that follow the frame they link to, or that links to them."""
    votes: dict[tuple[DataPath, Relation], _Votes] = {}
    for told in texts:
        hosts = _by_path(told)
        for frame, place in told.items():
            for steps, host in _neighbours(frame):
                if host in told and host.path in repeated:
                    ballot = votes.setdefault((frame.path, Relation(steps, host.path)), _Votes())
                    ballot.add(hosts[host.path], host, place)
    relations: dict[DataPath, Relation] = {}
    for (path, relation), ballot in sorted(
        votes.items(), key=lambda each: (each[1].apart - each[1].nested, repr(each[0]))
    ):
        is_clear = ballot.nested >= max(2, 2 * ballot.apart)
        if is_clear and path not in relations and not _is_under(relation.host, path, relations):
            relations[path] = relation
    return relations


def _neighbours(frame: Frame) -> Iterator[tuple[tuple[Step, ...], Frame]]:
    """The frames one link away, or two through a frame inside either; not by way of a parent."""
    for facts in frame.facts.values():
        for link in facts:
            if link.target is not None:
                yield (Step(link.attribute),), link.target
                for each in link.target.facts.values() if link.target.parent is link else ():
                    steps = Step(link.attribute), Step(each[0].attribute)
                    yield from ((steps, fact.target) for fact in each if fact.target)
    for links in frame.incoming.values():
        for link in links:
            if link is not frame.parent:
                back = Step(link.attribute, True)
                yield (back,), link.subject
                if above := link.subject.parent:
                    yield (back, Step(above.attribute, True)), above.subject


def _is_under(path: DataPath, other: DataPath, relations: Mapping[DataPath, Relation]) -> bool:
    """Whether frames at the path could be said within those at the other."""
    above = [path[:length] for length in range(1, len(path) + 1)]
    return other in above or any(
        _is_under(relations[each].host, other, relations) for each in above if each in relations
    )


def _interleaved(path: DataPath, relations: Mapping[DataPath, Relation]) -> list[DataPath]:
    """The other data paths that are said within the same outermost loop."""
    paths = [*relations, *(each.host for each in relations.values())]
    tops = [each for each in (path[:1], *paths) if _is_under(path, each, relations)]
    return [*tops, *(p for p in paths if any(_is_under(p, top, relations) for top in tops))]


def _anchor(frame: Frame, relation: Relation, told: Mapping[Frame, Place]) -> Frame | None:
    ends = filter(None, map(frame_of, walker(relation.steps)(frame)))
    return next((end for end in ends if end in told and end.path == relation.host), None)


def _listed(
    nested: Iterable[tuple[Sample, Mapping[Frame, Place]]], paths: set[DataPath]
) -> frozenset[DataPath]:
    votes = {path: _Votes() for path in paths}
    names: Counter[DataPath] = Counter()
    for sample, told in nested:
        hosts = _by_path(told)
        for fact in told_facts(sample):
            if target := _introduced(fact):
                names[target.path] += 1
            if (path := fact.subject.path) in votes:
                votes[path].add(hosts[path], fact.subject, sample.places[fact.index])
    return frozenset(p for p, each in votes.items() if names[p] and each.apart > each.nested + 1)


def _introduced(fact: Fact) -> Frame | None:
    return fact.target if fact.target is not None and fact.target.parent is fact else None
