"""Cutting a sentence into clauses and modifiers that the prelude can put together again.

Cuts fall only between whole phrases: at a conjunction, a relative word or a comma that is followed
by a verb, a participle or a new subject. A piece whose shape is not recognised is dropped.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.learning.wording.lexicon import (
    INDEFINITES,
    SINGULAR_COPULAS,
    Lexicon,
    is_content,
    word_at,
)
from igendsl.learning.wording.marks import POSSESSIVE, Mark, Sentence, Token
from igendsl.realizing.finishing import english

VP, CLAUSE, NP, MOD, ASIDE, AGAIN, BRACKET = (
    "VP",
    "CLAUSE",
    "NP",
    "MOD",
    "ASIDE",
    "AGAIN",
    "BRACKET",
)

_RELATIVES = frozenset({"which", "who", "that"})
_JOINTS = frozenset({",", ";", "and", "but", "while", "whilst", "where"}) | _RELATIVES
_PLURAL_VERBS = frozenset({"are", "were", "have", "do", "am", "include"})


class Piece(NamedTuple):
    """`about` holds the entities that the piece may be about, the likeliest first.

    `joint` is the relative word that led to it. `span` counts the sentence's tokens.
    """

    category: str
    tokens: Sequence[Token]
    about: tuple[Frame, ...]
    span: tuple[int, int]
    joint: str = ""


def cut(sentence: Sentence, lexicon: Lexicon) -> Iterator[Piece]:
    subject: Frame | None = None
    last: Frame | None = None
    waiting = described = False
    for start, end, joints in _runs(sentence, lexicon):
        tokens = sentence[start:end]
        verbs = [at - start for at in range(start, end) if lexicon.is_finite(sentence, at)]
        relative = next((word for word in joints if word in _RELATIVES), "")
        opener = tokens[0].entity if isinstance(tokens[0], Mark) else None
        span = start, end
        if tokens[0] == "(":
            if waiting and subject is not None:
                yield Piece(BRACKET, tokens[1:-1], (subject,), span)
        elif not verbs:
            if opener is not None and len(tokens) == 1 and not relative:
                subject, waiting = opener, True
            elif "and" not in joints and not relative and _is_modifier(sentence, start, lexicon):
                fronted = not start and _entity_at(sentence, end + 1)
                if about := fronted or (subject if waiting or described else None):
                    if described:
                        yield from _modifiers(sentence, start, end, about, lexicon)
                    if lexicon.is_participle(sentence, start):
                        yield Piece(ASIDE, tokens, (about,), span)
        elif len(verbs) > 1:
            subject, waiting, described = None, False, False
        elif _opens_with_verb(tokens, verbs[0]):
            near = (last, subject) if relative and not waiting else (subject,)
            owners = tuple(each for each in near if each is not None)
            described = not relative and _describes(tokens)
            yield from _verb_phrase(sentence, start, end, owners, relative, lexicon)
            if relative and not waiting:
                subject = None
            waiting = waiting and bool(relative)
        elif relative:
            subject = None
        elif "where" in joints:
            subject, waiting, described = None, False, False
            if last is not None:
                yield Piece(AGAIN, tokens, (last,), span)
        elif opener is not None and _opens_with_verb(tokens[1:], verbs[0] - 1):
            subject, waiting, described = opener, False, _describes(tokens[1:])
            yield from _verb_phrase(sentence, start + 1, end, (opener,), "", lexicon)
            if others := _entities(tokens[1:]):
                yield Piece(CLAUSE, tokens, others, span)
        else:
            subject, waiting, described = None, False, False
            if verbs[0] and _opens_clause(tokens[0]):
                yield Piece(CLAUSE, tokens, _entities(tokens), span)
        last = _entity_at(sentence, end - 1)


def _runs(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[int, int, Sequence[str]]]:
    """The start and end of each piece, with the joining words before it."""
    start, place, has_verb = 0, 0, False
    joints: Sequence[str] = ()
    while place < len(sentence):
        after = place
        while word_at(sentence, after) in _JOINTS:
            after += 1
        between = [word_at(sentence, at) for at in range(place, after)]
        after += word_at(sentence, after) == "also" and lexicon.is_finite(sentence, after + 1)
        is_inside = start < place <= after < len(sentence)
        if is_inside and _is_cut(sentence, start, place, after, has_verb, lexicon):
            yield start, place, joints
            start, place, has_verb, joints = after, after, False, between
        has_verb = has_verb or lexicon.is_finite(sentence, place)
        place += 1
    if start < len(sentence):
        yield start, len(sentence), joints


def _is_cut(
    sentence: Sentence, start: int, place: int, after: int, has_verb: bool, lexicon: Lexicon
) -> bool:
    between = sentence[place:after]
    is_subject = place == start + 1 and _entity_at(sentence, start) is not None
    if sentence[start] == "(":
        return sentence[place - 1] == ")"
    if not between:
        if is_subject:
            return sentence[place] == "(" or lexicon.is_participle(sentence, place)
        is_aside = not has_verb and start > 0 and lexicon.is_participle(sentence, start)
        return (
            is_aside
            and isinstance(sentence[place - 1], Mark)
            and lexicon.is_finite(sentence, place)
        )
    if lexicon.is_finite(sentence, after) or any(
        w in between for w in ("which", "who", "where", ";")
    ):
        return True
    if lexicon.is_participle(sentence, after):
        return has_verb or is_subject
    if between == [","] and (is_subject or word_at(sentence, after) == "with"):
        return True
    is_fronted = not start and _is_modifier(sentence, 0, lexicon)
    return (has_verb or is_fronted) and _clause_follows(sentence, after, lexicon)


def _clause_follows(sentence: Sentence, start: int, lexicon: Lexicon) -> bool:
    if not _opens_clause(sentence[start]):
        return False
    for place in range(start + 1, len(sentence)):
        if word_at(sentence, place) in _JOINTS:
            return False
        if lexicon.is_finite(sentence, place):
            return True
    return False


def _opens_clause(token: Token) -> bool:
    if isinstance(token, Mark) or token in english.DETERMINERS or token in ("one", "there"):
        return True
    return is_content(token) and not token.endswith(("ed", "ing", "ly"))


def _opens_with_verb(tokens: Sequence[Token], verb: int) -> bool:
    return verb == 0 or (verb == 1 and word_at(tokens, 0) in english.ADVERBS)


def _is_modifier(sentence: Sentence, place: int, lexicon: Lexicon) -> bool:
    word = word_at(sentence, place)
    is_preposition = word in english.PREPOSITIONS and word != english.OF
    is_near = word in ("close", "next") and word_at(sentence, place + 1) == "to"
    return is_preposition or is_near or lexicon.is_participle(sentence, place)


def _describes(tokens: Sequence[Token]) -> bool:
    return word_at(tokens, 0) in SINGULAR_COPULAS and word_at(tokens, 1) in INDEFINITES


def _verb_phrase(
    sentence: Sentence, start: int, end: int, about: tuple[Frame, ...], joint: str, lexicon: Lexicon
) -> Iterator[Piece]:
    """A verb phrase, and what can be made of its parts."""
    if not about or word_at(sentence, start) in _PLURAL_VERBS:
        return
    breaks = _modifier_starts(sentence, start, end, lexicon)
    if _describes(sentence[start:end]):
        first = breaks[0] if breaks else end
        yield Piece(NP, sentence[start:first], about, (start, first), joint)
        if breaks:
            yield from _modifiers(sentence, first, end, about[0], lexicon)
        return
    yield Piece(VP, sentence[start:end], about, (start, end), joint)
    if breaks and word_at(sentence, breaks[0]) != "to":
        yield Piece(VP, sentence[start : breaks[0]], about, (start, breaks[0]))


def _modifiers(
    sentence: Sentence, start: int, end: int, about: Frame, lexicon: Lexicon
) -> Iterator[Piece]:
    starts = [start, *_modifier_starts(sentence, start, end, lexicon)]
    for first, stop in zip(starts, [*starts[1:], end], strict=True):
        yield Piece(MOD, sentence[first:stop], (about,), (first, stop))


def _modifier_starts(sentence: Sentence, start: int, end: int, lexicon: Lexicon) -> list[int]:
    """Where modifiers begin that have a value of their own and follow a phrase with one."""
    marks = [place for place in range(start, end) if isinstance(sentence[place], Mark)]
    starts: list[int] = []
    for before, following in pairwise(marks):
        for place in range(before + 1, following):
            if _is_modifier(sentence, place, lexicon):
                starts.append(place)
                break
            if not is_content(sentence[place]):
                break
    return starts


def _entity_at(sentence: Sentence, place: int) -> Frame | None:
    token = sentence[place] if place < len(sentence) else None
    is_owner = word_at(sentence, place + 1) == POSSESSIVE
    return token.entity if isinstance(token, Mark) and not is_owner else None


def _entities(tokens: Sequence[Token]) -> tuple[Frame, ...]:
    found = (token.entity for token in tokens if isinstance(token, Mark))
    return tuple(dict.fromkeys(each for each in found if each is not None))
