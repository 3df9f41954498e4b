"""The notes of many records: each kind once, with how many records it is true of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from igendsl.knowledge.notes import Note
from igendsl.language.diagnostics import Diagnostic, Position

MAX_KINDS = 1000
_MORE = Note("more-notes", f"there are further notes, past the limit of {MAX_KINDS:,} kinds")


@dataclass(slots=True)
class Counted:
    """A note, the first record that has it, and how many do."""

    note: Note
    first: Position
    records: int = 0

    def diagnostic(self) -> Diagnostic:
        """The note as a warning. One about the input itself is about no record in particular."""
        note, message = self.note, self.note.message
        if not is_about_input(note):
            many = f"{self.records:,} records, the first" if self.records > 1 else "the record"
            message += f", in {many} at {self.first}"
        return Diagnostic(note.code, message, note.at, note.hint, "warning")


@dataclass(slots=True)
class NoteTally:
    """Notes are of one kind if they differ only in their hints."""

    kinds: dict[tuple[str, str, Position | None], Counted] = field(default_factory=dict)

    def add(self, notes: Iterable[Note], at: Position, records: int = 1) -> None:
        for kind, note in {(n.code, n.message, n.at): n for n in notes}.items():
            if kind not in self.kinds and len(self.kinds) >= MAX_KINDS:
                kind, note = (_MORE.code, "", None), _MORE
            self.kinds.setdefault(kind, Counted(note, at)).records += records

    def merge(self, other: NoteTally) -> None:
        for each in other.kinds.values():
            self.add([each.note], each.first, each.records)

    def diagnostics(self) -> list[Diagnostic]:
        return [each.diagnostic() for each in self.kinds.values()]


def is_about_input(note: Note) -> bool:
    """Whether the note's place is in the data, and not in a rule file."""
    return note.at is not None and not note.at.file.lower().endswith(".igen")
