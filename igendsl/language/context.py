"""Settling what a token is where it has two readings, such as keyword or name.

A word is a keyword only where the grammar can take it, so `select first` needs no backticks. Where
the grammar can take both readings, the tokens that follow decide.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from igendsl.language.tokens import KEYWORDS, MAYBE_HEADS, POSSESSIVE, RESERVED, Token, touches

Takes = Callable[[str], bool]
"""Whether the grammar can take a keyword, a sign or a terminal next."""

_LITERALS = ("NAME", "STRING", "NUMBER")


def terminal_at(tokens: Sequence[Token], index: int, start: str, takes: Takes) -> str:
    """The keyword, sign or terminal that the token at `index` is, in a line of the kind `start`."""
    token = tokens[index]
    match token.type:
        case "NAME" if token.text in KEYWORDS and not token.is_name:
            return _word(tokens, index, start, takes)
        case "MENTION" if not token.text.endswith(POSSESSIVE) and not takes("MENTION"):
            return "PATH"
        case "NUMBER" if token.text[0] == "-" and takes("-") and not takes("NUMBER"):
            return "-"
        case "(" if takes("_GROUP") and not (takes("(") and _has_arguments(tokens, index, start)):
            return "_GROUP"
        case "|" if takes("_PIPE") and (_is_filter(_after(tokens, index)) or not takes("|")):
            return "_PIPE"
    return token.type


def _word(tokens: Sequence[Token], index: int, start: str, takes: Takes) -> str:
    word, following = tokens[index].text, _after(tokens, index)
    if (word, following.text) == ("in", "order") and takes("_IN_BEFORE_ORDER"):
        return "_IN_BEFORE_ORDER"  # One token of lookahead cannot tell it from `in coastal`.
    if word in RESERVED:
        before = tokens[index - 1].text if index else ""
        is_name = before in ("{", "|") or (before == "as" and tokens[0].text == "format")
        is_name &= before != "|" or start != "in_schema"
        return "NAME" if is_name and takes("NAME") else word
    if word == "agree":
        fits = following.type == "("
    elif word == "for":
        fits = _after(tokens, index + 1).text == "in"
    elif word == "say" and start == "in_schema":
        fits = following.type == "NAME" and following.text != "if"
    elif word == "again":
        fits = following.type != "(" or not touches(tokens[index], following)
    else:
        fits = word not in MAYBE_HEADS or following.type not in ("->", "(")
    return word if fits and takes(word) else "NAME"


def _has_arguments(tokens: Sequence[Token], index: int, start: str) -> bool:
    """Whether a `(` belongs to the name before it.

    In a schema `a(b)` is a call and `a (b)` two steps. In a production a space may come before a
    plain list: `VP (p)` has a variable, while `VP ("a" | "b")` is followed by alternatives.
    """
    if touches(tokens[index - 1], tokens[index]):
        return True
    if start == "in_schema":
        return False
    before = tokens[index - 1]
    is_filter = before.text[0].islower() and tokens[index - 2].type == "|"
    for place, token in enumerate(tokens[n] for n in range(index + 1, len(tokens))):
        if token.type == ")":
            return True
        if token.type not in ((",",) if place % 2 else _LITERALS if is_filter else ("NAME",)):
            break
    return False


def _is_filter(token: Token) -> bool:
    return token.text[:1].islower() and token.text != "agree"


def _after(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index + 1] if index + 1 < len(tokens) else Token("", "", "", 0, 0)
