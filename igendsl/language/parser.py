"""Text to statements. Every mistake in a file is reported in one run, each of them once."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from igendsl.language import syntax_errors
from igendsl.language.builder import Unplaced
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.language.grammar import Unexpected, parse_line
from igendsl.language.lines import MAX_NESTING, LineRange, LogicalLine, cut, too_deep
from igendsl.language.syntax import (
    Blank,
    Case,
    Comment,
    Line,
    OutputGroup,
    Predicate,
    Schema,
    Statement,
)
from igendsl.language.tokens import PLAIN, Token, source_lines, tokenize, unquote

MAX_CHARACTERS = 50_000_000
MAX_LINE = 1_000_000
TOP = "statement"
_STEP_WORD_DEFINED = re.compile(r"(?:predicate|schema)[ \t]+(say|again)[ \t]*[({]")
_NOWHERE = Position("")
_BODIES: dict[object, str] = {
    Predicate: "in_predicate",
    OutputGroup: "in_group",
    Schema: "in_schema",
    Case: "in_test",
}
_BODY_AFTER = {"predicate": "in_predicate", "schema": "in_schema", "test": "in_test"}


class Parsed(NamedTuple):
    """The statements that could be read, and an error for each line that could not."""

    statements: tuple[Statement, ...]
    diagnostics: tuple[Diagnostic, ...]


class ParsedFile(NamedTuple):
    """A parsed file with its lines. `unread` has the words of the lines that were left out."""

    file: str
    lines: Sequence[str]
    statements: tuple[Statement, ...]
    diagnostics: tuple[Diagnostic, ...]
    unread: frozenset[str]


def read(text: str, file: str) -> ParsedFile:
    """Parse a file, and keep what the checks need beside its statements."""
    return Reader(text, file).read()


def parse(text: str, file: str = "<text>") -> Parsed:
    """Parse a whole file. A line with a mistake is left out and reported."""
    source = read(text, file)
    return Parsed(source.statements, source.diagnostics)


def parse_strictly(text: str, file: str = "<text>") -> tuple[Statement, ...]:
    """The statements of a file; raises IgenError with every mistake in it."""
    statements, diagnostics = parse(text, file)
    if diagnostics:
        raise IgenError(*diagnostics)
    return statements


@dataclass(slots=True)
class _Block:
    """An open block. With a mistake in its first line it has no `draft`, and perhaps no `start`."""

    start: str | None
    draft: Unplaced | None = None
    at: Position = _NOWHERE
    comment: str = ""
    braced: bool = True
    body: list[Line] = field(default_factory=list)


class Reader:
    """Reads one file, a stretch at a time. `unread` gathers the tokens of what it leaves out."""

    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.diagnostics: list[Diagnostic] = []
        self.unread: list[Token] = []
        self.blocks = [_Block(TOP)]
        self._step_names = set(_STEP_WORD_DEFINED.findall(text))
        self.lines = source_lines(text) if len(text) <= MAX_CHARACTERS else []
        if not self.lines or max(map(len, self.lines)) > MAX_LINE:
            message = (
                f"a rule file may have {MAX_CHARACTERS:,} characters, and {MAX_LINE:,} in a line"
            )
            hint = "spread the statements over several files, or check that this is a rule file"
            self.diagnostics.append(Diagnostic("too-large", message, Position(file), hint))
            self.lines = []

    def read(self) -> ParsedFile:
        index = 0
        while index < len(self.lines):
            index = self.advance(index)
        self._close_all()
        statements = cast(tuple[Statement, ...], _trimmed(self.blocks[0].body))
        unread = frozenset(word for token in self.unread for word in _words(token))
        diagnostics = with_source(self.diagnostics, self.lines)
        return ParsedFile(self.file, self.lines, statements, diagnostics, unread)

    def advance(self, index: int) -> int:
        """Read what starts on the line with this index, and return the index of the next line."""
        if self.lines[index].startswith(syntax_errors.MERGE_MARKERS):
            return self._skip_conflict(index)
        stretch = cut(self.lines, index, self.file)
        comment = self._hoist_comments(stretch)
        for piece in stretch.pieces:
            if piece.tokens:
                self._line(piece, _comment_text(comment))
                comment = None
            if piece.brace and piece.brace.type == "}":
                self._close(piece.brace)
            elif piece.brace and not piece.tokens:
                self._lone_brace(piece.brace)
        body = self.blocks[-1].body
        if comment:
            body.append(Comment(_comment_text(comment), at=comment.at))
        elif not self.lines[index].strip(" \t") and body and not isinstance(body[-1], Blank):
            body.append(Blank(at=Position(self.file, index + 1)))
        return stretch.end

    def _skip_conflict(self, start: int) -> int:
        """Report a git conflict once, and read neither side of it."""
        self.diagnostics.append(syntax_errors.merge_marker(Position(self.file, start + 1, 1, 7)))
        opener, *_, closer = syntax_errors.MERGE_MARKERS
        for end in range(start + 1, len(self.lines)) if self.lines[start][0] == "<" else ():
            if self.lines[end].startswith(opener):
                break
            if self.lines[end].startswith(closer):
                self.unread += [t for line in self.lines[start:end] for t in tokenize(line)]
                return end + 1
        return start + 1

    def _hoist_comments(self, stretch: LineRange) -> Token | None:
        """Put the comments from inside a bracket above its line; return the one at the end."""
        last = None
        for comment in stretch.comments:
            if comment.line == stretch.end:
                last = comment
            else:
                self.blocks[-1].body.append(Comment(_comment_text(comment), at=comment.at))
        return last

    def _line(self, piece: LogicalLine, comment: str) -> None:
        tokens, draft = piece.tokens, None
        if len(self.blocks) > 1 and self._is_outside_block(piece):
            self._close_all()
        block = self.blocks[-1]
        if self._step_names and block.start == "in_schema":
            for token in tokens:  # A predicate called `say` or `again` hides the keyword.
                token.is_name = token.text in self._step_names
        try:
            draft = _draft(piece, block.start) if block.start else None
        except IgenError as error:
            self.diagnostics.extend(error.diagnostics)
        if draft is None or (block.draft is None and len(self.blocks) > 1):
            self.unread += tokens
        inner = _BODIES.get(draft.func) if draft else self._body_after(tokens)
        braced = piece.brace is not None and piece.brace.type == "{"
        if draft and braced and not inner:
            self._misplaced(tokens[-1] if piece.brace is None else piece.brace)
        if draft and inner and not braced:
            message = "this line starts a block, but has no `{`"
            hint = "end the line with `{`, and close the block with `}`"
            self.diagnostics.append(Diagnostic("missing-brace", message, tokens[-1].at, hint))
        if braced or (inner and tokens[0].text in _BODY_AFTER and block.start == TOP):
            self._open(_Block(inner, draft if inner else None, _span(tokens), comment, braced))
            if len(self.blocks) == MAX_NESTING + 2:
                self.diagnostics.append(too_deep(tokens[0]))
        elif draft and not inner:
            made = draft(at=_span(tokens), comment=comment)
            block.body += made if isinstance(made, tuple) else (made,)

    def _body_after(self, tokens: Sequence[Token]) -> str | None:
        return _BODY_AFTER.get(tokens[0].text) if len(self.blocks) == 1 else None

    def _open(self, block: _Block) -> None:
        self.blocks.append(block if len(self.blocks) <= MAX_NESTING else _Block(None, at=block.at))

    def _is_outside_block(self, piece: LogicalLine) -> bool:
        """Whether an unindented line can only be a statement, so that the block lacks its `}`."""
        if piece.tokens[0].column > self.blocks[1].at.column or not _parses(piece, TOP):
            return False
        start = self.blocks[-1].start
        opens = piece.brace is not None and piece.brace.type == "{"
        return opens or start is None or not _parses(piece, start)

    def _lone_brace(self, brace: Token) -> None:
        if self.blocks[-1].braced:
            self._misplaced(brace)
            self._open(_Block(None, at=brace.at))
        self.blocks[-1].braced = True

    def _misplaced(self, brace: Token) -> None:
        message = "only a `predicate`, a `schema`, a `test` or a group of outputs has a block"
        hint = (
            "remove the braces; a set follows `in` or `like`, and the steps of a `for` go in `( )`"
        )
        self.diagnostics.append(Diagnostic("stray-brace", message, brace.at, hint))

    def _close(self, brace: Token) -> None:
        if len(self.blocks) > 1:
            self._pop()
        else:
            message, hint = "this `}` closes nothing", "remove it, or add the `{` that it matches"
            self.diagnostics.append(Diagnostic("stray-brace", message, brace.at, hint))

    def _close_all(self) -> None:
        if len(self.blocks) > 1 and self.blocks[-1].braced and self.blocks[-1].draft:
            hint = "add a line with `}` after its last line"
            at = self.blocks[-1].at
            self.diagnostics.append(
                Diagnostic("unclosed-block", "this block is never closed", at, hint)
            )
        while len(self.blocks) > 1:
            self._pop()

    def _pop(self) -> None:
        block = self.blocks.pop()
        if block.draft:
            line = block.draft(_trimmed(block.body), at=block.at, comment=block.comment)
            self.blocks[-1].body.append(line)


def _draft(piece: LogicalLine, start: str) -> Unplaced:
    """Parse one logical line; raises IgenError with its first mistake."""
    tokens = piece.tokens
    if problem := syntax_errors.stray(tokens, start) or piece.problem:
        raise IgenError(problem)
    if start == "in_test" and [each.text for each in tokens[:2]] == ["record", "{"]:
        tokens = [tokens[0], _record(tokens[1:])]
    try:
        return parse_line(tokens, start)
    except Unexpected as error:
        raise IgenError(syntax_errors.explain(tokens, start, error)) from None


def _parses(piece: LogicalLine, start: str) -> bool:
    try:
        _draft(piece, start)
    except IgenError:
        return False
    return True


def _record(tokens: Sequence[Token]) -> Token:
    """The tokens of a JSON object as one token, evenly spaced."""
    spelled: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "STRING":
            unquote(token.text, token.at)
        tight = not following or token.type in "{[" or following.type in "}],:"
        spelled.append(token.text if tight else token.text + " ")
    text = "".join(spelled)
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        # From 3.13, Python points at a trailing comma, and before that at the bracket after it.
        position = error.pos + text.startswith((",}", ",]"), error.pos)
        offset = 0
        for token, spelling in zip(tokens, spelled, strict=True):  # noqa: B007
            if (offset := offset + len(spelling)) > position:
                break
        hint = 'write it like `{"name": "Ada", "born": 1901}`, with no comma before a `}` or `]`'
        raise fault("bad-record", "the record stops being JSON here", token.at, hint) from None
    return replace(tokens[0], type="JSON", text=text)


def _words(token: Token) -> list[str]:
    return [] if token.type == "STRING" else [token.text.strip("`"), *re.findall(PLAIN, token.text)]


def _comment_text(comment: Token | None) -> str:
    return comment.text[1:].removeprefix(" ").rstrip() if comment else ""


def _span(tokens: Sequence[Token]) -> Position:
    first = tokens[0]
    last = next(each for each in reversed(tokens) if each.line == first.line)
    return Position(first.file, first.line, first.column, last.end - first.column)


def _trimmed(body: list[Line]) -> tuple[Line, ...]:
    return tuple(body[:-1] if body and isinstance(body[-1], Blank) else body)


def with_source(diagnostics: Iterable[Diagnostic], lines: Sequence[str]) -> tuple[Diagnostic, ...]:
    """The diagnostics of one file from top to bottom, each with the line that it points at."""
    return tuple(
        replace(each, source_line=lines[each.at.line - 1])
        if each.at and 0 < each.at.line <= len(lines)
        else each
        for each in sorted(diagnostics, key=lambda each: each.at or ())
    )
