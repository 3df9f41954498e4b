"""Cases, and the terms that have a value in each: its fields, and what can be computed of them."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from igendsl.computing.computer import scope
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.data import Atom, Bindings, Evaluate, Undecided
from igendsl.knowledge.frames import TYPE, Fact, Frame
from igendsl.knowledge.functions.calls import PEERS, Peers
from igendsl.knowledge.paths import FrameOrFact
from igendsl.knowledge.values import Ambiguous, Moment, flag_of, fold, moment_of, number_of
from igendsl.language.functions import LET_VARIABLES
from igendsl.language.syntax import Operand, Path, key, walk
from igendsl.learning import tuning
from igendsl.learning.subjects import LEAST_SUBJECTS, Subject

ROOT = "root"
_NOBODY = Frame(-1)

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Term:
    """A formula on a case. `name` is that of its `let`; a plain field needs none.

    `cost` says how far-fetched the term is, in bits.
    """

    formula: Operand
    name: str = ""
    cost: float = 0.0

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.formula)

    @property
    def field(self) -> tuple[str, ...]:
        """The path by which rules refer to the term."""
        if self.name or not isinstance(self.formula, Path):
            return (self.name,)
        return tuple(step.name for step in self.formula.steps)

    @cached_property
    def inputs(self) -> set[tuple[str, ...]]:
        """The keys of each path that the formula reads."""
        paths = (node for node in walk(self.formula) if isinstance(node, Path))
        return {tuple(key(step.name) for step in path.steps) for path in paths}


class Cases:
    """Frames of one kind, a row each: the records' roots, or the items of one of their lists.

    `fields` have at most one value, `lists` may have several, and `groups` are lists of frames.
    Computed facts count only if `lets` has a term for their path. Those of the roots are `derived`.
    A path whose term there has no finite cost is passed over.
    """

    def __init__(
        self,
        frames: Sequence[Frame],
        subjects: Sequence[Subject],
        conditions: Conditions,
        path: tuple[str, ...] = (),
        lets: Mapping[tuple[str, ...], Term] | None = None,
        least: int = LEAST_SUBJECTS,
    ) -> None:
        self._lets, self._least = lets or {}, least
        self.frames, self.conditions, self.path = frames, conditions, path
        self.subjects = np.array(subjects, dtype=np.int64)
        self._nodes: dict[Term, list[Sequence[FrameOrFact]]] = {}
        self._facts: dict[Term, list[Fact | None]] = {}
        self._numbers: dict[Term, Numbers] = {}
        self._kinds: dict[Term, str] = {}
        self._items: dict[Term, tuple[Cases, list[range]]] = {}
        self.fields: list[Term] = []
        self.lists: list[Term] = []
        self.groups: list[Term] = []
        self.derived: list[Term] = []
        self._survey((), [[frame] for frame in frames])

    def __len__(self) -> int:
        return len(self.frames)

    def _survey(self, above: tuple[str, ...], holders: Sequence[Sequence[Frame]]) -> None:
        held: dict[str, list[tuple[int, list[Fact]]]] = defaultdict(list)
        place = tuple(map(key, (*self.path, *above)))
        for row, frames in enumerate(holders):
            for frame in frames:
                for name, facts in frame.facts.items():
                    if name != TYPE and (not facts[0].computed or (*place, name) in self._lets):
                        held[name].append((row, facts))
        for name, found in sorted(held.items()):
            if self.support([row for row, _ in found]) < self._least:
                continue
            path = (*above, min(facts[0].attribute for _, facts in found))
            term = Term(Path.of(*path))
            if (let := self._lets.get((*place, name))) and let.cost:
                term = let
            if math.isinf(term.cost):
                continue
            is_list = any(len(facts) > 1 for _, facts in found)
            if term.name and not self.path and not found[0][1][0].target:
                self.derived.append(term)
            elif not any(f[0].is_structure or (term.name and f[0].target) for _, f in found):
                (self.lists if is_list else self.fields).append(term)
            elif is_list:
                self.groups.append(term)
            elif len(path) < tuning.DEEPEST_FIELD:
                inner: list[list[Frame]] = [[] for _ in holders]
                for row, (link,) in found:
                    inner[row] = [link.target] if link.target and link.target.parent is link else []
                self._survey(path, inner)

    def support(self, rows: Iterable[int] | Rows | Mask) -> int:
        """How many subjects the rows are about."""
        chosen = rows if isinstance(rows, np.ndarray) else np.fromiter(rows, np.intp)
        return len(set(self.subjects[chosen].tolist()))

    def nodes(self, term: Term) -> list[Sequence[FrameOrFact]]:
        """The term's values in each row, as the rules will work them out."""
        if term not in self._nodes:
            find = self.conditions.values(term.formula, LET_VARIABLES)
            self._nodes[term] = [_evaluated(find, bound) for bound in self._scopes]
        return self._nodes[term]

    def facts(self, term: Term) -> list[Fact | None]:
        """The term's value in each row that has exactly one."""
        if term not in self._facts:
            self._facts[term] = [
                held[0] if len(held) == 1 and isinstance(held[0], Fact) else None
                for held in self.nodes(term)
            ]
        return self._facts[term]

    def has(self, term: Term) -> Mask:
        """The rows in which the term has a value."""
        if term in self._numbers and term not in self._nodes:
            return ~np.isnan(self._numbers[term])
        return np.array([bool(held) for held in self.nodes(term)], dtype=bool)

    def numbers(self, term: Term) -> Numbers:
        """The term as a number in each row, or NaN."""
        if term not in self._numbers:
            self._numbers[term] = np.array([self.number(f) for f in self.facts(term)])
        return self._numbers[term]

    def compared(self, one: Term, other: Term, are_same: bool) -> Mask:
        """The rows in which both terms have a value, and the two `are_same` as texts or are not."""
        both = zip(self.facts(one), self.facts(other), strict=True)
        return np.array(
            [(fold(a.text) == fold(b.text)) == are_same if a and b else False for a, b in both]
        )

    def estimated(self, term: Term, numbers: Numbers) -> Term:
        """Note a term's values in floats, which spares evaluating the many that explain nothing."""
        self._numbers.setdefault(term, np.where(np.isfinite(numbers), numbers, np.nan))
        return term

    def number(self, fact: FrameOrFact | None) -> float:
        try:
            number = number_of(fact, self.conditions.settings) if isinstance(fact, Fact) else None
        except Ambiguous:
            return np.nan
        return np.nan if number is None or abs(number.adjusted()) > 30 else float(number)

    def moment(self, fact: Fact) -> Moment | None:
        """The fact as a month, a day or a time. A bare year is only a number here."""
        try:
            moment = moment_of(fact, self.conditions.settings)
        except Ambiguous:
            return None
        is_year = moment is not None and moment.time is None and not (moment.date or (0, 0))[1]
        return None if is_year else moment

    def kind(self, term: Term) -> str:
        """What nearly all of the term's values are: `flag`, `number`, `moment` or `text`."""
        if term not in self._kinds:
            self._kinds[term] = self._usual_kind(term)
        return self._kinds[term]

    def _usual_kind(self, term: Term) -> str:
        facts = [node for held in self.nodes(term) for node in held if isinstance(node, Fact)]
        kinds = Counter(map(self._kind, facts[: tuning.VALUES_SAMPLED]))
        kind, count = kinds.most_common(1)[0] if kinds else ("text", 0)
        return kind if count >= tuning.NEARLY_ALL * kinds.total() else "text"

    def _kind(self, fact: Fact) -> str:
        if not np.isnan(self.number(fact)):
            return "number"
        if flag_of(fact) is not None and (fact.value is not None or len(fact.text) > 1):
            return "flag"
        return "moment" if self.moment(fact) else "text"

    def is_pair(self, values: Term) -> bool:
        """Whether a list always has two numbers, as a score does."""
        sizes = {len(held) for held in self.nodes(values)} - {0}
        return sizes == {2} and self.kind(values) == "number"

    def categories(self, term: Term) -> dict[str, Mask]:
        """The rows that have each value, if the term's values are few and are shared by many."""
        rows: dict[str, list[int]] = defaultdict(list)
        spelling: dict[str, str] = {}
        for row, held in enumerate(self.nodes(term)):
            for fact in held:
                if isinstance(fact, Fact) and not fact.is_structure:
                    rows[folded := fold(fact.text)].append(row)
                    spelling[folded] = min(spelling.get(folded, fact.text), fact.text)
        shared = {v: held for v, held in rows.items() if self.support(held) >= LEAST_SUBJECTS}
        covered, total = (sum(map(len, each.values())) for each in (shared, rows))
        if len(shared) > tuning.MOST_CATEGORIES or covered < tuning.CATEGORICAL * total:
            return {}
        return {spelling[v]: np.isin(np.arange(len(self)), shared[v]) for v in sorted(shared)}

    def items(self, group: Term) -> tuple[Cases, list[range]]:
        """The items of a list of frames as cases, and each row's items among them."""
        if group not in self._items:
            frames: list[Frame] = []
            subjects, spans = [], []
            for subject, links in zip(self.subjects.tolist(), self.nodes(group), strict=True):
                own = [link.target for link in links if isinstance(link, Fact) and link.target]
                spans.append(range(len(frames), len(frames) + len(own)))
                frames += own
                subjects += [subject] * len(own)
            path = (*self.path, *group.field)
            inner = Cases(frames, subjects, self.conditions, path, self._lets, self._least)
            self._items[group] = inner, spans
        return self._items[group]

    def of_kind(self, kind: str, terms: Iterable[Term] | None = None) -> Iterator[Term]:
        """The terms, or else the fields, whose values are of this kind."""
        return (t for t in (self.fields if terms is None else terms) if self.kind(t) == kind)

    @cached_property
    def taken_names(self) -> set[str]:
        """The keys that no `let` may have, since some record has them."""
        return {key(name) for frame in self.frames for name in frame.facts}

    @cached_property
    def _scopes(self) -> list[Bindings]:
        """What a `let` on each row's frame would start from."""
        scopes: list[Bindings] = []
        peers: dict[tuple[Frame, str], Peers] = {}
        for frame, root in zip(self.frames, self.roots, strict=True):
            scopes.append(bound := scope(frame, root))
            if self.path and (link := frame.parent):
                if (link.subject, link.key) not in peers:
                    targets = [each.target for each in link.subject.facts[link.key] if each.target]
                    peers[link.subject, link.key] = Peers(targets)
                bound[PEERS] = peers[link.subject, link.key]
        return scopes

    @cached_property
    def roots(self) -> list[Frame]:
        """The root of each row's record."""
        roots = []
        for frame in self.frames:
            while frame.parent is not None:
                frame = frame.parent.subject
            roots.append(frame)
        return roots


def _evaluated(find: Evaluate, bound: Bindings) -> list[FrameOrFact]:
    try:
        found = find(bound)
    except Undecided:
        return []
    return [
        Fact(-1, _NOBODY, "", "", each.text, None, each.value, True)
        if isinstance(each, Atom)
        else each
        for each in found
    ]
