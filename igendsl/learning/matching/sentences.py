"""Where sentences end: at a stop that belongs to no abbreviation, initial or value."""

from __future__ import annotations

import re
from collections.abc import Iterable

from igendsl.knowledge.values import MONTHS
from igendsl.learning.matching.words import FUNCTION_WORDS, Worded

_TITLES = frozenset(
    "mr mrs ms dr prof st mt ft rev fr gen col lt sgt capt sen gov hon vs no nos".split()  # noqa: SIM905
)
_ABBREVIATIONS = (
    frozenset(
        "jr sr inc ltd co corp bros etc approx ca sq vol dept univ ave rd est ph sept".split()  # noqa: SIM905
    )
    | {month[:3] for month in MONTHS if month != "may"}
)
_OPENERS = FUNCTION_WORDS | {"after", "before", "during", "since", "one", "another", "born"}
_STOP = re.compile(
    r"[.!?。！？][.!?]*[\"'”’)\]]*(?=\s+\S|(?<=[a-z]{2}.)[A-Z]|(?<=[。！？])\S)|\n\s*\n"
)


def sentence_starts(words: Worded) -> list[int]:
    """The words that open a sentence, but for the first."""
    starts: dict[int, None] = {}
    for stop in _STOP.finditer(words.text):
        index = words.index_at(stop.end())
        if 0 < index < len(words.keys) and (stop[0][0] != "." or _ends(words, index, stop)):
            starts[index] = None
    return list(starts)


def _ends(words: Worded, index: int, stop: re.Match[str]) -> bool:
    """Whether the full stop before the word closes a sentence."""
    before, after = words.keys[index - 1], words.keys[index]
    if not words.text[stop.end()].isspace() and not words.text[stop.start() - 1].isalpha():
        return False
    if words.end(index - 1) < stop.start():
        return True
    is_initial = len(before) == 1 and before.isalpha() and words.gap(index - 1) not in ("'", "’")
    if is_initial or before in _ABBREVIATIONS or before in _TITLES:
        next_is_initial = len(after) == 1 and words.gap(index + 1).startswith(".")
        return after in _OPENERS and words.is_capitalised(index) and not next_is_initial
    return True


def sentence_spans(
    words: Worded, starts: Iterable[int], matches: Iterable[tuple[int, int]]
) -> tuple[tuple[int, int], ...]:
    """The offsets of each sentence, with no space at either end and no cut inside a match."""
    text, cuts = words.text, [0]
    if starts:
        spans = list(matches)
        for index in starts:
            gap = words.gap(index)
            opening = (
                len(gap) - len(gap.rstrip("\"'“‘([-−")) if gap.strip() != gap or " " in gap else 0
            )
            cut = words.start(index) - opening
            if not any(start < cut < end for start, end in spans):
                cuts.append(cut)
    sentences = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        if (piece := text[start:end]).strip():
            sentences.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return tuple(sentences)
