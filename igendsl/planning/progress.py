"""What a plan has said so far, and the messages that it could still say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import FrameOrFact
from igendsl.planning.attributes import Attributes
from igendsl.planning.messages import Tag

NO_FACT = -1
"""The index of a link that is not in the record: an output that only names an entity."""

_FEW_FACTS = 8
TagRole = Literal["attribute", "required", "optional"]


@dataclass(slots=True, eq=False)
class Instance:
    """A predicate with its variables bound, before the facts already planned are taken out.

    `foci` has the default first. `entities` are all the frames that it involves, and `assumes` is
    the one that it speaks of without introducing it. `facts` are those of all its tags.
    """

    predicate: str
    parts: Sequence[tuple[Tag, TagRole]]
    foci: Sequence[Frame]
    entities: Sequence[Frame]
    assumes: Frame | None
    bindings: Mapping[str, FrameOrFact]
    facts: Sequence[tuple[Fact, TagRole]]


def instance(
    predicate: str,
    parts: Sequence[tuple[Tag, TagRole]],
    foci: Sequence[Frame],
    bindings: Mapping[str, FrameOrFact],
    others: Iterable[Frame] = (),
) -> Instance:
    """An instance that involves its foci, its tags' subjects and values, and the `others`."""
    focus, facts, entities = foci[0], [], dict.fromkeys(foci)
    assumes = focus if focus.label is not None or not bindings else None
    for tag, role in parts:
        for fact in tag.facts:
            facts.append((fact, role))
            if fact.target is not None:
                entities[fact.target] = None
                assumes = None if fact.target is focus else assumes
    for tag, _ in parts:
        entities[tag.subject] = None
    for frame in others:
        entities[frame] = None
    return Instance(predicate, parts, foci, tuple(entities), assumes, bindings, facts)


class PlanProgress:
    """The indices of the facts `planned`, and the entities `mentioned`, also `in_turn`."""

    __slots__ = ("_spent", "attributes", "in_turn", "mentioned", "planned")

    def __init__(self, attributes: Attributes) -> None:
        self.attributes = attributes
        self.planned: set[int] = set()
        self.mentioned: set[Frame] = set()
        self.in_turn: list[Frame] = []
        self._spent: dict[Instance, int] = {}

    def is_news(self, fact: Fact, role: TagRole) -> bool:
        """Whether saying the fact would tell the reader something."""
        if fact.index in self.planned:
            return False
        if fact.target is None:
            return role != "attribute" or (
                self.attributes.named.get(fact.index) not in self.mentioned
            )
        if fact.index == NO_FACT:
            return fact.target not in self.mentioned
        if role == "attribute" and fact.target.label is None:
            return fact.target not in self.mentioned or self.attributes.is_shared(fact)
        return True

    def has_news(self, candidate: Instance) -> bool:
        """Whether the instance brings a new fact. Of many, a spent one is not looked at again."""
        facts = candidate.facts
        if len(facts) <= _FEW_FACTS:
            for fact, role in facts:
                if fact.index not in self.planned and self.is_news(fact, role):
                    return True
            return False
        spent = self._spent.get(candidate, 0)
        while spent < len(facts) and not self.is_news(*facts[spent]):
            spent += 1
        self._spent[candidate] = spent
        return spent < len(facts)

    def tags(self, candidate: Instance) -> tuple[Tag, ...]:
        """The instance's tags without what is planned; a required output may be said again."""
        tags = []
        for tag, role in candidate.parts:
            if len(tag.facts) == 1:
                if role == "required" or self.is_news(tag.facts[0], role):
                    tags.append(tag)
                continue
            news = [fact for fact in tag.facts if self.is_news(fact, role)]
            if len(news) == len(tag.facts) or (not news and role == "required"):
                tags.append(tag)
            elif news:
                tags.append(replace(tag, facts=tuple(news)))
        return tuple(tags)

    def add(self, focus: Frame, tags: Iterable[Tag]) -> None:
        """Record a message."""
        planned, mentioned, named = self.planned, self.mentioned, self.attributes.named
        if focus not in mentioned:
            self._mention(focus)
        for tag in tags:
            if tag.subject not in mentioned:
                self._mention(tag.subject)
            for fact in tag.facts:
                if fact.index != NO_FACT:
                    planned.add(fact.index)
                if fact.target is not None:
                    self._mention(fact.target)
                    planned.update(self._name(fact.target))
                elif fact.index in named and planned.issuperset(self._name(named[fact.index])):
                    self._mention(named[fact.index])

    def _name(self, frame: Frame) -> list[int]:
        name = self.attributes.pool.name(frame)
        return [fact.index for fact in name.facts] if name else []

    def _mention(self, frame: Frame) -> None:
        if frame not in self.mentioned:
            self.mentioned.add(frame)
            self.in_turn.append(frame)
