"""From sentences to texts: the best sequences that say every tag (Varges 2003, 7.4)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple

from igendsl.realizing.edges import Edge
from igendsl.realizing.merit import (
    COST,
    MISSING,
    PHRASE_COST,
    SCORE,
    Standing,
    in_units,
    of_score,
    standing,
)
from igendsl.realizing.scoring import ENTITY_MARKS, JOINT, Scorer
from igendsl.realizing.shapes import Shape

_LONG_SENTENCE = 150
"""With nothing else to go by, three phrases share a sentence and four make two."""

_STARTS = 12
"""How many sets of tags, among texts that have come equally far, are taken further."""


class Cover(NamedTuple):
    """Sentences in order, and the bits of the tags that they leave out. The least is the best."""

    missing: int
    demerit: int
    distance: float
    cost: int
    lines: int
    sentences: tuple[Edge, ...]
    unsaid: int

    @property
    def score(self) -> float:
        return -self.distance

    def rank(self) -> Standing:
        return Standing(*self[:5])


_Text = tuple[int, str, int, tuple[Edge, ...], int, int, int]
"""A text so far: its merit, last tokens, marks, sentences, unsaid tags and `of_text` merit,
and the mark of its last subject if a pronoun can stand for that."""

_Option = tuple[int, Edge, str, int, int]
"""A sentence with its merit in a text before it, and after it its first tokens, its subject, and
that again if a pronoun would spare the name here."""


def cover_all(sentences: Iterable[Edge], shape: Shape, scorer: Scorer, beam: int) -> list[Cover]:
    """The best texts, each sentence beginning with the first tag that is still to be said."""
    size, reach = shape.size, scorer.reach
    starting: list[list[_Option]] = [[] for _ in range(size)]
    for edge in _best(sentences, beam):
        subject = scorer.pronouns and scorer.pronouns & _opener(edge, shape)
        # A pronoun cannot carry an apposition.
        spared = 0 if edge.tokens[1:2] in scorer.asides else subject
        option = _in_text(edge, scorer), edge, JOINT + edge.tokens[:reach], subject, spared
        starting[(edge.mask & -edge.mask).bit_length() - 1].append(option)
    waiting: list[dict[int, list[_Text]]] = [{} for _ in range(size + 1)]
    waiting[0][0] = [(0, scorer.opening, 0, (), 0, 0, 0)]
    joints, recurs, of_text = scorer.joints, scorer.recurs, scorer.of_text
    lasting = scorer.lasting()
    for place, options in enumerate(starting):
        first = 1 << place
        states = waiting[place]
        if len(states) > _STARTS and of_text is None:
            states = _promising(states, starting[place:], place)
        for done, texts in states.items():
            for merit, tail, marks, said, unsaid, scored, topic in _fittest(texts, beam):
                is_needed = True
                for worth, edge, head, subject, spared in options:
                    if edge.mask & done:
                        continue
                    is_needed &= edge.mask != first
                    total = merit + worth + joints[tail + head]
                    if twice := marks & edge.marks & ~(spared & topic):
                        total += recurs[twice]
                    if subject & topic and edge.mask == first:
                        total += scorer.afterthought
                    score = of_score(of_text((*said, edge))) if of_text else 0
                    total += score - scored
                    both = done | edge.mask
                    rivals = waiting[(~both & (both + 1)).bit_length() - 1].setdefault(both, [])
                    if beam > 1 or not rivals or total > rivals[-1][0]:
                        text = (
                            total,
                            edge.tokens[-reach:],
                            marks | edge.marks & lasting,
                            (*said, edge),
                        )
                        rivals.append((*text, unsaid, score, subject))
                if is_needed:
                    both = done | first
                    later = waiting[(~both & (both + 1)).bit_length() - 1]
                    without = merit - MISSING, tail, marks, said, unsaid | first, scored, topic
                    later.setdefault(both, []).append(without)
        waiting[place] = {}
    (texts,) = waiting[size].values()
    return [Cover(*standing(text[0]), text[3], text[4]) for text in _fittest(texts, beam)]


def one_sentence(
    sentences: Iterable[Edge], size: int, completeness: float, wanted: int
) -> list[Cover]:
    """The best single sentences, by a blend of their cosine and their coverage (7.4.1)."""
    everything = (1 << size) - 1
    covers = []
    for edge in _best(sentences, wanted):
        blend = (1 - completeness) * edge.score + completeness * edge.mask.bit_count() / size
        rank = standing(edge.merit)._replace(distance=-round(blend, 9))
        covers.append(Cover(*rank, (edge,), everything & ~edge.mask))
    return nsmallest(wanted, covers, key=Cover.rank) or [Cover(size, 0, 0, 0, 0, (), everything)]


def one_phrase(phrases: Sequence[Edge], size: int, wanted: int) -> list[Cover]:
    """The best of the phrases that say the most tags, for a `say` step."""
    most = max([edge.mask.bit_count() for edge in phrases], default=0)
    fullest = _best([edge for edge in phrases if edge.mask.bit_count() == most], wanted)
    everything = (1 << size) - 1
    covers = [Cover(*standing(edge.merit), (edge,), everything & ~edge.mask) for edge in fullest]
    return nsmallest(wanted, covers, key=Cover.rank)


def _best(sentences: Iterable[Edge], count: int) -> list[Edge]:
    """For each set of tags, the best `count` sentences that differ in their words."""
    if count == 1:
        best: dict[int, Edge] = {}
        for edge in sentences:
            if edge.mask not in best or edge.merit > best[edge.mask].merit:
                best[edge.mask] = edge
        return list(best.values())
    bins: dict[int, dict[str, Edge]] = {}
    for edge in sorted(sentences, key=lambda edge: -edge.merit):
        distinct = bins.setdefault(edge.mask, {})
        if len(distinct) < count:
            distinct.setdefault(edge.tokens, edge)
    return [edge for distinct in bins.values() for edge in distinct.values()]


def _in_text(sentence: Edge, scorer: Scorer) -> int:
    """What a sentence adds to a text's merit. Each costs something, and a long one more."""
    merit = sentence.merit
    below = merit - in_units(merit, SCORE) * SCORE
    phrases = round(in_units(below, COST) / PHRASE_COST)
    merit -= (PHRASE_COST + _LONG_SENTENCE * phrases**2) * COST
    return merit - of_score(sentence.score) if scorer.of_text else merit


