"""Matched texts as sentences of words and marks: the semantic annotation of Varges 2003, chapter 4.

A mark stands where the text says a value or mentions an entity. Only what was selected is marked.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.wording.attributes import Attributes
from igendsl.planning.attributes import attribute_tags
from igendsl.planning.messages import Tag
from igendsl.realizing.finishing import english

POSSESSIVE = "'s"
GAP = "…"
"""Stands for words that say something which cannot be tied to a selected fact."""

_TOKEN = re.compile(r"['’]s\b|\w+(?:-\w+)*(?:(?<=n)['’]t)?|[^\w\s\"“”]")
_LIST_JOINTS = frozenset({",", ";", english.AND, english.DEFINITE})


@dataclass(slots=True, eq=False)
class Mark:
    """`tags` are those that the words may say. A paraphrase keeps its `words`.

    A mark `is_loose` if the value itself could not stand in its place: `American`, or a year.
    """

    surface: str
    form: str
    entity: Frame | None
    tags: tuple[Tag, ...]
    facts: tuple[Fact, ...] = ()
    words: tuple[str, ...] = ()
    is_loose: bool = False


Token = str | Mark
Sentence = list[Token]


@dataclass(frozen=True, slots=True)
class MarkedText:
    """`source` numbers the distinct records. `starts` gives each token's offset, for trees."""

    source: int
    pool: Pool
    text: str
    sentences: list[Sentence]
    starts: list[list[int]]

    def marks(self) -> Iterator[Mark]:
        return (t for sentence in self.sentences for t in sentence if isinstance(t, Mark))


def words_of(text: str) -> list[str]:
    return [sys.intern(word.replace("’", "'")) for word in _TOKEN.findall(text)]


class _Tags:
    """One record's tags, by the facts that they hold and by the entities that they name."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.by_fact: dict[int, list[tuple[Tag, Fact]]] = {}
        self.by_entity: dict[int, list[tuple[Tag, Fact]]] = {}
        for tag in attribute_tags(pool):
            for fact in tag.facts:
                self.by_fact.setdefault(fact.index, []).append((tag, fact))
                if fact.target is not None:
                    self.by_entity.setdefault(fact.target.index, []).append((tag, fact))

    def mark(self, match: Match, surface: str) -> Mark | None:
        entity = None if match.entity is None else self.pool.record.frames[match.entity.index]
        if entity is not None and self.pool.name(entity) is None:
            entity = None
        held = [each for fact in match.facts for each in self.by_fact.get(fact.index, ())]
        if entity is not None:
            held = self.by_entity.get(entity.index, []) if match.form != "pronoun" else []
        elif not held:
            return None
        tags = tuple(dict.fromkeys(tag for tag, _ in held))
        facts = tuple(fact for _, fact in held)
        is_loose = match.form in ("partial", "fuzzy") and any(_is_loose(surface, f) for f in facts)
        return Mark(surface, match.form, entity, tags, facts, is_loose=is_loose)


def _is_loose(surface: str, fact: Fact) -> bool:
    words, whole = (re.findall(r"\w+", fold(text)) for text in (surface, fact.text))
    is_year = surface.isdigit() and not fact.text.endswith(")")
    return not fact.is_structure and (is_year or not set(words[-1:]).issubset(whole))


def mark_texts(
    matched: Sequence[MatchedText], pools: Mapping[Record, Pool], attributes: Attributes
) -> list[MarkedText]:
    tags: dict[Record, tuple[int, _Tags]] = {}
    identities: dict[frozenset[tuple[str | None, str, str]], int] = {}
    texts = []
    for each in matched:
        if each.record not in tags:
            facts = frozenset((f.subject.label, f.data_path, f.text) for f in each.record.facts)
            source = identities.setdefault(facts, len(identities))
            tags[each.record] = source, _Tags(pools[each.record])
        texts.append(_marked(each, *tags[each.record], attributes))
    return texts


def _marked(matched: MatchedText, source: int, tags: _Tags, attributes: Attributes) -> MarkedText:
    text = matched.text
    sentences, offsets = [], []
    matches = list(reversed(matched.matches))
    for start, end in matched.sentences:
        tokens: Sentence = []
        starts: list[int] = []
        while matches and matches[-1].start < end:
            match = matches.pop()
            mark = tags.mark(match, text[match.start : match.end])
            if match.form == "alias":
                if mark is None or not _is_paraphrase(mark, attributes):
                    continue
                match = replace(match, start=_after_verb(text, match, tokens, start))
                mark.words = tuple(words_of(text[match.start : match.end].lower()))
            _add_words(text, start, match.start, tokens, starts)
            _add_mark(mark or GAP, match.start, tokens, starts)
            start = match.end
        _add_words(text, start, end, tokens, starts)
        while tokens and tokens[-1] in (".", "!"):
            del tokens[-1], starts[-1]
        if tokens:
            first = tokens[0]
            if isinstance(first, str) and not first[1:].isupper():
                tokens[0] = sys.intern(first.lower())
            sentences.append(tokens)
            offsets.append(starts)
    return MarkedText(source, tags.pool, text, sentences, offsets)


def _is_paraphrase(mark: Mark, attributes: Attributes) -> bool:
    """Other words stand for a value only where the texts never print the value itself."""
    return len(mark.facts) == 1 and attributes.is_paraphrased(mark.facts[0])


def _after_verb(text: str, match: Match, tokens: Sentence, done: int) -> int:
    """Where a paraphrase goes on after its verb, which must stay in view to cut the sentence."""
    words = list(_TOKEN.finditer(text, match.start, match.end))
    follows_subject = len(tokens) == 1 and not text[done : match.start].strip()
    for place, (word, following) in enumerate(pairwise(words)):
        if word[0] in english.AUXILIARIES or (follows_subject and not place and word[0][-1] == "s"):
            return following.start()
    return match.start


def _add_words(text: str, start: int, end: int, tokens: Sentence, starts: list[int]) -> None:
    for found in _TOKEN.finditer(text, start, end):
        word = sys.intern(found[0].replace("’", "'"))
        is_bare_possessive = word == "'" and tokens and isinstance(tokens[-1], Mark)
        tokens.append(POSSESSIVE if is_bare_possessive and found.start() == start else word)
        starts.append(found.start())


def _add_mark(mark: Token, start: int, tokens: Sentence, starts: list[int]) -> None:
    """Add a mark; one that continues a list of the same tag is folded into the first."""
    if isinstance(mark, Mark) and mark.tags:
        back = len(tokens) - 1
        while back >= 0 and isinstance(tokens[back], str) and tokens[back] in _LIST_JOINTS:
            back -= 1
        last = tokens[back] if back >= 0 else None
        if isinstance(last, Mark) and (shared := [t for t in last.tags if t in mark.tags]):
            last.tags, last.form = tuple(shared), "item"
            del tokens[back + 1 :], starts[back + 1 :]
            return
    tokens.append(mark)
    starts.append(start)
    is_pronoun = isinstance(mark, Mark) and mark.form == "pronoun"
    if (
        is_pronoun
        and isinstance(mark, Mark)
        and mark.surface.lower() in english.POSSESSIVE_PRONOUNS
    ):
        tokens.append(POSSESSIVE)
        starts.append(start)


def words_inside_values(matched: Sequence[MatchedText]) -> Counter[str]:
    """How often each word stands inside a match, and so says a value."""
    surfaces = Counter(
        fold(each.text[match.start : match.end])
        for each in matched
        for match in each.matches
        if match.form != "pronoun"
    )
    inside: Counter[str] = Counter()
    for surface, count in surfaces.items():
        for word in words_of(surface):
            inside[word] += count
    return inside
