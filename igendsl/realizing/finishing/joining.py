"""Words that change next to their neighbours: `a` and `an`, elision, contraction, idle articles."""

from __future__ import annotations

from dataclasses import replace

from igendsl.packs import Pack
from igendsl.packs.joining import APOSTROPHES
from igendsl.realizing.finishing.steps import WORDLIKE, Kind, Piece, Step
from igendsl.realizing.text import Said

_JOINT = Kind.JOINT
_SEEN_THROUGH = (Kind.OPENER, Kind.CURRENCY, Kind.BEGIN, Kind.END)


def join_words(row: list[Step], pack: Pack) -> None:
    """Settle each joint from right to left, so that `de le homme` is elided and not contracted."""
    for at in [at for at, step in enumerate(row) if step.kind is _JOINT][::-1]:
        if row[at].text:
            _join(row, at, pack)
        else:  # a subject that the language leaves out, or the plural of `a`
            drop(row, at)


def _join(row: list[Step], at: int, pack: Pack) -> None:
    after = at + 1
    while after < len(row) and row[after].kind in _SEEN_THROUGH:
        after += 1
    if after == len(row) or row[after].kind not in WORDLIKE:
        return
    if row[after].exact and after == at + 1 and not row[after].gap:
        return
    left, right = row[at], row[after]
    assert isinstance(left, Piece)
    assert isinstance(right, Piece)
    word, articles = left.text.lower(), pack.word_class("articles")
    if word in articles and (pack.merges_overlaps or right.kind is Kind.VALUE):
        first, space, _ = right.text.partition(" ")
        if first.lower() in articles and (space or right.kind is Kind.JOINT):
            if right.kind is _JOINT:
                drop(row, after)
                _join(row, at, pack)
            else:
                drop(row, at)
            return
    join = pack.join(word, right.text)
    if join is None:
        return
    is_adjacent = all(step.kind in (Kind.BEGIN, Kind.END) for step in row[at + 1 : after])
    if join.taken and (right.is_fixed or not is_adjacent):
        return
    text = pack.capitalised(join.word) if left.text[0].isupper() else join.word
    row[at] = joined = Piece(Kind.JOINT, text, left.gap, left.exact, left.source, left.recase)
    if join.taken == len(right.text):
        row[at] = replace(joined, facts=right.facts)
        del row[after]
    elif join.taken:
        row[after] = without_start(right, join.taken)
    elif text.endswith(APOSTROPHES):
        following = next(n for n in range(at + 1, len(row)) if isinstance(row[n], Piece))
        row[following] = replace(row[following], gap="")


def drop(row: list[Step], at: int) -> None:
    """Take a piece out of the row. The next one takes its gap, unless that is a mark."""
    gone = row.pop(at)
    for following in range(at, len(row)):
        if isinstance(step := row[following], Piece):
            if step.kind in (*WORDLIKE, Kind.OPENER, Kind.CURRENCY):
                row[following] = replace(step, gap=gone.gap, exact=gone.exact)
            return


def without_start(piece: Piece, count: int) -> Piece:
    """The piece without its first characters."""
    parts = [
        Said(part.fact, max(0, part.start - count), max(0, part.end - count), part.rule)
        for part in piece.parts
    ]
    return replace(piece, text=piece.text[count:], parts=parts)
