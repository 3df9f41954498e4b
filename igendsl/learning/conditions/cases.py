"""Cases, and the terms that have a value in each: its fields, and what can be computed of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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


@dataclass(frozen=True, slots=True)
class Term:
    """A formula on a case. `name` is that of its `let`; a plain field needs none.

    `cost` says how far-fetched the term is, in bits.
    """

    formula: Operand
    name: str = ""
    cost: float = 0.0

    @property
    def field(self) -> tuple[str, ...]:
        """The path by which rules refer to the term."""
        if self.name or not isinstance(self.formula, Path):
            return (self.name,)
        return tuple(step.name for step in self.formula.steps)

    @property
    def inputs(self) -> set[tuple[str, ...]]:
        """The keys of each path that the formula reads."""
        paths = (node for node in walk(self.formula) if isinstance(node, Path))
        return {tuple(key(step.name) for step in path.steps) for path in paths}


class Cases:
    """Frames of one kind, a row each: the records' roots, or the items of one of their lists.

    `fields` have at most one value, `lists` may have several, and `groups` are lists of frames.
    """

    def __init__(
        self,
        frames: Sequence[Frame],
        subjects: Sequence[Subject],
        conditions: Conditions,
        path: tuple[str, ...] = (),
    ) -> None:
        self.frames, self.conditions, self.path = frames, conditions, path
        self.subjects = np.array(subjects, dtype=np.int64)
        self._nodes: dict[Operand, list[Sequence[FrameOrFact]]] = {}
        self._facts: dict[Operand, list[Fact | None]] = {}
        self._numbers: dict[Operand, Numbers] = {}
        self._items: dict[Term, tuple[Cases, list[range]]] = {}
        self.fields: list[Term] = []
        self.lists: list[Term] = []
        self.groups: list[Term] = []
        self._survey((), [[frame] for frame in frames])

    def __len__(self) -> int:
        return len(self.frames)

    def _survey(self, above: tuple[str, ...], holders: Sequence[Sequence[Frame]]) -> None:
        held: dict[str, list[tuple[int, list[Fact]]]] = defaultdict(list)
        for row, frames in enumerate(holders):
            for frame in frames:
                for name, facts in frame.facts.items():
                    if name != TYPE and not facts[0].computed:
                        held[name].append((row, facts))
        for _, found in sorted(held.items()):
            if self.support([row for row, _ in found]) < LEAST_SUBJECTS:
                continue
            path = (*above, min(facts[0].attribute for _, facts in found))
            term = Term(Path.of(*path))
            is_list = any(len(facts) > 1 for _, facts in found)
            if not any(facts[0].is_structure for _, facts in found):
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
        if term.formula not in self._nodes:
            find = self.conditions.values(term.formula, LET_VARIABLES)
            self._nodes[term.formula] = [_evaluated(find, bound) for bound in self._scopes]
        return self._nodes[term.formula]

    def facts(self, term: Term) -> list[Fact | None]:
        """The term's value in each row that has exactly one."""
        if term.formula not in self._facts:
            self._facts[term.formula] = [
                held[0] if len(held) == 1 and isinstance(held[0], Fact) else None
                for held in self.nodes(term)
            ]
        return self._facts[term.formula]

    def has(self, term: Term) -> Mask:
        """The rows in which the term has a value."""
        if term.formula in self._numbers and term.formula not in self._nodes:
            return ~np.isnan(self._numbers[term.formula])
        return np.array([bool(held) for held in self.nodes(term)], dtype=bool)

    def numbers(self, term: Term) -> Numbers:
        """The term as a number in each row, or NaN."""
        if term.formula not in self._numbers:
            self._numbers[term.formula] = np.array([self.number(f) for f in self.facts(term)])
        return self._numbers[term.formula]

    def estimated(self, term: Term, numbers: Numbers) -> Term:
        """Note a term's values in floats, which spares evaluating the many that explain nothing."""
        self._numbers.setdefault(term.formula, np.where(np.isfinite(numbers), numbers, np.nan))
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
            inner = Cases(frames, subjects, self.conditions, (*self.path, *group.field))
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
