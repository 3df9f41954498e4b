"""Pieces to text: gaps, capitals, marks that a value brings itself, markup, and every offset."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, cast

from igendsl.knowledge.frames import Fact
from igendsl.packs import Pack
from igendsl.planning.messages import Tag
from igendsl.realizing.finishing.steps import (
    BLOCKS,
    PARAPHRASE,
    WORDLIKE,
    Anchor,
    Kind,
    Piece,
    Source,
    Step,
)
from igendsl.realizing.spans import TokenSpan
from igendsl.realizing.text import Markup, Said, Text
from igendsl.text.tokens import is_unspaced

PARAGRAPH, BULLET = "\n\n", "- "
_START = attrgetter("start")
_WIDE_STOPS = ("。", "！", "？", "」")
_SEPARATORS, _LEADING = (Kind.PAUSE, Kind.STOP), (Kind.OPENER, Kind.CURRENCY)
# A member of an enum is slow to look up, and these are needed for every piece.
_BEGIN, _PAUSE, _SUFFIX, _POSSESSIVE = Kind.BEGIN, Kind.PAUSE, Kind.SUFFIX, Kind.POSSESSIVE
_WORDS, _JOINT, _VALUE, _STOP = Kind.WORDS, Kind.JOINT, Kind.VALUE, Kind.STOP


@dataclass(slots=True)
class _Open:
    """A span that has begun. It starts at the next piece that is written."""

    anchor: Anchor
    start: int | None = None


class Page:
    """The text so far. A fact is credited where it is first said."""

    __slots__ = (
        "_block",
        "_chunks",
        "_gap",
        "_length",
        "_markup",
        "_open",
        "_opening",
        "_pack",
        "_paraphrased",
        "_source",
        "_tokens",
        "_unplaced",
        "said",
    )

    def __init__(self, pack: Pack, spans: bool = False) -> None:
        self._pack = pack
        self._chunks: list[str] = []
        self._length = 0
        self._gap = self._block = ""
        self._opening = True
        self.said: dict[Fact, Said] = {}
        self._paraphrased: list[Said] = []
        self._markup: list[Markup] = []
        self._tokens: list[TokenSpan] | None = [] if spans else None
        self._source: Source | None = None
        self._open: list[_Open] = []
        self._unplaced = False

    def text(self) -> Text:
        """What was written."""
        facts = list(self.said.values())
        if self._paraphrased:
            first: dict[Fact, Said] = {}
            for each in sorted(facts + self._paraphrased, key=_START):
                first.setdefault(each.fact, each)
            facts = list(first.values())
        if self._markup:
            self._markup.sort(key=lambda each: (each.start, -each.end, each.kind not in BLOCKS))
        return Text("".join(self._chunks), facts, markup=self._markup, tokens=self._tokens or [])

    def end_paragraph(self) -> None:
        if self._length:
            self._gap = PARAGRAPH

    def sentence(self, row: Sequence[Step], closing: str | None, tags: Sequence[Tag] = ()) -> None:
        """Write the pieces. `closing` is the white space that the rule leaves after them."""
        text, base, said = "", self._length, self.said
        self._opening = is_first = True
        left: str | None = None
        is_settled = False  # nothing waits for the next piece, as for most
        for at, step in enumerate(row):
            kind, words, gap = step.kind, step.text, step.gap
            piece: Piece = step  # type: ignore[assignment]
            if not (kind is _WORDS or kind is _VALUE or kind is _JOINT):
                is_settled = False
                if isinstance(step, Anchor):
                    self._anchor(step, base + len(text), tags)
                    is_first = is_first or step.text in BLOCKS
                    continue
                words = self._mark(piece, text, row, at)
                if not words:
                    left = gap if kind in _LEADING else None
                    continue
            if not is_settled:
                if is_first and gap is None and not (self._open or self._block):
                    gap = self._gap
                elif is_first:
                    gap = self._first_gap(piece, base + len(text))
                elif left is not None:  # the gap of a sign that the value has brought itself
                    gap = left
                is_first, left = False, None
                if self._opening and kind in WORDLIKE:
                    self._opening = False
                    words = self._pack.capitalised(words) if piece.recase else words
                if self._unplaced or self._tokens is not None:
                    self._place(piece, base + len(text) + len(gap or ""), len(words))
                is_settled = not (self._opening or self._unplaced or self._tokens is not None)
            text += f"{gap}{words}" if gap else words
            if piece.facts or piece.parts:
                end = base + len(text)
                start = end - len(words)
                for fact in piece.facts:
                    if fact not in said:
                        said[fact] = Said(fact, start, end, piece.source and piece.source.rule)
                for part in piece.parts:
                    if (fact := part.fact) not in said:
                        said[fact] = Said(fact, start + part.start, start + part.end, part.rule)
        if text:
            self._close(text, closing)

    def _close(self, text: str, closing: str | None) -> None:
        """Spaces that close a string are written at once. A line end waits for the next line."""
        if closing is None:
            is_wide = text.endswith(_WIDE_STOPS) or is_unspaced(text[-1])
            self._gap = "" if is_wide else " "
        else:
            spaces, newline, rest = closing.partition("\n")
            text, self._gap = text + spaces, newline + rest
        self._chunks.append(text)
        self._length += len(text)
        self._source = None

    def _first_gap(self, piece: Piece, position: int) -> str:
        """The gap before the first piece of a sentence or a block, or the first after a block."""
        waiting = [each for each in self._open if each.start is None and each.anchor.text in BLOCKS]
        block = waiting[0].anchor.text if waiting else ""
        is_sentence_start, gap = position == self._length, piece.gap
        if not position:
            gap = "" if block else (gap or "").lstrip("\n")
        elif block or self._block:
            is_list = block == "bullet" and self._block != "heading"
            is_apart = is_sentence_start and self._gap == PARAGRAPH and self._block != "bullet"
            gap = "\n" if is_list and not is_apart else PARAGRAPH
        elif gap is None or self._gap == PARAGRAPH:
            gap = self._gap
        elif "\n" in self._gap:
            gap = self._gap + gap
        if block:
            waiting[0].start = position + len(gap)
        self._opening = self._opening or bool(block or self._block)
        self._block = ""
        return gap + BULLET * (block == "bullet")

    def _mark(self, piece: Piece, text: str, row: Sequence[Step], at: int) -> str:
        """The mark, or nothing if the words beside it have brought their own."""
        kind, mark = piece.kind, piece.text
        if kind is _STOP and text[-1:].isalnum() and not self._block:
            self._opening = piece.reopens
            return mark
        if self._block and kind in _SEPARATORS:
            return ""
        if kind is _SUFFIX:
            self._opening = False
        if kind is _STOP:
            last, was_opening = text[-3:].rstrip('"”')[-1:], self._opening
            self._opening = piece.reopens
            is_idle = was_opening or last == mark or (mark == "." and last in "!?…")
            return "" if is_idle and not piece.exact and bool(text) else mark
        if kind in _LEADING:
            for after in () if mark in "([" else row[at + 1 : at + 3]:
                if isinstance(after, Piece):
                    is_free = after.kind is _VALUE and not after.exact
                    return "" if is_free and after.text.lstrip("-−+").startswith(mark) else mark
            return mark
        if piece.exact:
            return mark
        if kind is _POSSESSIVE:
            return self._possessive(text[-8:], mark)
        if kind is _PAUSE and self._opening:
            return ""
        is_doubled = text.endswith(mark) and (kind is _PAUSE or mark in '%"”' or _is_sign(mark))
        return "" if is_doubled else mark

    def _possessive(self, owner: str, written: str) -> str:
        form = self._pack.possessive.endings.apply(owner)
        ending = written if form is None else form[len(owner) :]
        return ending.replace("'", "’") if written.startswith("’") else ending

    def _anchor(self, anchor: Anchor, position: int, tags: Sequence[Tag]) -> None:
        if anchor.kind is _BEGIN:
            self._open.append(_Open(anchor))
            self._unplaced = True
            return
        start = self._open.pop().start
        if anchor.text == PARAPHRASE:
            start, rule = position if start is None else start, anchor.source and anchor.source.rule
            for fact in tags[anchor.number].facts:
                if not fact.is_structure:
                    self._paraphrased.append(Said(fact, start, position, rule))
        elif start is not None:
            self._markup.append(Markup(cast(Any, anchor.text), start, position, anchor.number))
            self._block = anchor.text if anchor.text in BLOCKS else self._block

    def _place(self, piece: Piece, start: int, length: int) -> None:
        """Note its token, and start the open spans. A paraphrase starts at a word, not a comma."""
        if self._tokens is not None:
            self._add_token(self._tokens, piece.source, start, start + length)
        if self._unplaced:
            self._unplaced = piece.kind in _SEPARATORS
            for each in self._open:
                if each.start is None and not (self._unplaced and each.anchor.text == PARAPHRASE):
                    each.start = start

    def _add_token(
        self, tokens: list[TokenSpan], source: Source | None, start: int, end: int
    ) -> None:
        if source is not None and source is self._source:
            tokens[-1] = tokens[-1]._replace(end=end)
        elif source is not None:
            tokens.append(TokenSpan(source.kind, start, end, source.rule, source.entity))
        self._source = source


def _is_sign(mark: str) -> bool:
    return len(mark) == 1 and unicodedata.category(mark) == "Sc"
