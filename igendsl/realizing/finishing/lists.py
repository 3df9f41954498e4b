"""The joints of a list of values or phrases, from its filters, the settings and the pack."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter
from igendsl.packs import Pack
from igendsl.packs.lists import Joint, joints
from igendsl.packs.phrases import AND, OR
from igendsl.realizing.finishing.steps import Kind, Piece, Source, Step
from igendsl.realizing.finishing.strings import PAUSES, word_kind


def joints_for(
    items: Sequence[str],
    filters: Sequence[Filter],
    pack: Pack,
    settings: Settings,
    is_split: bool = False,
) -> list[Joint]:
    """What follows each of two or more items. `is_split`: they are pieces of one text."""
    asked = {each.name: each.arguments for each in filters}
    if "joined" in asked:
        between, last, *pair = asked["joined"]
        words = [between] * (len(items) - 2) + [pair[0] if pair and len(items) == 2 else last]
        return [*(Joint("", each, True) for each in words), Joint()]
    separator, *last_word = asked.get("separator", ("",))
    kind = OR if OR in asked else AND
    conjunctions = {kind: last_word[0]} if last_word else pack.conjunctions
    serial = settings.serial_comma or "serial" in asked
    if is_split and kind == AND and not separator and pack.hooks.continues_list(*items[-2:]):
        return [*[Joint(",")] * (len(items) - 1), Joint()]
    return joints(items, conjunctions, settings.language, kind, separator.strip(), serial)


def part_clauses(row: list[Step], pack: Pack) -> None:
    """Before a subject: give a final `and` a comma if the clause that it ends has one of its own.

    Without it, the subject would read as one more item of a list.
    """
    word, last = pack.conjunctions.get(AND), row[-1]
    if last.text != word or not isinstance(last, Piece) or last.exact:
        return
    earlier = [each for each in row[:-1] if isinstance(each, Piece)]
    if any(word in each.text.split() for each in earlier) and earlier[-1].kind is not Kind.PAUSE:
        row[-1:-1] = joint_pieces(Joint(","), pack, last.source)


def joint_pieces(joint: Joint, pack: Pack, source: Source | None) -> list[Piece]:
    """The pieces of a joint. An exact one holds its own spaces, so the next item needs no gap."""
    pieces = []
    if mark := joint.mark:
        is_pause = mark in PAUSES
        gap = pack.punctuation.space_before.get(mark, "") if is_pause else " "
        pieces.append(Piece(Kind.PAUSE if is_pause else Kind.WORDS, mark, gap, source=source))
    if joint.word and joint.exact:
        pieces.append(Piece(Kind.WORDS, joint.word, "", True, source))
    elif joint.word:
        kind = word_kind(joint.word, pack)
        pieces.append(Piece(kind, joint.word, " ", source=source))
    return pieces
