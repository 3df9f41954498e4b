"""Putting a record's lists in the order that `select ... by` gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from igendsl.knowledge.frames import Fact, Frame, Record


def reordered(record: Record, ranks: Mapping[Fact, int]) -> tuple[Record, dict[int, int]]:
    """A copy whose facts are numbered anew, and the new index for each old one.

    The values of one attribute swap places, each with all that hangs from it, so that they follow
    their ranks. Those with no rank come last.
    """
    copy = Record(record.at, [Frame(f.index, f.id, f.label, f.types) for f in record.frames])
    frames, indices = copy.frames, dict[int, int]()
    tops = [frame for frame in record.frames if frame.parent is None]
    stack = [fact for frame in tops for fact in _in_order(frame, ranks)][::-1]
    while stack:
        fact = stack.pop()
        target = fact.target and frames[fact.target.index]
        indices[fact.index] = index = len(indices)
        made = replace(fact, index=index, subject=frames[fact.subject.index], target=target)
        copy.file(made)
        if target and fact.target and fact.target.parent is fact:
            target.parent = made
            stack += _in_order(fact.target, ranks)[::-1]
    for frame, original in zip(frames, record.frames, strict=True):
        frame.gaps = original.gaps
        frame.origin = original.origin and frames[original.origin.index]
    copy.roots = [frames[root.index] for root in record.roots]
    return copy, indices


def _in_order(frame: Frame, ranks: Mapping[Fact, int]) -> list[Fact]:
    placed: list[tuple[int, Fact]] = []
    for facts in frame.facts.values():
        ranked = sorted(facts, key=lambda fact: ranks.get(fact, len(ranks)))
        placed += zip((fact.index for fact in facts), ranked, strict=True)
    return [fact for _, fact in sorted(placed, key=lambda pair: pair[0])]
