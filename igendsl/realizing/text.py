"""A generated text, with the facts that it says and those that it could not."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from igendsl.knowledge.frames import Fact
from igendsl.language.diagnostics import Position


@dataclass(slots=True)
class Said:
    """A fact, the characters that first say it, and the rule that consumed it."""

    fact: Fact
    start: int
    end: int
    rule: Position | None


@dataclass(slots=True)
class Unsaid:
    fact: Fact
    reason: str


@dataclass(slots=True)
class Text:
    """`facts` is in order of mention, with one entry for each fact said."""

    text: str
    facts: list[Said]
    unsaid: list[Unsaid]

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        """One line of `generate --format jsonl`."""
        return {
            "text": self.text,
            "facts": [
                describe(s.fact) | {"start": s.start, "end": s.end, "rule": str(s.rule or "")}
                for s in self.facts
            ],
            "unsaid": [describe(each.fact) | {"reason": each.reason} for each in self.unsaid],
        }


def describe(fact: Fact) -> dict[str, Any]:
    """A fact as every JSON report gives it."""
    return {"subject": fact.subject.title, "attribute": fact.attribute, "value": fact.text}
