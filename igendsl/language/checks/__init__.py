"""The compile errors: what parses but has no meaning. Each message lives beside its check."""

from __future__ import annotations

from collections.abc import Iterator

from igendsl.language.checks.agreement import agreement_errors
from igendsl.language.checks.computing import computing_errors
from igendsl.language.checks.declarations import Declarations, declaration_errors
from igendsl.language.checks.planning import planning_errors
from igendsl.language.checks.records import record_errors
from igendsl.language.checks.tables import table_errors
from igendsl.language.checks.wording import wording_errors
from igendsl.language.diagnostics import Diagnostic

__all__ = ["Declarations", "errors"]

_CHECKS = (
    declaration_errors,
    table_errors,
    record_errors,
    computing_errors,
    planning_errors,
    wording_errors,
    agreement_errors,
)


def errors(declared: Declarations) -> Iterator[Diagnostic]:
    """Every error in a domain's own statements, given the prelude that it uses."""
    for check in _CHECKS:
        yield from check(declared)
