"""A generated text, with the facts that it says and those that it could not."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.notes import Note
from igendsl.language.diagnostics import Position, fault
from igendsl.realizing.spans import TokenSpan


@dataclass(slots=True)
class Said:
    """A fact, the characters that first say it, and the rule that consumed it."""

    fact: Fact
    start: int
    end: int
    rule: Position | None


@dataclass(slots=True)
class Unsaid:
    """It is `intended`, and no cause for a warning, if a condition read it and left it out."""

    fact: Fact
    reason: str
    for_length: bool = False
    intended: bool = False

    def to_json(self) -> dict[str, Any]:
        intended = {"intended": True} if self.intended else {}
        return {**describe(self.fact), "reason": self.reason, **intended}


@dataclass(frozen=True, slots=True)
class Limit:
    """The most that a text may have. Words are what white space divides."""

    size: int
    unit: Literal["characters", "words"] = "characters"

    def __post_init__(self) -> None:
        if self.unit not in ("characters", "words") or type(self.size) is not int or self.size < 1:
            message = f"a text cannot be limited to {self.size!r} {self.unit}"
            raise fault("bad-limit", message, None, "give 1 or more `characters` or `words`")

    def __str__(self) -> str:
        return f"{self.size} {self.unit.removesuffix('s' * (self.size == 1))}"

    def allows(self, text: str) -> bool:
        return len(text if self.unit == "characters" else text.split()) <= self.size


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

    `outputs` has a text for each of the domain's `output` statements, by name. Only the text
    of a trace has `tokens`.
    """

    text: str
    facts: list[Said]
    unsaid: list[Unsaid] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    markup: list[Markup] = field(default_factory=list)
    outputs: dict[str, Text] = field(default_factory=dict)
    tokens: list[TokenSpan] = field(default_factory=list)

    def __str__(self) -> str:
        return self.text

    @property
    def lost(self) -> list[Unsaid]:
        """The unsaid facts that are not left out on purpose."""
        return [each for each in self.unsaid if not each.intended]

    def shifted(self, offset: int) -> Text:
        """A copy whose spans are for a text with this many characters before it."""
        return replace(
            self,
            facts=[replace(s, start=s.start + offset, end=s.end + offset) for s in self.facts],
            markup=[replace(s, start=s.start + offset, end=s.end + offset) for s in self.markup],
            tokens=[s._replace(start=s.start + offset, end=s.end + offset) for s in self.tokens],
        )

    def to_json(self) -> dict[str, Any]:
        """One line of `generate --format jsonl`. Notes, markup and outputs are there if any."""
        line: dict[str, Any] = {
            "text": self.text,
            "facts": [
                describe(s.fact) | {"start": s.start, "end": s.end, "rule": str(s.rule or "")}
                for s in self.facts
            ],
            "unsaid": [each.to_json() for each in self.unsaid],
        }
        if notes := [each.to_json() for each in self.notes if not each.private]:
            line["notes"] = notes
        if self.markup:
            line["markup"] = [each.to_json() for each in self.markup]
        if self.outputs:
            line["outputs"] = {name: each.to_json() for name, each in self.outputs.items()}
        return line


def describe(fact: Fact) -> dict[str, Any]:
    """A fact as every JSON report gives it."""
    return {"subject": fact.subject.title, "attribute": fact.attribute, "value": fact.text}
