"""One record for every fault in a rule file or a record, and the exception that carries it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

_SIMILAR = 0.7


class Position(NamedTuple):
    """A stretch of one line. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What is wrong, where, and how to mend it. `code` is stable, like `unknown-predicate`.

    `undefined` is the name that has no definition, where that is the fault.
    """

    code: str
    message: str
    at: Position | None = None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    source_line: str = ""
    undefined: str = ""

    def __str__(self) -> str:
        place = f"{self.at}: " if self.at else ""
        hint = f" ({self.hint})" if self.hint else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}{hint}"


class IgenError(Exception):
    """A fault in the user's files or data; anything else that is raised is a bug of ours."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def fault(code: str, message: str, at: Position | None = None, hint: str = "") -> IgenError:
    """An error with a single diagnostic, ready to raise."""
    return IgenError(Diagnostic(code, message, at, hint))


def closest(name: str, known: Iterable[str], cutoff: float = _SIMILAR) -> str | None:
    """The known name that is spelled most like this one, whatever the case, if any is close."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in sorted(known)}
    close = get_close_matches(name.casefold(), folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "", sigil: str = "") -> str:
    """A hint that names the closest known name after its `sigil`, or else the other hint."""
    close = closest(name, known)
    return f"did you mean `{sigil}{close}`?" if close else otherwise
