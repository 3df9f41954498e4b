"""What a production's words hold at their edges: punctuation, articles and signs that join."""

from __future__ import annotations

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from igendsl.realizing.finishing import english


class Kind(Enum):
    WORDS = auto()
    ARTICLE = auto()
    PAUSE = auto()
    STOP = auto()
    OPENER = auto()
    CLOSER = auto()
    QUOTE = auto()
    POSSESSIVE = auto()
    SUFFIX = auto()
    JOINER = auto()
    CURRENCY = auto()


Piece = tuple[Kind, str]


class Analysis(NamedTuple):
    """`first` and `last` are the outermost word or mark, in lower case.

    `relative` is whether the words open a relative clause.
    """

    pieces: tuple[Piece, ...]
    first: str
    last: str
    relative: bool


_MARKS = {
    mark: kind
    for marks, kind in (
        (",;:", Kind.PAUSE),
        (".!?", Kind.STOP),
        ("([“‘«", Kind.OPENER),
        (")]”»", Kind.CLOSER),
        ("\"'’", Kind.QUOTE),
    )
    for mark in marks
}
_JOINERS = ("-", "–", "—", "/")
_CHUNK = re.compile(r"""([,;:!?)\]”»(\[“‘«"]*)(.*?)([,;:.!?)\]”»(\[“‘«"]*)""", re.DOTALL)
_SUFFIX = re.compile(r"[%‰°]|[-–/.][^\W\d]|(?:st|nd|rd|th|n't)$")
_EDGE = re.compile(r"['’]s\b|\w+|\S")


@lru_cache(maxsize=16384)
def analyse(literal: str) -> Analysis:
    """The pieces of a literal, with each run of plain words as one."""
    chunks = literal.split()
    last_word = max((n for n, chunk in enumerate(chunks) if chunk.strip(".,;:")), default=0)
    pieces: list[Piece] = []
    for number, chunk in enumerate(chunks):
        spaced = len(chunks) > 1 or literal != chunk
        if chunk in _JOINERS and spaced:
            pieces.append((Kind.WORDS, chunk))
        else:
            pieces += _pieces(chunk, last=number >= last_word)
    edges = _EDGE.findall(literal.lower().replace("’", "'")) or [""]
    relative = not english.RELATIVES.isdisjoint(edges)
    return Analysis(_merged(_with_article(pieces)), edges[0], edges[-1], relative)


def _pieces(chunk: str, last: bool) -> list[Piece]:
    if chunk == "...":
        return [(Kind.SUFFIX, chunk)]
    parts = _CHUNK.fullmatch(chunk)
    assert parts is not None
    before, core, after = parts.groups()
    if core and after.startswith(".") and (not last or after == "..." or _abbreviates(core)):
        dots = len(after) - len(after.lstrip("."))
        core, after = core + after[:dots], after[dots:]
    return [*map(_mark, before), *_core(core, last), *map(_mark, after)]


def _mark(mark: str) -> Piece:
    return _MARKS[mark], mark


def _abbreviates(word: str) -> bool:
    return "." in word or word.lower() in english.ABBREVIATIONS or (len(word) == 1 and word < "a")


def _core(core: str, last: bool) -> list[Piece]:
    if not core:
        return []
    if core in ("'s", "’s"):
        return [(Kind.POSSESSIVE, core)]
    if core in _MARKS:
        return [_mark(core)]
    if core in _JOINERS:
        return [(Kind.JOINER, core)]
    if last and (unicodedata.category(core[-1]) == "Sc" or core == "#"):
        return [(Kind.CURRENCY, core)]
    kind = Kind.SUFFIX if _SUFFIX.match(core) else Kind.WORDS
    if last and core.endswith(_JOINERS):
        return [(kind, core[:-1]), (Kind.JOINER, core[-1])]
    return [(kind, core)]


def _with_article(pieces: list[Piece]) -> list[Piece]:
    """Mark a closing article, which depends on the next token. The `A` of `Plan A` is none."""
    for at in reversed(range(len(pieces))):
        kind, text = pieces[at]
        if kind in (Kind.OPENER, Kind.QUOTE, Kind.CURRENCY):
            continue
        opens = at == 0 or pieces[at - 1][0] is Kind.STOP
        if kind is Kind.WORDS and text.lower() in english.ARTICLES and (text != "A" or opens):
            pieces[at] = (Kind.ARTICLE, text)
        break
    return pieces


def _merged(pieces: list[Piece]) -> tuple[Piece, ...]:
    merged: list[Piece] = []
    for kind, text in pieces:
        if kind is Kind.WORDS and merged and merged[-1][0] is Kind.WORDS:
            merged[-1] = (kind, f"{merged[-1][1]} {text}")
        else:
            merged.append((kind, text))
    return tuple(merged)
