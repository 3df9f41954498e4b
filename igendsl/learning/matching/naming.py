"""Other attributes that hold an entity's name, in part or in full, and so mention the entity."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from igendsl.knowledge.frames import Frame
from igendsl.learning import tuning
from igendsl.learning.matched import Match
from igendsl.learning.matching.drafts import Target
from igendsl.learning.matching.verbalizing import personal_name, without_qualifier
from igendsl.learning.matching.words import keys_of


def adopt_name_parts(records: Sequence[list[Target]]) -> None:
    """Let the values of a surname's attribute, or the like, mention the entity that holds them.

    It must be a part of the name in most records: a town may share one person's name by chance.
    """
    parts = [each for targets in records for each in _name_parts(targets)]
    as_part = Counter(each for target, _ in parts for each in target.classes)
    if as_part:
        held = Counter(
            each
            for targets in records
            for _, each in {p for t in targets for p in zip(t.facts, t.classes, strict=True)}
        )
        for target, entity in parts:
            if any(as_part[each] >= tuning.MOSTLY * held[each] for each in target.classes):
                target.entity = target.entity or entity


def _name_parts(targets: list[Target]) -> Iterator[tuple[Target, Frame]]:
    for name in targets:
        if name.entity is not None and name.entity.label is None and " " in name.folded:
            holders = {fact.subject for fact in name.facts}
            for target in targets:
                if target.entity is None and f" {target.folded} " in f" {name.folded} ":  # noqa: SIM102
                    if any(fact.subject in holders for fact in target.facts):
                        yield target, name.entity


def with_opening_name(matches: list[Match], targets: list[Target]) -> list[Match]:
    """The matches, with a fuller name that opens the text taken as a mention of its bearer."""
    if matches and matches[0].entity is None and matches[0].facts:
        fact = matches[0].facts[0]
        for target in targets:
            if target.entity is fact.subject and fact.subject.label is None:
                names, keys = personal_name(without_qualifier(target.value)), keys_of(fact.text)
                if names and names[0] in keys and "".join(keys).find(names[-1], 1) > 0:
                    return [replace(matches[0], entity=fact.subject), *matches[1:]]
    return matches
