"""The instance base: examples as weighted terms, and their initial semantic ranking.

Varges 2003, 3.1.2 and 7.6. Every occurrence of a term is a dimension of its own. It has a `mass`,
its share of its vector's squared length, and a `gain`, what it adds to the numerator of the cosine
when an edge has it too. An edge cannot gain from more occurrences than the instance has, which is
the bound on term frequency of 3.2.1.1.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from igendsl.language.program import Instance
from igendsl.language.settings import Settings
from igendsl.realizing.terms import AGAIN, Vocabulary, features_of, terms

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Vector:
    """`by_tags` splits the squared `length` by the set of tags in each term."""

    tokens: str
    terms: list[str]
    gains: Floats
    masses: Floats
    length: float
    by_tags: dict[frozenset[str], float]


class InstanceBase:
    def __init__(
        self, examples: Sequence[Instance], vocabulary: Vocabulary, settings: Settings
    ) -> None:
        self.examples = examples
        self.settings = settings
        self.terms = partial(terms, settings.ngrams, settings.weights != "binary")
        self._vocabulary = vocabulary
        self._vectors: dict[int, Vector] = {}
        by_features: dict[tuple[str, ...], list[int]] = {}
        for number, example in enumerate(examples):
            by_features.setdefault(features_of(example.text), []).append(number)
        self._members = list(by_features.values())
        postings: dict[str, list[int]] = {}
        for place, features in enumerate(by_features):
            for each in features:
                postings.setdefault(each, []).append(place)
        self.features = {each: np.array(places) for each, places in postings.items()}
        sizes = np.array([len(members) for members in self._members])
        self._weights = {
            each: math.log2(1 + len(examples) / sizes[places].sum())
            for each, places in self.features.items()
        }
        squares = [sum(self._weights[each] for each in features) for features in by_features]
        self._lengths = np.sqrt(np.maximum(squares, 1e-9))
        self._earlier_first = np.arange(len(sizes)) * 1e-12

    def nearest(self, features: Sequence[str]) -> dict[int, float]:
        """The instances whose tags are most like the input's, each with its share of the vote.

        Every tag of the input elects its own neighbours, so that a rare one is not outvoted.
        """
        known = [each for each in dict.fromkeys(features) if each in self.features]
        similarity = np.zeros(len(self._members))
        for each in known:
            similarity[self.features[each]] += self._weights[each]
        similarity = similarity / self._lengths
        order = self._earlier_first - similarity
        votes: dict[int, float] = {}
        voters = [self.features[each] for each in known if "=" not in each]
        for places in voters or [np.arange(len(order))]:
            elected = self._elect(places, order)
            weights = [(1e-6 + similarity[place]) ** _SHARPNESS for place, _ in elected]
            total = sum(weights) * max(len(voters), 1)
            for (_, number), weight in zip(elected, weights, strict=True):
                votes[number] = votes.get(number, 0.0) + weight / total
        return votes

    def _elect(self, places: NDArray[np.int_], order: Floats) -> list[tuple[int, int]]:
        wanted = self.settings.instances
        if len(places) > wanted:
            places = places[np.argpartition(order[places], wanted)[:wanted]]
        elected: list[tuple[int, int]] = []
        for place in places[np.argsort(order[places])].tolist():
            elected += [(place, number) for number in self._members[place][: wanted - len(elected)]]
            if len(elected) == wanted:
                break
        return elected

    def mass(self, term: str) -> float:
        """With tf-idf, the n-th occurrence takes the square from (n - 1)² to n² times idf²."""
        if self.settings.weights != "tfidf":
            return 1.0
        bare = term.rstrip(AGAIN)
        frequency = self._frequencies.get(bare, self.settings.unknown_frequency)
        idf = math.log2(max(len(self.examples), 2, frequency) / frequency)
        return (2 * (len(term) - len(bare)) + 1) * max(idf, _LEAST_IDF) ** 2

    @cached_property
    def _frequencies(self) -> Counter[str]:
        found: Counter[str] = Counter()
        for example in self.examples:
            tokens = self._vocabulary.read(example.text)[0]
            found.update(list(terms(self.settings.ngrams, False, tokens)))
        return found

    def vector(self, number: int) -> Vector:
        if number not in self._vectors:
            self._vectors[number] = self._vector(self.examples[number].text)
        return self._vectors[number]

    def _vector(self, text: str) -> Vector:
        tokens = self._vocabulary.read(text)[0]
        found = list(self.terms(tokens))
        masses = gains = np.ones(len(found))
        if self.settings.weights == "tfidf":
            bare = [term.rstrip(AGAIN) for term in found]
            counts = Counter(bare)
            masses = np.array([self.mass(term) for term in found])
            gains = np.array([counts[term] * self.mass(term) for term in bare])
        by_tags: dict[frozenset[str], float] = {}
        if self.settings.exclusion and self.settings.prune:
            known = self._vocabulary.tags
            for term, mass in zip(found, masses.tolist(), strict=True):
                tags = frozenset(known[code] for code in term if code in known)
                by_tags[tags] = by_tags.get(tags, 0.0) + mass
        return Vector(tokens, found, gains, masses, max(float(masses.sum()), 1e-12), by_tags)


_SHARPNESS = 2.0
_LEAST_IDF = 0.01
"""A term that every instance has still counts a little, so that a single example can rank."""
