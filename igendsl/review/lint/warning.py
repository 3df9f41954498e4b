"""The one way to make a warning."""

from __future__ import annotations

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.syntax import Node


def warning(code: str, message: str, node: Node, hint: str) -> Diagnostic:
    return Diagnostic(code, message, node.at, hint, "warning")
