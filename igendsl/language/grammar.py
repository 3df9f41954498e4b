"""Running one logical line through Lark's LALR parser."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from igendsl.language.builder import Builder, Unplaced
from igendsl.language.context import terminal_at
from igendsl.language.tokens import Token

if TYPE_CHECKING:
    from lark import Lark
    from lark.parsers.lalr_interactive_parser import InteractiveParser

GRAMMAR = Path(__file__).with_name("grammar.lark")
STARTS = ("statement", "in_predicate", "in_group", "in_schema", "in_test")
END = "$END"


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


def _example(tokens: Sequence[Token]) -> Unplaced | None:
    """A well-formed `example`, without the parser: they are most of a learned domain."""
    kinds = [each.type for each in tokens[1:]] if tokens[0].text == "example" else []
    if kinds == ["STRING"]:
        return Builder().example(tokens[1])
    if kinds[2:] and kinds == ["(", *["STRING"] * (len(kinds) - 2), ")"]:
        return Builder().long_example(*tokens[2:-1])
    return None


def parse_line(tokens: Sequence[Token], start: str) -> Unplaced:
    """What the tokens say as a line of the kind `start`; raises Unexpected or IgenError."""
    if start == "statement" and (example := _example(tokens)):
        return example
    from lark import UnexpectedToken

    lark, terminals = _lalr()
    parser = lark.parse_interactive("", start)
    feed = cast(Callable[[Token], Unplaced], parser.feed_token)
    offered: Callable[[], Collection[str]] = parser.choices
    takes = partial(_takes, parser, terminals)
    last = tokens[-1]
    for index, token in enumerate([*tokens, Token(END, "", last.file, last.line, last.end)]):
        kind = terminal_at(tokens, index, start, takes) if token.type != END else END
        before = parser.parser_state.state_stack[:]
        try:
            if kind == "-" and token.type == "NUMBER":  # `a -1` subtracts.
                feed(Token(terminals[kind], kind, token.file, token.line, token.column))
                feed(Token("NUMBER", token.text[1:], token.file, token.line, token.column + 1))
            else:
                name = terminals.get(kind, kind)
                draft = feed(Token(name, token.text, token.file, token.line, token.column))
        except UnexpectedToken:
            parser.parser_state.state_stack[:] = before
            spelling = {name: text for text, name in terminals.items()}
            choices = (spelling.get(each, each) for each in offered())
            raise Unexpected(index, set(filter(takes, choices))) from None
    return draft


def _takes(parser: InteractiveParser, terminals: dict[str, str], kind: str) -> bool:
    """Whether a keyword, sign or terminal can come next.

    LALR merges the lookaheads of like states, so `choices` offers too much. This follows the
    reductions that the token would cause, on a copy of the stack, and builds nothing.
    """
    from lark.parsers.lalr_analysis import Shift

    terminal, table = terminals.get(kind, kind), parser.parser_state.parse_conf
    stack = parser.parser_state.state_stack[:]
    while terminal.isupper() and (entry := table.states[stack[-1]].get(terminal)):
        action, rule = entry
        if action is Shift:
            return True
        del stack[len(stack) - len(rule.expansion) :]
        stack.append(table.states[stack[-1]][rule.origin.name][1])
        if terminal == END and stack[-1] == table.end_state:
            return True
    return False
