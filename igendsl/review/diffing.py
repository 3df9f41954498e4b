"""`diff`: a domain's working files against a git revision or a folder."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from igendsl.knowledge.ontology import Ontology
from igendsl.language.compiler import collector_paused
from igendsl.language.diagnostics import IgenError
from igendsl.language.parser import parse
from igendsl.language.syntax import Statement
from igendsl.project import Project
from igendsl.review.meaning import Change, compare
from igendsl.review.revisions import Version, version_at, working_version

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
) -> list[Diff]:
    """Compare one domain, or each that either version has. Records are for one domain only."""
    old, new = version_at(project, revision, domain), working_version(project, domain)
    names = sorted({*old.domains(), *new.domains()})
    if not names or (rows is not None and len(names) > 1):
        names = [project.choose(domain)]
    diffs = []
    for name in names:
        changes = compare_sources(old.sources(name), new.sources(name))
        found = None if rows is None else _effects(name, (old, new), changes, rows, root, ontology)
        diffs.append(Diff(name, revision, tuple(changes), found))
    return diffs


def compare_sources(old: Mapping[str, str], new: Mapping[str, str]) -> list[Change]:
    """The changes between two sets of texts by file; raises IgenError if one does not parse."""
    with collector_paused():
        return compare(_statements(old), _statements(new))


def _statements(sources: Mapping[str, str]) -> list[Statement]:
    parsed = [parse(text, file) for file, text in sources.items()]
    if errors := [error for each in parsed for error in each.diagnostics]:
        raise IgenError(*errors)
    return [statement for each in parsed for statement in each.statements]


def _effects(
    name: str,
    versions: tuple[Version, Version],
    changes: list[Change],
    rows: Iterable[Row],
    root: str | None,
    ontology: Ontology | None,
) -> Effects:
    from igendsl.domain import Domain
    from igendsl.review.effects import effects

    old, new = (Domain(v.program(name), ontology) if v.sources(name) else None for v in versions)
    return effects(old, new, changes, rows, root)
