"""A generated or matched text cut into phrases, each with the facts and rules behind it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from igendsl.domain import Domain, Trace
from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.learning.matched import MatchedText
from igendsl.realizing.finishing import english
from igendsl.realizing.finishing.filters import ATTRIBUTE
from igendsl.realizing.tokens import Literal, Paraphrase, Reference, Token, Value
from igendsl.review.tracing import Citation, Citations, called, spelled, worded

_ARTICLE = "(?:an?|the)"
_PRONOUNS = ("it", "its", "they", "them", "their")
_REACH = 200
"""How far to look for a token after one that was not found."""

_FORMS = {
    "exact": "spelled as in the record",
    "format": "the same date or number in another format",
    "item": "one item of the value",
    "partial": "a part of the value",
    "fuzzy": "a near spelling",
    "alias": "other words, from the dictionary",
    "pronoun": "a pronoun",
}


class Note(NamedTuple):
    """What is known of some characters: the fact that they say, a remark, and the rule."""

    start: int
    end: int
    fact: str = ""
    remark: str = ""
    rule: Citation | None = None


@dataclass(frozen=True, slots=True)
class Annotated:
    """A text with its notes. `missing` are the facts that it does not say."""

    record: str
    text: str
    notes: tuple[Note, ...]
    missing: tuple[str, ...]

    def phrases(self) -> Iterator[tuple[str, list[Note]]]:
        """The whole text, cut wherever a note starts or ends."""
        starting: dict[int, list[Note]] = {}
        for note in self.notes:
            starting.setdefault(note.start, []).append(note)
        notes: list[Note] = []
        for start, end in pairwise(
            sorted({0, len(self.text), *starting, *(n.end for n in self.notes)})
        ):
            notes = [note for note in (*starting.get(start, ()), *notes) if note.end > start]
            yield self.text[start:end], notes


def generated(domain: Domain, records: Iterable[Record]) -> Iterator[Annotated]:
    """The text of each record: values with their facts, and other words with their production."""
    citations = Citations(domain.program)
    for record in records:
        trace = domain.trace(record, variants=1)
        notes = [
            Note(s.start, s.end, spelled(s.fact), "", citations.at(s.rule))
            for s in trace.text.facts
        ]
        notes += _own_words(trace, citations)
        missing = tuple(f"{spelled(each.fact)} ({each.reason})" for each in trace.text.unsaid)
        yield Annotated(str(record.at or ""), trace.text.text, tuple(notes), missing)


def matched(text: MatchedText) -> Annotated:
    """A person's text, with the fact that each match says and how it was found."""
    notes = []
    for match in text.matches:
        how = _FORMS[match.form]
        notes += [Note(match.start, match.end, spelled(fact), how) for fact in match.facts]
        if match.entity and not match.facts:
            notes.append(Note(match.start, match.end, "", f"mentions {match.entity.title}: {how}"))
    found = {fact for match in text.matches for fact in match.facts}
    missing = (spelled(f) for f in text.record.facts if not (f.is_structure or f in found))
    return Annotated(str(text.record.at or ""), text.text, tuple(notes), tuple(missing))


def _own_words(trace: Trace, citations: Citations) -> Iterator[Note]:
    """Find the other tokens in the text, in order: finishing gives places only for facts."""
    text, pool = trace.text.text, trace.selection.pool
    places = {each.fact.index: each for each in trace.text.facts}
    sentences = (each for passage, cover in trace.passages for each in passage.sentences(cover))
    cursor, is_lost = 0, False
    for token in (token for sentence in sentences for token in sentence):
        if isinstance(token, Value) and not _is_attribute(token):
            said = [places[f.index] for f in token.tag.facts if f.index in places]
            if ends := [each.end for each in said if each.start >= cursor]:
                cursor, is_lost = max(ends), False
                continue
        spellings, remark = _spellings(token, pool)
        if not spellings:
            continue
        pattern = re.compile(rf"\W*?(?:{_ARTICLE}\W+)??({'|'.join(spellings)})(?!\w)", re.I)
        found = (
            pattern.search(text, cursor, cursor + _REACH)
            if is_lost
            else pattern.match(text, cursor)
        )
        is_lost = found is None
        if found:
            cursor = found.end()
            yield Note(*found.span(1), "", remark, citations.at(token.rule))


def _is_attribute(token: Value) -> bool:
    return any(each.name == ATTRIBUTE for each in token.filters)


def _spellings(token: Token, pool: Pool) -> tuple[list[str], str]:
    """Patterns for the ways in which finishing may have written a token, and what the token is."""
    texts, remark = [], ""
    if isinstance(token, Literal):
        texts, remark = [token.text], "words of the rule"
    elif isinstance(token, Value) and _is_attribute(token):
        texts = [" ".join(map(english.attribute_words, token.tag.attribute))]
        remark = "the attribute's name"
    elif not isinstance(token, Paraphrase):
        entity = token.entity if isinstance(token, Reference) else token.tag.entity
        if entity is not None:
            names = (pool.name(entity), pool.names.short(entity, pool.consulted))
            texts = [worded(name) for name in names if name]
            remark = f"mentions {called(entity, pool)}"
            own = pool.names.pronouns(entity)
            texts += (own.subject, own.object, own.possessive) if own else _PRONOUNS
    ending = "(?:['’]s?)?" if isinstance(token, Reference) else ""
    return [pattern + ending for pattern in map(_pattern, texts) if pattern], remark


def _pattern(text: str) -> str:
    """The words with any marks between them; `a` and `an` are one word."""
    words = re.findall(r"[^\W_]+", text)
    return r"[\W_]+".join("an?" if w.lower() in ("a", "an") else re.escape(w) for w in words)
