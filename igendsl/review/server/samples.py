"""The records at hand while editing: those of the domain's tests, and of its `records.jsonl`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from igendsl.knowledge.frames import Record
from igendsl.knowledge.readers import read_rows
from igendsl.knowledge.readers.json_text import parse_json
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.settings import Settings
from igendsl.language.syntax import Case, CaseRecord, Setting
from igendsl.review.server.workspace import OpenDomain

MAX_SAMPLES = 50
RECORDS = "records.jsonl"


def sample_records(draft: OpenDomain) -> Iterator[Record]:
    """A few records. One that cannot be read is passed over: `check --on` and `test` report it."""
    settings = Settings()
    with suppress(IgenError):
        settings = settings.changed(draft.declared.own(Setting))
    reading = Reading(draft.declared.statements, settings)
    for data in islice(_data(draft), MAX_SAMPLES):
        with suppress(IgenError):
            yield reading.record(data)


def _data(draft: OpenDomain) -> Iterator[object]:
    for line in (line for case in draft.declared.own(Case) for line in case.body):
        if isinstance(line, CaseRecord):
            with suppress(IgenError):
                yield parse_json(line.json, line.at or Position(draft.name))
    if draft.project:
        for folder in (draft.project.root / "examples" / draft.name, draft.project.root):
            with suppress(IgenError):
                yield from (row.data for row in read_rows(folder / RECORDS))
