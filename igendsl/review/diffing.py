"""`diff`: a domain's working files against a git revision or a folder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from igendsl.knowledge.ontology import Ontology
from igendsl.language.compiler import collector_paused
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.parser import parse
from igendsl.language.program import Program
from igendsl.language.sharing import EXTENSION, PACKS
from igendsl.language.syntax import Example, Statement
from igendsl.project import Project
from igendsl.project.layout import DiskFiles
from igendsl.review.meaning import Change, compare, file_change
from igendsl.review.revisions import Version, version_at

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
            return any(effect.alters_facts for effect, _ in groups)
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
    old, new = version_at(project, revision), Version(DiskFiles(project.root), project.root)
    names = sorted({*old.files.domains(), *new.files.domains()})
    names = [name for name in names if domain in (None, name)]
    if not names or (rows is not None and len(names) > 1):
        names = [project.choose(domain)]
    if rows is None:
        return [Diff(name, revision, tuple(_changes(old, new, name))) for name in names]
    from igendsl.domain import Domain
    from igendsl.review.effects import effects

    name = names[0]
    programs = [old.program(name), new.program(name)]
    changes = [*compare(*map(_written, programs)), *_pack_changes(old, new, name)]
    before, after = (
        Domain(program, ontology, folder=side.folder) if program else None
        for side, program in zip((old, new), programs, strict=True)
    )
    return [Diff(name, revision, tuple(changes), effects(before, after, changes, rows, root, jobs))]


def compare_sources(old: Mapping[str, str], new: Mapping[str, str]) -> list[Change]:
    """The changes between two sets of texts by file; raises IgenError if one does not parse."""
    with collector_paused():
        return compare(_statements(old), _statements(new))


def _changes(old: Version, new: Version, name: str) -> list[Change]:
    before, after = (
        {prefix + p: text for p, text in files.sources(name).items() if not p.startswith(PACKS)}
        for files, _, prefix in (old, new)
    )
    return [*compare_sources(before, after), *_pack_changes(old, new, name)]


def _pack_changes(old: Version, new: Version, name: str) -> Iterator[Change]:
    """What changed in the project's own packs: their rules by meaning, other files as a whole."""
    before, after = old.files.sources(name), new.files.sources(name)
    for path in sorted(each for each in {*before, *after} if each.startswith(PACKS)):
        was, now = before.get(path), after.get(path)
        if path.endswith(EXTENSION):
            yield from compare_sources({old.prefix + path: was or ""}, {path: now or ""})
        elif was != now:
            yield file_change(path, was, now)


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
    return [line for line in lines if not program.is_inherited(line)]
