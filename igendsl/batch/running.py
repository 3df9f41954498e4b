"""Running a domain over a stream of records, a chunk at a time and in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TextIO

from igendsl.batch.layouts import LAYOUTS
from igendsl.batch.records import records_of
from igendsl.batch.tally import NoteTally
from igendsl.batch.tasks import Chunk, Request, Result, T, Task
from igendsl.files import replacing
from igendsl.knowledge.readers import Row
from igendsl.knowledge.readers.source import STANDARD_INPUT
from igendsl.language.diagnostics import Diagnostic, IgenError, Position

if TYPE_CHECKING:
    from igendsl.domain import Domain
    from igendsl.realizing.text import Limit

CHUNK_ROWS = 256


@dataclass(frozen=True, slots=True)
class Summary:
    """How many records were read, how many of them failed, and how many facts were left unsaid.

    `notes` has a warning for each kind of note, with its count.
    """

    records: int = 0
    failed: int = 0
    unsaid: int = 0
    notes: list[Diagnostic] = field(default_factory=list, repr=False, compare=False)


def generate_all(
    domain: Domain,
    records: Any,
    *,
    root: str | None = None,
    seed: int | None = None,
    only: str | None = None,
    within: Limit | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """One result for each record, in order. `records` is a path, a data frame or an iterable.

    `only` names the one output that is wanted, and `within` limits each text's length.
    """
    if only is not None:
        domain.check_output(only)
    task = Request(root, seed, only=only, within=within).collect
    with closing(
        in_chunks(domain, task, records_of(domain, records, root), jobs, scheduler)
    ) as chunks:
        for results in chunks:
            yield from results


def write_texts(
    domain: Domain,
    records: Any,
    output: str | os.PathLike[str] | TextIO,
    *,
    format: str = "text",
    root: str | None = None,
    seed: int | None = None,
    n_best: int = 1,
    realize_only: bool = False,
    only: str | None = None,
    within: Limit | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    report: Callable[[list[Diagnostic]], None] | None = None,
    progress: Callable[[int, Position], None] | None = None,
) -> Summary:
    """Write each record's text to a stream, or to a file that appears only once it is whole.

    A bad record keeps its place. `report` is given its error, and a warning for each unsaid fact
    that the format has no place for; at the end it is given one for each kind of note. `progress`
    is given the count and the place reached.
    """
    if format not in LAYOUTS:
        raise ValueError(f"format must be one of {', '.join(LAYOUTS)}")
    layout = LAYOUTS[format]
    if only is not None:
        domain.check_output(only)
    request = Request(root, seed, n_best, realize_only, format, only, within)
    task, head = request.write, layout.head(request.outputs(domain))
    notes = NoteTally()
    count = failed = unsaid = 0
    between = layout.between
    with (
        _reporting(notes, report),
        replacing(output) if isinstance(output, str | os.PathLike) else nullcontext(output) as out,
        closing(
            in_chunks(domain, task, records_of(domain, records, root), jobs, scheduler)
        ) as chunks,
    ):
        for written in chunks:
            parts = [] if count else [head]
            for piece in written.pieces:
                # Texts stand one a line, until one takes several: then two blank lines part them.
                if format == "text" and not between and piece.count("\n") > 1:
                    between = "\n\n"
                parts += (between if count else "", piece)
                count += 1
            out.write("".join(parts))
            out.flush()
            failed, unsaid = failed + written.failed, unsaid + written.unsaid
            notes.merge(written.notes)
            if report and written.diagnostics:
                report(written.diagnostics)
            if progress:
                progress(count, written.at)
        out.write(layout.tail if count else head + layout.tail)
    return Summary(count, failed, unsaid, notes.diagnostics())


@contextmanager
def _reporting(
    notes: NoteTally, report: Callable[[list[Diagnostic]], None] | None
) -> Iterator[None]:
    """Report the notes when the run ends, however it does: they are true of what was written."""
    try:
        yield
    finally:
        if report and notes.kinds:
            report(notes.diagnostics())


def in_chunks(
    domain: Domain, task: Task[T], rows: Iterable[Row], jobs: int, scheduler: str | None = None
) -> Generator[T, None, None]:
    """The task's result for each chunk. If the input breaks off, all before that comes first."""
    if jobs < 1:
        raise ValueError("jobs must be at least 1")
    broken: list[IgenError] = []
    chunks = _chunks(rows, broken, is_alone=jobs == 1 and scheduler is None)
    if scheduler is not None:
        from igendsl.batch.cluster import on_cluster

        yield from on_cluster(domain, task, chunks, scheduler)
    elif jobs > 1:
        from igendsl.batch.pool import in_processes

        yield from in_processes(domain, task, chunks, jobs)
    else:
        yield from (task(domain, chunk) for chunk in chunks)
    if broken:
        raise broken[0]


def _chunks(rows: Iterable[Row], broken: list[IgenError], is_alone: bool) -> Iterator[Chunk]:
    """Chunks that grow, so that the first text comes at once and a short input is shared too."""
    chunk: Chunk = []
    size = 1
    try:
        for row in rows:
            chunk.append(row)
            # A program that feeds us a record may wait for its text before it sends another.
            if len(chunk) >= size or (is_alone and row.at.file.startswith(STANDARD_INPUT)):
                yield chunk
                chunk, size = [], min(size + 1 + size // 4, CHUNK_ROWS)
    except IgenError as error:
        broken.append(error)
    if chunk:
        yield chunk
