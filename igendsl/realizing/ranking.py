"""Instance-based rankers (Varges 2003, 3.1, 3.2, 3.4 and 8.3.2.5).

The *cosine* compares an edge with an instance. The *expectation* is the best cosine that the edge
could still reach if it gained every term of the instance that the input allows. It never rises as
an edge grows, which makes it an admissible estimate for A*.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from igendsl.language import syntax
from igendsl.language.program import Instance
from igendsl.language.settings import Settings
from igendsl.realizing.derivation import slot_key
from igendsl.realizing.edges import Edge
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.instances import Floats, InstanceBase
from igendsl.realizing.resolving import bindings, items_said
from igendsl.realizing.scoring import Scorer
from igendsl.realizing.shapes import HAS_PRONOUN, Shape
from igendsl.realizing.terms import AGAIN

_SENTENCE_COST = 0.25
"""What a further sentence must gain in mean cosine: short ones match some instance too easily."""

_REPEATED_NAME = 8
"""What a name said again costs, in tokens."""


class Nearest(Scorer):
    """Scores an edge by its single nearest instance, among those chosen for one input."""

    def __init__(self, base: Instances, votes: dict[int, float], shape: Shape) -> None:
        super().__init__()
        self.of_phrase, self.of_text = self.score, self.score_text
        self.base = base
        self.numbers = list(votes)
        self.vectors = vectors = [base.vector(number) for number in votes]
        self.comparisons = 0
        self._shape = shape
        self._tags = frozenset(tag.key for tag in shape.tags)
        self._votes = np.array(list(votes.values()))
        self._lengths = np.array([vector.length for vector in vectors])
        found = list(chain.from_iterable(vector.terms for vector in vectors))
        self._rows = {term: row for row, term in enumerate(dict.fromkeys(found), 1)}
        self._places = np.fromiter(map(self._rows.__getitem__, found), np.intp, len(found))
        self._columns = np.repeat(np.arange(len(vectors)), [len(v.terms) for v in vectors])
        self._gains = np.concatenate([vector.gains for vector in vectors])
        self._table: Floats | None = None

    def compare(self, tokens: str) -> tuple[Floats, Floats]:
        """A phrase's cosine with each instance, and its expectation."""
        if self._table is None:
            self._table = self._tabulate()
        found = self.base.terms(tokens)
        length = sum(map(self.base.mass, found)) or 1e-12
        rows = list(map(self._rows.get, found, repeat(0)))
        gain, matched = self._table[rows].sum(axis=0)
        if not self.base.settings.bound_frequency:
            bare = [self._rows.get(term.rstrip(AGAIN), 0) for term in found]
            gain = self._table[bare, 0].sum(axis=0)
        self.comparisons += len(gain)
        cosines = gain * self._scale / math.sqrt(length)
        return cosines, self._ceiling / np.sqrt(self._reachable + (length - matched))

    def _tabulate(self) -> Floats:
        table = np.zeros((len(self._rows) + 1, 2, len(self.vectors)))
        table[self._places, 0, self._columns] = self._gains
        table[self._places, 1, self._columns] = np.concatenate([v.masses for v in self.vectors])
        excluded = [
            sum(mass for tags, mass in vector.by_tags.items() if not tags <= self._tags)
            for vector in self.vectors
        ]
        self._reachable = np.maximum(self._lengths - excluded, 1e-9)
        self._scale = 1 / np.sqrt(self._lengths)
        self._ceiling = self._reachable * self._scale
        return table

    def nearest(self, tokens: str) -> list[tuple[Instance, float]]:
        examples = (self.base.examples[number] for number in self.numbers)
        return list(zip(examples, self.compare(tokens)[0].tolist(), strict=True))

    def overall(self, by_instance: Floats) -> float:
        return round(float(by_instance.max()), 9)

    def score(self, tokens: str) -> float:
        return self.overall(self.compare(tokens)[0])

    def at_most(self, expectations: Sequence[Floats]) -> float:
        """What can be expected of a whole, whose parts have these tables of expectations."""
        return self.overall(np.minimum.reduce(expectations))

    def score_text(self, sentences: Sequence[Edge]) -> float:
        """The mean score of the tags' sentences, less a cost for each sentence after the first."""
        sizes = [sentence.mask.bit_count() for sentence in sentences]
        total = sum(size * each.score for size, each in zip(sizes, sentences, strict=True))
        return total / sum(sizes) - _SENTENCE_COST * (len(sentences) - 1)


