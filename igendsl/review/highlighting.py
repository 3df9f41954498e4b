"""A Pygments lexer for rule files, made from the parser's own spellings."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pygments import token
from pygments.lexer import RegexLexer, bygroups, words

from igendsl.language.functions import SIGNATURES
from igendsl.language.syntax import ANYTHING
from igendsl.language.tokens import (
    DATE,
    FLAGS,
    NAME,
    NUMBER,
    OTHER_WORDS,
    PREDICATE_WORDS,
    RESERVED,
    STATEMENT_WORDS,
    STRING,
    TEST_WORDS,
)

_LEADING = tuple(dict.fromkeys((*STATEMENT_WORDS, *PREDICATE_WORDS, *TEST_WORDS)))
_groups: Callable[..., Any] = bygroups
_WHOLE = r"(?![\w.-])"


class IgenLexer(RegexLexer):
    """A statement's word is a keyword only at the start of a line, so `select name` has one."""

    name = "igen"
    aliases = ["igen", "igendsl"]  # noqa: RUF012
    filenames = ["*.igen"]  # noqa: RUF012
    tokens = {  # noqa: RUF012
        "root": [
            (r"#.*", token.Comment.Single),
            (r"^(?:short +name|never +alias|otherwise +(?:select|omit))\b", token.Keyword),
            (
                rf"(^[ \t]*|(?<=\{{) +)({'|'.join(_LEADING)}){_WHOLE}(?! *(?:=|->)|\()",
                _groups(token.Whitespace, token.Keyword),
            ),
            (r"\n|[ \t]+", token.Whitespace),
            (STRING, token.String),
            (rf"{DATE}|{NUMBER}", token.Number),
            (rf"\$(?:\*|@?{NAME}(?:\.@?{NAME})*)", token.Name.Variable),
            (rf"@{NAME}(?:['’]s\b)?", token.Name.Decorator),
            (
                rf"(\{{)((?:{'|'.join(RESERVED)})(?= *[:}}]))",
                _groups(token.Punctuation, token.Name),
            ),
            (words(FLAGS, suffix=_WHOLE), token.Keyword.Constant),
            (rf"(?:{'|'.join(SIGNATURES)})(?=\()", token.Name.Builtin),
            (rf"in +order\b|(?:{'|'.join(RESERVED)}){_WHOLE}", token.Operator.Word),
            (words(OTHER_WORDS, suffix=_WHOLE), token.Keyword),
            (r"(?<=[(|] )say(?= +\w)|(?<=\()say(?= +\w)|where(?= +[\w(^`-])", token.Keyword),
            (r"(?:(?<=is )|(?<=is not ))(?:present|missing)" + _WHOLE, token.Keyword),
            (ANYTHING + _WHOLE, token.Name.Builtin),
            (rf"[A-Z][A-Z0-9_]*{_WHOLE}", token.Name.Class),
            (rf"{NAME}(?:\.\^?@?{NAME})*", token.Name),
            (r"->|[!<>]=|[=<>|?*+^/~-]", token.Operator),
            (r"[(){}\[\],:.]", token.Punctuation),
        ]
    }
