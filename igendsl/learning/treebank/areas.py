"""Input and phrasal rule areas (Varges 2003, 5.3, figure 5.10) and coordination (5.5.1)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from igendsl.learning.treebank.merging import CONJUNCTION, Filler, Phrase, is_separator
from igendsl.learning.treebank.trees import Word


@dataclass(frozen=True, slots=True, eq=False)
class Area:
    """The part of a tree that one rule covers.

    An input area holds words and one filler; a phrasal area holds words and two or more areas.
    """

    label: str
    parts: tuple[Area | Filler | Word, ...]
    coordinated: bool = False

    @property
    def daughters(self) -> list[Area]:
        return [part for part in self.parts if isinstance(part, Area)]

    @property
    def leftmost(self) -> Filler:
        """The filler that the area is named after."""
        return next(self.fillers())

    def leaves(self) -> Iterator[Filler | Word]:
        for part in self.parts:
            yield from part.leaves() if isinstance(part, Area) else (part,)

    def fillers(self) -> Iterator[Filler]:
        return (leaf for leaf in self.leaves() if isinstance(leaf, Filler))

    def __str__(self) -> str:
        """The notation of figure 5.9: `{VP was named [NP $POST] [PP of $FIRM]}`."""
        shown = " ".join([self.label, *map(_show, self.parts)])
        return f"{{{shown}}}" if self.daughters else f"[{shown}]"


def _show(part: Area | Filler | Word) -> str:
    if isinstance(part, Filler):
        return f"${part.span.tag}"
    return part.text if isinstance(part, Word) else str(part)


def find_areas(phrase: Phrase) -> Area | None:
    """The outermost area of a merged tree; None if it has no tag."""
    top = _reduce(phrase)[0]
    return top if isinstance(top, Area) else None


def _reduce(node: Phrase | Filler | Word) -> list[Area | Word]:
    """One area, or only words. The thesis keeps a stack; recursion makes the same reductions."""
    if isinstance(node, Word):
        return [node]
    if isinstance(node, Filler):
        return [Area(node.label, (node,))]  # case 3.2
    parts = [part for child in node.children for part in _reduce(child)]
    areas = [at for at, part in enumerate(parts) if isinstance(part, Area)]
    if not areas:
        return parts  # case 3.1
    if len(areas) > 1:
        return [Area(node.label, tuple(parts))]  # case 3.4
    only = parts[areas[0]]
    assert isinstance(only, Area)
    extended = (*parts[: areas[0]], *only.parts, *parts[areas[0] + 1 :])
    return [Area(node.label, extended)]  # cases 3.3 and 3.5


def split_coordination(area: Area) -> Area:
    """Give each coordination an area of its own, so that it combines like any of its conjuncts."""
    parts = [split_coordination(each) if isinstance(each, Area) else each for each in area.parts]
    start = 0
    while start < len(parts):
        if end := _coordination_end(parts, start):
            if end - start == len(parts):
                return Area(area.label, tuple(parts), coordinated=True)
            parts[start:end] = [Area(parts[start].label, tuple(parts[start:end]), True)]
        start += 1
    return replace(area, parts=tuple(parts))


def _coordination_end(parts: list[Area | Filler | Word], start: int) -> int | None:
    """The end of the areas of one label from `start` that commas and a last `and` separate."""
    if not isinstance(parts[start], Area):
        return None
    end, between = None, ""
    for at in range(start + 1, len(parts)):
        part = parts[at]
        if isinstance(part, Word) and is_separator(part):
            between = part.text.lower()
        elif between and isinstance(part, Area) and part.label == parts[start].label:
            end, between = (at + 1 if between == CONJUNCTION else end), ""
        else:
            break
    return end
