"""Finding the name that a person meant, and the small words of messages."""

from __future__ import annotations

from collections.abc import Iterable

from igendsl.language.diagnostics import Position

MOST_LISTED = 12
_SIMILAR = 0.7


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that is spelled most like this one, whatever the case, if any is close."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in sorted(known)}
    close = get_close_matches(name.casefold(), folded, n=1, cutoff=_SIMILAR)
    return folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str, sigil: str = "") -> str:
    """A hint that names the closest known name, or else the other hint."""
    close = closest(name, known)
    return f"did you mean `{sigil}{close}`?" if close else otherwise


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
