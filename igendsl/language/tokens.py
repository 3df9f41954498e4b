"""How names, strings and signs are spelled: reading them from a line, and writing them back."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass

from igendsl.language.diagnostics import Position, fault
from igendsl.language.syntax import Step

NEVER_HEADS = (
    "set", "type", "split", "alias", "never", "select", "omit", "consult", "otherwise",
    "predicate", "schema", "order", "prefer", "without", "together", "example", "ban",
    "name", "short", "pronouns", "format", "test",
)  # fmt: skip
"""The statement words that a category must not be called, unless in backticks."""
MAYBE_HEADS = (
    "use", "values", "let", "records", "group", "items", "lookup", "seen", "output", "priority",
    "features", "word",
)  # fmt: skip
"""The statement words that are a category where `->` or `(` follows."""
STATEMENT_WORDS = (*NEVER_HEADS, *MAYBE_HEADS)
FLAGS = ("true", "false")
PREDICATE_WORDS = ("where", "focus", "say")
TEST_WORDS = ("record", "text", "says", "never")
RESERVED = ("if", "in", "and", "or", "not", "is", "like", "some")
OTHER_WORDS = (
    "by", "first", "required", "optional", "paragraph", "sentence", "before", "ending", "agree",
    "as", "else", "descending", "ascending", "from", "for", "again", "within", "characters",
    "words", *FLAGS,
)  # fmt: skip
KEYWORDS = frozenset((*STATEMENT_WORDS, *PREDICATE_WORDS, *TEST_WORDS, *RESERVED, *OTHER_WORDS))
POSSESSIVE = ("'s", "’s")

PLAIN = r"[^\W\d]\w*(?:-\w+)*"
QUOTED = r"`[^`\\]*(?:\\.[^`\\]*)*`"
STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
NUMBER = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,3})?"
DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
NAME = rf"(?>{PLAIN}|{QUOTED})"
_INDEX = r"\[-?[0-9]{1,9}\]"
_STEP = rf"\^?@?{NAME}(?:{_INDEX})?"
_TOKEN = re.compile(
    rf"""[ \t]*+(?:
      (?P<STRING>{STRING})
    | (?P<NAME>{NAME}(?!\.{_STEP}|{_INDEX}))
    | (?P<SIGN>->|[(){{}}\[\],:|?+=/~]|-(?![0-9])|\*(?!\.{_STEP}))
    | (?P<TAG>\$(?:\*|@?{NAME}(?:\.@?{NAME})*))
    | (?P<MENTION>@{NAME}(?!\.{_STEP}|{_INDEX})(?:['’]s\b)?)
    | (?P<PATH>(?:\*|{_STEP})(?:\.{_STEP})*)
    | (?P<ONWARD>(?<=\))(?:\.{_STEP})+)
    | (?P<COMPARISON>[!<>]=|[<>])
    | (?P<DATE>{DATE}(?!\w))
    | (?P<NUMBER>(?>{NUMBER})(?!\w))
    | (?P<COMMENT>\#.*)
    | (?P<STRAY>["`].*|\w+|.)
    )""",
    re.VERBOSE,
)
_PIECE = re.compile(rf"(\^?)(\*|@?{NAME})({_INDEX})?")
_IS_PLAIN = re.compile(PLAIN).fullmatch
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")
_LINE_END = re.compile(r"\r\n?|\n")
_JOINERS = "\u200c\u200d"  # Unprintable to Python, but part of ordinary Persian and Indic spelling.


@dataclass(slots=True)
class Token:
    """`type` is a terminal of the grammar, the sign itself, `COMMENT` or `STRAY`.

    The parser narrows it where the context decides, as when a `NAME` turns out to be a keyword,
    unless the token `is_name` for certain.
    """

    type: str
    text: str
    file: str
    line: int
    column: int
    is_name: bool = False

    @property
    def at(self) -> Position:
        return Position(self.file, self.line, self.column, len(self.text))

    @property
    def end(self) -> int:
        """The column just past the token."""
        return self.column + len(self.text)


def touches(one: Token, other: Token) -> bool:
    """Whether `other` starts where `one` ends."""
    return (one.line, one.end) == (other.line, other.column)


def source_lines(text: str) -> list[str]:
    """The lines of a file as an editor counts them, without a byte order mark."""
    return _LINE_END.split(text.removeprefix("\ufeff"))


def tokenize(text: str, file: str = "", line: int = 1) -> list[Token]:
    """The tokens of one line. It never fails: what fits nothing is a `STRAY`."""
    tokens = []
    for found in _TOKEN.finditer(text.rstrip(" \t")):
        kind = found.lastgroup or ""
        spelling = found[kind]
        column = found.start(kind) + 1
        tokens.append(Token(spelling if kind == "SIGN" else kind, spelling, file, line, column))
    return tokens


def pieces(token: Token) -> list[Step]:
    """The dotted parts of a path or a tag."""
    parts = []
    for found in _PIECE.finditer(token.text):
        at = Position(token.file, token.line, token.column + found.start(2), len(found[2]))
        name = found[2]
        if name.endswith("`"):
            sigil, _, rest = name.partition("`")
            name = sigil + unquote("`" + rest, at)
        index = int(found[3][1:-1]) if found[3] else None
        if index == 0:
            hint = f"write `{found[2]}[1]` for the first item, `{found[2]}[-1]` for the last"
            place = at._replace(column=at.column + at.length, length=len(found[3]))
            raise fault("bad-index", "the items of a list count from 1", place, hint)
        parts.append(Step(name, bool(found[1]), index, at=at))
    return parts


def unquote(spelling: str, at: Position) -> str:
    """The text of a string or a name, with its quotes and escapes resolved."""
    if spelling[0] not in '"`':
        return spelling

    def resolve(escape: re.Match[str]) -> str:
        try:
            text: str = "`" if escape[0] == "\\`" else json.loads(f'"{escape[0]}"')
            text.encode()
        except ValueError:
            place = at._replace(column=at.column + 1 + escape.start(), length=len(escape[0]))
            hint = r"write `\\` for a backslash, `\"` for a quote, `\n` for a new line"
            raise fault("bad-escape", f"`{escape[0]}` is not an escape", place, hint) from None
        return text

    inner = spelling[1:-1]
    return _ESCAPE.sub(resolve, inner) if "\\" in inner else inner


def quote(text: str, mark: str = '"') -> str:
    """The text between marks, on one line, with everything invisible escaped."""
    inner = text.replace("\\", "\\\\").replace(mark, "\\" + mark)
    return mark + escape_invisible(inner) + mark


def escape_invisible(text: str) -> str:
    """The text with a JSON escape for each character that a reader could not see."""
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() or each in _JOINERS else _escape(each) for each in text
    )


def _escape(character: str) -> str:
    return "\\u007f" if character == "\x7f" else json.dumps(character)[1:-1]


def spell(name: str, reserved: tuple[str, ...] = RESERVED) -> str:
    """A name as it is written: plain if it can be, else in backticks."""
    return name if _IS_PLAIN(name) and name not in reserved else quote(name, "`")
