"""`let` statements as experta productions that chain forwards.

Each statement is one rule. Its patterns wait for the statements that it reads; its right side works
the formula out on every frame at its path, and declares that it is done. So a total sees all of its
items, and the same rules serve one record or a whole table.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from igendsl.computing.carrying import Carried, Packer, Result, address, unpack
from igendsl.computing.copies import copy_followed, path_tree
from igendsl.computing.draft import Draft
from igendsl.computing.terms import shown, terms
from igendsl.engine.backend import Rule
from igendsl.engine.engine import ENGINES
from igendsl.engine.network import Network
from igendsl.engine.rules import Consequence, Item, RuleBuilder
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

    drafts: Sequence[Draft]
    is_table: bool = False
    carried: Carried | None = None
    stated: list[tuple[Formula, Draft, Frame, Result]] = field(default_factory=list)


class Formula:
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
        self._walks = (walker(way[:-1]), walker(way[-1:])) if way else None

    def __call__(self, job: _Job) -> Sequence[Item]:
        if self.needs_table and job.is_table:
            self._state_across(job)
        else:
            for draft in job.drafts:
                for frame, bound in self.scopes(draft.record):
                    if draft.owns(frame):
                        self._state(job, draft, frame, bound)
        return (Item(symbol=self.symbol, job=job),) if self.is_awaited else ()

    def _state_across(self, job: _Job) -> None:
        found = [
            (draft, frame, bound)
            for draft in job.drafts
            for frame, bound in self.scopes(draft.record)
            if draft.owns(frame)
        ]
        roots = {frame: top_of(frame) for _, frame, _ in found}
        table = Peers(roots, roots)
        for draft, frame, bound in found:
            wide = {PEERS: table, **bound, TABLE: table}
            if doubt := self._state(job, draft, frame, wide):
                result = Result(doubt)
            else:
                result = Result((), tuple([_shown(each, wide) for each in self._parts.values()]))
            job.stated.append((self, draft, frame, result))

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

    def _state(self, job: _Job, draft: Draft, frame: Frame, bound: Bindings) -> Undecided | None:
        """Give the frame its values, or the mark of having none that can be trusted."""
        try:
            draft.state(frame, self.name, self._values(job, draft, frame, bound))
        except Undecided as doubt:
            draft.state(frame, self.name, _UNKNOWN)
            if not job.is_table:  # each row reports its own when it is computed
                doubt.report(f"`{self.path}` has no value", self.let.at)
            return doubt
        return None

    def _values(self, job: _Job, draft: Draft, frame: Frame, bound: Bindings) -> Sequence[Datum]:
        if not self.needs_table or job.carried is None:
            return self._evaluate(bound)
        packed, parts = job.carried.get((self.number, address(frame)), Result())
        if parts:
            draft.record.borrowed[self.number, frame] = dict(zip(self._parts, parts, strict=True))
        if isinstance(packed, Undecided):
            raise packed.with_traceback(None)
        return [unpack(each, draft.record) for each in packed]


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
        self.formulas = [Formula(let, number, conditions) for number, let in enumerate(lets)]
        across = [each.number for each in self.formulas if each.needs_table]
        self.needs_table = bool(across)
        for number in set().union(*needs):
            self.formulas[number].is_awaited = True
        early = set(closure(across, needs.__getitem__))
        self.network = Network(
            self._rule(each, needs[each.number], each.number in early) for each in self.formulas
        )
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
            draft = Draft(record)
            with Notebook() as notebook:
                job = _Job([draft], carried=carried)
                engine = self._engine(self.network)
                engine.declare(Item(symbol=_FOR_TABLE, job=job), Item(symbol=_FOR_RECORD, job=job))
                engine.run()
            copy_followed(draft, self._followed)
            record = draft.finish()
            record.notes = notebook.notes
        for note in record.notes:
            report(note)
        return record

    def across(self, records: Iterable[Record]) -> list[Carried]:
        """For each row of a table, in order, the values that depend on the other rows."""
        job = _Job([Draft(each) for each in records], is_table=True)
        engine = self._engine(self.network)
        with Notebook():
            engine.declare(Item(symbol=_FOR_TABLE, job=job))
            engine.run()
            # A row that is given another row's item may read anything that is computed of it.
            given = (f for each, _, frame, _ in job.stated for f in frame.facts.get(each.key, ()))
            if any(fact.target for fact in given):
                engine.declare(Item(symbol=_FOR_RECORD, job=job))
                engine.run()
        pack = Packer().pack
        carried: dict[Draft, Carried] = {draft: {} for draft in job.drafts}
        for formula, draft, frame, (doubt, parts) in job.stated:
            facts = () if doubt else frame.facts.get(formula.key, ())
            packed = tuple([pack(fact, draft.record.roots) for fact in facts])
            carried[draft][formula.number, address(frame)] = Result(doubt or packed, parts)
        return list(carried.values())

    def _rule(self, formula: Formula, needs: Iterable[int], is_for_table: bool) -> Rule:
        builder = RuleBuilder()
        builder.pattern(_FOR_TABLE if is_for_table else _FOR_RECORD, job="job")
        for number in sorted(needs):
            builder.pattern(self.formulas[number].symbol, job="job")
        name = str(formula.let.at or formula.path)
        return builder.rule(Consequence(name, FIRST_NUMBER + formula.number, formula, ["job"]))
