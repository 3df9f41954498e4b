"""Mistakes among the items of a production."""

from __future__ import annotations

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.grammar import END
from igendsl.language.syntax_errors.failure import FORMS, PRODUCTION, ParseFailure
from igendsl.language.tokens import RESERVED

_COMPUTE = "compute it with a line like `let total = a + b`, select that, and write `$total`"


def in_production(failure: ParseFailure) -> Diagnostic | None:
    """The mistake behind a token that cannot stand among the items."""
    if failure.kind != PRODUCTION:
        return None
    return _in_bracket(failure) or (_among_items(failure) if failure.in_items else None)


def bare_punctuation(failure: ParseFailure) -> Diagnostic:
    text = failure.token.text[0]
    hint = f'write "{text}" to print it; the parts of a production are set apart by spaces only'
    return failure.error("needs-quotes", f"`{text}` is outside quotes", hint)


def _in_bracket(failure: ParseFailure) -> Diagnostic | None:
    token, before = failure.token, failure.before
    if token.text == "else" or (token.type == "|" and failure.divider == "else"):
        if failure.divider:
            message = "one pair of brackets cannot have both `|` and `else`"
            hint = 'put brackets around the equals, as in `(("a" | "b") if CONDITION else "c")`'
        else:
            message, hint = "`else` needs brackets", 'write `("a" if CONDITION else "b")`'
        return failure.error("no-alternatives", message, hint)
    if (
        token.type in (")", "]", "|")
        and before.text in ("(", "[", "|", "else")
        and failure.in_items
    ):
        hint = 'for words that may be left out, use square brackets: `["very" if CONDITION]`'
        return failure.error("empty-production", "this alternative has nothing in it", hint)
    if before.type == "[" and token.type == "NUMBER":
        hint = "give the item a name, as in `let home = ft[1]`, select that, and write `$home`"
        return failure.error("path-in-production", "a tag cannot have an index", hint, before.at)
    if before.type == "{" and token.type in ("{", "TAG", "PATH"):
        hint = "write a value as `$city(p)`; braces are for a word that agrees, as in `{is}`"
        return failure.error("wrong-sign", "a value has no braces around it", hint, before.at)
    return None


def _among_items(failure: ParseFailure) -> Diagnostic | None:
    token, before = failure.token, failure.before
    if token.type == END and before.type == PRODUCTION:
        hint = f"start the words on the same line, as in `{FORMS[PRODUCTION]}`"
        return failure.error("empty-production", "nothing follows the arrow", hint, before.at)
    if token.type == "|" or (before.type == "|" and token.type != END):
        hint = 'write `("one" | "other")`, or give each alternative a production of its own'
        at = token.at if token.type == "|" else before.at
        return failure.error("no-alternatives", "alternatives need brackets around them", hint, at)
    if token.text == "if" and before.text == "order":
        return failure.error("syntax", "`in order` comes last", "write `... if CONDITION in order`")
    if token.text == "if" and before.text in ("(", "[", "|", "else"):
        hint = 'write `("a" if CONDITION else "b")`'
        return failure.error("syntax", "the words come before their `if`", hint)
    if token.type in ("?", "*", "+") and failure.touches_before and failure.after.type != "TAG":
        hint = {
            "?": 'write an optional part in square brackets, or "?" to print the sign',
            "*": "write `CATEGORY(x)+` for one or more, and `[CATEGORY(x)+]` for any number",
            "+": "only a category repeats, as in `PRIZE(x)+`; a tag says all its values by itself",
        }[token.type]
        return failure.error("wrong-sign", f"`{token.text}` cannot follow this", hint)
    if token.type in ("+", "-", "*", "/") and failure.after.type in ("TAG", "NUMBER"):
        hint = f'{_COMPUTE}; write "{token.text}" to print the sign'
        return failure.error("wrong-sign", "a production does no arithmetic", hint)
    if token.type in (",", ":", "?", "+", "-", "/", "*", "ONWARD"):
        return bare_punctuation(failure)
    if token.type == "PATH":
        hint = "use a tag such as `$city(p)`; a path can stand only in the condition, after `if`"
        return failure.error("path-in-production", "a production cannot print a path", hint)
    if token.text in RESERVED or before.text == "in" or token.type == "NUMBER":
        hint = 'put the words in double quotes: "was born in"'
        at = before.at if before.text == "in" else token.at
        return failure.error("needs-quotes", "these words are outside quotes", hint, at)
    return None
