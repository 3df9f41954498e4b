"""`check`: a domain's errors, or if it has none, warnings of what compiles but is surely wrong."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

from igendsl.files import read_text
from igendsl.knowledge.readers import Row
from igendsl.language.compiler import ParsedDomain
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.lock import read_lock
from igendsl.project import Project
from igendsl.review.lint.formulas import formula_warnings
from igendsl.review.lint.grammar import grammar_warnings
from igendsl.review.lint.nesting import NestedOmits
from igendsl.review.lint.ordering import outranked_orders
from igendsl.review.lint.planning import planning_warnings
from igendsl.review.lint.samples import sample_warnings
from igendsl.review.lint.selection import selection_warnings

_UNNEEDED = (
    "unused-predicate", "unreachable-category", "never-said", "shadowed-rule", "contradictory-rule",
    "repeated", "unused",
)  # fmt: skip


def check(
    project: Project, name: str, samples: Iterable[Row] | None = None, root: str | None = None
) -> list[Diagnostic]:
    """All that is wrong with a domain of a project. With `samples`, its paths are tried on them."""
    try:
        sources = project.sources(name)
    except IgenError as error:
        return list(error.diagnostics)
    analysis = ParsedDomain.of(sources)
    found = diagnose(analysis, samples, root, project.root)
    if (lock := project.lock_path(name)).exists():
        try:
            read_lock(read_text(lock), project.relative(lock))
        except IgenError as error:
            found += error.diagnostics
    elif not analysis.errors:
        found = analysis.located([*found, *outranked_orders(analysis.declared)])
    return found


def check_sources(
    sources: Mapping[str, str], samples: Iterable[Row] | None = None, root: str | None = None
) -> list[Diagnostic]:
    """The same for a domain that is given as the text of each file."""
    return diagnose(ParsedDomain.of(sources), samples, root)


def diagnose(
    analysis: ParsedDomain,
    samples: Iterable[Row] | None = None,
    root: str | None = None,
    folder: Path | None = None,
) -> list[Diagnostic]:
    """The same for files that are already parsed. `folder` has the tables of `lookup`."""
    if analysis.errors:
        return analysis.errors
    declared = analysis.declared
    nested = NestedOmits(declared)
    warnings = chain(
        selection_warnings(declared),
        nested.in_rules(),
        formula_warnings(declared),
        planning_warnings(declared),
        grammar_warnings(declared),
        sample_warnings(analysis, samples, root, folder, nested) if samples is not None else (),
    )
    return analysis.located(each for each in warnings if not _is_spare(each, analysis))


def _is_spare(warning: Diagnostic, analysis: ParsedDomain) -> bool:
    """Whether the warning says only that this domain has no need of some shared rule."""
    return warning.code in _UNNEEDED and warning.at is not None and warning.at.file in analysis.used
