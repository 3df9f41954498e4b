"""Turning texts as they are now into `test` blocks."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterable
from contextlib import suppress
from typing import Any

from igendsl.domain import Domain
from igendsl.knowledge.plain import plain
from igendsl.knowledge.readers import Row
from igendsl.knowledge.tables import Shaped
from igendsl.knowledge.typed import Typed
from igendsl.language.diagnostics import IgenError, fault
from igendsl.language.formatter import format_statements
from igendsl.language.syntax import Blank, Case, CaseRecord, Expectation, key
from igendsl.learning.expectations import checks, record_of
from igendsl.learning.merging.splicing import styled_like

NAME_WORDS = 6
_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false")

KeyedValues = Container[tuple[str, str]]
"""Values, each with the key of its attribute."""


def tests_for(domain: Domain, rows: Iterable[Row]) -> list[Case]:
    """Return a test of each row's present text, but for those that the domain already tests so.

    A test's record lacks the values that the rules leave out, unless the text needs them.
    """
    cases = domain.program.all(Case)
    names = {case.name for case in cases}
    have = {e.text for case in cases for _, es in checks(case) for e in es if e.kind == "text"}
    made = []
    for row in rows:
        record, text = _pinned(domain, row)
        if text not in have:
            have.add(text)
            names.add(name := _name(text, names))
            made.append(Case(name, (record, Expectation("text", text))))
    return made


def with_tests(source: str, cases: Iterable[Case]) -> str:
    """Return a file's text with the tests at its end, and every earlier byte as it was."""
    added = format_statements(line for case in cases for line in (Blank(), case))
    gap = "\n" * (2 - source.endswith("\n")) if source.strip() else ""
    return source + styled_like(source.removeprefix("\ufeff"), gap + added)


def _pinned(domain: Domain, row: Row) -> tuple[CaseRecord, str]:
    record = domain.read(row.data, None, row.at)
    text = domain.generate(record).text
    shown = {(fact.key, fact.text) for fact in domain.select(record).pool.record.facts}
    hidden = {(fact.key, fact.text) for fact in record.facts} - shown
    data = row.data.data if isinstance(row.data, Shaped) else row.data
    for left_out in (hidden, ()):
        line = CaseRecord(_json(data, "", left_out) or "{}", at=row.at)
        with suppress(IgenError):
            if domain.generate(record_of(domain, line)).text == text:
                return line, text
    message = "this record gives another text when it stands alone as JSON, so cannot be a test"
    hint = "write its `test` block yourself, with a `record` line for each row that it needs"
    raise fault("bad-record", message, row.at, hint)


def _json(data: Any, attribute: str, hidden: KeyedValues) -> str | None:
    """The data on one line, with its numbers as they were spelled; None if nothing is left."""
    value = plain(data)
    if value is None or isinstance(value, str):
        if value is None or (key(attribute), value) in hidden:
            return None
        is_literal = isinstance(value, Typed) and _LITERAL.fullmatch(value)
        return str(value) if is_literal else json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        if attribute == "@triples":
            value = [each for each in value if _json(each[-1], str(each[1]), hidden)]
        parts = [_json(each, attribute, hidden) for each in value]
        return f"[{', '.join(filter(None, parts))}]" if any(parts) else None
    pairs = [
        f"{json.dumps(str(name), ensure_ascii=False)}: {spelled}"
        for name, held in value.items()
        if (spelled := _json(held, str(name), hidden))
    ]
    return f"{{{', '.join(pairs)}}}" if pairs else None


def _name(text: str, taken: Container[str]) -> str:
    name = opening = " ".join(text.split()[:NAME_WORDS])[:60].rstrip(".,;:") or "no text"
    count = 1
    while name in taken:
        count += 1
        name = f"{opening} ({count})"
    return name
