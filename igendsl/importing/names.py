"""OpenSchema's names and paths in our language, and the warnings that an import collects."""

from __future__ import annotations

from igendsl.knowledge.frames import TYPE
from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.syntax import Path
from igendsl.language.tokens import RESERVED

PathNames = tuple[str, ...]
"""A variable, and the attributes that follow it."""

CONCEPT = "c-"
SYMBOL_PREFIXES = (CONCEPT, "wn-")
"""OpenSchema marks a concept with `c-`, and one that is a WordNet sense with `wn-` after that."""

_TAKEN = frozenset({*RESERVED, "anything", "value", "root", "attribute"})


def way(text: str) -> PathNames:
    """The steps of `person.birth.#TYPE`."""
    return tuple(TYPE if step == "#TYPE" else step for step in text.split(".") if step)


def plain(name: str) -> str:
    """A variable's or a predicate's name, changed if our language has a use for the word."""
    name = "-".join(filter(None, name.split("-")))
    return f"the-{name}" if name in _TAKEN else name


def path(steps: PathNames) -> Path:
    return Path.of(plain(steps[0]), *steps[1:])


def warning(code: str, message: str, at: Position, hint: str = "") -> Diagnostic:
    return Diagnostic(code, message, at, hint, "warning")
