"""A generated text, with the facts that it says and those that it could not."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.notes import Note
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


@dataclass(frozen=True, slots=True)
class Markup:
    """Characters that a rule set apart. Only a heading has a `level`.

    A heading or a bullet is a whole line of the text. A bullet's span includes its `- `.
    """

    kind: Literal["heading", "bullet", "bold", "italic"]
    start: int
    end: int
    level: int = 0

    def to_json(self) -> dict[str, Any]:
        level = {"level": self.level} if self.level else {}
        return {"kind": self.kind, "start": self.start, "end": self.end, **level}


@dataclass(slots=True)
class Text:
    """`facts` is in order of mention, with one entry for each fact said.

    `outputs` has a text for each of the domain's `output` statements, by name.
    """

    text: str
    facts: list[Said]
    unsaid: list[Unsaid] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    markup: list[Markup] = field(default_factory=list)
    outputs: dict[str, Text] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        """One line of `generate --format jsonl`. Notes, markup and outputs are there if any."""
        line: dict[str, Any] = {
            "text": self.text,
            "facts": [
                describe(s.fact) | {"start": s.start, "end": s.end, "rule": str(s.rule or "")}
                for s in self.facts
            ],
            "unsaid": [describe(each.fact) | {"reason": each.reason} for each in self.unsaid],
        }
        if self.notes:
            line["notes"] = [each.to_json() for each in self.notes]
        if self.markup:
            line["markup"] = [each.to_json() for each in self.markup]
        if self.outputs:
            line["outputs"] = {name: each.to_json() for name, each in self.outputs.items()}
        return line


def describe(fact: Fact) -> dict[str, Any]:
    """A fact as every JSON report gives it."""
    return {"subject": fact.subject.title, "attribute": fact.attribute, "value": fact.text}
