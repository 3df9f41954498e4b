"""What a domain's `test` blocks expect, and whether it holds."""

from __future__ import annotations

import re
from contextlib import suppress

from igendsl.batch.records import records_of
from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.knowledge.notes import Note
from igendsl.knowledge.readers.json_text import parse_json
from igendsl.knowledge.readers.source import Row, noted
from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.syntax import Case, CaseRecord, Expectation

# Scripts that put no space between words have no case either.
_WORD_CHARACTER = "[0-9A-Za-zÀ-ÖØ-öø-ɏΆ-ԯ]"

Met = tuple[str, CaseRecord, Expectation]
"""An expectation that holds, with the name of its test and its record."""


def checks(case: Case) -> list[tuple[CaseRecord, list[Expectation]]]:
    """Each record with the expectations below it. Any above the first record are the first's."""
    found: list[tuple[CaseRecord, list[Expectation]]] = []
    expectations: list[Expectation] = []
    for line in case.body:
        if isinstance(line, CaseRecord):
            expectations = [] if found else expectations
            found.append((line, expectations))
        elif isinstance(line, Expectation):
            expectations.append(line)
    return found


def is_one_table(domain: Domain) -> bool:
    """Whether the `record` lines of a test bear on each other's texts."""
    return domain.shaping.has_groups or domain.computer.needs_table


def record_of(domain: Domain, line: CaseRecord, case: Case | None = None) -> Record:
    """The record that a line becomes or joins, in the table of its test's `record` lines."""
    lines = [each for each, _ in checks(case)] if case and is_one_table(domain) else [line]
    # Notes follow a row into its group, so one serves to find it again.
    mark = Note("tested", "")
    at = line.at or Position("")
    rows = [
        noted(Row(parse_json(each.json, place), place), [mark] if each is line else [])
        for each in lines
        for place in [each.at or at]
    ]
    for row in records_of(domain, rows):
        if mark in row.notes:
            if isinstance(row.data, IgenError):
                raise row.data
            return domain.read(row.data, None, row.at)
    raise fault("no-record", "by the domain's table statements this line gives no record", at)


def holds(expectation: Expectation, text: str) -> bool:
    if expectation.kind == "text":
        return text == expectation.text
    return contains(text, expectation.text) == (expectation.kind == "says")


def contains(text: str, phrase: str) -> bool:
    """Whether the text has the phrase as whole words. Its first letter may be in either case."""
    before = f"(?<!{_WORD_CHARACTER})" if re.match(_WORD_CHARACTER, phrase) else ""
    after = f"(?!{_WORD_CHARACTER})" if re.match(_WORD_CHARACTER, phrase[-1:]) else ""
    pattern = f"{before}(?i:{re.escape(phrase[:1])}){re.escape(phrase[1:])}{after}"
    return re.search(pattern, text) is not None


def expectations_met(domain: Domain) -> set[Met]:
    """Return the expectations of the domain's tests that hold."""
    met: set[Met] = set()
    for case in domain.program.all(Case):
        for line, expectations in (each for each in checks(case) if each[1]):
            with suppress(IgenError):
                text = domain.generate(record_of(domain, line, case)).text
                met.update((case.name, line, each) for each in expectations if holds(each, text))
    return met
