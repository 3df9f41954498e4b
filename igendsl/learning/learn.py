"""Learning a whole domain: pairs to matched texts, and those to the files that a person writes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from igendsl.domain import Domain
from igendsl.files import write_all
from igendsl.knowledge.readers import Row, read_pairs, read_rows
from igendsl.language.compiler import compile_statements
from igendsl.language.diagnostics import IgenError
from igendsl.language.syntax import Blank, Comment, Naming, SelectionRule, Split, Statement
from igendsl.learning import corpus, merging, summary, treebank
from igendsl.learning.matching import match_texts, prepare
from igendsl.learning.selection import learn_selection
from igendsl.learning.structure import learn_structure
from igendsl.learning.summary import Summary
from igendsl.learning.wording import learn_wording
from igendsl.learning.wording.parses import by_trees
from igendsl.project import Project, checked_name

FILES = dict(
    zip(
        ("rules", "dictionary", "schema", "grammar", "examples"), merging.LEARNED_FILES, strict=True
    )
)
STAGES = ("Matching texts to records", "What to say", "In what order", "In what words")

Progress = Callable[[str, float], None]
"""Is told a stage's name, and how much of it is done, from 0 to 1."""

_HEADINGS = {
    "dictionary": "How the training texts word values. `learn` obeys corrections made here.",
    "grammar": "How to say each attribute. Lines that you change or add outrank learned ones.",
    "examples": "Training texts without their values. They rank wordings and are never printed.",
}


@dataclass(frozen=True, slots=True)
class Options:
    """`alpha` weighs recall against precision in selection; `variant` is the matcher's.

    Below 1, saying what the texts leave out is worse than leaving out what they say.
    """

    alpha: float = 0.6
    variant: str = "default"


@dataclass(frozen=True, slots=True)
class Learned:
    """The statements of each part of a domain, under the keys of FILES."""

    parts: Mapping[str, Sequence[Statement]]
    summary: Summary

    def files(self, name: str) -> dict[str, Sequence[Statement]]:
        """The statements by the path of their file."""
        return {FILES[part].format(name): held for part, held in self.parts.items() if held}

    def domain(self, name: str = "learned") -> Domain:
        """The domain as it was learned, with no files."""
        return Domain(compile_statements(name, chain.from_iterable(self.parts.values())))


@dataclass(frozen=True, slots=True)
class Outcome:
    project: Project
    learned: Learned
    merge: merging.Merge


def learn(
    pairs: str | os.PathLike[str] | Iterable[corpus.PairData],
    domain: str,
    project: Project | str | os.PathLike[str] | None = None,
    *,
    text_field: str | None = None,
    options: Options | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
    **reading: Any,
) -> Outcome:
    """Learn from pairs or a treebank, and merge the result into a project's files, all or none.

    With no project in or above the folder, one is started there. `reading` goes to `read_pairs`.
    """
    name = checked_name(domain)
    if not isinstance(project, Project):
        project = _project_at(project)
    written = merging.written_by_people(project, name)
    if not isinstance(pairs, str | os.PathLike):
        learned = learn_domain(pairs, written, options, progress)
    elif rows := _treebank_rows(pairs, reading):
        learned = _from_treebank(rows)
    else:
        learned = learn_domain(read_pairs(pairs, text_field, **reading), written, options, progress)
    merge = merging.merge(project, name, learned.files(name))
    if not dry_run:
        write_all({project.root / path: text for path, text in merge.changed.items()})
    return Outcome(project, learned, merge)


def learn_domain(
    pairs: Iterable[corpus.PairData],
    written: Sequence[Statement] = (),
    options: Options | None = None,
    progress: Progress | None = None,
) -> Learned:
    """Learn from (record, texts) pairs. The learners obey `written`, a person's statements."""
    options = options or Options()
    report = progress or (lambda stage, share: None)
    sources, given = corpus.sample(pairs)
    read, found = prepare([(each.data, each.texts, each.at) for each in sources], written)
    corpus.check_correspondence(read)
    known = [*written, *found]
    matching = match_texts(read, known, options.variant, lambda share: report(STAGES[0], share))
    report(STAGES[1], 0)
    rules = learn_selection(matching.texts, options.alpha, written=known)
    # What a person omits is still learned, so that taking the `omit` away is all it takes.
    kept = [s for s in known if not (isinstance(s, SelectionRule) and s.action == "omit")]
    selector = Domain(compile_statements("selection", [*kept, *rules])).selector
    pools = {pair.record: selector.select(pair.record).pool for pair in read}
    report(STAGES[1], 1)
    report(STAGES[2], 0)
    schema = learn_structure(matching.texts, pools, written)
    report(STAGES[2], 1)
    report(STAGES[3], 0)
    names = [each for each in found if isinstance(each, Naming)]
    wording = learn_wording(matching.texts, pools, names, by_trees(sources))
    report(STAGES[3], 1)
    parts: dict[str, Sequence[Statement]] = {
        "rules": [*rules, *([Blank(), *wording.rules] if wording.rules else [])],
        "dictionary": [*(each for each in found if isinstance(each, Split)), *matching.dictionary],
        "schema": schema,
        "grammar": wording.grammar,
        "examples": wording.examples,
    }
    for part, heading in _HEADINGS.items():
        parts[part] = parts[part] and [Comment(heading), Blank(), *parts[part]]
    counts = summary.count_statements(chain.from_iterable(parts.values()))
    share, seldom, omitted = summary.coverage(matching.texts, pools)
    return Learned(
        parts, Summary(given, len(read), counts, share, seldom, omitted, wording.unworded)
    )


def _project_at(folder: str | os.PathLike[str] | None) -> Project:
    with suppress(IgenError):
        return Project.find(folder)
    return Project(Path(folder or ".").resolve())


def _treebank_rows(path: str | os.PathLike[str], reading: Mapping[str, Any]) -> list[Row]:
    """The rows of a treebank; none if the input holds pairs. Standard input is read only once."""
    if os.fspath(path) == "-":
        return []
    rows = read_rows(path, texts=True, **reading)
    first = next(rows, None)
    return [first, *rows] if first is not None and treebank.is_treebank(first.data) else []


def _from_treebank(rows: Sequence[Row]) -> Learned:
    parts = treebank.learn_from_treebank(rows)
    counts = summary.count_statements(chain.from_iterable(parts.values()))
    return Learned(parts, Summary(len(rows), len(rows), counts))