def _opener(sentence: Edge, shape: Shape) -> int:
    """The mark of the entity whose name begins a sentence, if one does."""
    edge: Edge | None = sentence
    while edge is not None and edge.children and not edge.rule.pieces[0]:
        is_list = edge.rule.uses[0].columns is not None
        edge = None if is_list else edge.children[0]
    if edge is None or (place := edge.rule.opener) is None:
        return 0
    entity = shape.tags[edge.values[place]].entity if place < edge.rule.tags else edge.values[place]
    return 1 << entity % ENTITY_MARKS if entity >= 0 else 0


def _fittest(texts: list[_Text], count: int) -> list[_Text]:
    if count == 1:
        return [max(texts, key=itemgetter(0))]
    texts.sort(key=itemgetter(0), reverse=True)
    missing = texts[0][4].bit_count()
    return [text for text in texts[:count] if text[4].bit_count() == missing]


def _promising(
    states: dict[int, list[_Text]], starting: Sequence[list[_Option]], place: int
) -> dict[int, list[_Text]]:
    """The texts that promise most, if each tag to come were said in its best sentence."""
    ahead = max(states).bit_length()
    shares = dict.fromkeys(range(place, ahead), -MISSING)
    ways: dict[int, list[int]] = {at: [] for at in shares}
    for options in starting[: ahead - place]:
        for worth, edge, *_ in options:
            share = worth // edge.mask.bit_count()
            for at in shares:
                if edge.mask >> at & 1:
                    shares[at] = max(shares[at], share)
                    ways[at].append(edge.mask)

    def promise(done: int) -> int:
        return max([text[0] for text in states[done]]) + sum(
            share if any(not mask & done for mask in ways[at]) else -MISSING
            for at, share in shares.items()
            if not done >> at & 1
        )

    return {done: states[done] for done in sorted(states, key=promise, reverse=True)[:_STARTS]}
