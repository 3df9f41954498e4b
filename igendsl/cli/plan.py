"""`igendsl plan`: the paragraphs, groups and messages planned for each record."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from igendsl.cli import batches
from igendsl.knowledge.frames import Record
from igendsl.planning.messages import Message
from igendsl.realizing.text import describe

if TYPE_CHECKING:
    from igendsl.domain import Domain


def configure(parser: argparse.ArgumentParser) -> None:
    batches.add_stage(parser)


def run(args: argparse.Namespace) -> int:
    return batches.show_stage(args, _plan, _lines)


def _plan(domain: Domain, record: Record) -> dict[str, Any]:
    computed = domain.compute(record)
    plan, facts = domain.plan(computed), {fact.index: fact for fact in computed.facts}
    return {
        "paragraphs": [
            [[_message(message) for message in group] for group in paragraph]
            for paragraph in plan.paragraphs
        ],
        "unplanned": [
            describe(facts[index]) | {"reason": reason} for index, reason in plan.unplanned.items()
        ],
    }


def _message(message: Message) -> dict[str, Any]:
    return {
        "predicate": f"say {message.category}" if message.category else message.predicate,
        "focus": message.focus.title,
        "rule": str(message.at or ""),
        "tags": [
            {
                "name": tag.name,
                "subject": tag.subject.title,
                "values": [fact.target.title if fact.target else fact.text for fact in tag.facts],
            }
            for tag in message.tags
        ],
    }


def _lines(result: dict[str, Any]) -> Iterator[str]:
    for number, paragraph in enumerate(result["paragraphs"], 1):
        yield f"paragraph {number}"
        for place, group in enumerate(paragraph):
            if place:
                yield "  --"
            for message in group:
                yield "  {predicate} about {focus}  {rule}".format_map(message).rstrip()
                for tag in message["tags"]:
                    yield f"    ${tag['name']} = {', '.join(map(batches.quoted, tag['values']))}"
    for fact in result["unplanned"]:
        yield f"not planned: {batches.fact_line(fact)} ({fact['reason']})"
