"""Diagnostics in the forms that other programs read."""

from __future__ import annotations

import json
from collections.abc import Iterable

from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.tokens import escape_invisible

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_json(diagnostics: Iterable[Diagnostic]) -> str:
    """An array with an object for each diagnostic. What is not known of its place is null."""
    return json.dumps([_fields(each) for each in diagnostics], indent=2)


def _fields(diagnostic: Diagnostic) -> dict[str, object]:
    at = diagnostic.at or Position("")
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        **{name: value or None for name, value in at._asdict().items()},
    }


def as_annotation(diagnostic: Diagnostic) -> str:
    """A workflow command, which GitHub Actions shows beside the line in a pull request."""
    at = diagnostic.at or Position("")
    end = at.column + at.length - 1 if at.length else 0
    known = {"file": at.file, "line": at.line, "col": at.column, "endColumn": end}
    properties = ",".join(
        f"{name}={str(value).translate(_IN_PROPERTY)}"
        for name, value in (known | {"title": diagnostic.code}).items()
        if value
    )
    message = "\n".join(filter(None, (diagnostic.message, diagnostic.hint))).translate(_IN_MESSAGE)
    return escape_invisible(f"::{diagnostic.severity} {properties}::{message}")
