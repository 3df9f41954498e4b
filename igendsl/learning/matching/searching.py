"""Verbalize-and-search (Duboue 2005, 3.3.2): every place where a verbalisation stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from igendsl.learning.matching.drafts import Candidate, Draft, Target
from igendsl.learning.matching.verbalizing import Verbalization
from igendsl.learning.matching.words import Worded, is_number
from igendsl.text.tokens import is_unspaced

_UNIT_SYMBOLS = frozenset({"m", "km", "cm", "mm", "ft", "g", "kg", "lb", "lbs", "kcal", "mph"})
_FAITHFULNESS = {"exact": 0, "format": 1, "partial": 2, "item": 3, "fuzzy": 4, "alias": 5}

Verbalizer = Callable[[Target], Sequence[Verbalization]]


def search(draft: Draft, targets: Iterable[Target], verbalize: Verbalizer) -> list[Candidate]:
    """The candidates for the targets in the draft's text, which may overlap."""
    words = draft.words
    joined = "".join(words.keys)
    index: dict[int, int] = {}
    found = []
    for target in targets:
        for way in verbalize(target):
            at = joined.find(way.key)
            while at >= 0:
                if not index:
                    offsets = accumulate(map(len, words.keys), initial=0)
                    index = dict(zip(offsets, range(len(words.keys) + 1), strict=True))
                first, stop = index.get(at), index.get(at + len(way.key))
                if first is not None and stop and _fits(draft, first, stop, target, way):
                    found.append(Candidate(first, stop, target, way.form, way.doubtful))
                at = joined.find(way.key, at + 1)
    return found


def _fits(draft: Draft, first: int, stop: int, target: Target, way: Verbalization) -> bool:
    words = draft.words
    if stop - first > 1 and draft.starts and crosses_sentence(draft, first, stop, target):
        return False
    if way.form == "item" and target.entity:
        return False
    if way.case == "upper" and not words.surface(first, stop).isupper():
        return False
    if way.case == "capital" and not words.is_capitalised(first):
        return False
    if way.alone and is_inside_name(draft, first, stop):
        return False
    if is_number(words.keys[first]) and is_negative(words, first) != target.folded.startswith(
        ("-", "−")
    ):
        return False
    return not (_is_joined(words, first) or _is_joined(words, stop))


def is_inside_name(draft: Draft, first: int, stop: int) -> bool:
    """Whether the words are capitalised, and run on into another capitalised word."""
    return draft.words.is_capitalised(first) and (
        _continues_name(draft, first, first - 1) or _continues_name(draft, stop, stop)
    )


def crosses_sentence(draft: Draft, first: int, stop: int, target: Target) -> bool:
    """Whether a sentence ends among the words, at a stop that is not the value's own."""
    for start in range(first + 1, stop):
        if start in draft.starts:
            words, value = draft.words, target.folded
            written = words.surface(start - 1, start).casefold() + words.gap(start)[:1]
            return written not in value
    return False


def _continues_name(draft: Draft, edge: int, neighbour: int) -> bool:
    words = draft.words
    return (
        words.is_run_on(edge)
        and words.is_capitalised(neighbour)
        and words.keys[neighbour] not in draft.language.small_words
        and (neighbour == edge or (neighbour > 0 and neighbour not in draft.starts))
    )


def _is_joined(words: Worded, edge: int) -> bool:
    """Whether the edge lies inside a word like `18L` or `U.S.A.`; a number's unit is apart."""
    if not 0 < edge < len(words.keys):
        return False
    before, after, gap = words.keys[edge - 1], words.keys[edge], words.gap(edge)
    if gap:
        return gap == "." and len(before) == len(after) == 1
    if is_unspaced(before[0]) or is_unspaced(after[0]):
        return False
    return before[0].isalnum() and after[0].isalnum() and after not in _UNIT_SYMBOLS


def is_negative(words: Worded, index: int) -> bool:
    """Whether a minus sign, and not a dash between two words, stands before the word."""
    gap = words.gap(index)
    return gap.endswith(("-", "−")) and (len(gap) > 1 or index == 0)


def by_merit(candidate: Candidate) -> tuple[int, int, int, int]:
    """Longest first; then the surest, the most faithful and the leftmost."""
    first, stop, _, form, doubtful = candidate
    return first - stop, doubtful, _FAITHFULNESS[form], first
