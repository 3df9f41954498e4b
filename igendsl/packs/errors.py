"""The one error that packs raise."""

from __future__ import annotations


class PackError(ValueError):
    """A mistake in a pack's file or in a `word` statement. `line` is 0 where it is not known."""

    def __init__(self, message: str, file: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.file, self.line = file, line
