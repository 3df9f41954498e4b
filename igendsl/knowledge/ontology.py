"""Types and their supertypes (Duboue 2005, 3.1)."""

from __future__ import annotations

from collections.abc import Iterable

from igendsl.language.graphs import reachable
from igendsl.language.syntax import key


class Ontology:
    """Built from (type, supertype) pairs. A type may have several supertypes; cycles do no harm."""

    def __init__(self, links: Iterable[tuple[str, str]] = ()) -> None:
        self.links = tuple(links)
        self._children: dict[str, list[str]] = {}
        for child, parent in self.links:
            self._children.setdefault(key(parent), []).append(key(child))

    def under(self, name: str) -> frozenset[str]:
        """The keys of the type and of every type below it."""
        return frozenset(reachable([key(name)], self._children))
