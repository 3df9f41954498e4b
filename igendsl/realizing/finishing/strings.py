"""A rule's string as pieces: the marks and spaces at its edges, and its unchanging inside."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from igendsl.packs import Pack
from igendsl.realizing.finishing.steps import Kind, Piece, Source
from igendsl.text.sentences import STOPS
from igendsl.text.tokens import token_texts

PAUSES = ",;:、，；：،؛"
_QUOTES = "\"'’"
_JOINERS = "-–—/"
_SIGNS = "%‰°"
_ELLIPSES = ("...", "…")
_LEADING = (Kind.PAUSE, Kind.STOP, Kind.CLOSER)

_Part = tuple[Kind, str, str | None]
"""A piece's kind and text, and the white space before it inside the string."""


def string_pieces(text: str, pack: Pack, source: Source | None, recase: bool) -> list[Piece]:
    """New pieces that together spell the string."""
    return [
        Piece(kind, words, gap, gap is not None, source, recase)
        for kind, words, gap in _parts(text, pack)
    ]


def word_pieces(words: str, pack: Pack, source: Source | None, recase: bool) -> list[Piece]:
    """A piece for each of some words that a pack gave, with no gap yet."""
    return [
        Piece(word_kind(word, pack), word, None, False, source, recase) for word in words.split()
    ]


@lru_cache(maxsize=4096)
def word_kind(word: str, pack: Pack) -> Kind:
    """The kind of a piece that is one word."""
    return Kind.JOINT if _is_joint(word, pack) else Kind.WORDS


def _is_joint(word: str, pack: Pack) -> bool:
    """Whether the word may change or go on account of the next. An empty one always goes."""
    lower = word.lower()
    return not word or lower in pack.joining.words or lower in pack.word_class("articles")


@lru_cache(maxsize=16384)
def _parts(text: str, pack: Pack) -> tuple[_Part, ...]:
    core = text.strip()
    if not core:
        return ((Kind.SPACE, text, None),) if text else ()
    before, _, after = text.partition(core)
    parts: list[_Part] = [(Kind.SPACE, before, None)] if before else []
    done = 0
    for kind, start, end in _cut(core, pack, is_spaced=bool(before or after)):
        parts.append((kind, core[start:end], core[done:start] if done else None))
        done = end
    return (*parts, (Kind.SPACE, after, None)) if after else tuple(parts)


def _cut(core: str, pack: Pack, is_spaced: bool) -> Iterator[tuple[Kind, int, int]]:
    if core in _JOINERS and len(core) == 1:
        yield Kind.WORDS if is_spaced else Kind.JOINER, 0, 1
        return
    start, end = 0, len(core)
    for ending in pack.word_class("possessive_endings"):
        if core.startswith(ending) and not core[len(ending) : len(ending) + 1].isalnum():
            yield Kind.POSSESSIVE, 0, (start := len(ending))
    while start < end and (kind := _leading(core, start, pack)):
        yield kind, start, start + 1
        start += 1
    start = end - len(core[start:].lstrip())
    trailing = []
    while start < end and (kind := _trailing(core[start:end], pack)):
        trailing.append((kind, end - 1, end))
        end = start + len(core[start : end - 1].rstrip())
    if start < end:
        is_open = all(kind in (Kind.OPENER, Kind.QUOTE, Kind.CURRENCY) for kind, _, _ in trailing)
        yield from _inside(core, start, end, is_open, pack)
    yield from reversed(trailing)


def _leading(core: str, at: int, pack: Pack) -> Kind | None:
    """The kind of the mark at `at`, if it belongs to what comes before the string."""
    kind, following = _mark(core[at], pack), core[at + 1 : at + 2]
    if core.startswith(_ELLIPSES, at) or (following.isalnum() and core[at] in f".{_QUOTES}“”«»"):
        return None
    return kind if kind in _LEADING or (kind is Kind.QUOTE and at == 0) else None


def _trailing(words: str, pack: Pack) -> Kind | None:
    """The kind of the last character, if it is a mark that the next item may bear on."""
    last, is_attached = words[-1], len(words) > 1 and not words[-2].isspace()
    if words.endswith(_ELLIPSES) or (last == "." and is_attached and _abbreviates(words, pack)):
        return None
    if last in _JOINERS:
        return Kind.JOINER if is_attached else None
    if last == "#" or unicodedata.category(last) == "Sc":
        return None if words[:-1].rstrip()[-1:].isdigit() and is_attached else Kind.CURRENCY
    kind = _mark(last, pack)
    if kind is Kind.QUOTE and is_attached and last != '"':
        return Kind.JOINER if words.split()[-1].lower() in pack.joining.elided else None
    return Kind.CLOSER if last in "“«" and is_attached and words[-2] not in "([" else kind


def _inside(
    core: str, start: int, end: int, is_open: bool, pack: Pack
) -> Iterator[tuple[Kind, int, int]]:
    """The words between the marks. The last stands apart if the next item may change it."""
    words = core[start:end]
    first, last = words.split()[0], words.split()[-1]
    is_suffix = start == 0 and (
        first[0] in _SIGNS
        or first.rstrip(",.") in pack.word_class("suffixes")
        or first.startswith(_ELLIPSES)
        or (first[0] in "-–/." and first[1:2].isalpha())
    )
    kind = Kind.SUFFIX if is_suffix else Kind.WORDS
    if not (is_open and _is_joint(last, pack)) or (last[0].isupper() and last != words):
        yield kind, start, end
        return
    if last != words:
        yield kind, start, start + len(words[: -len(last)].rstrip())
    yield Kind.JOINT, end - len(last), end


def _mark(character: str, pack: Pack) -> Kind | None:
    marks = pack.punctuation
    for kind, members in (
        (Kind.PAUSE, PAUSES),
        (Kind.STOP, STOPS),
        (Kind.CLOSER, marks.closers),
        (Kind.OPENER, marks.openers),
        (Kind.QUOTE, _QUOTES),
    ):
        if character in members:
            return kind
    return None


def _abbreviates(words: str, pack: Pack) -> bool:
    """Whether the closing full stop belongs to the last word: `St.`, `J.`, `e.g.`."""
    tokens = token_texts(words.split()[-1][:-1])
    last = tokens[-1] if tokens else ""
    is_dotted = tokens[-2:-1] == ["."] and last.isalpha() and len(last) < 3
    is_initial = len(last) == 1 and last.isupper()
    return is_dotted or is_initial or last.lower() in pack.conventions.abbreviations
