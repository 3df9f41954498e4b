"""A domain's files to a `Program`: parse, check, and add the prelude."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path

from igendsl.language.diagnostics import IgenError
from igendsl.language.parser import parse, parse_strictly
from igendsl.language.program import Program, assemble
from igendsl.language.syntax import Production, Setting, Statement

PRELUDE = Path(__file__).with_name("prelude.igen")
PRELUDE_FILE = "prelude.igen"


@cache
def prelude() -> tuple[Statement, ...]:
    """The statements of the English prelude."""
    return parse_strictly(PRELUDE.read_text("utf-8"), PRELUDE_FILE)


def prelude_for(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """The prelude, or nothing for a domain with `set prelude = none`."""
    chosen = [s.values for s in statements if isinstance(s, Setting) and s.name == "prelude"]
    return () if chosen[-1:] == [("none",)] else prelude()


def compile_statements(name: str, statements: Iterable[Statement]) -> Program:
    """A program from statements that a learner built. Nothing is checked."""
    own = list(statements)
    return assemble(name, own, prelude_for(own))


def compile_sources(
    name: str, sources: Mapping[str, str], learned: Collection[Production] | None = None
) -> Program:
    """A program from the text of each file; raises IgenError with every error in them."""
    parsed = [parse(text, file) for file, text in sources.items()]
    if errors := [error for each in parsed for error in each.diagnostics]:
        raise IgenError(*errors)
    own = [statement for each in parsed for statement in each.statements]
    return assemble(name, own, prelude_for(own), learned)
