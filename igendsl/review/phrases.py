"""A generated or matched text cut into phrases, each with the facts and rules behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from igendsl.domain import Domain
from igendsl.knowledge.frames import Fact, Record
from igendsl.knowledge.pool import Pool
from igendsl.learning.matched import MatchedText
from igendsl.realizing.spans import TokenSpan
from igendsl.review.tracing import Citation, Citations, called, spelled

_FORMS = {
    "exact": "spelled as in the record",
    "format": "the same date or number in another format",
    "item": "one item of the value",
    "partial": "a part of the value",
    "fuzzy": "a near spelling",
    "alias": "other words, from the dictionary",
    "pronoun": "a pronoun",
}


class Annotation(NamedTuple):
    """What is known of some characters: the fact that they say, a remark, and the rule."""

    start: int
    end: int
    fact: str = ""
    remark: str = ""
    rule: Citation | None = None


@dataclass(frozen=True, slots=True)
class AnnotatedText:
    """A text with its notes. `missing` are the facts that it does not say."""

    record: str
    text: str
    notes: tuple[Annotation, ...]
    missing: tuple[str, ...]

    def phrases(self) -> Iterator[tuple[str, list[Annotation]]]:
        """The whole text, cut wherever a note starts or ends."""
        starting: dict[int, list[Annotation]] = {}
        for note in self.notes:
            starting.setdefault(note.start, []).append(note)
        notes: list[Annotation] = []
        for start, end in pairwise(
            sorted({0, len(self.text), *starting, *(n.end for n in self.notes)})
        ):
            notes = [note for note in (*starting.get(start, ()), *notes) if note.end > start]
            yield self.text[start:end], notes


def generated(domain: Domain, records: Iterable[Record]) -> Iterator[AnnotatedText]:
    """The text of each record: values with their facts, and other words with their production."""
    citations = Citations(domain.program)
    for record in records:
        trace = domain.trace(record, variants=1)
        notes = [
            Annotation(s.start, s.end, spelled(s.fact), "", citations.at(s.rule))
            for s in trace.text.facts
        ]
        notes += (
            Annotation(each.start, each.end, "", remark, citations.at(each.rule))
            for each in trace.text.tokens
            if (remark := _remark(each, trace.selection.pool))
        )
        missing = tuple(f"{spelled(each.fact)} ({each.reason})" for each in trace.text.unsaid)
        yield AnnotatedText(str(record.at or ""), trace.text.text, tuple(notes), missing)


def matched(text: MatchedText, domain: Domain | None = None) -> AnnotatedText:
    """A person's text, with the fact that each match says and how it was found.

    A value is shown only if the text says it and the domain, if one is given, selects it.
    """
    kept = {fact.index for fact in domain.select(text.record).pool.owed()} if domain else None

    def shown(fact: Fact) -> str:
        return spelled(fact) if kept is None or fact.index in kept else _without_value(fact)

    notes = []
    for match in text.matches:
        how = _FORMS[match.form]
        notes += [Annotation(match.start, match.end, shown(fact), how) for fact in match.facts]
        if match.entity and not match.facts:
            notes.append(
                Annotation(match.start, match.end, "", f"mentions {match.entity.title}: {how}")
            )
    found = {fact for match in text.matches for fact in match.facts}
    missing = (_without_value(f) for f in text.record.facts if not (f.is_structure or f in found))
    return AnnotatedText(str(text.record.at or ""), text.text, tuple(notes), tuple(missing))


def _without_value(fact: Fact) -> str:
    return f"{fact.subject.title}: {fact.attribute}"


def _remark(token: TokenSpan, pool: Pool) -> str:
    """What some characters are, where the facts that they say do not tell."""
    if token.entity is not None:
        return f"mentions {called(token.entity, pool)}"
    return {"words": "words of the rule", "attribute": "the attribute's name"}.get(token.kind, "")
