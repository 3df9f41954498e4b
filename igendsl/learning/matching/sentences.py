"""Where sentences end: at a stop that belongs to no abbreviation, initial or value."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from igendsl.knowledge.values import MONTHS
from igendsl.learning.matched import Match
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
_OPENING_MARKS = "\"'“‘([-−"
_STOP = re.compile(
    r"(?<![.!?])[.!?。！？][.!?]*[\"'”’)\]]*(?=\s+\S|(?<=[a-z]{2}.)[A-Z]|(?<=[。！？])\S)|\n\s*\n"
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
    words: Worded, starts: Iterable[int], matches: Sequence[Match]
) -> tuple[tuple[int, int], ...]:
    """The offsets of each sentence, with no space at either end and no cut inside a match."""
    text, cuts = words.text, [0]
    for index in starts:
        gap = words.gap(index)
        # Quotes and brackets that follow the last space open the new sentence.
        opening = len(gap) - len(gap.rstrip(_OPENING_MARKS)) if any(map(str.isspace, gap)) else 0
        cut = words.start(index) - opening
        before = bisect_left(matches, cut, key=lambda match: match.start)
        if not (before and cut < matches[before - 1].end):
            cuts.append(cut)
    sentences = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        if (piece := text[start:end]).strip():
            sentences.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return tuple(sentences)
