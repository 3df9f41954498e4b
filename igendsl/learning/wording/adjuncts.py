"""Adjuncts lent to a verb that takes their like, where word order is free, as in German.

`findet montags im Rathaus statt` shows that the verb takes a day and a place. So `dienstags` and
`im Schloss` may follow it too, whatever verb their own texts had.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from igendsl.learning import tuning
from igendsl.learning.wording.endings import Endings
from igendsl.learning.wording.marks import Cue, Mark, Sentence, is_joined, word_at
from igendsl.learning.wording.segments import attributes_in, says_fact
from igendsl.learning.wording.tagging import Tagger

_Role = tuple[str, str]
"""An attribute, and the preposition and article before it, if any."""

_Host = tuple[str, ...]
"""A verb, and the prefix that closes its phrase."""

_SINGULAR = frozenset({"present", "singular", "third"})


class Adjuncts:
    """A separable verb hosts adjuncts if one of the `phrases` about the subject has it, and its
    `clauses` show that it needs no object and takes adjuncts of several attributes.

    Both open with the verb.
    """

    def __init__(
        self,
        phrases: Iterable[Sentence],
        clauses: Sequence[Sentence],
        endings: Endings,
        tagger: Tagger,
    ) -> None:
        self._endings, self._tagger = endings, tagger
        hosts = {self._host(each) for each in clauses if len(self.stripped(each)) == 2}
        hosts &= set(map(self._host, phrases))
        roles: dict[_Host, Counter[_Role]] = defaultdict(Counter)
        for tokens in clauses:
            if (host := self._host(tokens)) and host in hosts:
                roles[host].update(role for role, _, _ in self._adjuncts(tokens))
        self._hosts = {
            role: host
            for host, own in sorted(roles.items(), key=lambda each: (each[1].total(), each[0]))
            if len({name for name, _ in own}) > 1 and own.total() >= tuning.LEAST_SUBJECTS
            for role in own
        }

    def _host(self, tokens: Sentence) -> _Host:
        """The verb in the singular, with its prefix; nothing if it has none."""
        tagger, word, last = self._tagger, word_at(tokens, 0), word_at(tokens, len(tokens) - 1)
        if not tokens[1:] or last not in tagger.words("separable_prefixes"):
            return ()
        verb = tagger.lexeme(word, "verb")
        is_plural = verb is not None and verb.lemma == word
        return tagger.pack.form(verb, _SINGULAR) if verb and is_plural else word, last

    def stripped(self, tokens: Sentence) -> Sentence:
        """The tokens without their adjuncts."""
        spans = self._adjuncts(tokens) if self._tagger.words("verb_second") else ()
        dropped = {at for _, start, end in spans for at in range(start, end)}
        return [token for at, token in enumerate(tokens) if at not in dropped]

    def lent(self, tokens: Sentence) -> Iterator[Sentence]:
        """A verb phrase for each adjunct that some verb hosts, and for each two side by side."""
        found = [
            (host, start, end)
            for role, start, end in (self._adjuncts(tokens) if self._hosts else ())
            if (host := self._hosts.get(role)) and len(attributes_in(tokens[start:end])) == 1
        ]
        found += [(a[0], a[1], b[2]) for a, b in pairwise(found) if (a[0], a[2]) == b[:2]]
        for host, start, end in found:
            yield [host[0], *tokens[start:end], *host[1:]]

    def _adjuncts(self, tokens: Sentence) -> Iterator[tuple[_Role, int, int]]:
        """Each value with its preposition and its usual words, and each adverb that is a cue."""
        words = self._tagger.words
        for at, token in enumerate(tokens):
            said, last = attributes_in([token]), at
            if len(said) != 1 or said == attributes_in(tokens[max(at - 1, 0) : at]):
                continue
            while attributes_in(tokens[last + 1 : last + 2]) == said:
                last += 1
            start = at - (word_at(tokens, at - 1) in words("articles"))
            is_adverb = isinstance(token, Cue) and token.islower()
            if word_at(tokens, start - 1) not in words("prepositions"):
                # A count or an adjective may stand between: `an acht Montagen`.
                is_inner = at > 1 and says_fact(tokens[at - 1]) and not is_adverb
                start -= is_inner + (is_inner and word_at(tokens, at - 2) in words("articles"))
            preposition, end = word_at(tokens, start - 1), self._endings.end_of(tokens, last)
            end = end or (last + 1 if is_adverb else None)
            if end is None or any(map(is_joined, tokens[end : end + 1])):
                continue
            if preposition in words("prepositions"):
                is_open = isinstance(token, Mark) and token.facts[0].text.isdecimal()
                # An adjective or a bare count there has its noun still to come.
                if not (is_adverb or (is_open and end == at + 1)):
                    yield (
                        (
                            min(said),
                            " ".join(word_at(tokens, n) for n in range(start - 1, at)).strip(),
                        ),
                        start - 1,
                        end,
                    )
            elif is_adverb and start == at:
                yield (min(said), ""), at, end
