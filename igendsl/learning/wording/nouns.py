"""What a subject is said to be: a noun, with the words before it that each say a fact.

`a cheap family friendly pub` shows that `a cheap pub` may be said too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from igendsl.learning.wording.marks import Cue, Joined, Mark, Token
from igendsl.learning.wording.tagging import Tagger

_MOST_MODIFIERS = 4


def with_fewer_modifiers(tokens: Sequence[Token], tagger: Tagger) -> Iterator[list[Token]]:
    """Each way to leave out some of the modifiers that these tokens consist of, but not all."""
    groups = _modifiers(tokens, tagger)
    for size in range(1, len(groups)) if len(groups) <= _MOST_MODIFIERS else ():
        for kept in combinations(groups, size):
            yield [token for group in kept for token in group]


def shorter_phrases(tokens: Sequence[Token], tagger: Tagger) -> Iterator[list[Token]]:
    """The noun phrase, given without its article, with fewer of the modifiers of its noun."""
    *before, head = tokens or [""]
    is_noun = isinstance(head, Mark) or (head in tagger.kinds and not isinstance(head, Cue))
    if is_noun and _modifiers(before, tagger):
        yield from ([*kept, head] for kept in with_fewer_modifiers(before, tagger))
        yield from [[head]] * isinstance(head, Mark)


def _modifiers(tokens: Sequence[Token], tagger: Tagger) -> list[list[Token]]:
    """The tokens in groups that say one fact each; nothing if a word belongs to no fact."""
    groups: list[list[Token]] = []
    for token in tokens:
        last = groups[-1][-1] if groups else None
        is_same = isinstance(token, Cue) and isinstance(last, Cue) and token.tag is last.tag
        if is_same or (groups and isinstance(token, Joined) and token != ","):
            groups[-1].append(token)
        elif isinstance(token, Mark | Cue):
            groups.append([token])
        elif isinstance(last, Mark) and any(tagger.is_named(token, t.name) for t in last.tags):
            groups[-1].append(token)
        elif token != ",":
            return []
    return groups
