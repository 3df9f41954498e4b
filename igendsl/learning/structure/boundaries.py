"""Where a schema closes a paragraph or a sentence: the boundaries of Duboue 2005, 5.1.

The realiser splits a group into sentences by itself, so `sentence` is written only where the
texts almost always break, after the opening of a long text, and where a group would be more than
the realiser takes at a time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import median
from typing import Literal, NamedTuple

from igendsl.learning.structure.mentions import Mention, Sayable
from igendsl.learning.structure.outline import OutlineRow
from igendsl.learning.structure.samples import ENOUGH
from igendsl.learning.structure.table import Breaks, Tree
from igendsl.learning.structure.topics import ROOT, Topic

_COST_OF_A_JOIN = 9
"""A `sentence` has to be right nine times for each time that it parts what a writer joined."""

_SENTENCES_OF_A_LONG_TEXT = 4
_IN_THE_OPENING = 0.6
"""The share of its texts in which a step of the opening is in the first sentence."""

_OVERLONG = 0.1
"""The share of texts that may have a group longer than the realiser's window."""


@dataclass(slots=True)
class _Span:
    """What one step says about one frame."""

    sentences: set[int] = field(default_factory=set)
    paragraphs: set[int] = field(default_factory=set)
    tags: set[object] = field(default_factory=set)


class _Gap(NamedTuple):
    """Two steps with nothing said between them; a boundary after any of `cuts` would part them."""

    cuts: range
    same_sentence: bool
    same_paragraph: bool


_Passage = dict[int, _Span]


def find_breaks(
    tree: Tree,
    rows: Sequence[OutlineRow],
    mentions: Sequence[Sequence[Mention]],
    window: int,
    topic: Topic = ROOT,
) -> Breaks:
    """The boundaries in one loop of the schema and in those inside it."""
    turns = [_passages(text, _steps_by_item(tree, rows), topic) for text in mentions]
    gaps = Counter(gap for passages in turns for gap in _gaps(passages, len(tree)))
    paragraphs = _cuts({g: n * (-1 if g.same_paragraph else 1) for g, n in gaps.items()}, [])
    votes = {gap: n * (-_COST_OF_A_JOIN if gap.same_sentence else 1) for gap, n in gaps.items()}
    cuts = _cuts(votes, paragraphs)
    if topic == ROOT:
        texts = [each for text in turns for each in text]
        cuts += [cut for cut in _opening(texts, len(tree)) if cut not in cuts]
        cuts = _shortened(cuts, len(tree), texts, gaps, window)
    breaks: dict[int, Literal["paragraph", "sentence"]] = {
        tree[cut][-1].row: "paragraph" if cut in paragraphs else "sentence" for cut in cuts
    }
    for node in (node for step in tree for node in step if node.body):
        breaks |= find_breaks(node.body, rows, mentions, window, rows[node.row].topic)
    return breaks


def _steps_by_item(tree: Tree, rows: Sequence[OutlineRow]) -> dict[Sayable, int]:
    return {
        item: number
        for number, step in enumerate(tree)
        for node in step
        for item in (*rows[node.row].items, *_steps_by_item(node.body, rows))
    }


def _passages(
    text: Iterable[Mention], steps: Mapping[Sayable, int], topic: Topic
) -> list[_Passage]:
    """For each frame of the topic in the order of the text, what each step says."""
    passages: dict[object, _Passage] = {}
    for fact, place, home, item in text:
        if (step := steps.get(item)) is not None:
            passage = passages.setdefault(home.up_to(topic), {})
            span = passage.get(step) or passage.setdefault(step, _Span())
            span.sentences.add(place.sentence)
            span.paragraphs.add(place.paragraph)
            span.tags.add((fact.subject, fact.key))
    return list(passages.values())


def _gaps(passages: Sequence[_Passage], steps: int) -> list[_Gap]:
    """A boundary after the last step parts one turn of a loop from the next."""
    pairs = [
        (range(a, b), passage[a], passage[b])
        for passage in passages
        for a, b in pairwise(sorted(passage))
    ]
    pairs += [
        (range(steps - 1, steps), one[max(one)], other[min(other)])
        for one, other in pairwise(passages)
    ]
    return [
        _Gap(cuts, bool(a.sentences & b.sentences), bool(a.paragraphs & b.paragraphs))
        for cuts, a, b in pairs
    ]


def _cuts(votes: Mapping[_Gap, int], made: Sequence[int]) -> list[int]:
    """Add the cut that gains most, as long as one gains enough. A gap is parted only once."""
    cuts = list(made)
    needed = max(ENOUGH, sum(map(abs, votes.values())) // 1000)
    while True:
        gains: Counter[int] = Counter()
        for gap, vote in votes.items():
            if not any(cut in gap.cuts for cut in cuts):
                for cut in gap.cuts:
                    gains[cut] += vote
        best = max(sorted(gains), key=gains.__getitem__, default=None)
        if best is None or gains[best] < needed:
            return cuts
        cuts.append(best)


def _opening(texts: Sequence[_Passage], steps: int) -> list[int]:
    """The cut after what long texts open with, so that no later fact pushes its way in there."""
    gains, lengths = [0.0] * steps, []
    for passage in texts:
        sentences = set().union(*(span.sentences for span in passage.values()))
        lengths.append(len(sentences))
        for step, span in passage.items():
            gains[step] += (min(sentences) in span.sentences) - _IN_THE_OPENING
    if not texts or median(lengths) < _SENTENCES_OF_A_LONG_TEXT:
        return []
    totals = list(accumulate(gains))
    return [totals.index(max(totals))] if max(totals) >= ENOUGH else []


def _shortened(
    cuts: Sequence[int],
    steps: int,
    passages: Sequence[_Passage],
    gaps: Mapping[_Gap, int],
    window: int,
) -> list[int]:
    """The cuts, and more in each group that is too long, where the texts join least often."""
    joined: Counter[int] = Counter()
    met: Counter[int] = Counter()
    for gap, count in gaps.items():
        for cut in gap.cuts:
            met[cut] += count
            joined[cut] += count * gap.same_sentence

    def split(start: int, end: int) -> list[int]:
        sizes = (sum(len(s.tags) for n, s in each.items() if start <= n < end) for each in passages)
        if end - start < 2 or sum(size > window for size in sizes) <= _OVERLONG * len(passages):
            return []
        inner = [each for each in passages if sum(start <= n < end for n in each) > 1]
        parted = Counter(
            cut
            for each in inner
            for held in [[n for n in each if start <= n < end]]
            for cut in range(min(held), max(held))
        )
        useful = [cut for cut in range(start, end - 1) if 2 * parted[cut] >= len(inner) > 0]
        if not useful:
            return []
        cut = min(useful, key=lambda cut: joined[cut] / met[cut])
        return [*split(start, cut + 1), cut, *split(cut + 1, end)]

    starts = [0, *(cut + 1 for cut in sorted(cuts)), steps]
    return [*cuts, *(cut for start, end in pairwise(starts) for cut in split(start, end))]
