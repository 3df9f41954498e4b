"""Matched texts as sentences of words and marks: the semantic annotation of Varges 2003, chapter 4.

A mark stands where the text prints a value or mentions an entity. A cue is a word that says a fact
in another way. Only what was selected is marked.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold, read_date
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching.sources import compounds
from igendsl.learning.subjects import Subject
from igendsl.packs import Pack
from igendsl.planning.attributes import attribute_tags
from igendsl.planning.messages import Tag
from igendsl.text.tokens import words

POSSESSIVE = "'s"
_ENDING = re.compile(r"['’](?:s\b|(?<=s.)(?!\w))")
GAP = "…"
"""Stands for words that say something which cannot be tied to a selected fact."""


class Joined(str):
    """A word or mark with no space before it."""

    __slots__ = ()


class Cue(str):
    """A word by which the text says a tag that it does not print."""

    __slots__ = ("is_joined", "tag")
    tag: Tag
    is_joined: bool


@dataclass(slots=True, eq=False)
class Mark:
    """`tags` are those that the words may say.

    A mark `is_loose` if the value itself could not stand in its place: `American`, or a year.
    """

    surface: str
    form: str
    entity: Frame | None
    tags: tuple[Tag, ...]
    facts: tuple[Fact, ...] = ()
    is_loose: bool = False
    is_joined: bool = False
    is_time: bool = False


Token = str | Mark
Sentence = list[Token]


@dataclass(frozen=True, slots=True)
class MarkedText:
    """`starts` gives each token's offset, and `stops` each sentence's closing mark.

    `kind` is the tag that picks the kind of text, if it is one that must be said. Its
    `companions` are those that go with it, as a rating does with an opinion.
    """

    subject: Subject
    record: Record
    pool: Pool
    text: str
    sentences: list[Sentence]
    starts: list[list[int]]
    stops: list[str]
    kind: Tag | None
    companions: tuple[Tag, ...]

    def marks(self) -> Iterator[Mark]:
        return (t for sentence in self.sentences for t in sentence if isinstance(t, Mark))

    def drop_before(self, sentence: Sentence, place: int) -> None:
        """Take out the word before a token, which then starts where that word did."""
        starts = next(s for s, t in zip(self.starts, self.sentences, strict=True) if t is sentence)
        del sentence[place - 1], starts[place]


def is_joined(token: Token) -> bool:
    return token.is_joined if isinstance(token, Mark | Cue) else isinstance(token, Joined)


def prints_one(token: object) -> bool:
    """Whether the token is a value of one, of either sign."""
    facts = token.facts if isinstance(token, Mark) else ()
    return [each.text.lstrip("-").removesuffix(".0") for each in facts] == ["1"]


def only_subject(text: MarkedText) -> Frame | None:
    """The record's frame, if it has one only and is no graph."""
    root, *others = text.pool.record.frames
    return None if others or root.label is not None else root


def word_at(sentence: Sequence[Token], place: int) -> str:
    token = sentence[place] if 0 <= place < len(sentence) else ""
    return token if isinstance(token, str) else ""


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
        return Mark(surface, match.form, entity, tags, facts, is_loose or match.is_rescaled)


def _is_loose(surface: str, fact: Fact) -> bool:
    day = read_date(fact.text) if fact.text[:4].isdigit() and fact.text[4:5] == "-" else None
    if day and str(day.day) in words(surface):
        return False  # Where `3 May` or `3` stands, the whole date could.
    written, whole = (words(fold(text)) for text in (surface, fact.text))
    is_year = surface.isdigit() and not fact.text.endswith(")")
    # `leak` cannot stand for `leak repair`, as `oak` can for `old oak`.
    is_headless = fact.text.islower() and written == whole[: len(written)] != whole
    is_headless &= fact.subject.label is None and fact.text.replace(" ", "").isalpha()
    # `between A and B` has no place for the value `A to B`.
    pairs = zip(written, whole, strict=True) if len(written) == len(whole) > 2 else ()
    is_relinked = any(a != b and b in fact.text.split()[1:-1] and not b[3:] for a, b in pairs)
    is_other = is_year or is_headless or is_relinked or not set(written[-1:]).issubset(whole)
    return not fact.is_structure and is_other


def mark_texts(
    matched: Sequence[MatchedText],
    pools: Mapping[Record, Pool],
    subjects: Mapping[Record, Subject],
    pack: Pack,
) -> list[MarkedText]:
    marker = _Marker(pack)
    tags = {record: _Tags(pools[record]) for record in dict.fromkeys(t.record for t in matched)}
    return [marker.marked(each, subjects[each.record], tags[each.record]) for each in matched]


