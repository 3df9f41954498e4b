"""The stretches that a sentence can do without, and the shorter sentences that are left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import combinations, pairwise

from igendsl.learning import tuning
from igendsl.learning.wording.marks import GAP, Cue, Mark, MarkedText, Sentence, is_joined, word_at
from igendsl.learning.wording.sentences.clauses import breaks_in, is_infinitive, standing_alone
from igendsl.learning.wording.sentences.forms import (
    EDGE,
    Forms,
    forms_of,
    is_figure,
    printed,
    tags_in,
)
from igendsl.learning.wording.sentences.verbs import verbs_in
from igendsl.learning.wording.tagging import Tagger

Span = tuple[int, int]

_PAUSES = frozenset(",;:")


class Omissions:
    """A stretch may go if some writer has what then stands between the nearest two values, with the
    token beyond each. A stretch with a fact that may so go in one sentence needs less in others.
    A sentence may stop at any break, if some writer's clause ends in the same phrase.
    """

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._tagger = tagger
        sentences = [
            [each[at] for at in places]
            for text in texts
            for each in text.sentences
            for places in standing_alone(each, tagger)
        ]
        counts = Counter(tag for text in texts for tag in text.record.roots[0].facts)
        self._lacking = {tag for tag, count in counts.items() if count < len(texts)}
        padded = [(EDGE, *forms_of(each, tagger), EDGE) for each in sentences]
        self._neighbours = {pair for each in padded for pair in pairwise(each)}
        stops = {",", "(", "", *tagger.words("asserting_joints"), *tagger.words("subordinators")}
        self._endings = {
            phrase
            for sentence in sentences
            for end, phrase in self._phrases(sentence)
            if word_at(sentence, end) in stops
        }
        self._links = {
            _link(each[:at], each[at:], reach)
            for each in padded
            for at in range(1, len(each))
            for reach in (0, 1)
        }
        self._optional = {
            forms[start + 1 : end + 1]
            for sentence, forms in zip(sentences, padded, strict=True)
            for verbs in [verbs_in(sentence, tagger)]
            for start, end in self._bridged(forms, 1)
            if self._is_free(sentence, verbs, start, end)
            for tags in [tags_in(sentence[start:end])]
            if tags or GAP in sentence[start:end]
            if tags <= self._lacking or "," in (sentence[start], sentence[end - 1])
        }

    def shortenings(self, sentence: Sentence) -> Iterator[tuple[list[int], list[Span]]]:
        """The places that are kept and the stretches that go, for the sentence and each shorter."""
        forms = (EDGE, *forms_of(sentence, self._tagger), EDGE)
        known = (
            (start, end)
            for start, end in self._bridged(forms, 0)
            if forms[start + 1 : end + 1] in self._optional or self._describes(sentence, start, end)
        )
        verbs, size = verbs_in(sentence, self._tagger), len(sentence)
        bridged = (*self._bridged(forms, 1), *known)
        spans = {each for each in bridged if self._is_free(sentence, verbs, *each)}
        clauses = {
            *self._options(sentence),
            *((at, size) for at in self.ends(sentence) if at < size),
        }
        ordered = sorted(spans | clauses)[: tuning.MOST_OMISSIONS]
        for count in range(tuning.MOST_OMITTED + 1):
            for some in combinations(ordered, count):
                gone = [at for each in some for at in range(*each)]
                kept = [at for at in range(len(sentence)) if at not in gone]
                is_sound = all(self._agree(forms, *pair, clauses) for pair in pairwise(some))
                if is_sound and kept and len(gone) == len({*gone}) and _keeps_cues(sentence, kept):
                    yield kept, list(some)

    def ends(self, sentence: Sentence) -> list[int]:
        """The places before which the sentence may stop."""
        return [
            end
            for end, phrase in self._phrases(sentence)
            if phrase in self._endings and sentence[:end].count("(") == sentence[:end].count(")")
        ]

    def _phrases(self, sentence: Sentence) -> Iterator[tuple[int, Forms]]:
        """Each break, with what stands before it since the last break or verb."""
        forms, breaks = forms_of(sentence, self._tagger), breaks_in(sentence, self._tagger)
        starts = [*verbs_in(sentence, self._tagger), *breaks]
        for end in breaks:
            yield end, forms[max((at for at in starts if at < end), default=0) : end]

    def _describes(self, sentence: Sentence, start: int, end: int) -> bool:
        """Whether the stretch is one value between a count and its noun: `four $genre books`."""
        is_value = end == start + 1 and isinstance(sentence[start], Mark) and start > 0
        noun = self._tagger.lexeme(word_at(sentence, end), "noun")
        return is_value and noun is not None and is_figure(sentence[start - 1])

    def _agree(self, forms: Forms, one: Span, other: Span, clauses: Container[Span]) -> bool:
        """Whether two stretches may both go: a value parts them, or a writer has what is left."""
        between = forms[one[1] + 1 : other[0] + 1]
        if any(map(printed, between)) or (between and (one in clauses or other in clauses)):
            return True
        return _link((*forms[: one[0] + 1], *between), forms[other[1] + 1 :], 0) in self._links

    def _bridged(self, forms: Forms, reach: int) -> Iterator[Span]:
        """The stretches without which a sentence has only links that some writer has."""
        places = range(len(forms) - 1)
        lefts = [_to_value(forms[at::-1], reach)[::-1] for at in places]
        rights = [_to_value(forms[at + 1 :], reach) for at in places]
        for start, end in combinations(places, 2):
            if (forms[start], forms[end + 1]) in self._neighbours:
                yield from [(start, end)] * (lefts[start] + rights[end] in self._links)

    def _is_free(self, sentence: Sentence, verbs: Sequence[int], start: int, end: int) -> bool:
        """Whether nothing that stays needs the stretch: as its verb, its `and` or its bracket."""
        tagger, words = self._tagger, self._tagger.words
        own = forms_of(sentence[start:end], tagger)
        denials = (t for t in sentence[start:end] if isinstance(t, str) and tagger.is_negator(t))
        if own.count("(") != own.count(")") or not all(isinstance(each, Cue) for each in denials):
            return False
        # The `and` may close a list that starts before the stretch.
        joints = words("coordinators")
        first = next((form for form in own if form == "," or form in joints), ",")
        if first != "," and "," in sentence[:start]:
            return False
        is_inside = is_joined(sentence[start]) and (own[0].isalpha() or own[0] in "-–")
        if is_inside or own[-1] in "-–" or not (start or own[-1] in _PAUSES):
            return False
        if self._has_head(sentence, start, end) or (start and own[0] in words("determiners")):
            return False
        if is_infinitive(sentence, start, tagger):
            return False
        gone = [at for at in verbs if start <= at < end]
        joints |= words("relatives") | words("subordinators") | {";"}
        is_clause = own[own[0] == "," and len(own) > 1] in joints
        return not gone or (is_clause and verbs != gone)

    def _has_head(self, sentence: Sentence, start: int, end: int) -> bool:
        """Whether a stretch has the noun or the participle of a phrase that starts before it."""
        tagger, first = self._tagger, sentence[start]

        def is_nominal(tokens: Sentence) -> bool:
            return any(isinstance(each, Mark) or tagger.is_content(each) for each in tokens)

        if not (start and is_nominal([first])):
            return False
        if isinstance(first, str) and not isinstance(first, Cue):
            return bool(tagger.verb(first)) or tagger.parts(first) <= {"noun"}
        return not is_nominal(sentence[end : end + 1])

    def _options(self, sentence: Sentence) -> Iterator[Span]:
        """Each phrase, straight after a value, for a fact that some records lack: `at the Mill`."""
        tagger, words, verbs = self._tagger, self._tagger.words, verbs_in(sentence, self._tagger)
        leads = words("prepositions") - words("of_words") - words("range_closers")
        marks = [at for at, token in enumerate(sentence) if isinstance(token, Mark)]
        for start, at in ((earlier + 1, later) for earlier, later in pairwise(marks)):
            # The value may count or describe a last noun: `before 900 fans`.
            end = (
                at + 1 + (tagger.is_content(word_at(sentence, at + 1)) and at + 2 == len(sentence))
            )
            is_closed = end in (*verbs, len(sentence)) or word_at(sentence, end) in (",", *leads)
            is_phrase = word_at(sentence, start) in leads and _PAUSES.isdisjoint(sentence[start:at])
            is_phrase &= not any(start <= verb < end for verb in verbs)
            is_phrase &= not tagger.is_bound(sentence, start)
            if is_closed and is_phrase and tags_in(sentence[start:end]) & self._lacking:
                yield start, end


def _link(before: Forms, after: Forms, reach: int) -> Forms:
    """The tokens on both sides of a place, as far as the nearest values and `reach` beyond."""
    return _to_value(before[::-1], reach)[::-1] + _to_value(after, reach)


def _to_value(forms: Forms, reach: int) -> Forms:
    size = next((n for n, form in enumerate(forms, 1) if printed(form)), len(forms))
    return forms[: size + reach]


def _keeps_cues(sentence: Sentence, kept: Sequence[int]) -> bool:
    """Whether the words for each unprinted fact all stay or all go, and those for no fact do go."""
    staying = [sentence[at] for at in kept]
    gone = [t for at, t in enumerate(sentence) if isinstance(t, Cue) and at not in kept]
    return GAP not in staying and tags_in(gone).isdisjoint(tags_in(staying))
