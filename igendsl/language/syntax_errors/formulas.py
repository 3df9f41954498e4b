"""Mistakes in conditions and expressions, most of them habits from other languages."""

from __future__ import annotations

from collections.abc import Collection

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.grammar import END
from igendsl.language.syntax_errors.failure import ParseFailure, has

_CHOICE = "write `A if CONDITION else B`"
_OPERATIONS = {
    "%": "write `remainder(a, b)`; for a percentage, multiply by 100",
    "^": "write `power(a, b)`",
    "**": "write `power(a, b)`",
    "//": "write `floor(a / b)`, or start a comment with `#`",
    "?": _CHOICE,
    "??": "write `otherwise(a, b)`",
}


def foreign_operator(failure: ParseFailure) -> Diagnostic | None:
    """An operator that this language writes as a function or in words."""
    sign, at = failure.run()
    if failure.token.type == "PATH" and failure.token.text[0] == "^":
        sign = "^"
    if failure.in_condition and sign in _OPERATIONS:
        return failure.error("wrong-sign", f"a formula has no `{sign}`", _OPERATIONS[sign], at)
    return None


def in_formula(failure: ParseFailure, expected: Collection[str]) -> Diagnostic | None:
    """The mistake behind a token that cannot stand in a formula."""
    token, before = failure.token, failure.before
    if not failure.in_condition:
        return None
    if before.text == "in" and token.type != END:
        hint = 'write `in {"one", "other"}`, or the name of a `values` line'
        return failure.error("syntax", "`in` needs a set in braces", hint)
    if before.text == "is" and token.type in ("STRING", "NUMBER"):
        message = "`is` tests for a type"
        return failure.error("syntax", message, f"write `= {token.text}` for a value")
    if token.type == "NAME" and "STRING" in expected and "NAME" not in expected:
        return failure.error("needs-quotes", "this text is outside quotes", f'write "{token.text}"')
    if token.text in ("then", "elif") or (token.text == "if" and before.text in ("=", "(", "else")):
        hint = f"{_CHOICE}; for more cases, `A if ONE else B if OTHER else C`"
        return failure.error("syntax", "the value comes before its `if`", hint)
    if token.type == "COMPARISON" and "and" in expected:
        hint = "write each on its own, as in `1 < x and x < 5`"
        return failure.error("syntax", "comparisons cannot be chained", hint)
    if token.text in ("where", "by") and failure.kind == "let" and failure.depth == 0:
        hint = 'write it like `list(goal where kind = "penalty")` or `sorted(goal by minute)`'
        return failure.error("syntax", f"`{token.text}` belongs inside a function", hint)
    if token.text in ("desc", "asc") and "descending" in expected:
        message = f"`{token.text}` cannot stand here"
        return failure.error("unknown-keyword", message, f"write `{token.text}ending`")
    if token.type == "[":
        hint = "an index is a whole number right after a name, as in `ft[1]` or `goal[-1].minute`"
        return failure.error("bad-index", "these square brackets are no index", hint)
    is_sorting = has(failure.tokens[: failure.index], "where", "by") and failure.depth > 0
    if token.text == "where" and is_sorting:
        return failure.error("syntax", "`where` comes once, before `by`", "join tests with `and`")
    return None
