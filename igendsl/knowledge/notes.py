"""Notes: what a user should know about a text that was written all the same.

Any stage may `report` one while a text is made. It must do so for every record that the note is
true of, so never from inside a cached function.
"""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from igendsl.language.diagnostics import Position


@dataclass(frozen=True, slots=True)
class Note:
    """`code` is stable, like `fallback`, and `at` is the rule concerned, if one is.

    The message names attributes and rules but holds no value or id, so it is safe in any output,
    and the notes of many records are equal when they have one cause. A `private` note names an
    attribute that is not selected: it is for whoever runs the program, and is in no output.
    """

    code: str
    message: str
    at: Position | None = None
    hint: str = ""
    private: bool = False

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "rule": str(self.at or "")}


_OPEN: ContextVar[dict[Note, None] | None] = ContextVar("notes", default=None)


def report(note: Note) -> None:
    """Add a note to the text that is being made, once. With no `Notebook` open, do nothing."""
    notes = _OPEN.get()
    if notes is not None:
        notes[note] = None


class Notebook:
    """Collects what this thread reports inside its `with` blocks, in order."""

    __slots__ = ("_notes", "_token")

    def __init__(self) -> None:
        self._notes: dict[Note, None] = {}

    def __enter__(self) -> Notebook:
        self._token = _OPEN.set(self._notes)
        return self

    def __exit__(self, *raised: object) -> None:
        _OPEN.reset(self._token)

    @property
    def notes(self) -> list[Note]:
        return list(self._notes)
