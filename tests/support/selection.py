"""Records labelled by the `biography` domain's own rules, for learners to recover those rules."""

from __future__ import annotations

from pathlib import Path
from random import Random

from igendsl.domain import Domain
from igendsl.language.compiler import compile_sources
from igendsl.language.syntax import Statement
from igendsl.learning.matching import match_texts, prepare
from igendsl.learning.selection import Labelled
from igendsl.learning.selection.labels import label
from igendsl.learning.subjects import entity_names
from igendsl.project import Project
from tests.support.records import biography_records

ROOT = Path(__file__).parents[2]


def biography() -> Domain:
    return Domain(compile_sources("biography", Project(ROOT).sources("biography")))


def true_labels(domain: Domain, count: int, seed: int) -> list[Labelled]:
    records = map(domain.read, biography_records(count, seed))
    return [Labelled.of(record, domain.select(record).pool.owed()) for record in records]


def flipped(labelled: list[Labelled], share: float) -> list[Labelled]:
    """The labels with this share of them, at random, turned the other way."""
    rng = Random(0)
    return [
        Labelled.of(
            each.record,
            (
                fact
                for fact in each.record.facts
                if not fact.is_structure and (fact.index in each.said) != (rng.random() < share)
            ),
        )
        for each in labelled
    ]


def labels_from_texts(domain: Domain, count: int) -> tuple[list[Labelled], list[Statement]]:
    """The labels that matching finds in the domain's texts, and the names that it learns."""
    given = [(data, [domain.generate(data).text], None) for data in biography_records(count)]
    pairs, found = prepare(given)
    return label(match_texts(pairs, found).texts, entity_names(found)), found
