"""`check`: a domain's errors, or if it has none, warnings of what compiles but is surely wrong."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from igendsl.files import read_text
from igendsl.knowledge.readers import Row
from igendsl.language.checks import Declarations
from igendsl.language.compiler import analyse, located, prelude_for
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.lock import read_lock
from igendsl.language.parser import Source, read
from igendsl.project import Project
from igendsl.review.lint.grammar import grammar_warnings
from igendsl.review.lint.planning import planning_warnings
from igendsl.review.lint.samples import sample_warnings
from igendsl.review.lint.selection import selection_warnings


def check(
    project: Project, name: str, samples: Iterable[Row] | None = None, root: str | None = None
) -> list[Diagnostic]:
    """All that is wrong with a domain of a project. With `samples`, its paths are tried on them."""
    try:
        sources = project.sources(name)
    except IgenError as error:
        return list(error.diagnostics)
    found = check_sources(sources, samples, root)
    if (lock := project.lock_path(name)).exists():
        try:
            read_lock(read_text(lock), project.relative(lock))
        except IgenError as error:
            found += error.diagnostics
    return found


def check_sources(
    sources: Mapping[str, str], samples: Iterable[Row] | None = None, root: str | None = None
) -> list[Diagnostic]:
    """The same for a domain that is given as the text of each file."""
    return diagnose([read(text, file) for file, text in sources.items()], samples, root)


def diagnose(
    files: Sequence[Source], samples: Iterable[Row] | None = None, root: str | None = None
) -> list[Diagnostic]:
    """The same for files that are already parsed."""
    statements, errors = analyse(files)
    if errors:
        return errors
    declared = Declarations(statements, prelude_for(statements))
    warnings = chain(
        selection_warnings(declared),
        planning_warnings(declared),
        grammar_warnings(declared),
        sample_warnings(declared, samples, root) if samples is not None else (),
    )
    return located(warnings, files)
