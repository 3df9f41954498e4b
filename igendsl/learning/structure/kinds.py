"""Frames of one list that belong in different parts of a text, as a value of theirs tells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.learning.structure.samples import ENOUGH, DataPath, Place, Sample
from igendsl.planning.joins import input_place

MAX_KINDS = 8
"""An attribute with more values than this names its frames; it does not sort them."""

Kinds = tuple[str, frozenset[str]]
"""An attribute's key, and those of its values that enough records share."""


class _List(NamedTuple):
    """The frames of a list in the order of one text, and the text's other data paths."""

    sample: Sample
    frames: Mapping[Frame, Place]
    others: Mapping[str, Place]


def kind_of(frame: Frame, attribute: str, values: Collection[str]) -> tuple[str, str] | None:
    """The attribute as the input spells it, and the frame's value for it if that is a kind."""
    facts = frame.facts.get(attribute, ())
    return next(((f.attribute, f.text) for f in facts[:1] if f.text in values), None)


def find_kinds(
    texts: Iterable[tuple[Sample, Mapping[Frame, Place]]],
    path: DataPath,
    interleaved: Collection[DataPath],
) -> Kinds | None:
    """The attribute, if any, by which a loop for each value would halve the errors of order.

    What is `interleaved` with the list is in its loop, and has no one side to be on.
    """
    lists = []
    for sample, told in texts:
        if frames := {frame: place for frame, place in told.items() if frame.path == path}:
            others: dict[str, Place] = {}
            for fact in sample.told:
                way = (*fact.subject.path, fact.attribute)
                if not any(way[: len(each)] == each for each in (path, *interleaved)):
                    others.setdefault(fact.data_path, sample.places[fact.index])
            lists.append(_List(sample, frames, others))
    errors = _errors(lists, ("", frozenset()))
    if errors < 2 * ENOUGH:
        return None
    tried = [(_errors(lists, each), len(each[1]), each) for each in _candidates(lists)]
    return best[2] if tried and 2 * (best := min(tried))[0] <= errors else None


def _candidates(lists: Iterable[_List]) -> list[Kinds]:
    records: dict[str, dict[str, set[object]]] = {}
    for sample, frames, _ in lists:
        for frame in frames:
            name = sample.pool.name(frame)
            for attribute, facts in frame.facts.items():
                if facts[0].target is None and not (name and facts[0] in name.facts):
                    values = records.setdefault(attribute, {})
                    values.setdefault(facts[0].text, set()).add(sample.pool)
    return [
        (attribute, frozenset(value for value, pools in values.items() if len(pools) >= ENOUGH))
        for attribute, values in records.items()
        if 1 < len(values) <= MAX_KINDS
    ]


def _errors(lists: Sequence[_List], kinds: Kinds) -> int:
    """How many pairs the best schema would get the wrong way round, with a loop for each kind."""
    before: Counter[tuple[object, object]] = Counter()
    errors = 0
    for _, frames, others in lists:
        sorts = {frame: kind_of(frame, *kinds) for frame in frames}
        before.update(
            (kind, other) if frames[frame] < place else (other, kind)
            for frame, kind in sorts.items()
            for other, place in others.items()
        )
        for (one, kind), (later, its_kind) in combinations(sorts.items(), 2):
            if kind == its_kind:
                errors += input_place(one) > input_place(later)
            else:
                before[kind, its_kind] += 1
    return errors + sum(min(n, before[b, a]) for (a, b), n in before.items()) // 2
