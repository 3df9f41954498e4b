"""Patterns for the start and the end of a word. They have no repetition, so matching is quick."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from igendsl.packs.errors import PackError

_PLACE = re.compile(r"\[(\^?)([^\[\]]+)\]|[^\[\]]")


class Letters:
    """Letters, `[ae]` for one of several and `[^ae]` for any other."""

    def __init__(self, pattern: str) -> None:
        found = list(_PLACE.finditer(pattern))
        if "".join(each[0] for each in found) != pattern:
            raise PackError(f"the brackets of `{pattern}` do not pair up")
        self._places = [(each[2] or each[0], not each[1]) for each in found]
        self.length = len(found)

    def match(self, text: str) -> bool:
        """Whether the text starts with the pattern."""
        return len(text) >= self.length and all(
            (letter in letters) is wanted
            for letter, (letters, wanted) in zip(text, self._places, strict=False)
        )


class Endings:
    """Rules such as `[^aeiou]y>ies`, of which the first that fits a word applies.

    The letters between the last `]` and the `>` give way to those after it.
    """

    def __init__(self, rules: Iterable[str]) -> None:
        self._rules: list[tuple[Letters, str, str]] = []
        for rule in rules:
            pattern, arrow, new = rule.partition(">")
            if not arrow:
                raise PackError(f"the ending `{rule}` has no `>`; write one like `y>ies` or `>s`")
            self._rules.append((Letters(pattern), pattern.rpartition("]")[2], new))

    def apply(self, word: str) -> str | None:
        """The word with its new ending; None if no rule fits it."""
        for pattern, old, new in self._rules:
            if pattern.match(word[max(0, len(word) - pattern.length) :]):
                return word[: len(word) - len(old)] + new
        return None

    def sources(self, form: str) -> Iterator[str]:
        """Every word that some rule could have turned into this form."""
        for _, old, new in self._rules:
            if form.endswith(new):
                yield form[: len(form) - len(new)] + old
