"""What a trace says about rules: which were used, and how reports cite them."""

from __future__ import annotations

from dataclasses import dataclass

from igendsl.domain import Trace
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.naming import EntityName
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import Position
from igendsl.language.formatter import format_tag
from igendsl.language.program import Program
from igendsl.language.syntax import Line, Production
from igendsl.language.tokens import quote
from igendsl.learning.merging.topics import quoted
from igendsl.planning.messages import Tag


@dataclass(frozen=True, slots=True)
class Citation:
    """A rule's `file:line`, and the rule as it is written."""

    at: str
    source: str

    @classmethod
    def of(cls, line: Line) -> Citation:
        return cls(str(line.at or ""), quoted(line)[1:-1])

    def __str__(self) -> str:
        return f"{self.at}  {self.source}".strip()


class Citations:
    """Finds a domain's rules by their place."""

    def __init__(self, program: Program) -> None:
        lines = (*program.statements, *(entry.production for entry in program.entries()))
        self._lines = {line.at: line for line in lines}

    def at(self, place: Position | None) -> Citation | None:
        return Citation.of(self._lines[place]) if place and place in self._lines else None


def productions_used(trace: Trace) -> list[Production]:
    """The productions of every sentence, from the top of each derivation down."""
    sentences = (sentence for _, cover in trace.passages for sentence in cover.sentences)
    return [edge.rule.production for each in sentences for _, edge in each.derivation()]


def worded(name: EntityName) -> str:
    return " ".join(part if isinstance(part, str) else part.text for part in name.parts)


def called(entity: Frame, pool: Pool) -> str:
    """An entity by its name, or failing that by its place in the record."""
    name = pool.name(entity)
    return worded(name) if name else entity.title


def spelled(fact: Fact) -> str:
    """A fact on one line, for people."""
    return f"{fact.subject.title}: {fact.attribute} = {quote(fact.text)}"


def spelled_tag(tag: Tag, pool: Pool) -> str:
    """A tag with its values, for people."""
    values = (called(fact.target, pool) if fact.target else fact.text for fact in tag.facts)
    return f"{format_tag(tag.name)} = {', '.join(map(quote, values))}"
