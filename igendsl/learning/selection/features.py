"""What a rule may test: a fact's own value, and the nodes at the paths that lead from it.

The paths are enumerated breadth first, backward links included (Duboue 2005, 4.2.1).
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from igendsl.knowledge.conditions import KINDS, ROOT, VALUE
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.values import Ambiguous, fold, is_code, moment_of, number_of
from igendsl.language import syntax
from igendsl.language.settings import Settings
from igendsl.language.syntax import Path, Step, key
from igendsl.learning import tuning
from igendsl.learning.selection.dataset import DataClass, Indices, Mask, Numbers, Row
from igendsl.learning.selection.screening import promise
from igendsl.learning.subjects import LEAST_SUBJECTS

DEPTH = 3
"""The links between frames that a path may follow before its last attribute."""

MOST_NODES = 400
"""The nodes, nearest first, that are looked at from one frame."""

MOST_PATHS = 8
"""The paths that are searched for each test of a rule."""

MOST_VALUES, MOST_NUMBERS, STRAY_SHARE, DOMINANT_SHARE = 30, 5, 0.1, 0.2
"""Values are open-ended if there are more than these, or more than this share of them are rare."""

_SETTINGS = Settings()
_CODE = re.compile(r"([^\W_]+)([-/_@])([\w./@-]+)")

Kind = Literal["value", "type", "same", "like"]
Route = tuple[tuple[str, bool], ...]


@dataclass(frozen=True, eq=False, slots=True)
class Feature:
    """What stands at a path for the rows of one data-class: a value for each entry of `rows`.

    A `type` feature has the types of the frames there. A `same` feature has only the rows whose own
    value stands there too. A `like` feature has patterns for the first and last word of that value.
    `listable` marks the entries whose value a condition may name, and `is_open` says that the
    values are too many or too rare to be categories.
    """

    path: Path
    kind: Kind
    rows: Indices
    values: Indices
    listable: Mask
    is_open: bool

    @property
    def is_own(self) -> bool:
        return self.kind in ("value", "like") and self.path == Path.of(VALUE)


class Features:
    """Numbers every value of the corpus, and finds the features of its data-classes."""

    def __init__(self, rows: Sequence[Row], hidden: set[str], ontology: Ontology) -> None:
        self.spellings: list[str] = []
        self._ids: dict[str, int] = {}
        self._folded: dict[str, int] = {}
        magnitudes = {self._id(fact.text): fact for _, fact, _ in rows}
        self._supertypes = _supertypes(ontology)
        for name in sorted({each for names in self._supertypes.values() for each in names}):
            self._id(name)
        self.numbers: Numbers = np.full(len(self.spellings), np.nan)
        self.numbers[list(magnitudes)] = list(map(_magnitude, magnitudes.values()))
        self._hidden = hidden
        self._routes: dict[tuple[Route, Kind], int] = {}
        self._known: list[tuple[Route, Kind]] = []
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
        return self.likeliest(data, None)[0]

    def likeliest(self, data: DataClass, errors: Numbers | None) -> tuple[list[Feature], int]:
        """`of`, with only the paths that best explain the errors; and the number it would have."""
        own = np.array([self._ids[fact.text] for fact in data.facts], dtype=np.intp)
        found = [self._feature(data, Path.of(VALUE), "value", np.arange(len(own)), own)]
        found += self._patterns(data)
        contexts = [self._context(fact.subject) for fact in data.facts]
        routes, values = np.concatenate(contexts).T
        rows = np.repeat(np.arange(len(own)), [len(each) for each in contexts])
        numbers, paths, sizes = np.unique(routes, return_inverse=True, return_counts=True)
        itself = self._routes.get((((data.facts[0].key, False),), "value"), -1)
        chosen = candidates = np.flatnonzero((sizes >= LEAST_SUBJECTS) & (numbers != itself))
        is_own = values == own[rows]
        if errors is not None and len(candidates):
            scores = promise(paths, values, self.numbers[values], is_own, errors[rows], len(own))
            noise = tuning.LEAST_PROMISE * (errors[errors != 0] ** 2).mean()
            hopeful = candidates[scores[candidates] >= noise]
            chosen = self._best(hopeful, scores[hopeful].round(6), numbers)
        for number in chosen:
            places, (route, kind) = paths == number, self._known[numbers[number]]
            path = self._path(data, route)
            found.append(self._feature(data, path, kind, rows[places], values[places]))
            same = places & is_own
            if kind == "value" and same.sum() >= LEAST_SUBJECTS and not _has_links(data):
                found.append(self._feature(data, path, "same", rows[same], values[same]))
        count = len(found) + len(candidates) - len(chosen)
        return found[:1] + sorted(found[1:], key=_nearest_first), count

    def _best(self, candidates: Indices, scores: Numbers, routes: Indices) -> Indices:
        """The candidates with the highest scores; of equals, the nearest."""
        some = np.argsort(-scores, kind="stable")[: 8 * MOST_PATHS].tolist()
        some.sort(key=lambda n: (-scores[n], len(self._known[routes[candidates[n]]][0])))
        return np.asarray(candidates[some[:MOST_PATHS]])

    def _feature(
        self, data: DataClass, path: Path, kind: Kind, rows: Indices, values: Indices
    ) -> Feature:
        """A list of open-ended values holds only those that happened to be seen, so has none.

        One of them may still be named if it dominates the rest, and so may a common word of theirs.
        """
        distinct, places = np.unique(values, return_inverse=True)
        size = int(data.subjects.max()) + 1
        holders = np.bincount(np.unique(places * size + data.subjects[rows]) // size)
        listable = holders >= LEAST_SUBJECTS
        are_numbers = kind == "value" and not np.isnan(self.numbers[distinct]).any()
        is_open = len(distinct) > (MOST_NUMBERS if are_numbers else MOST_VALUES)
        is_open |= holders[~listable].sum() > STRAY_SHARE * holders.sum()
        if kind == "like":
            listable &= holders > tuning.COMMON_PATTERN * size
        elif is_open:
            listable &= holders > DOMINANT_SHARE * holders.sum()
        return Feature(path, kind, rows, values, listable[places], is_open)

    def column(self, feature: Feature, size: int) -> list[tuple[float | str, ...]]:
        """Each row's values if they are numbers, dates (as years) or categories; else nothing."""
        if feature.kind != "value":
            return []
        numbers = self.numbers[feature.values]
        is_scale = np.isnan(numbers).mean() <= STRAY_SHARE and not np.isinf(numbers).any()
        if feature.is_open and not is_scale:
            return []
        found: list[tuple[float | str, ...]] = [()] * size
        for entry in np.flatnonzero(~np.isnan(numbers) if is_scale else feature.listable).tolist():
            number, value = float(numbers[entry]), self.spellings[feature.values[entry]]
            scaled = int(number) if number.is_integer() else number
            found[feature.rows[entry]] += (scaled if is_scale else value,)
        return found

    def _patterns(self, data: DataClass) -> list[Feature]:
        entries = [
            (row, self._id(pattern))
            for row, fact in enumerate(data.facts)
            for pattern in _ends(fact.text)
        ]
        if not entries:
            return []
        return [self._feature(data, Path.of(VALUE), "like", *np.array(entries).T)]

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
                if (route, kind) not in self._routes:
                    self._routes[route, kind] = len(self._known)
                    self._known.append((route, kind))
                entries[self._routes[route, kind], value] = None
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


