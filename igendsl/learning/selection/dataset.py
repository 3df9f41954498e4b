"""The training facts, grouped by data-class (Duboue 2005, 4.2): one rule is learned for each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.naming import Names
from igendsl.knowledge.values import flag_of, fold
from igendsl.language.syntax import Path, key
from igendsl.learning.selection.labels import Labelled
from igendsl.learning.subjects import Subject, holder_of, subject_of

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]

NEVER = 0.03
"""Facts said no more often than this are taken to be never said, and matched by chance."""

MOST_CATEGORIES = 12
PLACEHOLDERS = frozenset(
    {
        "unknown",
        "none",
        "n/a",
        "na",
        "n.a.",
        "null",
        "nil",
        "nan",
        "tbd",
        "tba",
        "?",
        "-",
        "--",
        "—",
    }
    | {"not known", "not available", "not applicable", "unspecified", "undefined", "no data"}
)
_IDENTIFIER = re.compile(r"<?(?:[a-z]+://|www\.|urn:)\S+|[0-9a-f-]{16,}|[A-Za-z]{0,3}[-_]?\d{5,}")


@dataclass(frozen=True, eq=False)
class DataClass:
    """The facts at one data path, a row each.

    `labels` has the share of texts that say each. `subjects` numbers each row's subject.
    """

    path: Path
    facts: Sequence[Fact]
    labels: Numbers
    texts: Numbers
    subjects: Indices
    opens_record: Mask

    @property
    def name(self) -> str:
        return ".".join(step.name for step in self.path.steps)

    @cached_property
    def holds_identifiers(self) -> bool:
        """Whether nearly every value is a URL or a long code, and belongs to a single subject."""
        values = [fact.text for fact in self.facts]
        coded = sum(bool(_IDENTIFIER.fullmatch(value)) for value in values)
        return coded >= 0.9 * len(values) and len(set(values)) >= 0.9 * self.support()

    @cached_property
    def is_categorical(self) -> bool:
        """Whether the values are a few common words, which texts may well put in other words."""
        values = {fold(fact.text): fact for fact in self.facts}.values()
        common = sum(
            not v.text.replace(".", "").isdigit()
            and (flag_of(v) is not None or not v.text[:1].isupper())
            for v in values
        )
        return (
            len(values) <= min(MOST_CATEGORIES, 0.6 * len(self.facts)) and common > len(values) / 2
        )

    def support(self, rows: Mask | None = None) -> int:
        """How many subjects the rows come from."""
        return len(np.unique(self.subjects if rows is None else self.subjects[rows]))

    def saying(self, rows: Mask) -> int:
        """About how many texts say one of the rows."""
        return round(float((self.labels * self.texts)[rows].sum()))


Row = tuple[Labelled, Fact, Subject]


def in_order(labelled: Iterable[Labelled], names: Names) -> list[tuple[Subject, Labelled]]:
    """The records with their subjects, in an order that depends only on their contents."""

    def contents(each: Labelled) -> list[tuple[str, str, float]]:
        return [(f.key, f.text, each.said.get(f.index, 0.0)) for f in each.record.facts]

    numbered = [(subject_of(each.record, names), each) for each in labelled]
    return sorted(numbered, key=lambda pair: (pair[0], contents(pair[1]), pair[1].texts))


def rows_of(records: Iterable[tuple[Subject, Labelled]]) -> list[Row]:
    return [
        (labelled, fact, holder_of(fact, subject))
        for subject, labelled in records
        for fact in labelled.record.facts
        if not fact.is_structure
    ]


def data_classes(rows: Iterable[Row]) -> list[DataClass]:
    """The rows by data path, in the order of the paths."""
    grouped: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[key(row[1].data_path)].append(row)
    return [_data_class(grouped[name]) for name in sorted(grouped)]


def _data_class(rows: list[Row]) -> DataClass:
    facts = [fact for _, fact, _ in rows]
    subjects = np.array([subject for _, _, subject in rows])
    return DataClass(
        Path.of(*facts[0].subject.path, facts[0].attribute),
        facts,
        np.array([labelled.said.get(fact.index, 0.0) for labelled, fact, _ in rows]),
        np.array([float(labelled.texts) for labelled, _, _ in rows]),
        np.unique(subjects, return_inverse=True)[1],
        np.array([True, *(one[0] is not other[0] for one, other in pairwise(rows))]),
    )


def is_placeholder(fact: Fact) -> bool:
    return len(fact.text) < 20 and fold(fact.text) in PLACEHOLDERS


def f_measure(hits: float, chosen: float, wanted: float, alpha: float) -> float:
    """Van Rijsbergen's F, in which recall is `alpha` times as important as precision."""
    return (1 + alpha**2) * hits / (alpha**2 * wanted + chosen) if hits else 0.0
