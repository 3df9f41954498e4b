"""`igendsl select`: what the selection rules decide about each fact."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from igendsl.cli import batches
from igendsl.knowledge.data import is_unknown
from igendsl.knowledge.frames import Record
from igendsl.realizing.text import describe

if TYPE_CHECKING:
    from igendsl.domain import Domain

_MARKS = {"selected": "+", "consulted": "?", "omitted": "-"}


def configure(parser: argparse.ArgumentParser) -> None:
    batches.add_stage(parser)


def run(args: argparse.Namespace) -> int:
    return batches.show_stage(args, _decisions, _lines)


def _decisions(domain: Domain, record: Record) -> dict[str, Any]:
    selection = domain.select(record)
    owed = {fact.index for fact in selection.pool.owed()}
    result: dict[str, Any] = {verdict: [] for verdict in _MARKS}
    for fact in selection.record.facts:
        rule = selection.decisions.get(fact.index)
        if not (fact.is_structure or is_unknown(fact) or (fact.subject.origin and not rule)):
            is_read = rule.action == "consult" if rule else fact.computed
            other = "consulted" if is_read else "omitted"
            entry = describe(fact) | {"rule": str(rule.at or "") if rule else ""}
            entry |= {"computed": True} if fact.computed else {}
            result["selected" if fact.index in owed else other].append(entry)
    return result


def _lines(result: dict[str, Any]) -> Iterator[str]:
    for verdict, mark in _MARKS.items():
        for fact in result[verdict]:
            rule = fact["rule"] or ("(computed)" if fact.get("computed") else "(no rule)")
            yield f"{mark} {batches.fact_line(fact):<60}  {rule}"
