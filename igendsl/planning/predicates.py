"""Communicative predicates (Duboue 2005, 5.1): from bindings to the tags of a message."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import FrameOrFact, frame_of, walker
from igendsl.language import syntax
from igendsl.language.syntax import Output, OutputGroup, Path, Predicate, key
from igendsl.planning.attributes import Attributes
from igendsl.planning.join_index import JoinIndex
from igendsl.planning.joins import Bound, Solver
from igendsl.planning.messages import Tag
from igendsl.planning.progress import NO_FACT, Instance, TagRole, instance


@dataclass(frozen=True, slots=True)
class Gap:
    """A required output with no value, which kept `facts` out of the plan."""

    predicate: Predicate
    output: Output
    facts: tuple[Fact, ...]


class _Way:
    """A path from a variable. `stops` walk to each step on it, from the variable itself on.

    `facts` gives the facts at its end. A frame that no forward link led to gets a link of its own,
    which is called `name` if the path is only its variable.
    """

    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self.variable = path.steps[0].name
        self.steps = path.steps[1:]
        self.stops = [walker(self.steps[:length]) for length in range(len(self.steps) + 1)]
        self.through = tuple(step.name for step in self.steps[:-1])
        self.facts: Callable[[FrameOrFact], Sequence[Fact]] = self._links
        if self.steps and not self.steps[-1].backward:
            self.facts = cast("Callable[[FrameOrFact], Sequence[Fact]]", self.stops[-1])

    def _links(self, start: FrameOrFact) -> Sequence[Fact]:
        name = self.name
        if self.steps:
            return [
                Fact(link.index, frame, link.attribute, link.key, link.text, link.subject)
                for node in self.stops[-2](start)
                if (frame := frame_of(node))
                for link in frame.incoming.get(key(self.steps[-1].name), ())
            ]
        return [
            Fact(NO_FACT, start, name, key(name), "", start) if isinstance(start, Frame) else start
        ]

    def link_to(self, entity: Frame, start: FrameOrFact) -> Fact | None:
        """The link by which the path arrives at the entity, if it does so forwards."""
        for stop in reversed(self.stops):
            for node in stop(start):
                if isinstance(node, Fact) and node.target is entity:
                    return node
        return None


class CompiledPredicate:
    """A predicate, compiled once for every record. `attributes` are the keys that it says."""

    def __init__(self, predicate: Predicate, conditions: Conditions) -> None:
        self.predicate = predicate
        self._solver = Solver(predicate, conditions)
        self._lines = list(_lines(predicate.body))
        self.attributes = {key(way.steps[-1].name) for way, _ in self._lines if way.steps}
        declared = [
            name.text
            for line in predicate.body
            if isinstance(line, syntax.Focus)
            for name in line.variables
        ]
        self._foci = declared or [each.name for each in predicate.parameters[:1]]

    def instances(
        self, given: Bound, attributes: Attributes, index: JoinIndex, gaps: list[Gap]
    ) -> list[Instance]:
        """Every instance that agrees with the given bindings. Those that fail add to `gaps`."""
        found = []
        for bound in self._solver.solve(given, index):
            parts, missing = self._parts(bound, attributes)
            if missing:
                facts = tuple(fact for tag, _ in parts for fact in tag.facts)
                gaps.append(Gap(self.predicate, missing, facts))
            elif parts:
                foci, others = [], []
                for name in self._foci:
                    if name in bound:
                        foci.append(_about(bound[name], attributes))
                for node in bound.values():
                    if frame := (node if isinstance(node, Frame) else node.target):
                        others.append(frame)
                foci = foci or [parts[0][0].subject]
                found.append(instance(self.predicate.name, parts, foci, bound, others))
        return found

    def _parts(
        self, bound: Bound, attributes: Attributes
    ) -> tuple[list[tuple[Tag, TagRole]], Output | None]:
        """The message's tags, and the first required output that has no value."""
        parts: list[tuple[Tag, TagRole]] = []
        missing = None
        said: set[Fact] = set()
        for way, output in self._lines:
            start = bound.get(way.variable)
            if output is None:
                if start is not None and (facts := _said(way, start, attributes)):
                    facts = [fact for fact in facts if fact not in said] if said else facts
                    said.update(facts)
                    for tag in attributes.tags_of(facts):
                        parts.append((tag, "attribute"))
            elif start and (reached := way.facts(start)) and (facts := attributes.sayable(reached)):
                subject = start if type(start) is Frame else _about(start, attributes)
                tag = Tag(way.name, subject, tuple(facts), (*way.through, facts[0].attribute))
                parts.append((tag, "optional" if output.optional else "required"))
            elif not output.optional:
                missing = missing or output
        return parts, missing


def _lines(body: Iterable[syntax.Line], prefix: str = "") -> Iterator[tuple[_Way, Output | None]]:
    for line in body:
        if isinstance(line, Output):
            yield _Way(line.path, prefix + line.name), line
        elif isinstance(line, OutputGroup):
            yield from _lines(line.body, f"{prefix}{line.name}.")
        elif isinstance(line, syntax.Say):
            yield from ((_Way(path, ""), None) for path in line.paths)


def _about(node: FrameOrFact, attributes: Attributes) -> Frame:
    """The frame that a node is, or for an atomic value the entity that has it."""
    if isinstance(node, Frame):
        return node
    return node.target or attributes.pool.owner(node)[0]


def _said(way: _Way, start: FrameOrFact, attributes: Attributes) -> list[Fact]:
    """What `say` means by a path. To ask for an entity's name is to ask for the link to it."""
    facts: dict[Fact, None] = {}
    for node in way.stops[-1](start):
        frame = frame_of(node)
        if frame is not None and attributes.pool.name(frame) is None:
            facts.update(dict.fromkeys(_below(frame, attributes)))
        elif isinstance(node, Frame):
            facts.update(dict.fromkeys(_introduction(node, None, attributes)))
        elif entity := attributes.named.get(node.index) or node.target:
            link = node if node.target is entity else way.link_to(entity, start)
            facts.update(dict.fromkeys(_introduction(entity, link, attributes)))
        else:
            facts[node] = None
    return attributes.sayable(facts)


def _introduction(entity: Frame, link: Fact | None, attributes: Attributes) -> Sequence[Fact]:
    """The link that was walked if it is selected, else the entity's own, else its bare name."""
    if link is not None and (entity.label is not None or attributes.sayable((link,))):
        return [link]
    if own := attributes.link_to(entity):
        return [own]
    name = attributes.pool.name(entity)
    return name.facts if name and attributes.has_only_a_name(entity) else []


def _below(frame: Frame, attributes: Attributes) -> list[Fact]:
    """The facts of a nameless frame and of the nameless frames in it, but for parts of names."""
    found, frames = [], [frame]
    for each in frames:
        for fact in (fact for values in each.facts.values() for fact in values):
            if fact.target is None or attributes.pool.name(fact.target) is not None:
                found.append(fact)
            elif fact.target.parent is fact:
                frames.append(fact.target)
    return [fact for fact in found if fact.index not in attributes.named]
