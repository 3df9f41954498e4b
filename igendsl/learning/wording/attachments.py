"""A sentence that is no plain statement, as a core with a place for the phrases around a noun.

`Are there any puzzle games on PC?` gives the core `Are there any BEFORE_GAMES games AFTER_GAMES?`,
and two phrases that may stand beside `games` in any such sentence.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.learning.wording.cutting import Cutter, Piece
from igendsl.learning.wording.marks import POSSESSIVE, Cue, Mark, Token, word_at
from igendsl.learning.wording.nouns import with_fewer_modifiers
from igendsl.learning.wording.tagging import Tagger
from igendsl.text.sentences import STOPS

AFTER, BEFORE = "AFTER_", "BEFORE_"
PLACES = AFTER, BEFORE
"""Open the category of the phrases beside a word, and the token that stands for them."""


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
    name = "name" if is_name else noun if isinstance(noun, str) else noun.tags[0].name
    name = re.sub(r"\W+", "_", name).upper()
    first = host
    while not is_name and first and _is_premodifier(tokens[first - 1], pinned):
        first -= 1
    phrases = list(_following(tokens, host + 1, pinned, tagger))
    end = phrases[-1][1] if phrases else host + 1
    kind = tagger.lexeme(noun, "noun") if isinstance(noun, str) else None
    before = [BEFORE + (kind.lemma.upper() if kind else name)] * (not is_name)
    owner = tokens[first - 1] if first else None
    if isinstance(owner, Mark) and owner.entity is not None:
        # Nothing may come between a name and its noun, as in `the Orn 5 laptop`.
        before, first = [], host
    core = [*tokens[:first], *before, noun, AFTER + name, *tokens[end:]]
    yield whole._replace(tokens=core, is_reduced=True)
    if first < host:
        yield Piece(before[0], tokens[first:host], about, first)
        for fewer in with_fewer_modifiers(tokens[first:host], tagger):
            yield Piece(before[0], fewer, about, first, "", True)
    for start, stop in phrases:
        if not Cutter(tokens, tagger).is_dating(start):
            yield Piece(AFTER + name, tokens[start:stop], about, start)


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


def _is_premodifier(token: Token, pinned: Collection[object]) -> bool:
    if isinstance(token, Mark):
        return token.entity is None and not any(tag in pinned for tag in token.tags)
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
        own, rest = _said(tokens[first:end]), _said([*tokens[:first], *tokens[end:]])
        has_mention = any(isinstance(t, Mark) and t.entity is not None for t in tokens[first:end])
        if not own or has_mention or not own.isdisjoint({*rest, *pinned}):
            return
        yield first, end
        start = end


def _said(tokens: Sequence[Token]) -> set[object]:
    cued = {token.tag for token in tokens if isinstance(token, Cue)}
    return {*cued, *(tag for token in tokens if isinstance(token, Mark) for tag in token.tags)}
