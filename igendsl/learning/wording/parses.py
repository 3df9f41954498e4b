"""Where pairs come with trees, a piece of a sentence must begin and end where phrases do."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from igendsl.language.diagnostics import IgenError
from igendsl.learning.corpus import Source
from igendsl.learning.treebank import constituents
from igendsl.learning.wording.cutting import AGAIN, ASIDE, CLAUSE, VP, Piece
from igendsl.learning.wording.harvesting import Fits
from igendsl.learning.wording.marks import MarkedText

_LABELS = {VP: ("VP",), CLAUSE: ("S",), AGAIN: ("S",), ASIDE: ("VP", "ADJP", "RRC")}


def by_trees(sources: Iterable[Source]) -> Fits | None:
    """A test that refuses a piece whose start is not that of a phrase of its kind in the tree."""
    starts: dict[str, set[tuple[int, str]]] = {}
    for source in sources:
        for text, tree in zip(source.texts, source.trees, strict=False):
            try:
                starts[text] = {(each.start, each.label) for each in constituents(tree, text)}
            except IgenError as error:
                raise IgenError(*(replace(d, at=source.at) for d in error.diagnostics)) from None

    def fits(text: MarkedText, sentence: int, piece: Piece) -> bool:
        if text.text not in starts or piece.category not in _LABELS:
            return True
        start = text.starts[sentence][piece.start]
        return any((start, label) in starts[text.text] for label in _LABELS[piece.category])

    return fits if starts else None
