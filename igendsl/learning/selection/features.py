"""What a rule may test: a fact's own value, and the nodes at the paths that lead from it.

The paths are enumerated breadth first, backward links included (Duboue 2005, 4.2.1).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from igendsl.knowledge.conditions import KINDS, VALUE
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.values import Ambiguous, fold, is_code, read_date, read_number
from igendsl.language.syntax import Path, Step, key
from igendsl.learning.matching.phrases import SUPPORT
from igendsl.learning.matching.words import FUNCTION_WORDS
from igendsl.learning.selection.dataset import DataClass, Indices, Numbers, Row
from igendsl.selection.selector import ROOT

DEPTH = 3
"""The links between frames that a path may follow before its last attribute."""

MOST_NODES = 400
"""The nodes, nearest first, that are looked at from one frame."""

Kind = Literal["value", "type", "same", "like"]
Route = tuple[tuple[str, bool], ...]


@dataclass(frozen=True, eq=False, slots=True)
class Feature:
    """What stands at a path for the rows of one data-class: a value for each entry of `rows`.

    A `type` feature has the types of the frames there. A `same` feature has only the rows whose own
    value stands there too. A `like` feature has patterns for the first and last word of that value.
    """

    path: Path
    kind: Kind
    rows: Indices
    values: Indices

    @property
    def is_own(self) -> bool:
        return self.kind in ("value", "like") and self.path == Path.of(VALUE)


class Features:
    """Numbers every value of the corpus, and finds the features of its data-classes."""

    def __init__(self, rows: Sequence[Row], hidden: set[str], ontology: Ontology) -> None:
        self.spellings: list[str] = []
        self._ids: dict[str, int] = {}
        self._folded: dict[str, int] = {}
        holders = {(self._id(fact.text), identity) for _, fact, identity in rows}
        self._supertypes = _supertypes(ontology)
        for name in sorted({each for names in self._supertypes.values() for each in names}):
            self._id(name)
        held = np.array([value for value, _ in holders], dtype=np.intp)
        self.holders = np.bincount(held, minlength=len(self.spellings))
        self.numbers: Numbers = np.array([_magnitude(each) for each in self.spellings])
        self.rare_numbers = set(self.numbers[self.holders < SUPPORT].tolist()) - set(
            self.numbers[self.holders >= SUPPORT].tolist()
        )
        self._hidden = hidden
        self._routes: dict[tuple[Route, Kind], int] = {}
        self._names: dict[str, str] = {}
        self._contexts: dict[Frame, Indices] = {}

    def _id(self, text: str) -> int:
        if text not in self._ids:
            self._ids[text] = self._folded.setdefault(fold(text), len(self.spellings))
            if self._ids[text] == len(self.spellings):
                self.spellings.append(text)
        return self._ids[text]

    def of(self, data: DataClass) -> list[Feature]:
        """The class's own value, then each path that enough of its facts have, nearest first."""
        own = np.array([self._ids[fact.text] for fact in data.facts], dtype=np.intp)
        found = [Feature(Path.of(VALUE), "value", np.arange(len(own)), own)]
        found += self._patterns(data)
        contexts = [self._context(fact.subject) for fact in data.facts]
        routes, values = np.concatenate(contexts).T
        rows = np.repeat(np.arange(len(own)), [len(each) for each in contexts])
        order = np.argsort(routes, kind="stable")
        known = list(self._routes)
        itself = ((data.facts[0].key, False),)
        for places in np.split(order, np.flatnonzero(np.diff(routes[order])) + 1):
            if len(places) < SUPPORT or (named := known[routes[places[0]]])[0] == itself:
                continue
            path = self._path(data, named[0])
            found.append(Feature(path, named[1], rows[places], values[places]))
            same = places[values[places] == own[rows[places]]]
            if named[1] == "value" and len(same) >= SUPPORT and not _has_links(data):
                found.append(Feature(path, "same", rows[same], values[same]))
        return found[:1] + sorted(found[1:], key=_nearest_first)

    def _patterns(self, data: DataClass) -> list[Feature]:
        entries = [
            (row, self._id(pattern))
            for row, fact in enumerate(data.facts)
            if len(words := fact.text.split()) > 1
            for word, pattern in ((words[0], f"{words[0]} *"), (words[-1], f"* {words[-1]}"))
            if word.isalpha() and word.casefold() not in FUNCTION_WORDS
        ]
        return [Feature(Path.of(VALUE), "like", *np.array(entries).T)] if entries else []

    def _path(self, data: DataClass, route: Route) -> Path:
        """The route from the frame that holds a fact, as a path from the fact itself."""
        steps = tuple(Step(self._names[name], backward) for name, backward in route)
        if steps and not (steps[0].backward or steps[0].name in (VALUE, ROOT) or _has_links(data)):
            return Path(steps)
        return Path((Step(data.path.steps[-1].name, backward=True), *steps))

    def _context(self, frame: Frame) -> Indices:
        """The route and the value of each node near the frame."""
        if frame not in self._contexts:
            entries: dict[tuple[int, int], None] = {}
            for route, kind, value in self._nodes(frame):
                entries[self._routes.setdefault((route, kind), len(self._routes)), value] = None
            self._contexts[frame] = np.array(list(entries), dtype=np.intp).reshape(-1, 2)
        return self._contexts[frame]

    def _nodes(self, start: Frame) -> Iterator[tuple[Route, Kind, int]]:
        queue: list[tuple[Route, list[Frame]]] = [((), [start])]
        seen = 0
        for route, frames in queue:
            onward: dict[tuple[str, bool], list[Frame]] = defaultdict(list)
            for frame in frames:
                for own in frame.types:
                    for name in self._supertypes.get(key(own), ()):
                        yield route, "type", self._ids[name]
                for fact in self._links(frame, onward):
                    if (seen := seen + 1) > MOST_NODES:
                        return
                    if not fact.is_structure and fact.key not in self._hidden:
                        yield (*route, (fact.key, False)), "value", self._ids[fact.text]
            if len(route) < DEPTH:
                queue += [
                    ((*route, step), list(dict.fromkeys(onward[step])))
                    for step in sorted(onward)
                    if not route or step != (route[-1][0], not route[-1][1])
                ]

    def _links(self, frame: Frame, onward: dict[tuple[str, bool], list[Frame]]) -> Iterator[Fact]:
        """The frame's facts; on the way, notes the frames one step from it."""
        for name, links in frame.incoming.items():
            self._names.setdefault(name, links[0].attribute)
            onward[name, True] += [link.subject for link in links]
        for name, facts in frame.facts.items():
            self._names.setdefault(name, facts[0].attribute)
            for fact in facts:
                if fact.target is not None:
                    onward[name, False].append(fact.target)
                yield fact


def _has_links(data: DataClass) -> bool:
    return data.facts[0].subject.label is not None


def _nearest_first(feature: Feature) -> tuple[int, list[tuple[str, bool]], str]:
    steps = feature.path.steps
    return len(steps), [(step.name, step.backward) for step in steps], feature.kind


def _supertypes(ontology: Ontology) -> dict[str, list[str]]:
    """The types above each type; a frame's own type is an ordinary value, under `@type`."""
    above: dict[str, list[str]] = defaultdict(list)
    for parent in sorted({parent for _, parent in ontology.links} - KINDS.keys()):
        for child in ontology.under(parent):
            above[child].append(parent)
    return above


def _magnitude(text: str) -> float:
    """What a comparison with a number reads the text as: the number, or a date's year."""
    if len(text) > 40 or is_code(text) or not any(map(str.isdigit, text)):
        return np.nan
    try:
        if (number := read_number(text)) is not None:
            return float(number)
        return date.year if (date := read_date(text)) else np.nan
    except Ambiguous:
        return np.inf
