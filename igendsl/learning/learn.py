"""Learning a whole domain: pairs to matched texts, and those to the files that a person writes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, cast

from igendsl.knowledge.readers import Row, read_rows
from igendsl.knowledge.readers.pairs import pairs_in
from igendsl.language.diagnostics import Position, fault
from igendsl.language.syntax import Production, Statement
from igendsl.learning import corpus, merging, summary, treebank
from igendsl.learning.annotations import annotated
from igendsl.learning.driver import drive
from igendsl.learning.matching.corrections import Corrections
from igendsl.learning.parts import Current, Part, checked_part, learn_from_annotations, scope_of
from igendsl.learning.stages import (
    FILES,
    STAGES,
    Learned,
    Options,
    Progress,
    guarded,
)
from igendsl.learning.summary import Summary
from igendsl.project import Project, checked_name

__all__ = ["FILES", "STAGES", "Learned", "Options", "Outcome", "Progress", "learn", "learn_domain"]

File = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Outcome:
    project: Project
    learned: Learned
    merge: merging.Merge


def learn(
    pairs: File | Iterable[corpus.PairData] | Iterable[Mapping[str, Any]],
    domain: str,
    project: Project | File | None = None,
    *,
    text_field: str | None = None,
    only: str | None = None,
    matches: File | None = None,
    labels: str | None = None,
    sequences: str | None = None,
    options: Options | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
    **reading: Any,
) -> Outcome:
    """Learn from pairs or a treebank, and merge the result into a project's files, all or none.

    With no project in or above the folder, one is started there. `reading` goes to `read_rows`.
    `only` names the one part to learn. `matches` is a file of corrected matched texts. `labels` or
    `sequences` names a field that stands in for the text; `pairs` then holds plain records.
    """
    name = checked_name(domain)
    if not isinstance(project, Project):
        project = Project.find_or_start(project)
    part = _part(only, matches, labels, sequences)
    current = Current(*merging.authorship(project, name))
    options, progress = options or Options(), progress or _quiet
    if part and (field := labels or sequences):
        learned = learn_from_annotations(
            part, annotated(_rows(pairs, reading), field), current, options
        )
    else:
        trees, given = _treebank_or_pairs(pairs, text_field, reading)
        corrections = Corrections(read_rows(matches, format="jsonl") if matches else ())
        if trees:
            learned = _from_treebank(trees, current, options, whole=not (part or matches))
        else:
            learned = drive(given, current, options, progress, corrections, part)
    scope, files = part and scope_of(part, name), learned.files(name)
    is_secret = learned.secrets.stand_in if learned.secrets else None
    merge = merging.merge(project, name, files, scope, is_secret, options.keep_tests)
    if not dry_run:
        merge.save(project, name)
    return Outcome(project, learned, merge)


def learn_domain(
    pairs: Iterable[corpus.PairData],
    written: Sequence[Statement] = (),
    options: Options | None = None,
    progress: Progress | None = None,
    corrections: Corrections | None = None,
) -> Learned:
    """Learn from (record, texts) pairs. The learners obey `written`, a person's statements."""
    given = corrections or Corrections()
    return drive(pairs, Current(written), options or Options(), progress or _quiet, given)


def _quiet(stage: str, share: float) -> None:
    """Progress that nobody is shown."""


def _part(
    only: str | None, matches: File | None, labels: str | None, sequences: str | None
) -> Part | None:
    """The part that is asked for, or that the labels or sequences are for."""
    if sum(map(bool, (matches, labels, sequences))) > 1:
        raise fault("bad-part", "give only one of --matches, --labels and --sequences")
    teaches = ["selection"] if labels else ["schema", "order"] if sequences else []
    part = checked_part(only or teaches[0]) if only or teaches else None
    if teaches and part not in teaches:
        message = f"{'labels' if labels else 'sequences'} cannot teach the {part}"
        raise fault("bad-part", message, None, f"use --only {' or '.join(teaches)}")
    return part


def _rows(given: File | Iterable[Any], reading: Mapping[str, Any]) -> Iterable[Row]:
    if isinstance(given, str | os.PathLike):
        return read_rows(given, **reading)
    return (Row(data, Position("<records>", line)) for line, data in enumerate(given, 1))


def _treebank_or_pairs(
    given: File | Iterable[Any], text_field: str | None, reading: Mapping[str, Any]
) -> tuple[list[Row], Iterable[corpus.PairData]]:
    """One of the two is empty. The input is read once, as standard input has to be."""
    if not isinstance(given, str | os.PathLike):
        return [], cast(Iterable[corpus.PairData], given)
    rows = read_rows(given, texts=True, **reading)
    first = list(islice(rows, 1))
    if first and treebank.is_treebank(first[0].data):
        return [*first, *rows], ()
    return [], pairs_in(chain(first, rows), os.fspath(given), text_field)


def _from_treebank(rows: Sequence[Row], current: Current, options: Options, whole: bool) -> Learned:
    if not whole:
        message, at = "a treebank is learned whole", Position(rows[0].at.file)
        raise fault("bad-part", message, at, "leave out --only and --matches")
    parts = treebank.learn_from_treebank(rows)
    induced = Learned(parts, Summary(len(rows), len(rows), {}))
    learned = guarded(induced, treebank.pairs_of(rows), current.written, options)
    kept = {**learned.parts, "grammar": treebank.connected(learned.parts["grammar"])}
    if not any(isinstance(each, Production) for each in kept["grammar"]):
        message = "every sentence has a tag or a word that belongs to fewer than three subjects"
        hint = "add sentences; or give --public-attributes, if the tags' names are no secret"
        raise fault("empty-treebank", message, Position(rows[0].at.file), hint)
    counts = summary.count_statements(chain.from_iterable(kept.values()))
    return Learned(kept, Summary(len(rows), len(rows), counts), learned.secrets)
