"""A record while computed facts are added to it."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.knowledge.computed import NEW, ComputedRecord, fact_of
from igendsl.knowledge.data import Datum
from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.paths import gaps_of
from igendsl.language.diagnostics import fault

MAX_FACTS = 1_000_000
"""How many facts a record may hold once it is computed."""


class Worksheet:
    """Works on a copy, so the record that it is given does not change."""

    __slots__ = ("_replaced", "record")

    def __init__(self, given: Record) -> None:
        copy = given.without(())
        self.record = ComputedRecord(copy.at, copy.frames, copy.facts, copy.roots)
        if copy.facts and copy.facts[-1].index != len(copy.facts) - 1:
            self._renumber()
        self._replaced: set[Fact] = set()

    def owns(self, frame: Frame) -> bool:
        """Whether the frame is this record's, and not another row's."""
        frames = self.record.frames
        return 0 <= frame.index < len(frames) and frames[frame.index] is frame

    def state(self, subject: Frame, name: str, filed: str, values: Sequence[Datum]) -> None:
        """Give a frame these values of the attribute whose key is `filed`, and no others."""
        if (gaps := gaps_of(values)) or subject.gaps:
            subject.gaps = {**(subject.gaps or {}), filed: list(gaps)}
        for old in subject.facts.pop(filed, ()):
            self._replaced.add(old)
            if old.target is not None and self.owns(old.target):
                old.target.incoming[filed].remove(old)
        for each in values:
            self.file(fact_of(each, subject, name, filed))

    def file(self, fact: Fact) -> None:
        """Add a fact, and with it a new frame that it leads to."""
        facts, target = self.record.facts, fact.target
        fact.index = len(facts)
        if fact.index >= MAX_FACTS:
            message = f"the `let` statements give more than the limit of {MAX_FACTS:,} facts"
            raise fault("too-many-facts", message, self.record.at, "keep fewer items, with `take`")
        facts.append(fact)
        fact.subject.facts.setdefault(fact.key, []).append(fact)
        if target is not None:
            if target.index == NEW:
                self.adopt(target, fact)
            if self.owns(target):
                target.incoming.setdefault(fact.key, []).append(fact)

    def adopt(self, frame: Frame, parent: Fact) -> None:
        """Make a new frame, with the facts that it holds, part of the record."""
        frame.index, frame.parent = len(self.record.frames), parent
        self.record.frames.append(frame)
        held, frame.facts = frame.facts, {}
        for facts in held.values():
            for each in facts:
                self.file(each)

    def finish(self) -> ComputedRecord:
        """The record, without the facts that were replaced and all that hung from them alone."""
        record, gone = self.record, list(self._replaced)
        for fact in gone:
            frame = fact.target
            if frame is not None and frame.parent is fact:
                links = (link for links in frame.incoming.values() for link in links)
                frame.parent = next(links, None)
                if frame.parent is None:
                    gone += [each for facts in frame.facts.values() for each in facts]
                    frame.facts = {}
        if dropped := set(gone):
            record.facts = [each for each in record.facts if each not in dropped]
            self._renumber()
        return record

    def _renumber(self) -> None:
        for index, fact in enumerate(self.record.facts):
            fact.index = index
