"""What to tell a person whose line does not parse."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.grammar import Unexpected
from igendsl.language.tokens import Token


def stray(tokens: Sequence[Token]) -> Diagnostic | None:
    for token in tokens:
        if token.type == "STRAY":
            return Diagnostic("syntax", f"`{token.text}` cannot stand here", token.at)
    return None


def explain(tokens: Sequence[Token], start: str, error: Unexpected) -> Diagnostic:
    token = tokens[min(error.index, len(tokens) - 1)]
    return Diagnostic("syntax", f"expected one of {', '.join(sorted(error.expected))}", token.at)
