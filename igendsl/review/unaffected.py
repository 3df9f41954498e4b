"""Telling cheaply that a change cannot reach a record, which spares `diff` two chart searches."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.program import Program, needed_tags

# These show in a record's pool if they matter at all.
_SELECTING = (s.SelectionRule, s.Otherwise, s.Seen, s.Split, s.Alias, s.Case)
# These show in its plan, unless the domain has outputs or says categories. A person's `order`
# lines also act after planning.
_PLANNING = (s.Predicate, s.Schema, s.Precedence, s.Ordering)


class Unaffected:
    """Two versions give one text if they plan alike and no differing production applies."""

    def __init__(self, old: Domain, new: Domain) -> None:
        self._versions = old, new
        self._tags = (
            _reworded_tags(old.program, new.program) if old.settings == new.settings else None
        )

    def includes(self, old: Any, new: Any, root: str | None, at: Position) -> bool:
        """True only if the two versions surely give the same text, each from its own data."""
        if self._tags is None or old is None or new is None:
            return False
        try:
            (before, tags), (after, _) = (
                _planned(each, each.read(data, root, at))
                for each, data in zip(self._versions, (old, new), strict=True)
            )
        except IgenError:
            return False
        return bool(tags) and before == after and not any(each <= tags for each in self._tags)


def _reworded_tags(old: Program, new: Program) -> set[frozenset[str]] | None:
    """The tags that each differing production needs; None if any record could be affected."""
    before, after = ([(e.production, e.edited) for e in v.entries()] for v in (old, new))
    differing = set(before) ^ set(after)
    nodes = (node for v in (old, new) for each in v.all(s.Schema) for node in s.walk(each))
    has_outputs = old.all(s.NamedOutput) or new.all(s.NamedOutput)
    if has_outputs or any(isinstance(node, s.SayCategory) for node in nodes):
        return None
    rest = [
        (
            [each for each in entries if each not in differing],
            [each for each in version.statements if not isinstance(each, _SELECTING + _PLANNING)],
            [example.text for example in version.examples],
            version.pack_files,
            version.learned,
            [*version.by_hand(s.Precedence), *version.by_hand(s.Ordering)],
        )
        for version, entries in ((old, before), (new, after))
    ]
    tags = [needed_tags(production) for production, _ in differing]
    if rest[0] != rest[1] or any(not each or s.ANY in each for each in tags):
        return None
    # Whether a tag has any production bears on its fallback, even where that one cannot apply.
    was, now = ({tag for shelf in v.productions for tag in shelf.split()} for v in (old, new))
    return {*map(frozenset, tags), *(frozenset([tag]) for tag in was ^ now)}


def _planned(domain: Domain, record: Record) -> tuple[list[Hashable], set[str]]:
    """All that the realiser gets of a record, in a form that compares; and its tags' keys."""
    pool = domain.select(record).pool
    plan = domain.planner.plan(pool)
    outline: list[Hashable] = [pool.consulted]
    outline += ((f.index, f.subject.index, f.attribute, f.text, f.value) for f in pool.record.facts)
    outline += (tuple(map(len, paragraph)) for paragraph in plan.paragraphs)
    for message in plan.messages:
        outline.append(message.focus.index)
        outline += (
            (tag.name, tag.subject.index, tag.attribute, *(fact.index for fact in tag.facts))
            for tag in message.tags
        )
    return outline, {s.key(tag.name) for message in plan.messages for tag in message.tags}
