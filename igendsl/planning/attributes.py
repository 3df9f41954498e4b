"""Attribute tags: a pool's facts under the names that the data gives them.

These are what `say` and `anything` make, and all that the learners use.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.pool import Pool
from igendsl.planning.entities import NamedKinds
from igendsl.planning.messages import Tag


def attribute_tags(pool: Pool) -> list[Tag]:
    """Every attribute tag of the pool, in input order."""
    return Attributes(pool).tags


class Attributes:
    """The attribute tags of one pool.

    `named` maps the index of each fact that is part of a name to the entity that it names.
    `entities` are the kinds of frame that the domain expects to have a name.
    """

    def __init__(self, pool: Pool, entities: NamedKinds | None = None) -> None:
        self.pool = pool
        self._entities = entities or NamedKinds()
        self._named_lists: set[tuple[Frame, str]] = set()
        self._links: dict[Frame, Fact | None] = {}
        self.named: dict[int, Frame] = {}
        for frame in pool.record.frames:
            if frame.facts and frame.label is None and (name := pool.name(frame)):
                if frame.parent is not None:
                    self._named_lists.add((frame.parent.subject, frame.parent.key))
                for fact in name.facts:
                    self.named.setdefault(fact.index, frame)

    @cached_property
    def tags(self) -> list[Tag]:
        """Every attribute tag, in input order."""
        facts = self._tagged
        if alone := {index for index, frame in self.named.items() if self.has_only_a_name(frame)}:
            alone.update(fact.index for fact in facts)
            facts = [fact for fact in self.pool.record.facts if fact.index in alone]
        return self.tags_of(facts)

    @cached_property
    def _tagged(self) -> list[Fact]:
        return [fact for fact in self.sayable(self.pool.record.facts) if self._needs_tag(fact)]

    @cached_property
    def _topics(self) -> set[Frame]:
        return {self._owner(frame) for frame in {fact.subject for fact in self._tagged}}

    @cached_property
    def _spoken_of(self) -> set[Frame]:
        return self._topics.union([fact.target for fact in self._tagged if fact.target])

    def has_only_a_name(self, entity: Frame) -> bool:
        """Whether no other tag would mention the entity, so that its name needs tags."""
        return entity not in self._spoken_of

    def sayable(self, facts: Iterable[Fact]) -> list[Fact]:
        """The facts that have words that may be printed: their value, or their target's name."""
        pool, found = self.pool, []
        for fact in facts:
            if fact.index not in pool.consulted and (fact.target is None or pool.name(fact.target)):
                found.append(fact)
        return found

    def tags_of(self, facts: Sequence[Fact]) -> list[Tag]:
        """One tag for each attribute of each frame; an entity with more to say gets its own."""
        lists: dict[object, list[Fact]] = {}
        for fact in facts:
            place = (
                fact
                if fact.target and len(facts) > 1 and fact.target in self._topics
                else (fact.subject, fact.key)
            )
            lists.setdefault(place, []).append(fact)
        tags = []
        for values in lists.values():
            subject, way = self.pool.owner(values[0])
            adopted = len(way) > 1 and self._lacks_name(values[0].subject, subject)
            tags.append(Tag(values[0].data_path, subject, tuple(values), way, adopted))
        return tags

    def link_to(self, entity: Frame) -> Fact | None:
        """The selected link that introduces the entity; the first root needs none."""
        if entity not in self._links:
            links = [entity.parent, *(link for each in entity.incoming.values() for link in each)]
            usable = (
                link
                for link in links
                if link and link.subject is not entity and link.index not in self.pool.consulted
            )
            is_root = entity in self.pool.record.roots[:1]
            self._links[entity] = None if is_root else next(usable, None)
        return self._links[entity]

    def is_shared(self, link: Fact) -> bool:
        """Whether several frames have the link's entity in one role, as goals have a scorer.

        Each such link is news. Any other link to an entity that is mentioned only points back.
        """
        if link.target is None or len(link.target.incoming.get(link.key, ())) < 2:
            return False
        first = self.link_to(link.target)
        return first is not None and first.key == link.key

    def _needs_tag(self, fact: Fact) -> bool:
        """One link introduces a named entity. Another needs a tag only if it `is_shared`."""
        if fact.index in self.named:
            return False
        target = fact.target
        if target is None or target.label is not None:
            return True
        return self.link_to(target) is fact or self.is_shared(fact)

    def _lacks_name(self, frame: Frame, owner: Frame) -> bool:
        """Whether a frame on the way up to the owner is of a kind that usually has a name."""
        while frame is not owner and (link := frame.parent) is not None:
            if self._entities.include(frame, link) or (link.subject, link.key) in self._named_lists:
                return True
            frame = link.subject
        return False

    def _owner(self, frame: Frame) -> Frame:
        if frame.parent is None or self.pool.name(frame) is not None:
            return frame
        return self.pool.owner(frame.parent)[0]
