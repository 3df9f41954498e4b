"""The unmarked words that a filler's meaning rests on, so that recombining never cuts one away.

In "former [PREVIOUS chairman]" the word stands inside the filler's own phrase. In "formerly
[PREVIOUS president]" it stands outside, and the phrase is bare. Were the two phrases of one
category, the bare one could stand where the other did, and say that somebody is the president.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from igendsl.learning.treebank.areas import Area
from igendsl.learning.treebank.merging import Filler
from igendsl.learning.treebank.trees import Word

_CONTENT_LABELS = ("NN", "JJ", "RB", "VB", "MD", "CD", "FW", "RP")


class Wording(NamedTuple):
    """Where a phrase has words of its own around its first filler, and those it leans on outside.

    Bare phrases can stand for each other, since their surroundings say all. A phrase with words
    may say only part, so it can stand only where the same `outside` words stand.
    """

    before: bool
    after: bool
    outside: tuple[str, ...]

    @property
    def name(self) -> str:
        """A few words that tell this from other wordings of one tag."""
        if self.outside:
            return "_".join(("by", *self.outside[-2:]))
        return "worded" if self.before else "followed" if self.after else "bare"


def wordings(top: Area) -> dict[Area, Wording]:
    """Return the wording of each area of a sentence."""
    return dict(_wordings(top, ()))


def _wordings(area: Area, outside: tuple[str, ...]) -> Iterator[tuple[Area, Wording]]:
    before, after = _sides(area)
    yield area, Wording(before, after, outside if before or after else ())
    runs = _runs(area)
    for place, daughter in enumerate(area.daughters):
        # Words lead the daughter that follows them; the last ones may bear on any daughter.
        inherited = outside if place == 0 or area.coordinated else ()
        yield from _wordings(daughter, (*inherited, *runs[place], *runs[-1]))


def _sides(area: Area) -> tuple[bool, bool]:
    runs = _runs(area)
    before, after = _sides(area.daughters[0]) if area.daughters else (False, False)
    return before or bool(runs[0]), after or bool(runs[-1])


def _runs(area: Area) -> list[tuple[str, ...]]:
    """The content words before, between and after the area's fillers or daughters."""
    runs: list[list[Word]] = [[]]
    for part in area.parts:
        if isinstance(part, Area | Filler):
            runs.append([])
        else:
            runs[-1].append(part)
    return list(map(_content, runs))


def _content(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple(word.text.lower() for word in words if word.label.startswith(_CONTENT_LABELS))
