"""The place of every token in a finished text."""

from __future__ import annotations

from typing import Literal, NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.language.diagnostics import Position

TokenKind = Literal["words", "value", "mention", "attribute"]


class TokenSpan(NamedTuple):
    """The characters that one item of a rule wrote. `entity` is whom a mention refers to."""

    kind: TokenKind
    start: int
    end: int
    rule: Position | None
    entity: Frame | None = None
