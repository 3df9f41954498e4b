"""The training material (Duboue 2005, 5.2): a pool, and where a text first says each fact."""

from __future__ import annotations

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import key
from igendsl.learning.matched import Match, MatchedText
from igendsl.planning.attributes import attribute_tags

ENOUGH = 3
"""How many texts it takes for something to be written into a schema."""

MAX_FACTS = 1000
MAX_PATHS = 250
"""A text is learned from up to this many facts and data paths: they are compared in pairs."""

DataPath = tuple[str, ...]

_BLANK_LINE = re.compile(r"\n\s*\n")


class Place(NamedTuple):
    """Places sort as the text runs. `value` parts two triples that one mention completes."""

    offset: int
    value: int
    sentence: int
    paragraph: int


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    """`places` are by fact index. `told` has the placed facts of attribute tags, in text order."""

    pool: Pool
    places: Mapping[int, Place]
    told: tuple[Fact, ...]
    text: str = ""

    @property
    def sequence(self) -> list[str]:
        """The semantic sequence: the data path of each fact."""
        return [fact.data_path for fact in self.told]


def samples_of(matched: Iterable[MatchedText], pools: Mapping[Record, Pool]) -> list[Sample]:
    """The texts that say a selected fact, in an order that depends only on what they hold."""
    known: dict[Record, tuple[list[Fact], dict[int, Fact]]] = {}
    samples = []
    for each in matched:
        pool = pools[each.record]
        if each.record not in known:
            known[each.record] = _tagged(pool), {fact.index: fact for fact in pool.owed()}
        tagged, owed = known[each.record]
        samples.append(_sample(pool, _places(each, owed), tagged, each.text))
    return shuffled(sample for sample in samples if sample.told)


def sample_of_sequence(
    pool: Pool, paragraphs: Sequence[Sequence[Sequence[str]]], text: str = ""
) -> Sample:
    """A sample from paragraphs of sentences of data paths, such as `[[["born", "city"]]]`.

    A path stands for its next fact in input order, and `path=value` for the one with that value.
    """
    waiting: dict[str, list[Fact]] = {}
    for fact in pool.owed():
        waiting.setdefault(key(fact.data_path), []).append(fact)
    sentences = [(number, each) for number, held in enumerate(paragraphs) for each in held]
    places: dict[int, Place] = {}
    for sentence, (paragraph, labels) in enumerate(sentences):
        for label in labels:
            path, _, value = (label, "", "") if key(label) in waiting else label.partition("=")
            facts = waiting.get(key(path), [])
            found = next((fact for fact in facts if value in ("", fact.text)), None)
            if found is None:
                hint = did_you_mean(path, {fact.data_path for fact in pool.owed()} - {path})
                message = f"the sequence has `{label}`, and the record has no such fact left"
                raise fault("unknown-fact", message, pool.record.at, hint)
            facts.remove(found)
            places[found.index] = Place(len(places), 0, sentence, paragraph)
    return _sample(pool, places, _tagged(pool), text)


def shuffled(samples: Iterable[Sample]) -> list[Sample]:
    """The samples by a digest: the first few are a fair draw that more data barely moves."""

    def content(sample: Sample) -> tuple[int, str]:
        facts = [f"{fact.attribute}\t{fact.text}" for fact in sample.pool.record.facts]
        whole = "\n".join([sample.text, *facts, *[str(fact.index) for fact in sample.told]])
        return zlib.crc32(whole.encode(errors="replace")), whole

    return sorted(samples, key=content)


def _tagged(pool: Pool) -> list[Fact]:
    return [fact for tag in attribute_tags(pool) for fact in tag.facts]


def _sample(pool: Pool, places: dict[int, Place], tagged: list[Fact], text: str) -> Sample:
    """A link with no words of its own is said where its target is first named."""
    for link in tagged:
        if link.target is not None and link.is_structure and (name := pool.name(link.target)):
            named = [places[fact.index] for fact in name.facts if fact.index in places]
            if named:
                places[link.index] = min(named)
    told = sorted((fact for fact in tagged if fact.index in places), key=lambda f: places[f.index])
    return Sample(pool, places, _beginning(told), text)


def _beginning(told: Sequence[Fact]) -> tuple[Fact, ...]:
    paths: set[str] = set()
    for number, fact in enumerate(told if len(told) > MAX_PATHS else ()):
        paths.add(fact.data_path)
        if number == MAX_FACTS or len(paths) > MAX_PATHS:
            return tuple(told[:number])
    return tuple(told)


def _places(matched: MatchedText, owed: Mapping[int, Fact]) -> dict[int, Place]:
    """A triple is complete once both its subject and its value have been mentioned."""
    sentences = [start for start, _ in matched.sentences]
    paragraphs = [blank.end() for blank in _BLANK_LINE.finditer(matched.text)]
    entities: dict[int, int] = {}
    for match in reversed(matched.matches):
        if match.entity is not None:
            entities[match.entity.index] = match.start
    values = _first_mentions(matched.matches, owed)
    places = {}
    for fact in owed.values():
        value = values.get(fact.index, entities.get(fact.target.index) if fact.target else None)
        if value is not None:
            at = max(value, entities.get(fact.subject.index, 0)) if fact.subject.label else value
            places[fact.index] = Place(
                at, value, bisect_right(sentences, at), bisect_right(paragraphs, at)
            )
    return places


def _first_mentions(matches: Sequence[Match], owed: Mapping[int, Fact]) -> dict[int, int]:
    """Of several facts with one value, a mention goes to the one nearest to what is around it."""
    found: dict[int, int] = {}
    for number, match in enumerate(matches):
        facts = [owed[f.index] for f in match.facts if f.index in owed and f.index not in found]
        if len(facts) > 1 and facts[0].subject.label is None:
            around = (*matches[max(number - 3, 0) : number][::-1], *matches[number + 1 :][:1])
            frames = [each.facts[0].subject for each in around if len(each.facts) == 1]
            facts = [min(facts, key=lambda fact: _distances(fact.subject, frames))]
        for fact in facts:
            found[fact.index] = match.start
    return found


def _distances(frame: Frame, others: Sequence[Frame]) -> list[int]:
    """For each other frame: 0 if it is this one, 1 if a link joins the two, else 2."""
    linked = {f.target.index for facts in frame.facts.values() for f in facts if f.target}
    linked.update(link.subject.index for links in frame.incoming.values() for link in links)
    return [0 if each.index == frame.index else 1 if each.index in linked else 2 for each in others]
