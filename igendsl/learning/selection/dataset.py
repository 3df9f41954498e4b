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
from igendsl.knowledge.values import fold
from igendsl.language.syntax import Path, key
from igendsl.learning.matching.drafts import record_identity
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.selection.labels import Labelled

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]

FOLDS = 5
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

    `labels` has the share of texts that say each. `records` numbers each row's record, with one
    number for records that hold the same facts, so that no record is on both sides of a fold.
    """

    path: Path
    facts: Sequence[Fact]
    labels: Numbers
    texts: Numbers
    records: Indices
    folds: Indices
    opens_record: Mask

    @property
    def name(self) -> str:
        return ".".join(step.name for step in self.path.steps)

    @cached_property
    def holds_identifiers(self) -> bool:
        """Whether nearly every value is a URL or a long code, and belongs to a single record."""
        values = [fact.text for fact in self.facts]
        coded = sum(bool(_IDENTIFIER.fullmatch(value)) for value in values)
        return coded >= 0.9 * len(values) and len(set(values)) >= 0.9 * self.support()

    @cached_property
    def is_categorical(self) -> bool:
        """Whether the values are a few common words, which texts may well put in other words."""
        values = {fold(fact.text): fact.text for fact in self.facts}.values()
        common = sum(
            is_flag(v) or not (v[0].isupper() or v.replace(".", "").isdigit()) for v in values
        )
        return (
            len(values) <= min(MOST_CATEGORIES, 0.6 * len(self.facts)) and common > len(values) / 2
        )

    def support(self, rows: Mask | None = None) -> int:
        """How many distinct records the rows come from."""
        return len(np.unique(self.records if rows is None else self.records[rows]))

    def saying(self, rows: Mask) -> int:
        """About how many texts say one of the rows."""
        return round(float((self.labels * self.texts)[rows].sum()))


Row = tuple[Labelled, Fact, int]


def in_order(labelled: Iterable[Labelled]) -> list[tuple[int, Labelled]]:
    """The records with their identities, in an order that depends only on their contents."""
    numbered = [(record_identity(each.record), each) for each in labelled]
    return sorted(numbered, key=lambda pair: (pair[0], sorted(pair[1].said.items()), pair[1].texts))


def rows_of(records: Iterable[tuple[int, Labelled]]) -> list[Row]:
    return [
        (labelled, fact, identity)
        for identity, labelled in records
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
    identities = np.array([identity for _, _, identity in rows])
    return DataClass(
        Path.of(*facts[0].subject.path, facts[0].attribute),
        facts,
        np.array([labelled.said.get(fact.index, 0.0) for labelled, fact, _ in rows]),
        np.array([float(labelled.texts) for labelled, _, _ in rows]),
        np.unique(identities, return_inverse=True)[1],
        identities % FOLDS,
        np.array([True, *(one[0] is not other[0] for one, other in pairwise(rows))]),
    )


def is_placeholder(fact: Fact) -> bool:
    return len(fact.text) < 20 and fold(fact.text) in PLACEHOLDERS


def f_measure(hits: float, chosen: float, wanted: float, alpha: float) -> float:
    """Van Rijsbergen's F, in which recall is `alpha` times as important as precision."""
    return (1 + alpha**2) * hits / (alpha**2 * wanted + chosen) if hits else 0.0
