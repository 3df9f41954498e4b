"""What a domain's `test` blocks expect, and whether it holds."""

from __future__ import annotations

import re
from contextlib import suppress

from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.knowledge.readers.json_text import parse_json
from igendsl.language.diagnostics import IgenError, Position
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


def record_of(domain: Domain, line: CaseRecord) -> Record:
    at = line.at or Position("")
    return domain.read(parse_json(line.json, at), None, at)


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
        for line, expectations in checks(case):
            with suppress(IgenError):
                text = domain.generate(record_of(domain, line)).text
                met.update((case.name, line, each) for each in expectations if holds(each, text))
    return met