class _Marker:
    def __init__(self, pack: Pack) -> None:
        joints = (*pack.conjunctions.values(), pack.articles.get("definite", ","))
        self._joints = {",", ";", "/", "-", "&", *joints}
        self._possessives = pack.word_class("possessives")
        self._contracted = pack.word_class("contracted_verbs")
        self._has_possessive = bool(pack.word_class("possessive_endings"))

    def marked(self, matched: MatchedText, subject: Subject, tags: _Tags) -> MarkedText:
        text = MarkedText(
            subject, matched.record, tags.pool, matched.text, [], [], [], *_given(matched, tags)
        )
        matches = [each for each in reversed(matched.matches) if each.start < each.end]
        for start, end in matched.sentences:
            tokens: Sentence = []
            starts: list[int] = []
            while matches and matches[-1].start < end:
                match = matches.pop()
                self._add_words(text.text, start, match.start, tokens, starts)
                mark = tags.mark(match, text.text[match.start : match.end])
                if mark and _is_paraphrase(mark):
                    self._add_words(text.text, match.start, match.end, tokens, starts, mark.tags[0])
                else:
                    self._add_mark(mark, text.text, match.start, tokens, starts)
                start = match.end
            self._add_words(text.text, start, end, tokens, starts)
            stop = ""
            while tokens and word_at(tokens, len(tokens) - 1) in (".", "!", "?", "。"):
                stop = str(tokens.pop())
                starts.pop()
            if tokens:
                text.sentences.append(tokens)
                text.starts.append(starts)
                text.stops.append(stop)
        return text

    def _add_words(
        self,
        text: str,
        start: int,
        end: int,
        tokens: Sentence,
        starts: list[int],
        tag: Tag | None = None,
    ) -> None:
        last = tokens[-1] if tokens and self._has_possessive else None
        if isinstance(last, Mark) and (ending := _ENDING.match(text, start, end)):
            is_verb = last.form == "pronoun" and self._contracted
            tokens.append(min(self._contracted) if is_verb else Joined(POSSESSIVE))
            starts.append(start)
            start = ending.end()
        for found in compounds(text, start, end):
            word, joined = found.text.replace("’", "'"), _touches(text, found.start, tokens)
            if not tokens and not word[1:].isupper() and word != "I":
                word = word.lower()
            if tag is not None:
                tokens.append(cue := Cue(word))
                cue.tag, cue.is_joined = tag, joined
            else:
                tokens.append(Joined(word) if joined else sys.intern(word))
            starts.append(found.start)

    def _add_mark(
        self, mark: Mark | None, text: str, start: int, tokens: Sentence, starts: list[int]
    ) -> None:
        """Add a mark; one that continues a list of the same tag is folded into the first."""
        if mark is not None and mark.tags:
            back = len(tokens) - 1
            while word_at(tokens, back) in self._joints:
                back -= 1
            last = tokens[back] if back >= 0 else None
            shared = [t for t in last.tags if t in mark.tags] if isinstance(last, Mark) else []
            is_tie = (mark.surface.isdigit() and bool(shared[1:])) or _repeats(last, mark)
            if isinstance(last, Mark) and shared and not is_tie:
                last.tags, last.form, last.facts = tuple(shared), "item", last.facts + mark.facts
                last.is_loose &= mark.is_loose
                del tokens[back + 1 :], starts[back + 1 :]
                return
        if mark is not None:
            mark.is_joined = _touches(text, start, tokens)
        tokens.append(mark or GAP)
        starts.append(start)
        if mark and mark.form == "pronoun" and mark.surface.lower() in self._possessives:
            tokens.append(Joined(POSSESSIVE))
            starts.append(start)


def _repeats(last: Token | None, mark: Mark) -> bool:
    """Whether the two seem to print one number, as in `drew 2-2` and `one first-timer`."""
    is_number = all(each.text.isdigit() for each in mark.facts)
    return is_number and isinstance(last, Mark) and last.facts == mark.facts


def _touches(text: str, start: int, tokens: Sentence) -> bool:
    return bool(tokens) and not text[start - 1].isspace()


def _is_paraphrase(mark: Mark) -> bool:
    """Other words for a plain value. Those for a name in a graph are just another name."""
    is_plain = mark.entity is None and len(mark.facts) == 1 and mark.facts[0].subject.label is None
    return mark.form == "alias" and is_plain


def _given(matched: MatchedText, tags: _Tags) -> tuple[Tag | None, tuple[Tag, ...]]:
    """The tags that the text says as a whole, by matches of no length: the kind comes first."""
    facts = (fact for match in matched.matches if match.start == match.end for fact in match.facts)
    found = [tag for fact in facts for tag, _ in tags.by_fact.get(fact.index, ())]
    return (found[0], tuple(found[1:])) if found else (None, ())
