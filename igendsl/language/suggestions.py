"""The small words of messages."""

from __future__ import annotations

from collections.abc import Iterable

from igendsl.language.diagnostics import Position

MOST_LISTED = 12


def listed(names: Iterable[str], sigil: str = "") -> str:
    """Some of the names, in backticks."""
    every = list(dict.fromkeys(names))
    shown = ", ".join(f"`{sigil}{name}`" for name in every[:MOST_LISTED])
    return shown + ", ..." * (len(every) > MOST_LISTED)


def counted(number: int, noun: str) -> str:
    """`no argument`, `1 argument`, `2 arguments`."""
    return f"{number or 'no'} {noun}{'s' * (number > 1)}"


def place(at: Position | None) -> str:
    return str(at) if at else "another line"
