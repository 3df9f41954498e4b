"""The stretches of a sentence between its marks of punctuation and its conjunctions.

With no tagger, a stretch's verb is the first word that the lexicon has as a finite verb and that
no determiner or preposition governs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from igendsl.learning.wording.marks import GAP, Cue, Mark, Sentence, Token, is_joined, word_at
from igendsl.learning.wording.tagging import Tagger

STOP, COMMA, AND = ";", ",", "&"
_PAUSES = {";": STOP, ":": STOP, ",": COMMA, "(": COMMA, ")": COMMA, "–": COMMA, "—": COMMA}


class Segment(NamedTuple):
    """`joint` is what stands before it. Its verb is at `verb`, and any small words that lean on
    that verb start at `predicate`; both are the segment's length if it has none."""

    tokens: Sentence
    start: int
    joint: str
    predicate: int
    verb: int

    @property
    def has_verb(self) -> bool:
        return self.verb < len(self.tokens)

    @property
    def subject(self) -> Sentence:
        """What stands before the verb, or else all of it."""
        return self.tokens[: self.predicate]

    @property
    def head(self) -> str:
        """The verb with the small words before it."""
        return " ".join(word_at(self.tokens, at) for at in range(self.predicate, self.verb + 1))


def is_third_singular(segment: Segment, tagger: Tagger) -> bool:
    """Whether the segment's verb could follow a name. One that is its own lemma is a plural."""
    word = unelided(word_at(segment.tokens, segment.verb))
    verb, features = tagger.lexeme(word, "verb"), tagger.features(word, "verb")
    is_other = "third" not in features and not features.isdisjoint(("first", "second"))
    return not (is_other or "plural" in features or (verb and verb.lemma == word))


def says_fact(token: Token) -> bool:
    """Whether the token prints a value, is a cue for one, or stands for one that is left out."""
    return bool(token.tags) if isinstance(token, Mark) else isinstance(token, Cue) or token == GAP


def attributes_in(tokens: Sequence[Token]) -> set[str]:
    """The names of the tags that the tokens print, or have cues for."""
    printed = {tag.name for each in tokens if isinstance(each, Mark) for tag in each.tags}
    return printed | {each.tag.name for each in tokens if isinstance(each, Cue)}


def unelided(word: str) -> str:
    """`a` of `n'a`."""
    return word.rpartition("'")[2]


class Segmenter:
    """`verbs` are words that the texts show to be verbs, whatever the lexicon says."""

    def __init__(self, tagger: Tagger, verbs: Collection[str] = ()) -> None:
        self._tagger, self._verbs, words = tagger, verbs, tagger.words
        either = tagger.pack.conjunctions.get("or")
        self._conjunctions = words("coordinators") - words("negators") - {either}
        self._governing = words("determiners") | words("prepositions")

    def segments(self, sentence: Sentence) -> list[Segment]:
        """A label keeps what follows its colon: `Prix : 40 €`."""
        found: list[Segment] = []
        start, joint = 0, STOP
        for at, kind in (*self._joints(sentence), (len(sentence), STOP)):
            tokens = sentence[start:at]
            is_label = word_at(sentence, at) == ":" and not any(map(says_fact, tokens))
            if is_label and joint == STOP and len(tokens) == 1 and isinstance(tokens[0], str):
                continue
            if tokens:
                found.append(Segment(tokens, start, joint, *self._verb_of(tokens)))
            start, joint = at + 1, kind if tokens or joint != STOP else STOP
        return found

    def _joints(self, sentence: Sentence) -> Iterator[tuple[int, str]]:
        for at, token in enumerate(sentence):
            if isinstance(token, str) and token in self._conjunctions:
                yield at, AND
            elif isinstance(token, str) and token in _PAUSES:
                is_inner = token != "(" and any(map(is_joined, sentence[at + 1 : at + 2]))
                if token == ")" or not is_inner:  # `2:1` and `9–17` are not parted.
                    yield at, _PAUSES[token]

    def _verb_of(self, tokens: Sequence[Token]) -> tuple[int, int]:
        for at in range(len(tokens)):
            if self._is_verb(tokens, at):
                start = at
                while word_at(tokens, start - 1) in self._tagger.words("before_verbs"):
                    start -= 1
                return start, at
        return len(tokens), len(tokens)

    def _is_verb(self, tokens: Sequence[Token], at: int) -> bool:
        tagger, written = self._tagger, word_at(tokens, at)
        word, before = unelided(written), word_at(tokens, at - 1)
        elided = tagger.pack.joining.plain.get(written.removesuffix(word), "")
        if not word.islower() or is_joined(tokens[at]) or {before, elided} & self._governing:
            return False
        if word in tagger.words("function_words") - tagger.words("auxiliaries"):
            return False
        if word in self._verbs or word in tagger.words("auxiliaries"):
            return True
        # Many a noun is spelled like a verb in the first or second person.
        is_thing = bool(tagger.parts(word) - {"verb"})
        is_counted = "plural" in tagger.features(word, "noun")
        is_other = "third" not in tagger.features(word, "verb")
        return tagger.pack.is_finite_verb(word) and not (is_thing and (is_counted or is_other))
