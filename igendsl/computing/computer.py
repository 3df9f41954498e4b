"""`let` statements as experta productions that chain forwards.

Each statement is one rule. Its patterns wait for the statements that it reads; its right side works
the formula out on every frame at its path, and declares that it is done. So a total sees all of its
items, and the same rules serve one record or a whole table.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from igendsl.computing.carrying import Carried, CarriedLet, Packer, address, unpack
from igendsl.computing.copies import copy_followed, path_tree
from igendsl.computing.terms import shown, terms
from igendsl.computing.worksheet import Worksheet
from igendsl.engine.backend import Rule
from igendsl.engine.engine import ENGINES
from igendsl.engine.network import Network
from igendsl.engine.rules import Consequence, Element, RuleBuilder
from igendsl.knowledge.computed import ComputedRecord
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.data import Atom, Bindings, Datum, Evaluate, Undecided
from igendsl.knowledge.frames import Frame, Record
from igendsl.knowledge.functions.calls import PEERS, TABLE, Peers
from igendsl.knowledge.notes import Note, Notebook, report
from igendsl.knowledge.paths import frame_of, top_of, walker
from igendsl.language import syntax
from igendsl.language.dependencies import Dependencies, looks_across, needs_table
from igendsl.language.functions import LET_VARIABLES, ROOT, THIS, VALUE
from igendsl.language.graphs import closure

FIRST_NUMBER = -(10**9)
"""Of the first rule: below those of selection and of a grammar, which may share an engine."""

_FOR_TABLE, _FOR_RECORD = "=table", "=record"
_UNKNOWN = (Atom(None, ""),)


@dataclass(eq=False, slots=True)
class _Job:
    """One record with what it `carried` from the table, or all the rows of a table."""

    sheets: Sequence[Worksheet]
    is_table: bool = False
    carried: Carried | None = None
    subjects: dict[str, list[tuple[Worksheet, Frame, Bindings]]] = field(default_factory=dict)
    stated: list[tuple[CompiledLet, Worksheet, Frame, CarriedLet]] = field(default_factory=list)


class CompiledLet:
    """One compiled `let`. Calling it on a job is the right side of its rule."""

    def __init__(self, let: syntax.Let, number: int, conditions: Conditions) -> None:
        *way, last = let.target.steps
        self.let, self.number, self.name = let, number, last.name
        self.path = ".".join(step.name for step in let.target.steps)
        self.key = syntax.key(last.name)
        self.needs_table = needs_table(let)
        self.is_awaited = False
        self.symbol = f"={number}"
        self._evaluate = conditions.values(let.formula, LET_VARIABLES)
        parts = [t for t in terms(let.formula) if t is not let.formula] if self.needs_table else []
        self._parts = {t: conditions.values(t, LET_VARIABLES) for t in parts if looks_across(t)}
        self._way = repr([(syntax.key(step.name), step.index) for step in way])
        self._walks = (walker(way[:-1]), walker(way[-1:])) if way else None

    def __call__(self, job: _Job) -> Sequence[Element]:
        if self.needs_table and job.is_table:
            self._state_across(job)
        else:
            for sheet, frame, bound in self._subjects(job):
                self._state(job, sheet, frame, bound)
        return (Element(symbol=self.symbol, job=job),) if self.is_awaited else ()

    def _subjects(self, job: _Job) -> list[tuple[Worksheet, Frame, Bindings]]:
        """The frames at the path. They are settled by now, so lets on one path share them."""
        if self._way not in job.subjects:
            job.subjects[self._way] = [
                (sheet, frame, bound)
                for sheet in job.sheets
                for frame, bound in self.scopes(sheet.record)
                if sheet.owns(frame)
            ]
        return job.subjects[self._way]

    def _state_across(self, job: _Job) -> None:
        found = self._subjects(job)
        roots = {frame: top_of(frame) for _, frame, _ in found}
        table = Peers(roots, roots)
        for sheet, frame, bound in found:
            wide = {PEERS: table, **bound, TABLE: table}
            if doubt := self._state(job, sheet, frame, wide):
                result = CarriedLet(doubt)
            else:
                result = CarriedLet(
                    (), tuple([_shown(each, wide) for each in self._parts.values()])
                )
            job.stated.append((self, sheet, frame, result))

    def scopes(self, record: Record) -> Iterator[tuple[Frame, Bindings]]:
        """Each frame that the statement is about, with the bindings of its formula there."""
        for root in record.roots:
            if self._walks is None:
                yield root, scope(root, root)
                continue
            for holder in self._walks[0](root):
                nodes = self._walks[1](holder)
                frames = list(dict.fromkeys(filter(None, map(frame_of, nodes))))
                if nodes and not frames:
                    message = f"`{self.path}` is about plain values, which have no attributes"
                    report(Note("undecided", message, self.let.at, "use `let` on objects"))
                peers = Peers(frames)
                for frame in frames:
                    yield frame, {**scope(frame, root), PEERS: peers}

    def _state(
        self, job: _Job, sheet: Worksheet, frame: Frame, bound: Bindings
    ) -> Undecided | None:
        """Give the frame its values, or the mark of having none that can be trusted."""
        try:
            is_carried = self.needs_table and job.carried is not None
            found = self._carried(job, sheet, frame) if is_carried else self._evaluate(bound)
            sheet.state(frame, self.name, self.key, found)
        except Undecided as doubt:
            sheet.state(frame, self.name, self.key, _UNKNOWN)
            if not job.is_table:  # each row reports its own when it is computed
                doubt.report(f"`{self.path}` has no value", self.let.at)
            return doubt
        return None

    def _carried(self, job: _Job, sheet: Worksheet, frame: Frame) -> Sequence[Datum]:
        packed, parts = (job.carried or {}).get((self.number, address(frame)), CarriedLet())
        if parts:
            sheet.record.borrowed[self.number, frame] = dict(zip(self._parts, parts, strict=True))
        if isinstance(packed, Undecided):
            raise packed.with_traceback(None)
        return [unpack(each, sheet.record) for each in packed]


def _shown(part: Evaluate, bound: Bindings) -> tuple[str, ...]:
    try:
        return shown(part(bound))
    except Undecided:  # in a branch that the formula did not take
        return ()


def scope(frame: Frame, root: Frame) -> dict[str, Sequence[Datum]]:
    one = (frame,)
    return {VALUE: one, THIS: one, ROOT: (root,)}


class Computer:
    """Holds no record, so threads may share it. `needs_table`: some `let` looks at other rows."""

    def __init__(
        self,
        statements: Iterable[syntax.Statement],
        conditions: Conditions,
        matcher: str = "indexed",
    ) -> None:
        given = list(statements)
        lets = [each for each in given if isinstance(each, syntax.Let)]
        types = (each for each in given if isinstance(each, syntax.TypeDeclaration))
        needs = Dependencies(lets, types).needs
        self.formulas = [CompiledLet(let, number, conditions) for number, let in enumerate(lets)]
        across = [each.number for each in self.formulas if each.needs_table]
        self.needs_table = bool(across)
        early = set(closure(across, needs.__getitem__))
        self.network = Network(self._rules(needs, early))
        rules = (each for each in given if isinstance(each, syntax.SelectionRule))
        self._followed = path_tree(rule.path for rule in rules) if lets else {}
        self._engine = ENGINES[matcher]

    def compute(self, record: Record, carried: Carried | None = None) -> Record:
        """A copy of the record with its computed facts, or the record itself if it needs none.

        `carried` is what `across` gave for this row; without it, other rows give no values.
        """
        if not isinstance(record, ComputedRecord):
            if not self.formulas:
                return record
            sheet = Worksheet(record)
            with Notebook() as notebook:
                job = _Job([sheet], carried=carried)
                engine = self._engine(self.network)
                starts = (_FOR_TABLE, _FOR_RECORD)[not self.needs_table :]
                engine.declare(*[Element(symbol=each, job=job) for each in starts])
                engine.run()
            copy_followed(sheet, self._followed)
            record = sheet.finish()
            record.notes = notebook.notes
        for note in record.notes:
            report(note)
        return record

    def across(self, records: Iterable[Record]) -> list[Carried]:
        """For each row of a table, in order, the values that depend on the other rows."""
        from igendsl.language.compiler import collector_paused

        with collector_paused():
            return self._across(_Job([Worksheet(each) for each in records], is_table=True))

    def _across(self, job: _Job) -> list[Carried]:
        engine = self._engine(self.network)
        with Notebook():
            engine.declare(Element(symbol=_FOR_TABLE, job=job))
            engine.run()
            # A row that is given another row's item may read anything that is computed of it.
            given = (f for each, _, frame, _ in job.stated for f in frame.facts.get(each.key, ()))
            if any(fact.target for fact in given):
                engine.declare(Element(symbol=_FOR_RECORD, job=job))
                engine.run()
        pack = Packer().pack
        carried: dict[Worksheet, Carried] = {sheet: {} for sheet in job.sheets}
        for formula, sheet, frame, (doubt, parts) in job.stated:
            facts = () if doubt else frame.facts.get(formula.key, ())
            packed = tuple([pack(fact, sheet.record.roots) for fact in facts])
            carried[sheet][formula.number, address(frame)] = CarriedLet(doubt or packed, parts)
        return list(carried.values())

    def _rules(self, needs: Sequence[set[int]], early: set[int]) -> Iterator[Rule]:
        """A rule has no pattern for what another of its patterns already waits for."""
        for formula, needed in zip(self.formulas, needs, strict=True):
            implied = closure((n for each in needed for n in needs[each]), needs.__getitem__)
            awaited = sorted(needed.difference(implied) or needed)
            builder = RuleBuilder()
            is_early = formula.number in early
            if not awaited or (not is_early and early.issuperset(awaited)):
                builder.pattern(_FOR_TABLE if is_early else _FOR_RECORD, job="job")
            for number in awaited:
                self.formulas[number].is_awaited = True
                builder.pattern(self.formulas[number].symbol, job="job")
            name, number = str(formula.let.at or formula.path), FIRST_NUMBER + formula.number
            yield builder.rule(Consequence(name, number, formula, ["job"]))
