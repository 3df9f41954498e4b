"""The closure of a graph, for every stage that follows links."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def closure(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts and all that `following` leads to from them, each once, the nearest first."""
    queue = list(dict.fromkeys(starts))
    found = set(queue)
    for node in queue:
        for each in following(node):
            if each not in found:
                found.add(each)
                queue.append(each)
    return queue


def reachable(starts: Iterable[T], links: Mapping[T, Iterable[T]]) -> set[T]:
    """The closure of the starts in a graph that is given as each node's successors."""
    return set(closure(starts, lambda node: links.get(node, ())))
