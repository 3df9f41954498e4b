"""Phrases from inside sentences that cannot be cut whole, where a record has only one subject.

Varied writers share few sentences but many phrases. Whatever says a fact of such a record is about
its subject, so `with a high of 9°C` can be taken from any sentence, understood or not. Many texts
have sentences enough that can be cut whole, which is safer.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.learning import tuning
from igendsl.learning.wording.chunks import Chunks
from igendsl.learning.wording.circumstances import is_variant
from igendsl.learning.wording.cutting import MOD, NP, VP, Piece
from igendsl.learning.wording.marks import (
    Cue,
    Mark,
    MarkedText,
    Sentence,
    Token,
    only_subject,
    word_at,
)
from igendsl.learning.wording.nouns import shorter_phrases
from igendsl.learning.wording.tagging import Tagger

Tokens = Sequence[Token]


class Fragments:
    """Finds what a named subject has, and what it is."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._tagger = tagger
        self._is_needed = tagger.can_cut and 0 < len(texts) <= tuning.MOST_FRAGMENTED
        self._has = min(tagger.words("possession_verbs"), default="")

    def pieces(self, text: MarkedText, sentence: Sentence) -> Iterator[Piece]:
        if not self._is_needed or (root := only_subject(text)) is None:
            return
        chunks = Chunks(sentence, self._tagger)
        for at in range(len(sentence)) if text.pool.name(root) is not None else ():
            if chunks.is_in(at, "comitatives", "possession_verbs"):
                yield from self._had(chunks, at, root)
            elif chunks.is_verb(at) or (
                chunks.is_in(at, "prepositions") and not chunks.is_in(at, "of_words")
            ):
                yield from self._told(chunks, at, root)
            elif chunks.is_in(at, "indefinites"):
                yield from self._described(chunks, at, root)

    def _had(self, chunks: Chunks, at: int, root: Frame) -> Iterator[Piece]:
        """Each item after `with` or `has`, if it names its attribute or ends its phrase."""
        if chunks.is_in(at, "comitatives") and not chunks.follows_subject(at):
            return
        for item, is_closed in self._items(chunks, at):
            is_amount = item[1:] and self._tagger.is_unit(word_at(item, 1)) and not item[2:]
            # `a weaver with Orn Mills` does not have them.
            is_name = isinstance(item[-1], Mark) and item[-1].surface[:1].isupper() and not item[2:]
            if is_name and chunks.is_in(at, "comitatives"):
                continue
            if (is_closed and not is_amount) or self._is_told(item):
                yield Piece(VP, [self._has, *item], (root,), at)

    def _told(self, chunks: Chunks, at: int, root: Frame) -> Iterator[Piece]:
        """Objects that name their own attribute, as `a high of 9°C` does wherever it stands."""
        for item, _ in () if chunks.is_in(at, "copulas") else self._items(chunks, at):
            is_apposed = (
                self._tagger.is_content(item[0]) and isinstance(item[-1], Mark) and not item[2:]
            )
            is_definite = item[0] in self._tagger.words("demonstratives")
            is_definite |= any(map(_is_mention, item))
            if self._is_told(item) and not (is_apposed or is_definite):
                yield Piece(VP, [self._has, *item], (root,), at, "", True)

    def _items(self, chunks: Chunks, at: int) -> Iterator[tuple[Tokens, bool]]:
        """The noun phrases after this word that print a value, and whether a joint follows each."""
        sentence, tagger, start = chunks.sentence, self._tagger, at + 1
        while (end := chunks.phrase_end(start)) > start and not chunks.is_verb(end):
            words = (each for each in sentence[max(at - 1, 0) : end] if isinstance(each, str))
            item = sentence[start:end]
            is_denied = isinstance(item[0], Cue) and item[0] in tagger.words("denials")
            if any(tagger.is_negator(w) and not (is_denied and w is item[0]) for w in words):
                return
            is_closed = end == len(sentence) or chunks.is_in(end, "list_joints")
            # In `a high customer rating`, the last word can look like a participle.
            is_cut_short = any(tagger.is_named(word_at(sentence, end), n) for n in _names(item))
            # In `a fee of £9 a night` and `sales of £9 a year ago`, more words qualify the value.
            is_cut_short = is_cut_short or chunks.is_in(end, "determiners")
            is_said = bool(_names(item)) or any(isinstance(each, Cue) for each in item)
            # In `a north and south entrance`, two cues share a noun.
            is_cut_short |= (
                not _names(item)
                and chunks.is_in(end, "coordinators")
                and any(isinstance(each, Cue) for each in sentence[end + 1 : end + 2])
            )
            is_plain = is_said and not any(map(is_variant, item))
            if is_plain and tagger.opens_object(item[0]) and not is_cut_short:
                yield item, is_closed
            if not is_closed:
                return
            start = end + 1 + chunks.is_in(end + 1, "coordinators")

    def _is_told(self, item: Tokens) -> bool:
        """Whether a noun of the phrase, and no mere unit, is in the name of its attribute."""
        tagger = self._tagger
        nouns = (w for w in item if isinstance(w, str) and w[2:] and "noun" in tagger.parts(w))
        own = (each for each in nouns if not tagger.is_unit(each))
        return any(tagger.is_named(noun, name) for noun in own for name in _names(item))

    def _described(self, chunks: Chunks, at: int, root: Frame) -> Iterator[Piece]:
        """A phrase that ends in the subjects' own noun, and the modifier after it."""
        sentence, tagger = chunks.sentence, self._tagger
        end = chunks.phrase_end(at, whole=False)
        if word_at(sentence, end - 1) not in tagger.kinds or chunks.is_in(at - 1, "prepositions"):
            return
        if chunks.is_in(at - 1, "negators") or chunks.is_in(end, "of_words"):
            return
        opening = [min(tagger.words("singular_copulas")), sentence[at]]
        yield Piece(NP, [*opening, *sentence[at + 1 : end]], (root,), at)
        for rest in shorter_phrases(sentence[at + 1 : end], tagger):
            yield Piece(NP, [*opening, *rest], (root,), at, "", True)
        is_placed = chunks.is_in(end, "prepositions") and not chunks.is_in(end, "comitatives")
        if is_placed and chunks.says_fact(end, last := chunks.phrase_end(end + 1)):
            yield Piece(MOD, sentence[end:last], (root,), end)


def _names(tokens: Tokens) -> list[str]:
    return [tag.name for each in tokens if isinstance(each, Mark) for tag in each.tags]


def _is_mention(token: Token) -> bool:
    return isinstance(token, Mark) and token.entity is not None


def outline(tokens: Tokens) -> tuple[object, ...]:
    """The words, and the names of the tags that are printed."""
    return tuple(t if isinstance(t, str) else tuple(tag.name for tag in t.tags) for t in tokens)