def membership(feature: Feature, values: list[int], features: Features) -> syntax.Condition:
    """That one of the values, or of the types, stands at the feature's path."""
    names = sorted((features.spellings[value] for value in values), key=str.casefold)
    if feature.kind == "type":
        tests = tuple(syntax.IsA(feature.path, syntax.Name(name)) for name in names)
        return tests[0] if len(tests) == 1 else syntax.Or(tests)
    if feature.kind == "like":
        return syntax.Like(feature.path, tuple(names))
    if len(names) == 1:
        return syntax.Compare(feature.path, "=", syntax.Constant(names[0]))
    return syntax.Member(feature.path, tuple(map(syntax.Constant, names)))


def _ends(value: str) -> list[str]:
    """Patterns for a phrase's first and last word, or for a code's first part and the rest."""
    if len(words := value.split()) > 1:
        ends = (words[0], f"{words[0]} *"), (words[-1], f"* {words[-1]}")
        return [pattern for word, pattern in ends if word.isalpha() and len(word) > 3]
    code = _CODE.fullmatch(value)
    return [f"{code[1]}{code[2]}*", f"*{code[2]}{code[3]}"] if code else []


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


def _magnitude(fact: Fact) -> float:
    """What a comparison with a number reads the value as: the number, or a date's year."""
    text = fact.text
    if len(text) > 40 or not any(map(str.isdigit, text)) or (fact.value is None and is_code(text)):
        return np.nan
    try:
        if (number := number_of(fact, _SETTINGS)) is not None:
            return float(number)
        moment = moment_of(fact, _SETTINGS)
        return moment.date.year if moment and moment.date else np.nan
    except Ambiguous:
        return np.inf
