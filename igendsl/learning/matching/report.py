"""A matched text as `align` reports it."""

from __future__ import annotations

from typing import Any

from igendsl.knowledge.frames import Fact
from igendsl.learning.matched import MatchedText
from igendsl.realizing.text import describe


def unmatched(text: MatchedText) -> list[Fact]:
    """The record's facts that the text was not found to say."""
    said = {fact for match in text.matches for fact in match.facts}
    return [fact for fact in text.record.facts if not (fact.is_structure or fact in said)]


def to_json(text: MatchedText) -> dict[str, Any]:
    """One line of `align --format jsonl`. Offsets count characters."""
    return {
        "at": str(text.record.at or ""),
        "text": text.text,
        "matches": [
            {
                "start": match.start,
                "end": match.end,
                "words": text.text[match.start : match.end],
                "form": match.form,
                "entity": match.entity and match.entity.title,
                "facts": [describe(fact) for fact in match.facts],
            }
            for match in text.matches
        ],
        "unmatched": [describe(fact) for fact in unmatched(text)],
        "sentences": [list(span) for span in text.sentences],
    }