class Consensus(Nearest):
    """Scores by the mean over the instances, each weighted by how like the input its tags are.

    A mean of cosines is a cosine with the mean of the instances' unit vectors, so it costs one
    look-up a term however many instances vote.
    """

    def __init__(self, base: Instances, votes: dict[int, float], shape: Shape) -> None:
        super().__init__(base, votes, shape)
        shares = (self._votes / np.sqrt(self._lengths))[self._columns]
        centre = np.bincount(self._places, self._gains * shares, len(self._rows) + 1)
        self._centre = dict(zip(self._rows, centre[1:].tolist(), strict=True))
        self._scores: dict[str, float] = {}
        self._named: dict[Edge, list[tuple[int, bool]]] = {}
        self._plain = base.settings.weights != "tfidf" and base.settings.bound_frequency

    def overall(self, by_instance: Floats) -> float:
        return round(float(by_instance @ self._votes), 9)

    def score(self, tokens: str) -> float:
        if not self._plain:
            return super().score(tokens)
        score = self._scores.get(tokens)
        if score is None:
            found = self.base.terms(tokens)
            gain = sum(map(self._centre.get, found, repeat(0.0)))
            score = self._scores[tokens] = round(gain / math.sqrt(len(found) or 1), 9)
        return score

    def score_text(self, sentences: Sequence[Edge]) -> float:
        """Instances may be whole texts, so a text is scored as a whole.

        A cosine rewards every word that some instance has, so `brevity` charges for length. A name
        that has to be repeated is longer than the one token that stands for it.
        """
        tokens = "".join([sentence.tokens for sentence in sentences])
        length = len(tokens) + _REPEATED_NAME * self._repeated_names(sentences)
        return float(self.score(tokens) / (length or 1) ** self.base.settings.brevity)

    def _repeated_names(self, sentences: Sequence[Edge]) -> int:
        named, subject, repeats = set(), None, 0
        for sentence in sentences:
            for entity, opens in self._namings(sentence):
                is_pronoun = (
                    opens and entity == subject and HAS_PRONOUN in self._shape.entities[entity]
                )
                repeats += entity in named and not is_pronoun
                named.add(entity)
                subject = entity if opens or subject is None else subject
        return repeats

    def _namings(self, edge: Edge) -> list[tuple[int, bool]]:
        """Each entity that the phrase names, in order, and whether it opens a clause there."""
        if edge not in self._named:
            tags, entities = bindings(edge)
            found: list[tuple[int, bool]] = []
            phrases, opens = edge.phrases(), True
            for item in syntax.leaves(items_said(edge)):
                if type(item) is syntax.Category:
                    found += [each for phrase in next(phrases) for each in self._namings(phrase)]
                elif type(item) is syntax.Mention:
                    found.append((entities[item.variable.text], opens))
                elif type(item) is syntax.Slot:
                    entity = self._shape.tags[tags[slot_key(item)]].entity
                    found += [(entity, False)] * (entity >= 0)
                opens = type(item) is syntax.Words and item.text in self.base.coordinators
            self._named[edge] = found
        return self._named[edge]


RANKERS = {"nearest": Nearest, "consensus": Consensus}


class Instances(InstanceBase):
    """The instance base, with the ranker that the settings name."""

    def __init__(self, examples: Sequence[Instance], grammar: Grammar, settings: Settings) -> None:
        super().__init__(examples, grammar.vocabulary, settings)
        self.coordinators = grammar.pack.word_class("coordinators")

    def scorer(self, shape: Shape) -> Nearest:
        return RANKERS[self.settings.ranker](self, self.nearest(shape.features()), shape)
