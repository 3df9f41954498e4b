"""From bins of sentences to texts: the best sequences that say every tag (Varges 2003, 7.4)."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from heapq import heappop, heappush, nsmallest
from typing import NamedTuple

from igendsl.realizing.edges import Edge
from igendsl.realizing.productions import OUT_OF_ORDER_COST, PHRASE_COST

_LONG_SENTENCE = 150
"""With nothing else to go by, three phrases share a sentence and four make two."""


class Cover(NamedTuple):
    """Sentences in order, and the bits of the tags that they leave out. The least is the best."""

    missing: int
    demerit: int
    distance: float
    cost: int
    lines: tuple[int, ...]
    sentences: tuple[Edge, ...]
    unsaid: int

    @property
    def score(self) -> float:
        return -self.distance

    def rank(self) -> tuple[int, int, float, int, tuple[int, ...]]:
        return self[:5]


def cover_all(
    bins: Mapping[int, list[Edge]],
    size: int,
    score: Callable[[Sequence[Edge]], float] | None,
    beam: int,
) -> list[Cover]:
    """The best texts, each sentence beginning with the first tag that is still to be said."""
    starting: dict[int, list[tuple[int, list[Edge]]]] = {}
    for mask, sentences in bins.items():
        starting.setdefault(mask & -mask, []).append((mask, _best(sentences, beam)))
    everything = (1 << size) - 1
    texts = {0: [Cover(0, 0, 0.0, 0, (), (), 0)]}
    pending = [0]
    while (done := heappop(pending)) != everything:
        first = ~done & (done + 1)
        options = [option for option in starting.get(first, ()) if not option[0] & done]
        for text in _fittest(texts.pop(done), beam):
            for mask, sentences in [*options, (first, [])]:
                if done | mask not in texts:
                    heappush(pending, done | mask)
                longer = texts.setdefault(done | mask, [])
                longer += [_extended(text, sentence, score) for sentence in sentences]
                if not sentences:
                    longer.append(
                        text._replace(missing=text.missing + 1, unsaid=text.unsaid | mask)
                    )
    return _fittest(texts[everything], beam)


def one_sentence(
    bins: Mapping[int, list[Edge]], size: int, completeness: float, wanted: int
) -> list[Cover]:
    """The best single sentences, by a blend of their cosine and their coverage (7.4.1)."""
    everything = (1 << size) - 1
    covers = [
        Cover(
            0,
            -edge.priority,
            -round((1 - completeness) * edge.score + completeness * mask.bit_count() / size, 9),
            *edge.rank()[2:],
            (edge,),
            everything & ~mask,
        )
        for mask, sentences in bins.items()
        for edge in _best(sentences, wanted)
    ]
    return nsmallest(wanted, covers, key=Cover.rank) or [Cover(size, 0, 0, 0, (), (), everything)]


def _best(sentences: list[Edge], count: int) -> list[Edge]:
    distinct: dict[str, Edge] = {}
    for sentence in sorted(sentences, key=Edge.rank):
        distinct.setdefault(sentence.tokens, sentence)
    return list(distinct.values())[:count]


def _fittest(texts: list[Cover], count: int) -> list[Cover]:
    texts.sort(key=Cover.rank)
    return [text for text in texts[:count] if text.missing == texts[0].missing]


def _extended(
    text: Cover, sentence: Edge, score: Callable[[Sequence[Edge]], float] | None
) -> Cover:
    sentences = (*text.sentences, sentence)
    cost = PHRASE_COST + sentence.cost + _LONG_SENTENCE * round(sentence.cost / PHRASE_COST) ** 2
    return Cover(
        text.missing,
        text.demerit - sentence.priority,
        -round(score(sentences), 9) if score else 0.0,
        text.cost + cost + OUT_OF_ORDER_COST * sentence.disorder,
        text.lines + sentence.lines,
        sentences,
        text.unsaid,
    )
