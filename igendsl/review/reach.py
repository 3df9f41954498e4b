"""Telling cheaply that a change cannot reach a record, which spares `diff` two chart searches."""

from __future__ import annotations

from collections.abc import Hashable

from igendsl.domain import Domain
from igendsl.knowledge.readers import Row
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError
from igendsl.language.program import Program
from igendsl.learning.merging.topics import said_by
from igendsl.review.meaning import AREAS

# These show in a record's pool and plan if they matter at all.
_BEFORE_WORDING = (*AREAS["selection"], *AREAS["planning"], s.Split, s.Alias, s.Case)


class Reach:
    """Two versions give one text if they plan alike and differ only in other tags' productions."""

    def __init__(self, old: Domain, new: Domain) -> None:
        self._versions = old, new
        self._tags = (
            _reworded_tags(old.program, new.program) if old.settings == new.settings else None
        )

    def misses(self, row: Row, root: str | None) -> bool:
        """True only if the two versions surely give this record the same text."""
        if self._tags is None:
            return False
        try:
            (before, tags), (after, _) = (_planned(each, row, root) for each in self._versions)
        except IgenError:
            return False
        return bool(tags) and before == after and self._tags.isdisjoint(tags)


def _reworded_tags(old: Program, new: Program) -> frozenset[str] | None:
    """The tags whose productions differ; None if the difference could bear on any record."""
    before, after = ([(e.production, e.edited) for e in v.entries()] for v in (old, new))
    differing = set(before) ^ set(after)
    rest = [
        (
            [each for each in entries if each not in differing],
            [each for each in version.statements if not isinstance(each, _BEFORE_WORDING)],
            [example.text for example in version.examples],
        )
        for version, entries in ((old, before), (new, after))
    ]
    tags = [said_by(production) for production, _ in differing]
    if rest[0] != rest[1] or any(not each or s.ANY in each for each in tags):
        return None
    return frozenset().union(*tags)


def _planned(domain: Domain, row: Row, root: str | None) -> tuple[list[Hashable], set[str]]:
    """All that the realiser gets of a record, in a form that compares; and its tags' keys."""
    pool = domain.select(domain.read(row.data, root, row.at)).pool
    plan = domain.planner.plan(pool)
    outline: list[Hashable] = [pool.consulted]
    outline += ((f.index, f.subject.index, f.attribute, f.text) for f in pool.record.facts)
    outline += (tuple(map(len, paragraph)) for paragraph in plan.paragraphs)
    for message in plan.messages:
        outline.append(message.focus.index)
        outline += (
            (tag.name, tag.subject.index, tag.attribute, *(fact.index for fact in tag.facts))
            for tag in message.tags
        )
    return outline, {s.key(tag.name) for message in plan.messages for tag in message.tags}
