"""Where a phrase may end, by where writers end theirs, in a language with no tagger.

`propose A chambres à B €` gives `propose A chambres`, since phrases often end in `A chambres`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from igendsl.learning import tuning
from igendsl.learning.matching.by_name import is_named
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.marks import Cue, Mark, Sentence, Token, is_joined, word_at
from igendsl.learning.wording.segments import says_fact, unelided
from igendsl.learning.wording.tagging import Tagger


class Endings:
    """Knows the words that close a phrase after each attribute's value."""

    def __init__(self, phrases: Iterable[tuple[Subject, Sentence]], tagger: Tagger) -> None:
        self._tagger = tagger
        self._tails: dict[tuple[str, tuple[Token, ...]], set[Subject]] = defaultdict(set)
        for subject, tokens in phrases:
            tokens = tokens[: len(tokens) - len(self.closing(tokens))]
            for at in _places(tokens)[-1:]:
                self._tails[_attribute(tokens[at]), tuple(tokens[at + 1 :])].add(subject)

    def closing(self, tokens: Sentence) -> Sentence:
        """The last words, if they belong to the verb: `statt`, or `gegründet worden`."""
        tagger, at = self._tagger, len(tokens)
        while tagger.words("verb_second") and at > 1 and self._is_verbal(tokens[at - 1]):
            at -= 1
        return tokens[at:]

    def _is_verbal(self, token: Token) -> bool:
        tagger = self._tagger
        return (
            isinstance(token, str)
            and token.islower()
            and (
                token in tagger.words("separable_prefixes")
                or any(each.lexeme.part == "verb" for each in tagger.pack.readings(token))
            )
        )

    def shorter(self, tokens: Sentence, verb: int | None) -> Iterator[Sentence]:
        """The phrase without its last facts, each time that the rest could have ended there.

        What is dropped must open as an adjunct does. Where the verb has no object yet, all of it
        must be adjuncts, since the object may follow them.
        """
        closing = self.closing(tokens) if verb is not None else []
        body = tokens[: len(tokens) - len(closing)]
        if self._tagger.words("verb_second") and verb is not None and self._may_close(body):
            return
        cuts = list(self._cuts(body))
        is_complete = verb is None or not self._opens_adjunct(body, verb + 1)
        for number, cut in enumerate(cuts):
            if cut is None or (verb is not None and cut <= verb + 1):
                continue
            # A cue just before a value may be its adjective.
            is_beside = says_fact(body[cut]) and is_complete and not isinstance(body[cut - 1], Cue)
            checked = [cut] if is_complete else cuts[number:]
            if is_beside or all(at and self._opens_adjunct(body, at) for at in checked):
                yield [*body[:cut], *closing]

    def _may_close(self, tokens: Sentence) -> bool:
        """Whether the last word is no noun, and so may be what the verb needs: `ist … möglich`."""
        return not isinstance(tokens[-1], Cue) and word_at(tokens, len(tokens) - 1).islower()

    def end_of(self, tokens: Sentence, at: int) -> int | None:
        """The end of the longest usual words after the fact at a place, if it has any."""
        name = _attribute(tokens[at])
        following = next((each for each in _places(tokens) if each > at), len(tokens))
        ends = (
            end
            for end in range(following, at, -1)
            if len(self._tails[name, tuple(tokens[at + 1 : end])]) >= tuning.LEAST_RECURRENCE
        )
        return next(ends, None)

    def _cuts(self, tokens: Sentence) -> Iterator[int | None]:
        """Between each two facts, the place where the first one's words end, if that is clear."""
        for at, following in pairwise(_places(tokens)):
            name = _attribute(tokens[at])
            end = self.end_of(tokens, at)
            rest = [str(each) for each in tokens[end or following : following]]
            is_clean = len(rest) <= tuning.LONGEST_LEAD and not any(is_named(w, name) for w in rest)
            is_same = name == _attribute(tokens[following])
            yield end if end and is_clean and not (is_same or is_joined(tokens[end])) else None

    def _opens_adjunct(self, tokens: Sequence[Token], at: int) -> bool:
        word = word_at(tokens, at)
        first = word.removesuffix(unelided(word)) or word
        is_participle = "participle" in self._tagger.features(word, "verb")
        return is_participle or first in self._tagger.words("prepositions")


def _places(tokens: Sequence[Token]) -> list[int]:
    return [at for at, token in enumerate(tokens) if says_fact(token)]


def _attribute(token: Token) -> str:
    if isinstance(token, Mark):
        return token.tags[0].name
    return token.tag.name if isinstance(token, Cue) else ""
