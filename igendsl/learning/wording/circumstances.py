"""A sentence about an event, as a core with a place for the phrases that tell where and when.

`Ayr beat Hull 3-1 at Dam Park on 4 May` gives the core `Ayr beat Hull 3-1` with a place, and two
phrases that may go with any core of the same facts. No tagger is needed, only prepositions.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from igendsl.learning import tuning
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.cutting import Piece
from igendsl.learning.wording.marks import GAP, Cue, Joined, Mark, MarkedText, Token, word_at
from igendsl.learning.wording.tagging import Tagger
from igendsl.text.sentences import STOPS

WITH, ALL = "WITH_", "ALL_"
"""Open the category of a core's phrases; and of a run of them, which is also a token in it."""

_LONGEST_LEAD = 5
"""The words before a value in such a phrase, as in `in front of a crowd of`."""

Span = tuple[int, int]


class Circumstances:
    """A tag is a circumstance if it often follows a preposition, and keeps to no other tag."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._tagger = tagger
        beside: dict[str, Counter[str]] = defaultdict(Counter)
        phrased: Counter[str] = Counter()
        for sentence in (each for text in texts if is_nameless(text) for each in text.sentences):
            tags = _tags(sentence)
            for tag in tags:
                beside[tag].update(tags)
            phrased.update({t for a, b in self._phrases(sentence) for t in _tags(sentence[a:b])})
        self._free = {
            tag
            for tag, own in beside.items()
            if phrased[tag] >= max(tuning.LEAST_SUBJECTS, tuning.PHRASED * own[tag])
            if not any(
                other != tag and min(n / own[tag], n / beside[other][other]) >= tuning.NEARLY_ALL
                for other, n in own.items()
            )
        }

    def pieces(self, whole: Piece) -> Iterator[Piece]:
        """The core and its phrases. A sentence with a negation or a paraphrase is not cut."""
        tokens = list(whole.tokens)
        words = [each for each in tokens if isinstance(each, str)]
        if not self._free or any(isinstance(w, Cue) or self._tagger.is_negator(w) for w in words):
            return
        spans = [s for s in self._phrases(tokens) if _tags(tokens[slice(*s)]) <= self._free]
        fronted = self._fronted(tokens, spans)
        start = fronted[-1][1] + 1 if fronted else 0
        run = self._last_run(tokens, [span for span in spans if span[0] >= start], start)
        stop = next(at for at in range(start, len(tokens)) if word_at(tokens, at) in set(STOPS))
        # After a comma, a phrase would be read as a part of what the comma sets off.
        if not run and (not self._tagger.can_cut or "," in tokens[start:]):
            return
        first, last = (run[0][0], run[-1][1]) if run else (stop, stop)
        before, after = tokens[start:first], tokens[last:]
        if not (held := _tags([*before, *after])) or GAP in (*before, *after):
            return
        category = circumstance_of(held)
        yield whole._replace(tokens=[*before, ALL + category, *after], is_reduced=True)
        for a, b in (*fronted, *run):
            yield Piece(category, tokens[a:b], whole.about, a)

    def _phrases(self, tokens: Sequence[Token]) -> Iterator[Span]:
        """Each preposition with the one value that it leads to, and any noun that closes them."""
        tagger, floor = self._tagger, 0
        for at, token in enumerate(tokens):
            if not isinstance(token, Mark):
                continue
            start = None
            for place in range(at - 1, max(floor, at - _LONGEST_LEAD) - 1, -1):
                word = word_at(tokens, place)
                if word in tagger.words("prepositions"):
                    start = start if word in tagger.words("of_words") else place
                elif word not in tagger.words("articles") and not self._is_noun(tokens, place):
                    break
            floor = at + 1 + self._is_noun(tokens, at + 1)
            if start is not None and not is_variant(token):
                yield start, floor

    def _is_noun(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether a noun stands here that no value counts, as one does in `3 goals at`."""
        word, tagger = word_at(tokens, at), self._tagger
        is_word = tagger.is_content(word) and not isinstance(word, Joined)
        is_verb = is_word and (tagger.is_finite(tokens, at) or tagger.is_participle(tokens, at))
        return is_word and "noun" in tagger.parts(word) and not is_verb

    def _fronted(self, tokens: Sequence[Token], spans: Sequence[Span]) -> list[Span]:
        """The phrases that open the sentence, if a comma sets them off."""
        found: list[Span] = []
        for span in spans:
            if span[0] == (found[-1][1] if found else 0):
                found.append(span)
        return found if found and word_at(tokens, found[-1][1]) == "," else []

    def _last_run(self, tokens: Sequence[Token], spans: Sequence[Span], start: int) -> list[Span]:
        """The phrases in a row that close the sentence, but for any words that say no fact.

        The first phrase after a verb belongs to it, so a value besides the subject must come first.
        """
        run: list[Span] = []
        for span in reversed(spans):
            end = run[0][0] if run else len(tokens)
            between = tokens[span[1] : end]
            is_last = (
                not run and not _tags(between) and (not self._tagger.can_cut or not between[1:])
            )
            if not (is_last or (run and list(between) in ([], [","]))):
                break
            run.insert(0, span)
        while run and not self._follows_value(tokens, start, run[0][0]):
            del run[0]
        return run

    def _follows_value(self, tokens: Sequence[Token], start: int, at: int) -> bool:
        at -= 1 + self._is_noun(tokens, at - 1)
        return at > start and isinstance(tokens[at], Mark)


def circumstance_of(tags: Iterable[str]) -> str:
    """The category of the phrases that go with a core of these tags."""
    first, *_, last = sorted([*tags] * 2)
    words = (*name_words(first), *name_words(last))
    return WITH + re.sub(r"\W+", "_", " ".join(dict.fromkeys(words))).upper()


def is_variant(token: Token) -> bool:
    """Whether it prints an attribute that is named as another and more, as `previous_sales` is.

    Only the rest of its sentence tells the two apart.
    """
    return any(
        {*name_words(facts[0].attribute)} < {*name_words(tag.name)}
        for tag in (token.tags if isinstance(token, Mark) else ())
        for facts in tag.subject.facts.values()
    )


def is_nameless(text: MarkedText) -> bool:
    """Whether the text is about one flat record that has no name."""
    roots = text.pool.record.roots
    return len(roots) == 1 and roots[0].label is None and text.pool.name(roots[0]) is None


def _tags(tokens: Sequence[Token]) -> set[str]:
    return {tag.name for each in tokens if isinstance(each, Mark) for tag in each.tags}
