"""What a schema has to put in order: attributes of topics, and the predicates that people wrote."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import frame_of
from igendsl.language.syntax import Predicate
from igendsl.learning.structure.samples import DataPath, Place, Sample
from igendsl.learning.structure.topics import (
    Home,
    Topic,
    Topics,
    told_facts,
    told_frames,
)
from igendsl.planning.instances import Instances
from igendsl.planning.predicates import CompiledPredicate
from igendsl.planning.progress import Instance


class Sayable(NamedTuple):
    """A path from a topic's frame; or a written predicate, with a topic for some parameters."""

    topic: Topic
    path: DataPath = ()
    predicate: str = ""
    arguments: tuple[tuple[str, Topic], ...] = ()


class Mention(NamedTuple):
    fact: Fact
    place: Place
    home: Home
    item: Sayable


def find_mentions(
    samples: Sequence[Sample], topics: Topics, written: Sequence[Predicate], conditions: Conditions
) -> list[list[Mention]]:
    """For each sample, the item that says each fact. Written predicates have the first claim."""
    compiled = [(each, CompiledPredicate(_relaxed(each), conditions)) for each in written]
    mentions = []
    for sample in samples:
        told = told_frames(sample)
        claimed: dict[int, Mention] = {}
        instances = Instances(sample.pool) if compiled else None
        for predicate, matcher in compiled:
            for each in instances.of(matcher) if instances else ():
                for mention in _claims(predicate, each, sample, topics, told):
                    claimed.setdefault(mention.fact.index, mention)
        for fact in told_facts(sample):
            if fact.index not in claimed:
                home = topics.home_of(fact, told)
                item = Sayable(
                    home.topic, (*fact.subject.path, fact.attribute)[len(home.topic.path) :]
                )
                claimed[fact.index] = Mention(fact, sample.places[fact.index], home, item)
        mentions.append(sorted(claimed.values(), key=lambda mention: mention.place))
    return mentions


def frequent(mentions: Sequence[Sequence[Mention]], enough: int) -> dict[Sayable, int]:
    """The items of enough texts, with how many."""
    counts = Counter(item for each in mentions for item in dict.fromkeys(m.item for m in each))
    return {item: count for item, count in counts.items() if count >= enough}


def _relaxed(predicate: Predicate) -> Predicate:
    """The predicate with nothing required, so that it gives every instance that a schema could."""
    free = [replace(p, mode="free") if p.mode == "required" else p for p in predicate.parameters]
    return replace(predicate, parameters=tuple(free))


def _claims(
    predicate: Predicate,
    instance: Instance,
    sample: Sample,
    topics: Topics,
    told: Mapping[Frame, Place],
) -> Iterator[Mention]:
    frames = {name: f for name, node in instance.bindings.items() if (f := frame_of(node))}
    homes = {name: topics.home(frame, told) for name, frame in frames.items()}
    if not homes:
        return
    home = max(homes.values(), key=lambda each: len(each.topic.lineage))
    arguments = {
        name: each.topic
        for name, each in homes.items()
        if each.frame is frames[name] and home.up_to(each.topic) == each
    }
    if any(p.mode == "required" and p.name not in arguments for p in predicate.parameters):
        return
    passed = tuple((p.name, arguments[p.name]) for p in predicate.parameters if p.name in arguments)
    item = Sayable(home.topic, (), predicate.name, passed)
    facts = [fact for fact, _ in instance.facts]
    # To say an entity's name is to introduce it, which leaves nothing for the link to say.
    facts += [
        frame.parent
        for frame in dict.fromkeys(fact.subject for fact in facts)
        if frame.parent and (name := sample.pool.name(frame)) and {*name.facts} & {*facts}
    ]
    for fact in facts:
        if fact.index in sample.places:
            yield Mention(fact, sample.places[fact.index], home, item)
