"""What is done to a chunk of rows, wherever it runs. Tasks and what they return are picklable."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from igendsl.batch.layouts import LAYOUTS, unsaid_note
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.realizing.text import Text

if TYPE_CHECKING:
    from igendsl.domain import Domain

T = TypeVar("T")
Chunk = list[tuple[Any, Position]]
Task = Callable[["Domain", Chunk], T]
_UNPICKLABLE = (pickle.PicklingError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, slots=True)
class Result:
    """One record's outcome, as a line of `--format jsonl` has it. If `error`, the text is empty."""

    at: Position
    text: str
    facts: list[dict[str, Any]]
    unsaid: list[dict[str, Any]]
    error: IgenError | None = None


class Written(NamedTuple):
    """A chunk's output, one piece a record, and what there is to report. `at` is its last row."""

    pieces: list[str]
    diagnostics: list[Diagnostic]
    failed: int
    unsaid: int
    at: Position


@dataclass(frozen=True, slots=True)
class Request:
    """What to make of each record. Each gets the same seed, so no text depends on its worker."""

    root: str | None = None
    seed: int | None = None
    n_best: int = 1
    realize_only: bool = False
    format: str = "text"

    def write(self, domain: Domain, chunk: Chunk) -> Written:
        layout = LAYOUTS[self.format]
        pieces: list[str] = []
        diagnostics: list[Diagnostic] = []
        failed = unsaid = 0
        for data, at in chunk:
            texts = self._texts(domain, data, at)
            if isinstance(texts, IgenError):
                failed += 1
                diagnostics += texts.diagnostics
                pieces.append(layout.failure(texts, at))
                continue
            pieces.append(layout.texts(texts, at))
            if left := texts[0].unsaid:
                unsaid += len(left)
                if not layout.holds_unsaid:
                    diagnostics += (_warning("unsaid", unsaid_note(each), at) for each in left)
            elif not texts[0].text:
                diagnostics.append(_warning("no-text", "no rule selects any of its facts", at))
        return Written(pieces, diagnostics, failed, unsaid, chunk[-1][1])

    def collect(self, domain: Domain, chunk: Chunk) -> list[Result]:
        results = []
        for data, at in chunk:
            texts = self._texts(domain, data, at)
            if isinstance(texts, IgenError):
                results.append(Result(at, "", [], [], texts))
            else:
                line = texts[0].to_json()
                results.append(Result(at, line["text"], line["facts"], line["unsaid"]))
        return results

    def _texts(self, domain: Domain, data: Any, at: Position) -> list[Text] | IgenError:
        if type(data) is IgenError:
            return data
        try:
            record = domain.read(data, self.root, at)
            if self.realize_only:
                return domain.realize(record, n=self.n_best, seed=self.seed)
            if self.n_best > 1:
                return domain.best(record, self.n_best, self.seed)
            return [domain.generate(record, self.seed)]
        except IgenError as error:
            return located(error, at)


def packed(chunk: Chunk) -> bytes:
    """A chunk for another process. A record that cannot travel becomes a bad record."""
    try:
        return pickle.dumps(chunk)
    except _UNPICKLABLE:
        return pickle.dumps([(_portable(data, at), at) for data, at in chunk])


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
