"""Words that change next to their neighbours: `a` and `an`, elision, contraction, idle articles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from igendsl.packs import Pack
from igendsl.packs.joining import APOSTROPHES, Join
from igendsl.realizing.finishing.steps import WORDLIKE, Form, Kind, Piece, Step
from igendsl.realizing.text import Said

_JOINT, _VALUE = Kind.JOINT, Kind.VALUE
_IDLE = Join("")
_SEEN_THROUGH = (Kind.OPENER, Kind.CURRENCY, Kind.BEGIN, Kind.END)


def join_words(row: list[Step], pack: Pack) -> None:
    """Settle each joint from right to left, so that `de le homme` is elided and not contracted."""
    for at in [at for at, step in enumerate(row) if step.kind is _JOINT][::-1]:
        if row[at].text:
            _join(row, at, pack)
        else:  # a subject that the language leaves out, or the plural of `a`
            drop(row, at)


def settle_joints(visible: Sequence[Step], pack: Pack) -> None:
    """Make plain words of the joints that the rule's own next words leave as they are."""
    for before, step, after in zip([None, *visible], visible, visible[1:], strict=False):
        is_alone = before is None or (before.kind is not _JOINT and not isinstance(before, Form))
        if step.kind is _JOINT and is_alone and type(after) is Piece and after.kind is Kind.WORDS:
            is_kept = _change(step.text, after.text, False, False, pack) is None
            step.kind = Kind.WORDS if is_kept else _JOINT


@lru_cache(maxsize=16384)
def _change(left: str, right: str, is_value: bool, is_joint: bool, pack: Pack) -> Join | None:
    """What the left word becomes. It becomes nothing if it is one article too many."""
    word, articles = left.lower(), pack.word_class("articles")
    first, space, _ = right.partition(" ")
    is_doubled = word in articles and first.lower() in articles and bool(space or is_joint)
    return _IDLE if is_doubled and (is_value or pack.merges_overlaps) else pack.join(word, right)


def _join(row: list[Step], at: int, pack: Pack) -> None:
    after = at + 1
    while after < len(row) and row[after].kind in _SEEN_THROUGH:
        after += 1
    if after == len(row):
        return
    left, right = row[at], row[after]
    join = _change(left.text, right.text, right.kind is _VALUE, right.kind is _JOINT, pack)
    if (
        join is None
        or right.kind not in WORDLIKE
        or (right.exact and after == at + 1 and not right.gap)
    ):
        return
    assert isinstance(left, Piece)
    assert isinstance(right, Piece)
    if join is _IDLE:
        drop(row, after if right.kind is _JOINT else at)
        if right.kind is _JOINT:
            _join(row, at, pack)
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
            if step.kind in (*WORDLIKE, Form, Kind.OPENER, Kind.CURRENCY):
                row[following] = replace(step, gap=gone.gap, exact=gone.exact)
            return


def without_start(piece: Piece, count: int) -> Piece:
    """The piece without its first characters."""
    parts = [
        Said(part.fact, max(0, part.start - count), max(0, part.end - count), part.rule)
        for part in piece.parts
    ]
    return replace(piece, text=piece.text[count:], parts=parts)
