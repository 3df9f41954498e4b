"""Telling a person's comments from learned ones, and carrying them to a line's successor."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from igendsl.language.lock import BLOCKS, L, bare, remark_of
from igendsl.language.syntax import Blank, Comment, Line, walk

_GONE = "\0"
"""Opens the stand-in for a learned comment of which only the digest is left."""


def remarks_of(line: Line) -> tuple[str, ...]:
    """Return the digests of a line's comments: that at its end, then those inside it."""
    inner = _comments(replace(line, comment=""))
    return tuple(map(_remark, (line.comment, *inner))) if line.comment or inner else ()


def as_learned(line: L, remarks: Sequence[str]) -> L:
    """Return the line with the comments that `learn` gave it, which have these digests."""
    last, *inner = remarks or [""]
    comment = line.comment if _remark(line.comment) == last else last and _GONE + last
    if not isinstance(line, BLOCKS):
        return replace(line, comment=comment)
    body = _learned_lines(line.body, inner)
    gone = set(inner) - {_remark(text) for each in body for text in _comments(each)}
    body += tuple(Comment(_GONE + each) for each in sorted(gone))
    return replace(line, body=body, comment=comment)  # type: ignore[arg-type]


def _learned_lines(body: Sequence[Line], remarks: Sequence[str]) -> tuple[Line, ...]:
    lines = []
    for line in body:
        if isinstance(line, BLOCKS):
            line = replace(line, body=_learned_lines(line.body, remarks))  # type: ignore[arg-type]
        if not _is_layout(line):
            lines.append(line if _remark(line.comment) in remarks else replace(line, comment=""))
        elif isinstance(line, Comment) and _remark(line.text) in remarks:
            lines.append(line)
    return tuple(lines)


def _remark(text: str) -> str:
    return text.removeprefix(_GONE) if text.startswith(_GONE) else remark_of(text)


def own_comments(current: Line, base: Line) -> list[Comment]:
    """The comments on or inside a learned statement that `learn` did not put there."""
    added = Counter(_comments(current)) - Counter(_comments(base))
    return [Comment(text) for text in added.elements()]


def with_comments(new: L, current: Line, base: Line) -> L:
    """`new`, with what a person did to the comments of `base` to make `current`."""
    if current.comment != base.comment:
        new = replace(new, comment=current.comment)
    if isinstance(new, BLOCKS) and isinstance(current, BLOCKS) and isinstance(base, BLOCKS):
        return replace(new, body=_body(new.body, current.body, base.body))  # type: ignore[arg-type]
    return new


def _comments(line: Line) -> list[str]:
    lines = [node for node in walk(line) if isinstance(node, Line)]
    texts = [each.text if isinstance(each, Comment) else each.comment for each in lines]
    return [text for text in texts if text]


def _is_layout(line: Line) -> bool:
    return isinstance(line, Comment | Blank)


def _body(new: Sequence[Line], current: Sequence[Line], base: Sequence[Line]) -> tuple[Line, ...]:
    """The new lines of a block. A comment stays above the line that it was above, or its heir."""
    deleted = {_remark(e.text) for e in base if isinstance(e, Comment) and e not in current}
    lines = [e for e in new if not (isinstance(e, Comment) and _remark(e.text) in deleted)]
    bases = [each for each in base if not _is_layout(each)]
    places = iter(zip(bases, _places(bases, lines), strict=True))
    above: dict[int, list[Line]] = defaultdict(list)
    waiting: list[Line] = []
    for line in current:
        if not _is_layout(line):
            old, (place, is_heir) = next(places)
            if is_heir:
                lines[place] = with_comments(lines[place], line, old)
            above[place] += waiting if is_heir else [*waiting, *own_comments(line, old)]
            waiting = []
        elif line not in base:
            waiting.append(line)
    above[len(lines)] += waiting
    return tuple(each for n in range(len(lines) + 1) for each in (*above[n], *lines[n : n + 1]))


def _places(old: Sequence[Line], new: Sequence[Line]) -> list[tuple[int, bool]]:
    """For each old line, its place among the new ones, and whether the line there is its heir."""
    before, after = [bare(each) for each in old], [bare(each) for each in new]
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    free = [n for kind, _, _, low, high in changes if kind != "equal" for n in range(low, high)]
    places = []
    for kind, start, end, low, high in changes:
        for offset, line in enumerate(before[start:end]):
            if kind == "equal":
                places.append((low + offset, True))
                continue
            moved = [n for n in free if after[n] == line]
            changed = [
                n
                for n in free
                if low <= n < high and type(after[n]) is type(line) and after[n] not in before
            ]
            if heirs := moved or changed:
                free.remove(heirs[0])
            places.append((heirs[0], True) if heirs else (high, False))
    return places
