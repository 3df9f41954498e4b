"""Grammatical features, such as `plural` or `dative`, and the dimensions that they belong to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from igendsl.packs.errors import PackError

Features = frozenset[str]
"""At most one feature of each dimension."""

NONE: Features = frozenset()
NUMBER, GENDER, CASE, TENSE = "number", "gender", "case", "tense"
SINGULAR, PLURAL = frozenset({"singular"}), frozenset({"plural"})


class Dimensions:
    """A pack's features by dimension. The first of each is its default."""

    def __init__(self, declared: Mapping[str, Sequence[str]]) -> None:
        self.dimension = {each: name for name, values in declared.items() for each in values}
        self.defaults = frozenset(values[0] for values in declared.values() if values)
        ranks = {name: 1 << place for place, name in enumerate(declared)}
        self._weights = {each: ranks[name] for each, name in self.dimension.items()}
        self.over = lru_cache(maxsize=4096)(self._over)

    def read(self, names: Iterable[str]) -> Features:
        """The features with these names; raises PackError on an unknown one, or two that clash."""
        chosen: dict[str, str] = {}
        for name in names:
            if name not in self.dimension:
                raise PackError(f"there is no feature `{name}`")
            other = chosen.setdefault(self.dimension[name], name)
            if other != name:
                raise PackError(f"`{other}` and `{name}` are both a {self.dimension[name]}")
        return frozenset(chosen.values())

    def only(self, features: Features, *dimensions: str) -> Features:
        """Those of the features that belong to these dimensions."""
        return frozenset(each for each in features if self.dimension[each] in dimensions)

    def weight(self, features: Features) -> int:
        """How specific the features are. A later dimension outweighs all the earlier ones."""
        return sum(self._weights[each] for each in features)

    def _over(self, *layers: Features) -> Features:
        """Each dimension's feature from the first layer that has one."""
        merged = {self.dimension[each]: each for layer in reversed(layers) for each in layer}
        return frozenset(merged.values())
