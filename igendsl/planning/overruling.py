"""A person's `order` lines in a learned domain, which outrank its schema and its wording.

A line asks that the first `a` come before the first `b`: within each item if both are of the same
list, and otherwise in the whole text.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.notes import Note, report
from igendsl.knowledge.paths import upwards
from igendsl.language.syntax import Ordering, Precedence, Slot
from igendsl.planning.messages import Message, Paragraph, Tag
from igendsl.planning.ordering import Order, bits, label_of, links_of


@dataclass(slots=True, eq=False)
class _Piece:
    """A tag, or a message with none, in its place. `lineage` leads from a root to its frame."""

    message: Message
    tag: Tag | None
    names: int
    lineage: Sequence[Frame]
    paragraph: int
    group: object


class Overruling:
    """A person's `order` lines in a learned domain."""

    def __init__(self, statements: Iterable[Precedence | Ordering]) -> None:
        self._order = Order(link for each in statements for link in links_of(each))

    def reordered(self, paragraphs: tuple[Paragraph, ...]) -> tuple[Paragraph, ...]:
        """The plan with whatever comes too late moved up, to just before what it must precede."""
        pieces = self._pieces(paragraphs)
        rivals = _Rivals(pieces, self._order)
        placed: dict[_Piece, None] = {}
        waiting: set[_Piece] = set()

        def place(piece: _Piece) -> None:
            waiting.add(piece)
            for earlier in rivals.of(piece):
                if not any(each in placed for each in earlier):
                    for each in (p for late in earlier for p in _moving(late, piece, pieces)):
                        if each not in waiting:
                            each.paragraph, each.group = piece.paragraph, piece.group
                            place(each)
            placed[piece] = None

        for piece in pieces:
            if piece not in waiting:
                place(piece)
        return paragraphs if list(placed) == pieces else _paragraphs(placed)

    def divided(
        self, paragraphs: tuple[Paragraph, ...], starts: Mapping[Tag, int]
    ) -> tuple[Paragraph, ...] | None:
        """The plan with a sentence boundary where the wording has undone a line, if it has.

        `starts` has the place in the text of each tag that is said.
        """
        pieces = self._pieces(paragraphs)
        rivals = _Rivals(pieces, self._order)
        said = {each: starts[each.tag] for each in pieces if each.tag and each.tag in starts}
        for piece, start in said.items():
            for earlier in rivals.of(piece):
                if min((said[each] for each in earlier if each in said), default=0) <= start:
                    continue
                at, group = pieces.index(piece), piece.group
                before = (each for each in pieces[:at] if each.group == group)
                if not piece.message.category and any(each in earlier for each in before):
                    for each in pieces[at:]:
                        each.group = piece if each.group == group else each.group
                    return _paragraphs(pieces)
                line = self._order.statement(earlier[0].names, piece.names)
                problem = "this `order` line is not kept, as one production says both of its tags"
                report(
                    Note("order-not-kept", problem, line.at if line else None, "reword that one")
                )
        return None

    def _pieces(self, paragraphs: Sequence[Paragraph]) -> list[_Piece]:
        return [
            _Piece(
                message,
                tag,
                self._names(message, tag),
                upwards(tag.facts[0].subject if tag else message.focus)[::-1],
                number,
                group,
            )
            for number, paragraph in enumerate(paragraphs)
            for group in paragraph
            for message in group
            for tag in message.tags or (None,)
        ]

    def _names(self, message: Message, tag: Tag | None) -> int:
        """A phrase's tag also goes by its whole path: `$minute(g)` is `$goal.minute`."""
        names = self._order.named(message.predicate) | (self._order.tagged(tag) if tag else 0)
        if tag and message.category:
            names |= self._order.named(label_of(Slot(tag.facts[0].data_path)))
        return names


class _Rivals:
    """The pieces of a plan, filed by name and by each frame that they lie under."""

    def __init__(self, pieces: Iterable[_Piece], order: Order) -> None:
        self._order = order
        self._paths: dict[int, tuple[str, ...]] = {}
        self._under: dict[tuple[int, Frame], list[_Piece]] = {}
        for piece in pieces:
            for name in bits(piece.names):
                self._paths.setdefault(name, piece.lineage[-1].path)
                for frame in piece.lineage:
                    self._under.setdefault((name, frame), []).append(piece)

    def of(self, piece: _Piece) -> Iterator[list[_Piece]]:
        """For each name that goes before the piece, the pieces of which one must."""
        for name in bits(self._order.earlier(piece.names)):
            depth = 0
            for ours, theirs in zip(
                piece.lineage[-1].path, self._paths.get(name, ()), strict=False
            ):
                if ours != theirs:
                    break
                depth += 1
            if found := self._under.get((name, piece.lineage[depth])):
                yield found


def _moving(late: _Piece, before: _Piece, pieces: Sequence[_Piece]) -> list[_Piece]:
    """An attribute of its subject moves alone. Any other tag takes its message with it."""
    tag = late.tag
    is_own = tag and tag.facts[0].subject is tag.subject and tag.name == tag.facts[0].data_path
    if late.message is before.message:
        return [] if late.message.category else [late]
    if is_own and not late.message.category:
        return [late]
    return [each for each in pieces if each.message is late.message]


def _paragraphs(pieces: Iterable[_Piece]) -> tuple[Paragraph, ...]:
    """The plan of some pieces. A `say` message stays whole, and alone in its group."""
    ordered = list(pieces)
    seen: set[Message] = set()
    kept = []
    for piece in reversed(ordered):
        if not (piece.message.category and piece.message in seen):
            seen.add(piece.message)
            kept.append(piece)
    return tuple(
        tuple(
            tuple(_message(list(run)) for _, run in groupby(group, attrgetter("message")))
            for _, group in groupby(
                paragraph, lambda p: (p.group, p.message.category and p.message)
            )
        )
        for _, paragraph in groupby(reversed(kept), attrgetter("paragraph"))
    )


def _message(pieces: Sequence[_Piece]) -> Message:
    whole = pieces[0].message
    return whole if whole.category else replace(whole, tags=tuple(p.tag for p in pieces if p.tag))
