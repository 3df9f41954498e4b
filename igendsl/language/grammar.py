"""Running one logical line through Lark's LALR parser."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from igendsl.language.builder import Builder, Draft
from igendsl.language.tokens import KEYWORDS, POSSESSIVE, RESERVED, Token

if TYPE_CHECKING:
    from lark import Lark

GRAMMAR = Path(__file__).with_name("grammar.lark")
STARTS = ("statement", "in_predicate", "in_group", "in_schema", "in_test")
END = "$END"
_NEEDS_NEXT = {"count": "(", "agree": "("}


class Unexpected(Exception):
    """The token at `index` does not fit. `expected` holds terminals, keywords and signs that do."""

    def __init__(self, index: int, expected: Collection[str]) -> None:
        self.index, self.expected = index, expected


def _spread(method: Callable[..., Any]) -> Callable[[list[Any]], Any]:
    return lambda children: method(*children)


@cache
def _lalr() -> tuple[Lark, dict[str, str]]:
    """The parser, and the name that Lark gave to each keyword and sign."""
    from lark import Lark

    builder = Builder()
    rules = {name: _spread(getattr(builder, name)) for name in dir(builder) if name[0] != "_"}
    lark = Lark(
        GRAMMAR.read_text("utf-8"),
        parser="lalr",
        lexer="basic",
        start=list(STARTS),
        transformer=SimpleNamespace(**rules),
    )
    return lark, {each.pattern.value: each.name for each in lark.terminals}


def parse_line(tokens: Sequence[Token], start: str) -> Draft:
    """What the tokens say as a line of the kind `start`; raises Unexpected or IgenError."""
    from lark import UnexpectedToken

    lark, terminals = _lalr()
    parser = lark.parse_interactive("", start)
    feed = cast(Callable[[Token], Draft], parser.feed_token)
    choices: Callable[[], Collection[str]] = parser.choices
    last = tokens[-1]
    for index, token in enumerate([*tokens, Token(END, "", last.file, last.line, last.end)]):
        kind = token.type
        if kind == "NAME":
            if token.text in KEYWORDS:
                token.type = _word_type(tokens, index, terminals[token.text], choices())
        elif kind == "MENTION":
            if kind not in choices() and not token.text.endswith(POSSESSIVE):
                token.type = "PATH"
        elif kind == "(" and start == "in_schema" and not _follows_name(tokens, index):
            token.type = "_GROUP"
        else:
            token.type = terminals.get(kind, kind)
        try:
            draft = feed(token)
        except UnexpectedToken as error:
            spelling = {name: text for text, name in terminals.items()}
            raise Unexpected(index, {spelling.get(t, t) for t in error.expected}) from None
        finally:
            token.type = kind
    return draft


def _word_type(tokens: Sequence[Token], index: int, keyword: str, choices: Collection[str]) -> str:
    """A keyword's terminal where one fits, else `NAME`: `select name` needs no backticks."""
    word = tokens[index].text
    following = tokens[index + 1].text if index + 1 < len(tokens) else ""
    if (word, following) == ("in", "order"):
        return "_IN_BEFORE_ORDER"  # One token of lookahead cannot tell it from `in {...}`.
    fits = keyword in choices and _NEEDS_NEXT.get(word, following) == following
    is_filter = word == "or" and tokens[index - 1].text in ("|", "as")
    return keyword if fits or (word in RESERVED and not is_filter) else "NAME"


def _follows_name(tokens: Sequence[Token], index: int) -> bool:
    """In a schema `a(b)` is a call with an argument, and `a (b)` is two steps."""
    before, bracket = tokens[index - 1], tokens[index]
    touching = (before.line, before.end) == (bracket.line, bracket.column)
    return index > 0 and touching and before.type == "NAME"
