"""What is done to a chunk of rows, wherever it runs. Tasks and what they return are picklable."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from igendsl.batch.layouts import LAYOUTS, RecordOutcome, unsaid_note
from igendsl.batch.tally import NoteTally
from igendsl.knowledge.frames import Record
from igendsl.knowledge.notes import Note, Notebook
from igendsl.knowledge.readers import Row
from igendsl.knowledge.readers.source import noted
from igendsl.knowledge.tables import Shaped
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.realizing.composing import Wanted
from igendsl.realizing.pausing import Pausing, abreast, in_runs
from igendsl.realizing.text import Limit, Text

if TYPE_CHECKING:
    from igendsl.domain import Domain
    from igendsl.selection.selector import Selection

T = TypeVar("T")
Chunk = list[Row]
Task = Callable[["Domain", Chunk], T]
_UNPICKLABLE = (pickle.PicklingError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, slots=True)
class Result:
    """One record's outcome, as a line of `--format jsonl` has it. If `error`, the text is empty.

    `notes` are those of its row and of its text, with the private ones that output leaves out.
    """

    at: Position
    text: str
    facts: list[dict[str, Any]]
    unsaid: list[dict[str, Any]]
    error: IgenError | None = None
    notes: list[Note] = field(default_factory=list)
    markup: list[dict[str, Any]] = field(default_factory=list)
    outputs: dict[str, dict[str, Any]] = field(default_factory=dict)


class WrittenChunk(NamedTuple):
    """A chunk's output, one piece a record, and what there is to report. `at` is its last row."""

    pieces: list[str]
    diagnostics: list[Diagnostic]
    failed: int
    unsaid: int
    at: Position
    notes: NoteTally


@dataclass(frozen=True, slots=True)
class Request:
    """What to make of each record. Each gets the same seed, so no text depends on its worker."""

    root: str | None = None
    seed: int | None = None
    n_best: int = 1
    realize_only: bool = False
    format: str = "text"
    only: str | None = None
    within: Limit | None = None

    def outputs(self, domain: Domain) -> list[str]:
        """The names of the outputs that each text comes with."""
        return [] if self.only or self.realize_only else domain.outputs

    def write(self, domain: Domain, chunk: Chunk) -> WrittenChunk:
        layout, outputs = LAYOUTS[self.format], self.outputs(domain)
        pieces: list[str] = []
        diagnostics: list[Diagnostic] = []
        notes = NoteTally()
        failed = unsaid = 0
        for outcome in self._outcomes(domain, chunk, outputs):
            at = outcome.at
            pieces.append(layout.record(outcome))
            if outcome.notes:
                notes.add(outcome.notes, at)
            if outcome.error:
                failed += 1
                diagnostics += outcome.error.diagnostics
            elif left := outcome.texts[0].lost:
                unsaid += len(left)
                if not layout.holds_unsaid:
                    diagnostics += (_warning("unsaid", unsaid_note(each), at) for each in left)
            elif not (outcome.texts[0].text or outcome.texts[0].unsaid):
                diagnostics.append(_warning("no-text", "no rule selects any of its facts", at))
        return WrittenChunk(pieces, diagnostics, failed, unsaid, chunk[-1].at, notes)

    def collect(self, domain: Domain, chunk: Chunk) -> list[Result]:
        results = []
        for outcome in self._outcomes(domain, chunk, []):
            line = (outcome.texts or [Text("", [])])[0].to_json()
            said = line["text"], line["facts"], line["unsaid"]
            extras = list(outcome.notes), line.get("markup", []), line.get("outputs", {})
            results.append(Result(outcome.at, *said, outcome.error, *extras))
        return results

    def _outcomes(
        self, domain: Domain, chunk: Chunk, outputs: list[str]
    ) -> Iterator[RecordOutcome]:
        """Each lasts until the next is asked for: then the records made for it may be released."""
        for rows in in_runs(chunk):
            made: list[Record | Selection] = []
            yield from abreast([self._outcome(domain, row, outputs, made) for row in rows])
            for each in made:
                each.release()

    def _outcome(
        self, domain: Domain, row: Row, outputs: list[str], made: list[Record | Selection]
    ) -> Pausing[RecordOutcome]:
        data, at = row
        if type(data) is IgenError:
            return RecordOutcome(at, (), row.notes, data, outputs)
        if self.realize_only and isinstance(data, Shaped):
            data = Shaped(data.data)  # the realiser alone computes nothing
        try:
            with Notebook() as reading:
                record = domain.read(data, self.root, at)
            yield
            if self.realize_only:
                texts = domain.realize(record, n=self.n_best, seed=self.seed)
            else:
                wanted = Wanted(self.n_best, self.seed)
                is_spare = record is not data
                work = domain.run(record, wanted, self.only, self.within, is_spare)
                selection, written = yield from work
                made += (record, selection) if is_spare else ()
                texts = written.texts
        except IgenError as error:
            return RecordOutcome(at, (), row.notes, located(error, at), outputs)
        notes = [*row.notes, *reading.notes, *texts[0].notes]
        return RecordOutcome(at, texts, notes and list(dict.fromkeys(notes)), None, outputs)


def packed(chunk: Chunk) -> bytes:
    """A chunk for another process. A record that cannot travel becomes a bad record."""
    try:
        return pickle.dumps(chunk)
    except _UNPICKLABLE:
        return pickle.dumps([noted(Row(_portable(*row), row.at), row.notes) for row in chunk])


def _portable(data: Any, at: Position) -> Any:
    try:
        pickle.dumps([(data, at)])
    except _UNPICKLABLE as error:
        return fault("bad-record", f"the record cannot be sent to a worker: {error}", at)
    return data


def worker_lost(at: Position) -> IgenError:
    message = "every worker that was given the records from here on has died"
    hint = "the machine may be short of memory; try again with fewer jobs"
    return fault("worker-died", message, at, hint)


def located(error: IgenError, at: Position) -> IgenError:
    """The error, saying which record it is about even where its place is a rule's."""
    return IgenError(*(_located(each, at) for each in error.diagnostics))


def _located(diagnostic: Diagnostic, at: Position) -> Diagnostic:
    if diagnostic.at is None:
        return replace(diagnostic, at=at)
    if diagnostic.at.file == at.file:
        return diagnostic
    return replace(diagnostic, message=f"{diagnostic.message}, in the record at {at}")


def _warning(code: str, message: str, at: Position) -> Diagnostic:
    return Diagnostic(code, message, at, severity="warning")
