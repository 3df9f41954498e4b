"""Mistakes in the clauses of a statement, and in the steps of a schema."""

from __future__ import annotations

from collections.abc import Collection

from igendsl.language.diagnostics import Diagnostic, closest
from igendsl.language.syntax_errors.failure import SELECTING, ParseFailure, has

_CLAUSES = ("by", "first", "if")


def in_selection(failure: ParseFailure) -> Diagnostic | None:
    token, action = failure.token, failure.kind
    if action not in SELECTING:
        return None
    is_list = failure.index > 3 and failure.tokens[2].type == ","
    has_clause = failure.index > 2 and failure.tokens[2].text in _CLAUSES
    if token.text in _CLAUSES if is_list else token.type == "," and has_clause:
        hint = f"give each path that has a clause a `{action}` line of its own"
        message = f"with `by`, `first` or `if`, `{action}` takes one path"
        return failure.error("one-path", message, hint)
    if token.text in ("by", "first", "sorted", "sort", "order") and failure.index > 1:
        hint = f"write it like `{action} goal by minute descending first 3 if not penalty`"
        return failure.error(
            "syntax", "the clauses are `by`, `first` and `if`, in that order", hint
        )
    if failure.in_condition:
        return None
    if token.type == "TAG":
        message = f"`{action}` takes a path in the record, not a tag"
        return failure.error("one-path", message, f"write `{action} {token.text[1:]}`")
    if token.text in ("where", "when", "unless"):
        hint = "write `if not`" if token.text == "unless" else "write `if`"
        message = f"a condition does not start with `{token.text}`"
        return failure.error("unknown-keyword", message, hint)
    if failure.index == 2 and token.type == "NAME" and not closest(token.text, ("if", "first")):
        above, dot, last = failure.before.text.rpartition(".")
        path = f"{above}{dot}`{last} {token.text}`"
        hint = f"put a comma between two attributes; for one, write:  {action} {path}"
        return failure.error("needs-backticks", "a name with a space in it needs backticks", hint)
    return None


def in_place_of_path(failure: ParseFailure) -> Diagnostic | None:
    """Arithmetic or a call where only a path may stand."""
    token = failure.token
    takes_path = failure.kind in (*SELECTING, "say", "in_predicate", "in_group", "items", "split")
    if not takes_path or failure.in_condition or failure.before.type not in ("NAME", "PATH"):
        return None
    if token.type == "/" and failure.touches_before:
        word, at = failure.run(("NAME", "PATH", "NUMBER", "/"))
        hint = f"put an attribute between backticks: `{word}`; to divide, use a `let` line"
        return failure.error("needs-backticks", f"`{word}` is not a plain name", hint, at)
    if token.type in ("+", "-", "*", "/", "(") and failure.index > 1:
        hint = "give the result a name on a line like `let total = a + b`, and use that here"
        return failure.error("one-path", "only a path can stand here, and no formula", hint)
    return None


def in_clauses(failure: ParseFailure, expected: Collection[str]) -> Diagnostic | None:
    """Mistakes in the statements about tables, sets, files and outputs."""
    token, before, kind = failure.token, failure.before, failure.kind
    if kind == "group" and before.text == "by" and failure.index == 2:
        hint = f"write `group row by {token.text}`; the rows of each group are then `row`"
        return failure.error("missing-name", "the rows of a group need a name", hint, before.at)
    if kind == "group" and token.type == "(" and failure.depth == 0:
        hint = f"write it like `{before.text} = {before.text}(date)`"
        return failure.error("missing-name", "a computed key needs a name", hint, before.at)
    if "characters" in expected:
        message = "a length is counted in `characters` or `words`"
        return failure.error("unknown-keyword", message, f"write `within {before.text} characters`")
    if kind == "values" and before.type == "=":
        hint = 'write `{"one", "other"}`'
        return failure.error("syntax", "the values of a set go between braces", hint)
    if kind == "let" and token.type == "TAG" and failure.index == 1:
        message = "`let` gives a value to an attribute, which has no `$`"
        return failure.error("one-path", message, f"write `let {token.text[1:]} = ...`")
    return None


def in_schema(failure: ParseFailure) -> Diagnostic | None:
    if failure.start != "in_schema":
        return None
    token, earlier = failure.token, failure.tokens[: failure.index]
    if token.type == ",":
        hint = "remove it; write `(a | b)` for a choice"
        return failure.error(
            "wrong-sign", "the steps of a schema have no commas between them", hint
        )
    if token.type in ("STRING", "TAG") and not failure.in_condition:
        hint = 'put them in a production, such as `HELLO -> "Hello."`, and write `say HELLO` here'
        return failure.error("misplaced-line", "a schema has no words or tags of its own", hint)
    if token.text == "if" and not earlier:
        hint = "write `say SORRY(self) if CONDITION`, with brackets around several steps"
        return failure.error("syntax", "a step comes before its `if`", hint)
    if token.text == "else":
        hint = "write `(a if CONDITION | b if not CONDITION)`"
        return failure.error("syntax", "a schema has no `else`", hint)
    if has(earlier, "for") and not has(earlier, "(") and token.type != "ONWARD":
        hint = (
            "write it like `for g in self.goal where not penalty by minute first 3 (say GOAL(g))`"
        )
        return failure.error("syntax", "a loop has its clauses, then its steps in brackets", hint)
    return None
