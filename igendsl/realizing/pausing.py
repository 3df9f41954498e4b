"""Work that pauses between its stages, so that a batch can take several records abreast.

A processor runs one stage on sixteen records about a tenth faster than it runs all the stages on
each record in turn, since that stage's code stays in its caches. No result depends on the order.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TypeVar

ABREAST = 16
T = TypeVar("T")
Pausing = Generator[None, None, T]
"""Yields after each stage, never inside a `Notebook`, and returns its result."""


def completed(work: Pausing[T]) -> T:
    """The result of the work, done with no pause."""
    return abreast([work])[0]


def in_runs(items: Sequence[T]) -> list[Sequence[T]]:
    """The items cut into runs of as many as go abreast."""
    return [items[start : start + ABREAST] for start in range(0, len(items), ABREAST)]


def abreast(works: Sequence[Pausing[T]]) -> list[T]:
    """The results in order. Each work does a stage before any does its next."""
    results: dict[int, T] = {}
    while len(results) < len(works):
        for place, work in enumerate(works):
            if place not in results:
                try:
                    next(work)
                except StopIteration as end:
                    results[place] = end.value
    return [results[place] for place in range(len(works))]
