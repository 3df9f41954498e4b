"""Planning a record from the text of a domain, and reading the plan back as plain strings."""

from collections.abc import Sequence
from typing import Any

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.naming import Names
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.records import Reading
from igendsl.language.compiler import prelude
from igendsl.language.parser import parse_strictly
from igendsl.language.settings import Settings
from igendsl.language.syntax import Setting, Statement, TypeDeclaration
from igendsl.planning.messages import Message
from igendsl.planning.planner import Plan, Planner
from igendsl.selection.selector import Selector


class Stages:
    """Selection and planning alone. What no rule omits is selected."""

    def __init__(self, source: str = "") -> None:
        statements: Sequence[Statement] = parse_strictly(f"{source}\notherwise select", "d.igen")
        settings = Settings().changed(each for each in statements if isinstance(each, Setting))
        types = [each for each in statements if isinstance(each, TypeDeclaration)]
        ontology = Ontology((each.name, parent.text) for each in types for parent in each.parents)
        conditions = Conditions(settings, ontology)
        names = Names([*statements, *prelude()], conditions)
        self.selector = Selector(statements, conditions, names)
        self.planner = Planner(statements, conditions)

    def pool(self, data: Any) -> Pool:
        return self.selector.select(Reading().record(data)).pool

    def plan(self, data: Any, trace: bool = False) -> Plan:
        return self.planner.plan(self.pool(data), trace)

    def said(self, data: Any) -> list[str]:
        """Each message as `tag=value,value tag=value`."""
        pool = self.pool(data)
        return [spelled(message, pool) for message in self.planner.plan(pool).messages]


def spelled(message: Message, pool: Pool) -> str:
    tags = []
    for tag in message.tags:
        names = [fact.target and pool.name(fact.target) for fact in tag.facts]
        values = [
            " ".join(p if isinstance(p, str) else p.text for p in name.parts) if name else fact.text
            for fact, name in zip(tag.facts, names, strict=True)
        ]
        tags.append(f"{tag.name}={','.join(values)}")
    return " ".join(tags)


def triples(*rows: str) -> dict[str, Any]:
    """A graph from rows such as `Ada knows Bo`."""
    return {"@triples": [row.split() for row in rows]}
