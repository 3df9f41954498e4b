"""Cutting a sentence into clauses and modifiers that can be put together again.

Cuts fall only between whole phrases: at a conjunction, a relative word or a comma that is followed
by a verb, a participle or a new subject, and before a modifier that says a fact of its own. A
piece whose shape is not recognised is dropped.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.learning.wording.marks import POSSESSIVE, Cue, Mark, Sentence, Token, word_at
from igendsl.learning.wording.nouns import shorter_phrases
from igendsl.learning.wording.tagging import Tagger

S, VP, CLAUSE, NP, MOD, HAS = "S", "VP", "CLAUSE", "NP", "MOD", "HAS"
ASIDE, AGAIN, BRACKET, WHOSE = "ASIDE", "AGAIN", "BRACKET", "WHOSE"

WITHOUT = "WITHOUT"
"""A modifier with a negation, which would reach over any that followed it."""

_MOST_ADJUNCTS = 3


class Piece(NamedTuple):
    """`about` holds the entities that the piece may be about, the likeliest first.

    `start` counts the sentence's tokens, and `joint` is the relative word that led to the piece.
    It `is_reduced` if no writer had it without an adjunct that was cut out.
    """

    category: str
    tokens: Sequence[Token]
    about: tuple[Frame, ...]
    start: int
    joint: str = ""
    is_reduced: bool = False


class Cutter:
    """Cuts one sentence."""

    def __init__(self, sentence: Sentence, tagger: Tagger) -> None:
        self.sentence, self.tagger, self.words = sentence, tagger, tagger.words

    def word(self, place: int) -> str:
        return word_at(self.sentence, place)

    def is_finite(self, place: int) -> bool:
        return self.tagger.is_finite(self.sentence, place)

    def is_participle(self, place: int) -> bool:
        return self.tagger.is_participle(self.sentence, place)

    def pieces(self) -> Iterator[Piece]:
        subject: Frame | None = None
        last: Frame | None = None
        waiting = described = False
        for start, end, joints in self._runs():
            tokens = self.sentence[start:end]
            verbs = [at - start for at in range(start, end) if self.is_finite(at)]
            relative = next((word for word in joints if word in self.words("relativisers")), "")
            opener = self._entity_at(start)
            if tokens[0] == "(":
                if waiting and subject is not None:
                    yield Piece(BRACKET, tokens[1:-1], (subject,), start)
            elif not verbs:
                is_listed = not self.words("coordinators").isdisjoint(joints)
                if opener is not None and len(tokens) == 1 and not relative:
                    subject, waiting = opener, True
                elif not is_listed and not relative and self.is_modifier(start):
                    fronted = not start and self._entity_at(end + 1)
                    if about := fronted or (subject if waiting or described else None):
                        yield from self._modifiers(start, end, about) if described else ()
                        if self.is_participle(start):
                            yield Piece(ASIDE, tokens, (about,), start)
            elif len(verbs) > 1:
                subject, waiting, described = None, False, False
            elif self._opens_with_verb(tokens, verbs[0]):
                near = (last, subject) if relative and not waiting else (subject,)
                described = not relative and self.tagger.describes(tokens)
                yield from self._verb_phrase(start, end, tuple(filter(None, near)), relative)
                subject = None if relative and not waiting else subject
                waiting = waiting and bool(relative)
            elif relative:
                subject = None
            elif not self.words("locatives").isdisjoint(joints):
                subject, waiting, described = None, False, False
                if last is not None:
                    yield Piece(AGAIN, tokens, (last,), start)
            elif opener is not None and self._opens_with_verb(tokens[1:], verbs[0] - 1):
                subject, waiting, described = opener, False, self.tagger.describes(tokens[1:])
                yield from self._verb_phrase(start + 1, end, (opener,), "")
                if others := entities_in(tokens[1:]):
                    yield Piece(CLAUSE, tokens, others, start)
            else:
                subject, waiting, described = None, False, False
                # A name with no `'s` before a noun is a slip, or has a phrase that was not cut.
                if verbs[0] and self._opens_clause(start) and opener is None:
                    yield Piece(CLAUSE, tokens, entities_in(tokens), start)
            last = self._entity_at(end - 1)

    def _runs(self) -> Iterator[tuple[int, int, Sequence[str]]]:
        """The start and end of each piece, with the joining words before it."""
        start, place, has_verb, size = 0, 0, False, len(self.sentence)
        joints: Sequence[str] = ()
        while place < size:
            after = place
            while self.word(after) in self.words("cut_at"):
                after += 1
            between = [self.word(at) for at in range(place, after)]
            after += self.word(after) in self.words("additives") and self.is_finite(after + 1)
            if start < place <= after < size and self._is_cut(start, place, after, has_verb):
                yield start, place, joints
                start, place, has_verb, joints = after, after, False, between
            has_verb = has_verb or self.is_finite(place)
            place += 1
        if start < size:
            yield start, size, joints

    def _is_cut(self, start: int, place: int, after: int, has_verb: bool) -> bool:
        between = self.sentence[place:after]
        is_subject = place == start + 1 and self._entity_at(start) is not None
        if self.word(start) == "(":
            return self.word(place - 1) == ")"
        if not between:
            if is_subject:
                return self.word(place) == "(" or self.is_participle(place)
            is_aside = not has_verb and start > 0 and self.is_participle(start)
            return is_aside and isinstance(self.sentence[place - 1], Mark) and self.is_finite(place)
        opens_clause = {";", *self.words("relatives"), *self.words("locatives")}
        if self.is_finite(after) or any(word in opens_clause for word in between):
            return True
        if self.is_participle(after):
            return has_verb or is_subject
        if between == [","] and (is_subject or self.word(after) in self.words("comitatives")):
            return True
        is_fronted = not start and self.is_modifier(0)
        return (has_verb or is_fronted) and self._clause_follows(after)

    def _clause_follows(self, start: int) -> bool:
        for place in range(start + 1, len(self.sentence)) if self._opens_clause(start) else ():
            if self.word(place) in self.words("cut_at"):
                return False
            if self.is_finite(place):
                return True
        return False

    def _opens_clause(self, place: int) -> bool:
        word = self.word(place)
        if not word or word in self.words("determiners") or word in self.words("clause_openers"):
            return True
        return self.tagger.is_content(word) and "noun" in self.tagger.parts(word)

    def _opens_with_verb(self, tokens: Sequence[Token], verb: int) -> bool:
        return verb == 0 or (verb == 1 and word_at(tokens, 0) in self.words("adverbs"))

    def is_modifier(self, place: int) -> bool:
        word = self.word(place)
        is_preposition = word in self.words("prepositions") and word not in self.words("partitives")
        is_near = word in self.words("proximals") and self.word(place + 1) in self.words(
            "infinitive"
        )
        return is_preposition or is_near or self.is_participle(place)

    def _verb_phrase(
        self, start: int, end: int, about: tuple[Frame, ...], joint: str
    ) -> Iterator[Piece]:
        """A verb phrase, and what is left of it without some of its adjuncts."""
        tokens = self.sentence[start:end]
        # `is the only pub` means something else without the phrases that follow it.
        is_restricted = not self.words("restrictives").isdisjoint(tokens)
        if not about or is_restricted or self.word(start) in self.words("plural_verbs"):
            return
        breaks = self.modifier_starts(start, end)
        if self.tagger.describes(tokens):
            first = breaks[0] if breaks else end
            yield Piece(NP, self.sentence[start:first], about, start, joint)
            for rest in shorter_phrases(self.sentence[start + 2 : first], self.tagger):
                yield Piece(NP, [*tokens[:2], *rest], about, start, "", True)
            yield from self._modifiers(first, end, about[0]) if breaks else ()
            return
        if items := _items(Piece(VP, tokens, about, start, joint), self.tagger):
            yield from items
            return
        yield Piece(VP, tokens, about, start, joint)
        if any(self.tagger.is_negator(self.word(at)) for at in range(start, end)):
            return
        adjuncts = list(pairwise([*breaks, end]))[:_MOST_ADJUNCTS]
        for size in range(len(adjuncts)):
            for kept in combinations(adjuncts, size):
                rest = [token for a, b in kept for token in self.sentence[a:b]]
                yield Piece(VP, [*self.sentence[start : breaks[0]], *rest], about, start, "", True)

    def _modifiers(self, start: int, end: int, about: Frame) -> Iterator[Piece]:
        for first, stop in pairwise([start, *self.modifier_starts(start, end), end]):
            if not self.is_dating(first):
                is_aside = self.word(first - 1) == "," and self.is_participle(first)
                tokens = self.sentence[first - is_aside : stop]
                yield from modifiers(Piece(MOD, tokens, (about,), first), self.tagger)

    def is_dating(self, start: int) -> bool:
        """Whether a phrase such as `in 1990` starts here, which needs a verb to go with."""
        before = self.words("day_prepositions") | self.words("period_prepositions")
        after = self.sentence[start + 1 : start + 2]
        return self.word(start) in before and any(isinstance(t, Mark) and t.is_time for t in after)

    def modifier_starts(self, start: int, end: int) -> list[int]:
        """Where modifiers begin that say a fact of their own and follow a phrase that does."""
        saying = [at for at in range(start, end) if _says_fact(self.sentence[at])]
        starts: list[int] = []
        for before, following in pairwise(saying):
            one, other = self.sentence[before], self.sentence[following]
            if isinstance(one, Cue) and isinstance(other, Cue) and one.tag is other.tag:
                continue
            for place in range(before + 1, following + isinstance(other, Cue)):
                if self.is_modifier(place) and not self.tagger.is_bound(self.sentence, place):
                    starts.append(place)
                if self.is_modifier(place) or not self.tagger.is_content(self.word(place)):
                    break
        return starts

    def _entity_at(self, place: int) -> Frame | None:
        token = self.sentence[place] if place < len(self.sentence) else None
        return (
            token.entity if isinstance(token, Mark) and self.word(place + 1) != POSSESSIVE else None
        )


def modifiers(phrase: Piece, tagger: Tagger) -> Iterator[Piece]:
    """The phrase; or for `with a garden`, the verb phrase `has a garden`, which has more uses."""
    first, *rest = phrase.tokens
    if first in tagger.words("comitatives") and rest and tagger.opens_object(rest[0]):
        phrase = phrase._replace(category=VP, tokens=[min(tagger.words("possession_verbs")), *rest])
    elif any(isinstance(each, str) and tagger.is_negator(each) for each in phrase.tokens):
        phrase = phrase._replace(category=WITHOUT)
    yield from _items(phrase, tagger) or [phrase]


def _items(phrase: Piece, tagger: Tagger) -> list[Piece]:
    """`has a lift` and `has no garden`, from `has a lift but no garden`.

    A negation may reach over the items after it, so those need a determiner of their own.
    """
    verb, *rest = phrase.tokens
    if verb not in tagger.words("possession_verbs") or not rest:
        return []
    runs = groupby(rest, lambda token: token in tagger.words("list_joints"))
    items = [list(run) for is_joint, run in runs if not is_joint]
    # In `a north and south entrance`, the first item is no phrase without the second's noun.
    if any(
        isinstance(one[-1], str) and other[1:] and tagger.is_content(other[0])
        for one, other in pairwise(items)
    ):
        return []
    found, is_negated = [], False
    for item in items if items[1:] and all(any(map(_says_fact, e)) for e in items) else ():
        has_own = item[0] in tagger.words("determiners")
        is_had = tagger.opens_object(item[0]) and not tagger.is_bound(item, 2)
        if has_own or (is_had and not is_negated):
            found.append(phrase._replace(tokens=[verb, *item]))
        is_negated |= any(isinstance(each, str) and tagger.is_negator(each) for each in item)
    return found


def _says_fact(token: Token) -> bool:
    """A pronoun says none, so `to its west` is no adjunct that could be cut away."""
    return isinstance(token, Cue) or (isinstance(token, Mark) and bool(token.tags))


def entities_in(tokens: Sequence[Token]) -> tuple[Frame, ...]:
    found = (token.entity for token in tokens if isinstance(token, Mark))
    return tuple(dict.fromkeys(each for each in found if each is not None))
