"""What to tell a person whose line does not parse: the likely slip, and how to mend it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence

from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.failures import FIRST_WORDS, FORMS, PRODUCTION, Failure, has, is_sign
from igendsl.language.grammar import END, Unexpected
from igendsl.language.suggestions import closest
from igendsl.language.tokens import (
    KEYWORDS,
    PREDICATE_WORDS,
    RESERVED,
    STATEMENT_WORDS,
    TEST_WORDS,
    Token,
)

MERGE_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_TERMINALS = {
    "NAME": "a name", "PATH": "a path", "TAG": "a $tag", "MENTION": "an @mention",
    "STRING": "text in double quotes", "NUMBER": "a number", "DATE": "a date",
    "COMPARISON": "a comparison", "JSON": "a JSON object", "_GROUP": "`(`",
    "_IN_BEFORE_ORDER": "`in order`", END: "the end of the line",
}  # fmt: skip
_SIGNS = {
    "::=": "->", "-->": "->", "=>": "->", "→": "->", "⟶": "->", "–>": "->", "—>": "->",
    "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "=<": "<=",
    "&&": "and", "&": "and", "||": "or", "!": "not",
}  # fmt: skip
_FOREIGN_COMMENTS = ("//", "/*", "--", "%", ";")
_CURLY = "“”„«»‘’"
_IN_A_NAME = ("NAME", "PATH", "TAG", "NUMBER", "STRAY")
_SELECTING = ("select", "omit", "consult")
_MOST_LISTED = 4


def merge_marker(at: Position) -> Diagnostic:
    hint = "keep the lines that you want, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"
    return Diagnostic("merge-conflict", "git left a conflict marker here", at, hint)


def stray(tokens: Sequence[Token], start: str) -> Diagnostic | None:
    """The slip behind the first character that is no part of the language, if there is one."""
    for index, token in enumerate(tokens):
        if token.type == "STRAY":
            failure = Failure(tokens, index, start)
            return _quoting(failure) or _foreign_sign(failure) or _character(failure)
    return None


def explain(tokens: Sequence[Token], start: str, error: Unexpected) -> Diagnostic:
    """The slip behind a token that the grammar cannot take."""
    failure, expected = Failure(tokens, error.index, start), error.expected
    return (
        _foreign_sign(failure)
        or _opening(failure)
        or _in_production(failure)
        or _in_selection(failure)
        or _in_condition(failure, expected)
        or _wrong_kind(failure, expected)
        or _unexpected(failure, expected)
    )


def _quoting(failure: Failure) -> Diagnostic | None:
    token, mark = failure.token, failure.token.text[0]
    curly = next((n for n, each in enumerate(token.text) if each in _CURLY), None)
    if curly is not None and (mark in _CURLY or token.text[curly] == "”"):
        at = token.at._replace(column=token.column + curly, length=1)
        hint = 'use straight double quotes: "like this"; word processors change them as you type'
        return failure.error("curly-quote", f"`{token.text[curly]}` is a curly quote", hint, at)
    if mark == '"':
        strings = (each for each in failure.tokens if each.type == "STRING")
        swollen = next((each for each in strings if re.search(r" [$@]\w", each.text)), token)
        hint = 'put a `"` at each end of the words, on the same line; inside them write `\\"`'
        return failure.error("unclosed-quote", 'a `"` is missing on this line', hint, swollen.at)
    if mark == "`":
        hint = "put a backtick at each end of the name"
        return failure.error("unclosed-quote", "this backtick is never closed", hint)
    if mark == "'":
        hint = 'write "like this"; only a mention takes an apostrophe, as in `@p\'s`'
        return failure.error("single-quote", "text goes in double quotes, not single ones", hint)
    return None


def _foreign_sign(failure: Failure) -> Diagnostic | None:
    sign, at = failure.run()
    is_first = at.column == failure.tokens[0].column
    if sign.startswith(_FOREIGN_COMMENTS if is_first else _FOREIGN_COMMENTS[:2]):
        return failure.error("wrong-sign", f"`{sign}` does not start a comment", "use `#`", at)
    ours = _SIGNS.get(sign)
    if ours == PRODUCTION and failure.in_condition:
        ours = ">="
    if ours and not failure.in_items:
        ours = "|" if ours == "or" and failure.start == "in_schema" else ours
        return failure.error("wrong-sign", f"the language has no `{sign}`", f"write `{ours}`", at)
    return None


def _character(failure: Failure) -> Diagnostic:
    text = failure.token.text
    word, at = failure.run(_IN_A_NAME)
    if not text.isprintable():
        name = unicodedata.name(text[0], "control character").lower()
        message = f"there is an invisible character here: U+{ord(text[0]):04X}, {name}"
        return failure.error("invisible-character", message, "delete it, or type an ordinary space")
    if text in ("$", "@"):
        hint = "write it like `$city(p)`" if text == "$" else "write it like `@p`"
        return failure.error("missing-name", f"`{text}` needs a name right after it", hint)
    if failure.in_items and is_sign(failure.token) and not re.search(r"\w\W+\w", word):
        return _bare_punctuation(failure)
    if text == ";":
        return failure.error("wrong-sign", "a statement does not end with `;`", "remove it")
    if text == "." and failure.index and failure.before.type in ("NAME", "PATH"):
        hint = (
            f"write `{failure.before.text}` alone for all that is below it, or name what is meant"
        )
        return failure.error("missing-name", "a dot in a path needs a name right after it", hint)
    if re.search(r"\w", word):
        sigil, name = ("$", word[1:]) if word[0] == "$" else ("", word)
        hint = f"put text in double quotes, and an attribute between backticks: {sigil}`{name}`"
        return failure.error("needs-backticks", f"`{word}` is not a plain name", hint, at)
    return _unexpected(failure, ())


def _bare_punctuation(failure: Failure) -> Diagnostic:
    text = failure.token.text
    hint = f'write "{text}" to print it; the parts of a production are set apart by spaces only'
    return failure.error("needs-quotes", f"`{text}` is outside quotes", hint)


def _opening(failure: Failure) -> Diagnostic | None:
    """Slips in the first word of a line."""
    first, words = failure.tokens[0], FIRST_WORDS.get(failure.start, ())
    if failure.index > 1 or first.text in words or failure.start == "in_schema":
        return None
    is_top = failure.start == "statement"
    if is_top and (first.type in ("STRING", "TAG", "|", PRODUCTION) or first.text in RESERVED):
        hint = "join it to the line above, or start a new production with its own `VP(p) ->`"
        return failure.error(
            "broken-line", "a statement cannot go on from the line above", hint, first.at
        )
    for block, own in ("predicate", PREDICATE_WORDS), ("test", TEST_WORDS), ("", STATEMENT_WORDS):
        if first.text in own and failure.token.type != ":":
            place = f"inside a `{block}` block" if block else "outside any block"
            hint = "move the line there, or look for a misplaced `}` above"
            return failure.error(
                "misplaced-line", f"`{first.text}` belongs {place}", hint, first.at
            )
    if first.type != "NAME" or failure.token.type == ":" or not words:
        return None
    if word := closest(first.text, (w for w in words if abs(len(w) - len(first.text)) < 3)):
        message = f"no line starts with `{first.text}`"
        return failure.error("unknown-keyword", message, f"did you mean `{word}`?", first.at)
    if failure.start == "in_predicate" or first.text.isupper() or has(failure.tokens, PRODUCTION):
        return None
    hint = f"start the line with `#` if it is a note, or else with one of: {', '.join(words)}"
    return failure.error("unknown-keyword", f"no line starts with `{first.text}`", hint, first.at)


def _in_production(failure: Failure) -> Diagnostic | None:
    token, before = failure.token, failure.before
    if not failure.in_items:
        return None
    if token.type == END and before.type == PRODUCTION:
        hint = f"put the words on the same line, as in `{FORMS[PRODUCTION]}`"
        return failure.error("empty-production", "nothing follows the arrow", hint, before.at)
    if token.type == "|" or (before.type == "|" and token.type != END):
        hint = "write each alternative as a production of its own; `|` only puts a filter on a $tag"
        at = token.at if token.type == "|" else before.at
        return failure.error("no-alternatives", "a production has no alternatives", hint, at)
    if token.type in ("{", "["):
        hint = (
            "write a value as `$city(p)`; for optional words, write a production without them too"
        )
        return failure.error("wrong-sign", f"a production has no `{token.text}`", hint)
    if token.text == "if" and before.text == "order":
        return failure.error("syntax", "`in order` comes last", "write `... if CONDITION in order`")
    if token.type in (",", ":", "?", "+"):
        return _bare_punctuation(failure)
    if token.type == "PATH":
        hint = "use a tag such as `$city(p)`; a path can stand only in the condition, after `if`"
        return failure.error("path-in-production", "a production cannot print a path", hint)
    if token.text in RESERVED or before.text == "in" or token.type == "NUMBER":
        hint = 'put the words in double quotes: "was born in"'
        at = before.at if before.text == "in" else token.at
        return failure.error("needs-quotes", "these words are outside quotes", hint, at)
    return None


def _in_selection(failure: Failure) -> Diagnostic | None:
    token, action = failure.token, failure.kind
    if action not in _SELECTING or failure.in_condition:
        return None
    if token.type == ",":
        hint = f"write a separate `{action}` line for each"
        return failure.error("one-path", f"`{action}` takes one path", hint)
    if token.type == "TAG":
        message = f"`{action}` takes a path in the record, not a tag"
        return failure.error("one-path", message, f"write `{action} {token.text[1:]}`")
    if token.text in ("where", "when", "unless"):
        hint = "write `if not`" if token.text == "unless" else "write `if`"
        return failure.error(
            "unknown-keyword", f"a condition does not start with `{token.text}`", hint
        )
    if failure.index == 2 and token.type == "NAME" and not closest(token.text, ("if", "first")):
        above, dot, last = failure.before.text.rpartition(".")
        path = f"{above}{dot}`{last} {token.text}`"
        hint = f"give two attributes a line each; for one, write:  {action} {path}"
        return failure.error("needs-backticks", "a name with a space in it needs backticks", hint)
    return None


def _in_condition(failure: Failure, expected: Collection[str]) -> Diagnostic | None:
    token, before = failure.token, failure.before
    if not failure.in_condition:
        return None
    if before.text == "in" and token.type != END:
        return failure.error("syntax", "`in` needs a set in braces", 'write `in {"one", "other"}`')
    if before.text == "is" and token.type in ("STRING", "NUMBER"):
        return failure.error(
            "syntax", "`is` tests for a type", f"write `= {token.text}` for a value"
        )
    if token.type == "NAME" and "STRING" in expected and "NAME" not in expected:
        return failure.error("needs-quotes", "this text is outside quotes", f'write "{token.text}"')
    return None


def _wrong_kind(failure: Failure, expected: Collection[str]) -> Diagnostic | None:
    """Slips that any kind of line may have."""
    token, before = failure.token, failure.before
    earlier = [each.type for each in failure.tokens[: failure.index]]
    if token.type == ")" and earlier.count("(") <= earlier.count(")"):
        hint = "remove it, or add the `(` that it matches"
        return failure.error("stray-bracket", "this `)` closes nothing", hint)
    if failure.start == "in_schema" and token.type == ",":
        hint = "remove it; write `(a | b)` for a choice"
        return failure.error(
            "wrong-sign", "the steps of a schema have no commas between them", hint
        )
    if token.text in RESERVED and "NAME" in expected and failure.kind in (*_SELECTING, "say"):
        hint = f"if it is an attribute's name, put a backtick on each side of it: `{token.text}`"
        return failure.error("needs-backticks", f"`{token.text}` is a reserved word", hint)
    if token.type == "NAME" and before.type == "STRING" and before.end == token.column:
        hint = 'write `\\"` for a quote inside text'
        return failure.error("unclosed-quote", "the text ends at the quote before this word", hint)
    if token.type == "NAME":
        word = closest(token.text, KEYWORDS.intersection(expected))
        if word and word != token.text:
            message = f"`{token.text}` cannot stand here"
            return failure.error("unknown-keyword", message, f"did you mean `{word}`?")
        if "TAG" in expected and "NAME" not in expected:
            return failure.error("missing-name", "a tag starts with `$`", f"write `${token.text}`")
        if "STRING" in expected and "NAME" not in expected:
            return failure.error("needs-quotes", "this text is outside quotes", 'write "like this"')
    if "," in expected and token.type == before.type and failure.kind != "order":
        return failure.error(
            "missing-comma", "a comma is missing before this", "put `,` between them"
        )
    return None


def _unexpected(failure: Failure, expected: Collection[str]) -> Diagnostic:
    token = failure.token
    shown = token.text if len(token.text) < 30 else token.text[:27] + "..."
    message = "the line ends too early" if token.type == END else f"`{shown}` cannot stand here"
    *others, last = sorted({_TERMINALS.get(each, f"`{each}`") for each in expected}) or [""]
    if last and len(others) < _MOST_LISTED:
        message += f"; expected {', '.join(others)}{' or ' * bool(others)}{last}"
    form = FORMS.get(failure.kind, FORMS["text"])
    if failure.in_condition:
        form = 'year > 1990 and title in {"Oscar", "Emmy"}'
    what = "a condition" if failure.in_condition else "a line of this kind"
    return failure.error("syntax", message, f"{what} looks like `{form}`")
