"""How a word changes next to another: by the sound that follows, or by contraction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from igendsl.packs.patterns import Letters

if TYPE_CHECKING:
    from igendsl.packs.hooks import Hooks

APOSTROPHES = ("'", "’")


class Join(NamedTuple):
    """`word` takes the place of the left word and of the first `taken` characters on the right."""

    word: str
    taken: int = 0


class Joining:
    """`before` and `unless` give each word's other form by sound. `contractions` go by two words.

    A sound is a list of beginnings. The longest that fits decides, and `!` marks an exception.
    `plain` gives the word that a form before some sound is of.
    """

    def __init__(
        self,
        sounds: Mapping[str, Sequence[str]],
        before: Mapping[str, Mapping[str, str]],
        unless: Mapping[str, Mapping[str, str]],
        contractions: Mapping[str, str],
    ) -> None:
        self._sounds = {
            name: sorted(
                ((Letters(each.removeprefix("!")), each[:1] != "!") for each in beginnings),
                key=lambda pair: -pair[0].length,
            )
            for name, beginnings in sounds.items()
        }
        self._changes: dict[str, list[tuple[str, bool, str]]] = {}
        for table, wanted in ((before, True), (unless, False)):
            for sound, forms in table.items():
                for word, form in forms.items():
                    self._changes.setdefault(word, []).append((sound, wanted, form))
        self._contractions: dict[str, list[tuple[str, str]]] = {}
        for pair, word in contractions.items():
            left, _, right = pair.partition(" ")
            self._contractions.setdefault(left, []).append((right + " ", word))
        self.plain = {form: word for forms in before.values() for word, form in forms.items()}
        self.words = frozenset((*self._changes, *self._contractions))
        changed = (form for changes in self._changes.values() for _, _, form in changes)
        self.elided = frozenset(
            form[:-1] + mark
            for form in changed
            if form.endswith(APOSTROPHES)
            for mark in APOSTROPHES
        )

    def spelled_with(self, sound: str, text: str) -> bool:
        """Whether the text's spelling starts with one of the sound's beginnings."""
        start = text[:40].lower() + " "
        return next(
            (is_in for each, is_in in self._sounds.get(sound, ()) if each.match(start)), False
        )

    def join(self, word: str, right: str, hooks: Hooks) -> Join | None:
        """What a lower-case word becomes before the text on its right; None if it stays."""
        for second, contracted in self._contractions.get(word, ()):
            if (right + " ").startswith(second) and hooks.contracts(word, right):
                return Join(contracted, min(len(second), len(right)))
        for sound, wanted, form in self._changes.get(word, ()):
            if hooks.starts_with(sound, right) is wanted:
                return Join(form)
        return None
