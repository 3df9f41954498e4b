"""Two texts compared word by word."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from igendsl.text.tokens import is_unspaced, tokenize

_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


class WordRun(NamedTuple):
    """A stretch of text that both versions have, or only one."""

    kind: Literal["same", "removed", "added"]
    text: str

    def __str__(self) -> str:
        """The run as `git diff --word-diff` marks it."""
        return _MARKS[self.kind].format(self.text)


def word_diff(before: str, after: str) -> list[WordRun]:
    """Runs that spell `before` without the added ones, and `after` without the removed ones."""
    old, new = _pieces(before), _pieces(after)
    runs: list[WordRun] = []
    removed = added = ""
    # Spaces are junk, or they would cut a rewritten phrase into single words.
    changes = SequenceMatcher(str.isspace, old, new, autojunk=len(new) > 2000).get_opcodes()
    for kind, start, end, low, high in changes:
        was, now = "".join(old[start:end]), "".join(new[low:high])
        if kind == "equal" and not (was.isspace() and removed + added):
            runs += [WordRun("removed", removed), WordRun("added", added), WordRun("same", was)]
            removed = added = ""
        else:
            removed, added = removed + was, added + now
    return [
        run for run in (*runs, WordRun("removed", removed), WordRun("added", added)) if run.text
    ]


def _pieces(text: str) -> list[str]:
    """Words, marks and runs of spaces. `5km`, `Ada's` and `well-known` are one word each."""
    pieces: list[str] = []
    done, is_open = 0, False
    for word, start, end, kind in tokenize(text):
        is_hyphen = word == "-" and text[end : end + 1].isalnum()
        is_wordy = kind != "mark" and not is_unspaced(word[0])
        if is_open and start == done and (is_wordy or is_hyphen):
            pieces[-1] += word
        else:
            pieces += filter(None, (text[done:start], word))
            is_open = is_wordy
        done = end
    return [*pieces, text[done:]] if text[done:] else pieces
