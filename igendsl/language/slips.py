"""What to tell a person whose line does not parse: the likely slip, and how to mend it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence

from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.grammar import END, Unexpected
from igendsl.language.spots import FIRST_WORDS, FORMS, PRODUCTION, Spot, has, is_sign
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
            spot = Spot(tokens, index, start)
            return _quoting(spot) or _foreign_sign(spot) or _character(spot)
    return None


def explain(tokens: Sequence[Token], start: str, error: Unexpected) -> Diagnostic:
    """The slip behind a token that the grammar cannot take."""
    spot, expected = Spot(tokens, error.index, start), error.expected
    return (
        _foreign_sign(spot)
        or _opening(spot)
        or _in_production(spot)
        or _in_selection(spot)
        or _in_condition(spot, expected)
        or _wrong_kind(spot, expected)
        or _unexpected(spot, expected)
    )


def _quoting(spot: Spot) -> Diagnostic | None:
    token, mark = spot.token, spot.token.text[0]
    curly = next((n for n, each in enumerate(token.text) if each in _CURLY), None)
    if curly is not None and (mark in _CURLY or token.text[curly] == "”"):
        at = token.at._replace(column=token.column + curly, length=1)
        hint = 'use straight double quotes: "like this"; word processors change them as you type'
        return spot.slip("curly-quote", f"`{token.text[curly]}` is a curly quote", hint, at)
    if mark == '"':
        strings = (each for each in spot.tokens if each.type == "STRING")
        swollen = next((each for each in strings if re.search(r" [$@]\w", each.text)), token)
        hint = 'put a `"` at each end of the words, on the same line; inside them write `\\"`'
        return spot.slip("unclosed-quote", 'a `"` is missing on this line', hint, swollen.at)
    if mark == "`":
        hint = "put a backtick at each end of the name"
        return spot.slip("unclosed-quote", "this backtick is never closed", hint)
    if mark == "'":
        hint = 'write "like this"; only a mention takes an apostrophe, as in `@p\'s`'
        return spot.slip("single-quote", "text goes in double quotes, not single ones", hint)
    return None


def _foreign_sign(spot: Spot) -> Diagnostic | None:
    sign, at = spot.run()
    is_first = at.column == spot.tokens[0].column
    if sign.startswith(_FOREIGN_COMMENTS if is_first else _FOREIGN_COMMENTS[:2]):
        return spot.slip("wrong-sign", f"`{sign}` does not start a comment", "use `#`", at)
    ours = _SIGNS.get(sign)
    if ours == PRODUCTION and spot.in_condition:
        ours = ">="
    if ours and not spot.in_items:
        ours = "|" if ours == "or" and spot.start == "in_schema" else ours
        return spot.slip("wrong-sign", f"the language has no `{sign}`", f"write `{ours}`", at)
    return None


def _character(spot: Spot) -> Diagnostic:
    text = spot.token.text
    word, at = spot.run(_IN_A_NAME)
    if not text.isprintable():
        name = unicodedata.name(text[0], "control character").lower()
        message = f"there is an invisible character here: U+{ord(text[0]):04X}, {name}"
        return spot.slip("invisible-character", message, "delete it, or type an ordinary space")
    if text in ("$", "@"):
        hint = "write it like `$city(p)`" if text == "$" else "write it like `@p`"
        return spot.slip("missing-name", f"`{text}` needs a name right after it", hint)
    if spot.in_items and is_sign(spot.token) and not re.search(r"\w\W+\w", word):
        return _bare_punctuation(spot)
    if text == ";":
        return spot.slip("wrong-sign", "a statement does not end with `;`", "remove it")
    if text == "." and spot.index and spot.before.type in ("NAME", "PATH"):
        hint = f"write `{spot.before.text}` alone for all that is below it, or name what is meant"
        return spot.slip("missing-name", "a dot in a path needs a name right after it", hint)
    if re.search(r"\w", word):
        sigil, name = ("$", word[1:]) if word[0] == "$" else ("", word)
        hint = f"put text in double quotes, and an attribute between backticks: {sigil}`{name}`"
        return spot.slip("needs-backticks", f"`{word}` is not a plain name", hint, at)
    return _unexpected(spot, ())


def _bare_punctuation(spot: Spot) -> Diagnostic:
    text = spot.token.text
    hint = f'write "{text}" to print it; the parts of a production are set apart by spaces only'
    return spot.slip("needs-quotes", f"`{text}` is outside quotes", hint)


def _opening(spot: Spot) -> Diagnostic | None:
    """Slips in the first word of a line."""
    first, words = spot.tokens[0], FIRST_WORDS.get(spot.start, ())
    if spot.index > 1 or first.text in words or spot.start == "in_schema":
        return None
    is_top = spot.start == "statement"
    if is_top and (first.type in ("STRING", "TAG", "|", PRODUCTION) or first.text in RESERVED):
        hint = "join it to the line above, or start a new production with its own `VP(p) ->`"
        return spot.slip(
            "broken-line", "a statement cannot go on from the line above", hint, first.at
        )
    for block, own in ("predicate", PREDICATE_WORDS), ("test", TEST_WORDS), ("", STATEMENT_WORDS):
        if first.text in own and spot.token.type != ":":
            place = f"inside a `{block}` block" if block else "outside any block"
            hint = "move the line there, or look for a misplaced `}` above"
            return spot.slip("misplaced-line", f"`{first.text}` belongs {place}", hint, first.at)
    if first.type != "NAME" or spot.token.type == ":" or not words:
        return None
    if word := closest(first.text, (w for w in words if abs(len(w) - len(first.text)) < 3)):
        message = f"no line starts with `{first.text}`"
        return spot.slip("unknown-keyword", message, f"did you mean `{word}`?", first.at)
    if spot.start == "in_predicate" or first.text.isupper() or has(spot.tokens, PRODUCTION):
        return None
    hint = f"start the line with `#` if it is a note, or else with one of: {', '.join(words)}"
    return spot.slip("unknown-keyword", f"no line starts with `{first.text}`", hint, first.at)


def _in_production(spot: Spot) -> Diagnostic | None:
    token, before = spot.token, spot.before
    if not spot.in_items:
        return None
    if token.type == END and before.type == PRODUCTION:
        hint = f"put the words on the same line, as in `{FORMS[PRODUCTION]}`"
        return spot.slip("empty-production", "nothing follows the arrow", hint, before.at)
    if token.type == "|" or (before.type == "|" and token.type != END):
        hint = "write each alternative as a production of its own; `|` only puts a filter on a $tag"
        at = token.at if token.type == "|" else before.at
        return spot.slip("no-alternatives", "a production has no alternatives", hint, at)
    if token.type in ("{", "["):
        hint = (
            "write a value as `$city(p)`; for optional words, write a production without them too"
        )
        return spot.slip("wrong-sign", f"a production has no `{token.text}`", hint)
    if token.text == "if" and before.text == "order":
        return spot.slip("syntax", "`in order` comes last", "write `... if CONDITION in order`")
    if token.type in (",", ":", "?", "+"):
        return _bare_punctuation(spot)
    if token.type == "PATH":
        hint = "use a tag such as `$city(p)`; a path can stand only in the condition, after `if`"
        return spot.slip("path-in-production", "a production cannot print a path", hint)
    if token.text in RESERVED or before.text == "in" or token.type == "NUMBER":
        hint = 'put the words in double quotes: "was born in"'
        at = before.at if before.text == "in" else token.at
        return spot.slip("needs-quotes", "these words are outside quotes", hint, at)
    return None


def _in_selection(spot: Spot) -> Diagnostic | None:
    token, action = spot.token, spot.kind
    if action not in _SELECTING or spot.in_condition:
        return None
    if token.type == ",":
        hint = f"write a separate `{action}` line for each"
        return spot.slip("one-path", f"`{action}` takes one path", hint)
    if token.type == "TAG":
        message = f"`{action}` takes a path in the record, not a tag"
        return spot.slip("one-path", message, f"write `{action} {token.text[1:]}`")
    if token.text in ("where", "when", "unless"):
        hint = "write `if not`" if token.text == "unless" else "write `if`"
        return spot.slip("unknown-keyword", f"a condition does not start with `{token.text}`", hint)
    if spot.index == 2 and token.type == "NAME" and not closest(token.text, ("if", "first")):
        above, dot, last = spot.before.text.rpartition(".")
        path = f"{above}{dot}`{last} {token.text}`"
        hint = f"give two attributes a line each; for one, write:  {action} {path}"
        return spot.slip("needs-backticks", "a name with a space in it needs backticks", hint)
    return None


def _in_condition(spot: Spot, expected: Collection[str]) -> Diagnostic | None:
    token, before = spot.token, spot.before
    if not spot.in_condition:
        return None
    if before.text == "in" and token.type != END:
        return spot.slip("syntax", "`in` needs a set in braces", 'write `in {"one", "other"}`')
    if before.text == "is" and token.type in ("STRING", "NUMBER"):
        return spot.slip("syntax", "`is` tests for a type", f"write `= {token.text}` for a value")
    if token.type == "NAME" and "STRING" in expected and "NAME" not in expected:
        return spot.slip("needs-quotes", "this text is outside quotes", f'write "{token.text}"')
    return None


def _wrong_kind(spot: Spot, expected: Collection[str]) -> Diagnostic | None:
    """Slips that any kind of line may have."""
    token, before = spot.token, spot.before
    earlier = [each.type for each in spot.tokens[: spot.index]]
    if token.type == ")" and earlier.count("(") <= earlier.count(")"):
        hint = "remove it, or add the `(` that it matches"
        return spot.slip("stray-bracket", "this `)` closes nothing", hint)
    if spot.start == "in_schema" and token.type == ",":
        hint = "remove it; write `(a | b)` for a choice"
        return spot.slip("wrong-sign", "the steps of a schema have no commas between them", hint)
    if token.text in RESERVED and "NAME" in expected and spot.kind in (*_SELECTING, "say"):
        hint = f"if it is an attribute's name, put a backtick on each side of it: `{token.text}`"
        return spot.slip("needs-backticks", f"`{token.text}` is a reserved word", hint)
    if token.type == "NAME" and before.type == "STRING" and before.end == token.column:
        hint = 'write `\\"` for a quote inside text'
        return spot.slip("unclosed-quote", "the text ends at the quote before this word", hint)
    if token.type == "NAME":
        word = closest(token.text, KEYWORDS.intersection(expected))
        if word and word != token.text:
            message = f"`{token.text}` cannot stand here"
            return spot.slip("unknown-keyword", message, f"did you mean `{word}`?")
        if "TAG" in expected and "NAME" not in expected:
            return spot.slip("missing-name", "a tag starts with `$`", f"write `${token.text}`")
        if "STRING" in expected and "NAME" not in expected:
            return spot.slip("needs-quotes", "this text is outside quotes", 'write "like this"')
    if "," in expected and token.type == before.type and spot.kind != "order":
        return spot.slip("missing-comma", "a comma is missing before this", "put `,` between them")
    return None


def _unexpected(spot: Spot, expected: Collection[str]) -> Diagnostic:
    token = spot.token
    shown = token.text if len(token.text) < 30 else token.text[:27] + "..."
    message = "the line ends too early" if token.type == END else f"`{shown}` cannot stand here"
    *others, last = sorted({_TERMINALS.get(each, f"`{each}`") for each in expected}) or [""]
    if last and len(others) < _MOST_LISTED:
        message += f"; expected {', '.join(others)}{' or ' * bool(others)}{last}"
    form = FORMS.get(spot.kind, FORMS["text"])
    if spot.in_condition:
        form = 'year > 1990 and title in {"Oscar", "Emmy"}'
    what = "a condition" if spot.in_condition else "a line of this kind"
    return spot.slip("syntax", message, f"{what} looks like `{form}`")
