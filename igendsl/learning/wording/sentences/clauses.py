"""The stretches of a sentence that could stand as one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.marks import (
    Cue,
    Mark,
    MarkedText,
    Sentence,
    Token,
    word_at,
)
from igendsl.learning.wording.sentences.situations import (
    Situations,
    settings,
    tags_in,
)
from igendsl.learning.wording.tagging import Tagger


class Clauses:
    def __init__(self, situations: Situations, tagger: Tagger, numerals: Numerals) -> None:
        self._situations, self._tagger, self._numerals = situations, tagger, numerals

    def of(self, text: MarkedText, sentence: Sentence) -> Iterator[Sentence]:
        """The sentence, and the shorter ones in it: its clauses, each without a loose end."""
        tagger, clauses = self._tagger, [sentence]
        for at in range(1, len(sentence) - 2):
            joint, rest = word_at(sentence, at + 1), sentence[at + 2 :]
            if sentence[at] == "," and joint in tagger.words("comitatives"):
                clauses.append(sentence[:at])
            elif sentence[at] == "," and joint in tagger.words("coordinators") and self._verb(rest):
                clauses += [sentence[:at], rest]
        clauses += filter(None, [self._without_option(each) for each in clauses])
        for clause in clauses:
            loose = [at for at, token in enumerate(clause) if self._is_loose(token, text)]
            for each in ([] if loose else clause, self._trimmed(clause, loose)):
                marks = [at for at, token in enumerate(each) if isinstance(token, Mark)]
                opening = {word for word, *_ in settings(each[: marks[0]] if marks else each)}
                is_whole = each is sentence and any(map(self._may_be_verb, each[1:]))
                if (is_whole or self._verb(each)) and opening.isdisjoint(tagger.words("pronouns")):
                    yield each

    def _without_option(self, clause: Sentence) -> Sentence:
        """The clause less a last phrase for a fact that some records lack: `before 900 fans`."""
        *_, earlier, last = -1, -1, *(at for at, t in enumerate(clause) if isinstance(t, Mark))
        cut, tagger = earlier + 1, self._tagger
        is_phrase = word_at(clause, cut) in tagger.words("prepositions") - tagger.words("of_words")
        is_phrase &= word_at(clause, cut) not in tagger.words("range_closers")
        is_optional = earlier >= 0 and all(map(self._situations.is_optional, tags_in(clause[cut:])))
        return clause[:cut] if is_phrase and is_optional and tags_in(clause[last:]) else []

    def _may_be_verb(self, token: Token) -> bool:
        return isinstance(token, str) and self._tagger.pack.is_finite_verb(token)

    def _verb(self, tokens: Sentence) -> bool:
        """Whether the tokens have a subject and then a verb."""
        verbs = (at for at in range(len(tokens)) if self._tagger.is_finite(tokens, at))
        return next(verbs, 0) > 0

    def _is_loose(self, token: Token, text: MarkedText) -> bool:
        """Whether a word belongs to this record alone: a number, a name, or a part of a value."""
        if not isinstance(token, str) or not self._tagger.is_content(token):
            return isinstance(token, str) and any(self._numerals.spans(token))
        facts = text.record.facts
        if isinstance(token, Cue) or any(self._tagger.is_named(token, f.attribute) for f in facts):
            return False
        is_name = token.istitle() and len(token) > 1 and not self._tagger.is_unit(token)
        is_part = any(token.lower() in fact.text.lower().split() for fact in facts)
        return is_name or is_part or any(self._numerals.spans(token))

    def _trimmed(self, clause: Sentence, loose: Sequence[int]) -> Sentence:
        """The clause without a last phrase that tells more than its values: `for the hosts`."""
        marks = (at for at, token in enumerate(clause) if isinstance(token, Mark))
        end, tags = max(marks, default=len(clause)) + 1, tags_in(clause)
        tied = {each[0] for each in settings(clause) if self._situations.depends(each, tags)}
        telling = [
            at
            for at in range(end, len(clause))
            if at in loose or word_form(word_at(clause, at)) in tied
        ]
        if not telling or (loose and loose[0] < end):
            return []
        joining = self._tagger.words("of_words")
        starts = range(end, telling[0] + 1)
        commas = [at for at in starts if clause[at] == ","]
        links = [at for at in starts if clause[at] in self._tagger.words("prepositions")]
        cut = (commas or links or [0])[-1]
        is_closed = all(map(self._tagger.is_content, clause[end:cut])) or clause[cut] == ","
        return clause[:cut] if cut and is_closed and clause[cut] not in joining else []
