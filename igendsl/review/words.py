"""Two texts compared word by word."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_PIECE = re.compile(r"\w+(?:['’.,-]\w+)*|\s+|.", re.DOTALL)
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


class Run(NamedTuple):
    """A stretch of text that both versions have, or only one."""

    kind: Literal["same", "removed", "added"]
    text: str

    def __str__(self) -> str:
        """The run as `git diff --word-diff` marks it."""
        return _MARKS[self.kind].format(self.text)


def word_diff(before: str, after: str) -> list[Run]:
    """Runs that spell `before` without the added ones, and `after` without the removed ones."""
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    runs: list[Run] = []
    removed = added = ""
    # Spaces are junk, or they would cut a rewritten phrase into single words.
    changes = SequenceMatcher(str.isspace, old, new, autojunk=len(new) > 2000).get_opcodes()
    for kind, start, end, low, high in changes:
        was, now = "".join(old[start:end]), "".join(new[low:high])
        if kind == "equal" and not (was.isspace() and removed + added):
            runs += [Run("removed", removed), Run("added", added), Run("same", was)]
            removed = added = ""
        else:
            removed, added = removed + was, added + now
    return [run for run in (*runs, Run("removed", removed), Run("added", added)) if run.text]
