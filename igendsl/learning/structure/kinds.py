"""Frames of one list that belong in different parts of a text, as a value of theirs tells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.learning.structure.samples import ENOUGH, Place, Sample

MAX_KINDS = 8
"""An attribute with more values than this names its frames; it does not sort them."""

_Text = tuple[Sample, Mapping[Frame, Place]]


def kind_of(frame: Frame, attribute: str, values: Collection[str]) -> tuple[str, str] | None:
    """The attribute as the input spells it, and the frame's value for it if that is a kind."""
    facts = frame.facts.get(attribute, ())
    return next(((f.attribute, f.text) for f in facts[:1] if f.text in values), None)


def telling_attributes(
    texts: Sequence[_Text], paths: Collection[tuple[str, ...]]
) -> dict[tuple[str, ...], tuple[str, frozenset[str]]]:
    """For each list, the key and values of the attribute that halves the errors of order."""
    found = {}
    for path in sorted(paths):
        lists = [(told, [f for f in told if f.path == path]) for _, told in texts]
        errors = _errors(texts, lists, path, "", ())
        if errors < 2 * ENOUGH:
            continue
        tried = [
            (_errors(texts, lists, path, attribute, values), len(values), attribute, values)
            for attribute, values in _candidates(texts, [frames for _, frames in lists])
        ]
        if tried and 2 * (best := min(tried))[0] <= errors:
            found[path] = best[2], best[3]
    return found


def _candidates(
    texts: Sequence[_Text], lists: Sequence[Sequence[Frame]]
) -> list[tuple[str, frozenset[str]]]:
    """The attributes with a few values, and those of the values that enough records share."""
    records: dict[str, dict[str, set[object]]] = {}
    for (sample, _), frames in zip(texts, lists, strict=True):
        for frame in frames:
            for attribute, facts in frame.facts.items():
                if facts[0].target is None:
                    values = records.setdefault(attribute, {})
                    values.setdefault(facts[0].text, set()).add(sample.pool)
    return [
        (attribute, frozenset(value for value, pools in values.items() if len(pools) >= ENOUGH))
        for attribute, values in records.items()
        if 1 < len(values) <= MAX_KINDS
    ]


def _errors(
    texts: Sequence[_Text],
    lists: Sequence[tuple[Mapping[Frame, Place], Sequence[Frame]]],
    path: tuple[str, ...],
    attribute: str,
    values: Collection[str],
) -> int:
    """How many pairs the best schema would get the wrong way round, with a loop for each kind."""
    before: Counter[tuple[object, object]] = Counter()
    errors = 0
    for (sample, _), (told, frames) in zip(texts, lists, strict=True):
        others: dict[str, Place] = {}
        for fact in sample.told if frames else ():
            if (*fact.subject.path, fact.attribute)[: len(path)] != path:
                others.setdefault(fact.data_path, sample.places[fact.index])
        kinds = [kind_of(frame, attribute, values) for frame in frames]
        for number, (frame, kind) in enumerate(zip(frames, kinds, strict=True)):
            before.update(
                (kind, other) if told[frame] < place else (other, kind)
                for other, place in others.items()
            )
            for later, its_kind in zip(frames[number + 1 :], kinds[number + 1 :], strict=True):
                if kind == its_kind:
                    errors += frame.index > later.index
                else:
                    before[kind, its_kind] += 1
    return errors + sum(min(n, before[b, a]) for (a, b), n in before.items()) // 2
