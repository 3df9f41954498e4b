"""A sentence that is no plain statement, as a core with places for the phrases around a noun.

`Are there any puzzle games on PC?` gives the core `Are there any BEFORE games AFTER_SEVERAL?`, and
two phrases that may stand beside the noun of any such sentence.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.learning.wording.attributes import SUPERLATIVE
from igendsl.learning.wording.circumstances import ALL, WITH
from igendsl.learning.wording.cutting import HAS, MOD, WITHOUT, Cutter, Piece, modifiers
from igendsl.learning.wording.marks import POSSESSIVE, Cue, Mark, Token, word_at
from igendsl.learning.wording.nouns import with_fewer_modifiers
from igendsl.learning.wording.tagging import Tagger
from igendsl.text.sentences import STOPS

BEFORE = "BEFORE"
AFTER_ONE, AFTER_SEVERAL = AFTER = "AFTER_ONE", "AFTER_SEVERAL"
"""The categories of all that stands beside a noun or a name. In a core, each is also a token."""

THAT_ONE, THAT_SEVERAL, PROVISO = "THAT_ONE", "THAT_SEVERAL", "PROVISO"
"""Relative clauses in each number, and clauses such as `if you do not mind the size`."""

_FILLERS = {
    BEFORE: (BEFORE,),
    AFTER_ONE: (MOD, HAS, WITHOUT, THAT_ONE, PROVISO),
    AFTER_SEVERAL: (MOD, HAS, WITHOUT, THAT_SEVERAL, PROVISO),
}


def is_place(part: object) -> bool:
    return isinstance(part, str) and (part in _FILLERS or part.startswith(ALL + WITH))


def is_attached(category: str) -> bool:
    """Whether its phrases stand only in a place of some core."""
    return category in (BEFORE, THAT_ONE, THAT_SEVERAL, PROVISO, WITHOUT) or category.startswith(
        WITH
    )


def fillers(place: str) -> tuple[str, ...]:
    """The categories of the phrases that may stand in the place."""
    return _FILLERS.get(place) or (place.removeprefix(ALL),)


def with_attachments(
    whole: Piece, about: tuple[Frame, ...], pinned: Collection[object], tagger: Tagger
) -> Iterator[Piece]:
    """The core, and the phrases around its noun that each say a fact that is not `pinned`."""
    tokens = list(whole.tokens)
    host = _host(tokens, tagger)
    if host is None:
        return
    noun = tokens[host]
    is_name = isinstance(noun, Mark) and noun.entity is not None
    first = host
    while not is_name and first and _is_premodifier(tokens[first - 1], pinned, tagger):
        first -= 1
    phrases = list(_following(tokens, host + 1, pinned, tagger))
    end = phrases[-1][1] if phrases else host + 1
    before = [BEFORE] * (not is_name)
    owner = tokens[first - 1] if first else None
    if isinstance(owner, Mark) and owner.entity is not None:
        # Nothing may come between a name and its noun, as in `the Orn 5 laptop`.
        before, first = [], host
    word = noun.surface.lower() if isinstance(noun, Mark) else noun
    is_plural = not is_name and "plural" in tagger.features(word, "noun")
    after = AFTER_SEVERAL if is_plural else AFTER_ONE
    # `the games` needs the phrase that told which, and any phrase may now stand there, or none.
    is_definite = word_at(tokens, first - 1) == tagger.pack.articles.get("definite")
    is_generic = (
        is_plural and is_definite and word_at(tokens, first - 2) not in tagger.words("partitives")
    )
    core = [*tokens[: first - is_generic], *before, noun, after, *tokens[end:]]
    yield whole._replace(tokens=core, is_reduced=True)
    if first < host:
        yield Piece(BEFORE, tokens[first:host], about, first)
        for fewer in with_fewer_modifiers(tokens[first:host], tagger):
            yield Piece(BEFORE, fewer, about, first, "", True)
    for start, stop in phrases:
        phrase = Piece(MOD, tokens[start:stop], about, start)
        if word_at(tokens, start) in tagger.words("relativisers"):
            if tagger.is_finite(tokens, start + 1):
                yield phrase._replace(category=THAT_SEVERAL if is_plural else THAT_ONE)
        elif word_at(tokens, start) in tagger.words("subordinators"):
            yield phrase._replace(category=PROVISO)
        elif not Cutter(tokens, tagger).is_dating(start):
            yield from modifiers(phrase, tagger)


def _host(tokens: Sequence[Token], tagger: Tagger) -> int | None:
    """The place of the last noun that says what the subjects are, or else of a closing name."""
    names = []
    for at, token in reversed(list(enumerate(tokens))):
        is_entity = isinstance(token, Mark) and token.entity is not None
        word = token.surface.lower() if isinstance(token, Mark) else token
        lexeme = None if is_entity else tagger.lexeme(word, "noun")
        ends = not tagger.is_content(word_at(tokens, at + 1)) or tagger.is_participle(
            tokens, at + 1
        )
        if lexeme and lexeme.lemma in tagger.kinds and ends:
            return at
        if is_entity and isinstance(token, Mark) and token.form != "pronoun":
            names.append(at)
    closing = (at for at in names if not tagger.is_finite(tokens, at + 1))
    return next((at for at in closing if word_at(tokens, at + 1) != POSSESSIVE), None)


def _is_premodifier(token: Token, pinned: Collection[object], tagger: Tagger) -> bool:
    """A superlative is none: it goes with the words before it."""
    if isinstance(token, Mark):
        is_superlative = tagger.is_of_kind(token.surface, SUPERLATIVE)
        return (
            token.entity is None
            and not is_superlative
            and not any(tag in pinned for tag in token.tags)
        )
    return isinstance(token, Cue) and token.tag not in pinned


def _following(
    tokens: Sequence[Token], start: int, pinned: Collection[object], tagger: Tagger
) -> Iterator[tuple[int, int]]:
    """The phrases from here on that each say facts of their own. A negation keeps the rest."""
    cutter, words = Cutter(list(tokens), tagger), tagger.words
    joints, openers = {",", *words("coordinators")}, words("relativisers") | words("subordinators")
    stop = next(at for at in range(start, len(tokens)) if word_at(tokens, at) in set(STOPS))

    def opens(at: int) -> bool:
        return cutter.is_modifier(at) or word_at(tokens, at) in openers

    while True:
        first = next(at for at in range(start, stop + 1) if word_at(tokens, at) not in joints)
        if first == stop or not opens(first):
            return
        end, is_negated = first + 1, False
        while end < stop:
            is_negated |= tagger.is_negator(word_at(tokens, end))
            has_said = bool(_said(tokens[first:end]))
            after = end + (word_at(tokens, end) in joints)
            if has_said and not is_negated and (opens(after) or word_at(tokens, end) == ","):
                break
            if has_said and cutter.is_finite(end) and word_at(tokens, first) not in openers:
                break
            end += 1
        while word_at(tokens, end - 1) in joints:
            end -= 1
        own, rest = _said(tokens[first:end]), _said([*tokens[:first], *tokens[end:]])
        has_mention = any(isinstance(t, Mark) and t.entity is not None for t in tokens[first:end])
        if not own or has_mention or not own.isdisjoint({*rest, *pinned}):
            return
        yield first, end
        start = end


def _said(tokens: Sequence[Token]) -> set[object]:
    cued = {token.tag for token in tokens if isinstance(token, Cue)}
    return {*cued, *(tag for token in tokens if isinstance(token, Mark) for tag in token.tags)}
