"""The terminal: consoles on which users' text stays text, and the one way to show a diagnostic."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from igendsl.language.diagnostics import Diagnostic
from igendsl.language.tokens import escape_invisible

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from igendsl.knowledge.notes import Note

SHOWN_WIDTH = 120
_COLOURS = {"error": "bold red", "warning": "bold yellow"}
_MARGIN = "bold blue"
_BETWEEN_SPACES = re.compile("[^\n\t\xa0\u202f]+")


def _console(to_stderr: bool) -> Console:
    from rich.console import Console

    return Console(stderr=to_stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def stdout() -> Console:
    """The console for results."""
    return _console(to_stderr=False)


def stderr() -> Console:
    """The console for everything else."""
    return _console(to_stderr=True)


def safe(text: str) -> str:
    """The text with an escape for each control character, other than new lines and tabs."""
    if text.isprintable():
        return text
    return _BETWEEN_SPACES.sub(lambda found: escape_invisible(found[0]), text)


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """Print each diagnostic on standard error."""
    console = stderr()
    for diagnostic in diagnostics:
        console.print(render(diagnostic))


def show_line(diagnostic: Diagnostic) -> None:
    """Print a diagnostic on one line of standard error."""
    print(safe(str(diagnostic).replace("\n", " ")), file=sys.stderr)


def show_note(note: Note) -> None:
    show_line(Diagnostic(note.code, note.message, note.at, note.hint, "warning"))


def render(diagnostic: Diagnostic) -> Text:
    """The code and message, the place, the source line with a caret under the fault, the hint."""
    from rich.text import Text

    at, colour = diagnostic.at, _COLOURS[diagnostic.severity]
    number = str(at.line) if at and at.line else ""
    gutter = " " * len(number)
    text = Text()
    text.append(f"{diagnostic.severity}[{diagnostic.code}]", colour)
    text.append(f": {safe(diagnostic.message)}\n", "bold")
    if at:
        text.append(f"{gutter}--> ", _MARGIN)
        text.append(escape_invisible(str(at)) + f":{at.column}" * bool(at.column) + "\n")
    if at and diagnostic.source_line:
        line, carets = _excerpt(diagnostic.source_line, at.column, at.length)
        text.append(f"{number} | ", _MARGIN).append(line + "\n")
        if at.column:
            text.append(f"{gutter} | ", _MARGIN).append(carets + "\n", colour)
    if diagnostic.hint:
        text.append(f"{gutter} = ", _MARGIN).append("hint: ", "bold")
        text.append(safe(diagnostic.hint) + "\n")
    return text


def _excerpt(line: str, column: int, length: int) -> tuple[str, str]:
    """The part of a line around a fault, and the carets that go under it."""
    from rich.cells import cell_len

    start = max(column - 1, 0)
    left = max(start - SHOWN_WIDTH // 2, 0) if len(line) > SHOWN_WIDTH else 0
    right = left + SHOWN_WIDTH
    end = min(start + length, right)
    before, marked, after = (
        escape_invisible(part.replace("\t", "  "))
        for part in ("…" * bool(left) + line[left:start], line[start:end], line[end:right])
    )
    shown = before + marked + after + "…" * (right < len(line))
    return shown, " " * cell_len(before) + "^" * max(cell_len(marked), 1)
