"""A first English domain from records alone, made from the pack's topic libraries."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from igendsl.domain import Domain
from igendsl.drafting import (
    columns,
    context,
    odd_values,
    references,
    statements,
    subjects,
    withholding,
    wordings,
)
from igendsl.drafting.libraries import TOPICS
from igendsl.files import write_all
from igendsl.knowledge.readers import read_rows
from igendsl.knowledge.readers.source import Row
from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.formatter import format_statements
from igendsl.project import Project
from igendsl.project.layout import checked_name

MOST_ROWS, MOST_COLUMNS = 5000, 300

File = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Draft:
    """`files` has each text by its path from the project's root.

    `topic` is that of the library used, if any. `left_out` gives the reason for each column
    that is not selected. `plain` are the columns that no library could word, which are given as
    labels. `sample` is the first record's text.
    """

    project: Project
    files: Mapping[str, str]
    topic: str | None
    said: tuple[str, ...]
    plain: tuple[str, ...]
    left_out: Mapping[str, str]
    sample: str


def draft(
    records: File | Iterable[Any],
    domain: str,
    project: Project | File | None = None,
    *,
    topic: str | None = None,
    dry_run: bool = False,
    **reading: Any,
) -> Draft:
    """Write a closed domain for the records; raises IgenError if the domain has a file already.

    With no project in or above the folder, one is started there. `reading` goes to `read_rows`.
    """
    name = checked_name(domain)
    home = project if isinstance(project, Project) else Project.find_or_start(project)
    if topic is not None and topic not in TOPICS:
        hint = did_you_mean(topic, TOPICS) or f"the topics are {', '.join(TOPICS)}"
        raise fault("unknown-topic", f"there is no topic `{topic}`", None, hint)
    if not dry_run:
        _refuse_to_overwrite(home, name)
    rows, title = _rows(records, reading)
    found = columns.columns_of(rows)
    if len(found) > MOST_COLUMNS:
        message = f"the records have {len(found)} columns, and `draft` takes {MOST_COLUMNS}"
        raise fault("too-many-columns", message, None, "give it a copy with those that matter")
    context.spell_out(found)
    context.attach_units(found)
    context.mark_homes(found)
    context.mark_summands(found)
    subject = subjects.subject_of(found, (title, name), topic)
    left_out = {c: why for c in found if (why := withholding.reason(c, subject.is_private))}
    left_out = {c: why for c, why in left_out.items() if c not in subject.names}
    said = [c for c in found if c not in left_out and c not in subject.columns]
    if not said:
        hint = "they need a column that is no name, id, contact detail or secret"
        raise fault("nothing-to-draft", "the records have nothing to say", None, hint)
    context.complete(said, subject.noun)
    context.shorten(said, subject.noun * subject.is_sure)
    context.mark_names(said, subject.names, first=found[0])
    units = [each.unit for each in said]
    worded = wordings.wordings_of([each for each in said if each not in units], subject)
    worded = list(map(odd_values.worded, worded))
    parts = statements.files_of(subject, references.statements_of(subject, found), worded, left_out)
    files = {f"{folder}/{name}.igen": format_statements(lines) for folder, lines in parts.items()}
    sample = Domain(compile_sources(name, files)).generate(rows[0].data).text
    if not dry_run:
        write_all({home.root / path: text for path, text in files.items()} | _ignoring(home))
    return Draft(
        home,
        files,
        subject.topic if subject.is_sure else None,
        tuple(each.tag for each in said),
        tuple(each.column.tag for each in worded if each.is_plain),
        {column.tag: why for column, why in left_out.items()},
        sample,
    )


def _refuse_to_overwrite(project: Project, name: str) -> None:
    if taken := [*project.files(name), *filter(os.path.lexists, [project.lock_path(name)])]:
        hint = "choose another name with -d, or see the draft with --dry-run"
        at = Position(project.relative(taken[0]))
        raise fault("exists", f"the domain `{name}` already has this file", at, hint)


def _ignoring(project: Project) -> dict[Path, str]:
    """A `.gitignore` for a project that starts here."""
    path = project.root / ".gitignore"
    return {} if project.files() or os.path.lexists(path) else {path: "build/\n"}


def _rows(records: File | Iterable[Any], reading: Mapping[str, Any]) -> tuple[list[Row], str]:
    """The first rows, and the name of their file."""
    if isinstance(records, str | os.PathLike):
        rows, title = list(islice(read_rows(records, **reading), MOST_ROWS)), Path(records).stem
    else:
        given = enumerate(islice(records, MOST_ROWS), 1)
        rows = [e if isinstance(e, Row) else Row(e, Position("records", n)) for n, e in given]
        title = ""
    if not rows:
        raise fault("no-records", "there are no records to draft from", None)
    return rows, title
