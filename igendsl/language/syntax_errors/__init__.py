"""What to tell a person whose line does not parse: the likely slip, and how to mend it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence

from igendsl.language.diagnostics import Diagnostic, Position, closest
from igendsl.language.grammar import END, Unexpected
from igendsl.language.settings import Settings
from igendsl.language.syntax_errors.failure import (
    FIRST_WORDS,
    FORMS,
    PRODUCTION,
    SELECTING,
    ParseFailure,
    has,
    is_sign,
)
from igendsl.language.syntax_errors.formulas import foreign_operator, in_formula
from igendsl.language.syntax_errors.productions import bare_punctuation, in_production
from igendsl.language.syntax_errors.statements import (
    in_clauses,
    in_place_of_path,
    in_schema,
    in_selection,
)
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
    "_PIPE": "`|`", "ONWARD": "a path",
    "_IN_BEFORE_ORDER": "`in order`", END: "the end of the line",
}  # fmt: skip
_SIGNS = {
    "::=": "->", "-->": "->", "=>": "->", "→": "->", "⟶": "->", "–>": "->", "—>": "->",
    "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "=<": "<=",
    "&&": "and", "&": "and", "||": "or", "!": "not",
    "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", ":=": "=", "===": "=",
}  # fmt: skip
_FOREIGN_COMMENTS = ("//", "/*", "--", "%", ";")
_CURLY = "“”„«»‘’"
_IN_A_NAME = ("NAME", "PATH", "TAG", "NUMBER", "STRAY")
_NEVER_FIRST = ("STRING", "TAG", "MENTION", PRODUCTION, *"|([~+-*/")
_MOST_LISTED = 4


def merge_marker(at: Position) -> Diagnostic:
    hint = "keep the lines that you want, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"
    return Diagnostic("merge-conflict", "git left a conflict marker here", at, hint)


def stray(tokens: Sequence[Token], start: str) -> Diagnostic | None:
    """The slip behind the first character that is no part of the language, if there is one."""
    for index, token in enumerate(tokens):
        if token.type == "STRAY":
            failure = ParseFailure(tokens, index, start)
            return (
                _quoting(failure)
                or foreign_operator(failure)
                or _foreign_sign(failure)
                or _character(failure)
            )
    return None


def explain(tokens: Sequence[Token], start: str, error: Unexpected) -> Diagnostic:
    """The slip behind a token that the grammar cannot take."""
    failure, expected = ParseFailure(tokens, error.index, start), error.expected
    return (
        foreign_operator(failure)
        or _foreign_sign(failure)
        or _opening(failure)
        or in_production(failure)
        or in_place_of_path(failure)
        or in_selection(failure)
        or in_clauses(failure, expected)
        or in_schema(failure)
        or in_formula(failure, expected)
        or _wrong_kind(failure, expected)
        or _unexpected(failure, expected)
    )


def _quoting(failure: ParseFailure) -> Diagnostic | None:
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


def _foreign_sign(failure: ParseFailure) -> Diagnostic | None:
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


def _character(failure: ParseFailure) -> Diagnostic:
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
        return bare_punctuation(failure)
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


def _goes_on(failure: ParseFailure) -> bool:
    first = failure.tokens[0].text
    return first in RESERVED or (first == "else" and not has(failure.tokens, PRODUCTION))


def _opening(failure: ParseFailure) -> Diagnostic | None:
    """Slips in the first word of a line."""
    first, words = failure.tokens[0], FIRST_WORDS.get(failure.start, ())
    if failure.index > 1 or first.text in words or failure.start == "in_schema":
        return None
    is_top = failure.start == "statement"
    if is_top and (first.type in _NEVER_FIRST or _goes_on(failure)):
        hint = "a statement goes on only inside brackets: write `-> (` or `if (`, and `)` below"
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
    if is_top and first.type in ("NAME", "PATH") and has(failure.tokens[1:2], "="):
        opener = "set" if hasattr(Settings(), first.text) else "let"
        message = "a line cannot start with a name and `=`"
        return failure.error(
            "unknown-keyword", message, f"write `{opener} {first.text} =`", first.at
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


def _wrong_kind(failure: ParseFailure, expected: Collection[str]) -> Diagnostic | None:
    """Slips that any kind of line may have."""
    token, before = failure.token, failure.before
    if token.type in (")", "]") and failure.depth == 0:
        hint = f"remove it, or add the `{'(' if token.type == ')' else '['}` that it matches"
        return failure.error("stray-bracket", f"this `{token.text}` closes nothing", hint)
    if token.type in (")", "]") and (closer := {")", "]"}.intersection(expected)):
        message = f"this `{token.text}` does not match its opening bracket"
        return failure.error("stray-bracket", message, f"write `{closer.pop()}`")
    if token.text in RESERVED and "NAME" in expected and failure.kind in (*SELECTING, "say"):
        hint = f"if it is an attribute's name, put a backtick on each side of it: `{token.text}`"
        return failure.error("needs-backticks", f"`{token.text}` is a reserved word", hint)
    if token.type == "NAME" and before.type == "STRING" and before.end == token.column:
        hint = 'write `\\"` for a quote inside text'
        return failure.error("unclosed-quote", "the text ends at the quote before this word", hint)
    if failure.kind in ("use", "lookup") and "STRING" in expected and "NAME" not in expected:
        return failure.error(
            "needs-quotes", "a file's name goes in quotes", f"write `{FORMS[failure.kind]}`"
        )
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


def _unexpected(failure: ParseFailure, expected: Collection[str]) -> Diagnostic:
    token = failure.token
    shown = token.text if len(token.text) < 30 else token.text[:27] + "..."
    message = "the line ends too early" if token.type == END else f"`{shown}` cannot stand here"
    *others, last = sorted({_TERMINALS.get(each, f"`{each}`") for each in expected}) or [""]
    if last and len(others) < _MOST_LISTED:
        message += f"; expected {', '.join(others)}{' or ' * bool(others)}{last}"
    form = FORMS.get(failure.kind, FORMS["text"])
    what = "a line of this kind"
    if failure.in_condition and has(failure.tokens[: failure.index], "if", "where"):
        what, form = "a condition", 'year > 1990 and title in {"Oscar", "Emmy"}'
    return failure.error("syntax", message, f"{what} looks like `{form}`")
