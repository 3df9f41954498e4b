"""`diff`: a domain's working files against a git revision or a folder."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from igendsl.knowledge.ontology import Ontology
from igendsl.language.compiler import PRELUDE_FILE, collector_paused
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.parser import parse
from igendsl.language.program import Program
from igendsl.language.syntax import Example, Statement
from igendsl.project import Project
from igendsl.review.meaning import Change, compare
from igendsl.review.revisions import version_at, working_version

if TYPE_CHECKING:
    from igendsl.knowledge.readers import Row
    from igendsl.review.effects import Effects


@dataclass(frozen=True, slots=True)
class Diff:
    """What changed in one domain since `revision`; with records, what that does to their texts."""

    domain: str
    revision: str
    changes: tuple[Change, ...]
    effects: Effects | None = None

    def reaches(self, level: str) -> bool:
        """Whether anything changed at a level: `rules`, `texts` or `attributes`."""
        groups = self.effects.groups if self.effects else ()
        if level == "attributes":
            return any(effect.said or effect.dropped for effect, _ in groups)
        return bool(groups or (level == "rules" and self.changes))

    def to_json(self) -> dict[str, Any]:
        return {
            "domain": self.domain,
            "revision": self.revision,
            "changes": [change.to_json() for change in self.changes],
            "texts": self.effects and self.effects.to_json(),
        }


def diff(
    project: Project,
    revision: str = "HEAD",
    domain: str | None = None,
    rows: Iterable[Row] | None = None,
    root: str | None = None,
    ontology: Ontology | None = None,
    jobs: int = 1,
) -> list[Diff]:
    """Compare one domain, or each that either version has. Records are for one domain only."""
    old, new = version_at(project, revision, domain), working_version(project, domain)
    names = sorted({*old.domains(), *new.domains()})
    if not names or (rows is not None and len(names) > 1):
        names = [project.choose(domain)]
    if rows is None:
        found = (compare_sources(old.sources(name), new.sources(name)) for name in names)
        return [Diff(name, revision, tuple(each)) for name, each in zip(names, found, strict=True)]
    from igendsl.domain import Domain
    from igendsl.review.effects import effects

    name = names[0]
    programs = [each.program(name) if each.sources(name) else None for each in (old, new)]
    changes = compare(*map(_written, programs))
    before, after = (Domain(program, ontology) if program else None for program in programs)
    return [Diff(name, revision, tuple(changes), effects(before, after, changes, rows, root, jobs))]


def compare_sources(old: Mapping[str, str], new: Mapping[str, str]) -> list[Change]:
    """The changes between two sets of texts by file; raises IgenError if one does not parse."""
    with collector_paused():
        return compare(_statements(old), _statements(new))


def _statements(sources: Mapping[str, str]) -> list[Statement]:
    parsed = [parse(text, file) for file, text in sources.items()]
    if errors := [error for each in parsed for error in each.diagnostics]:
        raise IgenError(*errors)
    return [statement for each in parsed for statement in each.statements]


def _written(program: Program | None) -> list[Statement]:
    """A compiled domain's own statements, which spares parsing its files twice."""
    if program is None:
        return []
    lines = [*program.statements, *(entry.production for entry in program.entries())]
    lines += (Example(text, at=Position(file, line)) for text, file, line in program.examples)
    return [line for line in lines if line.at and line.at.file != PRELUDE_FILE]
