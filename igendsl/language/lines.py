"""Cutting a file into logical lines, so that each is parsed alone and a mistake stays in its line.

A line goes on while a bracket is open. A `{` that starts neither a set nor a record opens a block.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.tokens import STATEMENT_WORDS, Token, tokenize

MAX_NESTING = 40
_CLOSER = {"(": ")", "{": "}", "[": "]"}
_BEFORE_VALUE = ("in", "like")
_BRACKETS = frozenset("(){}[]") | {"STRAY", "COMMENT"}


@dataclass(slots=True)
class LogicalLine:
    """One logical line: its tokens, and the brace of a block that ends it, if one does."""

    tokens: list[Token] = field(default_factory=list)
    brace: Token | None = None
    problem: Diagnostic | None = None


@dataclass(slots=True)
class LineRange:
    """The logical lines that start on one line of the file, up to the line with index `end`."""

    pieces: list[LogicalLine]
    comments: list[Token]
    end: int


def too_deep(token: Token) -> Diagnostic:
    message = f"brackets and blocks are nested more than {MAX_NESTING} deep here"
    return Diagnostic("too-deep", message, token.at, "split this into smaller parts")


def cut(lines: Sequence[str], start: int, file: str) -> LineRange:
    """The stretch that starts at the line with index `start`."""
    stretch = LineRange([LogicalLine()], [], start)
    opened: list[Token] = []
    while stretch.end < len(lines):
        tokens = tokenize(lines[stretch.end], file, stretch.end + 1)
        if opened and _starts_afresh(tokens, opened, _indent(lines[start])):
            break
        stretch.end += 1
        if not _take(tokens, stretch, opened):
            break
        if not opened:
            return stretch
    return _abandoned(lines, start, stretch, opened)


def _take(tokens: list[Token], stretch: LineRange, opened: list[Token]) -> bool:
    """Add a line's tokens to the stretch. False if its brackets can no longer come right."""
    piece = stretch.pieces[-1]
    for token in tokens:
        kind = token.type
        if kind not in _BRACKETS:
            piece.tokens.append(token)
        elif kind == "COMMENT":
            stretch.comments.append(token)
        elif _is_block_brace(token, piece, opened):
            if opened and kind == "}" and token.line > opened[-1].line:
                return False
            if opened:
                piece.problem = _unclosed(opened[-1])
                opened.clear()
            piece.brace = token
            piece = LogicalLine()
            stretch.pieces.append(piece)
        else:
            piece.tokens.append(token)
            if kind in _CLOSER:
                opened.append(token)
                if len(opened) > MAX_NESTING:
                    return False
            elif opened and kind != "STRAY":
                # A closer of the wrong kind still closes; the grammar then objects to it.
                opened.pop()
    return True


def _is_block_brace(token: Token, piece: LogicalLine, opened: list[Token]) -> bool:
    if token.type not in ("{", "}") or any(each.type != "(" for each in opened):
        return False
    if token.type == "}" or not piece.tokens:
        return True
    if piece.tokens[-1].text in _BEFORE_VALUE or [each.text for each in piece.tokens[:2]] == [
        "record"
    ]:
        return False
    return piece.tokens[0].text in ("predicate", "schema", "test") or all(
        each.text not in ("if", "where", "->", "=") for each in piece.tokens
    )


def _starts_afresh(tokens: list[Token], opened: list[Token], indent: int) -> bool:
    """Whether a line is surely not the continuation of one with an open bracket."""
    if not tokens or tokens[0].column - 1 > indent:
        return False
    first, second = tokens[0], tokens[1] if tokens[1:] else None
    if any(each.type == "{" for each in opened):
        is_word = first.type == "NAME" and first.text not in ("true", "false", "null")
        return is_word or (first.type == "}" and first.column - 1 < indent)
    if any(each.type == "->" for each in tokens):
        return True
    is_keyword = first.text in STATEMENT_WORDS and first.column == 1
    return is_keyword and second is not None and second.type in ("NAME", "PATH", "STRING", "TAG")


def _abandoned(
    lines: Sequence[str], start: int, stretch: LineRange, opened: list[Token]
) -> LineRange:
    """Give up on a line whose bracket never closes, with the lines indented under it."""
    problem = too_deep(opened[-1]) if len(opened) > MAX_NESTING else _unclosed(opened[-1])
    stretch.pieces[-1].problem = problem
    indent, end = _indent(lines[start]), start + 1
    while end < len(lines) and _indent(lines[end]) > indent:
        end += 1
    closer = " " * indent + _CLOSER[opened[0].type]
    if end < len(lines) and lines[end].expandtabs(1).startswith(closer):
        end += 1
    return LineRange(stretch.pieces, [], end)


def _unclosed(bracket: Token) -> Diagnostic:
    hint = f"add the `{_CLOSER[bracket.type]}` that ends it"
    return Diagnostic(
        "unclosed-bracket", f"this `{bracket.text}` is never closed", bracket.at, hint
    )


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))
