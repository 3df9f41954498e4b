"""How the texts use each tag, over all of its mentions and not only those that make a template.

Writers choose a rare wording for the values that it is true of: `invented` for a few of the things
that people are known for. Only a wording that is common can be trusted with any value.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning.wording.attributes import stem, subject_name
from igendsl.learning.wording.lexicon import INDEFINITES, is_content, word_at
from igendsl.learning.wording.marks import GAP, POSSESSIVE, Mark, MarkedText, Sentence
from igendsl.planning.messages import Tag

JOINTS = frozenset({",", "in", "at", "on", "the", "of", POSSESSIVE})
_REACH = 7
_WIDELY = 10
_BOUND_SHARE = 0.25
_BREAKS = frozenset({"and", "which", "who", "where", ";"})


class Usage:
    """`mentions` by tag; `near` and `subjects` by stem and tag; `heads` of `a ...` by tag.

    `values` holds, for each mention of a tag, its value and the stems near it.
    """

    def __init__(self, texts: Iterable[MarkedText]) -> None:
        self.mentions: Counter[str] = Counter()
        self.near: Counter[tuple[str, str]] = Counter()
        self.heads: Counter[str] = Counter()
        self.subjects: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.values: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
        self._following: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.has_kinds = False
        self._openings: Counter[str] = Counter()
        self._both: Counter[tuple[str, str]] = Counter()
        self._adjacent: Counter[tuple[str, str]] = Counter()
        for text in texts:
            seen: set[Tag] = set()
            self.has_kinds |= text.pool.record.roots[0].label is not None
            for sentence in text.sentences:
                for place, mark in enumerate(sentence):
                    if isinstance(mark, Mark) and len(mark.tags) == 1 and mark.tags[0] not in seen:
                        self._openings[key(mark.tags[0].name)] += not seen
                        seen.add(mark.tags[0])
                        subject = subject_name(mark.tags[0].subject, text.pool)
                        value = mark.tags[0].facts[0].text
                        self._count(key(mark.tags[0].name), subject, value, sentence, place)
            self._both.update(combinations(sorted({key(tag.name) for tag in seen}), 2))

    def _count(self, tag: str, subject: str, value: str, sentence: Sentence, place: int) -> None:
        self.mentions[tag] += 1
        near = {"", *map(stem, _around(sentence, place))}
        self.values[tag].append((value, near))
        self._following[tag, fold(value)][word_at(sentence, place + 1)] += 1
        for word in near:
            self.near[word, tag] += 1
            self.subjects[word, tag].add(subject)
        start = place - 1
        while start > 0 and word_at(sentence, start) in JOINTS:
            start -= 1
        if start >= 0 and isinstance(neighbour := sentence[start], Mark) and neighbour.tags:
            self._adjacent[_pair(key(neighbour.tags[0].name), tag)] += 1
        start = place
        while start and (isinstance(sentence[start - 1], Mark) or is_content(sentence[start - 1])):
            start -= 1
        after = sentence[place + 1] if place + 1 < len(sentence) else ""
        goes_on = (
            isinstance(after, Mark)
            or after == GAP
            or (is_content(after) and not after.endswith(("ed", "ing")))
        )
        self.heads[tag] += (
            bool(start) and word_at(sentence, start - 1) in INDEFINITES and not goes_on
        )

    def share(self, word: str, tag: str) -> float:
        """The share of the tag's mentions that have the word nearby."""
        return self.near[stem(word), tag] / max(self.mentions[tag], 1)

    def needs_noun(self, tag: str, value: str) -> bool:
        """Whether the value usually modifies one noun, as `seaside` does in `the seaside area`."""
        following = self._following[tag, value]
        nouns = (count for word, count in following.items() if is_content(word))
        return max(nouns, default=0) >= max(_WIDELY, _BOUND_SHARE * following.total())

    def opening(self, others: Sequence[str]) -> str | None:
        """The tag that most texts say first, unless it is one of these."""
        first = max(sorted(self._openings), key=self._openings.__getitem__, default=None)
        return None if first in others else first

    def eased(self, share: float, subjects: int) -> float:
        """A graph has subjects of many kinds, and a wording for many may be usual for just one."""
        return share / 3 if self.has_kinds and subjects >= _WIDELY else share

    def chances(self, tags: Sequence[str]) -> int:
        """At most how many texts say all of these tags, which are given in order."""
        both = (self._both[pair] for pair in combinations(tags, 2))
        return min(both, default=self.mentions[tags[0]])

    def side_by_side(self, one: str, other: str) -> float:
        """Of the texts that say both tags, the share that put their values next to each other."""
        return self._adjacent[_pair(one, other)] / max(self._both[_pair(one, other)], 1)

    def spread(self, word: str, tag: str) -> tuple[int, int]:
        """For how many subjects the word is used near the tag, and how many subjects have it."""
        return len(self.subjects[stem(word), tag]), len(self.subjects["", tag])


def _pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)


def _around(sentence: Sentence, place: int) -> Iterator[str]:
    """The words on both sides of a mark, as far as the next value or clause."""
    before = range(place - 1, max(place - _REACH, 0) - 1, -1)
    for side in (before, range(place + 1, min(place + _REACH, len(sentence)))):
        for at in side:
            token = sentence[at]
            if token in _BREAKS or (isinstance(token, Mark) and token.entity is None):
                break
            if isinstance(token, str):
                yield token
