"""The instances of predicates in one pool, each found once (Duboue 2005, 5.1 and 8.4)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.paths import FrameOrFact, frame_of, upwards
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANYTHING
from igendsl.planning.attributes import Attributes
from igendsl.planning.entities import NamedKinds
from igendsl.planning.graphs import needing_introduction
from igendsl.planning.join_index import JoinIndex
from igendsl.planning.messages import Tag
from igendsl.planning.predicates import CompiledPredicate, Gap
from igendsl.planning.progress import Instance, instance

GivenValues = tuple[tuple[str, FrameOrFact], ...]
"""The parameters that a schema binds, with their values."""


class Instances:
    """Nothing here depends on the schema, so a learner can try many schemata on one of these."""

    def __init__(self, pool: Pool, entities: NamedKinds | None = None) -> None:
        self.attributes = Attributes(pool, entities)
        self.gaps: list[Gap] = []
        self._index = JoinIndex(pool.record)
        self._found: dict[tuple[CompiledPredicate, GivenValues], list[Instance]] = {}
        self._anything: list[Instance] | None = None
        self._about: dict[Frame, list[Instance]] | None = None

    @cached_property
    def unintroduced(self) -> set[Frame]:
        """The entities that should not be spoken of before a tag brings them in."""
        return needing_introduction(self.attributes)

    def of(self, compiled: CompiledPredicate, given: GivenValues = ()) -> list[Instance]:
        """The instances of a predicate that agree with the given values."""
        found = self._found.get((compiled, given))
        if found is None:
            found = compiled.instances(dict(given), self.attributes, self._index, self.gaps)
            self._found[compiled, given] = found
        return found

    def of_anything(self, subject: FrameOrFact | None = None) -> list[Instance]:
        """The instances of the built-in predicate: all, or those about one frame."""
        if self._anything is None:
            self._anything = [
                instance(ANYTHING, [(tag, "attribute") for tag in tags], (tags[0].subject,), {})
                for tags in attribute_messages(self.attributes.tags)
            ]
        if subject is None:
            return self._anything
        if self._about is None:
            self._about = _by_frame(self._anything)
        frame = frame_of(subject)
        return self._about.get(frame, []) if frame else []


def attribute_messages(tags: Iterable[Tag]) -> list[list[Tag]]:
    """A message for each tag, or for each nameless frame; like tags of a subject side by side."""
    alike: dict[object, list[list[Tag]]] = {}
    for tag in tags:
        first = tag.facts[0]
        if first.subject is tag.subject:
            alike.setdefault((tag.subject, first.key), []).append([tag])
        else:
            alike.setdefault(first.subject, [[]])[0].append(tag)
    return [each for messages in alike.values() for each in messages]


def _by_frame(instances: Iterable[Instance]) -> dict[Frame, list[Instance]]:
    """Instances of `anything` by their subject, and by each nameless frame on the way to it."""
    found: dict[Frame, list[Instance]] = {}
    for each in instances:
        tag = each.parts[0][0]
        for frame in upwards(tag.facts[0].subject):
            found.setdefault(frame, []).append(each)
            if frame is tag.subject:
                break
    return found
